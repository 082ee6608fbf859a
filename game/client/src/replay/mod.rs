//! A recording in the window: the spectator's cameras, with a transport bar under them.

mod bar;
mod loader;
mod playback;
mod timeline;

use std::time::Duration;

use bolo_core::replay::Replay;
use bolo_core::scene::Phase;
use bolo_sound::Speaker;
use bolo_store::settings::Settings;
use egui::{Align2, Area, Button, Context, Frame, Id, Label, RichText, Sense, TextWrapMode, Ui};
use web_time::Instant;

pub use self::loader::ReplayLoader;
use self::playback::{Playback, PlaybackCommand, Playhead};
use self::timeline::Timeline;
use crate::events::InputEvent;
use crate::game_screen::{AfterLeaving, Menu, MenuContext, UiAction, is_escape};
use crate::hud::SpectateMode;
use crate::screen::Screen;
use crate::spectate::{SceneSource, SpectatorView};
use crate::theme;
use crate::touch::{Touch, TouchPhase};
use crate::{graphics, ui};

/// The top of the ending notice, in points: below the game's clock.
const ENDING_TOP: f32 = 68.0;
const NARROW_ENDING_TOP: f32 = 144.0;
/// How long the camera may still be gliding after the last input.
const CAMERA_SETTLE_TIME: Duration = Duration::from_secs(3);

/// Plays a recording, with its playback bar and menu.
pub struct ReplayScreen {
    replay: Replay,
    spectator_view: SpectatorView,
    playback: Playback,
    menu: Option<Menu>,
    last_frame: Instant,
    last_input: Instant,
    /// The time that a drag along the timeline last asked for.
    dragged_to: Option<Duration>,
    is_pointing_at_bar: bool,
    /// The next scene does not follow from the last.
    has_jumped: bool,
    is_open: bool,
}

impl ReplayScreen {
    pub fn new(replay: Replay) -> Self {
        Self {
            replay,
            spectator_view: SpectatorView::new(SpectateMode::Replay),
            playback: Playback::default(),
            menu: None,
            last_frame: Instant::now(),
            last_input: Instant::now(),
            dragged_to: None,
            is_pointing_at_bar: false,
            has_jumped: true,
            is_open: true,
        }
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn is_moving(&self) -> bool {
        let is_stopped = self.playback.is_paused || self.playhead().is_at_end();
        self.menu.is_none() && (!is_stopped || self.last_input.elapsed() < CAMERA_SETTLE_TIME)
    }

    /// Returns the screen shown, and whether anything was clicked.
    pub fn frame(
        &mut self,
        events: &[InputEvent],
        settings: &mut Settings,
        speaker: &mut Speaker,
    ) -> (Screen, bool) {
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        if !events.is_empty() {
            self.last_input = Instant::now();
        }
        let is_clicked = if self.menu.is_some() {
            self.show_menu(events, settings)
        } else {
            self.play(elapsed, events, settings);
            // Sounds during a seek or at high speed are consumed at volume 0, so that they are not
            // played late.
            let has_jumped = std::mem::take(&mut self.has_jumped);
            let is_audible = self.playback.is_audible() && !has_jumped;
            speaker.play_scene(
                self.spectator_view.scene(),
                if is_audible { settings.volume } else { 0 },
            );
            ui::run_frame(&[], |ctx| self.show_bar(ctx))
        };
        let screen = match &self.menu {
            Some(menu) => menu.screen(),
            None if self.playhead().is_at_end() => Screen::ReplayEnd,
            None => Screen::Replay,
        };
        (screen, is_clicked)
    }

    fn playhead(&self) -> Playhead {
        Playhead { position: self.replay.position(), length: self.replay.length() }
    }

    fn play(&mut self, elapsed: Duration, events: &[InputEvent], settings: &mut Settings) {
        self.replay.advance(self.playback.played_in(elapsed));
        let mut for_cameras = Vec::new();
        for &event in events {
            if let InputEvent::Pointed(at)
            | InputEvent::Clicked(at)
            | InputEvent::Touch(Touch { at, .. }) = event
            {
                let from_bottom = f32::from(graphics::size().height) - at.y as f32;
                self.is_pointing_at_bar = from_bottom <= crate::playback_bar_size::in_pixels();
            }
            match (PlaybackCommand::of(event), event) {
                (Some(command), _) => self.execute(command),
                (_, InputEvent::Clicked(_) | InputEvent::Wheel { .. })
                    if self.is_pointing_at_bar => {}
                (_, InputEvent::Touch(Touch { phase: TouchPhase::Started, .. }))
                    if self.is_pointing_at_bar => {}
                _ => for_cameras.push(event),
            }
        }
        let feed = SceneSource { look: &|lens| self.replay.overview(lens), ring: None };
        self.spectator_view.frame(&for_cameras, settings, &feed);
        if self.spectator_view.take_menu_request() {
            self.menu = Some(Menu::default());
        }
    }

    fn execute(&mut self, command: PlaybackCommand) {
        let (playhead, marks) =
            (self.playhead(), self.replay.highlights().iter().map(|mark| mark.at));
        if let Some(time) = self.playback.execute(command, playhead, marks) {
            self.replay.seek(time);
            self.spectator_view.reset();
            self.has_jumped = true;
        }
    }

    fn show_bar(&mut self, ctx: &Context) {
        let playhead = self.playhead();
        let outcome = bar::show(ctx, &mut self.playback, playhead, &Timeline::of(&self.replay));
        let seek_target =
            if let Some(PlaybackCommand::Seek(time)) = outcome.command { Some(time) } else { None };
        let is_repeat = std::mem::replace(&mut self.dragged_to, seek_target) == seek_target
            && seek_target.is_some();
        if let Some(command) = outcome.command.filter(|_| !is_repeat) {
            self.execute(command);
        }
        if outcome.wants_menu {
            self.menu = Some(Menu::default());
        }
        if playhead.is_at_end() && !self.playback.is_scrubbing {
            self.show_ending(ctx);
        }
    }

    /// Says why playback has stopped, and offers to watch again or leave.
    fn show_ending(&mut self, ctx: &Context) {
        let why = match self.spectator_view.scene().phase {
            Phase::Over { .. } => "The end",
            _ if self.replay.damaged_at().is_some() => "The recording is damaged, and ends here",
            _ if self.replay.was_cut_off() => "The recording was cut off here, perhaps by a crash",
            _ => "The recording ends here, before the game did",
        };
        let top = if ui::is_narrow(ctx) { NARROW_ENDING_TOP } else { ENDING_TOP };
        let area = Area::new(Id::new(why)).anchor(Align2::CENTER_TOP, [0.0, top]);
        let wrap_mode = if ui::is_narrow(ctx) { TextWrapMode::Wrap } else { TextWrapMode::Extend };
        let contents = |ui: &mut Ui| {
            ui.add(Label::new(RichText::new(why).color(theme::GOLD)).wrap_mode(wrap_mode));
            ui.add_space(8.0);
            if ui.add(Button::new("Watch again").sense(Sense::CLICK)).clicked() {
                self.execute(PlaybackCommand::PlayOrPause);
            }
            self.is_open &= !ui.add(Button::new("Leave").sense(Sense::CLICK)).clicked();
        };
        area.sense(Sense::CLICK).show(ctx, |ui| {
            Frame::popup(ui.style()).inner_margin(12).show(ui, |ui| {
                if ui::is_narrow(ctx) {
                    ui.set_width(260.0);
                    ui.vertical_centered_justified(contents)
                } else {
                    ui.horizontal(contents)
                }
            });
        });
    }

    fn show_menu(&mut self, events: &[InputEvent], settings: &mut Settings) -> bool {
        let feed = SceneSource { look: &|lens| self.replay.overview(lens), ring: None };
        self.spectator_view.backdrop(settings, &feed);
        self.playback.is_scrubbing = false;
        if events.iter().any(|event| is_escape(event, settings)) {
            self.menu.take_if(|menu| !menu.step_back());
        }
        let (mut action, keys) = (None, playback::legend(&settings.layout));
        let is_clicked = ui::run_frame(events, |ctx| {
            let menu = self.menu.as_mut();
            action = action.or(menu.and_then(|it| {
                it.show(ctx, events, settings, MenuContext::Replay { keys: &keys })
            }));
        });
        self.is_open = action != Some(UiAction::Leave(AfterLeaving::Title));
        self.menu.take_if(|_| action == Some(UiAction::Resume));
        is_clicked
    }
}

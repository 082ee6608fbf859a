//! A recording in the window: the spectator's cameras, with a transport bar under them.

mod bar;
mod loading;
mod timeline;
mod transport;

use std::time::{Duration, Instant};

use bolo_core::recording::Replay;
use bolo_core::scene::Phase;
use bolo_sound::Speaker;
use bolo_store::settings::Settings;
use egui::{Align2, Area, Context, Frame, Id, RichText};

pub use self::loading::Loading;
use self::timeline::Timeline;
pub use self::transport::KEYS;
use self::transport::{Order, Place, Transport};
use crate::events::Event;
use crate::spectate::{self, Feed, Spectacle};
use crate::visit::{Menu, Occasion, Wish, is_escape};
use crate::{screen, ui};

pub struct Screening {
    replay: Replay,
    spectacle: Spectacle,
    transport: Transport,
    menu: Option<Menu>,
    last_frame: Instant,
    /// The time that a drag along the timeline last asked for.
    dragged_to: Option<Duration>,
    is_pointing_at_bar: bool,
    /// The next scene does not follow from the last.
    has_jumped: bool,
    is_open: bool,
}

impl Screening {
    pub fn new(replay: Replay) -> Self {
        Self {
            replay,
            spectacle: Spectacle::new(spectate::Occasion::Replay),
            transport: Transport::default(),
            menu: None,
            last_frame: Instant::now(),
            dragged_to: None,
            is_pointing_at_bar: false,
            has_jumped: true,
            is_open: true,
        }
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Gives the screen's name, and whether anything was clicked.
    pub fn frame(
        &mut self,
        events: &[Event],
        settings: &mut Settings,
        speaker: &mut Speaker,
    ) -> (&'static str, bool) {
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        let is_clicked = if self.menu.is_some() {
            self.show_menu(events, settings)
        } else {
            self.play(elapsed, events, settings);
            // Heard at no volume, the sounds of a jump or a rush are not played late either.
            let has_jumped = std::mem::take(&mut self.has_jumped);
            let is_heard = self.transport.is_audible() && !has_jumped;
            speaker.hear(self.spectacle.scene(), if is_heard { settings.volume } else { 0 });
            ui::pass(&[], |ctx| self.show_bar(ctx))
        };
        let screen = match &self.menu {
            Some(menu) if menu.is_in_settings() => "settings",
            Some(_) => "menu",
            None if self.place().is_at_end() => "replay_end",
            None => "replay",
        };
        (screen, is_clicked)
    }

    fn place(&self) -> Place {
        Place { position: self.replay.position(), length: self.replay.length() }
    }

    fn play(&mut self, elapsed: Duration, events: &[Event], settings: &mut Settings) {
        self.replay.advance(self.transport.played_in(elapsed));
        let mut for_cameras = Vec::new();
        for &event in events {
            if let Event::Pointed(at) | Event::Clicked(at) = event {
                let from_bottom = f32::from(screen::size().height) - at.y as f32;
                self.is_pointing_at_bar = from_bottom <= bar::HEIGHT * ui::scale();
            }
            match (Order::of(event), event) {
                (Some(order), _) => self.obey(order),
                (_, Event::Clicked(_) | Event::Wheel { .. }) if self.is_pointing_at_bar => {}
                _ => for_cameras.push(event),
            }
        }
        let feed = Feed { look: &|lens| self.replay.overview(lens), ring: None };
        self.spectacle.frame(&for_cameras, settings, &feed);
        if self.spectacle.take_menu_request() {
            self.menu = Some(Menu::default());
        }
    }

    fn obey(&mut self, order: Order) {
        let (place, marks) = (self.place(), self.replay.marks().iter().map(|mark| mark.at));
        if let Some(time) = self.transport.obey(order, place, marks) {
            self.replay.seek(time);
            self.spectacle.cut();
            self.has_jumped = true;
        }
    }

    fn show_bar(&mut self, ctx: &Context) {
        let place = self.place();
        let outcome = bar::show(ctx, &mut self.transport, place, &Timeline::of(&self.replay));
        let sought = if let Some(Order::Seek(time)) = outcome.order { Some(time) } else { None };
        let is_repeat =
            std::mem::replace(&mut self.dragged_to, sought) == sought && sought.is_some();
        if let Some(order) = outcome.order.filter(|_| !is_repeat) {
            self.obey(order);
        }
        if outcome.wants_menu {
            self.menu = Some(Menu::default());
        }
        if place.is_at_end() && !self.transport.is_held {
            self.say_why_it_stops(ctx);
        }
    }

    fn say_why_it_stops(&self, ctx: &Context) {
        let why = match self.spectacle.scene().phase {
            Phase::Over { .. } => "The end.",
            _ if self.replay.was_cut_off() => "The recording was cut off here, perhaps by a crash.",
            _ => "The recording ends here, before the game did.",
        };
        let text = RichText::new(format!("{why}  Space plays it again; Esc opens the menu."));
        let over_bar = [0.0, -bar::HEIGHT - 48.0];
        let area = Area::new(Id::new("ending")).anchor(Align2::CENTER_BOTTOM, over_bar);
        area.interactable(false).show(ctx, |ui| {
            Frame::popup(ui.style()).inner_margin(12).show(ui, |ui| {
                ui.add(egui::Label::new(text.color(ui::theme::GOLD)).extend());
            });
        });
    }

    fn show_menu(&mut self, events: &[Event], settings: &mut Settings) -> bool {
        let feed = Feed { look: &|lens| self.replay.overview(lens), ring: None };
        self.spectacle.backdrop(settings, &feed);
        if events.iter().any(|event| is_escape(event, settings)) {
            self.menu.take_if(|menu| !menu.step_back());
        }
        let mut wish = None;
        let is_clicked = ui::pass(events, |ctx| {
            let menu = self.menu.as_mut();
            wish = wish.or(menu.and_then(|it| it.show(ctx, events, settings, Occasion::Replay)));
        });
        self.is_open = wish != Some(Wish::Leave);
        self.menu.take_if(|_| wish == Some(Wish::Resume));
        is_clicked
    }
}

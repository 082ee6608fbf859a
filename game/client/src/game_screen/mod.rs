//! The screen of a live game: the battle, and the lobby, menu and results around it.

mod chart;
mod chat;
mod host_panel;
mod keys;
mod kick_dialog;
mod layout;
mod lobby;
mod members;
mod menu;
mod onlookers;
mod player_list;
mod results;
mod round;
mod sides;
mod viewpoint;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bolo_core::role::Role;
use bolo_core::scene::{Phase, Scene};
use bolo_runtime::{GameHandle, MemberId};
use bolo_store::settings::Settings;
use macroquad::input::is_quit_requested;

use crate::events::InputEvent;
use crate::station_status::StationStatus;
use crate::tutorial::{self, Tutorial};
use crate::ui;
use chat::ChatPanel;
use kick_dialog::KickDialog;
use layout::{muted, pane, well};
pub use menu::{Menu, MenuContext, is_escape};
use round::{NextRoundDialog, RoundTracker};
use viewpoint::Viewpoint;

/// How long the screen waits for its station to leave the ring.
const LEAVE_TIMEOUT: Duration = Duration::from_secs(3);

/// A game in the window, from joining it to leaving it.
pub struct GameScreen {
    game: GameHandle,
    status: StationStatus,
    viewpoint: Viewpoint,
    rounds: RoundTracker,
    chat: ChatPanel,
    menu: Option<Menu>,
    next_round: Option<NextRoundDialog>,
    /// Over the menu or the lobby.
    kick_dialog: Option<KickDialog>,
    tutorial: Option<Tutorial>,
    leaving_since: Option<Instant>,
    wants_bots: bool,
    wants_replay: bool,
}

/// What a dialog asks the game screen to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UiAction {
    Resume,
    SkipStep,
    ChooseRound,
    AskToKick(MemberId),
    AskToLeave,
    Leave,
    WatchReplay,
}

/// What the lobby and the results show, and act on.
#[derive(Clone, Copy)]
struct RoundContext<'a> {
    game: &'a GameHandle,
    scene: &'a Scene,
    round: &'a round::RoundInfo,
    settings: &'a Settings,
}

impl GameScreen {
    pub fn new(game: GameHandle, status: StationStatus) -> Self {
        Self {
            viewpoint: Viewpoint::of(&game),
            game,
            status,
            rounds: RoundTracker::default(),
            chat: ChatPanel::default(),
            menu: None,
            next_round: None,
            kick_dialog: None,
            tutorial: None,
            leaving_since: None,
            wants_bots: false,
            wants_replay: false,
        }
    }

    pub fn tutorial(settings: &Settings) -> anyhow::Result<Self> {
        let mut game_screen = Self::new(tutorial::start(settings)?, StationStatus::default());
        if let Viewpoint::Player(play) = &mut game_screen.viewpoint {
            play.hide_hint();
        }
        game_screen.tutorial = Some(Tutorial::default());
        Ok(game_screen)
    }

    pub fn game(&self) -> &GameHandle {
        &self.game
    }

    pub fn scene(&self) -> &Scene {
        self.viewpoint.scene()
    }

    pub fn is_open(&self) -> bool {
        let gave_up = self.leaving_since.is_some_and(|since| since.elapsed() > LEAVE_TIMEOUT);
        !self.game.has_ended() && !gave_up
    }

    /// Whether the player left the tutorial for a game against bots.
    pub fn wants_bots(&self) -> bool {
        self.wants_bots
    }

    /// The game's recording, if the player left to see it.
    pub fn replay_wanted(&self) -> Option<PathBuf> {
        self.status.recording().filter(|_| self.wants_replay)
    }

    pub fn recording_notice(&self) -> Option<String> {
        self.status.recording_notice(self.screen() == "game")
    }

    pub fn screen(&self) -> &'static str {
        match (&self.menu, &self.scene().phase) {
            _ if self.kick_dialog.is_some() => "expel",
            (Some(menu), _) if menu.is_in_settings() => "settings",
            (Some(_), _) => "menu",
            (None, Phase::Joining | Phase::Lobby) => "lobby",
            (None, Phase::Over { .. }) => "results",
            _ if self.tutorial.as_ref().is_some_and(Tutorial::is_congratulating) => "results",
            _ => "game",
        }
    }

    pub fn wants_overlay(&self) -> bool {
        !self.is_in_battle() || self.tutorial.is_some()
    }

    fn is_in_battle(&self) -> bool {
        self.screen() == "game" && self.leaving_since.is_none()
    }

    /// Starts leaving. The screen stays open until the station has left the ring.
    pub fn leave(&mut self) {
        if self.leaving_since.is_none() {
            self.game.set_paused(false);
            self.game.leave();
            self.leaving_since = Some(Instant::now());
        }
    }

    /// Moves the game on, and draws what is under the overlay.
    pub fn frame(&mut self, events: &[InputEvent], settings: &mut Settings) {
        if is_quit_requested() {
            self.leave();
        }
        if let Some(offence) = self.status.take_drop_reason() {
            self.set_menu(Some(Menu::Dropped { offence }));
        }
        if self.is_in_battle() {
            let is_for_play =
                |event: &&InputEvent| !self.tutorial.iter().any(|it| it.captures(event));
            let events: Vec<_> = events.iter().filter(is_for_play).cloned().collect();
            if self.viewpoint.frame(&self.game, &events, settings) {
                self.set_menu(Some(Menu::default()));
            }
        } else {
            self.viewpoint.backdrop(&self.game, settings);
            if events.iter().any(|event| is_escape(event, settings)) {
                self.step_back();
            }
        }
        if self.rounds.update(&self.game, self.viewpoint.scene()) {
            self.next_round = None;
        }
        if let Some(tutorial) = &mut self.tutorial {
            tutorial.update(self.viewpoint.scene(), settings);
        }
    }

    fn step_back(&mut self) {
        // The file browser answers Esc itself.
        let is_browsing = self.menu.is_none()
            && self.next_round.as_ref().is_some_and(NextRoundDialog::is_browsing);
        if is_browsing || ui::close_drop_down() || self.kick_dialog.take().is_some() {
            return;
        }
        if let Some(menu) = &mut self.menu {
            if !menu.step_back() {
                self.set_menu(None);
            }
        } else if self.next_round.take().is_none() && !self.chat.has_focus() {
            self.set_menu(Some(Menu::default()));
        }
    }

    fn set_menu(&mut self, menu: Option<Menu>) {
        self.game.set_paused(menu.is_some());
        self.menu = menu;
    }

    pub fn overlay(&mut self, ctx: &egui::Context, events: &[InputEvent], settings: &mut Settings) {
        match self.show(ctx, events, settings) {
            Some(UiAction::Resume) => {
                self.next_round = None;
                self.set_menu(None);
            }
            Some(UiAction::SkipStep) => {
                self.tutorial.iter_mut().for_each(Tutorial::skip);
                self.set_menu(None);
            }
            Some(UiAction::ChooseRound) => {
                self.next_round =
                    self.rounds.current().map(|round| NextRoundDialog::new(settings, round));
            }
            Some(UiAction::AskToKick(member_id)) => {
                self.kick_dialog = Some(KickDialog::new(member_id))
            }
            Some(UiAction::AskToLeave) if self.game.role() != Role::Player => self.leave(),
            Some(UiAction::AskToLeave) => self.set_menu(Some(Menu::asking_to_leave())),
            Some(UiAction::Leave) => self.leave(),
            Some(UiAction::WatchReplay) => {
                self.wants_replay = true;
                self.leave();
            }
            None => {}
        }
    }

    fn show(
        &mut self,
        ctx: &egui::Context,
        events: &[InputEvent],
        settings: &mut Settings,
    ) -> Option<UiAction> {
        let (game, scene) = (&self.game, self.viewpoint.scene());
        if self.leaving_since.is_some() {
            if !game.is_local() {
                ui::dialog(ctx, "Leaving", 340.0, |ui| ui.label("Telling the other players…"));
            }
            return None;
        }
        if self.kick_dialog.is_some() {
            self.kick_dialog.take_if(|kick_dialog| !kick_dialog.show(ctx, game));
            return None;
        }
        if let Some(menu) = &mut self.menu {
            let can_skip = self.tutorial.as_ref().is_some_and(Tutorial::has_steps_left);
            let start = self.rounds.current().and_then(|round| round.initial_map.as_ref());
            let is_tutorial = self.tutorial.is_some();
            let context = match &self.viewpoint {
                Viewpoint::Player(play) => {
                    MenuContext::Playing { play, can_skip, start, is_tutorial }
                }
                Viewpoint::Spectator(_) => MenuContext::Watching { game, scene },
            };
            return menu.show(ctx, events, settings, context);
        }
        ui::consume_fire_key(ctx);
        if let (Some(tutorial), Viewpoint::Player(play)) = (&mut self.tutorial, &self.viewpoint) {
            let exit = tutorial.show(ctx, play)?;
            self.wants_bots = exit == tutorial::TutorialExit::PlayBots;
            return Some(UiAction::Leave);
        }
        let Some(round) = self.rounds.current() else { return round::show_progress(ctx, game) };
        let mut skill = settings.skill;
        let context = RoundContext { game, scene, round, settings };
        let action = match (&mut self.next_round, &scene.phase) {
            (Some(next_round), _) => next_round.show(ctx, context),
            (None, Phase::Lobby) => lobby::show(ctx, context, &mut skill, &mut self.chat),
            (None, Phase::Over { winners }) => results::show(
                ctx,
                context,
                winners,
                &mut self.chat,
                self.status.recording().is_some(),
            ),
            _ => None,
        };
        settings.skill = skill;
        action
    }
}

/// The host's name, for "Waiting for ..." messages.
fn host_name(scene: &Scene) -> &str {
    let host = scene.players.iter().find(|it| it.is_at_lobby_leader && !it.is_bot && !it.is_here);
    host.map_or("the host", |host| &host.name)
}

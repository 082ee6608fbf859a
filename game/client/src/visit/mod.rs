//! A stay on a ring, from its lobby to leaving it: the battle, and all the screens round it.

mod chart;
mod chat;
mod company;
mod expelling;
mod host_panel;
mod keys;
mod lobby;
mod look;
mod menu;
mod onlookers;
mod results;
mod roster;
mod round;
mod sides;
mod vantage;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bolo_core::role::Role;
use bolo_core::scene::{Phase, Scene};
use bolo_runtime::{GameHandle, MemberId};
use bolo_store::settings::Settings;
use macroquad::input::is_quit_requested;

use crate::events::Event;
use crate::progress::Progress;
use crate::tutorial::{self, Tutorial};
use crate::ui;
use chat::Chat;
use expelling::Expelling;
use look::{muted, pane, well};
pub use menu::{Menu, Occasion, is_escape};
use round::{Chooser, Rounds};
use vantage::Vantage;

/// How long the window waits for the ring to let it go.
const LEAVING_PATIENCE: Duration = Duration::from_secs(3);

pub struct Visit {
    game: GameHandle,
    progress: Progress,
    vantage: Vantage,
    rounds: Rounds,
    chat: Chat,
    menu: Option<Menu>,
    chooser: Option<Chooser>,
    /// Over the menu or the lobby.
    expelling: Option<Expelling>,
    tutorial: Option<Tutorial>,
    leaving_since: Option<Instant>,
    wants_bots: bool,
    wants_replay: bool,
}

/// What a screen asks of the visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Resume,
    SkipStep,
    ChooseRound,
    AskToExpel(MemberId),
    AskToLeave,
    Leave,
    LeaveForReplay,
}

/// What the lobby and the results show, and act on.
#[derive(Clone, Copy)]
struct Gathering<'a> {
    game: &'a GameHandle,
    scene: &'a Scene,
    round: &'a round::Round,
    settings: &'a Settings,
}

impl Visit {
    pub fn new(game: GameHandle, progress: Progress) -> Self {
        Self {
            vantage: Vantage::of(&game),
            game,
            progress,
            rounds: Rounds::default(),
            chat: Chat::default(),
            menu: None,
            chooser: None,
            expelling: None,
            tutorial: None,
            leaving_since: None,
            wants_bots: false,
            wants_replay: false,
        }
    }

    pub fn tutorial(settings: &Settings) -> anyhow::Result<Self> {
        let mut visit = Self::new(tutorial::start(settings)?, Progress::default());
        if let Vantage::Seat(play) = &mut visit.vantage {
            play.hide_hint();
        }
        visit.tutorial = Some(Tutorial::default());
        Ok(visit)
    }

    pub fn game(&self) -> &GameHandle {
        &self.game
    }

    pub fn scene(&self) -> &Scene {
        self.vantage.scene()
    }

    pub fn is_open(&self) -> bool {
        let gave_up = self.leaving_since.is_some_and(|since| since.elapsed() > LEAVING_PATIENCE);
        !self.game.has_ended() && !gave_up
    }

    /// Whether the player left the tutorial for a game against bots.
    pub fn wants_bots(&self) -> bool {
        self.wants_bots
    }

    /// The game's recording, if the player left to see it.
    pub fn replay_wanted(&self) -> Option<PathBuf> {
        self.progress.recording().filter(|_| self.wants_replay)
    }

    pub fn recording_notice(&self) -> Option<String> {
        self.progress.recording_notice(self.screen() == "game")
    }

    pub fn screen(&self) -> &'static str {
        match (&self.menu, &self.scene().phase) {
            _ if self.expelling.is_some() => "expel",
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

    /// Gives up this station's seats. The visit stays open until the ring has let it go.
    pub fn leave(&mut self) {
        if self.leaving_since.is_none() {
            self.game.set_paused(false);
            self.game.leave();
            self.leaving_since = Some(Instant::now());
        }
    }

    /// Moves the game on, and draws what is under the overlay.
    pub fn frame(&mut self, events: &[Event], settings: &mut Settings) {
        if is_quit_requested() {
            self.leave();
        }
        if let Some(offence) = self.progress.take_drop() {
            self.set_menu(Some(Menu::Dropped { offence }));
        }
        if self.is_in_battle() {
            let is_for_play = |event: &&Event| !self.tutorial.iter().any(|it| it.takes(event));
            let events: Vec<_> = events.iter().filter(is_for_play).cloned().collect();
            if self.vantage.frame(&self.game, &events, settings) {
                self.set_menu(Some(Menu::default()));
            }
        } else {
            self.vantage.backdrop(&self.game, settings);
            if events.iter().any(|event| is_escape(event, settings)) {
                self.step_back();
            }
        }
        if self.rounds.follow(&self.game, self.vantage.scene()) {
            self.chooser = None;
        }
        if let Some(tutorial) = &mut self.tutorial {
            tutorial.follow(self.vantage.scene(), settings);
        }
    }

    fn step_back(&mut self) {
        // The file browser answers Esc itself.
        let is_browsing =
            self.menu.is_none() && self.chooser.as_ref().is_some_and(Chooser::is_browsing);
        if is_browsing || ui::close_drop_down() || self.expelling.take().is_some() {
            return;
        }
        if let Some(menu) = &mut self.menu {
            if !menu.step_back() {
                self.set_menu(None);
            }
        } else if self.chooser.take().is_none() && !self.chat.is_being_typed_in() {
            self.set_menu(Some(Menu::default()));
        }
    }

    fn set_menu(&mut self, menu: Option<Menu>) {
        self.game.set_paused(menu.is_some());
        self.menu = menu;
    }

    pub fn overlay(&mut self, ctx: &egui::Context, events: &[Event], settings: &mut Settings) {
        match self.show(ctx, events, settings) {
            Some(Wish::Resume) => {
                self.chooser = None;
                self.set_menu(None);
            }
            Some(Wish::SkipStep) => {
                self.tutorial.iter_mut().for_each(Tutorial::skip);
                self.set_menu(None);
            }
            Some(Wish::ChooseRound) => {
                self.chooser = self.rounds.current().map(|round| Chooser::new(settings, round));
            }
            Some(Wish::AskToExpel(whom)) => self.expelling = Some(Expelling::new(whom)),
            Some(Wish::AskToLeave) if self.game.role() != Role::Player => self.leave(),
            Some(Wish::AskToLeave) => self.set_menu(Some(Menu::asking_to_leave())),
            Some(Wish::Leave) => self.leave(),
            Some(Wish::LeaveForReplay) => {
                self.wants_replay = true;
                self.leave();
            }
            None => {}
        }
    }

    fn show(
        &mut self,
        ctx: &egui::Context,
        events: &[Event],
        settings: &mut Settings,
    ) -> Option<Wish> {
        let (game, scene) = (&self.game, self.vantage.scene());
        if self.leaving_since.is_some() {
            if !game.is_local() {
                ui::dialog(ctx, "Leaving", 340.0, |ui| ui.label("Telling the other players…"));
            }
            return None;
        }
        if self.expelling.is_some() {
            self.expelling.take_if(|expelling| !expelling.show(ctx, game));
            return None;
        }
        if let Some(menu) = &mut self.menu {
            let can_skip = self.tutorial.as_ref().is_some_and(Tutorial::has_steps_left);
            let start = self.rounds.current().and_then(|round| round.unworn.as_ref());
            let is_tutorial = self.tutorial.is_some();
            let occasion = match &self.vantage {
                Vantage::Seat(play) => Occasion::Playing { play, can_skip, start, is_tutorial },
                Vantage::Stands(_) => Occasion::Watching { game, scene },
            };
            return menu.show(ctx, events, settings, occasion);
        }
        ui::ignore_firing(ctx);
        if let (Some(tutorial), Vantage::Seat(play)) = (&mut self.tutorial, &self.vantage) {
            let parting = tutorial.show(ctx, play)?;
            self.wants_bots = parting == tutorial::Parting::ForBots;
            return Some(Wish::Leave);
        }
        let Some(round) = self.rounds.current() else { return round::show_progress(ctx, game) };
        let mut skill = settings.skill;
        let gathering = Gathering { game, scene, round, settings };
        let wish = match (&mut self.chooser, &scene.phase) {
            (Some(chooser), _) => chooser.show(ctx, gathering),
            (None, Phase::Lobby) => lobby::show(ctx, gathering, &mut skill, &mut self.chat),
            (None, Phase::Over { winners }) => results::show(
                ctx,
                gathering,
                winners,
                &mut self.chat,
                self.progress.recording().is_some(),
            ),
            _ => None,
        };
        settings.skill = skill;
        wish
    }
}

/// Who everyone is waiting for.
fn host_name(scene: &Scene) -> &str {
    let host = scene.players.iter().find(|it| it.is_at_lobby_leader && !it.is_bot && !it.is_here);
    host.map_or("the host", |host| &host.name)
}

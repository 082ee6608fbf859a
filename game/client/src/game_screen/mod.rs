//! The screen of a live game: the battle, and the lobby, menu and results around it.

#[cfg(not(target_arch = "wasm32"))]
mod browser_link;
mod chart;
mod chat;
mod host_panel;
#[cfg(not(target_arch = "wasm32"))]
mod invite;
mod keys;
mod kick_dialog;
mod layout;
mod lobby;
mod members;
mod menu;
mod mission_result;
mod onlookers;
mod player_list;
mod results;
mod results_table;
mod round;
mod sides;
mod state;
mod viewpoint;

use std::path::PathBuf;
use std::time::Duration;

use bolo_core::scene::{Phase, Scene};
use bolo_core::session::MemberId;
use bolo_runtime::GameHandle;
use bolo_store::settings::Settings;
use macroquad::input::is_quit_requested;
use web_time::Instant;

use crate::events::InputEvent;
use crate::screen::Screen;
use crate::station_progress::StationProgress;
use crate::tutorial::{self, Tutorial, TutorialExit};
use crate::ui;
use chat::ChatPanel;
use kick_dialog::KickDialog;
use layout::{muted, pane, well};
pub use menu::{Menu, MenuContext, is_escape};
use mission_result::MissionResult;
use round::{NextRoundDialog, RoundTracker};
pub use state::AfterLeaving;
use state::GameScreenState;
use viewpoint::Viewpoint;

/// How long the window waits for its station to leave the ring.
pub const LEAVE_TIMEOUT: Duration = Duration::from_secs(3);

/// A game in the window, from joining it to leaving it.
pub struct GameScreen {
    game: GameHandle,
    status: StationProgress,
    viewpoint: Viewpoint,
    rounds: RoundTracker,
    chat: ChatPanel,
    tutorial: Option<Tutorial>,
    /// Worked out once, when the round is over. It is none within for a round that is no mission.
    mission_result: Option<Option<MissionResult>>,
    state: GameScreenState,
}

/// What a dialog asks the game screen to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UiAction {
    /// Closes every dialog.
    Resume,
    /// Closes the top dialog.
    Back,
    SkipStep,
    ChooseRound,
    ShowBrowserLink,
    Invite,
    AskToKick(MemberId),
    AskToLeave,
    Leave(AfterLeaving),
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
    pub fn new(game: GameHandle, status: StationProgress) -> Self {
        Self {
            viewpoint: Viewpoint::of(&game),
            game,
            status,
            rounds: RoundTracker::default(),
            chat: ChatPanel::default(),
            tutorial: None,
            mission_result: None,
            state: GameScreenState::NoDialog,
        }
    }

    pub fn tutorial(settings: &Settings) -> anyhow::Result<Self> {
        let mut game_screen = Self::new(tutorial::start(settings)?, StationProgress::default());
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
        let has_timed_out = matches!(self.state, GameScreenState::Leaving { since, .. } if since.elapsed() > LEAVE_TIMEOUT);
        !self.game.has_ended() && !has_timed_out
    }

    /// Where the player chose to go next.
    pub fn after_leaving(&self) -> AfterLeaving {
        match self.state {
            GameScreenState::Leaving { then, .. } => then,
            _ => AfterLeaving::Title,
        }
    }

    /// Leaves the ring, if the station has not already.
    pub fn close(&self) {
        self.game.leave();
        self.status.on_left();
    }

    /// The file that the game is being recorded in.
    pub fn recording(&self) -> Option<PathBuf> {
        self.status.recording()
    }

    pub fn recording_notice(&self) -> Option<String> {
        self.status.recording_notice(self.screen() == Screen::Game)
    }

    pub fn screen(&self) -> Screen {
        let has_finished_tutorial = self.tutorial.as_ref().is_some_and(Tutorial::is_congratulating);
        self.state.screen().unwrap_or(match self.scene().phase {
            Phase::Joining | Phase::Lobby => Screen::Lobby,
            Phase::Over { .. } => Screen::Results,
            Phase::Waiting { .. } | Phase::Playing { .. } if has_finished_tutorial => {
                Screen::Results
            }
            Phase::Waiting { .. } | Phase::Playing { .. } => Screen::Game,
        })
    }

    /// Whether egui has anything to draw over the battlefield.
    pub fn wants_overlay(&self) -> bool {
        !self.is_in_battle() || self.tutorial.is_some()
    }

    /// Whether a message or a name is being typed over the battle.
    pub fn is_typing(&self) -> bool {
        matches!(&self.viewpoint, Viewpoint::Player(view) if view.controls().entry.is_some())
    }

    fn is_in_battle(&self) -> bool {
        self.screen() == Screen::Game && !self.state.is_leaving()
    }

    /// Starts leaving. The screen stays open until the station has left the ring.
    fn leave(&mut self, then: AfterLeaving) {
        if !self.state.is_leaving() {
            let (since, screen) = (Instant::now(), self.screen());
            self.set_state(GameScreenState::Leaving { since, screen, then });
            self.game.leave();
        }
    }

    fn set_state(&mut self, state: GameScreenState) {
        debug_assert!(!self.state.is_leaving(), "no state follows leaving");
        self.game.set_paused(state.pauses_game());
        self.state = state;
    }

    fn change_state(&mut self, change: impl FnOnce(GameScreenState) -> GameScreenState) {
        let state = change(std::mem::take(&mut self.state));
        self.set_state(state);
    }

    fn open_menu(&mut self, menu: Menu) {
        self.set_state(GameScreenState::Menu(menu));
    }

    /// Moves the game on, and draws what is under the overlay.
    pub fn frame(&mut self, events: &[InputEvent], settings: &mut Settings) {
        if is_quit_requested() {
            self.leave(AfterLeaving::Title);
        }
        if let Some(offence) = self.status.take_drop_reason()
            && !self.state.is_leaving()
        {
            self.open_menu(Menu::Dropped { offence });
        }
        if self.is_in_battle() {
            let is_for_play =
                |event: &&InputEvent| !self.tutorial.iter().any(|it| it.captures(event));
            let events: Vec<_> = events.iter().filter(is_for_play).cloned().collect();
            if self.viewpoint.frame(&self.game, &events, settings) {
                self.open_menu(Menu::default());
            }
        } else {
            self.viewpoint.backdrop(&self.game, settings);
            if events.iter().any(|event| is_escape(event, settings)) {
                self.on_escape();
            }
        }
        if self.rounds.update(&self.game, self.viewpoint.scene())
            && matches!(self.state, GameScreenState::ChoosingRound(_))
        {
            self.set_state(GameScreenState::NoDialog);
        }
        match self.viewpoint.scene() {
            scene @ Scene { phase: Phase::Over { .. }, .. } => {
                self.mission_result.get_or_insert_with(|| MissionResult::record(&self.game, scene));
            }
            _ => self.mission_result = None,
        }
        // A player who keeps practising can win.
        self.tutorial.take_if(|_| matches!(self.viewpoint.scene().phase, Phase::Over { .. }));
        if let Some(tutorial) = &mut self.tutorial {
            tutorial.update(self.viewpoint.scene(), settings);
            if let Viewpoint::Player(play) = &mut self.viewpoint {
                play.set_tutorial_prompt(tutorial.prompt(), tutorial.is_about_aiming(play.scene()));
            }
        }
    }

    fn on_escape(&mut self) {
        // The file browser, a drop-down list and the chat field each handle Esc themselves.
        let is_handled = match &self.state {
            GameScreenState::ChoosingRound(dialog) if dialog.is_browsing() => true,
            GameScreenState::NoDialog => ui::close_drop_down() || self.chat.has_focus(),
            _ => ui::close_drop_down(),
        };
        if !is_handled {
            self.change_state(GameScreenState::stepped_back);
        }
    }

    /// Shows the current dialog, lobby, results or tutorial prompt, and acts on its buttons.
    pub fn overlay(&mut self, ctx: &egui::Context, events: &[InputEvent], settings: &mut Settings) {
        let Some(action) = self.show(ctx, events, settings) else { return };
        match action {
            UiAction::Resume => self.set_state(GameScreenState::NoDialog),
            UiAction::Back => self.change_state(GameScreenState::stepped_back),
            UiAction::SkipStep => {
                if let Some(tutorial) = &mut self.tutorial {
                    tutorial.skip();
                }
                self.set_state(GameScreenState::NoDialog);
            }
            UiAction::ChooseRound => {
                if let Some(round) = self.rounds.current() {
                    let dialog = NextRoundDialog::new(settings, round);
                    self.set_state(GameScreenState::ChoosingRound(dialog.into()));
                }
            }
            UiAction::ShowBrowserLink => {
                #[cfg(not(target_arch = "wasm32"))]
                self.set_state(GameScreenState::BrowserLink(Default::default()));
            }
            UiAction::Invite => {
                #[cfg(not(target_arch = "wasm32"))]
                self.set_state(GameScreenState::Inviting(invite::InviteDialog::open(
                    &self.game, settings,
                )));
            }
            UiAction::AskToKick(member) => {
                self.change_state(|state| state.with_kick_dialog(KickDialog::new(member)));
            }
            UiAction::AskToLeave if self.game.has_player() => {
                self.open_menu(Menu::asking_to_leave())
            }
            UiAction::AskToLeave => self.leave(AfterLeaving::Title),
            UiAction::Leave(then) => self.leave(then),
        }
    }

    fn show(
        &mut self,
        ctx: &egui::Context,
        events: &[InputEvent],
        settings: &mut Settings,
    ) -> Option<UiAction> {
        let (game, scene) = (&self.game, self.viewpoint.scene());
        match &mut self.state {
            GameScreenState::NoDialog => self.show_phase(ctx, settings),
            GameScreenState::Menu(menu) => {
                let context = match &self.viewpoint {
                    Viewpoint::Player(play) => MenuContext::Playing {
                        play,
                        can_skip: self.tutorial.as_ref().is_some_and(Tutorial::has_steps_left),
                        start: self.rounds.current().and_then(|round| round.initial_map.as_ref()),
                        is_tutorial: self.tutorial.is_some(),
                        addresses: self.rounds.current().map_or(&[], |round| &round.addresses),
                        serves_browsers: self.status.serves_browsers(),
                    },
                    Viewpoint::Spectator(_) => MenuContext::Watching { game, scene },
                };
                menu.show(ctx, events, settings, context)
            }
            GameScreenState::ChoosingRound(dialog) => {
                ui::consume_fire_key(ctx);
                let Some(round) = self.rounds.current() else { return Some(UiAction::Resume) };
                dialog.show(ctx, RoundContext { game, scene, round, settings })
            }
            GameScreenState::Kicking { dialog, .. } => {
                (!dialog.show(ctx, game)).then_some(UiAction::Back)
            }
            #[cfg(not(target_arch = "wasm32"))]
            GameScreenState::BrowserLink(dialog) => {
                (!dialog.show(ctx, game, &self.status)).then_some(UiAction::Back)
            }
            #[cfg(not(target_arch = "wasm32"))]
            GameScreenState::Inviting(dialog) => {
                (!dialog.show(ctx, game, settings)).then_some(UiAction::Back)
            }
            GameScreenState::Leaving { .. } => {
                if !game.is_local() {
                    ui::dialog(ctx, "Leaving", 340.0, |ui| ui.label("Telling the other players…"));
                }
                None
            }
        }
    }

    /// Shows what belongs to the game's phase: the tutorial's prompt, the lobby or the results.
    fn show_phase(&mut self, ctx: &egui::Context, settings: &mut Settings) -> Option<UiAction> {
        let (game, scene) = (&self.game, self.viewpoint.scene());
        ui::consume_fire_key(ctx);
        if let (Some(tutorial), Viewpoint::Player(play)) = (&mut self.tutorial, &self.viewpoint) {
            return Some(UiAction::Leave(match tutorial.show(ctx, play)? {
                TutorialExit::PlayBots => AfterLeaving::PlayPage,
                TutorialExit::Title => AfterLeaving::Title,
            }));
        }
        if let Some(Some(result)) = &self.mission_result {
            return result.show(ctx, game);
        }
        let Some(round) = self.rounds.current() else { return round::show_progress(ctx, game) };
        let mut skill = settings.skill;
        let context = RoundContext { game, scene, round, settings };
        let action = match &scene.phase {
            Phase::Lobby => lobby::show(ctx, context, &mut skill, &mut self.chat),
            Phase::Over { winners } => {
                let is_recorded = self.status.recording().is_some();
                results::show(ctx, context, winners, &mut self.chat, is_recorded)
            }
            Phase::Joining | Phase::Waiting { .. } | Phase::Playing { .. } => None,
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

//! What the window shows: the menus, the way into a game, or the game.

mod editing;
mod expulsion;
mod playing;
mod replaying;
mod reporting;

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use bolo_core::world::Expulsion;
use bolo_runtime::GameHandle;
use bolo_sound::Speaker;
use bolo_store::settings::Settings;
use egui::{Color32, LayerId};
use macroquad::input::is_quit_requested;

use self::playing::show_game;
use self::reporting::LastReported;
use crate::editor::EditorScreen;
use crate::events::InputEvent;
use crate::game_screen::GameScreen;
use crate::launch::{FirstScreen, WindowOptions};
use crate::menus::{Backdrop, MenuAction, Menus};
use crate::pace::RedrawRate;
use crate::replay::{ReplayLoader, ReplayScreen};
use crate::screen::Screen;
use crate::station_progress::StationProgress;
use crate::station_task::StationTask;
use crate::ui;

/// Which part of the client has the window.
enum AppState {
    Menus,
    /// Holds the address that was typed, if any, to add to the recent ones once the join succeeds.
    Joining(StationProgress, Option<String>),
    InGame(Box<GameScreen>),
    Expelled(GameHandle, Expulsion),
    LoadingReplay(ReplayLoader),
    Replay(Box<ReplayScreen>),
}

/// What started the current game or replay, which decides what follows it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Menus,
    /// The editor, to test its map. F5 returns there.
    Playtest,
    /// The window closes with the game.
    CommandLine,
}

/// The client's top-level state machine. It runs one frame at a time.
pub struct App {
    options: WindowOptions,
    state: AppState,
    menus: Menus,
    /// The map editor, if open. It replaces the title page, and stays open during its games.
    editor: Option<Box<EditorScreen>>,
    origin: Origin,
    backdrop: Backdrop,
    speaker: Speaker,
    /// The station, for a game that was started from the menus.
    station: Option<StationTask>,
    is_open: bool,
    reported: LastReported,
}

impl App {
    pub fn new(options: WindowOptions, game: Option<StationProgress>) -> Self {
        let state = match (game, &options.first_screen) {
            (Some(status), _) => AppState::Joining(status, None),
            (None, FirstScreen::Replay(path)) => {
                AppState::LoadingReplay(ReplayLoader::begin(path.clone(), None, None))
            }
            (None, _) => AppState::Menus,
        };
        Self {
            menus: Menus::new(&options),
            editor: match &options.first_screen {
                FirstScreen::Editor(file) => Some(EditorScreen::open(file.as_deref()).into()),
                _ => None,
            },
            options,
            origin: if matches!(state, AppState::Menus) {
                Origin::Menus
            } else {
                Origin::CommandLine
            },
            state,
            backdrop: Backdrop::default(),
            speaker: Speaker::start(),
            station: None,
            is_open: true,
            reported: LastReported::default(),
        }
    }

    pub fn is_open(&self) -> bool {
        let is_closed = is_quit_requested() && !self.has_unsaved_work();
        self.is_open && !is_closed && !self.options.interrupted.load(Ordering::Relaxed)
    }

    pub fn redraw_rate(&self) -> RedrawRate {
        if let Some(editor) = self.editor.as_ref().filter(|_| self.is_editing()) {
            let mut is_animated = false;
            egui_macroquad::cfg(|ctx| is_animated = ctx.requested_repaint_last_pass());
            return match (is_animated, editor.document_ui.is_busy()) {
                (true, _) => RedrawRate::Continuous,
                (false, true) => RedrawRate::Slow,
                (false, false) => RedrawRate::Idle,
            };
        }
        match &self.state {
            AppState::InGame(game_screen)
                if self.reported.screen == Some(Screen::Game) || !game_screen.wants_overlay() =>
            {
                RedrawRate::Continuous
            }
            AppState::Replay(replay) if replay.is_moving() => RedrawRate::Continuous,
            AppState::Menus if self.backdrop.is_moving() => RedrawRate::Continuous,
            AppState::Menus if self.menus.is_busy() => RedrawRate::Slow,
            AppState::Menus
                if matches!(self.reported.screen, Some(Screen::Join | Screen::Serial)) =>
            {
                RedrawRate::Polling
            }
            AppState::Menus | AppState::Expelled(..) if !self.backdrop.is_starting() => {
                RedrawRate::Idle
            }
            _ => RedrawRate::Slow,
        }
    }

    /// Whether the keys are typing text, and not working the game.
    pub fn is_typing(&self) -> bool {
        let mut has_field = false;
        egui_macroquad::cfg(|ctx| has_field = ui::is_editing_text(ctx));
        match &self.state {
            AppState::InGame(game) if game.screen() == Screen::Game => game.is_typing(),
            _ => has_field,
        }
    }

    /// Whether what is typed may be a password.
    pub fn is_typing_secret(&self) -> bool {
        matches!(self.reported.screen, Some(Screen::PasswordPrompt | Screen::PasswordRefused))
    }

    /// Opens a map, a picture or a recording. Files that are dropped on a game are ignored.
    pub fn on_files_dropped(&mut self, files: Vec<PathBuf>, settings: &mut Settings) {
        let is_editing = self.is_editing();
        let (Some(path), AppState::Menus) = (files.into_iter().next(), &self.state) else { return };
        match &mut self.editor {
            Some(editor) if is_editing => editor.document_ui.dropped = Some(path),
            _ if crate::recordings::has_recording_extension(&path) => self.open_replay(path, None),
            _ => self.menus.open_map(&path, settings),
        }
    }

    /// Updates and draws one frame. Returns whether the screen changed.
    pub fn frame(&mut self, events: &[InputEvent], settings: &mut Settings) -> bool {
        crate::hud::set_size(settings.hud_size);
        self.check_for_expulsion();
        self.advance_state(settings);
        let events = if self.return_to_editor(events) { &[] } else { events };
        let is_editing = self.is_editing();
        let (screen, is_clicked) = match &mut self.state {
            AppState::InGame(game_screen) => {
                let is_clicked =
                    show_game(game_screen, events, settings, self.origin == Origin::Playtest);
                self.speaker.play_scene(game_screen.scene(), settings.volume);
                (game_screen.screen(), is_clicked)
            }
            AppState::Joining(..) => (Screen::Joining, self.show_joining(events)),
            AppState::Expelled(..) => (Screen::Expelled, self.show_expulsion(events)),
            AppState::LoadingReplay(_) => (Screen::LoadingReplay, self.show_loading(events)),
            AppState::Replay(replay) => replay.frame(events, settings, &mut self.speaker),
            AppState::Menus if is_editing => self.show_editor(events, settings),
            AppState::Menus => (self.menus.screen(), self.show_menus(events, settings)),
        };
        if is_clicked {
            self.speaker.click(settings.volume);
        }
        self.report_changes(screen)
    }

    fn show_menus(&mut self, events: &[InputEvent], settings: &mut Settings) -> bool {
        let mut action = None;
        match self.menus.screen() {
            Screen::Title => self.backdrop.play(!events.is_empty(), settings),
            _ => self.backdrop.draw(),
        }
        let is_clicked = ui::run_frame(events, |ctx| {
            if self.menus.screen() != Screen::Title {
                dim(ctx);
            }
            action = action.take().or(self.menus.show(ctx, events, settings));
        });
        match action {
            Some(MenuAction::Open(page)) => self.menus.open(page),
            Some(MenuAction::Start(request)) => self.start(request, settings),
            Some(MenuAction::Tutorial) => match GameScreen::tutorial(settings) {
                Ok(game_screen) => self.enter_game(game_screen),
                Err(error) => self.menus.fail(&error),
            },
            Some(MenuAction::Replay(path)) => self.open_replay(path, None),
            Some(MenuAction::Edit) => self.editor = Some(EditorScreen::open(None).into()),
            Some(MenuAction::Fail(error)) => self.menus.fail(&error),
            Some(MenuAction::AskPassword(request)) => self.menus.ask_password(request),
            Some(MenuAction::AskName(request)) => self.menus.ask_name(request),
            Some(MenuAction::Dismiss) => self.menus.dismiss(),
            Some(MenuAction::Quit) => self.is_open = false,
            None => {}
        }
        is_clicked
    }

    fn return_to_menus(&mut self) {
        self.speaker.reset();
        self.state = AppState::Menus;
        self.is_open &= self.origin != Origin::CommandLine;
        self.origin = Origin::Menus;
    }
}

fn dim(ctx: &egui::Context) {
    let painter = ctx.layer_painter(LayerId::background());
    painter.rect_filled(ctx.screen_rect(), 0, Color32::from_black_alpha(110));
}

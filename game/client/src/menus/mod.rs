//! The screens outside a game.

pub mod admission;
mod backdrop;
pub mod game_setup;
#[cfg(not(target_arch = "wasm32"))]
mod join;
mod line_up;
mod map_description;
mod map_list;
pub mod maps;
pub mod missions;
mod mode_picker;
mod name;
mod notices;
mod password;
mod replays;
pub mod rules_form;
mod serial;
pub mod settings;
mod start;
#[cfg(test)]
mod tests;
mod title;

use std::path::{Path, PathBuf};

use bolo_core::role::Role;
use bolo_runtime::{Password, Ports};
use bolo_store::settings::Settings;
use egui::Context;

pub use self::backdrop::Backdrop;
use self::game_setup::GameSetupForm;
#[cfg(not(target_arch = "wasm32"))]
use self::join::JoinScreen;
use self::missions::MissionsScreen;
pub use self::name::select_all;
use self::name::{NamePrompt, name_field};
pub use self::notices::{joining, opening};
use self::password::{PasswordProblem, PasswordPrompt};
use self::replays::ReplaysScreen;
use self::serial::SerialScreen;
use self::settings::SettingsScreen;
use self::start::AccessForm;
pub use self::start::against_bots;
use crate::events::InputEvent;
use crate::launch::{LaunchRequest, WindowOptions};
use crate::screen::Screen;

/// A page of the menus, with its state.
pub enum Page {
    Title,
    Play,
    Missions(MissionsScreen),
    /// Hosting on these serial ports, or else on TCP.
    Host(Option<Ports>),
    #[cfg(not(target_arch = "wasm32"))]
    Join(JoinScreen),
    Serial(SerialScreen),
    Replays(ReplaysScreen),
    Settings(Box<SettingsScreen>),
}

impl Page {
    fn screen(&self) -> Screen {
        match self {
            Self::Title => Screen::Title,
            Self::Play => Screen::Play,
            Self::Missions(_) => Screen::Missions,
            Self::Host(_) => Screen::Host,
            #[cfg(not(target_arch = "wasm32"))]
            Self::Join(_) => Screen::Join,
            Self::Serial(_) => Screen::Serial,
            Self::Replays(_) => Screen::Replays,
            Self::Settings(_) => Screen::Settings,
        }
    }
}

/// What the player chose on a page.
pub enum MenuAction {
    Open(Page),
    Start(LaunchRequest),
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page lists no games"))]
    AskPassword(LaunchRequest),
    AskName(LaunchRequest),
    /// Closes the dialog and returns to the page.
    Dismiss,
    Tutorial,
    Replay(PathBuf),
    Edit,
    Fail(anyhow::Error),
    Quit,
}

impl From<anyhow::Result<LaunchRequest>> for MenuAction {
    fn from(request: anyhow::Result<LaunchRequest>) -> Self {
        request.map_or_else(Self::Fail, Self::Start)
    }
}

/// Shown in place of the page until it is dismissed.
enum Dialog {
    Error(String),
    Password(PasswordPrompt),
    Name(NamePrompt),
}

/// The current page, and any dialog that is shown in its place.
pub struct Menus {
    page: Page,
    dialog: Option<Dialog>,
    /// The map and options form. Made when first needed, since it reads the user's maps.
    setup: Option<GameSetupForm>,
    may_discover: bool,
    /// The password from the command line.
    given_password: Option<Password>,
    /// A game to join at once, as if it had been chosen.
    first_request: Option<LaunchRequest>,
    /// The way back into a game that a crash cut short.
    rejoin: Option<LaunchRequest>,
    access: AccessForm,
    /// Lines for the title, such as what is wrong with the settings file.
    pub warnings: Vec<String>,
}

impl Menus {
    pub fn new(options: &WindowOptions) -> Self {
        Self {
            page: Page::Title,
            dialog: None,
            setup: None,
            may_discover: options.may_discover,
            given_password: options.password.clone(),
            first_request: match options.first_screen {
                #[cfg(target_arch = "wasm32")]
                crate::launch::FirstScreen::PageGame(role) => {
                    Some(LaunchRequest::join_page_game(role))
                }
                _ => None,
            },
            rejoin: cfg_select! {
                target_arch = "wasm32" => None,
                _ => crate::rejoin::LostGame::find().map(|it| LaunchRequest::Rejoin(it.into(), options.password.clone())),
            },
            access: AccessForm::new(options.is_public),
            warnings: Vec::new(),
        }
    }

    pub fn screen(&self) -> Screen {
        match &self.dialog {
            Some(Dialog::Error(_)) => Screen::Error,
            Some(Dialog::Password(prompt)) => prompt.screen(),
            Some(Dialog::Name(_)) => Screen::NamePrompt,
            None if self.is_browsing() => Screen::OpenFile,
            None => self.page.screen(),
        }
    }

    fn is_browsing(&self) -> bool {
        self.setup.as_ref().is_some_and(GameSetupForm::is_browsing)
            || matches!(&self.page, Page::Replays(screen) if screen.is_browsing())
    }

    pub fn games_found(&self) -> usize {
        match &self.page {
            #[cfg(not(target_arch = "wasm32"))]
            Page::Join(screen) => screen.listed,
            _ => 0,
        }
    }

    /// Whether a list is being filled in.
    pub fn is_busy(&self) -> bool {
        matches!(&self.page, Page::Replays(screen) if screen.is_reading())
    }

    pub fn open(&mut self, page: Page) {
        (self.page, self.dialog) = (page, None);
    }

    pub fn fail(&mut self, error: &anyhow::Error) {
        tracing::info!("showing an error: {error:#}");
        self.dialog = Some(Dialog::Error(format!("{error:#}")));
    }

    /// Asks for a password if that is why the launch failed, and otherwise shows the error.
    pub fn on_launch_failed(&mut self, request: LaunchRequest, error: &anyhow::Error) {
        match error.downcast_ref().and_then(PasswordProblem::of) {
            Some(problem) => {
                self.dialog = Some(Dialog::Password(PasswordPrompt::new(request, problem)))
            }
            None => self.fail(error),
        }
    }

    pub fn ask_password(&mut self, request: LaunchRequest) {
        self.dialog = Some(Dialog::Password(PasswordPrompt::new(request, PasswordProblem::Needed)));
    }

    pub fn ask_name(&mut self, request: LaunchRequest) {
        self.dialog = Some(Dialog::Name(NamePrompt::new(request)));
    }

    /// Whatever game is entered takes the place of the one that was lost.
    pub fn on_game_entered(&mut self) {
        self.rejoin = None;
        self.open(Page::Title);
    }

    pub fn dismiss(&mut self) {
        self.dialog = None;
    }

    /// Offers a game on a map that was dropped on the window.
    pub fn open_map(&mut self, path: &Path, settings: &Settings) {
        match self.setup.get_or_insert_with(|| GameSetupForm::new(settings)).open(path) {
            Ok(()) if matches!(self.page, Page::Host(_)) => self.dismiss(),
            Ok(()) => self.open(Page::Play),
            Err(error) => self.fail(&error),
        }
    }

    /// Opens the host screen on a map that need not be in any file.
    pub fn host_map(&mut self, edited: maps::EditedMap, settings: &Settings) {
        self.setup.insert(GameSetupForm::new(settings)).add_unsaved(edited);
        self.open(Page::Host(None));
    }

    /// Has the user's maps read again when they are next shown.
    pub fn reload_maps(&mut self) {
        self.setup = None;
    }

    /// A game with other people is not started until the player has accepted a name.
    pub fn show(
        &mut self,
        ctx: &Context,
        events: &[InputEvent],
        settings: &mut Settings,
    ) -> Option<MenuAction> {
        let first = self.first_request.take().map(MenuAction::Start);
        match first.or_else(|| self.show_dialog_or_page(ctx, events, settings))? {
            MenuAction::Start(request) if NamePrompt::is_needed(&request, settings) => {
                Some(MenuAction::AskName(request))
            }
            choice => Some(choice),
        }
    }

    fn show_dialog_or_page(
        &mut self,
        ctx: &Context,
        events: &[InputEvent],
        settings: &mut Settings,
    ) -> Option<MenuAction> {
        if let Some(dialog) = &mut self.dialog {
            return match dialog {
                Dialog::Error(what) => notices::error(ctx, what).then_some(MenuAction::Dismiss),
                Dialog::Password(prompt) => prompt.show(ctx),
                Dialog::Name(prompt) => prompt.show(ctx, settings),
            };
        }
        if self.setup.as_mut().is_some_and(|setup| setup.browse(ctx)) {
            return None;
        }
        let (setup, given) = (&mut self.setup, self.given_password.as_ref());
        match &mut self.page {
            Page::Title => {
                title::show(ctx, settings, &self.warnings, self.may_discover, self.rejoin.as_ref())
            }
            Page::Play => start::play(
                ctx,
                setup.get_or_insert_with(|| GameSetupForm::new(settings)),
                settings,
            ),
            Page::Missions(screen) => screen.show(ctx),
            Page::Host(cables) => {
                let setup = setup.get_or_insert_with(|| GameSetupForm::new(settings));
                start::host(ctx, setup, cables.as_ref(), (&mut self.access, given), settings)
            }
            #[cfg(not(target_arch = "wasm32"))]
            Page::Join(screen) => screen.show(ctx, given, settings),
            Page::Serial(screen) => screen.show(ctx, settings),
            Page::Replays(screen) => screen.show(ctx, settings),
            Page::Settings(screen) => {
                (!screen.show(ctx, events, settings)).then_some(MenuAction::Open(Page::Title))
            }
        }
    }
}

/// The Back button, which Esc presses too.
fn back(ui: &mut egui::Ui) -> bool {
    crate::ui::button(ui, "Back").clicked() || crate::ui::take_escape(ui.ctx())
}

fn role_chosen(joins: bool, watches: bool) -> Option<Role> {
    joins.then_some(Role::Player).or(watches.then_some(Role::Spectator))
}

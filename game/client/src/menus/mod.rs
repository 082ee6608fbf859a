//! The screens outside a game.

mod backdrop;
pub mod door;
mod join;
pub mod maps;
mod name;
mod notices;
mod password;
mod replays;
mod serial;
pub mod settings;
mod start;
pub mod terms;
#[cfg(test)]
mod tests;
mod title;

use std::path::{Path, PathBuf};

use bolo_core::map::Map;
use bolo_runtime::{Password, Ports};
use bolo_store::settings::Settings;
use egui::Context;

pub use self::backdrop::Backdrop;
use self::join::JoinScreen;
use self::name::{NamePrompt, name_field};
pub use self::notices::{joining, opening};
use self::password::{Hitch, Prompt};
use self::replays::ReplaysScreen;
use self::serial::SerialScreen;
use self::settings::SettingsScreen;
use self::start::AccessForm;
pub use self::start::against_bots;
use self::terms::Terms;
use crate::events::Event;
use crate::launch::Order;

pub enum Page {
    Title,
    Play,
    /// On these cables, or else on TCP.
    Host(Option<Ports>),
    Join(JoinScreen),
    Serial(SerialScreen),
    Replays(ReplaysScreen),
    Settings(Box<SettingsScreen>),
}

impl Page {
    fn name(&self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Play => "play",
            Self::Host(_) => "host",
            Self::Join(_) => "join",
            Self::Serial(_) => "serial",
            Self::Replays(_) => "replays",
            Self::Settings(_) => "settings",
        }
    }
}

/// What the player chose on a page.
pub enum Choice {
    Open(Page),
    Start(Order),
    AskPassword(Order),
    AskName(Order),
    /// Back to the page under a card.
    Dismiss,
    Tutorial,
    Replay(PathBuf),
    Edit,
    Fail(anyhow::Error),
    Quit,
}

impl From<anyhow::Result<Order>> for Choice {
    fn from(order: anyhow::Result<Order>) -> Self {
        order.map_or_else(Self::Fail, Self::Start)
    }
}

/// Shown in place of the page until it is dismissed.
enum Card {
    Trouble(String),
    Password(Prompt),
    Name(NamePrompt),
}

pub struct Menus {
    page: Page,
    card: Option<Card>,
    /// Made when first needed, since it reads the user's maps.
    terms: Option<Terms>,
    may_discover: bool,
    /// From the command line.
    given_password: Option<Password>,
    access: AccessForm,
    /// Lines for the title, such as what is wrong with the settings file.
    pub warnings: Vec<String>,
}

impl Menus {
    pub fn new(may_discover: bool, given_password: Option<Password>, is_public: bool) -> Self {
        Self {
            page: Page::Title,
            card: None,
            terms: None,
            may_discover,
            given_password,
            access: AccessForm::new(is_public),
            warnings: Vec::new(),
        }
    }

    /// The name in the `screen` event.
    pub fn screen(&self) -> &'static str {
        match &self.card {
            Some(Card::Trouble(_)) => "trouble",
            Some(Card::Password(prompt)) => prompt.screen(),
            Some(Card::Name(_)) => "name",
            None if self.is_browsing() => "open",
            None => self.page.name(),
        }
    }

    fn is_browsing(&self) -> bool {
        self.terms.as_ref().is_some_and(Terms::is_browsing)
            || matches!(&self.page, Page::Replays(screen) if screen.is_browsing())
    }

    pub fn games_found(&self) -> usize {
        if let Page::Join(screen) = &self.page { screen.listed } else { 0 }
    }

    /// Whether a list is being filled in.
    pub fn is_busy(&self) -> bool {
        matches!(&self.page, Page::Replays(screen) if screen.is_reading())
    }

    pub fn open(&mut self, page: Page) {
        (self.page, self.card) = (page, None);
    }

    pub fn fail(&mut self, error: &anyhow::Error) {
        self.card = Some(Card::Trouble(format!("{error:#}")));
    }

    /// Asks for a password if that is all that the order lacked, and otherwise says what is wrong.
    pub fn fail_to_follow(&mut self, order: Order, error: &anyhow::Error) {
        match error.downcast_ref().and_then(Hitch::of) {
            Some(hitch) => self.card = Some(Card::Password(Prompt::new(order, hitch))),
            None => self.fail(error),
        }
    }

    pub fn ask_password(&mut self, order: Order) {
        self.card = Some(Card::Password(Prompt::new(order, Hitch::Needed)));
    }

    pub fn ask_name(&mut self, order: Order) {
        self.card = Some(Card::Name(NamePrompt::new(order)));
    }

    pub fn dismiss(&mut self) {
        self.card = None;
    }

    /// Offers a game on a map that was dropped on the window.
    pub fn open_map(&mut self, path: &Path, settings: &Settings) {
        match self.terms.get_or_insert_with(|| Terms::new(settings)).open(path) {
            Ok(()) if matches!(self.page, Page::Host(_)) => self.dismiss(),
            Ok(()) => self.open(Page::Play),
            Err(error) => self.fail(&error),
        }
    }

    /// Opens the host screen on a map that need not be in any file.
    pub fn host_map(&mut self, name: &str, map: Map, settings: &Settings) {
        self.terms.insert(Terms::new(settings)).offer(name, map);
        self.open(Page::Host(None));
    }

    /// Has the user's maps read again when they are next shown.
    pub fn forget_maps(&mut self) {
        self.terms = None;
    }

    /// A game with other people is not started until the player has accepted a name.
    pub fn show(
        &mut self,
        ctx: &Context,
        events: &[Event],
        settings: &mut Settings,
    ) -> Option<Choice> {
        match self.show_card_or_page(ctx, events, settings)? {
            Choice::Start(order) if NamePrompt::is_needed(&order, settings) => {
                Some(Choice::AskName(order))
            }
            choice => Some(choice),
        }
    }

    fn show_card_or_page(
        &mut self,
        ctx: &Context,
        events: &[Event],
        settings: &mut Settings,
    ) -> Option<Choice> {
        if let Some(card) = &mut self.card {
            return match card {
                Card::Trouble(what) => notices::trouble(ctx, what).then_some(Choice::Dismiss),
                Card::Password(prompt) => prompt.show(ctx),
                Card::Name(prompt) => prompt.show(ctx, settings),
            };
        }
        if self.terms.as_mut().is_some_and(|terms| terms.browse(ctx)) {
            return None;
        }
        let (terms, given) = (&mut self.terms, self.given_password.as_ref());
        match &mut self.page {
            Page::Title => title::show(ctx, settings, &self.warnings, self.may_discover),
            Page::Play => {
                start::play(ctx, terms.get_or_insert_with(|| Terms::new(settings)), settings)
            }
            Page::Host(cables) => {
                let terms = terms.get_or_insert_with(|| Terms::new(settings));
                start::host(ctx, terms, cables.as_ref(), (&mut self.access, given), settings)
            }
            Page::Join(screen) => screen.show(ctx, given, settings),
            Page::Serial(screen) => screen.show(ctx, settings),
            Page::Replays(screen) => screen.show(ctx, settings),
            Page::Settings(screen) => {
                (!screen.show(ctx, events, settings)).then_some(Choice::Open(Page::Title))
            }
        }
    }
}

/// The Back button, which Esc presses too.
fn back(ui: &mut egui::Ui) -> bool {
    crate::ui::button(ui, "Back").clicked() || crate::ui::escaped(ui.ctx())
}

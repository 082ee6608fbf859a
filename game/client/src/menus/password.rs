//! Typing a password, and the card that asks for one. It is never saved.

use bolo_runtime::{Error, Password};
use egui::{Button, Context, Response, Ui};

use super::{Choice, back};
use crate::launch::Order;
use crate::ui;

const SHOW_WIDTH: f32 = 70.0;

#[derive(Default)]
pub struct PasswordField {
    typed: String,
    is_shown: bool,
}

impl PasswordField {
    /// As wide as there is room.
    pub fn show(&mut self, ui: &mut Ui, hint: &str) -> Response {
        let both = |ui: &mut Ui| {
            let width = ui.available_width() - SHOW_WIDTH - ui.spacing().item_spacing.x;
            let field = |ui: &mut Ui| ui::masked_field(ui, &mut self.typed, hint, !self.is_shown);
            let field = ui.allocate_ui([width, 36.0].into(), field).inner;
            let button = Button::new(if self.is_shown { "Hide" } else { "Show" });
            self.is_shown ^= ui.add_sized([SHOW_WIDTH, field.rect.height()], button).clicked();
            field
        };
        ui.horizontal_top(both).inner
    }

    pub fn is_empty(&self) -> bool {
        self.typed.is_empty()
    }

    /// None while nothing is typed.
    pub fn password(&self) -> anyhow::Result<Option<Password>> {
        Ok((!self.typed.is_empty()).then(|| Password::new(&self.typed)).transpose()?)
    }
}

/// Why a game would not have us, if another password could change that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hitch {
    Needed,
    Wrong,
    TooManyGuesses,
    NotNeeded,
}

impl Hitch {
    pub fn of(error: &Error) -> Option<Self> {
        match error {
            Error::NeedsPassword => Some(Self::Needed),
            Error::WrongPassword => Some(Self::Wrong),
            Error::TooManyGuesses => Some(Self::TooManyGuesses),
            Error::NeedsNoPassword => Some(Self::NotNeeded),
            _ => None,
        }
    }
}

/// Holds an order to join, until it has the password to try it with.
pub struct Prompt {
    order: Order,
    hitch: Hitch,
    field: PasswordField,
}

impl Prompt {
    pub fn new(order: Order, hitch: Hitch) -> Self {
        Self { order, hitch, field: PasswordField::default() }
    }

    /// The name in the `screen` event.
    pub fn screen(&self) -> &'static str {
        if self.hitch == Hitch::Needed { "password" } else { "password_refused" }
    }

    pub fn show(&mut self, ctx: &Context) -> Option<Choice> {
        let problem = match self.hitch {
            Hitch::NotNeeded => return self.offer_to_go_without(ctx),
            Hitch::Needed => None,
            Hitch::Wrong => Some("That is not the password. Capitals and spaces count."),
            Hitch::TooManyGuesses => {
                Some("There have been too many wrong guesses. Wait a minute, then try again.")
            }
        };
        ui::dialog(ctx, "This game needs a password", 560.0, |ui| {
            ui::note(ui, "Ask anyone who is playing. It is not saved on this machine.");
            let field = self.field.show(ui, "Password");
            let is_entered = ui::entered(&field);
            ui::usual(field);
            problem.iter().for_each(|problem| ui::problem(ui, problem));
            ui::footer(ui, |ui| {
                let (has_text, verb) = (!self.field.typed.is_empty(), self.order.verb());
                let go = ui.add_enabled_ui(has_text, |ui| ui::primary(ui, verb)).inner;
                if has_text && (is_entered || go.clicked()) {
                    let order = |password| self.order.clone().with_password(password);
                    return Some(self.field.password().map(order).into());
                }
                back(ui).then_some(Choice::Dismiss)
            })
        })
    }

    /// Whoever gave a password expects privacy, so this is never done unasked.
    fn offer_to_go_without(&self, ctx: &Context) -> Option<Choice> {
        ui::dialog(ctx, "This game has no password", 560.0, |ui| {
            ui.label("Others can join it with no password, and its traffic is not encrypted.");
            ui::footer(ui, |ui| {
                let goes_back = ui::usual(ui::primary(ui, "Back")).clicked() || ui::escaped(ctx);
                if ui::button(ui, &format!("{} anyway", self.order.verb())).clicked() {
                    return Some(Choice::Start(self.order.clone().with_password(None)));
                }
                goes_back.then_some(Choice::Dismiss)
            })
        })
    }
}

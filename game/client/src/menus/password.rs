//! The password field, and the dialog that asks for a password. Passwords are never saved.

use bolo_runtime::{Error, Password};
use egui::{Button, Context, Response, Ui};

use super::{MenuAction, back};
use crate::launch::LaunchRequest;
use crate::screen::Screen;
use crate::ui;

const SHOW_WIDTH: f32 = 70.0;

#[derive(Default)]
pub struct PasswordField {
    typed: String,
    is_shown: bool,
}

impl PasswordField {
    /// Shows the field and its Show button, across the available width.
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

/// Why a join failed, when another password could fix it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasswordProblem {
    Needed,
    Wrong,
    TooManyGuesses,
    NotNeeded,
}

impl PasswordProblem {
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

/// Asks for a password, then retries the join with it.
pub struct PasswordPrompt {
    request: LaunchRequest,
    problem: PasswordProblem,
    field: PasswordField,
}

impl PasswordPrompt {
    pub fn new(request: LaunchRequest, problem: PasswordProblem) -> Self {
        Self { request, problem, field: PasswordField::default() }
    }

    pub fn screen(&self) -> Screen {
        if self.problem == PasswordProblem::Needed {
            Screen::PasswordPrompt
        } else {
            Screen::PasswordRefused
        }
    }

    pub fn show(&mut self, ctx: &Context) -> Option<MenuAction> {
        let problem = match self.problem {
            PasswordProblem::NotNeeded => return self.confirm_no_password(ctx),
            PasswordProblem::Needed => None,
            PasswordProblem::Wrong => Some("That is not the password. Capitals and spaces count."),
            PasswordProblem::TooManyGuesses => {
                Some("There have been too many wrong guesses. Wait a minute, then try again.")
            }
        };
        ui::dialog(ctx, "This game needs a password", 560.0, |ui| {
            ui::note(ui, "Ask anyone who is playing. It is not saved on this machine.");
            let field = self.field.show(ui, "Password");
            let is_entered = ui::entered(&field);
            ui::prompt_focus(field);
            problem.iter().for_each(|problem| ui::problem(ui, problem));
            ui::footer(ui, |ui| {
                let (has_text, verb) = (!self.field.typed.is_empty(), self.request.verb());
                let go = ui.add_enabled_ui(has_text, |ui| ui::primary(ui, verb)).inner;
                if has_text && (is_entered || go.clicked()) {
                    let request = |password| self.request.clone().with_password(password);
                    return Some(self.field.password().map(request).into());
                }
                back(ui).then_some(MenuAction::Dismiss)
            })
        })
    }

    /// A player who gave a password expects privacy, so joining without one needs their consent.
    fn confirm_no_password(&self, ctx: &Context) -> Option<MenuAction> {
        ui::dialog(ctx, "This game has no password", 560.0, |ui| {
            ui.label("Others can join it with no password, and its traffic is not encrypted.");
            ui::footer(ui, |ui| {
                let goes_back =
                    ui::default_focus(ui::primary(ui, "Back")).clicked() || ui::take_escape(ctx);
                if ui::button(ui, &format!("{} anyway", self.request.verb())).clicked() {
                    return Some(MenuAction::Start(self.request.clone().with_password(None)));
                }
                goes_back.then_some(MenuAction::Dismiss)
            })
        })
    }
}

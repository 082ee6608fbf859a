//! Choosing the name that other players see.

use bolo_core::text::Name;
use bolo_store::names;
use bolo_store::settings::Settings;
use egui::{Context, Ui};

use super::{MenuAction, back};
use crate::launch::LaunchRequest;
use crate::ui;

/// Asks for the player's name before a networked game starts.
pub struct NamePrompt {
    request: LaunchRequest,
    typed: String,
    has_been_shown: bool,
}

impl NamePrompt {
    pub fn is_needed(request: &LaunchRequest, settings: &Settings) -> bool {
        request.is_networked() && names::chosen(&settings.name).is_none()
    }

    pub fn new(request: LaunchRequest) -> Self {
        let typed = names::login_name().map(|name| name.to_string()).unwrap_or_default();
        Self { request, typed, has_been_shown: false }
    }

    pub fn show(&mut self, ctx: &Context, settings: &mut Settings) -> Option<MenuAction> {
        ui::dialog(ctx, "Choose your name", 560.0, |ui| {
            ui::note(ui, "Other players see it, and so can anyone on your network.");
            let field = field(ui, &mut self.typed, "Your name");
            let is_entered = ui::entered(&field);
            if !std::mem::replace(&mut self.has_been_shown, true) {
                select_all(&field, &self.typed);
            }
            ui::prompt_focus(field);
            ui::note(ui, "You can change it later in Settings.");
            ui::footer(ui, |ui| {
                let name = names::chosen(&self.typed);
                let accept =
                    ui.add_enabled_ui(name.is_some(), |ui| ui::primary(ui, "Use this name"));
                if let Some(name) = name.filter(|_| is_entered || accept.inner.clicked()) {
                    settings.name = name.to_string();
                    return Some(MenuAction::Start(self.request.clone()));
                }
                back(ui).then_some(MenuAction::Dismiss)
            })
        })
    }
}

/// Where the player says what to be called, in a footer.
pub fn name_field(ui: &mut Ui, settings: &mut Settings) {
    let contents = |ui: &mut Ui| {
        ui::heading(ui, "Your name");
        let size = egui::vec2(ui.available_width().min(220.0), 36.0);
        ui.allocate_ui(size, |ui| field(ui, &mut settings.name, "Not chosen yet"));
    };
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    if ui::is_narrow(ui.ctx()) {
        // As wide as the footer, so that it has a row of its own.
        let size = egui::vec2(ui.max_rect().width(), ui::pressable(36.0));
        ui.allocate_ui_with_layout(size, layout, contents);
    } else {
        ui.with_layout(layout, contents);
    }
}

/// A field that takes no more than a name holds.
pub fn field(ui: &mut Ui, name: &mut String, hint: &str) -> egui::Response {
    let field = ui::field(ui, name, hint);
    if field.changed() {
        *name = name.chars().take(Name::MAX_CHARS).collect();
    }
    field
}

/// Selects the text of a field, so that typing replaces it.
pub fn select_all(field: &egui::Response, text: &str) {
    use egui::text::{CCursor, CCursorRange};
    let mut state = egui::TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    let whole = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(whole));
    state.store(&field.ctx, field.id);
}

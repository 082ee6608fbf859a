//! The chat panel of the lobby and the results.

use bolo_core::input::{Audience, Command};
use bolo_core::news::{News, NewsKind};
use bolo_core::role::Role;
use bolo_core::scene::Scene;
use bolo_core::session::Session;
use bolo_core::text::Message;
use bolo_store::settings::Settings;
use bolo_text::InWords;
use egui::text::LayoutJob;
use egui::{FontId, Key, ScrollArea, TextEdit, TextFormat, Ui};

use super::sides::SideBadge;
use super::{RoundContext, muted, well};
use crate::theme;
use crate::ui;
use crate::{fonts, hud, touch};

const FIELD_HEIGHT: f32 = 32.0;

#[derive(Default)]
pub struct ChatPanel {
    draft: String,
    has_focus: bool,
}

impl ChatPanel {
    pub fn has_focus(&self) -> bool {
        self.has_focus
    }

    /// Fills the room that is left.
    pub(super) fn show(&mut self, ui: &mut Ui, context: RoundContext) {
        ui::heading(ui, "Chat");
        let can_send = context.game.session(Session::role) == Role::Player;
        let field_height = ui::pressable(FIELD_HEIGHT);
        let below = if can_send { field_height + ui.spacing().item_spacing.y } else { 0.0 };
        well(ui, ui.available_height() - below, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let log = ScrollArea::vertical().id_salt("chat").auto_shrink(false);
            log.min_scrolled_height(0.0).stick_to_bottom(true).show(ui, |ui| {
                for news in context
                    .scene
                    .news
                    .iter()
                    .filter(|it| !it.is_death() && !matches!(it.kind, NewsKind::Ping(_)))
                {
                    ui.label(line(news, context.scene, context.settings));
                }
            });
        });
        if !can_send {
            return;
        }
        let field = TextEdit::singleline(&mut self.draft)
            .id_salt("draft")
            .hint_text(muted(if touch::is_in_use() {
                "Say something"
            } else {
                "Say something, then Enter"
            }))
            .margin(egui::Margin::symmetric(10, 4))
            .char_limit(Message::MAX_CHARS)
            .vertical_align(egui::Align::Center);
        let field = ui.add_sized([ui.available_width(), field_height], field);
        let is_ours = field.lost_focus() || ui.memory(|memory| memory.focused().is_none());
        if is_ours && ui.input(|input| input.key_pressed(Key::Enter)) {
            let message = Message::new(&std::mem::take(&mut self.draft));
            if !message.as_str().is_empty() {
                context.game.command(Command::Say(Audience::Everyone, message));
            }
            // On a touch screen the keyboard goes, so that the message and the buttons show.
            if !touch::is_in_use() {
                field.request_focus();
            }
        }
        self.has_focus = field.has_focus();
    }
}

fn line(news: &News, scene: &Scene, settings: &Settings) -> LayoutJob {
    let mut job = LayoutJob::default();
    let font = FontId::proportional(15.0);
    let mut add =
        |text: &str, colour| job.append(text, 0.0, TextFormat::simple(font.clone(), colour));
    match &news.kind {
        NewsKind::Message { seat, from, audience, text, .. } => {
            let sender = hud::sender_label(&fonts::visual_order(from.as_str()), *audience);
            let side = scene.player(*seat).map(|it| SideBadge::new(it.colour, settings));
            add(&sender, side.map_or(theme::MUTED, |it| it.colour));
            add(&fonts::visual_order(text.as_str()), theme::TEXT);
        }
        NewsKind::Refusal(_) | NewsKind::Warning { .. } => add(&news.in_words(), theme::ERROR),
        NewsKind::Newswire(_) | NewsKind::Personal(_) | NewsKind::Ping(_) => {
            add(&news.in_words(), theme::MUTED)
        }
    }
    job
}

#[test]
fn a_message_that_was_not_public_says_so_after_the_round_too() {
    let shown = |audience| {
        let (from, text) = (bolo_core::text::Name::new("Ada"), Message::new("North"));
        let (seat, allegiance) = Default::default();
        let kind = NewsKind::Message { seat, from, allegiance, audience, text };
        let news = News { serial: 0, at: Default::default(), kind, outcome: Default::default() };
        line(&news, &Scene::default(), &Settings::default()).text
    };
    assert_eq!(shown(Audience::Everyone), "Ada:  North");
    assert_eq!(shown(Audience::Allies), "Ada (to allies):  North");
}

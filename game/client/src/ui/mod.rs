//! The look of the menus, and the widgets that they share.

mod compact;
#[cfg_attr(target_arch = "wasm32", path = "../browser/file_browser.rs")]
mod file_browser;
mod frame;
mod gamepad;
pub mod padlock;
mod style;
#[cfg(test)]
pub mod testing;
mod widgets;

use egui::{
    Align, Align2, Area, Color32, Context, Frame, Id, Key, Layout, Modal, Modifiers, RichText, Ui,
    UiBuilder,
};

pub use compact::{NARROW, is_compact, is_narrow, row_or_column, wrapping_row};
pub use file_browser::{FileBrowser, typed_path};
pub use frame::{run_frame, scale};
pub use gamepad::key_for;
pub use style::install;
pub use widgets::*;

use crate::theme;

/// A box in the middle of the window. Sizes are in points, and the window is at least 1280 by 720
/// unless it [`is_compact`].
pub fn dialog<R>(ctx: &Context, title: &str, width: f32, body: impl FnOnce(&mut Ui) -> R) -> R {
    let area = Area::new(Id::new(("dialog", title))).anchor(Align2::CENTER_CENTER, [0.0, 0.0]);
    let shown = area.fade_in(false).show(ctx, |ui| {
        Frame::window(ui.style()).inner_margin(padding(ctx)).show(ui, |ui| {
            if is_compact(ctx) {
                return compact::contents(ui, title, width, body);
            }
            ui.set_width(width);
            // An area offers only the height that it had last frame, which would pin a list.
            ui.set_max_height(ctx.screen_rect().height() - 64.0);
            if !title.is_empty() {
                ui.label(RichText::new(title).font(theme::bold(30.0)));
                ui.add_space(6.0);
            }
            body(ui)
        })
    });
    shown.inner.inner
}

/// As [`dialog`], but over a screen that stays in view, dimmed and out of reach of mouse and keys.
pub fn modal<R>(ctx: &Context, title: &str, width: f32, body: impl FnOnce(&mut Ui) -> R) -> R {
    let id = Id::new(("modal", title));
    let modal = Modal::new(id).area(Modal::default_area(id).fade_in(false));
    let frame = Frame::window(&ctx.style()).inner_margin(padding(ctx));
    let shown = modal.frame(frame).backdrop_color(Color32::from_black_alpha(110)).show(ctx, |ui| {
        if is_compact(ctx) {
            return compact::contents(ui, title, width, body);
        }
        ui.set_width(width);
        ui.set_max_height(ctx.screen_rect().height() - 64.0);
        ui.label(RichText::new(title).font(theme::bold(30.0)));
        ui.add_space(6.0);
        body(ui)
    });
    shown.inner
}

fn padding(ctx: &Context) -> i8 {
    if is_compact(ctx) { compact::PADDING } else { 24 }
}

/// Fills the rest of a [`dialog`]'s title row, from the right. Call it last, so that Tab reaches it
/// last. On a small screen it is a row of the body.
pub fn beside_title<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    if is_compact(ui.ctx()) {
        return ui.horizontal_wrapped(contents).inner;
    }
    let row = ui.max_rect().with_max_y(ui.max_rect().top() + 38.0);
    let builder = UiBuilder::new().max_rect(row).layout(Layout::right_to_left(Align::Center));
    contents(&mut ui.new_child(builder))
}

/// A line near the top of the window, which takes no input.
pub fn banner(ctx: &Context, text: &str) {
    show_line(ctx, Area::new(Id::new("banner")).anchor(Align2::CENTER_TOP, [0.0, 96.0]), text);
}

/// A line at the very top of the window, clear of a dialog's contents.
pub fn alert(ctx: &Context, text: &str) {
    let area = Area::new(Id::new("alert")).anchor(Align2::CENTER_TOP, [0.0, 4.0]);
    show_line(ctx, area.order(egui::Order::Tooltip), text);
}

fn show_line(ctx: &Context, area: Area, text: &str) {
    area.interactable(false).show(ctx, |ui| {
        Frame::popup(ui.style()).inner_margin(8).show(ui, |ui| {
            let line =
                egui::Label::new(RichText::new(shortened(text, 130)).size(15.0).color(theme::GOLD));
            if is_compact(ctx) {
                ui.set_max_width(ctx.screen_rect().width() - 32.0);
                ui.add(line.wrap());
            } else {
                ui.add(line.extend());
            }
        });
    });
}

/// Consumes this frame's Esc, and says whether there was one.
pub fn take_escape(ctx: &Context) -> bool {
    ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
}

/// Lets an open drop-down list have Esc, before any screen can. Left to itself a list would close
/// and leave the key to close its dialog too.
fn give_escape_to_list(ctx: &Context) {
    if ctx.memory(|memory| memory.any_popup_open()) && take_escape(ctx) {
        close_popup(ctx);
    }
}

/// Drops Space, so that a player who is still firing does not press a button on a screen that has
/// just opened.
pub fn consume_fire_key(ctx: &Context) {
    ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Space));
}

pub fn is_editing_text(ctx: &Context) -> bool {
    let focused = ctx.memory(|memory| memory.focused());
    focused.is_some_and(|id| egui::TextEdit::load_state(ctx, id).is_some())
}

/// Closes any drop-down list, and says whether one was open.
pub fn close_drop_down() -> bool {
    let mut was_open = false;
    egui_macroquad::cfg(|ctx| was_open = close_popup(ctx));
    was_open
}

fn close_popup(ctx: &Context) -> bool {
    let was_open = ctx.memory(|memory| memory.any_popup_open());
    ctx.memory_mut(|memory| memory.close_popup());
    was_open
}

#[test]
fn esc_closes_an_open_list_and_only_then_its_dialog() {
    let (mut screen, mut escapes) = (testing::Screen::new(), 0);
    let mut show = |ctx: &Context| {
        modal(ctx, "Dialog", 300.0, |ui| {
            default_focus(
                egui::ComboBox::from_id_salt("list").show_ui(ui, |ui| ui.label("Row")).response,
            );
            escapes += u8::from(take_escape(ctx));
        });
    };
    screen.send(&[], &mut show);
    [Key::Enter, Key::Escape, Key::Escape]
        .into_iter()
        .for_each(|it| screen.send(&[testing::key(it)], &mut show));
    assert_eq!(escapes, 1);
}

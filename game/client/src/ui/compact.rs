//! Dialogs on a touch screen that is smaller than the menus are laid out for, such as a phone's.

use egui::{Context, Id, Rect, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};

use super::frame::LAYOUT;
use crate::{theme, touch};

/// A screen of less than this many points across has room for one column only.
pub const NARROW: f32 = 620.0;
/// Between a dialog's edge and its contents, and between that edge and the screen's.
pub(super) const PADDING: i8 = 12;
const MARGIN: f32 = 6.0;

/// Whether dialogs shrink to the screen and scroll. With a mouse they are scaled to fit instead.
pub fn is_compact(ctx: &Context) -> bool {
    let size = ctx.screen_rect().size();
    touch::is_in_use() && (size.x < LAYOUT[0] - 1.0 || size.y < LAYOUT[1] - 1.0)
}

/// Whether this is a phone that is held upright.
pub fn is_narrow(ctx: &Context) -> bool {
    touch::is_in_use() && ctx.screen_rect().width() < NARROW
}

/// Lays `contents` out in a row, or in a column on a small screen with less than `width` to spare.
pub fn row_or_column<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    if is_compact(ui.ctx()) && ui.available_width() < width {
        ui.vertical(contents).inner
    } else {
        ui.horizontal_top(contents).inner
    }
}

/// A row, which wraps on a small screen.
pub fn wrapping_row(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    if is_compact(ui.ctx()) {
        ui.horizontal_wrapped(contents);
    } else {
        ui.horizontal(contents);
    }
}

/// The footer of the dialog in a layer. It is made inside the scrolling body but stays under it, so
/// each learns of the other from the last frame.
#[derive(Clone, Copy, Default)]
struct PinnedFooter {
    /// Where the dialog left room for it.
    room: Option<Rect>,
    /// Set by the footer, and taken by the dialog.
    height: Option<f32>,
}

fn with_footer<R>(ui: &Ui, change: impl FnOnce(&mut PinnedFooter) -> R) -> R {
    let id = Id::new(("pinned footer", ui.layer_id()));
    ui.data_mut(|data| change(data.get_temp_mut_or_default(id)))
}

/// A dialog's title, its body, which scrolls, and the room for its footer.
pub(super) fn contents<R>(
    ui: &mut Ui,
    title: &str,
    width: f32,
    body: impl FnOnce(&mut Ui) -> R,
) -> R {
    let screen = ui.ctx().screen_rect().size();
    let most = screen - egui::Vec2::splat(2.0 * (MARGIN + f32::from(PADDING) + 1.0));
    let width = width.min(most.x);
    ui.set_width(width);
    ui.set_max_height(most.y);
    if !title.is_empty() {
        ui.label(RichText::new(title).font(theme::bold(22.0)));
    }
    let last_room = with_footer(ui, |footer| footer.room);
    let below = last_room.map_or(0.0, |room| room.height() + ui.spacing().item_spacing.y);
    let scroll = ScrollArea::vertical().id_salt("body").auto_shrink([false, true]);
    let scroll = scroll.min_scrolled_height(0.0).max_height(ui.available_height() - below);
    let shown = scroll.show(ui, |ui| {
        let shown = body(ui);
        keep_field_in_view(ui);
        shown
    });
    let height = with_footer(ui, |footer| footer.height.take());
    let room = height.map(|height| ui.allocate_exact_size(vec2(width, height), Sense::hover()).0);
    with_footer(ui, |footer| footer.room = room);
    if room != last_room {
        ui.ctx().request_repaint();
    }
    shown.inner
}

/// Shows `contents` under the dialog's scrolling body, so that its buttons are always in view.
pub(super) fn pinned<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let room = with_footer(ui, |footer| footer.room);
    let builder = UiBuilder::new().id_salt("footer").max_rect(room.unwrap_or(ui.max_rect()));
    let mut footer = ui.new_child(builder);
    footer.set_clip_rect(room.map_or(Rect::NOTHING, |room| room.expand(4.0)));
    let shown = contents(&mut footer);
    let height = footer.min_rect().height();
    with_footer(ui, |footer| footer.height = Some(height));
    shown
}

/// Scrolls to the field that is being typed in when the on-screen keyboard shrinks the screen.
fn keep_field_in_view(ui: &Ui) {
    let (ctx, screen) = (ui.ctx(), ui.ctx().screen_rect());
    let last =
        ctx.data_mut(|data| std::mem::replace(data.get_temp_mut_or(ui.id(), screen), screen));
    let field = ctx.memory(|memory| memory.focused()).and_then(|id| ctx.read_response(id));
    if let Some(field) = field.filter(|_| last != screen && super::is_editing_text(ctx)) {
        ui.scroll_to_rect(field.rect, None);
    }
}

#[test]
fn a_long_dialog_fits_a_phone_either_way_up_with_its_buttons_in_view() {
    touch::set_in_use(true);
    for size in [vec2(360.0, 640.0), vec2(844.0, 390.0)] {
        let (mut screen, mut buttons) = (super::testing::Screen::of_size(size), Vec::new());
        for _ in 0..2 {
            screen.send(&[], |ctx| {
                buttons = super::dialog(ctx, "Long", 900.0, |ui| {
                    for _ in 0..40 {
                        ui.label("A line that is far too long for a phone that is held upright");
                    }
                    let labels = ["Back", "End round", "Restart round", "Watch replay"];
                    super::footer(ui, |ui| labels.map(|it| super::button(ui, it)).into())
                });
            });
        }
        assert!(screen.is_all_in_view(), "{size}");
        for button in buttons {
            assert_eq!(button.interact_rect, button.rect, "{size}");
            assert!(
                Rect::from_min_size(egui::Pos2::ZERO, size).contains_rect(button.rect),
                "{size}"
            );
        }
    }
}

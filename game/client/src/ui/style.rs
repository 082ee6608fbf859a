//! Applies the theme to egui.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow,
    Stroke, Style, TextStyle, Theme, Vec2, vec2,
};

use crate::theme::{
    BACKGROUND, BOLD_FAMILY, CORNER, DARK, EDGE, ERROR, FAINT, GOLD, INSET, MUTED, TEXT, bold,
};

/// Nearly opaque, as the HUD's large panels are.
const PANEL_OPACITY: f32 = 0.988;
const INTERACT_SIZE: Vec2 = vec2(36.0, 30.0);
/// The least width and height of a control on a touch screen, in points.
pub const FINGER: f32 = 40.0;

/// Gives egui the game's look. It takes effect from the next frame.
pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.set_theme(Theme::Dark);
    ctx.style_mut(restyle);
    // A short list must show whole, since nothing says that it scrolls.
    ctx.style_mut(|style| style.spacing.combo_height = 460.0);
    ctx.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // egui-macroquad divides by 90 as if a notch were 120, but on Linux it is 1.
        if cfg!(target_os = "linux") {
            options.line_scroll_speed *= 90.0;
        }
    });
}

/// Makes every control tall enough for a finger, or puts it back for the mouse.
pub(super) fn fit_to_fingers(ctx: &Context, is_for_fingers: bool) {
    let size = if is_for_fingers { Vec2::splat(FINGER) } else { INTERACT_SIZE };
    if ctx.style().spacing.interact_size != size {
        ctx.style_mut(|style| style.spacing.interact_size = size);
    }
}

fn fonts() -> FontDefinitions {
    let faces = [("regular", crate::fonts::REGULAR), (BOLD_FAMILY, crate::fonts::BOLD)];
    let mut fonts = FontDefinitions::empty();
    for (name, bytes) in faces {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
    }
    for (family, face) in [
        (FontFamily::Proportional, "regular"),
        (FontFamily::Monospace, "regular"),
        (FontFamily::Name(BOLD_FAMILY.into()), BOLD_FAMILY),
    ] {
        fonts.families.insert(family, vec![face.to_owned()]);
    }
    fonts
}

fn restyle(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(14.0)),
        (TextStyle::Body, FontId::proportional(17.0)),
        (TextStyle::Monospace, FontId::proportional(17.0)),
        (TextStyle::Button, bold(16.0)),
        (TextStyle::Heading, bold(24.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    style.animation_time = 0.08;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 8.0);
    spacing.button_padding = vec2(12.0, 6.0);
    spacing.interact_size = INTERACT_SIZE;
    spacing.slider_width = 200.0;
    spacing.window_margin = Margin::same(16);
    spacing.scroll = egui::style::ScrollStyle::solid();

    let visuals = &mut style.visuals;
    let panel = BACKGROUND.gamma_multiply(PANEL_OPACITY);
    (visuals.window_fill, visuals.panel_fill) = (panel, panel);
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (INSET, FAINT);
    (visuals.error_fg_color, visuals.warn_fg_color) = (ERROR, GOLD);
    visuals.window_stroke = Stroke::new(1.0, EDGE);
    visuals.window_corner_radius = CornerRadius::same(12);
    visuals.window_highlight_topmost = false;
    visuals.window_shadow =
        Shadow { offset: [0, 10], blur: 36, spread: 0, color: Color32::from_black_alpha(120) };
    visuals.selection.bg_fill = Color32::from_rgb(0x6b, 0x58, 0x22);
    visuals.selection.stroke = Stroke::new(1.5, GOLD);
    visuals.slider_trailing_fill = true;
    visuals.text_cursor.stroke = Stroke::new(2.0, GOLD);
    // A blinking cursor would keep an idle menu drawing.
    visuals.text_cursor.blink = false;

    let lit = Color32::from_rgb(0x41, 0x4c, 0x5a);
    let widgets = &mut visuals.widgets;
    for (widget, fill, edge) in [
        (&mut widgets.noninteractive, FAINT, Stroke::new(1.0, EDGE)),
        (&mut widgets.inactive, DARK, Stroke::new(1.0, EDGE)),
        (&mut widgets.hovered, lit, Stroke::new(1.0, MUTED)),
        (&mut widgets.active, lit, Stroke::new(2.0, GOLD)),
        (&mut widgets.open, lit, Stroke::new(1.0, GOLD)),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, edge);
        widget.fg_stroke = Stroke::new(1.5, TEXT);
        (widget.corner_radius, widget.expansion) = (CORNER, 0.0);
    }
}

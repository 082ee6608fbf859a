//! The colours and type that the menus and the HUD share.
//!
//! `ui/style.rs` applies them to egui. `hud/theme.rs` adds the HUD's opacities and text sizes.

use egui::{Color32, CornerRadius, FontFamily, FontId};

/// Behind panels and dialogs.
pub const BACKGROUND: Color32 = Color32::from_rgb(0x12, 0x1a, 0x24);
/// Behind typed text and lists.
pub const INSET: Color32 = Color32::from_rgb(0x0b, 0x11, 0x19);
/// Behind something that stands out a little from the background.
pub const FAINT: Color32 = Color32::from_rgb(0x22, 0x2b, 0x36);
/// A menu's buttons, and HUD text on a bright colour.
pub const DARK: Color32 = Color32::from_rgb(0x2e, 0x35, 0x3f);
pub const EDGE: Color32 = Color32::from_rgb(0x3a, 0x43, 0x4f);
pub const TEXT: Color32 = Color32::from_rgb(0xf6, 0xf3, 0xe4);
/// Headings, hints and other secondary text.
pub const MUTED: Color32 = Color32::from_rgb(0xa3, 0xb1, 0xc0);
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x5a, 0x50);
/// The accent: what is selected, or wants attention.
pub const GOLD: Color32 = Color32::from_rgb(0xf5, 0xc7, 0x44);

pub const CORNER: CornerRadius = CornerRadius::same(6);
/// The space between the capitals of a heading.
pub const HEADING_SPACING: f32 = 1.3;

/// egui's name for our bold font.
pub const BOLD_FAMILY: &str = "bold";

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD_FAMILY.into()))
}

//! The HUD's colours and type. The colours of the sides match those on the battlefield.

use bolo_core::allegiance::Allegiance;
use bolo_view::{Palette, SideStyle};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HudColour {
    /// Red, green, blue and alpha, as `0xRRGGBBAA`.
    Fixed(u32),
    /// Whichever the player's palette gives that side.
    Side(Allegiance),
    SideStyle(SideStyle),
}

impl HudColour {
    pub fn rgba(self, palette: Palette) -> [u8; 4] {
        let [red, green, blue] = match self {
            Self::Fixed(rgba) => return rgba.to_be_bytes(),
            Self::Side(side) => palette.colour(side),
            Self::SideStyle(side_style) => palette.side_colour(side_style),
        };
        [red, green, blue, u8::MAX]
    }
}

pub const PANEL: HudColour = HudColour::Fixed(0x121a24e0);
pub const PANEL_OPAQUE: HudColour = HudColour::Fixed(0x121a24f6);
pub const STRIPE: HudColour = HudColour::Fixed(0xffffff0c);
pub const TAG: HudColour = HudColour::Fixed(0x121a24a0);
pub const EDGE: HudColour = HudColour::Fixed(0xffffff2a);
pub const TRACK: HudColour = HudColour::Fixed(0xffffff1c);
pub const DARK: HudColour = HudColour::Fixed(0x2e353fff);
pub const TEXT: HudColour = HudColour::Fixed(0xf6f3e4ff);
pub const MUTED: HudColour = HudColour::Fixed(0xa3b1c0ff);

pub const FRIEND: HudColour = HudColour::Side(Allegiance::Ally);
pub const ENEMY: HudColour = HudColour::Side(Allegiance::Enemy);
pub const LIVE: HudColour = HudColour::Fixed(0xf4473eff);
pub const GOLD: HudColour = HudColour::Fixed(0xf5c744ff);

pub const ARMOUR: HudColour = HudColour::Fixed(0x74cdd0ff);
pub const SHELLS: HudColour = GOLD;
pub const MINES: HudColour = HudColour::Fixed(0xf08a4bff);
pub const WOOD: HudColour = HudColour::Fixed(0x93c465ff);

/// The width of the widgets down the right-hand side.
pub const COLUMN_WIDTH: f32 = 196.0;
/// The space between a panel's edge and its contents.
pub const PADDING: f32 = 14.0;

pub fn of_side(allegiance: Allegiance) -> HudColour {
    match allegiance {
        Allegiance::Own | Allegiance::Ally => FRIEND,
        Allegiance::Enemy => ENEMY,
        Allegiance::Neutral => HudColour::Side(allegiance),
    }
}

#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    pub size: f32,
    pub is_bold: bool,
    /// Added between letters.
    pub letter_spacing: f32,
    pub colour: HudColour,
}

impl TextStyle {
    pub const fn coloured(self, colour: HudColour) -> Self {
        Self { colour, ..self }
    }
}

pub const BODY: TextStyle =
    TextStyle { size: 14.0, is_bold: false, letter_spacing: 0.0, colour: TEXT };
pub const STRONG: TextStyle = TextStyle { is_bold: true, ..BODY };
pub const HEADING: TextStyle =
    TextStyle { size: 11.0, letter_spacing: 1.3, colour: MUTED, ..STRONG };
pub const NAME: TextStyle = TextStyle { size: 12.0, letter_spacing: 0.3, ..STRONG };
pub const SMALL: TextStyle = TextStyle { size: 12.0, colour: MUTED, ..BODY };
pub const ALERT: TextStyle = TextStyle { size: 16.0, ..STRONG };
pub const FIGURE: TextStyle = TextStyle { size: 22.0, ..STRONG };
pub const TITLE: TextStyle = TextStyle { size: 30.0, letter_spacing: 0.4, ..STRONG };
pub const SUBTITLE: TextStyle = TextStyle { size: 17.0, ..BODY };

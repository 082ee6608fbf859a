//! The HUD's colours and type. The colours of the sides match those on the battlefield.

use bolo_core::allegiance::Allegiance;
use bolo_view::{Livery, Palette};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// Red, green, blue and alpha, as `0xRRGGBBAA`.
    Fixed(u32),
    /// Whichever the player's palette gives that side.
    Side(Allegiance),
    Livery(Livery),
}

impl Colour {
    pub fn rgba(self, palette: Palette) -> [u8; 4] {
        let [red, green, blue] = match self {
            Self::Fixed(rgba) => return rgba.to_be_bytes(),
            Self::Side(side) => palette.colour(side),
            Self::Livery(livery) => palette.livery(livery),
        };
        [red, green, blue, u8::MAX]
    }
}

pub const PANEL: Colour = Colour::Fixed(0x121a24e0);
pub const SHEET: Colour = Colour::Fixed(0x121a24f6);
pub const STRIPE: Colour = Colour::Fixed(0xffffff0c);
pub const TAG: Colour = Colour::Fixed(0x121a24a0);
pub const EDGE: Colour = Colour::Fixed(0xffffff2a);
pub const EMPTY: Colour = Colour::Fixed(0xffffff1c);
pub const DARK: Colour = Colour::Fixed(0x2e353fff);
pub const TEXT: Colour = Colour::Fixed(0xf6f3e4ff);
pub const MUTED: Colour = Colour::Fixed(0xa3b1c0ff);

pub const FRIEND: Colour = Colour::Side(Allegiance::Ally);
pub const FOE: Colour = Colour::Side(Allegiance::Enemy);
pub const LIVE: Colour = Colour::Fixed(0xf4473eff);
pub const GOLD: Colour = Colour::Fixed(0xf5c744ff);

pub const ARMOUR: Colour = Colour::Fixed(0x74cdd0ff);
pub const SHELLS: Colour = GOLD;
pub const MINES: Colour = Colour::Fixed(0xf08a4bff);
pub const WOOD: Colour = Colour::Fixed(0x93c465ff);

pub fn of_side(allegiance: Allegiance) -> Colour {
    match allegiance {
        Allegiance::Own | Allegiance::Ally => FRIEND,
        Allegiance::Enemy => FOE,
        Allegiance::Neutral => Colour::Side(allegiance),
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub size: f32,
    pub is_bold: bool,
    /// Added between letters.
    pub tracking: f32,
    pub colour: Colour,
}

impl Style {
    pub const fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }
}

pub const BODY: Style = Style { size: 14.0, is_bold: false, tracking: 0.0, colour: TEXT };
pub const STRONG: Style = Style { is_bold: true, ..BODY };
pub const HEADING: Style = Style { size: 11.0, tracking: 1.3, colour: MUTED, ..STRONG };
pub const NAME: Style = Style { size: 12.0, tracking: 0.3, ..STRONG };
pub const SMALL: Style = Style { size: 12.0, colour: MUTED, ..BODY };
pub const ALERT: Style = Style { size: 16.0, ..STRONG };
pub const FIGURE: Style = Style { size: 22.0, ..STRONG };
pub const TITLE: Style = Style { size: 30.0, tracking: 0.4, ..STRONG };
pub const SUBTITLE: Style = Style { size: 17.0, ..BODY };

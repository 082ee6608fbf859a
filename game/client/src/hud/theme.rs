//! The shared theme as the HUD uses it, with its opacities, sizes, and side and stock colours.

use bolo_core::allegiance::Allegiance;
use bolo_core::ids::SeatId;
use bolo_core::scene::{Player, Scene};
use bolo_view::{Palette, SideStyle};
use egui::Color32;

use crate::theme;

/// A colour, which may depend on the player's palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HudColour {
    /// An opaque colour, and the alpha to paint it with.
    Fixed(Color32, u8),
    /// Whichever the palette gives to any friend, to any enemy or to nobody.
    Side(Allegiance),
    /// A side's own, as a player sees it.
    InPlay(Allegiance, SideStyle),
    /// The same for a spectator.
    SideStyle(SideStyle),
}

impl HudColour {
    const fn opaque(colour: Color32) -> Self {
        Self::Fixed(colour, u8::MAX)
    }

    pub fn allegiance(self) -> Allegiance {
        match self {
            Self::Side(allegiance) | Self::InPlay(allegiance, _) => allegiance,
            Self::Fixed(..) | Self::SideStyle(_) => Allegiance::Neutral,
        }
    }

    /// Not premultiplied.
    pub fn rgba(self, palette: Palette) -> [u8; 4] {
        let [red, green, blue] = match self {
            Self::Fixed(it, alpha) => return [it.r(), it.g(), it.b(), alpha],
            Self::Side(side) => palette.colour(side),
            Self::InPlay(side, side_style) => palette.colour_in_play(side, side_style),
            Self::SideStyle(side_style) => palette.side_colour(side_style),
        };
        [red, green, blue, u8::MAX]
    }
}

pub const PANEL: HudColour = HudColour::Fixed(theme::BACKGROUND, 0xe0);
pub const PANEL_OPAQUE: HudColour = HudColour::Fixed(theme::BACKGROUND, 0xf6);
pub const STRIPE: HudColour = HudColour::Fixed(Color32::WHITE, 0x0c);
pub const TAG: HudColour = HudColour::Fixed(theme::BACKGROUND, 0xa0);
pub const SHADE: HudColour = HudColour::Fixed(theme::BACKGROUND, 0x60);
pub const EDGE: HudColour = HudColour::Fixed(Color32::WHITE, 0x2a);
pub const TRACK: HudColour = HudColour::Fixed(Color32::WHITE, 0x1c);
pub const DARK: HudColour = HudColour::opaque(theme::DARK);
pub const TEXT: HudColour = HudColour::opaque(theme::TEXT);
pub const MUTED: HudColour = HudColour::opaque(theme::MUTED);

pub const FRIEND: HudColour = HudColour::Side(Allegiance::Ally);
pub const ENEMY: HudColour = HudColour::Side(Allegiance::Enemy);
pub const LIVE: HudColour = HudColour::opaque(Color32::from_rgb(0xf4, 0x47, 0x3e));
pub const GOLD: HudColour = HudColour::opaque(theme::GOLD);

pub const ARMOUR: HudColour = HudColour::opaque(Color32::from_rgb(0x74, 0xcd, 0xd0));
pub const SHELLS: HudColour = GOLD;
pub const MINES: HudColour = HudColour::opaque(Color32::from_rgb(0xf0, 0x8a, 0x4b));
pub const WOOD: HudColour = HudColour::opaque(Color32::from_rgb(0x93, 0xc4, 0x65));

/// The width of the widgets down the right-hand side.
pub const COLUMN_WIDTH: f32 = 196.0;
/// The space between a panel's edge and its contents.
pub const PADDING: f32 = 14.0;
/// The least width and height of a button on a touch screen.
pub const FINGER: f32 = 40.0;

pub fn of_side(allegiance: Allegiance) -> HudColour {
    match allegiance {
        Allegiance::Own | Allegiance::Ally => FRIEND,
        Allegiance::Enemy => ENEMY,
        Allegiance::Neutral => HudColour::Side(allegiance),
    }
}

pub fn of_player(player: &Player) -> HudColour {
    HudColour::InPlay(player.allegiance, player.colour.into())
}

/// `allegiance` serves for what is nobody's, or belongs to an empty seat.
pub fn of_owner(
    scene: &Scene,
    owner: impl Into<Option<SeatId>>,
    allegiance: Allegiance,
) -> HudColour {
    owner.into().and_then(|seat| scene.player(seat)).map_or(of_side(allegiance), of_player)
}

/// How a piece of HUD text looks. Lengths are in HUD units.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    pub size: f32,
    pub is_bold: bool,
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
    TextStyle { size: 11.0, letter_spacing: theme::HEADING_SPACING, colour: MUTED, ..STRONG };
pub const CAPTION: TextStyle = TextStyle { size: 10.5, letter_spacing: 0.2, ..STRONG };
pub const NAME: TextStyle = TextStyle { size: 12.0, letter_spacing: 0.3, ..STRONG };
pub const SMALL: TextStyle = TextStyle { size: 12.0, colour: MUTED, ..BODY };
pub const ALERT: TextStyle = TextStyle { size: 16.0, ..STRONG };
pub const FIGURE: TextStyle = TextStyle { size: 22.0, ..STRONG };
pub const TITLE: TextStyle = TextStyle { size: 30.0, letter_spacing: 0.4, ..STRONG };
pub const SUBTITLE: TextStyle = TextStyle { size: 17.0, ..BODY };

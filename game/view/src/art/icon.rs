//! Sprites on a transparent background, for the window's icon and the HUD.

use bolo_core::input::Tool;

use bolo_core::allegiance::Allegiance;

use super::colours::GRASS;
use super::pen::{Pen, SpriteSurface, circle};
use super::{Direction, NeighbourMask, Owner, Palette, Scenery, Sprite, builder};
use crate::image::Image;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Icon {
    Tank,
    Builder,
    Parachute,
    Tool(Tool),
}

impl Icon {
    /// A picture `side` pixels square.
    pub fn picture(self, side: u16) -> Image {
        self.picture_in(side, Palette::Usual)
    }

    pub fn picture_in(self, side: u16, palette: Palette) -> Image {
        let mut surface = SpriteSurface::new(side.max(1), 0.5);
        self.draw(&mut surface.pen(palette));
        surface.finish().0
    }

    fn draw(self, pen: &mut Pen) {
        let side = Owner::from(Allegiance::Own);
        let (sprite, scale, lowered) = match self {
            Self::Tank => (Sprite::Tank { side, direction: Direction::NORTH_EAST }, 0.87, 0.0),
            Self::Builder => return builder::figure(&mut pen.at((0.0, -0.14)).scaled(1.9), side),
            Self::Parachute => (Sprite::Parachute { side, frame: 0 }, 0.8, 0.22),
            Self::Tool(Tool::Harvest) => (Sprite::Scenery(Scenery::Tree, 1), 1.55, 0.0),
            Self::Tool(Tool::Road) => return builder::paving(pen),
            Self::Tool(Tool::Wall) => {
                let neighbours = NeighbourMask::new(|_, _| false);
                (Sprite::Wall { neighbours, damaged: false, variant: 0 }, 0.95, 0.0)
            }
            Self::Tool(Tool::Pillbox) => (Sprite::Pillbox { side, armour: 15 }, 0.88, 0.0),
            Self::Tool(Tool::Mine) => {
                pen.outlined(&circle((0.0, 0.0), 0.45), GRASS);
                (Sprite::Mine { afloat: false }, 1.3, 0.0)
            }
        };
        sprite.draw(&mut pen.at((0.0, lowered)).scaled(scale));
    }
}

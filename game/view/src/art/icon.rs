//! The battlefield's art on a clear ground, for the window and the HUD.

use bolo_core::input::Tool;

use super::palette::GRASS;
use super::pen::{Pen, Sheet, circle};
use super::{Joins, Palette, Scenery, Side, Sprite, Way, builder};
use crate::image::Image;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
        let mut sheet = Sheet::new(side.max(1), 0.5);
        self.draw(&mut sheet.pen(palette));
        sheet.finish().0
    }

    fn draw(self, pen: &mut Pen) {
        let side = Side::Own;
        let (sprite, scale, lowered) = match self {
            Self::Tank => (Sprite::Tank { side, way: Way::NORTH_EAST }, 0.87, 0.0),
            Self::Builder => return builder::figure(&mut pen.at((0.0, -0.14)).scaled(1.9), side),
            Self::Parachute => (Sprite::Parachute { side, frame: 0 }, 0.8, 0.22),
            Self::Tool(Tool::Harvest) => (Sprite::Scenery(Scenery::Tree, 1), 1.55, 0.0),
            Self::Tool(Tool::Road) => return builder::paving(pen),
            Self::Tool(Tool::Wall) => {
                let joins = Joins::new(|_, _| false);
                (Sprite::Wall { joins, damaged: false, variant: 0 }, 0.95, 0.0)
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

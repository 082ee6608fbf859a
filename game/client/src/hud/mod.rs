//! All that lies over the battlefield: gauges, status panels, names and banners.
//!
//! Each frame [`layout`] says which [`Card`]s show and where. A card is a plain value that holds
//! all it displays, so it is painted once, and its texture serves until the value changes.

mod board;
mod card;
mod gauges;
mod layout;
mod status;
mod theme;

use std::collections::HashMap;

use bolo_view::{Point, Rect, Size};
use macroquad::texture::Texture2D;

use self::board::{Easel, Fonts};
use self::card::Card;
pub use self::layout::{Exit, Situation, Tally};
use crate::screen;

pub struct Hud {
    fonts: Fonts,
    scale: f32,
    /// The cards of the last frame.
    painted: HashMap<Card, (Texture2D, Size)>,
}

impl Hud {
    pub fn new() -> Self {
        Self { fonts: Fonts::load(), scale: 1.0, painted: HashMap::new() }
    }

    pub fn draw(&mut self, situation: &Situation) {
        let mut old = std::mem::take(&mut self.painted);
        let scale = layout::scale(situation.screen);
        if std::mem::replace(&mut self.scale, scale) != scale {
            old.clear();
        }
        let easel = Easel { fonts: &self.fonts, scale };
        for placed in layout::cards(situation) {
            let (texture, size) = self.painted.entry(placed.card).or_insert_with_key(|card| {
                old.remove(card).unwrap_or_else(|| {
                    let (size, rgba) = card.paint(easel).finish();
                    (screen::texture(size, &rgba), size)
                })
            });
            let whole = Rect { corner: Point::default(), size: *size };
            screen::draw(texture, whole, placed.pin.corner_of(*size), placed.opacity);
        }
    }
}

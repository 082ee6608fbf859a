//! All that lies over the battlefield: tools, gauges, panels, the ticker and banners.
//!
//! Each frame [`layout`] says which [`Card`]s show and where. A card is a plain value that holds
//! all it displays, so it is painted once, and its texture serves until the value changes.

mod atlas;
mod board;
mod card;
mod gauges;
mod help;
mod history;
mod layout;
mod lettering;
mod map;
mod players;
mod ring;
mod scores;
mod status;
mod strip;
mod talk;
mod theme;
mod tools;

use std::collections::HashMap;

use bolo_view::{Palette, Point, Rect, Size};
use macroquad::color::WHITE;
use macroquad::texture::Texture2D;

pub use self::atlas::Atlas;
use self::board::{Button, Easel};
use self::card::Card;
pub use self::history::History;
pub use self::layout::{Cursor, Situation, scale};
use crate::controls::Action;
use crate::{fonts, screen};

pub struct Hud {
    /// What the cards were painted with, and how many fonts had been found by then.
    tools: (Easel, usize),
    /// The cards of the last frame.
    painted: HashMap<Card, Painted>,
    /// The parts of the last frame that take clicks, from the bottom up.
    targets: Vec<(Rect, Target)>,
}

struct Painted {
    texture: Texture2D,
    size: Size,
    buttons: Vec<Button>,
}

/// What a click would land on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Map,
    Panel,
    Button(Action),
}

impl Hud {
    pub fn new() -> Self {
        let easel = Easel { scale: 1.0, palette: Palette::default() };
        Self { tools: (easel, 0), painted: HashMap::new(), targets: Vec::new() }
    }

    pub fn target_at(&self, point: Point) -> Target {
        self.topmost(point).map_or(Target::Map, |(_, target)| target)
    }

    pub fn draw(&mut self, situation: &Situation, atlas: &Atlas) {
        let mut old = std::mem::take(&mut self.painted);
        let easel = Easel { scale: scale(situation.screen), palette: situation.palette };
        let tools = (easel, fonts::fonts_found());
        if std::mem::replace(&mut self.tools, tools) != tools {
            old.clear();
        }
        let placed = layout::cards(situation, &mut |card| {
            let paint = || Painted::new(card, easel);
            let painted = self.painted.entry(card.clone());
            painted.or_insert_with(|| old.remove(card).unwrap_or_else(paint)).size
        });
        self.targets.clear();
        for layout::Placed { card, rect, opacity } in placed {
            let Some(Painted { texture, buttons, .. }) = self.painted.get(&card) else { continue };
            screen::draw(texture, Rect { corner: Point::default(), ..rect }, rect.corner, opacity);
            if let Some(frame) = map::frame(&card, rect, easel.scale) {
                atlas.draw(frame, situation.camera, situation.screen);
            }
            self.targets.extend(card.takes_clicks().then_some((rect, Target::Panel)));
            self.targets.extend(buttons.iter().map(|&(area, action)| {
                (Rect { corner: rect.corner + area.corner, ..area }, Target::Button(action))
            }));
        }
    }

    /// Lights up the button under the pointer.
    pub fn highlight(&self, pointer: Point) {
        if let Some((rect, Target::Button(_))) = self.topmost(pointer) {
            screen::tint(rect, WHITE.with_alpha(0.12));
        }
    }

    fn topmost(&self, point: Point) -> Option<(Rect, Target)> {
        self.targets.iter().copied().rfind(|(rect, _)| rect.contains(point))
    }
}

impl Painted {
    fn new(card: &Card, easel: Easel) -> Self {
        let (size, rgba, buttons) = card.paint(easel).finish();
        Self { texture: screen::texture(size, &rgba), size, buttons }
    }
}

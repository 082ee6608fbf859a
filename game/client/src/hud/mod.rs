//! All that lies over the battlefield: tools, gauges, panels, the ticker and banners.
//!
//! Each frame [`layout`] says which [`Card`]s show and where. A card is a plain value that holds
//! all it displays, so it is painted once, and its texture serves until the value changes.

mod atlas;
mod audience;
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
mod standings;
mod status;
mod strip;
mod talk;
mod theme;
mod tools;
mod viewfinder;

use std::collections::HashMap;

use bolo_view::{Camera, Palette, Point, Rect, Size};
use macroquad::color::WHITE;
use macroquad::texture::Texture2D;

pub use self::atlas::Atlas;
use self::board::{Button, Easel};
use self::card::Card;
pub use self::help::Legend;
pub use self::history::History;
pub use self::layout::{Cursor, Situation, Viewing, scale, trouble};
pub use self::scores::columns as score_columns;
pub use self::talk::sender_label;
use crate::controls::Action;
use crate::{fonts, graphics};

pub struct Hud {
    /// What the cards were painted with, and how many fonts had been found by then.
    tools: (Easel, usize),
    /// The cards of the last frame.
    painted: HashMap<Card, Painted>,
    /// The parts of the last frame that take clicks, from the bottom up.
    targets: Vec<(Rect, Target)>,
    /// Where its terrain was in the last frame.
    minimap: Option<Rect>,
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
        Self { tools: (easel, 0), painted: HashMap::new(), targets: Vec::new(), minimap: None }
    }

    pub fn target_at(&self, point: Point) -> Target {
        self.topmost(point).map_or(Target::Map, |(_, target)| target)
    }

    /// The frame of the minimap's terrain, if that is what shows at `point`.
    pub fn minimap_at(&self, point: Point) -> Option<Rect> {
        let is_map = self.target_at(point) == Target::Button(Action::ToggleMap);
        self.minimap.filter(|frame| is_map && frame.contains(point))
    }

    pub fn draw(&mut self, situation: &Situation, atlas: &Atlas) {
        let Situation { palette, camera, .. } = *situation;
        self.show(palette, (atlas, camera), |measure| layout::cards(situation, measure));
    }

    pub fn draw_for_onlooker(&mut self, viewing: &Viewing, palette: Palette, atlas: &Atlas) {
        self.show(palette, (atlas, viewing.camera), |measure| {
            layout::onlooker::cards(viewing, measure)
        });
    }

    fn show(
        &mut self,
        palette: Palette,
        (atlas, camera): (&Atlas, &Camera),
        lay_out: impl FnOnce(&mut dyn FnMut(&Card) -> Size) -> Vec<layout::Placed>,
    ) {
        let mut old = std::mem::take(&mut self.painted);
        let easel = Easel { scale: scale(graphics::size()), palette };
        let tools = (easel, fonts::fonts_found());
        if std::mem::replace(&mut self.tools, tools) != tools {
            old.clear();
        }
        let placed = lay_out(&mut |card| {
            let paint = || Painted::new(card, easel);
            let painted = self.painted.entry(card.clone());
            painted.or_insert_with(|| old.remove(card).unwrap_or_else(paint)).size
        });
        self.targets.clear();
        self.minimap = None;
        for layout::Placed { card, rect, opacity } in placed {
            let Some(Painted { texture, buttons, .. }) = self.painted.get(&card) else { continue };
            graphics::draw(
                texture,
                Rect { corner: Point::default(), ..rect },
                rect.corner,
                opacity,
            );
            if let Some(frame) = map::frame(&card, rect, easel.scale) {
                atlas.draw(frame, camera, graphics::size());
                self.minimap = self.minimap.or((card == Card::Minimap).then_some(frame));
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
            graphics::tint(rect, WHITE.with_alpha(0.12));
        }
    }

    fn topmost(&self, point: Point) -> Option<(Rect, Target)> {
        self.targets.iter().copied().rfind(|(rect, _)| rect.contains(point))
    }
}

impl Painted {
    fn new(card: &Card, easel: Easel) -> Self {
        let (size, rgba, buttons) = card.paint(easel).finish();
        Self { texture: graphics::texture(size, &rgba), size, buttons }
    }
}

//! The island behind the menus: two tanks at a base, drawn with the game's own art.

use std::path::Path;

use bolo_core::allegiance::Allegiance;
use bolo_core::map::Map;
use bolo_core::scene::{Base, Pillbox, Scene, Tank};
use bolo_core::terrain::KnownMap;
use bolo_core::units::{Facing, Square};
use bolo_store::maps;
use bolo_view::{Camera, Image, ObjectList, Size, Zoom};
use macroquad::prelude::{self as quad, Color, DrawTextureParams, Texture2D};

use crate::graphics;
use crate::task::Task;

const SEA: Color = Color::from_hex(0x17406b);
const SQUARES_HIGH: u16 = 15;

#[derive(Default)]
pub struct Backdrop {
    texture: Option<Texture2D>,
    painted_for: Option<Size>,
    /// Painted apart, so that the first frame does not wait for it.
    painting: Option<Task<Option<Image>>>,
}

impl Backdrop {
    pub fn is_painting(&self) -> bool {
        self.painting.is_some()
    }

    pub fn draw(&mut self) {
        let done = self.painting.take_if(|painting| painting.is_finished());
        if let Some(picture) = done.and_then(|done| done.join().flatten()) {
            self.texture = Some(graphics::texture(picture.size(), picture.rgba()));
        }
        let size = graphics::size();
        if !self.is_painting() && self.painted_for.replace(size) != Some(size) {
            self.painting = Some(Task::spawn(move || paint(size)));
        }
        let Some(texture) = &self.texture else { return quad::clear_background(SEA) };
        let dest_size = Some(quad::vec2(quad::screen_width(), quad::screen_height()));
        let params = DrawTextureParams { dest_size, ..Default::default() };
        quad::draw_texture_ex(texture, 0.0, 0.0, quad::WHITE, params);
    }
}

fn paint(size: Size) -> Option<Image> {
    let map = maps::load(Path::new(maps::DEFAULT)).ok()?;
    let contested_base = map.bases.iter().map(|base| base.square).min_by_key(|square| square.x)?;
    let scene = standoff(map, contested_base)?;
    let zoom = Zoom::new((size.height.min(size.width) / SQUARES_HIGH).max(12));
    let camera = Camera::new(contested_base.offset(-3, 0)?.centre(), zoom, size);
    (size.width > 0 && size.height > 0)
        .then(|| bolo_view::render(&scene.known_map, &ObjectList::of(&scene), &camera))
}

/// Two tanks face each other across the base on `contested_base`.
fn standoff(map: Map, contested_base: Square) -> Option<Scene> {
    let mut scene = Scene::default();
    for stored in &map.bases {
        let base = Base { square: stored.square, allegiance: Allegiance::Own, ..Base::default() };
        scene.bases.push(base);
    }
    for stored in &map.pillboxes {
        let pillbox = Pillbox {
            square: Some(stored.square),
            armour: stored.armour,
            allegiance: Allegiance::Enemy,
            ..Pillbox::default()
        };
        scene.pillboxes.push(pillbox);
    }
    let at = |east, south| Some(contested_base.offset(east, south)?.centre());
    let (north_east, south_west) = (Facing::new(2).heading(), Facing::new(10).heading());
    for (allegiance, position, heading) in
        [(Allegiance::Own, at(1, 1)?, north_east), (Allegiance::Enemy, at(5, -3)?, south_west)]
    {
        let tank = Tank { allegiance, position, heading, ..Tank::default() };
        scene.tanks.push(tank);
    }
    scene.known_map = KnownMap::open(map.grid);
    Some(scene)
}

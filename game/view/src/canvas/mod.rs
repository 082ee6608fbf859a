//! The picture that lasts from frame to frame, and the squares of it that need repainting.

#[cfg(test)]
mod tests;

use bolo_core::terrain::KnownMap;
use bolo_core::units::Square;

use crate::art::{Palette, Sprite, SpriteCache};
use crate::camera::{Camera, Zoom};
use crate::geometry::{Point, Rect, Size, Tile};
use crate::ground::Ground;
use crate::image::Image;
use crate::objects::{DrawLayer, ObjectList};

/// The squares in view, painted, and kept until something changes them.
///
/// It is a little larger than the screen and wraps round both ways: a square's place in it is its
/// place on the map, modulo the canvas's size. So scrolling moves no pixels. A square that comes
/// into view takes over the slot of one that left on the far side.
///
/// To show it, keep a texture of [`size`](Self::size). After each [`update`](Self::update), copy
/// the [`patches`](Self::patches) into that, and draw its [`regions`](Self::pieces).
pub struct Canvas {
    art: ZoomArt,
    columns: u16,
    rows: u16,
    slots: Vec<Slot>,
    /// What the slots were last brought up to date with.
    view: Rect,
    known_map: KnownMap,
    objects: Vec<PlacedSprite>,
    repainted: Vec<Tile>,
}

/// One square that was repainted.
#[derive(Clone, Copy, Debug)]
pub struct Patch<'a> {
    pub image: &'a Image,
    pub on_canvas: Point,
    pub on_screen: Point,
}

/// A part of the canvas, and where it goes on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub on_canvas: Rect,
    pub on_screen: Point,
}

/// The cached pictures of one square.
#[derive(Clone, Default)]
struct Slot {
    /// The tile that `ground` is an up-to-date picture of, if any.
    tile: Option<Tile>,
    ground: Image,
    /// The ground with the objects on it, while `is_clean`.
    picture: Image,
    is_clean: bool,
}

/// An object at its pixel. Objects are painted in this type's order, which leaves no ties.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PlacedSprite {
    layer: DrawLayer,
    centre: Point,
    sprite: Sprite,
}

impl Canvas {
    /// An unpainted canvas to suit `camera`.
    pub fn new(camera: &Camera) -> Self {
        let (columns, rows) = Self::slots_for(camera);
        Self {
            art: ZoomArt::new(camera.zoom()),
            columns,
            rows,
            slots: vec![Slot::default(); usize::from(columns) * usize::from(rows)],
            view: camera.view(),
            known_map: KnownMap::default(),
            objects: Vec::new(),
            repainted: Vec::new(),
        }
    }

    /// Repaints the dirty squares in view. Another zoom or screen may change the canvas's size,
    /// and then all of them are dirty.
    pub fn update(&mut self, known_map: &KnownMap, objects: &ObjectList, camera: &Camera) {
        self.update_at_most(usize::MAX, known_map, objects, camera);
    }

    /// As [`Self::update`], but paints the ground of no more than `most` squares. It gives those that
    /// it has left for later, row by row. Whatever the canvas shows for them is out of date.
    pub fn update_at_most(
        &mut self,
        most: usize,
        known_map: &KnownMap,
        objects: &ObjectList,
        camera: &Camera,
    ) -> Vec<Square> {
        let has_same_shape = Self::slots_for(camera) == (self.columns, self.rows);
        if camera.zoom() != self.art.zoom || !has_same_shape {
            *self = Self::new(camera);
        }
        if self.art.sprites.set_palette(objects.palette) {
            self.slots.iter_mut().for_each(|slot| slot.is_clean = false);
        }
        self.view = camera.view();
        self.mark_changed_terrain(known_map);
        self.mark_changed_objects(objects);
        let left = self.repaint_ground(most);
        self.repaint();
        left
    }

    pub fn size(&self) -> Size {
        Size { width: self.columns * self.side(), height: self.rows * self.side() }
    }

    /// The squares that the last update repainted.
    pub fn patches(&self) -> impl ExactSizeIterator<Item = Patch<'_>> {
        self.repainted.iter().map(|&tile| Patch {
            image: &self.slots[self.slot_index(tile)].picture,
            on_canvas: self.wrap(tile).rect(self.side()).corner,
            on_screen: tile.rect(self.side()).corner - self.view.corner,
        })
    }

    /// The parts of the canvas that fill the screen: up to four, since it wraps round.
    pub fn regions(&self) -> impl Iterator<Item = Region> {
        let size = self.size();
        let (width, height) = (i32::from(size.width), i32::from(size.height));
        let Point { x, y } = self.view.corner;
        let start = Point { x: x.rem_euclid(width), y: y.rem_euclid(height) };
        let view = Rect { corner: start, size: self.view.size };
        [(0, 0), (width, 0), (0, height), (width, height)].into_iter().filter_map(move |(x, y)| {
            let copy = Rect { corner: Point { x, y }, size };
            let shown = copy.overlap(view)?;
            let on_canvas = Rect { corner: shown.corner - copy.corner, size: shown.size };
            Some(Region { on_canvas, on_screen: shown.corner - start })
        })
    }

    /// Marks as dirty the ground of each changed square and of its eight neighbours.
    fn mark_changed_terrain(&mut self, known_map: &KnownMap) {
        for square in known_map.changes_since(&self.known_map) {
            for tile in Tile::from(square).block() {
                if let Some(slot) = self.slot_holding(tile) {
                    slot.tile = None;
                }
            }
        }
        self.known_map = known_map.clone();
    }

    /// Marks as dirty the squares under each object that is in only one of the old and new lists.
    fn mark_changed_objects(&mut self, objects: &ObjectList) {
        let old = std::mem::take(&mut self.objects);
        let new = self.art.place(objects);
        let gone = old.iter().filter(|object| new.binary_search(object).is_err());
        let come = new.iter().filter(|object| old.binary_search(object).is_err());
        for &object in gone.chain(come) {
            for tile in self.art.bounds(object).tiles(self.side()) {
                if let Some(slot) = self.slot_holding(tile) {
                    slot.is_clean = false;
                }
            }
        }
        self.objects = new;
    }

    fn repaint_ground(&mut self, most: usize) -> Vec<Square> {
        let is_stale = |&tile: &Tile| self.slots[self.slot_index(tile)].tile != Some(tile);
        let mut stale: Vec<_> = self.view.tiles(self.side()).filter(is_stale).collect();
        let left = stale.split_off(most.min(stale.len()));
        for (ground, tile) in self.art.ground(&self.known_map, &stale).into_iter().zip(stale) {
            let index = self.slot_index(tile);
            let slot = &mut self.slots[index];
            (slot.ground, slot.tile, slot.is_clean) = (ground, Some(tile), false);
        }
        left.into_iter()
            .map(|Tile { x, y }| Square::new(x.clamp(0, 255) as u8, y.clamp(0, 255) as u8))
            .collect()
    }

    fn repaint(&mut self) {
        let side = self.side();
        let bounds: Vec<_> = self.objects.iter().map(|&o| self.art.bounds(o)).collect();
        self.repainted.clear();
        for tile in self.view.tiles(side) {
            let index = self.slot_index(tile);
            let slot = &mut self.slots[index];
            if slot.is_clean || slot.tile != Some(tile) {
                continue;
            }
            slot.picture.copy_from(&slot.ground);
            let rect = tile.rect(side);
            for (object, bounds) in self.objects.iter().zip(&bounds) {
                if bounds.overlap(rect).is_some() {
                    let centre = object.centre - rect.corner;
                    self.art.sprites.draw(object.sprite, centre, &mut slot.picture);
                }
            }
            slot.is_clean = true;
            self.repainted.push(tile);
        }
    }

    /// Enough columns and rows that no two squares in view share a slot.
    fn slots_for(camera: &Camera) -> (u16, u16) {
        let (Size { width, height }, side) =
            (camera.view().size, camera.zoom().pixels_per_square());
        (width.div_ceil(side) + 1, height.div_ceil(side) + 1)
    }

    fn side(&self) -> u16 {
        self.art.zoom.pixels_per_square()
    }

    fn wrap(&self, tile: Tile) -> Tile {
        Tile { x: tile.x.rem_euclid(self.columns.into()), y: tile.y.rem_euclid(self.rows.into()) }
    }

    fn slot_index(&self, tile: Tile) -> usize {
        let Tile { x, y } = self.wrap(tile);
        y as usize * usize::from(self.columns) + x as usize
    }

    /// The slot that holds `tile`, in view or not: it may scroll back before its slot is reused.
    fn slot_holding(&mut self, tile: Tile) -> Option<&mut Slot> {
        let index = self.slot_index(tile);
        Some(&mut self.slots[index]).filter(|slot| slot.tile == Some(tile))
    }
}

/// Paints all that `camera` sees from scratch. A [`Canvas`] shows the same, pixel for pixel.
pub fn render(known_map: &KnownMap, objects: &ObjectList, camera: &Camera) -> Image {
    let (view, side) = (camera.view(), camera.zoom().pixels_per_square());
    let mut art = ZoomArt::new(camera.zoom());
    art.sprites.set_palette(objects.palette);
    let mut picture = Image::blank(view.size);
    let tiles: Vec<_> = view.tiles(side).collect();
    for (ground, tile) in art.ground(known_map, &tiles).iter().zip(tiles) {
        picture.draw(ground, tile.rect(side).corner - view.corner);
    }
    for object in art.place(objects) {
        art.sprites.draw(object.sprite, object.centre - view.corner, &mut picture);
    }
    picture
}

/// The ground painter and the sprite cache for one zoom.
struct ZoomArt {
    zoom: Zoom,
    ground: Ground,
    sprites: SpriteCache,
}

impl ZoomArt {
    fn new(zoom: Zoom) -> Self {
        Self {
            zoom,
            ground: Ground::new(zoom),
            sprites: SpriteCache::new(zoom, Palette::default()),
        }
    }

    fn ground(&mut self, known_map: &KnownMap, tiles: &[Tile]) -> Vec<Image> {
        self.ground.paint(known_map, tiles, &mut self.sprites)
    }

    /// The objects in the order in which they are painted.
    fn place(&self, objects: &ObjectList) -> Vec<PlacedSprite> {
        let mut placed: Vec<_> = (objects.iter())
            .map(|o| PlacedSprite {
                layer: o.layer,
                centre: self.zoom.pixel(o.position),
                sprite: o.sprite,
            })
            .collect();
        placed.sort_unstable();
        // A duplicate would darken the shadow, yet go unnoticed when two lists are compared.
        placed.dedup();
        placed
    }

    fn bounds(&mut self, object: PlacedSprite) -> Rect {
        self.sprites.bounds(object.sprite, object.centre)
    }
}

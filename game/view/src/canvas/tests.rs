//! The dirty-square picture equals a full repaint, pixel for pixel.

use std::collections::BTreeSet;
use std::sync::Arc;

use bolo_core::allegiance::Allegiance;
use bolo_core::scene::{Effect, EffectKind, Scene};
use bolo_core::terrain::{Grid, Terrain};
use bolo_core::units::{Heading, Position, Speed, Square, Ticks, Wu};
use fastrand::Rng;

use super::*;

/// What a window does: keeps a texture, and learns of changes through patches alone.
struct Window {
    canvas: Canvas,
    texture: Image,
}

impl Window {
    fn new(camera: &Camera) -> Self {
        Self { canvas: Canvas::new(camera), texture: Image::default() }
    }

    fn show(&mut self, scene: &Scene, camera: &Camera) -> Image {
        self.canvas.update(&scene.known_map, &ObjectList::of(scene), camera);
        if self.texture.size() != self.canvas.size() {
            self.texture = Image::blank(self.canvas.size());
        }
        for patch in self.canvas.patches() {
            self.texture.draw(patch.image, patch.on_canvas);
        }
        let mut screen = Image::blank(camera.view().size);
        for region in self.canvas.regions() {
            screen.draw(&self.texture.part(region.on_canvas), region.on_screen);
        }
        screen
    }
}

/// A patch of map on which everything that can change does so at random.
struct RandomScene {
    rng: Rng,
    home: Square,
    grid: Grid,
    mines: BTreeSet<Square>,
    scene: Scene,
    centre: Position,
    zoom: Zoom,
    screen: Size,
}

impl RandomScene {
    const REACH: i32 = 8;

    fn new(seed: u64) -> Self {
        // Some games are in a corner, where the view goes off the map.
        let home = [Square::new(100, 120), Square::new(1, 2), Square::new(254, 255)];
        let home = home[seed as usize % home.len()];
        let mut random = Self {
            rng: Rng::with_seed(seed),
            home,
            grid: Grid::default(),
            mines: BTreeSet::new(),
            scene: Scene::default(),
            centre: home.centre(),
            zoom: Zoom::new(12),
            screen: Size { width: 100, height: 75 },
        };
        random.scene.tanks.resize_with(4, Default::default);
        random.scene.shells.resize_with(4, Default::default);
        random.scene.pillboxes.resize_with(4, Default::default);
        random.scene.bases.resize_with(4, Default::default);
        (0..400).for_each(|_| random.change_terrain());
        (0..40).for_each(|_| random.change_object());
        random
    }

    fn step(&mut self) {
        (0..self.rng.u8(..3)).for_each(|_| self.change_terrain());
        (0..self.rng.u8(..3)).for_each(|_| self.change_object());
        self.move_objects();
        match self.rng.u8(..30) {
            0 => self.zoom = Zoom::new(self.rng.u16(7..20)),
            1 => self.screen = Size { width: self.rng.u16(1..130), height: self.rng.u16(1..90) },
            2 => self.centre = self.square().centre(),
            3..20 => self.centre = self.centre.moved(self.heading(), Wu(self.rng.f64() * 300.0)),
            _ => {}
        }
    }

    fn camera(&self) -> Camera {
        Camera::new(self.centre, self.zoom, self.screen)
    }

    fn change_terrain(&mut self) {
        let square = self.square();
        if self.rng.u8(..5) > 0 {
            self.grid.set(square, Terrain::ALL[self.rng.usize(..Terrain::ALL.len())]);
        } else if !self.mines.remove(&square) {
            self.mines.insert(square);
        }
        self.scene.known_map =
            KnownMap::with_known_mines(self.grid.clone(), Arc::new(self.mines.clone()));
    }

    fn change_object(&mut self) {
        use {Allegiance::*, EffectKind::*};
        let (square, heading, which) = (self.square(), self.heading(), self.rng.usize(..4));
        let side = [Own, Ally, Enemy, Neutral][self.rng.usize(..4)];
        let (rng, scene, position) = (&mut self.rng, &mut self.scene, square.centre());
        match rng.u8(..7) {
            0 => {
                let tank = &mut scene.tanks[which];
                (tank.position, tank.heading, tank.allegiance) = (position, heading, side);
                (tank.afloat, tank.speed) = (rng.bool(), Speed(f64::from(rng.u8(..3)) * 8.0));
                tank.is_smoking = rng.bool();
            }
            1 => (scene.shells[which].position, scene.shells[which].heading) = (position, heading),
            2 => {
                let pillbox = &mut scene.pillboxes[which];
                (pillbox.square, pillbox.allegiance) = (rng.bool().then_some(square), side);
            }
            3 => scene.pillboxes[which].armour = rng.u8(..=15),
            4 => {
                let base = &mut scene.bases[which];
                (base.square, base.allegiance, base.armour) =
                    (square, side, rng.bool().then(|| rng.u8(..=90)));
            }
            5 => {
                let me = scene.me.get_or_insert_default();
                (me.position, me.heading, me.gunsight) = (position, heading, Wu::squares(2.0));
                scene.tanks.swap(0, which);
            }
            _ => {
                let kind = [Explosion, Blast, Splash, MuzzleFlash, Wreck][rng.usize(..5)];
                let effect = Effect { kind, position, heading, ..Effect::default() };
                // Sometimes twins, of which one ends first.
                scene.effects.extend(vec![effect; rng.usize(1..=2)]);
            }
        }
    }

    fn move_objects(&mut self) {
        let (scene, elapsed) = (&mut self.scene, Ticks(self.rng.f64() * 3.0));
        scene.now = scene.now + elapsed;
        for tank in &mut scene.tanks {
            tank.position = tank.position.moved(tank.heading, tank.speed * elapsed);
        }
        for shell in &mut scene.shells {
            shell.position = shell.position.moved(shell.heading, Speed(32.0) * elapsed);
        }
        scene.effects.retain_mut(|effect| {
            effect.progress += elapsed / Ticks(24.0);
            effect.progress < 1.0 && self.rng.u8(..20) > 0
        });
    }

    fn square(&mut self) -> Square {
        let mut step = || self.rng.i32(-Self::REACH..=Self::REACH);
        self.home.offset(step(), step()).unwrap_or(self.home)
    }

    fn heading(&mut self) -> Heading {
        Heading::new(self.rng.f64() * Heading::CIRCLE)
    }
}

/// The first frame in which the window differs from a full repaint. Before each, `fault` may
/// tamper with the canvas, knowing the scene to come.
fn first_wrong_frame(seed: u64, fault: impl Fn(&mut Canvas, &Scene)) -> Option<usize> {
    let mut random = RandomScene::new(seed);
    let mut window = Window::new(&random.camera());
    (0..80).find(|_| {
        random.step();
        fault(&mut window.canvas, &random.scene);
        let (scene, camera) = (&random.scene, random.camera());
        window.show(scene, &camera) != render(&scene.known_map, &ObjectList::of(scene), &camera)
    })
}

#[test]
fn after_random_play_scrolling_and_zooming_the_picture_equals_a_full_repaint() {
    for seed in 0..6 {
        assert_eq!(first_wrong_frame(seed, |_, _| {}), None, "seed {seed}");
    }
}

#[test]
fn the_check_catches_a_canvas_that_forgets_where_objects_were() {
    assert!(first_wrong_frame(0, |canvas, _| canvas.objects.clear()).is_some());
}

#[test]
fn the_check_catches_a_canvas_that_spares_the_neighbours_of_a_changed_square() {
    let dirty_only_what_changed = |canvas: &mut Canvas, scene: &Scene| {
        for square in scene.known_map.changes_since(&canvas.known_map) {
            if let Some(slot) = canvas.slot_holding(square.into()) {
                slot.tile = None;
            }
        }
        canvas.known_map = scene.known_map.clone();
    };
    assert!(first_wrong_frame(0, dirty_only_what_changed).is_some());
}

#[test]
fn only_dirty_squares_are_repainted() {
    let middle = Square::new(100, 100);
    let camera_on = |square: Square| Camera::new(square.centre(), Zoom::new(16), Size::square(176));
    let mut canvas = Canvas::new(&camera_on(middle));
    let mut repainted = |scene: &Scene, square| {
        canvas.update(&scene.known_map, &ObjectList::of(scene), &camera_on(square));
        canvas.patches().len()
    };
    let mut scene = Scene::default();
    assert_eq!(repainted(&scene, middle), 11 * 11, "at first");
    assert_eq!(repainted(&scene, middle), 0, "when nothing happens");

    let mut grid = Grid::default();
    grid.set(middle, Terrain::Wall);
    scene.known_map = KnownMap::open(grid);
    assert_eq!(repainted(&scene, middle), 9, "round a changed square");

    scene.shells.push(Default::default());
    scene.shells[0].position = middle.centre().shifted(0.0, -64.0);
    assert_eq!(repainted(&scene, middle), 1, "where a shell appears");
    scene.shells[0].position.x += 512.0;
    assert_eq!(repainted(&scene, middle), 2, "where it was and where it is");

    assert_eq!(repainted(&scene, Square::new(101, 100)), 11, "the column that scrolls into view");
}

#[test]
fn a_change_of_palette_shows_at_once() {
    let mut random = RandomScene::new(0);
    random.screen = Size::square(240);
    let (known_map, camera) = (&random.scene.known_map, random.camera());
    let (mut canvas, mut objects) = (Canvas::new(&camera), ObjectList::of(&random.scene));
    let pictures = [Palette::Usual, Palette::ColourBlind].map(|palette| {
        objects.set_palette(palette);
        canvas.update(known_map, &objects, &camera);
        let mut screen = Image::blank(random.screen);
        canvas.patches().for_each(|patch| screen.draw(patch.image, patch.on_screen));
        assert_eq!(screen, render(known_map, &objects, &camera));
        screen
    });
    assert_ne!(pictures[0], pictures[1]);
}

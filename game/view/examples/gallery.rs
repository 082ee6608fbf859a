//! Draws a picture for judging the art, and says how long painting takes.
//!
//! `gallery MAP OUT.png PIXELS_PER_SQUARE [X Y]` shows the map round square (X, Y), with a parade
//! of every tank, builder, building and effect across the top. Beside OUT.png it puts the same in
//! the colour-blind palette, and overviews of the map at two sizes.

use std::error::Error;
use std::time::Instant;

use bolo_core::allegiance::Allegiance::{Ally, Enemy, Neutral, Own};
use bolo_core::map::Map;
use bolo_core::scene::Activity::{Parachuting, Standing, Walking, Working};
use bolo_core::scene::EffectKind::{Blast, Explosion, MuzzleFlash, Splash, Wreck};
use bolo_core::scene::{Base, Builder, Effect, OwnTank, Pillbox, Scene, Shell, Tank};
use bolo_core::terrain::KnownMap;
use bolo_core::units::{Facing, Speed, Square, Ticks};
use bolo_view::{Camera, Canvas, Image, ObjectList, Palette, Size, Zoom, overview, render};

const SCREEN: Size = Size { width: 1920, height: 1080 };

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let (map, out, zoom, middle) = match arguments.as_slice() {
        [map, out, zoom] => (map, out, zoom, Square::new(128, 128)),
        [map, out, zoom, x, y] => (map, out, zoom, Square::new(x.parse()?, y.parse()?)),
        _ => return Err("usage: gallery MAP OUT.png PIXELS_PER_SQUARE [X Y]".into()),
    };
    let zoom = Zoom::new(zoom.parse()?);
    let map = Map::read(&std::fs::read(map)?)?;
    let mut scene = Scene { known_map: KnownMap::open(map.grid.clone()), ..Scene::default() };
    parade(&mut scene, middle);

    let camera = Camera::new(middle.centre(), zoom, SCREEN);
    let mut objects = ObjectList::of(&scene);
    save(&render(&scene.known_map, &objects, &camera), out)?;
    let stem = out.trim_end_matches(".png");
    objects.set_palette(Palette::ColourBlind);
    save(&render(&scene.known_map, &objects, &camera), &format!("{stem}-colour-blind.png"))?;
    for pixels in [160, 1000] {
        let start = Instant::now();
        let picture = overview(&map, pixels);
        println!("overview at {pixels} pixels: {:.1?}", start.elapsed());
        save(&picture, &format!("{stem}-{pixels}.png"))?;
    }

    time("still", scene.clone(), middle, zoom, Speed::ZERO);
    time("scrolling", scene.clone(), middle, zoom, Speed(16.0));
    time_cut(&scene.known_map, middle, zoom);
    Ok(())
}

fn save(picture: &Image, path: &str) -> Result<(), Box<dyn Error>> {
    let (file, Size { width, height }) = (std::fs::File::create(path)?, picture.size());
    let mut encoder = png::Encoder::new(file, width.into(), height.into());
    encoder.set_color(png::ColorType::Rgba);
    Ok(encoder.write_header()?.write_image_data(picture.rgba())?)
}

fn parade(scene: &mut Scene, middle: Square) {
    let place = |column: u8, row: u8| {
        middle.offset(i32::from(column) - 12, i32::from(row) - 6).unwrap_or(middle)
    };
    for n in 0..16 {
        let (allegiance, heading) =
            ([Own, Ally, Enemy][usize::from(n % 3)], Facing::new(n).heading());
        let mut tank = Tank::default();
        (tank.allegiance, tank.heading) = (allegiance, heading);
        (tank.position, tank.afloat) = (place(n * 3 / 2, 0).centre(), n > 12);
        tank.speed = Speed(12.0);
        scene.tanks.push(tank);

        let mut builder = Builder::default();
        (builder.allegiance, builder.heading) = (allegiance, heading);
        builder.position = place(n * 3 / 2, 11).centre();
        builder.activity = [Standing, Walking, Working, Parachuting][usize::from(n / 4)];
        scene.builders.push(builder);

        let mut shell = Shell::default();
        (shell.position, shell.heading) = (place(n + 8, 1).centre(), heading);
        scene.shells.push(shell);

        let allegiance = [Neutral, Own, Enemy][usize::from(n % 3)];
        let (square, armour) = (Some(place(n * 3 / 2, 2)), 15 - n);
        scene.pillboxes.push(Pillbox { allegiance, square, armour, ..Pillbox::default() });
    }
    for (n, allegiance) in (0..).zip([Own, Ally, Enemy, Neutral]) {
        let mut base = Base::default();
        (base.square, base.allegiance) = (place(2 * n, 1), allegiance);
        scene.bases.push(base);
    }
    let strips = [(Explosion, 0, 4), (Splash, 13, 4), (Wreck, 0, 6), (MuzzleFlash, 13, 6)];
    for (kind, column, row) in strips.into_iter().chain([(Blast, 1, 9)]) {
        for frame in 0..8 {
            let step = if kind == Blast { frame * 3 } else { frame * 3 / 2 };
            let mut effect = Effect::default();
            (effect.kind, effect.position) = (kind, place(column + step, row).centre());
            effect.progress = f64::from(frame) / 8.0;
            scene.effects.push(effect);
        }
    }
    scene.me = Some(OwnTank { position: place(12, 5).centre(), ..OwnTank::default() });
}

/// Five seconds at 60 frames a second, in which the parade's 16 tanks and 16 shells all move.
fn time(label: &str, mut scene: Scene, middle: Square, zoom: Zoom, scroll: Speed) {
    const FRAMES: u32 = 300;
    let frame = Ticks::seconds(1.0 / 60.0);
    let mut centre = middle.centre();
    let mut canvas = Canvas::new(&Camera::new(centre, zoom, SCREEN));
    let mut paint = || {
        for tank in &mut scene.tanks {
            tank.position = tank.position.moved(tank.heading, Speed(3.0) * frame);
        }
        for shell in &mut scene.shells {
            shell.position = shell.position.moved(shell.heading, Speed(3.0) * frame);
        }
        centre.x += (scroll * frame).0;
        let start = Instant::now();
        canvas.update(
            &scene.known_map,
            &ObjectList::of(&scene),
            &Camera::new(centre, zoom, SCREEN),
        );
        (start.elapsed(), canvas.patches().len())
    };
    let (first, all) = paint();
    let (times, squares): (Vec<_>, Vec<_>) = (0..FRAMES).map(|_| paint()).unzip();
    let mean = times.iter().sum::<std::time::Duration>() / FRAMES;
    let worst = times.iter().max().copied().unwrap_or_default();
    let squares = squares.iter().sum::<usize>() / squares.len();
    println!(
        "{label}: first frame {first:.1?}, then mean {mean:.2?} and worst {worst:.2?}, \
         repainting {squares} of {all} squares"
    );
}

/// What a respawn costs: the sprites are drawn already, but none of the ground.
fn time_cut(known_map: &KnownMap, middle: Square, zoom: Zoom) {
    let [here, away] = [middle, Square::default()].map(|at| Camera::new(at.centre(), zoom, SCREEN));
    let mut canvas = Canvas::new(&here);
    let [.., back] = [here, away, here].map(|camera| {
        let start = Instant::now();
        canvas.update(known_map, &ObjectList::default(), &camera);
        start.elapsed()
    });
    println!("a cut to another place: {back:.1?}");
}

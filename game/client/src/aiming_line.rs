//! The line that shows where a shell would stop.

use bolo_core::rules::shell;
use bolo_core::scene::{OwnTank, Scene};
use bolo_core::terrain::Terrain;
use bolo_core::units::{Position, Wu};
use bolo_view::Camera;
use macroquad::color::{BLACK, Color, WHITE};

use crate::graphics;

const STRIDE: Wu = Wu(32.0);
const DASH: Wu = Wu(48.0);
const ON_TARGET: Color = Color::from_hex(0xf5c744);

/// Where a shell fired now would stop, and whether that is in something worth hitting.
pub fn line_of_fire(scene: &Scene, me: &OwnTank) -> (Position, bool) {
    let mut at = me.position;
    for stride in 5..=(me.gunsight.0 / STRIDE.0) as u32 {
        at = me.position.moved(me.heading, STRIDE * f64::from(stride));
        let square = at.square();
        let pillboxes =
            scene.pillboxes.iter().filter(|it| it.square == Some(square) && it.armour > 0);
        let bases = scene.bases.iter().filter(|it| it.square == square && it.solid);
        let tanks = scene
            .tanks
            .iter()
            .filter(|it| it.seat != me.seat && it.position.axis_distance(at) < shell::REACH);
        let mut struck = (pillboxes.map(|it| it.allegiance))
            .chain(bases.map(|it| it.allegiance))
            .chain(tanks.map(|it| it.allegiance));
        if let Some(side) = struck.next() {
            return (at, !side.is_friendly());
        }
        let terrain = scene.known_map.terrain(square);
        if terrain.is_wall() || terrain == Terrain::Forest {
            return (at, false);
        }
    }
    (at, scene.known_map.has_mine(at.square()))
}

/// It is solid if the shell would hit, and otherwise dashed.
pub fn draw(scene: &Scene, camera: &Camera) {
    let Some(me) = scene.me.as_ref().filter(|me| me.respawn_in.is_none()) else { return };
    let (end, hits) = line_of_fire(scene, me);
    let (start, length) = (Wu::squares(0.6), me.position.distance(end));
    let along = |distance| camera.on_screen(me.position.moved(me.heading, distance));
    if hits {
        graphics::line(along(start), along(length), 5.0, BLACK.with_alpha(0.55));
        graphics::line(along(start), along(length), 2.5, ON_TARGET);
        return;
    }
    let dashes = (0..).map(|dash| start + DASH * f64::from(2 * dash));
    for from in dashes.take_while(|&from| from + DASH < length) {
        graphics::line(along(from), along(from + DASH), 2.0, WHITE.with_alpha(0.7));
    }
}

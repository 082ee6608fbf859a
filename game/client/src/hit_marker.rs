//! Shows that the player's tank has been shot, and from where.

use bolo_core::scene::Scene;
use bolo_core::units::{GameTime, Heading, Ticks, Wu};
use bolo_view::ObjectList;

const DURATION: Ticks = Ticks::seconds(0.9);
/// A shell was this near in the frame before it hit, even at a low frame rate.
const REACH: Wu = Wu::squares(2.0);

#[derive(Default)]
pub struct HitMarker {
    /// When, and the way to the gun.
    latest: Option<(GameTime, Heading)>,
}

impl HitMarker {
    /// Compares two frames. A mine's damage has no shell, and so no marker.
    pub fn update(&mut self, before: &Scene, scene: &Scene) {
        let (Some(was), Some(me)) = (&before.me, &scene.me) else { return };
        if me.stocks.armour >= was.stocks.armour {
            return;
        }
        // Judged half a square on, so that a shell that is leaving loses to one that is arriving.
        let shells = before.shells.iter().map(|shell| {
            let Wu(distance) =
                shell.position.moved(shell.heading, Wu::squares(0.5)).distance(was.position);
            (distance, shell.heading)
        });
        let nearest = shells.filter(|it| it.0 < REACH.0).min_by(|a, b| a.0.total_cmp(&b.0));
        self.latest = nearest.map(|(_, along)| (scene.now, Heading::new(along.bradians() + 128.0)));
    }

    pub fn add_to(&self, objects: &mut ObjectList, scene: &Scene) {
        let (Some((at, from)), Some(me)) = (self.latest, &scene.me) else { return };
        let progress = scene.now.since(at).as_seconds() / DURATION.as_seconds();
        if at <= scene.now && progress < 1.0 {
            objects.mark_hit(me.position, from, progress);
        }
    }
}

#[test]
fn it_points_back_along_the_shell_that_hit_and_not_the_tanks_own() {
    use bolo_core::scene::{OwnTank, Shell};
    use bolo_core::stocks::Stocks;
    use bolo_core::units::Square;

    let position = Square { x: 100, y: 100 }.centre();
    let with_armour = |armour| Scene {
        me: Some(OwnTank {
            position,
            stocks: Stocks { armour, ..Stocks::default() },
            ..OwnTank::default()
        }),
        ..Scene::default()
    };
    let shell = |place, heading, squares| Shell {
        position: position.moved(Heading::new(place), Wu::squares(squares)),
        heading: Heading::new(heading),
    };
    let before =
        Scene { shells: vec![shell(0.0, 0.0, 0.5), shell(64.0, 192.0, 0.8)], ..with_armour(5) };
    let mut marker = HitMarker::default();
    marker.update(&before, &with_armour(5));
    assert!(marker.latest.is_none());
    marker.update(&before, &with_armour(4));
    assert_eq!(marker.latest.unwrap().1.bradians(), 64.0);
}

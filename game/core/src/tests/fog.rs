//! What a player is shown of the ground and the pillboxes out of their side's sight.

use super::picture::at;
use super::rig::{Rig, seat};
use crate::input::Tool;
use crate::job::JobError;
use crate::scene::ViewOptions;
use crate::terrain::Terrain::{self, Road, Wall};
use crate::units::Square;
use crate::world::Options;

/// Tank 1 is 40 squares from tank 0, and tank 2 beside it. Tank 0 has had its first look.
fn far_apart(options: Options, beside: &str) -> Rig {
    let gap = "=".repeat(39);
    let mut rig = Rig::with(options, Road, &format!("0{gap}1{beside} ={gap}= ={gap}= ={gap}2"));
    rig.settle();
    rig.scene(0);
    rig
}

fn seen(rig: &Rig, tank: usize, square: Square) -> Terrain {
    rig.scene(tank).known_map.terrain(square)
}

fn with_far_wall(options: Options) -> (Rig, Square) {
    let mut rig = far_apart(options, "");
    rig.order(1, Tool::Wall, 42, 0);
    rig.until(|rig| rig.terrain(42, 0) == Wall);
    (rig, at(42, 0))
}

#[test]
fn a_far_wall_shows_only_once_the_tank_comes_near_and_is_then_remembered() {
    let (mut rig, wall) = with_far_wall(Options::default());
    assert_eq!([seen(&rig, 0, wall), seen(&rig, 1, wall)], [Road, Wall]);
    assert_eq!(rig.session(0).overview(ViewOptions::default()).known_map.terrain(wall), Wall);
    for (east, expected) in [(27, Road), (28, Wall), (0, Wall)] {
        rig.put(0, at(east, 0).centre());
        assert_eq!(seen(&rig, 0, wall), expected, "from {east}");
        assert_eq!(rig.scene(0).is_in_sight(wall), east == 28);
    }
}

#[test]
fn an_order_to_build_tells_nothing_of_what_is_under_the_fog() {
    let (mut rig, _) = with_far_wall(Options::default());
    for east in [42, 43] {
        rig.assert_job_refused(Tool::Road, (east, 0), JobError::OutOfSight);
    }
}

#[test]
fn with_fog_off_it_shows_at_once() {
    let (rig, wall) = with_far_wall(Options { fog: false, ..Options::default() });
    assert_eq!((seen(&rig, 0, wall), rig.scene(0).sight), (Wall, None));
}

#[test]
fn a_side_sees_the_ground_and_the_tanks_that_any_of_its_tanks_does() {
    let (mut rig, wall) = with_far_wall(Options::default());
    assert_eq!(rig.scene(0).tanks.len(), 1);
    rig.ally(2, 0);
    assert_eq!((seen(&rig, 0, wall), rig.scene(0).tanks.len()), (Wall, 3));
}

#[test]
fn a_pillbox_that_was_moved_stays_where_it_was_seen_but_counts_for_its_owner() {
    let mut rig = far_apart(Options::default(), "p");
    let shown = |rig: &Rig| (rig.scene(0).pillboxes[0].square, rig.scene(0).pillboxes[0].owner);
    rig.arrange(|world| {
        for pillbox in world.pillboxes_for_test() {
            (pillbox.square, pillbox.owner) = (Some(at(80, 0)), Some(seat(1)));
        }
    });
    assert_eq!((shown(&rig), rig.scene(0).players[1].pillboxes), ((Some(at(41, 0)), None), 1));
    rig.put(0, at(35, 0).centre());
    assert_eq!(shown(&rig), (None, Some(seat(1))));
    rig.put(0, at(70, 0).centre());
    assert_eq!(shown(&rig), (Some(at(80, 0)), Some(seat(1))));
}

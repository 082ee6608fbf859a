//! The game plays the same however its time is cut up.

use std::time::Duration;

use super::rig::Rig;
use crate::ids::StationId;
use crate::units::{Position, Wu};
use crate::wire::LEAST_ROOM_BYTES;

/// Keys, and for how many fifths of a second they are held: 10 s in all.
const SCRIPT: [(&str, u32); 10] = [
    ("accelerate", 8),
    ("accelerate right", 3),
    ("fire", 4),
    ("left", 5),
    ("accelerate", 10),
    ("accelerate left", 2),
    ("brake", 3),
    ("accelerate right", 7),
    ("accelerate", 6),
    ("left brake", 2),
];

const COURSE: &str = "
    0==....=======
    ===....====#==
    ====%==.===#==
    ===========#==";

/// With a `stall`, the whole of the script's longest stretch is one frame.
fn play(frames_a_second: u32, stall: bool) -> Position {
    let mut rig = Rig::new(COURSE);
    for (keys, fifths) in SCRIPT {
        rig.hold(0, keys);
        let frames = if stall && fifths == 10 { 1 } else { fifths * frames_a_second / 5 };
        for _ in 0..frames {
            let session = rig.session_mut(0);
            session.advance(Duration::from_millis(200) * fifths / frames);
            let packet = session.next_packet(LEAST_ROOM_BYTES, usize::MAX).payload;
            session.deliver(StationId::default(), &packet);
        }
    }
    assert!(rig.squares_east(0) > 5.0);
    rig.tank(0).position
}

#[test]
fn ten_seconds_of_driving_end_alike_at_any_frame_rate_and_after_a_stall() {
    let ends = [play(15, false), play(60, false), play(240, false), play(60, true)];
    for (one, other) in ends.iter().flat_map(|one| ends.iter().map(move |other| (one, other))) {
        assert!(one.distance(*other) <= Wu::squares(1.0 / 8.0), "{ends:?}");
    }
}

#[test]
fn a_long_stall_tunnels_through_nothing() {
    let mut rig = Rig::new("0==#");
    rig.hold(0, "accelerate");
    rig.session_mut(0).advance(Duration::from_secs(3));
    super::assert_near(rig.squares_east(0), 2.125, 0.01);
}

//! How often to draw, so that a window at rest leaves the processor alone.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    Battle,
    /// Changes without input, but gently: a lobby or a progress bar.
    Gentle,
    Still,
}

const SETTLED: Duration = Duration::from_secs(3);
const LONGEST_REST: Duration = Duration::from_millis(500);

/// How long to sleep after a frame that took `work`. `quiet` is how long there has been no input.
pub fn rest(motion: Motion, is_in_front: bool, quiet: Duration, work: Duration) -> Duration {
    let usual = frame_time(motion, is_in_front, quiet).saturating_sub(work);
    // With no graphics card, even a few frames a second would keep a core busy.
    let is_idle = motion == Motion::Still && quiet > SETTLED;
    if is_idle { usual.max(work * 6).min(LONGEST_REST) } else { usual }
}

fn frame_time(motion: Motion, is_in_front: bool, quiet: Duration) -> Duration {
    Duration::from_millis(match (motion, quiet.as_millis()) {
        (Motion::Battle, _) if is_in_front => 8,
        (_, ..400) => 16,
        (Motion::Battle | Motion::Gentle, _) => 100,
        (Motion::Still, ..3000) => 60,
        // egui moves the focus once a frame, so any slower would lose the second of two keys.
        (Motion::Still, _) if is_in_front => 125,
        (Motion::Still, _) => 250,
    })
}

#[test]
fn only_a_battle_in_front_or_fresh_input_draws_fast() {
    let is_fast = |motion, is_in_front, seconds| {
        frame_time(motion, is_in_front, Duration::from_secs(seconds)) < Duration::from_millis(20)
    };
    assert!(is_fast(Motion::Battle, true, 60) && is_fast(Motion::Still, true, 0));
    assert!(!is_fast(Motion::Battle, false, 60));
    assert!(!is_fast(Motion::Gentle, true, 1) && !is_fast(Motion::Still, true, 1));
}

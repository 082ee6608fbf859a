//! How often to draw, so that a window at rest leaves the processor alone.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    Battle,
    /// Changes without input, but gently: a lobby or a progress bar.
    Gentle,
    /// A menu that lists what comes and goes: games or serial ports.
    Listing,
    Still,
}

/// How often a resting window looks for a reason to draw.
pub const GLANCE: Duration = Duration::from_millis(15);
/// miniquad gives a request to close only with a frame, and one from a script has no click to
/// announce it. So even a still window has a frame this often, and a hidden one an empty frame.
pub const HEARTBEAT: Duration = Duration::from_secs(5);

/// From the start of one frame to the start of the next, unless something happens. `quiet` is how
/// long nothing has, and `can_wake` whether input would end the rest.
pub fn frame_time(motion: Motion, quiet: Duration, can_wake: bool) -> Duration {
    Duration::from_millis(match (motion, quiet.as_millis()) {
        (Motion::Battle, _) => 8,
        (_, ..400) => 16,
        (Motion::Gentle, _) | (_, ..1500) => 100,
        // egui moves the focus once a frame, so any slower would lose the second of two keys.
        _ if !can_wake => 125,
        (Motion::Listing, _) => 1000,
        (Motion::Still, _) => return HEARTBEAT,
    })
}

/// How often a hidden window follows its game, for the sounds, the messages and the results.
pub fn hidden_time(motion: Motion) -> Duration {
    match motion {
        Motion::Battle => Duration::from_millis(50),
        Motion::Gentle => Duration::from_secs(1),
        Motion::Listing | Motion::Still => Duration::MAX,
    }
}

#[test]
fn only_a_battle_or_fresh_input_draws_fast() {
    let millis = |motion, seconds, can_wake| {
        frame_time(motion, Duration::from_secs(seconds), can_wake).as_millis()
    };
    assert!(millis(Motion::Battle, 60, true) < 20 && millis(Motion::Still, 0, true) < 20);
    assert!(millis(Motion::Gentle, 1, true) >= 100);
    assert_eq!(millis(Motion::Still, 60, true), HEARTBEAT.as_millis());
    assert!(millis(Motion::Still, 60, false) < 200);
}

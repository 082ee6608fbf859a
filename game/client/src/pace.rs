//! How often to draw, so that an idle window uses little processor time.

use std::time::Duration;

/// How often the current screen changes without input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RedrawRate {
    /// Every frame: a battle or an animation.
    Continuous,
    /// A few times a second: a lobby or a progress bar.
    Slow,
    /// Now and then: a list of games or serial ports.
    Polling,
    Idle,
}

/// How often the window checks for input between frames.
pub const POLL_INTERVAL: Duration = Duration::from_millis(15);
/// miniquad delivers a close request only with a frame, and a scripted one comes with no input. So
/// even an idle or hidden window runs a frame this often.
pub const MAX_FRAME_INTERVAL: Duration = Duration::from_secs(5);

/// Where a display does not say how fast it is, it may be this fast.
const UNKNOWN_REFRESH_INTERVAL: Duration = Duration::from_millis(4);

#[derive(Clone, Copy)]
pub struct Pace {
    battle_interval: Duration,
}

impl Pace {
    /// A battle is paced by the wait for the display. The limit is a little short of that, so that
    /// it is met only where the driver does not wait.
    pub fn new(refresh_interval: Option<Duration>) -> Self {
        let refresh = refresh_interval.map_or(UNKNOWN_REFRESH_INTERVAL, |it| it * 3 / 4);
        Self { battle_interval: refresh.min(Duration::from_millis(8)) }
    }

    /// The time between frames. `idle_for` is the time since the last activity, and `can_wake` is
    /// whether input interrupts the wait.
    pub fn frame_interval(
        self,
        redraw_rate: RedrawRate,
        idle_for: Duration,
        can_wake: bool,
    ) -> Duration {
        Duration::from_millis(match (redraw_rate, idle_for.as_millis()) {
            (RedrawRate::Continuous, _) => return self.battle_interval,
            (_, ..400) => 16,
            (RedrawRate::Slow, _) | (_, ..1500) => 100,
            // egui moves the focus once a frame, so any slower would lose the second of two keys.
            _ if !can_wake => 125,
            (RedrawRate::Polling, _) => 1000,
            (RedrawRate::Idle, _) => return MAX_FRAME_INTERVAL,
        })
    }
}

/// How often a hidden window updates its game, for the sounds, the messages and the results.
pub fn hidden_step_interval(redraw_rate: RedrawRate) -> Duration {
    match redraw_rate {
        RedrawRate::Continuous => Duration::from_millis(50),
        RedrawRate::Slow => Duration::from_secs(1),
        RedrawRate::Polling | RedrawRate::Idle => Duration::MAX,
    }
}

#[test]
fn only_a_battle_or_fresh_input_draws_fast() {
    let millis = |redraw_rate, seconds, can_wake| {
        Pace::new(None)
            .frame_interval(redraw_rate, Duration::from_secs(seconds), can_wake)
            .as_millis()
    };
    assert!(
        millis(RedrawRate::Continuous, 60, true) < 20 && millis(RedrawRate::Idle, 0, true) < 20
    );
    assert!(millis(RedrawRate::Slow, 1, true) >= 100);
    assert_eq!(millis(RedrawRate::Idle, 60, true), MAX_FRAME_INTERVAL.as_millis());
    assert!(millis(RedrawRate::Idle, 60, false) < 200);
}

#[test]
fn a_battle_never_sleeps_through_a_refresh() {
    for hertz in [60, 144, 240, 360] {
        let refresh = Duration::from_secs(1) / hertz;
        let pace = Pace::new(Some(refresh));
        assert!(pace.frame_interval(RedrawRate::Continuous, Duration::ZERO, true) < refresh);
    }
}

//! Limits how fast the mouse wheel zooms.

use std::time::Duration;

use web_time::Instant;

const INTERVAL: Duration = Duration::from_millis(150);

/// A touchpad sends a stream of small scrolls, which must not race through every zoom.
#[derive(Default)]
pub struct WheelLimiter {
    last_step: Option<Instant>,
}

impl WheelLimiter {
    /// Counts a scroll as a zoom step, unless it comes too soon after the last step.
    pub fn take_step(&mut self, now: Instant) -> bool {
        let is_due = self.last_step.is_none_or(|last| now - last > INTERVAL);
        if is_due {
            self.last_step = Some(now);
        }
        is_due
    }
}

#[test]
fn a_stream_of_scrolls_zooms_a_few_steps_a_second() {
    let (mut wheel, start) = (WheelLimiter::default(), Instant::now());
    let times = (0..50).map(|step| start + Duration::from_millis(20 * step));
    assert_eq!(times.filter(|&now| wheel.take_step(now)).count(), 7);
}

//! Adds up the cost of drawing, a second at a time.

use std::cell::Cell;
use std::io::Write;
use std::time::Duration;

use web_time::Instant;

/// With this in the environment, each second's tally goes to stderr as a line of JSON.
const METER_VARIABLE: &str = "BOLO_METER";

thread_local! {
    static IN_DRIVER: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// Runs a call into the graphics driver, and counts its time as upload and not as work.
pub fn in_driver<T>(call: impl FnOnce() -> T) -> T {
    let began = thread_time();
    let outcome = call();
    IN_DRIVER.set(IN_DRIVER.get() + thread_time().saturating_sub(began));
    outcome
}

/// The processor time of this thread. A wall clock would count software GL's turns on the core.
#[cfg(target_os = "linux")]
fn thread_time() -> Duration {
    use rustix::time::{ClockId, clock_gettime};
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

#[cfg(not(target_os = "linux"))]
fn thread_time() -> Duration {
    static START: std::sync::LazyLock<Instant> = std::sync::LazyLock::new(Instant::now);
    START.elapsed()
}

pub struct Stopwatch(Duration);

impl Stopwatch {
    pub fn start() -> Self {
        IN_DRIVER.take();
        Self(thread_time())
    }

    pub fn stop(self, squares: SquareCounts, is_camera_still: bool) -> FrameCost {
        let upload = IN_DRIVER.take();
        let work = thread_time().saturating_sub(self.0 + upload);
        FrameCost { work, upload, squares, is_camera_still }
    }
}

/// What one frame cost.
#[derive(Clone, Copy, Default)]
pub struct FrameCost {
    /// Simulation, view and HUD.
    pub work: Duration,
    /// Handing repainted squares and cards to the graphics driver.
    pub upload: Duration,
    pub squares: SquareCounts,
    pub is_camera_still: bool,
}

#[derive(Clone, Copy, Default)]
pub struct SquareCounts {
    pub repainted: usize,
    pub in_view: usize,
}

/// The sum of some frames' costs.
#[derive(Clone, Copy, Default)]
pub struct FrameStats {
    frames: u32,
    still_frames: u32,
    work: Duration,
    upload: Duration,
    squares: SquareCounts,
    still_squares: SquareCounts,
}

/// Sums frame costs each second, for the drawing statistics.
pub struct FrameMeter {
    since: Instant,
    this_second: FrameStats,
    pub last_second: FrameStats,
    prints: bool,
}

impl FrameMeter {
    pub fn new() -> Self {
        let (nothing, prints) = (FrameStats::default(), std::env::var_os(METER_VARIABLE).is_some());
        Self { since: Instant::now(), this_second: nothing, last_second: nothing, prints }
    }

    pub fn count(&mut self, cost: FrameCost) {
        self.this_second.add(cost);
        if self.since.elapsed() >= Duration::from_secs(1) {
            (self.since, self.last_second) =
                (Instant::now(), std::mem::take(&mut self.this_second));
            #[cfg(target_arch = "wasm32")]
            crate::page::report(
                &serde_json::json!({ "event": "meter", "second": self.last_second.json() })
                    .to_string(),
            );
            if self.prints {
                // The game goes on if the reader has gone.
                _ = writeln!(std::io::stderr(), "{}", self.last_second.json());
            }
        }
    }
}

impl SquareCounts {
    fn add(&mut self, more: Self) {
        self.repainted += more.repainted;
        self.in_view += more.in_view;
    }
}

impl FrameStats {
    fn add(&mut self, cost: FrameCost) {
        self.frames += 1;
        self.work += cost.work;
        self.upload += cost.upload;
        self.squares.add(cost.squares);
        if cost.is_camera_still {
            self.still_frames += 1;
            self.still_squares.add(cost.squares);
        }
    }

    pub fn describe(self) -> String {
        let Some(work) = self.work.checked_div(self.frames) else { return "Measuring".to_owned() };
        let share = 100.0 * self.squares.repainted as f64 / self.squares.in_view.max(1) as f64;
        format!("{} fps, {:.2} ms, {share:.0}% new", self.frames, millis(work))
    }

    fn json(self) -> serde_json::Value {
        serde_json::json!({
            "frames": self.frames,
            "work_ms": millis(self.work),
            "upload_ms": millis(self.upload),
            "squares_repainted": self.squares.repainted,
            "squares_in_view": self.squares.in_view,
            "camera_still": self.still_frames == self.frames,
            "still_repainted": self.still_squares.repainted,
            "still_in_view": self.still_squares.in_view,
        })
    }
}

fn millis(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_with_one_moving_frame_is_not_still() {
        let mut tally = FrameStats::default();
        for (repainted, is_camera_still) in [(5, true), (45, false)] {
            let squares = SquareCounts { repainted, in_view: 100 };
            let work = Duration::from_micros(1500);
            tally.add(FrameCost { work, squares, is_camera_still, ..FrameCost::default() });
            assert_eq!(tally.json()["camera_still"], is_camera_still);
        }
        let json = tally.json();
        assert_eq!((&json["work_ms"], &json["still_repainted"]), (&3.0.into(), &5.into()));
        assert_eq!(tally.describe(), "2 fps, 1.50 ms, 25% new");
    }
}

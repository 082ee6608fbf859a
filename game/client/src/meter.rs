//! Adds up the cost of drawing, a second at a time.

use std::cell::Cell;
use std::io::Write;
use std::time::{Duration, Instant};

/// With this in the environment, each second's tally goes to stderr as a line of JSON.
const VARIABLE: &str = "BOLO_METER";

thread_local! {
    static IN_DRIVER: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// Makes a call that hands pixels to the graphics driver, whose time is not our own work.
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

    pub fn stop(self, squares: Squares, is_camera_still: bool) -> Cost {
        let upload = IN_DRIVER.take();
        let work = thread_time().saturating_sub(self.0 + upload);
        Cost { work, upload, squares, is_camera_still }
    }
}

/// What one frame cost.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    /// Simulation, view and HUD.
    pub work: Duration,
    /// Handing repainted squares and cards to the graphics driver.
    pub upload: Duration,
    pub squares: Squares,
    pub is_camera_still: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Squares {
    pub repainted: usize,
    pub in_view: usize,
}

/// The sum of some frames' costs.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    frames: u32,
    still_frames: u32,
    work: Duration,
    upload: Duration,
    squares: Squares,
    still_squares: Squares,
}

pub struct Meter {
    since: Instant,
    this_second: Tally,
    pub last_second: Tally,
    prints: bool,
}

impl Meter {
    pub fn new() -> Self {
        let (nothing, prints) = (Tally::default(), std::env::var_os(VARIABLE).is_some());
        Self { since: Instant::now(), this_second: nothing, last_second: nothing, prints }
    }

    pub fn count(&mut self, cost: Cost) {
        self.this_second.add(cost);
        if self.since.elapsed() >= Duration::from_secs(1) {
            (self.since, self.last_second) =
                (Instant::now(), std::mem::take(&mut self.this_second));
            if self.prints {
                // The game goes on if the reader has gone.
                _ = writeln!(std::io::stderr(), "{}", self.last_second.json());
            }
        }
    }
}

impl Squares {
    fn add(&mut self, more: Self) {
        self.repainted += more.repainted;
        self.in_view += more.in_view;
    }
}

impl Tally {
    fn add(&mut self, cost: Cost) {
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
        let mut tally = Tally::default();
        for (repainted, is_camera_still) in [(5, true), (45, false)] {
            let squares = Squares { repainted, in_view: 100 };
            let work = Duration::from_micros(1500);
            tally.add(Cost { work, squares, is_camera_still, ..Cost::default() });
            assert_eq!(tally.json()["camera_still"], is_camera_still);
        }
        let json = tally.json();
        assert_eq!((&json["work_ms"], &json["still_repainted"]), (&3.0.into(), &5.into()));
        assert_eq!(tally.describe(), "2 fps, 1.50 ms, 25% new");
    }
}

//! Whole games, played on a simulated clock. The fifty named `check_` pin down the figures
//! that give Bolo its feel.

mod audit;
mod building;
mod capturing;
mod cheats;
mod driving;
mod figures;
mod fog;
mod frame_rate;
mod game_bots;
mod guns;
mod hosting;
mod late_join;
mod lobby;
mod mines;
mod modes;
mod monitors;
mod news;
mod old_faults;
mod onlookers;
mod overview;
mod picture;
mod random_play;
mod recovery;
mod remotes;
mod results;
mod rig;
mod rights;
mod saving;
mod secrets;
mod serial;
mod sides;
mod slow_ring;
mod splits;
mod station;
mod tampering;
mod teams;
mod token;
pub(crate) mod told;
mod verdicts;

/// Asserts that a measurement is within a tolerance of what the rules give.
#[track_caller]
fn assert_near(actual: impl Into<f64>, expected: impl Into<f64>, tolerance: impl Into<f64>) {
    let (actual, expected, tolerance) = (actual.into(), expected.into(), tolerance.into());
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

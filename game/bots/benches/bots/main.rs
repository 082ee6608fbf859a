//! Measures the bots against the project's targets. The method is in docs/reference/bots.md.
//!
//! `cargo bench -p bolo-bots --bench bots -- [PART...] [--seeds A..B] [--map NAME] [FILE.map...]`

mod play;
mod reachable;
mod speed;
#[expect(dead_code, reason = "this benchmark has options of its own")]
#[path = "../../../../benches/table.rs"]
mod table;
mod trials;

use std::process::ExitCode;

use table::row;
use trials::Trials;

type BenchPart = (&'static str, fn(&Trials));

const PARTS: [BenchPart; 6] = [
    ("alone", play::alone),
    ("pillboxes", play::pillboxes),
    ("outright", play::outright),
    ("duels", play::duels),
    ("mishaps", play::mishaps),
    ("speed", speed::speed),
];

fn main() -> ExitCode {
    let trials = match Trials::from_command_line(&PARTS.map(|(name, _)| name)) {
        Ok(trials) => trials,
        Err(why) => {
            eprintln!("{why}");
            return ExitCode::FAILURE;
        }
    };
    row("Measure", "Result", "Target");
    row("---", "---", "---");
    PARTS.iter().filter(|(name, _)| trials.wants(name)).for_each(|(_, part)| part(&trials));
    ExitCode::SUCCESS
}

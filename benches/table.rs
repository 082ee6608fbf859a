//! A benchmark's results, as a table in Markdown.

use std::time::Duration;

pub const WORST: (&str, usize) = ("worst", 100);

/// Runs the parts that the command line names, or else all of them. Each prints its own rows.
pub fn print(parts: &[(&str, fn())]) {
    // Cargo adds `--bench`.
    let chosen: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    row("Measure", "Result", "Target");
    row("---", "---", "---");
    let is_chosen = |name| chosen.is_empty() || chosen.iter().any(|word| word == name);
    parts.iter().filter(|(name, _)| is_chosen(name)).for_each(|(_, part)| part());
}

pub fn row(measure: &str, result: &str, target: &str) {
    println!("| {measure} | {result} | {target} |");
}

/// The median and another percentile, by nearest rank.
pub fn spread(mut times: Vec<Duration>, (name, percent): (&str, usize)) -> String {
    times.sort();
    let at = |percent: usize| {
        let rank = (times.len() * percent).div_ceil(100);
        times.get(rank.saturating_sub(1)).map_or(f64::NAN, |time| time.as_secs_f64() * 1e3)
    };
    format!("median {:.1} ms, {name} {:.1} ms", at(50), at(percent))
}

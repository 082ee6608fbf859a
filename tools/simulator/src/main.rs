//! Plays whole games on a simulated network, under faults drawn from a seed, and checks that the
//! ring keeps its promises. See `docs/internals/simulator.md`.

#[cfg(test)]
mod duels;
mod faults;
mod history;
mod links;
mod mode;
mod ring;
mod run;
mod scenario;
mod stage;
mod station;
mod stats;
mod survival;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::panic::catch_unwind;
use std::process::ExitCode;

use clap::Parser;

use history::Violation;
use run::Run;
use scenario::Medium;
use station::CheckedPeer;
use stats::RunStats;

/// Plays games under faults drawn from each seed, and checks the ring's promises.
#[derive(Parser)]
struct Arguments {
    /// One seed, or FIRST..END
    #[arg(value_parser = parse_seeds)]
    seeds: Range<u64>,
    /// Play on serial cables, and not on a network
    #[arg(long)]
    serial: bool,
    /// Play on a network with far, lossy and unreachable machines, which become remotes
    #[arg(long, conflicts_with = "serial")]
    remotes: bool,
    /// Print every fault and every change of membership
    #[arg(long)]
    trace: bool,
}

fn parse_seeds(text: &str) -> Result<Range<u64>, String> {
    let number = |text: &str| text.parse::<u64>().map_err(|error| error.to_string());
    let seeds = match text.split_once("..") {
        Some((first, end)) => number(first)?..number(end)?,
        None => number(text)?..number(text)?.saturating_add(1),
    };
    if seeds.is_empty() { Err("there is no seed in that range".into()) } else { Ok(seeds) }
}

/// Runs one seed. A failure says how to replay it.
fn simulate(medium: Medium, seed: u64, trace: bool) -> Result<RunStats, String> {
    let play = || Run::<CheckedPeer>::new(medium, seed, trace).play();
    let outcome = catch_unwind(play).unwrap_or(Err(Violation::Panic));
    outcome.map_err(|violation| describe(medium, seed, &violation))
}

fn describe(medium: Medium, seed: u64, violation: &Violation) -> String {
    let flag = match medium {
        Medium::Network => "",
        Medium::Remotes => " --remotes",
        Medium::Serial => " --serial",
    };
    format!(
        "seed {seed}: {violation}\n  replay: cargo run -p bolo-simulator -- {seed}{flag} --trace"
    )
}

fn main() -> ExitCode {
    let Arguments { seeds, serial, remotes, trace } = Arguments::parse();
    let medium = if serial {
        Medium::Serial
    } else if remotes {
        Medium::Remotes
    } else {
        Medium::Network
    };
    let (mut total, mut violations) = (RunStats::default(), 0);
    for seed in seeds {
        match simulate(medium, seed, trace) {
            Ok(stats) => total.add(&stats),
            Err(failure) => {
                eprintln!("{failure}");
                violations += 1;
            }
        }
    }
    println!("{total}{violations:>12}  violations");
    if violations == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

//! `bolo map check`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use bolo_core::map::Map;
use bolo_editor::problems::{self, Problem, Severity};
use bolo_store::maps;
use clap::error::ErrorKind;
use serde_json::{Value, json};

use crate::output;

#[derive(clap::Args)]
pub struct CheckOptions {
    /// Print one JSON object for each map
    #[arg(long)]
    json: bool,
    /// Mend what has an obvious fix, write the map here, and list what is left
    #[arg(long, value_name = "OUT")]
    mend: Option<PathBuf>,
    /// Files, or names of bundled maps
    #[arg(value_name = "MAP", required = true)]
    maps: Vec<PathBuf>,
}

/// Goes on past a map that has errors or cannot be read, and fails at the end.
pub fn run(CheckOptions { json, mend, maps }: CheckOptions) -> Result<ExitCode> {
    if mend.is_some() && maps.len() > 1 {
        clap::Error::raw(ErrorKind::TooManyValues, "--mend takes one map at a time\n").exit();
    }
    let mut status = ExitCode::SUCCESS;
    for name in &maps {
        let file = name.display().to_string();
        let failure = match maps::load(name) {
            Ok(map) => check(&file, map, json, mend.as_deref())?,
            Err(error) => {
                if json {
                    let cause = error.root_cause().to_string();
                    output::print_json(&json!({ "file": file, "error": cause }))?;
                }
                Some(format!("{error:#}"))
            }
        };
        if let Some(failure) = failure {
            output::eprint(failure);
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}

/// Prints the map's problems, and returns why it fails, if it does.
fn check(file: &str, map: Map, json: bool, mend: Option<&Path>) -> Result<Option<String>> {
    let mut found = problems::find(&map);
    let mut mended = Vec::new();
    if let Some(out) = mend {
        let map = problems::mend(&map, &found);
        maps::save(&map, out)?;
        mended = std::mem::replace(&mut found, problems::find(&map));
        mended.retain(Problem::can_be_mended);
    }
    if json {
        let [found, mended] = [&found, &mended].map(|all| Value::from_iter(all.iter().map(fields)));
        output::print_json(&json!({ "file": file, "problems": found, "mended": mended }))?;
    } else {
        for problem in &mended {
            output::print(format_args!("{file}: mended: {problem}"))?;
        }
        for problem in &found {
            let hint = if problem.can_be_mended() { " (--mend fixes this)" } else { "" };
            output::print(format_args!("{file}: {}: {problem}{hint}", problem.severity))?;
        }
        if found.is_empty() {
            output::print(format_args!("{file}: no problems"))?;
        }
    }
    let error = found.iter().find(|problem| problem.severity == Severity::Error);
    Ok(error.map(|error| format!("{file} fails the check. {error}")))
}

fn fields(problem: &Problem) -> Value {
    json!({
        "severity": problem.severity.to_string(),
        "text": problem.to_string(),
        "square": problem.squares().first().map(|square| [square.x, square.y]),
        "squares": Vec::from_iter(problem.squares().iter().map(|square| [square.x, square.y])),
        "mendable": problem.can_be_mended(),
    })
}

//! `bolo mode` and `bolo rules`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use bolo_core::rules::Rules;
use bolo_store::{modes, rules};
use clap::Subcommand;

use crate::output;

#[derive(Subcommand)]
pub enum ModeCommand {
    /// Print the names of the bundled modes
    List,
    /// Look for mistakes in a script, without playing it
    Check {
        /// A file, or the name of a bundled mode
        mode: PathBuf,
    },
    /// Print the script of a bundled mode or mission, to start your own from
    Show { mode: PathBuf },
}

pub fn run(command: ModeCommand) -> Result<ExitCode> {
    match command {
        ModeCommand::List => modes::BUNDLED.iter().try_for_each(|(name, _)| output::print(name))?,
        ModeCommand::Check { mode } => {
            output::print(format_args!("{}: no mistakes found.", modes::load(&mode)?.mode.title))?;
        }
        ModeCommand::Show { mode } => modes::source(&mode)?.lines().try_for_each(output::print)?,
    }
    Ok(ExitCode::SUCCESS)
}

pub fn print_rules(name: Option<&Path>) -> Result<ExitCode> {
    let chosen = name.map_or(Ok(Rules::STANDARD), rules::load)?;
    rules::as_file(&chosen).lines().try_for_each(output::print).map(|()| ExitCode::SUCCESS)
}

//! The commands and options. Scripts rely on these names.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

/// A tank game for up to 16 players, with no server.
#[derive(Parser)]
#[command(version)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Work with map files
    #[command(subcommand)]
    Map(MapCommand),
}

#[derive(Subcommand)]
pub enum MapCommand {
    /// Count what maps hold
    Info {
        /// Print one JSON object for each map
        #[arg(long)]
        json: bool,
        /// Files, or names of bundled maps
        #[arg(value_name = "MAP", required = true)]
        maps: Vec<PathBuf>,
    },
    /// Read a map and write it again, changing nothing that was stored
    Convert {
        /// A file, or the name of a bundled map
        #[arg(value_name = "IN")]
        from: PathBuf,
        /// The file to write
        #[arg(value_name = "OUT")]
        to: PathBuf,
    },
    /// Name the bundled maps
    List,
}

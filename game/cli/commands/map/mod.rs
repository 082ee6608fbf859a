//! `bolo map`.

mod check;
mod generate;

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use bolo_core::map::{Map, terrain_code};
use bolo_core::units::Square;
use bolo_editor::picture::LARGEST_SCALE;
use bolo_editor::{Symmetry, picture, problems};
use bolo_store::file_kind::FileKind;
use bolo_store::maps;
use clap::{Subcommand, value_parser};
use serde::Serialize;
use serde_json::json;
use sha2::{Digest, Sha256};

use self::check::CheckOptions;
use self::generate::GenerateOptions;
use crate::output;

/// Stands for deep sea, which has no terrain code, in the hash.
const HASHED_SEA: u8 = 255;

#[derive(Subcommand)]
pub enum MapCommand {
    /// Count what maps hold
    Info {
        /// Print one JSON object for each map
        #[arg(long)]
        json: bool,
        /// Also find each map's symmetry and its axis
        #[arg(long)]
        symmetry: bool,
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
    /// List maps' problems, and fail if any is an error
    Check(CheckOptions),
    /// Draw a map as a PNG, with no display
    Render {
        /// A file, or the name of a bundled map
        map: PathBuf,
        /// The file to write
        #[arg(value_name = "OUT.png")]
        to: PathBuf,
        /// Pixels a square. Under 4, the whole world's terrain in plain colours
        #[arg(long, value_name = "N", default_value_t = 16)]
        #[arg(value_parser = value_parser!(u16).range(1..=i64::from(LARGEST_SCALE)))]
        scale: u16,
    },
    /// Make a fair random map
    Generate(GenerateOptions),
    /// Name the bundled maps
    List,
}

pub fn run(command: MapCommand) -> Result<ExitCode> {
    match command {
        MapCommand::Info { json, symmetry, maps } => return info(&maps, json, symmetry),
        MapCommand::Convert { from, to } => convert(&from, &to)?,
        MapCommand::Check(options) => return check::run(options),
        MapCommand::Render { map, to, scale } => render(&map, &to, scale)?,
        MapCommand::Generate(options) => generate::run(&options)?,
        MapCommand::List => maps::BUNDLED.iter().try_for_each(|(name, _)| output::print(name))?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Goes on past a map that cannot be read, and fails at the end.
fn info(maps: &[PathBuf], json: bool, with_symmetry: bool) -> Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for name in maps {
        let file = name.display().to_string();
        match maps::load(name) {
            Ok(map) if json => output::print_json(&Summary::new(file, &map, with_symmetry))?,
            Ok(map) => output::print(Summary::new(file, &map, with_symmetry))?,
            Err(error) => {
                if json {
                    let cause = error.root_cause().to_string();
                    output::print_json(&json!({ "file": file, "error": cause }))?;
                }
                output::eprint(format_args!("{error:#}"));
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}

#[derive(Serialize)]
struct Summary {
    file: String,
    pillboxes: usize,
    bases: usize,
    starts: usize,
    land_squares: usize,
    mines: usize,
    terrain_sha256: String,
    #[serde(flatten)]
    found: Option<FoundSymmetry>,
}

#[derive(Serialize)]
struct FoundSymmetry {
    symmetry: &'static str,
    axis: Option<[f32; 2]>,
}

impl FoundSymmetry {
    fn of(map: &Map) -> Self {
        let found = Symmetry::of(map);
        Self {
            symmetry: found.kind().name(),
            axis: (found != Symmetry::NONE).then(|| found.axis().place()),
        }
    }
}

impl Summary {
    fn new(file: String, map: &Map, with_symmetry: bool) -> Self {
        let cells = || Square::all().map(|square| map.grid.cell(square));
        let codes: Vec<_> = cells().map(|cell| terrain_code(cell).unwrap_or(HASHED_SEA)).collect();
        Self {
            file,
            pillboxes: map.pillboxes.len(),
            bases: map.bases.len(),
            starts: map.starts.len(),
            land_squares: cells().filter_map(terrain_code).count(),
            mines: cells().filter(|cell| cell.is_mined()).count(),
            terrain_sha256: format!("{:x}", Sha256::digest(codes)),
            found: with_symmetry.then(|| FoundSymmetry::of(map)),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, pillboxes, bases, starts, land_squares, mines, .. } = self;
        write!(f, "{file}: pillboxes {pillboxes}, bases {bases}, starts {starts}, ")?;
        write!(f, "land squares {land_squares}, mines {mines}")?;
        self.found.as_ref().map_or(Ok(()), |found| write!(f, ", symmetry {}", found.symmetry))
    }
}

fn convert(from: &Path, to: &Path) -> Result<()> {
    let map = maps::load(from)?;
    maps::save(&map, to)?;
    let found = problems::find(&map);
    found.iter().filter(|problem| problem.troubles_other_versions()).for_each(output::warn);
    Ok(())
}

fn render(map: &Path, to: &Path, scale: u16) -> Result<()> {
    let map = maps::load(map)?;
    FileKind::PNG.check_writable(to)?;
    FileKind::PNG.write(to, &picture::export(&map, scale)?)
}

//! `bolo map generate`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use bolo_editor::SymmetryKind;
use bolo_editor::generator::{MapKind, Recipe, generate};
use bolo_store::maps;
use clap::builder::RangedI64ValueParser;
use clap::{ValueEnum, value_parser};

use crate::output;

#[derive(clap::Args)]
pub struct GenerateOptions {
    /// The same seed and options give the same map [default: any, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long, default_value = "island")]
    kind: KindName,
    /// Squares across
    #[arg(long, value_name = "N", value_parser = within(Recipe::SIZES))]
    #[arg(default_value_t = Recipe::default().size)]
    size: u8,
    /// How many it is for
    #[arg(long, value_name = "N", value_parser = within(Recipe::PLAYERS))]
    #[arg(default_value_t = Recipe::default().players)]
    players: u8,
    /// How much of the land is forest
    #[arg(long, value_name = "PERCENT", value_parser = within(Recipe::SHARES))]
    #[arg(default_value_t = Recipe::default().forest)]
    forest: u8,
    /// How much of the land is swamp
    #[arg(long, value_name = "PERCENT", value_parser = within(Recipe::SHARES))]
    #[arg(default_value_t = Recipe::default().swamp)]
    swamp: u8,
    /// How many rivers
    #[arg(long, value_name = "N", value_parser = within(Recipe::RIVERS))]
    #[arg(default_value_t = Recipe::default().rivers)]
    rivers: u8,
    #[arg(long, default_value = "none")]
    symmetry: SymmetryName,
    /// The file to write
    #[arg(value_name = "OUT")]
    to: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum KindName {
    Island,
    Archipelago,
    Maze,
}

#[derive(Clone, Copy, ValueEnum)]
enum SymmetryName {
    None,
    LeftRight,
    TopBottom,
    Both,
    HalfTurn,
    QuarterTurn,
}

fn within(range: RangeInclusive<u8>) -> RangedI64ValueParser<u8> {
    value_parser!(u8).range(i64::from(*range.start())..=i64::from(*range.end()))
}

pub fn run(options: &GenerateOptions) -> Result<()> {
    let recipe = Recipe {
        seed: options.seed.unwrap_or_else(|| fastrand::u32(..).into()),
        size: options.size,
        players: options.players,
        forest: options.forest,
        swamp: options.swamp,
        rivers: options.rivers,
        kind: match options.kind {
            KindName::Island => MapKind::Island,
            KindName::Archipelago => MapKind::Archipelago,
            KindName::Maze => MapKind::Maze,
        },
        symmetry: match options.symmetry {
            SymmetryName::None => SymmetryKind::None,
            SymmetryName::LeftRight => SymmetryKind::LeftRight,
            SymmetryName::TopBottom => SymmetryKind::TopBottom,
            SymmetryName::Both => SymmetryKind::Both,
            SymmetryName::HalfTurn => SymmetryKind::HalfTurn,
            SymmetryName::QuarterTurn => SymmetryKind::QuarterTurn,
        },
    };
    maps::save(&generate(&recipe), &options.to)?;
    if options.seed.is_none() {
        output::print(format_args!("Seed {}", recipe.seed))?;
    }
    Ok(())
}

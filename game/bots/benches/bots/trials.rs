//! Which maps and seeds are played, and on how many cores.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;
use std::{env, fmt, fs, thread};

use bolo_bots::new_pilot;
use bolo_core::bot::Skill;
use bolo_core::bot_match::{BotMatch, Entrant};
use bolo_core::map::Map;
use bolo_core::pilot::BotFactory;
use bolo_core::text::Name;
use bolo_core::world::Options;

const MAPS: [&str; 5] = ["everard-island", "chew-toy-3", "slugfest-iv", "baringi", "fitzhu"];
const SEEDS: Range<u64> = 0..20;

pub struct Trials {
    parts: Vec<String>,
    maps: Vec<(String, Map)>,
    seeds: Range<u64>,
    threads: usize,
}

/// One map with one seed.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub name: &'a str,
    pub map: &'a Map,
    pub seed: u64,
}

impl Trials {
    pub fn from_command_line(known_parts: &[&str]) -> Result<Self, String> {
        let (mut parts, mut names, mut seeds) = (Vec::new(), Vec::new(), None);
        let mut words = env::args().skip(1);
        while let Some(word) = words.next() {
            match word.as_str() {
                // Cargo adds it.
                "--bench" => {}
                file if file.ends_with(".map") => names.push(word),
                "--map" => names.push(words.next().ok_or("--map takes a name")?),
                "--seeds" => {
                    let typed = words.next().and_then(|typed| range(&typed));
                    seeds = Some(typed.ok_or("--seeds takes a range such as 0..3")?);
                }
                part if known_parts.contains(&part) => parts.push(word),
                _ => return Err(format!("{word} is not one of {}", known_parts.join(", "))),
            }
        }
        if names.is_empty() {
            names = MAPS.map(String::from).to_vec();
        }
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Ok(Self {
            parts,
            maps: names.into_iter().map(load).collect::<Result<_, _>>()?,
            threads: cores,
            seeds: seeds.unwrap_or(SEEDS),
        })
    }

    pub fn wants(&self, part: &str) -> bool {
        self.parts.is_empty() || self.parts.iter().any(|wanted| wanted == part)
    }

    /// Plays every seed, and gives the results map by map as each is finished.
    pub fn by_map<T: Send>(
        &self,
        play: impl Fn(Trial) -> T + Sync,
    ) -> impl Iterator<Item = (&str, Vec<T>)> {
        self.maps.iter().map(move |(name, map)| {
            let (seeds, results) = (Mutex::new(self.seeds.clone()), Mutex::new(Vec::new()));
            let next_seed = || seeds.lock().unwrap().next();
            thread::scope(|scope| {
                for _ in 0..self.threads {
                    scope.spawn(|| {
                        while let Some(seed) = next_seed() {
                            let result = play(Trial { name, map, seed });
                            results.lock().unwrap().push(result);
                        }
                    });
                }
            });
            (name.as_str(), results.into_inner().unwrap())
        })
    }
}

impl Trial<'_> {
    pub fn game(self, limit: Duration, skills: &[Skill]) -> BotMatch {
        self.game_with(limit, skills, new_pilot)
    }

    /// Two hard bots against two.
    pub fn team_game(self, limit: Duration) -> BotMatch {
        let options = Options { teams: 2, time_limit: Some(limit), ..Options::default() };
        let entrants = [Skill::Hard; 4].map(Entrant::Bot).into();
        BotMatch::new(self.map, options, self.seed, entrants, new_pilot)
    }

    pub fn game_with(self, limit: Duration, skills: &[Skill], bots: BotFactory) -> BotMatch {
        let mut options = Options::default();
        (options.map_name, options.time_limit) = (Name::new(self.name), Some(limit));
        let entrants = skills.iter().copied().map(Entrant::Bot).collect();
        BotMatch::new(self.map, options, self.seed, entrants, bots)
    }

    /// Names a failure on standard error, apart from the table.
    pub fn report_failure(self, what: fmt::Arguments) {
        eprintln!("  {} seed {}: {what}", self.name, self.seed);
    }
}

fn range(typed: &str) -> Option<Range<u64>> {
    let (from, to) = typed.split_once("..")?;
    Some(from.parse().ok()?..to.parse().ok()?).filter(|range| !range.is_empty())
}

/// A file, or a map in the folder that `BOLO_TEST_MAPS` names.
fn load(name: String) -> Result<(String, Map), String> {
    let path = match env::var_os("BOLO_TEST_MAPS") {
        _ if Path::new(&name).is_file() => PathBuf::from(&name),
        Some(folder) => Path::new(&folder).join(format!("{name}.map")),
        None => return Err(format!("set BOLO_TEST_MAPS to a folder that holds {name}.map")),
    };
    let failed = |why: &dyn fmt::Display| format!("{}: {why}", path.display());
    let bytes = fs::read(&path).map_err(|why| failed(&why))?;
    let name = path.file_stem().map_or(name, |stem| stem.to_string_lossy().into_owned());
    Ok((name, Map::read(&bytes).map_err(|why| failed(&why))?))
}

//! The campaign: its missions, and the player's best times.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use bolo_core::map::Map;
use bolo_core::script::Script;
use bolo_core::text::Name;
use bolo_core::world::Options;

use crate::{atomic, maps, storage, typed_file, user_dirs};

/// Of the progress file's format.
const VERSION: i64 = 1;
const MAX_KIB: usize = 64;

/// A map and its script, both in the `missions` folder under its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mission {
    pub name: &'static str,
    pub(crate) map: &'static [u8],
    pub(crate) source: &'static str,
}

macro_rules! missions {
    ($($name:literal),*) => {[$(Mission {
        name: $name,
        map: include_bytes!(concat!("../../../missions/", $name, ".map")),
        source: include_str!(concat!("../../../missions/", $name, ".rhai")),
    }),*]};
}

/// From the easiest.
pub static MISSIONS: [Mission; 8] = missions!(
    "supply-run",
    "river-crossing",
    "hit-and-run",
    "take-cover",
    "through-the-trees",
    "hold-the-line",
    "starve-them-out",
    "last-island"
);

impl Mission {
    pub fn named(name: &Path) -> Option<&'static Self> {
        MISSIONS.iter().find(|mission| name == Path::new(mission.name))
    }

    /// The one that a game with these options is, if it is one as it stands in the campaign.
    pub fn played_with(options: &Options) -> Option<&'static Self> {
        let mission = MISSIONS.iter().find(|it| it.title() == options.map_name.as_str())?;
        mission
            .options()
            .is_ok_and(|own| (&own.mode, own.rules) == (&options.mode, options.rules))
            .then_some(mission)
    }

    pub fn next(&self) -> Option<&'static Self> {
        MISSIONS.iter().skip_while(|&mission| mission.name != self.name).nth(1)
    }

    pub fn title(&self) -> String {
        maps::title(self.name.as_ref())
    }

    pub fn map(&self) -> Result<Map> {
        Ok(Map::read(self.map)?)
    }

    pub fn script(&self) -> Result<Script> {
        Ok(Script::read(self.source, &self.title())?)
    }

    pub fn options(&self) -> Result<Options> {
        let mut options = Options { map_name: Name::new(&self.title()), ..Options::default() };
        self.script()?.apply_to(&mut options);
        Ok(options)
    }
}

/// The best time for each mission that has been won.
pub struct Progress {
    path: Option<PathBuf>,
    /// By name. It keeps those of missions that this version does not have.
    best: BTreeMap<String, Duration>,
}

impl Progress {
    /// The user's own. A file that cannot be read is an error, so that it is never written over.
    pub fn open() -> Result<Self> {
        Self::at(user_dirs::mission_progress())
    }

    fn at(path: Option<PathBuf>) -> Result<Self> {
        let is_there =
            |path: &&Path| !storage::entry(path).is_err_and(|it| it.kind() == ErrorKind::NotFound);
        let best = path.as_deref().filter(is_there).map(|path| {
            let text = typed_file::read(path, MAX_KIB).map_err(|error| format!("{error:#}"));
            text.and_then(|text| parse(&text))
                .map_err(|fault| anyhow!("progress is not kept in {}, {fault}", path.display()))
        });
        Ok(Self { best: best.transpose()?.unwrap_or_default(), path })
    }

    pub fn best(&self, mission: &Mission) -> Option<Duration> {
        self.best.get(mission.name).copied()
    }

    /// Saves the time in whole seconds, if it is the best yet.
    pub fn record_win(&mut self, mission: &Mission, time: Duration) -> Result<()> {
        let time = Duration::from_secs(time.as_secs());
        if self.best(mission).is_some_and(|best| best <= time) {
            return Ok(());
        }
        self.best.insert(mission.name.to_owned(), time);
        let mut document = toml_edit::DocumentMut::new();
        (document["version"], document["best_seconds"]) =
            (toml_edit::value(VERSION), toml_edit::table());
        for (name, best) in &self.best {
            document["best_seconds"][name] = toml_edit::value(best.as_secs() as i64);
        }
        let path = self.path.as_deref().context("progress is not kept: there is no home folder")?;
        let written = path.parent().map_or(Ok(()), storage::create_folder).map_err(Into::into);
        (written.and_then(|()| atomic::write(path, document.to_string().as_bytes())))
            .with_context(|| format!("cannot save progress in {}", path.display()))
    }
}

fn parse(text: &str) -> Result<BTreeMap<String, Duration>, String> {
    let document = typed_file::parse_toml(text)?;
    if document.get("version").and_then(|it| it.as_integer()).is_some_and(|it| it > VERSION) {
        return Err("which is from a later version of Bolo".to_owned());
    }
    let table = document.get("best_seconds").and_then(|it| it.as_table_like());
    let times = table.into_iter().flat_map(|table| table.iter()).map(|(name, item)| {
        let seconds = item.as_integer().and_then(|it| it.try_into().ok());
        let fault = || {
            format!(
                "{}: a time must be a whole number of seconds",
                typed_file::place(text, item.span())
            )
        };
        Ok((name.to_owned(), Duration::from_secs(seconds.ok_or_else(fault)?)))
    });
    times.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Never to be changed.
    const VERSION_1: &str = "version = 1\n\n[best_seconds]\nfrom-the-future = 5\nsupply-run = 61\n";

    #[test]
    fn only_a_better_time_is_saved_and_nothing_else_is_lost() {
        let (folder, first) = (tempfile::tempdir().unwrap(), &MISSIONS[0]);
        let path = folder.path().join("missions.toml");
        std::fs::write(&path, VERSION_1).unwrap();
        for (seconds, kept) in [(70.0, "61"), (48.9, "48")] {
            let mut progress = Progress::at(Some(path.clone())).unwrap();
            progress.record_win(first, Duration::from_secs_f64(seconds)).unwrap();
            assert_eq!(std::fs::read_to_string(&path).unwrap(), VERSION_1.replace("61", kept));
        }
        for unreadable in ["[best_seconds]\nsupply-run = \"soon\"", "version = 2"] {
            std::fs::write(&path, unreadable).unwrap();
            assert!(Progress::at(Some(path.clone())).is_err());
        }
    }

    #[test]
    fn each_mission_has_a_goal_and_a_par_and_counts_only_under_its_own_rules() {
        for mission in &MISSIONS {
            let (script, mut options) = (mission.script().unwrap(), mission.options().unwrap());
            assert!(
                script.par.is_some()
                    && !script.mode.about.as_str().is_empty()
                    && mission.map().is_ok()
            );
            assert_eq!(Mission::played_with(&options), Some(mission));
            options.rules.tank.armour += 1;
            assert_eq!(Mission::played_with(&options), None);
        }
    }
}

//! The player's choices, and the file that keeps them.

mod bindings;
mod control;
mod field;
mod file;
mod layout;
mod reading;
mod trigger;
mod writing;

use std::error::Error;
use std::str::FromStr;

use anyhow::Context;
use bolo_core::bot::Skill;
use bolo_core::rules::Rules;
use bolo_core::world::GameType;

pub use self::bindings::{Bindings, Preset};
pub use self::control::Control;
use self::field::SettingRef;
pub use self::file::SettingsFile;
pub use self::layout::{KeySymbols, KeyboardLayout};
pub use self::trigger::{Device, Trigger};
use crate::typed_file::{is_same_name, quoted};
use crate::{storage, user_dirs};

/// The version of the file's format. In version 1, Linux named a key by its symbol and not its place.
const VERSION: i64 = 2;

/// Everything that the settings file stores.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// Empty until the player has chosen one.
    pub name: String,
    /// From 0 to 100.
    pub volume: u8,
    pub full_screen: bool,
    pub colour_blind: bool,
    /// Whether other tanks have their names over them.
    pub show_names: bool,
    pub show_minimap: bool,
    pub auto_slowdown: bool,
    /// The gunsight hides when it is pushed past its longest range.
    pub hiding_sight: bool,
    /// A line shows where a shell would stop.
    pub aiming_line: bool,
    /// As a percentage of the largest that fits the window.
    pub hud_size: u8,
    pub tutorial_done: bool,
    /// Whether the first game's list of keys has been closed, or has had its minute.
    pub hint_done: bool,
    /// The disk limit for automatic recordings, in megabytes. 0 turns them off.
    pub recordings_mb: u32,
    /// The latest first.
    pub recent_addresses: Vec<String>,
    /// The map last chosen in the menus.
    pub map: String,
    /// The same for the mode: its name or its file. Empty for none.
    pub mode: String,
    pub rules: Rules,
    pub bots: u8,
    pub skill: Skill,
    pub game_type: GameType,
    pub teams: u8,
    /// 0 for none.
    pub time_limit_minutes: u8,
    pub hidden_mines: bool,
    pub fog: bool,
    pub fixed_teams: bool,
    /// In a game against bots, whether they are all one team.
    pub against_a_team: bool,
    /// Whether the player only watches such a game.
    pub watch_bots: bool,
    /// The file of a brain that plays in it too. Empty for none.
    pub brain: String,
    /// For invites over the internet. Empty for iroh's public relays.
    pub relay: String,
    pub serial_port: String,
    pub baud: u32,
    pub bindings: Bindings,
    /// Not stored: [`SettingsFile::problem`], for the screens that have only the settings.
    pub file_problem: Option<String>,
    /// Not stored: the keyboard that is in use, for showing the bindings.
    pub layout: KeyboardLayout,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: String::new(),
            volume: 70,
            full_screen: false,
            colour_blind: false,
            show_names: true,
            show_minimap: true,
            auto_slowdown: false,
            hiding_sight: false,
            aiming_line: false,
            hud_size: 100,
            tutorial_done: false,
            hint_done: false,
            recordings_mb: 200,
            recent_addresses: Vec::new(),
            map: crate::maps::DEFAULT.to_owned(),
            mode: String::new(),
            rules: Rules::STANDARD,
            bots: 3,
            // Easy, so that a new player can win a first game.
            skill: Skill::Easy,
            game_type: GameType::Open,
            teams: 0,
            time_limit_minutes: 20,
            hidden_mines: true,
            fog: true,
            fixed_teams: true,
            against_a_team: false,
            watch_bots: false,
            brain: String::new(),
            relay: String::new(),
            serial_port: String::new(),
            baud: 115_200,
            bindings: Bindings::default(),
            file_problem: None,
            layout: KeyboardLayout::default(),
        }
    }
}

impl Settings {
    /// The disk limit for recordings in bytes, or none if recording is off.
    pub fn recordings_limit(&self) -> Option<u64> {
        Some(u64::from(self.recordings_mb) * 1_000_000).filter(|&bytes| bytes > 0)
    }

    /// None for the public relays. It is an error if the file has a mistake that may be hiding one.
    pub fn relay<R: FromStr<Err: Error + Send + Sync + 'static>>(
        &self,
    ) -> anyhow::Result<Option<R>> {
        let relay = Some(self.relay.trim()).filter(|it| !it.is_empty());
        match &self.file_problem {
            Some(problem)
                if relay.is_none()
                    && user_dirs::settings_file().is_some_and(|it| storage::is_file(&it)) =>
            {
                anyhow::bail!("mend the settings, or give --relay: {problem}")
            }
            _ => relay.map(str::parse).transpose().context("the relay in the settings is wrong"),
        }
    }

    /// Each value but the bindings, by its name in the file.
    fn fields(&mut self) -> Vec<(&'static str, SettingRef<'_>)> {
        vec![
            ("name", SettingRef::Name(&mut self.name)),
            ("volume", SettingRef::UpTo(100, &mut self.volume)),
            ("full_screen", SettingRef::Flag(&mut self.full_screen)),
            ("colour_blind", SettingRef::Flag(&mut self.colour_blind)),
            ("show_names", SettingRef::Flag(&mut self.show_names)),
            ("show_minimap", SettingRef::Flag(&mut self.show_minimap)),
            ("auto_slowdown", SettingRef::Flag(&mut self.auto_slowdown)),
            ("hiding_sight", SettingRef::Flag(&mut self.hiding_sight)),
            ("aiming_line", SettingRef::Flag(&mut self.aiming_line)),
            ("hud_size", SettingRef::UpTo(100, &mut self.hud_size)),
            ("hint_done", SettingRef::Flag(&mut self.hint_done)),
            ("tutorial_done", SettingRef::Flag(&mut self.tutorial_done)),
            ("recordings_mb", SettingRef::Megabytes(&mut self.recordings_mb)),
            ("recent_addresses", SettingRef::Texts(&mut self.recent_addresses)),
            ("map", SettingRef::Text(&mut self.map)),
            ("mode", SettingRef::Text(&mut self.mode)),
            ("rules", SettingRef::Rules(&mut self.rules)),
            ("bots", SettingRef::UpTo(15, &mut self.bots)),
            ("skill", SettingRef::Skill(&mut self.skill)),
            ("game_type", SettingRef::GameType(&mut self.game_type)),
            ("teams", SettingRef::UpTo(16, &mut self.teams)),
            ("time_limit_minutes", SettingRef::UpTo(u8::MAX, &mut self.time_limit_minutes)),
            ("hidden_mines", SettingRef::Flag(&mut self.hidden_mines)),
            ("fog", SettingRef::Flag(&mut self.fog)),
            ("fixed_teams", SettingRef::Flag(&mut self.fixed_teams)),
            ("against_a_team", SettingRef::Flag(&mut self.against_a_team)),
            ("watch_bots", SettingRef::Flag(&mut self.watch_bots)),
            ("brain", SettingRef::Text(&mut self.brain)),
            ("relay", SettingRef::Text(&mut self.relay)),
            ("serial_port", SettingRef::Text(&mut self.serial_port)),
            ("baud", SettingRef::Positive(&mut self.baud)),
        ]
    }

    /// The values that differ from those of `earlier`.
    fn changes_since(&self, earlier: &Self) -> Vec<(&'static str, toml_edit::Value)> {
        let values = |settings: &Self| -> Vec<_> {
            settings.clone().fields().iter().map(|(name, field)| (*name, field.get())).collect()
        };
        let pairs = values(self).into_iter().zip(values(earlier));
        pairs.filter(|(now, then)| now.1.to_string() != then.1.to_string()).map(|p| p.0).collect()
    }

    /// Applies the changes that led from `before` to `after`.
    fn apply_changes(&mut self, before: &Self, after: &Self) {
        let changes = after.changes_since(before);
        for (name, mut field) in self.fields() {
            if let Some((_, value)) = changes.iter().find(|change| change.0 == name) {
                // A value that the file could not hold is left out of it.
                _ = field.set(value);
            }
        }
        for (control, device) in after.bindings.changes_since(&before.bindings) {
            self.bindings.set(control, device, after.bindings.of(control, device).collect());
        }
    }
}

#[cfg(test)]
mod tests;

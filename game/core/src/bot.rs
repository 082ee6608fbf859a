//! What the world records of a bot: its skill and its name. The bots themselves are `bolo-bots`.

use std::fmt;
use std::str::FromStr;

const NAMES: [&str; 16] = [
    "Rivetbot", "Cogbot", "Boltbot", "Gearbot", "Tinbot", "Rustbot", "Sparkbot", "Clankbot",
    "Valvebot", "Crankbot", "Diodebot", "Servobot", "Wirebot", "Fusebot", "Chipbot", "Dynabot",
];

/// A name that nobody will take for a person's. There is one for each seat, and then they repeat.
pub fn name(index: usize) -> &'static str {
    NAMES[index % NAMES.len()]
}

/// Whether [`name`] ever gives this.
pub(crate) fn is_name(name: &str) -> bool {
    NAMES.contains(&name)
}

/// How well a bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Skill {
    /// Kind to a beginner.
    Easy,
    #[default]
    Normal,
    /// Punishes mistakes.
    Hard,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a skill is easy, normal or hard")]
pub struct UnknownSkill;

impl Skill {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        })
    }
}

impl FromStr for Skill {
    type Err = UnknownSkill;

    fn from_str(text: &str) -> Result<Self, UnknownSkill> {
        let is_named = |skill: &Self| skill.to_string().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(is_named).ok_or(UnknownSkill)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_skill_is_read_as_people_type_it() {
        assert_eq!(Skill::ALL.map(|skill| skill.to_string().parse()), Skill::ALL.map(Ok));
        assert_eq!(" Hard ".parse(), Ok(Skill::Hard));
        assert!("brutal".parse::<Skill>().is_err());
    }
}

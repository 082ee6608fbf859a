//! How well a bot plays. Skills differ in hand and in temper, never in what they know or carry.

use std::fmt;
use std::str::FromStr;

use crate::units::{Ticks, Wu};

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

/// All that differs from one skill to another.
#[derive(Debug)]
pub(super) struct Traits {
    /// How long it takes to notice an enemy.
    pub reaction: Ticks,
    /// The most by which it misjudges a tank's bearing, in bradians.
    pub wobble: f64,
    /// How much of a tank's movement it allows for.
    pub lead: f64,
    /// The least time between two shots at a tank or a base.
    pub trigger: Ticks,
    /// How long it looks about after each errand.
    pub pause: Ticks,
    /// How long it takes to answer the loss of a base.
    pub riposte: Ticks,
    /// How long it leaves the enemy's bases alone once its side has taken one.
    pub respite: Ticks,
    /// How far off it goes after a tank.
    pub hunting_range: Wu,
    /// Whether it spares a tank that is running away, and never closes in on one.
    pub is_merciful: bool,
    /// For how long it takes no more than a fair share of the bases.
    pub grace: Ticks,
    /// Whether it dodges shells, hides, and fires on boats and builders.
    pub is_wily: bool,
    /// Whether it races for neutral bases, puts bases before pillboxes, and watches the clock.
    pub reads_the_game: bool,
    /// How much it wants pillboxes.
    pub pillbox_hunger: f64,
    /// Whether it builds cover, and keeps its builder busy.
    pub is_engineer: bool,
    /// Whether it keeps a pillbox to shoot from behind.
    pub shields_with_pillbox: bool,
}

const EASY: Traits = Traits {
    reaction: Ticks::seconds(1.4),
    wobble: 12.0,
    lead: 0.0,
    trigger: Ticks::seconds(0.9),
    pause: Ticks::seconds(4.0),
    riposte: Ticks::seconds(60.0),
    respite: Ticks::seconds(75.0),
    hunting_range: Wu::ZERO,
    is_merciful: true,
    grace: Ticks::seconds(300.0),
    is_wily: false,
    reads_the_game: false,
    pillbox_hunger: 0.15,
    is_engineer: false,
    shields_with_pillbox: false,
};

const NORMAL: Traits = Traits {
    reaction: Ticks::seconds(0.6),
    wobble: 6.0,
    lead: 0.7,
    trigger: Ticks::seconds(0.4),
    pause: Ticks::seconds(1.2),
    riposte: Ticks::seconds(15.0),
    respite: Ticks::ZERO,
    hunting_range: Wu::squares(10.0),
    is_merciful: false,
    grace: Ticks::ZERO,
    is_wily: false,
    reads_the_game: false,
    pillbox_hunger: 0.8,
    is_engineer: true,
    shields_with_pillbox: false,
};

const HARD: Traits = Traits {
    reaction: Ticks::seconds(0.16),
    wobble: 0.5,
    lead: 1.0,
    trigger: Ticks::ZERO,
    pause: Ticks::ZERO,
    riposte: Ticks::ZERO,
    respite: Ticks::ZERO,
    hunting_range: Wu::squares(13.0),
    is_merciful: false,
    grace: Ticks::ZERO,
    is_wily: true,
    reads_the_game: true,
    pillbox_hunger: 1.0,
    is_engineer: true,
    shields_with_pillbox: true,
};

impl Skill {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub(super) fn traits(self) -> &'static Traits {
        match self {
            Self::Easy => &EASY,
            Self::Normal => &NORMAL,
            Self::Hard => &HARD,
        }
    }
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

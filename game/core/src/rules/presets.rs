//! Rules that can be chosen by name: ours, and one for each other account of the original.

use super::Rules;
use crate::units::{Speed, Ticks, Wu};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Preset {
    #[default]
    Standard,
    WinBolo,
    LongRange,
    SlowStart,
}

impl Preset {
    pub const ALL: [Self; 4] = [Self::Standard, Self::WinBolo, Self::LongRange, Self::SlowStart];

    /// As `--rules` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::WinBolo => "winbolo",
            Self::LongRange => "long-range",
            Self::SlowStart => "slow-start",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|preset| preset.name().eq_ignore_ascii_case(name))
    }

    pub fn of(rules: &Rules) -> Option<Self> {
        Self::ALL.into_iter().find(|preset| preset.rules() == *rules)
    }

    pub fn rules(self) -> Rules {
        let mut rules = Rules::STANDARD;
        match self {
            Self::Standard => {}
            Self::WinBolo => {
                rules.turn.rough = 0.5;
                rules.pillbox.sees_hidden = Wu::squares(3.0);
                rules.pillbox.sees_firing = Ticks::seconds(1.0);
            }
            Self::LongRange => {
                rules.tank.range = Wu::squares(8.5);
                rules.pillbox.sight = Wu::squares(8.5);
            }
            Self::SlowStart => rules.tank.acceleration = Speed(0.125),
        }
        rules
    }
}

//! How well a bot plays. Skills differ in aim and tactics, never in what they know or carry.

use bolo_core::bot::Skill;
use bolo_core::units::{Ticks, Wu};

/// The figures and tactics that differ between skills.
#[derive(Debug)]
pub(super) struct SkillParams {
    /// How long it takes to notice an enemy.
    pub reaction_time: Ticks,
    /// The largest error in its aim at a tank, in bradians.
    pub aim_error: f64,
    /// The share of a target's speed that it aims ahead for.
    pub lead: f64,
    /// The least time between two shots at a tank or a base.
    pub shot_interval: Ticks,
    /// How long it waits after each task.
    pub pause: Ticks,
    /// How long it waits before it attacks a base that has just changed hands.
    pub recapture_delay: Ticks,
    /// How long it leaves the enemy's bases alone once its side has taken one.
    pub capture_cooldown: Ticks,
    /// How far off it goes after a tank.
    pub hunting_range: Wu,
    /// Whether it spares a tank that is running away, and never closes in on one.
    pub spares_fleeing_tanks: bool,
    /// For how long it takes no more than a fair share of the bases.
    pub fair_share_period: Ticks,
    /// Whether it dodges, hides, keeps its range, fires on boats and builders, and gives up a spent tank.
    pub uses_tactics: bool,
    /// Whether it races for the neutral bases, and watches the clock.
    pub prioritises_bases: bool,
    /// Whether it goes back to a base or a pillbox that is under attack.
    pub defends: bool,
    /// How much it wants pillboxes.
    pub pillbox_weight: f64,
    /// Whether it builds cover, and keeps its builder busy.
    pub uses_builder: bool,
    /// Whether it keeps a pillbox to shoot from behind.
    pub shields_with_pillbox: bool,
}

const EASY: SkillParams = SkillParams {
    reaction_time: Ticks::seconds(1.4),
    aim_error: 12.0,
    lead: 0.0,
    shot_interval: Ticks::seconds(0.9),
    pause: Ticks::seconds(4.0),
    recapture_delay: Ticks::seconds(60.0),
    capture_cooldown: Ticks::seconds(75.0),
    hunting_range: Wu::ZERO,
    spares_fleeing_tanks: true,
    fair_share_period: Ticks::seconds(300.0),
    uses_tactics: false,
    prioritises_bases: false,
    defends: false,
    pillbox_weight: 0.15,
    uses_builder: false,
    shields_with_pillbox: false,
};

const NORMAL: SkillParams = SkillParams {
    reaction_time: Ticks::seconds(0.6),
    aim_error: 6.0,
    lead: 0.7,
    shot_interval: Ticks::seconds(0.4),
    pause: Ticks::seconds(2.0),
    recapture_delay: Ticks::seconds(30.0),
    capture_cooldown: Ticks::ZERO,
    hunting_range: Wu::squares(12.0),
    spares_fleeing_tanks: false,
    fair_share_period: Ticks::ZERO,
    uses_tactics: false,
    prioritises_bases: false,
    defends: true,
    pillbox_weight: 0.6,
    uses_builder: true,
    shields_with_pillbox: false,
};

const HARD: SkillParams = SkillParams {
    reaction_time: Ticks::seconds(0.16),
    aim_error: 0.5,
    lead: 1.0,
    shot_interval: Ticks::ZERO,
    pause: Ticks::ZERO,
    recapture_delay: Ticks::ZERO,
    capture_cooldown: Ticks::ZERO,
    hunting_range: Wu::squares(19.5),
    spares_fleeing_tanks: false,
    fair_share_period: Ticks::ZERO,
    uses_tactics: true,
    prioritises_bases: true,
    defends: true,
    pillbox_weight: 1.0,
    uses_builder: true,
    shields_with_pillbox: true,
};

impl SkillParams {
    pub(super) fn of(skill: Skill) -> &'static Self {
        match skill {
            Skill::Easy => &EASY,
            Skill::Normal => &NORMAL,
            Skill::Hard => &HARD,
        }
    }
}

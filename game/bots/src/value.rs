//! What each result is worth to a bot. A task's utility is its value divided by its time, so only
//! the ratios matter. They were tuned by playing matches: see docs/reference/bots.md.

/// Free now, and full. Later it will cost half a load of shells, and be empty.
pub const NEUTRAL_BASE: f64 = 1400.0;
/// An enemy's base, when the game is about to end.
pub const DECIDING_BASE: f64 = 1100.0;
/// One of the enemy's last few.
pub const FINISHING_BASE: f64 = 700.0;
/// An enemy's base that a pillbox will keep.
pub const BASE_TO_KEEP: f64 = 800.0;
/// An enemy's base with nothing to keep it, and the same while the side leads in pillboxes.
pub const UNGUARDED_BASE: f64 = 250.0;
pub const PUSHED_BASE: f64 = 560.0;
/// Each recent swap of such a base adds this to what its value is divided by.
pub const SWAP_DISCOUNT: f64 = 0.7;
/// So does each hostile pillbox that covers a base.
pub const GUARD_DISCOUNT: f64 = 0.2;

pub const NEUTRAL_PILLBOX: f64 = 300.0;
pub const ENEMY_PILLBOX: f64 = 390.0;
/// Added to a live pillbox's value for each base that it covers.
pub const BASE_FREED: f64 = 100.0;
/// The work of an assault, for whoever gets there first.
pub const DEAD_PILLBOX: f64 = 1000.0;
/// A pillbox placed by a base. One that has been taken is empty, and only a guard keeps it.
pub const GUARD: f64 = 800.0;
/// The share of that for an enemy's base, and what each guard that a base has already leaves of it.
pub const SIEGE_GUARD_SHARE: f64 = 0.8;
pub const EXTRA_GUARD_SHARE: f64 = 0.12;
/// A guard, with no enemy in the game.
pub const PEACETIME_GUARD: f64 = 150.0;
pub const REPAIR_PER_ARMOUR: f64 = 12.0;
pub const WOOD: f64 = 100.0;
pub const BUILDER: f64 = 300.0;
/// An assault that is under fire. It is high so that the bot finishes the pass.
pub const UNDER_FIRE: f64 = 5000.0;

/// It is low, since a kill only keeps the victim away for a while.
pub const KILL: f64 = 120.0;
pub const KILL_NEAR_BASE: f64 = 300.0;
/// The enemy is then between two guns, and may be about to take the pillbox.
pub const KILL_NEAR_PILLBOX: f64 = 600.0;
/// Being there when a base or a pillbox is under attack.
pub const DEFENCE: f64 = 200.0;
pub const HIDING: f64 = 90.0;
pub const NEW_TANK: f64 = 800.0;

/// Each unit of armour, from the first to the last.
pub const ARMOUR: [f64; 9] = [0.0, 117.0, 91.0, 65.0, 39.0, 26.0, 16.0, 10.0, 7.0];
/// Each of the shells that it takes to open a full base, and each beyond those.
pub const NEEDED_SHELL: f64 = 10.0;
pub const SPARE_SHELL: f64 = 3.0;
/// Not having to come back to a base.
pub const TOPPING_UP: f64 = 90.0;

//! Every figure of the rules, with its unit. docs/rules.md explains them to players.
//!
//! Figures marked *disputed* differ between the accounts of the original, and are the first to tune.

use crate::units::Ticks;

/// How often a `Pilot` is asked to steer.
pub const PILOT_INTERVAL: Ticks = Ticks(2.0);

pub mod ground {
    use crate::terrain::Terrain::{self, *};
    use crate::units::{Speed, Ticks};

    /// From when a crater first touches water until it is river.
    pub(crate) const FLOOD_DELAY: Ticks = Ticks(30.0);
    /// Between one new tree and the next, with one player. With more, so many times as often.
    pub(crate) const GROWTH: Ticks = Ticks(2000.0);
    /// A tree grows on the best of this many squares, which scores one for each tree round it.
    pub(crate) const GROWTH_DRAWS: usize = 32;
    /// What grass adds to that score.
    pub(crate) const GRASS_FAVOUR: usize = 3;

    /// Of a builder, where he is not barred.
    #[inline]
    pub fn walking_speed(terrain: Terrain) -> Option<Speed> {
        match terrain {
            Road | Grass | Boat => Some(Speed(16.0)),
            Forest => Some(Speed(8.0)),
            Swamp | Crater | Rubble => Some(Speed(4.0)),
            River | DeepSea | Wall | DamagedWall => None,
        }
    }

    /// Of a tank with no boat. One that is being eased out of a wall counts as on rubble.
    #[inline]
    pub fn top_speed(terrain: Terrain) -> Speed {
        Speed(match terrain {
            Road | Boat => 16.0,
            Grass => 12.0,
            Forest => 6.0,
            Swamp | Crater | Rubble | River | DeepSea | Wall | DamagedWall => 3.0,
        })
    }

    /// In bradians a tick. The figure for rough ground is *disputed*: 0.5 is the other.
    #[inline]
    pub fn turn_rate(terrain: Terrain) -> f64 {
        match terrain {
            Road | Grass | Boat => 2.0,
            Forest => 1.0,
            Swamp | Crater | Rubble | River | DeepSea | Wall | DamagedWall => 0.625,
        }
    }

    /// How many hits it takes and what it then becomes, if it stops every shell.
    #[inline]
    pub fn under_fire(terrain: Terrain) -> Option<(u8, Terrain)> {
        match terrain {
            Forest => Some((1, Grass)),
            Boat => Some((1, River)),
            Wall => Some((1, DamagedWall)),
            DamagedWall => Some((4, Rubble)),
            _ => None,
        }
    }

    /// The same for the low ground that stops only a shell fired from a boat.
    /// Road gives way only where it is a bridge.
    pub(crate) fn under_fire_from_boat(terrain: Terrain) -> Option<(u8, Terrain)> {
        match terrain {
            Grass => Some((5, Swamp)),
            Swamp => Some((4, River)),
            Rubble => Some((5, River)),
            Road => Some((1, River)),
            _ => None,
        }
    }
}

pub mod tank {
    use crate::units::{Speed, Ticks, Wu};

    /// Destroyed at 0. The gauge shows one less, so an empty gauge means one hit left.
    pub const ARMOUR: u8 = 9;
    /// Of shells, of mines and of wood.
    pub const CAPACITY: u8 = 40;
    /// Gained or lost in a tick. *Disputed*: half of this is the other.
    pub const ACCELERATION: Speed = Speed(0.25);
    /// Also the speed that it takes to land anywhere but on road.
    pub const BOAT_SPEED: Speed = Speed(16.0);
    /// In bradians a tick.
    pub const BOAT_TURN_RATE: f64 = 2.0;
    /// How far off a bank holds a boat that is too slow to land.
    pub(crate) const BANK_CLEARANCE: Wu = Wu(64.0);
    /// A turn is at half rate for this long, so that a tap aims finely.
    pub(crate) const FINE_TURN: Ticks = Ticks(5.0);
    pub const RELOAD: Ticks = Ticks(13.0);
    pub(crate) const GUNSIGHT_MIN: Wu = Wu::squares(1.0);
    /// *Disputed*: 8.5 squares is the other.
    pub const GUNSIGHT_MAX: Wu = Wu::squares(7.0);
    pub const GUNSIGHT_STEP: Wu = Wu::squares(0.5);
    pub(crate) const GUNSIGHT_REPEAT: Ticks = Ticks(4.0);
    /// Against solids the tank is a circle.
    pub const RADIUS: Wu = Wu(96.0);
    /// A tank left with less than this share of its movement is blocked.
    pub(crate) const BLOCKED_SHARE: f64 = 0.25;
    /// Lost in each tick that it is blocked.
    pub(crate) const BLOCKED_LOSS: Speed = Speed(1.0);
    /// How fast it leaves a solid that has appeared under it.
    pub(crate) const EASE_OUT: Speed = Speed(16.0);
    /// Tanks closer than this push each other apart.
    pub const SPACING: Wu = Wu(256.0);
    /// The share of the shove still owed that is covered in a tick.
    pub(crate) const SHOVE_SHARE: f64 = 0.134;
    /// In river at this speed or less, a shell and a mine are lost every [`SOAK_INTERVAL`].
    pub(crate) const SOAK_SPEED: Speed = Speed(3.0);
    pub(crate) const SOAK_INTERVAL: Ticks = Ticks(15.0);
    pub(crate) const RESPAWN: Ticks = Ticks(300.0);
    /// A start is preferred with no tank within this many squares per axis.
    pub(crate) const START_CLEAR_OF_TANKS: u8 = 2;
    /// The same for live pillboxes.
    pub(crate) const START_CLEAR_OF_PILLBOXES: u8 = 9;

    /// How far a shell throws a tank that had this much armour before the hit.
    pub(crate) fn shove(armour: u8) -> Wu {
        Wu(112.0 + 16.0 * f64::from(ARMOUR.saturating_sub(armour)))
    }
}

pub mod wreck {
    use crate::units::{Speed, Ticks, Wu};

    pub(crate) const SLIDE: Ticks = Ticks(50.0);
    pub(crate) const SPEED: Speed = Speed(16.0);
    /// Per axis.
    pub(crate) const FELLS_WITHIN: Wu = Wu(112.0);
    /// With more shells and mines aboard than this, the last blast covers four squares.
    pub(crate) const SMALL_LOAD: u8 = 60;
    /// What the large blast costs a pillbox.
    pub(crate) const PILLBOX_DAMAGE: u8 = 4;
}

pub mod shell {
    use crate::units::{Speed, Wu};

    pub const SPEED: Speed = Speed(32.0);
    /// How far from the firer's centre it appears.
    pub const MUZZLE: Wu = Wu(128.0);
    /// It hits a tank that is closer than this on both axes.
    pub const REACH: Wu = Wu(128.0);
}

pub mod pillbox {
    use crate::units::{Ticks, Wu};

    pub const ARMOUR: u8 = 15;
    /// *Disputed*: 8.5 squares is the other.
    pub const SIGHT: Wu = Wu::squares(8.0);
    pub const RANGE: Wu = Wu::squares(8.5);
    /// Whole ticks between shots.
    pub const CALM_DELAY: u8 = 100;
    pub const ANGRY_DELAY: u8 = 6;
    /// The delay grows by a tick this often.
    pub const COOLING: Ticks = Ticks(32.0);
    /// A hit on a base angers its pillboxes that are fewer squares away than this.
    pub const ALARM_SQUARES: u32 = 7;
    /// In the air at one tank.
    pub(crate) const MOST_SHELLS: usize = 12;
    /// Closer than this it cannot lead a moving tank, and fires along the tank's own facing.
    pub(crate) const POINT_BLANK: Wu = Wu(256.0);
}

pub mod base {
    use crate::units::{Ticks, Wu};

    /// Of shells, of mines and of armour.
    pub const CAPACITY: u8 = 90;
    /// With one player. With more, so many times as often.
    pub const RESTOCK: Ticks = Ticks(1000.0);
    /// With this much armour or more it bars enemy tanks.
    pub const SOLID_ARMOUR: u8 = 10;
    /// A tank this far from its middle, either way, has left it and can arrive again. It is a little
    /// less than where a solid base holds a tank, so that one that was pushed off has left.
    pub(crate) const CLEAR_OF: Wu = Wu(Wu::SQUARE.0 / 2.0 + super::tank::RADIUS.0 - 8.0);
    /// What a shell costs it. With less armour than this, shells pass over.
    pub const HIT_DAMAGE: u8 = 5;
    pub const ARMOUR_INTERVAL: Ticks = Ticks(50.0);
    /// What it pays for one unit of a tank's armour.
    pub const ARMOUR_COST: u8 = 5;
    /// It gives armour only while it has this much.
    pub const ARMOUR_RESERVE: u8 = 15;
    /// For each shell or mine.
    pub const AMMUNITION_INTERVAL: Ticks = Ticks(8.0);
}

pub mod builder {
    use crate::units::{Speed, Ticks, Wu};

    /// The wood that a tree gives.
    pub const HARVEST: u8 = 4;
    pub const ROAD_WOOD: u8 = 2;
    pub const WALL_WOOD: u8 = 2;
    /// To make a damaged wall whole.
    pub const MEND_WOOD: u8 = 1;
    pub const BOAT_WOOD: u8 = 20;
    /// To place one.
    pub const PILLBOX_WOOD: u8 = 4;
    /// The armour that a pillbox gains.
    pub const REPAIR_PER_WOOD: u8 = 4;
    /// He does the job this close to the square's centre.
    pub(crate) const ARRIVAL: Wu = Wu(16.0);
    pub(crate) const PAUSE: Ticks = Ticks(20.0);
    /// He boards the tank from this close.
    pub(crate) const REACH: Wu = Wu(128.0);
    /// The same if it is afloat, and how far from it he may wade.
    pub(crate) const BOAT_REACH: Wu = Wu(160.0);
    /// On a square that would bar him if he had no business there.
    pub(crate) const FORCED_SPEED: Speed = Speed(16.0);
    /// A burst closer than this on both axes kills him.
    pub(crate) const BLAST_REACH: Wu = Wu(128.0);
    pub(crate) const PARACHUTE_SPEED: Speed = Speed(1.92);
}

pub mod mine {
    use crate::units::{Ticks, Wu};

    pub const DAMAGE: u8 = 3;
    /// It hurts the tanks that are closer than this to its square's centre on both axes.
    pub const REACH: Wu = Wu(256.0);
    /// Until the mines beside it go off.
    pub(crate) const CHAIN_DELAY: Ticks = Ticks(8.0);
    /// A tank finds the hidden mines within this many squares per axis.
    pub(crate) const FOUND_WITHIN: u8 = 1;
    /// The same for seeing a tank drop one.
    pub(crate) const DROP_SEEN_WITHIN: u8 = 7;

    /// Where the full damage would be fatal, it does one less.
    pub(crate) fn armour_after(armour: u8) -> u8 {
        armour.saturating_sub(if armour > DAMAGE { DAMAGE } else { DAMAGE - 1 })
    }
}

/// In squares per axis.
pub mod hearing {
    pub(crate) const NEAR: u8 = 15;
    pub(crate) const FAR: u8 = 39;
}

/// All per axis.
pub mod sight {
    use crate::units::Wu;

    /// A tank is hidden when the box that reaches this far each way touches only forest.
    /// *Disputed*: some let pillboxes see it from close by, or when it fires.
    pub(crate) const COVER: Wu = Wu(128.0);
    /// An enemy sees a hidden tank from closer than this.
    pub(crate) const HIDDEN_WITHIN: Wu = Wu::squares(3.0);
    /// A side sees this far from each of its tanks.
    pub(crate) const FROM_TANK: Wu = Wu::squares(14.0);
    /// A player sees this far from the pillbox that they are viewing.
    pub(crate) const FROM_PILLBOX: Wu = Wu::squares(7.0);
    /// A friendly base shows its stocks within this.
    pub(crate) const BASE_GAUGES: Wu = Wu::squares(7.0);
}

/// How fast one seat may talk.
pub mod chat {
    use std::time::Duration;

    /// So many messages may come one on top of another.
    pub(crate) const AT_ONCE: u32 = 10;
    /// After that, one this often.
    pub(crate) const INTERVAL: Duration = Duration::from_secs(1);
}

pub mod game {
    use crate::units::{Ticks, Wu};

    /// The oldest that a remote's acts can be, by their own dates, when they go on the ring.
    pub const MOST_REQUEST_AGE: Ticks = Ticks::seconds(8.0);
    /// What a new tank gets in a tournament, for each base that is still neutral.
    pub(crate) const TOURNAMENT_SHELLS: u8 = 2;
    /// How far a message to those nearby carries.
    pub(crate) const NEARBY: Wu = Wu::squares(7.0);
    /// A player who is back within this time gets back what is still neutral.
    pub(crate) const PROPERTY_KEPT: Ticks = Ticks::seconds(300.0);
    /// A side wins by holding every base for this long.
    pub(crate) const HOLD_TO_WIN: Ticks = Ticks::seconds(30.0);
    /// The least time from closing the lobby to play.
    pub(crate) const COUNTDOWN: Ticks = Ticks::seconds(3.0);
    /// A ping is named after a base within this many squares per axis.
    pub(crate) const PING_NAMES_BASE: u8 = 5;
    /// The seats of a station that drops out wait this long for it.
    pub(crate) const SEAT_HELD: Ticks = Ticks::seconds(30.0);
}

//! The figures that nobody can change: sizes, distances and timings that the rest are built on.

use crate::units::Ticks;

/// How often a `Pilot` is asked to steer.
pub const PILOT_INTERVAL: Ticks = Ticks(2.0);

pub mod ground {
    use crate::terrain::Terrain::{self, *};

    /// A tree grows on the best of this many squares, which scores one for each tree round it.
    pub(crate) const GROWTH_DRAWS: usize = 32;
    /// What grass adds to that score.
    pub(crate) const GRASS_FAVOUR: usize = 3;

    /// How many hits it takes and what it then becomes, if it stops only a shell fired from a boat.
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

    /// How far off a bank holds a boat that is too slow to land.
    pub(crate) const BANK_CLEARANCE: Wu = Wu(64.0);
    /// A turn is at half rate for this long, so that a tap aims finely.
    pub(crate) const FINE_TURN: Ticks = Ticks(5.0);
    pub(crate) const GUNSIGHT_MIN: Wu = Wu::squares(1.0);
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
    /// A start is preferred with no tank within this many squares per axis.
    pub(crate) const START_CLEAR_OF_TANKS: u8 = 2;
    /// The same for live pillboxes.
    pub(crate) const START_CLEAR_OF_PILLBOXES: u8 = 9;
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
    use crate::units::Wu;

    /// How far from the firer's centre it appears.
    pub const MUZZLE: Wu = Wu(128.0);
    /// It hits a tank that is closer than this on both axes.
    pub const REACH: Wu = Wu(128.0);
}

pub mod pillbox {
    use crate::units::Wu;

    /// That a map file can hold.
    pub const MOST_ARMOUR: u8 = 15;
    /// In the air at one tank.
    pub(crate) const MOST_SHELLS: usize = 12;
    /// Closer than this it cannot lead a moving tank, and fires along the tank's own facing.
    pub(crate) const POINT_BLANK: Wu = Wu(256.0);
}

pub mod base {
    use crate::units::Wu;

    /// That a map file can hold, of shells, of mines and of armour.
    pub const MOST_STOCK: u8 = 90;
    /// A tank this far from its middle, either way, has left it and can arrive again. It is a little
    /// less than where a solid base holds a tank, so that one that was pushed off has left.
    pub(crate) const CLEAR_OF: Wu = Wu(Wu::SQUARE.0 / 2.0 + super::tank::RADIUS.0 - 8.0);
}

pub mod builder {
    use crate::units::{Ticks, Wu};

    /// He does the job this close to the square's centre.
    pub(crate) const ARRIVAL: Wu = Wu(16.0);
    pub(crate) const PAUSE: Ticks = Ticks(20.0);
    /// He boards the tank from this close.
    pub(crate) const REACH: Wu = Wu(128.0);
    /// The same if it is afloat, and how far from it he may wade.
    pub(crate) const BOAT_REACH: Wu = Wu(160.0);
    /// A burst closer than this on both axes kills him.
    pub(crate) const BLAST_REACH: Wu = Wu(128.0);
}

pub mod mine {
    use crate::units::Wu;

    /// It hurts the tanks that are closer than this to its square's centre on both axes.
    pub const REACH: Wu = Wu(256.0);
    /// A tank finds the hidden mines within this many squares per axis.
    pub(crate) const FOUND_WITHIN: u8 = 1;
    /// The same for seeing a tank drop one.
    pub(crate) const DROP_SEEN_WITHIN: u8 = 7;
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
    pub(crate) const COVER: Wu = Wu(128.0);
    /// An enemy sees a hidden tank from closer than this.
    pub(crate) const HIDDEN_WITHIN: Wu = Wu::squares(3.0);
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
    /// How far a message to those nearby carries.
    pub(crate) const NEARBY: Wu = Wu::squares(7.0);
    /// A player who is back within this time gets back what is still neutral.
    pub(crate) const PROPERTY_KEPT: Ticks = Ticks::seconds(300.0);
    /// The least time from closing the lobby to play.
    pub(crate) const COUNTDOWN: Ticks = Ticks::seconds(3.0);
    /// A ping is named after a base within this many squares per axis.
    pub(crate) const PING_NAMES_BASE: u8 = 5;
    /// The seats of a station that drops out wait this long for it.
    pub(crate) const SEAT_HELD: Ticks = Ticks::seconds(30.0);
}

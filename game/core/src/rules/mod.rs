//! The figures of the rules. docs/reference/rules.md explains them to players.
//!
//! Those that a host or a mode can change are in [`Rules`], which is part of the world. The rest are
//! constants.

mod figure;
mod fixed;
mod presets;
mod table;

pub use figure::{Amount, Figure, FigureError, Unit};
pub use fixed::*;
pub use presets::Preset;
pub use table::Rules;

use crate::job::Job;
use crate::stocks::Stocks;
use crate::terrain::Terrain::{self, *};
use crate::units::{Speed, Wu};

/// What follows from the figures.
impl Rules {
    /// Of a builder, where he is not barred.
    #[inline]
    pub fn walking_speed(&self, terrain: Terrain) -> Option<Speed> {
        match terrain {
            Road | Grass | Boat => Some(self.builder.speed),
            Forest => Some(self.builder.speed * 0.5),
            Swamp | Crater | Rubble => Some(self.builder.speed * 0.25),
            River | DeepSea | Wall | DamagedWall => None,
        }
    }

    /// Of a tank with no boat. One that is being eased out of a wall counts as on rubble.
    #[inline]
    pub fn top_speed(&self, terrain: Terrain) -> Speed {
        match terrain {
            Road | Boat => self.speed.road,
            Grass => self.speed.grass,
            Forest => self.speed.forest,
            Swamp | Crater | Rubble | River | DeepSea | Wall | DamagedWall => self.speed.rough,
        }
    }

    /// The lowest and the highest of a tank's top speeds, afloat or not.
    pub fn speed_range(&self) -> (Speed, Speed) {
        let all = [self.speed.road, self.speed.grass, self.speed.forest, self.speed.rough];
        let boat = self.speed.boat;
        (all.into_iter().fold(boat, Speed::min), all.into_iter().fold(boat, Speed::max))
    }

    /// In bradians a tick. A tank that is afloat counts as on a boat's square.
    #[inline]
    pub fn turn_rate(&self, terrain: Terrain) -> f64 {
        match terrain {
            Road | Grass | Boat => self.turn.open,
            Forest => self.turn.forest,
            Swamp | Crater | Rubble | River | DeepSea | Wall | DamagedWall => self.turn.rough,
        }
    }

    /// How many hits it takes and what it then becomes, if it stops every shell.
    #[inline]
    pub fn under_fire(&self, terrain: Terrain) -> Option<(u8, Terrain)> {
        match terrain {
            Forest => Some((1, Grass)),
            Boat => Some((1, River)),
            Wall => Some((1, DamagedWall)),
            DamagedWall => Some((self.ground.wall_hits - 1, Rubble)),
            _ => None,
        }
    }

    /// How many shells it takes before they pass over this ground.
    pub fn hits_to_clear(&self, terrain: Terrain) -> u8 {
        self.under_fire(terrain).map_or(0, |(hits, next)| hits + self.hits_to_clear(next))
    }

    /// How far a shell throws a tank that had this much armour before the hit.
    pub(crate) fn shove(&self, armour: u8) -> Wu {
        let lost = f64::from(self.tank.armour.saturating_sub(armour));
        Wu(112.0 + 144.0 * lost / f64::from(self.tank.armour)) * self.shell.shove
    }

    /// Where a mine's full damage would be fatal, it does one less.
    pub(crate) fn armour_after_blast(&self, armour: u8) -> u8 {
        let damage = self.mine.damage;
        armour.saturating_sub(if armour > damage { damage } else { (damage - 1).max(1) })
    }

    /// How far a pillbox's shells fly.
    #[inline]
    pub fn pillbox_range(&self) -> Wu {
        self.pillbox.sight + Wu::squares(0.5)
    }

    /// A base gives armour only while it has this much, so that it stays solid.
    pub fn armour_reserve(&self) -> u8 {
        self.base.solid_armour + self.base.armour_cost
    }

    /// The least wood that a job can be done with.
    pub fn wood_for(&self, job: Job) -> u8 {
        match job {
            Job::Harvest | Job::Mine => 0,
            Job::Road => self.builder.road_wood,
            Job::Wall => self.builder.wall_wood,
            Job::MendWall => self.builder.wall_wood.div_ceil(2),
            Job::Boat => self.builder.boat_wood,
            Job::PlacePillbox => self.builder.pillbox_wood,
            Job::RepairPillbox => 1,
        }
    }

    pub fn full_tank(&self) -> Stocks {
        let (armour, most) = (self.tank.armour, self.tank.capacity);
        Stocks { armour, shells: most, mines: most, wood: most }
    }

    pub fn full_base(&self) -> Stocks {
        let most = self.base.capacity;
        Stocks { armour: most, shells: most, mines: most, wood: 0 }
    }

    /// The figures that are not as in the standard rules.
    pub fn differences(&self) -> impl Iterator<Item = (Figure, Amount)> {
        let all = Figure::all().map(|figure| (figure, self.get(figure)));
        all.filter(|&(figure, amount)| amount != figure.standard())
    }
}

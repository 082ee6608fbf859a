//! The figures that can be changed, each with its standard value, its unit and its safe range.

use super::figure::{FigureInfo, Quantity, Unit};
use crate::units::{Speed, Ticks, Wu};

/// Declares [`Rules`], and a row of [`FIGURES`] for each of its fields. A field's comment is shown to
/// hosts.
macro_rules! rules {
    ($($group:ident: $Group:ident {$(
        #[doc = $meaning:literal]
        $name:ident: $kind:ty = $standard:expr, $unit:ident $least:literal..=$most:literal by $step:literal;
    )*})*) => {
        /// The figures that a host or a mode can change. Change one with [`Self::set`], which keeps it
        /// in its range.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Rules { $(pub $group: $Group),* }

        $(
            #[derive(Clone, Copy, Debug, PartialEq)]
            pub struct $Group { $(#[doc = $meaning] pub $name: $kind),* }
        )*

        impl Rules {
            pub const STANDARD: Self = Self { $($group: $Group { $($name: $standard),* }),* };
        }

        pub(super) static FIGURES: &[FigureInfo] = &[$($(FigureInfo {
            name: concat!(stringify!($group), ".", stringify!($name)),
            meaning: $meaning,
            unit: Unit::$unit,
            range: $least as f64..=$most as f64,
            step: $step as f64,
            get: |rules| rules.$group.$name.in_unit(),
            set: |rules, value| rules.$group.$name = Quantity::from_unit(value),
        }),*),*];
    };
}

// A figure's place here is its stored number. Ranges end where a map file, an opcode or the referee
// could not follow.
rules! {
    tank: TankRules {
        /// Hits that destroy a tank
        armour: u8 = 9, Count 2..=40 by 1;
        /// Shells, mines and wood that a tank holds, of each
        capacity: u8 = 40, Count 10..=120 by 1;
        /// Time between a tank's shots
        reload: Ticks = Ticks(13.0), Seconds 0.1..=3 by 0.02;
        /// How far a tank can shoot
        range: Wu = Wu::squares(7.0), Squares 3..=12 by 0.5;
        /// Speed that a tank gains or loses in a tick
        acceleration: Speed = Speed(0.25), UnitsATick 0.1..=2 by 0.001;
        /// Wait for a new tank
        respawn: Ticks = Ticks(300.0), Seconds 2..=60 by 0.001;
        /// How far a tank sees, each way
        sight: Wu = Wu::squares(14.0), Squares 8..=40 by 0.5;
    }
    speed: SpeedRules {
        /// Top speed on a road
        road: Speed = Speed(16.0), UnitsATick 4..=24 by 0.25;
        /// Top speed on grass
        grass: Speed = Speed(12.0), UnitsATick 4..=24 by 0.25;
        /// Top speed in forest
        forest: Speed = Speed(6.0), UnitsATick 2..=24 by 0.25;
        /// Top speed in swamp, craters, rubble and river
        rough: Speed = Speed(3.0), UnitsATick 2..=24 by 0.25;
        /// Top speed in a boat
        boat: Speed = Speed(16.0), UnitsATick 8..=24 by 0.25;
    }
    turn: TurnRules {
        /// Turning on road and grass, and in a boat
        open: f64 = 2.0, BradiansATick 1..=4 by 0.001;
        /// Turning in forest
        forest: f64 = 1.0, BradiansATick 0.25..=4 by 0.001;
        /// Turning in swamp, craters, rubble and river
        rough: f64 = 0.625, BradiansATick 0.25..=4 by 0.001;
    }
    shell: ShellRules {
        /// Speed of every shell
        speed: Speed = Speed(32.0), UnitsATick 24..=64 by 0.25;
        /// How far a hit pushes a tank
        shove: f64 = 1.0, Times 0..=2 by 0.001;
    }
    pillbox: PillboxRules {
        /// Hits that kill a pillbox
        armour: u8 = 15, Count 1..=15 by 1;
        /// How far a pillbox sees
        sight: Wu = Wu::squares(8.0), Squares 3..=12 by 0.5;
        /// Time between a calm pillbox's shots
        calm_reload: Ticks = Ticks(100.0), Seconds 0.1..=5 by 0.02;
        /// Time between an angry pillbox's shots
        angry_reload: Ticks = Ticks(6.0), Seconds 0.1..=5 by 0.02;
        /// Time in which an angry pillbox's reload grows by a tick
        cooling: Ticks = Ticks(32.0), Seconds 0.02..=5 by 0.001;
        /// How near a shelled base must be to anger a pillbox
        alarm: Wu = Wu::squares(7.0), Squares 0..=20 by 0.5;
        /// How near a pillbox sees a tank that hides in forest
        sees_hidden: Wu = Wu::ZERO, Squares 0..=12 by 0.5;
        /// How long a pillbox sees a hidden tank that has fired
        sees_firing: Ticks = Ticks::ZERO, Seconds 0..=10 by 0.001;
    }
    base: BaseRules {
        /// Shells, mines and armour that a base holds, of each
        capacity: u8 = 90, Count 20..=90 by 1;
        /// Time in which a base gains one of each, for one player
        restock: Ticks = Ticks(1000.0), Seconds 0.5..=3600 by 0.001;
        /// Armour with which a base stops enemy tanks
        solid_armour: u8 = 10, Count 1..=90 by 1;
        /// Armour that a shell takes from a base
        hit_damage: u8 = 5, Count 1..=90 by 1;
        /// Armour that a base pays for one of a tank's
        armour_cost: u8 = 5, Count 1..=20 by 1;
        /// Time that a base takes to give one armour
        armour_time: Ticks = Ticks(50.0), Seconds 0.1..=10 by 0.02;
        /// Time that a base takes to give one shell or mine
        ammunition_time: Ticks = Ticks(8.0), Seconds 0.06..=2 by 0.02;
    }
    builder: BuilderRules {
        /// The builder's speed on road and grass
        speed: Speed = Speed(16.0), UnitsATick 4..=32 by 0.25;
        /// Speed of a new builder's parachute
        parachute: Speed = Speed(1.92), UnitsATick 1..=32 by 0.001;
        /// Wood from one tree
        harvest: u8 = 4, Count 1..=40 by 1;
        /// Wood for a road or a bridge
        road_wood: u8 = 2, Count 0..=40 by 1;
        /// Wood for a wall
        wall_wood: u8 = 2, Count 0..=40 by 1;
        /// Wood for a boat
        boat_wood: u8 = 20, Count 0..=40 by 1;
        /// Wood to place a pillbox
        pillbox_wood: u8 = 4, Count 0..=40 by 1;
        /// Armour that one wood repairs on a pillbox
        repair: u8 = 4, Count 1..=15 by 1;
    }
    mine: MineRules {
        /// Armour that a mine takes from a tank
        damage: u8 = 3, Count 1..=40 by 1;
        /// Time until a mine sets off those beside it
        chain_delay: Ticks = Ticks(8.0), Seconds 0.1..=3 by 0.02;
    }
    ground: GroundRules {
        /// Hits that bring a wall down
        wall_hits: u8 = 5, Count 2..=8 by 1;
        /// Time in which one tree grows, for one player
        growth: Ticks = Ticks(2000.0), Seconds 2..=3600 by 0.001;
        /// Time that a crater takes to flood
        flood_delay: Ticks = Ticks(30.0), Seconds 0.1..=60 by 0.02;
        /// Time in which wading ruins one shell and one mine
        soak_time: Ticks = Ticks(15.0), Seconds 0.1..=600 by 0.02;
    }
    game: GameRules {
        /// Time that a side must hold every base to win, or 0 if that does not win
        hold_to_win: Ticks = Ticks(1500.0), Seconds 0..=600 by 0.001;
        /// A new tank's shells in a tournament, for each neutral base
        tournament_shells: u8 = 2, Count 0..=40 by 1;
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::STANDARD
    }
}

/// No figure can be set to NaN.
impl Eq for Rules {}

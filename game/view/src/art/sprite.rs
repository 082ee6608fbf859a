//! The names of all the pictures there are.

use bolo_core::allegiance::Allegiance;
use bolo_core::units::Heading;

use super::pen::Pen;
use super::{Dice, Pin, builder, buildings, effects, pins, scenery, vehicles, works};
use crate::Livery;

/// Pictures in an animation.
pub(crate) const FRAMES: u8 = 8;
/// Pictures of each kind of scenery.
pub(crate) const VARIANTS: u8 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Sprite {
    Scenery(Scenery, u8),
    Wall { joins: Joins, damaged: bool, variant: u8 },
    Bridge(Way),
    CentreLine(Joins),
    MooredBoat(Way),
    Mine { afloat: bool },
    Base(Side),
    Pillbox { side: Side, armour: u8 },
    Wake { way: Way, frame: u8 },
    Boat(Way),
    Tank { side: Side, way: Way },
    Builder { side: Side, way: Way, pose: Pose },
    Parachute { side: Side, frame: u8 },
    Mark(Mark),
    Shell(Way),
    Wreck { way: Way, frame: u8 },
    MuzzleFlash { way: Way, frame: u8 },
    Splash { frame: u8 },
    Explosion { frame: u8 },
    Blast { frame: u8 },
    Gunsight,
    Pin(Pin),
}

impl Sprite {
    /// How many squares from its centre the picture may reach. The rest is cut off.
    pub(super) fn reach(self) -> f32 {
        match self {
            Self::Wall { .. } | Self::Bridge(_) | Self::CentreLine(_) => 0.5,
            Self::Wake { .. } | Self::Blast { .. } => 1.6,
            _ => 1.0,
        }
    }

    pub(super) fn draw(self, pen: &mut Pen) {
        match self {
            Self::Scenery(kind, variant) => scenery::draw(pen, kind, variant),
            Self::Wall { joins, damaged, variant } => {
                works::wall(pen, joins, damaged, &mut Dice::new(variant.into()));
            }
            Self::Bridge(way) => works::bridge(&mut pen.facing(way)),
            Self::CentreLine(joins) => works::centre_line(pen, joins),
            Self::MooredBoat(way) => vehicles::boat(&mut pen.facing(way).scaled(0.68)),
            Self::Mine { afloat } => works::mine(pen, afloat),
            Self::Base(side) => buildings::base(pen, side),
            Self::Pillbox { side, armour } => buildings::pillbox(pen, side, armour),
            Self::Wake { way, frame } => effects::wake(&mut pen.facing(way), frame),
            Self::Boat(way) => vehicles::boat(&mut pen.facing(way)),
            Self::Tank { side, way } => vehicles::tank(&mut pen.facing(way), side),
            Self::Builder { side, way, pose } => builder::man(&mut pen.facing(way), side, pose),
            Self::Parachute { side, frame } => builder::parachute(pen, side, frame),
            Self::Mark(mark) => builder::mark(pen, mark),
            Self::Shell(way) => effects::shell(&mut pen.facing(way)),
            Self::Wreck { way, frame } => {
                vehicles::wreck(&mut pen.facing(way));
                effects::flames(pen, frame);
            }
            Self::MuzzleFlash { way, frame } => effects::muzzle_flash(&mut pen.facing(way), frame),
            Self::Splash { frame } => effects::splash(pen, frame),
            Self::Explosion { frame } => effects::explosion(pen, frame),
            Self::Blast { frame } => effects::blast(pen, frame),
            Self::Gunsight => effects::gunsight(pen),
            Self::Pin(pin) => pins::pin(pen, pin),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Scenery {
    Tree,
    Tufts,
    Flowers,
    Reeds,
    Wave,
    Ripple,
    Wear,
    Crater,
    Rubble,
}

/// What the builder is doing, with the frame of its loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Pose {
    Standing,
    Walking(u8),
    Working(u8),
}

/// An outline on a square: under the cursor, or where the builder is to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Mark {
    Possible,
    Impossible,
    Ordered,
    Queued,
}

/// An [`Allegiance`] that can be sorted, or what an onlooker sees in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Side {
    Neutral,
    Enemy,
    Ally,
    Own,
    Wearing(Livery),
}

impl From<Allegiance> for Side {
    fn from(allegiance: Allegiance) -> Self {
        match allegiance {
            Allegiance::Own => Self::Own,
            Allegiance::Ally => Self::Ally,
            Allegiance::Enemy => Self::Enemy,
            Allegiance::Neutral => Self::Neutral,
        }
    }
}

/// Which of the 16 ways a sprite points, clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Way(u8);

impl Way {
    pub const NORTH: Self = Self(0);
    pub const NORTH_EAST: Self = Self(2);
    pub const EAST: Self = Self(4);
    pub const CARDINAL: [Self; 4] = [Self(0), Self(4), Self(8), Self(12)];

    pub(super) fn degrees(self) -> f32 {
        f32::from(self.0) * 22.5
    }
}

impl From<Heading> for Way {
    fn from(heading: Heading) -> Self {
        Self(heading.facing().index())
    }
}

/// Which of the eight squares around are of a kind with this one: a bit each, clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Joins(u8);

impl Joins {
    const STEPS: [(i32, i32); 8] =
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

    /// A corner counts only if both edges beside it do, which leaves 47 shapes.
    pub fn new(is_joined: impl Fn(i32, i32) -> bool) -> Self {
        let counts = |(x, y)| is_joined(x, y) && (x * y == 0 || is_joined(x, 0) && is_joined(0, y));
        Self(Self::STEPS.into_iter().rfold(0, |bits, step| bits << 1 | u8::from(counts(step))))
    }

    pub fn has(self, east: i32, south: i32) -> bool {
        let bit = Self::STEPS.iter().position(|&step| step == (east, south));
        bit.is_some_and(|bit| self.0 >> bit & 1 == 1)
    }

    pub fn towards(self, way: Way) -> bool {
        self.0 >> (way.0 / 2) & 1 == 1
    }

    pub fn fills_a_corner(self) -> bool {
        self.0 & 0b1010_1010 != 0
    }
}

//! Every sprite there is, and the values that select one.

use bolo_core::allegiance::Allegiance;
use bolo_core::units::Heading;

use super::pen::Pen;
use super::{
    ArtRng, OverviewMarker, builder, buildings, effects, markers, scenery, structures, vehicles,
};
use crate::SideStyle;

/// The number of frames in an animation.
pub(crate) const FRAMES: u8 = 8;
/// In the bar that shows a base's armour.
pub(crate) const BASE_LAMPS: u8 = 6;
/// The number of variants of each kind of scenery.
pub(crate) const VARIANTS: u8 = 16;

/// Identifies one picture, and is its key in the sprite cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Sprite {
    Scenery(Scenery, u8),
    Wall { neighbours: NeighbourMask, damaged: bool, variant: u8 },
    Bridge(Direction),
    CentreLine(NeighbourMask),
    MooredBoat(Direction),
    Mine { afloat: bool },
    Base(Owner),
    BaseArmour { lamps: u8 },
    Pillbox { side: Owner, armour: u8 },
    Wake { direction: Direction, frame: u8 },
    Boat(Direction),
    Tank { side: Owner, direction: Direction },
    Builder { side: Owner, direction: Direction, pose: BuilderPose },
    Parachute { side: Owner, frame: u8 },
    SquareOutline(SquareOutline),
    Shell(Direction),
    Wreck { direction: Direction, frame: u8 },
    MuzzleFlash { direction: Direction, frame: u8 },
    Splash { frame: u8 },
    Explosion { frame: u8 },
    Blast { frame: u8 },
    Smoke { frame: u8 },
    HitMarker { direction: Direction, frame: u8 },
    Gunsight,
    OverviewMarker(OverviewMarker),
}

impl Sprite {
    /// How many squares from its centre the picture may reach. The rest is cut off.
    pub(super) fn reach(self) -> f32 {
        match self {
            Self::Wall { .. } | Self::Bridge(_) | Self::CentreLine(_) => 0.5,
            Self::Wake { .. }
            | Self::Blast { .. }
            | Self::HitMarker { .. }
            | Self::Smoke { .. } => 1.6,
            _ => 1.0,
        }
    }

    pub(super) fn draw(self, pen: &mut Pen) {
        match self {
            Self::Scenery(kind, variant) => scenery::draw(pen, kind, variant),
            Self::Wall { neighbours, damaged, variant } => {
                structures::wall(pen, neighbours, damaged, &mut ArtRng::new(variant.into()));
            }
            Self::Bridge(direction) => structures::bridge(&mut pen.facing(direction)),
            Self::CentreLine(neighbours) => structures::centre_line(pen, neighbours),
            Self::MooredBoat(direction) => vehicles::boat(&mut pen.facing(direction).scaled(0.68)),
            Self::Mine { afloat } => structures::mine(pen, afloat),
            Self::Base(side) => buildings::base(pen, side),
            Self::Pillbox { side, armour } => buildings::pillbox(pen, side, armour),
            Self::Wake { direction, frame } => effects::wake(&mut pen.facing(direction), frame),
            Self::Boat(direction) => vehicles::boat(&mut pen.facing(direction)),
            Self::Tank { side, direction } => vehicles::tank(&mut pen.facing(direction), side),
            Self::Builder { side, direction, pose } => {
                builder::man(&mut pen.facing(direction), side, pose)
            }
            Self::Parachute { side, frame } => builder::parachute(pen, side, frame),
            Self::SquareOutline(outline) => builder::outline(pen, outline),
            Self::Shell(direction) => effects::shell(&mut pen.facing(direction)),
            Self::Wreck { direction, frame } => {
                vehicles::wreck(&mut pen.facing(direction));
                effects::flames(pen, frame);
            }
            Self::MuzzleFlash { direction, frame } => {
                effects::muzzle_flash(&mut pen.facing(direction), frame)
            }
            Self::Splash { frame } => effects::splash(pen, frame),
            Self::Explosion { frame } => effects::explosion(pen, frame),
            Self::Blast { frame } => effects::blast(pen, frame),
            Self::BaseArmour { lamps } => buildings::base_armour(pen, lamps),
            Self::Smoke { frame } => effects::smoke(pen, frame),
            Self::HitMarker { direction, frame } => {
                effects::hit_marker(&mut pen.facing(direction), frame)
            }
            Self::Gunsight => effects::gunsight(pen),
            Self::OverviewMarker(marker) => markers::marker(pen, marker),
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
pub(crate) enum BuilderPose {
    Standing,
    Walking(u8),
    Working(u8),
}

/// An outline on a square: under the cursor, or where the builder is to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum SquareOutline {
    Possible,
    Impossible,
    Ordered,
    Queued,
}

/// Whose a sprite is. A player tells friend from enemy by shape, and a spectator the sides by emblem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Owner {
    Neutral,
    Enemy(SideStyle),
    Ally(SideStyle),
    Own(SideStyle),
    Styled(SideStyle),
}

impl Owner {
    pub fn new(allegiance: Allegiance, style: SideStyle) -> Self {
        match allegiance {
            Allegiance::Own => Self::Own(style),
            Allegiance::Ally => Self::Ally(style),
            Allegiance::Enemy => Self::Enemy(style),
            Allegiance::Neutral => Self::Neutral,
        }
    }
}

/// For what is of no known side: green for a friend, and red for an enemy.
impl From<Allegiance> for Owner {
    fn from(allegiance: Allegiance) -> Self {
        Self::new(allegiance, SideStyle((allegiance == Allegiance::Enemy).into()))
    }
}

/// One of the 16 directions that a sprite can face, clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Direction(u8);

impl Direction {
    pub const NORTH: Self = Self(0);
    pub const NORTH_EAST: Self = Self(2);
    pub const EAST: Self = Self(4);
    pub const CARDINAL: [Self; 4] = [Self(0), Self(4), Self(8), Self(12)];

    pub(super) fn degrees(self) -> f32 {
        f32::from(self.0) * 22.5
    }
}

impl From<Heading> for Direction {
    fn from(heading: Heading) -> Self {
        Self(heading.facing().index())
    }
}

/// Which of the eight neighbours join up with this square: a bit each, clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct NeighbourMask(u8);

impl NeighbourMask {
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

    pub fn towards(self, direction: Direction) -> bool {
        self.0 >> (direction.0 / 2) & 1 == 1
    }

    pub fn fills_a_corner(self) -> bool {
        self.0 & 0b1010_1010 != 0
    }
}

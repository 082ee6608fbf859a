//! The land as a driver judges it: what is in the way, what kills, and what is under fire.

use crate::rules;
use crate::scene::{OwnTank, Scene};
use crate::terrain::Terrain;
use crate::units::{GameTime, Heading, Position, Square, Wu};

/// The gap between the points at which a line is tested.
const STRIDE: Wu = Wu(32.0);

pub(super) struct Survey<'a> {
    pub scene: &'a Scene,
    pub me: &'a OwnTank,
    /// Live pillboxes and barred bases.
    strongholds: Vec<Square>,
    /// The live pillboxes that shoot at this tank.
    guns: Vec<Position>,
}

impl<'a> Survey<'a> {
    pub fn new(scene: &'a Scene, me: &'a OwnTank) -> Self {
        let live = || scene.pillboxes.iter().filter(|pillbox| pillbox.armour > 0);
        let barred = scene.bases.iter().filter(|base| base.solid).map(|base| base.square);
        let hostile = live().filter(|pillbox| !pillbox.allegiance.is_friendly());
        Self {
            scene,
            me,
            strongholds: live().filter_map(|pillbox| pillbox.square).chain(barred).collect(),
            guns: hostile.filter_map(|pillbox| Some(pillbox.square?.centre())).collect(),
        }
    }

    pub fn now(&self) -> GameTime {
        self.scene.now
    }

    pub fn terrain(&self, square: Square) -> Terrain {
        self.scene.chart.terrain(square)
    }

    pub fn is_stronghold(&self, square: Square) -> bool {
        self.strongholds.contains(&square)
    }

    pub fn is_solid(&self, square: Square) -> bool {
        self.terrain(square).is_wall() || self.is_stronghold(square)
    }

    pub fn is_deadly(&self, square: Square, afloat: bool) -> bool {
        self.scene.chart.has_mine(square) || !afloat && self.terrain(square) == Terrain::DeepSea
    }

    /// How many hostile pillboxes can shoot at a tank on `square`.
    pub fn guns_covering(&self, square: Square) -> usize {
        let reach = rules::pillbox::SIGHT + Wu::squares(0.75);
        self.guns.iter().filter(|gun| gun.distance(square.centre()) < reach).count()
    }

    /// Whether the tank can go `distance` straight along `course` and live.
    pub fn is_safe_ahead(&self, course: Heading, distance: Wu) -> bool {
        let mut afloat = self.me.afloat;
        squares_along(self.me.position, course, distance).all(|square| {
            afloat &= self.terrain(square).is_water();
            !self.is_deadly(square, afloat)
        })
    }

    /// Whether shells from `gun` would reach `target`, after felling a tree or two.
    pub fn has_line_of_fire(&self, gun: Position, afloat: bool, target: Position) -> bool {
        let mut trees = 0;
        let line = squares_along(gun, gun.heading_to(target), gun.distance(target));
        line.take_while(|&square| square != target.square()).all(|square| {
            let terrain = self.terrain(square);
            trees += u32::from(terrain == Terrain::Forest);
            // A boat's shells fly low, and stop at the bank.
            trees <= 2 && !self.is_solid(square) && (!afloat || terrain.is_water())
        })
    }
}

/// The squares that a line enters, in order, leaving out the one where it begins.
pub(super) fn squares_along(
    from: Position,
    course: Heading,
    length: Wu,
) -> impl Iterator<Item = Square> {
    let (east, south) = course.unit();
    let mut last = from.square();
    (1..=(length / STRIDE).ceil() as u32).filter_map(move |stride| {
        let gone = (STRIDE * f64::from(stride)).min(length).0;
        let square = from.shifted(east * gone, south * gone).square();
        (std::mem::replace(&mut last, square) != square).then_some(square)
    })
}

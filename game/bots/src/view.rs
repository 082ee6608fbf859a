//! The scene, with the questions that a bot asks of it: what blocks, kills or is under fire.

use bolo_core::ids::{BaseId, SeatId};
use bolo_core::rules::Rules;
use bolo_core::scene::{Base, OwnTank, Scene, Tank};
use bolo_core::terrain::Terrain;
use bolo_core::units::{GameTime, Heading, Position, Square, Wu};

use crate::stance::Stance;
use crate::team::Order;

/// A pillbox this near to a base reaches most tanks that can shell it.
pub(super) const GUARD_RANGE: Wu = Wu::squares(4.5);

/// One scene in which the bot's tank is alive.
pub(super) struct BotView<'a> {
    pub scene: &'a Scene,
    pub me: &'a OwnTank,
    pub rules: &'a Rules,
    pub stance: Stance,
    pub order: Option<Order>,
    /// The squares of live pillboxes, and of bases that this tank cannot enter.
    solid_structures: Vec<Square>,
    /// The live pillboxes that shoot at this tank.
    hostile_guns: Vec<Square>,
}

impl<'a> BotView<'a> {
    pub fn new(scene: &'a Scene, me: &'a OwnTank) -> Self {
        let live = || scene.pillboxes.iter().filter(|pillbox| pillbox.armour > 0);
        let barred = scene.bases.iter().filter(|base| base.solid).map(|base| base.square);
        let hostile = live().filter(|pillbox| !pillbox.allegiance.is_friendly());
        Self {
            scene,
            me,
            rules: &scene.rules,
            stance: Stance::of(scene),
            order: None,
            solid_structures: live().filter_map(|pillbox| pillbox.square).chain(barred).collect(),
            hostile_guns: hostile.filter_map(|pillbox| pillbox.square).collect(),
        }
    }

    pub fn under(self, order: Option<Order>) -> Self {
        Self { order, ..self }
    }

    /// Whether work on `square` is part of the order in force.
    pub fn is_ordered_to(&self, square: Square) -> bool {
        self.order.is_some_and(|order| order.covers(self.scene, square))
    }

    pub fn base(&self, id: BaseId) -> Option<&'a Base> {
        self.scene.bases.iter().find(|base| base.id == id)
    }

    /// None while that tank is out of the side's sight.
    pub fn enemy(&self, seat: SeatId) -> Option<&'a Tank> {
        self.enemies().find(|enemy| enemy.seat == seat)
    }

    /// The other live tanks of the side.
    pub fn allies(&self) -> impl Iterator<Item = &'a Tank> {
        let (tanks, me) = (self.scene.tanks.iter(), self.me.seat);
        tanks.filter(move |tank| tank.allegiance.is_friendly() && tank.seat != me)
    }

    /// The enemy tanks in the side's sight.
    pub fn enemies(&self) -> impl Iterator<Item = &'a Tank> + use<'a> {
        self.scene.tanks.iter().filter(|tank| !tank.allegiance.is_friendly())
    }

    /// How many of the side's live pillboxes are within `range` of `place`.
    pub fn guards_within(&self, range: Wu, place: Position) -> usize {
        let own = self.scene.pillboxes.iter().filter(|it| it.allegiance.is_friendly());
        let posts = own.filter(|it| it.armour > 0).filter_map(|it| it.square);
        posts.filter(|post| post.centre().distance(place) <= range).count()
    }

    pub fn now(&self) -> GameTime {
        self.scene.now
    }

    pub fn terrain(&self, square: Square) -> Terrain {
        self.scene.known_map.terrain(square)
    }

    pub fn solid_structures(&self) -> &[Square] {
        &self.solid_structures
    }

    pub fn hostile_guns(&self) -> &[Square] {
        &self.hostile_guns
    }

    pub fn has_solid_structure(&self, square: Square) -> bool {
        self.solid_structures.contains(&square)
    }

    pub fn is_solid(&self, square: Square) -> bool {
        self.terrain(square).is_wall() || self.has_solid_structure(square)
    }

    /// Whether a tank makes good speed here.
    pub fn is_fast_ground(&self, square: Square) -> bool {
        matches!(self.terrain(square), Terrain::Road | Terrain::Grass)
    }

    pub fn is_deadly(&self, square: Square, afloat: bool) -> bool {
        self.scene.known_map.has_mine(square) || !afloat && self.terrain(square) == Terrain::DeepSea
    }

    /// The tank's armour in ninths of a full tank's, so that tactics hold under any rules.
    pub fn health(&self) -> u8 {
        (9 * u16::from(self.me.stocks.armour)).div_ceil(self.rules.tank.armour.into()) as u8
    }

    /// So many of a standard tank's 40 shells, mines or wood, or that share of a smaller load.
    pub fn load_of(&self, standard: u8) -> u8 {
        let full = Rules::STANDARD.tank.capacity;
        (u16::from(standard) * u16::from(self.rules.tank.capacity.min(full)) / u16::from(full))
            as u8
    }

    /// A pillbox may see a tank on any square whose middle is nearer than this.
    pub fn pillbox_danger_range(&self) -> Wu {
        self.rules.pillbox.sight + Wu::squares(0.75)
    }

    /// How many hostile pillboxes can shoot at a tank on `square`.
    pub fn threats_to(&self, square: Square) -> usize {
        self.hostile_guns
            .iter()
            .filter(|gun| gun.centre().distance(square.centre()) < self.pillbox_danger_range())
            .count()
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
    // How far along the line the next edge between squares is, on one axis.
    let first_edge = |at: f64, rate: f64| {
        let inside = at.rem_euclid(Wu::SQUARE.0);
        (if rate < 0.0 { inside } else { Wu::SQUARE.0 - inside }) / rate.abs()
    };
    let (mut to_column, mut to_row) = (first_edge(from.x, east), first_edge(from.y, south));
    let mut square = from.square();
    std::iter::from_fn(move || {
        if to_column.min(to_row) > length.0 {
            return None;
        }
        square = if to_column < to_row {
            to_column += Wu::SQUARE.0 / east.abs();
            square.offset(east.signum() as i32, 0)?
        } else {
            to_row += Wu::SQUARE.0 / south.abs();
            square.offset(0, south.signum() as i32)?
        };
        Some(square)
    })
}

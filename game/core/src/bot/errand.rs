//! What is worth doing next.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::gunnery;
use super::route::Goal;
use super::survey::Survey;
use crate::ids::{BaseId, PillboxId, SeatId};
use crate::rules;
use crate::scene::{Base, Pillbox, Stocks};
use crate::units::{GameTime, Square, Ticks, Wu};

/// How long an errand that went badly is left alone. A pillbox all but calms down in this time.
const SULK: Ticks = Ticks::seconds(45.0);
/// With no way to any errand for this long, a new tank is the only way off the island.
const MAROONED: Ticks = Ticks::seconds(25.0);
/// A bot chases only a tank that a player would have on screen, or nearly.
const HUNTING_RANGE: Wu = Wu::squares(12.0);
const LOW_ARMOUR: u8 = 3;
const LOW_SHELLS: u8 = 5;
/// Enough to open a base at full armour.
const SHELLS_FOR_A_SIEGE: u8 = 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Errand {
    Refuel(BaseId),
    Capture(BaseId),
    /// Shoot a pillbox dead, and pick it up.
    Take(PillboxId),
    Hunt(SeatId),
    Roam(Square),
    Scuttle,
}

impl Errand {
    /// Where this errand leads now, or nowhere if it is done or no longer makes sense.
    pub fn goal(self, survey: &Survey) -> Option<Goal> {
        let Stocks { shells, armour, .. } = survey.me.stocks;
        match self {
            Self::Refuel(id) => {
                let base = base(survey, id).filter(|base| is_open_for_fuel(base))?;
                let is_short = armour < rules::tank::ARMOUR || shells < rules::tank::CAPACITY;
                is_short.then_some(Goal::Onto(base.square))
            }
            Self::Capture(id) => match base(survey, id)? {
                base if base.allegiance.is_friendly() => None,
                base if base.solid => (shells > 0).then_some(Goal::InRangeOf(base.square)),
                base => Some(Goal::Onto(base.square)),
            },
            Self::Take(id) => match pillbox(survey, id)? {
                Pillbox { armour: 0, square, .. } => square.map(Goal::Onto),
                pillbox if pillbox.allegiance.is_friendly() || shells == 0 => None,
                pillbox => pillbox.square.map(Goal::InRangeOf),
            },
            Self::Hunt(seat) => {
                let tank = gunnery::quarry(survey).find(|tank| tank.seat == seat)?;
                let is_near = tank.position.distance(survey.me.position) < HUNTING_RANGE;
                (is_near && shells > 0).then_some(Goal::Onto(tank.position.square()))
            }
            Self::Roam(square) => {
                (survey.me.position.square() != square).then_some(Goal::Onto(square))
            }
            Self::Scuttle => Some(Goal::Overboard),
        }
    }

    /// How many squares farther a neutral base could be and still be as good, if this will do.
    fn handicap(self, survey: &Survey, is_under_way: bool) -> Option<f64> {
        let Stocks { shells, armour, .. } = survey.me.stocks;
        let is_fit = armour > LOW_ARMOUR;
        match self {
            Self::Refuel(id) => {
                let is_there = base(survey, id)?.square == survey.me.position.square();
                if is_there || !is_fit || shells < LOW_SHELLS {
                    Some(-60.0)
                } else {
                    (shells < SHELLS_FOR_A_SIEGE || armour + 2 < rules::tank::ARMOUR).then_some(5.0)
                }
            }
            Self::Capture(id) if base(survey, id)?.solid => {
                (is_under_way || shells >= SHELLS_FOR_A_SIEGE).then_some(25.0)
            }
            Self::Capture(_) => Some(0.0),
            Self::Take(id) => match pillbox(survey, id)?.armour {
                0 => Some(0.0),
                left => {
                    let is_ready = shells >= left && armour + 1 >= rules::tank::ARMOUR;
                    (is_ready || is_under_way && is_fit).then_some(10.0 + f64::from(left))
                }
            },
            Self::Hunt(_) => (is_fit && shells >= 2 * LOW_SHELLS).then_some(5.0),
            Self::Roam(_) | Self::Scuttle => None,
        }
    }
}

fn base<'a>(survey: &'a Survey, id: BaseId) -> Option<&'a Base> {
    survey.scene.bases.iter().find(|base| base.id == id)
}

fn pillbox<'a>(survey: &'a Survey, id: PillboxId) -> Option<&'a Pillbox> {
    survey.scene.pillboxes.iter().find(|pillbox| pillbox.id == id)
}

fn is_open_for_fuel(base: &Base) -> bool {
    base.allegiance.is_friendly() || base.owner.is_none()
}

/// Chooses errands, and remembers which went badly.
pub(super) struct Agenda {
    rng: Rng,
    /// Squares added to each base's distance, so that bots do not all want the same one.
    tastes: [f64; BaseId::COUNT],
    shunned_until: BTreeMap<Errand, GameTime>,
    /// A short drive that comes before all else, to get free of something.
    detour: Option<Errand>,
    /// When there was last a way to something worth doing.
    hopeful_at: GameTime,
    armour: u8,
}

impl Agenda {
    pub fn new(mut rng: Rng) -> Self {
        Self {
            tastes: std::array::from_fn(|_| 8.0 * rng.f64()),
            rng,
            shunned_until: BTreeMap::new(),
            detour: None,
            hopeful_at: GameTime::default(),
            armour: 0,
        }
    }

    pub fn start_afresh(&mut self, now: GameTime) {
        self.detour = None;
        self.hopeful_at = now;
    }

    /// Learns from what can be seen now: a base that is dry, or a pillbox that shoots back.
    pub fn observe(&mut self, survey: &Survey, current: Option<Errand>) {
        let (me, now) = (survey.me, survey.now());
        self.shunned_until.retain(|_, until| now < *until);
        for base in &survey.scene.bases {
            let can_help = |held: Stocks| {
                held.shells > 0 && me.stocks.shells < rules::tank::CAPACITY
                    || held.armour >= rules::base::ARMOUR_RESERVE
                        && me.stocks.armour < rules::tank::ARMOUR
            };
            let errand = Errand::Refuel(base.id);
            if current == Some(errand)
                && errand.goal(survey).is_some()
                && base.stocks.is_some_and(|held| !can_help(held))
            {
                self.shun(errand, now);
            }
        }
        let was_hit = me.stocks.armour < std::mem::replace(&mut self.armour, me.stocks.armour);
        if let Some(errand @ Errand::Take(id)) = current
            && was_hit
            && pillbox(survey, id)
                .is_some_and(|it| (1..rules::pillbox::ARMOUR - 2).contains(&it.armour))
        {
            self.shun(errand, now);
        }
    }

    pub fn still_wants(&self, errand: Errand, survey: &Survey) -> bool {
        !self.shunned_until.contains_key(&errand) && errand.goal(survey).is_some()
    }

    pub fn choose(&mut self, survey: &Survey, current: Option<Errand>) -> Errand {
        self.detour = self.detour.filter(|&detour| self.still_wants(detour, survey));
        let scene = survey.scene;
        let bases =
            scene.bases.iter().flat_map(|base| [Errand::Refuel(base.id), Errand::Capture(base.id)]);
        let pillboxes = scene.pillboxes.iter().map(|pillbox| Errand::Take(pillbox.id));
        let tanks = scene.tanks.iter().map(|tank| Errand::Hunt(tank.seat));
        let priced = bases.chain(pillboxes).chain(tanks).filter_map(|errand| {
            Some((errand, self.price(errand, survey, current == Some(errand))?))
        });
        let best = priced.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(errand, _)| errand);
        self.detour.or(best).unwrap_or_else(|| self.pastime(survey, current))
    }

    pub fn note_search(&mut self, errand: Errand, found: bool, now: GameTime) {
        if !found {
            self.shun(errand, now);
        } else if !matches!(errand, Errand::Roam(_) | Errand::Scuttle) {
            self.hopeful_at = now;
        }
    }

    /// Gives up an errand on which the tank got stuck, and first goes a little way elsewhere.
    pub fn back_out_of(&mut self, errand: Errand, survey: &Survey) {
        self.shun(errand, survey.now());
        self.detour = Some(self.stroll(survey, 2));
    }

    fn shun(&mut self, errand: Errand, now: GameTime) {
        self.shunned_until.insert(errand, now + SULK);
    }

    /// In squares of driving; the lower the better.
    fn price(&self, errand: Errand, survey: &Survey, is_under_way: bool) -> Option<f64> {
        let goal = errand.goal(survey).filter(|_| !self.shunned_until.contains_key(&errand))?;
        let guards = match (errand, goal) {
            (Errand::Take(_), Goal::InRangeOf(square)) => 3 * survey.guns_covering(square),
            (_, Goal::Onto(square) | Goal::InRangeOf(square)) => 40 * survey.guns_covering(square),
            (_, Goal::Overboard) => 0,
        };
        let taste = if let Errand::Capture(id) = errand { self.tastes[id.index()] } else { 0.0 };
        let loyalty = if is_under_way { 10.0 } else { 0.0 };
        let distance = goal.distance(survey.me.position.square()) / Wu::SQUARE;
        Some(distance + errand.handicap(survey, is_under_way)? + guards as f64 + taste - loyalty)
    }

    fn pastime(&mut self, survey: &Survey, current: Option<Errand>) -> Errand {
        let has_work = survey.scene.bases.iter().any(|base| !base.allegiance.is_friendly());
        let is_marooned = has_work && survey.now().since(self.hopeful_at) > MAROONED;
        match current {
            _ if is_marooned && self.still_wants(Errand::Scuttle, survey) => Errand::Scuttle,
            Some(errand @ Errand::Roam(_)) if self.still_wants(errand, survey) => errand,
            _ => {
                let radius = self.rng.u8(3..=12);
                self.stroll(survey, radius)
            }
        }
    }

    /// A drive to somewhere `radius` squares off: dry and out of range, if there is such a place.
    fn stroll(&mut self, survey: &Survey, radius: u8) -> Errand {
        let here = survey.me.position.square();
        let mut squares: Vec<_> = here.ring(radius).collect();
        self.rng.shuffle(&mut squares);
        let drawbacks = |&square: &Square| {
            let is_barred = survey.is_solid(square) || survey.is_deadly(square, survey.me.afloat);
            (is_barred, survey.guns_covering(square), survey.terrain(square).is_water())
        };
        Errand::Roam(squares.into_iter().min_by_key(drawbacks).unwrap_or(here))
    }
}

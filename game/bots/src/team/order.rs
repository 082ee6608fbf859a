//! The orders that a person can give an allied bot, and how they are read from pings and messages.

use bolo_core::ids::SeatId;
use bolo_core::input::PingKind;
use bolo_core::mode::{ModeOrder, OrderKind};
use bolo_core::news::Ping;
use bolo_core::scene::{OwnTank, Scene};
use bolo_core::units::{Square, Ticks, Wu};
use bolo_text::InWords;

use super::callouts::place_in_words;

/// A longer message is talk, even if it has an order's word in it.
const MOST_WORDS: usize = 6;
const NEGATIONS: [&str; 6] = ["no", "not", "don", "dont", "never", "under"];
/// An order concerns what is this near to its place.
const RADIUS: Wu = Wu::squares(7.0);
/// An attack on empty ground, or a call to come, is over once the tank is this near.
const ARRIVED: Wu = Wu::squares(4.0);
/// A bot that has heard nothing more for this long goes back to its own plans.
const DURATION: Ticks = Ticks::seconds(180.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Order {
    Attack(Square),
    Defend(Square),
    Come(Square),
    Follow(SeatId),
}

impl From<ModeOrder> for Order {
    fn from(ModeOrder { kind, square }: ModeOrder) -> Self {
        match kind {
            OrderKind::Attack => Self::Attack(square),
            OrderKind::Defend => Self::Defend(square),
            OrderKind::Go => Self::Come(square),
        }
    }
}

impl Order {
    /// None while the tank to follow is dead.
    pub fn place(self, scene: &Scene) -> Option<Square> {
        match self {
            Self::Attack(square) | Self::Defend(square) | Self::Come(square) => Some(square),
            Self::Follow(seat) => square_of(scene, seat),
        }
    }

    /// Whether work on `square` is part of carrying it out.
    pub fn covers(self, scene: &Scene, square: Square) -> bool {
        let is_near = |place: Square| place.centre().distance(square.centre()) <= RADIUS;
        !matches!(self, Self::Come(_)) && self.place(scene).is_some_and(is_near)
    }

    pub(super) fn is_over(self, scene: &Scene, me: &OwnTank, age: Ticks) -> bool {
        let is_at = |place: Square| me.position.distance(place.centre()) <= ARRIVED;
        match self {
            Self::Follow(seat) => !scene.player(seat).is_some_and(|it| it.allegiance.is_friendly()),
            _ if age > DURATION => true,
            Self::Come(place) => is_at(place),
            Self::Attack(place) => is_at(place) && !targets(scene).any(|it| self.covers(scene, it)),
            Self::Defend(_) => false,
        }
    }
}

/// What a ping or a message asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Request {
    Obey(Order),
    CarryOn,
    /// An order that names no place, from somebody with no tank to tell one by.
    Unplaced,
}

impl Request {
    pub fn pinged(ping: &Ping) -> Option<Self> {
        let order = match ping.kind {
            PingKind::Attack => Order::Attack,
            PingKind::Defend => Order::Defend,
            PingKind::Help => Order::Come,
            PingKind::Look | PingKind::OnMyWay => return None,
        };
        Some(Self::Obey(order(ping.square)))
    }

    /// With no base named, an order is for the place that is nearest to the speaker.
    pub fn said(scene: &Scene, speaker: SeatId, text: &str) -> Option<Self> {
        let has = |phrases: &[&str]| phrases.iter().any(|phrase| mentions(text, phrase));
        if words(text).len() > MOST_WORDS || text.contains('?') || has(&NEGATIONS) {
            return None;
        }
        let named = scene.bases.iter().find(|base| mentions(text, &base.id.in_words()));
        let (named, here) = (named.map(|base| base.square), square_of(scene, speaker));
        let order = if has(&["carry on", "stop"]) {
            return Some(Self::CarryOn);
        } else if has(&["follow"]) {
            Some(Order::Follow(speaker))
        } else if has(&["attack"]) {
            named.or_else(|| nearest(here?, targets(scene))).map(Order::Attack)
        } else if has(&["defend", "guard"]) {
            let own = scene.bases.iter().filter(|base| base.allegiance.is_friendly());
            let base = || nearest(here?, own.map(|base| base.square));
            named.or(here.filter(|_| has(&["here"]))).or_else(base).or(here).map(Order::Defend)
        } else if has(&["come", "help"]) {
            named.or(here).map(Order::Come)
        } else {
            return None;
        };
        Some(order.map_or(Self::Unplaced, Self::Obey))
    }

    pub fn answer(self, scene: &Scene) -> String {
        match self {
            Self::Obey(order @ Order::Attack(_))
                if !targets(scene).any(|it| order.covers(scene, it)) =>
            {
                "Nothing to take there. I'll have a look".to_owned()
            }
            Self::Obey(Order::Attack(at)) => format!("Attacking {}", place_in_words(scene, at)),
            Self::Obey(Order::Defend(at)) => format!("Defending {}", place_in_words(scene, at)),
            Self::Obey(Order::Come(_)) => "On my way".to_owned(),
            Self::Obey(Order::Follow(_)) => "Following you until you say carry on".to_owned(),
            Self::CarryOn => "Carrying on".to_owned(),
            Self::Unplaced => "Where? Ping it, or name a base".to_owned(),
        }
    }
}

/// Whether `text` has the words of `phrase` in a row, in any case.
pub(super) fn mentions(text: &str, phrase: &str) -> bool {
    let wanted = words(phrase);
    !wanted.is_empty() && words(text).windows(wanted.len()).any(|run| run == wanted)
}

fn words(text: &str) -> Vec<String> {
    let parts = text.split(|c: char| !c.is_alphanumeric());
    parts.filter(|part| !part.is_empty()).map(str::to_lowercase).collect()
}

fn square_of(scene: &Scene, seat: SeatId) -> Option<Square> {
    scene.tanks.iter().find(|tank| tank.seat == seat).map(|tank| tank.position.square())
}

/// The bases and pillboxes that are still to be taken.
fn targets(scene: &Scene) -> impl Iterator<Item = Square> {
    let bases = scene.bases.iter().filter(|base| !base.allegiance.is_friendly());
    let pillboxes = scene.pillboxes.iter().filter(|pillbox| !pillbox.allegiance.is_friendly());
    bases.map(|base| base.square).chain(pillboxes.filter_map(|pillbox| pillbox.square))
}

fn nearest(to: Square, squares: impl Iterator<Item = Square>) -> Option<Square> {
    let distance = |square: &Square| square.centre().distance(to.centre()).0;
    squares.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

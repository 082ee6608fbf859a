//! How many objects there are, what their fields hold, and what they stand on.

use std::collections::BTreeSet;

use bolo_core::ids::{BaseId, PillboxId, SeatId};
use bolo_core::map::PILLBOX_SPEEDS;
use bolo_core::map::{Base, Map, NEUTRAL, Pillbox, Start};
use bolo_core::rules::{base, pillbox};
use bolo_core::terrain::{Cell, Terrain};
use bolo_core::units::Square;

use super::{ObjectRef, Problem, ProblemKind, nearest, repeats};

pub(super) fn problems(map: &Map) -> Vec<Problem> {
    let extras = (ObjectRef::pillboxes(map).skip(PillboxId::COUNT))
        .chain(ObjectRef::bases(map).skip(BaseId::COUNT))
        .chain(ObjectRef::starts(map).skip(SeatId::COUNT));
    let owned_by = |is_odd: fn(u8) -> bool| {
        let bases = map.bases.iter().map(|base| base.owner);
        let owners = bases.chain(map.pillboxes.iter().map(|pillbox| pillbox.owner));
        ObjectRef::buildings(map)
            .zip(owners)
            .filter_map(move |(it, owner)| is_odd(owner).then_some(it))
    };
    let no_base = "There is no base, so nobody can refuel or win.";
    let problems = [
        Problem::naming(ProblemKind::TooMany, "Over the limit of 16 of a kind", extras),
        map.bases.is_empty().then(|| Problem::new(ProblemKind::NoBase, None, no_base)),
        Problem::naming(
            ProblemKind::OutOfRange,
            "Armour must be 0 to 15 and speed 6 to 100",
            ObjectRef::pillboxes(map)
                .filter(|it| is_changed(map.pillboxes[it.index], limit_pillbox)),
        ),
        Problem::naming(
            ProblemKind::OutOfRange,
            "Stocks must be 0 to 90",
            ObjectRef::bases(map).filter(|it| is_changed(map.bases[it.index], limit_base)),
        ),
        Problem::naming(
            ProblemKind::OutOfRange,
            "A direction must be 0 to 15",
            ObjectRef::starts(map).filter(|it| is_changed(map.starts[it.index], limit_start)),
        ),
        Problem::naming(
            ProblemKind::InvalidOwner,
            "The owner is no player, and should be stored as neutral",
            owned_by(is_invalid_owner),
        ),
        Problem::naming(
            ProblemKind::Owned,
            "Owned by a player from the start, which some versions of Bolo ignore",
            owned_by(|owner| SeatId::new(owner).is_some()),
        ),
        Problem::naming(
            ProblemKind::SharedSquare,
            "On the same square as another pillbox or base",
            repeats(ObjectRef::buildings(map)),
        ),
        Problem::naming(
            ProblemKind::BadGround,
            "Standing on water, a wall or a mine",
            ObjectRef::buildings(map).filter(|it| fixed_ground(map, it.square).is_some()),
        ),
    ];
    problems.into_iter().flatten().collect()
}

fn is_changed<T: Copy + PartialEq>(object: T, change: fn(&mut T)) -> bool {
    let mut changed = object;
    change(&mut changed);
    changed != object
}

fn limit_pillbox(it: &mut Pillbox) {
    it.armour = it.armour.min(pillbox::MOST_ARMOUR);
    it.speed = it.speed.clamp(*PILLBOX_SPEEDS.start(), *PILLBOX_SPEEDS.end());
}

fn limit_base(it: &mut Base) {
    for stock in [&mut it.armour, &mut it.shells, &mut it.mines] {
        *stock = base::MOST_STOCK.min(*stock);
    }
}

fn limit_start(it: &mut Start) {
    *it = Start::new(it.square, it.facing());
}

fn is_invalid_owner(owner: u8) -> bool {
    owner != NEUTRAL && SeatId::new(owner).is_none()
}

/// What should be under a building at `square`, if it is not there. The last column holds no land.
fn fixed_ground(map: &Map, square: Square) -> Option<Cell> {
    let cell = map.grid.cell(square);
    let is_firm = cell.terrain().holds_mine();
    let better = if is_firm { cell.with_mine(false) } else { Terrain::Road.into() };
    (better != cell && square.x != u8::MAX).then_some(better)
}

pub(super) fn drop_extras(map: &mut Map) {
    map.pillboxes.truncate(PillboxId::COUNT);
    map.bases.truncate(BaseId::COUNT);
    map.starts.truncate(SeatId::COUNT);
}

pub(super) fn limit_values(map: &mut Map) {
    map.pillboxes.iter_mut().for_each(limit_pillbox);
    map.bases.iter_mut().for_each(limit_base);
    map.starts.iter_mut().for_each(limit_start);
}

pub(super) fn clear_invalid_owners(map: &mut Map) {
    let bases = map.bases.iter_mut().map(|base| &mut base.owner);
    let owners = bases.chain(map.pillboxes.iter_mut().map(|pillbox| &mut pillbox.owner));
    owners.filter(|owner| is_invalid_owner(**owner)).for_each(|owner| *owner = NEUTRAL);
}

pub(super) fn fix_ground(map: &mut Map) {
    for ObjectRef { square, .. } in ObjectRef::buildings(map).collect::<Vec<_>>() {
        if let Some(cell) = fixed_ground(map, square) {
            map.grid.set(square, cell);
        }
    }
}

/// Moves each building that is on top of another to a free square, on firm ground if any is near.
pub(super) fn spread_out(map: &mut Map) {
    const NEAR: u8 = 3;
    let everything = ObjectRef::buildings(map).chain(ObjectRef::starts(map));
    let mut taken: BTreeSet<_> = everything.map(|it| it.square).collect();
    let mut seen = BTreeSet::new();
    let bases = map.bases.iter_mut().map(|base| &mut base.square);
    for square in bases.chain(map.pillboxes.iter_mut().map(|pillbox| &mut pillbox.square)) {
        if !seen.insert(*square) {
            let is_free = |to: Square| !taken.contains(&to);
            let mut close = (1..=NEAR).flat_map(|radius| square.ring(radius));
            let firm = close.find(|&to| is_free(to) && map.grid.terrain(to).holds_mine());
            *square = firm.or_else(|| nearest(*square, is_free)).unwrap_or(*square);
            taken.insert(*square);
        }
    }
}

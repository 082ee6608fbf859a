//! Taking a seat, a start, and one's leave.

use super::Author;
use crate::ids::SeatId;
use crate::rules::tank;
use crate::text::Name;
use crate::units::Square;
use crate::wire::{Opcode, Small};

impl Author<'_> {
    pub(crate) fn free_seats(&self) -> impl Iterator<Item = SeatId> {
        SeatId::all().filter(|&seat| self.world().seat(seat).is_none())
    }

    pub(crate) fn sit(&mut self, wished: &Name) -> Option<SeatId> {
        let seat = self.free_seats().next()?;
        let name = self.unused_name(wished)?;
        self.draft.push(Opcode::Sit { seat, name }).then_some(seat)
    }

    /// The name itself, or with the lowest number after it that tells it from the others.
    fn unused_name(&self, wished: &Name) -> Option<Name> {
        let stem: String = wished.as_str().chars().take(Name::MAX_CHARS - " 16".len()).collect();
        let numbered = (2..=SeatId::COUNT).map(|number| Name::new(&format!("{stem} {number}")));
        let mut names = std::iter::once(wished.clone()).chain(numbered);
        names.find(|name| self.world().seats().all(|(_, seat)| seat.name != *name))
    }

    pub(crate) fn vacate(&mut self, seat: SeatId) {
        if self.has_room() {
            self.drop_cargo(seat);
            self.draft.push(Opcode::Vacate { seat });
        }
    }

    pub(super) fn spawn(&mut self, seat: SeatId) -> bool {
        let starts = self.world().starts();
        let clear_starts = |counts: &dyn Fn(Option<SeatId>) -> bool| -> Vec<usize> {
            (0..starts.len()).filter(|&at| self.is_clear(starts[at].square, counts)).collect()
        };
        let is_enemy = |owner| !self.world().allegiance(seat, owner).is_friendly();
        let choices = [clear_starts(&|_| true), clear_starts(&is_enemy), clear_starts(&|_| false)];
        let best = choices.into_iter().find(|starts| !starts.is_empty()).unwrap_or_default();
        let start = self.rng.choice(best);
        start.is_some_and(|at| self.draft.push(Opcode::Spawn { seat, start: Small(at as u16) }))
    }

    /// Whether no tank or pillbox is near whose owner `counts`.
    fn is_clear(&self, start: Square, counts: &dyn Fn(Option<SeatId>) -> bool) -> bool {
        let tanks = self.world().seats().filter(|(_, seat)| seat.is_on_field());
        let tanks = tanks.map(|(id, seat)| (Some(id), seat.square, tank::START_CLEAR_OF_TANKS));
        let pillboxes = self.world().pillboxes().filter_map(|(_, pillbox)| {
            Some((pillbox.owner, pillbox.live_square()?, tank::START_CLEAR_OF_PILLBOXES))
        });
        !tanks
            .chain(pillboxes)
            .any(|(owner, at, near)| counts(owner) && at.axis_distance(start) <= near)
    }
}

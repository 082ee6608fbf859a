//! Mines passing from one keeper to another: to a player who is back, and to a monitor.

use super::{Minefield, has_lasted};
use crate::units::Square;
use crate::wire::{Malformed, Occupant, Packed, Reader, Secret, Writer};
use crate::world::World;

/// A minefield that names players by key, so that it holds whoever sits where.
#[derive(Clone, Debug, Default)]
pub(crate) struct Register {
    mines: Vec<Square>,
    holdings: Vec<Holding>,
}

#[derive(Clone, Debug)]
struct Holding {
    occupant: Occupant,
    mines: Vec<Square>,
}

impl Minefield {
    /// Some of the mines that other keepers are to be told of.
    pub(crate) fn next_handover(
        &mut self,
        most: usize,
        is_still_there: impl Fn(&Square) -> bool,
    ) -> Option<Secret> {
        self.untold.retain(|square| self.buried.contains_key(square) && is_still_there(square));
        if let Some(first) = self.untold.first() {
            let known_by = self.buried[first];
            let alike = self.untold.extract_if(.., |square| self.buried[square] == known_by);
            return Some(Secret::Mines { known_by, squares: alike.take(most).collect() });
        }
        let (occupant, mut squares) = self.estates.take_untold(most)?;
        squares.retain(is_still_there);
        Some(Secret::Estate { occupant, squares })
    }

    /// For mines that there was no room to seal.
    pub(crate) fn tell_later(&mut self, secret: &Secret) {
        match secret {
            Secret::Mine { square, .. } => self.untold.extend([square]),
            Secret::Mines { squares, .. } => self.untold.extend(squares),
            Secret::Estate { occupant, squares } => self.estates.tell_later(*occupant, squares),
            Secret::Words { .. } | Secret::GroupKey { .. } => {}
        }
    }

    /// For a monitor: these mines are live, and this player knows of them.
    pub(in crate::private) fn inherit(&mut self, world: &World, who: Occupant, mines: &[Square]) {
        mines.iter().for_each(|&square| _ = self.buried.entry(square).or_default());
        self.estates.keep(who, mines);
        self.settle_estates(world);
    }

    pub(super) fn settle_estates(&mut self, world: &World) {
        self.estates.note_occupants(world);
        for (seat, square) in self.estates.settle(world) {
            self.buried.entry(square).and_modify(|known_by| *known_by = known_by.with(seat));
            self.untold.insert(square);
        }
    }

    pub(super) fn tell_all_again(&mut self) {
        self.untold.extend(self.buried.keys());
        self.estates.tell_again();
    }

    pub(crate) fn register(&self, world: &World) -> Register {
        let absent = self.estates.iter().map(|(who, mines)| (who, mines.iter().copied().collect()));
        let seated = world.seats().map(|(id, seat)| {
            let known = self.buried.iter().filter(|(_, known_by)| known_by.contains(id));
            (seat.occupant, known.map(|(&square, _)| square).collect())
        });
        let holdings = absent.chain(seated).map(|(occupant, mines)| Holding { occupant, mines });
        Register {
            mines: self.buried.keys().copied().collect(),
            holdings: holdings.filter(|holding| !holding.mines.is_empty()).collect(),
        }
    }

    /// For a monitor: takes back what it had in the world as it was `then`, as far as that still
    /// holds, and passes it on.
    pub(crate) fn restore(&mut self, register: &Register, then: &World, now: &World) {
        if !then.is_same_game(now) {
            return;
        }
        let lasting = |mines: &[Square]| -> Vec<_> {
            mines.iter().copied().filter(|&square| has_lasted(square, then, now)).collect()
        };
        lasting(&register.mines).into_iter().for_each(|at| _ = self.buried.entry(at).or_default());
        for Holding { occupant, mines } in &register.holdings {
            self.inherit(now, *occupant, &lasting(mines));
        }
        self.tell_all_again();
    }
}

impl Register {
    pub(crate) fn len(&self) -> usize {
        self.mines.len()
    }
}

impl Packed for Register {
    fn pack(&self, writer: &mut Writer) {
        self.mines.pack(writer);
        self.holdings.pack(writer);
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        Ok(Self { mines: Packed::unpack(reader)?, holdings: Packed::unpack(reader)? })
    }
}

impl Packed for Holding {
    fn pack(&self, writer: &mut Writer) {
        self.occupant.pack(writer);
        self.mines.pack(writer);
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        Ok(Self { occupant: Packed::unpack(reader)?, mines: Packed::unpack(reader)? })
    }
}

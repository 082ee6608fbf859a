//! Mines passing from one keeper to another: to a player who is back, and to a monitor.

use super::{Minefield, is_unchanged};
use crate::units::Square;
use crate::wire::{Malformed, Occupant, Packed, Reader, Secret, Writer};
use crate::world::World;

/// A minefield that names players by key, so that it holds whoever sits where.
#[derive(Clone, Debug, Default)]
pub(crate) struct SavedMines {
    mines: Vec<Square>,
    holdings: Vec<PlayerMines>,
}

#[derive(Clone, Debug)]
struct PlayerMines {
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
        let (occupant, mut squares) = self.absent.take_untold(most)?;
        squares.retain(is_still_there);
        Some(Secret::AbsentMines { occupant, squares })
    }

    /// For mines that there was no room to seal.
    pub(crate) fn tell_later(&mut self, secret: &Secret) {
        match secret {
            Secret::Mine { square, .. } => self.untold.extend([square]),
            Secret::Mines { squares, .. } => self.untold.extend(squares),
            Secret::AbsentMines { occupant, squares } => self.absent.tell_later(*occupant, squares),
            Secret::Words { .. } | Secret::Ping { .. } | Secret::GroupKey { .. } => {}
        }
    }

    /// For a monitor: these mines are live, and this player knows of them.
    pub(in crate::private) fn keep_for_absent(
        &mut self,
        world: &World,
        who: Occupant,
        mines: &[Square],
    ) {
        for &square in mines.iter() {
            self.buried.entry(square).or_default();
        }
        self.absent.keep(who, mines);
        self.return_absent_mines(world);
    }

    pub(super) fn return_absent_mines(&mut self, world: &World) {
        self.absent.note_occupants(world);
        for (seat, square) in self.absent.settle(world) {
            self.buried.entry(square).and_modify(|known_by| *known_by = known_by.with(seat));
            self.untold.insert(square);
        }
    }

    pub(super) fn tell_all_again(&mut self) {
        self.untold.extend(self.buried.keys());
        self.absent.tell_again();
    }

    pub(crate) fn to_saved(&self, world: &World) -> SavedMines {
        let absent = self.absent.iter().map(|(who, mines)| (who, mines.iter().copied().collect()));
        let seated = world.seats().map(|(id, seat)| {
            let known = self.buried.iter().filter(|(_, known_by)| known_by.contains(id));
            (seat.occupant, known.map(|(&square, _)| square).collect())
        });
        let holdings =
            absent.chain(seated).map(|(occupant, mines)| PlayerMines { occupant, mines });
        SavedMines {
            mines: self.buried.keys().copied().collect(),
            holdings: holdings.filter(|holding| !holding.mines.is_empty()).collect(),
        }
    }

    /// For a monitor: takes back what it had in the world as it was `then`, as far as that still
    /// holds, and passes it on.
    pub(crate) fn restore(&mut self, saved: &SavedMines, then: &World, now: &World) {
        if !then.is_same_game(now) {
            return;
        }
        let lasting = |mines: &[Square]| -> Vec<_> {
            mines.iter().copied().filter(|&square| is_unchanged(square, then, now)).collect()
        };
        for at in lasting(&saved.mines) {
            self.buried.entry(at).or_default();
        }
        for PlayerMines { occupant, mines } in &saved.holdings {
            self.keep_for_absent(now, *occupant, &lasting(mines));
        }
        self.tell_all_again();
    }
}

impl SavedMines {
    pub(crate) fn len(&self) -> usize {
        self.mines.len()
    }
}

impl Packed for SavedMines {
    fn pack(&self, writer: &mut Writer) {
        self.mines.pack(writer);
        self.holdings.pack(writer);
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        Ok(Self { mines: Packed::unpack(reader)?, holdings: Packed::unpack(reader)? })
    }
}

impl Packed for PlayerMines {
    fn pack(&self, writer: &mut Writer) {
        self.occupant.pack(writer);
        self.mines.pack(writer);
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        Ok(Self { occupant: Packed::unpack(reader)?, mines: Packed::unpack(reader)? })
    }
}

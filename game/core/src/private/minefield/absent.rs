//! Whose mines a monitor is keeping. A seat goes to another, so it remembers them by key.

use std::collections::{BTreeSet, VecDeque};

use crate::ids::SeatId;
use crate::units::Square;
use crate::wire::Occupant;
use crate::world::World;

/// Beyond this, the mines of whoever left first stay live but are nobody's.
const MOST_ESTATES: usize = 64;

/// The mines that an absent player knew of.
struct AbsentPlayerMines {
    occupant: Occupant,
    mines: BTreeSet<Square>,
    /// Those that another monitor may not know to be this player's.
    untold: BTreeSet<Square>,
}

#[derive(Default)]
pub(super) struct MinesByAbsentPlayer {
    /// Who was last seen in each seat, since the world forgets that as it is vacated.
    occupants: [Occupant; SeatId::COUNT],
    /// Oldest first.
    absent: VecDeque<AbsentPlayerMines>,
}

impl MinesByAbsentPlayer {
    pub(super) fn note_occupants(&mut self, world: &World) {
        for (id, seat) in world.seats() {
            self.occupants[id.index()] = seat.occupant;
        }
    }

    pub(super) fn last_in(&self, seat: SeatId) -> Occupant {
        self.occupants[seat.index()]
    }

    /// Adds to what is kept for this player, as mines that every monitor knows to be theirs.
    pub(super) fn keep(&mut self, occupant: Occupant, mines: &[Square]) {
        match self.absent.iter_mut().find(|record| record.occupant == occupant) {
            Some(record) => {
                record.mines.extend(mines);
                for square in mines.iter() {
                    record.untold.remove(square);
                }
            }
            None if mines.is_empty() => {}
            None => {
                let mines = mines.iter().copied().collect();
                self.absent.push_back(AbsentPlayerMines {
                    occupant,
                    mines,
                    untold: BTreeSet::new(),
                });
                self.absent.drain(..self.absent.len().saturating_sub(MOST_ESTATES));
            }
        }
    }

    /// Gives up the mines of those who have a seat again.
    pub(super) fn settle(&mut self, world: &World) -> Vec<(SeatId, Square)> {
        let mut returned = Vec::new();
        self.absent.retain(|record| {
            let heir = world.seats().find(|(_, it)| it.occupant == record.occupant);
            if let Some((seat, _)) = heir {
                returned.extend(record.mines.iter().map(|&square| (seat, square)));
            }
            heir.is_none()
        });
        returned
    }

    pub(super) fn forget(&mut self, square: Square) {
        self.absent.retain_mut(|record| {
            record.mines.remove(&square);
            record.untold.remove(&square);
            !record.mines.is_empty()
        });
    }

    pub(super) fn tell_again(&mut self) {
        for record in self.absent.iter_mut() {
            record.untold.clone_from(&record.mines);
        }
    }

    pub(super) fn tell_later(&mut self, occupant: Occupant, mines: &[Square]) {
        let theirs = self.absent.iter_mut().filter(|record| record.occupant == occupant);
        for record in theirs {
            record.untold.extend(mines);
        }
    }

    pub(super) fn take_untold(&mut self, most: usize) -> Option<(Occupant, Vec<Square>)> {
        let record = self.absent.iter_mut().find(|record| !record.untold.is_empty())?;
        let untold = std::iter::from_fn(|| record.untold.pop_first());
        Some((record.occupant, untold.take(most).collect()))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Occupant, &BTreeSet<Square>)> {
        self.absent.iter().map(|record| (record.occupant, &record.mines))
    }
}

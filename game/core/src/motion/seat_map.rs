//! A value for each of some seats. Motion walks these many times a tick, which a tree makes slow.

use crate::ids::SeatId;

pub(super) struct SeatMap<T>([Option<(SeatId, T)>; SeatId::COUNT]);

impl<T> Default for SeatMap<T> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<T> SeatMap<T> {
    pub fn get(&self, seat: SeatId) -> Option<&T> {
        self.0[seat.index()].as_ref().map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, seat: SeatId) -> Option<&mut T> {
        self.0[seat.index()].as_mut().map(|(_, value)| value)
    }

    pub fn contains(&self, seat: SeatId) -> bool {
        self.get(seat).is_some()
    }

    /// Does nothing if the seat has no value.
    pub fn modify(&mut self, seat: SeatId, change: impl FnOnce(&mut T)) {
        if let Some(value) = self.get_mut(seat) {
            change(value);
        }
    }

    pub fn insert(&mut self, seat: SeatId, value: T) {
        self.0[seat.index()] = Some((seat, value));
    }

    pub fn remove(&mut self, seat: SeatId) -> Option<T> {
        self.0[seat.index()].take().map(|(_, value)| value)
    }

    pub fn retain(&mut self, keep: impl Fn(SeatId) -> bool) {
        for slot in &mut self.0 {
            if slot.as_ref().is_some_and(|(seat, _)| !keep(*seat)) {
                *slot = None;
            }
        }
    }

    /// In the order of the seats.
    pub fn iter(&self) -> impl Iterator<Item = (SeatId, &T)> {
        self.0.iter().filter_map(|slot| slot.as_ref().map(|(seat, value)| (*seat, value)))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (SeatId, &mut T)> {
        self.0.iter_mut().filter_map(|slot| slot.as_mut().map(|(seat, value)| (*seat, value)))
    }
}

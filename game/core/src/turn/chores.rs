//! Work that belongs to nobody. The world says what is due, and whoever holds the token does it.

use super::Author;

impl Author<'_> {
    pub(crate) fn do_chores(&mut self) {
        let now = self.world().clock();
        let abandoned = self.world().seats().filter(|(_, seat)| seat.is_abandoned(now));
        for seat in abandoned.map(|(id, _)| id).collect::<Vec<_>>() {
            self.vacate(seat);
        }
    }
}

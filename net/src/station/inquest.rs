//! Finding out who took in a false packet, and on which link it turned false.
//!
//! Every packet ends at its sender, so the sender is the one to notice. It sends its own mark round,
//! ahead of its bid. A station whose history contradicts that was *misled*: it bids below all
//! others, so the sender's version wins and it has to join afresh. The first of those and the
//! station before it are the suspects, since either may be lying about what it received.

use std::time::Duration;

use super::conduct::Lapse;
use super::control::{Control, Inquest, Word};
use super::{Key, Station};
use crate::{Application, Event, MAX_STATIONS, Offence, Reason, StationId};

/// A word whose author has gone stops here: after a full ring, and as many newcomers.
const MAX_HOPS: u8 = 2 * MAX_STATIONS as u8;

/// This station's part in an inquest, until the ring forms again.
#[derive(Debug, Default)]
pub(super) struct Testimony {
    /// Its own inquest, until that has been all the way round.
    open: Option<Inquest>,
    pub was_misled: bool,
    pub has_blamed: bool,
    was_blamed: bool,
}

impl<A: Application> Station<A> {
    /// Whether, since this was last asked, it has been falsely said to blame its predecessor.
    pub fn take_denial(&mut self) -> bool {
        std::mem::take(&mut self.denies_blaming)
    }

    pub fn on_denial(&mut self, successor: Key) {
        self.conduct.get_mut(successor).into_iter().for_each(|record| record.forget_blame());
    }

    /// Stops the ring, because others have been told what this station knows to be false. Only a
    /// packet is `traceable`: by the time of a commit the stations may stand in another order.
    pub(super) fn hold_inquest(&mut self, now: Duration, traceable: bool) {
        let Some(sender) = self.id_of(self.key) else { return };
        let (truth, last_sound) = (self.history.end(), traceable.then_some(sender));
        self.testimony.open = Some(Inquest { sender, truth, last_sound, suspects: None });
        self.reform(now, Some(Reason::Altered));
    }

    pub(super) fn is_holding_inquest(&self) -> bool {
        self.testimony.open.is_some()
    }

    /// Goes before each bid, since the last may have been lost.
    pub(super) fn repeat_inquest(&mut self) {
        if let Some(inquest) = self.testimony.open {
            self.send_word(Word::Inquest(inquest));
        }
    }

    pub(super) fn send_word(&mut self, word: Word) {
        self.send_control(&Control::Word { author: self.key, hops: 0, word });
    }

    pub(super) fn on_word(&mut self, now: Duration, author: Key, hops: u8, mut word: Word) {
        if !self.vigil.admits_word() {
            return;
        }
        let goes_on = author != self.key && hops < MAX_HOPS;
        let was_misled = self.testimony.was_misled;
        match &mut word {
            Word::Inquest(inquest) if author == self.key => self.close_inquest(now, *inquest),
            Word::Inquest(inquest) if self.is_member() => {
                if self.id_of(author) == Some(inquest.sender) {
                    self.testify(now, inquest);
                }
            }
            &mut Word::Finding([_, after]) if !goes_on => self.deny_if_false(after),
            &mut Word::Finding(suspects) => self.on_finding(now, suspects),
            &mut Word::Complaint { accused, offence } if goes_on => {
                self.on_complaint(now, author, accused, offence);
            }
            Word::Inquest(_) | Word::Complaint { .. } => {}
        }
        if goes_on {
            self.send_control(&Control::Word { author, hops: hops + 1, word });
        }
        if self.testimony.was_misled && !was_misled {
            // Any bid that it has made rests on the false packet.
            self.reform(now, Some(Reason::Altered));
        }
    }

    fn testify(&mut self, now: Duration, inquest: &mut Inquest) {
        if self.history.contradicts(inquest.sender, inquest.truth) {
            self.testimony.was_misled = true;
            self.name_suspects(now, inquest);
        } else if inquest.last_sound.is_some() {
            inquest.last_sound = self.id_of(self.key);
        }
    }

    /// It got the false version. If its predecessor says it had the true one, one of them lies.
    fn name_suspects(&mut self, now: Duration, inquest: &mut Inquest) {
        let last_sound = inquest.last_sound.take();
        let predecessor = self.predecessor().map(|it| it.id).filter(|&id| Some(id) == last_sound);
        let Some(suspects) = predecessor.zip(self.id_of(self.key)) else { return };
        inquest.suspects = Some(suspects.into());
        if !std::mem::replace(&mut self.testimony.has_blamed, true) {
            self.blame_predecessor(now, Lapse::Altered);
        }
    }

    fn close_inquest(&mut self, now: Duration, mut inquest: Inquest) {
        if self.testimony.open.take_if(|open| open.truth == inquest.truth).is_none() {
            return;
        }
        self.name_suspects(now, &mut inquest);
        if let Some(suspects) = inquest.suspects {
            self.send_word(Word::Finding(suspects));
            self.on_finding(now, suspects);
        }
    }

    fn on_finding(&mut self, now: Duration, suspects: [StationId; 2]) {
        let [Some(before), Some(after)] = suspects.map(|id| self.member(id)) else { return };
        if self.last_predecessor_of(after.id) != Some(before.id) {
            return;
        }
        self.app.event(now, Event::Suspected { offence: Offence::Altering, suspects: &suspects });
        self.deny_if_false(after.id);
        // Once a generation, so that a denial has time to come before the next.
        if before.key == self.key && !std::mem::replace(&mut self.testimony.was_blamed, true) {
            self.hold_against(now, after.key, Lapse::Blamed);
        }
    }

    fn deny_if_false(&mut self, blamer: StationId) {
        self.denies_blaming |= Some(blamer) == self.id_of(self.key) && !self.testimony.has_blamed;
    }
}

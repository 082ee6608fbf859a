//! Telling the ring of a grudge, and knowing whom to drop. The dropping is up to the wiring.

use std::collections::BTreeSet;
use std::time::Duration;

use super::conduct::{Lapse, Record};
use super::control::Word;
use super::history::{History, Member};
use super::{Key, Station};
use crate::{Application, Event, Offence};

/// How often the application is asked who is unwelcome.
const REVIEW_PERIOD: Duration = Duration::from_millis(250);
/// An unwelcome station has this many silences in which to leave by itself.
const NOTICE: u32 = 2;

/// A member that this station wants off the ring.
#[derive(Debug)]
pub(crate) struct Case {
    pub accused: Key,
    /// The other members that say they do too. `None` if it is unwelcome, which all should know.
    pub fellows: Option<BTreeSet<Key>>,
    /// Another station should be given the chance to see what this one has.
    pub needs_witness: bool,
}

impl<A: Application> Station<A> {
    pub fn cases(&self) -> Vec<Case> {
        let case = |(accused, record): (Key, &Record)| {
            let members = record.complainers.iter().copied().filter(|&key| self.has_member(key));
            let fellows = (!record.has_overstayed).then(|| members.collect());
            Case { accused, fellows, needs_witness: record.needs_witness }
        };
        let is_open = |&(key, record): &(Key, &Record)| {
            (record.grudge.is_some() || record.has_overstayed)
                && key != self.key
                && self.has_member(key)
        };
        self.conduct.iter().filter(is_open).map(case).collect()
    }

    /// Whether it has made or heard a complaint since this was last asked.
    pub fn take_new_complaint(&mut self) -> bool {
        std::mem::take(&mut self.has_new_complaint)
    }

    /// It has left its place beside the `accused` to another.
    pub fn made_way_for_witness(&mut self, accused: Key) {
        self.conduct.get_mut(accused).into_iter().for_each(|record| record.needs_witness = false);
    }

    /// Whether it has a reason of its own to agree that a station be dropped.
    pub fn shuns(&self, key: Key) -> bool {
        self.conduct.get(key).is_some_and(Record::is_shunned)
    }

    /// It is closing the ring over a station. If it shuns that one, that is for good.
    pub fn close_over(&mut self, key: Key) {
        self.conduct.get_mut(key).into_iter().for_each(|it| it.is_barred |= it.is_shunned());
    }

    /// Whether to have no link with a station. Only a member has a right to a second witness.
    pub fn bars(&self, key: Key) -> bool {
        let is_outsider = || self.id_of(key).is_none();
        self.conduct.get(key).is_some_and(|it| it.is_barred || it.grudge.is_some() && is_outsider())
    }

    pub(super) fn hold_against(&mut self, now: Duration, key: Key, lapse: Lapse) {
        let Some(offence) = self.conduct.open(now, key).note(now, lapse) else { return };
        self.report_complaint(now, key, offence);
        self.send_word(Word::Complaint { accused: key, offence });
        self.calls_vote |= self.is_cabled;
    }

    /// A complaint may have been lost in a stoppage, and a newcomer has heard none.
    pub(super) fn repeat_complaints(&mut self) {
        let grudge = |key| Some((key, self.conduct.get(key)?.grudge?));
        let grudges: Vec<_> = self.members().filter_map(grudge).collect();
        for (accused, offence) in grudges {
            self.send_word(Word::Complaint { accused, offence });
        }
    }

    pub(super) fn on_complaint(&mut self, now: Duration, by: Key, accused: Key, offence: Offence) {
        self.conduct.get_mut(by).into_iter().for_each(Record::forget_bids);
        let is_among_members = by != accused && self.has_member(by) && self.has_member(accused);
        if is_among_members && self.conduct.open(now, accused).hear_complaint(now, by, offence) {
            self.report_complaint(now, accused, offence);
        }
    }

    /// Asks the application who is unwelcome, if that is due, and calls any vote that is needed.
    pub(super) fn review(&mut self, now: Duration) {
        if now >= self.next_review {
            self.next_review = now + REVIEW_PERIOD;
            self.conduct.forget_the_old(now);
            for member in self.history.roster().to_vec() {
                self.review_welcome(now, member);
            }
        }
        if self.generation().is_some() && std::mem::take(&mut self.calls_vote) {
            self.reform(now, None);
        }
    }

    /// On cables, one bit for the number of each member that it wants dropped.
    pub(super) fn votes(&self) -> u64 {
        let cases = if self.is_cabled { self.cases() } else { Vec::new() };
        let accused = cases.iter().filter_map(|case| self.id_of(case.accused));
        accused.fold(0, |votes, id| votes | 1 << id.index())
    }

    /// It is about to adopt what was `resent`, which may leave an offender out.
    pub(super) fn note_departures(&mut self, now: Duration, resent: &History) {
        let roster = self.history.roster().to_vec();
        let remaining = if resent.roster().is_empty() { &roster } else { resent.roster() };
        let stations = roster.len();
        for &Member { id, key } in &roster {
            let is_me = key == self.key;
            let is_gone = match is_me {
                true => remaining.len() == 1 && stations > 1,
                false => remaining.iter().all(|member| member.key != key),
            };
            let Some(record) = self.conduct.get_mut(key) else { continue };
            let conviction = record.conviction(now, stations).filter(|_| is_gone);
            record.is_barred = conviction.is_some();
            if let Some(offence) = conviction {
                self.app.event(now, Event::Dropped { station: id, offence });
                if is_me {
                    self.conduct.forget(key);
                }
            }
        }
    }

    fn review_welcome(&mut self, now: Duration, Member { id, key }: Member) {
        if self.app.unwelcome(id) {
            let notice = NOTICE * self.patience();
            let record = self.conduct.open(now, key);
            if now >= *record.unwelcome_since.get_or_insert(now) + notice && !record.has_overstayed
            {
                record.has_overstayed = true;
                self.calls_vote |= self.is_cabled;
            }
        } else if let Some(record) = self.conduct.get_mut(key) {
            (record.unwelcome_since, record.has_overstayed) = (None, false);
        }
    }

    fn report_complaint(&mut self, now: Duration, accused: Key, offence: Offence) {
        self.has_new_complaint = true;
        // Of an alteration the inquest has told already, and fairly: it names both ends of the link.
        if let Some(id) = self.id_of(accused).filter(|_| offence != Offence::Altering) {
            self.app.event(now, Event::Suspected { offence, suspects: &[id] });
        }
    }
}

//! Who has accused whom of cheating, and what comes of it.
//!
//! It goes by key, so that nobody gains a voice by running more stations under one, or loses a
//! warning by joining again.

use std::collections::BTreeSet;

use super::{Expulsion, World};
use crate::identity::Fingerprint;
use crate::ids::StationId;
use crate::units::{GameTime, Ticks};

const LEAST_ACCUSERS: usize = 2;
/// What a station does for this long after its warning is not held against it.
const GRACE: Ticks = Ticks::seconds(5.0);
/// So many of the latest warnings are remembered.
const MOST_WARNINGS: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct CheatVotes {
    /// Those that have yet to come to a verdict.
    pub(super) accusations: BTreeSet<Accusation>,
    pub(super) warnings: Vec<Warning>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Accusation {
    pub(super) against: Fingerprint,
    pub(super) by: Fingerprint,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Warning {
    pub(super) key: Fingerprint,
    /// Each round has its own clock.
    pub(super) round: u64,
    pub(super) at: GameTime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Warning,
    Removal,
}

impl World {
    pub(crate) fn has_warned(&self, key: Fingerprint) -> bool {
        self.participants.cheat_votes.warnings.iter().any(|warning| warning.key == key)
    }

    pub(crate) fn is_in_grace(&self, station: StationId) -> bool {
        let key = self.key_of(station);
        let mut warnings = self.participants.cheat_votes.warnings.iter();
        warnings
            .any(|it| Some(it.key) == key && it.round == self.id() && self.clock() < it.at + GRACE)
    }

    /// What would follow if `accuser` now accused this station. It takes more than half of the
    /// others, so that a few liars cannot clear a large game.
    pub(crate) fn verdict_on(&self, accused: StationId, accuser: StationId) -> Option<Verdict> {
        let accusation @ Accusation { against, .. } = self.new_accusation(accused, accuser)?;
        let mut others = self.voters();
        others.remove(&against);
        let accusations = others.iter().map(|&by| Accusation { against, by });
        let made = accusations.filter(|it| {
            *it == accusation || self.participants.cheat_votes.accusations.contains(it)
        });
        let verdict = if self.has_warned(against) { Verdict::Removal } else { Verdict::Warning };
        (made.count() >= LEAST_ACCUSERS.max(others.len() / 2 + 1)).then_some(verdict)
    }

    /// Says whether the accusation counts. One that has been made already does not.
    pub(super) fn accuse(&mut self, accused: StationId, accuser: StationId) -> bool {
        let Some(accusation) = self.new_accusation(accused, accuser) else { return false };
        let (verdict, here) = (self.verdict_on(accused, accuser), self.voters());
        let warning = Warning { key: accusation.against, round: self.id(), at: self.clock() };
        let CheatVotes { accusations, warnings } = &mut self.participants.cheat_votes;
        accusations.insert(accusation);
        accusations.retain(|it| here.contains(&it.by) && here.contains(&it.against));
        accusations.retain(|it| verdict.is_none() || it.against != accusation.against);
        match verdict {
            Some(Verdict::Warning) => {
                warnings.push(warning);
                warnings.drain(..warnings.len().saturating_sub(MOST_WARNINGS));
            }
            Some(Verdict::Removal) => self.expel(accused, Expulsion::Cheating),
            None => {}
        }
        true
    }

    fn new_accusation(&self, accused: StationId, accuser: StationId) -> Option<Accusation> {
        let key = |station| self.key_of(station).filter(|_| self.may_act(station));
        let accusation = Accusation { against: key(accused)?, by: key(accuser)? };
        let is_new = accusation.by != accusation.against
            && !self.participants.cheat_votes.accusations.contains(&accusation);
        (is_new && !self.is_in_grace(accused) && !self.is_over()).then_some(accusation)
    }

    /// Players and monitors. Anyone can bring spectators.
    fn voters(&self) -> BTreeSet<Fingerprint> {
        self.admitted().filter(|it| it.may_act()).map(|it| it.key).collect()
    }
}

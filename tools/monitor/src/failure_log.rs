//! The log of failures: what went wrong, who was lost by it, and whether they are back.

use std::time::SystemTime;

use std::time::Duration;

use bolo_core::peer::IncidentKind;
use bolo_core::session::Member;
use bolo_runtime::RingIncident;
use bolo_text::InWords;
use serde::{Deserialize, Serialize};

const MOST_FAILURES: usize = 50;
/// For a player who dropped out while the ring ran on, as a remote does.
const DROPPED_OUT: &str = "a player's connection was lost";

/// It is kept in the state file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Failure {
    pub unix_time: u64,
    pub cause: String,
    /// How long it stopped the ring. None if this station has not seen that run again.
    pub lasted: Option<Duration>,
    pub stopped_ring: bool,
    pub lost: Vec<LostMember>,
    /// Of the incident that it tells of, if that was in this run.
    #[serde(skip)]
    serial: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LostMember {
    id: String,
    pub name: String,
    pub back_unix_time: Option<u64>,
}

impl From<&Member> for LostMember {
    fn from(member: &Member) -> Self {
        Self { id: member.id.to_string(), name: member.name.to_string(), back_unix_time: None }
    }
}

/// Writes the log from what the station reports.
#[derive(Default)]
pub(crate) struct FailureTracker {
    /// Incidents with lower serials have been logged.
    next_serial: u64,
    /// Who was in the game at the last update.
    present: Vec<Member>,
}

impl FailureTracker {
    /// `members` is None while the station has no world to tell by.
    pub fn update(
        &mut self,
        log: &mut Vec<Failure>,
        incidents: &[RingIncident],
        members: Option<Vec<Member>>,
        now: u64,
    ) {
        let mut just_lost = Vec::new();
        for incident in incidents {
            just_lost.extend(self.log_incident(log, incident));
        }
        let is_lost = |member: &Member| just_lost.iter().any(|lost: &&Member| lost.id == member.id);
        self.present.retain(|it| !is_lost(it));
        if let Some(mut members) = members {
            // `members` may be from just before these were lost.
            members.retain(|it| !is_lost(it));
            self.log_members(log, members, now);
        }
        log.drain(..log.len().saturating_sub(MOST_FAILURES));
    }

    /// Adds or updates the incident's entry. Gives the lost members that it did not yet have.
    fn log_incident<'a>(
        &mut self,
        log: &mut Vec<Failure>,
        RingIncident { when, incident }: &'a RingIncident,
    ) -> &'a [Member] {
        let serial = Some(incident.serial);
        if incident.serial >= self.next_serial {
            self.next_serial = incident.serial + 1;
            log.push(Failure { unix_time: unix_time(*when), serial, ..Failure::default() });
        }
        let unfinished = log.iter_mut().find(|it| it.serial == serial && it.lasted.is_none());
        let Some(failure) = unfinished else { return &[] };
        let cable_break = incident.cable_break.as_ref().map(InWords::in_words);
        failure.cause = cable_break.unwrap_or_else(|| incident.kind.in_words());
        failure.lasted = incident.lasted;
        failure.stopped_ring = matches!(incident.kind, IncidentKind::Failure(_));
        let just_lost = incident.lost.get(failure.lost.len()..).unwrap_or_default();
        failure.lost.extend(just_lost.iter().map(LostMember::from));
        just_lost
    }

    /// Logs who has dropped out with no failure of the ring, and who is back.
    fn log_members(&mut self, log: &mut Vec<Failure>, members: Vec<Member>, now: u64) {
        let (away, present): (Vec<_>, Vec<_>) = members.into_iter().partition(|it| it.is_away);
        let before = std::mem::replace(&mut self.present, present);
        let dropped = before.iter().filter(|it| away.iter().any(|away| away.id == it.id));
        let lost = Vec::from_iter(dropped.map(LostMember::from));
        if !lost.is_empty() {
            let (cause, lasted) = (DROPPED_OUT.to_owned(), Some(Duration::ZERO));
            log.push(Failure { unix_time: now, cause, lasted, lost, ..Failure::default() });
        }
        let ids = Vec::from_iter(self.present.iter().map(|it| it.id.to_string()));
        for lost in log.iter_mut().flat_map(|failure| &mut failure.lost) {
            if ids.contains(&lost.id) {
                lost.back_unix_time.get_or_insert(now);
            }
        }
    }
}

/// In seconds.
pub(crate) fn unix_time(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs()
}

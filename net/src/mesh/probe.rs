//! Asking after a station on a connection of its own, which no ring notices.

use std::net::SocketAddr;
use std::time::Duration;

use super::directory::{Health, Listing};
use super::merge::Rank;
use super::message::{Lineage, Message, Report};
use super::{LinkId, MAX_LINKS, Mesh, is_due};
use crate::station::Key;
use crate::{Application, Error, MAX_RANK_BYTES, Reason};

/// For an answer from a member of a stopped ring, on top of that ring's slack.
pub(super) const ANSWER_PATIENCE: Duration = Duration::from_millis(600);
/// Long enough for TCP to repeat a lost SYN once.
pub(super) const DIAL_PATIENCE: Duration = Duration::from_secs(2);
const ENQUIRY_PATIENCE: Duration = Duration::from_secs(5);
/// A ring that is only taking in a newcomer is running again before this.
const FIRST_ROLL_CALL: Duration = Duration::from_millis(100);
const ROLL_CALL_PAUSE: Duration = Duration::from_millis(300);
/// How many stations on either side a roll call takes in.
const ROLL_CALL_REACH: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    /// A newcomer's first call, to any member.
    Enquiry,
    /// Is this station of a stopped ring still there?
    RollCall(Key),
    /// Is this lost station on a greater ring?
    Search,
    /// Could this station be a neighbour?
    Vetting { call_back: bool },
    /// For `asker`, which waits on `link`.
    CallBack { link: LinkId, asker: Key, invites: Option<bool> },
}

#[derive(Debug)]
pub(super) struct Probe {
    pub purpose: Purpose,
    pub addr: SocketAddr,
    pub until: Duration,
}

impl<A: Application> Mesh<A> {
    pub(super) fn probe(&mut self, now: Duration, addr: SocketAddr, purpose: Purpose) {
        let patience = match purpose {
            Purpose::RollCall(_) => ANSWER_PATIENCE,
            Purpose::Search | Purpose::CallBack { .. } => DIAL_PATIENCE,
            Purpose::Vetting { call_back: false } => DIAL_PATIENCE,
            Purpose::Enquiry | Purpose::Vetting { call_back: true } => ENQUIRY_PATIENCE,
        };
        let is_merging = matches!(purpose, Purpose::Search | Purpose::Vetting { .. });
        let probe = Message::Probe {
            from: self.directory.me,
            lineage: self.lineage,
            is_member: self.station.is_member(),
            call_back: purpose == Purpose::Vetting { call_back: true },
            rank: is_merging.then(|| self.rank()).flatten(),
        };
        let link = self.dial(addr, probe);
        self.probes.insert(link, Probe { purpose, addr, until: now + patience + self.slack() });
    }

    /// Finds out afresh whether a peer answers, unless it is already known not to.
    pub(super) fn call_roll(&mut self, now: Duration, key: Key) {
        let Some(peer) = self.directory.get_mut(key).filter(|peer| peer.is_up()) else { return };
        peer.health = Health::Untried;
        let (addr, purpose) = (peer.listing.addr, Purpose::RollCall(key));
        if self.probes.values().all(|probe| probe.purpose != purpose) {
            self.probe(now, addr, purpose);
        }
    }

    pub(super) fn cancel_probes(&mut self, unwanted: impl Fn(Purpose) -> bool) {
        while let Some((&link, _)) = self.probes.iter().find(|(_, it)| unwanted(it.purpose)) {
            self.close(link);
        }
    }

    /// When a ring that stopped `now` is to be asked who is still there.
    pub(super) fn first_roll_call(&self, now: Duration) -> Duration {
        let has_waited = self.station.failure() == Some(Reason::Silence);
        if has_waited { now } else { now + FIRST_ROLL_CALL + 2 * self.slack() }
    }

    pub(super) fn tick_probes(&mut self, now: Duration) {
        while let Some((link, addr)) = (self.probes.iter_mut())
            .find_map(|(&link, it)| is_due(&mut it.until, now).then_some((link, it.addr)))
        {
            self.end_probe(now, link, Err(Error::TimedOut(addr)));
        }
        if let Some(lost) = self.lost.take_due(now) {
            self.probe(now, lost.addr, Purpose::Search);
        }
        // Asking the near ones all at once finds several dead in the time that one would take.
        if let Some(stop) = self.stop.as_mut().filter(|stop| stop.roll_call <= now) {
            stop.roll_call = now + ROLL_CALL_PAUSE;
            let up = if self.station.is_member() { self.directory.up() } else { Vec::new() };
            let near = up.iter().take(ROLL_CALL_REACH).chain(up.iter().rev().take(ROLL_CALL_REACH));
            near.for_each(|listing| self.call_roll(now, listing.key));
        }
    }

    pub(super) fn end_probe(&mut self, now: Duration, id: LinkId, result: Result<Report, Error>) {
        let Some(Probe { purpose, addr, .. }) = self.probes.remove(&id) else { return };
        self.close(id);
        if let (Purpose::Search, Ok(report)) = (purpose, &result) {
            return self.on_sighting(now, addr, report.clone());
        }
        let result = result.and_then(|report| match self.is_akin(report.lineage) {
            true => Ok(report),
            false => Err(Error::Refused(addr)),
        });
        let from = |key| result.as_ref().ok().filter(|report| report.from.key == key);
        match purpose {
            Purpose::Enquiry => self.on_enquiry_ended(now, result),
            Purpose::Vetting { .. } => self.on_vetted(now, result.ok()),
            Purpose::Search => {}
            Purpose::CallBack { link, asker, invites } => {
                let report =
                    Report { unreachable: from(asker).is_none(), invites, ..self.report(asker) };
                self.dismiss(link, Message::Report(report));
            }
            Purpose::RollCall(key) => {
                let health = match from(key) {
                    None => Health::Unreachable,
                    Some(report) if report.apart && self.station.is_member() => Health::Apart,
                    Some(_) => Health::Answers,
                };
                self.on_roll_called(now, key, health);
            }
        }
    }

    pub(super) fn on_probe(&mut self, now: Duration, id: LinkId, probe: Message) {
        let Message::Probe { from, lineage, is_member, call_back, rank } = probe else { return };
        let is_akin = self.is_akin(lineage);
        if is_akin && is_member && self.station.is_member() && self.is_apart(from.key) {
            // It may be the only one of the two parts that knows where the other is.
            self.lost.remember(now, [from]);
        }
        let theirs = rank.filter(|_| is_akin && self.is_apart(from.key));
        let invites = theirs.and_then(|theirs| {
            let until = now + 2 * self.station.patience();
            self.arbiter.answer((&self.rank()?, &theirs), &self.station.app, until)
        });
        let is_asking_again =
            |probe: &Probe| matches!(probe.purpose, Purpose::CallBack { link, .. } if link == id);
        if !(is_akin && call_back) {
            let mut report = Report { invites, ..self.report(from.key) };
            // A roll call has no use for these, and another ring no right to them.
            if !(is_akin && (report.apart || !is_member)) {
                report.ring.clear();
                report.rank = report.rank.map(|rank| Rank { app: None, ..rank });
            }
            self.dismiss(id, Message::Report(report));
        } else if self.links.len() < MAX_LINKS && !self.probes.values().any(is_asking_again) {
            self.probe(now, from.addr, Purpose::CallBack { link: id, asker: from.key, invites });
        } else {
            self.close(id);
        }
    }

    /// Whether a station that takes itself for a member is not one of this ring.
    pub(super) fn is_apart(&self, key: Key) -> bool {
        if self.station.generation().is_some() {
            !self.station.has_member(key) && !self.is_neighbour(key)
        } else if self.directory.get(key).is_some() {
            false
        } else {
            // One that is on its way in cannot know everyone yet, but knows whom it has left.
            self.station.is_member() || self.lost.listings().any(|lost| lost.key == key)
        }
    }

    /// `None` unless this station is on a ring.
    pub(super) fn rank(&self) -> Option<Rank> {
        let least_key = self.station.members().min().filter(|_| !self.successor.is_adrift())?;
        let stations = self.station.members().count() as u8;
        let (has_state, kept_going) = (self.station.has_state(), !self.station.fell_behind());
        let bounded = |rank: Vec<u8>| if rank.len() <= MAX_RANK_BYTES { rank } else { Vec::new() };
        let app = self.station.app.rank().map(bounded);
        Some(Rank { has_state, app, stations, kept_going, least_key })
    }

    fn is_akin(&self, other: Option<Lineage>) -> bool {
        self.lineage.zip(other).is_none_or(|(ours, theirs)| ours == theirs)
    }

    fn report(&self, prober: Key) -> Report {
        let is_on_ring = |listing: &Listing| self.station.has_member(listing.key);
        Report {
            from: self.directory.me,
            lineage: self.lineage,
            rank: self.rank(),
            invites: None,
            is_running: self.station.generation().is_some(),
            is_ready: self.station.app.is_ready(),
            apart: self.is_apart(prober),
            unreachable: false,
            ring: self.directory.listings().into_iter().filter(is_on_ring).collect(),
            is_public: self.admission.is_public(),
        }
    }
}

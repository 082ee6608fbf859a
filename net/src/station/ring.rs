//! What a station knows of its ring: the history, the members, and the order that they stood in.

use std::time::Duration;

use super::control::Ballot;
use super::history::{History, HistoryEntry, HistoryPosition, Member, NodeId};
use crate::{Application, Event, StationId};

/// What chooses a station's successor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wiring {
    /// The station does, so the ring can close over an offender.
    Dialled,
    /// The cables do, so an offender is dropped by a vote.
    Fixed,
}

/// Whether a station brings its history to the next ring that forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum HistoryUse {
    Offered,
    /// So that another ring takes it in as a newcomer.
    SetAside,
}

/// The ring as it stood when it last ran.
#[derive(Debug)]
pub(super) struct LastRun {
    pub generation: Ballot,
    pub order: Vec<StationId>,
}

/// Owns the history, and delivers each entry of it to the application once.
#[derive(Debug)]
pub(crate) struct RingState {
    node: NodeId,
    wiring: Wiring,
    history: History,
    history_use: HistoryUse,
    /// The last entry is this station's own packet, which has yet to come back and be delivered.
    is_awaiting_own: bool,
    last_run: Option<LastRun>,
    /// Some member's application was ready when the ring last formed.
    had_state: bool,
}

impl RingState {
    pub(super) fn new(node: NodeId, wiring: Wiring, history: History) -> Self {
        Self {
            node,
            wiring,
            history,
            history_use: HistoryUse::Offered,
            is_awaiting_own: false,
            last_run: None,
            had_state: false,
        }
    }

    pub fn node(&self) -> NodeId {
        self.node
    }

    pub fn has_joined(&self) -> bool {
        !self.roster().is_empty()
    }

    /// Whether it has a history and means to keep it.
    pub fn is_member(&self) -> bool {
        self.has_joined() && !self.is_set_aside()
    }

    /// The stations of its ring; none unless it [is a member](Self::is_member) of one.
    pub fn members(&self) -> impl Iterator<Item = NodeId> {
        self.roster().iter().filter(|_| !self.is_set_aside()).map(|member| member.node)
    }

    pub fn has_member(&self, node: NodeId) -> bool {
        self.members().any(|member| member == node)
    }

    pub fn id_of(&self, node: NodeId) -> Option<StationId> {
        self.roster().iter().find(|member| member.node == node).map(|member| member.id)
    }

    /// The other station that came before this member when the ring last ran.
    pub fn last_predecessor_of(&self, id: StationId) -> Option<StationId> {
        let order = &self.last_run.as_ref()?.order;
        let backwards = order.iter().rev().chain(order.last());
        backwards.copied().skip_while(|&other| other != id).nth(1).filter(|&other| other != id)
    }

    pub(super) fn wiring(&self) -> Wiring {
        self.wiring
    }

    pub(super) fn history(&self) -> &History {
        &self.history
    }

    pub(super) fn roster(&self) -> &[Member] {
        self.history.roster()
    }

    pub(super) fn own_id(&self) -> Option<StationId> {
        self.id_of(self.node)
    }

    pub(super) fn member(&self, id: StationId) -> Option<Member> {
        self.roster().iter().copied().find(|member| member.id == id)
    }

    /// The member whose packets this station forwarded when the ring last ran.
    pub(super) fn predecessor(&self) -> Option<Member> {
        self.member(self.last_predecessor_of(self.own_id()?)?)
    }

    pub(super) fn last_run(&self) -> Option<&LastRun> {
        self.last_run.as_ref()
    }

    pub(super) fn had_state(&self) -> bool {
        self.had_state
    }

    pub(super) fn is_set_aside(&self) -> bool {
        self.history_use == HistoryUse::SetAside
    }

    /// The end of the history that it brings to a new ring, if it brings one.
    pub(super) fn offer(&self) -> Option<HistoryPosition> {
        self.is_member().then(|| self.history.end())
    }

    /// The index in the history of the next packet that is due to arrive.
    pub(super) fn next_packet_index(&self) -> u64 {
        self.history.end().length.0.wrapping_sub(self.is_awaiting_own.into())
    }

    pub(super) fn is_awaiting_own(&self) -> bool {
        self.is_awaiting_own
    }

    /// Whether this is the packet that it is waiting to have back.
    pub(super) fn is_awaited(&self, is_last: bool, returned: &[u8]) -> bool {
        let Some(HistoryEntry::Packet { last, payload, .. }) = self.history.last() else {
            debug_assert!(!self.is_awaiting_own, "an awaited packet is the last entry");
            return false;
        };
        self.is_awaiting_own && *last == is_last && payload == returned
    }

    pub(super) fn set_aside(&mut self) {
        self.history_use = HistoryUse::SetAside;
    }

    pub(super) fn offer_again(&mut self) {
        self.history_use = HistoryUse::Offered;
    }

    /// Starts a history, with this station as number 0.
    pub(super) fn found(&mut self, now: Duration, app: &mut impl Application) {
        debug_assert!(!self.has_joined(), "only a new station founds a ring");
        let me = StationId::from_low_bits(0);
        self.history.push(HistoryEntry::Roster(vec![Member { id: me, node: self.node }]));
        tracing::info!("founded a ring");
        app.event(now, Event::Joined { me, members: &[me], founder: true });
    }

    /// Adds a packet that this station is sending. It is delivered when it has come back.
    pub(super) fn push_own(&mut self, me: StationId, last: bool, payload: Vec<u8>) {
        debug_assert!(!self.is_awaiting_own, "a station has one packet in flight at most");
        self.history.push_packet(me, last, payload);
        self.is_awaiting_own = true;
    }

    /// Delivers this station's own packet, if one is in flight.
    pub(super) fn deliver_own(&mut self, now: Duration, app: &mut impl Application) {
        if std::mem::take(&mut self.is_awaiting_own) {
            self.deliver_last(now, app);
        }
    }

    /// Adds and delivers another station's packet.
    pub(super) fn deliver_packet(
        &mut self,
        now: Duration,
        from: StationId,
        last: bool,
        payload: &[u8],
        app: &mut impl Application,
    ) {
        debug_assert!(!self.is_awaiting_own, "nothing overtakes a station's own packet");
        self.history.push_packet(from, last, payload.to_vec());
        self.deliver_last(now, app);
    }

    /// Adds and delivers the entries of `resent` that it lacks.
    pub(super) fn catch_up(&mut self, now: Duration, resent: &History, app: &mut impl Application) {
        let missing = resent.since(self.history.end());
        debug_assert!(missing.is_some(), "the commit was checked to continue this history");
        for entry in missing.into_iter().flatten() {
            if let HistoryEntry::Roster(members) = entry {
                log_changes(self.roster(), members);
            }
            self.history.push(entry.clone());
            self.deliver_last(now, app);
        }
    }

    /// Joins as a newcomer. It delivers none of what was `resent`, but keeps it: if the commit gets
    /// no further, this station may be the one that has to bring the others up to date.
    pub(super) fn join(
        &mut self,
        now: Duration,
        me: StationId,
        resent: History,
        app: &mut impl Application,
    ) {
        let members = ids(resent.roster());
        let again = self.has_joined();
        tracing::info!(station = %me, stations = members.len(), again, "joined a ring");
        (self.history, self.is_awaiting_own) = (resent, false);
        self.offer_again();
        app.event(now, Event::Joined { me, members: &members, founder: false });
    }

    pub(super) fn on_formed(&mut self, run: LastRun, has_state: bool) {
        (self.last_run, self.had_state) = (Some(run), has_state);
    }

    fn deliver_last(&self, now: Duration, app: &mut impl Application) {
        match self.history.last() {
            Some(HistoryEntry::Packet { from, payload, .. }) => {
                app.event(now, Event::Packet { from: *from, payload });
            }
            Some(HistoryEntry::Roster(members)) => {
                app.event(now, Event::Roster { members: &ids(members) });
            }
            None => debug_assert!(false, "an entry is added before it is delivered"),
        }
    }
}

fn ids(members: &[Member]) -> Vec<StationId> {
    members.iter().map(|member| member.id).collect()
}

fn log_changes(old: &[Member], new: &[Member]) {
    for member in old.iter().filter(|member| !new.contains(member)) {
        tracing::info!(station = %member.id, stations = new.len(), "a station is gone");
    }
    for member in new.iter().filter(|member| !old.contains(member)) {
        tracing::info!(station = %member.id, stations = new.len(), "a station joined");
    }
}

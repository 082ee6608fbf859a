//! Finding a station whose world has gone wrong.
//!
//! About once a second somebody calls an audit, which carries its digest at that place in the
//! order. While all agree, that is all that is sent. One that differs says so with its own digest,
//! and then everyone on the ring does. Remotes do not vote, and are bound by the result.
//! The next audit closes the poll, at the same place for all.

use crate::ids::StationId;
use crate::units::{GameTime, Ticks};
use crate::wire::Opcode;
use crate::world::World;

const AUDIT_INTERVAL: Ticks = Ticks::seconds(1.0);
/// A station that has had this many turns since the last vote has seen a whole lap with none.
const TURNS_TO_CLOSE: u32 = 2;

/// Compares this station's digest with the others'.
#[derive(Default)]
pub(crate) struct DesyncDetector {
    poll: Option<DigestPoll>,
    called_at: GameTime,
    quiet_turns: u32,
}

struct DigestPoll {
    seq: u64,
    own: u32,
    /// The vote of the station that called the audit comes first.
    votes: Vec<(StationId, u32)>,
}

impl DesyncDetector {
    /// `world` is as it was before the packet. If this closes a poll that `me` lost, it gives the
    /// place in the order at which the digests differed.
    pub(crate) fn on_packet(
        &mut self,
        world: &World,
        (from, packet): (StationId, &[Opcode]),
        me: StationId,
        now: GameTime,
    ) -> Option<u64> {
        let opcode =
            packet.iter().find(|op| matches!(op, Opcode::Audit { .. } | Opcode::Vote { .. }))?;
        self.quiet_turns = 0;
        match (opcode, &mut self.poll) {
            (&Opcode::Audit { digest }, poll) => {
                let (seq, own) = (world.seq(), world.digest().short());
                self.called_at = now;
                let closed = poll.replace(DigestPoll { seq, own, votes: vec![(from, digest)] })?;
                let mut voters = world.stations().to_vec();
                // A spectator's vote asks for a poll, but cannot make anyone else wrong.
                voters.retain(|&station| world.may_act(station));
                let is_bound = closed.vote_of(me).is_some() || world.is_remote(me);
                (is_bound && closed.was_lost(&voters)).then_some(closed.seq)
            }
            (&Opcode::Vote { digest }, Some(poll)) if poll.vote_of(from).is_none() => {
                poll.votes.push((from, digest));
                None
            }
            _ => None,
        }
    }

    /// What this station has to say in its turn, with `world` as it was before it.
    pub(crate) fn next_opcode(
        &mut self,
        world: &World,
        me: StationId,
        now: GameTime,
    ) -> Option<Opcode> {
        self.quiet_turns = self.quiet_turns.saturating_add(1);
        match self.poll.as_ref().filter(|poll| poll.is_contested()) {
            Some(poll) if poll.vote_of(me).is_none() => Some(Opcode::Vote { digest: poll.own }),
            _ if !world.may_act(me) => None,
            None if now < self.called_at + AUDIT_INTERVAL => None,
            _ if self.quiet_turns < TURNS_TO_CLOSE => None,
            _ => Some(Opcode::Audit { digest: world.digest().short() }),
        }
    }
}

impl DigestPoll {
    fn vote_of(&self, station: StationId) -> Option<u32> {
        self.votes.iter().find(|(voter, _)| *voter == station).map(|&(_, digest)| digest)
    }

    fn is_contested(&self) -> bool {
        self.votes.iter().any(|&(_, digest)| digest != self.own)
    }

    /// Only those still on the ring count, so that the winner's world can be had.
    fn was_lost(&self, by_standing: &[StationId]) -> bool {
        let votes = || by_standing.iter().filter_map(|&station| self.vote_of(station));
        // Of equal maxima the last is taken, which in reverse is the longest-standing station's.
        let winner = votes().rev().max_by_key(|&digest| votes().filter(|&d| d == digest).count());
        winner.is_some_and(|digest| digest != self.own)
    }
}

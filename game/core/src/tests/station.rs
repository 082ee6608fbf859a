use std::time::Duration;

use super::audit::audit;
use crate::ids::StationId;
use crate::session::Session;
use crate::turn::MOST_BYTES_AN_INTENT;
use crate::wire::{self, Millis, Opcode};

/// A session on ringnet's simulated wire.
pub(super) struct Station {
    pub(super) session: Session,
    /// On the simulation's clock. The station's own starts there.
    pub(super) started: Duration,
    pub(super) is_audited: bool,
    /// Scenes are set by moving tanks about, so referees look away unless they are the subject.
    pub(super) is_refereeing: bool,
    /// For a cheat to add to its next packet.
    pub(super) unfounded: Vec<Opcode>,
    /// Whether something else fills its packets, and leaves no room for what it does.
    pub(super) is_crowded: bool,
    /// Whether its last packet carried a digest.
    pub(super) has_sent_digest: bool,
    advanced_to: Duration,
}

impl Station {
    pub(super) fn new(session: Session, started: Duration, is_audited: bool) -> Self {
        Self {
            session,
            started,
            is_audited,
            is_refereeing: false,
            unfounded: Vec::new(),
            is_crowded: false,
            has_sent_digest: false,
            advanced_to: Duration::ZERO,
        }
    }

    fn deliver(&mut self, from: StationId, payload: &[u8]) {
        let before =
            self.session.world().filter(|_| self.is_audited && !payload.is_empty()).cloned();
        self.session.deliver(from, payload);
        if let Some((before, after)) = before.zip(self.session.world()) {
            let packet = wire::decode(payload).unwrap();
            assert_eq!(audit(&before, &packet, after), Ok(()), "after {packet:?}");
        }
    }

    pub(super) fn advance_to(&mut self, now: Duration) {
        self.session.advance(now - std::mem::replace(&mut self.advanced_to, now));
    }
}

impl ringnet::Application for Station {
    fn unwelcome(&self, station: ringnet::StationId) -> bool {
        self.session.is_unwelcome(StationId::new(station.index()).unwrap())
    }

    fn event(&mut self, now: Duration, event: ringnet::Event<'_>) {
        self.advance_to(now);
        let id = |id: &ringnet::StationId| StationId::new(id.index()).unwrap();
        let ids = |members: &[_]| members.iter().map(id).collect::<Vec<_>>();
        match event {
            ringnet::Event::Joined { me, members, founder } => {
                self.session.joined(id(&me), &ids(members), founder);
            }
            ringnet::Event::Roster { members } => self.session.roster(&ids(members)),
            ringnet::Event::Packet { from, payload } => self.deliver(id(&from), payload),
            _ => {}
        }
    }

    fn turn(&mut self, now: Duration, turn: &mut ringnet::Turn) {
        self.advance_to(now);
        if !self.is_refereeing {
            self.session.referee_mut().overlook();
        }
        let room = if self.is_crowded { MOST_BYTES_AN_INTENT } else { turn.room() };
        let mut speech = self.session.speak(room);
        if self.is_crowded {
            self.unfounded = vec![Opcode::ChoreDone; 200];
        }
        let mut opcodes = wire::decode(&speech.payload).unwrap();
        if !self.unfounded.is_empty() && !speech.keep_token {
            if opcodes.is_empty() {
                opcodes.push(Opcode::Clock { advance: Millis(0) });
            }
            opcodes.append(&mut self.unfounded);
            speech.payload = wire::encode(&opcodes);
        }
        self.has_sent_digest = opcodes.iter().any(|opcode| matches!(opcode, Opcode::Audit { .. }));
        turn.send(&speech.payload);
        if speech.keep_token {
            turn.keep_token();
        }
    }
}

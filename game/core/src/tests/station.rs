use std::time::Duration;

use super::audit::audit;
use crate::peer::{Peer, PeerConfig};
use crate::session::Session;
use crate::wire::{self, MOST_BYTES_AN_INTENT, Millis, Opcode};

/// A peer, with ways to watch it and to make it cheat, on ringnet's simulated wire.
pub(super) struct Station {
    pub(super) peer: Peer,
    /// On the simulation's clock. The station's own starts there.
    pub(super) started: Duration,
    pub(super) is_audited: bool,
    /// Scenes are set by moving tanks about, so referees look away unless they are the subject.
    pub(super) is_refereeing: bool,
    /// For a cheat to add to its next packet.
    pub(super) unfounded: Vec<Opcode>,
    /// For a remote to send to its gateway, whatever they are.
    pub(super) injected: Option<Vec<u8>>,
    uplink: Option<ringnet::StreamId>,
    /// Whether something else fills its packets, and leaves no room for what it does.
    pub(super) is_crowded: bool,
    /// What it says of any split, in place of the game's answer.
    pub(super) precedence: Option<ringnet::Precedence>,
    /// Whether its last packet carried a digest.
    pub(super) has_sent_digest: bool,
    pub(super) last_turn: Duration,
    /// Between two of its turns.
    pub(super) longest_wait: Duration,
}

impl Station {
    pub(super) fn new(session: Session, started: Duration, is_audited: bool) -> Self {
        Self::configured(session, PeerConfig::default(), started, is_audited)
    }

    pub(super) fn configured(
        session: Session,
        config: PeerConfig,
        started: Duration,
        is_audited: bool,
    ) -> Self {
        Self {
            peer: Peer::new(session, config),
            started,
            is_audited,
            is_refereeing: false,
            unfounded: Vec::new(),
            injected: None,
            uplink: None,
            is_crowded: false,
            precedence: None,
            has_sent_digest: false,
            last_turn: Duration::ZERO,
            longest_wait: Duration::ZERO,
        }
    }
}

impl ringnet::Application for Station {
    fn unwelcome(&self, station: ringnet::StationId) -> bool {
        self.peer.unwelcome(station)
    }

    fn is_gateway(&self) -> bool {
        self.peer.is_gateway()
    }

    fn stream(&mut self, now: Duration, event: ringnet::StreamEvent<'_>) {
        if !self.is_refereeing {
            self.peer.session_mut().referee_mut().clear_accusations();
        }
        if let ringnet::StreamEvent::GatewayOpened(stream) = event {
            self.uplink = Some(stream);
        }
        self.peer.stream(now, event);
    }

    fn poll_stream(&mut self) -> Option<ringnet::StreamAction> {
        let injected =
            self.uplink.and_then(|it| Some(ringnet::StreamAction::Send(it, self.injected.take()?)));
        injected.or_else(|| self.peer.poll_stream())
    }

    fn is_ready(&self) -> bool {
        self.peer.is_ready()
    }

    fn rank(&self) -> Option<Vec<u8>> {
        self.peer.rank()
    }

    fn compare_rank(&self, theirs: &[u8]) -> ringnet::Precedence {
        self.precedence.unwrap_or_else(|| self.peer.compare_rank(theirs))
    }

    fn event(&mut self, now: Duration, event: ringnet::Event<'_>) {
        let audited = match event {
            ringnet::Event::Packet { payload, .. } if self.is_audited && !payload.is_empty() => {
                self.peer.session().world().cloned().zip(wire::decode(payload).ok())
            }
            _ => None,
        };
        self.peer.event(now, event);
        if let Some(((before, packet), after)) = audited.zip(self.peer.session().world()) {
            assert_eq!(audit(&before, &packet, after), Ok(()), "after {packet:?}");
        }
    }

    fn turn(&mut self, now: Duration, turn: &mut ringnet::Turn) {
        self.longest_wait = self.longest_wait.max(now - self.last_turn);
        self.last_turn = now;
        if !self.is_refereeing {
            self.peer.session_mut().referee_mut().clear_accusations();
        }
        self.peer.set_token_timeout(turn.timeout());
        let room = if self.is_crowded { MOST_BYTES_AN_INTENT } else { turn.room() };
        let mut outgoing = self.peer.next_packet(now, room, turn.spare_per_lap());
        if self.is_crowded {
            self.unfounded = vec![Opcode::ChoreDone; 200];
        }
        let mut opcodes = wire::decode(&outgoing.payload).unwrap();
        if !self.unfounded.is_empty() && !outgoing.keep_token {
            if opcodes.is_empty() {
                opcodes.push(Opcode::Clock { advance: Millis(0) });
            }
            opcodes.append(&mut self.unfounded);
            outgoing.payload = wire::encode(&opcodes);
        }
        self.has_sent_digest = opcodes.iter().any(|opcode| matches!(opcode, Opcode::Audit { .. }));
        outgoing.send(turn);
    }
}

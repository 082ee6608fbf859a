//! A gateway takes any bytes from a remote that has a seat, and then a remote takes them from its
//! gateway. The first must not disturb the gateway's other remote.

use std::time::Duration;

use ringnet::{Application, Event, StreamAction, StreamEvent, StreamId};

use super::FuzzOutcome;
use super::fixture::{self, FIXTURE, PLAYER};
use super::ring::with_tank;
use crate::event::GameEvent;
use crate::peer::{Peer, PeerConfig};
use crate::pilot::BotFactory;
use crate::scripted_pilot::scripted_pilot;
use crate::session::Session;
use crate::wire::LEAST_ROOM_BYTES;

const LAP: Duration = Duration::from_millis(20);
const LAPS_TO_JOIN: usize = 8;
const GATEWAY: ringnet::StationId = ringnet::StationId::new(0).unwrap();
const ROGUE: usize = 0;

/// A ring of one, and two remotes whose streams take no time.
struct Star {
    gateway: Peer,
    remotes: [Peer; 2],
    now: Duration,
    /// What has gone up and down the rogue's stream.
    traffic: [Vec<u8>; 2],
    is_rogue_idle: bool,
}

fn stream(remote: usize) -> StreamId {
    StreamId(remote as u64)
}

impl Star {
    fn new(bots: BotFactory) -> Self {
        let peer = |session| Peer::new(session, PeerConfig::default());
        let mut gateway = peer(Session::resume(FIXTURE.saved.clone(), 1, bots));
        let (now, me) = (Duration::ZERO, GATEWAY);
        gateway.event(now, Event::Joined { me, members: &[me], founder: true });
        let mut remotes =
            [PLAYER, PLAYER + 1].map(|it| peer(with_tank(fixture::guest(it), &[], bots)));
        for (index, remote) in remotes.iter_mut().enumerate() {
            gateway.stream(now, StreamEvent::RemoteOpened(stream(index)));
            remote.stream(now, StreamEvent::GatewayOpened(stream(index)));
        }
        let mut star =
            Self { gateway, remotes, now, traffic: Default::default(), is_rogue_idle: false };
        star.laps(LAPS_TO_JOIN);
        star
    }

    fn laps(&mut self, count: usize) {
        for _ in 0..count {
            self.now += LAP;
            let payload = self.gateway.next_packet(self.now, LEAST_ROOM_BYTES, usize::MAX).payload;
            self.gateway.event(self.now, Event::Packet { from: GATEWAY, payload: &payload });
            while let Some(action) = self.gateway.poll_stream() {
                if let StreamAction::Send(stream, bytes) = action {
                    self.remotes[stream.0 as usize]
                        .stream(self.now, StreamEvent::Bytes(stream, &bytes));
                    self.traffic[1].extend(bytes.iter().filter(|_| stream.0 == ROGUE as u64));
                }
            }
            for remote in &mut self.remotes[usize::from(self.is_rogue_idle)..] {
                remote.stream(self.now, StreamEvent::Tick);
                while let Some(StreamAction::Send(stream, bytes)) = remote.poll_stream() {
                    self.gateway.stream(self.now, StreamEvent::Bytes(stream, &bytes));
                    self.traffic[0].extend(bytes.iter().filter(|_| stream.0 == ROGUE as u64));
                }
            }
        }
    }
}

pub(super) fn run(input: &[u8], bots: BotFactory) -> FuzzOutcome {
    let mut star = Star::new(bots);
    star.gateway.stream(star.now, StreamEvent::Bytes(stream(ROGUE), input));
    let is_drop = |event: &GameEvent| matches!(event, GameEvent::RemoteDropped { .. });
    let is_refused = star.gateway.take_events().iter().any(is_drop);
    star.laps(10);
    let is_disowning = |event: &GameEvent| matches!(event, GameEvent::Disowned { .. });
    assert!(!star.remotes[1].take_events().iter().any(is_disowning));

    let mut star = Star::new(bots);
    star.remotes[ROGUE].stream(star.now, StreamEvent::Bytes(stream(ROGUE), input));
    let is_given_up = !star.remotes[ROGUE].session().has_gateway();
    star.laps(3);
    if is_refused && is_given_up { FuzzOutcome::Refused } else { FuzzOutcome::Accepted }
}

/// What honest ends go on to send.
pub(super) fn samples() -> Vec<Vec<u8>> {
    let sample = |way: usize| {
        let mut star = Star::new(scripted_pilot);
        (star.traffic, star.is_rogue_idle) = (Default::default(), way == 1);
        star.laps(40);
        std::mem::take(&mut star.traffic[way])
    };
    vec![sample(0), sample(1)]
}

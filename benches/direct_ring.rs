//! Peers that hand their packets straight to one another, on a simulated clock.

use std::time::Duration;

use bolo_bots::new_pilot;
use bolo_core::map::Map;
use bolo_core::peer::{Peer, PeerConfig};
use bolo_core::session::Session;
use bolo_core::world::Options;
use ringnet::{Application, Event, StationId};

pub const LAPS_A_SECOND: u32 = 50;
const ROOM_BYTES: usize = 1400;

pub struct Ring {
    peers: Vec<Peer>,
    stations: Vec<StationId>,
    now: Duration,
}

impl Ring {
    pub fn new(map: &Map, options: &Options, size: usize) -> Self {
        let stations: Vec<_> = (0..).map_while(StationId::new).take(size).collect();
        let peer = |&me: &StationId| {
            let seed = me.index().into();
            let session = match seed {
                0 => Session::found(map, options.clone(), seed, new_pilot),
                _ => Session::join(seed, new_pilot),
            };
            let mut peer = Peer::new(session, PeerConfig::default());
            peer.event(
                Duration::ZERO,
                Event::Joined { me, members: &stations, founder: seed == 0 },
            );
            peer
        };
        Self { peers: stations.iter().map(peer).collect(), stations, now: Duration::ZERO }
    }

    pub fn session(&mut self, station: usize) -> &mut Session {
        self.peers[station].session_mut()
    }

    /// Gives the bytes of payload that went round.
    pub fn lap(&mut self) -> usize {
        self.lap_with(|_, peer, now, packet| peer.event(now, packet))
    }

    /// The same, where `deliver` hands each packet to each station.
    pub fn lap_with(
        &mut self,
        mut deliver: impl FnMut(usize, &mut Peer, Duration, Event),
    ) -> usize {
        let hop = Duration::from_secs(1) / LAPS_A_SECOND / self.stations.len() as u32;
        let mut bytes = 0;
        for (speaker, &from) in self.stations.iter().enumerate() {
            self.now += hop;
            loop {
                let outgoing = self.peers[speaker].next_packet(self.now, ROOM_BYTES, usize::MAX);
                bytes += outgoing.payload.len();
                for (station, peer) in self.peers.iter_mut().enumerate() {
                    deliver(
                        station,
                        peer,
                        self.now,
                        Event::Packet { from, payload: &outgoing.payload },
                    );
                }
                if !outgoing.keep_token {
                    break;
                }
            }
            self.peers[speaker].take_events();
        }
        bytes
    }
}

//! Sessions that hand their packets straight to one another, on a simulated clock.

use std::time::Duration;

use bolo_core::ids::StationId;
use bolo_core::map::Map;
use bolo_core::session::Session;
use bolo_core::world::Options;

pub const LAPS_A_SECOND: u32 = 50;
const ROOM_BYTES: usize = 1400;

pub struct Ring {
    pub sessions: Vec<Session>,
    stations: Vec<StationId>,
    now: Duration,
    advanced_to: Vec<Duration>,
}

impl Ring {
    pub fn new(map: &Map, size: usize) -> Self {
        let stations: Vec<_> = StationId::all().take(size).collect();
        let session = |&station: &StationId| {
            let seed = station.index() as u64;
            let mut session = match seed {
                0 => Session::found(map, Options::default(), seed),
                _ => Session::join(seed),
            };
            session.joined(station, &stations, seed == 0);
            session
        };
        let sessions = stations.iter().map(session).collect();
        Self { sessions, stations, now: Duration::ZERO, advanced_to: vec![Duration::ZERO; size] }
    }

    /// Gives the bytes of payload that went round.
    pub fn lap(&mut self) -> usize {
        let hop = Duration::from_secs(1) / LAPS_A_SECOND / self.stations.len() as u32;
        let mut bytes = 0;
        for (speaker, &from) in self.stations.iter().enumerate() {
            self.now += hop;
            let before = std::mem::replace(&mut self.advanced_to[speaker], self.now);
            self.sessions[speaker].advance(self.now - before);
            loop {
                let speech = self.sessions[speaker].speak(ROOM_BYTES);
                bytes += speech.payload.len();
                for (session, before) in self.sessions.iter_mut().zip(&mut self.advanced_to) {
                    // As at a real station, or a clock that is heard would be counted twice.
                    if !speech.payload.is_empty() {
                        session.advance(self.now - std::mem::replace(before, self.now));
                    }
                    session.deliver(from, &speech.payload);
                }
                if !speech.keep_token {
                    break;
                }
            }
            self.sessions[speaker].take_notices();
        }
        bytes
    }
}

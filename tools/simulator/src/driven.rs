//! A session that a simulated ring drives. The serial benchmark uses this file too.

use std::time::Duration;

use bolo_core::ids::StationId;
use bolo_core::session::{Session, Speech};
use ringnet::Event;

pub struct Driven {
    pub session: Session,
    /// On the simulation's clock. The station's own starts there.
    pub started: Duration,
    advanced_to: Duration,
}

impl Driven {
    pub fn new(session: Session, started: Duration) -> Self {
        Self { session, started, advanced_to: Duration::ZERO }
    }

    pub fn advance_to(&mut self, now: Duration) {
        self.session.advance(now - std::mem::replace(&mut self.advanced_to, now));
    }

    pub fn hear(&mut self, now: Duration, event: Event<'_>) {
        let id = |id: &ringnet::StationId| StationId::new(id.index()).expect("both allow 64");
        let ids = |members: &[_]| members.iter().map(id).collect::<Vec<_>>();
        match event {
            Event::Joined { me, members, founder } => {
                self.session.joined(id(&me), &ids(members), founder);
            }
            Event::Roster { members } => self.session.roster(&ids(members)),
            Event::Packet { from, payload } => {
                if !payload.is_empty() {
                    self.advance_to(now);
                }
                self.session.deliver(id(&from), payload);
            }
            Event::Outage(_) => {
                self.advance_to(now);
                self.session.pause();
            }
            _ => {}
        }
    }

    pub fn speak(&mut self, now: Duration, room_bytes: usize) -> Speech {
        self.advance_to(now);
        self.session.speak(room_bytes)
    }
}

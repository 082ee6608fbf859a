//! Honest stations that hear the same packets, with no ring between them.

use std::time::Duration;

use crate::bot::Skill;
use crate::ids::StationId;
use crate::input::{Audience, Command, Input, Tool};
use crate::pilot::{BotFactory, Pilot};
use crate::save::SavedGame;
use crate::scene::{Scene, ViewOptions};
use crate::session::Session;
use crate::text::{Message, Name};
use crate::world::{Snapshot, Version};

const LAP: Duration = Duration::from_millis(100);
pub(super) const ROOM_BYTES: usize = 4000;

pub(super) fn station(number: u8) -> StationId {
    StationId::new(number).unwrap()
}

#[derive(Default)]
pub(super) struct FuzzRing {
    pub(super) sessions: Vec<(StationId, Session)>,
}

impl FuzzRing {
    /// A ring of one, for a session that has its world.
    pub(super) fn of(mut session: Session) -> Self {
        session.joined(station(0), &[station(0)], true);
        Self { sessions: vec![(station(0), session)] }
    }

    pub(super) fn join(&mut self, id: StationId, mut session: Session, roster: &[StationId]) {
        self.roster(roster);
        session.joined(id, roster, false);
        self.sessions.push((id, session));
    }

    pub(super) fn roster(&mut self, stations: &[StationId]) {
        for (_, session) in self.sessions.iter_mut() {
            session.roster(stations);
        }
    }

    pub(super) fn deliver(&mut self, from: StationId, payload: &[u8]) {
        for (_, session) in self.sessions.iter_mut() {
            session.deliver(from, payload);
        }
    }

    /// Gives every packet that was sent.
    pub(super) fn laps(&mut self, count: usize) -> Vec<(StationId, Vec<u8>)> {
        let mut packets = Vec::new();
        for speaker in std::iter::repeat_n(0..self.sessions.len(), count).flatten() {
            let (from, session) = &mut self.sessions[speaker];
            session.advance(LAP);
            let (from, payload) = (*from, session.next_packet(ROOM_BYTES, usize::MAX).payload);
            assert!(payload.len() <= ROOM_BYTES, "a packet of {} bytes", payload.len());
            self.deliver(from, &payload);
            packets.push((from, payload));
        }
        packets
    }

    /// Every world can still be shown, sent to a newcomer and saved.
    pub(super) fn check(&self) {
        for (_, session) in &self.sessions {
            session.overview(ViewOptions::default());
            if let Some(world) = session.world() {
                let copy = Snapshot::read(&Snapshot::write(world), Version::LATEST)
                    .expect("a newcomer can join");
                assert_eq!(copy.world().digest(), world.digest());
            }
            if let Some(saved) = session.save() {
                SavedGame::from_bytes(&saved.to_bytes()).expect("its own save is read");
            }
        }
    }
}

/// Gives a session a tank. A bot's first look at a map is slow, so only some inputs get a real one.
pub(super) fn with_tank(mut session: Session, input: &[u8], bots: BotFactory) -> Session {
    let pilot: Box<dyn Pilot> = match input.len() % 16 {
        1 => bots(Skill::default(), 1),
        _ => Box::new(RandomPilot(fastrand::Rng::with_seed(input.len() as u64))),
    };
    session.add_pilot(Name::new("Honest"), pilot);
    session
}

/// Presses keys at random.
struct RandomPilot(fastrand::Rng);

impl Pilot for RandomPilot {
    fn steer(&mut self, _: &Scene) -> Input {
        let [left, fire, drop_mine] = [(); 3].map(|()| self.0.bool());
        Input { accelerate: true, left, fire, drop_mine, ..Input::default() }
    }

    fn command(&mut self, scene: &Scene) -> Option<Command> {
        let beside = scene.me.as_ref()?.position.square().offset(self.0.i32(-1..=1), 1)?;
        Some(match self.0.choice(Tool::ALL).filter(|_| self.0.u8(..8) > 0) {
            Some(tool) => Command::Build(tool, beside),
            None => Command::Say(Audience::Nearby, Message::new("Hello")),
        })
    }
}

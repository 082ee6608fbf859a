//! An application that numbers its packets and writes down all that it hears.

use std::time::Duration;

use ringnet::sim::{NodeIndex, Obstacle, Sim, Wire};
use ringnet::{Application, Event, Offence, Outage, Reason, StationId, Turn};

pub const MS: Duration = Duration::from_millis(1);
pub const SECOND: Duration = Duration::from_secs(1);

/// Tells a packet from every other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tag {
    pub author: u32,
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Heard {
    Roster(Vec<StationId>),
    /// `after` is the last packet that its author had heard, if any.
    Packet {
        from: StationId,
        tag: Tag,
        after: Option<Tag>,
        keeps: bool,
    },
}

/// From one `Joined` to the next.
#[derive(Clone, Debug)]
pub struct Life {
    pub me: StationId,
    pub founder: bool,
    /// It starts with the roster that `Joined` gave.
    pub heard: Vec<Heard>,
    pub turns: u32,
    /// How many turns came while an earlier packet was still undelivered.
    pub early_turns: u32,
}

#[derive(Debug, Default)]
pub struct Recorder {
    pub lives: Vec<Life>,
    pub failures: Vec<Reason>,
    pub recoveries: usize,
    pub outages: Vec<Outage>,
    pub suspected: Vec<(Offence, Vec<StationId>)>,
    pub dropped: Vec<(StationId, Offence)>,
    /// How many packets it has heard with the count that [`spoil_count`] gives them.
    pub false_packets: usize,
    pub unwelcome: Option<StationId>,
    /// How long each own packet took to come back.
    pub round_trips: Vec<Duration>,
    /// How many packets to send in each turn after the first.
    pub extra_packets: u32,
    pub fills_packets: bool,
    pub lacks_state: bool,
    pub room: usize,
    name: u32,
    last_heard: Option<Tag>,
    sent_at: Option<Duration>,
}

impl Recorder {
    pub fn new(name: u32) -> Self {
        Self { name, ..Self::default() }
    }

    pub fn life(&self) -> &Life {
        self.lives.last().expect("it has joined")
    }

    pub fn has_heard_accusations(&self) -> bool {
        let is_wilful = |reason: &Reason| matches!(reason, Reason::Altered | Reason::Flood);
        self.failures.iter().any(is_wilful) || self.suspected.len() + self.dropped.len() > 0
    }

    pub fn rosters(&self) -> Vec<Vec<u8>> {
        let roster = |heard: &Heard| match heard {
            Heard::Roster(members) => Some(members.iter().map(|id| id.index()).collect()),
            Heard::Packet { .. } => None,
        };
        self.life().heard.iter().filter_map(roster).collect()
    }
}

impl Application for Recorder {
    fn event(&mut self, now: Duration, event: Event<'_>) {
        let heard = match event {
            Event::Joined { me, members, founder } => {
                self.lives.push(Life { me, founder, heard: Vec::new(), turns: 0, early_turns: 0 });
                (self.last_heard, self.sent_at) = (None, None);
                Heard::Roster(members.to_vec())
            }
            Event::Roster { members } => Heard::Roster(members.to_vec()),
            Event::Packet { from, payload } => {
                let word = |i: usize| u32::from_le_bytes(payload.as_chunks().0[i]);
                let tag = Tag { author: word(0), count: word(1) };
                let after = (word(3) > 0).then(|| Tag { author: word(2), count: word(3) });
                self.last_heard = Some(tag);
                self.false_packets += usize::from(tag.count == u32::MAX);
                if from == self.life().me {
                    self.round_trips.push(now - self.sent_at.take().expect("it was sent"));
                }
                Heard::Packet { from, tag, after, keeps: word(4) == 1 }
            }
            Event::Failure { reason } => return self.failures.push(reason),
            Event::Recovered => return self.recoveries += 1,
            Event::Outage(outage) => return self.outages.push(outage),
            Event::Suspected { offence, suspects } => {
                return self.suspected.push((offence, suspects.to_vec()));
            }
            Event::Dropped { station, offence } => return self.dropped.push((station, offence)),
            other => panic!("unexpected {other:?}"),
        };
        self.lives.last_mut().expect("it has joined").heard.push(heard);
    }

    fn turn(&mut self, now: Duration, turn: &mut Turn) {
        let author = self.name << 8 | self.lives.len() as u32;
        let life = self.lives.last_mut().expect("it has joined");
        life.turns += 1;
        life.early_turns += u32::from(self.sent_at.replace(now).is_some());
        let keeps = !life.turns.is_multiple_of(self.extra_packets + 1);
        let after = self.last_heard.unwrap_or_default();
        self.room = turn.room();
        for word in [author, life.turns, after.author, after.count, keeps.into()] {
            turn.send(&word.to_le_bytes());
        }
        if self.fills_packets {
            turn.send(&vec![0xA5; turn.room()]);
        }
        if keeps {
            turn.keep_token();
        }
    }

    fn is_ready(&self) -> bool {
        !self.lacks_state
    }

    fn unwelcome(&self, station: StationId) -> bool {
        self.unwelcome == Some(station)
    }
}

/// Makes a recorder's packet one that its author never sent.
pub fn spoil_count(payload: &mut Vec<u8>) {
    payload.splice(4..8, u32::MAX.to_le_bytes());
}

/// A running ring of `size`, joined one at a time, so that `nodes[i]` is station `i`.
pub fn ring(size: u32, wire: Wire) -> (Sim<Recorder>, Vec<NodeIndex>) {
    let mut sim = Sim::new(size.into(), wire);
    let password = std::env::var("RINGNET_PASSWORD").ok();
    sim.set_password(password.map(|text| ringnet::Password::new(&text).unwrap()));
    let mut nodes = vec![sim.found(Recorder::new(0))];
    for name in 1..size {
        let node = sim.join(nodes[nodes.len() - 1], Recorder::new(name));
        nodes.push(node);
        time_until(&mut sim, |sim| sim.stats(node).laps > 0);
    }
    (sim, nodes)
}

/// Runs until `done`, and says how long that took.
#[track_caller]
pub fn time_until(sim: &mut Sim<Recorder>, done: impl Fn(&Sim<Recorder>) -> bool) -> Duration {
    let start = sim.now();
    while !done(sim) {
        assert!(sim.now() - start < 60 * SECOND, "it never happened");
        sim.run_for(MS);
    }
    sim.now() - start
}

/// `nodes`, as [`ring`] gave them, in the order in which the token now visits them.
pub fn in_ring_order(sim: &mut Sim<Recorder>, nodes: &[NodeIndex]) -> Vec<NodeIndex> {
    let laps = sim.stats(nodes[0]).laps;
    time_until(sim, |sim| sim.stats(nodes[0]).laps > laps + 2);
    let sender = |heard: &Heard| match heard {
        Heard::Packet { from, .. } => Some(nodes[usize::from(from.index())]),
        Heard::Roster(_) => None,
    };
    let heard = &sim.app(nodes[0]).life().heard;
    heard[heard.len() - nodes.len()..].iter().filter_map(sender).collect()
}

/// Runs until each of `nodes` has had turns on a ring of just that many, and says how long it took.
#[track_caller]
pub fn time_to_form(sim: &mut Sim<Recorder>, nodes: &[NodeIndex]) -> Duration {
    let is_whole = |sim: &Sim<Recorder>, node| {
        let app = sim.app(node);
        sim.stats(node).stations == nodes.len() && app.failures.len() == app.recoveries
    };
    let took = time_until(sim, |sim| nodes.iter().all(|&node| is_whole(sim, node)));
    let laps: Vec<_> = nodes.iter().map(|&node| (node, sim.stats(node).laps)).collect();
    took + time_until(sim, |sim| laps.iter().all(|&(node, laps)| sim.stats(node).laps > laps + 1))
}

/// How often each has been told `Joined`. More than once means that it lost its history.
pub fn lives(sim: &Sim<Recorder>, nodes: &[NodeIndex]) -> Vec<usize> {
    nodes.iter().map(|&node| sim.app(node).lives.len()).collect()
}

/// Cuts every way between two groups until the network is mended, and lets each form a ring.
pub fn split(sim: &mut Sim<Recorder>, near: &[NodeIndex], far: &[NodeIndex]) {
    for (&a, &b) in near.iter().flat_map(|a| far.iter().map(move |b| (a, b))) {
        sim.obstruct(a, b, Obstacle::Cut, Duration::MAX);
        sim.obstruct(b, a, Obstacle::Cut, Duration::MAX);
    }
    time_to_form(sim, near);
    time_to_form(sim, far);
}

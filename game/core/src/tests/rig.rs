//! A game set up from a picture, and driven tick by tick.

use std::time::Duration;

use ringnet::LinkMode;
use ringnet::sim::{Access, MachineId, Mischief, NodeIndex, Obstacle, Sim, Wire};

use super::picture;
use super::station::Station;
use crate::event::GameEvent;
use crate::ids::SeatId;
use crate::input::{Command, Input, Tool};
use crate::map::Map;
use crate::motion::TankBody;
use crate::peer::Peer;
use crate::scene::{OwnTank, Scene};
use crate::scripted_pilot::scripted_pilot;
use crate::session::{LocalPlayerId, Session};
use crate::stocks::Stocks;
use crate::terrain::Terrain;
use crate::text::Name;
use crate::units::{Heading, Position, Square, Wu};
use crate::world::{Base, Options, Pillbox, World};

pub(super) const TICK: Duration = Duration::from_millis(20);
/// Laps of a LAN and of a slow serial ring.
pub(super) const LAPS: [Duration; 2] = [Duration::from_millis(20), Duration::from_millis(300)];

/// How the stations are joined.
#[derive(Clone, Copy, Debug)]
pub(super) enum Links {
    Ring {
        lap: Duration,
    },
    /// All but the first are its remotes.
    Remotes {
        round_trip: Duration,
    },
}

pub(super) const FAR: Duration = Duration::from_millis(150);
pub(super) const LINKS: [Links; 3] = [
    Links::Ring { lap: LAPS[0] },
    Links::Ring { lap: LAPS[1] },
    Links::Remotes { round_trip: FAR },
];

/// The keys named in `names`, such as "accelerate left".
pub(super) fn keys(names: &str) -> Input {
    let mut input = Input::default();
    for name in names.split_whitespace() {
        *match name {
            "accelerate" => &mut input.accelerate,
            "brake" => &mut input.brake,
            "left" => &mut input.left,
            "right" => &mut input.right,
            "fire" => &mut input.fire,
            "mine" => &mut input.drop_mine,
            "sight_in" => &mut input.sight_in,
            _ => panic!("no key is called {name}"),
        } = true;
    }
    input
}

enum Ring {
    /// Every tank on one station, which takes a turn after each tick.
    Alone(Box<Session>),
    /// A station for each tank.
    Wired { sim: Sim<Station>, nodes: Vec<NodeIndex> },
}

/// Tanks are known by their digits in the picture, which are also their seats.
pub(super) struct Rig {
    ring: Ring,
    crew: Vec<LocalPlayerId>,
}

pub(super) fn seat(tank: usize) -> SeatId {
    SeatId::new(tank as u8).unwrap()
}

/// Stands in the crew for a station that has none.
fn nobody() -> LocalPlayerId {
    Session::join(0, scripted_pilot).add_player(Name::default())
}

impl Rig {
    /// On a ring of one station, with road all round.
    pub(super) fn new(picture: &str) -> Self {
        Self::on(Terrain::Road, picture)
    }

    pub(super) fn on(fill: Terrain, picture: &str) -> Self {
        Self::with(Options::default(), fill, picture)
    }

    pub(super) fn with(options: Options, fill: Terrain, picture: &str) -> Self {
        let (map, tanks) = picture::read(picture, fill);
        let ring = Ring::Alone(Box::new(Session::found(&map, options, 1, scripted_pilot)));
        Self { ring, crew: Vec::new() }.with_tanks(&tanks)
    }

    /// With a station for each tank, and the token taking `lap` to go round them.
    pub(super) fn ring(lap: Duration, picture: &str) -> Self {
        let (map, tanks) = picture::read(picture, Terrain::Road);
        Self::wired(Wire::new(lap / tanks.len() as u32), &map, 1).with_tanks(&tanks)
    }

    pub(super) fn over(links: Links, picture: &str) -> Self {
        match links {
            Links::Ring { lap } => Self::ring(lap, picture),
            Links::Remotes { round_trip } => {
                let (map, tanks) = picture::read(picture, Terrain::Road);
                let mut rig = Self::wired(Wire::new(Duration::from_micros(200)), &map, 1);
                rig.set_next_link(
                    LinkMode::Remote,
                    Access { delay: round_trip / 2, ..Access::default() },
                );
                rig.with_tanks(&tanks)
            }
        }
    }

    /// For all the stations that join from now on.
    pub(super) fn set_next_link(&mut self, mode: LinkMode, access: Access) {
        let Ring::Wired { sim, nodes } = &mut self.ring else { panic!("there is no ring") };
        sim.set_link_mode(mode);
        (nodes.len()..ringnet::MAX_STATIONS).for_each(|it| sim.set_access(MachineId(it), access));
    }

    pub(super) fn set_access(&mut self, tank: usize, access: Access) {
        let Ring::Wired { sim, .. } = &mut self.ring else { panic!("there is no ring") };
        sim.set_access(MachineId(tank), access);
    }

    /// With nobody in it yet.
    pub(super) fn wired(wire: Wire, map: &Map, seed: u64) -> Self {
        Self::wired_with(Options::default(), wire, map, seed)
    }

    pub(super) fn wired_with(options: Options, wire: Wire, map: &Map, seed: u64) -> Self {
        let mut sim = Sim::new(seed, wire);
        let session = Session::found(map, options, seed, scripted_pilot);
        let founder = sim.found(Station::new(session, sim.now(), false));
        Self { ring: Ring::Wired { sim, nodes: vec![founder] }, crew: Vec::new() }
    }

    /// Started by a spectator or a monitor, which is then number 0.
    pub(super) fn hosted_by(session: Session) -> Self {
        Self::seeded(session, 1)
    }

    /// The same, where the seed draws the ring's keys and places.
    pub(super) fn seeded(session: Session, seed: u64) -> Self {
        let mut sim = Sim::new(seed, Wire::new(LAPS[0] / 2));
        let nodes = vec![sim.found(Station::new(session, sim.now(), false))];
        Self { ring: Ring::Wired { sim, nodes }, crew: vec![nobody()] }
    }

    /// Has a station with no tank start to join. It is numbered among the tanks.
    pub(super) fn attach(&mut self, session: Session) -> usize {
        self.dial(session);
        self.crew.push(nobody());
        self.crew.len() - 1
    }

    fn dial(&mut self, session: Session) {
        if let Ring::Wired { sim, nodes } = &mut self.ring {
            let via = *nodes.iter().find(|&&node| sim.is_running(node)).unwrap();
            nodes.push(sim.join(via, Station::new(session, sim.now(), sim.app(via).is_audited)));
        }
    }

    pub(super) fn with_tanks(mut self, squares: &[Square]) -> Self {
        self.arrange(|world| world.set_trees_growing(false));
        for _ in squares {
            let tank = self.add("Tank");
            self.until(|rig| rig.scene(tank).me.is_some());
        }
        for (tank, &square) in squares.iter().enumerate() {
            self.put(tank, square.centre());
        }
        if matches!(self.ring, Ring::Wired { .. }) {
            self.settle();
        }
        self
    }

    /// Has a new player start to join.
    pub(super) fn add(&mut self, name: &str) -> usize {
        self.add_as(self.crew.len(), name)
    }

    /// Has a tank's player join again from a new station, and gives that one's number.
    pub(super) fn restart(&mut self, tank: usize) -> usize {
        let back = self.add_as(tank, "Back");
        self.until(|rig| rig.scene(back).me.is_some());
        self.settle();
        back
    }

    fn add_as(&mut self, player: usize, name: &str) -> usize {
        let tank = self.crew.len();
        if tank > 0 {
            self.dial(Session::join(100 + player as u64, scripted_pilot));
        }
        let member = self.session_mut(tank).add_player(Name::new(name));
        self.crew.push(member);
        tank
    }

    /// Has a tank's station quit and leave the ring.
    pub(super) fn quit(&mut self, tank: usize) {
        self.session_mut(tank).quit();
        self.until(|rig| rig.session(tank).has_quit());
        if let Ring::Wired { sim, nodes } = &mut self.ring {
            sim.leave(nodes[tank]);
        }
    }

    pub(super) fn crash(&mut self, tank: usize) {
        let Ring::Wired { sim, nodes } = &mut self.ring else { panic!("there is no ring") };
        sim.crash(nodes[tank]);
    }

    pub(super) fn misbehave(&mut self, tank: usize, mischief: Mischief, times: u32) {
        let Ring::Wired { sim, nodes } = &mut self.ring else { panic!("there is no ring") };
        sim.misbehave(nodes[tank], mischief, times);
    }

    pub(super) fn freeze(&mut self, tank: usize, duration: Duration) {
        let Ring::Wired { sim, nodes } = &mut self.ring else { panic!("there is no ring") };
        sim.freeze(nodes[tank], duration);
    }

    /// Freezes a station and stops its clock.
    pub(super) fn suspend(&mut self, tank: usize, duration: Duration) {
        let Ring::Wired { sim, nodes } = &mut self.ring else { panic!("there is no ring") };
        sim.suspend(nodes[tank], duration);
        sim.app_mut(nodes[tank]).started += duration;
    }

    /// Loses all that one station sends to another.
    pub(super) fn cut(&mut self, from: usize, to: usize, duration: Duration) {
        let Ring::Wired { sim, nodes } = &mut self.ring else { panic!("there is no ring") };
        sim.obstruct(nodes[from], nodes[to], Obstacle::Cut, duration);
    }

    /// Cuts every link between these stations and the rest.
    pub(super) fn split_off(&mut self, part: &[usize], duration: Duration) {
        let Ring::Wired { sim, nodes } = &mut self.ring else { panic!("there is no ring") };
        for other in (0..nodes.len()).filter(|other| !part.contains(other)) {
            for &one in part {
                sim.obstruct(nodes[one], nodes[other], Obstacle::Cut, duration);
                sim.obstruct(nodes[other], nodes[one], Obstacle::Cut, duration);
            }
        }
    }

    /// Starts a monitor again in its old place, with its note of the ring.
    pub(super) fn resume(&mut self, monitor: usize, session: Session) {
        let Ring::Wired { sim, nodes } = &mut self.ring else { panic!("there is no ring") };
        nodes[monitor] = sim.resume(nodes[monitor], Station::new(session, sim.now(), false));
    }

    pub(super) fn peer(&self, tank: usize) -> &Peer {
        let Ring::Wired { sim, nodes } = &self.ring else { panic!("there is no ring") };
        &sim.app(nodes[tank]).peer
    }

    pub(super) fn session(&self, tank: usize) -> &Session {
        match &self.ring {
            Ring::Alone(session) => session,
            Ring::Wired { sim, nodes } => sim.app(nodes[tank]).peer.session(),
        }
    }

    pub(super) fn session_mut(&mut self, tank: usize) -> &mut Session {
        match &mut self.ring {
            Ring::Alone(session) => session,
            Ring::Wired { sim, nodes } => sim.app_mut(nodes[tank]).peer.session_mut(),
        }
    }

    pub(super) fn station_mut(&mut self, tank: usize) -> &mut Station {
        let Ring::Wired { sim, nodes } = &mut self.ring else { panic!("there is no ring") };
        sim.app_mut(nodes[tank])
    }

    /// One tank from each station that is still on the ring.
    pub(super) fn stations(&self) -> Vec<usize> {
        match &self.ring {
            Ring::Alone(_) => vec![0],
            Ring::Wired { sim, nodes } => {
                (0..nodes.len()).filter(|&tank| sim.is_running(nodes[tank])).collect()
            }
        }
    }

    pub(super) fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            let stations = self.stations();
            match &mut self.ring {
                Ring::Alone(session) => session.tick_alone(),
                Ring::Wired { sim, nodes } => {
                    sim.run_for(TICK);
                    let now = sim.now();
                    for tank in stations {
                        // A frozen process draws no frames.
                        if !sim.is_frozen(nodes[tank]) {
                            let station = sim.app_mut(nodes[tank]);
                            station.peer.advance_to(now - station.started);
                        }
                    }
                }
            }
        }
    }

    /// Long enough for what has happened to go round the slowest ring.
    pub(super) fn settle(&mut self) {
        self.run(45);
    }

    /// Runs until `done`, and says how many ticks that took.
    #[track_caller]
    pub(super) fn until(&mut self, mut done: impl FnMut(&Self) -> bool) -> u32 {
        for ticks in 0..10_000 {
            if done(self) {
                return ticks;
            }
            self.run(1);
        }
        panic!("it never happened");
    }

    pub(super) fn set_input(&mut self, tank: usize, input: Input) {
        let member = self.crew[tank];
        self.session_mut(tank).set_input(member, input);
    }

    pub(super) fn command(&mut self, tank: usize, command: Command) {
        let member = self.crew[tank];
        self.session_mut(tank).command(member, command);
    }

    pub(super) fn order(&mut self, tank: usize, tool: Tool, east: i32, south: i32) {
        self.command(tank, Command::Build(tool, picture::at(east, south)));
    }

    pub(super) fn audit_every_packet(&mut self) {
        let Ring::Wired { sim, nodes } = &mut self.ring else { panic!("there is no ring") };
        nodes.iter().for_each(|&node| sim.app_mut(node).is_audited = true);
    }

    /// Holds these keys down, and no others, until told otherwise.
    pub(super) fn hold(&mut self, tank: usize, names: &str) {
        self.set_input(tank, keys(names));
    }

    pub(super) fn press(&mut self, tank: usize, names: &str, ticks: u32) {
        self.hold(tank, names);
        self.run(ticks);
        self.hold(tank, "");
    }

    /// Fires once, and waits until the gun is loaded again and the shell is gone.
    pub(super) fn shoot(&mut self, tank: usize) {
        self.press(tank, "fire", 1);
        self.run(12);
        self.until(|rig| rig.scene(tank).shells.is_empty());
    }

    pub(super) fn scene(&self, tank: usize) -> Scene {
        self.session(tank).scene(self.crew[tank])
    }

    pub(super) fn tank(&self, tank: usize) -> OwnTank {
        self.scene(tank).me.unwrap()
    }

    pub(super) fn is_alive(&self, tank: usize) -> bool {
        self.tank(tank).respawn_in.is_none()
    }

    /// How far east of the picture's first square's centre the tank is, in squares.
    pub(super) fn squares_east(&self, tank: usize) -> f64 {
        (self.tank(tank).position.x - picture::at(0, 0).centre().x) / Wu::SQUARE.0
    }

    /// As the longest-standing station has it.
    pub(super) fn world(&self) -> &World {
        self.stations().into_iter().find_map(|tank| self.session(tank).world()).unwrap()
    }

    /// As the world has them, with nothing pending counted in.
    pub(super) fn stocks(&self, tank: usize) -> Stocks {
        self.world().seat(seat(tank)).unwrap().stocks
    }

    pub(super) fn pillbox(&self, index: usize) -> &Pillbox {
        self.world().pillboxes().nth(index).unwrap().1
    }

    pub(super) fn base(&self, index: usize) -> &Base {
        self.world().bases().nth(index).unwrap().1
    }

    pub(super) fn terrain(&self, east: i32, south: i32) -> Terrain {
        self.world().terrain(picture::at(east, south))
    }

    /// Asserts that every station has this terrain.
    #[track_caller]
    pub(super) fn assert_map(&self, expected: &str) {
        let tidy = expected.split_whitespace().collect::<Vec<_>>().join("\n");
        for tank in self.stations() {
            let actual = picture::draw(self.session(tank).world().unwrap().grid(), expected);
            assert!(actual == tidy, "station {tank} has\n{actual}\nand not\n{tidy}");
        }
    }

    /// Whether the stations' digests agree, at the checkpoints so far and for three seconds more.
    pub(super) fn all_agree(&mut self) -> bool {
        self.run(150);
        let mut digests = std::collections::BTreeMap::<u64, Vec<_>>::new();
        let stations = self.stations();
        for event in stations.iter().flat_map(|&tank| self.session_mut(tank).take_events()) {
            if let GameEvent::Checkpoint { seq, digest } = event {
                digests.entry(seq).or_default().push(digest);
            }
        }
        // Whoever joins a finished game has no checkpoint.
        let ending = |&tank: &usize| self.session(tank).world().filter(|it| it.is_over());
        let endings: Vec<_> = stations.iter().filter_map(ending).map(World::digest).collect();
        digests.insert(u64::MAX, endings);
        digests.values().any(|all| all.len() == stations.len())
            && digests.values().all(|all| all.iter().all(|digest| *digest == all[0]))
    }

    /// Sets the scene by changing every station's world, which no game can do.
    pub(super) fn arrange(&mut self, change: impl Fn(&mut World)) {
        self.until(Self::is_in_step);
        for tank in self.stations() {
            change(self.session_mut(tank).world_mut());
        }
    }

    /// Whether all are at one place in the order, with no digest on its way round.
    fn is_in_step(&self) -> bool {
        let Ring::Wired { sim, nodes } = &self.ring else { return true };
        self.stations().into_iter().map(|tank| sim.app(nodes[tank])).all(|station| {
            !station.has_sent_digest
                && station.peer.session().world().map(World::seq) == Some(self.world().seq())
        })
    }

    pub(super) fn set_stocks(&mut self, tank: usize, change: impl Fn(&mut Stocks)) {
        self.arrange(|world| change(&mut world.seat_for_test(seat(tank)).stocks));
    }

    /// Sets a tank down at rest, ashore and facing east.
    pub(super) fn put(&mut self, tank: usize, position: Position) {
        self.put_as(tank, seat(tank), position);
    }

    /// The same for a latecomer, whose seat need not be its number.
    pub(super) fn put_as(&mut self, tank: usize, seat: SeatId, position: Position) {
        let mut body = TankBody::default();
        (body.position, body.heading) = (position, Heading::new(64.0));
        let rules = *self.world().rules();
        self.session_mut(tank).sim_mut().put(seat, body, &rules);
    }

    pub(super) fn body(&mut self, tank: usize) -> &mut TankBody {
        self.session_mut(tank).sim_mut().body_for_test(seat(tank))
    }

    pub(super) fn face(&mut self, tank: usize, bradians: f64) {
        self.body(tank).heading = Heading::new(bradians);
    }
}

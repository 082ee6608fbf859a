//! One seed's game: many faults, and then a time with none in which all must end up on one ring.

mod injection;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Duration;

use bolo_bots::{Bot, new_pilot};
use bolo_core::bot::{self, Skill};
use bolo_core::event::LinkKind;
use bolo_core::identity::Identity;
use bolo_core::map::Map;
use bolo_core::peer::{Peer, PeerConfig};
use bolo_core::role::Role;
use bolo_core::session::Session;
use bolo_core::text::Name;
use bolo_core::world::Options;
use fastrand::Rng;
use injection::InjectedFault;

use crate::history::{PacketHistory, Violation};
use crate::links::LinkFaults;
use crate::mode;
use crate::ring::Machines;
use crate::scenario::{MS, Medium, SECOND, Scenario, pick};
use crate::stage::JoinStage;
use crate::station::{CheckedPeer, Person, SimulatedApp};
use crate::stats::{Counter, RunStats};

static MAP: LazyLock<Map> = LazyLock::new(|| {
    Map::read(include_bytes!("../../../../maps/kestrel-island.map")).expect("it is a shipped map")
});

/// How long after the last fault everyone must be playing, on top of [`CALM_HOPS`].
const CALM: Duration = Duration::from_secs(60);
/// For each machine: a join takes many laps, and laps are long on a slow wire.
const CALM_HOPS: u32 = 200;

pub struct Run<C = CheckedPeer> {
    pub scenario: Scenario,
    pub rng: Rng,
    pub ring: Machines<C>,
    pub history: Rc<RefCell<PacketHistory>>,
    /// By machine: when to start another station if its own has stopped, and when it thaws.
    pub back_at: Vec<Duration>,
    pub thaws_at: Vec<Duration>,
    /// Those that have been told to leave. They run on until their next turn.
    pub is_leaving: Vec<bool>,
    link_faults: LinkFaults,
    injected: Vec<InjectedFault>,
    /// The machine that started the game. It brings its bots each time that it is started.
    founder: usize,
}

impl<C: SimulatedApp> Run<C> {
    pub fn new(medium: Medium, seed: u64, is_traced: bool) -> Self {
        let mut rng = Rng::with_seed(seed);
        let scenario = Scenario::draw(medium, &mut rng);
        let history = Rc::new(RefCell::new(PacketHistory::default()));
        history.borrow_mut().is_traced = is_traced;
        history.borrow().trace(Duration::ZERO, 0, &scenario);
        Self {
            ring: Machines::new(rng.u64(..), &scenario),
            history,
            back_at: vec![Duration::ZERO; scenario.machines],
            thaws_at: vec![Duration::ZERO; scenario.machines],
            is_leaving: vec![false; scenario.machines],
            link_faults: LinkFaults::default(),
            injected: Vec::new(),
            founder: 0,
            scenario,
            rng,
        }
    }

    /// All join at once, so the faults start while they do.
    pub fn start_all(&mut self) {
        for machine in 0..self.scenario.machines {
            let player = self.new_player(machine, machine == 0);
            let via = (machine > 0).then(|| self.rng.u32(..machine as u32) as usize);
            let via = via.map(|it| if self.takes_calls(it) { it } else { 0 });
            self.ring.start(machine, via, self.scenario.reach[machine].0, player);
        }
    }

    pub fn play(mut self) -> Result<RunStats, Violation> {
        self.start_all();
        for _ in 0..self.scenario.steps {
            // Often so soon that it lands in the recovery from the last, and now and then so late
            // that the game gets going again.
            let lull = self.scenario.hop * self.scenario.lull;
            let longest = if self.rng.u32(..100) == 0 { 3 * SECOND } else { lull };
            let wait = self.rng.u64(..=longest.as_micros() as u64);
            self.pass(Duration::from_micros(wait))?;
            self.inject();
        }
        self.finish()
    }

    /// Ends the faults, and waits for play to resume.
    pub fn finish(mut self) -> Result<RunStats, Violation> {
        self.link_faults.mend_all(&mut self.ring, &mut self.rng, &self.history.borrow());
        self.count_hits();
        self.come_together()?;
        self.check_ring_ignores_remotes()?;

        let mut stats = std::mem::take(&mut self.history.borrow_mut().stats);
        stats.count(Counter::Seeds, 1);
        let world = self.player(0).peer.session().world();
        stats.count(Counter::ModeEvents, world.map_or(0, |it| it.mode_events_handled()));
        stats.count(Counter::SeedsNearWrapAround, (self.scenario.origin > u64::MAX / 2).into());
        for (role, counter) in
            [(Role::Spectator, Counter::Spectators), (Role::Monitor, Counter::Monitors)]
        {
            stats.count(
                counter,
                self.scenario.roles.iter().filter(|&&it| it == role).count() as u64,
            );
        }
        stats.count(Counter::SimulatedSeconds, self.ring.now().as_secs());
        Ok(stats)
    }

    pub fn player(&self, machine: usize) -> &CheckedPeer {
        self.ring.app(machine).player()
    }

    pub fn running(&self) -> impl Iterator<Item = usize> {
        (0..self.scenario.machines).filter(|&machine| self.ring.is_running(machine))
    }

    pub fn takes_calls(&self, machine: usize) -> bool {
        !self.scenario.reach[machine].1.is_behind_nat
    }

    fn is_remote(&self, machine: usize) -> bool {
        self.player(machine).peer.session().link() == LinkKind::Remote
    }

    /// Freezes every remote, and sees that the ring's game goes on.
    fn check_ring_ignores_remotes(&mut self) -> Result<(), Violation> {
        let (remotes, ring): (Vec<_>, Vec<_>) = self.running().partition(|&it| self.is_remote(it));
        // Less than a gateway waits before it hangs up.
        let time = 2 * SECOND;
        let played = |run: &Self| run.player(ring[0]).peer.session().world().map(|it| it.played());
        let (before, lap) = (played(self), self.player(ring[0]).peer.stats().mean_lap());
        if remotes.is_empty()
            || lap > 45 * MS
            || ring.iter().any(|&it| self.scenario.reach[it].1.loss > 0.0)
        {
            return Ok(());
        }
        remotes.into_iter().for_each(|machine| self.ring.freeze(machine, time));
        self.pass(time)?;
        let has_waited =
            played(self).zip(before).is_some_and(|(after, before)| after < before + time / 2);
        if has_waited { Err(Violation::RingWaited) } else { Ok(()) }
    }

    /// Starts the same player again on the same machine.
    pub fn restart(&mut self, machine: usize) {
        let has_joined =
            |&it: &usize| self.player(it).stage() != JoinStage::Dialling && self.takes_calls(it);
        let contacts: Vec<_> = self.running().filter(has_joined).collect();
        let via = (!contacts.is_empty()).then(|| pick(&mut self.rng, &contacts));
        if via.is_none() && !self.takes_calls(machine) {
            return;
        } else if via.is_none() {
            // Those that are still dialling belong to the game that is lost.
            for it in 0..self.scenario.machines {
                self.ring.crash(it);
            }
            self.history.borrow_mut().stats.count(Counter::GamesLost, 1);
        }
        let why = self.ring.error(machine);
        self.history.borrow().trace(self.ring.now(), machine, ("starts again", why));
        let player = self.new_player(machine, via.is_none());
        self.ring.start(machine, via, self.scenario.reach[machine].0, player);
        self.is_leaving[machine] = false;
        (self.back_at[machine], self.thaws_at[machine]) =
            (self.ring.now() + SECOND, Duration::ZERO);
    }

    fn new_player(&mut self, machine: usize, founds: bool) -> C {
        let seed = self.rng.u64(..);
        let mut options = Options { monitors: true, ..Options::default() };
        if founds && self.scenario.is_scripted {
            mode::add_to(&mut options);
        }
        let session = if founds {
            Session::found(&MAP, options, seed, new_pilot)
        } else {
            Session::join(seed, new_pilot)
        };
        let mut session = session.with_identity(Identity::from_secret([machine as u8; 32]));
        let name = Name::new(bot::name(machine));
        let (bot, mut person) = (Bot::new(Skill::Normal, seed), None);
        match self.scenario.roles[machine] {
            Role::Player if self.scenario.has_people && machine % 3 != 2 => {
                let player = session.add_player(name);
                person = Some(Person { player, bot, next_look: Duration::ZERO });
                self.history.borrow_mut().stats.count(Counter::People, 1);
            }
            Role::Player => _ = session.add_pilot(name, Box::new(bot)),
            role => session = session.with_role(role, name),
        }
        if founds {
            self.founder = machine;
            self.history.borrow_mut().stats.count(Counter::GameBots, self.game_bots() as u64);
        }
        if machine == self.founder {
            for _ in 0..self.game_bots() {
                session.bring_bot(Skill::Normal);
            }
        }
        let is_serial = matches!(self.ring, Machines::Serial(_));
        let peer = Peer::new(session, PeerConfig { is_serial, ..PeerConfig::default() });
        let mut player = CheckedPeer::new(peer, self.ring.now(), Rc::clone(&self.history), machine);
        player.person = person;
        C::new(player)
    }

    fn game_bots(&self) -> usize {
        if self.scenario.roles[self.founder] == Role::Player { self.scenario.game_bots } else { 0 }
    }

    /// Lets time pass, and does for each machine what its player would.
    fn pass(&mut self, time: Duration) -> Result<(), Violation> {
        self.ring.run_for(time);
        let now = self.ring.now();
        self.link_faults.repair_cables(&mut self.ring, now, &mut self.rng, &self.history.borrow());
        for machine in 0..self.scenario.machines {
            if !self.ring.is_running(machine) && self.back_at[machine] <= now {
                self.restart(machine);
            } else if self.player(machine).peer.should_leave() && self.thaws_at[machine] <= now {
                self.ring.leave(machine);
            }
        }
        self.history.borrow_mut().violation.take().map_or(Ok(()), Err)
    }

    /// Waits until all are playing together, and still are a while later.
    fn come_together(&mut self) -> Result<(), Violation> {
        let machines = self.scenario.machines as u32;
        let last_thaw = self.thaws_at.iter().copied().fold(self.ring.now(), Duration::max);
        let deadline = last_thaw + CALM + self.scenario.hop * machines * machines * CALM_HOPS;
        self.back_at.fill(Duration::ZERO);
        self.history.borrow().trace(self.ring.now(), 0, "the faults stop");
        loop {
            let mut outcome = self.game_clocks();
            if let Ok(before) = outcome {
                self.pass(1500 * MS + self.scenario.hop * machines * 8)?;
                outcome = self.game_clocks().and_then(|after| {
                    let moved = before.iter().zip(&after).all(|(before, after)| before < after);
                    if moved { Ok(after) } else { Err("the game's clock stands still".into()) }
                });
            }
            match outcome {
                Ok(_) => return Ok(()),
                Err(why) if self.ring.now() > deadline => return Err(Violation::Stuck(why)),
                Err(_) => self.pass(200 * MS)?,
            }
        }
    }

    /// How long each has played, if all are on one ring or its remotes, with every tank seated and every onlooker
    /// let in.
    fn game_clocks(&self) -> Result<Vec<Duration>, String> {
        let machines = 0..self.scenario.machines;
        let newest = machines.clone().filter_map(|it| self.player(it).place()).max();
        let tanks = self.scenario.roles.iter().filter(|&&role| role == Role::Player).count();
        let remotes = machines.clone().filter(|&it| self.is_remote(it)).count();
        let clock = |machine: usize| {
            let (player, is_remote) = (self.player(machine), self.is_remote(machine));
            let stations = if is_remote {
                player.peer.stats().stations()
            } else {
                self.ring.stations(machine)
            };
            let fault = |what: String| Err(format!("machine {machine} {what}"));
            let is_in_step = |(place, newest)| self.history.borrow().leads_to(place, newest);
            match player.peer.session().world() {
                _ if !self.ring.is_running(machine) => fault("is not running".into()),
                _ if player.stage() != JoinStage::Playing => {
                    fault(format!("is {:?}", player.stage()))
                }
                _ if stations + remotes != self.scenario.machines => {
                    fault(format!("is on a ring of {stations}"))
                }
                _ if !is_remote && !player.place().zip(newest).is_some_and(is_in_step) => {
                    fault("has a history of its own".into())
                }
                Some(world) if world.remotes().count() != remotes => {
                    fault("does not see every remote".into())
                }
                Some(world) if world.onlookers().count() != self.scenario.machines - tanks => {
                    fault("does not see every spectator and monitor".into())
                }
                Some(world) if world.players_present() == tanks + self.game_bots() => {
                    Ok(world.played())
                }
                _ => fault("does not see every tank seated".into()),
            }
        };
        machines.map(clock).collect()
    }
}

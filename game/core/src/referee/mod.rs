//! Checking the other stations against the rules.
//!
//! The world refuses what it can tell is wrong from its own state. The rest takes a memory of what
//! went before, the terrain or a clock that nobody else can move, and so is each station's own
//! opinion. It becomes an `Accuse`, and the world's docket counts those.
//!
//! Every test here is one that the honest code cannot fail. In doubt, nothing is found.

mod account;
mod breach;
mod building;
mod driving;
mod pace;
mod scrutiny;
mod shooting;

use std::collections::BTreeMap;

use account::Account;
pub(crate) use account::Packet;
use breach::{Foul, Ruling};
use pace::{Reading, Window};
use scrutiny::{Claim, Dossier};

use crate::breach::Breach;
use crate::ids::{SeatId, StationId};
use crate::rules::tank;
use crate::units::{GameTime, Position, Square, Ticks};
use crate::wire::{Opcode, Trigger};
use crate::world::{Seat, World, speaks_for};

/// A finding waits for so many turns. If the packet was altered on its way, its sender has said so
/// by then, and this station has started over.
const TURNS_TO_RIPEN: u8 = 2;

#[derive(Default)]
pub(crate) struct Referee {
    own_clock: Ticks,
    /// Whatever is heard now was sent after this.
    last_turn: Reading,
    /// On the game's clock, when something solid last went up.
    built_at: Ticks,
    accounts: BTreeMap<StationId, Account>,
    dossiers: BTreeMap<(SeatId, StationId), Dossier>,
    findings: BTreeMap<StationId, Finding>,
}

struct Finding {
    breach: Breach,
    turns_to_wait: u8,
}

impl Referee {
    /// Takes all the time that passes here, whether or not the game is paused.
    pub(crate) fn pass(&mut self, time: Ticks) {
        self.own_clock += time * pace::MOST_SKEW;
    }

    /// `world` is as it is just before `opcode`, which it may go on to refuse.
    pub(crate) fn watch(&mut self, world: &World, from: StationId, opcode: &Opcode, me: StationId) {
        if world.stations().len() < 2 || !is_in_play(world, from) {
            return;
        }
        // This station's own shells and tracks are evidence about others.
        let ruling = self.examine(world, from, opcode).and(self.cross_examine(world, from, opcode));
        if from != me {
            self.note(world, from, ruling);
        }
        match *opcode {
            Opcode::Work { job, .. } if job.makes_solid() => self.built_at = self.now(world).game,
            Opcode::Pose { seat, pose }
                if world.seat(seat).and_then(Seat::station) == Some(from) =>
            {
                self.allow_for_push(world, from, Position::from(pose.spot).square());
            }
            // One breach is not to draw both the warning and the removal.
            Opcode::Accuse { station, .. } if world.verdict_on(station, from).is_some() => {
                self.findings.remove(&station);
            }
            _ => {}
        }
    }

    /// `world` is as another station's packet has left it.
    pub(crate) fn close_packet(&mut self, world: &World, from: StationId, packet: Packet) {
        self.forget_the_departed(world);
        if !is_in_play(world, from) {
            return;
        }
        if packet == Packet::StartingOver {
            let its_own = self.dossiers.iter_mut().filter(|((_, at), _)| *at == from);
            return its_own.for_each(|(_, dossier)| dossier.lose_sight());
        }
        let has_said_all = packet != Packet::Partial;
        if has_said_all {
            let settled = Reading { own: self.last_turn.own, ..self.now(world) };
            self.accounts.entry(from).or_default().settled = settled;
        }
        let tanks = world.seats().filter(|(_, seat)| seat.alive && seat.station() == Some(from));
        for (id, seat) in tanks.filter(|_| packet != Packet::Empty) {
            let dossier = self.dossiers.get_mut(&(id, from));
            let is_in_place =
                dossier.is_none_or(|it| it.track.is_where_posed(seat.square)) || !has_said_all;
            // The hit that takes the last armour comes in one packet with the death.
            let is_mortal = seat.stocks.armour > 0;
            let ruling = Breach::Speed.unless(is_in_place).and(Breach::Stocks.unless(is_mortal));
            self.note(world, from, ruling);
        }
    }

    /// Their numbers will be given to others.
    pub(crate) fn forget_the_departed(&mut self, world: &World) {
        self.accounts.retain(|station, _| world.stations().contains(station));
        self.findings.retain(|station, _| world.stations().contains(station));
        self.dossiers.retain(|&(seat, at), _| world.seat(seat).and_then(Seat::station) == Some(at));
    }

    /// Called at this station's turn. Gives those that it is now to accuse, and of what.
    pub(crate) fn take_turn(&mut self, world: &World) -> Vec<(StationId, Breach)> {
        self.last_turn = self.now(world);
        let ripe = self.findings.extract_if(.., |_, finding| {
            finding.turns_to_wait.checked_sub(1).map(|left| finding.turns_to_wait = left).is_none()
        });
        ripe.map(|(station, finding)| (station, finding.breach)).collect()
    }

    fn examine(&mut self, world: &World, from: StationId, opcode: &Opcode) -> Ruling {
        let closes = self.now(world);
        let account = self.accounts.entry(from).or_default();
        let window = Window { opens: account.settled, closes };
        if let Some(id) = speaks_for(opcode) {
            let seat = world.seat(id).filter(|seat| seat.station() == Some(from));
            let seat = seat.ok_or(Foul::Slip(Breach::Imposture))?;
            let follows_building = self.built_at >= window.opens.game;
            let claim = Claim { world, id, seat, window, follows_building };
            let dossier = self.dossiers.entry((id, from));
            return dossier.or_insert_with(|| Dossier::opened(closes)).examine(&claim, opcode);
        }
        match *opcode {
            Opcode::Clock { advance } => {
                account.move_clock(Ticks::from_millis(advance.0.into()), window)
            }
            Opcode::Blast { square, .. } => account.set_off(world, square),
            _ => Ok(()),
        }
    }

    /// Holds what is said of another's shell or tank against what its own station said.
    fn cross_examine(&self, world: &World, from: StationId, opcode: &Opcode) -> Ruling {
        let dossier = |id| self.dossiers.get(&(id, world.seat(id)?.station()?));
        let is_fair = match *opcode {
            Opcode::HitTank { seat, shell } => (dossier(shell.seat).zip(world.seat(seat)))
                .is_none_or(|(firer, victim)| firer.gun.came_near(shell.serial, victim.square)),
            Opcode::Blast { square, trigger: Trigger::Tank { seat }, .. } => {
                let since = self.accounts.get(&from).map(|it| it.settled).unwrap_or_default();
                dossier(seat).is_none_or(|tank| tank.may_have_entered(square, since))
            }
            _ => true,
        };
        Breach::Reach.slip_unless(is_fair)
    }

    /// A tank gives way to another wherever that says it is, so a liar could push it along.
    fn allow_for_push(&mut self, world: &World, pusher: StationId, at: Square) {
        let is_near = |seat: &Seat| seat.square.axis_distance(at) < driving::JOSTLING_SQUARES;
        for (&(id, station), dossier) in &mut self.dossiers {
            if station != pusher && world.seat(id).is_some_and(is_near) {
                dossier.track.allow_for_shove(tank::SPACING * 0.5);
            }
        }
    }

    fn note(&mut self, world: &World, station: StationId, ruling: Ruling) {
        let now = self.now(world);
        let breach = match ruling {
            Ok(()) => return,
            Err(Foul::Flagrant(breach)) => breach,
            Err(Foul::Slip(breach)) => {
                if self.accounts.entry(station).or_default().forgives_slip(now) {
                    return;
                }
                breach
            }
        };
        if !world.is_in_grace(station) {
            let finding = Finding { breach, turns_to_wait: TURNS_TO_RIPEN };
            self.findings.entry(station).or_insert(finding);
        }
    }

    fn now(&self, world: &World) -> Reading {
        Reading { game: world.clock().since(GameTime::default()), own: self.own_clock }
    }
}

fn is_in_play(world: &World, station: StationId) -> bool {
    world.may_act(station) && !world.is_over()
}

#[cfg(test)]
impl Referee {
    /// For tests that set a scene by breaking the rules.
    pub(crate) fn overlook(&mut self) {
        self.findings.clear();
    }
}

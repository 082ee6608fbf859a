//! Cheat detection: checks the other stations' opcodes against the rules.
//!
//! The world refuses what it can tell is wrong from its own state. Other checks need history, the
//! terrain or a clock that nobody else can move, so each station makes them for itself. A failed
//! check becomes an `Accuse` opcode, and the world counts those.
//!
//! Honest code can fail no check here. In doubt, a check passes.

mod building;
mod driving;
mod rate;
mod seat_record;
mod shooting;
mod station_record;
mod violation;

use std::collections::BTreeMap;

use rate::{TimeWindow, Timestamp};
use seat_record::{CheckContext, SeatRecord};
pub(crate) use station_record::PacketKind;
use station_record::StationRecord;
use violation::{CheckResult, Violation};

use crate::breach::Breach;
use crate::ids::{SeatId, StationId};
use crate::rules::game::MOST_REQUEST_AGE;
use crate::rules::{Rules, tank};
use crate::units::{GameTime, Position, Square, Ticks};
use crate::wire::{Change, Opcode, Trigger};
use crate::world::{Seat, World, owning_seat};

/// Turns to wait before accusing. If the packet was altered on its way, its sender has said so by
/// then, and this station has fetched the world again.
const ACCUSATION_DELAY_TURNS: u8 = 2;

/// A remote plays on for 3 s without news, so it may not have seen what happened this long before.
const REMOTE_VIEW_LAG: Ticks = Ticks::seconds(4.0);

/// After a figure changes, a tank may still be slowing down, or a remote's acts be on their way.
const RULE_CHANGE_GRACE: Ticks = Ticks::seconds(12.0);

/// One station's record of what the others have done, and the accusations that it has yet to send.
#[derive(Default)]
pub(crate) struct Referee {
    own_clock: Ticks,
    /// This station's last turn on the ring. Every packet that arrives now was sent after it.
    last_turn: Timestamp,
    /// The remote whose opcodes are being delivered, and what its `Relay` said.
    relay: Option<(StationId, PacketKind, Ticks)>,
    /// On the game's clock, when something solid last went up.
    built_at: Ticks,
    /// The same for when a mode last changed a figure.
    rules_changed_at: Option<Ticks>,
    /// The figures at the last opcode, in a game that has a mode.
    rules: Option<Rules>,
    stations: BTreeMap<StationId, StationRecord>,
    seats: BTreeMap<(SeatId, StationId), SeatRecord>,
    accusations: BTreeMap<StationId, PendingAccusation>,
}

struct PendingAccusation {
    breach: Breach,
    turns_to_wait: u8,
}

impl Referee {
    /// Advances this station's own clock, whether or not the game is paused.
    pub(crate) fn advance(&mut self, time: Ticks) {
        self.own_clock += time * rate::MAX_CLOCK_SKEW;
    }

    /// Checks one opcode. `world` is as it is just before the opcode, which it may go on to refuse.
    pub(crate) fn on_opcode(
        &mut self,
        world: &World,
        from: StationId,
        opcode: &Opcode,
        me: StationId,
    ) {
        if let Opcode::Relay { age, is_complete, .. } = *opcode {
            self.end_relay(world);
            let kind = if is_complete { PacketKind::Complete } else { PacketKind::Partial };
            self.relay = (from != me).then_some((from, kind, age.ticks().min(MOST_REQUEST_AGE)));
            return;
        } else if world.stations().len() < 2 || !is_in_play(world, from) {
            return;
        }
        self.follow_rules(world);
        // This station's own shells and tracks are evidence about others.
        let result =
            self.check(world, from, opcode).and(self.check_against_owner(world, from, opcode));
        if from != me {
            self.record_result(world, from, result);
        }
        match *opcode {
            Opcode::Work { job, .. } if job.makes_solid() => self.built_at = self.now(world).game,
            Opcode::Confirm => {
                let builds =
                    |it: &Change| matches!(it, Change::Fill { .. } | Change::PlacePillbox { .. });
                if world.changes_confirmed_by(from).is_some_and(|it| it.iter().any(builds)) {
                    self.built_at = self.now(world).game;
                }
            }
            Opcode::Pose { seat, pose }
                if world.seat(seat).and_then(Seat::station) == Some(from) =>
            {
                self.allow_for_push(world, from, Position::from(pose.spot).square());
            }
            // One breach is not to draw both the warning and the removal.
            Opcode::Accuse { station, .. } if world.verdict_on(station, from).is_some() => {
                self.accusations.remove(&station);
            }
            _ => {}
        }
    }

    /// A mode can change them, and so does its failure.
    fn follow_rules(&mut self, world: &World) {
        if world.script().is_some()
            && self.rules.replace(*world.rules()).is_some_and(|it| it != *world.rules())
        {
            self.rules_changed_at = Some(self.now(world).game);
            self.seats.clear();
        }
    }

    /// This station's own run of the script has given something else. It may be the one that is out
    /// of step.
    pub(crate) fn on_forged_result(&mut self, world: &World, from: StationId) {
        self.record_result(world, from, Err(Violation::Suspected(Breach::Script)));
    }

    /// Makes the checks that need a whole packet. `world` has had the packet applied.
    pub(crate) fn on_packet_end(&mut self, world: &World, from: StationId, packet: PacketKind) {
        self.remove_departed(world);
        self.check_report(world, from, packet, Ticks::ZERO);
    }

    /// The same for the last remote in a packet.
    pub(crate) fn end_relay(&mut self, world: &World) {
        if let Some((remote, kind, age)) = self.relay.take() {
            self.check_report(world, remote, kind, age);
        }
    }

    /// Checks all that a station has said at once. It said it `age` ago, by its own account.
    fn check_report(&mut self, world: &World, from: StationId, packet: PacketKind, age: Ticks) {
        if !is_in_play(world, from) {
            return;
        }
        if packet == PacketKind::Resyncing {
            let its_own = self.seats.iter_mut().filter(|((_, at), _)| *at == from);
            return its_own.for_each(|(_, record)| record.on_resync());
        }
        let has_said_all = packet != PacketKind::Partial;
        if has_said_all {
            let caught_up_at = Timestamp { own: self.last_turn.own, ..self.now(world) };
            self.stations.entry(from).or_default().caught_up_at = caught_up_at.earlier_by(age);
        }
        let tanks = world.seats().filter(|(_, seat)| seat.alive && seat.station() == Some(from));
        for (id, seat) in tanks.filter(|_| packet != PacketKind::Empty) {
            let record = self.seats.get_mut(&(id, from));
            let is_in_place =
                record.is_none_or(|it| it.movement.check_pose(seat.square)) || !has_said_all;
            // The hit that takes the last armour comes in one packet with the death.
            let has_armour = seat.stocks.armour > 0;
            let result = Breach::Speed
                .certain_unless(is_in_place)
                .and(Breach::Stocks.certain_unless(has_armour));
            self.record_result(world, from, result);
        }
    }

    /// Drops the records of stations and seats that have left, since their ids will be reused.
    pub(crate) fn remove_departed(&mut self, world: &World) {
        self.stations.retain(|station, _| world.stations().contains(station));
        self.accusations.retain(|station, _| world.stations().contains(station));
        self.seats.retain(|&(seat, at), _| world.seat(seat).and_then(Seat::station) == Some(at));
    }

    /// Called at this station's turn. Gives those that it is now to accuse, and of what.
    pub(crate) fn take_turn(&mut self, world: &World, me: StationId) -> Vec<(StationId, Breach)> {
        if !world.is_remote(me) {
            self.last_turn = self.now(world);
        }
        let due = self.accusations.extract_if(.., |_, accusation| {
            accusation
                .turns_to_wait
                .checked_sub(1)
                .map(|left| accusation.turns_to_wait = left)
                .is_none()
        });
        due.map(|(station, accusation)| (station, accusation.breach)).collect()
    }

    fn check(&mut self, world: &World, from: StationId, opcode: &Opcode) -> CheckResult {
        let closes = self.now(world);
        let record = self.stations.entry(from).or_default();
        let window = TimeWindow { opens: record.caught_up_at, closes };
        if let Some(id) = owning_seat(opcode) {
            let seat = world.seat(id).filter(|seat| seat.station() == Some(from));
            let seat = seat.ok_or(Violation::Suspected(Breach::Imposture))?;
            if self.rules_changed_at.is_some_and(|at| closes.game < at + RULE_CHANGE_GRACE) {
                return Ok(());
            }
            let follows_building = self.built_at >= last_seen(world, from, window.opens).game;
            let ctx = CheckContext { world, id, seat, window, follows_building };
            let record = self.seats.entry((id, from));
            return record.or_insert_with(|| SeatRecord::new(closes)).check(&ctx, opcode);
        }
        match *opcode {
            Opcode::Clock { advance } => {
                record.check_clock_advance(Ticks::from_millis(advance.0.into()), window)
            }
            Opcode::Blast { square, .. } => record.check_mine_blast(world, square),
            _ => Ok(()),
        }
    }

    /// Checks a report about another station's shell or tank against what that station reported.
    fn check_against_owner(&self, world: &World, from: StationId, opcode: &Opcode) -> CheckResult {
        let record = |id| self.seats.get(&(id, world.seat(id)?.station()?));
        let is_fair = match *opcode {
            Opcode::HitTank { seat, shell } => (record(shell.seat).zip(world.seat(seat)))
                .is_none_or(|(firer, victim)| firer.shots.came_near(shell.serial, victim.square)),
            Opcode::Blast { square, trigger: Trigger::Tank { seat }, .. } => {
                let since = self.stations.get(&from).map(|it| it.caught_up_at).unwrap_or_default();
                record(seat)
                    .is_none_or(|tank| tank.may_have_entered(square, last_seen(world, from, since)))
            }
            _ => true,
        };
        Breach::Reach.suspected_unless(is_fair)
    }

    /// A tank gives way to another wherever that says it is, so a liar could push it along.
    fn allow_for_push(&mut self, world: &World, pusher: StationId, at: Square) {
        let is_near = |seat: &Seat| seat.square.axis_distance(at) < driving::PUSHING_SQUARES;
        for (&(id, station), record) in &mut self.seats {
            if station != pusher && world.seat(id).is_some_and(is_near) {
                record.movement.allow_for_shove(tank::SPACING * 0.5, world.rules());
            }
        }
    }

    fn record_result(&mut self, world: &World, station: StationId, result: CheckResult) {
        let now = self.now(world);
        let breach = match result {
            Ok(()) => return,
            Err(Violation::Certain(breach)) => breach,
            Err(Violation::Suspected(breach)) => {
                if self.stations.entry(station).or_default().try_forgive_suspicion(now) {
                    return;
                }
                breach
            }
        };
        if !world.is_in_grace(station) {
            let accusation = PendingAccusation { breach, turns_to_wait: ACCUSATION_DELAY_TURNS };
            self.accusations.entry(station).or_insert(accusation);
        }
    }

    fn now(&self, world: &World) -> Timestamp {
        Timestamp { game: world.clock().since(GameTime::default()), own: self.own_clock }
    }
}

/// Up to when a station had heard everything, at the time that it last had nothing to send.
fn last_seen(world: &World, station: StationId, caught_up_at: Timestamp) -> Timestamp {
    if world.is_remote(station) { caught_up_at.earlier_by(REMOTE_VIEW_LAG) } else { caught_up_at }
}

fn is_in_play(world: &World, station: StationId) -> bool {
    world.may_act(station) && !world.is_over()
}

#[cfg(test)]
impl Referee {
    /// For tests that set a scene by breaking the rules.
    pub(crate) fn clear_accusations(&mut self) {
        self.accusations.clear();
    }
}

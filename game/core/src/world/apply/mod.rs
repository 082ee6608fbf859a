//! What each opcode does. All of it is integer arithmetic, and none of it reads terrain except the
//! one square that it changes, since a newcomer applies opcodes before it has every row.

mod admission;
mod alliances;
mod bots;
mod building;
mod combat;
mod expulsion;
mod ground;
mod lobby;
mod property;
mod script;
mod seats;
mod stations;

use super::{Base, Pillbox, Seat, World};
use crate::ids::{BaseId, PillboxId, SeatId, StationId};
use crate::terrain::{Cell, Terrain};
use crate::units::{GameTime, Square, Ticks};
use crate::wire::{Millis, Opcode};

/// The sender had no right to the opcode, or it came too late. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Refused;

type Applied = Result<(), Refused>;

fn require(condition: bool) -> Applied {
    condition.then_some(()).ok_or(Refused)
}

/// Counts one more, and never overflows on boot data that starts at the top.
fn count(total: &mut u64) {
    *total = total.saturating_add(1);
}

/// The same for one seat's.
fn count_stat(total: &mut u32) {
    *total = total.saturating_add(1);
}

/// The seat whose station alone may send this opcode, where there is one.
pub(crate) fn owning_seat(opcode: &Opcode) -> Option<SeatId> {
    use Opcode::*;
    match opcode {
        Pose { seat, .. }
        | Enter { seat, .. }
        | Refuel { seat, .. }
        | HitTank { seat, .. }
        | Aim { seat, .. }
        | WaterDamage { seat }
        | SetSquare { seat, .. }
        | BlastPillbox { seat, .. }
        | Claim { seat, .. }
        | PickUp { seat, .. }
        | Die { seat, .. }
        | Walk { seat, .. }
        | SendBuilder { seat, .. }
        | StartJob { seat, .. }
        | Work { seat, .. }
        | BuilderHome { seat }
        | LoseBuilder { seat, .. }
        | Land { seat }
        | DropMine { seat }
        | TakeBlast { seat }
        | DisturbMine { seat, .. }
        | AskAlliance { seat, .. }
        | AcceptAlliance { seat, .. }
        | LeaveAlliance { seat }
        | Rename { seat, .. }
        | Ready { seat, .. }
        | Chat { seat, .. }
        | Spawn { seat, .. } => Some(*seat),
        Fire { shell, .. }
        | PillboxFire { shell, .. }
        | HitGround { shell, .. }
        | HitPillbox { shell, .. }
        | HitBase { shell, .. } => Some(shell.seat),
        Clock { .. } | Drop { .. } | TakeSeat { .. } | Vacate { .. } | Return => None,
        Seal { .. } | SealForGroup { .. } | WantSecrets => None,
        Blast { .. } | StartFlood { .. } | Flood { .. } | ChoreDone | Grow { .. } => None,
        WantBoot { .. } | Boot { .. } | WantRows { .. } | Row { .. } => None,
        Audit { .. } | Vote { .. } | SetTeam { .. } | Begin | NewRound | DeferHold => None,
        Identify { .. } | Admit { .. } | Accuse { .. } => None,
        Kick { .. } | Ban { .. } | Unban { .. } | Lock { .. } => None,
        CountDown | ReclaimHost | RestoreBan { .. } | EndRound | RestoreWorld => None,
        AddBot { .. } | AdoptBots | DismissBot { .. } | Propose { .. } | Confirm => None,
        Relay { .. } | Attach { .. } | Detach { .. } | Delay { .. } | Route { .. } => None,
    }
}

/// Whether it changes only who may be here, as can still be done once the game is over.
fn is_access_control(opcode: &Opcode) -> bool {
    use Opcode::*;
    matches!(opcode, Kick { .. } | Ban { .. } | RestoreBan { .. } | Unban { .. } | Lock { .. })
}

impl World {
    pub(super) fn apply(&mut self, from: StationId, opcode: &Opcode) -> Applied {
        use Opcode::*;
        if opcode.is_about_sync() || matches!(opcode, Relay { .. }) {
            return Ok(());
        }
        let is_for_anyone = matches!(opcode, Identify { .. } | ReclaimHost | Detach { .. });
        require(self.may_act(from) || is_for_anyone)?;
        if is_access_control(opcode) {
            require(self.host() == Some(from))?;
        } else if self.is_over() && !is_for_anyone && !matches!(opcode, Attach { .. }) {
            let is_talk = matches!(opcode, Chat { .. }) || opcode.is_about_secrets();
            require(is_talk && !self.has_stale_seats_at(from))?;
        }
        if let Some(seat) = owning_seat(opcode) {
            require(self.seat_mut(seat)?.station() == Some(from))?;
        }
        let events = self.script_events_of(opcode);
        self.carry_out(from, opcode)?;
        for event in events {
            self.queue_script_event(event);
        }
        Ok(())
    }

    fn carry_out(&mut self, from: StationId, opcode: &Opcode) -> Applied {
        use Opcode::*;
        match *opcode {
            Clock { .. } if self.is_remote(from) => Err(Refused),
            Clock { advance } => self.advance_clock(advance),
            Pose { seat, pose } => self.tank_mut(seat).map(|tank| tank.pose = pose),
            Enter { seat, step } => self.enter(seat, step),
            Fire { shell, .. } => self.fire(shell),
            PillboxFire { shell, pillbox, .. } => self.pillbox_fire(shell, pillbox),
            Refuel { seat, supply } => self.refuel(seat, supply),
            HitTank { seat, shell } => self.hit_tank(seat, shell),
            HitGround { shell, square, cell } => self.hit_ground(shell, square, cell),
            HitPillbox { shell, pillbox } => self.hit_pillbox(shell, pillbox),
            HitBase { shell, base } => self.hit_base(shell, base),
            Aim { seat, pillbox, targeted } => self.aim(seat, pillbox, targeted),
            WaterDamage { seat } => self.take_water_damage(seat),
            SetSquare { seat, square, cell } => self.set_square_by(seat, square, cell),
            BlastPillbox { seat, pillbox } => self.blast_pillbox(seat, pillbox),
            Claim { seat, base } => self.claim(seat, base),
            PickUp { seat, pillbox } => self.pick_up(seat, pillbox),
            Drop { pillbox, square, is_left_behind } => {
                self.drop_pillbox(from, pillbox, square, is_left_behind)
            }
            Die { seat, fate, .. } => self.die(seat, fate),
            Spawn { seat, start } => self.spawn(seat, start.0.into()),
            TakeSeat { seat, ref name, occupant } => self.sit(from, seat, name, occupant),
            Vacate { seat } => self.vacate(from, seat),
            Return => self.come_back(from),
            Rename { seat, ref name } => self.rename(seat, name),
            AskAlliance { seat, whom } => self.ask(seat, whom),
            AcceptAlliance { seat, newcomer } => self.accept(seat, newcomer),
            LeaveAlliance { seat } => self.leave_alliance(seat),
            SetTeam { seat, team } => self.set_team(from, seat, team),
            Ready { seat, is_ready } => self.set_ready(seat, is_ready),
            Begin => self.begin(from, Ticks::ZERO),
            CountDown => self.count_down(from),
            DeferHold => require(self.defer_hold()),
            Identify { role, ref name, is_back, sealing_key, ref proof } => {
                self.identify(from, (role, name), is_back, (sealing_key, proof))
            }
            Admit { spectators, monitors } => self.admit(from, spectators, monitors),
            Accuse { station, .. } => require(self.accuse(station, from)),
            Kick { key } => self.kick(from, key),
            Ban { key } => self.ban(from, key),
            Unban { key } => self.unban(key),
            Lock { locked } => self.lock(locked),
            ReclaimHost => self.reclaim_host(from),
            RestoreBan { key, ref name } => self.ban_as(from, key, name.clone()),
            AddBot { seat, ref name, skill } => self.add_bot(from, seat, name, skill),
            AdoptBots => self.adopt_bots(from),
            DismissBot { seat } => self.dismiss_bot(from, seat),
            EndRound => require(self.runs_round(from) && !self.is_in_lobby()).map(|()| self.end()),
            Attach { station } => self.attach(from, station),
            Detach { station } => self.detach(from, station),
            // These replace the world, which only the session can do.
            NewRound | RestoreWorld => Err(Refused),
            SendBuilder { seat, load } => self.send_builder(seat, load),
            StartJob { seat, square } => self.start_job(seat, square),
            Work { seat, job } => self.work(seat, job),
            BuilderHome { seat } => self.builder_home(seat),
            LoseBuilder { seat, start, to, age } => {
                self.lose_builder(seat, start.0.into(), to, age)
            }
            Land { seat } => self.land(seat),
            DropMine { seat } => self.drop_mine(seat),
            Blast { square, trigger, age } => self.blast(square, trigger, age),
            TakeBlast { seat } => self.take_blast(seat),
            DisturbMine { seat, .. } => require(!self.seat_mut(seat)?.alive),
            StartFlood { square, age } => self.start_flood(square, age),
            Flood { square } => self.flood(square),
            Propose { is_first, is_last, ref bytes } => {
                self.propose(from, (is_first, is_last), bytes)
            }
            Confirm => self.confirm(from),
            ChoreDone => self.finish_chore(),
            Grow { site, mined } => self.grow(site, mined),
            Seal { .. }
            | SealForGroup { .. }
            | WantSecrets
            | Relay { .. }
            | Delay { .. }
            | Route { .. } => Ok(()),
            Walk { .. } | Chat { .. } | Audit { .. } | Vote { .. } => Ok(()),
            WantBoot { .. } | Boot { .. } | WantRows { .. } | Row { .. } => Ok(()),
        }
    }

    fn advance_clock(&mut self, advance: Millis) -> Applied {
        require(advance.0 <= Millis::MOST)?;
        let before = self.played();
        let asked =
            GameTime::from_millis(self.clock().as_millis().saturating_add(advance.0.into()));
        self.header.clock = self.ends_at().map_or(asked, |end| asked.min(end));

        let (played, players) = (self.played().saturating_sub(before), self.players_present());
        self.forget_old_leavers();
        self.count_playtime(played);
        self.header.growing.earn(played, players);
        self.header.restocking.earn(played, players);
        let units = self.header.restocking.spend(self.header.rules.base.restock, u8::MAX);
        if units > 0 {
            for base in self.bases.iter_mut() {
                base.restock(units, self.header.rules.base.capacity);
            }
        }
        self.queue_timed_script_events();
        Ok(())
    }

    fn may_set_square(&self, square: Square) -> Applied {
        require(!square.is_border() && self.base_on(square).is_none())
    }

    fn set_square(&mut self, square: Square, cell: Cell) -> Applied {
        self.may_set_square(square)?;
        self.grid.set(square, cell);
        Ok(())
    }

    /// A tank takes and leaves boats beside it. A wreck does more, as far as it can slide.
    fn set_square_by(&mut self, seat: SeatId, square: Square, cell: Cell) -> Applied {
        const WRECK_REACH_SQUARES: u8 = 8;
        let seat = self.seat_mut(seat)?;
        let squares = seat.square.axis_distance(square);
        require(match cell.terrain() {
            Terrain::River | Terrain::Boat if seat.alive => squares <= 1,
            Terrain::River | Terrain::Grass | Terrain::Crater => {
                !seat.alive && squares <= WRECK_REACH_SQUARES
            }
            _ => false,
        })?;
        self.set_square(square, cell)
    }

    fn seat_mut(&mut self, id: SeatId) -> Result<&mut Seat, Refused> {
        self.header.seats[id.index()].as_mut().ok_or(Refused)
    }

    /// The seat, if its tank is alive.
    fn tank_mut(&mut self, id: SeatId) -> Result<&mut Seat, Refused> {
        self.seat_mut(id).ok().filter(|seat| seat.alive).ok_or(Refused)
    }

    fn pillbox_mut(&mut self, id: PillboxId) -> Result<&mut Pillbox, Refused> {
        self.pillboxes.get_mut(id.index()).ok_or(Refused)
    }

    fn base_mut(&mut self, id: BaseId) -> Result<&mut Base, Refused> {
        self.bases.get_mut(id.index()).ok_or(Refused)
    }
}

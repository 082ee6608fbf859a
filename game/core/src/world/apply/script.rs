//! A mode's results: proposed by one station, confirmed by another, and then applied all at once.

use super::{Applied, Refused, require};
use crate::bot::{self, Skill};
use crate::ids::{PillboxId, SeatId, Side, StationId, TeamId};
use crate::mode::ModeFault;
use crate::stocks::Stocks;
use crate::text::{Message, Name};
use crate::units::Square;
use crate::wire::{Change, ScriptEvent, TableEntry, Winner};
use crate::world::script::Proposal;
use crate::world::seat::Presence;
use crate::world::{GameBot, Pillbox, ScriptState, World};

impl World {
    pub(super) fn propose(
        &mut self,
        from: StationId,
        (is_first, is_last): (bool, bool),
        part: &[u8],
    ) -> Applied {
        let (script, at) = (self.script().ok_or(Refused)?, self.clock());
        require(self.runs_script(from) && !script.events.is_empty())?;
        let earlier = match &script.proposal {
            _ if is_first => &[][..],
            Some(proposal) if proposal.from == from && !proposal.is_complete => &proposal.bytes,
            _ => return Err(Refused),
        };
        require(is_last || !part.is_empty())?;
        require(earlier.len() + part.len() <= ScriptState::MOST_PROPOSAL_BYTES)?;
        let proposal = Proposal { from, bytes: [earlier, part].concat(), is_complete: is_last, at };
        self.script_mut().ok_or(Refused)?.proposal = Some(proposal);
        Ok(())
    }

    pub(super) fn confirm(&mut self, from: StationId) -> Applied {
        let (changes, now) = (self.changes_confirmed_by(from).ok_or(Refused)?, self.clock());
        let script = self.script_mut().ok_or(Refused)?;
        let bytes = script.proposal.take().map_or(0, |proposal| proposal.bytes.len());
        script.charge(bytes, now);
        script.take_event();
        for change in changes {
            // The world may have moved on since the handler ran: a tank may have died, say.
            let _ = self.make_change(change);
        }
        if let Some(Err(full)) = self.script().map(|script| script.table.check_limits()) {
            self.stop_script(ModeFault { line: None, message: Message::new(&full.to_string()) });
        }
        Ok(())
    }

    /// `Table` changes can go over its limits, which the caller checks.
    pub(in crate::world) fn make_change(&mut self, change: Change) -> Applied {
        require(self.script().is_some_and(|it| it.fault.is_none()))?;
        let rules = *self.rules();
        match change {
            Change::Table { entry } => _ = self.set_table_entry(entry),
            Change::Fill { area, cell } => {
                for square in area.squares() {
                    if !square.is_border() && !self.is_occupied(square) {
                        self.grid.set(square, cell);
                    }
                }
            }
            Change::PlacePillbox { pillbox, square, owner, armour } => {
                self.place_pillbox(pillbox, square, (self.if_seated(owner), armour))?;
            }
            Change::GiveBase { base, owner } => self.base_mut(base)?.owner = self.if_seated(owner),
            Change::StockBase { base, stocks } => {
                self.base_mut(base)?.stocks = stocks.limited_to(rules.full_base());
            }
            Change::StockTank { seat, stocks } => {
                let alive = Stocks { armour: stocks.armour.max(1), ..stocks };
                self.tank_mut(seat)?.stocks = alive.limited_to(rules.full_tank());
            }
            Change::SetTeam { seat, team } => {
                self.seat_mut(seat)?.side = Side(team.into());
                self.forget_requests_of_the_allied();
            }
            Change::SetRule { figure, amount } => {
                let mut changed = rules;
                changed.set(figure, amount.value()).map_err(|_| Refused)?;
                self.set_rules(changed);
            }
            Change::AddBot { skill, team } => self.add_scripted_bot(skill, team)?,
            Change::RemoveBot { seat } => {
                require(self.seat_mut(seat)?.game_bot.is_some_and(|bot| bot.is_scripted))?;
                self.seat_mut(seat)?.presence = Presence::Forfeit;
                self.leave_field(seat);
            }
            Change::Say { .. } => {}
            Change::End { winner, text } => {
                require(!self.is_over())?;
                self.script_mut().ok_or(Refused)?.ending = Some(text);
                match winner {
                    Winner::Nobody => self.end_won_by(None),
                    Winner::Leader => self.end(),
                    Winner::Side { side } => self.end_won_by(Some(side)),
                }
            }
            Change::Fail { fault } => self.stop_script(fault),
        }
        Ok(())
    }

    /// Says whether it changed anything. A timer that is set or stopped loses its waiting event.
    pub(in crate::world) fn set_table_entry(&mut self, entry: TableEntry) -> bool {
        let Some(script) = self.script_mut() else { return false };
        if let TableEntry::Timer { name, .. } = &entry {
            script
                .events
                .retain(|event| !matches!(event, ScriptEvent::Timer { name: it } if it == name));
        }
        script.table.set(entry)
    }

    fn if_seated(&self, seat: Option<SeatId>) -> Option<SeatId> {
        seat.filter(|&seat| self.seat(seat).is_some())
    }

    fn place_pillbox(
        &mut self,
        id: PillboxId,
        square: Square,
        (owner, armour): (Option<SeatId>, u8),
    ) -> Applied {
        self.may_set_square(square)?;
        require(self.pillboxes.on(square).all(|(index, _)| usize::from(index) == id.index()))?;
        require(id.index() <= self.pillboxes.len())?;
        for seat in self.header.seats.iter_mut().flatten() {
            seat.builder.let_go_of(id);
        }
        let mut placed = Pillbox { owner, ..Pillbox::default() };
        placed.place(square, self.clock(), self.rules());
        placed.armour = placed.armour.min(armour);
        match self.pillboxes.get_mut(id.index()) {
            Some(pillbox) => *pillbox = placed,
            None => self.pillboxes.push(placed),
        }
        self.grid.set(square, self.grid.cell(square).with_mine(false));
        Ok(())
    }

    fn add_scripted_bot(&mut self, skill: Skill, team: Option<TeamId>) -> Applied {
        let seat = SeatId::all().find(|&seat| self.seat(seat).is_none()).ok_or(Refused)?;
        let mut names = (0..SeatId::COUNT).map(|index| Name::new(bot::name(index)));
        let name = names.find(|name| self.is_name_free(name)).ok_or(Refused)?;
        let side = team.map_or(self.unused_side(), |team| Side(team.into()));
        self.seat_game_bot(
            seat,
            &name,
            GameBot { skill, host: None, is_scripted: true },
            (self.bot_heir(), side),
        )
    }
}

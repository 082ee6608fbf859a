//! What a player asks for once.

use super::{LocalPlayerId, Session};
use crate::ids::SeatId;
use crate::input::{Command, Tool};
use crate::intent::{Intent, IntentKind};
use crate::job::{JobError, JobEstimate};
use crate::units::Square;

/// Requests of one seat's that may wait for the token: enough to deal everyone into teams at once.
const MOST_WAITING: usize = SeatId::COUNT + 4;

impl Session {
    /// Ignored until this member of the crew has a seat. Once the game is over, one can only talk.
    pub fn command(&mut self, who: LocalPlayerId, command: Command) {
        if let Some(seat) = self.seat_of(who) {
            self.obey(seat, command);
        }
    }

    /// What the builder would do if he were given this order now, or why he would not go.
    pub fn estimate_job(
        &self,
        who: LocalPlayerId,
        tool: Tool,
        square: Square,
    ) -> Result<JobEstimate, JobError> {
        let (seat, world) = self.seat_of(who).zip(self.world()).ok_or(JobError::NoTank)?;
        self.sim.estimate_job(world, &self.private.mines, seat, (tool, square))
    }

    pub(super) fn obey(&mut self, seat: SeatId, command: Command) {
        let Some(world) = self.replica.as_ref().map(|replica| replica.world()) else { return };
        let (now, has_allies) = (self.sim.now(), !world.allies_of(seat).is_empty());
        let request = match command {
            _ if world.is_over() && !matches!(command, Command::Say(..)) => return,
            Command::Build(tool, square) => match self.sim.order(seat, (tool, square)) {
                Ok(()) => return,
                Err(refusal) => Err(refusal.to_string()),
            },
            Command::View(pillbox) => return self.sim.set_viewed_pillbox(seat, pillbox),
            Command::Say(to, text) => match self.private.chat.send(world, seat, to, &text) {
                Ok(()) => return,
                Err(unsent) => Err(unsent.to_string()),
            },
            Command::RequestAlliance(Some(_)) if has_allies => {
                Err("Leave your alliance before you ask to join another".to_owned())
            }
            Command::RequestAlliance(whom) => Ok(IntentKind::Ask { whom }),
            Command::AcceptAlliance(newcomer) => Ok(IntentKind::Accept { newcomer }),
            Command::Deal(whom, team) => Ok(IntentKind::Deal { whom, team }),
            Command::Begin => Ok(IntentKind::Begin),
            Command::LeaveAlliance => Ok(IntentKind::Secede),
            Command::Rename(name) if name.as_str().is_empty() => {
                Err("A name needs a letter".into())
            }
            Command::Rename(name) => Ok(IntentKind::Rename { name }),
        };
        let waiting = self.sim.outbox.pending(seat).filter(|deed| deed.is_request()).count();
        match request {
            Ok(_) if waiting >= MOST_WAITING => self.private.tell(seat, now, TOO_FAST),
            Ok(deed) => self.sim.outbox.raise(Intent { seat, deed, at: now }),
            Err(why) => self.private.tell(seat, now, why),
        }
    }
}

const TOO_FAST: &str = "That is faster than the ring can carry: wait a moment";

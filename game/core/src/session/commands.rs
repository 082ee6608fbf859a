//! Turns a player's commands into intents, builder's orders and chat.

use crate::ids::SeatId;
use crate::input::Command;
use crate::intent::{Intent, IntentKind};
use crate::motion::LocalSim;
use crate::news::CommandError;
use crate::private::PrivateState;
use crate::world::World;

/// Requests of one seat's that may wait for the token: enough to deal everyone into teams at once.
const MOST_WAITING: usize = SeatId::COUNT + 4;

/// A command that cannot be carried out is answered in the seat's news.
pub(super) fn execute(
    world: &World,
    sim: &mut LocalSim,
    private: &mut PrivateState,
    seat: SeatId,
    command: Command,
) {
    if let Err(why) = try_execute(world, sim, private, seat, command) {
        private.refuse(seat, sim.now(), why);
    }
}

fn try_execute(
    world: &World,
    sim: &mut LocalSim,
    private: &mut PrivateState,
    seat: SeatId,
    command: Command,
) -> Result<(), CommandError> {
    let kind = match command {
        Command::Say(to, text) => return private.chat.send(world, seat, to, &text),
        _ if world.is_over() => return Ok(()),
        Command::Ping(kind, square) => return private.chat.ping(world, seat, kind, square),
        Command::Build(tool, square) => return Ok(sim.order(seat, (tool, square))?),
        Command::View(pillbox) => {
            sim.set_viewed_pillbox(seat, pillbox);
            return Ok(());
        }
        Command::RequestAlliance(Some(_)) | Command::LeaveAlliance
            if world.is_bound_to_team(seat) =>
        {
            return Err(CommandError::FixedTeams);
        }
        Command::RequestAlliance(Some(_)) if !world.allies_of(seat).is_empty() => {
            return Err(CommandError::AlreadyAllied);
        }
        Command::RequestAlliance(whom) => IntentKind::AskAlliance { whom },
        Command::AcceptAlliance(newcomer) => IntentKind::AcceptAlliance { newcomer },
        Command::SetTeam(whom, team) => IntentKind::SetTeam { whom, team },
        Command::Ready(is_ready) => IntentKind::Ready { is_ready },
        Command::Begin => IntentKind::Begin,
        Command::LeaveAlliance => IntentKind::LeaveAlliance,
        Command::Rename(name) if name.as_str().is_empty() => return Err(CommandError::EmptyName),
        Command::Rename(name) => IntentKind::Rename { name },
    };
    if sim.outbox.pending(seat).filter(|kind| kind.is_request()).count() >= MOST_WAITING {
        return Err(CommandError::TooFast);
    }
    sim.outbox.raise(Intent { seat, kind, at: sim.now() });
    Ok(())
}

//! The events of a recording, as a spectator of its game would have reported them.

use bolo_core::event::GameEvent;
use bolo_core::recording::Error;
use bolo_core::replay::Replay;

use crate::Event;

#[derive(Debug, Default)]
pub struct ReplayEvents {
    /// The game that has been said to be on.
    game: Option<u64>,
}

impl ReplayEvents {
    /// Runs on at full speed. There is no event after the end.
    pub fn next(&mut self, replay: &mut Replay) -> Result<Option<Event>, Error> {
        while let Some(event) = replay.next_event()? {
            let game = replay.world().id();
            let is_reported = match event {
                GameEvent::Ready { .. } => self.game.replace(game) != Some(game),
                GameEvent::Checkpoint { .. }
                | GameEvent::Desync { .. }
                | GameEvent::Warned { .. }
                | GameEvent::GameOver(_) => true,
                _ => false,
            };
            if is_reported {
                return Ok(Some(Event::Game(event)));
            }
        }
        Ok(None)
    }
}

//! The events of a recording, as a spectator of its game would have reported them.

use bolo_core::recording::Error;
use bolo_core::replay::Replay;
use bolo_core::session::Notice;

use crate::Event;

#[derive(Debug, Default)]
pub struct Narrator {
    /// The game that has been said to be on.
    game: Option<u64>,
}

impl Narrator {
    /// Runs on at full speed. There is no event after the end.
    pub fn next(&mut self, replay: &mut Replay) -> Result<Option<Event>, Error> {
        while let Some(notice) = replay.next_notice()? {
            let game = replay.world().id();
            return Ok(Some(match notice {
                Notice::Ready { .. } if self.game.replace(game) != Some(game) => {
                    Event::Ready { rows: 0 }
                }
                Notice::Checkpoint { seq, digest } => {
                    Event::Checkpoint { seq, digest: digest.to_string() }
                }
                Notice::Desync { seq } => Event::Desync { seq },
                Notice::Warned { name, breach, .. } => {
                    Event::Warning { name: name.to_string(), breach, here: false }
                }
                Notice::GameOver => Event::game_over(replay.world(), false),
                _ => continue,
            }));
        }
        Ok(None)
    }
}

//! The events of a bout, as a station that carried all its tanks would report them.

use bolo_core::bot_match::BotMatch;
use bolo_core::session::Notice;

use crate::Event;

/// A bout has one lap to a tick, and `status` comes once a second of its own clock.
const LAPS_A_SECOND: u64 = 50;

#[derive(Debug, Default)]
pub struct Commentator {
    laps: u64,
}

impl Commentator {
    /// Plays one tick. `game_over` comes last.
    pub fn step(&mut self, game: &mut BotMatch) -> Vec<Event> {
        let mut events = Vec::new();
        if self.laps == 0 {
            events.push(Event::Ready { rows: 0 });
        }
        self.laps += 1;
        for notice in game.step() {
            if let Notice::Checkpoint { seq, digest } = notice {
                events.push(Event::Checkpoint { seq, digest: digest.to_string() });
            }
        }
        if self.laps.is_multiple_of(LAPS_A_SECOND) {
            events.push(Event::Status {
                stations: 1,
                tanks: game.world().players_present(),
                laps: self.laps,
                bytes_sent: 0,
                map_changes: game.map_changes(),
            });
        }
        if game.is_over() {
            events.push(Event::game_over(game.world(), false));
        }
        events
    }
}

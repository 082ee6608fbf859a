//! The events of a bot match, as a station that carried all its tanks would report them.

use bolo_core::bot_match::BotMatch;
use bolo_core::event::{GameEvent, GameResult};

use crate::{Event, RingTotals};

/// A match has one lap to a tick, and `status` comes once a second of its own clock.
const LAPS_A_SECOND: u64 = 50;

#[derive(Debug, Default)]
pub struct MatchEvents {
    laps: u64,
}

impl MatchEvents {
    /// Plays one tick. The game's end comes last.
    pub fn step(&mut self, game: &mut BotMatch) -> Vec<Event> {
        let ready = (self.laps == 0)
            .then_some(GameEvent::Ready { rows_fetched: 0, link: Default::default() });
        let reported = game.step().into_iter().filter(|it| {
            use GameEvent::{Checkpoint, ModeFailed, ModeSaid};
            matches!(it, Checkpoint { .. } | ModeSaid { .. } | ModeFailed(_))
        });
        let mut events: Vec<_> = ready.into_iter().chain(reported).map(Event::Game).collect();
        self.laps += 1;
        if self.laps.is_multiple_of(LAPS_A_SECOND) {
            events.push(Event::Status(RingTotals {
                stations: 1,
                tanks: game.world().players_present(),
                laps: self.laps,
                map_changes: game.map_changes(),
                ..RingTotals::default()
            }));
        }
        if game.is_over() {
            events.push(Event::Game(GameEvent::GameOver(GameResult::of(game.world()))));
        }
        events
    }
}

//! What a monitor does when a game ends. It is told the time, and does no I/O.

use std::time::Duration;

use bolo_core::map::Map;
use bolo_core::text::Name;
use bolo_core::world::Options;

/// Added to a guest monitor's pause, so that the monitor that started the game proposes first.
const GUEST_DELAY: Duration = Duration::from_secs(5);

/// One entry of the list of maps.
#[derive(Clone, Debug)]
pub struct RotationEntry {
    pub map: Map,
    pub options: Options,
}

/// What the rotation needs to know about the game and the ring.
pub(crate) struct GameStatus<'a> {
    pub game: u64,
    pub map_name: &'a Name,
    pub is_over: bool,
    pub is_alone: bool,
    /// Whether any station is left that played.
    pub has_players: bool,
}

/// What the monitor is to do after a game.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum RotationAction {
    /// Propose the entry at this index.
    Play(usize),
    Leave,
}

/// The list of maps, and the timer that moves on to the next.
pub(crate) struct MapRotation {
    /// The maps to play in turn. If it is empty, others choose the next game.
    pub rounds: Vec<RotationEntry>,
    index: usize,
    pause: Duration,
    is_guest: bool,
    game: Option<u64>,
    over_since: Option<Duration>,
}

impl MapRotation {
    pub fn new(rounds: Vec<RotationEntry>, index: usize, pause: Duration, is_guest: bool) -> Self {
        let index = index.checked_rem(rounds.len()).unwrap_or(0);
        Self { rounds, index, pause, is_guest, game: None, over_since: None }
    }

    /// The index of the current game, or else of the last one that came from the list.
    pub fn index(&self) -> Option<usize> {
        Some(self.index).filter(|_| !self.rounds.is_empty())
    }

    pub fn step(&mut self, now: Duration, status: &GameStatus) -> Option<RotationAction> {
        let last = self.game.replace(status.game);
        if last != Some(status.game) {
            self.over_since = None;
            self.find_index(status.map_name, usize::from(last.is_some()));
        }
        if !status.is_over || self.rounds.is_empty() && status.has_players {
            self.over_since = None;
            return None;
        }
        let waited = now - *self.over_since.get_or_insert(now);
        let defers = self.is_guest || self.rounds.is_empty();
        let is_due = waited >= self.pause + if defers { GUEST_DELAY } else { Duration::ZERO };
        if self.rounds.is_empty() {
            return (is_due || status.is_alone).then_some(RotationAction::Leave);
        }
        is_due.then(|| {
            // If the proposal comes to nothing, it is made again after another pause.
            self.over_since = Some(now);
            RotationAction::Play((self.index + 1) % self.rounds.len())
        })
    }

    /// Finds the current map in the list by name, since somebody else may have chosen it, and the
    /// list may have been edited since the state was saved.
    fn find_index(&mut self, map_name: &Name, skip: usize) {
        let count = self.rounds.len();
        let mut indices = (0..count).map(|ahead| (self.index + skip + ahead) % count);
        let loaded = indices.find(|&index| self.rounds[index].options.map_name == *map_name);
        self.index = loaded.unwrap_or(self.index);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rotation(names: &[&str], index: usize, is_guest: bool) -> MapRotation {
        let round = |name: &&str| {
            let options = Options { map_name: Name::new(name), ..Options::default() };
            RotationEntry { map: Map::default(), options }
        };
        MapRotation::new(
            names.iter().map(round).collect(),
            index,
            Duration::from_secs(10),
            is_guest,
        )
    }

    /// Shows it a finished game for a minute, and gives its first step and how long that took.
    fn after(
        rotation: &mut MapRotation,
        game: u64,
        map: &str,
        company: (bool, bool),
    ) -> Option<(u64, RotationAction)> {
        let (map_name, (is_alone, has_players)) = (&Name::new(map), company);
        (0..60).find_map(|second| {
            let status = GameStatus { game, map_name, is_over: true, is_alone, has_players };
            Some((second, rotation.step(Duration::from_secs(100 * game + second), &status)?))
        })
    }

    const ALONE: (bool, bool) = (true, false);
    const ONLOOKERS: (bool, bool) = (false, false);
    const PLAYERS: (bool, bool) = (false, true);

    #[test]
    fn the_list_goes_round_even_if_a_map_is_in_it_twice() {
        let mut rotation = rotation(&["A", "A", "B"], 0, false);
        for (game, (map, next)) in (1..).zip([("A", 1), ("A", 2), ("B", 0), ("A", 1)]) {
            assert_eq!(
                after(&mut rotation, game, map, PLAYERS),
                Some((10, RotationAction::Play(next)))
            );
        }
    }

    #[test]
    fn a_map_that_a_player_chose_costs_the_list_no_turn() {
        let mut rotation = rotation(&["A", "B", "C"], 1, false);
        assert_eq!(after(&mut rotation, 1, "B", PLAYERS), Some((10, RotationAction::Play(2))));
        assert_eq!(after(&mut rotation, 2, "Own", PLAYERS), Some((10, RotationAction::Play(2))));
    }

    #[test]
    fn a_mirror_finds_its_place_and_lets_the_first_monitor_go_first() {
        let mut rotation = rotation(&["A", "B", "C"], 7, true);
        assert_eq!(after(&mut rotation, 1, "C", ONLOOKERS), Some((15, RotationAction::Play(0))));
    }

    #[test]
    fn with_no_list_it_stays_while_anyone_might_start_another_game() {
        let step = |company| after(&mut rotation(&[], 0, true), 1, "A", company);
        assert_eq!(step(PLAYERS), None);
        assert_eq!(step(ONLOOKERS), Some((15, RotationAction::Leave)));
        assert_eq!(step(ALONE), Some((0, RotationAction::Leave)));
    }
}

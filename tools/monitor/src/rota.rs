//! What a monitor does when a game ends. It is told the time, and does no I/O.

use std::time::Duration;

use bolo_core::map::Map;
use bolo_core::text::Name;
use bolo_core::world::Options;

/// On top of the pause, for the monitor that started the game to have the first say.
const DEFERENCE: Duration = Duration::from_secs(5);

/// One entry of the list of maps.
#[derive(Clone, Debug)]
pub struct Round {
    pub map: Map,
    pub options: Options,
}

/// The game and the ring, as they are now.
pub(crate) struct View<'a> {
    pub game: u64,
    pub map_name: &'a Name,
    pub is_over: bool,
    pub is_alone: bool,
    /// Whether any station is left that played.
    pub has_players: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// Propose the round at this place in the list.
    Play(usize),
    Leave,
}

pub(crate) struct Rota {
    /// With none, the next game is for others to choose.
    pub rounds: Vec<Round>,
    place: usize,
    pause: Duration,
    is_guest: bool,
    game: Option<u64>,
    over_since: Option<Duration>,
}

impl Rota {
    pub fn new(rounds: Vec<Round>, place: usize, pause: Duration, is_guest: bool) -> Self {
        let place = place.checked_rem(rounds.len()).unwrap_or(0);
        Self { rounds, place, pause, is_guest, game: None, over_since: None }
    }

    /// Of the game that is on, or else of the last that was from the list.
    pub fn place(&self) -> Option<usize> {
        Some(self.place).filter(|_| !self.rounds.is_empty())
    }

    pub fn step(&mut self, now: Duration, view: &View) -> Option<Step> {
        let last = self.game.replace(view.game);
        if last != Some(view.game) {
            self.over_since = None;
            self.find_place(view.map_name, usize::from(last.is_some()));
        }
        if !view.is_over || self.rounds.is_empty() && view.has_players {
            self.over_since = None;
            return None;
        }
        let waited = now - *self.over_since.get_or_insert(now);
        let defers = self.is_guest || self.rounds.is_empty();
        let is_due = waited >= self.pause + if defers { DEFERENCE } else { Duration::ZERO };
        if self.rounds.is_empty() {
            return (is_due || view.is_alone).then_some(Step::Leave);
        }
        is_due.then(|| {
            // If the proposal comes to nothing, it is made again after another pause.
            self.over_since = Some(now);
            Step::Play((self.place + 1) % self.rounds.len())
        })
    }

    /// Goes by the map's name, since a player or another monitor may have chosen it, and the list
    /// may have been edited since the state was saved.
    fn find_place(&mut self, map_name: &Name, skip: usize) {
        let count = self.rounds.len();
        let mut places = (0..count).map(|ahead| (self.place + skip + ahead) % count);
        let found = places.find(|&place| self.rounds[place].options.map_name == *map_name);
        self.place = found.unwrap_or(self.place);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rota(names: &[&str], place: usize, is_guest: bool) -> Rota {
        let round = |name: &&str| {
            let mut options = Options::default();
            options.map_name = Name::new(name);
            Round { map: Map::default(), options }
        };
        Rota::new(names.iter().map(round).collect(), place, Duration::from_secs(10), is_guest)
    }

    /// Shows it a finished game for a minute, and gives its first step and how long that took.
    fn after(rota: &mut Rota, game: u64, map: &str, company: (bool, bool)) -> Option<(u64, Step)> {
        let (map_name, (is_alone, has_players)) = (&Name::new(map), company);
        (0..60).find_map(|second| {
            let view = View { game, map_name, is_over: true, is_alone, has_players };
            Some((second, rota.step(Duration::from_secs(100 * game + second), &view)?))
        })
    }

    const ALONE: (bool, bool) = (true, false);
    const ONLOOKERS: (bool, bool) = (false, false);
    const PLAYERS: (bool, bool) = (false, true);

    #[test]
    fn the_list_goes_round_even_if_a_map_is_in_it_twice() {
        let mut rota = rota(&["A", "A", "B"], 0, false);
        for (game, (map, next)) in (1..).zip([("A", 1), ("A", 2), ("B", 0), ("A", 1)]) {
            assert_eq!(after(&mut rota, game, map, PLAYERS), Some((10, Step::Play(next))));
        }
    }

    #[test]
    fn a_map_that_a_player_chose_costs_the_list_no_turn() {
        let mut rota = rota(&["A", "B", "C"], 1, false);
        assert_eq!(after(&mut rota, 1, "B", PLAYERS), Some((10, Step::Play(2))));
        assert_eq!(after(&mut rota, 2, "Own", PLAYERS), Some((10, Step::Play(2))));
    }

    #[test]
    fn a_mirror_finds_its_place_and_lets_the_first_monitor_go_first() {
        let mut rota = rota(&["A", "B", "C"], 7, true);
        assert_eq!(after(&mut rota, 1, "C", ONLOOKERS), Some((15, Step::Play(0))));
    }

    #[test]
    fn with_no_list_it_stays_while_anyone_might_start_another_game() {
        let step = |company| after(&mut rota(&[], 0, true), 1, "A", company);
        assert_eq!(step(PLAYERS), None);
        assert_eq!(step(ONLOOKERS), Some((15, Step::Leave)));
        assert_eq!(step(ALONE), Some((0, Step::Leave)));
    }
}

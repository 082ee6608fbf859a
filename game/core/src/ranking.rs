//! Which side is ahead. The game's outcome and every list of scores are ranked here.

use std::cmp::Reverse;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Score {
    /// The whole side's, if a mode keeps scores.
    pub points: Option<i32>,
    pub bases: usize,
    /// All that are owned: live, dead or carried.
    pub pillboxes: usize,
    pub kills: u32,
    pub deaths: u32,
}

impl Score {
    /// All that counts towards a win, most important first.
    fn holdings(&self) -> (Option<i32>, usize, usize) {
        (self.points, self.bases, self.pillboxes)
    }
}

impl std::iter::Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        scores.fold(Self::default(), |sum, it| Self {
            points: sum.points.or(it.points),
            bases: sum.bases + it.bases,
            pillboxes: sum.pillboxes + it.pillboxes,
            kills: sum.kills.saturating_add(it.kills),
            deaths: sum.deaths.saturating_add(it.deaths),
        })
    }
}

/// An alliance, or a player with no allies.
#[derive(Clone, Debug, PartialEq)]
pub struct RankedSide<P> {
    /// From 1. Sides that are level share a place.
    pub place: usize,
    /// Whoever holds most comes first.
    pub players: Vec<(P, Score)>,
}

impl<P> RankedSide<P> {
    pub fn total(&self) -> Score {
        self.players.iter().map(|&(_, score)| score).sum()
    }

    fn holdings(&self) -> (Option<i32>, usize, usize) {
        self.total().holdings()
    }
}

/// Groups players by their side `S`, and puts first the side with most points, then bases, then pillboxes.
/// Sides and players that are level stay in the order given.
pub fn rank<P, S: PartialEq>(
    players: impl IntoIterator<Item = (P, S, Score)>,
) -> Vec<RankedSide<P>> {
    let (mut keys, mut sides) = (Vec::new(), Vec::new());
    for (player, key, score) in players {
        let index = keys.iter().position(|known| *known == key).unwrap_or(keys.len());
        if index == keys.len() {
            keys.push(key);
            sides.push(RankedSide { place: 0, players: Vec::new() });
        }
        sides[index].players.push((player, score));
    }
    sides.sort_by_key(|side| Reverse(side.holdings()));
    let mut place = 1;
    for level in sides.chunk_by_mut(|one, next| one.holdings() == next.holdings()) {
        for side in level.iter_mut() {
            side.place = place;
            side.players.sort_by_key(|(_, score)| Reverse(score.holdings()));
        }
        place += level.len();
    }
    sides
}

/// The side that is ahead of all the others, if one is.
pub fn leader<P>(ranking: &[RankedSide<P>]) -> Option<&RankedSide<P>> {
    ranking.first().filter(|_| ranking.get(1).is_none_or(|second| second.place > 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each player is a name, a side, and bases, pillboxes and kills.
    fn ranked(players: &[(char, u8, [usize; 3])]) -> Vec<RankedSide<char>> {
        rank(players.iter().map(|&(name, side, [bases, pillboxes, kills])| {
            (name, side, Score { bases, pillboxes, kills: kills as u32, ..Score::default() })
        }))
    }

    fn places(ranking: &[RankedSide<char>]) -> String {
        let names = |side: &RankedSide<char>| String::from_iter(side.players.iter().map(|it| it.0));
        Vec::from_iter(ranking.iter().map(|side| format!("{}{}", side.place, names(side))))
            .join(" ")
    }

    #[test]
    fn allies_are_added_up_and_listed_together() {
        let ranking = ranked(&[('a', 0, [1, 0, 0]), ('b', 1, [3, 9, 0]), ('c', 0, [3, 0, 0])]);
        assert_eq!(places(&ranking), "1ca 2b");
    }

    #[test]
    fn pillboxes_break_a_tie_and_kills_do_not() {
        let ranking = ranked(&[('a', 0, [2, 0, 9]), ('b', 1, [2, 1, 0])]);
        assert_eq!((places(&ranking).as_str(), leader(&ranking)), ("1b 2a", Some(&ranking[0])));

        let ranking = ranked(&[('a', 0, [1, 5, 0]), ('b', 1, [2, 1, 0]), ('c', 2, [2, 1, 9])]);
        assert_eq!((places(&ranking).as_str(), leader(&ranking)), ("1b 1c 3a", None));
    }
}

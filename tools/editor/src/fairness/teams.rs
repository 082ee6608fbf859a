//! What each team can get to first, from the starts that a game would deal it.

use std::ops::ControlFlow;

use bolo_core::map::{Map, team_starts};
use bolo_core::units::{Square, Ticks};

use super::Fairness;
use super::cost_map::{SQUARES, index_of};

/// A square that two teams reach within this time of each other is neither's.
const TIE: Ticks = Ticks::seconds(0.5);

/// One team's side of the map. Starts, bases and pillboxes are indices into the map's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TeamShare {
    pub starts: Vec<usize>,
    pub bases: Vec<usize>,
    pub pillboxes: Vec<usize>,
    /// Squares that are not water.
    pub land: usize,
    pub first_base: Option<Ticks>,
}

#[derive(Clone, Debug)]
pub struct TeamShares {
    /// With more teams than starts, the last are left out, since they share the others' starts.
    pub teams: Vec<TeamShare>,
    first: Vec<Option<u8>>,
}

impl TeamShares {
    pub fn of(map: &Map, fairness: &Fairness, count: usize) -> Self {
        let squares = Vec::from_iter(fairness.starts.iter().map(|it| it.1));
        let dealt = team_starts(&squares, count);
        let mut teams = vec![TeamShare::default(); count.min(squares.len())];
        let (mut first, mut least) = (vec![None; SQUARES], vec![None::<Ticks>; SQUARES]);
        for (team, share) in teams.iter_mut().enumerate() {
            let own = fairness.starts.iter().zip(&dealt).filter(|(_, dealt)| **dealt == team);
            let own = Vec::from_iter(own.map(|(start, _)| *start));
            share.starts = own.iter().map(|it| it.0).collect();
            let mut is_reached = vec![false; SQUARES];
            fairness.cost_map.explore(&own, |square, arrival| {
                let (at, time) = (index_of(square), arrival.time);
                if !std::mem::replace(&mut is_reached[at], true) {
                    if fairness.cost_map.has_base(square) {
                        share.first_base.get_or_insert(time);
                    }
                    match least[at] {
                        Some(least) if time > least + TIE => {}
                        Some(least) if time + TIE >= least => first[at] = None,
                        _ => first[at] = Some(team as u8),
                    }
                    least[at] = least[at].filter(|&least| least < time).or(Some(time));
                }
                ControlFlow::Continue(())
            });
        }
        let mut shares = Self { teams, first };
        shares.count_up(map);
        shares
    }

    /// The team that is clearly first to `square`.
    pub fn first_to(&self, square: Square) -> Option<usize> {
        self.first[index_of(square)].map(usize::from)
    }

    /// Whether every team is first to as many bases, and to as many pillboxes.
    pub fn is_even(&self) -> bool {
        let counts = |it: &TeamShare| (it.bases.len(), it.pillboxes.len());
        self.teams.windows(2).all(|pair| counts(&pair[0]) == counts(&pair[1]))
    }

    fn count_up(&mut self, map: &Map) {
        for square in Square::all().filter(|&it| !map.grid.terrain(it).is_water()) {
            if let Some(team) = self.first_to(square) {
                self.teams[team].land += 1;
            }
        }
        for (index, base) in map.bases.iter().enumerate() {
            if let Some(team) = self.first_to(base.square) {
                self.teams[team].bases.push(index);
            }
        }
        for (index, pillbox) in map.pillboxes.iter().enumerate() {
            if let Some(team) = self.first_to(pillbox.square) {
                self.teams[team].pillboxes.push(index);
            }
        }
    }
}

#[test]
fn a_mirrored_map_is_even_between_two_teams_until_one_loses_a_base() {
    let mut map = Map::read(include_bytes!("../../../../maps/toll-bridge.map")).unwrap();
    let shares = |map: &Map| TeamShares::of(map, &Fairness::of(map, &Default::default()), 2);
    let even = shares(&map);
    let [green, red] = &even.teams[..] else { panic!() };
    assert!(even.is_even() && !green.bases.is_empty() && green.land > 0);
    assert!(green.starts.contains(&0) && green.starts.len() == red.starts.len());
    map.bases.remove(red.bases[0]);
    assert!(!shares(&map).is_even());
}

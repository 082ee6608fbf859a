//! Dealing a map's starts among teams, so that each has a side of the map.

use crate::units::Square;

/// The team of each start, counting from 0, which is the first start's. Each team has a sector round
/// the middle of the starts, and the sectors are turned so that each team's lie closest together.
///
/// Stations must agree on it, so it is all integer arithmetic. With more teams than starts, the last
/// teams have none.
pub fn team_starts(starts: &[Square], teams: usize) -> Vec<usize> {
    let (count, teams) = (starts.len(), teams.clamp(1, starts.len().max(1)));
    let clockwise = clockwise(starts);
    let dealt_from = |first: usize| {
        let mut dealt = vec![0; count];
        for (place, &start) in clockwise.iter().cycle().skip(first).take(count).enumerate() {
            dealt[start] = place * teams / count;
        }
        dealt
    };
    let best = (0..count).map(dealt_from).min_by_key(|dealt| spread(starts, dealt));
    let best = best.unwrap_or_default();
    best.iter().map(|team| (team + teams - best[0]) % teams).collect()
}

/// The indices of the starts, in order round their middle.
fn clockwise(starts: &[Square]) -> Vec<usize> {
    let sum = |axis: fn(&Square) -> u8| starts.iter().map(|it| i64::from(axis(it))).sum::<i64>();
    let (count, east, south) = (starts.len() as i64, sum(|it| it.x), sum(|it| it.y));
    let mut order: Vec<_> = (0..starts.len()).collect();
    order.sort_by_key(|&index| {
        let Square { x, y } = starts[index];
        let (x, y) = (i64::from(x) * count - east, i64::from(y) * count - south);
        // This grows with the angle within each half of the circle.
        let slope = (x << 16) / (x.abs() + y.abs()).max(1);
        (y >= 0, if y >= 0 { -slope } else { slope })
    });
    order
}

/// The sum of the squared distances between starts of one team.
fn spread(starts: &[Square], dealt: &[usize]) -> u32 {
    let pairs = (0..starts.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    let squared = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
    let mates = pairs.filter(|&(one, other)| dealt[one] == dealt[other]);
    mates.map(|(a, b)| squared(starts[a].x, starts[b].x) + squared(starts[a].y, starts[b].y)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dealt(starts: &[(u8, u8)], teams: usize) -> Vec<usize> {
        team_starts(&Vec::from_iter(starts.iter().map(|&(x, y)| Square::new(x, y))), teams)
    }

    #[test]
    fn two_rows_that_face_each_other_get_a_team_each_in_whatever_order_they_are_listed() {
        let starts = [(150, 100), (90, 110), (150, 120), (90, 100), (90, 120), (150, 110)];
        assert_eq!(dealt(&starts, 2), [0, 1, 0, 1, 1, 0]);
    }

    #[test]
    fn every_team_has_its_share_for_as_long_as_there_are_starts() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let starts = Vec::from_iter((0..rng.usize(0..=16)).map(|_| (rng.u8(..), rng.u8(..))));
            let (teams, dealt) = {
                let teams = rng.usize(1..=16);
                (teams, dealt(&starts, teams))
            };
            for team in 0..teams.min(starts.len()) {
                let share = dealt.iter().filter(|&&it| it == team).count();
                assert!(share >= (starts.len() / teams).max(1), "{starts:?}: {dealt:?}");
            }
        }
    }
}

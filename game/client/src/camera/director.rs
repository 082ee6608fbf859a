//! Chooses which tank is most worth watching.

use bolo_core::ids::SeatId;
use bolo_core::scene::{EffectKind, Scene, Tank};
use bolo_core::units::{Position, Speed, Ticks, Wu};

/// The least time for which a tank in sight is followed.
const MIN_FOLLOW_TIME: Ticks = Ticks::seconds(6.0);
/// After this long, the camera moves on to any tank that is nearly as interesting.
const MAX_FOLLOW_TIME: Ticks = Ticks::seconds(25.0);
/// How long the camera stays where a tank was destroyed, or went under cover.
const LINGER_TIME: Ticks = Ticks::seconds(2.5);
/// The time constant of each tank's smoothed interest score.
const INTEREST_DECAY: Ticks = Ticks::seconds(1.5);
/// Things this near a tank add to its interest. It is about a shell's range.
const NEARBY: Wu = Wu::squares(8.0);

/// Scores each tank's surroundings, and decides when the camera moves to another.
#[derive(Default)]
pub struct AutoDirector {
    followed: Option<SeatId>,
    followed_for: Ticks,
    unseen_for: Ticks,
    /// Each tank's interest, smoothed so that the gap between two shells does not count.
    scores: [f64; SeatId::COUNT],
}

impl AutoDirector {
    pub fn followed(&self) -> Option<SeatId> {
        self.followed
    }

    /// `elapsed` is the viewer's time, so that a fast replay switches tanks no more often.
    pub fn update(&mut self, scene: &Scene, elapsed: Ticks) {
        let kept = (-(elapsed / INTEREST_DECAY)).exp();
        self.scores.iter_mut().for_each(|scores| *scores *= kept);
        for tank in &scene.tanks {
            let share = if self.followed.is_some() { 1.0 - kept } else { 1.0 };
            self.scores[tank.seat.index()] += share * interest(scene, tank);
        }
        let is_in_sight = scene.tanks.iter().any(|tank| Some(tank.seat) == self.followed);
        self.followed_for += elapsed;
        self.unseen_for = if is_in_sight { Ticks::ZERO } else { self.unseen_for + elapsed };

        let scores = |seat: SeatId| self.scores[seat.index()];
        let others =
            scene.tanks.iter().map(|tank| tank.seat).filter(|&it| Some(it) != self.followed);
        let Some(best) = others.max_by(|&one, &other| scores(one).total_cmp(&scores(other))) else {
            return;
        };
        let cuts = self.followed.is_none_or(|followed| match self.followed_for {
            _ if !is_in_sight => self.unseen_for >= LINGER_TIME,
            followed_for if followed_for >= MAX_FOLLOW_TIME => {
                scores(best) >= 0.7 * scores(followed)
            }
            followed_for => {
                followed_for >= MIN_FOLLOW_TIME && scores(best) > 1.5 * scores(followed) + 1.0
            }
        });
        if cuts {
            (self.followed, self.followed_for, self.unseen_for) =
                (Some(best), Ticks::ZERO, Ticks::ZERO);
        }
    }
}

/// The nearest enemy tank in range, which the camera keeps in view too.
pub fn opponent(scene: &Scene, tank: &Tank) -> Option<Position> {
    let distance = |at: &Position| at.distance(tank.position);
    let enemies = scene.tanks.iter().filter(|other| is_against(scene, tank, Some(other.seat)));
    let near = enemies.map(|enemy| enemy.position).filter(|at| distance(at) < NEARBY);
    near.min_by(|one, other| distance(one).0.total_cmp(&distance(other).0))
}

/// A duel beats a raid on a pillbox, which beats a run at a base, which beats a quiet drive.
fn interest(scene: &Scene, tank: &Tank) -> f64 {
    let is_near = |at: Position| at.distance(tank.position) < NEARBY;
    let shells = scene.shells.iter().filter(|shell| is_near(shell.position)).count();
    let has_blast = scene.effects.iter().any(|effect| {
        matches!(effect.kind, EffectKind::Blast | EffectKind::Wreck) && is_near(effect.position)
    });
    let faces_pillbox = scene.pillboxes.iter().any(|pillbox| {
        let is_in_range = pillbox.square.is_some_and(|square| is_near(square.centre()));
        is_in_range && pillbox.armour > 0 && is_against(scene, tank, pillbox.owner)
    });
    let faces_base = (scene.bases.iter())
        .any(|base| is_near(base.square.centre()) && is_against(scene, tank, base.owner));
    let faces_tank = opponent(scene, tank).is_some();
    let is_in_peril = shells > 0 && tank.fitness.is_some_and(|it| it.armour <= 3);
    let bonuses = [
        (faces_tank, if shells > 0 { 8.0 } else { 3.0 }),
        (has_blast, 3.0),
        (is_in_peril, 2.0),
        (faces_pillbox, 1.5),
        (faces_base, 1.0),
        (tank.speed > Speed(0.0), 0.5),
    ];
    shells.min(4) as f64 + bonuses.iter().filter(|bonus| bonus.0).map(|bonus| bonus.1).sum::<f64>()
}

fn is_against(scene: &Scene, tank: &Tank, owner: Option<SeatId>) -> bool {
    let side = |seat| scene.players.iter().find(|it| Some(it.seat) == seat).map(|it| it.side);
    side(owner) != side(Some(tank.seat))
}

#[cfg(test)]
mod tests {
    use super::super::test_scenes::{field, seat, shell_at};
    use super::*;

    /// Who is on camera after so many more seconds of `scene`.
    fn after(director: &mut AutoDirector, scene: &Scene, seconds: u32) -> usize {
        (0..10 * seconds).for_each(|_| director.update(scene, Ticks::seconds(0.1)));
        director.followed().unwrap().index()
    }

    fn with_shells(mut scene: Scene, east: u8, count: usize) -> Scene {
        scene.shells = vec![shell_at(east); count];
        scene
    }

    #[test]
    fn a_duel_beats_a_lone_gunner_but_two_allies_side_by_side_do_not() {
        let mut scene = with_shells(field(&[30, 90, 94]), 31, 2);
        assert_ne!(after(&mut AutoDirector::default(), &scene, 1), 0);
        scene.players[2].side = seat(1);
        assert_eq!(after(&mut AutoDirector::default(), &scene, 1), 0);
    }

    #[test]
    fn a_shot_is_held_for_some_seconds_whatever_happens_elsewhere() {
        let (mut director, quiet) = (AutoDirector::default(), field(&[30, 90]));
        assert_eq!(after(&mut director, &with_shells(quiet.clone(), 30, 1), 1), 0);
        let elsewhere = with_shells(quiet, 90, 4);
        assert_eq!([4, 2].map(|seconds| after(&mut director, &elsewhere, seconds)), [0, 1]);
    }

    #[test]
    fn two_fights_that_flicker_get_long_turns_each() {
        let mut director = AutoDirector::default();
        let turns = [30, 90].map(|east| with_shells(field(&[30, 90]), east, 3));
        let followed: Vec<_> = (0..60).map(|n| after(&mut director, &turns[n % 2], 1)).collect();
        let cuts = followed.windows(2).filter(|pair| pair[0] != pair[1]).count();
        assert!((1..=3).contains(&cuts), "{followed:?}");
    }

    #[test]
    fn the_camera_stays_to_see_a_tank_burn_and_then_moves_on() {
        let (mut director, mut scene) =
            (AutoDirector::default(), with_shells(field(&[30, 90]), 30, 1));
        assert_eq!(after(&mut director, &scene, 1), 0);
        scene.tanks.remove(0);
        assert_eq!([2, 1].map(|seconds| after(&mut director, &scene, seconds)), [0, 1]);
    }
}

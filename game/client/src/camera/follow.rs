//! What a spectator's camera follows, and where that puts it.

use bolo_core::ids::{PillboxId, SeatId};
use bolo_core::scene::{Scene, Tank};
use bolo_core::units::{GameTime, Position, Square, Ticks, Wu};

use super::director::{self, AutoDirector};
use super::smoother::CameraSmoother;

/// The camera looks at where a tank will be after this long.
const LOOK_AHEAD: Ticks = Ticks::seconds(0.6);
/// A click picks what is this near, at any zoom.
pub const MIN_PICK_DISTANCE: Wu = Wu::squares(0.8);

/// What a spectator's camera follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CameraTarget {
    /// Whichever tank the director picks.
    #[default]
    Auto,
    Tank(SeatId),
    Pillbox(PillboxId),
    Free,
    WholeMap,
}

/// Follows a [`CameraTarget`], and gives the position for the middle of the screen.
#[derive(Default)]
pub struct TargetFollower {
    target: CameraTarget,
    director: AutoDirector,
    smoother: CameraSmoother,
    /// The seat that the smoother is attached to, and the target's last known position.
    last: Option<(Option<SeatId>, Position)>,
    seen_at: GameTime,
}

impl TargetFollower {
    pub fn target(&self) -> CameraTarget {
        self.target
    }

    pub fn centre(&self) -> Position {
        self.smoother.centre()
    }

    /// The seat that is followed, in sight or not.
    pub fn seat(&self) -> Option<SeatId> {
        match self.target {
            CameraTarget::Auto => self.director.followed(),
            CameraTarget::Tank(seat) => Some(seat),
            _ => None,
        }
    }

    pub fn set_target(&mut self, target: CameraTarget) {
        self.target = target;
    }

    /// Stops following, and puts the camera at `centre`.
    pub fn move_to(&mut self, centre: Position) {
        let within = |wu: f64| wu.clamp(0.0, Wu::squares(256.0).0);
        let centre = Position { x: within(centre.x), y: within(centre.y) };
        (self.target, self.last) = (CameraTarget::Free, Some((None, centre)));
        self.smoother.jump_to(centre);
    }

    /// Forgets the past, after a jump in time.
    pub fn reset(&mut self) {
        self.director = AutoDirector::default();
    }

    pub fn next_tank(&mut self, scene: &Scene, is_forward: bool) {
        let seats = scene.players.iter().map(|player| player.seat).collect();
        self.target = next(seats, self.seat(), is_forward).map_or(self.target, CameraTarget::Tank);
    }

    pub fn next_pillbox(&mut self, scene: &Scene) {
        let placed = scene.pillboxes.iter().filter(|it| it.square.is_some()).map(|it| it.id);
        let current = if let CameraTarget::Pillbox(id) = self.target { Some(id) } else { None };
        self.target =
            next(placed.collect(), current, true).map_or(self.target, CameraTarget::Pillbox);
    }

    /// Follows the tank or pillbox nearest to `at`, if one is within `reach`.
    pub fn pick(&mut self, scene: &Scene, at: Position, reach: Wu) {
        let tanks = scene.tanks.iter().map(|tank| (CameraTarget::Tank(tank.seat), tank.position));
        let pillboxes = scene.pillboxes.iter();
        let pillboxes =
            pillboxes.filter_map(|it| Some((CameraTarget::Pillbox(it.id), it.square?.centre())));
        let all = tanks.chain(pillboxes).map(|(target, place)| (target, place.distance(at).0));
        let nearest = all.filter(|it| it.1 <= reach.0).min_by(|a, b| a.1.total_cmp(&b.1));
        self.target = nearest.map_or(self.target, |(target, _)| target);
    }

    /// Moves the camera on by a frame. `whole_map` is where it rests with nothing to follow.
    pub fn update(&mut self, scene: &Scene, whole_map: Square, elapsed: Ticks) {
        let is_paused = std::mem::replace(&mut self.seen_at, scene.now) == scene.now;
        self.director.update(scene, if is_paused { Ticks::ZERO } else { elapsed });
        if let CameraTarget::Tank(seat) = self.target
            && !scene.players.iter().any(|player| player.seat == seat)
        {
            self.target = CameraTarget::Auto;
        }
        let still = |at: Position| (None, at, at);
        let found = match (self.target, self.seat()) {
            (CameraTarget::Pillbox(id), _) => pillbox(scene, id).map(still),
            (CameraTarget::Free, _) => None,
            (_, Some(seat)) => {
                tank(scene, seat).map(|it| (Some(seat), it.position, self.focus(scene, it)))
            }
            (_, None) => {
                self.smoother.jump_to(whole_map.centre());
                Some(still(whole_map.centre()))
            }
        };
        let stay = self.last.map(|(seat, at)| (seat, at, at));
        let (seat, anchor, focus) = found.or(stay).unwrap_or(still(whole_map.centre()));
        if self.last.replace((seat, anchor)).is_none_or(|(last, _)| last != seat || seat.is_none())
        {
            self.smoother.attach(anchor);
        }
        self.smoother.advance(anchor, focus, elapsed);
    }

    fn focus(&self, scene: &Scene, tank: &Tank) -> Position {
        let at = tank.position;
        match director::opponent(scene, tank).filter(|_| self.target == CameraTarget::Auto) {
            Some(enemy) => Position { x: at.x.midpoint(enemy.x), y: at.y.midpoint(enemy.y) },
            None => at.moved(tank.heading, tank.speed * LOOK_AHEAD),
        }
    }
}

pub fn tank(scene: &Scene, seat: SeatId) -> Option<&Tank> {
    scene.tanks.iter().find(|tank| tank.seat == seat)
}

/// The position of a pillbox, or of the tank that carries it.
pub fn pillbox(scene: &Scene, id: PillboxId) -> Option<Position> {
    let pillbox = scene.pillboxes.iter().find(|pillbox| pillbox.id == id)?;
    pillbox.square.map(Square::centre).or_else(|| Some(tank(scene, pillbox.owner?)?.position))
}

fn next<T: Copy + PartialEq>(mut all: Vec<T>, current: Option<T>, is_forward: bool) -> Option<T> {
    if !is_forward {
        all.reverse();
    }
    all.iter().skip_while(|&&it| Some(it) != current).nth(1).or(all.first()).copied()
}

#[cfg(test)]
mod tests {
    use super::super::test_scenes::{field, place, seat};
    use super::*;

    fn settle(follower: &mut TargetFollower, scene: &Scene) -> u8 {
        (0..50).for_each(|_| follower.update(scene, Square::new(128, 128), Ticks::seconds(0.1)));
        follower.centre().square().x
    }

    #[test]
    fn the_camera_waits_where_a_tank_hid_and_gives_up_on_one_that_left() {
        let (mut follower, mut scene) = (TargetFollower::default(), field(&[30, 90]));
        follower.pick(&scene, place(91), Wu::squares(2.0));
        assert_eq!(settle(&mut follower, &scene), 90);
        scene.tanks.pop();
        assert_eq!((settle(&mut follower, &scene), follower.seat()), (90, Some(seat(1))));
        scene.players.pop();
        settle(&mut follower, &scene);
        assert_eq!(follower.target(), CameraTarget::Auto);
    }

    #[test]
    fn the_keys_go_round_the_tanks_both_ways() {
        let (mut follower, scene) = (TargetFollower::default(), field(&[30, 60, 90]));
        let visited = [true, false, true, true].map(|is_forward| {
            follower.next_tank(&scene, is_forward);
            settle(&mut follower, &scene)
        });
        assert_eq!(visited, [30, 90, 30, 60]);
    }

    #[test]
    fn a_duel_is_framed_from_its_middle_and_a_free_camera_ignores_it() {
        let (mut follower, scene) = (TargetFollower::default(), field(&[30, 36]));
        assert_eq!(settle(&mut follower, &scene), 33);
        follower.move_to(place(70));
        follower.pick(&scene, place(50), MIN_PICK_DISTANCE);
        assert_eq!((settle(&mut follower, &scene), follower.target()), (70, CameraTarget::Free));
    }
}

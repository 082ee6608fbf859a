//! What the camera is on, and where that puts it. Needs no window.

use bolo_core::ids::{PillboxId, SeatId};
use bolo_core::scene::{Scene, Tank};
use bolo_core::units::{GameTime, Position, Square, Ticks, Wu};

use super::director::{self, Director};
use super::dolly::Dolly;

/// The camera looks at where a tank will be after this long.
const FORESIGHT: Ticks = Ticks::seconds(0.6);
/// How near a click must be to pick something, at the least.
pub const PICKING_REACH: Wu = Wu::squares(0.8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Subject {
    /// Whichever tank the director picks.
    #[default]
    Action,
    Tank(SeatId),
    Pillbox(PillboxId),
    Free,
    Island,
}

#[derive(Default)]
pub struct Operator {
    subject: Subject,
    director: Director,
    dolly: Dolly,
    /// The tank that the dolly is tied to, and where it last found what it follows.
    last: Option<(Option<SeatId>, Position)>,
    seen_at: GameTime,
}

impl Operator {
    pub fn subject(&self) -> Subject {
        self.subject
    }

    pub fn centre(&self) -> Position {
        self.dolly.centre()
    }

    /// The seat that is on camera, in sight or not.
    pub fn seat(&self) -> Option<SeatId> {
        match self.subject {
            Subject::Action => self.director.star(),
            Subject::Tank(seat) => Some(seat),
            _ => None,
        }
    }

    pub fn choose(&mut self, subject: Subject) {
        self.subject = subject;
    }

    /// Lets go of whatever was followed.
    pub fn move_to(&mut self, centre: Position) {
        let within = |wu: f64| wu.clamp(0.0, Wu::squares(256.0).0);
        let centre = Position { x: within(centre.x), y: within(centre.y) };
        (self.subject, self.last) = (Subject::Free, Some((None, centre)));
        self.dolly.put(centre);
    }

    /// Forgets the past, after a jump in time.
    pub fn cut(&mut self) {
        self.director = Director::default();
    }

    pub fn next_tank(&mut self, scene: &Scene, is_forward: bool) {
        let seats = scene.players.iter().map(|player| player.seat).collect();
        self.subject = next(seats, self.seat(), is_forward).map_or(self.subject, Subject::Tank);
    }

    pub fn next_pillbox(&mut self, scene: &Scene) {
        let placed = scene.pillboxes.iter().filter(|it| it.square.is_some()).map(|it| it.id);
        let current = if let Subject::Pillbox(id) = self.subject { Some(id) } else { None };
        self.subject = next(placed.collect(), current, true).map_or(self.subject, Subject::Pillbox);
    }

    /// Follows the tank or pillbox nearest to `at`, if one is within `reach`.
    pub fn pick(&mut self, scene: &Scene, at: Position, reach: Wu) {
        let tanks = scene.tanks.iter().map(|tank| (Subject::Tank(tank.seat), tank.position));
        let pillboxes = scene.pillboxes.iter();
        let pillboxes =
            pillboxes.filter_map(|it| Some((Subject::Pillbox(it.id), it.square?.centre())));
        let all = tanks.chain(pillboxes).map(|(subject, place)| (subject, place.distance(at).0));
        let nearest = all.filter(|it| it.1 <= reach.0).min_by(|a, b| a.1.total_cmp(&b.1));
        self.subject = nearest.map_or(self.subject, |(subject, _)| subject);
    }

    /// Moves the camera on by a frame. `island` is where it rests with nothing to follow.
    pub fn aim(&mut self, scene: &Scene, island: Square, elapsed: Ticks) {
        let is_paused = std::mem::replace(&mut self.seen_at, scene.now) == scene.now;
        self.director.watch(scene, if is_paused { Ticks::ZERO } else { elapsed });
        if let Subject::Tank(seat) = self.subject
            && !scene.players.iter().any(|player| player.seat == seat)
        {
            self.subject = Subject::Action;
        }
        let still = |at: Position| (None, at, at);
        let found = match (self.subject, self.seat()) {
            (Subject::Pillbox(id), _) => pillbox(scene, id).map(still),
            (Subject::Free, _) => None,
            (_, Some(seat)) => {
                tank(scene, seat).map(|it| (Some(seat), it.position, self.focus(scene, it)))
            }
            (_, None) => {
                self.dolly.put(island.centre());
                Some(still(island.centre()))
            }
        };
        let stay = self.last.map(|(seat, at)| (seat, at, at));
        let (seat, anchor, focus) = found.or(stay).unwrap_or(still(island.centre()));
        if self.last.replace((seat, anchor)).is_none_or(|(last, _)| last != seat || seat.is_none())
        {
            self.dolly.hitch(anchor);
        }
        self.dolly.ride(anchor, focus, elapsed);
    }

    fn focus(&self, scene: &Scene, tank: &Tank) -> Position {
        let at = tank.position;
        match director::opponent(scene, tank).filter(|_| self.subject == Subject::Action) {
            Some(foe) => Position { x: at.x.midpoint(foe.x), y: at.y.midpoint(foe.y) },
            None => at.moved(tank.heading, tank.speed * FORESIGHT),
        }
    }
}

pub fn tank(scene: &Scene, seat: SeatId) -> Option<&Tank> {
    scene.tanks.iter().find(|tank| tank.seat == seat)
}

/// Where it stands, or where the tank that carries it is.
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
    use super::super::staging::{field, place, seat};
    use super::*;

    fn settle(operator: &mut Operator, scene: &Scene) -> u8 {
        (0..50).for_each(|_| operator.aim(scene, Square::new(128, 128), Ticks::seconds(0.1)));
        operator.centre().square().x
    }

    #[test]
    fn the_camera_waits_where_a_tank_hid_and_gives_up_on_one_that_left() {
        let (mut operator, mut scene) = (Operator::default(), field(&[30, 90]));
        operator.pick(&scene, place(91), Wu::squares(2.0));
        assert_eq!(settle(&mut operator, &scene), 90);
        scene.tanks.pop();
        assert_eq!((settle(&mut operator, &scene), operator.seat()), (90, Some(seat(1))));
        scene.players.pop();
        settle(&mut operator, &scene);
        assert_eq!(operator.subject(), Subject::Action);
    }

    #[test]
    fn the_keys_go_round_the_tanks_both_ways() {
        let (mut operator, scene) = (Operator::default(), field(&[30, 60, 90]));
        let visited = [true, false, true, true].map(|is_forward| {
            operator.next_tank(&scene, is_forward);
            settle(&mut operator, &scene)
        });
        assert_eq!(visited, [30, 90, 30, 60]);
    }

    #[test]
    fn a_duel_is_framed_from_its_middle_and_a_free_camera_ignores_it() {
        let (mut operator, scene) = (Operator::default(), field(&[30, 36]));
        assert_eq!(settle(&mut operator, &scene), 33);
        operator.move_to(place(70));
        operator.pick(&scene, place(50), PICKING_REACH);
        assert_eq!((settle(&mut operator, &scene), operator.subject()), (70, Subject::Free));
    }
}

//! The tutorial's enemy. It lands, loads a few shells, guards the road, and fires slowly.

use bolo_core::input::Input;
use bolo_core::pilot::Pilot;
use bolo_core::scene::Scene;
use bolo_core::session::Session;
use bolo_core::text::Name;
use bolo_core::units::{GameTime, Ticks, Wu};

use super::island::{ENEMY_BASE, ENEMY_POST};

const SHELLS_WANTED: u8 = 12;
const SHOT_INTERVAL: Ticks = Ticks::seconds(1.6);
/// About how far a tank on a road takes to stop.
const BRAKING_DISTANCE: Wu = Wu::squares(2.0);

#[derive(Default)]
struct Opponent {
    has_loaded: bool,
    next_shot: GameTime,
}

pub fn add_to(session: &mut Session) {
    session.add_pilot(Name::new("Target Practice"), Box::new(Opponent::default()));
}

impl Pilot for Opponent {
    fn steer(&mut self, scene: &Scene) -> Input {
        // Its next tank stays at sea, so that the base can be taken in peace.
        let is_first_tank = |seat| scene.player(seat).is_some_and(|it| it.deaths == 0);
        let Some(me) = scene.me.as_ref().filter(|me| is_first_tank(me.seat)) else {
            return Input::default();
        };
        self.has_loaded |= me.stocks.shells >= SHELLS_WANTED;
        let enemies = scene.tanks.iter().filter(|it| !it.allegiance.is_friendly());
        let enemy = enemies
            .map(|it| it.position)
            .find(|it| it.distance(me.position) < scene.rules.tank.range);
        let goal = if self.has_loaded { ENEMY_POST } else { ENEMY_BASE }.centre();
        let room = me.position.distance(goal);
        let has_arrived = room < Wu::squares(0.4);
        let facing = enemy.or((!has_arrived).then_some(goal));
        let turn = facing.map_or(0.0, |it| me.heading.turn_to(me.position.heading_to(it)));
        let can_stop = BRAKING_DISTANCE * (me.speed.0 / 16.0).powi(2) < room - Wu::squares(0.2);
        let accelerate = enemy.is_none() && !has_arrived && turn.abs() < 16.0 && can_stop;
        let fire = enemy.is_some() && turn.abs() < 4.0 && scene.now >= self.next_shot;
        if fire {
            self.next_shot = scene.now + SHOT_INTERVAL;
        }
        let (left, right) = (turn < -2.0, turn > 2.0);
        Input { accelerate, brake: !accelerate, left, right, fire, ..Input::default() }
    }
}

//! Getting out of the way of shells that are already in the air.

use bolo_core::input::Input;
use bolo_core::rules;
use bolo_core::scene::Shell;
use bolo_core::terrain::Terrain;
use bolo_core::units::{Position, Speed, Ticks, Wu};

use crate::view::BotView;

const STEP_TIME: Ticks = Ticks(3.0);
const STEPS: usize = 16;
/// How long a swerve is held before the tank runs straight again.
const SWERVE_STEPS: usize = 6;
const MARGIN: Wu = Wu(16.0);

/// `planned`, or other keys if those would be hit less. A tank that is firing keeps its aim.
pub(crate) fn dodge(view: &BotView, planned: Input) -> Input {
    let me = view.me;
    let horizon = (view.rules.shell.speed + view.rules.speed.boat) * (STEP_TIME * STEPS as f64);
    let is_incoming = |shell: &&Shell| {
        shell.position.distance(me.position) < horizon
            && shell.heading.turn_to(shell.position.heading_to(me.position)).abs() < 40.0
    };
    let incoming: Vec<_> = view.scene.shells.iter().filter(is_incoming).collect();
    if incoming.is_empty() {
        return planned;
    }
    let hits = |input: Input| {
        let path = path(view, input)?;
        Some(incoming.iter().filter(|shell| strikes(view, shell, &path)).count())
    };
    let Some(expected @ 1..) = hits(planned) else { return planned };
    let (faster, slower) = (
        Input { accelerate: true, brake: false, ..planned },
        Input { accelerate: false, brake: true, ..planned },
    );
    let swerves = [true, false].map(|left| Input { left, right: !left, ..faster });
    let choices = [faster, slower].into_iter().chain(swerves.into_iter().filter(|_| !planned.fire));
    let best = choices.filter_map(|input| Some((hits(input)?, input))).min_by_key(|it| it.0);
    best.filter(|&(hits, _)| hits < expected).map_or(planned, |(_, input)| input)
}

/// Where these keys would take the tank, unless that is into trouble.
fn path(view: &BotView, input: Input) -> Option<[Position; STEPS]> {
    let me = view.me;
    let (mut at, mut heading, mut speed) = (me.position, me.heading, me.speed);
    let throttle = f64::from(input.accelerate) - f64::from(input.brake);
    let steering = f64::from(input.right) - f64::from(input.left);
    let mut path = [at; STEPS];
    for (index, place) in path.iter_mut().enumerate() {
        let terrain = if me.afloat { Terrain::Boat } else { view.terrain(at.square()) };
        if index < SWERVE_STEPS {
            heading = heading.turned(steering * view.rules.turn_rate(terrain) * STEP_TIME.0);
        }
        let change = view.rules.tank.acceleration * STEP_TIME.0;
        let top = view.rules.top_speed(terrain).max(speed - change);
        speed = (speed + change * throttle).min(top).max(Speed::ZERO);
        at = at.moved(heading.facing().heading(), speed * STEP_TIME);
        if view.is_solid(at.square()) || view.is_deadly(at.square(), me.afloat) {
            return None;
        }
        *place = at;
    }
    Some(path)
}

fn strikes(view: &BotView, shell: &Shell, path: &[Position]) -> bool {
    let (east, south) = shell.heading.unit();
    let way = (view.rules.shell.speed * STEP_TIME).0;
    let mut gaps = path.iter().scan(shell.position, |at, &tank| {
        *at = at.shifted(east * way, south * way);
        (!view.terrain(at.square()).is_wall()).then_some(at.axis_distance(tank))
    });
    gaps.any(|gap| gap < rules::shell::REACH + MARGIN)
}

//! Noticing that the tank is getting nowhere, and shaking it loose.

use super::atlas::Atlas;
use super::helm::turn_rate;
use super::route::is_free;
use crate::bot::survey::Survey;
use crate::units::{GameTime, Heading, Position, Square, Ticks, Wu};

/// A tank that is driving, and gains less than [`GAIN`] in this time, is stuck.
const PATIENCE: Ticks = Ticks::seconds(4.0);
const GAIN: Wu = Wu::squares(0.9);
/// How long it keeps trying to back away.
const BACKING: Ticks = Ticks::seconds(4.5);
/// How long routes keep off the square where it stuck.
const SHUNNED_FOR: Ticks = Ticks::seconds(20.0);
/// Stuck this often in one neighbourhood, it gives the goal up.
const MOST_TRIES: usize = 3;
/// After so long with no driving to do, the watch begins anew.
const BREAK: Ticks = Ticks::seconds(1.0);

#[derive(Default)]
pub(super) struct Headway {
    /// Where and when the tank was last seen to be getting somewhere, and its shells and wood.
    last: (Position, GameTime, (u8, u8)),
    watched_at: GameTime,
    snags: Vec<(Square, GameTime)>,
    backing: Option<(Square, GameTime)>,
}

impl Headway {
    /// Work counts as headway, for as long as it uses or gains something.
    pub fn is_stuck(&mut self, survey: &Survey, is_working: bool) -> bool {
        let (me, now) = (survey.me, survey.now());
        let stocks = (me.stocks.shells, me.stocks.wood);
        let (place, since, had) = self.last;
        let was_resting = now.since(std::mem::replace(&mut self.watched_at, now)) > BREAK;
        // On rough ground, merely turning about takes as long as the usual patience.
        let about_turn = Ticks(Heading::CIRCLE / 2.0 / turn_rate(survey));
        let patience = PATIENCE * if is_working { 1.25 } else { 0.75 } + about_turn * 1.25;
        let is_getting_on =
            was_resting || place.distance(me.position) > GAIN || is_working && stocks != had;
        let is_stuck = !is_getting_on && now.since(since) > patience;
        if is_getting_on || is_stuck {
            self.last = (me.position, now, stocks);
        }
        is_stuck
    }

    /// Turns away from `snag`, and says whether it is worth another try.
    pub fn shake_loose(&mut self, survey: &Survey, atlas: &Atlas, snag: Square) -> bool {
        let (me, now) = (survey.me, survey.now());
        self.snags.retain(|&(_, at)| now.since(at) < SHUNNED_FOR);
        self.snags.push((snag, now));
        let others = || survey.scene.tanks.iter().filter(|tank| tank.seat != me.seat);
        let room = |square: &Square| {
            let crowd = others().map(|tank| tank.position).chain([snag.centre()]);
            crowd.map(|at| at.distance(square.centre()).0 as u32).min()
        };
        let free =
            me.position.square().neighbours().filter(|&next| is_free(atlas.tile(next), me.afloat));
        self.backing = free.max_by_key(room).map(|square| (square, now + BACKING));
        self.snags.iter().filter(|(other, _)| other.axis_distance(snag) <= 2).count() < MOST_TRIES
    }

    /// Where the tank is backing away to, if it is.
    pub fn refuge(&mut self, survey: &Survey) -> Option<Position> {
        self.backing.take_if(|(square, until)| {
            survey.now() >= *until || square.centre().distance(survey.me.position) < Wu(80.0)
        });
        self.backing.map(|(square, _)| square.centre())
    }

    pub fn snags(&self, now: GameTime) -> impl Iterator<Item = Square> {
        let recent = self.snags.iter().filter(move |&&(_, at)| now.since(at) < SHUNNED_FOR);
        recent.map(|&(square, _)| square)
    }
}

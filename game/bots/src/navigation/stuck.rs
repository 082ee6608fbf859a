//! Detects that the tank is stuck, and backs it away.

use bolo_core::units::{GameTime, Heading, Position, Square, Ticks, Wu};

use super::grid::NavGrid;
use super::route::is_free;
use super::steering::turn_rate;
use crate::view::BotView;

/// A tank that drives less than [`MIN_PROGRESS`] in this time is stuck.
const STUCK_TIMEOUT: Ticks = Ticks::seconds(4.0);
const MIN_PROGRESS: Wu = Wu::squares(0.9);
/// How long it keeps trying to back away.
const BACK_OFF_TIME: Ticks = Ticks::seconds(4.5);
/// How long routes keep off the square where it stuck.
const AVOID_TIME: Ticks = Ticks::seconds(20.0);
/// Stuck this often in one neighbourhood, it gives the goal up.
const MOST_TRIES: usize = 3;
/// A gap this long between checks restarts the timeout.
const RESET_AFTER: Ticks = Ticks::seconds(1.0);

/// The tank's last progress, and the squares where it has lately been stuck.
#[derive(Default)]
pub(super) struct StuckDetector {
    /// The position, the time, and the shells and wood, when the tank last made progress.
    last: (Position, GameTime, (u8, u8)),
    checked_at: GameTime,
    stuck_squares: Vec<(Square, GameTime)>,
    backing: Option<(Square, GameTime)>,
}

impl StuckDetector {
    /// Returns true once for each timeout with no progress. While the tank is clearing an obstacle,
    /// a change in its shells or wood counts as progress.
    pub fn check_stuck(&mut self, view: &BotView, is_working: bool) -> bool {
        let (me, now) = (view.me, view.now());
        let stocks = (me.stocks.shells, me.stocks.wood);
        let (node, since, had) = self.last;
        let was_resting = now.since(std::mem::replace(&mut self.checked_at, now)) > RESET_AFTER;
        // On rough ground, turning round alone takes as long as the usual timeout.
        let about_turn = Ticks(Heading::CIRCLE / 2.0 / turn_rate(view));
        let timeout = STUCK_TIMEOUT * if is_working { 1.25 } else { 0.75 } + about_turn * 1.25;
        let is_getting_on =
            was_resting || node.distance(me.position) > MIN_PROGRESS || is_working && stocks != had;
        let is_stuck = !is_getting_on && now.since(since) > timeout;
        if is_getting_on || is_stuck {
            self.last = (me.position, now, stocks);
        }
        is_stuck
    }

    /// Turns away from `stuck_square`, and says whether it is worth another try.
    pub fn back_off(&mut self, view: &BotView, grid: &NavGrid, stuck_square: Square) -> bool {
        let (me, now) = (view.me, view.now());
        self.stuck_squares.retain(|&(_, at)| now.since(at) < AVOID_TIME);
        self.stuck_squares.push((stuck_square, now));
        let others = || view.scene.tanks.iter().filter(|tank| tank.seat != me.seat);
        let room = |square: &Square| {
            let crowd = others().map(|tank| tank.position).chain([stuck_square.centre()]);
            crowd.map(|at| at.distance(square.centre()).0 as u32).min()
        };
        let free =
            me.position.square().neighbours().filter(|&next| is_free(grid.cell(next), me.afloat));
        self.backing = free.max_by_key(room).map(|square| (square, now + BACK_OFF_TIME));
        self.stuck_squares
            .iter()
            .filter(|(other, _)| other.axis_distance(stuck_square) <= 2)
            .count()
            < MOST_TRIES
    }

    /// Where the tank is backing away to, if it is.
    pub fn back_off_target(&mut self, view: &BotView) -> Option<Position> {
        self.backing.take_if(|(square, until)| {
            view.now() >= *until || square.centre().distance(view.me.position) < Wu(80.0)
        });
        self.backing.map(|(square, _)| square.centre())
    }

    pub fn stuck_squares(&self, now: GameTime) -> impl Iterator<Item = Square> {
        let recent = self.stuck_squares.iter().filter(move |&&(_, at)| now.since(at) < AVOID_TIME);
        recent.map(|&(square, _)| square)
    }
}

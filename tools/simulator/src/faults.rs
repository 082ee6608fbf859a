//! The faults, and aiming them.

use std::time::Duration;

use ringnet::sim::{FaultKey, NodeKey, Noise, Obstacle};

use crate::player::{Contestant, Stage};
use crate::run::Run;
use crate::scenario::{MS, pick};
use crate::tally::Figure;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    FlippedBit,
    LostByte,
    AddedByte,
    Reset,
    Stall,
    OneWayCut,
    Cut,
    Refusal,
    Split,
    Crash,
    QuickRestart,
    Freeze,
    Drift,
    /// Not a fault, and not counted as one.
    Leave,
}

impl Fault {
    pub const ALL: [Self; 14] = [
        Self::FlippedBit,
        Self::LostByte,
        Self::AddedByte,
        Self::Reset,
        Self::Stall,
        Self::OneWayCut,
        Self::Cut,
        Self::Refusal,
        Self::Split,
        Self::Crash,
        Self::QuickRestart,
        Self::Freeze,
        Self::Drift,
        Self::Leave,
    ];

    /// Whether the ring is usually over it in a few laps.
    pub fn is_brief(self) -> bool {
        matches!(self, Self::FlippedBit | Self::LostByte | Self::AddedByte | Self::Reset)
    }
}

/// A fault that has been aimed. It counts only if it turns out to have hit.
pub struct Shot {
    fault: Fault,
    stage: Stage,
    evidence: Evidence,
}

enum Evidence {
    Known(bool),
    /// Any one of these will do.
    Traffic(Vec<FaultKey>),
}

impl<C: Contestant> Run<C> {
    pub fn inject(&mut self) {
        let fault = pick(&mut self.rng, &self.scenario.faults);
        let Some((machine, node)) = self.choose_victim() else { return };
        let other = self.nodes[self.rng.u32(..self.nodes.len() as u32) as usize];
        let longest = pick(&mut self.rng, &[50, 500, 2000, 2000, 6000, 20_000]);
        let length = MS * self.rng.u32(1..=longest);
        let stage = self.player(node).stage();
        let stays = |it| !self.leavers.contains(&it) && !self.player(it).wants_to_leave;
        let keeps_world = |it| stays(it) && self.sim.app(it).is_ready();
        let is_spare = self.running().any(|it| it != node && keeps_world(it));
        let aim = (fault, self.nodes.iter().position(|&it| it == other), length);
        self.ledger.borrow().trace(self.sim.now(), machine, aim);

        let evidence = match fault {
            Fault::FlippedBit => Evidence::Traffic(vec![self.sim.spoil(node, Noise::Flip)]),
            Fault::LostByte => Evidence::Traffic(vec![self.sim.spoil(node, Noise::Lose)]),
            Fault::AddedByte => Evidence::Traffic(vec![self.sim.spoil(node, Noise::Add)]),
            Fault::Reset => Evidence::Known(self.sim.reset_connection(node)),
            Fault::Stall => self.obstruct(&[(node, other)], Obstacle::Stall, length),
            Fault::OneWayCut => self.obstruct(&[(node, other)], Obstacle::Cut, length),
            Fault::Cut => self.obstruct(&[(node, other), (other, node)], Obstacle::Cut, length),
            Fault::Refusal => self.obstruct(&[(node, other)], Obstacle::Refusal, length),
            Fault::Split => {
                let ways = self.ways_across_a_split(node);
                self.obstruct(&ways, Obstacle::Cut, length)
            }
            // With the only copy of the world gone there would be nothing left to check.
            Fault::Crash | Fault::QuickRestart | Fault::Leave if !is_spare => return,
            Fault::Crash | Fault::QuickRestart => {
                self.sim.crash(node);
                self.back_at[machine] = self.sim.now() + length;
                if fault == Fault::QuickRestart {
                    self.restart(machine);
                }
                Evidence::Known(true)
            }
            Fault::Leave => {
                self.sim.leave(node);
                self.leavers.push(node);
                self.back_at[machine] = self.sim.now() + length;
                return self.ledger.borrow_mut().tally.count(Figure::Leaves, 1);
            }
            Fault::Freeze if self.thaws_at[machine] > self.sim.now() => Evidence::Known(false),
            Fault::Freeze => {
                self.sim.freeze(node, length);
                self.thaws_at[machine] = self.sim.now() + length;
                Evidence::Known(true)
            }
            Fault::Drift => {
                let most = pick(&mut self.rng, &[200, 10_000, 100_000]);
                self.sim.drift(node, self.rng.i32(-most..=most));
                Evidence::Known(true)
            }
        };
        self.shots.push(Shot { fault, stage, evidence });
    }

    pub fn count_hits(&mut self) {
        let tally = &mut self.ledger.borrow_mut().tally;
        for Shot { fault, stage, evidence } in self.shots.drain(..) {
            let has_hit = match evidence {
                Evidence::Known(has_hit) => has_hit,
                Evidence::Traffic(keys) => keys.iter().any(|&key| self.sim.has_hit(key)),
            };
            let figures = [Figure::Hit(fault), Figure::HitWhile(stage)];
            let figures = if has_hit { &figures[..] } else { &[Figure::Missed] };
            figures.iter().for_each(|&figure| tally.count(figure, 1));
        }
    }

    /// Half the time, one that is joining or helping another to: those stages are soon over.
    fn choose_victim(&mut self) -> Option<(usize, NodeKey)> {
        let is_joining = |node| self.player(node).stage() < Stage::Recovering;
        let running = self.nodes.iter().copied().enumerate().filter(|it| self.sim.is_running(it.1));
        let running: Vec<_> = running.collect();
        let joining: Vec<_> = running.iter().copied().filter(|it| is_joining(it.1)).collect();
        let victims = if joining.is_empty() || self.rng.bool() { running } else { joining };
        (!victims.is_empty()).then(|| pick(&mut self.rng, &victims))
    }

    fn ways_across_a_split(&mut self, node: NodeKey) -> Vec<(NodeKey, NodeKey)> {
        let (near, far): (Vec<_>, Vec<_>) =
            self.nodes.iter().partition(|&&it| it == node || self.rng.bool());
        let pairs = near.iter().flat_map(|&a| far.iter().map(move |&b| (a, b)));
        pairs.flat_map(|(a, b)| [(a, b), (b, a)]).collect()
    }

    fn obstruct(
        &mut self,
        ways: &[(NodeKey, NodeKey)],
        what: Obstacle,
        length: Duration,
    ) -> Evidence {
        let keys = ways.iter().map(|&(from, to)| self.sim.obstruct(from, to, what, length));
        Evidence::Traffic(keys.collect())
    }
}

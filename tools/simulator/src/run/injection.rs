//! Choosing the next fault and its victim, and counting those that hit.

use super::Run;
use crate::faults::Fault;
use crate::links::{Evidence, FaultTarget};
use crate::scenario::{MS, pick};
use crate::stage::JoinStage;
use crate::station::SimulatedApp;
use crate::stats::Counter;

/// A fault that has been aimed. It counts only if it turns out to have hit.
pub struct InjectedFault {
    fault: Fault,
    stage: JoinStage,
    evidence: Evidence,
}

impl<C: SimulatedApp> Run<C> {
    pub fn inject(&mut self) {
        let fault = pick(&mut self.rng, &self.scenario.faults);
        let Some(machine) = self.choose_victim() else { return };
        let other = self.rng.u32(..self.scenario.machines as u32) as usize;
        let longest = pick(&mut self.rng, &[50, 500, 2000, 2000, 6000, 20_000]);
        let length = MS * self.rng.u32(1..=longest);
        let stage = self.player(machine).stage();
        let stays = |it: usize| !self.is_leaving[it] && !self.player(it).peer.should_leave();
        let keeps_world = |it| stays(it) && self.ring.app(it).is_ready() && self.takes_calls(it);
        let is_spare = self.running().any(|it| it != machine && keeps_world(it));
        let target = FaultTarget { fault, machine, other, length };
        self.history.borrow().trace(self.ring.now(), machine, target);

        let evidence = match fault {
            // With the only copy of the world gone there would be nothing left to check.
            Fault::Crash | Fault::QuickRestart | Fault::Leave if !is_spare => return,
            Fault::Crash | Fault::QuickRestart => {
                self.ring.crash(machine);
                self.back_at[machine] = self.ring.now() + length;
                if fault == Fault::QuickRestart {
                    self.restart(machine);
                }
                Evidence::Known(true)
            }
            Fault::Leave => {
                self.ring.leave(machine);
                self.is_leaving[machine] = true;
                self.back_at[machine] = self.ring.now() + length;
                return self.history.borrow_mut().stats.count(Counter::Leaves, 1);
            }
            Fault::Freeze | Fault::Suspend if self.thaws_at[machine] > self.ring.now() => {
                Evidence::Known(false)
            }
            Fault::Freeze | Fault::Suspend => {
                if fault == Fault::Freeze {
                    self.ring.freeze(machine, length);
                } else {
                    self.ring.suspend(machine, length);
                }
                self.thaws_at[machine] = self.ring.now() + length;
                Evidence::Known(true)
            }
            Fault::Drift => {
                let most = pick(&mut self.rng, &[200, 10_000, 100_000]);
                self.ring.drift(machine, self.rng.i32(-most..=most));
                Evidence::Known(true)
            }
            _ => self.link_faults.inject(&mut self.ring, target, &mut self.rng),
        };
        self.injected.push(InjectedFault { fault, stage, evidence });
    }

    pub fn count_hits(&mut self) {
        let stats = &mut self.history.borrow_mut().stats;
        for InjectedFault { fault, stage, evidence } in self.injected.drain(..) {
            let counters = [Counter::Hit(fault), Counter::HitWhile(stage)];
            let counters =
                if evidence.has_hit(&self.ring) { &counters[..] } else { &[Counter::Missed] };
            for &counter in counters.iter() {
                stats.count(counter, 1);
            }
        }
    }

    /// Half the time, one that is joining or helping another to: those stages are soon over.
    fn choose_victim(&mut self) -> Option<usize> {
        let is_joining = |&machine: &usize| self.player(machine).stage() < JoinStage::Recovering;
        let running: Vec<_> = self.running().collect();
        let joining: Vec<_> = self.running().filter(is_joining).collect();
        let victims = if joining.is_empty() || self.rng.bool() { running } else { joining };
        (!victims.is_empty()).then(|| pick(&mut self.rng, &victims))
    }
}

//! Playing a recording to a session, as the ring would to a spectator.

use std::collections::VecDeque;
use std::time::Duration;

use crate::event::GameEvent;
use crate::join::Delivery;
use crate::recording::{BlockKind, Error, Highlight, Index, PacketBlock, duration, read_snapshot};
use crate::scene::{Scene, ViewOptions};
use crate::session::Session;
use crate::wire::{Malformed, Opcode};
use crate::world::World;

const TICK: Duration = Duration::from_millis(20);
/// A seek plays this much in full, so that shells are in the air and builders are on their way.
const RUN_UP: Duration = Duration::from_secs(3);

/// A recording that is being played.
pub struct Replay {
    bytes: Vec<u8>,
    index: Index,
    session: Session,
    position: Duration,
    /// The first span that has not been unpacked.
    next: usize,
    /// The rest of the one before it.
    waiting: VecDeque<Delivery>,
    /// Where the world's clock is on the timeline.
    heard_to: Duration,
    events: VecDeque<GameEvent>,
    damage: Option<Error>,
}

impl Replay {
    pub fn open(bytes: Vec<u8>) -> Result<Self, Error> {
        let (index, replica) = Index::of(&bytes)?;
        Ok(Self {
            bytes,
            index,
            session: Session::replaying(replica),
            position: Duration::ZERO,
            next: 1,
            waiting: VecDeque::new(),
            heard_to: Duration::ZERO,
            events: VecDeque::new(),
            damage: None,
        })
    }

    pub fn length(&self) -> Duration {
        self.index.summary.length
    }

    pub fn position(&self) -> Duration {
        self.position
    }

    /// In order.
    pub fn highlights(&self) -> &[Highlight] {
        &self.index.highlights
    }

    /// Whether its recorder never finished it.
    pub fn was_cut_off(&self) -> bool {
        self.index.summary.is_cut_off
    }

    /// Where it is first damaged, in bytes. The play from there to the next snapshot is left out.
    pub fn damaged_at(&self) -> Option<usize> {
        self.index.summary.damaged_at
    }

    pub fn world(&self) -> &World {
        self.session.world().expect("a replay hears nothing that makes a session give up its world")
    }

    pub fn overview(&self, options: ViewOptions) -> Scene {
        self.session.overview(options)
    }

    /// Plays on, as far as the end.
    pub fn advance(&mut self, elapsed: Duration) {
        let target = self.position.saturating_add(elapsed).min(self.length());
        if target - self.position > 2 * RUN_UP {
            self.seek(target);
        } else {
            self.play_to(target);
        }
    }

    pub fn seek(&mut self, time: Duration) {
        let target = time.min(self.length());
        let run_up = target.saturating_sub(RUN_UP);
        let snapshot = self.index.snapshot_before(run_up);
        if run_up < self.position || snapshot >= self.next {
            self.waiting.clear();
            self.next = snapshot;
            self.unpack_next(true);
        }
        self.position = run_up;
        self.apply_due();
        let behind = run_up.saturating_sub(self.heard_to);
        self.session.reset_sim();
        self.session.advance_without_turns(behind.min(RUN_UP));
        self.play_to(target);
    }

    /// Goes to where the last round had been played for this long. A recording may have gaps, so
    /// that place is searched for.
    pub fn seek_in_last_round(&mut self, played: Duration) {
        self.seek(self.length());
        let round = self.world().id();
        let (mut early, mut late) = (Duration::ZERO, self.length());
        while late - early > Duration::from_secs(1) {
            self.seek((early + late) / 2);
            if self.world().id() == round && self.world().played() > played {
                late = self.position;
            } else {
                early = self.position;
            }
        }
        self.seek(early);
    }

    /// Runs on at full speed, with nothing moving, to the next thing that a station would report.
    /// There is none at the end. Unlike a viewer, this does not pass over what makes no sense.
    pub fn next_event(&mut self) -> Result<Option<GameEvent>, Error> {
        loop {
            self.events.extend(self.session.take_events());
            if let Some(damage) = self.damage.take() {
                return Err(damage);
            } else if let Some(event) = self.events.pop_front() {
                return Ok(Some(event));
            } else if self.next_due().is_none() {
                self.position = self.length();
                return Ok(None);
            } else if self.waiting.is_empty() {
                self.session.reset_sim();
            }
            self.apply_next();
            self.position = self.heard_to;
        }
    }

    fn play_to(&mut self, target: Duration) {
        self.apply_due();
        while self.position < target {
            let step = TICK.min(target - self.position);
            self.session.advance_without_turns(step);
            self.position += step;
            self.apply_due();
        }
    }

    fn apply_due(&mut self) {
        while self.next_due().is_some_and(|due| due <= self.position) {
            self.apply_next();
        }
        self.session.take_events();
        self.events.clear();
    }

    fn next_due(&self) -> Option<Duration> {
        let advance = match self.waiting.front() {
            None => return self.index.spans.get(self.next).map(|span| span.start),
            Some(Delivery::Packet { from, opcodes }) => match opcodes.first() {
                Some(&Opcode::Clock { advance }) if self.world().may_act(*from) => {
                    duration(advance)
                }
                _ => Duration::ZERO,
            },
            Some(Delivery::Roster { .. }) => Duration::ZERO,
        };
        Some(self.within_span(advance))
    }

    /// This long after the world's clock, or else the end of what is being played.
    fn within_span(&self, later: Duration) -> Duration {
        self.heard_to.saturating_add(later).min(self.index.spans[self.next - 1].end)
    }

    fn apply_next(&mut self) {
        let Some(delivery) = self.waiting.pop_front() else { return self.unpack_next(false) };
        let before = self.world().clock().as_millis();
        self.session.apply(&delivery);
        let passed = self.world().clock().as_millis().saturating_sub(before);
        self.heard_to = self.within_span(Duration::from_millis(passed));
    }

    fn unpack_next(&mut self, has_jumped: bool) {
        let span = &self.index.spans[self.next];
        (self.next, self.heard_to) = (self.next + 1, span.start);
        let body = &self.bytes[span.block.body.clone()];
        let unpacked = match span.block.kind {
            BlockKind::PacketBlock => {
                PacketBlock::read(body).map(|deliveries| self.waiting = deliveries.into())
            }
            kind => read_snapshot(body, self.index.version).map(|replica| {
                let (world, is_expected) =
                    (replica.world(), kind == BlockKind::Keyframe && !has_jumped);
                if is_expected && self.session.world().map(World::digest) == Some(world.digest()) {
                    return;
                }
                self.events.extend(is_expected.then(|| GameEvent::Desync { seq: world.seq() }));
                self.session = Session::replaying(replica);
            }),
        };
        if let Err(Malformed) = unpacked {
            self.damage = Some(span.block.damage());
        }
    }
}

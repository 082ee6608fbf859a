//! Captures and kills. They are noted while recording, so that opening a file plays none of it.

use std::time::Duration;

use crate::ids::{BaseId, PillboxId, SeatId};
use crate::news::{Headline, Property};
use crate::text::Name;
use crate::wire::{Malformed, Opcode, Packed, Reader, Writer};
use crate::world::World;

/// Something worth seeking to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Highlight {
    /// From the start of the recording.
    pub at: Duration,
    pub kind: HighlightKind,
    pub headline: Headline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HighlightKind {
    Base,
    Pillbox,
    Kill,
}

pub(crate) struct StoredHighlight {
    kind: HighlightKind,
    winner: Option<Name>,
    loser: Option<Name>,
}

impl StoredHighlight {
    /// None if it lacks a name that it needs, as only a forged one does.
    pub(crate) fn highlight(&self, at: Duration) -> Option<Highlight> {
        let (winner, loser) = (self.winner.clone(), self.loser.clone());
        let headline = match self.kind {
            HighlightKind::Kill => Headline::TankLost { name: loser?, by: winner },
            HighlightKind::Base => {
                Headline::Captured { property: Property::Base(None), by: winner?, from: loser }
            }
            HighlightKind::Pillbox => {
                Headline::Captured { property: Property::Pillbox, by: winner?, from: loser }
            }
        };
        Some(Highlight { at, kind: self.kind, headline })
    }
}

impl Packed for StoredHighlight {
    fn pack(&self, writer: &mut Writer) {
        writer.bits(2, self.kind as u8);
        self.winner.pack(writer);
        self.loser.pack(writer);
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        let kinds = [HighlightKind::Base, HighlightKind::Pillbox, HighlightKind::Kill];
        let kind = *kinds.get(reader.bits::<usize>(2)?).ok_or(Malformed)?;
        Ok(Self { kind, winner: Option::unpack(reader)?, loser: Option::unpack(reader)? })
    }
}

/// Enough of a world to tell what the next packet did to it.
#[derive(Default)]
pub(crate) struct HighlightDetector {
    bases: [Option<SeatId>; BaseId::COUNT],
    pillboxes: [Option<SeatId>; PillboxId::COUNT],
    kills: [u32; SeatId::COUNT],
    deaths: [u32; SeatId::COUNT],
}

impl HighlightDetector {
    pub(crate) fn of(world: &World) -> Self {
        let mut detector = Self::default();
        for (id, base) in world.bases() {
            detector.bases[id.index()] = base.owner;
        }
        for (id, pillbox) in world.pillboxes() {
            detector.pillboxes[id.index()] = pillbox.owner;
        }
        for (id, seat) in world.seats() {
            (detector.kills[id.index()], detector.deaths[id.index()]) = (seat.kills, seat.deaths);
        }
        detector
    }

    /// What `opcode` did, if `world` shows that it was accepted. A repeat of it does nothing.
    pub(crate) fn highlight(&mut self, opcode: &Opcode, world: &World) -> Option<StoredHighlight> {
        let name = |seat: Option<SeatId>| Some(world.seat(seat?)?.name.clone());
        let capture = |kind, seat, before: &mut Option<SeatId>, after| {
            let is_taken = after == Some(seat) && !world.allegiance(seat, *before).is_friendly();
            is_taken.then(|| StoredHighlight {
                kind,
                winner: name(after),
                loser: name(before.replace(seat)),
            })
        };
        match *opcode {
            Opcode::Claim { seat, base } => {
                let before = &mut self.bases[base.index()];
                capture(HighlightKind::Base, seat, before, world.base(base)?.owner)
            }
            Opcode::PickUp { seat, pillbox: id } => {
                let after = world.pillbox(id)?.owner;
                capture(HighlightKind::Pillbox, seat, &mut self.pillboxes[id.index()], after)
            }
            Opcode::Die { seat, .. } if world.seat(seat)?.deaths > self.deaths[seat.index()] => {
                self.deaths[seat.index()] += 1;
                let has_scored = |by: &SeatId| {
                    world.seat(*by).is_some_and(|it| it.kills > self.kills[by.index()])
                };
                let killer = world.seat(seat)?.last_hit.map(|hit| hit.by).filter(has_scored);
                Some(StoredHighlight {
                    kind: HighlightKind::Kill,
                    winner: name(killer),
                    loser: name(Some(seat)),
                })
            }
            _ => None,
        }
    }
}

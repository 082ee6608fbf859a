//! A station that misbehaves on purpose, for the simulators. It is an honest one whose output is
//! tampered with, so nothing here is on the path of a real ring.

use std::time::Duration;

use super::Station;
use super::control::{ControlMessage, FaultReport};
use super::history::Member;
use crate::wire::{Deframer, Frame, FrameKind};
use crate::{Application, MAX_STATIONS, Offence, StationId};

/// What a modified copy might do to a ring. Its checksums are good unless it says otherwise.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Mischief {
    /// Passes others' payloads through this. One that is left as it was does not count.
    Alter(fn(&mut Vec<u8>)),
    /// The same, and then says that they came so.
    AlterAndBlame(fn(&mut Vec<u8>)),
    /// Changes whether another's packet is the last of its turn.
    FlipToken,
    /// Follows the last packet of another's turn with this, in the name of the next speaker.
    Forge(&'static [u8]),
    /// Waits this long before each packet of its own.
    Sit(Duration),
    /// Does nothing at all for this long at each of its turns, as a stuck application would. It
    /// has no effect on cables.
    Stall(Duration),
    /// Sends no packets, its own or others'.
    Swallow,
    /// Never ends its turn, if its application asks to keep the token.
    Hog,
    /// Pads its own packets beyond what a turn has room for.
    Overfill,
    /// Speaks when it is another's turn.
    Interrupt,
    /// Spoils the checksum of every frame.
    Garble,
    /// Stops the ring after each of its turns.
    Bid,
    /// Makes up lists of suspects and complaints against the longest-standing station, in others'
    /// names.
    Slander,
}

#[derive(Debug)]
pub(crate) struct Rogue {
    mischief: Mischief,
    times_left: u32,
}

/// A packet on its way out, and where it stands in the order.
struct Packet {
    from: StationId,
    last: bool,
    index: u64,
    payload: Vec<u8>,
}

impl Rogue {
    pub fn new(mischief: Mischief, times: u32) -> Self {
        Self { mischief, times_left: times }
    }

    /// It has taken a turn. This is for how long it then stalls.
    pub fn stall(&mut self) -> Option<Duration> {
        let Mischief::Stall(time) = self.mischief else { return None };
        self.times_left = self.times_left.checked_sub(1)?;
        Some(time)
    }

    /// Works on whole `frames` that `station` is sending. It may take some off the end, to be sent
    /// after a delay.
    pub fn tamper<A: Application>(
        &mut self,
        now: Duration,
        station: &mut Station<A>,
        frames: &mut Vec<u8>,
    ) -> Option<(Duration, Vec<u8>)> {
        station.watchdog.forget_evidence();
        let mut delayed = None;
        for bytes in std::mem::take(frames).split_inclusive(|&byte| byte == 0) {
            let frame = Deframer::default().next(&mut &*bytes).and_then(Result::ok);
            let Some(instead) = frame.and_then(|frame| self.replace(now, station, &frame)) else {
                frames.extend(bytes);
                continue;
            };
            if let Mischief::Sit(time) = self.mischief {
                delayed.get_or_insert((time, frames.len()));
            }
            for frame in instead {
                frame.write_to(frames);
            }
        }
        delayed.map(|(time, start)| (time, frames.split_off(start)))
    }

    /// What to send in place of `frame`, if this is an occasion for mischief.
    fn replace<A: Application>(
        &mut self,
        now: Duration,
        station: &mut Station<A>,
        frame: &Frame,
    ) -> Option<Vec<Frame>> {
        let instead = match (self.mischief, frame.kind()) {
            (Mischief::AlterAndBlame(_), FrameKind::Control) => return blame(station, frame),
            (_, FrameKind::Link) => return None,
            _ if self.times_left == 0 => return None,
            (Mischief::Garble, kind) => vec![Frame::new(kind, b"the wrong salt", &[])],
            _ => self.replace_packet(now, station, read(station, frame)?)?,
        };
        self.times_left -= 1;
        Some(instead)
    }

    fn replace_packet<A: Application>(
        &self,
        now: Duration,
        station: &mut Station<A>,
        mut packet: Packet,
    ) -> Option<Vec<Frame>> {
        let (run, me) = (station.ring.last_run()?, station.ring.own_id()?);
        let generation = run.generation;
        let is_next = |id: &StationId| station.ring.last_predecessor_of(*id) == Some(packet.from);
        let next = run.order.iter().copied().find(is_next)?;
        let write = |Packet { from, last, index, payload }| {
            Frame::new(FrameKind::Packet { from, last }, &generation.salt(index), &payload)
        };
        let index = packet.index.wrapping_add(1);
        let extra = |from, payload| vec![write(Packet { from, last: true, index, payload })];
        let mut after = Vec::new();
        match (self.mischief, packet.from == me) {
            (Mischief::Alter(change) | Mischief::AlterAndBlame(change), false) => {
                let original = packet.payload.clone();
                change(&mut packet.payload);
                if packet.payload == original {
                    return None;
                }
            }
            (Mischief::FlipToken, false) => packet.last ^= true,
            (Mischief::Forge(payload), false) if packet.last && next != me => {
                after = extra(next, payload.to_vec());
            }
            (Mischief::Interrupt, true) if packet.last => after = extra(me, Vec::new()),
            (Mischief::Swallow, _) => return Some(Vec::new()),
            (Mischief::Sit(_), true) => {}
            (Mischief::Hog, true) => station.turns.hog(),
            (Mischief::Overfill, true) => {
                packet.payload.resize(station.timer.profile().room + 1, 0);
            }
            (Mischief::Bid, true) => station.reform(now, None),
            (Mischief::Slander, true) => after = slander(station)?,
            _ => return None,
        }
        Some([vec![write(packet)], after].concat())
    }
}

fn read<A: Application>(station: &Station<A>, frame: &Frame) -> Option<Packet> {
    let (FrameKind::Packet { from, last }, generation) =
        (frame.kind(), station.ring.last_run()?.generation)
    else {
        return None;
    };
    (1..=MAX_STATIONS as u64).find_map(|back| {
        let index = station.ring.history().end().length.0.wrapping_sub(back);
        Some(Packet { from, last, index, payload: frame.body(&generation.salt(index))?.to_vec() })
    })
}

fn blame<A: Application>(station: &mut Station<A>, frame: &Frame) -> Option<Vec<Frame>> {
    let ControlMessage::FaultReport { author, hops, report: FaultReport::TamperTrace(mut trace) } =
        frame.message()?
    else {
        return None;
    };
    trace.suspects = Some([station.ring.predecessor()?.id, trace.last_intact.take()?]);
    station.watchdog.pretend_to_have_blamed();
    let lie = ControlMessage::FaultReport { author, hops, report: FaultReport::TamperTrace(trace) };
    Some(vec![Frame::from_message(FrameKind::Control, &lie)])
}

fn slander<A: Application>(station: &Station<A>) -> Option<Vec<Frame>> {
    let (victim, others) = station.ring.roster().split_first()?;
    let finding = FaultReport::Suspects([station.ring.last_predecessor_of(victim.id)?, victim.id]);
    let complaint = FaultReport::Complaint { accused: victim.node, offence: Offence::Sitting };
    let reports = others.iter().map(|&Member { node, .. }| (node, complaint));
    let reports = reports.chain([(station.ring.node(), finding)]);
    let lies =
        reports.map(|(author, report)| ControlMessage::FaultReport { author, hops: 1, report });
    Some(lies.map(|lie| Frame::from_message(FrameKind::Control, &lie)).collect())
}

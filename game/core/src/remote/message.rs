//! What goes on the stream between a remote and its gateway: messages, each after its length.

use crate::event::RemoteFault;
use crate::ids::{SeatId, StationId};
use crate::intent::IntentKind;
use crate::units::{GameTime, Square};
use crate::wire::{
    Bits, Count, Malformed, Millis, Opcode, Packed, Reader, Trigger, Writer, packed_enum,
};

/// Room for the largest world.
const MOST_MESSAGE_BYTES: usize = 256 * 1024;
/// So that any fits in a gateway's smallest packet, beside its own.
pub(crate) const MOST_OPCODE_BYTES: usize = 256;
/// A length of under 128 takes one byte, and none takes more than [`MOST_LENGTH_BYTES`].
const LENGTH_ORDER: u32 = 7;
const MOST_LENGTH_BYTES: usize = 8;

packed_enum! {
    /// From a remote.
    pub(crate) enum Up by Bits<2> {
        0 Batch { batch: Batch },
        /// What follows is for the world of the gateway's next `Welcome`.
        1 Welcomed,
        /// A snapshot, for the `NewRound` or `RestoreWorld` in the next batch.
        2 Offer { world: Vec<u8> },
    }
}

/// What a remote has done or wants done, up to one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Batch {
    /// On the remote's estimate of the shared clock.
    pub(crate) at: GameTime,
    /// Whether it had nothing else waiting.
    pub(crate) is_complete: bool,
    pub(crate) requests: Vec<Request>,
}

packed_enum! {
    /// One thing, which is carried out or refused by itself. `ago` is from its batch's time.
    pub(crate) enum Request by Bits<2> {
        0 Intent { seat: SeatId, kind: IntentKind, ago: Millis },
        /// A pose, or something that does not change the map.
        1 Opcode { opcode: Opcode },
        /// A mine has been disturbed. The remote keeps a hidden one there as of `kept_at`, which is
        /// a place in the order.
        2 MineReport { square: Square, trigger: Trigger, ago: Millis, kept_at: Option<u64> },
    }
}

/// From a gateway, about once a lap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flush {
    /// How many laps have ended since the last.
    pub(crate) laps: Count,
    pub(crate) items: Vec<Down>,
}

packed_enum! {
    pub(crate) enum Down by Count {
        0 Packet { from: StationId, payload: Vec<u8> },
        /// The next packet has the outcome of so many requests, the oldest first.
        1 Answer { count: Count },
        2 Roster { ring: Vec<StationId> },
        /// The remote's number, and the world at this place in the order.
        3 Welcome { me: StationId, ring: Vec<StationId>, world: Vec<u8> },
        4 Dropped { why: RemoteFault },
    }
}

impl Batch {
    /// Whether an honest remote could have sent it.
    pub(super) fn is_valid(&self) -> bool {
        use Opcode::*;
        let is_allowed = |(place, request): (usize, &Request)| match request.opcode() {
            None | Some(Delay { .. } | Route { .. }) => true,
            Some(Clock { .. } | Relay { .. } | Attach { .. } | Detach { .. }) => false,
            Some(ChoreDone | Flood { .. } | Grow { .. }) => false,
            Some(Identify { .. } | ReclaimHost | RestoreWorld) if !self.is_introduction() => false,
            Some(NewRound) => place + 1 == self.requests.len(),
            Some(opcode) => {
                !opcode.is_about_sync() && opcode.packed_bits() <= 8 * MOST_OPCODE_BYTES
            }
        };
        !self.requests.is_empty() && self.requests.iter().enumerate().all(is_allowed)
    }

    fn is_introduction(&self) -> bool {
        use Opcode::*;
        let opcodes: Option<Vec<_>> = self.requests.iter().map(Request::opcode).collect();
        matches!(
            opcodes.as_deref(),
            Some(
                [Identify { .. }]
                    | [Identify { .. }, ReclaimHost | RestoreWorld]
                    | [Identify { .. }, ReclaimHost, RestoreWorld]
            )
        )
    }
}

impl Request {
    pub(super) fn opcode(&self) -> Option<&Opcode> {
        if let Self::Opcode { opcode } = self { Some(opcode) } else { None }
    }
}

impl Packed for Batch {
    fn pack(&self, writer: &mut Writer) {
        (self.at, self.is_complete).pack(writer);
        self.requests.pack(writer);
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        let ((at, is_complete), requests) = Packed::unpack(reader)?;
        Ok(Self { at, is_complete, requests })
    }
}

impl Packed for Flush {
    fn pack(&self, writer: &mut Writer) {
        self.laps.pack(writer);
        self.items.pack(writer);
    }

    fn unpack(reader: &mut Reader) -> Result<Self, Malformed> {
        Packed::unpack(reader).map(|(laps, items)| Self { laps, items })
    }
}

/// A message as it goes on the stream.
pub(crate) fn frame(message: &impl Packed) -> Vec<u8> {
    let mut writer = Writer::default();
    message.pack(&mut writer);
    let body = writer.finish();
    [length_prefix(body.len()), body].concat()
}

fn length_prefix(length: usize) -> Vec<u8> {
    let mut writer = Writer::default();
    writer.golomb(LENGTH_ORDER, length as u32);
    writer.finish()
}

/// Finds the messages in a stream that is cut anywhere.
#[derive(Default)]
pub(super) struct MessageReader {
    buffer: Vec<u8>,
    /// How much of that has been read.
    start: usize,
}

impl MessageReader {
    pub(super) fn extend(&mut self, bytes: &[u8]) {
        self.buffer.drain(..std::mem::take(&mut self.start));
        self.buffer.extend(bytes);
    }

    /// The next message, if all of it has come, and how many bytes it took.
    pub(super) fn next<T: Packed>(&mut self) -> Result<Option<(T, usize)>, RemoteFault> {
        let unread = &self.buffer[self.start..];
        let length = match Reader::new(unread).golomb(LENGTH_ORDER) {
            Ok(length) if length as usize <= MOST_MESSAGE_BYTES => length as usize,
            Err(Malformed) if unread.len() < MOST_LENGTH_BYTES => return Ok(None),
            Ok(_) | Err(Malformed) => return Err(RemoteFault::Oversized),
        };
        let prefix = length_prefix(length).len();
        let Some(body) = unread.get(prefix..prefix + length) else { return Ok(None) };
        self.start += prefix + length;
        let mut reader = Reader::new(body);
        let message = T::unpack(&mut reader).ok().filter(|_| reader.is_at_padding());
        Ok(Some((message.ok_or(RemoteFault::Malformed)?, prefix + length)))
    }
}

#[test]
fn messages_come_out_whole_wherever_the_stream_is_cut() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let sent: Vec<_> =
            (0..5).map(|_| Up::Offer { world: vec![rng.u8(..); rng.usize(..400)] }).collect();
        let stream: Vec<u8> = sent.iter().flat_map(frame).collect();
        let (mut reader, mut read) = (MessageReader::default(), Vec::<Up>::new());
        for piece in stream.chunks(rng.usize(1..300)) {
            reader.extend(piece);
            read.extend(std::iter::from_fn(|| reader.next().unwrap().map(|(message, _)| message)));
        }
        assert_eq!(read, sent);
    }
}

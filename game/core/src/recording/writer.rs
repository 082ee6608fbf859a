//! Making a recording, from what a session applies to its world.

use super::block::{self, BlockKind};
use super::highlights::HighlightDetector;
use super::index::MOST_NAMES;
use super::packet_block::PacketBlock;
use crate::join::Delivery;
use crate::text::Name;
use crate::units::{GameTime, Ticks};
use crate::world::{Snapshot, World};

/// A seek plays at most this much, and a little more.
const KEYFRAME_INTERVAL: Ticks = Ticks::seconds(30.0);
/// While this much waits for the disk, play is left out.
const MOST_UNTAKEN_BYTES: usize = 4 << 20;

/// Turns deliveries into the blocks of a recording.
pub(crate) struct ReplayWriter {
    untaken: Vec<u8>,
    length_bytes: u64,
    packet_block: PacketBlock,
    /// Whether what has been recorded leads to the world as it stands.
    is_following: bool,
    /// The game that was last recorded.
    game: Option<u64>,
    has_its_end: bool,
    clock: GameTime,
    snapshot_at: GameTime,
    detector: HighlightDetector,
    named: Vec<Name>,
}

impl ReplayWriter {
    pub(crate) fn new(world: Option<&World>) -> Self {
        let untaken = block::heading();
        let mut writer = Self {
            length_bytes: untaken.len() as u64,
            untaken,
            packet_block: PacketBlock::default(),
            is_following: false,
            game: None,
            has_its_end: false,
            clock: GameTime::default(),
            snapshot_at: GameTime::default(),
            detector: HighlightDetector::default(),
            named: Vec::new(),
        };
        if let Some(world) = world {
            writer.resume_at(world);
        }
        writer
    }

    /// `world` is as `delivery` left it.
    pub(crate) fn on_delivery(&mut self, delivery: &Delivery, world: &World) {
        if !self.is_following {
            return self.resume_at(world);
        }
        let passed = world.clock().as_millis().saturating_sub(self.clock.as_millis());
        let summary = &mut self.packet_block.summary;
        summary.length.0 = summary.length.0.saturating_add(passed.try_into().unwrap_or(u32::MAX));
        if let Delivery::Packet { opcodes, .. } = delivery {
            let highlights =
                opcodes.iter().filter_map(|opcode| self.detector.highlight(opcode, world));
            for highlight in highlights {
                self.packet_block.add_highlight(highlight);
            }
        }
        self.packet_block.add(delivery);
        self.note_players(world);
        if self.is_following && self.clock.since(self.snapshot_at) >= KEYFRAME_INTERVAL {
            self.snapshot(BlockKind::Keyframe, world);
        } else if self.packet_block.is_full() {
            self.finish_block();
        }
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.game.is_some()
    }

    /// The session has given up its world. The next will not follow from it.
    pub(crate) fn on_world_discarded(&mut self) {
        self.is_following = false;
    }

    pub(crate) fn take(&mut self) -> Vec<u8> {
        self.finish_block();
        std::mem::take(&mut self.untaken)
    }

    pub(crate) fn finish(mut self, world: Option<&World>) -> Vec<u8> {
        let is_unrecorded = |world: &&World| !self.is_following && !self.has_end_of(world);
        if let Some(world) = world.filter(is_unrecorded).filter(|world| !world.is_in_lobby()) {
            self.start_from(world);
        }
        self.finish_block();
        self.append(BlockKind::End, &[]);
        self.untaken
    }

    /// Nothing happens in a lobby, in a game with no players, or after the end.
    fn should_follow(&self, world: &World) -> bool {
        let is_played = !world.is_in_lobby() && !world.is_over() && world.players_present() > 0;
        is_played && self.untaken.len() < MOST_UNTAKEN_BYTES
    }

    fn has_end_of(&self, world: &World) -> bool {
        self.has_its_end && self.game == Some(world.id())
    }

    fn resume_at(&mut self, world: &World) {
        let is_news = world.is_over() && !self.has_end_of(world);
        if self.should_follow(world) || is_news && self.untaken.len() < MOST_UNTAKEN_BYTES {
            self.start_from(world);
        }
    }

    fn start_from(&mut self, world: &World) {
        let is_same_game = self.game.replace(world.id()) == Some(world.id());
        self.snapshot(if is_same_game { BlockKind::Resumption } else { BlockKind::Round }, world);
        self.note_players(world);
    }

    fn note_players(&mut self, world: &World) {
        (self.clock, self.detector) = (world.clock(), HighlightDetector::of(world));
        (self.is_following, self.has_its_end) = (self.should_follow(world), world.is_over());
        for (_, seat) in world.seats() {
            if self.named.len() < MOST_NAMES && !self.named.contains(&seat.name) {
                self.named.push(seat.name.clone());
                self.packet_block.summary.newcomers.push(seat.name.clone());
            }
        }
    }

    fn snapshot(&mut self, kind: BlockKind, world: &World) {
        self.finish_block();
        self.snapshot_at = world.clock();
        self.append(kind, &Snapshot::write(world));
    }

    fn finish_block(&mut self) {
        if !self.packet_block.is_empty() {
            let body = std::mem::take(&mut self.packet_block).write();
            self.append(BlockKind::PacketBlock, &body);
        }
    }

    fn append(&mut self, kind: BlockKind, body: &[u8]) {
        let block = block::write(kind, body, self.length_bytes);
        self.length_bytes += block.len() as u64;
        self.untaken.extend(block);
    }
}

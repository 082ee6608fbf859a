//! Messages of any length, sent at any time, for programs that do not care about turns.
//!
//! [`open`] gives a [`Mailbox`], which is the [`Application`] to run on a node, and the two ends
//! that the program keeps: an [`Outbox`] and an [`Inbox`].
//!
//! - **One order.** A message takes its place in the ring's order where its last byte does. Every
//!   addressee on the ring at that place gets it once, whole. One sender's stay in order.
//! - **If its sender dies** before the last byte, nobody gets any of it.
//! - **If a station joins** in the middle of a message to all, the message starts again, so that
//!   the newcomer gets it too.
//! - **A station's number** means what it did in the last roster that was read from the inbox. If
//!   that station has gone since, the one that now has its number is sent nothing.
//! - **If the ring goes on without this station**, what it sent before reading the new
//!   [`Mail::Joined`] is dropped. Any of it that had not come back may or may not have reached
//!   the others.
//! - **Queues are bounded.** An outbox holds [`OUTBOX_MESSAGES`]. While any station has more than
//!   [`INBOX_BYTES`] unread, all hold their mail back. So read the inbox or drop it, and never
//!   wait for room in the outbox on the thread that should be reading.
//!
//! # On the wire
//!
//! A packet is a run of items. The byte `0x80` says that the sender's inbox is full, until its next
//! packet. Any other item is a fragment of a message: a byte of flags (1 first, 2 last, 4 chosen);
//! if chosen, 8 bytes with bit *n* set for station *n*; a length of 2 bytes; and that many bytes.
//! Numbers are little-endian. A packet is read as far as it makes sense.

mod fragment;
mod fragmenter;
mod inbox;
mod outbox;

use std::collections::BTreeMap;
use std::time::Duration;

use fragment::{Fragment, PacketItem, StationSet};
use fragmenter::Fragmenter;
use inbox::InboxSender;
pub use inbox::{INBOX_BYTES, Inbox, Mail};
pub use outbox::{OUTBOX_MESSAGES, Outbox, SendError, To};

use crate::{Application, Event, StationId, Turn};

/// Makes a mailbox. Every station of a ring must run one.
pub fn open() -> (Mailbox, Outbox, Inbox) {
    let (sender, inbox) = inbox::open();
    let (outbox, queue) = outbox::open(sender.progress());
    let mailbox = Mailbox {
        me: None,
        inbox: sender,
        fragmenter: Fragmenter::new(queue),
        unfinished: BTreeMap::new(),
        full: StationSet::default(),
    };
    (mailbox, outbox, inbox)
}

/// The [`Application`] that carries an [`Outbox`]'s messages and fills an [`Inbox`].
#[derive(Debug)]
pub struct Mailbox {
    me: Option<StationId>,
    inbox: InboxSender,
    fragmenter: Fragmenter,
    /// What has come so far of each sender's present message.
    unfinished: BTreeMap<StationId, Vec<u8>>,
    /// The stations whose latest packet asked the others to hold back.
    full: StationSet,
}

impl Mailbox {
    fn on_packet(&mut self, from: StationId, payload: &[u8]) {
        self.full.remove(from);
        for item in fragment::items(payload) {
            match item {
                PacketItem::InboxFull => self.full.insert(from),
                PacketItem::Fragment(fragment) => self.on_fragment(from, fragment),
            }
        }
    }

    fn on_fragment(&mut self, from: StationId, fragment: Fragment<'_>) {
        let is_for_me = fragment.to.is_none_or(|to| self.me.is_some_and(|me| to.contains(me)));
        let earlier = self.unfinished.remove(&from);
        let so_far = if fragment.first { Some(Vec::new()) } else { earlier };
        let Some(mut bytes) = so_far.filter(|_| is_for_me) else { return };
        bytes.extend_from_slice(fragment.bytes);
        if fragment.last {
            self.inbox.put(Mail::Message { from, bytes });
        } else {
            self.unfinished.insert(from, bytes);
        }
    }
}

impl Application for Mailbox {
    fn event(&mut self, _: Duration, event: Event<'_>) {
        match event {
            Event::Joined { me, members, founder } => {
                if self.me.replace(me).is_some() {
                    self.fragmenter.on_rejoin();
                }
                self.fragmenter.on_roster(members);
                self.unfinished.clear();
                self.full = StationSet::default();
                self.inbox.put(Mail::Joined { me, members: members.to_vec(), founder });
            }
            Event::Roster { members } => {
                self.fragmenter.on_roster(members);
                self.unfinished.retain(|sender, _| members.contains(sender));
                self.full = members.iter().copied().filter(|&id| self.full.contains(id)).collect();
                self.inbox.put(Mail::Roster { members: members.to_vec() });
            }
            Event::Packet { from, payload } => self.on_packet(from, payload),
            _ => {}
        }
    }

    fn turn(&mut self, _: Duration, turn: &mut Turn) {
        if self.inbox.is_full() {
            PacketItem::InboxFull.write(turn);
        } else if self.full.iter().all(|id| Some(id) == self.me) {
            self.fragmenter.fill(turn);
        }
    }
}

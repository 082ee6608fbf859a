//! Opening and closing links, and the bytes that go in and out on them.

use std::net::SocketAddr;
use std::time::Duration;

use super::link::Link;
use super::message::LinkMessage;
use super::{Action, LinkId, MeshEndpoint};
use crate::Application;
use crate::wire::{Frame, FrameKind};

impl<A: Application> MeshEndpoint<A> {
    /// Takes bytes from a connection, cut anywhere.
    pub fn receive(&mut self, now: Duration, id: LinkId, input: &[u8]) {
        let Some(link) = self.links.get_mut(&id) else { return };
        let was_guessing = link.is_guessing();
        let stream = match link.receive(input, &self.greeting) {
            Ok(stream) => stream,
            Err(error) => {
                self.lose(now, id, error);
                return self.follow_station(now);
            }
        };
        if was_guessing && !link.is_guessing() {
            self.guesses.refund(link.origin);
        }
        let mut input = &*stream;
        while let Some(frame) = self.links.get_mut(&id).and_then(|l| l.deframer.next(&mut input)) {
            let is_packet = matches!(frame.as_ref().map(Frame::kind), Ok(FrameKind::Packet { .. }));
            self.on_frame(now, id, frame);
            if !is_packet {
                self.follow_station(now);
            }
        }
        self.follow_station(now);
    }

    /// The next thing to do. All that is waiting for one link comes as one write.
    pub fn poll_action(&mut self) -> Option<Action> {
        self.actions.pop_front().or_else(|| {
            let mut outputs = self.links.iter_mut().map(|(&id, link)| (id, link.take_output()));
            outputs.find(|(_, bytes)| !bytes.is_empty()).map(|(id, bytes)| Action::Send(id, bytes))
        })
    }

    pub(super) fn open(&mut self, link: Link) -> LinkId {
        self.links_opened += 1;
        self.links.insert(LinkId(self.links_opened), link);
        LinkId(self.links_opened)
    }

    pub(super) fn dial(&mut self, addr: SocketAddr, first_message: LinkMessage) -> LinkId {
        let link = self.open(Link::new(addr, &self.greeting, self.channel_to(addr)));
        self.actions.push_back(Action::Dial(link, addr));
        self.send(link, first_message);
        link
    }

    pub(super) fn send(&mut self, id: LinkId, message: LinkMessage) {
        if let Some(link) = self.links.get_mut(&id) {
            link.send(message);
        }
    }

    /// Closes a link with a last word.
    pub(super) fn close_with(&mut self, id: LinkId, message: LinkMessage) {
        self.send(id, message);
        self.close(id);
    }

    pub(super) fn close(&mut self, id: LinkId) {
        self.predecessor.take_if(|predecessor| predecessor.link == id);
        self.callers.remove(&id);
        self.probes.remove(&id);
        if let Some(mut link) = self.links.remove(&id) {
            if link.is_guessing() {
                tracing::warn!("a caller at {} did not know the password", link.peer_ip());
            }
            self.actions.extend([Action::Send(id, link.take_output()), Action::Close(id)]);
        }
    }
}

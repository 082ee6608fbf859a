//! The frames that wait to go to the successor.

use super::control::ControlMessage;
use crate::wire::{Frame, FrameKind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Route {
    #[default]
    Successor,
    /// The station is its own successor.
    Loopback,
}

#[derive(Debug, Default)]
pub(super) struct Output {
    bytes: Vec<u8>,
    route: Route,
    bytes_sent: u64,
}

impl Output {
    pub fn send(&mut self, frame: &Frame) {
        frame.write_to(&mut self.bytes);
    }

    pub fn send_control(&mut self, message: &ControlMessage) {
        self.send(&Frame::from_message(FrameKind::Control, message));
    }

    pub fn route_to_successor(&mut self) {
        self.route = Route::Successor;
    }

    /// Discards what was meant for a successor.
    pub fn route_to_self(&mut self) {
        self.bytes.clear();
        self.route = Route::Loopback;
    }

    pub fn take(&mut self) -> Vec<u8> {
        self.bytes_sent += self.bytes.len() as u64;
        std::mem::take(&mut self.bytes)
    }

    /// What a station that is its own successor has to read, if anything.
    pub fn take_loopback(&mut self) -> Option<Vec<u8>> {
        (self.route == Route::Loopback && !self.bytes.is_empty()).then(|| self.take())
    }

    pub fn bytes_sent(&self) -> u64 {
        self.bytes_sent
    }
}

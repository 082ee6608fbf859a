//! Stands in for the channel without the `password` feature. No `Password` can then be made, so
//! neither can a channel.

use super::{ChannelError, RingKeyId, Secret};

pub(crate) struct Channel(std::convert::Infallible);

pub(crate) struct Opening {
    pub key_id: Option<RingKeyId>,
}

impl Channel {
    pub fn call(_: Secret<'_>, _: &str) -> Self {
        unreachable!("there is no password")
    }

    pub fn listen(_: &str) -> Self {
        unreachable!("there is no password")
    }

    pub fn opening(&self) -> Option<&Opening> {
        match self.0 {}
    }

    pub fn challenge(&mut self, _: Secret<'_>) -> Result<(), ChannelError> {
        match self.0 {}
    }

    pub fn refuse(&mut self) {
        match self.0 {}
    }

    pub fn is_guessing(&self) -> bool {
        match self.0 {}
    }

    pub fn receive(&mut self, _: &[u8]) -> Result<Vec<u8>, ChannelError> {
        match self.0 {}
    }

    pub fn send(&mut self, _: &mut Vec<u8>, _: &mut Vec<u8>) {
        match self.0 {}
    }
}

//! A browser's sound. The page starts it at the player's first key or touch, as browsers insist.

use std::sync::mpsc::{Receiver, Sender};

use rodio::{DeviceSinkBuilder, MixerDeviceSink};

use crate::Error;
use crate::bank::SoundBank;
use crate::mixer::{Mixer, MixerCommand};

/// Plays until it is dropped.
pub(crate) struct Output {
    _sink: Option<MixerDeviceSink>,
}

impl Output {
    pub fn open(commands: Receiver<MixerCommand>, reporter: Sender<Option<Error>>) -> Self {
        let mut sink = DeviceSinkBuilder::open_default_sink().ok();
        match &mut sink {
            Some(sink) => {
                sink.log_on_drop(false);
                sink.mixer().add(Mixer::new(SoundBank::new(), commands));
            }
            None => drop(reporter.send(Some(Error::NoDevice))),
        }
        Self { _sink: sink }
    }
}

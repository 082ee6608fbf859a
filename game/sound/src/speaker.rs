//! The window's handle on the sound.

use std::sync::mpsc::{self, Receiver, Sender, SyncSender};

use bolo_core::scene::Scene;

use crate::cue::{Clip, Cue};
use crate::desk::Order;
use crate::device::{self, Error};
use crate::ear::Ear;

/// Orders beyond this many are dropped, so that a stalled device never holds up a frame.
const BACKLOG: usize = 256;

/// Plays a game's sounds. With no device it does nothing. Volumes are from 0 to 100.
pub struct Speaker {
    ear: Ear,
    /// The last that the desk was told.
    volume: Option<u8>,
    orders: SyncSender<Order>,
    problems: Receiver<Error>,
    ending: Sender<Result<(), Error>>,
}

impl Speaker {
    /// Returns at once. A thread opens the default device and makes the sounds.
    pub fn start() -> Self {
        Self::with(|orders, problems, ending, end| {
            let report = problems.clone();
            let thread = std::thread::Builder::new().name("sound".into());
            let run = move || device::run(orders, ending, &end).map_err(|why| report.send(why));
            if thread.spawn(run).is_err() {
                let _ = problems.send(Error::NoDevice);
            }
        })
    }

    /// `connect` gets the far ends of the channels.
    pub(crate) fn with(
        connect: impl FnOnce(
            Receiver<Order>,
            Sender<Error>,
            Sender<Result<(), Error>>,
            Receiver<Result<(), Error>>,
        ),
    ) -> Self {
        let (orders, ordered) = mpsc::sync_channel(BACKLOG);
        let ((report, problems), (ending, end)) = (mpsc::channel(), mpsc::channel());
        connect(ordered, report, ending.clone(), end);
        Self { ear: Ear::default(), volume: None, orders, problems, ending }
    }

    /// Why there is no sound, once.
    pub fn take_problem(&mut self) -> Option<Error> {
        self.problems.try_recv().ok()
    }

    /// Plays what is new since the last scene. Call it once a frame.
    pub fn play_scene(&mut self, scene: &Scene, volume: u8) {
        let cues = self.ear.listen(scene);
        self.play(cues, volume);
    }

    /// Stops the last game's sounds, and forgets its scenes.
    pub fn reset(&mut self) {
        self.ear = Ear::default();
        let _ = self.orders.try_send(Order::Hush);
    }

    pub fn click(&mut self, volume: u8) {
        self.play([Clip::Click.into()], volume);
    }

    pub(crate) fn play(&mut self, cues: impl IntoIterator<Item = Cue>, volume: u8) {
        let volume = volume.min(100);
        if self.volume != Some(volume) && self.orders.try_send(Order::Volume(volume)).is_ok() {
            self.volume = Some(volume);
        }
        for cue in cues.into_iter().filter(|_| volume > 0) {
            let _ = self.orders.try_send(Order::Play(cue));
        }
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        let _ = self.ending.send(Ok(()));
    }
}

//! The window's handle on the sound.

use std::sync::mpsc::{self, Receiver, Sender, SyncSender};

use bolo_core::scene::Scene;

use crate::Error;
use crate::cue::{Cue, SoundId};
use crate::device::Output;
use crate::mixer::MixerCommand;
use crate::scene_tracker::SceneTracker;

/// Further commands are dropped, so that a stalled device never blocks a frame.
const MAX_QUEUED_COMMANDS: usize = 256;

/// Plays a game's sounds. With no device it does nothing. Volumes are from 0 to 100.
pub struct Speaker {
    tracker: SceneTracker,
    /// The volume last sent to the mixer.
    volume: Option<u8>,
    commands: SyncSender<MixerCommand>,
    reports: Receiver<Option<Error>>,
    problem: Option<Error>,
    _output: Option<Output>,
}

impl Speaker {
    /// Opens the default device and makes the sounds, on a thread where there are any.
    pub fn start() -> Self {
        Self::with(|commands, reporter| Some(Output::open(commands, reporter)))
    }

    /// `connect` gets the far ends of the channels.
    pub(crate) fn with(
        connect: impl FnOnce(Receiver<MixerCommand>, Sender<Option<Error>>) -> Option<Output>,
    ) -> Self {
        let (commands, received) = mpsc::sync_channel(MAX_QUEUED_COMMANDS);
        let (reporter, reports) = mpsc::channel();
        let (tracker, _output) = (SceneTracker::default(), connect(received, reporter));
        Self { tracker, volume: None, commands, reports, problem: None, _output }
    }

    /// Why there is no sound just now.
    pub fn problem(&mut self) -> Option<Error> {
        self.problem = self.reports.try_iter().last().unwrap_or(self.problem);
        self.problem
    }

    /// Plays what is new since the last scene. Call it once a frame.
    pub fn play_scene(&mut self, scene: &Scene, volume: u8) {
        let cues = self.tracker.new_cues(scene);
        self.play(cues, volume);
    }

    /// Stops the last game's sounds, and forgets its scenes.
    pub fn reset(&mut self) {
        self.tracker = SceneTracker::default();
        let _ = self.commands.try_send(MixerCommand::StopBattleSounds);
    }

    pub fn click(&mut self, volume: u8) {
        self.play([SoundId::Click.into()], volume);
    }

    pub(crate) fn play(&mut self, cues: impl IntoIterator<Item = Cue>, volume: u8) {
        let volume = volume.min(100);
        if self.volume != Some(volume)
            && self.commands.try_send(MixerCommand::Volume(volume)).is_ok()
        {
            self.volume = Some(volume);
        }
        for cue in cues.into_iter().filter(|_| volume > 0) {
            let _ = self.commands.try_send(MixerCommand::Play(cue));
        }
    }
}

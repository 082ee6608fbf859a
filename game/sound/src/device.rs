//! Opens the sound device, and holds it until it is lost or no longer wanted.

use std::sync::mpsc::{Receiver, Sender};

use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::cpal::{BufferSize, ErrorKind};
use rodio::{DeviceSinkBuilder, MixerDeviceSink};

use crate::bank::SoundBank;
use crate::mixer::{Mixer, MixerCommand};

/// About 20 ms.
const BUFFER_FRAMES: u32 = 1024;
/// After this many errors the device counts as lost.
const MAX_STREAM_ERRORS: u32 = 100;

/// Why there is no sound, as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("No sound device could be opened, so the game is silent.")]
    NoDevice,
    #[error("The sound device was lost, so the game is silent until you start it again.")]
    Lost,
    #[error("This copy was built without ALSA (libasound2), so the game is silent.")]
    NoAlsa,
}

/// Plays `commands` until a result arrives on `end`. `ending` is that channel's sender.
pub(crate) fn run(
    commands: Receiver<MixerCommand>,
    ending: Sender<Result<(), Error>>,
    end: &Receiver<Result<(), Error>>,
) -> Result<(), Error> {
    // The linker then drops every call into ALSA.
    if cfg!(no_alsa) {
        return Err(Error::NoAlsa);
    }
    silence_alsa_errors();
    let sink = open(ending).map_err(|error| {
        tracing::info!(?error, "cannot open a sound device");
        Error::NoDevice
    })?;
    let mut mixer = Mixer::new(SoundBank::new(), commands);
    mixer.drop_backlog();
    sink.mixer().add(mixer);
    end.recv().unwrap_or(Ok(()))
}

fn open(ending: Sender<Result<(), Error>>) -> Result<MixerDeviceSink, rodio::DeviceSinkError> {
    let mut errors = StreamErrors::default();
    let device = rodio::cpal::default_host().default_output_device();
    let device = device.ok_or(rodio::DeviceSinkError::NoDevice)?;
    let name = device.description().map(|it| it.name().to_owned()).unwrap_or_default();
    let mut sink = DeviceSinkBuilder::from_device(device)?
        .with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES))
        .with_error_callback(move |error: rodio::cpal::Error| {
            silence_alsa_errors();
            if errors.is_fatal(error.kind()) {
                tracing::info!(%error, "lost the sound device");
                let _ = ending.send(Err(Error::Lost));
            }
        })
        .open_sink_or_fallback()?;
    sink.log_on_drop(false);
    tracing::info!(name, config = ?sink.config(), "opened the sound device");
    Ok(sink)
}

/// ALSA prints a screenful about a missing or failing card. This stops it, on the calling thread.
fn silence_alsa_errors() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

#[derive(Clone, Default)]
struct StreamErrors(u32);

impl StreamErrors {
    /// Counts an error. Returns true once, when the device is to count as lost.
    fn is_fatal(&mut self, kind: ErrorKind) -> bool {
        let was_alive = self.0 < MAX_STREAM_ERRORS;
        self.0 = self.0.saturating_add(match kind {
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => 0,
            ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated => MAX_STREAM_ERRORS,
            _ => 1,
        });
        was_alive && self.0 >= MAX_STREAM_ERRORS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_device_is_reported_once_and_a_late_buffer_never() {
        let reports = |kind, times| {
            let mut errors = StreamErrors::default();
            (0..times).filter(|_| errors.is_fatal(kind)).count()
        };
        assert_eq!(reports(ErrorKind::Xrun, 1000), 0);
        assert_eq!(reports(ErrorKind::BackendError, 3), 0);
        assert_eq!(reports(ErrorKind::BackendError, 1000), 1);
        assert_eq!(reports(ErrorKind::DeviceNotAvailable, 3), 1);
    }
}

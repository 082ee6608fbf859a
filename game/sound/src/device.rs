//! Opens the sound device, and holds it until it is lost or no longer wanted.

use std::sync::mpsc::{Receiver, Sender};

use rodio::cpal::{BufferSize, ErrorKind};
use rodio::{DeviceSinkBuilder, MixerDeviceSink};

use crate::bank::Bank;
use crate::desk::{Desk, Order};

/// About 20 ms.
const BUFFER_FRAMES: u32 = 1024;
/// A device that has failed this often is taken for lost, whatever it says.
const MOST_FAULTS: u32 = 100;

/// Why there is no sound, as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("No sound device could be opened, so the game is silent.")]
    NoDevice,
    #[error("The sound device was lost, so the game is silent until you start it again.")]
    Lost,
    #[error("This copy was built without ALSA (libasound2), so the game is silent.")]
    NoAlsa,
}

/// Plays `orders` until `end` says how it ends. `ending` is the other end of that channel.
pub(crate) fn run(
    orders: Receiver<Order>,
    ending: Sender<Result<(), Error>>,
    end: &Receiver<Result<(), Error>>,
) -> Result<(), Error> {
    // The linker then drops every call into ALSA.
    if cfg!(no_alsa) {
        return Err(Error::NoAlsa);
    }
    hush_alsa();
    let sink = open(ending).map_err(|_| Error::NoDevice)?;
    let mut desk = Desk::new(Bank::new(), orders);
    desk.catch_up();
    sink.mixer().add(desk);
    end.recv().unwrap_or(Ok(()))
}

fn open(ending: Sender<Result<(), Error>>) -> Result<MixerDeviceSink, rodio::DeviceSinkError> {
    let mut faults = Faults::default();
    let mut sink = DeviceSinkBuilder::from_default_device()?
        .with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES))
        .with_error_callback(move |error: rodio::cpal::Error| {
            hush_alsa();
            if faults.is_fatal(error.kind()) {
                let _ = ending.send(Err(Error::Lost));
            }
        })
        .open_sink_or_fallback()?;
    sink.log_on_drop(false);
    Ok(sink)
}

/// ALSA prints a screenful about a missing or failing card. This stops it, on the calling thread.
fn hush_alsa() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

#[derive(Clone, Default)]
struct Faults(u32);

impl Faults {
    /// True once at most.
    fn is_fatal(&mut self, kind: ErrorKind) -> bool {
        let was_alive = self.0 < MOST_FAULTS;
        self.0 = self.0.saturating_add(match kind {
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => 0,
            ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated => MOST_FAULTS,
            _ => 1,
        });
        was_alive && self.0 >= MOST_FAULTS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_device_is_reported_once_and_a_late_buffer_never() {
        let reports = |kind, times| {
            let mut faults = Faults::default();
            (0..times).filter(|_| faults.is_fatal(kind)).count()
        };
        assert_eq!(reports(ErrorKind::Xrun, 1000), 0);
        assert_eq!(reports(ErrorKind::BackendError, 3), 0);
        assert_eq!(reports(ErrorKind::BackendError, 1000), 1);
        assert_eq!(reports(ErrorKind::DeviceNotAvailable, 3), 1);
    }
}

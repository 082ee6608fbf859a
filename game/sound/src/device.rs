//! Keeps a sound device open. Whenever there is none, or it is lost or changed, it opens the
//! system's default again.

use std::cell::LazyCell;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::cpal::{BufferSize, ErrorKind};
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, Sample, SampleRate, Source};

use crate::Error;
use crate::bank::SoundBank;
use crate::mixer::{Mixer, MixerCommand};

/// About 20 ms.
const BUFFER_FRAMES: u32 = 1024;
/// After this many errors the device counts as lost.
const MAX_STREAM_ERRORS: u32 = 100;
/// The least time between two tries at opening a device.
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// What wakes the sound thread.
enum Signal {
    DeviceLost,
    Stop,
}

/// Plays until it is dropped.
pub(crate) struct Output {
    signaller: Sender<Signal>,
}

impl Output {
    /// Returns at once. `reporter` is told each time that sound goes or comes back.
    pub fn open(commands: Receiver<MixerCommand>, reporter: Sender<Option<Error>>) -> Self {
        let (signaller, signals) = mpsc::channel();
        let report = move |problem| _ = reporter.send(problem);
        let (report_failure, ends) = (report.clone(), (signaller.clone(), signals));
        let thread = std::thread::Builder::new().name("sound".into());
        if thread.spawn(move || run(commands, ends, report)).is_err() {
            report_failure(Some(Error::NoDevice));
        }
        Self { signaller }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        let _ = self.signaller.send(Signal::Stop);
    }
}

fn run(
    commands: Receiver<MixerCommand>,
    (signaller, signals): (Sender<Signal>, Receiver<Signal>),
    report: impl Fn(Option<Error>),
) {
    // The linker then drops every call into ALSA.
    if cfg!(no_alsa) {
        return report(Some(Error::NoAlsa));
    }
    silence_alsa_errors();
    let mixer = LazyCell::new(|| Arc::new(Mutex::new(Mixer::new(SoundBank::new(), commands))));
    let mut was_silent = false;
    loop {
        let (tried_at, sink) = (Instant::now(), open(signaller.clone()));
        if std::mem::replace(&mut was_silent, sink.is_err()) != sink.is_err() {
            let error = sink.as_ref().err();
            error.inspect(|error| tracing::info!(?error, "cannot open a sound device"));
            report(error.map(|_| Error::NoDevice));
        }
        if let Ok(sink) = sink {
            let Some(source) = SharedMixer::new(&mixer) else { return };
            sink.mixer().add(source);
            if !matches!(signals.recv(), Ok(Signal::DeviceLost)) {
                return;
            }
        }
        match signals.recv_timeout(RETRY_INTERVAL.saturating_sub(tried_at.elapsed())) {
            Ok(Signal::DeviceLost) | Err(RecvTimeoutError::Timeout) => {}
            Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

fn open(signaller: Sender<Signal>) -> Result<MixerDeviceSink, rodio::DeviceSinkError> {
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
                let _ = signaller.send(Signal::DeviceLost);
            }
        })
        .open_sink_or_fallback()?;
    sink.log_on_drop(false);
    tracing::info!(name, config = ?sink.config(), "opened the sound device");
    Ok(sink)
}

/// One device's use of the mixer, which outlives it with its volume and its queue.
struct SharedMixer {
    mixer: Arc<Mutex<Mixer>>,
    format: (ChannelCount, SampleRate),
    /// A whole frame is taken at a time, so that the next device starts on the left channel.
    right: Option<Sample>,
}

impl SharedMixer {
    fn new(mixer: &Arc<Mutex<Mixer>>) -> Option<Self> {
        let mut locked = mixer.lock().ok()?;
        locked.drop_backlog();
        let format = (locked.channels(), locked.sample_rate());
        Some(Self { mixer: mixer.clone(), format, right: None })
    }
}

impl Iterator for SharedMixer {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        self.right.take().or_else(|| {
            let mut mixer = self.mixer.lock().ok()?;
            let left = mixer.next();
            self.right = mixer.next();
            left
        })
    }
}

impl Source for SharedMixer {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        self.format.0
    }

    fn sample_rate(&self) -> SampleRate {
        self.format.1
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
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

//! Serial ports by name. Opening and listing them is the serial driver's work.

/// What is used unless [`Ports::baud`] says otherwise.
pub const DEFAULT_BAUD: u32 = 115_200;

/// Which devices a station uses, and how fast. They are always set to 8N1, with no flow control.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ports {
    pub(crate) input: String,
    pub(crate) output: Option<String>,
    pub(crate) baud: u32,
}

impl Ports {
    /// One device, such as `/dev/ttyUSB0` or `COM3`, for both directions.
    pub fn new(device: impl Into<String>) -> Self {
        Self { input: device.into(), output: None, baud: DEFAULT_BAUD }
    }

    /// Sends on this device, and only receives on the first.
    #[must_use]
    pub fn sending_on(self, device: impl Into<String>) -> Self {
        Self { output: Some(device.into()).filter(|output| *output != self.input), ..self }
    }

    /// Sets the speed, in bits a second. It must be [`LEAST_BAUD`](crate::endpoint::LEAST_BAUD) or more.
    #[must_use]
    pub fn baud(self, baud: u32) -> Self {
        Self { baud, ..self }
    }
}

/// A serial port that this machine has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PortInfo {
    /// What to give to [`Ports::new`].
    pub device: String,
    /// What it is, in a few words. They may come from the device itself.
    pub description: String,
}

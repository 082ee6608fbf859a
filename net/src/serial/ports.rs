//! Which devices a station uses, and which this machine has.

use std::sync::Arc;
use std::{fs, io};

use serialport::SerialPortType;

use super::device::{self, TTYS};
use super::open_ports::OpenPorts;
use crate::Error;
use crate::link_profile::LEAST_BAUD;

/// What is used unless [`Ports::baud`] says otherwise.
pub const DEFAULT_BAUD: u32 = 115_200;

/// Which devices a station uses, and how fast. They are always set to 8N1, with no flow control.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ports {
    input: String,
    output: Option<String>,
    baud: u32,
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

    /// Sets the speed, in bits a second. It must be [`LEAST_BAUD`] or more.
    #[must_use]
    pub fn baud(self, baud: u32) -> Self {
        Self { baud, ..self }
    }

    pub(super) fn baud_rate(&self) -> u32 {
        self.baud
    }

    pub(super) fn open(&self) -> Result<OpenPorts, Error> {
        if self.baud < LEAST_BAUD {
            return Err(Error::TooSlow(self.baud));
        }
        let open = |name: &String| device::open(name, self.baud).map(Arc::new);
        let input = open(&self.input)?;
        let output = self.output.as_ref().map_or(Ok(input.clone()), open)?;
        OpenPorts::start(input, output, self.baud)
            .map_err(|error| Error::Port { device: self.input.clone(), cause: error.to_string() })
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

/// The serial ports of this machine, in order of name. None of them is opened.
pub fn available_ports() -> io::Result<Vec<PortInfo>> {
    // The library panics without this folder, which a container may lack.
    if cfg!(target_os = "linux") {
        fs::read_dir(TTYS)?;
    }
    let describe = |kind| match kind {
        SerialPortType::UsbPort(usb) => {
            let ids = format!("(USB {:04x}:{:04x})", usb.vid, usb.pid);
            let words: Vec<_> =
                usb.manufacturer.into_iter().chain(usb.product).chain([ids]).collect();
            words.join(" ")
        }
        SerialPortType::BluetoothPort => "Bluetooth".to_owned(),
        SerialPortType::PciPort | SerialPortType::Unknown => "serial port".to_owned(),
    };
    let mut ports: Vec<_> = (serialport::available_ports()?.into_iter())
        .filter(|port| !is_dial_in(&port.port_name))
        .map(|port| PortInfo { device: port.port_name, description: describe(port.port_type) })
        .collect();
    ports.sort_by(|a, b| (a.device.len(), &a.device).cmp(&(b.device.len(), &b.device)));
    Ok(ports)
}

/// macOS lists each port as `cu.*` and as `tty.*`. The second is for answering a modem.
fn is_dial_in(device: &str) -> bool {
    device.starts_with("/dev/tty.")
}

#[test]
fn a_mac_port_is_listed_once_and_no_other_is_left_out() {
    let names = ["/dev/tty.usbserial-1", "/dev/cu.usbserial-1", "/dev/ttyUSB0", "COM3"];
    assert_eq!(names.map(is_dial_in), [true, false, false, false]);
}

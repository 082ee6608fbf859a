//! The devices: finding them, opening them, and what goes wrong with that.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use tokio::io::AsyncReadExt;
use tokio_serial::{ClearBuffer, SerialPort, SerialPortType, SerialStream};

use crate::Error;
use crate::link_profile::LEAST_BAUD;

/// What is used unless [`Ports::baud`] says otherwise.
pub const DEFAULT_BAUD: u32 = 115_200;

const USUAL_GROUP: &str = "dialout";
/// Where Linux describes its ports.
const TTYS: &str = "/sys/class/tty";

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

    pub(super) fn open(&self) -> Result<Opened, Error> {
        if self.baud < LEAST_BAUD {
            return Err(Error::TooSlow(self.baud));
        }
        let input = open(&self.input, self.baud)?;
        let output = self.output.as_ref().map(|device| open(device, self.baud)).transpose()?;
        Ok(Opened { input, output, rts: None, has_cts: true })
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
    let mut ports: Vec<_> = (tokio_serial::available_ports()?.into_iter())
        .map(|port| PortInfo { device: port.port_name, description: describe(port.port_type) })
        .collect();
    ports.sort_by(|a, b| (a.device.len(), &a.device).cmp(&(b.device.len(), &b.device)));
    Ok(ports)
}

fn open(device: &str, baud: u32) -> Result<SerialStream, Error> {
    let port = SerialStream::open(&tokio_serial::new(device, baud));
    // What waited there while nobody listened is stale.
    let port = port.and_then(|port| port.clear(ClearBuffer::Input).map(|()| port));
    let port = port.map_err(|error| explain(device.to_owned(), error))?;
    ask_for_low_latency(Path::new(device), Path::new(TTYS));
    Ok(port)
}

fn explain(device: String, error: tokio_serial::Error) -> Error {
    use tokio_serial::ErrorKind::{Io, NoDevice};
    match error.kind {
        Io(ErrorKind::NotFound) => Error::NoSuchPort(device),
        Io(ErrorKind::PermissionDenied) => {
            Error::PortForbidden { group: group_of(&device), device }
        }
        // Windows gives this for a port that is missing, too.
        NoDevice if cfg!(unix) => Error::PortBusy(device),
        _ => Error::Port { device, cause: error.description },
    }
}

/// The group that owns a device, unless that is the administrator's.
#[cfg(unix)]
fn group_of(device: &str) -> String {
    use std::os::unix::fs::MetadataExt;
    let id = fs::metadata(device).ok().map(|file| file.gid()).filter(|&id| id != 0);
    let group = id.and_then(|id| nix::unistd::Group::from_gid(id.into()).ok()?);
    group.map_or_else(|| USUAL_GROUP.to_owned(), |group| group.name)
}

#[cfg(not(unix))]
fn group_of(_: &str) -> String {
    USUAL_GROUP.to_owned()
}

/// An FTDI adapter holds bytes for 16 ms unless told otherwise. Linux has a file for that, which
/// only root may write unless a udev rule allows it. Other adapters and systems have none.
fn ask_for_low_latency(device: &Path, ttys: &Path) {
    let device = device.canonicalize().unwrap_or_default();
    let timer = ttys.join(device.file_name().unwrap_or_default()).join("device/latency_timer");
    if fs::read_to_string(&timer).is_ok_and(|milliseconds| milliseconds.trim() != "1")
        && let Err(error) = fs::write(&timer, "1")
    {
        tracing::warn!("the ring will be slower: cannot set {} to 1: {error}", timer.display());
    }
}

/// A station's ports, while they are there.
pub(super) struct Opened {
    input: SerialStream,
    output: Option<SerialStream>,
    rts: Option<bool>,
    has_cts: bool,
}

impl Opened {
    /// Waits for bytes. An error means that a port has gone. It is safe to cancel.
    pub async fn receive(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.input.read(buffer).await? {
            0 => Err(ErrorKind::UnexpectedEof.into()),
            length => Ok(length),
        }
    }

    /// The system buffers more than is ever sent at once. So if it is full the far end is not
    /// reading, and what does not fit is lost, as it would be on a wire.
    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        match self.outgoing().try_write(bytes) {
            Err(error) if error.kind() != ErrorKind::WouldBlock => Err(error),
            _ => Ok(()),
        }
    }

    /// On the port that the predecessor's cable comes to. Some, such as ptys, have no such line.
    pub fn set_rts(&mut self, is_high: bool) {
        if self.rts.replace(is_high) != Some(is_high) {
            let _ = self.input.write_request_to_send(is_high);
        }
    }

    pub fn has_cts(&self) -> bool {
        self.has_cts
    }

    /// On the port that the successor's cable leaves from.
    pub fn cts(&mut self) -> bool {
        let level = self.outgoing().read_clear_to_send();
        self.has_cts = level.is_ok();
        level.unwrap_or(false)
    }

    fn outgoing(&mut self) -> &mut SerialStream {
        self.output.as_mut().unwrap_or(&mut self.input)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_latency_timer_of_the_adapter_behind_a_link_is_set_to_one() {
        let root = tempfile::tempdir().unwrap();
        let [device, link, ttys] = ["ttyUSB0", "by-id", "tty"].map(|name| root.path().join(name));
        let timer = ttys.join("ttyUSB0/device/latency_timer");
        fs::create_dir_all(timer.parent().unwrap()).unwrap();
        fs::write(&timer, "16\n").unwrap();
        fs::write(&device, "").unwrap();
        std::os::unix::fs::symlink(&device, &link).unwrap();
        ask_for_low_latency(&link, &ttys);
        assert_eq!(fs::read_to_string(timer).unwrap(), "1");
    }
}

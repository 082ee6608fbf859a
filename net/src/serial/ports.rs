//! Opening a station's ports, and listing this machine's.

use std::sync::Arc;
use std::{fs, io};

use serialport::SerialPortType;

use super::device::{self, TTYS};
use super::open_ports::OpenPorts;
use crate::link_profile::LEAST_BAUD;
use crate::{Error, PortInfo, Ports};

impl Ports {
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

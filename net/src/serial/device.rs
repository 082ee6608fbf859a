//! Opening a serial device, and saying what is wrong if it will not open.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serial2::SerialPort;

use super::open_ports::Device;
use crate::Error;

/// Where Linux describes its ports.
pub(super) const TTYS: &str = "/sys/class/tty";
const USUAL_GROUP: &str = "dialout";
/// A read that has had no byte for this long gives up, so that its thread can be stopped.
const READ_TIMEOUT: Duration = Duration::from_millis(100);
/// Well over the time that one write takes on the wire.
const WRITE_TIMEOUT: Duration = Duration::from_millis(500);

/// A port that no other program can open.
///
/// It is serial2's, whose Windows reads run beside a write. serialport's wait for the write to end,
/// and mio-serial's for the wire to fall silent.
pub(super) struct SystemPort(SerialPort);

pub(super) fn open(device: &str, baud: u32) -> Result<SystemPort, Error> {
    ask_for_low_latency(Path::new(device), Path::new(TTYS), Path::new("setserial"));
    let open = || {
        // Nothing is set until the port is known to be free.
        let name = device.trim_start_matches(r"\\.\");
        let mut port = SystemPort(SerialPort::open(name, serial2::KeepSettings)?);
        port.lock()?;
        let mut settings = port.0.get_configuration()?;
        settings.set_raw();
        settings.set_baud_rate(baud)?;
        port.0.set_configuration(&settings)?;
        port.0.set_read_timeout(READ_TIMEOUT)?;
        port.0.set_write_timeout(WRITE_TIMEOUT)?;
        // What waited there while nobody listened is stale.
        port.0.discard_input_buffer()?;
        Ok(port)
    };
    open().map_err(|error| explain(device.to_owned(), &error, cfg!(windows)))
}

#[cfg(unix)]
impl SystemPort {
    /// Programs differ in which of these two they heed, and root heeds only the first.
    fn lock(&self) -> io::Result<()> {
        rustix::fs::flock(&self.0, rustix::fs::FlockOperation::NonBlockingLockExclusive)?;
        Ok(rustix::termios::ioctl_tiocexcl(&self.0)?)
    }
}

/// A pty stays exclusive for as long as its other end is open, unless it is told otherwise.
#[cfg(unix)]
impl Drop for SystemPort {
    fn drop(&mut self) {
        let _ = rustix::termios::ioctl_tiocnxcl(&self.0);
    }
}

#[cfg(not(unix))]
impl SystemPort {
    /// Windows never shares a port.
    fn lock(&self) -> io::Result<()> {
        Ok(())
    }
}

impl Device for SystemPort {
    fn may_wait_for_gap(&self) -> bool {
        cfg!(windows)
    }

    fn read(&self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }

    fn write(&self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn set_rts(&self, is_high: bool) -> io::Result<()> {
        self.0.set_rts(is_high)
    }

    fn cts(&self) -> io::Result<bool> {
        self.0.read_cts()
    }
}

fn explain(device: String, error: &io::Error, is_windows: bool) -> Error {
    const SHARING_VIOLATION: i32 = 32;
    match error.kind() {
        ErrorKind::NotFound => Error::NoSuchPort(device),
        ErrorKind::ResourceBusy | ErrorKind::WouldBlock => Error::PortBusy(device),
        // Anyone may open a Windows port, so access is denied only to one that is in use.
        ErrorKind::PermissionDenied if is_windows => Error::PortBusy(device),
        ErrorKind::PermissionDenied => Error::PortForbidden { group: group_of(&device), device },
        _ if is_windows && error.raw_os_error() == Some(SHARING_VIOLATION) => {
            Error::PortBusy(device)
        }
        _ => Error::Port { device, cause: error.to_string() },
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
/// only root may write. Any user may set the port's `ASYNC_LOW_LATENCY` flag, which `setserial`
/// does for us: the only crate that wraps that call needs libclang to build.
fn ask_for_low_latency(device: &Path, ttys: &Path, setserial: &Path) {
    let device = device.canonicalize().unwrap_or_default();
    let timer = ttys.join(device.file_name().unwrap_or_default()).join("device/latency_timer");
    let is_slow = || fs::read_to_string(&timer).is_ok_and(|millis| millis.trim() != "1");
    if is_slow() {
        let mut command = Command::new(setserial);
        let _ = command.arg(&device).arg("low_latency").stdin(Stdio::null()).output();
    }
    if is_slow() && fs::write(&timer, "1").is_err() {
        let device = device.display();
        tracing::warn!(
            "the ring will be slower: {device} waits 16 ms, unless setserial is installed"
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_gets_the_right_advice_for_a_missing_port_and_a_busy_one() {
        let advice = |kind: ErrorKind| explain("COM7".to_owned(), &kind.into(), true).to_string();
        assert!(advice(ErrorKind::NotFound).contains("no such device"));
        assert!(advice(ErrorKind::PermissionDenied).contains("it is busy"));
    }

    #[cfg(unix)]
    #[test]
    fn an_adapter_behind_a_link_is_made_quick_by_setserial_or_else_through_its_file() {
        let root = tempfile::tempdir().unwrap();
        let [device, link, ttys] = ["ttyUSB0", "by-id", "tty"].map(|name| root.path().join(name));
        let timer = ttys.join("ttyUSB0/device/latency_timer");
        fs::create_dir_all(timer.parent().unwrap()).unwrap();
        // With `sh` for setserial, the device is run as a script.
        let script = format!("[ \"$1\" = low_latency ] && echo 1 >'{}'", timer.display());
        fs::write(&device, script).unwrap();
        std::os::unix::fs::symlink(&device, &link).unwrap();
        for (setserial, written) in [("sh", "1\n"), ("not-installed", "1")] {
            fs::write(&timer, "16\n").unwrap();
            ask_for_low_latency(&link, &ttys, Path::new(setserial));
            assert_eq!(fs::read_to_string(&timer).unwrap(), written);
        }
    }
}

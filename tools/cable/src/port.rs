//! A pty that stands in for a serial adapter.

use std::ffi::OsString;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, OptionalActions, QueueSelector};

/// Dropping it hangs up on whoever has it open, and takes its path away.
pub(crate) struct Port {
    pub master: OwnedFd,
    /// Whether a program had the device open when last looked at.
    pub is_open: bool,
    link: PathBuf,
}

impl Port {
    /// Makes a device at `link`: raw, so that it echoes nothing, and set to `baud`.
    pub fn plug_in(link: &Path, baud: u32) -> io::Result<Self> {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        pty::grantpt(&master)?;
        pty::unlockpt(&master)?;
        let device = OsString::from_vec(pty::ptsname(&master, Vec::new())?.into_bytes());
        // Only once it has been opened and closed does the master show that nobody has it.
        let slave = open(Path::new(&device))?;
        let mut settings = termios::tcgetattr(&slave)?;
        settings.make_raw();
        settings.set_speed(baud)?;
        termios::tcsetattr(&slave, OptionalActions::Now, &settings)?;
        rustix::io::ioctl_fionbio(&master, true)?;
        std::os::unix::fs::symlink(device, link)?;
        Ok(Self { master, is_open: false, link: link.to_owned() })
    }

    pub fn speed(&self) -> io::Result<u32> {
        Ok(termios::tcgetattr(&self.master)?.output_speed())
    }

    /// A real port forgets its unread bytes and its exclusive lock when it is closed; a pty keeps
    /// them. This fails if that very lock, left by a program that was killed, keeps us out too.
    pub fn reset_after_close(&self) -> io::Result<()> {
        let slave = open(&self.link)?;
        termios::ioctl_tiocnxcl(&slave)?;
        Ok(termios::tcflush(&slave, QueueSelector::IFlush)?)
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        // The link goes first, since the system will give the pty's name to another.
        let _ = fs::remove_file(&self.link);
    }
}

fn open(device: &Path) -> io::Result<OwnedFd> {
    Ok(rustix::fs::open(device, OFlags::RDWR | OFlags::NOCTTY | OFlags::NONBLOCK, Mode::empty())?)
}

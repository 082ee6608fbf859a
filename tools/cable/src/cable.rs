//! The wiring, run between ptys on the real clock.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use tempfile::TempDir;

use crate::port::Port;
use crate::{CableCommand, CommandError, PortNumber, Wiring};

/// Nothing signals that a pty has been opened, so the closed ones are looked at this often.
const OPEN_POLL_INTERVAL: Duration = Duration::from_millis(50);
const READ_BYTES: usize = 1024;

/// Runs a [`Wiring`] between ptys. The devices are links in a temporary folder, so that a replugged
/// one keeps its path.
pub struct Cable {
    wiring: Wiring,
    /// `None` while unplugged.
    ports: Vec<Option<Port>>,
    folder: TempDir,
    began: Instant,
    handle: CableHandle,
    /// `None` to stop. A byte on `wake` comes with each.
    commands: Receiver<Option<CableCommand>>,
    wake: PipeReader,
}

/// Controls a running [`Cable`] from any thread.
#[derive(Clone)]
pub struct CableHandle {
    commands: Sender<Option<CableCommand>>,
    wake: Arc<PipeWriter>,
}

impl CableHandle {
    pub fn command(&self, command: CableCommand) {
        self.send(Some(command));
    }

    pub fn stop(&self) {
        self.send(None);
    }

    fn send(&self, message: Option<CableCommand>) {
        // These fail only if the cable has stopped already.
        let _ = self.commands.send(message);
        let _ = (&*self.wake).write_all(&[0]);
    }
}

impl Cable {
    pub fn new(wiring: Wiring) -> io::Result<Self> {
        let ((sender, commands), (wake, wake_writer)) = (mpsc::channel(), io::pipe()?);
        let mut cable = Self {
            ports: (0..wiring.ports()).map(|_| None).collect(),
            wiring,
            folder: TempDir::with_prefix("bolo-cable-")?,
            began: Instant::now(),
            handle: CableHandle { commands: sender, wake: Arc::new(wake_writer) },
            commands,
            wake,
        };
        (0..cable.ports.len()).try_for_each(|index| cable.plug_in(index))?;
        Ok(cable)
    }

    /// The devices' paths, in ring order.
    pub fn devices(&self) -> Vec<PathBuf> {
        (0..self.ports.len()).map(|index| self.device(index)).collect()
    }

    pub fn handle(&self) -> CableHandle {
        self.handle.clone()
    }

    /// Carries bytes until it is stopped. Each command is acknowledged once it has taken effect.
    pub fn run(
        mut self,
        mut acknowledge: impl FnMut(Result<CableCommand, CommandError>),
    ) -> io::Result<()> {
        loop {
            let has_command = self.wait()?;
            for (index, readiness) in self.poll_ports()?.into_iter().enumerate() {
                self.collect(index, readiness)?;
            }
            self.deliver()?;
            if has_command {
                self.wake.read_exact(&mut [0])?;
                let Ok(Some(command)) = self.commands.recv() else { return Ok(()) };
                let outcome = self.wiring.execute(self.began.elapsed(), command).map(|()| command);
                match outcome {
                    Ok(CableCommand::Unplug(PortNumber(index))) => self.ports[index] = None,
                    Ok(CableCommand::Plug(PortNumber(index))) => self.plug_in(index)?,
                    _ => {}
                }
                acknowledge(outcome);
            }
        }
    }

    /// Sleeps until there may be something to do. Returns whether a command has arrived.
    fn wait(&self) -> io::Result<bool> {
        let mut watched = vec![PollFd::new(&self.wake, PollFlags::IN)];
        let open = self.plugged_in().filter(|(_, port)| port.is_open);
        watched.extend(open.map(|(index, port)| self.watch(index, port)));
        let arrival = self.wiring.deadline().map(|due| due.saturating_sub(self.began.elapsed()));
        let check = self.plugged_in().any(|(_, port)| !port.is_open).then_some(OPEN_POLL_INTERVAL);
        let timeout = arrival.into_iter().chain(check).min();
        let timeout = timeout.map(Timespec::try_from).transpose().map_err(io::Error::other)?;
        retry_on_intr(|| poll(&mut watched, timeout.as_ref()))?;
        Ok(!watched[0].revents().is_empty())
    }

    /// For each port, whether it has bytes to send and whether it is closed.
    fn poll_ports(&self) -> io::Result<Vec<PollFlags>> {
        let mut watched: Vec<_> =
            self.plugged_in().map(|(index, port)| self.watch(index, port)).collect();
        retry_on_intr(|| poll(&mut watched, Some(&Timespec::default())))?;
        let mut readiness = vec![PollFlags::empty(); self.ports.len()];
        for ((index, _), watch) in self.plugged_in().zip(watched) {
            readiness[index] = watch.revents();
        }
        Ok(readiness)
    }

    fn collect(&mut self, index: usize, readiness: PollFlags) -> io::Result<()> {
        let Some(port) = &mut self.ports[index] else { return Ok(()) };
        let (mut buffer, mut was_used) = ([0; READ_BYTES], port.is_open);
        if readiness.contains(PollFlags::IN)
            && let Ok(length @ 1..) = rustix::io::read(&port.master, &mut buffer)
        {
            self.wiring.pass_through_uart(port.speed()?, &mut buffer[..length]);
            self.wiring.send(self.began.elapsed(), index, &buffer[..length]);
            was_used = true;
        }
        port.is_open = !readiness.contains(PollFlags::HUP);
        if was_used && !port.is_open && port.reset_after_close().is_err() {
            self.ports[index] = None;
            self.plug_in(index)?;
        }
        Ok(())
    }

    fn deliver(&mut self) -> io::Result<()> {
        for (index, mut bytes) in self.wiring.arrivals(self.began.elapsed()) {
            if let Some(port) = self.ports[index].as_ref().filter(|port| port.is_open) {
                self.wiring.pass_through_uart(port.speed()?, &mut bytes);
                // Bytes that do not fit are lost, as in a UART overrun.
                let _ = rustix::io::write(&port.master, &bytes);
            }
        }
        Ok(())
    }

    fn plug_in(&mut self, index: usize) -> io::Result<()> {
        if self.ports[index].is_none() {
            self.ports[index] = Some(Port::plug_in(&self.device(index), self.wiring.baud())?);
        }
        Ok(())
    }

    fn plugged_in(&self) -> impl Iterator<Item = (usize, &Port)> {
        self.ports.iter().enumerate().filter_map(|(index, port)| Some((index, port.as_ref()?)))
    }

    fn watch<'a>(&self, index: usize, port: &'a Port) -> PollFd<'a> {
        let wanted = if self.wiring.has_room(index) { PollFlags::IN } else { PollFlags::empty() };
        PollFd::new(&port.master, wanted)
    }

    fn device(&self, index: usize) -> PathBuf {
        self.folder.path().join(format!("port{}", PortNumber(index)))
    }
}

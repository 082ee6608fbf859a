//! The driver on ports that behave as Windows' do, which ptys do not.

use std::io::{self, ErrorKind};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::open_ports::{Device, OpenPorts};
use super::*;
use crate::{Event, Turn};

const BAUD: u32 = 115_200;
/// So long that a test which waits for one fails.
const GAP: Duration = Duration::from_secs(60);
const TIMEOUT: Duration = Duration::from_millis(5);

/// One write is in flight at a time. It may time out with part sent or none, and it ends only when
/// `on_the_wire` is free. A read waits for a gap in the bytes, unless its buffer fills.
struct WindowsPort {
    sent: Mutex<(Sender<u8>, fastrand::Rng)>,
    received: Mutex<Receiver<u8>>,
    on_the_wire: Mutex<()>,
}

impl WindowsPort {
    /// Joined by a null-modem cable.
    fn pair() -> [Arc<Self>; 2] {
        let ((there, far), (back, near)) = (channel(), channel());
        [(there, near), (back, far)].map(|(sent, received)| {
            let sent = Mutex::new((sent, fastrand::Rng::with_seed(1)));
            Arc::new(Self { sent, received: received.into(), on_the_wire: Mutex::default() })
        })
    }

    fn open(self: &Arc<Self>) -> OpenPorts {
        OpenPorts::start(self.clone(), self.clone(), BAUD).unwrap()
    }
}

impl Device for WindowsPort {
    fn may_wait_for_gap(&self) -> bool {
        true
    }

    fn read(&self, buffer: &mut [u8]) -> io::Result<usize> {
        let received = self.received.lock().unwrap();
        let first = received.recv_timeout(TIMEOUT).map_err(|error| match error {
            RecvTimeoutError::Timeout => ErrorKind::TimedOut,
            RecvTimeoutError::Disconnected => ErrorKind::NotConnected,
        })?;
        let later = std::iter::from_fn(|| received.recv_timeout(GAP).ok());
        let bytes = std::iter::once(first).chain(later);
        Ok(buffer.iter_mut().zip(bytes).map(|(place, byte)| *place = byte).count())
    }

    fn write(&self, bytes: &[u8]) -> io::Result<usize> {
        let (wire, rng) = &mut *self.sent.try_lock().expect("one write is in flight at a time");
        let length = rng.usize(..=bytes.len().min(24));
        bytes[..length].iter().for_each(|&byte| _ = wire.send(byte));
        drop(self.on_the_wire.lock());
        if length == 0 { Err(ErrorKind::TimedOut.into()) } else { Ok(length) }
    }

    fn set_rts(&self, _: bool) -> io::Result<()> {
        Ok(())
    }

    fn cts(&self) -> io::Result<bool> {
        Err(ErrorKind::Unsupported.into())
    }
}

async fn receive(ports: &mut OpenPorts, length: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while bytes.len() < length {
        bytes.extend(ports.receive().await.unwrap());
    }
    bytes
}

#[tokio::test]
async fn a_burst_behind_a_slow_write_is_kept_and_reading_goes_on_meanwhile() {
    let [here, there] = WindowsPort::pair();
    let (mut near, mut far) = (here.open(), there.open());
    let (release, released) = channel::<()>();
    let (holding, held) = channel();
    let port = here.clone();
    let holder = std::thread::spawn(move || {
        let _in_flight = port.on_the_wire.lock();
        holding.send(()).unwrap();
        released.recv().ok();
    });
    held.recv().unwrap();

    let burst: Vec<u8> = (0..30_000u32).map(|index| (index % 251) as u8).collect();
    burst.chunks(300).for_each(|frame| near.send(frame.to_vec()));
    // Each byte is handed on before the next is sent.
    for byte in 0..10 {
        far.send(vec![byte]);
        let in_time = tokio::time::timeout(GAP / 2, receive(&mut near, 1));
        assert_eq!(in_time.await.unwrap(), [byte]);
    }
    drop(release);
    holder.join().unwrap();
    assert!(receive(&mut far, burst.len()).await == burst);
}

#[tokio::test]
async fn a_port_that_goes_away_is_reported() {
    let [here, there] = WindowsPort::pair();
    let mut near = here.open();
    drop(there);
    assert_eq!(near.receive().await.unwrap_err().kind(), ErrorKind::NotConnected);
}

/// Sends full packets, and counts what goes wrong.
#[derive(Default)]
struct Talker {
    packets: u32,
    damaged: u32,
}

impl Application for Talker {
    fn event(&mut self, _: Duration, event: Event<'_>) {
        match event {
            Event::Packet { .. } => self.packets += 1,
            Event::Failure { reason: crate::Reason::Damaged | crate::Reason::Gap } => {
                self.damaged += 1;
            }
            _ => {}
        }
    }

    fn turn(&mut self, _: Duration, turn: &mut Turn) {
        turn.send(&[7; 300]);
    }
}

#[tokio::test]
async fn a_ring_on_such_ports_has_no_frame_damaged() {
    let station = async |number, port: Arc<WindowsPort>| {
        let (config, handle) = (Config::new("test", 0), Handle::new());
        let mut endpoint =
            SerialEndpoint::new(NodeId::from_bits(number), &config, BAUD, Talker::default());
        let (mut ports, mut clock) = (port.open(), DriverClock::start(handle.clone()));
        if number == 1 {
            endpoint.found(clock.now())
        } else {
            endpoint.join(clock.now())
        }
        let fifty_laps = async {
            while handle.stats().laps < 50 {
                sleep(TIMEOUT).await;
            }
        };
        tokio::select! {
            outcome = move_bytes(&mut endpoint, &mut ports, &mut clock) => panic!("{outcome:?}"),
            () = fifty_laps => (endpoint.app().packets, endpoint.app().damaged),
        }
    };
    let [one, other] = WindowsPort::pair();
    let (packets, damaged) = tokio::select! {
        counts = station(1, one.clone()) => counts,
        counts = station(2, other.clone()) => counts,
    };
    assert!(packets > 50 && damaged == 0, "{packets} packets, {damaged} damaged");
}

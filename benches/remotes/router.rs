//! Joins machines by passing IP packets between their TUN devices, late or not at all.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use tun_tap::{Iface, Mode};

use crate::support::lan::Lan;

/// How one machine reaches the router, each way.
#[derive(Clone, Copy, Default)]
pub struct Access {
    pub delay: Duration,
    /// Up to this much more.
    pub jitter: Duration,
    pub loss: f64,
    pub is_behind_nat: bool,
}

struct Port {
    device: Iface,
    access: Mutex<Access>,
    /// Of payload.
    bytes_received: AtomicU64,
}

/// A packet, when it is due, and the machines that it is from and to.
type Delayed = (Instant, (usize, usize), Vec<u8>);

pub struct Router {
    pub lan: Lan,
    ports: Arc<Vec<Port>>,
}

impl Router {
    pub fn new(accesses: &[Access]) -> Self {
        static DEVICES: AtomicUsize = AtomicUsize::new(0);
        let names: Vec<_> =
            accesses.iter().map(|_| format!("tun{}", DEVICES.fetch_add(1, Relaxed))).collect();
        let ports = names.iter().zip(accesses).map(|(name, &access)| Port {
            device: Iface::without_packet_info(name, Mode::Tun).unwrap(),
            access: Mutex::new(access),
            bytes_received: AtomicU64::new(0),
        });
        let (ports, (queue, delayed)) = (Arc::new(Vec::from_iter(ports)), mpsc::channel());
        let lan = Lan::on_devices(&names);
        for from in 0..ports.len() {
            let (ports, queue) = (ports.clone(), queue.clone());
            thread::spawn(move || read_all(&ports, from, &queue));
        }
        let shared = ports.clone();
        thread::spawn(move || deliver_all(&shared, &delayed));
        Self { lan, ports }
    }

    pub fn set_access(&self, machine: usize, access: Access) {
        *self.ports[machine].access.lock().unwrap() = access;
    }

    pub fn bytes_received(&self, machine: usize) -> u64 {
        self.ports[machine].bytes_received.load(Relaxed)
    }
}

/// It ends when the machine's namespace does.
fn read_all(ports: &[Port], from: usize, queue: &Sender<Delayed>) {
    let (mut buffer, mut rng) = ([0; 2048], fastrand::Rng::with_seed(from as u64));
    while let Ok(length) = ports[from].device.recv(&mut buffer) {
        let Some(segment) = Segment::read(&buffer[..length]).filter(|it| it.to < ports.len())
        else {
            continue;
        };
        let ends = [from, segment.to].map(|it| *ports[it].access.lock().unwrap());
        if ends.iter().any(|it| rng.f64() < it.loss) || ends[1].is_behind_nat && segment.is_call {
            continue;
        }
        ports[segment.to].bytes_received.fetch_add(segment.payload_bytes as u64, Relaxed);
        let delay: Duration = ends.iter().map(|it| it.delay + it.jitter.mul_f64(rng.f64())).sum();
        queue
            .send((Instant::now() + delay, (from, segment.to), buffer[..length].to_vec()))
            .unwrap();
    }
}

/// Packets between two machines keep their order.
fn deliver_all(ports: &[Port], delayed: &Receiver<Delayed>) {
    let (mut waiting, mut latest) = (BTreeMap::new(), BTreeMap::new());
    for serial in 0_u64.. {
        while let Some(next) = waiting
            .first_entry()
            .filter(|it| matches!(*it.key(), (due, _) if due <= Instant::now()))
        {
            let (to, packet): (usize, Vec<u8>) = next.remove();
            let _ = ports[to].device.send(&packet);
        }
        let wait = waiting.keys().next().map_or(Duration::MAX, |&(due, _): &(Instant, u64)| {
            due.saturating_duration_since(Instant::now())
        });
        match delayed.recv_timeout(wait) {
            Ok((due, way, packet)) => {
                let due = *latest.entry(way).and_modify(|it| *it = due.max(*it)).or_insert(due);
                waiting.insert((due, serial), (way.1, packet));
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// What matters of a packet of TCP or UDP over IPv4.
struct Segment {
    to: usize,
    is_call: bool,
    payload_bytes: usize,
}

impl Segment {
    fn read(packet: &[u8]) -> Option<Self> {
        const IPV4_WITH_NO_OPTIONS: u8 = 0x45;
        const TCP: u8 = 6;
        const UDP: u8 = 17;
        const SYN: u8 = 0x02;
        const ACK: u8 = 0x10;
        let (ip, rest) =
            packet.split_at_checked(20).filter(|(ip, _)| ip[0] == IPV4_WITH_NO_OPTIONS)?;
        let (is_call, header_bytes) = match ip[9] {
            TCP => (rest.get(13)? & (SYN | ACK) == SYN, 4 * usize::from(rest[12] >> 4)),
            UDP => (false, 8),
            _ => return None,
        };
        let to = usize::from(ip[19]).checked_sub(1)?;
        Some(Self { to, is_call, payload_bytes: rest.len().checked_sub(header_bytes)? })
    }
}

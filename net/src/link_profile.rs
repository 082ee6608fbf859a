//! What a station needs to know of its wire: how much to say in a turn and how long to wait.

use std::time::Duration;

/// Below this a full packet holds up the ring for about a second or more.
pub const LEAST_BAUD: u32 = 4800;

/// The packet size and timing that suit a kind of link.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LinkProfile {
    /// The longest payload to send.
    pub room: usize,
    /// How long a full packet may take over one link, apart from latency.
    pub hop: Duration,
    /// What the wire carries in a quarter of a second.
    pub spare: usize,
}

impl LinkProfile {
    pub const FAST: Self = Self { room: 4000, hop: Duration::from_millis(5), spare: 64_000 };

    /// A wire of `baud` bits a second, ten to the byte.
    pub fn serial(baud: u32) -> Self {
        const ROOM: usize = 336;
        const OVERHEAD: usize = 8;
        const USB_DELAY: Duration = Duration::from_millis(16);
        let hop = Self::FAST.hop + USB_DELAY + Self::time_to_send(ROOM + OVERHEAD, baud);
        Self { room: ROOM, hop, spare: baud as usize / 40 }
    }

    pub fn time_to_send(bytes: usize, baud: u32) -> Duration {
        Duration::from_secs(10 * bytes as u64) / baud.max(1)
    }

    /// How long full packets may hold up a lap.
    pub fn backlog(self, stations: usize) -> Duration {
        self.hop * stations as u32
    }
}

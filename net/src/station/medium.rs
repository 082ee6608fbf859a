//! What a station needs to know of its wire: how much to say in a turn and how long to wait.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Medium {
    /// The longest payload to send.
    pub room: usize,
    /// How long a full packet may take over one link, apart from latency.
    pub hop: Duration,
}

impl Medium {
    pub const FAST: Self = Self { room: 4000, hop: Duration::from_millis(5) };

    /// A wire of `baud` bits a second, ten to the byte.
    pub fn serial(baud: u32) -> Self {
        const ROOM: usize = 336;
        const OVERHEAD: usize = 8;
        Self { room: ROOM, hop: Self::FAST.hop + Self::time_to_send(ROOM + OVERHEAD, baud) }
    }

    pub fn time_to_send(bytes: usize, baud: u32) -> Duration {
        Duration::from_secs(10 * bytes as u64) / baud.max(1)
    }

    /// How long full packets may hold up a lap.
    pub fn backlog(self, stations: usize) -> Duration {
        self.hop * stations as u32
    }
}

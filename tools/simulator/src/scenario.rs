//! What a seed decides before the game starts.

use std::time::Duration;

use bolo_core::role::Role;
use fastrand::Rng;
use ringnet::LinkMode;
use ringnet::sim::{Access, Wire};

use crate::faults::Fault;

pub const MS: Duration = Duration::from_millis(1);
pub const SECOND: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Network,
    /// A network on which some machines are far, lossy or behind NAT, and each chooses its link.
    Remotes,
    Serial,
}

#[derive(Debug)]
pub enum LinkProfile {
    Network(Wire),
    Serial { baud: u32, adapter_delay: Duration, has_handshake: bool },
}

#[derive(Debug)]
pub struct Scenario {
    /// How many machines there are, each with one station that keeps coming back.
    pub machines: usize,
    /// By machine. At least one is a player's.
    pub roles: Vec<Role>,
    /// Whether players are people. If not, or on every third machine, they are bots.
    pub has_people: bool,
    /// How many bots a founder that plays gives the game.
    pub game_bots: usize,
    pub is_scripted: bool,
    pub link: LinkProfile,
    /// By machine: its link mode, and how it reaches the network.
    pub reach: Vec<(LinkMode, Access)>,
    /// Roughly how long a frame takes over one link.
    pub hop: Duration,
    /// Where the ring's counters start.
    pub origin: u64,
    /// Each kind of fault as often as it is likely. Leaving some kinds out lets the rest go deeper.
    pub faults: Vec<Fault>,
    /// The longest wait between faults, in hops.
    pub lull: u32,
    pub steps: u32,
}

impl Scenario {
    pub fn draw(medium: Medium, rng: &mut Rng) -> Self {
        let (link, hop) = match medium {
            Medium::Network | Medium::Remotes => draw_network(rng),
            Medium::Serial => draw_cables(rng),
        };
        let mut faults = Vec::new();
        while faults.is_empty() {
            for &kind in medium.faults() {
                let weight = pick(rng, &[0, 0, 1, 3]) * if kind.is_brief() { 8 } else { 1 };
                faults.extend(std::iter::repeat_n(kind, weight));
            }
        }
        // Counters change their width on the wire at the first two, and wrap round at the last.
        let limit = pick(rng, &[None, None, Some(1 << 16), Some(1 << 32), Some(0), Some(0)]);
        let margin = pick(rng, &[10, 100, 1000]);
        let lull = pick(rng, &medium.fault_intervals());
        let machines = pick(rng, &[2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 8, 12]);
        let roles = draw_roles(machines, &mut rng.clone());
        Self {
            machines,
            reach: match medium {
                Medium::Remotes => draw_reach(&roles, rng),
                Medium::Network | Medium::Serial => vec![Default::default(); machines],
            },
            roles,
            has_people: rng.u32(..4) > 0,
            game_bots: pick(rng, &[0, 0, 1, 2]),
            is_scripted: rng.clone().u32(..3) == 0,
            link,
            hop,
            origin: limit.map_or(0, |limit: u64| limit.wrapping_sub(rng.u64(1..=margin))),
            faults,
            lull,
            steps: (12_000 / lull).min(1000),
        }
    }
}

impl Medium {
    pub fn faults(self) -> &'static [Fault] {
        match self {
            Self::Network | Self::Remotes => &Fault::OF_NETWORKS,
            Self::Serial => &Fault::OF_CABLES,
        }
    }

    /// Nearly any fault stops a ring of cables for as long as it lasts, so there they come slower.
    fn fault_intervals(self) -> [u32; 6] {
        match self {
            Self::Remotes => [30, 30, 100, 100, 100, 400],
            Self::Network => [8, 8, 30, 30, 100, 400],
            Self::Serial => [8, 30, 30, 100, 100, 400],
        }
    }
}

/// Half of the games have only players.
fn draw_roles(machines: usize, rng: &mut Rng) -> Vec<Role> {
    let mut roles = vec![Role::Player; machines];
    if rng.bool() {
        roles
            .fill_with(|| pick(rng, &[Role::Player, Role::Player, Role::Spectator, Role::Monitor]));
        roles[rng.u32(..machines as u32) as usize] = Role::Player;
    }
    roles
}

/// The founder takes calls, and so does one player.
fn draw_reach(roles: &[Role], rng: &mut Rng) -> Vec<(LinkMode, Access)> {
    let first_player = roles.iter().position(|&role| role == Role::Player);
    let draw = |machine| {
        let takes_calls = machine == 0 || Some(machine) == first_player;
        let access = Access {
            delay: MS * pick(rng, &[0, 0, 0, 15, 30, 100]),
            loss: pick(rng, &[0.0, 0.0, 0.0, 0.02]),
            is_behind_nat: !takes_calls && rng.u32(..3) == 0,
        };
        (pick(rng, &[LinkMode::Auto, LinkMode::Auto, LinkMode::Remote]), access)
    };
    (0..roles.len()).map(draw).collect()
}

fn draw_network(rng: &mut Rng) -> (LinkProfile, Duration) {
    let latency = MS * pick(rng, &[1, 1, 1, 2, 5, 20, 60]);
    let wire = Wire::new(latency).jitter(latency * rng.u32(..2));
    match pick(rng, &[None, None, None, None, Some(115_200), Some(38_400)]) {
        Some(baud) => (LinkProfile::Network(wire.baud(baud)), latency + SECOND * 400 / baud),
        None => (LinkProfile::Network(wire), latency),
    }
}

fn draw_cables(rng: &mut Rng) -> (LinkProfile, Duration) {
    let baud = pick(rng, &[4800, 9600, 9600, 19_200, 38_400, 115_200]);
    let adapter_delay = MS * pick(rng, &[0, 1, 16]);
    let link = LinkProfile::Serial { baud, adapter_delay, has_handshake: rng.bool() };
    (link, adapter_delay + SECOND * 400 / baud)
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    // Drawn as a u32, so that a seed means the same on every machine.
    choices[rng.u32(..choices.len() as u32) as usize]
}

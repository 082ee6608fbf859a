//! Finding out whether the ring is whole, and if not, what is wrong with it.

use std::collections::BTreeSet;
use std::time::Duration;

use super::beacon::{
    Beacon, CableRingId, CableRole, Chain, ChainEntry, FounderPriority, LineSettings,
};
use super::{BREAK_TIMEOUT, KEEPALIVE_PERIOD};
use crate::Outage;
use crate::station::RingState;

/// An outage is reported once it has lasted this long, so that brief ones are not.
const SETTLE: Duration = Duration::from_millis(600);
/// Bytes with no beacon among them for this long are not just a plug going in.
const JUNK_PERSISTS: Duration = Duration::from_millis(1500);
/// How long junk is remembered. Some devices send only once a second.
const JUNK_MEMORY: Duration = Duration::from_millis(2500);
/// How long a station that has never run puts up with a fault that waiting will not mend.
const NEWCOMER_TIMEOUT: Duration = Duration::from_secs(3);
/// The same for a founder: long enough for a newcomer that is at fault to give up first.
const FOUNDER_TIMEOUT: Duration = Duration::from_secs(12);

/// What the beacons show of the cables.
pub(super) enum CableStatus {
    Whole { ring_id: CableRingId, stations: usize },
    Fault(Outage),
}

/// Exchanges beacons while the station is stopped, to find the break or the ring to run.
pub(super) struct CableCheck {
    is_plugged_in: bool,
    /// The predecessor's latest beacon, and until when to believe it.
    last_beacon: Option<(Result<Chain, Outage>, Duration)>,
    junk: Option<Junk>,
    announced: Chain,
    outage: Outage,
    found_at: Duration,
    reported: Outage,
}

/// What has arrived since the last beacon.
struct Junk {
    first_at: Duration,
    last_at: Duration,
    bytes: usize,
    readable: usize,
}

impl CableCheck {
    pub fn new(now: Duration) -> Self {
        Self {
            is_plugged_in: true,
            last_beacon: None,
            junk: None,
            announced: Chain::default(),
            outage: Outage::Checking,
            found_at: now,
            reported: Outage::Checking,
        }
    }

    pub fn set_plugged_in(&mut self, is_plugged_in: bool) {
        self.is_plugged_in = is_plugged_in;
    }

    pub fn on_bytes(&mut self, now: Duration, bytes: &[u8]) {
        let is_readable = |byte: &&u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
        let junk =
            self.junk.get_or_insert(Junk { first_at: now, last_at: now, bytes: 0, readable: 0 });
        junk.last_at = now;
        junk.bytes = junk.bytes.saturating_add(bytes.len());
        junk.readable = junk.readable.saturating_add(bytes.iter().filter(is_readable).count());
    }

    pub fn on_beacon(
        &mut self,
        now: Duration,
        last_beacon: Result<Chain, Outage>,
        settings: LineSettings,
    ) {
        let chain = last_beacon.clone().unwrap_or_default();
        let period =
            KEEPALIVE_PERIOD + settings.time_to_send(Beacon::new(settings, chain).to_bytes().len());
        // Noise may take the next one.
        (self.last_beacon, self.junk) =
            (Some((last_beacon, now + period + period.max(BREAK_TIMEOUT))), None);
    }

    /// A beacon goes as soon as it has news and the wire is free, and is then repeated.
    pub fn beacon_due(&self, me: ChainEntry, busy_until: Duration) -> Duration {
        if self.chain(me) == self.announced { busy_until + KEEPALIVE_PERIOD } else { busy_until }
    }

    /// What to put in a beacon that is being sent.
    pub fn announce(&mut self, me: ChainEntry) -> Chain {
        self.announced = self.chain(me);
        self.announced.clone()
    }

    pub fn status(&mut self, now: Duration, me: ChainEntry, ring: &RingState) -> CableStatus {
        self.last_beacon.take_if(|(_, until)| *until <= now);
        self.junk.take_if(|junk| junk.last_at + JUNK_MEMORY <= now);
        let chain = self.chain(me);
        CableStatus::Fault(match (&self.last_beacon, &self.junk) {
            _ if !self.is_plugged_in => Outage::Unplugged,
            (Some((Ok(last_beacon), _)), _) if last_beacon.has(me.node) => {
                return choose_ring(&chain);
            }
            (Some((Err(outage), _)), _) => *outage,
            (None, Some(junk)) if junk.last_at >= junk.first_at + JUNK_PERSISTS => {
                if junk.readable > junk.bytes / 10 * 9 { Outage::Text } else { Outage::Noise }
            }
            _ => {
                let to = chain.0.first().and_then(|after_break| ring.id_of(after_break.node));
                let from = to.and_then(|to| ring.last_predecessor_of(to));
                Outage::Break { hops: chain.0.len() as u8 - 1, from, to }
            }
        })
    }

    /// Records the present outage, and returns whether to report it now.
    pub fn on_outage(&mut self, now: Duration, outage: Outage) -> bool {
        if std::mem::replace(&mut self.outage, outage) != outage {
            self.found_at = now;
        }
        now >= self.found_at + SETTLE && std::mem::replace(&mut self.reported, outage) != outage
    }

    /// Whether to give up. Only a station with no running ring to lose ever does.
    pub fn should_give_up(&self, now: Duration, role: CableRole) -> bool {
        let is_foreign =
            matches!(self.outage, Outage::Noise | Outage::Text | Outage::Version | Outage::Baud(_));
        let timeout = match (self.outage, role) {
            (_, CableRole::Member(_)) => return false,
            (Outage::Echo | Outage::NoFounder, _)
            | (Outage::TwoFounders, CableRole::Founder(..)) => SETTLE,
            (_, CableRole::Newcomer) if is_foreign => NEWCOMER_TIMEOUT,
            (_, CableRole::Founder(..)) if is_foreign => FOUNDER_TIMEOUT,
            _ => return false,
        };
        now >= self.found_at + timeout
    }

    fn chain(&self, me: ChainEntry) -> Chain {
        match &self.last_beacon {
            Some((Ok(chain), _)) => chain.through(me),
            _ => Chain(vec![me]),
        }
    }
}

/// Whether these stations, cabled in a ring, agree on one ring to run. One that has run goes ahead
/// of one that has not, so a founder that is restarted with the same command rejoins its own.
fn choose_ring(ring: &Chain) -> CableStatus {
    let (mut running, mut offered) = (BTreeSet::new(), BTreeSet::new());
    for entry in &ring.0 {
        match entry.role {
            CableRole::Member(ring_id) => running.insert(ring_id),
            CableRole::Founder(priority, ring_id) => offered.insert((priority, ring_id)),
            CableRole::Newcomer => false,
        };
    }
    let stations = ring.0.len();
    if stations == 1 && running.is_empty() {
        return CableStatus::Fault(Outage::Echo);
    }
    let ring_ids: Vec<_> = match offered.last().filter(|_| running.is_empty()) {
        None => running.into_iter().collect(),
        Some((FounderPriority::Normal, _)) => offered
            .iter()
            .filter(|offer| offer.0 == FounderPriority::Normal)
            .map(|offer| offer.1)
            .collect(),
        Some(&(_, ring_id)) => vec![ring_id],
    };
    match ring_ids[..] {
        [] => CableStatus::Fault(Outage::NoFounder),
        [ring_id] => CableStatus::Whole { ring_id, stations },
        _ => CableStatus::Fault(Outage::TwoFounders),
    }
}

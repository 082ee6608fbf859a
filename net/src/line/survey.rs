//! Finding out whether the ring is whole, and if not, what is wrong with it.

use std::collections::BTreeSet;
use std::time::Duration;

use super::beacon::{Beacon, Chain, Claim, Dialect, Game, Post, Role};
use super::{IDLE, QUIET};
use crate::station::Station;
use crate::{Application, Outage};

/// A finding is reported once it has held for this long, so that passing ones are not.
const SETTLE: Duration = Duration::from_millis(600);
/// Bytes with no beacon in them are more than a plug going in if they go on for this long.
const JUNK_PERSISTS: Duration = Duration::from_millis(1500);
/// Some devices speak only once a second.
const JUNK_MEMORY: Duration = Duration::from_millis(2500);
/// How long a station that has never run puts up with a fault that waiting will not mend.
const PATIENCE: Duration = Duration::from_secs(3);
/// Long enough for a guest that is at fault to give up first.
const HOST_PATIENCE: Duration = Duration::from_secs(12);

pub(super) enum Finding {
    Whole { game: Game, stations: usize },
    Fault(Outage),
}

pub(super) struct Survey {
    pub is_plugged_in: bool,
    /// The predecessor's latest beacon, and until when to believe it.
    heard: Option<(Result<Chain, Outage>, Duration)>,
    junk: Option<Junk>,
    announced: Chain,
    finding: Outage,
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

impl Survey {
    pub fn new(now: Duration) -> Self {
        Self {
            is_plugged_in: true,
            heard: None,
            junk: None,
            announced: Chain::default(),
            finding: Outage::Checking,
            found_at: now,
            reported: Outage::Checking,
        }
    }

    pub fn hear_bytes(&mut self, now: Duration, bytes: &[u8]) {
        let is_readable = |byte: &&u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
        let junk =
            self.junk.get_or_insert(Junk { first_at: now, last_at: now, bytes: 0, readable: 0 });
        junk.last_at = now;
        junk.bytes = junk.bytes.saturating_add(bytes.len());
        junk.readable = junk.readable.saturating_add(bytes.iter().filter(is_readable).count());
    }

    pub fn hear_beacon(&mut self, now: Duration, heard: Result<Chain, Outage>, dialect: Dialect) {
        let chain = heard.clone().unwrap_or_default();
        let period = IDLE + dialect.time_to_send(Beacon::new(dialect, chain).to_bytes().len());
        // Noise may take the next one.
        (self.heard, self.junk) = (Some((heard, now + period + period.max(QUIET))), None);
    }

    /// A beacon goes as soon as it has news and the wire is free, and is then repeated.
    pub fn beacon_due(&self, me: Post, busy_until: Duration) -> Duration {
        if self.chain(me) == self.announced { busy_until + IDLE } else { busy_until }
    }

    /// What to put in a beacon that is being sent.
    pub fn announce(&mut self, me: Post) -> Chain {
        self.announced = self.chain(me);
        self.announced.clone()
    }

    pub fn finding<A: Application>(
        &mut self,
        now: Duration,
        me: Post,
        station: &Station<A>,
    ) -> Finding {
        self.heard.take_if(|(_, until)| *until <= now);
        self.junk.take_if(|junk| junk.last_at + JUNK_MEMORY <= now);
        let chain = self.chain(me);
        Finding::Fault(match (&self.heard, &self.junk) {
            _ if !self.is_plugged_in => Outage::Unplugged,
            (Some((Ok(heard), _)), _) if heard.has(me.key) => return judge(&chain),
            (Some((Err(outage), _)), _) => *outage,
            (None, Some(junk)) if junk.last_at >= junk.first_at + JUNK_PERSISTS => {
                if junk.readable > junk.bytes / 10 * 9 { Outage::Text } else { Outage::Noise }
            }
            _ => {
                let to = chain.0.first().and_then(|deaf| station.id_of(deaf.key));
                let from = to.and_then(|to| station.last_predecessor_of(to));
                Outage::Break { hops: chain.0.len() as u8 - 1, from, to }
            }
        })
    }

    /// Notes the latest finding, and says whether it is now to be reported.
    pub fn note(&mut self, now: Duration, finding: Outage) -> bool {
        if std::mem::replace(&mut self.finding, finding) != finding {
            self.found_at = now;
        }
        now >= self.found_at + SETTLE && std::mem::replace(&mut self.reported, finding) != finding
    }

    /// Whether to give up. Only a station with no game to lose ever does.
    pub fn is_hopeless(&self, now: Duration, role: Role) -> bool {
        let is_foreign = matches!(
            self.finding,
            Outage::Noise | Outage::Text | Outage::Version | Outage::Baud(_)
        );
        let patience = match (self.finding, role) {
            (_, Role::Player(_)) => return false,
            (Outage::Echo | Outage::NoHost, _) | (Outage::TwoHosts, Role::Host(..)) => SETTLE,
            (_, Role::Guest) if is_foreign => PATIENCE,
            (_, Role::Host(..)) if is_foreign => HOST_PATIENCE,
            _ => return false,
        };
        now >= self.found_at + patience
    }

    fn chain(&self, me: Post) -> Chain {
        match &self.heard {
            Some((Ok(chain), _)) => chain.through(me),
            _ => Chain(vec![me]),
        }
    }
}

/// Whether these stations, cabled in a ring, have one game to play. A game that has run goes ahead
/// of one that has not, so a host that is restarted with the same command rejoins its own.
fn judge(ring: &Chain) -> Finding {
    let (mut running, mut offered) = (BTreeSet::new(), BTreeSet::new());
    for post in &ring.0 {
        match post.role {
            Role::Player(game) => running.insert(game),
            Role::Host(claim, game) => offered.insert((claim, game)),
            Role::Guest => false,
        };
    }
    let stations = ring.0.len();
    if stations == 1 && running.is_empty() {
        return Finding::Fault(Outage::Echo);
    }
    let games: Vec<_> = match offered.last().filter(|_| running.is_empty()) {
        None => running.into_iter().collect(),
        Some((Claim::Host, _)) => {
            offered.iter().filter(|offer| offer.0 == Claim::Host).map(|offer| offer.1).collect()
        }
        Some(&(_, game)) => vec![game],
    };
    match games[..] {
        [] => Finding::Fault(Outage::NoHost),
        [game] => Finding::Whole { game, stations },
        _ => Finding::Fault(Outage::TwoHosts),
    }
}

//! Which of two worlds survives when a split heals. docs/internals/architecture.md gives the rule.

use std::cmp::{Ordering, Reverse};

use ringnet::Precedence;
use serde::{Deserialize, Serialize};

use super::World;
use super::playtime::SeatTime;
use crate::identity::Fingerprint;
use crate::wire::binary;

/// Two parts notice a split, and so start to count, up to a few seconds apart. For each seat in
/// play, a lead this small counts as none.
const MARGIN_MILLIS: u64 = 4000;

/// Indexes what is counted apart for people and for bots.
const PEOPLE: usize = 0;
const BOTS: usize = 1;

/// What one part of a split tells the other of its world. Keys are fingerprints.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Rank {
    series: u64,
    players: Vec<PlayerRank>,
    other_millis: [u64; 2],
    /// Each with the place in `absent_hosts` of the host who made it, or else `u8::MAX`.
    bans: Vec<(u64, u8)>,
    host: Option<u64>,
    /// Hosts that this world has lost, the earliest first.
    absent_hosts: Vec<u64>,
    /// When the longest-standing player or monitor arrived, and its key.
    senior: Option<(u64, u64)>,
    /// From a remote that has started the ring again: its place in the order when it did.
    applied: Option<u64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct PlayerRank {
    key: u64,
    millis: [u64; 2],
    /// Those that are in play now.
    seats: [u8; 2],
}

/// People's or bots' play, in one world.
#[derive(Clone, Copy)]
struct PlayTotal {
    millis: u64,
    seats: u64,
}

impl Rank {
    fn of(world: &World) -> Self {
        let playtime = world.playtime();
        let player = |&(key, time): &(Fingerprint, SeatTime)| PlayerRank {
            key: key.0,
            millis: [time.people, time.bots],
            seats: [0; 2],
        };
        let mut players: Vec<_> = playtime.players.iter().map(player).collect();
        for (_, seat) in world.seats().filter(|(_, seat)| seat.station().is_some()) {
            let key = seat.occupant.key.0;
            let index = players.iter().position(|player| player.key == key).unwrap_or_else(|| {
                players.push(PlayerRank { key, ..PlayerRank::default() });
                players.len() - 1
            });
            players[index].seats[if seat.occupant.is_bot { BOTS } else { PEOPLE }] += 1;
        }
        let senior = world.admitted().find(|participant| participant.may_act());
        let absent_hosts = &world.participants.access.absent_hosts;
        let place_of = |host| {
            absent_hosts.iter().position(|&key| Some(key) == host).map_or(u8::MAX, |it| it as u8)
        };
        Self {
            series: playtime.series,
            players,
            other_millis: [playtime.others.people, playtime.others.bots],
            bans: world.bans().map(|ban| (ban.key.0, place_of(ban.by))).collect(),
            host: world.host_key().map(|key| key.0),
            absent_hosts: absent_hosts.iter().map(|key| key.0).collect(),
            senior: senior.map(|participant| (participant.arrival, participant.key.0)),
            applied: None,
        }
    }

    fn play(&self, kind: usize, bans: &[u64]) -> PlayTotal {
        let mut play = PlayTotal { millis: self.other_millis[kind], seats: 0 };
        for player in self.players.iter().filter(|player| !bans.contains(&player.key)) {
            play.millis = play.millis.saturating_add(player.millis[kind]);
            play.seats += u64::from(player.seats[kind]);
        }
        play
    }

    /// How early the `other` world lost this one's host, if it did. Earlier is greater.
    fn host_lost_by(&self, other: &Self) -> Option<Reverse<usize>> {
        other.absent_hosts.iter().position(|&key| Some(key) == self.host).map(Reverse)
    }

    /// The bans that were made by a host whom both worlds have lost.
    fn bans_by_host_lost_by(&self, other: &Self) -> impl Iterator<Item = u64> {
        self.bans.iter().filter_map(|&(key, by)| {
            other.absent_hosts.contains(self.absent_hosts.get(usize::from(by))?).then_some(key)
        })
    }

    fn compare(&self, theirs: &Self) -> Precedence {
        let by_host = self.host_lost_by(theirs).cmp(&theirs.host_lost_by(self));
        // Only the host's bans count, or a guest could discount the host's play by banning the host.
        let all_bans = |rank: &Self| rank.bans.iter().map(|&(key, _)| key).collect();
        let bans: Vec<_> = match by_host {
            Ordering::Greater => all_bans(self),
            Ordering::Less => all_bans(theirs),
            Ordering::Equal => {
                self.bans_by_host_lost_by(theirs).chain(theirs.bans_by_host_lost_by(self)).collect()
            }
        };
        let plays = |rank: &Self| [PEOPLE, BOTS].map(|kind| rank.play(kind, &bans));
        if self.series != theirs.series {
            // Neither total includes the other's past, so one that is being played comes first.
            let order =
                |rank| (plays(rank).map(|it| it.seats > 0), plays(rank).map(|it| it.millis));
            return Precedence::Close(order(self).cmp(&order(theirs)));
        }
        for (ours, theirs) in plays(self).into_iter().zip(plays(theirs)) {
            let is_still = ours.seats + theirs.seats == 0;
            let margin =
                if is_still { 0 } else { MARGIN_MILLIS * ours.seats.min(theirs.seats).max(1) };
            if ours.millis.abs_diff(theirs.millis) > margin {
                return if ours.millis > theirs.millis {
                    Precedence::Ahead
                } else {
                    Precedence::Behind
                };
            } else if (ours.seats == 0) != (theirs.seats == 0) {
                // The one that is being played would soon be ahead.
                return Precedence::Close(ours.seats.cmp(&theirs.seats));
            }
        }
        let by_applied = self.applied.zip(theirs.applied).map(|(ours, theirs)| ours.cmp(&theirs));
        let by_seniority = self.senior.map(Reverse).cmp(&theirs.senior.map(Reverse));
        Precedence::Close(by_applied.unwrap_or(Ordering::Equal).then(by_host).then(by_seniority))
    }
}

impl World {
    /// For [`Self::compare_rank`] in the other part of a split. A remote that has started the ring
    /// again says how much it had `applied` by then.
    pub(crate) fn rank(&self, applied: Option<u64>) -> Vec<u8> {
        binary::to_bytes(&Rank { applied, ..Rank::of(self) })
    }

    pub(crate) fn compare_rank(&self, applied: Option<u64>, theirs: &[u8]) -> Precedence {
        let ours = Rank { applied, ..Rank::of(self) };
        binary::from_bytes(theirs).map_or(Precedence::Ahead, |theirs| ours.compare(&theirs))
    }

    /// Whether it would survive a split from `other` by its play alone. Total play has to be
    /// greater too, whatever the margins, so that two worlds cannot keep replacing each other.
    pub(crate) fn outplays(&self, other: &Self) -> bool {
        self.progress() > other.progress()
            && Rank::of(self).compare(&Rank::of(other)) == Precedence::Ahead
    }

    /// People's and then bots' play, to rank saves by where there is room for no more.
    pub(crate) fn progress(&self) -> [u64; 2] {
        let total = self.playtime().total();
        [total.people, total.bots]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ids::SeatId;
    use crate::world::access::{MOST_ABSENT_HOSTS, MOST_BANS};
    use crate::world::playtime::MOST_PLAYERS;

    #[test]
    fn the_largest_rank_can_be_sent() {
        let (key, month) = (u64::MAX, 30 * 24 * 3_600_000);
        let played = PlayerRank { key, millis: [month; 2], seats: [16; 2] };
        let seated = PlayerRank { key, ..PlayerRank::default() };
        let rank = Rank {
            series: key,
            players: [vec![played; MOST_PLAYERS], vec![seated; SeatId::COUNT]].concat(),
            other_millis: [key; 2],
            bans: vec![(key, u8::MAX); MOST_BANS],
            host: Some(key),
            absent_hosts: vec![key; MOST_ABSENT_HOSTS],
            senior: Some((key, key)),
            applied: Some(key),
        };
        assert!(binary::to_bytes(&rank).len() <= ringnet::MAX_RANK_BYTES);
    }

    #[test]
    fn two_worlds_always_give_opposite_answers() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut draw = || {
            let player = |key| PlayerRank {
                key,
                millis: [(); 2].map(|()| 3000 * rng.u64(..3)),
                seats: [(); 2].map(|()| rng.u8(..2)),
            };
            Rank {
                players: (0..3).map(player).collect(),
                series: rng.u64(..8) / 7,
                other_millis: [0; 2],
                bans: vec![(rng.u64(..6), rng.u8(..3))],
                host: Some(rng.u64(..3)),
                absent_hosts: vec![rng.u64(..4), rng.u64(..4)],
                senior: Some((rng.u64(..3), 0)),
                applied: rng.u64(..3).checked_sub(1),
            }
        };
        for _ in 0..5000 {
            let (one, other) = (draw(), draw());
            let opposite = match one.compare(&other) {
                Precedence::Ahead => Precedence::Behind,
                Precedence::Behind => Precedence::Ahead,
                Precedence::Close(order) => Precedence::Close(order.reverse()),
            };
            assert_eq!(other.compare(&one), opposite);
        }
    }
}

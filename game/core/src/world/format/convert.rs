//! Converts between the world's own types and the stored ones. A field that is added to the world
//! fails to compile here until it is given a place in the format.

use std::collections::BTreeSet;
use std::time::Duration;

use super::{v1, v2};
use crate::bot::Skill;
use crate::identity::{Fingerprint, SealingKey};
use crate::ids::{BaseId, PillboxId, SeatId, StationId};
use crate::results::PlayerStats;
use crate::role::Role;
use crate::rules::{Amount, Figure, Rules};
use crate::stocks::Stocks;
use crate::text::Name;
use crate::units::{Facing, GameTime, Square};
use crate::wire::{Axis, Bits, Load, Malformed, Occupant, PackedHeading, PackedPosition, Pose};
use crate::world::access::{AccessControl, Lock};
use crate::world::cheat_votes::{Accusation, CheatVotes, Warning};
use crate::world::leaver::Leaver;
use crate::world::outcome::VictoryState;
use crate::world::participants::Participants;
use crate::world::playtime::SeatTime;
use crate::world::remotes::Remote;
use crate::world::seat::{Hit, Presence};
use crate::world::square_index::SquareIndex;
use crate::world::time_budget::TimeBudget;
use crate::world::{
    Admission, Base, Builder, Chore, ChoreKind, Descent, ExpelledKey, Expulsion, GameBot, GameType,
    Header, Options, Participant, Pillbox, Playtime, Seat, Shared, Side, Start, Tally, World,
};

pub(super) trait Store {
    type Stored;
    fn store(&self) -> Self::Stored;
    fn load(stored: Self::Stored) -> Self;
}

/// Implements [`Store`] from the conversions there and back.
macro_rules! store_as {
    ($($live:ty => $stored:ty, $store:expr, $load:expr;)*) => {$(
        impl Store for $live {
            type Stored = $stored;

            fn store(&self) -> $stored {
                let store: fn(&Self) -> $stored = $store;
                store(self)
            }

            fn load(stored: $stored) -> Self {
                let load: fn($stored) -> Self = $load;
                load(stored)
            }
        }
    )*};
}

macro_rules! store_unchanged {
    ($($live:ty),*) => { store_as! { $($live => $live, Clone::clone, |it| it;)* } };
}

/// For a struct whose stored form has the same name and fields. Those after `since_v2` load as their
/// defaults, and are then set from the [`v2::Additions`].
macro_rules! store_structs {
    ($version:ident: $($name:ident { $($field:ident),* $(; since_v2 $($new:ident),*)? })*) => { store_as! {$(
        $name => $version::$name,
        |it| $version::$name { $($field: it.$field.store()),* },
        |it| $name { $($field: Store::load(it.$field),)* $($($new: Default::default()),*)? };
    )*}};
}

/// For an enum whose stored form has the same name and variants.
macro_rules! store_enums {
    ($version:ident: $($name:ident { $($variant:ident $(($inner:ident))?),* })*) => { store_as! {$(
        $name => $version::$name,
        |it| match it { $($name::$variant $(($inner))? => $version::$name::$variant $(($inner.store()))?),* },
        |it| match it {
            $($version::$name::$variant $(($inner))? => $name::$variant $((Store::load($inner)))?),*
        };
    )*}};
}

store_unchanged!(bool, u8, u32, u64, Duration, Name, SeatId, StationId, PillboxId, BaseId);

store_as! {
    GameTime => u64, |it| it.as_millis(), GameTime::from_millis;
    Fingerprint => u64, |it| it.0, Fingerprint;
    SealingKey => [u8; 32], |it| it.0, SealingKey;
    Square => (u8, u8), |it| (it.x, it.y), |(x, y)| Square::new(x, y);
    PackedPosition => (u16, u16), |it| (it.x.0, it.y.0), |(x, y)| PackedPosition { x: Bits(x), y: Bits(y) };
    Bits<4> => u16, |it| it.0, Bits;
    Bits<7> => u16, |it| it.0, Bits;
    PackedHeading => u8, |it| it.bradians, |bradians| PackedHeading { bradians };
    Facing => u8, |it| it.index(), Facing::new;
    Side => u8, |it| it.0, Side;
    SeatTime => (u64, u64), |it| (it.people, it.bots), |(people, bots)| SeatTime { people, bots };
    TimeBudget => i64, |it| it.player_millis, |player_millis| TimeBudget { player_millis };
    Builder => v1::Builder,
    |it| match it {
        Builder::Aboard => v1::Builder::Aboard,
        Builder::Out { load, site } => v1::Builder::Out(load.store(), site.store()),
        Builder::Falling(descent) => v1::Builder::Falling(descent.store()),
    },
    |it| match it {
        v1::Builder::Aboard => Builder::Aboard,
        v1::Builder::Out(load, site) => Builder::Out { load: Store::load(load), site: Store::load(site) },
        v1::Builder::Falling(descent) => Builder::Falling(Store::load(descent)),
    };
}

store_structs! {
    v1:
    Pillbox { square, owner, armour, target, delay, cooling_since }
    Base { square, owner, stocks }
    Stocks { armour, shells, mines, wood }
    Header {
        game_id, options, starts, seq, clock, opened_at, stations, seats, deserted_at, leavers,
        chores, restocking, growing, tally, victory; since_v2 rules, script
    }
    Options {
        map_name, lobby, game_type, hidden_mines, teams, bots_allowed, spectators, monitors,
        start_delay, time_limit; since_v2 rules, mode, fog, people_against_bots, fixed_teams
    }
    Start { square, facing }
    Seat {
        name, occupant, presence, side, asks, alive, died_at, square, entered_at, pose, stocks,
        builder, kills, deaths, last_hit, unspent_shells, pillbox_shells; since_v2 game_bot, is_ready, stats
    }
    Occupant { key, is_bot, number }
    Pose { spot, bearing, speed, throttle, steering, afloat }
    Load { wood, mine, pillbox }
    Descent { from, to, since }
    Hit { by, at }
    Leaver { occupant, left_at, pillboxes, bases }
    Chore { due, task, square }
    Tally {
        shots, kills, drownings, bases_captured, pillboxes_taken, pillboxes_placed, trees_harvested,
        roads_built, walls_built, mines_laid, builders_lost
    }
    VictoryState { opposed, holding, winners }
    Participants { list, arrivals, founding_monitor, access, cheat_votes; since_v2 playtime, bots_added, remotes }
    Participant { station, role, name, key, sealing_key, admission; since_v2 arrival }
    AccessControl { host, lock, expelled; since_v2 absent_hosts }
    Lock { onlookers; since_v2 players }
    ExpelledKey { key, name, why; since_v2 by }
    CheatVotes { accusations, warnings }
    Accusation { against, by }
    Warning { key, round, at }
}

store_enums! {
    v1:
    GameType { Open, Tournament, Strict }
    Presence { At(station), HeldSince(time), Forfeit }
    Axis { Centred, Plus, Minus }
    ChoreKind { Chain, Flood }
    Role { Player, Spectator, Monitor }
    Admission { Admitted, Expelled(why) }
    Expulsion { Kicked, Banned, Cheating, Locked, Unwanted }
}

store_structs! {
    v2:
    GameBot { skill, host, is_scripted }
    Playtime { series, players, others }
    PlayerStats { bases_taken, pillboxes_taken, shots, hits, built }
}
store_enums! { v2: Skill { Easy, Normal, Hard } }

impl World {
    pub(super) fn store_additions(&self) -> v2::Additions {
        let game_bots = self.header.seats.each_ref().map(|seat| seat.as_ref()?.game_bot.store());
        let access = &self.participants.access;
        let participants = v2::ParticipantAdditions {
            arrivals: self
                .participants
                .list
                .iter()
                .map(|participant| participant.arrival)
                .collect(),
            absent_hosts: access.absent_hosts.store(),
            banned_by: access.expelled.iter().map(|it| it.by.store()).collect(),
            lock_players: access.lock.iter().flat_map(|lock| lock.players.store()).collect(),
            playtime: self.participants.playtime.store(),
            bots_added: self.participants.bots_added,
            remotes: (self.participants.remotes.iter())
                .map(|&Remote { station, gateway, ticket }| v2::Remote { station, gateway, ticket })
                .collect(),
        };
        let Options { fog, people_against_bots, fixed_teams, .. } = *self.header.options;
        let options = v2::OptionAdditions { fog, people_against_bots, fixed_teams };
        let seats = (self.seats())
            .map(|(_, it)| v2::SeatAdditions { is_ready: it.is_ready, stats: it.stats.store() });
        let (chosen, in_force) = (store_rules(&self.options().rules), store_rules(self.rules()));
        let rules = v2::RuleAdditions { chosen, in_force };
        v2::Additions {
            game_bots,
            participants,
            options,
            seats: seats.collect(),
            rules,
            mode: self.store_mode(),
        }
    }

    pub(super) fn load_additions(
        &mut self,
        v2::Additions { game_bots, participants, options, seats, rules, mode }: v2::Additions,
    ) -> Result<(), Malformed> {
        if let Some(mode) = mode {
            self.load_mode(mode)?;
        }
        (self.header.options.rules, *self.header.rules) =
            (load_rules(rules.chosen)?, load_rules(rules.in_force)?);
        let v2::OptionAdditions { fog, people_against_bots, fixed_teams } = options;
        *self.header.options =
            Options { fog, people_against_bots, fixed_teams, ..self.options().clone() };
        for (seat, added) in self.header.seats.iter_mut().flatten().zip(seats) {
            (seat.is_ready, seat.stats) = (added.is_ready, Store::load(added.stats));
        }
        for (seat, game_bot) in self.header.seats.iter_mut().zip(game_bots) {
            if let Some(seat) = seat {
                seat.game_bot = Store::load(game_bot);
            }
        }
        for (participant, arrival) in self.participants.list.iter_mut().zip(participants.arrivals) {
            participant.arrival = arrival;
        }
        let access = &mut self.participants.access;
        access.absent_hosts = Store::load(participants.absent_hosts);
        for (expelled, by) in access.expelled.iter_mut().zip(participants.banned_by) {
            expelled.by = Store::load(by);
        }
        if let Some(lock) = &mut access.lock {
            lock.players = Store::load(participants.lock_players);
        }
        self.participants.playtime = Store::load(participants.playtime);
        self.participants.bots_added = participants.bots_added;
        self.participants.remotes = (participants.remotes.into_iter())
            .map(|v2::Remote { station, gateway, ticket }| Remote { station, gateway, ticket })
            .collect();
        Ok(())
    }
}

fn store_rules(rules: &Rules) -> v2::Rules {
    rules.differences().map(|(figure, amount)| (figure.number(), amount.0)).collect()
}

fn load_rules(stored: v2::Rules) -> Result<Rules, Malformed> {
    let mut rules = Rules::STANDARD;
    for (number, amount) in stored {
        let figure = Figure::new(number).ok_or(Malformed)?;
        rules.set(figure, Amount(amount).value()).map_err(|_| Malformed)?;
    }
    Ok(rules)
}

macro_rules! store_as_list {
    ($($list:ident $(where $bound:path)?),*) => {$(
        impl<T: Store $(+ $bound)?> Store for $list<T> {
            type Stored = Vec<T::Stored>;

            fn store(&self) -> Self::Stored {
                self.iter().map(T::store).collect()
            }

            fn load(stored: Self::Stored) -> Self {
                stored.into_iter().map(T::load).collect()
            }
        }
    )*};
}

store_as_list!(Vec, SquareIndex, BTreeSet where Ord);

impl<T: Store> Store for Shared<T> {
    type Stored = T::Stored;

    fn store(&self) -> Self::Stored {
        T::store(self)
    }

    fn load(stored: Self::Stored) -> Self {
        T::load(stored).into()
    }
}

impl<T: Store> Store for Option<T> {
    type Stored = Option<T::Stored>;

    fn store(&self) -> Self::Stored {
        self.as_ref().map(T::store)
    }

    fn load(stored: Self::Stored) -> Self {
        stored.map(T::load)
    }
}

impl<T: Store, const LENGTH: usize> Store for [T; LENGTH] {
    type Stored = [T::Stored; LENGTH];

    fn store(&self) -> Self::Stored {
        self.each_ref().map(T::store)
    }

    fn load(stored: Self::Stored) -> Self {
        stored.map(T::load)
    }
}

impl<A: Store, B: Store> Store for (A, B) {
    type Stored = (A::Stored, B::Stored);

    fn store(&self) -> Self::Stored {
        (self.0.store(), self.1.store())
    }

    fn load((a, b): Self::Stored) -> Self {
        (A::load(a), B::load(b))
    }
}

//! The stations that have been heard, gathered into games.

use std::net::{IpAddr, SocketAddr};

use bolo_core::text::Name;

use super::advert::{Advert, GamePhase};

const MAX_GAMES: usize = 64;
/// As many as a ring holds.
const MAX_MEMBERS: usize = 64;
const MAX_ADDRESSES_EACH: usize = 4;

/// A game on the LAN, as its stations describe it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LanGame {
    /// Tells it from the others for as long as it is listed.
    pub id: u64,
    /// Its host's, or else another member's. Never empty.
    pub name: Name,
    pub map: Name,
    /// Bots included.
    pub players: usize,
    /// Every seat is a person's. A bot would give its seat up.
    pub is_full: bool,
    pub is_in_lobby: bool,
    /// Such a game tells nothing of its name, map, players or lobby.
    pub needs_password: bool,
    /// Whether it speaks this program's version of the protocol.
    pub is_compatible: bool,
    /// Of all its members, the host's first. Any will do for [`crate::StartMode::Join`].
    pub addresses: Vec<SocketAddr>,
}

#[derive(Default)]
pub(super) struct Listing {
    /// In the order in which they were first heard.
    members: Vec<ListedStation>,
    games_found: u64,
}

struct ListedStation {
    station: String,
    /// Its game's [`LanGame::id`].
    listed_as: u64,
    advert: Advert,
    addresses: Vec<SocketAddr>,
}

impl Listing {
    pub(super) fn update(
        &mut self,
        station: &str,
        advert: Advert,
        addresses: impl IntoIterator<Item = SocketAddr>,
    ) {
        let addresses = worth_dialling(addresses);
        if addresses.is_empty() {
            return self.remove(station);
        }
        // A station keeps its place, so a ring is one game while its members change rounds.
        if let Some(member) = self.members.iter_mut().find(|it| it.station == station) {
            (member.advert, member.addresses) = (advert, addresses);
        } else if let Some(listed_as) = self.place_for(&advert) {
            self.members.push(ListedStation {
                station: station.to_owned(),
                listed_as,
                advert,
                addresses,
            });
        }
        self.merge_games_of(station);
    }

    pub(super) fn remove(&mut self, station: &str) {
        self.members.retain(|member| member.station != station);
    }

    pub(super) fn games(&self) -> Vec<LanGame> {
        self.ids().into_iter().filter_map(|id| self.lan_game(id)).collect()
    }

    fn ids(&self) -> Vec<u64> {
        let mut ids: Vec<_> = self.members.iter().map(|member| member.listed_as).collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    fn members_of(&self, id: u64) -> impl Iterator<Item = &ListedStation> {
        self.members.iter().filter(move |member| member.listed_as == id)
    }

    /// The game in which to list a new station, unless there is no room.
    fn place_for(&mut self, advert: &Advert) -> Option<u64> {
        if let Some(fellow) = self.members.iter().find(|it| it.advert.game == advert.game) {
            let id = fellow.listed_as;
            return (self.members_of(id).count() < MAX_MEMBERS).then_some(id);
        }
        self.games_found += 1;
        (self.ids().len() < MAX_GAMES).then_some(self.games_found)
    }

    /// Stations that were first heard in different rounds turn out to be of one ring.
    fn merge_games_of(&mut self, station: &str) {
        let Some(member) = self.members.iter().find(|it| it.station == station) else { return };
        let game = member.advert.game;
        let fellows = || self.members.iter().filter(|it| it.advert.game == game);
        let Some(oldest) = fellows().map(|it| it.listed_as).min() else { return };
        let room = MAX_MEMBERS.saturating_sub(self.members_of(oldest).count());
        let strays = |it: &&mut ListedStation| it.advert.game == game && it.listed_as != oldest;
        for it in self.members.iter_mut().filter(strays).take(room) {
            it.listed_as = oldest;
        }
    }

    fn lan_game(&self, id: u64) -> Option<LanGame> {
        // Of two hosts, one has crashed and been succeeded: the other is the later to have come.
        let mut members: Vec<_> = self.members_of(id).collect();
        members.reverse();
        members.sort_by_key(|member| !member.advert.is_host);
        let advert = Some(&members.first()?.advert).filter(|it| it.stage != GamePhase::Over)?;
        let mut names = members.iter().map(|member| &member.advert.name);
        let name = names.find(|name| !name.as_str().is_empty());
        let nameless = if advert.needs_password { "Private game" } else { "Open game" };
        Some(LanGame {
            id,
            name: name.cloned().unwrap_or_else(|| Name::new(nameless)),
            map: advert.map.clone(),
            players: advert.players,
            is_full: advert.is_full,
            is_in_lobby: advert.stage == GamePhase::Lobby,
            needs_password: advert.needs_password,
            is_compatible: advert.is_compatible(),
            addresses: members.iter().flat_map(|member| member.addresses.clone()).collect(),
        })
    }
}

/// The best few of a station's addresses: IPv4 first, and loopback only for want of any other.
fn worth_dialling(addresses: impl IntoIterator<Item = SocketAddr>) -> Vec<SocketAddr> {
    let can_dial = |address: &SocketAddr| {
        let ip = address.ip().to_canonical();
        let is_unfit = match ip {
            IpAddr::V4(ip) => ip.is_broadcast(),
            // It would mean nothing to the other stations, to which the ring passes it on.
            IpAddr::V6(ip) => ip.is_unicast_link_local(),
        };
        !(is_unfit || ip.is_unspecified() || ip.is_multicast() || address.port() == 0)
    };
    let mut addresses: Vec<_> = addresses.into_iter().filter(can_dial).collect();
    if !addresses.iter().all(|address| address.ip().is_loopback()) {
        addresses.retain(|address| !address.ip().is_loopback());
    }
    addresses.sort_unstable();
    addresses.dedup();
    addresses.truncate(MAX_ADDRESSES_EACH);
    addresses
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(machine: u8) -> SocketAddr {
        SocketAddr::from(([192, 0, 2, machine], 50000))
    }

    fn advert(game: u64, name: &str, is_host: bool) -> Advert {
        Advert { game, name: Name::new(name), is_host, ..Advert::default() }
    }

    fn shown(listing: &Listing) -> Vec<(String, Vec<SocketAddr>)> {
        listing.games().into_iter().map(|game| (game.name.to_string(), game.addresses)).collect()
    }

    #[test]
    fn a_game_is_listed_once_under_its_host_and_outlives_it() {
        let mut listing = Listing::default();
        listing.update("b", advert(7, "Bo", false), [at(2)]);
        listing.update("c", advert(3, "Cy", true), [at(3)]);
        listing.update("a", advert(7, "Ada", true), [at(1)]);
        let other = ("Cy".to_owned(), vec![at(3)]);
        assert_eq!(shown(&listing), [("Ada".into(), vec![at(1), at(2)]), other.clone()]);
        listing.remove("a");
        assert_eq!(shown(&listing), [("Bo".into(), vec![at(2)]), other.clone()]);
        listing.remove("b");
        assert_eq!(shown(&listing), [other]);
    }

    #[test]
    fn a_game_is_hidden_while_it_is_over_and_is_one_game_through_a_change_of_round() {
        let mut listing = Listing::default();
        listing.update("a", Advert { stage: GamePhase::Over, ..advert(1, "Ada", true) }, [at(1)]);
        listing.update("b", advert(1, "Bo", false), [at(2)]);
        assert_eq!(shown(&listing), []);
        listing.update("c", advert(2, "Cy", false), [at(3)]);
        listing.update("a", advert(2, "Ada", true), [at(1)]);
        assert_eq!(shown(&listing), [("Ada".into(), vec![at(1), at(3), at(2)])]);
    }

    #[test]
    fn a_crowd_is_cut_short_and_displaces_nobody() {
        let mut listing = Listing::default();
        for n in 0..200 {
            listing.update(&format!("member {n}"), advert(0, "First", false), (1..9).map(at));
            listing.update(&format!("host {n}"), advert(n + 1, "", true), [at(1)]);
        }
        let games = shown(&listing);
        assert_eq!(games.len(), MAX_GAMES);
        assert_eq!((&*games[0].0, &*games[1].0), ("First", "Open game"));
        assert_eq!(games[0].1.len(), MAX_MEMBERS * MAX_ADDRESSES_EACH);
    }

    #[test]
    fn only_addresses_that_can_be_dialled_are_kept() {
        let parse = |all: &str| all.split(' ').map(|it| it.parse().unwrap()).collect::<Vec<_>>();
        let unfit = "0.0.0.0:1 224.0.0.251:1 255.255.255.255:1 [fe80::1]:1 192.0.2.1:0 127.0.0.1:1";
        assert_eq!(worth_dialling(parse(unfit)), parse("127.0.0.1:1"));
        let mixed = parse("[2001:db8::1]:1 127.0.0.1:1 192.0.2.1:1");
        assert_eq!(worth_dialling(mixed), parse("192.0.2.1:1 [2001:db8::1]:1"));
    }
}

//! Spectators, and who is let in.

use std::time::Duration;

use ringnet::sim::Wire;

use super::picture::{self, at};
use super::rig::{LAPS, Rig, TICK};
use super::told::{messages, name, put_out};
use crate::ids::SeatSet;
use crate::input::{Audience, Command};
use crate::map::Map;
use crate::news::Headline;
use crate::role::Role;
use crate::scene::Phase;
use crate::scripted_pilot::scripted_pilot;
use crate::session::{HostAction, HostError, Session};
use crate::terrain::Terrain;
use crate::text::{Message, Name};
use crate::wire;
use crate::wire::LEAST_ROOM_BYTES;
use crate::world::{Expulsion, Options};

pub(super) fn onlooker(role: Role, seed: u64) -> Session {
    Session::join(seed, scripted_pilot).with_role(role, Name::new(&format!("{role:?} {seed}")))
}

pub(super) fn map() -> Map {
    picture::read("0=B", Terrain::Road).0
}

pub(super) fn timed(seconds: u64) -> Options {
    Options { time_limit: Some(Duration::from_secs(seconds)), ..Options::default() }
}

/// A game that the monitor with seed 7 has started.
pub(super) fn served(options: Options) -> Rig {
    let session = Session::found(&map(), options, 7, scripted_pilot);
    let identity = Session::join(7, scripted_pilot).identity_for_test().clone();
    Rig::hosted_by(session.with_role(Role::Monitor, Name::new("Server")).with_identity(identity))
}

impl Rig {
    /// Has a spectator or a monitor join, and waits until it has been let in or barred.
    pub(super) fn add_station(&mut self, session: Session) -> usize {
        let station = self.attach(session);
        self.until(|rig| rig.session(station).world().is_some());
        self.settle();
        station
    }

    pub(super) fn seat_new_player(&mut self) -> usize {
        let tank = self.add("Tank");
        self.until(|rig| rig.scene(tank).me.is_some());
        self.settle();
        tank
    }

    fn public_messages(&mut self, station: usize) -> Vec<String> {
        messages(&self.session_mut(station).private_mut().news.public())
    }

    fn roles(&self) -> Vec<Role> {
        self.world().onlookers().map(|it| it.role).collect()
    }
}

#[test]
fn a_spectator_takes_no_seat_and_its_coming_and_going_are_news() {
    for lap in LAPS {
        let mut rig = Rig::ring(lap, "0===1");
        let spectator = rig.add_station(onlooker(Role::Spectator, 5));
        let station = rig.world().onlookers().next().unwrap().station;
        assert_eq!(rig.world().name_at(station).unwrap().as_str(), "Spectator 5");
        assert!(
            rig.scene(0).players.len() == 2
                && rig.has_headline(0, Headline::Joined(name("Spectator 5"), Role::Spectator))
        );
        assert!(rig.all_agree());
        rig.quit(spectator);
        rig.until(|rig| rig.has_headline(1, Headline::Left(name("Spectator 5"), Role::Spectator)));
        assert_eq!(rig.roles(), []);
    }
}

#[test]
fn no_onlooker_hears_private_talk_and_no_spectator_a_mine() {
    let mut rig = served(Options::default());
    let spectator = rig.add_station(onlooker(Role::Spectator, 5));
    let tank = rig.seat_new_player();
    let chosen = Audience::Chosen(SeatSet(u16::MAX));
    for (to, text) in [(Audience::Allies, "hush"), (chosen, "hush"), (Audience::Everyone, "hi")] {
        rig.command(tank, Command::Say(to, Message::new(text)));
    }
    rig.lay_mine(tank, 9, 0);
    for station in [0, spectator] {
        let news = rig.public_messages(station);
        assert!(news.contains(&"hi".into()) && !news.contains(&"hush".into()), "{news:?}");
    }
    assert!(rig.keeps_mine(0, 9, 0) && !rig.keeps_mine(spectator, 9, 0));
    assert!(rig.has_headline(tank, Headline::Joined(name("Server"), Role::Monitor)));
}

#[test]
fn spectators_cannot_outvote_the_only_player() {
    let mut rig = Rig::ring(LAPS[0], "0");
    let spectators = [5, 6].map(|seed| rig.add_station(onlooker(Role::Spectator, seed)));
    for station in spectators {
        rig.session_mut(station).world_mut().grid_for_test().set(at(3, 3), Terrain::Swamp);
    }
    rig.run(400);
    for station in rig.stations() {
        assert_eq!(rig.session(station).world().unwrap().terrain(at(3, 3)), Terrain::Road);
    }
}

#[test]
fn a_spectator_left_alone_is_not_host_and_keeps_the_game_still_for_the_next_player() {
    let mut rig = Rig::ring(LAPS[0], "0");
    let spectator = rig.add_station(onlooker(Role::Spectator, 5));
    rig.quit(0);
    rig.settle();
    let played = rig.world().played();
    rig.run(3000);
    assert!(!rig.session(spectator).is_lobby_leader() && rig.world().played() == played);

    let tank = rig.seat_new_player();
    let ahead = rig.session_mut(spectator).sim_mut().now().since(rig.world().clock());
    assert!(rig.session(tank).is_lobby_leader() && ahead.as_seconds() < 1.0 && rig.all_agree());
}

#[test]
fn only_the_host_turns_onlookers_on_and_off_in_the_lobby_and_in_play() {
    for lobby in [true, false] {
        let options = Options { lobby, ..Options::default() };
        let mut rig = Rig::wired_with(options, Wire::new(TICK / 4), &map(), 1);
        let [host, guest] = [(); 2].map(|()| rig.seat_new_player());
        let admit = HostAction::Admit { spectators: true, monitors: true };
        assert_eq!(rig.session_mut(guest).request(admit), Err(HostError::NotHost));
        let early = rig.add_station(onlooker(Role::Monitor, 5));
        assert!(
            rig.had_event(early, &put_out(Role::Monitor, Expulsion::Unwanted))
                && rig.session(early).has_quit()
        );
        rig.quit(early);

        let spectator = rig.add_station(onlooker(Role::Spectator, 6));
        rig.session_mut(host)
            .request(HostAction::Admit { spectators: false, monitors: true })
            .unwrap();
        let monitor = rig.add_station(onlooker(Role::Monitor, 7));
        assert!(rig.had_event(spectator, &put_out(Role::Spectator, Expulsion::Unwanted)));
        assert!(rig.has_headline(
            guest,
            Headline::Admits { spectators: Some(false), monitors: Some(true) }
        ));
        assert_eq!(rig.roles(), [Role::Monitor]);

        rig.session_mut(host)
            .request(HostAction::Admit { spectators: false, monitors: false })
            .unwrap();
        rig.settle();
        assert!(
            rig.had_event(monitor, &put_out(Role::Monitor, Expulsion::Unwanted))
                && rig.roles().is_empty()
        );
    }
}

#[test]
fn the_monitor_that_started_a_game_is_its_host_and_a_player_closes_the_lobby() {
    let mut rig = served(Options { lobby: true, ..Options::default() });
    let tank = rig.seat_new_player();
    assert!(rig.session(tank).is_lobby_leader() && !rig.session(tank).is_host());
    assert!(rig.session(0).is_host());
    let admit = HostAction::Admit { spectators: false, monitors: true };
    assert_eq!(rig.session_mut(tank).request(admit), Err(HostError::NotHost));
    rig.session_mut(tank)
        .propose_round(&map(), Options { spectators: false, lobby: true, ..timed(60) });
    rig.run(200);
    rig.command(tank, Command::Begin);
    rig.until(|rig| !rig.world().is_in_lobby());
    assert!(rig.world().options().spectators && rig.world().options().time_limit.is_some());

    rig.crash(0);
    rig.until(|rig| rig.session(tank).is_host());
    let stranger = rig.add_station(onlooker(Role::Monitor, 8));
    let back = rig.add_station(onlooker(Role::Monitor, 7));
    assert!(rig.had_event(stranger, &put_out(Role::Monitor, Expulsion::Unwanted)));
    assert!(rig.session(back).is_host() && rig.roles() == [Role::Monitor]);
}

#[test]
fn roles_outlast_a_round_and_being_cut_off_and_can_be_taken_up_when_the_game_is_over() {
    let mut rig = served(timed(8));
    let tank = rig.seat_new_player();
    let early = rig.add_station(onlooker(Role::Spectator, 5));
    rig.until(|rig| rig.world().is_over());
    let digest = rig.world().digest();
    let late = rig.add_station(onlooker(Role::Spectator, 6));
    assert!(rig.reported_game_over(late));
    assert_eq!(rig.session(late).world().unwrap().digest(), digest);

    rig.session_mut(late).propose_round(&map(), Options::default());
    rig.settle();
    assert!(rig.world().is_over());
    rig.session_mut(0).propose_round(&map(), Options::default());
    rig.until(|rig| matches!(rig.scene(tank).phase, Phase::Playing { .. }));
    let all = [Role::Monitor, Role::Spectator, Role::Spectator];
    assert_eq!(rig.roles(), all);

    rig.freeze(early, Duration::from_secs(8));
    rig.until(|rig| rig.roles().len() == 2);
    rig.until(|rig| rig.roles() == all);
    assert!(rig.scene(tank).players.len() == 1 && rig.all_agree());
}

#[test]
fn a_spectator_says_nothing_once_it_has_said_who_it_is() {
    let mut session = Session::found(&map(), timed(9), 1, scripted_pilot)
        .with_role(Role::Spectator, Name::new("S"));
    (0..100).for_each(|_| session.tick_alone());
    assert_eq!(
        wire::decode(&session.next_packet(LEAST_ROOM_BYTES, usize::MAX).payload),
        Ok(Vec::new())
    );
    assert_eq!(session.world().unwrap().seq(), 1);
}

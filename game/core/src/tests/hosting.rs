//! Kicks, bans and the lock, on a running ring.

use std::time::Duration;

use ringnet::sim::Wire;

use super::onlookers::{map, onlooker, served, timed};
use super::rig::{LAPS, Rig, TICK, seat};
use super::told::{name, put_out};
use crate::bot::Skill;
use crate::event::GameEvent;
use crate::input::{Audience, Command};
use crate::news::Headline;
use crate::role::Role;
use crate::save::SavedGame;
use crate::scripted_pilot::scripted_pilot;
use crate::session::{HostAction, HostError, MemberId, Session, TURNS_TO_IDENTIFY};
use crate::text::{Message, Name};
use crate::world::{Expulsion, MOST_BANS, Options};

/// So many players, of whom the first is host.
pub(super) fn game(options: Options, players: usize) -> Rig {
    let mut rig = Rig::wired_with(options, Wire::new(TICK / 4), &map(), 1);
    (0..players).for_each(|_| _ = rig.seat_new_player());
    rig
}

/// A new run of the program, with the key that the rig gives to this tank.
pub(super) fn player(tank: usize) -> Session {
    let identity = Session::join(100 + tank as u64, scripted_pilot).identity_for_test().clone();
    let mut session = Session::join(900 + tank as u64, scripted_pilot).with_identity(identity);
    session.add_player(Name::new("Again"));
    session
}

impl Rig {
    pub(super) fn id(&self, station: usize) -> MemberId {
        self.session(station).members().members.iter().find(|it| it.is_here).unwrap().id
    }

    pub(super) fn host_action(&mut self, host: usize, order: HostAction) {
        self.session_mut(host).request(order).unwrap();
        self.settle();
    }

    /// Checks that the station has been told why and has nothing to wait for, and has it go.
    #[track_caller]
    pub(super) fn assert_put_out(&mut self, station: usize, why: Expulsion) {
        let role = self.session(station).role();
        assert!(self.had_event(station, &put_out(role, why)) && self.session(station).has_quit());
        self.quit(station);
        self.settle();
    }

    #[track_caller]
    pub(super) fn assert_refused(&mut self, session: Session, why: Expulsion) {
        let station = self.add_station(session);
        self.assert_put_out(station, why);
    }

    #[track_caller]
    pub(super) fn assert_admitted(&mut self, session: Session) -> usize {
        let station = self.add_station(session);
        assert!(self.session(station).is_admitted());
        station
    }

    pub(super) fn hosts(&self) -> Vec<usize> {
        self.stations().into_iter().filter(|&it| self.session(it).is_host()).collect()
    }
}

#[test]
fn a_kicked_player_is_told_loses_seats_and_property_at_once_and_may_join_again() {
    for lap in LAPS {
        let mut rig = Rig::ring(lap, "0=1=2=B=p");
        rig.session_mut(1).add_pilot(Name::new("Bot"), scripted_pilot(Skill::Easy, 1));
        rig.place(1, 6, 0);
        rig.place(1, 8, 0);
        assert_eq!([rig.base(0).owner, rig.pillbox(0).carrier()], [Some(seat(1)); 2]);

        rig.host_action(0, HostAction::Kick(rig.id(1)));
        assert!(rig.world().seats().count() == 2 && rig.pillbox(0).square.is_some());
        assert!(rig.has_headline(2, Headline::Kicked(name("Tank 2"))));
        assert!(rig.had_event(2, &GameEvent::Expelled(Name::new("Tank 2"), Expulsion::Kicked)));
        rig.assert_put_out(1, Expulsion::Kicked);

        rig.assert_admitted(player(1));
        rig.until(|rig| rig.world().players_present() == 3);
        assert!(rig.base(0).owner.is_none() && rig.all_agree());
    }
}

#[test]
fn a_ban_keeps_a_key_out_in_every_role_until_it_is_lifted() {
    let mut rig = game(Options { lobby: true, ..Options::default() }, 2);
    let id = rig.id(1);
    rig.host_action(0, HostAction::Ban(id));
    rig.assert_put_out(1, Expulsion::Banned);
    rig.assert_refused(player(1), Expulsion::Banned);
    rig.assert_refused(onlooker(Role::Spectator, 101), Expulsion::Banned);
    assert_eq!(rig.session(0).members().bans[0].name.as_str(), "Tank 2");

    rig.assert_admitted(player(7));
    rig.host_action(0, HostAction::Unban(id));
    rig.assert_admitted(player(1));
    assert!(rig.world().players_present() == 3 && rig.all_agree());
}

#[test]
fn one_who_is_kicked_while_cut_off_is_told_on_coming_back_and_stays_out() {
    let mut rig = game(Options::default(), 3);
    let id = rig.id(1);
    rig.freeze(1, Duration::from_secs(8));
    rig.until(|rig| rig.session(0).members().members.iter().any(|it| it.id == id && it.is_away));
    rig.host_action(0, HostAction::Kick(id));
    assert_eq!(rig.world().seats().count(), 2);
    rig.until(|rig| rig.session(1).has_quit());
    rig.assert_put_out(1, Expulsion::Kicked);
    assert_eq!(rig.world().seats().count(), 2);
}

#[test]
fn a_locked_game_takes_back_those_who_were_cut_off_and_nobody_else() {
    let mut rig = game(Options::default(), 3);
    let spectator = rig.assert_admitted(onlooker(Role::Spectator, 5));
    rig.host_action(0, HostAction::Lock(true));
    assert!(
        rig.had_event(1, &GameEvent::Locked(true)) && rig.has_headline(1, Headline::Locked(true))
    );
    rig.assert_refused(player(7), Expulsion::Locked);
    rig.assert_refused(onlooker(Role::Spectator, 6), Expulsion::Locked);

    rig.crash(1);
    rig.settle();
    rig.assert_admitted(player(1));
    assert!(rig.world().seat(seat(1)).unwrap().station().is_some());
    rig.freeze(spectator, Duration::from_secs(8));
    rig.until(|rig| rig.world().onlookers().count() == 0);
    rig.until(|rig| rig.world().onlookers().count() == 1);

    rig.host_action(0, HostAction::Kick(rig.id(2)));
    rig.assert_put_out(2, Expulsion::Kicked);
    rig.assert_refused(player(2), Expulsion::Locked);
    rig.host_action(0, HostAction::Lock(false));
    rig.assert_admitted(player(7));
}

#[test]
fn the_powers_pass_to_the_next_person_with_the_bans_and_the_lock_and_do_not_come_back() {
    let mut rig = game(Options::default(), 1);
    let mut bots = Session::join(5, scripted_pilot);
    bots.add_pilot(Name::new("Bot"), scripted_pilot(Skill::Easy, 1));
    let bots = rig.assert_admitted(bots);
    let [heir, pest] = [(); 2].map(|()| rig.seat_new_player());
    assert_eq!(rig.session_mut(heir).request(HostAction::Lock(true)), Err(HostError::NotHost));
    rig.host_action(0, HostAction::Ban(rig.id(pest)));
    rig.host_action(0, HostAction::Lock(true));
    rig.assert_put_out(pest, Expulsion::Banned);

    let first = rig.session(0).identity_for_test().clone();
    rig.crash(0);
    rig.until(|rig| rig.has_headline(heir, Headline::NewHost(name("Tank 2"))));
    assert!(rig.had_event(heir, &GameEvent::Host { name: Name::new("Tank 2"), is_here: true }));
    rig.assert_refused(player(pest), Expulsion::Banned);
    rig.assert_refused(player(9), Expulsion::Locked);
    rig.assert_admitted(player(0).with_identity(first));
    rig.session_mut(bots).add_player(Name::new("Usurper"));
    rig.settle();
    assert!(rig.hosts() == [heir] && rig.session(heir).is_lobby_leader());
}

#[test]
fn a_guest_does_not_take_the_powers_from_a_host_that_has_only_bots() {
    let mut session = Session::found(&map(), Options::default(), 1, scripted_pilot);
    session.add_pilot(Name::new("Bot"), scripted_pilot(Skill::Easy, 1));
    let mut rig = Rig::hosted_by(session);
    let guest = rig.seat_new_player();
    assert_eq!(rig.hosts(), [0]);
    rig.host_action(0, HostAction::Kick(rig.id(guest)));
    rig.assert_put_out(guest, Expulsion::Kicked);
}

#[test]
fn bans_and_the_lock_outlast_the_round_and_a_save() {
    let mut rig = served(timed(4));
    let [stays, pest] = [(); 2].map(|()| rig.seat_new_player());
    rig.until(|rig| rig.world().is_over());
    let digest = rig.world().digest();
    rig.host_action(0, HostAction::Ban(rig.id(pest)));
    rig.host_action(0, HostAction::Lock(true));
    assert_eq!(rig.world().digest(), digest);
    rig.assert_put_out(pest, Expulsion::Banned);
    rig.session_mut(0).propose_round(&map(), Options::default());
    rig.until(|rig| rig.session(stays).world().is_some_and(|world| !world.is_over()));
    assert_eq!(rig.world().seats().count(), 1);

    let saved = SavedGame::from_bytes(&rig.session(0).save().unwrap().to_bytes()).unwrap();
    let mut rig = Rig::hosted_by(Session::resume(saved, 9, scripted_pilot));
    rig.assert_refused(player(pest), Expulsion::Banned);
    rig.assert_refused(player(9), Expulsion::Locked);
    rig.assert_admitted(player(stays));
    assert_eq!(rig.hosts(), [0]);
}

#[test]
fn a_newcomer_with_a_leavers_number_gets_neither_their_voice_nor_their_seat_in_the_next_round() {
    let mut rig = game(timed(4), 2);
    rig.until(|rig| rig.world().is_over());
    let number = rig.session(1).station_for_test();
    let key = rig.world().key_of(number);
    rig.crash(1);
    rig.settle();
    let stranger = rig.assert_admitted(player(7));
    assert_eq!(rig.session(stranger).station_for_test(), number);
    let words =
        crate::wire::Opcode::Chat { seat: seat(1), more: false, utf8: b"I resign".to_vec() };
    rig.session_mut(0).deliver(number, &crate::wire::encode([&words]));
    rig.command(0, Command::Say(Audience::Everyone, Message::new("again?")));
    rig.settle();
    assert!(rig.has_message(0, "again?") && !rig.has_message(0, "I resign"));

    rig.session_mut(stranger).propose_round(&map(), Options::default());
    rig.settle();
    assert!(rig.world().is_over());
    rig.session_mut(0).propose_round(&map(), Options::default());
    rig.until(|rig| !rig.world().is_over());
    assert!(rig.world().seats().all(|(_, seat)| Some(seat.occupant.key) != key));
}

#[test]
fn the_ring_drops_a_kicked_station_that_will_not_go() {
    for players in [2, 3] {
        let mut rig = game(Options::default(), players);
        rig.host_action(0, HostAction::Kick(rig.id(1)));
        rig.until(|rig| rig.world().stations().len() == players - 1);
        rig.run(500);
        assert_eq!([rig.world().stations().len(), rig.world().seats().count()], [players - 1; 2]);
    }
}

#[test]
fn the_ring_drops_a_station_that_never_says_who_it_is() {
    let mut rig = game(Options::default(), 2);
    let mut lurker = Session::join(5, scripted_pilot);
    lurker.quit();
    rig.add_station(lurker);
    assert_eq!((rig.world().stations().len(), rig.session(0).members().members.len()), (3, 2));
    let ticks = rig.until(|rig| rig.world().stations().len() == 2);
    assert!(ticks > TURNS_TO_IDENTIFY / 2 && rig.world().players_present() == 2);
}

#[test]
fn orders_that_cannot_be_carried_out_are_refused_with_a_reason() {
    let mut rig = game(Options::default(), 2);
    let (own, guest) = (rig.id(0), rig.id(1));
    rig.arrange(|world| world.ban_strangers_for_test(MOST_BANS));
    assert_eq!(
        rig.session_mut(0).request(HostAction::Ban(guest)),
        Err(HostError::TooManyBans { most: MOST_BANS })
    );
    assert_eq!(rig.session_mut(0).request(HostAction::Kick(own)), Err(HostError::Yourself));
    assert_eq!(rig.session_mut(0).request(HostAction::Unban(guest)), Err(HostError::NotBanned));
    rig.quit(1);
    rig.settle();
    assert_eq!(rig.session_mut(0).request(HostAction::Kick(guest)), Err(HostError::Gone));
    rig.assert_admitted(player(7));
}

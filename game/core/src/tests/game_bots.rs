//! The game's bots outlast their station, and what the host can do to bots and to the round.

use super::hosting::game;
use super::monitors::HOLD_TICKS;
use super::onlookers::served;
use super::picture;
use super::rig::{Rig, seat};
use super::told::name;
use crate::bot::Skill;
use crate::event::{GameEvent, LeaveReason};
use crate::ids::SeatId;
use crate::news::Headline;
use crate::role::Role;
use crate::save::SavedGame;
use crate::scripted_pilot::scripted_pilot;
use crate::session::{HostAction, HostError, Session};
use crate::terrain::Terrain;
use crate::text::Name;
use crate::units::Square;
use crate::world::{Expulsion, Options};

fn with_bots(mut session: Session, count: usize) -> Session {
    (0..count).for_each(|_| session.bring_bot(Skill::Hard));
    session
}

/// A host that has only bots, and a guest.
fn hosted(bots: usize) -> (Rig, usize) {
    let map = picture::read("B=B=B", Terrain::Road).0;
    let mut rig = Rig::hosted_by(with_bots(
        Session::found(&map, Options::default(), 1, scripted_pilot),
        bots,
    ));
    let guest = rig.seat_new_player();
    (rig, guest)
}

impl Rig {
    fn game_bots(&self) -> Vec<SeatId> {
        SeatId::all().filter(|&seat| self.world().skill_of(seat).is_some()).collect()
    }

    /// Whether the game has so many bots, all at this station and all driving.
    fn runs_bots(&mut self, station: usize, count: usize) -> bool {
        let at = self.session(station).station_for_test();
        let bots = self.game_bots();
        let is_driving = |rig: &Rig, id| rig.world().seat(id).unwrap().pose.speed.0 > 0;
        let are_here = bots.iter().all(|&id| self.world().seats_at(at).contains(id));
        for &id in &bots {
            // The pilot may have driven into a wall.
            self.put_as(station, id, picture::at(3 * id.index() as i32, -20).centre());
            self.arrange(|world| world.seat_for_test(id).pose.speed.0 = 0);
            self.until(|rig| is_driving(rig, id));
        }
        bots.len() == count && are_here
    }
}

#[test]
fn the_hosts_bots_play_on_with_their_skill_and_property_when_it_leaves_or_is_killed() {
    for go in [Rig::quit, Rig::crash] {
        let (mut rig, guest) = hosted(2);
        let later = rig.seat_new_player();
        // Out of everyone's reach, so that they stay as they are and nobody wins.
        rig.arrange(|world| {
            for (base, (owner, x)) in world.bases_for_test().zip([(Some(seat(1)), 1), (None, 2)]) {
                (base.owner, base.square) = (owner, Square::new(x, 1));
            }
        });
        go(&mut rig, 0);
        rig.run(HOLD_TICKS);
        assert!(rig.runs_bots(guest, 2) && rig.all_agree());
        assert_eq!(
            (rig.world().skill_of(seat(1)), rig.base(0).owner),
            (Some(Skill::Hard), Some(seat(1)))
        );
        go(&mut rig, guest);
        rig.settle();
        assert!(rig.runs_bots(later, 2));
    }
}

#[test]
fn a_returning_host_adds_no_doubles_and_a_guests_bots_leave_with_it() {
    let (mut rig, guest) = hosted(2);
    let identity = rig.session(0).identity_for_test().clone();
    rig.crash(0);
    rig.settle();
    let back =
        rig.add_station(with_bots(Session::join(9, scripted_pilot).with_identity(identity), 3));
    assert!(rig.world().players_present() == 4 && rig.runs_bots(guest, 2));
    rig.quit(back);
    rig.settle();
    assert_eq!(rig.world().seats().count(), 3);
}

#[test]
fn a_bot_that_a_guest_added_in_the_lobby_stays_when_the_guest_is_kicked() {
    let mut rig = game(Options { lobby: true, ..Options::default() }, 2);
    rig.session_mut(1).request(HostAction::AddBot(Skill::Easy)).unwrap();
    rig.settle();
    rig.command(0, crate::input::Command::Begin);
    rig.host_action(0, HostAction::Kick(rig.id(1)));
    // On cables it would stay on the ring, so the bot must not wait for it to go.
    assert!(rig.runs_bots(0, 1));
    rig.assert_put_out(1, Expulsion::Kicked);
}

#[test]
fn with_no_player_their_seats_are_held_and_saved() {
    let mut rig = served(Options::default());
    rig.session_mut(0).request(HostAction::AddBot(Skill::Hard)).unwrap();
    rig.run(3 * HOLD_TICKS);
    assert_eq!((rig.game_bots().len(), rig.world().players_present()), (1, 0));
    let saved = SavedGame::from_bytes(&rig.session(0).save().unwrap().to_bytes()).unwrap();
    let mut rig = Rig::hosted_by(Session::resume(saved, 1, scripted_pilot));
    let player = rig.seat_new_player();
    assert!(rig.runs_bots(player, 1) && rig.session(0).role() == Role::Monitor);
}

#[test]
fn only_the_host_adds_and_dismisses_bots_in_play() {
    let mut rig = game(Options::default(), 2);
    let visitor = rig.add_station(with_bots(Session::join(9, scripted_pilot), 1));
    assert_eq!(
        rig.session_mut(1).request(HostAction::AddBot(Skill::Easy)),
        Err(HostError::NotHost)
    );
    rig.session_mut(0).request(HostAction::AddBot(Skill::Easy)).unwrap();
    rig.settle();
    assert!(rig.runs_bots(0, 1));
    assert_eq!(
        rig.session_mut(1).request(HostAction::DismissBot(seat(3))),
        Err(HostError::NotHost)
    );
    assert_eq!(
        rig.session_mut(0).request(HostAction::DismissBot(seat(1))),
        Err(HostError::NotABot)
    );
    [2, 3]
        .into_iter()
        .for_each(|bot| rig.session_mut(0).request(HostAction::DismissBot(seat(bot))).unwrap());
    rig.settle();
    assert!(
        rig.world().seats().count() == 2
            && rig.has_headline(1, Headline::BotDismissed(name("Cogbot")))
    );
    assert!(
        rig.had_event(visitor, &GameEvent::Leaving(LeaveReason::NoTanksLeft))
            && rig.session(visitor).has_quit()
    );
}

#[test]
fn a_person_who_joins_a_full_game_takes_a_guests_bots_seat_and_then_the_games() {
    let (mut rig, _) = hosted(14);
    let visitor = rig.add_station(with_bots(Session::join(9, scripted_pilot), 1));
    rig.seat_new_player();
    assert!(rig.had_event(visitor, &GameEvent::BotUnseated(Name::new("Rivetbot"))));
    assert_eq!(rig.game_bots().len(), 14);

    let mut session = with_bots(Session::join(10, scripted_pilot), 2);
    session.add_player(Name::new("Ada"));
    let ada = rig.add_station(session);
    assert!(!rig.world().is_name_free(&Name::new("Ada")) && rig.game_bots().len() == 13);
    assert!(rig.had_event(ada, &GameEvent::BotUnseated(Name::new("Cogbot"))));

    let late = rig.add_station(with_bots(Session::join(11, scripted_pilot), 1));
    assert!(rig.had_event(late, &GameEvent::Leaving(LeaveReason::GameFull { free: 0, wanted: 1 })));
}

#[test]
fn the_host_ends_a_round_for_whoever_leads() {
    let mut rig = game(Options::default(), 2);
    rig.take_base(1);
    assert_eq!(rig.session_mut(1).request(HostAction::EndRound), Err(HostError::NotHost));
    rig.session_mut(0).request(HostAction::EndRound).unwrap();
    rig.settle();
    assert_eq!(rig.world().winners().unwrap(), [Name::new("Tank 2")]);
    assert!(
        rig.all_agree()
            && rig.session_mut(0).request(HostAction::EndRound) == Err(HostError::NotInPlay)
    );
}

#[test]
fn the_host_restarts_a_round_on_the_map_as_it_was_with_no_result() {
    let mut rig = game(Options::default(), 2);
    rig.take_base(1);
    rig.session_mut(0).request(HostAction::AddBot(Skill::Hard)).unwrap();
    rig.settle();
    let (first, start) = (rig.world().id(), rig.session(0).starting_map().unwrap());
    assert_eq!(rig.session_mut(1).restart_round(&start), Err(HostError::NotHost));
    rig.session_mut(0).restart_round(&start).unwrap();
    rig.until(|rig| rig.session(1).world().is_some_and(|world| world.id() != first));
    assert_eq!((rig.base(0).owner, rig.world().players_present()), (None, 3));
    assert!(!rig.reported_game_over(1) && rig.runs_bots(0, 1) && rig.all_agree());
}

//! Games saved, and gone on with.

use super::hosting::player;
use super::modes::assert_ledger_balances;
use super::monitors::HOLD_TICKS;
use super::onlookers::{map, onlooker, served, timed};
use super::rig::{Rig, seat};
use crate::bot::Skill;
use crate::role::Role;
use crate::rules::Preset;
use crate::save::{SaveError, SavedGame};
use crate::scripted_pilot::scripted_pilot;
use crate::session::Session;
use crate::world::{Expulsion, Options};

/// Players 1 and 2 have mines at 10 and 30, and player 1 has the base.
fn game() -> Rig {
    let mut rig = served(Options::default());
    let [one, other] = [(); 2].map(|()| rig.seat_new_player());
    rig.lay_mine(other, 30, 0);
    rig.lay_mine(one, 10, 0);
    rig.take_base(one);
    rig
}

fn saved_by(rig: &Rig) -> SavedGame {
    SavedGame::from_bytes(&rig.session(0).save().unwrap().to_bytes()).unwrap()
}

fn assert_player_1_has_it_all(rig: &mut Rig) {
    let back = rig.restart(1);
    assert_eq!(rig.base(0).owner, Some(rig.tank(back).seat));
    assert!(rig.sees_mine(back, 10, 0) && !rig.keeps_mine(back, 30, 0) && rig.all_agree());
}

#[test]
fn a_save_reads_back_as_the_same_world() {
    let rig = game();
    let saved = saved_by(&rig);
    assert_eq!((saved.world().digest(), saved.hidden_mines()), (rig.world().digest(), 2));
}

#[test]
fn an_hour_after_a_resume_a_player_has_the_same_seat_base_and_mines() {
    let session = Session::resume(saved_by(&game()), 9, scripted_pilot);
    assert!(session.save().is_none(), "it would be saved without its mines");
    let mut rig = Rig::hosted_by(session);
    rig.run(180_000);
    assert_eq!(rig.world().seats().count(), 2);
    assert_player_1_has_it_all(&mut Rig::hosted_by(Session::resume(
        saved_by(&rig),
        10,
        scripted_pilot,
    )));
    assert_player_1_has_it_all(&mut rig);
}

#[test]
fn a_player_who_comes_back_long_after_the_others_has_the_base_and_mines_but_a_new_seat() {
    let mut rig = Rig::hosted_by(Session::resume(saved_by(&game()), 9, scripted_pilot));
    rig.restart(2);
    rig.run(12 * HOLD_TICKS);
    assert_eq!((rig.world().seats().count(), rig.base(0).owner), (1, None));
    assert_player_1_has_it_all(&mut rig);
}

#[test]
fn a_monitor_that_rejoins_brings_back_the_mines_that_have_not_gone_off() {
    let mut rig = game();
    rig.lay_mine(1, 20, 0);
    let saved = saved_by(&rig);
    rig.crash(0);
    rig.place(2, 20, 0);
    rig.until(|rig| rig.tank(2).stocks.armour < 9);
    rig.quit(1);
    rig.settle();
    let monitor = rig.add_station(onlooker(Role::Monitor, 7).with_saved_mines(saved));
    assert!(rig.keeps_mine(monitor, 10, 0) && !rig.keeps_mine(monitor, 20, 0));
    assert_player_1_has_it_all(&mut rig);
}

#[test]
fn a_save_of_another_game_brings_nothing() {
    let mut rig = Rig::hosted_by(Session::found(
        &map(),
        Options { monitors: true, ..timed(99) },
        3,
        scripted_pilot,
    ));
    let monitor = rig.add_station(onlooker(Role::Monitor, 7).with_saved_mines(saved_by(&game())));
    assert_eq!(rig.session(monitor).save().unwrap().hidden_mines(), 0);
}

#[test]
fn a_game_saved_when_it_was_over_resumes_as_over_and_can_be_followed() {
    let mut rig = served(timed(3));
    rig.seat_new_player();
    rig.until(|rig| rig.world().is_over());
    let mut rig = Rig::hosted_by(Session::resume(saved_by(&rig), 9, scripted_pilot));
    rig.add_station(onlooker(Role::Spectator, 5));
    assert!(rig.reported_game_over(0));
    rig.session_mut(0).propose_round(&map(), Options::default());
    rig.run(200);
    assert_eq!((rig.world().is_over(), rig.world().seats().count()), (false, 0));
    assert!(rig.world().onlookers().count() == 2 && rig.all_agree());
}

#[test]
fn each_kind_of_bad_file_is_named() {
    let good = game().session(0).save().unwrap().to_bytes();
    let error = |bytes: &[u8]| SavedGame::from_bytes(bytes).unwrap_err();
    assert_eq!((error(b""), error(b"BMAPBOLO\x01")), (SaveError::Empty, SaveError::Foreign));
    assert_eq!(error(&[&good[..8], &[0, 3]].concat()), SaveError::Newer(3));
    assert_eq!(error(&[&good[..], b"\n"].concat()), SaveError::Damaged);
    assert_eq!(
        error(&[good.clone(), vec![0; SavedGame::MOST_BYTES]].concat()),
        SaveError::TooLarge
    );
    for at in 1..good.len() {
        assert_eq!(error(&good[..at]), SaveError::Truncated);
    }
    // A changed length cannot pass for a short file, as the checksum still holds.
    for at in 10..good.len() {
        let mut changed = good.clone();
        changed[at] ^= 0x10;
        assert_eq!(error(&changed), SaveError::Damaged);
    }
}

#[test]
fn nonsense_under_a_right_checksum_is_refused_or_plays_without_a_panic() {
    let (good, mut rng) =
        (game().session(0).save().unwrap().to_bytes(), fastrand::Rng::with_seed(1));
    let mut played = 0;
    for _ in 0..300 {
        let mut body = good[22..].to_vec();
        body[rng.usize(..300)] = rng.u8(..);
        let checksum = xxhash_rust::xxh3::xxh3_64(&body).to_be_bytes();
        if let Ok(saved) = SavedGame::from_bytes(&[&good[..14], &checksum, &body].concat()) {
            let mut session = Session::resume(saved, 1, scripted_pilot);
            (0..20).for_each(|_| session.tick_alone());
            played += 1;
        }
    }
    assert!((1..300).contains(&played), "{played}");
}

#[test]
fn the_sample_of_format_1_still_resumes() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/tests/samples/format-1.state");
    let saved = SavedGame::from_bytes(&std::fs::read(path).unwrap()).unwrap();
    assert_player_1_has_it_all(&mut Rig::hosted_by(Session::resume(saved, 9, scripted_pilot)));
}

#[test]
fn the_sample_of_format_2_still_has_its_bot_its_ban_its_lock_its_rules_and_its_mode() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/tests/samples/format-2.state");
    let saved = SavedGame::from_bytes(&std::fs::read(path).unwrap()).unwrap();
    assert!(saved.progress()[1] > 0 && saved.world().bans().count() == 1);
    let mut rig = Rig::hosted_by(Session::resume(saved, 9, scripted_pilot));
    rig.settle();
    rig.assert_refused(player(8), Expulsion::Locked);
    rig.assert_admitted(player(7));
    rig.until(|rig| rig.world().players_present() == 2);
    assert_eq!(
        (rig.world().skill_of(seat(1)), rig.world().players_present()),
        (Some(Skill::Hard), 2)
    );
    assert_eq!(*rig.world().rules(), Preset::LongRange.rules());
    rig.run(500);
    assert!(assert_ledger_balances(rig.world()) > 10);
}

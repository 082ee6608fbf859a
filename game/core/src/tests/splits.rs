//! Which world survives when a split heals. Each case runs with several seeds, since the ring's
//! random keys must not decide it.

use std::time::Duration;

use ringnet::Precedence;
use ringnet::sim::Wire;

use super::hosting::player;
use super::onlookers::{map, onlooker, timed};
use super::rig::{Rig, TICK};
use crate::bot::Skill;
use crate::event::GameEvent;
use crate::peer::RingStatus;
use crate::role::Role;
use crate::save::SavedGame;
use crate::scripted_pilot::scripted_pilot;
use crate::session::{HostAction, Session};
use crate::text::Name;
use crate::wire::Opcode;
use crate::world::{Expulsion, Options};

const SEEDS: std::ops::Range<u64> = 0..8;
const SECOND: Duration = Duration::from_secs(1);
const HOST: usize = 0;
const GUEST: usize = 1;

fn open() -> Options {
    Options { monitors: true, ..Options::default() }
}

fn people(count: usize, options: Options, seed: u64) -> Rig {
    let mut rig = Rig::wired_with(options, Wire::new(TICK / 4), &map(), seed);
    (0..count).for_each(|_| _ = rig.seat_new_player());
    rig
}

/// Started by a monitor, with one person.
fn served(seed: u64) -> Rig {
    let session =
        Session::found(&map(), open(), 7, scripted_pilot).with_role(Role::Monitor, Name::new("M"));
    let mut rig = Rig::seeded(session, seed);
    rig.seat_new_player();
    rig
}

impl Rig {
    fn status(&self, station: usize) -> RingStatus {
        self.peer(station).status(Duration::ZERO)
    }

    fn wait(&mut self, seconds: u32) {
        self.run(50 * seconds);
    }

    /// The checkpoints so far are of different worlds.
    fn agree_from_now(&mut self) -> bool {
        self.stations().into_iter().for_each(|it| drop(self.session_mut(it).take_events()));
        self.all_agree()
    }

    /// Waits until all are on one ring again, and gives those that gave up their world for it.
    fn heal(&mut self) -> Vec<usize> {
        let stations = self.stations();
        self.until(|rig| {
            stations.iter().all(|&it| {
                rig.peer(it).stats().stations() == stations.len()
                    && rig.session(it).world().is_some()
            })
        });
        self.settle();
        let has_rejoined = |&it: &usize| self.status(it).just_lost.is_some();
        stations.into_iter().filter(has_rejoined).collect()
    }
}

#[test]
fn a_machine_that_sleeps_loses_whatever_it_runs_and_whether_or_not_its_clock_stops() {
    for (seed, sleep) in SEEDS.zip([Rig::freeze, Rig::suspend].into_iter().cycle()) {
        let mut rig = people(2, open(), seed);
        let spectator = rig.add_station(onlooker(Role::Spectator, 5));
        sleep(&mut rig, HOST, 10 * SECOND);
        sleep(&mut rig, spectator, 10 * SECOND);
        rig.wait(5);
        rig.place(GUEST, 2, 0);
        assert_eq!(rig.heal(), [HOST, spectator], "seed {seed}");
        assert!(rig.base(0).owner.is_some() && rig.hosts() == [HOST] && rig.agree_from_now());
    }
}

#[test]
fn a_short_stall_of_the_one_who_stays_does_not_lose_them_the_world() {
    for (seed, stall_at) in SEEDS.zip([3, 5, 8, 9].into_iter().cycle()) {
        let mut rig = people(2, open(), seed);
        rig.freeze(HOST, 10 * SECOND);
        rig.wait(stall_at);
        rig.freeze(GUEST, 2 * SECOND);
        rig.wait(12 - stall_at);
        assert_eq!(rig.heal(), [HOST], "seed {seed}");
    }
}

#[test]
fn a_monitors_empty_world_never_wins_though_it_is_host() {
    for (seed, seconds) in SEEDS.zip([4, 20].into_iter().cycle()) {
        let mut rig = served(seed);
        rig.split_off(&[HOST], seconds * SECOND);
        rig.wait(seconds);
        assert_eq!(rig.heal(), [HOST], "seed {seed}");
        assert_eq!(rig.hosts(), [HOST]);
    }
}

#[test]
fn of_two_who_both_play_on_the_host_stays_and_the_other_is_told_what_is_lost() {
    for seed in SEEDS {
        let mut rig = people(2, open(), seed);
        rig.session_mut(HOST).request(HostAction::AddBot(Default::default())).unwrap();
        rig.settle();
        rig.split_off(&[GUEST], 20 * SECOND);
        rig.wait(19);
        assert!([HOST, GUEST].iter().all(|&it| rig.had_event(it, &GameEvent::CutOff)));
        assert_eq!(rig.heal(), [GUEST], "seed {seed}");
        let lost = rig.status(GUEST).just_lost.unwrap();
        assert!((15..25).contains(&lost.as_secs()), "{lost:?}");
        assert!(
            rig.had_event(HOST, &GameEvent::Reunited)
                && rig.had_event(GUEST, &GameEvent::Rejoined { lost })
        );
    }
}

#[test]
fn with_no_host_on_either_side_the_longest_standing_stays() {
    for seed in SEEDS {
        let mut rig = people(3, open(), seed);
        rig.split_off(&[2], 10 * SECOND);
        rig.crash(HOST);
        rig.wait(10);
        assert_eq!(rig.heal(), [2], "seed {seed}");
    }
}

#[test]
fn more_people_win_and_the_hosts_role_bans_and_lock_carry_over() {
    for seed in SEEDS {
        let mut rig = people(4, open(), seed);
        let (pest, host) = (3, rig.id(HOST));
        let pests_key = rig.id(pest);
        rig.split_off(&[HOST], 20 * SECOND);
        rig.wait(8);
        rig.host_action(HOST, HostAction::Ban(pests_key));
        rig.host_action(HOST, HostAction::Lock(true));
        rig.host_action(GUEST, HostAction::Ban(host));
        rig.wait(8);
        assert_eq!(rig.heal(), [HOST], "seed {seed}");
        rig.assert_put_out(pest, Expulsion::Banned);
        assert!(rig.hosts() == [HOST] && rig.world().is_locked() && rig.scene(HOST).me.is_some());
        rig.assert_refused(player(pest), Expulsion::Banned);
    }
}

#[test]
fn a_banned_guests_play_counts_for_nothing() {
    for seed in SEEDS {
        let mut rig = served(seed);
        let guests_key = rig.id(GUEST);
        rig.split_off(&[GUEST], 20 * SECOND);
        rig.wait(8);
        rig.host_action(HOST, HostAction::Ban(guests_key));
        rig.wait(11);
        assert_eq!(rig.heal(), [GUEST], "seed {seed}");
        rig.assert_put_out(GUEST, Expulsion::Banned);
    }
}

#[test]
fn a_station_that_played_alone_is_told_for_how_long_however_many_bots_it_ran() {
    let mut rig = people(2, open(), 1);
    let mut session = Session::join(9, scripted_pilot);
    (0..4).for_each(|_| session.bring_bot(Skill::Easy));
    let visitor = rig.add_station(session);
    rig.split_off(&[visitor], 20 * SECOND);
    rig.wait(19);
    assert_eq!(rig.heal(), [visitor]);
    let lost = rig.status(visitor).just_lost.unwrap();
    assert!((15..25).contains(&lost.as_secs()), "{lost:?}");
}

#[test]
fn a_ban_still_counts_when_the_host_who_made_it_has_left() {
    for seed in SEEDS {
        let mut rig = people(4, open(), seed);
        let pests = [2, 3].map(|it| rig.id(it));
        rig.split_off(&[2, 3], 30 * SECOND);
        rig.wait(8);
        pests.into_iter().for_each(|id| rig.host_action(HOST, HostAction::Ban(id)));
        rig.crash(HOST);
        rig.wait(21);
        assert_eq!(rig.heal(), [2, 3], "seed {seed}");
        assert_eq!(rig.session(GUEST).members().bans.len(), 2);
    }
}

#[test]
fn a_locked_game_takes_its_players_back_long_after_their_seats_have_gone() {
    let mut rig = people(4, open(), 1);
    rig.split_off(&[3], 80 * SECOND);
    rig.wait(40);
    rig.host_action(HOST, HostAction::Lock(true));
    rig.crash(2);
    rig.wait(39);
    assert_eq!(rig.world().seats().count(), 2);
    assert_eq!(rig.heal(), [3]);
    rig.until(|rig| rig.scene(3).me.is_some());
    rig.assert_admitted(player(2));
    rig.assert_refused(player(7), Expulsion::Locked);
}

#[test]
fn a_save_with_a_ban_is_not_replaced_by_a_world_without_it() {
    let mut rig = served(1);
    let second = rig.add_station(onlooker(Role::Monitor, 8));
    let spectator = rig.add_station(onlooker(Role::Spectator, 9));
    let id = rig.id(spectator);
    rig.host_action(HOST, HostAction::Ban(id));
    rig.assert_put_out(spectator, Expulsion::Banned);
    let banning = rig.session(second).save().unwrap();
    rig.host_action(HOST, HostAction::Unban(id));
    let later = rig.session(second).save().unwrap();
    assert!(banning.leads_to(&later), "it saw the ban lifted");
    assert!(!SavedGame::from_bytes(&banning.to_bytes()).unwrap().leads_to(&later));
}

#[test]
fn a_monitor_that_is_restarted_between_rounds_keeps_the_bans_the_lock_and_the_bots() {
    let mut rig = served(1);
    rig.host_action(HOST, HostAction::AddBot(Skill::Hard));
    rig.host_action(HOST, HostAction::Ban(rig.id(GUEST)));
    rig.assert_put_out(GUEST, Expulsion::Banned);
    rig.host_action(HOST, HostAction::Lock(true));
    rig.host_action(HOST, HostAction::EndRound);
    let saved = SavedGame::from_bytes(&rig.session(HOST).save().unwrap().to_bytes()).unwrap();
    assert!(saved.is_over());

    let next = Session::found(&map(), open(), 8, scripted_pilot).after_round(saved);
    let mut rig = Rig::hosted_by(next.with_role(Role::Monitor, Name::new("M")));
    rig.settle();
    assert!(rig.world().is_locked() && !rig.world().is_over());
    rig.host_action(HOST, HostAction::Lock(false));
    rig.assert_refused(player(GUEST), Expulsion::Banned);
    rig.assert_admitted(player(7));
    rig.until(|rig| rig.world().players_present() == 2);
}

#[test]
fn an_unban_and_an_unlock_carry_over_too() {
    let mut rig = people(4, open(), 1);
    let pests_key = rig.id(3);
    rig.host_action(HOST, HostAction::Ban(pests_key));
    rig.assert_put_out(3, Expulsion::Banned);
    rig.host_action(HOST, HostAction::Lock(true));
    rig.split_off(&[HOST], 20 * SECOND);
    rig.wait(8);
    rig.host_action(HOST, HostAction::Unban(pests_key));
    rig.host_action(HOST, HostAction::Lock(false));
    rig.wait(9);
    assert_eq!(rig.heal(), [HOST]);
    assert!(!rig.world().is_locked() && rig.world().bans().count() == 0);
}

#[test]
fn the_newer_save_wins_whichever_monitor_is_started_first() {
    for seed in SEEDS {
        let mut rig = served(seed);
        let second = rig.add_station(onlooker(Role::Monitor, 8));
        let stop = |rig: &mut Rig, monitor: usize| {
            let identity = rig.session(monitor).identity_for_test().clone();
            let saved = rig.session(monitor).save().unwrap();
            rig.crash(monitor);
            (monitor, saved, identity)
        };
        let stale = stop(&mut rig, HOST);
        rig.take_base(GUEST);
        let newer = stop(&mut rig, second);
        rig.crash(GUEST);
        assert!(stale.1.leads_to(&newer.1) && !newer.1.leads_to(&stale.1));

        let mut monitors = [stale, newer];
        monitors.rotate_left(seed as usize % 2);
        for (monitor, saved, identity) in monitors {
            let saved = SavedGame::from_bytes(&saved.to_bytes()).unwrap();
            rig.resume(
                monitor,
                Session::resume(saved, seed, scripted_pilot).with_identity(identity),
            );
            rig.wait(3);
        }
        rig.heal();
        assert!(rig.base(0).owner.is_some() && rig.agree_from_now(), "seed {seed}");
    }
}

#[test]
fn a_result_that_is_reached_alone_is_marked_until_the_real_one_comes() {
    let mut rig = people(3, timed(25), 1);
    rig.split_off(&[2], 30 * SECOND);
    rig.until(|rig| rig.stations().iter().all(|&it| rig.session(it).world().unwrap().is_over()));
    assert_eq!([0, 1, 2].map(|it| rig.peer(it).ended_alone()), [false, false, true]);
    assert_eq!(rig.heal(), [2]);
    assert!(!rig.peer(2).ended_alone());
}

#[test]
fn being_left_politely_is_not_being_cut_off() {
    let mut rig = people(2, open(), 1);
    rig.quit(GUEST);
    rig.wait(5);
    assert_eq!((rig.peer(HOST).stats().stations(), rig.status(HOST).cut_off_for), (1, None));
}

/// The host plays alone for 20 s more than the others, and then is made to join their ring.
fn misled(seed: u64) -> Rig {
    let mut rig = people(2, open(), seed);
    rig.station_mut(HOST).precedence = Some(Precedence::Behind);
    rig.station_mut(GUEST).precedence = Some(Precedence::Ahead);
    rig.split_off(&[HOST], 25 * SECOND);
    rig.freeze(GUEST, 20 * SECOND);
    rig.wait(5);
    rig.place(HOST, 2, 0);
    rig.wait(20);
    rig
}

#[test]
fn a_station_that_ends_up_in_a_world_with_much_less_play_brings_its_own_back() {
    for seed in SEEDS {
        let mut rig = misled(seed);
        rig.until(|rig| rig.session(HOST).revivals() == 1);
        rig.heal();
        assert!(rig.base(0).owner.is_some() && rig.hosts() == [HOST] && rig.agree_from_now());
        assert!([HOST, GUEST].iter().all(|&it| rig.is_alive(it)), "seed {seed}");
        assert_eq!(rig.status(HOST).just_lost, Some(Duration::ZERO));
        assert!(rig.status(GUEST).just_lost.is_some_and(|lost| lost > SECOND));
    }
}

#[test]
fn a_station_that_is_in_the_game_already_cannot_replace_its_world() {
    let mut rig = people(2, open(), 1);
    rig.station_mut(GUEST).unfounded.push(Opcode::RestoreWorld);
    let world = rig.session(HOST).save().unwrap().fetches;
    rig.settle();
    assert!(rig.station_mut(GUEST).unfounded.is_empty());
    assert_eq!(rig.session(HOST).save().unwrap().fetches, world);
}

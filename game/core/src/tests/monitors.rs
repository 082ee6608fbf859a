//! Mines that outlast their layers, and a world that waits for its players.

use std::time::Duration;

use super::onlookers::{map, onlooker, served, timed};
use super::picture::at;
use super::rig::{LAPS, Rig};
use crate::bot::Skill;
use crate::role::Role;
use crate::scripted_pilot::scripted_pilot;
use crate::session::{HostAction, Session};
use crate::terrain::Terrain;
use crate::text::Name;
use crate::world::{Options, Snapshot, Version};

/// A little longer than a seat is held.
pub(super) const HOLD_TICKS: u32 = 1700;

impl Rig {
    pub(super) fn place(&mut self, tank: usize, east: i32, south: i32) {
        self.put_as(tank, self.tank(tank).seat, at(east, south).centre());
        self.settle();
    }

    /// Drops a mine there, and leaves the tank out of everyone's way.
    pub(super) fn lay_mine(&mut self, tank: usize, east: i32, south: i32) {
        self.place(tank, east, south);
        self.press(tank, "mine", 2);
        self.settle();
        self.place(tank, 60, -60 + 10 * tank as i32);
    }

    pub(super) fn take_base(&mut self, tank: usize) {
        self.place(tank, 2, 0);
        assert_eq!(self.base(0).owner, Some(self.tank(tank).seat));
    }

    fn lose(&mut self, tank: usize) {
        let seat = self.tank(tank).seat;
        self.crash(tank);
        self.until(|rig| rig.world().seat(seat).is_none());
    }
}

fn open_to_monitors() -> Options {
    Options { monitors: true, ..Options::default() }
}

#[test]
fn an_absent_players_mines_stay_live_and_come_back_by_key_and_not_by_seat() {
    let mut rig = served(Options::default());
    let [layer, victim] = [(); 2].map(|()| rig.seat_new_player());
    [10, 20].into_iter().for_each(|east| rig.lay_mine(layer, east, 0));
    let seat = rig.tank(layer).seat;
    rig.lose(layer);
    let next = rig.seat_new_player();
    assert!(rig.tank(next).seat == seat && !rig.keeps_mine(next, 20, 0));

    rig.place(victim, 7, 0);
    rig.press(victim, "accelerate", 100);
    assert_eq!((rig.terrain(10, 0), rig.tank(victim).stocks.armour), (Terrain::Crater, 6));

    let back = rig.restart(layer);
    assert!(rig.sees_mine(back, 20, 0) && !rig.sees_mine(back, 10, 0));
    assert!(!rig.keeps_mine(next, 20, 0) && rig.all_agree());
}

#[test]
fn a_monitor_shows_an_absent_players_mine_to_a_tank_that_comes_alongside() {
    let mut rig = served(Options::default());
    let [layer, finder] = [(); 2].map(|()| rig.seat_new_player());
    rig.lay_mine(layer, 10, 0);
    rig.quit(layer);
    assert!(!rig.sees_mine(finder, 10, 0));
    rig.place(finder, 10, 1);
    assert!(rig.sees_mine(finder, 10, 0));
}

#[test]
fn a_late_monitor_collects_the_mines_only_if_it_is_let_in() {
    for lap in LAPS {
        let mut rig = Rig::ring(lap, "0=========1");
        rig.lay_mine(0, 10, 10);
        let barred = rig.add_station(onlooker(Role::Monitor, 5));
        rig.lay_mine(1, 30, 10);
        assert!(!rig.keeps_mine(barred, 10, 10) && !rig.keeps_mine(barred, 30, 10));

        rig.session_mut(0).request(HostAction::Admit { spectators: true, monitors: true }).unwrap();
        let monitor = rig.add_station(onlooker(Role::Monitor, 6));
        rig.settle();
        assert!(rig.keeps_mine(monitor, 10, 10) && rig.keeps_mine(monitor, 30, 10));
        assert!(!rig.keeps_mine(barred, 10, 10) && !rig.keeps_mine(0, 30, 10));

        rig.session_mut(0)
            .request(HostAction::Admit { spectators: true, monitors: false })
            .unwrap();
        rig.until(|rig| !rig.keeps_mine(monitor, 10, 10));
    }
}

#[test]
fn a_second_monitor_takes_over_the_mines_of_those_who_left_before_it_came() {
    let mut rig = served(open_to_monitors());
    let [quitter, crasher] = [(); 2].map(|()| rig.seat_new_player());
    rig.lay_mine(quitter, 10, 0);
    rig.lay_mine(crasher, 30, 0);
    rig.quit(quitter);
    rig.crash(crasher);
    rig.settle();
    rig.add_station(onlooker(Role::Monitor, 5));
    rig.crash(0);
    rig.settle();
    for (player, own, others) in [(quitter, 10, 30), (crasher, 30, 10)] {
        let back = rig.restart(player);
        assert!(rig.sees_mine(back, own, 0) && !rig.keeps_mine(back, others, 0));
    }
}

#[test]
fn a_monitor_that_was_cut_off_keeps_what_it_had_and_collects_what_it_missed() {
    let mut rig = served(Options::default());
    let [gone, staying, _] = [(); 3].map(|()| rig.seat_new_player());
    rig.lay_mine(gone, 10, 0);
    rig.quit(gone);
    rig.freeze(0, Duration::from_secs(12));
    rig.until(|rig| rig.session(staying).is_host());
    rig.lay_mine(staying, 30, 0);
    rig.until(|rig| rig.keeps_mine(0, 30, 0));
    let back = rig.restart(gone);
    assert!(rig.sees_mine(back, 10, 0));
}

#[test]
fn the_last_to_go_wins_nothing_and_has_a_seat_for_as_long_as_the_game_stands_empty() {
    let mut rig = served(timed(200));
    let [last, first] = [(); 2].map(|()| rig.seat_new_player());
    rig.take_base(last);
    rig.quit(first);
    rig.crash(last);
    rig.run(3 * HOLD_TICKS);
    assert!(!rig.world().is_over() && rig.base(0).owner.is_some());

    let back = rig.restart(last);
    assert_eq!(rig.base(0).owner, Some(rig.tank(back).seat));
    rig.crash(back);
    rig.until(|rig| rig.world().is_over());
    assert_eq!((rig.world().winners(), rig.world().played().as_secs()), (Some(&[][..]), 200));
}

#[test]
fn seats_held_in_an_empty_game_never_keep_a_newcomer_out() {
    let mut rig = served(Options::default());
    let crowd = rig.seat_new_player();
    (0..15).for_each(|_| _ = rig.session_mut(crowd).add_player(Name::new("Crew")));
    rig.until(|rig| rig.world().players_present() == 16);
    rig.crash(crowd);
    rig.run(HOLD_TICKS + 200);
    let newcomer = rig.seat_new_player();
    assert_eq!(rig.scene(newcomer).players.len(), 16);
    rig.run(HOLD_TICKS);
    assert_eq!(rig.scene(newcomer).players.len(), 1);
}

#[test]
fn a_monitors_lobby_waits_for_someone_and_not_for_those_who_have_gone() {
    let mut rig = served(Options { lobby: true, ..timed(5) });
    let tank = rig.seat_new_player();
    rig.lose(tank);
    assert!(rig.world().is_in_lobby());
    let mut bots = Session::join(5, scripted_pilot);
    bots.add_pilot(Name::new("Bot"), scripted_pilot(Skill::Normal, 1));
    rig.attach(bots);
    rig.until(|rig| rig.world().is_over());
}

#[test]
fn what_a_monitor_holds_stops_growing_however_many_come_and_go() {
    let mut rig = served(Options::default());
    let mut sizes = Vec::new();
    for visitor in 0..80 {
        let tank = rig.add("Visitor");
        rig.until(|rig| rig.scene(tank).me.is_some());
        rig.take_base(tank);
        rig.place(tank, 10 + visitor % 40 * 2, 10 + visitor / 40 * 4);
        rig.press(tank, "mine", 2);
        rig.settle();
        rig.quit(tank);
        rig.settle();
        sizes.push(rig.session(0).save().unwrap().to_bytes().len());
    }
    // Each mine stays, at two bytes. Who laid it, and who had the base, are forgotten in the end.
    assert!(sizes[79] - sizes[69] < 30 && sizes[20] - sizes[10] > 200, "{sizes:?}");
    assert_eq!(rig.session(0).save().unwrap().hidden_mines(), 80);
    assert_eq!(rig.session_mut(0).private_mut().news.public().len(), 200);
}

#[test]
fn the_clock_still_keeps_time_after_months() {
    let mut session = Session::found(&map(), Options::default(), 1, scripted_pilot)
        .with_role(Role::Monitor, Name::new("Server"));
    session.tick_alone();
    let leap = crate::wire::Opcode::Clock { advance: crate::wire::Millis(u32::MAX) };
    session.deliver(Default::default(), &crate::wire::encode([&leap, &leap]));
    let before = session.world().unwrap().played();
    (0..520).for_each(|_| session.tick_alone());
    let world = session.world().unwrap();
    // With nothing else to say, it is moved on four times a second.
    super::assert_near((world.played() - before).as_secs_f64(), 10.4, 0.26);
    assert_eq!(
        Snapshot::read(&Snapshot::write(world), Version::LATEST).unwrap().world().digest(),
        world.digest()
    );
}

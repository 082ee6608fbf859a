//! Who may say what. Every station runs the same check, so one world stands for them all.

use std::collections::HashSet;
use std::mem::discriminant;

use ringnet::sim::Wire;

use super::onlookers::{map, onlooker, timed};
use super::picture::{self, at};
use super::rig::{Rig, TICK, seat};
use crate::bot::Skill;
use crate::ids::{BaseId, PillboxId, ShellSerial, StationId, TeamId};
use crate::job::Job;
use crate::role::Role;
use crate::scripted_pilot::scripted_pilot;
use crate::session::Session;
use crate::terrain::Terrain;
use crate::text::Name;
use crate::wire::{
    self, Age, Bits, DeathCause, LEAST_ROOM_BYTES, Load, Millis, Occupant, Opcode, Packed, Reader,
    ShellId, SquareStep, Supply, Trigger, Writer,
};
use crate::world::{Draft, Expulsion, Options, World};

/// A world with every kind of station in it.
struct Cast {
    world: World,
    host: StationId,
    /// It has seat 1.
    player: StationId,
    /// It has seat 2.
    rival: StationId,
    monitor: StationId,
    /// A spectator, one that was kicked, and one that has not said who it is.
    unheeded: [StationId; 3],
}

impl Cast {
    fn new(lobby: bool) -> Self {
        let (map, _) = picture::read("B=B=p=T=P", Terrain::Road);
        let options = Options { lobby, monitors: true, ..Options::default() };
        let mut rig = Rig::wired_with(options, Wire::new(TICK / 8), &map, 1);
        (0..4).for_each(|_| _ = rig.seat_new_player());
        rig.add_station(onlooker(Role::Monitor, 5));
        rig.add_station(onlooker(Role::Spectator, 6));
        let mut world = rig.world().clone();
        let &[host, player, rival, kicked, monitor, spectator] = world.stations() else {
            panic!("there are six stations");
        };
        world.expel(kicked, Expulsion::Kicked);
        let unheeded = [spectator, kicked, StationId::new(9).unwrap()];
        Self { world, host, player, rival, monitor, unheeded }
    }

    fn everyone(&self) -> impl Iterator<Item = StationId> {
        [self.host, self.player, self.rival, self.monitor].into_iter().chain(self.unheeded)
    }

    /// Those from whom the world takes it. From the rest it must change nothing.
    fn who_may(&self, opcode: &Opcode) -> Vec<StationId> {
        let is_accepted = |&from: &StationId| {
            let mut draft = Draft::new(&self.world, from, LEAST_ROOM_BYTES);
            let is_accepted = draft.push(opcode.clone());
            assert!(is_accepted || draft.world().digest() == self.world.digest(), "{opcode:?}");
            is_accepted
        };
        self.everyone().filter(is_accepted).collect()
    }

    /// Checks that only `speaker` may say it, and has it said.
    #[track_caller]
    fn only(&mut self, speaker: StationId, opcode: &Opcode) {
        assert_eq!(self.who_may(opcode), [speaker], "{opcode:?}");
        let mut draft = Draft::new(&self.world, speaker, LEAST_ROOM_BYTES);
        draft.push(opcode.clone());
        self.world = draft.world().clone();
    }
}

/// All that can be said for seat 1 in play, in an order in which each is possible.
fn life_of_a_tank() -> Vec<Opcode> {
    use Opcode::*;
    let (rival, seat, age) = (seat(2), seat(1), Age(0));
    let shell = |serial| ShellId { seat, serial: ShellSerial::new(serial).unwrap() };
    let fire = |serial| Fire { shell: shell(serial), shot: Default::default(), age };
    let enter = |east| Enter { seat, step: SquareStep::Far { square: at(east, 0) } };
    let [free_base, enemy_base] = [0, 1].map(|index| BaseId::new(index).unwrap());
    let [dead, live] = [0, 1].map(|index| PillboxId::new(index).unwrap());
    vec![
        Pose { seat, pose: Default::default() },
        enter(0),
        Claim { seat, base: free_base },
        fire(0),
        Refuel { seat, supply: Supply::Shell },
        HitGround { shell: shell(0), square: at(6, 0), cell: Terrain::Grass.into() },
        fire(1),
        HitPillbox { shell: shell(1), pillbox: live },
        fire(2),
        HitBase { shell: shell(2), base: enemy_base },
        Aim { seat, pillbox: live, targeted: true },
        PillboxFire { shell: shell(3), pillbox: live, bearing: Default::default(), age },
        HitTank { seat, shell: shell(3) },
        WaterDamage { seat },
        SetSquare { seat, square: at(1, 0), cell: Terrain::Boat.into() },
        enter(4),
        PickUp { seat, pillbox: dead },
        DropMine { seat },
        Drop { pillbox: dead, square: at(5, 0), is_left_behind: false },
        TakeBlast { seat },
        SendBuilder { seat, load: Load::default() },
        Walk { seat, stride: Default::default() },
        StartJob { seat, square: at(7, 0) },
        Work { seat, job: Job::Harvest },
        BuilderHome { seat },
        SendBuilder { seat, load: Load::default() },
        LoseBuilder { seat, start: Bits(0), to: Default::default(), age },
        Land { seat },
        AskAlliance { seat, whom: Some(rival) },
        AcceptAlliance { seat, newcomer: rival },
        LeaveAlliance { seat },
        Rename { seat, name: Name::new("Ada") },
        Chat { seat, more: false, utf8: b"hi".to_vec() },
        Die { seat, fate: DeathCause::Sunk, age },
        DisturbMine { seat, square: at(4, 0) },
        BlastPillbox { seat, pillbox: live },
        Spawn { seat, start: Bits(0) },
        Vacate { seat },
    ]
}

#[test]
fn only_a_seats_own_station_speaks_for_it() {
    let mut cast = Cast::new(false);
    cast.world.bases_for_test().nth(1).unwrap().owner = Some(seat(0));
    cast.world.seat_for_test(seat(2)).asks = Some(seat(1));
    for opcode in life_of_a_tank() {
        cast.only(cast.player, &opcode);
    }
}

#[test]
fn every_opcode_that_names_a_seat_is_tried() {
    let tried: HashSet<_> = life_of_a_tank().iter().map(discriminant).collect();
    let mut names_a_seat = 0;
    for number in 0..=70_u8 {
        let mut writer = Writer::default();
        writer.bits(3, number.min(7));
        number.checked_sub(7).into_iter().for_each(|rare| writer.bits(6, rare));
        let header = writer.finish();
        // Any fields that can be read will do.
        let mut rng = fastrand::Rng::with_seed(1);
        let sample = (0..2000).find_map(|_| {
            let mut bytes = header.clone();
            *bytes.last_mut()? &= rng.u8(..) | if number < 7 { 0xe0 } else { 0x80 };
            bytes.extend((0..200).map(|_| rng.u8(..) & rng.u8(..)));
            Opcode::unpack(&mut Reader::new(&bytes)).ok()
        });
        let Some(opcode) = sample.filter(|it| format!("{it:?}").contains("seat:")) else {
            continue;
        };
        // Any keeper reports a blast. The others have tests of their own, below.
        let is_shared = matches!(
            opcode,
            Opcode::Blast { .. }
                | Opcode::TakeSeat { .. }
                | Opcode::SetTeam { .. }
                | Opcode::AddBot { .. }
                | Opcode::DismissBot { .. }
        );
        assert!(is_shared || tried.contains(&discriminant(&opcode)), "{opcode:?}");
        names_a_seat += 1;
    }
    assert!(names_a_seat >= tried.len(), "only {names_a_seat} were found");
}

#[test]
fn only_the_host_has_the_hosts_powers_in_the_lobby_and_in_play() {
    for lobby in [true, false] {
        let mut cast = Cast::new(lobby);
        let key = cast.world.key_of(cast.rival).unwrap();
        let own = cast.world.key_of(cast.host).unwrap();
        assert_eq!(cast.who_may(&Opcode::Ban { key: own }), []);
        if lobby {
            let deal = Opcode::SetTeam { seat: seat(1), team: TeamId::new(1) };
            assert_eq!(cast.who_may(&deal), [cast.host, cast.player]);
            assert_eq!(cast.who_may(&Opcode::Begin), [cast.host]);
        }
        let makers: Vec<_> =
            cast.everyone().filter(|&it| cast.world.awaits_round_from(it)).collect();
        assert_eq!(makers, Vec::from_iter(lobby.then_some(cast.host)));
        for opcode in [
            Opcode::Lock { locked: true },
            Opcode::Kick { key },
            Opcode::Ban { key },
            Opcode::Unban { key },
            Opcode::Lock { locked: false },
            Opcode::Admit { spectators: false, monitors: false },
        ] {
            cast.only(cast.host, &opcode);
        }
    }
}

#[test]
fn chores_are_taken_only_from_players_and_monitors_that_were_let_in() {
    let cast = Cast::new(false);
    for opcode in [
        Opcode::Clock { advance: Millis(500) },
        Opcode::Blast { square: at(5, 5), trigger: Trigger::Other, age: Age(0) },
        Opcode::StartFlood { square: at(5, 5), age: Age(0) },
        Opcode::Vacate { seat: seat(3) },
    ] {
        assert_eq!(cast.who_may(&opcode), [cast.host, cast.player, cast.rival, cast.monitor]);
    }
}

#[test]
fn a_station_sits_down_only_under_the_key_that_it_signed_for() {
    let cast = Cast::new(false);
    let sit = |station| {
        let key = cast.world.participant(station).unwrap().key;
        let occupant = Occupant { key, is_bot: true, number: Bits(0) };
        cast.who_may(&Opcode::TakeSeat { seat: seat(9), name: Name::new("Eve"), occupant })
    };
    assert_eq!(sit(cast.player), [cast.player]);
    assert_eq!([cast.monitor, cast.unheeded[0], cast.unheeded[1]].map(sit), [[]; 3]);
}

#[test]
fn nobody_without_its_key_takes_a_held_seat_or_gives_it_up() {
    let mut cast = Cast::new(false);
    cast.world.hold_for_test(seat(1));
    assert_eq!(cast.who_may(&Opcode::Vacate { seat: seat(1) }), []);
    cast.only(cast.player, &Opcode::Return);
}

/// What a newcomer says first, and the world as it stood then.
fn overhear(rig: &mut Rig, newcomer: Session) -> (World, StationId, Opcode) {
    let late = rig.attach(newcomer);
    loop {
        rig.run(1);
        let Some(world) = rig.session(late).world().cloned() else { continue };
        let station = rig.session(late).station_for_test();
        assert!(world.participant(station).is_none(), "the ring is too fast for this test");
        let payload = rig.session_mut(late).next_packet(LEAST_ROOM_BYTES, usize::MAX).payload;
        return (world, station, wire::decode(&payload).unwrap().remove(0));
    }
}

#[test]
fn an_overheard_signature_holds_for_no_other_station_role_time_or_game() {
    for is_over in [false, true] {
        let mut rig = Rig::wired_with(timed(1), Wire::new(TICK * 2), &map(), 1);
        rig.add("Host");
        rig.until(|rig| rig.scene(0).me.is_some() && rig.world().is_over() == is_over);
        let (world, station, identify) = overhear(&mut rig, Session::join(5, scripted_pilot));
        let holds = |world: &World, from, identify: &Opcode| {
            Draft::new(world, from, LEAST_ROOM_BYTES).push(identify.clone())
        };
        assert!(holds(&world, station, &identify));
        assert!(!holds(&world, StationId::new(9).unwrap(), &identify));
        let mut promoted = identify.clone();
        if let Opcode::Identify { role, .. } = &mut promoted {
            *role = Role::Monitor;
        }
        assert!(!holds(&world, station, &promoted));
        assert!(!holds(&world.twin_for_test(), station, &identify));

        rig.until(|rig| rig.world().participant(station).is_some());
        rig.crash(1);
        rig.until(|rig| rig.world().participant(station).is_none());
        assert!(!holds(rig.world(), station, &identify));
    }
}

#[test]
fn in_play_the_bots_and_the_round_are_the_hosts() {
    let mut cast = Cast::new(false);
    let (bot, name) = (seat(9), Name::new("Bot"));
    assert_eq!(cast.who_may(&Opcode::EndRound), [cast.host]);
    assert_eq!(cast.who_may(&Opcode::ReclaimHost), []);
    assert_eq!(cast.who_may(&Opcode::DismissBot { seat: seat(1) }), []);
    cast.only(cast.host, &Opcode::AddBot { seat: bot, name, skill: Skill::Easy });
    assert_eq!(cast.who_may(&Opcode::AdoptBots), []);
    cast.world.hold_for_test(bot);
    cast.only(cast.host, &Opcode::AdoptBots);
    cast.only(cast.host, &Opcode::DismissBot { seat: bot });
}

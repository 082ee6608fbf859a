//! Stations that break the rules, each in its own way, among others that keep them.

use std::time::Duration;

use super::picture::at;
use super::rig::{LAPS, Rig, TICK, seat};
use super::told::put_out;
use crate::breach::Breach;
use crate::event::GameEvent;
use crate::input::Tool;
use crate::job::Job;
use crate::news::NewsKind;
use crate::role::Role;
use crate::terrain::Terrain;
use crate::units::{Position, Square};
use crate::wire::{
    Age, Bits, DeathCause, Load, Opcode, PackedHeading, Pose, ShellId, Shot, Supply, Trigger,
};
use crate::world::Expulsion;

/// The cheat is the last tank. It stands beside a base, with a tree some way off.
pub(super) const CHEAT: usize = 2;
const GROUND: &str = "
    0=========1=========
    ====================
    ====================
    ====================
    ====================
    =====2B=============
    ====================
    ====================
    ====================
    =T==================";

impl Rig {
    pub(super) fn refereed(lap: Duration, picture: &str) -> Self {
        let mut rig = Self::ring(lap, picture);
        rig.call_referees();
        rig
    }

    /// The scene is set, and from now on the stations check each other.
    pub(super) fn call_referees(&mut self) {
        self.settle();
        for tank in self.stations() {
            *self.session_mut(tank).referee_mut() = Default::default();
            self.station_mut(tank).is_refereeing = true;
        }
        self.settle();
    }

    /// Has a station add these to its next packet.
    pub(super) fn slip_in(&mut self, tank: usize, opcodes: impl IntoIterator<Item = Opcode>) {
        self.station_mut(tank).unfounded = opcodes.into_iter().collect();
    }

    /// The warnings and removals on a tank's newswire.
    pub(super) fn verdicts(&self, tank: usize) -> Vec<NewsKind> {
        let news = self.scene(tank).news;
        let verdicts = news.iter().filter(|news| matches!(news.kind, NewsKind::Warning { .. }));
        verdicts.map(|news| news.kind.clone()).collect()
    }

    /// Takes a station's notices, and gives what it has accused anyone of.
    pub(super) fn accusations(&mut self, tank: usize) -> Vec<Breach> {
        let events = self.session_mut(tank).take_events().into_iter();
        let accusations = events.filter_map(|event| match event {
            GameEvent::Accusing { breach, .. } => Some(breach),
            _ => None,
        });
        accusations.collect()
    }

    /// Does this at every tick until there have been so many verdicts, and gives the seconds taken.
    #[track_caller]
    pub(super) fn cheat_until(&mut self, verdicts: usize, cheat: impl Fn(&mut Self)) -> f64 {
        for tick in 0..1500 {
            if self.verdicts(0).len() >= verdicts {
                return f64::from(tick) * TICK.as_secs_f64();
            }
            cheat(self);
            self.run(1);
        }
        panic!("it got away with it");
    }
}

fn shell() -> ShellId {
    ShellId { seat: seat(CHEAT), ..ShellId::default() }
}

/// Eastward.
fn fire(from: Position, half_squares: u16, age: u32) -> Opcode {
    let (bearing, half_squares) = (PackedHeading { bradians: 64 }, Bits(half_squares));
    let shot = Shot { from: from.into(), bearing, half_squares, afloat: false };
    Opcode::Fire { shell: shell(), shot, age: Age(age) }
}

pub(super) fn fire_at_every_turn(rig: &mut Rig) {
    let from = rig.tank(CHEAT).position;
    rig.slip_in(CHEAT, vec![fire(from, 2, 0); 3]);
}

fn drive(rig: &mut Rig, wu_a_tick: f64) {
    let body = rig.body(CHEAT);
    body.position = body.position.shifted(wu_a_tick, 0.0);
}

fn job(square: Square, job: Job) -> [Opcode; 4] {
    let (seat, load) = (seat(CHEAT), Load { wood: 2, ..Load::default() });
    [
        Opcode::SendBuilder { seat, load },
        Opcode::StartJob { seat, square },
        Opcode::Work { seat, job },
        Opcode::BuilderHome { seat },
    ]
}

/// What the cheat is warned for, the same on a fast ring and a slow, if it does this at every tick.
#[track_caller]
fn caught(cheat: impl Fn(&mut Rig)) -> Breach {
    caught_on(GROUND, cheat)
}

#[track_caller]
fn caught_on(picture: &str, cheat: impl Fn(&mut Rig)) -> Breach {
    let breaches = LAPS.map(|lap| {
        let mut rig = Rig::refereed(lap, picture);
        rig.cheat_until(1, &cheat);
        assert_eq!(rig.accusations(CHEAT), [], "the others keep the rules");
        let (first, second) = (rig.accusations(0), rig.accusations(1));
        assert_eq!((first.len(), &first), (1, &second));
        first[0]
    });
    assert_eq!(breaches[0], breaches[1]);
    breaches[0]
}

#[track_caller]
fn caught_saying<const N: usize>(opcodes: [Opcode; N]) -> Breach {
    caught(|rig| rig.slip_in(CHEAT, opcodes.clone()))
}

#[test]
fn driving_too_fast_is_seen() {
    assert_eq!(caught(|rig| drive(rig, 16.0 * 1.4)), Breach::Speed);
    let swamp = format!("0=========1 = = = = 2{}", "%".repeat(40));
    assert_eq!(caught_on(&swamp, |rig| drive(rig, 12.0)), Breach::Speed);
}

#[test]
fn so_is_a_leap_whether_or_not_the_new_square_is_owned_up_to() {
    assert_eq!(caught(|rig| rig.body(CHEAT).position = at(15, 5).centre()), Breach::Speed);
    let pose = Pose { spot: at(15, 5).centre().into(), ..Default::default() };
    assert_eq!(caught_saying([Opcode::Pose { seat: seat(CHEAT), pose }]), Breach::Speed);
}

#[test]
fn driving_through_walls_is_seen() {
    let mut rig = Rig::refereed(LAPS[0], "0=========1 = = = = 2#=#=#=#=");
    for east in 1..=8 {
        rig.put(CHEAT, at(east, 5).centre());
        rig.run(2);
        // Before it is eased out again.
        rig.put(CHEAT, at(east + east % 2, 5).centre());
        rig.run(20);
    }
    assert_eq!(rig.accusations(0), [Breach::Terrain]);
}

#[test]
fn firing_too_fast_is_seen() {
    assert_eq!(caught(fire_at_every_turn), Breach::RateOfFire);
}

#[test]
fn shells_from_elsewhere_of_too_great_a_range_or_off_their_line_are_seen() {
    let here = at(5, 5).centre();
    assert_eq!(caught_saying([fire(at(0, 3).centre(), 2, 0)]), Breach::Reach);
    assert_eq!(caught_saying([fire(here, 20, 0)]), Breach::Reach);
    let hit = Opcode::HitGround { shell: shell(), square: at(1, 9), cell: Terrain::Grass.into() };
    assert_eq!(caught_saying([fire(here, 14, 0), hit]), Breach::Reach);
}

#[test]
fn a_tank_that_soaks_up_shells_from_afar_is_seen() {
    let shield = |rig: &mut Rig| {
        rig.hold(1, "fire");
        let hit = |shell| Opcode::HitTank { seat: seat(CHEAT), shell };
        rig.slip_in(CHEAT, [hit(ShellId { seat: seat(1), ..shell() })]);
    };
    assert_eq!(caught(shield), Breach::Reach);
}

#[test]
fn a_builder_who_does_not_walk_is_seen() {
    let [leave, arrive, work, builder_home] = job(at(1, 9), Job::Harvest);
    assert_eq!(caught_saying([leave.clone(), arrive.clone(), work, builder_home]), Breach::Reach);
    let excuse = Opcode::WantBoot { hashed: true };
    let further = Opcode::StartJob { seat: seat(CHEAT), square: at(30, 9) };
    assert_eq!(caught_saying([leave, excuse, arrive, further]), Breach::Reach);
}

#[test]
fn taking_and_refuelling_from_afar_are_seen() {
    let seat = seat(CHEAT);
    assert_eq!(caught_saying([Opcode::Claim { seat, base: Default::default() }]), Breach::Reach);
    assert_eq!(caught_saying([Opcode::Refuel { seat, supply: Supply::Shell }]), Breach::Reach);
}

#[test]
fn refuelling_too_fast_is_seen() {
    let guzzle = |rig: &mut Rig| {
        rig.body(CHEAT).position = at(6, 5).centre();
        if rig.world().seat(seat(CHEAT)).unwrap().square == at(6, 5) {
            rig.slip_in(CHEAT, [Opcode::Refuel { seat: seat(CHEAT), supply: Supply::Armour }]);
        }
    };
    assert_eq!(caught(guzzle), Breach::Stocks);
}

#[test]
fn spending_what_is_not_there_is_seen() {
    let seat = seat(CHEAT);
    let load = Load { wood: 99, ..Load::default() };
    assert_eq!(caught_saying([Opcode::SendBuilder { seat, load }]), Breach::Stocks);
    let mines: [_; 8] = std::array::from_fn(|_| Opcode::DropMine { seat });
    assert_eq!(caught_saying(mines), Breach::Stocks);
}

#[test]
fn living_on_with_no_armour_is_seen() {
    assert_eq!(caught_saying([Opcode::TakeBlast { seat: seat(CHEAT) }]), Breach::Stocks);
}

#[test]
fn setting_off_mines_that_nobody_laid_or_drove_on_is_seen() {
    let blast = |trigger| [Opcode::Blast { square: at(18, 8), trigger, age: Age(0) }];
    assert_eq!(caught_saying(blast(Trigger::Other)), Breach::Stocks);
    let frame = |rig: &mut Rig| {
        let lay = Opcode::DropMine { seat: seat(CHEAT) };
        let [blast] = blast(Trigger::Tank { seat: seat(1) });
        rig.slip_in(CHEAT, [lay, blast]);
    };
    assert_eq!(caught(frame), Breach::Reach);
}

#[test]
fn making_water_of_dry_land_is_seen() {
    let (seat, square, cell) = (seat(CHEAT), at(5, 6), Terrain::River.into());
    assert_eq!(caught_saying([Opcode::SetSquare { seat, square, cell }]), Breach::Terrain);
}

#[test]
fn coming_back_at_once_is_seen() {
    let seat = seat(CHEAT);
    let sink = Opcode::Die { seat, fate: DeathCause::Sunk, age: Age(0) };
    assert_eq!(caught_saying([sink, Opcode::Spawn { seat, start: Bits(0) }]), Breach::Respawn);
}

#[test]
fn backdating_a_shell_is_seen() {
    assert_eq!(caught_saying([fire(at(5, 5).centre(), 14, 40)]), Breach::Clock);
}

#[test]
fn speaking_for_anothers_tank_is_seen() {
    assert_eq!(caught_saying([Opcode::WaterDamage { seat: seat(0) }]), Breach::Imposture);
}

#[test]
fn hurrying_the_shared_clock_is_seen_and_those_who_follow_it_are_not_blamed() {
    let hurry = |rig: &mut Rig| {
        rig.hold(1, "accelerate fire");
        rig.session_mut(CHEAT).advance(TICK);
    };
    assert_eq!(caught(hurry), Breach::Clock);
}

#[test]
fn a_cheat_is_warned_once_for_all_to_see_and_is_removed_if_it_goes_on() {
    for lap in LAPS {
        let mut rig = Rig::refereed(lap, GROUND);
        let name = rig.world().seat(seat(CHEAT)).unwrap().name.clone();
        assert!(rig.cheat_until(1, fire_at_every_turn) < 2.0);
        rig.run(16);
        for tank in 0..3 {
            assert_eq!(
                rig.verdicts(tank),
                [NewsKind::Warning {
                    name: name.clone(),
                    breach: Breach::RateOfFire,
                    is_removed: false
                }]
            );
            let warned: Vec<_> = rig.scene(tank).players.iter().map(|it| it.is_warned).collect();
            assert_eq!(warned, [false, false, true]);
            let (name, is_here) = (name.clone(), tank == CHEAT);
            let warning = GameEvent::Warned { name, breach: Breach::RateOfFire, is_here };
            assert!(rig.had_event(tank, &warning));
        }

        let pose = Pose { spot: at(15, 5).centre().into(), ..Default::default() };
        let goes_on =
            |rig: &mut Rig| rig.slip_in(CHEAT, [Opcode::Pose { seat: seat(CHEAT), pose }]);
        assert!(rig.cheat_until(2, goes_on) > 4.5, "it is given time to stop");
        assert_eq!(
            rig.verdicts(0)[1],
            NewsKind::Warning { name: name.clone(), breach: Breach::Speed, is_removed: true }
        );
        // It does not leave by itself.
        rig.until(|rig| rig.world().stations().len() == 2 && rig.world().seats().count() == 2);
        assert!(rig.had_event(CHEAT, &put_out(Role::Player, Expulsion::Cheating)));
        assert!(rig.had_event(1, &GameEvent::Expelled(name, Expulsion::Cheating)));
    }
}

#[test]
fn one_that_heeds_its_warning_plays_on() {
    for lap in LAPS {
        let mut rig = Rig::refereed(lap, GROUND);
        rig.cheat_until(1, fire_at_every_turn);
        rig.hold(CHEAT, "accelerate fire");
        rig.order(CHEAT, Tool::Harvest, 1, 9);
        rig.run(600);
        assert_eq!((rig.verdicts(0).len(), rig.world().players_present()), (1, 3));
        assert!(rig.all_agree());
    }
}

//! Several stations, all doing anything at all. Every packet is audited as it is delivered.

use std::time::Duration;

use super::audit::audit;
use super::picture::at;
use super::rig::{Rig, seat};
use crate::input::{Audience, Command, Input, Tool};
use crate::text::Message;
use crate::world::{Builder, Tally};

pub(super) const ARENA: &str = "
    0..TT..~~..%%..1
    .B.TT.p~~..**.B.
    ...##..bb..##...
    TT.#+..==..+#.TT
    TT.p...==..P..TT
    .B..::.~~.oo..B.
    2..**.p__..TT..3";

pub(super) fn act_at_random(rig: &mut Rig, tank: usize, rng: &mut fastrand::Rng) {
    let Some(me) = rig.scene(tank).me else { return };
    let mut held = |one_in: u8| rng.u8(..one_in) == 0;
    let (accelerate, brake, left, right) = (held(2), held(4), held(3), held(3));
    let (fire, drop_mine, sight_in, sight_out) = (held(4), held(20), held(4), held(4));
    let input = Input { accelerate, brake, left, right, fire, drop_mine, sight_in, sight_out };
    rig.set_input(tank, input);

    let near = me.position.square().offset(rng.i32(-2..=2), rng.i32(-2..=2)).unwrap_or_default();
    let command = match rng.u8(..40) {
        0 => Command::RequestAlliance(Some(seat(rng.usize(..4)))),
        1..=3 => Command::AcceptAlliance(seat(rng.usize(..4))),
        4 => Command::LeaveAlliance,
        5 => Command::Say(Audience::Nearby, Message::new("Hello")),
        _ => Command::Build(Tool::ALL[rng.usize(..5)], near),
    };
    rig.command(tank, command);
}

fn play_at_random(rig: &mut Rig, tank: usize, rng: &mut fastrand::Rng) {
    act_at_random(rig, tank, rng);
    let Some(me) = rig.scene(tank).me else { return };
    // A tank that has strayed, or come back at sea, is brought into the fight.
    if me.respawn_in.is_none() && me.position.square().axis_distance(at(8, 3)) > 12 {
        rig.put_as(tank, me.seat, at(rng.i32(0..16), rng.i32(0..7)).centre());
    }
}

fn play(seed: u64) -> Tally {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut rig = Rig::ring(Duration::from_millis(rng.u64(20..=300)), ARENA);
    rig.arrange(|world| world.set_trees_growing(true));
    rig.audit_every_packet();
    for _ in 0..400 {
        let stations = rig.stations();
        stations.iter().for_each(|&tank| play_at_random(&mut rig, tank, &mut rng));
        let seated = stations.iter().copied().filter(|&tank| rig.scene(tank).me.is_some());
        let seated: Vec<_> = seated.collect();
        match (rng.u8(..150), seated.len()) {
            (0, 3..) => rig.quit(seated[rng.usize(..seated.len())]),
            (1, 3..) => rig.crash(seated[rng.usize(..seated.len())]),
            (2..=3, ..6) => drop(rig.add("Late")),
            _ => {}
        }
        rig.run(rng.u32(1..20));
    }
    rig.until(|rig| rig.stations().iter().all(|&tank| rig.session(tank).world().is_some()));
    assert!(rig.all_agree(), "the digests differ with seed {seed}");
    rig.world().tally()
}

#[test]
fn in_random_play_digests_agree_and_nothing_comes_from_nowhere() {
    let tallies: Vec<_> = (0..16).map(play).collect();
    let counts: [fn(&Tally) -> u64; 9] = [
        |tally| tally.kills,
        |tally| tally.drownings,
        |tally| tally.bases_captured,
        |tally| tally.pillboxes_taken,
        |tally| tally.pillboxes_placed,
        |tally| tally.trees_harvested,
        |tally| tally.walls_built,
        |tally| tally.mines_laid,
        |tally| tally.builders_lost,
    ];
    assert!(counts.iter().all(|count| tallies.iter().any(|tally| count(tally) > 0)), "{tallies:?}");
}

#[test]
fn the_audit_catches_free_wood_an_overfull_base_and_a_lost_pillbox() {
    let rig = Rig::new("0=B=p");
    let free_wood =
        Builder::Out { load: crate::wire::Load { wood: 1, ..Default::default() }, site: None };
    let faults: [&dyn Fn(&mut crate::world::World); 3] = [
        &|world| world.seat_for_test(seat(0)).builder = free_wood,
        &|world| world.bases_for_test().for_each(|base| base.stocks.mines = 91),
        &|world| world.pillboxes_for_test().for_each(|pillbox| pillbox.square = None),
    ];
    assert_eq!(audit(rig.world(), &[], rig.world()), Ok(()));
    for fault in faults {
        let mut after = rig.world().clone();
        fault(&mut after);
        assert!(audit(rig.world(), &[], &after).is_err());
    }
}

//! Games under other figures than the standard ones.

use ringnet::sim::Wire;

use super::assert_near;
use super::picture;
use super::random_play::{ARENA, act_at_random};
use super::rig::{LAPS, Rig};
use crate::rules::{Figure, Preset, Rules};
use crate::terrain::Terrain;
use crate::world::Options;

fn under(changes: &[(&str, f64)]) -> Options {
    let mut rules = Rules::STANDARD;
    changes
        .iter()
        .for_each(|&(name, value)| rules.set(Figure::named(name).unwrap(), value).unwrap());
    Options { rules, ..Options::default() }
}

fn ring_under(options: Options, picture: &str) -> Rig {
    let (map, tanks) = picture::read(picture, Terrain::Road);
    Rig::wired_with(options, Wire::new(LAPS[1] / tanks.len() as u32), &map, 1).with_tanks(&tanks)
}

#[test]
fn a_guest_drives_and_shoots_by_the_hosts_figures_and_others_predict_it_and_do_not_accuse_it() {
    let changes = [("speed.road", 24.0), ("tank.reload", 0.1), ("tank.armour", 30.0)];
    let mut rig = ring_under(under(&changes), "1 = = 0");
    rig.call_referees();
    rig.press(1, "accelerate fire", 150);
    assert_near(rig.tank(1).speed.0, 24.0, 0.01);
    let seen = |rig: &Rig| {
        let tanks = rig.session(0).overview(Default::default()).tanks;
        tanks.iter().map(|tank| tank.position.x).fold(0.0, f64::max)
    };
    let before = seen(&rig);
    rig.press(1, "accelerate", 20);
    assert_near(seen(&rig) - before, 20.0 * 24.0, 24.0);
    rig.settle();
    assert_eq!((rig.world().tally().shots, rig.stocks(1).armour), (30, 30));
    assert!(rig.accusations(0).is_empty());
}

#[test]
fn at_either_end_of_every_range_random_play_agrees_and_nobody_is_accused() {
    for seed in 0..12 {
        let (mut rng, mut options) = (fastrand::Rng::with_seed(seed), Options::default());
        for figure in Figure::all() {
            let is_low = if seed < 2 { seed == 0 } else { rng.bool() };
            let end = if is_low { *figure.range().start() } else { *figure.range().end() };
            options.rules.set(figure, end).unwrap();
        }
        let mut rig = ring_under(options, ARENA);
        rig.call_referees();
        for _ in 0..150 {
            (0..4).for_each(|tank| act_at_random(&mut rig, tank, &mut rng));
            rig.run(rng.u32(1..20));
        }
        assert_eq!((0..4).flat_map(|tank| rig.accusations(tank)).next(), None, "seed {seed}");
        assert!(rig.all_agree(), "seed {seed}");
    }
}

#[test]
fn under_the_winbolo_preset_a_pillbox_sees_into_forest_from_near_or_after_a_shot() {
    let is_hit = |preset: Preset, picture: &str, keys: &str| {
        let options = Options { rules: preset.rules(), ..Options::default() };
        let mut rig = Rig::with(options, Terrain::Forest, picture);
        rig.press(0, keys, 300);
        rig.stocks(0).armour < 9
    };
    let (near, far) = ("P=0", "P====T0");
    assert!(!is_hit(Preset::Standard, "PT0", "") && is_hit(Preset::WinBolo, near, ""));
    assert!(!is_hit(Preset::WinBolo, far, "") && is_hit(Preset::WinBolo, far, "fire"));
}

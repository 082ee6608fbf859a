//! What players are told of a fight, and what they can see of its damage.

use super::rig::{Rig, seat};
use super::told::headlines;
use crate::news::{Headline, News, Outcome};
use crate::rules::base;

/// Drives the first tank on with one hit left, and gives what the second is told of its end.
fn death_on(picture: &str) -> Headline {
    let mut rig = Rig::new(picture);
    rig.set_stocks(0, |stocks| stocks.armour = 1);
    rig.hold(0, "accelerate");
    rig.until(|rig| rig.scene(1).news.iter().any(News::is_death));
    let news = rig.scene(1).news.iter().find(|it| it.is_death()).unwrap().clone();
    assert_eq!(news.outcome, Outcome { loser: Some(seat(0)), ..Outcome::default() });
    headlines(&[news]).remove(0)
}

#[test]
fn everyone_is_told_what_destroyed_a_tank() {
    const FAR: &str = "##################1";
    assert!(matches!(death_on(&format!("0=*=={FAR}")), Headline::HitMine(_)));
    assert!(matches!(death_on(&format!("0=___{FAR}")), Headline::Sank(_)));
    assert!(matches!(death_on(&format!("0===P{FAR}")), Headline::ShotByPillbox(_)));
}

#[test]
fn a_tank_smokes_near_its_end_and_its_killer_is_named() {
    let mut rig = Rig::new("0==1#");
    let smokes =
        |rig: &Rig| rig.scene(0).tanks.iter().any(|it| it.seat == seat(1) && it.is_smoking);
    assert!(!smokes(&rig));
    rig.set_stocks(1, |stocks| stocks.armour = 1);
    assert!(smokes(&rig));
    rig.shoot(0);
    let news = rig.scene(1).news.last().unwrap().clone();
    assert_eq!((news.outcome.winner, news.outcome.loser), (Some(seat(0)), Some(seat(1))));
    assert!(matches!(headlines(&[news])[..], [Headline::TankLost { by: Some(_), .. }]));
}

#[test]
fn a_shelled_base_is_reported_once_to_its_side_and_shows_its_damage_only_in_sight() {
    let mut rig = Rig::new(&format!("0==B{}1B", "=".repeat(40)));
    rig.give_bases_to(1);
    (0..3).for_each(|_| rig.shoot(0));
    let told = |tank| {
        headlines(&rig.scene(tank).news)
            .into_iter()
            .filter(|it| matches!(it, Headline::BaseShelled(_)))
            .count()
    };
    assert_eq!([0, 1].map(told), [0, 1]);
    assert_eq!(rig.scene(1).news.last().unwrap().outcome.square, Some(rig.base(0).square));
    let seen: Vec<_> = rig.scene(0).bases.iter().map(|it| it.armour).collect();
    assert_eq!(seen, [Some(rig.base(0).stocks.armour), None]);
    assert!(seen[0] < Some(base::MOST_STOCK));
}

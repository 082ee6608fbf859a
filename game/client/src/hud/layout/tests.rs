use bolo_core::ids::SeatId;
use bolo_core::scene::{Base, Player, Tank};
use bolo_core::units::{Position, Square};
use bolo_view::Zoom;

use super::*;
use crate::hud::board::{Easel, Fonts};

/// Ann, the viewer, with Bob in sight and two bases nearby.
fn duel() -> Scene {
    let mut scene = Scene::default();
    scene.phase = Phase::Playing { left: Some(Ticks::seconds(90.0)) };
    scene.me = Some(OwnTank::default());
    let sides = [("Ann", Allegiance::Own), ("Bob", Allegiance::Enemy)];
    for (seat, (name, allegiance)) in SeatId::all().zip(sides) {
        let (mut player, mut tank) = (Player::default(), Tank::default());
        (player.seat, player.name, player.allegiance) = (seat, name.into(), allegiance);
        (tank.seat, tank.allegiance) = (seat, allegiance);
        scene.players.push(player);
        scene.tanks.push(tank);
    }
    for distance in [5, 2] {
        let mut base = Base::default();
        base.square = Square::new(distance, 0);
        base.stocks = Some(Stocks { shells: distance, ..Stocks::default() });
        scene.bases.push(base);
    }
    scene
}

fn lay_out(scene: &Scene, screen: Size, adjust: impl Fn(&mut Situation)) -> Vec<Placed> {
    let camera = &Camera::new(Position::default(), Zoom::new(40), screen);
    let (is_reconnecting, exit) = (false, Exit::Staying);
    let mut situation =
        Situation { scene, camera, screen, is_reconnecting, exit, help_opacity: 1.0, tally: None };
    adjust(&mut situation);
    cards(&situation)
}

fn headline(scene: &Scene, adjust: impl Fn(&mut Situation)) -> String {
    match lay_out(scene, Size::square(800), adjust).pop().map(|placed| placed.card) {
        Some(Card::Banner(banner)) => banner.title,
        _ => String::new(),
    }
}

#[test]
fn the_banner_tells_the_most_pressing_thing() {
    let mut scene = duel();
    assert_eq!(headline(&scene, |_| {}), "");
    scene.me.as_mut().unwrap().respawn_in = Some(Ticks(100.0));
    assert_eq!(headline(&scene, |_| {}), "Tank lost");
    assert_eq!(headline(&scene, |s| s.is_reconnecting = true), "Reconnecting");
    assert_eq!(headline(&scene, |s| s.exit = Exit::Asking), "Leave the game?");
    scene.phase = Phase::Waiting { left: Ticks::seconds(2.1) };
    assert_eq!(headline(&scene, |_| {}), "Starting in 3");
    assert_eq!(headline(&Scene::default(), |_| {}), "Joining");
}

#[test]
fn the_verdict_names_the_winners() {
    let verdict = |winners: &[&str]| {
        let mut scene = duel();
        scene.phase = Phase::Over { winners: winners.iter().map(|&name| name.into()).collect() };
        headline(&scene, |_| {})
    };
    assert_eq!(verdict(&[]), "A draw");
    assert_eq!(verdict(&["Bob", "Ann"]), "You win");
    assert_eq!(verdict(&["Bob"]), "Bob wins");
    assert_eq!(verdict(&["Bob", "Cy", "Di"]), "Bob, Cy and Di win");
}

#[test]
fn other_tanks_are_named_and_the_nearest_base_is_gauged() {
    let cards: Vec<_> =
        lay_out(&duel(), Size::square(800), |_| {}).into_iter().map(|placed| placed.card).collect();
    let names = cards.iter().filter(|card| matches!(card, Card::Name(..)));
    assert!(names.eq([&Card::Name("Bob".into(), theme::FOE)]));
    let nearest = Gauges::of_base(Stocks { shells: 2, ..Stocks::default() });
    assert!(cards.contains(&Card::Gauges(nearest)));
}

#[test]
fn panels_stay_on_the_screen_and_clear_of_each_other() {
    let fonts = &Fonts::load();
    for (width, height) in [(640, 480), (700, 1200), (1280, 720), (1920, 1080), (3440, 1440)] {
        let screen = Size { width, height };
        let mut taken: Vec<(Point, Point)> = Vec::new();
        for Placed { card, pin, .. } in lay_out(&duel(), screen, |s| s.exit = Exit::Asking) {
            let (size, _) = card.paint(Easel { fonts, scale: scale(screen) }).finish();
            let start = pin.corner_of(size);
            let end = start + part_way(size, (1.0, 1.0));
            let is_inside =
                start.x.min(start.y) >= 0 && end.x <= width.into() && end.y <= height.into();
            let is_clear = (taken.iter())
                .all(|(s, e)| end.x <= s.x || e.x <= start.x || end.y <= s.y || e.y <= start.y);
            assert!(is_inside && is_clear, "{card:?} at {screen:?}");
            taken.push((start, end));
        }
    }
}

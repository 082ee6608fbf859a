use std::sync::LazyLock;

use bolo_core::ids::SeatId;
use bolo_core::scene::{Base, News, NewsKind, Player, Tank};
use bolo_core::units::{Position, Square};
use bolo_view::Zoom;

use super::*;
use crate::controls::Action;
use crate::hud::board::{Easel, Fonts};

static FONTS: LazyLock<Fonts> = LazyLock::new(Fonts::load);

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

fn lay_out(scene: &Scene, controls: &Controls, screen: Size) -> Vec<Placed> {
    let easel = Easel { fonts: &FONTS, scale: scale(screen) };
    let situation = Situation {
        scene,
        controls,
        camera: &Camera::new(Position::default(), Zoom::new(40), screen),
        screen,
        cursor: None,
        ring: &Default::default(),
        is_leaving: false,
        hint_opacity: 1.0,
        tally: None,
    };
    cards(&situation, &mut |card| card.paint(easel).finish().0)
}

fn shown(scene: &Scene, controls: &Controls) -> Vec<Card> {
    lay_out(scene, controls, Size::square(800)).into_iter().map(|placed| placed.card).collect()
}

/// The words of the topmost banner or strip.
fn headline(scene: &Scene) -> String {
    match shown(scene, &Controls::default()).pop() {
        Some(Card::Banner(banner)) => banner.title,
        Some(Card::Strip(strip)) => strip.text,
        _ => String::new(),
    }
}

fn news(kind: NewsKind, text: &str) -> News {
    let mut news = News::default();
    (news.kind, news.text) = (kind, text.into());
    news
}

#[test]
fn the_banner_tells_the_most_pressing_thing() {
    let mut scene = duel();
    assert_eq!(headline(&scene), "");
    scene.players[1].asks = Some(SeatId::default());
    assert_eq!(headline(&scene), "Bob asks to be your ally");
    scene.holding = Some((Allegiance::Enemy, Ticks::seconds(30.0)));
    assert_eq!(headline(&scene), "The enemy holds every base. Defeat in 30 s");
    scene.me.as_mut().unwrap().respawn_in = Some(Ticks(100.0));
    assert_eq!(headline(&scene), "Tank lost");
    scene.phase = Phase::Waiting { left: Ticks::seconds(2.1) };
    assert_eq!(headline(&scene), "Starting in 3");
    assert_eq!(headline(&Scene::default()), "Joining");
}

#[test]
fn the_verdict_names_the_winners() {
    let verdict = |winners: &[&str]| {
        let mut scene = duel();
        scene.phase = Phase::Over { winners: winners.iter().map(|&name| name.into()).collect() };
        headline(&scene)
    };
    assert_eq!(verdict(&[]), "A draw");
    assert_eq!(verdict(&["Bob", "Ann"]), "You win");
    assert_eq!(verdict(&["Bob"]), "Bob wins");
    assert_eq!(verdict(&["Bob", "Cy", "Di"]), "Bob, Cy and Di win");
}

#[test]
fn other_tanks_are_named_and_the_nearest_base_is_gauged() {
    let cards = shown(&duel(), &Controls::default());
    let names = cards.iter().filter(|card| matches!(card, Card::Name(..)));
    assert!(names.eq([&Card::Name("Bob".into(), theme::FOE)]));
    let nearest = Gauges::of_base(Stocks { shells: 2, ..Stocks::default() });
    assert!(cards.contains(&Card::Gauges(nearest)));
}

#[test]
fn refusals_show_at_once_and_never_push_the_news_out() {
    let (mut scene, joined) = (duel(), news(NewsKind::Newswire, "Bob joined the game"));
    scene.news = [vec![joined], vec![news(NewsKind::Refusal, "No"); 20]].concat().into();
    assert_eq!(headline(&scene), "No");
    assert!(notices::ticker(&scene).map(|news| &*news.text).eq(["No", "Bob joined the game"]));
}

#[test]
fn panels_stay_on_the_screen_and_clear_of_each_other() {
    let (mut scene, mut controls) = (duel(), Controls::default());
    scene.players[1].asks = Some(SeatId::default());
    scene.news = vec![news(NewsKind::Newswire, &"W".repeat(119))].into();
    scene.tanks.clear();
    controls.act(Action::Chat, &scene);
    controls.act(Action::TogglePlayers, &scene);
    for (width, height) in [(640, 480), (700, 1200), (1280, 720), (1920, 1080), (3440, 1440)] {
        let screen = Size { width, height };
        let mut taken: Vec<(Point, Point)> = Vec::new();
        for Placed { card, rect, .. } in lay_out(&scene, &controls, screen) {
            let (start, end) = (rect.corner, rect.corner + part_way(rect.size, (1.0, 1.0)));
            let is_inside =
                start.x.min(start.y) >= 0 && end.x <= width.into() && end.y <= height.into();
            let is_clear = (taken.iter())
                .all(|(s, e)| end.x <= s.x || e.x <= start.x || end.y <= s.y || e.y <= start.y);
            assert!(is_inside && is_clear, "{card:?} at {screen:?}");
            taken.push((start, end));
        }
    }
}

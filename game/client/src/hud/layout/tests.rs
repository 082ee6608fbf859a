use bolo_core::allegiance::Allegiance;
use bolo_core::breach::Breach;
use bolo_core::ids::SeatId;
use bolo_core::input::Audience;
use bolo_core::job::JobError;
use bolo_core::news::{Headline, News, NewsKind};
use bolo_core::scene::{Base, Player, Tank};
use bolo_core::text::{Message, Name};
use bolo_core::units::{Position, Square};
use bolo_text::InWords;
use bolo_view::Zoom;

use super::*;
use crate::hud::style::HudStyle;

/// Ann, the viewer, with Bob in sight and two bases nearby.
pub(super) fn duel() -> Scene {
    let phase = Phase::Playing { left: Some(Ticks::seconds(90.0)) };
    let mut scene = Scene { phase, me: Some(OwnTank::default()), ..Scene::default() };
    let sides = [("Ann", Allegiance::Own), ("Bob", Allegiance::Enemy)];
    for (seat, (name, allegiance)) in SeatId::all().zip(sides) {
        let (mut player, mut tank) = (Player::default(), Tank::default());
        (player.seat, player.name, player.allegiance) = (seat, name.into(), allegiance);
        (tank.seat, tank.allegiance) = (seat, allegiance);
        scene.players.push(player);
        scene.tanks.push(tank);
    }
    for distance in [5, 2] {
        let stocks = Some(Stocks { shells: distance, ..Stocks::default() });
        scene.bases.push(Base { square: Square::new(distance, 0), stocks, ..Base::default() });
    }
    scene
}

pub(super) fn lay_out(scene: &Scene, controls: &Controls, screen: Size) -> Vec<PlacedWidget> {
    lay_out_with(scene, controls, screen, &Settings::default())
}

fn lay_out_with(
    scene: &Scene,
    controls: &Controls,
    screen: Size,
    settings: &Settings,
) -> Vec<PlacedWidget> {
    lay_out_on_ring(scene, controls, screen, settings, &Default::default())
}

pub(super) fn lay_out_on_ring(
    scene: &Scene,
    controls: &Controls,
    screen: Size,
    settings: &Settings,
    ring: &bolo_core::peer::RingStatus,
) -> Vec<PlacedWidget> {
    let hud = HudStyle { scale: scale(screen), palette: Palette::Usual };
    let state = PlayerHudState {
        scene,
        controls,
        camera: &Camera::new(Position::default(), Zoom::new(40), screen),
        screen,
        gestures: &Gestures::default(),
        tutorial_prompt: None,
        cursor: None,
        ring,
        is_solo: false,
        is_host: true,
        settings,
        palette: hud.palette,
        history: &ChatHistory::default(),
        extent: MapExtent::of(&scene.known_map),
        shows_hint: !controls.has_closed_hint,
        tally: None,
    };
    widgets(&state, &mut |widget| widget.paint(hud).finish().0)
}

fn shown(scene: &Scene, controls: &Controls) -> Vec<Widget> {
    lay_out(scene, controls, Size::square(800)).into_iter().map(|placed| placed.widget).collect()
}

/// The words of the topmost banner or notice.
fn headline(scene: &Scene) -> String {
    match shown(scene, &Controls::default()).pop() {
        Some(Widget::Banner(banner)) => banner.title,
        Some(Widget::Notice(notice)) => notice.text,
        _ => String::new(),
    }
}

pub(super) fn news(kind: NewsKind) -> News {
    News { serial: 0, at: Default::default(), kind, outcome: Default::default() }
}

fn bob_joined() -> News {
    news(NewsKind::Newswire(Headline::Joined(Name::new("Bob"), Default::default())))
}

#[test]
fn a_mode_with_no_time_limit_shows_the_time_played() {
    let mut scene = duel();
    (scene.phase, scene.played) =
        (Phase::Playing { left: None }, std::time::Duration::from_secs(42));
    let has_clock = |scene: &Scene| {
        shown(scene, &Controls::default())
            .iter()
            .any(|it| matches!(it, Widget::ElapsedClock { seconds: 42 }))
    };
    assert!(!has_clock(&scene));
    scene.mode = Some(bolo_core::scene::ModeScene {
        title: Name::new("Mission"),
        about: Default::default(),
        markers: Vec::new(),
        panel: Vec::new(),
        fault: None,
    });
    assert!(has_clock(&scene));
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
fn a_warning_is_held_at_the_top_for_a_while() {
    let mut scene = duel();
    scene.news = vec![
        news(NewsKind::Warning {
            name: Name::new("Bob"),
            breach: Breach::Speed,
            is_removed: false,
        }),
        bob_joined(),
    ]
    .into();
    assert_eq!(headline(&scene), "Bob is warned for moving too fast");
    scene.now = scene.now + Ticks::seconds(9.0);
    assert_eq!(headline(&scene), "");
}

#[test]
fn names_and_the_minimap_obey_their_settings() {
    let mut settings = Settings::default();
    for is_on in [true, false] {
        (settings.show_names, settings.show_minimap) = (is_on, is_on);
        let placed = lay_out_with(&duel(), &Controls::default(), Size::square(800), &settings);
        assert_eq!(placed.iter().any(|it| matches!(it.widget, Widget::NameTag(..))), is_on);
        assert_eq!(placed.iter().any(|it| it.widget == Widget::Minimap), is_on);
    }
}

#[test]
fn the_map_marks_only_the_tanks_in_sight() {
    let markers = |scene: &Scene| {
        shown(scene, &Controls::default())
            .iter()
            .filter(|it| matches!(it, Widget::MapMarker(_)))
            .count()
    };
    let mut scene = duel();
    scene.tanks[1].position = Square::new(128, 128).centre();
    let with_bob = markers(&scene);
    scene.tanks.pop();
    assert_eq!(markers(&scene), with_bob - 1);
}

#[test]
fn other_tanks_are_named_and_the_nearest_base_is_gauged() {
    let widgets = shown(&duel(), &Controls::default());
    let names = widgets.iter().filter(|widget| matches!(widget, Widget::NameTag(..)));
    assert!(names.eq([&Widget::NameTag("Bob".into(), theme::of_player(&duel().players[1]))]));
    let nearest = Gauges::of_base(Stocks { shells: 2, ..Stocks::default() }, &Default::default());
    assert!(widgets.contains(&Widget::Gauges(nearest)));
}

#[test]
fn refusals_show_at_once_and_never_push_the_news_out() {
    let (mut scene, joined) = (duel(), bob_joined());
    scene.news =
        [vec![joined], vec![news(NewsKind::Refusal(JobError::NoMine.into())); 20]].concat().into();
    assert_eq!(headline(&scene), "You have no mines");
    assert!(
        notices::ticker(&scene)
            .map(|news| news.in_words())
            .eq(["You have no mines", "Bob joined the game"])
    );
}

#[test]
fn panels_stay_on_the_screen_and_clear_of_each_other() {
    let (mut scene, mut controls) = (duel(), Controls::default());
    scene.players[1].asks = Some(SeatId::default());
    scene.news = vec![news(NewsKind::Message {
        seat: SeatId::default(),
        from: Name::new("Bob"),
        allegiance: Default::default(),
        audience: Audience::Everyone,
        text: Message::new(&"W".repeat(119)),
    })]
    .into();
    // Labels on the battlefield go under the panels.
    scene.tanks.clear();
    scene.me.as_mut().unwrap().stocks.shells = 1;
    scene.players.resize(SeatId::COUNT, scene.players[1].clone());
    let panels =
        [Panel::Alliances, Panel::Keys, Panel::Map, Panel::Scores, Panel::Messages, Panel::Ring];
    for is_typing in [false, true] {
        if is_typing {
            controls.on_action(Action::Chat, &scene);
        }
        for panel in panels.map(Some).into_iter().chain([None]) {
            controls.panel = panel;
            for (width, height) in [(800, 600), (700, 1200), (960, 720), (1920, 1080)] {
                assert_clear(&scene, &controls, Size { width, height });
            }
        }
    }
    assert_clear(&scene, &controls, Size { width: 3840, height: 2160 });
}

#[test]
fn an_empty_gun_comes_before_being_hidden_and_a_dead_tank_has_no_label() {
    let mut scene = duel();
    let mut label_after = |change: fn(&mut OwnTank)| {
        change(scene.me.as_mut().unwrap());
        notices::tank_condition(&scene).map(|(text, _)| text)
    };
    assert!(label_after(|me| me.is_hidden = true).unwrap().starts_with("No shells"));
    assert_eq!(label_after(|me| me.stocks.shells = 1), Some("Hidden"));
    assert_eq!(label_after(|me| me.respawn_in = Some(Ticks::seconds(1.0))), None);
}

fn assert_clear(scene: &Scene, controls: &Controls, screen: Size) {
    let mut taken: Vec<Rect> = Vec::new();
    let placed = lay_out(scene, controls, screen).into_iter();
    for PlacedWidget { widget, rect, .. } in
        placed.filter(|it| !matches!(it.widget, Widget::MapMarker(_) | Widget::Caption(..)))
    {
        let is_inside = rect.overlap(Rect { corner: Point::default(), size: screen }) == Some(rect);
        let is_clear = taken.iter().all(|other| other.overlap(rect).is_none());
        assert!(is_inside && is_clear, "{widget:?} at {screen:?} with {:?}", controls.panel);
        taken.push(rect);
    }
}

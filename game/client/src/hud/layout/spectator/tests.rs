use bolo_view::{Palette, Zoom};

use super::*;
use crate::camera::test_scenes::{field, place};
use crate::hud::style::HudStyle;

fn laid_out(scene: &Scene, screen: Size, ring: &RingStatus) -> Vec<PlacedWidget> {
    let state = SpectatorHudState {
        scene,
        is_stale: false,
        mode: SpectateMode::Replay,
        target: CameraTarget::Auto,
        seat: None,
        camera: &Camera::new(place(200), Zoom::new(40), screen),
        screen,
        viewport: Size { height: screen.height - (64.0 * scale(screen)) as u16, ..screen },
        ring: Some(ring),
        settings: &Settings::default(),
        history: &ChatHistory::default(),
        extent: MapExtent::of(&scene.known_map),
        panel: None,
        page: 0,
        shows_scores: true,
        keys: &|| KeyLegend(vec![(vec!["Key".into()], "Does this"); 16]),
        hint_opacity: 1.0,
    };
    let hud = HudStyle { scale: scale(screen), palette: Palette::Usual };
    widgets(&state, &mut |widget| widget.paint(hud).finish().0)
}

#[test]
fn sixteen_tanks_fit_above_a_replays_bar_with_no_panel_over_another() {
    for (width, height) in [(640, 480), (960, 720)] {
        let placed = laid_out(&field(&[30; 16]), Size { width, height }, &RingStatus::default());
        let panels: Vec<_> = placed.iter().filter(|it| it.widget.takes_clicks()).collect();
        assert_eq!(panels.len(), 5);
        for (index, one) in panels.iter().enumerate() {
            let covered = panels[..index].iter().find(|it| it.rect.overlap(one.rect).is_some());
            assert_eq!(covered.map(|it| &it.widget), None, "{width} × {height}");
        }
    }
}

#[test]
fn the_names_of_tanks_in_a_huddle_can_all_be_read() {
    let placed = laid_out(&field(&[200, 200, 201]), Size::square(800), &RingStatus::default());
    let names: Vec<_> =
        placed.iter().filter(|it| matches!(it.widget, Widget::NameTag(..))).collect();
    let covers = [(0, 1), (0, 2), (1, 2)].map(|(a, b)| names[a].rect.overlap(names[b].rect));
    assert_eq!(covers, [None; 3]);
}

#[test]
fn a_paused_ring_is_announced_until_the_game_is_over() {
    let (mut scene, mut ring) = (field(&[30]), RingStatus::default());
    ring.cable_fault = Some(bolo_core::event::CableFault::AwaitingPlayers);
    let title = |scene: &Scene| {
        let mut widgets = laid_out(scene, Size::square(800), &ring).into_iter();
        widgets
            .find_map(|it| if let Widget::Banner(it) = it.widget { Some(it.title) } else { None })
    };
    assert_eq!(title(&scene).unwrap(), "Waiting for players");
    scene.phase = Phase::Over { winners: vec!["Ann".into()] };
    assert_eq!(title(&scene).unwrap(), "Ann wins");
}

use bolo_core::event::LinkKind;
use bolo_core::ids::SeatId;
use bolo_core::job::JobError;
use bolo_core::news::NewsKind;
use bolo_core::peer::RingStatus;
use bolo_view::{Palette, Point, Rect, Size};

use crate::controls::{Controls, Panel};
use crate::hud::layout::PlacedWidget;
use crate::hud::layout::tests::{duel, lay_out, lay_out_on_ring, news};
use crate::hud::style::HudStyle;

#[test]
fn on_a_phone_either_way_up_buttons_fit_a_finger_and_cover_neither_each_other_nor_the_tank() {
    crate::touch::set_in_use(true);
    let mut scene = duel();
    scene.players[1].asks = Some(SeatId::default());
    let panels = [Panel::Map, Panel::Scores, Panel::Alliances, Panel::Messages].map(Some);
    for (width, height) in [(390, 844), (844, 390), (360, 640), (640, 360), (1024, 768)] {
        for panel in panels.into_iter().chain([None]) {
            let (screen, mut controls) = (Size { width, height }, Controls::default());
            controls.panel = panel;
            let placed = lay_out(&scene, &controls, screen);
            let window = Rect { corner: Point::default(), size: screen };
            let tank = Point { x: (width / 2).into(), y: (height / 2).into() };
            let solid: Vec<_> = placed.iter().filter(|it| it.widget.takes_clicks()).collect();
            assert!(solid.len() >= 3, "{width} × {height}, {panel:?}");
            for (index, one) in solid.iter().enumerate() {
                let case = format!("{width} × {height}: {:?}", one.widget);
                assert_eq!(window.overlap(one.rect), Some(one.rect), "{case}");
                assert!(!one.rect.contains(tank), "{case}");
                assert!(
                    solid[..index].iter().all(|it| it.rect.overlap(one.rect).is_none()),
                    "{case}"
                );
                let painted = one.widget.paint(HudStyle { scale: 1.0, palette: Palette::Usual });
                let fits = |Size { width, height }| width.min(height) >= 40;
                assert!(painted.finish().2.iter().all(|(area, _)| fits(area.size)), "{case}");
            }
        }
    }
}

fn count_saying(placed: &[PlacedWidget], words: &str) -> usize {
    placed.iter().filter(|it| format!("{:?}", it.widget).contains(words)).count()
}

#[test]
fn no_panel_hides_that_the_connection_is_lost() {
    crate::touch::set_in_use(true);
    let ring = RingStatus { link: LinkKind::Remote, reconnecting: true, ..RingStatus::default() };
    for (width, height) in [(390, 844), (844, 390), (360, 640), (640, 360)] {
        for panel in [Panel::Map, Panel::Scores, Panel::Alliances, Panel::Messages] {
            let (screen, mut controls) = (Size { width, height }, Controls::default());
            controls.panel = Some(panel);
            let placed = lay_out_on_ring(&duel(), &controls, screen, &Default::default(), &ring);
            assert_eq!(count_saying(&placed, "is lost"), 1, "{width} × {height}, {panel:?}");
        }
    }
}

#[test]
fn a_refusal_is_shown_once() {
    crate::touch::set_in_use(true);
    let mut scene = duel();
    scene.news = vec![news(NewsKind::Refusal(JobError::OwnTank.into()))].into();
    let placed = lay_out(&scene, &Controls::default(), Size { width: 1024, height: 768 });
    assert_eq!(count_saying(&placed, "in the way"), 1);
}

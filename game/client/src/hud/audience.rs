//! Who is watching, and whether a monitor is there.

use std::sync::Arc;

use bolo_core::scene::Scene;
use bolo_core::session::Role;

use super::board::{Align, Area, Board, Easel};
use super::card::PADDING;
use super::theme;
use crate::controls::Action;

const ROW: f32 = 18.0;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Audience {
    spectators: Vec<Arc<str>>,
    monitors: usize,
    width: u16,
}

impl Audience {
    /// None if nobody is watching.
    pub fn of(scene: &Scene, width: f32) -> Option<Self> {
        let with = |role| scene.onlookers.iter().filter(move |it| it.role == role);
        let spectators = with(Role::Spectator).map(|it| it.name.clone()).collect();
        let audience =
            Self { spectators, monitors: with(Role::Monitor).count(), width: width as u16 };
        (!scene.onlookers.is_empty()).then_some(audience)
    }

    fn lines(&self) -> Vec<(String, theme::Colour)> {
        let watching = match self.spectators.as_slice() {
            [] => None,
            [only] => Some(format!("Watching: {only}")),
            all => Some(format!("{} watching: {}", all.len(), all.join(", "))),
        };
        let monitors = match self.monitors {
            0 => None,
            1 => Some("A monitor sees all mines".to_owned()),
            count => Some(format!("{count} monitors see all mines")),
        };
        let watching = watching.map(|line| (line, theme::ARMOUR));
        watching.into_iter().chain(monitors.map(|line| (line, theme::MINES))).collect()
    }

    /// A click opens the ring's panel, which has every name in full.
    pub fn paint(&self, easel: Easel) -> Board {
        let lines = self.lines();
        let (width, height) = (f32::from(self.width), ROW * lines.len() as f32 + 10.0);
        let mut board = easel.panel(width, height);
        for (row, (line, colour)) in (0_u8..).zip(lines) {
            let middle = 14.0 + ROW * f32::from(row);
            board.fill(Area::around((PADDING + 2.0, middle), 3.0), 3.0, colour);
            let line = easel.fit(&line, theme::SMALL, width - PADDING - 20.0);
            board.text(&line, (PADDING + 11.0, middle + 4.0), Align::Left, theme::SMALL);
        }
        board.offer(Area { x: 0.0, y: 0.0, width, height }, Action::ToggleRing);
        board
    }
}

#[cfg(test)]
mod tests {
    use bolo_core::scene::Onlooker;

    use super::*;

    #[test]
    fn spectators_are_named_and_a_monitor_is_explained() {
        let mut scene = Scene::default();
        assert_eq!(Audience::of(&scene, 200.0), None);
        let all = [("Ann", Role::Spectator), ("Attic", Role::Monitor), ("Bob", Role::Spectator)];
        scene.onlookers = all.map(|(name, role)| Onlooker::new(name.into(), role)).into();
        let lines = Audience::of(&scene, 200.0).unwrap().lines().into_iter().map(|line| line.0);
        assert!(lines.eq(["2 watching: Ann, Bob", "A monitor sees all mines"]));
    }
}

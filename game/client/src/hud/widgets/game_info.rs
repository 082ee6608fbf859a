//! A small panel that lists spectators, monitors, the game's lock and suspect stations.

use std::sync::Arc;

use bolo_core::peer::RingStatus;
use bolo_core::role::Role;
use bolo_core::scene::Scene;
use bolo_text::InWords;

use crate::controls::{Action, Panel};
use crate::hud::style::HudStyle;
use crate::hud::surface::{Align, Area, Surface};
use crate::hud::theme::{self, PADDING};

const ROW: f32 = 18.0;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GameInfo {
    spectators: Vec<Arc<str>>,
    monitors: usize,
    is_locked: bool,
    /// The stations suspected of altering packets.
    suspects: Vec<String>,
    width: u16,
}

impl GameInfo {
    /// None if there is nothing to say.
    pub fn of(scene: &Scene, ring: Option<&RingStatus>, width: f32) -> Option<Self> {
        let with = |role| scene.onlookers.iter().filter(move |it| it.role == role);
        let spectators = with(Role::Spectator).map(|it| it.name.clone()).collect();
        let suspects = ring.iter().flat_map(|ring| &ring.order).filter(|it| it.is_suspect);
        let info = Self {
            spectators,
            monitors: with(Role::Monitor).count(),
            is_locked: scene.is_locked,
            suspects: suspects.map(|it| it.name.in_words()).collect(),
            width: width as u16,
        };
        (!info.lines().is_empty()).then_some(info)
    }

    fn lines(&self) -> Vec<(String, theme::HudColour)> {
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
        let locked = self.is_locked.then(|| "The game is locked".to_owned());
        let suspects =
            (!self.suspects.is_empty()).then(|| format!("Suspect: {}", self.suspects.join(" or ")));
        let all = [
            (watching, theme::ARMOUR),
            (monitors, theme::MINES),
            (locked, theme::GOLD),
            (suspects, theme::ENEMY),
        ];
        all.into_iter().filter_map(|(line, colour)| Some((line?, colour))).collect()
    }

    /// A click opens the ring's panel, which has every name in full.
    pub fn paint(&self, hud: HudStyle) -> Surface {
        let lines = self.lines();
        let (width, height) = (f32::from(self.width), ROW * lines.len() as f32 + 10.0);
        let mut surface = Surface::panel(hud, width, height);
        for (row, (line, colour)) in (0_u8..).zip(lines) {
            let middle = 14.0 + ROW * f32::from(row);
            surface.fill(Area::around((PADDING + 2.0, middle), 3.0), 3.0, colour);
            let line = hud.fit(&line, theme::SMALL, width - PADDING - 20.0);
            surface.text(&line, (PADDING + 11.0, middle + 4.0), Align::Left, theme::SMALL);
        }
        surface.clickable(Area { x: 0.0, y: 0.0, width, height }, Action::TogglePanel(Panel::Ring));
        surface
    }
}

#[cfg(test)]
mod tests {
    use bolo_core::scene::Onlooker;

    use super::*;

    #[test]
    fn spectators_are_named_and_a_monitor_is_explained() {
        let mut scene = Scene::default();
        assert_eq!(GameInfo::of(&scene, None, 200.0), None);
        let all = [("Ann", Role::Spectator), ("Attic", Role::Monitor), ("Bob", Role::Spectator)];
        scene.onlookers = all.map(|(name, role)| Onlooker::new(name.into(), role)).into();
        let lines =
            GameInfo::of(&scene, None, 200.0).unwrap().lines().into_iter().map(|line| line.0);
        assert!(lines.eq(["2 watching: Ann, Bob", "A monitor sees all mines"]));
    }

    #[test]
    fn the_lock_and_the_suspects_show_with_nobody_watching() {
        let (mut scene, mut ring) = (Scene::default(), RingStatus::default());
        for (name, is_suspect) in [("Ann", true), ("Bob", false), ("Cy", true)] {
            let mut station = bolo_core::peer::StationStatus::default();
            (station.name.name, station.is_suspect) =
                (Some(bolo_core::text::Name::new(name)), is_suspect);
            ring.order.push(station);
        }
        scene.is_locked = true;
        let lines = GameInfo::of(&scene, Some(&ring), 200.0).unwrap().lines();
        assert!(lines.iter().map(|line| &line.0).eq(["The game is locked", "Suspect: Ann or Cy"]));
    }
}

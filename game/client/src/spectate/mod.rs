//! A game seen from no seat, live or in a replay: the cameras, and the HUD that goes with them.

mod director;
mod dolly;
mod magnifier;
mod operator;
mod remote;
#[cfg(test)]
pub mod staging;
mod steering;

use std::time::{Duration, Instant};

use bolo_core::scene::{Phase, Scene, ViewOptions};
use bolo_runtime::RingStatus;
use bolo_store::settings::Settings;
use bolo_view::{Camera, Liveries, ObjectList, Point, Size, Zoom};

use self::magnifier::Magnifier;
use self::operator::Operator;
pub use self::operator::{Subject, pillbox, tank};
use self::remote::Remote;
use self::steering::Grip;
use crate::battlefield::Battlefield;
use crate::controls::Panel;
use crate::events::InputEvent;
use crate::graphics;
use crate::hud::{self, Atlas, History, Hud, Legend, Viewing};
use crate::play::{fading, palette};

const HINT_LASTS: Duration = Duration::from_secs(20);
/// What a replay's transport bar takes of the window's foot, in the HUD's units.
const TRANSPORT_HEIGHT: f32 = 64.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Occasion {
    Live,
    Replay,
}

/// Where the pictures come from.
pub struct Feed<'a> {
    pub look: &'a dyn Fn(ViewOptions) -> Scene,
    pub ring: Option<&'a RingStatus>,
}

pub struct Spectacle {
    occasion: Occasion,
    /// The last one drawn, which is what keys and clicks are aimed at.
    scene: Scene,
    /// The world is being fetched again, and the scene is from before.
    is_stale: bool,
    operator: Operator,
    magnifier: Magnifier,
    /// What the camera goes back to from the whole island.
    before_island: Subject,
    camera: Camera,
    battlefield: Battlefield,
    hud: Hud,
    atlas: Atlas,
    history: History,
    remote: Remote,
    pointer: Option<Point>,
    grip: Option<Grip>,
    panel: Option<Panel>,
    shows_scores: bool,
    hint_ends: Instant,
    last_frame: Instant,
    last_wheel: Instant,
    wants_menu: bool,
}

/// A spectator's keys, each with what it does.
pub fn keys(settings: &Settings, occasion: Occasion) -> Vec<(String, &'static str)> {
    let entries = remote::legend(settings, occasion == Occasion::Live).into_iter();
    entries.map(|(caps, meaning)| (caps.join(" "), meaning)).collect()
}

impl Spectacle {
    pub fn new(occasion: Occasion) -> Self {
        let (now, battlefield) = (Instant::now(), Battlefield::new());
        Self {
            occasion,
            scene: Scene::default(),
            is_stale: false,
            operator: Operator::default(),
            magnifier: Magnifier::default(),
            before_island: Subject::default(),
            camera: *battlefield.camera(),
            battlefield,
            hud: Hud::new(),
            atlas: Atlas::new(),
            history: History::default(),
            remote: Remote::default(),
            pointer: None,
            grip: None,
            panel: None,
            shows_scores: true,
            hint_ends: now + HINT_LASTS,
            last_frame: now,
            last_wheel: now,
            wants_menu: false,
        }
    }

    /// Its sounds are those at the camera.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Whether the viewer has asked for the menu since the last call.
    pub fn take_menu_request(&mut self) -> bool {
        std::mem::take(&mut self.wants_menu)
    }

    /// To be called when time has jumped.
    pub fn cut(&mut self) {
        self.operator.cut();
        self.history = History::default();
    }

    /// Draws only the battlefield, for under a dialog.
    pub fn backdrop(&mut self, settings: &Settings, feed: &Feed) {
        self.let_go();
        self.advance(settings, feed);
        if !graphics::is_hidden() {
            self.draw_battlefield(settings);
        }
    }

    pub fn frame(&mut self, events: &[InputEvent], settings: &mut Settings, feed: &Feed) {
        for &event in events {
            self.hear(event, settings);
        }
        self.follow_mouse();
        self.advance(settings, feed);
        if !graphics::is_hidden() {
            self.draw_battlefield(settings);
            self.draw_hud(settings, feed.ring);
        }
    }

    fn advance(&mut self, settings: &Settings, feed: &Feed) {
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        let mut lens = ViewOptions::default();
        lens.ear = Some(self.operator.centre());
        lens.sees_under_forest = self.occasion == Occasion::Replay;
        self.take((feed.look)(lens));
        if matches!(self.scene.phase, Phase::Joining | Phase::Lobby) {
            self.hint_ends = now + HINT_LASTS;
        }
        self.pan(settings, elapsed);
        self.operator.aim(&self.scene, self.atlas.extent().centre(), elapsed.into());
        self.place_camera();
    }

    fn take(&mut self, scene: Scene) {
        self.is_stale = scene.phase == Phase::Joining && self.scene.phase != Phase::Joining;
        if self.is_stale {
            self.scene.sounds.clear();
            return;
        }
        if scene.phase == Phase::Lobby {
            self.operator.cut();
        }
        self.scene = scene;
        self.atlas.follow(&self.scene.known_map);
        self.history.follow(&self.scene, self.panel == Some(Panel::Messages));
    }

    fn place_camera(&mut self) {
        let zoom = match (self.operator.subject(), self.operator.seat()) {
            (Subject::Island, _) | (Subject::Action, None) => self.island_zoom(),
            _ => self.magnifier.zoom(self.stage()),
        };
        // The middle of the picture is that of the stage, though the map runs on under the bar.
        let middle = Camera::new(self.operator.centre(), zoom, self.stage());
        let Size { width, height } = graphics::size();
        let centre = middle.position_at(Point { x: (width / 2).into(), y: (height / 2).into() });
        self.camera = Camera::new(centre, zoom, graphics::size());
    }

    /// The window, less a replay's transport bar.
    fn stage(&self) -> Size {
        let Size { width, height } = graphics::size();
        let foot = if self.occasion == Occasion::Replay { TRANSPORT_HEIGHT } else { 0.0 };
        Size { width, height: height.saturating_sub((foot * hud::scale(graphics::size())) as u16) }
    }

    fn island_zoom(&self) -> Zoom {
        let Size { width, height } = self.stage();
        Zoom::distant(width.min(height) / self.atlas.extent().side())
    }

    fn draw_battlefield(&mut self, settings: &Settings) {
        if !self.camera.zoom().has_art() {
            return self.atlas.spread(&self.camera);
        }
        let mut objects = ObjectList::in_liveries(&self.scene, &Liveries::of(&self.scene));
        objects.set_palette(palette(settings));
        self.battlefield.look_through(self.camera);
        self.battlefield.repaint(&self.scene.known_map, &objects);
        self.battlefield.upload();
        self.battlefield.draw();
    }

    fn draw_hud(&mut self, settings: &Settings, ring: Option<&RingStatus>) {
        let viewing = Viewing {
            scene: &self.scene,
            is_stale: self.is_stale,
            occasion: self.occasion,
            subject: self.operator.subject(),
            seat: self.operator.seat(),
            camera: &self.camera,
            screen: graphics::size(),
            stage: self.stage(),
            ring,
            settings,
            history: &self.history,
            extent: self.atlas.extent(),
            panel: self.panel,
            shows_scores: self.shows_scores,
            keys: &|| Legend(remote::legend(settings, ring.is_some())),
            hint_opacity: fading(self.hint_ends),
        };
        self.hud.draw_for_onlooker(&viewing, palette(settings), &self.atlas);
        if let Some(pointer) = self.pointer {
            self.hud.highlight(pointer);
        }
    }
}

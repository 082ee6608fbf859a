//! A spectator's view of a game, live or in a replay: the cameras, and their HUD.

mod camera;
mod director;
mod input;
mod keys;
mod smoother;
#[cfg(test)]
pub mod test_scenes;
mod zoom_level;

use std::time::{Duration, Instant};

use bolo_core::scene::{Phase, Scene, ViewOptions};
use bolo_runtime::RingStatus;
use bolo_store::settings::Settings;
use bolo_view::{Camera, ObjectList, Point, SideStyles, Size, Zoom};

use self::camera::SpectatorCamera;
pub use self::camera::{CameraTarget, pillbox, tank};
use self::input::MouseDrag;
use self::keys::SpectatorKeys;
use self::zoom_level::ZoomLevel;
use crate::battlefield::Battlefield;
use crate::controls::Panel;
use crate::events::InputEvent;
use crate::graphics;
use crate::hud::{self, ChatHistory, Hud, KeyLegend, SpectatorHudState, TerrainTexture};
use crate::play::{fading, palette};

const HINT_DURATION: Duration = Duration::from_secs(20);
/// The height of a replay's transport bar, in HUD units.
const TRANSPORT_HEIGHT: f32 = 64.0;

/// Whether a spectator watches a running game or a recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpectateMode {
    Live,
    Replay,
}

/// The live game or the replay that a spectator's scenes come from.
pub struct SceneSource<'a> {
    pub look: &'a dyn Fn(ViewOptions) -> Scene,
    pub ring: Option<&'a RingStatus>,
}

/// Turns the window's events into camera moves, and draws the battlefield and the HUD.
pub struct SpectatorView {
    mode: SpectateMode,
    /// The last scene drawn, which keys and clicks refer to.
    scene: Scene,
    /// The world is being fetched again, and the scene is from before.
    is_stale: bool,
    camera: SpectatorCamera,
    zoom_level: ZoomLevel,
    /// The target to return to from the whole map.
    before_whole_map: CameraTarget,
    view: Camera,
    battlefield: Battlefield,
    hud: Hud,
    terrain: TerrainTexture,
    history: ChatHistory,
    keys: SpectatorKeys,
    pointer: Option<Point>,
    drag: Option<MouseDrag>,
    panel: Option<Panel>,
    shows_scores: bool,
    hint_ends: Instant,
    last_frame: Instant,
    last_wheel: Instant,
    wants_menu: bool,
}

/// A spectator's keys, each with what it does.
pub fn keys(settings: &Settings, mode: SpectateMode) -> Vec<(String, &'static str)> {
    let entries = keys::legend(settings, mode == SpectateMode::Live).into_iter();
    entries.map(|(caps, meaning)| (caps.join(" "), meaning)).collect()
}

impl SpectatorView {
    pub fn new(mode: SpectateMode) -> Self {
        let (now, battlefield) = (Instant::now(), Battlefield::new());
        Self {
            mode,
            scene: Scene::default(),
            is_stale: false,
            camera: SpectatorCamera::default(),
            zoom_level: ZoomLevel::default(),
            before_whole_map: CameraTarget::default(),
            view: *battlefield.camera(),
            battlefield,
            hud: Hud::new(),
            terrain: TerrainTexture::new(),
            history: ChatHistory::default(),
            keys: SpectatorKeys::default(),
            pointer: None,
            drag: None,
            panel: None,
            shows_scores: true,
            hint_ends: now + HINT_DURATION,
            last_frame: now,
            last_wheel: now,
            wants_menu: false,
        }
    }

    /// The last scene drawn. Its sounds are those heard at the camera.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Whether the viewer has asked for the menu since the last call.
    pub fn take_menu_request(&mut self) -> bool {
        std::mem::take(&mut self.wants_menu)
    }

    /// Forgets the past, after a replay has jumped in time.
    pub fn reset(&mut self) {
        self.camera.reset();
        self.history = ChatHistory::default();
    }

    /// Draws only the battlefield, for under a dialog.
    pub fn backdrop(&mut self, settings: &Settings, source: &SceneSource) {
        self.release_input();
        self.advance(settings, source);
        if !graphics::is_hidden() {
            self.draw_battlefield(settings);
        }
    }

    pub fn frame(&mut self, events: &[InputEvent], settings: &mut Settings, source: &SceneSource) {
        for &event in events {
            self.on_event(event, settings);
        }
        self.on_mouse_release();
        self.advance(settings, source);
        if !graphics::is_hidden() {
            self.draw_battlefield(settings);
            self.draw_hud(settings, source.ring);
        }
    }

    fn advance(&mut self, settings: &Settings, source: &SceneSource) {
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        let mut options = ViewOptions::default();
        options.ear = Some(self.camera.centre());
        options.sees_under_forest = self.mode == SpectateMode::Replay;
        self.set_scene((source.look)(options));
        if matches!(self.scene.phase, Phase::Joining | Phase::Lobby) {
            self.hint_ends = now + HINT_DURATION;
        }
        self.pan(settings, elapsed);
        self.camera.update(&self.scene, self.terrain.extent().centre(), elapsed.into());
        self.place_camera();
    }

    fn set_scene(&mut self, scene: Scene) {
        self.is_stale = scene.phase == Phase::Joining && self.scene.phase != Phase::Joining;
        if self.is_stale {
            self.scene.sounds.clear();
            return;
        }
        if scene.phase == Phase::Lobby {
            self.camera.reset();
        }
        self.scene = scene;
        self.terrain.update(&self.scene.known_map);
        self.history.update(&self.scene, self.panel == Some(Panel::Messages));
    }

    fn place_camera(&mut self) {
        let zoom = match (self.camera.target(), self.camera.seat()) {
            (CameraTarget::WholeMap, _) | (CameraTarget::Auto, None) => self.whole_map_zoom(),
            _ => self.zoom_level.zoom(self.viewport()),
        };
        // The middle of the picture is that of the viewport, though the map runs on under the bar.
        let middle = Camera::new(self.camera.centre(), zoom, self.viewport());
        let Size { width, height } = graphics::size();
        let centre = middle.position_at(Point { x: (width / 2).into(), y: (height / 2).into() });
        self.view = Camera::new(centre, zoom, graphics::size());
    }

    /// The window, less a replay's transport bar.
    fn viewport(&self) -> Size {
        let Size { width, height } = graphics::size();
        let foot = if self.mode == SpectateMode::Replay { TRANSPORT_HEIGHT } else { 0.0 };
        Size { width, height: height.saturating_sub((foot * hud::scale(graphics::size())) as u16) }
    }

    fn whole_map_zoom(&self) -> Zoom {
        let Size { width, height } = self.viewport();
        Zoom::distant(width.min(height) / self.terrain.extent().side())
    }

    fn draw_battlefield(&mut self, settings: &Settings) {
        if !self.view.zoom().has_art() {
            return self.terrain.draw_full_window(&self.view);
        }
        let mut objects = ObjectList::with_side_styles(&self.scene, &SideStyles::of(&self.scene));
        objects.set_palette(palette(settings));
        self.battlefield.set_camera(self.view);
        self.battlefield.repaint(&self.scene.known_map, &objects);
        self.battlefield.upload();
        self.battlefield.draw();
    }

    fn draw_hud(&mut self, settings: &Settings, ring: Option<&RingStatus>) {
        let state = SpectatorHudState {
            scene: &self.scene,
            is_stale: self.is_stale,
            mode: self.mode,
            target: self.camera.target(),
            seat: self.camera.seat(),
            camera: &self.view,
            screen: graphics::size(),
            viewport: self.viewport(),
            ring,
            settings,
            history: &self.history,
            extent: self.terrain.extent(),
            panel: self.panel,
            shows_scores: self.shows_scores,
            keys: &|| KeyLegend(keys::legend(settings, ring.is_some())),
            hint_opacity: fading(self.hint_ends),
        };
        self.hud.draw_for_spectator(&state, palette(settings), &self.terrain);
        if let Some(pointer) = self.pointer {
            self.hud.highlight(pointer);
        }
    }
}

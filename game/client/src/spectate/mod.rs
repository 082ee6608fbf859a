//! A spectator's view of a game, live or in a replay: the cameras, and their HUD.

mod keys;

use std::time::Duration;

use bolo_core::peer::RingStatus;
use bolo_core::scene::{Phase, Scene, ViewOptions};
use bolo_store::settings::Settings;
use bolo_view::{ObjectList, Point, Rect, SideStyles, Size};
use macroquad::input::{MouseButton, is_mouse_button_down};
use web_time::Instant;

use self::keys::SpectatorKeys;
use crate::battlefield::{Battlefield, palette};
use crate::camera::{CameraRig, CameraTarget, Framing};
use crate::controls::{Action, Compass, Panel, WheelLimiter};
use crate::events::InputEvent;
use crate::graphics;
use crate::hud::{
    self, ChatHistory, ClickTarget, Hud, KeyLegend, SpectateMode, SpectatorHudState, TerrainTexture,
};
use crate::touch::{self, Gesture, Gestures, Touch};

const HINT_DURATION: Duration = Duration::from_secs(20);

/// In HUD units a second.
const PAN_SPEED: f64 = 800.0;
/// A press that moves less than this many HUD units is a click.
const DRAG_THRESHOLD: f32 = 5.0;
/// Zoomed out, a click picks what is within this many HUD units.
const PICKING_RADIUS: f32 = 14.0;
const TOUCH_PICKING_RADIUS: f32 = 24.0;

/// What the left mouse button is doing while it is down.
#[derive(Clone, Copy)]
enum MouseDrag {
    /// Pressed on the battlefield at this pixel: not yet a drag or a click.
    Press(Point),
    Drag(Point),
    /// Dragging on the minimap, whose terrain fills this rectangle.
    Minimap(Rect),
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
    rig: CameraRig,
    battlefield: Battlefield,
    hud: Hud,
    terrain: TerrainTexture,
    history: ChatHistory,
    keys: SpectatorKeys,
    pointer: Option<Point>,
    drag: Option<MouseDrag>,
    gestures: Gestures,
    panel: Option<Panel>,
    /// How many times the open panel's page has been turned.
    page: usize,
    shows_scores: bool,
    hint_ends: Instant,
    last_frame: Instant,
    wheel: WheelLimiter,
    wants_menu: bool,
}

/// A spectator's keys, each with what it does.
pub fn keys(settings: &Settings, mode: SpectateMode) -> Vec<(String, &'static str)> {
    let entries = keys::legend(settings, mode == SpectateMode::Live).into_iter();
    entries.map(|(caps, meaning)| (caps.join(" "), meaning)).collect()
}

impl SpectatorView {
    pub fn new(mode: SpectateMode) -> Self {
        let (now, terrain) = (Instant::now(), TerrainTexture::new());
        Self {
            mode,
            scene: Scene::default(),
            is_stale: false,
            rig: CameraRig::new(framing(mode, &terrain)),
            battlefield: Battlefield::new(),
            hud: Hud::new(),
            terrain,
            history: ChatHistory::default(),
            keys: SpectatorKeys::default(),
            pointer: None,
            drag: None,
            gestures: Gestures::default(),
            panel: None,
            page: 0,
            shows_scores: true,
            hint_ends: now + HINT_DURATION,
            last_frame: now,
            wheel: WheelLimiter::default(),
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
        self.rig.follower.reset();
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
        let options = ViewOptions {
            ear: Some(self.rig.follower.centre()),
            side: None,
            sees_under_forest: self.mode == SpectateMode::Replay,
        };
        self.set_scene((source.look)(options));
        if matches!(self.scene.phase, Phase::Joining | Phase::Lobby) {
            self.hint_ends = now + HINT_DURATION;
        }
        self.gestures.end_frame(elapsed.into());
        self.pan_with_keys(settings, elapsed);
        self.rig.update(&self.scene, framing(self.mode, &self.terrain), elapsed.into());
    }

    fn set_scene(&mut self, scene: Scene) {
        self.is_stale = scene.phase == Phase::Joining && self.scene.phase != Phase::Joining;
        if self.is_stale {
            self.scene.sounds.clear();
            return;
        }
        if scene.phase == Phase::Lobby {
            self.rig.follower.reset();
        }
        self.scene = scene;
        self.terrain.update(&self.scene.known_map);
        self.history.update(&self.scene, self.panel == Some(Panel::Messages));
    }

    fn on_event(&mut self, event: InputEvent, settings: &mut Settings) {
        match event {
            InputEvent::Pointed(at) => self.on_pointer_move(at),
            InputEvent::Clicked(at) => self.on_click(at, settings),
            InputEvent::Wheel { up } if self.panel == Some(Panel::Messages) => {
                self.history.scroll(up, 1)
            }
            InputEvent::Wheel { up } if self.wheel.take_step(Instant::now()) => {
                self.rig.zoom(up, self.pointer);
            }
            InputEvent::Touch(touch) => self.on_touch(touch, settings),
            InputEvent::FocusLost => self.release_input(),
            _ => {
                if let Some(action) = self.keys.on_event(event, &settings.bindings) {
                    touch::set_in_use(false);
                    self.on_action(action, settings);
                }
            }
        }
    }

    fn release_input(&mut self) {
        (self.keys, self.pointer, self.drag) = (SpectatorKeys::default(), None, None);
        self.gestures = Gestures::default();
    }

    fn on_touch(&mut self, touch: Touch, settings: &mut Settings) {
        self.pointer = None;
        match self.gestures.on_touch(touch, self.hud.touch_target_at(touch.at)) {
            Some(Gesture::Tap(at)) => {
                let radius = TOUCH_PICKING_RADIUS * touch::pixels_per_point();
                self.rig.pick(&self.scene, at, radius.into());
            }
            Some(Gesture::Press(action)) => self.on_button(action, settings),
            Some(Gesture::Drag(by)) => self.rig.pan((-by.x).into(), (-by.y).into()),
            Some(Gesture::Pinch { about, zoom: Some(is_in), .. }) => {
                self.rig.zoom(is_in, Some(about))
            }
            Some(Gesture::Pinch { .. }) | None => {}
        }
    }

    fn on_button(&mut self, action: Action, settings: &mut Settings) {
        match action {
            Action::Scroll(way) => self.history.scroll(way == Compass::North, ChatHistory::PAGE),
            _ => self.on_action(action, settings),
        }
    }

    fn on_mouse_release(&mut self) {
        if !is_mouse_button_down(MouseButton::Left)
            && let Some(MouseDrag::Press(at)) = self.drag.take()
        {
            let radius = f64::from(PICKING_RADIUS * hud::scale(graphics::size()));
            self.rig.pick(&self.scene, at, radius);
        }
    }

    fn pan_with_keys(&mut self, settings: &Settings, elapsed: Duration) {
        let (east, south) = self.keys.pan_direction(&settings.bindings);
        if (east, south) != (0, 0) {
            let speed = PAN_SPEED * f64::from(hud::scale(graphics::size()));
            let stride = speed * elapsed.as_secs_f64();
            self.rig.pan(stride * f64::from(east), stride * f64::from(south));
        }
    }

    fn on_action(&mut self, action: Action, settings: &mut Settings) {
        let (follower, scene) = (&mut self.rig.follower, &self.scene);
        match action {
            Action::Follow(seat) => follower.set_target(CameraTarget::Tank(seat)),
            Action::DropMine | Action::SightOut | Action::NextTool => {
                follower.next_tank(scene, true)
            }
            Action::SightIn | Action::PreviousTool => follower.next_tank(scene, false),
            Action::NextPillbox => follower.next_pillbox(scene),
            Action::TankView => follower.set_target(CameraTarget::Auto),
            Action::TogglePanel(Panel::Map) => self.rig.toggle_whole_map(),
            Action::ZoomIn | Action::ZoomOut => self.rig.zoom(action == Action::ZoomIn, None),
            Action::TogglePanel(Panel::Scores) if touch::is_in_use() => self.toggle(Panel::Scores),
            Action::TogglePanel(Panel::Scores) => self.shows_scores ^= true,
            Action::ToggleMinimap => settings.show_minimap ^= true,
            Action::ToggleNames => settings.show_names ^= true,
            Action::TogglePanel(Panel::Messages) => self.toggle(Panel::Messages),
            Action::TogglePanel(Panel::Ring) if self.mode == SpectateMode::Live => {
                self.toggle(Panel::Ring)
            }
            Action::TogglePanel(Panel::Keys) => {
                self.hint_ends = Instant::now();
                self.toggle(Panel::Keys);
            }
            Action::NextPage => self.page += 1,
            Action::OpenMenu => self.wants_menu = true,
            Action::Escape => self.wants_menu = self.panel.take().is_none(),
            _ => {}
        }
    }

    fn toggle(&mut self, panel: Panel) {
        self.page = 0;
        self.panel = Some(panel).filter(|_| self.panel != Some(panel));
    }

    fn on_click(&mut self, at: Point, settings: &mut Settings) {
        match self.hud.target_at(at) {
            _ if let Some(frame) = self.hud.minimap_at(at) => {
                self.drag = Some(MouseDrag::Minimap(frame))
            }
            ClickTarget::Button(action) => self.on_button(action, settings),
            ClickTarget::Map if self.scene.phase != Phase::Joining => {
                self.drag = Some(MouseDrag::Press(at))
            }
            ClickTarget::Map | ClickTarget::Panel => {}
        }
        self.on_pointer_move(at);
    }

    fn on_pointer_move(&mut self, at: Point) {
        self.pointer = Some(at);
        let threshold = (DRAG_THRESHOLD * hud::scale(graphics::size())) as i32;
        match self.drag {
            Some(MouseDrag::Press(from))
                if (at.x - from.x).abs().max((at.y - from.y).abs()) < threshold => {}
            Some(MouseDrag::Press(from) | MouseDrag::Drag(from)) => {
                self.drag = Some(MouseDrag::Drag(at));
                self.rig.pan((from.x - at.x).into(), (from.y - at.y).into());
            }
            Some(MouseDrag::Minimap(frame)) => {
                self.rig.follower.move_to(self.terrain.extent().to_map(at, frame))
            }
            None => {}
        }
    }

    fn draw_battlefield(&mut self, settings: &Settings) {
        let camera = self.rig.camera();
        if !camera.zoom().has_art() {
            return self.terrain.draw_full_window(&camera);
        }
        let mut objects = ObjectList::with_side_styles(&self.scene, &SideStyles::of(&self.scene));
        objects.set_palette(palette(settings));
        self.battlefield.set_camera(camera);
        self.battlefield.repaint(&self.scene.known_map, &objects);
        self.battlefield.upload();
        self.battlefield.draw();
    }

    fn draw_hud(&mut self, settings: &Settings, ring: Option<&RingStatus>) {
        let state = SpectatorHudState {
            scene: &self.scene,
            is_stale: self.is_stale,
            mode: self.mode,
            target: self.rig.follower.target(),
            seat: self.rig.follower.seat(),
            camera: &self.rig.camera(),
            screen: graphics::size(),
            viewport: viewport(self.mode),
            ring,
            settings,
            history: &self.history,
            extent: self.terrain.extent(),
            panel: self.panel,
            page: self.page,
            shows_scores: self.shows_scores,
            keys: &|| KeyLegend(keys::legend(settings, ring.is_some())),
            hint_opacity: hud::opacity_until(self.hint_ends),
        };
        self.hud.draw_for_spectator(&state, palette(settings), &self.terrain);
        if let Some(pointer) = self.pointer {
            self.hud.highlight(pointer);
        }
    }
}

/// The window, less a replay's playback bar.
fn viewport(mode: SpectateMode) -> Size {
    let screen = graphics::size();
    let bar = match mode {
        SpectateMode::Live => 0.0,
        SpectateMode::Replay => crate::playback_bar_size::in_pixels(),
    };
    Size { height: screen.height.saturating_sub(bar as u16), ..screen }
}

fn framing(mode: SpectateMode, terrain: &TerrainTexture) -> Framing {
    let (map_centre, map_side) = (terrain.extent().centre(), terrain.extent().side());
    Framing { screen: graphics::size(), viewport: viewport(mode), map_centre, map_side }
}

//! A player's view of a game: the battlefield, the HUD over it, and the controls.

use std::time::Duration;

use bolo_core::input::{Input, Tool};
use bolo_core::scene::{Phase, Scene};
use bolo_core::session::Session;
use bolo_core::units::Square;
use bolo_runtime::GameHandle;
use bolo_store::settings::Settings;
use bolo_view::{Camera, ObjectList, Point, Rect, Size};
use macroquad::input::KeyCode;
use web_time::Instant;

use crate::battlefield::{Battlefield, palette};
use crate::controls::{Action, Compass, ControlRequest, Controls, Panel, WheelLimiter};
use crate::events::InputEvent;
use crate::fog::FogMask;
use crate::hit_marker::HitMarker;
use crate::hud::{
    self, BuildCursor, ChatHistory, ClickTarget, Hud, PlayerHudState, TerrainTexture,
};
use crate::meter::{FrameMeter, SquareCounts, Stopwatch};
use crate::touch::{self, Gesture, Gestures, Touch, TouchTarget, stick};
use crate::{aiming_line, graphics};

const HINT_DURATION: Duration = Duration::from_secs(60);
/// Shorter, since the hint takes the place of news on a small screen.
const TOUCH_HINT_DURATION: Duration = Duration::from_secs(15);
const ESTIMATE_DURATION: Duration = Duration::from_secs(4);

/// Turns the window's events into a tank's input, advances the game and draws it.
pub struct PlayerView {
    game: GameHandle,
    controls: Controls,
    gestures: Gestures,
    tutorial_prompt: Option<Rect>,
    /// Whether the tutorial wants the aiming line, whatever the settings say.
    is_learning_to_aim: bool,
    battlefield: Battlefield,
    fog: FogMask,
    hit_marker: HitMarker,
    hud: Hud,
    terrain: TerrainTexture,
    history: ChatHistory,
    /// The last scene drawn, which keys and clicks refer to.
    scene: Scene,
    pointer: Option<Point>,
    opened: Instant,
    last_frame: Instant,
    wheel: WheelLimiter,
    /// When the mouse was last used, or the tool changed.
    last_pointed: Instant,
    /// The builder's latest job. That it cannot be done twice is no news, until the player clicks again.
    last_ordered: Option<(Tool, Square)>,
    wants_hint: bool,
    wants_menu: bool,
    shows_meter: bool,
    meter: FrameMeter,
}

impl PlayerView {
    pub fn new(game: GameHandle) -> Self {
        let now = Instant::now();
        Self {
            game,
            controls: Controls::default(),
            gestures: Gestures::default(),
            tutorial_prompt: None,
            is_learning_to_aim: false,
            battlefield: Battlefield::new(),
            fog: FogMask::new(),
            hit_marker: HitMarker::default(),
            hud: Hud::new(),
            terrain: TerrainTexture::new(),
            history: ChatHistory::default(),
            scene: Scene::default(),
            pointer: None,
            opened: now,
            last_frame: now,
            wheel: WheelLimiter::default(),
            last_pointed: now,
            last_ordered: None,
            wants_hint: true,
            wants_menu: false,
            shows_meter: false,
            meter: FrameMeter::new(),
        }
    }

    pub fn game(&self) -> &GameHandle {
        &self.game
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn controls(&self) -> &Controls {
        &self.controls
    }

    pub fn camera(&self) -> &Camera {
        self.battlefield.camera()
    }

    pub fn hide_hint(&mut self) {
        self.wants_hint = false;
    }

    /// Says where the tutorial's prompt is, for the HUD to keep clear of, and whether it is about aiming.
    pub fn set_tutorial_prompt(&mut self, prompt: Option<Rect>, is_aiming: bool) {
        (self.tutorial_prompt, self.is_learning_to_aim) = (prompt, is_aiming);
    }

    /// Whether the player has asked for the menu since the last call.
    pub fn take_menu_request(&mut self) -> bool {
        std::mem::take(&mut self.wants_menu)
    }

    /// Moves the game on with no keys held, and draws only the battlefield, for under a dialog.
    pub fn backdrop(&mut self, settings: &Settings) {
        self.controls.release_all();
        self.gestures = Gestures::default();
        self.advance(Input::default(), false);
        if self.scene.phase == Phase::Lobby {
            self.battlefield.look_from_afar(self.terrain.extent().centre());
            // The hint's minute begins with the game.
            self.opened = Instant::now();
        }
        if !graphics::is_hidden() {
            self.draw_battlefield(None, settings);
        }
    }

    /// Moves the game on, and draws it.
    pub fn frame(&mut self, events: &[InputEvent], settings: &mut Settings) {
        let (stopwatch, tool, camera) = (Stopwatch::start(), self.controls.tool, *self.camera());
        for &event in events {
            self.on_event(event);
        }
        self.controls.sync_settings(settings);
        settings.hint_done |= self.wants_hint
            && (self.controls.has_closed_hint
                || self.gestures.drag().is_some()
                || Instant::now() > self.hint_ends());
        if self.controls.tool != tool {
            self.last_pointed = Instant::now();
        }
        for request in self.controls.take_requests() {
            self.on_request(request);
        }
        let input = match touch::is_in_use() {
            true => stick::input(&self.gestures, &self.scene, self.last_frame.elapsed().into()),
            false => self.controls.input(),
        };
        self.advance(input, self.shows_hint(settings));
        if graphics::is_hidden() {
            return;
        }

        let cursor = self.cursor();
        let squares = self.draw_battlefield(cursor, settings);
        if settings.aiming_line || self.is_learning_to_aim {
            aiming_line::draw(&self.scene, self.camera());
        }
        self.draw_hud(cursor, settings);
        self.meter.count(stopwatch.stop(squares, camera == *self.camera()));
    }

    fn advance(&mut self, input: Input, shows_hint: bool) {
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        let before = std::mem::replace(&mut self.scene, self.game.frame(input));
        self.hit_marker.update(&before, &self.scene);

        let screen = graphics::size();
        let field = Size { height: screen.height - hud::hint_height(screen, shows_hint), ..screen };
        self.battlefield.update_camera(
            &self.scene,
            self.controls.scrolling(),
            field,
            elapsed.into(),
        );
        self.controls.end_frame(&self.scene);
        self.last_ordered = self.scene.me.as_ref().and_then(|me| me.order).or(self.last_ordered);
        self.gestures.end_frame(elapsed.into());
        self.terrain.update(&self.scene.known_map);
        self.history.update(&self.scene, self.is_reading());
    }

    fn shows_hint(&self, settings: &Settings) -> bool {
        self.wants_hint && !settings.hint_done
    }

    fn hint_ends(&self) -> Instant {
        self.opened + if touch::is_in_use() { TOUCH_HINT_DURATION } else { HINT_DURATION }
    }

    fn is_reading(&self) -> bool {
        self.controls.panel == Some(Panel::Messages)
    }

    fn on_event(&mut self, event: InputEvent) {
        if self.is_reading() && self.scroll_history(event) {
            return;
        }
        self.controls.pointed = self.pointer.and_then(|at| self.square_at(at));
        let (controls, scene) = (&mut self.controls, &self.scene);
        controls.on_event(event, scene);
        match event {
            InputEvent::Pointed(at) => {
                (self.pointer, self.last_pointed) = (Some(at), Instant::now())
            }
            InputEvent::Clicked(at) => self.on_click(at),
            InputEvent::Wheel { up } if self.wheel.take_step(Instant::now()) => {
                controls.on_action(if up { Action::ZoomIn } else { Action::ZoomOut }, scene);
            }
            InputEvent::Touch(touch) => self.on_touch(touch),
            InputEvent::FocusLost => (self.pointer, self.gestures) = Default::default(),
            _ => {}
        }
    }

    /// Scrolls the chat history, and says whether `event` did that.
    fn scroll_history(&mut self, event: InputEvent) -> bool {
        match event {
            InputEvent::Wheel { up } => self.history.scroll(up, 1),
            InputEvent::Pressed(key) | InputEvent::Repeated(key)
                if matches!(key, KeyCode::PageUp | KeyCode::PageDown) =>
            {
                self.history.scroll(key == KeyCode::PageUp, ChatHistory::PAGE);
            }
            _ => return false,
        }
        true
    }

    fn on_click(&mut self, at: Point) {
        self.on_event(InputEvent::Pointed(at));
        match self.hud.target_at(at) {
            ClickTarget::Button(action) => self.on_button(action),
            ClickTarget::Map | ClickTarget::Panel => self.on_place_chosen(at),
        }
    }

    fn on_touch(&mut self, touch: Touch) {
        (self.pointer, self.controls.pointed) = (None, None);
        let target = match self.hud.touch_target_at(touch.at) {
            // A finger that reaches for the on-screen keyboard must not send the builder.
            TouchTarget::Field if self.controls.entry.is_some() => TouchTarget::Nothing,
            target => target,
        };
        match self.gestures.on_touch(touch, target) {
            Some(Gesture::Tap(at)) => self.on_place_chosen(at),
            Some(Gesture::Press(action)) => self.on_button(action),
            Some(Gesture::Pinch { zoom: Some(true), .. }) => self.battlefield.zoom_in(),
            Some(Gesture::Pinch { zoom: Some(false), .. }) => self.battlefield.zoom_out(),
            Some(Gesture::Pinch { .. } | Gesture::Drag(_)) | None => {}
        }
    }

    fn on_button(&mut self, action: Action) {
        match action {
            Action::Scroll(way) => self.history.scroll(way == Compass::North, ChatHistory::PAGE),
            _ => self.controls.on_action(action, &self.scene),
        }
    }

    /// The square that shows at a pixel, on a map or on the battlefield.
    fn square_at(&self, at: Point) -> Option<Square> {
        match self.hud.full_map_at(at).or(self.hud.minimap_at(at)) {
            Some(frame) => Some(self.terrain.extent().to_map(at, frame).square()),
            None => {
                self.camera().square_at(at).filter(|_| self.hud.target_at(at) == ClickTarget::Map)
            }
        }
    }

    /// A click or a tap sends the builder, unless it is on the full map or a ping is being aimed.
    fn on_place_chosen(&mut self, at: Point) {
        let Some(square) = self.square_at(at) else { return };
        if self.controls.ping_menu.is_some() || self.hud.full_map_at(at).is_some() {
            self.controls.aim_ping(square, &self.scene);
        } else {
            self.last_ordered = None;
            self.controls.send_builder(square);
        }
    }

    fn on_request(&mut self, request: ControlRequest) {
        match request {
            ControlRequest::Game(command) => self.game.command(command),
            ControlRequest::ZoomIn => self.battlefield.zoom_in(),
            ControlRequest::ZoomOut => self.battlefield.zoom_out(),
            ControlRequest::Recentre => self.battlefield.recentre(),
            ControlRequest::ToggleOutlines => self.shows_meter ^= true,
            ControlRequest::Menu => self.wants_menu = true,
        }
    }

    fn cursor(&self) -> Option<BuildCursor> {
        let is_playing = matches!(self.scene.phase, Phase::Playing { .. });
        let pointed = || {
            let at = self.pointer.filter(|&at| self.hud.target_at(at) == ClickTarget::Map)?;
            self.camera().square_at(at)
        };
        let square = self.controls.pad_aim(&self.scene).or_else(pointed);
        let square = square
            .filter(|_| is_playing && !touch::is_in_use() && self.controls.ping_menu.is_none());
        let square = square.filter(|&it| self.scene.is_in_sight(it))?;
        let estimate = self.game.estimate_job(self.controls.tool, square);
        if estimate.is_err() && self.last_ordered == Some((self.controls.tool, square)) {
            return None;
        }
        Some(BuildCursor {
            square,
            estimate,
            opacity: hud::opacity_until(self.last_pointed + ESTIMATE_DURATION),
        })
    }

    fn draw_battlefield(
        &mut self,
        cursor: Option<BuildCursor>,
        settings: &Settings,
    ) -> SquareCounts {
        let mut objects = ObjectList::of(&self.scene);
        objects.set_palette(palette(settings));
        self.hit_marker.add_to(&mut objects, &self.scene);
        if let Some(cursor) = cursor {
            objects.point_at(cursor.square, cursor.estimate.is_ok());
        }
        if self.controls.is_sight_hidden {
            objects.hide_gunsight();
        }
        let squares = self.battlefield.repaint(&self.scene.known_map, &objects);
        self.battlefield.upload();
        self.battlefield.draw();
        let (camera, size) = (*self.camera(), self.camera().screen());
        let corners = [Point::default(), Point { x: size.width.into(), y: size.height.into() }];
        self.fog.update(self.scene.sight.as_ref());
        self.fog.draw(Rect { corner: corners[0], size }, corners.map(|it| camera.position_at(it)));
        if self.shows_meter {
            self.battlefield.outline_repainted();
        }
        squares
    }

    fn draw_hud(&mut self, cursor: Option<BuildCursor>, settings: &Settings) {
        let state = PlayerHudState {
            scene: &self.scene,
            controls: &self.controls,
            gestures: &self.gestures,
            tutorial_prompt: self.tutorial_prompt,
            camera: self.battlefield.camera(),
            screen: graphics::size(),
            cursor,
            ring: &self.game.ring(),
            is_host: !self.game.is_local() && self.game.session(Session::is_host),
            is_solo: self.game.is_local(),
            settings,
            palette: palette(settings),
            history: &self.history,
            extent: self.terrain.extent(),
            shows_hint: self.shows_hint(settings),
            tally: self.shows_meter.then_some(self.meter.last_second),
        };
        self.hud.draw(&state, &self.terrain, &self.fog);
        if let Some(pointer) = self.pointer {
            self.hud.highlight(pointer);
        }
    }
}

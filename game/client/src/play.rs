//! A game in the window: the battlefield, the HUD over it, and the controls that work them.

use std::time::{Duration, Instant};

use bolo_core::scene::{Phase, Scene};
use bolo_host::Game;
use bolo_store::settings::Settings;
use bolo_view::{ObjectList, Point};
use macroquad::input::is_quit_requested;

use crate::battlefield::Battlefield;
use crate::controls::{Action, Controls, Request};
use crate::events::Event;
use crate::hud::{Cursor, Hud, Situation, Tally, Target};
use crate::screen;

/// How long the window waits for the ring to let it go.
const LEAVING_PATIENCE: Duration = Duration::from_secs(3);
const HINT_LASTS: Duration = Duration::from_secs(60);
const QUOTE_LASTS: Duration = Duration::from_secs(4);
/// A touchpad sends a stream of small scrolls, which must not race through every zoom.
const WHEEL_REST: Duration = Duration::from_millis(150);

pub struct Play {
    game: Game,
    controls: Controls,
    battlefield: Battlefield,
    hud: Hud,
    /// The last one drawn, which is what keys and clicks are aimed at.
    scene: Scene,
    pointer: Option<Point>,
    opened: Instant,
    last_frame: Instant,
    last_wheel: Instant,
    /// When the mouse was last used, or the tool changed.
    last_pointed: Instant,
    leaving_since: Option<Instant>,
    /// Kept while the repainted squares are outlined.
    meter: Option<Meter>,
}

impl Play {
    pub fn new(game: Game) -> Self {
        let now = Instant::now();
        Self {
            game,
            controls: Controls::default(),
            battlefield: Battlefield::new(),
            hud: Hud::new(),
            scene: Scene::default(),
            pointer: None,
            opened: now,
            last_frame: now,
            last_wheel: now,
            last_pointed: now,
            leaving_since: None,
            meter: None,
        }
    }

    pub fn is_open(&self) -> bool {
        let gave_up = self.leaving_since.is_some_and(|since| since.elapsed() > LEAVING_PATIENCE);
        !self.game.has_ended() && !gave_up
    }

    /// Moves the game on, and draws it.
    pub fn frame(&mut self, events: &[Event], _settings: &mut Settings) {
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        let tool = self.controls.tool;
        for &event in events {
            self.hear(event);
        }
        if self.controls.tool != tool {
            self.last_pointed = now;
        }
        let closing = is_quit_requested().then_some(Request::Leave);
        for request in self.controls.take_requests().into_iter().chain(closing) {
            self.obey(request);
        }
        self.scene = self.game.frame(self.controls.input());
        self.battlefield.aim(&self.scene, self.controls.scrolling(), elapsed.into());
        self.controls.end_frame(&self.scene);

        let cursor = self.cursor();
        let repainted = self.draw_battlefield(cursor);
        self.draw_hud(cursor);
        if let Some(meter) = &mut self.meter {
            meter.count(repainted, now.elapsed());
        }
    }

    fn hear(&mut self, event: Event) {
        let (controls, scene) = (&mut self.controls, &self.scene);
        match event {
            Event::Pressed(key) => controls.press(key, scene),
            Event::Repeated(key) => controls.repeat(key, scene),
            Event::Released(key) => controls.release(key),
            Event::Typed(letter) => controls.write(letter),
            Event::Pointed(at) => (self.pointer, self.last_pointed) = (Some(at), Instant::now()),
            Event::Clicked(at) => self.click(at),
            Event::Wheel { up } if self.last_wheel.elapsed() > WHEEL_REST => {
                self.last_wheel = Instant::now();
                controls.act(if up { Action::ZoomIn } else { Action::ZoomOut }, scene);
            }
            Event::Wheel { .. } => {}
            Event::FocusLost => {
                controls.release_all();
                self.pointer = None;
            }
        }
    }

    fn click(&mut self, at: Point) {
        self.hear(Event::Pointed(at));
        match (self.hud.target_at(at), self.battlefield.camera().square_at(at)) {
            (Target::Button(action), _) => self.controls.act(action, &self.scene),
            (Target::Map, Some(square)) => self.controls.send_builder(square),
            (Target::Map | Target::Panel, _) => {}
        }
    }

    fn obey(&mut self, request: Request) {
        match request {
            Request::Game(command) => self.game.command(command),
            Request::ZoomIn => self.battlefield.zoom_in(),
            Request::ZoomOut => self.battlefield.zoom_out(),
            Request::Recentre => self.battlefield.recentre(),
            Request::ToggleOutlines => self.meter = self.meter.is_none().then(Meter::new),
            Request::Leave if self.leaving_since.is_some() => {}
            Request::Leave => {
                self.game.leave();
                self.leaving_since = Some(Instant::now());
            }
        }
    }

    fn cursor(&self) -> Option<Cursor> {
        let is_playing = matches!(self.scene.phase, Phase::Playing { .. });
        let at = self.pointer.filter(|&at| is_playing && self.hud.target_at(at) == Target::Map)?;
        let square = self.battlefield.camera().square_at(at)?;
        let quote = self.game.quote(self.controls.tool, square);
        Some(Cursor { square, quote, opacity: fading(self.last_pointed + QUOTE_LASTS) })
    }

    /// Says how many squares were repainted.
    fn draw_battlefield(&mut self, cursor: Option<Cursor>) -> usize {
        let mut objects = ObjectList::of(&self.scene);
        if let Some(cursor) = cursor {
            objects.point_at(cursor.square, cursor.quote.is_ok());
        }
        if self.controls.is_sight_hidden {
            objects.hide_gunsight();
        }
        let repainted = self.battlefield.update(&self.scene.chart, &objects);
        self.battlefield.draw();
        if self.meter.is_some() {
            self.battlefield.outline_repainted();
        }
        repainted
    }

    fn draw_hud(&mut self, cursor: Option<Cursor>) {
        let is_newcomer = !self.controls.knows_the_keys;
        self.hud.draw(&Situation {
            scene: &self.scene,
            controls: &self.controls,
            camera: self.battlefield.camera(),
            screen: screen::size(),
            cursor,
            ring: &self.game.ring(),
            is_leaving: self.leaving_since.is_some(),
            hint_opacity: if is_newcomer { fading(self.opened + HINT_LASTS) } else { 0.0 },
            tally: self.meter.as_ref().map(|meter| meter.last_second),
        });
        if let Some(pointer) = self.pointer {
            self.hud.highlight(pointer);
        }
    }
}

/// The opacity of something that fades through its last second.
fn fading(end: Instant) -> f32 {
    end.duration_since(Instant::now()).as_secs_f32().min(1.0)
}

/// Adds up the cost of drawing, a second at a time.
struct Meter {
    since: Instant,
    this_second: Tally,
    last_second: Tally,
}

impl Meter {
    fn new() -> Self {
        Self { since: Instant::now(), this_second: Tally::default(), last_second: Tally::default() }
    }

    fn count(&mut self, squares: usize, work: Duration) {
        self.this_second.frames += 1;
        self.this_second.squares += squares;
        self.this_second.work += work;
        if self.since.elapsed() >= Duration::from_secs(1) {
            *self = Self { last_second: self.this_second, ..Self::new() };
        }
    }
}

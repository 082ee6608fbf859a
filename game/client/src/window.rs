//! The window and its frame loop.

use std::time::{Duration, Instant};

use bolo_core::scene::{Phase, Scene};
use bolo_host::Game;
use bolo_view::tank_portrait;
use macroquad::input::{is_quit_requested, mouse_wheel, prevent_quit};
use macroquad::miniquad::conf::{Conf, Icon, Platform};

use crate::battlefield::Battlefield;
use crate::hud::{Exit, Hud, Situation, Tally};
use crate::keys::{Command, Keys};
use crate::screen;

/// Caps the frame rate at 125 a second, where the display does not.
const SHORTEST_FRAME: Duration = Duration::from_millis(8);
/// How long the window waits for the ring to let it go.
const LEAVING_PATIENCE: Duration = Duration::from_secs(3);
const HELP_AT_FIRST: Duration = Duration::from_secs(60);
/// A touchpad sends a stream of small scrolls, which must not race through every zoom.
const WHEEL_REST: Duration = Duration::from_millis(150);

/// Shows `game` in a window until the player leaves or the game ends. Call it once, on the main
/// thread, after [`check_display`](crate::check_display).
pub fn run(game: Game) {
    macroquad::Window::from_config(configuration(), async move {
        prevent_quit();
        let mut window = Window::new(game);
        while window.is_open() {
            window.frame();
            macroquad::window::next_frame().await;
            std::thread::sleep(SHORTEST_FRAME.saturating_sub(window.last_frame.elapsed()));
        }
    });
}

fn configuration() -> Conf {
    fn icon<const BYTES: usize>() -> [u8; BYTES] {
        let portrait = tank_portrait((BYTES / 4).isqrt() as u16);
        std::array::from_fn(|byte| portrait.rgba()[byte])
    }
    Conf {
        window_title: "Bolo".to_owned(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        icon: Some(Icon { small: icon(), medium: icon(), big: icon() }),
        platform: Platform { linux_wm_class: "bolo", ..Platform::default() },
        ..Conf::default()
    }
}

struct Window {
    game: Game,
    battlefield: Battlefield,
    hud: Hud,
    last_frame: Instant,
    last_wheel: Instant,
    exit: Exit,
    help: Help,
    /// Kept while the repainted squares are outlined.
    meter: Option<Meter>,
}

impl Window {
    fn new(game: Game) -> Self {
        let now = Instant::now();
        Self {
            game,
            battlefield: Battlefield::new(),
            hud: Hud::new(),
            last_frame: now,
            last_wheel: now,
            exit: Exit::Staying,
            help: Help::Until(now + HELP_AT_FIRST),
            meter: None,
        }
    }

    fn is_open(&self) -> bool {
        let gave_up = matches!(self.exit, Exit::Since(t) if t.elapsed() > LEAVING_PATIENCE);
        !self.game.has_ended() && !gave_up
    }

    fn frame(&mut self) {
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        let keys = Keys::read();
        let scene = self.game.frame(keys.input());
        for command in keys.commands().chain(self.wheel()) {
            self.obey(command, &scene);
        }
        if is_quit_requested() {
            self.leave();
        }

        let repainted = self.battlefield.update(&scene, elapsed.into());
        self.battlefield.draw();
        if self.meter.is_some() {
            self.battlefield.outline_repainted();
        }
        self.hud.draw(&Situation {
            scene: &scene,
            camera: self.battlefield.camera(),
            screen: screen::size(),
            is_reconnecting: self.game.ring().reconnecting,
            exit: self.exit,
            help_opacity: self.help.opacity(),
            tally: self.meter.as_ref().map(|meter| meter.last_second),
        });
        if let Some(meter) = &mut self.meter {
            meter.count(repainted, now.elapsed());
        }
    }

    fn wheel(&mut self) -> Option<Command> {
        let (_, up) = mouse_wheel();
        (up != 0.0 && self.last_wheel.elapsed() > WHEEL_REST).then(|| {
            self.last_wheel = Instant::now();
            if up > 0.0 { Command::ZoomIn } else { Command::ZoomOut }
        })
    }

    fn obey(&mut self, command: Command, scene: &Scene) {
        let is_over = matches!(scene.phase, Phase::Over { .. });
        match (command, self.exit) {
            (Command::ZoomIn, _) => self.battlefield.zoom_in(),
            (Command::ZoomOut, _) => self.battlefield.zoom_out(),
            (Command::ToggleHelp, _) => self.help = self.help.toggled(),
            (Command::ToggleOutlines, _) => {
                self.meter = self.meter.is_none().then(Meter::new);
            }
            (Command::Escape, Exit::Staying) if is_over => self.leave(),
            (Command::Escape, Exit::Staying) => self.exit = Exit::Asking,
            (Command::Escape, Exit::Asking) => self.exit = Exit::Staying,
            (Command::Confirm, Exit::Asking) => self.leave(),
            (Command::Escape | Command::Confirm, _) => {}
        }
    }

    fn leave(&mut self) {
        if !matches!(self.exit, Exit::Since(_)) {
            self.game.leave();
            self.exit = Exit::Since(Instant::now());
        }
    }
}

/// Whether the list of keys shows.
#[derive(Clone, Copy)]
enum Help {
    Until(Instant),
    Shown,
    Hidden,
}

impl Help {
    /// It fades through its last second.
    fn opacity(self) -> f32 {
        match self {
            Self::Until(end) => end.duration_since(Instant::now()).as_secs_f32().min(1.0),
            Self::Shown => 1.0,
            Self::Hidden => 0.0,
        }
    }

    fn toggled(self) -> Self {
        if self.opacity() > 0.0 { Self::Hidden } else { Self::Shown }
    }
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

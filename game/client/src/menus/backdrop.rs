//! What is behind the menus: a match between bots, which plays while the title shows.

use std::path::Path;
use std::time::Duration;

use bolo_bots::new_pilot;
use bolo_core::bot::Skill;
use bolo_core::bot_match::{BotMatch, Entrant};
use bolo_core::scene::{Scene, ViewOptions};
use bolo_core::units::Square;
use bolo_core::world::Options;
use bolo_store::maps;
use bolo_store::settings::Settings;
use bolo_view::{Camera, ObjectList, Palette, Point, SideStyles, Zoom};
use macroquad::prelude::{self as quad, Color};
use web_time::Instant;

use crate::battlefield::{Battlefield, palette};
use crate::camera::TargetFollower;
use crate::graphics;
use crate::task::Task;

const SEA: Color = Color::from_hex(0x17406b);
const MAP: &str = "toll-bridge";
const BOTS: usize = 6;
const SQUARES_HIGH: u16 = 15;
const TICK: Duration = Duration::from_millis(20);
/// Played unseen, so that the tanks have met.
const OPENING_TICKS: usize = 1000;
/// A slower frame slows the match, rather than making the next frame slower still.
const MAX_FRAME: Duration = Duration::from_millis(100);
/// With no input for this long the match stops, so that a window that is left open uses no processor.
const IDLE_LIMIT: Duration = Duration::from_secs(45);

#[derive(Default)]
pub struct Backdrop {
    /// Started apart, so that the first frame does not wait for it.
    starting: Option<Task<Option<BotMatch>>>,
    battle: Option<Battle>,
    is_moving: bool,
}

struct Battle {
    bot_match: BotMatch,
    scene: Scene,
    follower: TargetFollower,
    battlefield: Battlefield,
    palette: Palette,
    played_to: Instant,
    last_input: Instant,
}

impl Backdrop {
    pub fn is_starting(&self) -> bool {
        self.starting.is_some()
    }

    pub fn is_moving(&self) -> bool {
        self.is_moving
    }

    /// Moves the match on, and draws it.
    pub fn play(&mut self, has_input: bool, settings: &Settings) {
        self.start();
        let Some(battle) = &mut self.battle else { return quad::clear_background(SEA) };
        if has_input {
            battle.last_input = Instant::now();
        }
        battle.palette = palette(settings);
        self.is_moving = battle.last_input.elapsed() < IDLE_LIMIT && !graphics::is_hidden();
        if self.is_moving {
            battle.advance();
        }
        battle.draw(self.is_moving);
    }

    /// Draws the match as it stands.
    pub fn draw(&mut self) {
        self.start();
        self.is_moving = false;
        self.battle
            .as_mut()
            .map_or_else(|| quad::clear_background(SEA), |battle| battle.draw(false));
    }

    fn start(&mut self) {
        if let Some(started) = self.starting.take_if(|task| task.is_finished()) {
            self.battle = started.join().flatten().map(Battle::new);
        } else if self.starting.is_none()
            && self.battle.as_ref().is_none_or(|it| it.bot_match.is_over())
        {
            self.starting = Some(Task::spawn(start_match));
        }
    }
}

fn start_match() -> Option<BotMatch> {
    let (map, options) =
        (maps::load(Path::new(MAP)).ok()?, Options { teams: 2, ..Options::default() });
    let entrants = (0..BOTS).map(|_| Entrant::Bot(Skill::Hard)).collect();
    let mut bot_match = BotMatch::new(&map, options, fastrand::u64(..), entrants, new_pilot);
    for _ in 0..OPENING_TICKS {
        bot_match.step();
    }
    Some(bot_match)
}

impl Battle {
    fn new(bot_match: BotMatch) -> Self {
        let (now, (scene, follower, palette)) = (Instant::now(), Default::default());
        let battlefield = Battlefield::new();
        let mut battle = Self {
            bot_match,
            scene,
            follower,
            battlefield,
            palette,
            played_to: now,
            last_input: now,
        };
        battle.look(Duration::ZERO);
        battle
    }

    fn advance(&mut self) {
        let now = Instant::now();
        let before = self.played_to.max(now.checked_sub(MAX_FRAME).unwrap_or(self.played_to));
        self.played_to = before;
        while self.played_to + TICK <= now {
            self.bot_match.step();
            self.played_to += TICK;
        }
        self.look(self.played_to - before);
    }

    fn look(&mut self, elapsed: Duration) {
        let options = ViewOptions { sees_under_forest: true, ..ViewOptions::default() };
        self.scene = self.bot_match.session_mut().overview(options);
        self.follower.update(&self.scene, Square::new(128, 128), elapsed.into());
    }

    fn draw(&mut self, is_moving: bool) {
        if !is_moving {
            // They would hang in the air.
            self.scene.shells.clear();
            self.scene.effects.clear();
        }
        let size = graphics::size();
        let zoom = Zoom::new((size.height.min(size.width) / SQUARES_HIGH / 4 * 4).max(12));
        // The action is to the right of the title's buttons.
        let left = Point { x: i32::from(size.width) / 3, y: i32::from(size.height) / 2 };
        let centre = Camera::new(self.follower.centre(), zoom, size).position_at(left);
        self.battlefield.set_camera(Camera::new(centre, zoom, size));
        let mut objects = ObjectList::with_side_styles(&self.scene, &SideStyles::of(&self.scene));
        objects.set_palette(self.palette);
        self.battlefield.repaint(&self.scene.known_map, &objects);
        self.battlefield.upload();
        self.battlefield.draw();
    }
}

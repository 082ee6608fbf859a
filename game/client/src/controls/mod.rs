//! Turns keys and buttons into what they ask of the game and the window. Needs no window.

mod action;
mod line;
pub mod lookout;

use std::collections::HashSet;

use bolo_core::ids::SeatSet;
use bolo_core::input::{Command, Input, Tool};
use bolo_core::rules::tank;
use bolo_core::scene::{Phase, Player, Scene};
use bolo_core::units::{GameTime, Square};
use macroquad::input::KeyCode;

pub use self::action::{Action, Compass};
pub use self::line::{Circle, Line, Purpose};

/// What the controls cannot do for themselves.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Game(Command),
    ZoomIn,
    ZoomOut,
    Recentre,
    ToggleOutlines,
    Leave,
}

/// The one large card that is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Players,
    Keys,
    Leaving,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Preferences {
    pub auto_slowdown: bool,
    /// The gunsight hides when it is pushed past its longest range.
    pub hiding_sight: bool,
}

#[derive(Default)]
pub struct Controls {
    pub tool: Tool,
    pub panel: Option<Panel>,
    /// While there is one, it takes every key.
    pub line: Option<Line>,
    pub circle: Circle,
    pub chosen: SeatSet,
    pub preferences: Preferences,
    pub is_sight_hidden: bool,
    /// The list of keys has been opened, so the hint for newcomers can go.
    pub knows_the_keys: bool,
    /// The last thing that the controls had to tell the player, and when.
    pub notice: Option<(GameTime, &'static str)>,
    /// Those whose request for an alliance has been waved away.
    ignored: SeatSet,
    held: HashSet<KeyCode>,
    /// Those that went down since the last frame, and may be up again already.
    tapped: HashSet<KeyCode>,
    requests: Vec<Request>,
}

impl Controls {
    pub fn press(&mut self, key: KeyCode, scene: &Scene) {
        if self.line.is_some() {
            return self.edit(key, scene);
        }
        self.held.insert(key);
        self.tapped.insert(key);
        if self.panel == Some(Panel::Leaving) && is_enter(key) {
            self.requests.push(Request::Leave);
        } else if let Some(action) = Action::of(key) {
            self.act(action, scene);
        }
    }

    pub fn repeat(&mut self, key: KeyCode, scene: &Scene) {
        let repeats = match self.line {
            Some(_) => key == KeyCode::Backspace,
            None => self.held.contains(&key) && Action::of(key) == Some(Action::SightOut),
        };
        if repeats {
            self.press(key, scene);
        }
    }

    pub fn release(&mut self, key: KeyCode) {
        self.held.remove(&key);
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }

    pub fn write(&mut self, letter: char) {
        if let Some(line) = &mut self.line {
            line.push(letter);
        }
    }

    pub fn send_builder(&mut self, square: Square) {
        self.command(Command::Build(self.tool, square));
    }

    pub fn act(&mut self, action: Action, scene: &Scene) {
        match action {
            Action::Accelerate | Action::Brake | Action::Left | Action::Right => {}
            Action::Fire | Action::DropMine => {}
            Action::SightIn => self.is_sight_hidden = false,
            Action::SightOut => {
                let is_out = scene.me.as_ref().is_some_and(|me| me.gunsight >= tank::GUNSIGHT_MAX);
                self.is_sight_hidden |= is_out && self.preferences.hiding_sight;
            }
            Action::Scroll(way) => {
                if let Some(pillbox) = lookout::towards(scene, way) {
                    self.command(Command::View(Some(pillbox)));
                }
            }
            Action::Choose(tool) => self.tool = tool,
            Action::NextPillbox => match lookout::next(scene) {
                None => self.tell(scene, "You have no pillbox to look out from"),
                pillbox => self.command(Command::View(pillbox)),
            },
            Action::TankView => {
                self.requests.extend([Request::Game(Command::View(None)), Request::Recentre]);
            }
            Action::ZoomIn => self.requests.push(Request::ZoomIn),
            Action::ZoomOut => self.requests.push(Request::ZoomOut),
            Action::Chat => self.open_line(Purpose::Message),
            Action::Rename => self.open_line(Purpose::Name),
            Action::TogglePlayers => self.toggle(Panel::Players),
            Action::ToggleHelp => {
                self.knows_the_keys = true;
                self.toggle(Panel::Keys);
            }
            Action::ToggleOutlines => self.requests.push(Request::ToggleOutlines),
            Action::ToggleAutoSlowdown => {
                self.preferences.auto_slowdown ^= true;
                let told = ["Auto-slowdown is off", "Auto-slowdown is on"];
                self.tell(scene, told[usize::from(self.preferences.auto_slowdown)]);
            }
            Action::ToggleHidingSight => {
                self.preferences.hiding_sight ^= true;
                self.is_sight_hidden = false;
                let told = ["The gunsight always shows", "The gunsight hides when pushed past 7"];
                self.tell(scene, told[usize::from(self.preferences.hiding_sight)]);
            }
            Action::Escape => self.escape(scene),
            Action::Address(circle) => self.address(circle),
            Action::ToggleRecipient(seat) => {
                let flip =
                    if self.chosen.contains(seat) { SeatSet::without } else { SeatSet::with };
                self.chosen = flip(self.chosen, seat);
                self.circle = Circle::Chosen;
            }
            Action::RequestAlliance(whom) => self.command(Command::RequestAlliance(whom)),
            Action::AcceptAlliance(seat) => self.command(Command::AcceptAlliance(seat)),
            Action::IgnoreRequest(seat) => self.ignored = self.ignored.with(seat),
            Action::LeaveAlliance => self.command(Command::LeaveAlliance),
        }
    }

    /// A tap that began and ended between two frames counts as held for one.
    pub fn input(&self) -> Input {
        let mut input = Input::default();
        input.accelerate = self.is_held(Action::Accelerate);
        input.brake = self.is_held(Action::Brake);
        if self.preferences.auto_slowdown && input.accelerate == input.brake {
            (input.accelerate, input.brake) = (false, true);
        }
        input.left = self.is_held(Action::Left);
        input.right = self.is_held(Action::Right);
        input.fire = self.is_held(Action::Fire);
        input.drop_mine = self.is_held(Action::DropMine);
        input.sight_out = self.is_held(Action::SightOut);
        input.sight_in = self.is_held(Action::SightIn);
        input
    }

    pub fn scrolling(&self) -> impl Iterator<Item = Compass> {
        Compass::ALL.into_iter().filter(|&way| self.is_held(Action::Scroll(way)))
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Forgets this frame's taps, and whatever it knew of players and requests that have gone.
    pub fn end_frame(&mut self, scene: &Scene) {
        self.tapped.clear();
        self.chosen = self.chosen.shared_with(scene.players.iter().map(|p| p.seat).collect());
        self.ignored = self.ignored.shared_with(suitors(scene).map(|p| p.seat).collect());
    }

    /// A player whose request to join the viewer's side is still to be answered.
    pub fn suitor<'a>(&self, scene: &'a Scene) -> Option<&'a Player> {
        suitors(scene).find(|player| !self.ignored.contains(player.seat))
    }

    fn is_held(&self, action: Action) -> bool {
        self.held.union(&self.tapped).any(|&key| Action::of(key) == Some(action))
    }

    fn command(&mut self, command: Command) {
        self.requests.push(Request::Game(command));
    }

    fn tell(&mut self, scene: &Scene, text: &'static str) {
        self.notice = Some((scene.now, text));
    }

    fn toggle(&mut self, panel: Panel) {
        self.panel = (self.panel != Some(panel)).then_some(panel);
    }

    fn escape(&mut self, scene: &Scene) {
        match self.panel {
            Some(_) => self.panel = None,
            None if matches!(scene.phase, Phase::Over { .. }) => self.requests.push(Request::Leave),
            None if lookout::current(scene).is_some() => self.act(Action::TankView, scene),
            None => self.panel = Some(Panel::Leaving),
        }
    }

    fn open_line(&mut self, purpose: Purpose) {
        self.release_all();
        self.line.take_if(|line| line.purpose != purpose);
        self.line.get_or_insert_with(|| Line::new(purpose));
    }

    fn address(&mut self, circle: Circle) {
        self.circle = circle;
        if circle == Circle::Chosen && self.chosen.is_empty() {
            self.panel = Some(Panel::Players);
        }
    }

    fn edit(&mut self, key: KeyCode, scene: &Scene) {
        let Some(line) = &mut self.line else { return };
        match key {
            KeyCode::Backspace => _ = line.text.pop(),
            KeyCode::Escape => self.line = None,
            KeyCode::Tab if line.purpose == Purpose::Message => self.circle = self.circle.next(),
            _ if is_enter(key) => match line.command(self.circle.audience(self.chosen)) {
                Some(Command::Say(..))
                    if self.circle == Circle::Chosen && self.chosen.is_empty() =>
                {
                    self.address(Circle::Chosen);
                    self.tell(scene, "Tick the players who are to get it");
                }
                command => {
                    self.line = None;
                    self.requests.extend(command.map(Request::Game));
                }
            },
            _ => {}
        }
    }
}

fn is_enter(key: KeyCode) -> bool {
    matches!(key, KeyCode::Enter | KeyCode::KpEnter)
}

/// Those who ask to join the viewer's side: a scene shows no other requests but the viewer's own.
fn suitors(scene: &Scene) -> impl Iterator<Item = &Player> {
    scene.players.iter().filter(|player| player.asks.is_some() && !player.allegiance.is_friendly())
}

#[cfg(test)]
mod tests;

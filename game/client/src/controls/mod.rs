//! Turns keys and buttons into what they ask of the game and the window. Needs no window.

mod action;
mod devices;
mod line;
pub mod lookout;
mod pads;
mod preferences;
mod triggers;

use std::collections::HashSet;

use bolo_core::allegiance::Allegiance;
use bolo_core::ids::SeatSet;
use bolo_core::input::{Command, Input, Tool};
use bolo_core::rules::tank;
use bolo_core::scene::{Player, Scene};
use bolo_core::units::{GameTime, Square};
use bolo_store::settings::{Bindings, Trigger};
use macroquad::input::KeyCode;

pub use self::action::{Action, Compass};
pub use self::devices::{key_trigger, mouse_trigger};
pub use self::line::{Circle, Line, Purpose};
pub use self::pads::Pads;
pub use self::preferences::Preferences;

/// What the controls cannot do for themselves.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Game(Command),
    ZoomIn,
    ZoomOut,
    Recentre,
    ToggleOutlines,
    Menu,
}

/// The one large card that is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Panel {
    Players,
    Keys,
    Map,
    Scores,
    Messages,
    Ring,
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
    bindings: Bindings,
    /// The preferences as the settings last had them.
    followed: Preferences,
    /// A pad was used more lately than the keys or the mouse.
    is_on_pad: bool,
    held: HashSet<Trigger>,
    /// Those that went down since the last frame, and may be up again already.
    tapped: HashSet<Trigger>,
    requests: Vec<Request>,
}

impl Controls {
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
            Action::Fire | Action::DropMine | Action::Follow(_) => {}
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
            Action::NextTool => self.step_tool(1),
            Action::PreviousTool => self.step_tool(Tool::ALL.len() - 1),
            Action::BuildAtSight => {
                if let Some(square) = gunsight(scene) {
                    self.send_builder(square);
                }
            }
            Action::AcceptSuitor => {
                if let Some(suitor) = self.suitor(scene) {
                    self.command(Command::AcceptAlliance(suitor.seat));
                }
            }
            Action::ToggleMap => self.toggle(Panel::Map),
            Action::ToggleScores => self.toggle(Panel::Scores),
            Action::ToggleMessages => self.toggle(Panel::Messages),
            Action::ToggleRing => self.toggle(Panel::Ring),
            Action::ToggleMinimap => self.preferences.show_minimap ^= true,
            Action::ToggleNames => self.preferences.show_names ^= true,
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
            Action::OpenMenu => self.requests.push(Request::Menu),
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
        // Never while a message is being typed, which must not turn public unnoticed.
        if self.line.is_none() && self.is_addressed_to_nobody(scene) {
            self.circle = Circle::Everyone;
        }
    }

    fn is_addressed_to_nobody(&self, scene: &Scene) -> bool {
        match self.circle {
            Circle::Everyone | Circle::Nearby => false,
            Circle::Allies => !has_allies(scene),
            Circle::Chosen => self.chosen.is_empty(),
        }
    }

    /// A player whose request to join the viewer's side is still to be answered.
    pub fn suitor<'a>(&self, scene: &'a Scene) -> Option<&'a Player> {
        suitors(scene).find(|player| !self.ignored.contains(player.seat))
    }

    fn command(&mut self, command: Command) {
        self.requests.push(Request::Game(command));
    }

    fn tell(&mut self, scene: &Scene, text: &'static str) {
        self.notice = Some((scene.now, text));
    }

    fn step_tool(&mut self, by: usize) {
        self.tool = Tool::ALL[(self.tool as usize + by) % Tool::ALL.len()];
    }

    fn toggle(&mut self, panel: Panel) {
        self.panel = (self.panel != Some(panel)).then_some(panel);
    }

    fn escape(&mut self, scene: &Scene) {
        match self.panel {
            Some(_) => self.panel = None,
            None if lookout::current(scene).is_some() => self.act(Action::TankView, scene),
            None => self.requests.push(Request::Menu),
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
            KeyCode::Tab if line.purpose == Purpose::Message => {
                self.circle = self.circle.next();
                if self.circle == Circle::Allies && !has_allies(scene) {
                    self.circle = self.circle.next();
                }
            }
            KeyCode::Enter | KeyCode::KpEnter => {
                match line.command(self.circle.audience(self.chosen)) {
                    Some(Command::Say(..))
                        if self.circle == Circle::Chosen && self.chosen.is_empty() =>
                    {
                        self.address(Circle::Chosen);
                        self.tell(scene, "Tick the players who are to get it");
                    }
                    Some(Command::Say(..))
                        if self.circle == Circle::Allies && !has_allies(scene) =>
                    {
                        self.tell(scene, "You have no allies now: Tab chooses who is to get it");
                    }
                    command => {
                        self.line = None;
                        self.requests.extend(command.map(Request::Game));
                    }
                }
            }
            _ => {}
        }
    }
}

pub fn has_allies(scene: &Scene) -> bool {
    scene.players.iter().any(|player| player.allegiance == Allegiance::Ally)
}

fn gunsight(scene: &Scene) -> Option<Square> {
    scene.me.as_ref().map(|me| me.position.moved(me.heading, me.gunsight).square())
}

/// Those who ask to join the viewer's side: a scene shows no other requests but the viewer's own.
fn suitors(scene: &Scene) -> impl Iterator<Item = &Player> {
    scene.players.iter().filter(|player| player.asks.is_some() && !player.allegiance.is_friendly())
}

#[cfg(test)]
mod tests;

//! Turns keys and buttons into what they ask of the game and the window. Needs no window.

mod action;
pub mod pillbox_view;
mod ping_menu;
mod text_entry;
mod toggles;
mod triggers;
mod wheel;

use std::collections::HashSet;

use bolo_core::allegiance::Allegiance;
use bolo_core::ids::SeatSet;
use bolo_core::input::{Command, Input, PingKind, Tool};
use bolo_core::scene::{Player, Scene};
use bolo_core::units::{GameTime, Square};
use bolo_store::settings::{Bindings, KeyboardLayout, Trigger};
use macroquad::input::KeyCode;

pub use self::action::{Action, Compass};
pub use self::ping_menu::PingMenu;
pub use self::text_entry::{EntryPurpose, Recipients, TextEntry};
pub use self::toggles::Toggles;
pub use self::wheel::WheelLimiter;
use crate::touch_mode;

/// What the controls ask their owner to do to the game or the window.
#[derive(Clone, Debug, PartialEq)]
pub enum ControlRequest {
    Game(Command),
    ZoomIn,
    ZoomOut,
    Recentre,
    ToggleOutlines,
    Menu,
}

/// A large HUD panel. At most one is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Panel {
    Alliances,
    Keys,
    Map,
    Scores,
    Messages,
    Ring,
}

/// A player's input state: held keys, the chosen tool, the open panel and the text being typed.
#[derive(Default)]
pub struct Controls {
    pub tool: Tool,
    pub panel: Option<Panel>,
    /// How many times the open panel's page has been turned.
    pub page: usize,
    /// The text being typed. While there is any, it takes every key.
    pub entry: Option<TextEntry>,
    /// While it is open, the tools' keys choose from it.
    pub ping_menu: Option<PingMenu>,
    /// The square under the pointer, on the battlefield or a map.
    pub pointed: Option<Square>,
    pub recipients: Recipients,
    pub chosen: SeatSet,
    pub toggles: Toggles,
    pub is_sight_hidden: bool,
    /// By its cross, by opening the whole list of keys, or by typing, which needs the room.
    pub has_closed_hint: bool,
    /// The last notice for the player, and when it was raised.
    pub notice: Option<(GameTime, &'static str)>,
    /// The players whose alliance request has been ignored.
    ignored: SeatSet,
    bindings: Bindings,
    layout: KeyboardLayout,
    /// The toggles as of the last sync with the settings.
    synced_toggles: Toggles,
    /// A pad was used more lately than the keys or the mouse.
    is_on_pad: bool,
    held: HashSet<Trigger>,
    /// The triggers that went down since the last frame, and may be up again already.
    tapped: HashSet<Trigger>,
    requests: Vec<ControlRequest>,
}

impl Controls {
    pub fn on_char(&mut self, letter: char) {
        if let Some(entry) = &mut self.entry {
            entry.push(letter);
        }
    }

    pub fn send_builder(&mut self, square: Square) {
        self.command(Command::Build(self.tool, square));
    }

    /// Opens the ping menu on this square, or moves it there.
    pub fn aim_ping(&mut self, square: Square, scene: &Scene) {
        match has_allies(scene) {
            true => self.ping_menu = Some(PingMenu::at(square, scene)),
            false => self.show_notice(scene, "Pings are for allies, and you have none"),
        }
    }

    /// What a key's action means while the ping menu is open. None if the menu has dealt with it.
    fn through_ping_menu(&mut self, action: Action) -> Option<Action> {
        let Some(menu) = &mut self.ping_menu else { return Some(action) };
        match action {
            Action::SelectTool(tool) => {
                return Some(Action::SendPing(PingKind::ALL[tool as usize]));
            }
            Action::Ping | Action::BuildAtSight => return Some(Action::SendPing(menu.chosen)),
            Action::NextTool => menu.step(1),
            Action::PreviousTool => menu.step(PingKind::ALL.len() - 1),
            _ => return Some(action),
        }
        None
    }

    pub fn on_action(&mut self, action: Action, scene: &Scene) {
        match action {
            Action::Accelerate | Action::Brake | Action::Left | Action::Right => {}
            Action::Fire | Action::DropMine | Action::Follow(_) => {}
            Action::SightIn => self.is_sight_hidden = false,
            Action::SightOut => {
                let is_out =
                    scene.me.as_ref().is_some_and(|me| me.gunsight >= scene.rules.tank.range);
                self.is_sight_hidden |= is_out && self.toggles.hiding_sight;
            }
            Action::Scroll(way) => {
                if let Some(pillbox) = pillbox_view::towards(scene, way) {
                    self.command(Command::View(Some(pillbox)));
                }
            }
            Action::SelectTool(tool) => self.tool = tool,
            Action::NextTool => self.step_tool(1),
            Action::PreviousTool => self.step_tool(Tool::ALL.len() - 1),
            Action::BuildAtSight => {
                if let Some(square) = gunsight(scene) {
                    self.send_builder(square);
                }
            }
            Action::AcceptShownRequest => {
                if let Some(alliance_request) = self.alliance_request(scene) {
                    self.command(Command::AcceptAlliance(alliance_request.seat));
                }
            }
            Action::TogglePanel(panel) => self.toggle(panel),
            Action::ToggleMinimap => self.toggles.show_minimap ^= true,
            Action::ToggleNames => self.toggles.show_names ^= true,
            Action::NextPillbox => match pillbox_view::next(scene) {
                None => self.show_notice(scene, "You have no pillbox to look out from"),
                pillbox => self.command(Command::View(pillbox)),
            },
            Action::TankView => {
                self.requests
                    .extend([ControlRequest::Game(Command::View(None)), ControlRequest::Recentre]);
            }
            Action::ZoomIn => self.requests.push(ControlRequest::ZoomIn),
            Action::ZoomOut => self.requests.push(ControlRequest::ZoomOut),
            Action::Chat => self.open_entry(EntryPurpose::Message),
            Action::Ping if self.ping_menu.is_some() => self.ping_menu = None,
            Action::Ping => {
                if let Some(square) = self.pointed.filter(|_| !self.is_on_pad).or(gunsight(scene)) {
                    self.aim_ping(square, scene);
                }
            }
            Action::SendPing(kind) => {
                if let Some(menu) = self.ping_menu.take() {
                    self.command(menu.command(kind, scene));
                }
            }
            Action::Rename => self.open_entry(EntryPurpose::Name),
            Action::ToggleOutlines => self.requests.push(ControlRequest::ToggleOutlines),
            Action::ToggleAutoSlowdown => {
                self.toggles.auto_slowdown ^= true;
                let told = ["Auto-slowdown is off", "Auto-slowdown is on"];
                self.show_notice(scene, told[usize::from(self.toggles.auto_slowdown)]);
            }
            Action::ToggleHidingSight => {
                self.toggles.hiding_sight ^= true;
                self.is_sight_hidden = false;
                let told = ["The gunsight always shows", "The gunsight hides when pushed past 7"];
                self.show_notice(scene, told[usize::from(self.toggles.hiding_sight)]);
            }
            Action::Escape => self.escape(scene),
            Action::OpenMenu => self.requests.push(ControlRequest::Menu),
            Action::SendEntry => self.on_entry_key(KeyCode::Enter, scene),
            Action::CancelEntry => self.on_entry_key(KeyCode::Escape, scene),
            Action::NextRecipients => self.on_entry_key(KeyCode::Tab, scene),
            Action::CloseHint => self.has_closed_hint = true,
            Action::NextPage => self.page += 1,
            Action::SetRecipients(recipients) => self.set_recipients(recipients),
            Action::ToggleRecipient(seat) => {
                let flip =
                    if self.chosen.contains(seat) { SeatSet::without } else { SeatSet::with };
                self.chosen = flip(self.chosen, seat);
                self.recipients = Recipients::Chosen;
            }
            Action::RequestAlliance(whom) => self.command(Command::RequestAlliance(whom)),
            Action::AcceptAlliance(seat) => self.command(Command::AcceptAlliance(seat)),
            Action::IgnoreRequest(seat) => self.ignored = self.ignored.with(seat),
            Action::LeaveAlliance => self.command(Command::LeaveAlliance),
        }
    }

    /// A tap that began and ended between two frames counts as held for one.
    pub fn input(&self) -> Input {
        let (accelerate, brake) = (self.is_held(Action::Accelerate), self.is_held(Action::Brake));
        let slows_down = self.toggles.auto_slowdown && accelerate == brake;
        Input {
            accelerate: accelerate && !slows_down,
            brake: brake || slows_down,
            left: self.is_held(Action::Left),
            right: self.is_held(Action::Right),
            fire: self.is_held(Action::Fire),
            drop_mine: self.is_held(Action::DropMine),
            sight_out: self.is_held(Action::SightOut),
            sight_in: self.is_held(Action::SightIn),
        }
    }

    pub fn scrolling(&self) -> impl Iterator<Item = Compass> {
        Compass::ALL.into_iter().filter(|&way| self.is_held(Action::Scroll(way)))
    }

    pub fn take_requests(&mut self) -> Vec<ControlRequest> {
        std::mem::take(&mut self.requests)
    }

    /// Forgets this frame's taps, and whatever it knew of players and requests that have gone.
    pub fn end_frame(&mut self, scene: &Scene) {
        self.tapped.clear();
        self.chosen = self.chosen.shared_with(scene.players.iter().map(|p| p.seat).collect());
        self.ignored = self.ignored.shared_with(alliance_requests(scene).map(|p| p.seat).collect());
        // Never while a message is being typed, which must not turn public unnoticed.
        if self.entry.is_none() && self.is_addressed_to_nobody(scene) {
            self.recipients = Recipients::Everyone;
        }
    }

    fn is_addressed_to_nobody(&self, scene: &Scene) -> bool {
        match self.recipients {
            Recipients::Everyone | Recipients::Nearby => false,
            Recipients::Allies => !has_allies(scene),
            Recipients::Chosen => self.chosen.is_empty(),
        }
    }

    /// A player whose request to join the viewer's side is still to be answered.
    pub fn alliance_request<'a>(&self, scene: &'a Scene) -> Option<&'a Player> {
        alliance_requests(scene).find(|player| !self.ignored.contains(player.seat))
    }

    fn command(&mut self, command: Command) {
        self.requests.push(ControlRequest::Game(command));
    }

    fn show_notice(&mut self, scene: &Scene, text: &'static str) {
        self.notice = Some((scene.now, text));
    }

    fn step_tool(&mut self, by: usize) {
        self.tool = Tool::ALL[(self.tool as usize + by) % Tool::ALL.len()];
    }

    fn toggle(&mut self, panel: Panel) {
        self.page = 0;
        self.has_closed_hint |= panel == Panel::Keys;
        self.panel = (self.panel != Some(panel)).then_some(panel);
    }

    fn escape(&mut self, scene: &Scene) {
        match self.panel {
            _ if self.ping_menu.is_some() => self.ping_menu = None,
            Some(_) => self.panel = None,
            None if pillbox_view::current(scene).is_some() => {
                self.on_action(Action::TankView, scene)
            }
            None => self.requests.push(ControlRequest::Menu),
        }
    }

    fn open_entry(&mut self, purpose: EntryPurpose) {
        self.release_all();
        (self.ping_menu, self.has_closed_hint) = (None, true);
        self.entry.take_if(|entry| entry.purpose != purpose);
        self.entry.get_or_insert_with(|| TextEntry::new(purpose));
    }

    fn set_recipients(&mut self, recipients: Recipients) {
        self.recipients = recipients;
        if recipients == Recipients::Chosen && self.chosen.is_empty() {
            self.panel = Some(Panel::Alliances);
        }
    }

    fn on_entry_key(&mut self, key: KeyCode, scene: &Scene) {
        let Some(entry) = &mut self.entry else { return };
        match key {
            KeyCode::Backspace => _ = entry.text.pop(),
            KeyCode::Escape => self.entry = None,
            KeyCode::Tab if entry.purpose == EntryPurpose::Message => {
                self.recipients = self.recipients.next();
                if self.recipients == Recipients::Allies && !has_allies(scene) {
                    self.recipients = self.recipients.next();
                }
            }
            KeyCode::Enter | KeyCode::KpEnter => {
                match entry.command(self.recipients.audience(self.chosen)) {
                    Some(Command::Say(..))
                        if self.recipients == Recipients::Chosen && self.chosen.is_empty() =>
                    {
                        self.set_recipients(Recipients::Chosen);
                        let how = match touch_mode::is_in_use() {
                            true => "Choose who is to get it with To, under Allies",
                            false => "Tick the players who are to get it",
                        };
                        self.show_notice(scene, how);
                    }
                    Some(Command::Say(..))
                        if self.recipients == Recipients::Allies && !has_allies(scene) =>
                    {
                        let why = match touch_mode::is_in_use() {
                            true => "You have no allies now: choose who is to get it",
                            false => "You have no allies now: Tab chooses who is to get it",
                        };
                        self.show_notice(scene, why);
                    }
                    command => {
                        // On a touch screen the panel covers the stick.
                        if touch_mode::is_in_use() && matches!(command, Some(Command::Say(..))) {
                            self.panel.take_if(|panel| *panel == Panel::Messages);
                        }
                        self.entry = None;
                        self.requests.extend(command.map(ControlRequest::Game));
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

/// The players who ask to join the viewer's side. The only other request in a scene is the viewer's
/// own.
fn alliance_requests(scene: &Scene) -> impl Iterator<Item = &Player> {
    scene.players.iter().filter(|player| player.asks.is_some() && !player.allegiance.is_friendly())
}

#[cfg(test)]
mod tests;

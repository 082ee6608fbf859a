//! Tells taps, drags, pinches and held buttons apart. Needs no window.

use bolo_core::units::Ticks;
use bolo_view::Point;

use super::{Touch, TouchPhase};
use crate::controls::Action;

/// A finger that moves less than this many points has not moved.
const TAP_SLOP: f32 = 10.0;
/// A finger that slides this many points off a button does not press it.
const BUTTON_SLOP: f32 = 30.0;
/// A finger that stays down for longer is resting, and not tapping.
const MAX_TAP: Ticks = Ticks::seconds(0.8);
/// A pinch zooms a step each time that the gap between its fingers changes by this factor.
const PINCH_STEP: f32 = 1.25;

/// What a finger landed on, which it belongs to until it lifts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchTarget {
    /// The battlefield, to tap, drag or pinch.
    Field,
    /// The stick at rest, which can only be dragged.
    Stick,
    Button(Action),
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Tap(Point),
    Press(Action),
    /// One finger moved by so many pixels.
    Drag(Point),
    /// Two fingers moved `by` so many pixels, to be `about` this one.
    Pinch {
        by: Point,
        about: Point,
        /// Whether it zooms in, if it has gone far enough for a step.
        zoom: Option<bool>,
    },
}

/// Where the dragging finger landed and where it is, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drag {
    pub from: Point,
    pub to: Point,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// On the field, and so far a tap.
    Undecided,
    Dragging,
    Pinching,
    OnButton(Action),
    /// It does nothing more until it lifts.
    Spent,
}

struct Finger {
    id: u64,
    role: Role,
    path: Drag,
    down_for: Ticks,
}

/// The fingers that are down.
#[derive(Default)]
pub struct Gestures {
    fingers: Vec<Finger>,
    /// The pinch's gap at its last step, in pixels.
    pinch_gap: f32,
    /// The buttons that went down in this frame, and may be up again already.
    tapped: Vec<Action>,
}

impl Gestures {
    /// `target` matters only to a finger that lands.
    pub fn on_touch(&mut self, touch: Touch, target: TouchTarget) -> Option<Gesture> {
        match touch.phase {
            TouchPhase::Started => self.on_land(touch, target),
            TouchPhase::Moved => self.on_move(touch),
            TouchPhase::Ended => {
                let Finger { role, path: Drag { from, .. }, down_for, .. } =
                    self.remove(touch.id)?;
                let moved = distance(from, touch.at) / super::pixels_per_point();
                match role {
                    Role::Undecided if moved < TAP_SLOP && down_for < MAX_TAP => {
                        Some(Gesture::Tap(from))
                    }
                    Role::OnButton(action) if moved < BUTTON_SLOP && !acts_while_held(action) => {
                        Some(Gesture::Press(action))
                    }
                    _ => None,
                }
            }
            TouchPhase::Cancelled => self.remove(touch.id).and(None),
        }
    }

    pub fn end_frame(&mut self, elapsed: Ticks) {
        self.tapped.clear();
        for finger in &mut self.fingers {
            finger.down_for += elapsed;
        }
    }

    pub fn is_held(&self, action: Action) -> bool {
        self.tapped.contains(&action) || self.with_role(Role::OnButton(action)).next().is_some()
    }

    pub fn drag(&self) -> Option<Drag> {
        self.with_role(Role::Dragging).next().map(|finger| finger.path)
    }

    pub fn finger_count(&self) -> usize {
        self.fingers.len()
    }

    fn with_role(&self, role: Role) -> impl Iterator<Item = &Finger> {
        self.fingers.iter().filter(move |finger| finger.role == role)
    }

    fn pinch(&self) -> Option<(Point, Point)> {
        let mut places = self.with_role(Role::Pinching).map(|finger| finger.path.to);
        places.next().zip(places.next())
    }

    fn remove(&mut self, id: u64) -> Option<Finger> {
        let index = self.fingers.iter().position(|finger| finger.id == id)?;
        Some(self.fingers.remove(index))
    }

    fn on_land(&mut self, Touch { id, at, .. }: Touch, target: TouchTarget) -> Option<Gesture> {
        self.remove(id);
        let role = match target {
            TouchTarget::Field => self.role_on_field(at),
            TouchTarget::Stick if self.drag().is_none() => Role::Dragging,
            TouchTarget::Button(action) => Role::OnButton(action),
            TouchTarget::Stick | TouchTarget::Nothing => Role::Spent,
        };
        let path = Drag { from: at, to: at };
        self.fingers.push(Finger { id, role, path, down_for: Ticks::ZERO });
        let Role::OnButton(action) = role else { return None };
        self.tapped.push(action);
        acts_while_held(action).then_some(Gesture::Press(action))
    }

    /// A second finger on the field makes a pinch, unless the first is already dragging.
    fn role_on_field(&mut self, at: Point) -> Role {
        if self.pinch().is_some() {
            return Role::Spent;
        }
        let is_free = |it: &&mut Finger| matches!(it.role, Role::Undecided | Role::Pinching);
        let Some(first) = self.fingers.iter_mut().find(is_free) else { return Role::Undecided };
        first.role = Role::Pinching;
        self.pinch_gap = distance(first.path.to, at);
        Role::Pinching
    }

    fn on_move(&mut self, Touch { id, at, .. }: Touch) -> Option<Gesture> {
        let has_drag = self.drag().is_some();
        let finger = self.fingers.iter_mut().find(|finger| finger.id == id)?;
        let by = at - std::mem::replace(&mut finger.path.to, at);
        let from = finger.path.from;
        match finger.role {
            Role::Undecided if distance(from, at) >= TAP_SLOP * super::pixels_per_point() => {
                finger.role = if has_drag { Role::Spent } else { Role::Dragging };
                (!has_drag).then_some(Gesture::Drag(at - from))
            }
            Role::Dragging => Some(Gesture::Drag(by)),
            Role::Pinching => {
                let (one, other) = self.pinch()?;
                let gap = distance(one, other);
                let is_step = gap.max(self.pinch_gap) > PINCH_STEP * gap.min(self.pinch_gap);
                let zoom = is_step.then(|| std::mem::replace(&mut self.pinch_gap, gap) < gap);
                Some(Gesture::Pinch { by: halved(by), about: halved(one + other), zoom })
            }
            _ => None,
        }
    }
}

/// Any other button acts when the finger lifts.
fn acts_while_held(action: Action) -> bool {
    matches!(action, Action::Fire | Action::DropMine | Action::SightIn | Action::SightOut)
}

fn distance(one: Point, other: Point) -> f32 {
    (one.x as f32 - other.x as f32).hypot(one.y as f32 - other.y as f32)
}

fn halved(Point { x, y }: Point) -> Point {
    Point { x: x / 2, y: y / 2 }
}

//! What the keys do.

use std::collections::HashSet;

use bolo_core::input::Input;
use macroquad::input::{self, KeyCode};

/// Something asked of the window, as opposed to the tank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    ZoomIn,
    ZoomOut,
    ToggleHelp,
    ToggleOutlines,
    Escape,
    Confirm,
}

/// The keyboard as one frame finds it.
pub struct Keys {
    held: HashSet<KeyCode>,
    /// Those that went down since the last frame, and may be up again already.
    pressed: HashSet<KeyCode>,
}

impl Keys {
    pub fn read() -> Self {
        let keys = Self { held: input::get_keys_down(), pressed: input::get_keys_pressed() };
        // Typed text piles up unless it is cleared. This forgets the presses too, so it comes last.
        input::clear_input_queue();
        keys
    }

    /// A tap that began and ended between two frames counts as held for one.
    pub fn input(&self) -> Input {
        use KeyCode::*;
        let any =
            |keys: &[_]| keys.iter().any(|k| self.held.contains(k) || self.pressed.contains(k));
        let mut input = Input::default();
        input.accelerate = any(&[W, Up]);
        input.brake = any(&[S, Down]);
        input.left = any(&[A, Left]);
        input.right = any(&[D, Right]);
        input.fire = any(&[Space]);
        input.sight_out = any(&[E, PageUp]);
        input.sight_in = any(&[Q, PageDown]);
        input
    }

    pub fn commands(&self) -> impl Iterator<Item = Command> {
        self.pressed.iter().filter_map(|key| match key {
            KeyCode::Equal | KeyCode::KpAdd => Some(Command::ZoomIn),
            KeyCode::Minus | KeyCode::KpSubtract => Some(Command::ZoomOut),
            KeyCode::F1 => Some(Command::ToggleHelp),
            KeyCode::F3 => Some(Command::ToggleOutlines),
            KeyCode::Escape => Some(Command::Escape),
            KeyCode::Enter | KeyCode::KpEnter => Some(Command::Confirm),
            _ => None,
        })
    }
}

/// The keys as the help card lists them.
pub const HELP: [(&[&str], &str); 7] = [
    (&["W", "S"], "Faster, slower"),
    (&["A", "D"], "Turn (or arrows)"),
    (&["Space"], "Fire"),
    (&["Q", "E"], "Gunsight in, out"),
    (&["–", "+"], "Zoom"),
    (&["F1"], "These keys"),
    (&["Esc"], "Leave"),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_shorter_than_a_frame_still_counts() {
        let keys = Keys { held: [KeyCode::Left].into(), pressed: [KeyCode::Space].into() };
        let input = keys.input();
        assert!(input.fire && input.left && !input.right);
    }

    #[test]
    fn a_held_key_gives_its_command_once() {
        let f3 = HashSet::from([KeyCode::F3]);
        let first = Keys { held: f3.clone(), pressed: f3.clone() };
        assert!(first.commands().eq([Command::ToggleOutlines]));
        assert_eq!(Keys { held: f3, pressed: HashSet::new() }.commands().count(), 0);
    }
}

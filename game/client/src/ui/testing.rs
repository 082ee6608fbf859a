//! Menus with no window, for tests.

use egui::{Context, Event, Key, Modifiers, Pos2, RawInput, Rect, vec2};

pub struct Screen(Context, Rect);

impl Screen {
    /// The smallest that menus are laid out for.
    pub const RECT: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1280.0, 720.0));

    pub fn new() -> Self {
        Self::of_size(Self::RECT.size())
    }

    pub fn of_size(size: egui::Vec2) -> Self {
        let ctx = Context::default();
        super::install(&ctx);
        Self(ctx, Rect::from_min_size(Pos2::ZERO, size))
    }

    /// Runs a frame with these events, and two more for the layout and the focus to settle.
    pub fn send(&mut self, events: &[Event], mut show: impl FnMut(&Context)) {
        for events in [events.to_vec(), Vec::new(), Vec::new()] {
            let input = RawInput { screen_rect: Some(self.1), events, ..RawInput::default() };
            let _ = self.0.run(input, |ctx| {
                super::give_escape_to_list(ctx);
                show(ctx);
            });
        }
    }

    /// Whether all that the last frame showed is inside the window.
    pub fn is_all_in_view(&self) -> bool {
        let areas = self.0.memory(|memory| {
            let layers = memory.areas().visible_layer_ids();
            Vec::from_iter(layers.into_iter().filter_map(|layer| memory.area_rect(layer.id)))
        });
        areas.iter().all(|area| self.1.expand2(vec2(1.0, 1.0)).contains_rect(*area))
    }
}

pub fn key(key: Key) -> Event {
    let modifiers = Modifiers::NONE;
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

pub fn text(text: &str) -> Event {
    Event::Text(text.to_owned())
}

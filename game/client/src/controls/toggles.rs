//! The settings that a key turns on and off.

use bolo_store::settings::Settings;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Toggles {
    pub auto_slowdown: bool,
    /// The gunsight hides when it is pushed past its longest range.
    pub hiding_sight: bool,
    pub show_minimap: bool,
    pub show_names: bool,
}

impl Toggles {
    /// Writes to `settings` the toggles changed since `before`, and reads the rest from it.
    pub(super) fn sync(&mut self, before: Self, settings: &mut Settings) {
        for (ours, before, stored) in [
            (&mut self.auto_slowdown, before.auto_slowdown, &mut settings.auto_slowdown),
            (&mut self.hiding_sight, before.hiding_sight, &mut settings.hiding_sight),
            (&mut self.show_minimap, before.show_minimap, &mut settings.show_minimap),
            (&mut self.show_names, before.show_names, &mut settings.show_names),
        ] {
            *stored ^= *ours != before;
            *ours = *stored;
        }
    }
}

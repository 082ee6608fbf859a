//! Two fingers on the map pan and zoom it. One finger is egui's pointer, and paints.

use bolo_editor::Editor;
use egui::{pos2, vec2};

use super::viewport::Viewport;
use crate::events::InputEvent;
use crate::touch::{Gesture, Gestures, TouchTarget};

#[derive(Default)]
pub struct Fingers(Gestures);

impl Fingers {
    /// Returns whether the fingers are moving the view, and so must not paint.
    pub fn update(
        &mut self,
        events: &[InputEvent],
        pixels_per_point: f32,
        viewport: &mut Viewport,
        editor: &mut Editor,
    ) -> bool {
        let mut is_pinching = self.0.finger_count() > 1;
        for &event in events {
            let InputEvent::Touch(touch) = event else { continue };
            let gesture = self.0.on_touch(touch, TouchTarget::Field);
            is_pinching |= self.0.finger_count() > 1;
            if let Some(Gesture::Pinch { by, about, zoom }) = gesture {
                viewport.pan(vec2(by.x as f32, by.y as f32) / pixels_per_point);
                if let Some(is_in) = zoom {
                    let about = pos2(about.x as f32, about.y as f32) / pixels_per_point;
                    viewport.zoom(is_in, Some(about));
                }
            }
        }
        // The first finger began to paint before the second landed.
        if is_pinching && std::mem::take(&mut viewport.is_painting) {
            editor.cancel();
        }
        is_pinching
    }
}

//! All that lies over the battlefield: tools, gauges, panels, the ticker and banners.
//!
//! Each frame [`layout`] says which [`Widget`]s show and where. A widget is a plain value that
//! holds all it displays, so it is painted once, and its texture serves until the value changes.

mod layout;
mod style;
mod surface;
mod terrain_texture;
mod theme;
mod widgets;

use std::collections::HashMap;

use bolo_view::{Camera, Palette, Point, Rect, Size};
use macroquad::color::WHITE;
use macroquad::texture::Texture2D;
use web_time::Instant;

pub use self::layout::{
    BuildCursor, MessageColumn, PlayerHudState, SpectatorHudState, hint_height, ring_banner, scale,
    set_size,
};
use self::style::HudStyle;
use self::surface::HitArea;
pub use self::terrain_texture::TerrainTexture;
use self::widgets::Widget;
pub use self::widgets::camera_panel::SpectateMode;
pub use self::widgets::chat::sender_label;
pub use self::widgets::chat_history::ChatHistory;
pub use self::widgets::help::KeyLegend;
pub use self::widgets::scores::score_columns;
use self::widgets::touch::TouchWidget;
use crate::controls::{Action, Panel};
use crate::fog::FogMask;
use crate::touch::TouchTarget;
use crate::{fonts, graphics};

/// Draws the widgets, caches their textures, and says what a click lands on.
pub struct Hud {
    /// The style and the count of fallback fonts that the cached widgets were painted with.
    cache_key: (HudStyle, usize),
    /// The textures of the last frame's widgets.
    cache: HashMap<Widget, CachedWidget>,
    /// The parts of the last frame that take clicks, from the bottom up.
    targets: Vec<(Rect, ClickTarget)>,
    /// Where the minimap's terrain was in the last frame.
    minimap: Option<Rect>,
    /// The same for the full map.
    full_map: Option<Rect>,
    /// Where the touch stick was at rest in the last frame.
    stick: Option<Rect>,
}

/// A painted widget.
struct CachedWidget {
    texture: Texture2D,
    size: Size,
    buttons: Vec<HitArea>,
}

/// What a click would land on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClickTarget {
    Map,
    Panel,
    Button(Action),
}

impl Hud {
    pub fn new() -> Self {
        let hud = HudStyle { scale: 1.0, palette: Palette::default() };
        Self {
            cache_key: (hud, 0),
            cache: HashMap::new(),
            targets: Vec::new(),
            minimap: None,
            full_map: None,
            stick: None,
        }
    }

    pub fn target_at(&self, point: Point) -> ClickTarget {
        self.topmost(point).map_or(ClickTarget::Map, |(_, target)| target)
    }

    pub fn touch_target_at(&self, point: Point) -> TouchTarget {
        match self.topmost(point) {
            None => TouchTarget::Field,
            Some((_, ClickTarget::Button(action))) => TouchTarget::Button(action),
            Some((rect, _)) if Some(rect) == self.stick => TouchTarget::Stick,
            Some(_) if self.full_map_at(point).is_some() => TouchTarget::Field,
            Some(_) => TouchTarget::Nothing,
        }
    }

    /// The frame of the minimap's terrain, if that is what shows at `point`.
    pub fn minimap_at(&self, point: Point) -> Option<Rect> {
        let is_map = self.target_at(point) == ClickTarget::Button(Action::TogglePanel(Panel::Map));
        self.minimap.filter(|frame| is_map && frame.contains(point))
    }

    /// The same for the full map.
    pub fn full_map_at(&self, point: Point) -> Option<Rect> {
        let frame = self.full_map.filter(|frame| frame.contains(point))?;
        self.topmost(point).filter(|(over, _)| over.overlap(frame) == Some(frame)).map(|_| frame)
    }

    pub fn draw(&mut self, state: &PlayerHudState, terrain: &TerrainTexture, fog: &FogMask) {
        let PlayerHudState { palette, camera, .. } = *state;
        self.show(palette, (terrain, camera, Some(fog)), |measure| layout::widgets(state, measure));
    }

    pub fn draw_for_spectator(
        &mut self,
        state: &SpectatorHudState,
        palette: Palette,
        terrain: &TerrainTexture,
    ) {
        self.show(palette, (terrain, state.camera, None), |measure| {
            layout::spectator::widgets(state, measure)
        });
    }

    fn show(
        &mut self,
        palette: Palette,
        (terrain, camera, fog): (&TerrainTexture, &Camera, Option<&FogMask>),
        lay_out: impl FnOnce(&mut dyn FnMut(&Widget) -> Size) -> Vec<layout::PlacedWidget>,
    ) {
        let mut old = std::mem::take(&mut self.cache);
        let hud = HudStyle { scale: scale(graphics::size()), palette };
        let cache_key = (hud, fonts::fallback_count());
        if std::mem::replace(&mut self.cache_key, cache_key) != cache_key {
            old.clear();
        }
        let placed = lay_out(&mut |widget| {
            let paint = || CachedWidget::new(widget, hud);
            let cache = self.cache.entry(widget.clone());
            cache.or_insert_with(|| old.remove(widget).unwrap_or_else(paint)).size
        });
        self.targets.clear();
        (self.minimap, self.full_map, self.stick) = (None, None, None);
        for layout::PlacedWidget { widget, rect, opacity } in placed {
            let Some(CachedWidget { texture, buttons, .. }) = self.cache.get(&widget) else {
                continue;
            };
            graphics::draw(
                texture,
                Rect { corner: Point::default(), ..rect },
                rect.corner,
                opacity,
            );
            if let Some(frame) = widget.terrain_rect(rect, hud.scale) {
                terrain.draw(frame, camera, fog);
                self.full_map = self.full_map.or(widget.is_full_map().then_some(frame));
                self.minimap = self.minimap.or((widget == Widget::Minimap).then_some(frame));
            }
            self.stick = self.stick.or((widget == TouchWidget::StickAtRest.into()).then_some(rect));
            self.targets.extend(widget.takes_clicks().then_some((rect, ClickTarget::Panel)));
            self.targets.extend(buttons.iter().map(|&(area, action)| {
                (Rect { corner: rect.corner + area.corner, ..area }, ClickTarget::Button(action))
            }));
        }
    }

    /// Lights up the button under the pointer.
    pub fn highlight(&self, pointer: Point) {
        if let Some((rect, ClickTarget::Button(_))) = self.topmost(pointer) {
            graphics::tint(rect, WHITE.with_alpha(0.12));
        }
    }

    fn topmost(&self, point: Point) -> Option<(Rect, ClickTarget)> {
        self.targets.iter().copied().rfind(|(rect, _)| rect.contains(point))
    }
}

/// The opacity of something that fades through its last second, and is gone at `end`.
pub fn opacity_until(end: Instant) -> f32 {
    end.duration_since(Instant::now()).as_secs_f32().min(1.0)
}

impl CachedWidget {
    fn new(widget: &Widget, hud: HudStyle) -> Self {
        let (size, rgba, buttons) = widget.paint(hud).finish();
        Self { texture: graphics::texture(size, &rgba), size, buttons }
    }
}

//! Lays out the HUD of a touch screen, either way up. This has what players and spectators share.

mod player;
mod spectator;
#[cfg(test)]
mod tests;

use bolo_core::peer::RingStatus;
use bolo_view::{Point, Rect, Size};

use super::{Anchor, Layout, PlacedWidget, notices, point_in};
use crate::hud::widgets::notice::Notice;
use crate::hud::widgets::touch::{PanelSize, TouchWidget, thumbs};
use crate::hud::widgets::{Banner, Widget};

const MARGIN: f32 = 8.0;
const GAP: f32 = 4.0;
/// A narrower screen has no room for the tools and the buttons in one row.
const MIN_WIDE: f32 = 620.0;
/// Panels and messages keep this far from the middle of the screen, where the tank is.
const TANK_CLEARANCE: f32 = 36.0;
const MAX_MESSAGE_WIDTH: f32 = 470.0;
/// Where messages begin on a narrow screen: under the buttons, the tools and the gauges.
const NARROW_MESSAGE_TOP: f32 = 172.0;

/// Where messages go: along the bottom between the thumbs, or under the top rows if it is narrow.
#[derive(Clone, Copy)]
pub struct MessageColumn {
    /// The middle of the edge that they stack from, in pixels.
    pub start: Point,
    pub is_from_top: bool,
    /// In HUD units.
    pub width: f32,
}

impl MessageColumn {
    pub fn of(viewport: Size, scale: f32) -> Self {
        let screen_width = f32::from(viewport.width) / scale;
        let is_from_top = screen_width < MIN_WIDE;
        let (y, aside) = match is_from_top {
            true => (NARROW_MESSAGE_TOP * scale, MARGIN),
            false => (f32::from(viewport.height) - MARGIN * scale, MARGIN + thumbs::TRIGGERS_SIDE),
        };
        let start = Point { x: (viewport.width / 2).into(), y: y as i32 };
        Self { start, is_from_top, width: (screen_width - 2.0 * aside).min(MAX_MESSAGE_WIDTH) }
    }

    fn anchor(self) -> Anchor {
        Anchor { at: self.start, pivot: (0.5, if self.is_from_top { 0.0 } else { 1.0 }) }
    }

    fn notice(self, notice: Notice) -> Widget {
        TouchWidget::Notice { notice, max_width: self.width as u16 }.into()
    }
}

impl<S> Layout<'_, S> {
    /// The viewport's width and height, in HUD units.
    fn room(&self) -> (f32, f32) {
        (f32::from(self.viewport.width) / self.scale, f32::from(self.viewport.height) / self.scale)
    }

    fn is_narrow(&self) -> bool {
        self.room().0 < MIN_WIDE
    }

    fn touch_dock(&self, pivot: (f32, f32)) -> Anchor {
        let inwards = |share: f32| self.pixels(MARGIN * (1.0 - 2.0 * share));
        let shift = Point { x: inwards(pivot.0), y: inwards(pivot.1) };
        Anchor { at: point_in(self.viewport, pivot) + shift, pivot }
    }

    fn rect_at(&mut self, anchor: Anchor, widget: &Widget) -> Rect {
        let size = (self.measure)(widget);
        Rect { corner: anchor.at - point_in(size, anchor.pivot), size }
    }

    /// As [`Self::stack`], with a smaller gap.
    fn stack_closely(&mut self, anchor: &mut Anchor, widget: Widget, opacity: f32) {
        let rect = self.rect_at(*anchor, &widget);
        let step = i32::from(rect.size.height) + self.pixels(GAP);
        anchor.at.y += if anchor.pivot.1 < 0.5 { step } else { -step };
        self.placed.push(PlacedWidget { widget, rect, opacity });
    }

    fn covers_a_control(&self, rect: Rect) -> bool {
        self.placed.iter().any(|it| it.widget.takes_clicks() && it.rect.overlap(rect).is_some())
    }

    /// Stacks those of the messages that cover neither a control nor the tank.
    fn messages(&mut self, mut anchor: Anchor, messages: Vec<(Widget, f32)>) {
        let reach = self.pixels(TANK_CLEARANCE);
        let corner = point_in(self.viewport, (0.5, 0.5)) - Point { x: reach, y: reach };
        let tank = Rect { corner, size: Size::square(2 * reach as u16) };
        for (widget, opacity) in messages.into_iter().filter(|&(_, opacity)| opacity > 0.0) {
            let rect = self.rect_at(anchor, &widget);
            if rect.overlap(tank).is_none() && !self.covers_a_control(rect) {
                self.stack_closely(&mut anchor, widget, opacity);
            }
        }
    }

    /// The room for a large panel: to the left of the tank, or under it if the screen is narrow.
    /// It leaves room for the banner that says why the game has stopped.
    fn panel_room(&mut self, ring: Option<&RingStatus>) -> (Anchor, PanelSize) {
        let column = MessageColumn::of(self.viewport, self.scale);
        let banner = ring.and_then(notices::ring_banner).map(|it| column.notice(as_notice(it)));
        let below =
            banner.map_or(0.0, |it| f32::from((self.measure)(&it).height) / self.scale + GAP);
        let ((width, height), aside) = (self.room(), MARGIN + TANK_CLEARANCE);
        let (pivot, width, height) = match self.is_narrow() {
            true => ((0.5, 1.0), width - 2.0 * MARGIN, height / 2.0 - aside),
            false => ((0.0, 0.0), width / 2.0 - aside, height - 2.0 * MARGIN - below),
        };
        (
            self.touch_dock(pivot),
            (width.clamp(270.0, 440.0) as u16, height.clamp(140.0, 560.0) as u16),
        )
    }

    /// Removes whatever `widget` would lie over, since that would show through.
    fn clear_room_for(&mut self, anchor: Anchor, widget: &Widget) {
        let rect = self.rect_at(anchor, widget);
        self.placed.retain(|under| under.rect.overlap(rect).is_none());
    }
}

/// A banner would cover the tank.
fn as_notice(Banner { title, detail, colour }: Banner) -> Notice {
    Notice::new(format!("{title}. {detail}"), colour)
}

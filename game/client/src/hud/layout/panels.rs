//! Places the one large panel that is open, and the markers on a map.

use bolo_view::{Point, Rect};

use super::{Anchor, GAP, Layout, PlayerHudState};
use crate::controls::Panel;
use crate::hud::widgets::Widget;
use crate::hud::widgets::alliances::AlliancePanel;
use crate::hud::widgets::map::MapMarker;
use crate::hud::widgets::ring::RingPanel;
use crate::hud::widgets::scores::Scoreboard;
use crate::hud::widgets::{help, toolbar};

impl Layout<'_, PlayerHudState<'_>> {
    /// Places the open panel to the left, so that the tank stays in view.
    pub(super) fn panel(&mut self) {
        let PlayerHudState { scene, controls, history, ring, is_host, .. } = *self.state;
        let Some(panel) = controls.panel else { return };
        let widget = match panel {
            Panel::Alliances => {
                Widget::AlliancePanel(AlliancePanel::of(scene, controls.chosen, is_host))
            }
            Panel::Keys => Widget::Keys(help::everything(controls), help::heading(scene)),
            Panel::Map => Widget::Map,
            Panel::Scores => Widget::Scoreboard(Scoreboard::of(scene, ring)),
            Panel::Messages => Widget::ChatPanel(history.page()),
            Panel::Ring => Widget::RingPanel(RingPanel::of(ring)),
        };
        // Below the clock and one notice.
        let mut anchor = self.dock((0.0, 0.0));
        anchor.at =
            anchor.at + Point { x: self.pixels(toolbar::WIDTH + GAP), y: self.pixels(96.0) };
        // A tall panel reaches the minimap and the ticker, which would show through.
        let covered = Rect { corner: anchor.at, size: (self.measure)(&widget) };
        let is_covered = |rect: Rect| rect.overlap(covered).is_some();
        let hides_minimap =
            self.placed.iter().any(|it| it.widget == Widget::Minimap && is_covered(it.rect));
        self.placed.retain(|under| match under.widget {
            Widget::Minimap | Widget::MapMarker(_) => !hides_minimap,
            Widget::TickerItem(_) | Widget::NameTag(..) | Widget::Caption(..) => {
                !is_covered(under.rect)
            }
            _ => true,
        });
        self.place_for_player(anchor, widget);
        self.map_captions();
    }

    /// Places a widget, with its markers if it is a map, and gives its width.
    pub(super) fn place_for_player(&mut self, anchor: Anchor, widget: Widget) -> i32 {
        let PlayerHudState { scene, extent, .. } = *self.state;
        let markers = MapMarker::all(scene, widget == Widget::Map);
        self.place_with_markers(anchor, widget, extent, markers)
    }
}

//! Places the one large panel that is open, and the marks on a map.

use bolo_view::{Point, Rect};

use super::{GAP, Page, Pin, Situation};
use crate::controls::{Action, Panel};
use crate::hud::card::Card;
use crate::hud::map::Pip;
use crate::hud::players::Players;
use crate::hud::ring::Ring;
use crate::hud::scores::Scores;
use crate::hud::{help, tools};

impl Page<'_, Situation<'_>> {
    /// To the left, so that the tank stays in view.
    pub(super) fn panel(&mut self) {
        let Situation { scene, controls, history, ring, is_host, .. } = *self.situation;
        let Some(panel) = controls.panel else { return };
        let card = match panel {
            Panel::Players => Card::Players(Players::of(scene, controls.chosen, is_host)),
            Panel::Keys => Card::Keys(help::everything(controls)),
            Panel::Map => Card::Map,
            Panel::Scores => Card::Scores(Scores::of(scene)),
            Panel::Messages => Card::Messages(history.page()),
            Panel::Ring => Card::Ring(Ring::of(ring)),
        };
        // Below the clock and one notice.
        let mut pin = self.dock((0.0, 0.0));
        pin.at = pin.at + Point { x: self.pixels(tools::WIDTH + GAP), y: self.pixels(96.0) };
        // A tall panel reaches the minimap and the ticker, which would show through.
        let covered = Rect { corner: pin.at, size: (self.measure)(&card) };
        let is_covered = |rect: Rect| rect.overlap(covered).is_some();
        let hides_minimap =
            self.placed.iter().any(|it| it.card == Card::Minimap && is_covered(it.rect));
        self.placed.retain(|under| match under.card {
            Card::Minimap | Card::Pip(_) => !hides_minimap,
            Card::Item(_) | Card::Name(..) => !is_covered(under.rect),
            _ => true,
        });
        self.chart(pin, card);
    }

    /// Places a card, with its marks if it is a map, and gives its width.
    pub(super) fn chart(&mut self, pin: Pin, card: Card) -> i32 {
        let Situation { scene, extent, .. } = *self.situation;
        let pips = Pip::all(scene, card == Card::Map);
        self.plot(pin, card, extent, pips)
    }
}

pub fn toggle(panel: Panel) -> Action {
    match panel {
        Panel::Players => Action::TogglePlayers,
        Panel::Keys => Action::ToggleHelp,
        Panel::Map => Action::ToggleMap,
        Panel::Scores => Action::ToggleScores,
        Panel::Messages => Action::ToggleMessages,
        Panel::Ring => Action::ToggleRing,
    }
}

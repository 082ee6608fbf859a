//! A panel that lists players, a page at a time.

use std::sync::Arc;

use super::{HEAD, PanelSize, TouchButton, paint_buttons, titled_panel};
use crate::controls::{Action, Panel};
use crate::hud::style::HudStyle;
use crate::hud::surface::{Align, Area, Surface};
use crate::hud::theme::{self, FINGER, HudColour, PADDING};
use crate::hud::widgets::spectator_scores::emblem;
use crate::hud::widgets::status::badge;

const ROW: f32 = FINGER + 4.0;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TouchList {
    pub title: &'static str,
    pub panel: Panel,
    pub buttons: Vec<TouchButton>,
    pub rows: Vec<ListRow>,
    pub max_size: PanelSize,
    /// Counts on past the last page, and so comes round to the first.
    pub page: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ListRow {
    pub side: HudColour,
    pub name: Arc<str>,
    pub detail: String,
    pub buttons: Vec<TouchButton>,
}

/// A row's detail, from bases, pillboxes, kills and deaths.
pub fn describe_score([bases, pillboxes, kills, deaths]: [usize; 4]) -> String {
    format!("Bases {bases} · Pillboxes {pillboxes} · Kills {kills} · Deaths {deaths}")
}

impl TouchList {
    pub fn paint(&self, hud: HudStyle) -> Surface {
        let (width, max_height) = self.max_size;
        let fitting = (((f32::from(max_height) - HEAD - 4.0) / ROW) as usize).max(1);
        let pages = self.rows.len().div_ceil(fitting).max(1);
        let (page, mut buttons) = (self.page % pages, self.buttons.clone());
        if pages > 1 {
            buttons.push(TouchButton::new(format!("Page {}/{pages}", page + 1), Action::NextPage));
        }
        let height = HEAD + ROW * fitting.min(self.rows.len()) as f32 + 4.0;
        let mut surface =
            titled_panel(hud, (width, height as u16), self.title, self.panel, &buttons);
        for (place, row) in self.rows.iter().skip(page * fitting).take(fitting).enumerate() {
            let y = HEAD + ROW * place as f32;
            let area = Area { x: 4.0, y, width: f32::from(width) - 8.0, height: ROW };
            if place % 2 == 0 {
                surface.fill(area, 4.0, theme::STRIPE);
            }
            row.paint(hud, &mut surface, area);
        }
        surface
    }
}

impl ListRow {
    fn paint(&self, hud: HudStyle, surface: &mut Surface, Area { x, y, width, .. }: Area) {
        let (centre, left) = ((PADDING + 4.0, y + ROW / 2.0), 32.0);
        match self.side {
            HudColour::Side(_) | HudColour::InPlay(..) => badge(surface, centre, 6.0, self.side),
            HudColour::SideStyle(style) => emblem(surface, centre, 6.0, style, theme::MUTED),
            HudColour::Fixed(..) => {}
        }
        let room = paint_buttons(hud, surface, &self.buttons, (x + width, y + 2.0)) - left;
        for (text, style, baseline) in
            [(&*self.name, theme::STRONG, 19.0), (&*self.detail, theme::SMALL, 36.0)]
        {
            surface.text(&hud.fit(text, style, room), (left, y + baseline), Align::Left, style);
        }
    }
}

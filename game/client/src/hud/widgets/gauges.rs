//! The stocks of the tank, and of the base nearby.

use bolo_core::rules::Rules;
use bolo_core::stocks::Stocks;

use crate::hud::style::HudStyle;
use crate::hud::surface::{Align, Area, Surface};
use crate::hud::theme::{self, COLUMN_WIDTH, HudColour, PADDING};

/// A titled group of gauges.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Gauges {
    title: &'static str,
    /// Carried pillboxes, shown beside the title.
    pillboxes: u8,
    rows: Vec<Gauge>,
}

/// One labelled bar.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Gauge {
    label: &'static str,
    level: u8,
    full: u8,
    colour: HudColour,
}

impl Gauges {
    const HEAD: f32 = 32.0;
    const ROW: f32 = 21.0;

    pub fn of_tank(stocks: Stocks, pillboxes: u8, rules: &Rules) -> Self {
        // An empty gauge means one hit left.
        let armour = (stocks.armour.saturating_sub(1), rules.tank.armour - 1);
        let mut rows = rows(armour, stocks, rules.tank.capacity);
        if 4 * armour.0 <= armour.1 {
            rows[0].colour = theme::ENEMY;
        }
        let (level, full) = (stocks.wood, rules.tank.capacity);
        rows.push(Gauge { label: "Wood", level, full, colour: theme::WOOD });
        Self { title: "TANK", pillboxes, rows }
    }

    pub fn of_base(stocks: Stocks, rules: &Rules) -> Self {
        let rows = rows((stocks.armour, rules.base.capacity), stocks, rules.base.capacity);
        Self { title: "NEAREST BASE", pillboxes: 0, rows }
    }

    pub fn untitled(rows: Vec<Gauge>) -> Self {
        Self { title: "", pillboxes: 0, rows }
    }

    /// Side by side, with no title.
    pub fn paint_for_touch(&self, hud: HudStyle) -> Surface {
        const PITCH: f32 = 64.0;
        let mut surface = Surface::panel(hud, PITCH * self.rows.len() as f32 + 8.0, 34.0);
        let small = theme::TextStyle { size: 11.0, ..theme::SMALL };
        for (column, &Gauge { label, level, full, colour }) in (0u8..).zip(&self.rows) {
            let bar =
                Area { x: 8.0 + PITCH * f32::from(column), y: 21.0, width: 56.0, height: 6.0 };
            let figure = theme::NAME.coloured(if level == 0 { theme::ENEMY } else { theme::TEXT });
            surface.text(label, (bar.x, 16.0), Align::Left, small);
            surface.text(&level.to_string(), (bar.x + bar.width, 16.0), Align::Right, figure);
            surface.fill(bar, 2.0, theme::TRACK);
            let width = bar.width * f32::from(level.min(full)) / f32::from(full);
            surface.fill(Area { width, ..bar }, 2.0, colour);
        }
        surface
    }

    fn height(&self) -> f32 {
        Self::HEAD + Self::ROW * self.rows.len() as f32 + 8.0
    }

    pub fn paint(&self, hud: HudStyle) -> Surface {
        let mut surface = Surface::panel(hud, COLUMN_WIDTH, self.height());
        surface.text(self.title, (PADDING, 23.0), Align::Left, theme::HEADING);
        if self.pillboxes > 0 {
            let plural = if self.pillboxes == 1 { "" } else { "ES" };
            let text = format!("{} PILLBOX{plural}", self.pillboxes);
            let style = theme::HEADING.coloured(theme::FRIEND);
            surface.text(&text, (COLUMN_WIDTH - PADDING, 23.0), Align::Right, style);
        }
        for (row, gauge) in self.rows.iter().enumerate() {
            gauge.paint(&mut surface, Self::HEAD + Self::ROW * row as f32);
        }
        surface
    }
}

fn rows((level, full): (u8, u8), stocks: Stocks, capacity: u8) -> Vec<Gauge> {
    vec![
        Gauge { label: "Armour", level, full, colour: theme::ARMOUR },
        Gauge { label: "Shells", level: stocks.shells, full: capacity, colour: theme::SHELLS },
        Gauge { label: "Mines", level: stocks.mines, full: capacity, colour: theme::MINES },
    ]
}

impl Gauge {
    /// A gauge that holds no more than this shows each unit as a block.
    const COUNTABLE: u8 = 10;

    pub fn new(label: &'static str, level: u8, full: u8, colour: HudColour) -> Self {
        Self { label, level, full, colour }
    }

    pub fn paint(&self, surface: &mut Surface, top: f32) {
        let bar = Area { x: 70.0, y: top + 4.0, width: 88.0, height: 10.0 };
        surface.text(self.label, (PADDING, top + 14.0), Align::Left, theme::BODY);
        let style =
            theme::STRONG.coloured(if self.level == 0 { theme::ENEMY } else { theme::TEXT });
        surface.text(
            &self.level.to_string(),
            (COLUMN_WIDTH - PADDING, top + 14.0),
            Align::Right,
            style,
        );
        let unit = bar.width / f32::from(self.full);
        if self.full <= Self::COUNTABLE {
            for block in 0..self.full {
                let area = Area { x: bar.x + unit * f32::from(block), width: unit - 2.0, ..bar };
                surface.fill(
                    area,
                    2.0,
                    if block < self.level { self.colour } else { theme::TRACK },
                );
            }
        } else {
            let width = bar.width - 2.0;
            surface.fill(Area { width, ..bar }, 2.0, theme::TRACK);
            let share = f32::from(self.level.min(self.full)) / f32::from(self.full);
            surface.fill(Area { width: width * share, ..bar }, 2.0, self.colour);
        }
    }
}

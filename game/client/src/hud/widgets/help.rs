//! The hint for a newcomer's first minute, and the list of all the keys, as the player has them.

use bolo_core::input::Tool;
use bolo_core::scene::Scene;

use crate::controls::Action::{self, *};
use crate::controls::Compass::{East, North, South, West};
use crate::controls::{Controls, Panel, Toggles};
use crate::hud::style::HudStyle;
use crate::hud::surface::{Align, Area, Surface};
use crate::hud::theme::{self, PADDING};

pub const HINT_HEIGHT: f32 = 32.0;
const HEAD: f32 = 53.0;
const ROW: f32 = 25.0;
const CAP_GAP: f32 = 4.0;
/// The widest that a row's key caps may be. Longer key names are cut short.
const MAX_CAPS_WIDTH: f32 = 150.0;

const DROP_MINE: &str = "Drop a mine";

/// A widget's title, and the advice under it.
pub type Heading = (&'static str, &'static str);

const PLAIN_HEADING: Heading =
    ("TAKE EVERY BASE", "Drive onto one to claim it. Your bases refill your tank.");
const MODE_HEADING: Heading = ("KEYS", "Drive onto a base to claim it. It refills your tank.");
pub const SPECTATOR_HEADING: Heading = ("WATCHING", "The camera finds the action itself.");

/// A mode has a goal of its own, which its panel gives.
pub fn heading(scene: &Scene) -> Heading {
    if scene.mode.is_some() { MODE_HEADING } else { PLAIN_HEADING }
}

/// Rows of key caps, and what they do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct KeyLegend(pub Vec<LegendRow>);

type LegendRow = (Vec<String>, &'static str);

fn legend_row(controls: &Controls, actions: &[Action], meaning: &'static str) -> LegendRow {
    let cap = |&action| Some(controls.key_cap(action)).filter(|cap| !cap.is_empty());
    (actions.iter().map(|action| cap(action).unwrap_or("None".into())).collect(), meaning)
}

fn driving(controls: &Controls) -> Vec<LegendRow> {
    let legend_row = |actions: &[Action], meaning| legend_row(controls, actions, meaning);
    let tools = Tool::ALL.map(SelectTool);
    let mut tools = legend_row(&tools, "Choose a tool");
    if tools.0 == ["1", "2", "3", "4", "5"] {
        tools.0 = vec!["1 – 5".to_owned()];
    }
    vec![
        legend_row(&[Accelerate, Brake], "Faster, slower"),
        legend_row(&[Left, Right], "Turn"),
        legend_row(&[Fire], "Fire"),
        legend_row(&[DropMine], DROP_MINE),
        tools,
        (vec!["Click".to_owned()], "Send the builder"),
    ]
}

pub fn essentials(controls: &Controls) -> KeyLegend {
    let mut rows = driving(controls);
    rows.retain(|(_, meaning)| *meaning != DROP_MINE);
    rows.insert(3, legend_row(controls, &[TogglePanel(Panel::Keys)], "All the keys"));
    KeyLegend(rows)
}

pub fn everything(controls: &Controls) -> [KeyLegend; 2] {
    let legend_row = |actions: &[Action], meaning| legend_row(controls, actions, meaning);
    let Toggles { auto_slowdown, hiding_sight, .. } = controls.toggles;
    let slowdown = if auto_slowdown { "Auto-slowdown: on" } else { "Auto-slowdown: off" };
    let sight = if hiding_sight { "Hiding gunsight: on" } else { "Hiding gunsight: off" };
    let mut tank = driving(controls);
    tank.extend([
        legend_row(&[NextTool], "Next tool"),
        legend_row(&[BuildAtSight], "Build at the gunsight"),
        legend_row(&[SightIn, SightOut], "Gunsight in, out"),
        legend_row(&[ToggleAutoSlowdown], slowdown),
        legend_row(&[ToggleHidingSight], sight),
        legend_row(&[NextPillbox], "Next pillbox's view"),
        legend_row(&[TankView], "Back to the tank"),
        legend_row(&[Ping], "Ping for your allies"),
    ]);
    let window = vec![
        legend_row(&[North, West, South, East].map(Scroll), "Scroll the view"),
        legend_row(&[ZoomOut, ZoomIn], "Zoom"),
        legend_row(&[TogglePanel(Panel::Map)], "Map"),
        legend_row(&[ToggleMinimap], "Minimap"),
        legend_row(&[ToggleNames], "Names on tanks"),
        legend_row(&[TogglePanel(Panel::Scores)], "Scores"),
        legend_row(&[TogglePanel(Panel::Alliances)], "Alliances"),
        legend_row(&[Chat], "Write a message"),
        legend_row(&[TogglePanel(Panel::Messages)], "Earlier messages"),
        legend_row(&[TogglePanel(Panel::Ring)], "Connection"),
        legend_row(&[Rename], "Change your name"),
        legend_row(&[TogglePanel(Panel::Keys)], "These keys"),
        legend_row(&[Escape], "Close, or menu"),
    ];
    [KeyLegend(tank), KeyLegend(window)]
}

/// The hint of a player's first game: a strip under the battlefield, with as many keys as fit.
pub fn first_hint(hud: HudStyle, legend: &KeyLegend, (title, _): Heading, width: f32) -> Surface {
    let mut surface = Surface::new(hud, width, HINT_HEIGHT);
    surface.fill(Area { x: 0.0, y: 0.0, width, height: HINT_HEIGHT }, 0.0, theme::DARK);
    let gold = theme::HEADING.coloured(theme::GOLD);
    surface.text(title, (PADDING, 20.0), Align::Left, gold);
    let mut x = PADDING + hud.width(title, gold) + 18.0;
    for (caps, meaning) in &legend.0 {
        let end = x + caps_step(hud, caps) + hud.width(meaning, theme::BODY);
        if end > width - 36.0 {
            break;
        }
        for cap in caps {
            let width = cap_step(hud, cap) - CAP_GAP;
            surface.key_cap(Area { x, y: 5.0, width, height: 21.0 }, cap, false);
            x += width + CAP_GAP;
        }
        surface.text(meaning, (x + 1.0, 20.0), Align::Left, theme::BODY);
        x = end + 16.0;
    }
    surface.button(Area::around((width - 18.0, 16.0), 10.0), "×", false, Action::CloseHint);
    surface
}

fn hint_width(hud: HudStyle, legend: &KeyLegend, (_, advice): Heading) -> f32 {
    legend.width(hud).max(hud.width(advice, theme::BODY)) + 2.0 * PADDING
}

pub fn hint(hud: HudStyle, legend: &KeyLegend, (title, advice): Heading) -> Surface {
    let mut surface =
        Surface::panel(hud, hint_width(hud, legend, (title, advice)), legend.bottom());
    let gold = theme::HEADING.coloured(theme::GOLD);
    surface.text(title, (PADDING, 23.0), Align::Left, gold);
    paint_advice(&mut surface, advice);
    legend.paint(hud, &mut surface, PADDING);
    surface
}

pub fn keys(hud: HudStyle, [tank, window]: &[KeyLegend; 2], (title, advice): Heading) -> Surface {
    let middle = tank.width(hud) + 2.0 * PADDING + 8.0;
    let (width, height) =
        (middle + window.width(hud) + PADDING, tank.bottom().max(window.bottom()));
    let mut surface = Surface::titled_panel(hud, width, height, title, TogglePanel(Panel::Keys));
    paint_advice(&mut surface, advice);
    tank.paint(hud, &mut surface, PADDING);
    window.paint(hud, &mut surface, middle);
    surface
}

fn paint_advice(surface: &mut Surface, advice: &str) {
    surface.text(advice, (PADDING, 42.0), Align::Left, theme::BODY.coloured(theme::MUTED));
}

/// A key cap's width, plus the gap after it.
fn cap_step(hud: HudStyle, cap: &str) -> f32 {
    (hud.width(cap, theme::NAME) + 10.0).max(20.0) + CAP_GAP
}

fn caps_step(hud: HudStyle, caps: &[String]) -> f32 {
    caps.iter().map(|cap| cap_step(hud, cap)).sum()
}

impl KeyLegend {
    fn bottom(&self) -> f32 {
        HEAD + ROW * self.0.len() as f32 + 9.0
    }

    fn caps_width(&self, hud: HudStyle) -> f32 {
        self.0.iter().map(|(caps, _)| caps_step(hud, caps)).fold(0.0, f32::max).min(MAX_CAPS_WIDTH)
    }

    fn width(&self, hud: HudStyle) -> f32 {
        let meanings = self.0.iter().map(|(_, meaning)| hud.width(meaning, theme::BODY));
        self.caps_width(hud) + 6.0 + meanings.fold(0.0, f32::max)
    }

    fn paint(&self, hud: HudStyle, surface: &mut Surface, left: f32) {
        let caps_width = self.caps_width(hud);
        for (row, (caps, meaning)) in self.0.iter().enumerate() {
            let (mut x, y) = (left, HEAD + ROW * row as f32);
            for cap in caps {
                let cap_step = cap_step(hud, cap) * caps_width / caps_step(hud, caps);
                surface.key_cap(Area { x, y, width: cap_step - CAP_GAP, height: 21.0 }, cap, false);
                x += cap_step;
            }
            surface.text(meaning, (left + caps_width + 6.0, y + 15.0), Align::Left, theme::BODY);
        }
    }
}

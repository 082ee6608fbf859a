//! The builder's toolbar, the dial that points to him, and the label beside the cursor.

use bolo_core::input::Tool;
use bolo_core::job::{Job, JobError, JobEstimate};
use bolo_core::rules::Rules;
use bolo_core::scene::{BuilderStatus, OwnTank};
use bolo_core::units::Heading;
use bolo_text::InWords;
use bolo_view::Icon;

use crate::controls::Action;
use crate::hud::style::HudStyle;
use crate::hud::surface::{Align, Area, Surface};
use crate::hud::theme::{self, HudColour};

pub const WIDTH: f32 = 72.0;
/// The width of the tools and the builder on a touch screen, where they are in a row.
pub const TOUCH_WIDTH: f32 = 6.0 * TOUCH_PITCH;
const TOUCH_PITCH: f32 = 44.0;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Toolbar {
    pub chosen: Tool,
    pub pillboxes: u8,
    /// Each tool's key, in the order of `Tool::ALL`.
    pub keys: [String; 5],
}

impl Toolbar {
    const PITCH: f32 = 60.0;
    const HEIGHT: f32 = 5.0 * Self::PITCH + 8.0;

    pub fn paint(&self, hud: HudStyle) -> Surface {
        let mut surface = Surface::panel(hud, WIDTH, Self::HEIGHT);
        for (row, tool) in Tool::ALL.into_iter().enumerate() {
            let (y, action) = (5.0 + Self::PITCH * row as f32, Action::SelectTool(tool));
            let cell = Area { x: 5.0, y, width: WIDTH - 10.0, height: Self::PITCH - 2.0 };
            let colour = if tool == self.chosen { theme::GOLD } else { theme::MUTED };
            if tool == self.chosen {
                surface.fill(cell, 6.0, theme::TRACK);
                surface.stroke(cell, 6.0, 2.0, colour);
            }
            surface.icon(Icon::Tool(tool), Area::around((WIDTH / 2.0 + 1.0, y + 22.0), 17.0));
            let style = theme::NAME.coloured(colour);
            surface.text(
                &hud.fit(&self.keys[row], style, 52.0),
                (10.0, y + 15.0),
                Align::Left,
                style,
            );
            surface.text(&format!("{tool:?}"), (WIDTH / 2.0, y + 52.0), Align::Centre, style);
            if tool == Tool::Pillbox && self.pillboxes > 0 {
                surface.fill(Area::around((55.0, y + 31.0), 9.0), 9.0, theme::FRIEND);
                let (count, style) = (self.pillboxes.to_string(), style.coloured(theme::DARK));
                surface.text(&count, (55.0, y + 35.0), Align::Centre, style);
            }
            surface.clickable(cell, action);
        }
        surface
    }

    pub fn paint_for_touch(&self, hud: HudStyle, builder: &BuilderDial) -> Surface {
        let mut surface = Surface::panel(hud, TOUCH_WIDTH, 48.0);
        let style = theme::TextStyle { size: 10.0, letter_spacing: 0.0, ..theme::NAME };
        for (column, tool) in (0u8..).zip(Tool::ALL) {
            let x = TOUCH_PITCH * f32::from(column);
            let (cell, middle) = (Area { x, y: 0.0, width: TOUCH_PITCH, height: 48.0 }, x + 22.0);
            let colour = if tool == self.chosen { theme::GOLD } else { theme::MUTED };
            if tool == self.chosen {
                surface.fill(cell, 7.0, theme::TRACK);
                surface.stroke(cell, 7.0, 1.5, colour);
            }
            surface.icon(Icon::Tool(tool), Area::around((middle, 17.0), 13.0));
            surface.text(
                &format!("{tool:?}"),
                (middle, 41.0),
                Align::Centre,
                style.coloured(colour),
            );
            if tool == Tool::Pillbox && self.pillboxes > 0 {
                surface.fill(Area::around((x + 35.0, 10.0), 8.0), 8.0, theme::FRIEND);
                let count = self.pillboxes.to_string();
                surface.text(&count, (x + 35.0, 14.0), Align::Centre, style.coloured(theme::DARK));
            }
            surface.clickable(cell, Action::SelectTool(tool));
        }
        let x = TOUCH_WIDTH - TOUCH_PITCH;
        surface.fill(Area { x, y: 6.0, width: 1.0, height: 36.0 }, 0.0, theme::EDGE);
        let (label, colour) = builder.paint_face(&mut surface, (x + 22.0, 17.0), 0.65);
        surface.text(&label, (x + 22.0, 41.0), Align::Centre, style.coloured(colour));
        surface
    }
}

/// Where the builder is. A bearing is from the tank, in bradians.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum BuilderDial {
    Aboard,
    Out { bearing: u8 },
    Dead { seconds_left: u32 },
}

impl BuilderDial {
    pub fn of(me: &OwnTank) -> Self {
        match me.builder {
            // In coarse steps, so that the widget is seldom repainted.
            BuilderStatus::Out(at) => {
                let steps = (me.position.heading_to(at).bradians() / 4.0).round() as u8;
                Self::Out { bearing: steps.wrapping_mul(4) }
            }
            BuilderStatus::Dead(_, left) => {
                Self::Dead { seconds_left: left.as_seconds().ceil() as u32 }
            }
            BuilderStatus::Aboard => Self::Aboard,
        }
    }

    pub fn paint(&self, hud: HudStyle) -> Surface {
        let (mut surface, centre) = (Surface::panel(hud, WIDTH, 96.0), (WIDTH / 2.0, 49.0));
        let (label, colour) = self.paint_face(&mut surface, centre, 1.0);
        surface.text(
            "Builder",
            (centre.0, 18.0),
            Align::Centre,
            theme::NAME.coloured(theme::MUTED),
        );
        surface.stroke(Area::around(centre, 24.0), 24.0, 2.0, colour);
        surface.text(&label, (centre.0, 88.0), Align::Centre, theme::NAME.coloured(colour));
        surface
    }

    /// Paints the picture or the arrow, and gives the words and the colour that go with it.
    fn paint_face(
        &self,
        surface: &mut Surface,
        centre: (f32, f32),
        size: f32,
    ) -> (String, HudColour) {
        match *self {
            Self::Aboard => {
                surface.icon(Icon::Builder, Area::around(centre, 19.0 * size));
                ("Aboard".to_owned(), theme::FRIEND)
            }
            Self::Out { bearing } => {
                let arrow = [(0.0, 18.0), (102.0, 16.0), (128.0, 6.0), (154.0, 16.0)];
                let corners = arrow.map(|(turn, reach)| {
                    let (east, south) = Heading::new(f64::from(bearing) + turn).unit();
                    (centre.0 + east as f32 * reach * size, centre.1 + south as f32 * reach * size)
                });
                surface.polygon(&corners, theme::GOLD);
                ("Out".to_owned(), theme::GOLD)
            }
            Self::Dead { seconds_left } => {
                surface.icon(Icon::Parachute, Area::around(centre, 18.0 * size));
                (format!("In {seconds_left} s"), theme::ENEMY)
            }
        }
    }
}

/// The job and its cost, or why it cannot be done.
pub fn describe(estimate: Result<JobEstimate, JobError>, rules: &Rules) -> (String, HudColour) {
    let JobEstimate { job, wood, .. } = match estimate {
        Ok(estimate) => estimate,
        Err(refusal) => return (refusal.in_words(), theme::ENEMY),
    };
    let text = match job {
        Job::Harvest => format!("Harvest: gives {} wood", rules.builder.harvest),
        Job::Mine => "Bury a mine".to_owned(),
        Job::MendWall => format!("Mend the wall: {wood} wood"),
        Job::PlacePillbox => format!("Place a pillbox: {wood} wood"),
        Job::RepairPillbox => format!("Repair the pillbox: {wood} wood"),
        Job::Road | Job::Wall | Job::Boat => format!("{job:?}: {wood} wood"),
    };
    (text, theme::FRIEND)
}

//! Decides which cards show, and where. Needs no window.

mod notices;
pub mod onlooker;
mod panels;

use bolo_core::allegiance::Allegiance;
use bolo_core::input::Tool;
use bolo_core::job::{JobError, JobEstimate};
use bolo_core::scene::{OwnTank, Phase, Scene};
use bolo_core::stocks::Stocks;
use bolo_core::units::{GameTime, Position, Square, Ticks, Wu};
use bolo_runtime::RingStatus;
use bolo_store::settings::Settings;
use bolo_view::{Camera, Palette, Point, Rect, Size};

pub use self::notices::trouble;
pub use self::onlooker::Viewing;
use super::atlas::Extent;
use super::audience::Audience;
use super::card::{COLUMN_WIDTH, Card};
use super::gauges::Gauges;
use super::history::History;
use super::map::{self, Pip};
use super::status::Status;
use super::strip::Strip;
use super::talk::{Item, Prompt};
use super::tools::{self, Dial, Tools};
use super::{help, theme};
use crate::controls::{Action, Controls, Panel, has_allies};
use crate::meter::FrameStats;

const MARGIN: f32 = 12.0;
const GAP: f32 = 8.0;
/// The least that the line being typed needs.
const TICKER_WIDTH: f32 = 490.0;
const NEWS_LASTS: Ticks = Ticks::seconds(14.0);
/// The most items in the ticker: in play, and while the player is typing.
const NEWS_SHOWN: (usize, usize) = (4, 8);

/// All that the HUD shows in one frame.
pub struct Situation<'a> {
    pub scene: &'a Scene,
    pub controls: &'a Controls,
    pub camera: &'a Camera,
    pub screen: Size,
    pub cursor: Option<Cursor>,
    pub ring: &'a RingStatus,
    /// Whether the viewer can kick, ban and lock.
    pub is_host: bool,
    pub settings: &'a Settings,
    pub palette: Palette,
    pub history: &'a History,
    /// The part of the map that the minimap and the full map show.
    pub extent: Extent,
    pub hint_opacity: f32,
    pub tally: Option<FrameStats>,
}

/// The square under the pointer, and what a click there would do.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub square: Square,
    pub quote: Result<JobEstimate, JobError>,
    /// The words fade while the mouse rests, to keep them out of a fight.
    pub opacity: f32,
}

pub struct Placed {
    pub card: Card,
    pub rect: Rect,
    pub opacity: f32,
}

/// Fixes a point of a card to a pixel of the screen.
#[derive(Clone, Copy)]
struct Pin {
    at: Point,
    /// The point, as shares of the card's width and height.
    through: (f32, f32),
}

fn part_way(size: Size, (across, down): (f32, f32)) -> Point {
    Point { x: (f32::from(size.width) * across) as i32, y: (f32::from(size.height) * down) as i32 }
}

/// Pixels to the unit: 1 in a window of 1280 × 720.
pub fn scale(screen: Size) -> f32 {
    let fit = (f32::from(screen.width) / 960.0).min(f32::from(screen.height) / 720.0);
    ((fit * 8.0).floor() / 8.0).clamp(0.625, 4.0)
}

/// From the bottom up. `measure` gives the size of a card in pixels.
pub fn cards(situation: &Situation, measure: &mut dyn FnMut(&Card) -> Size) -> Vec<Placed> {
    let (stage, scale) = (situation.screen, scale(situation.screen));
    let mut page = Page { situation, stage, scale, measure, placed: Vec::new() };
    page.labels();
    page.columns();
    page.foot();
    page.panel();
    page.notices();
    page.placed
}

struct Page<'a, S> {
    situation: &'a S,
    /// The part of the screen that cards dock in.
    stage: Size,
    scale: f32,
    measure: &'a mut dyn FnMut(&Card) -> Size,
    placed: Vec<Placed>,
}

impl<S> Page<'_, S> {
    fn pixels(&self, units: f32) -> i32 {
        (units * self.scale).round() as i32
    }

    /// At the same part of the screen as of the card, inside the margin.
    fn dock(&self, through: (f32, f32)) -> Pin {
        let inwards = |share: f32| self.pixels(MARGIN * (1.0 - 2.0 * share));
        let shift = Point { x: inwards(through.0), y: inwards(through.1) };
        Pin { at: part_way(self.stage, through) + shift, through }
    }

    /// Places a card, and moves `pin` past it: down from the top edge, or up from the bottom.
    fn stack(&mut self, pin: &mut Pin, card: Card, opacity: f32) {
        if opacity <= 0.0 {
            return;
        }
        let size = (self.measure)(&card);
        let rect = Rect { corner: pin.at - part_way(size, pin.through), size };
        let gap = if matches!(card, Card::Item(_)) { 3.0 } else { GAP };
        let step = i32::from(size.height) + self.pixels(gap);
        pin.at.y += if pin.through.1 < 0.5 { step } else { -step };
        self.placed.push(Placed { card, rect, opacity });
    }

    /// Places a card, with `pips` on it if it is a map, and gives its width.
    fn plot(
        &mut self,
        mut pin: Pin,
        card: Card,
        extent: Extent,
        pips: impl Iterator<Item = (Pip, Position)>,
    ) -> i32 {
        self.stack(&mut pin, card, 1.0);
        let Some(placed) = self.placed.last() else { return 0 };
        let width = placed.rect.size.width.into();
        if let Some(frame) = map::frame(&placed.card, placed.rect, self.scale) {
            for (pip, position) in pips {
                let mut pin = Pin { at: extent.place(position, frame), through: (0.5, 0.5) };
                self.stack(&mut pin, Card::Pip(pip), 1.0);
            }
        }
        width
    }
}

impl Page<'_, Situation<'_>> {
    /// The words on the battlefield itself.
    fn labels(&mut self) {
        let Situation { scene, camera, cursor, settings, .. } = *self.situation;
        // Measured from the thing's own pixel, so that the two never shake against each other.
        let above = |position| {
            let lift = Point { x: 0, y: i32::from(camera.zoom().pixels_per_square()) * 2 / 3 };
            Pin { at: camera.on_screen(position) - lift, through: (0.5, 1.0) }
        };
        let others = scene.tanks.iter().filter(|tank| tank.allegiance != Allegiance::Own);
        for tank in others.filter(|_| settings.show_names) {
            if let Some(player) = scene.players.iter().find(|player| player.seat == tank.seat) {
                let card = Card::Name(player.name.clone(), theme::of_side(tank.allegiance));
                self.stack(&mut above(tank.position), card, 1.0);
            }
        }
        if let Some(Cursor { square, quote, opacity }) = cursor {
            let (text, colour) = tools::describe(quote);
            self.stack(&mut above(square.centre()), Card::Note(text, colour), opacity);
        }
    }

    fn columns(&mut self) {
        let Situation { scene, controls, tally, .. } = *self.situation;
        let [left, right, gauges] =
            &mut [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0)].map(|corner| self.dock(corner));
        if scene.phase != Phase::Joining {
            self.stack(right, Card::Status(Status::of(scene)), 1.0);
            self.stack(right, Card::Shortcuts(controls.panel.map(panels::toggle)), 1.0);
        }
        if let Some(audience) = Audience::of(scene, Some(self.situation.ring), COLUMN_WIDTH) {
            self.stack(right, Card::Audience(audience), 1.0);
        }
        if let Some(tally) = tally {
            self.stack(right, Card::Note(tally.describe(), theme::TEXT), 1.0);
        }
        if let Some(me) = &scene.me {
            let keys = Tool::ALL.map(|tool| controls.key_cap(Action::Choose(tool)));
            let tools = Tools { chosen: controls.tool, pillboxes: me.pillboxes, keys };
            self.stack(left, Card::Tools(tools), 1.0);
            self.stack(left, Card::Dial(Dial::of(me)), 1.0);
            self.stack(gauges, Card::Gauges(Gauges::of_tank(me.stocks, me.pillboxes)), 1.0);
            if let Some(stocks) = nearest_base(scene, me) {
                self.stack(gauges, Card::Gauges(Gauges::of_base(stocks)), 1.0);
            }
        }
    }

    /// Along the bottom, from the left: the minimap, the hint and the ticker.
    fn foot(&mut self) {
        let Situation { scene, controls, settings, hint_opacity, .. } = *self.situation;
        let mut pin = self.dock((0.0, 1.0));
        if settings.show_minimap && scene.phase != Phase::Joining {
            pin.at.x += self.chart(pin, Card::Minimap) + self.pixels(GAP);
        }
        if hint_opacity > 0.0 && controls.line.is_none() && controls.panel.is_none() {
            let hint = Card::Hint(help::essentials(controls));
            let width = i32::from((self.measure)(&hint).width);
            self.stack(&mut { pin }, hint, hint_opacity);
            pin.at.x += width + self.pixels(GAP);
        }
        self.ticker(&mut pin);
    }

    fn ticker(&mut self, pin: &mut Pin) {
        let Situation { scene, controls, screen, .. } = *self.situation;
        let left = (i32::from(screen.width) - pin.at.x) as f32 / scale(screen);
        let is_typing = controls.line.is_some();
        let least = if is_typing { TICKER_WIDTH } else { 160.0 };
        let width = (left - MARGIN - COLUMN_WIDTH - GAP).clamp(least, 760.0) as u16;
        if let Some(line) = controls.line.clone() {
            let (circle, chosen) = (controls.circle, controls.chosen.iter().count());
            let prompt = Prompt { line, circle, chosen, has_allies: has_allies(scene), width };
            self.stack(pin, Card::Prompt(prompt), 1.0);
        }
        let shown = if is_typing { NEWS_SHOWN.1 } else { NEWS_SHOWN.0 };
        // The history has it all already.
        let shown = if controls.panel == Some(Panel::Messages) { 0 } else { shown };
        for news in notices::ticker(scene).take(shown) {
            let opacity = if is_typing { 1.0 } else { fading(scene, news.at, NEWS_LASTS) };
            self.stack(pin, Card::Item(Item::of(news, width)), opacity);
        }
    }

    fn notices(&mut self) {
        let situation = self.situation;
        let top = &mut self.dock((0.5, 0.0));
        if let Phase::Playing { left: Some(left) } = situation.scene.phase {
            self.stack(top, Card::Clock { seconds_left: seconds(left) }, 1.0);
        }
        for strip in notices::standing(situation) {
            self.stack(top, Card::Strip(strip), 1.0);
        }
        let mut below_strips = *top;
        if let Some((strip, opacity)) = notices::passing(situation) {
            self.stack(&mut self.dock((0.5, 0.61)), Card::Strip(strip), opacity);
        }
        if let Some(banner) = notices::banner(situation) {
            top.at.y = top.at.y.max(self.pixels(130.0));
            if situation.controls.panel.is_none() {
                self.stack(top, Card::Banner(banner), 1.0);
            } else {
                // The panel has the middle of the screen.
                let line =
                    Strip::new(format!("{}. {}", banner.title, banner.detail), banner.colour);
                self.stack(&mut below_strips, Card::Strip(line), 1.0);
            }
        }
    }
}

/// The opacity of something that appeared `at` a moment, and fades as its time runs out.
fn fading(scene: &Scene, at: GameTime, lasts: Ticks) -> f32 {
    (2.0 * (lasts - scene.now.since(at)).as_seconds()).clamp(0.0, 1.0) as f32
}

fn nearest_base(scene: &Scene, me: &OwnTank) -> Option<Stocks> {
    let shown = scene.bases.iter().filter_map(|base| {
        let Wu(distance) = base.square.centre().distance(me.position);
        Some((distance, base.stocks?))
    });
    shown.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, stocks)| stocks)
}

/// Rounded up, as a countdown is read.
fn seconds(left: Ticks) -> u32 {
    left.as_seconds().ceil() as u32
}

#[cfg(test)]
mod tests;

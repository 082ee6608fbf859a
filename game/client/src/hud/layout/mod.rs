//! Decides which widgets show, and where. Needs no window.

mod labels;
mod mode_markers;
mod notices;
mod panels;
pub mod spectator;
mod touch;

use std::cell::Cell;

use bolo_core::input::Tool;
use bolo_core::job::{JobError, JobEstimate};
use bolo_core::peer::RingStatus;
use bolo_core::scene::{OwnTank, Phase, Scene};
use bolo_core::stocks::Stocks;
use bolo_core::units::{GameTime, Position, Square, Ticks, Wu};
use bolo_store::settings::Settings;
use bolo_view::{Camera, Palette, Point, Rect, Size};

pub use self::notices::ring_banner;
pub use self::spectator::SpectatorHudState;
pub use self::touch::MessageColumn;
use super::terrain_texture::MapExtent;
use super::theme::{self, COLUMN_WIDTH};
use super::widgets::Widget;
use super::widgets::chat::{TextPrompt, TickerItem};
use super::widgets::chat_history::ChatHistory;
use super::widgets::game_info::GameInfo;
use super::widgets::gauges::Gauges;
use super::widgets::help;
use super::widgets::map::MapMarker;
use super::widgets::mode::ModePanel;
use super::widgets::notice::Notice;
use super::widgets::status::StatusPanel;
use super::widgets::toolbar::{self, BuilderDial, Toolbar};
use super::widgets::touch::TouchWidget;
use crate::controls::{Action, Controls, Panel, has_allies};
use crate::meter::FrameStats;
use crate::touch::Gestures;

const MARGIN: f32 = 12.0;
const GAP: f32 = 8.0;
/// The ticker's least width while the text prompt is open.
const TICKER_WIDTH: f32 = 490.0;
const NEWS_DURATION: Ticks = Ticks::seconds(14.0);
/// The most items in the ticker: in play, and while the player is typing.
const NEWS_SHOWN: (usize, usize) = (4, 8);
const KILLS_SHOWN: usize = 4;
const KILL_DURATION: Ticks = Ticks::seconds(7.0);
/// It wraps, to fit between the mode's panel and the kill feed.
const MODE_MESSAGE_WIDTH: u16 = 300;
const KILL_FEED_WIDTH: u16 = 280;

/// All that a player's HUD shows in one frame.
pub struct PlayerHudState<'a> {
    pub scene: &'a Scene,
    pub controls: &'a Controls,
    pub gestures: &'a Gestures,
    /// Where the tutorial's prompt is, which a touch screen's messages keep clear of.
    pub tutorial_prompt: Option<Rect>,
    pub camera: &'a Camera,
    pub screen: Size,
    pub cursor: Option<BuildCursor>,
    pub ring: &'a RingStatus,
    /// Whether the viewer can kick, ban and lock.
    pub is_host: bool,
    /// Whether the game is on this machine alone.
    pub is_solo: bool,
    pub settings: &'a Settings,
    pub palette: Palette,
    pub history: &'a ChatHistory,
    /// The part of the map that the minimap and the full map show.
    pub extent: MapExtent,
    pub shows_hint: bool,
    pub tally: Option<FrameStats>,
}

/// The square under the pointer, and what a click there would do.
#[derive(Clone, Copy)]
pub struct BuildCursor {
    pub square: Square,
    pub estimate: Result<JobEstimate, JobError>,
    /// The label fades while the mouse rests, so that it does not hide a fight.
    pub opacity: f32,
}

/// A widget and where it goes on the screen.
pub struct PlacedWidget {
    pub widget: Widget,
    pub rect: Rect,
    pub opacity: f32,
}

/// Fixes a point of a widget to a pixel of the screen.
#[derive(Clone, Copy)]
struct Anchor {
    at: Point,
    /// The point of the widget, as fractions of its width and height.
    pivot: (f32, f32),
}

fn point_in(size: Size, (across, down): (f32, f32)) -> Point {
    Point { x: (f32::from(size.width) * across) as i32, y: (f32::from(size.height) * down) as i32 }
}

/// Pixels to a HUD unit: 1 in a window of 1280 × 720. On a touch screen, a unit is a point.
pub fn scale(screen: Size) -> f32 {
    if crate::touch::is_in_use() {
        return crate::touch::pixels_per_point();
    }
    let fit = (f32::from(screen.width) / 960.0).min(f32::from(screen.height) / 720.0);
    let wanted = fit * f32::from(SIZE_PERCENT.get()) / 100.0;
    ((wanted * 8.0).floor() / 8.0).clamp(0.625, 4.0)
}

thread_local! {
    static SIZE_PERCENT: Cell<u8> = const { Cell::new(100) };
}

/// Shrinks the HUD to a percentage of the largest that fits.
pub fn set_size(percent: u8) {
    SIZE_PERCENT.set(percent);
}

/// The pixels at the bottom of the window that the hint takes from the battlefield.
pub fn hint_height(screen: Size, shows_hint: bool) -> u16 {
    let has_strip = shows_hint && !crate::touch::is_in_use();
    if has_strip {
        screen.height.min((help::HINT_HEIGHT * scale(screen)).round() as u16)
    } else {
        0
    }
}

/// The widgets in drawing order. `measure` gives a widget's size in pixels.
pub fn widgets(
    state: &PlayerHudState,
    measure: &mut dyn FnMut(&Widget) -> Size,
) -> Vec<PlacedWidget> {
    let (screen, scale) = (state.screen, scale(state.screen));
    let viewport = Size { height: screen.height - hint_height(screen, state.shows_hint), ..screen };
    let mut layout = Layout { state, viewport, scale, measure, placed: Vec::new() };
    layout.labels();
    if crate::touch::is_in_use() {
        layout.for_touch();
        return layout.placed;
    }
    layout.columns();
    layout.kill_feed();
    layout.bottom_row();
    layout.panel();
    layout.notices();
    layout.ping_bar(layout.dock((0.5, 1.0)));
    layout.placed
}

/// One frame's layout as it is built, from the state `S` of a player or a spectator.
struct Layout<'a, S> {
    state: &'a S,
    /// The part of the screen that widgets dock in.
    viewport: Size,
    scale: f32,
    measure: &'a mut dyn FnMut(&Widget) -> Size,
    placed: Vec<PlacedWidget>,
}

impl<S> Layout<'_, S> {
    fn pixels(&self, units: f32) -> i32 {
        (units * self.scale).round() as i32
    }

    /// An anchor at a corner or edge of the viewport, inside the margin.
    fn dock(&self, pivot: (f32, f32)) -> Anchor {
        let inwards = |share: f32| self.pixels(MARGIN * (1.0 - 2.0 * share));
        let shift = Point { x: inwards(pivot.0), y: inwards(pivot.1) };
        Anchor { at: point_in(self.viewport, pivot) + shift, pivot }
    }

    fn middle(&self) -> Point {
        point_in(self.viewport, (0.5, 0.5))
    }

    /// For a square that is out of sight: where an arrow to it goes, and its heading in bradians.
    fn pointer_to(&self, camera: &Camera, square: Square) -> Option<(Point, u8)> {
        let (at, middle) = (camera.on_screen(square.centre()), self.middle());
        let is_under_gauges = !crate::touch::is_in_use()
            && at.x > i32::from(self.viewport.width) - self.pixels(COLUMN_WIDTH);
        if (Rect { corner: Point::default(), size: self.viewport }).contains(at) && !is_under_gauges
        {
            return None;
        }
        // Inside the panels round the edge.
        let (aside, below) =
            if crate::touch::is_in_use() { (80.0, 120.0) } else { (COLUMN_WIDTH + 110.0, 150.0) };
        let room = [middle.x - self.pixels(aside), middle.y - self.pixels(below)];
        let way = at - middle;
        let share = |room: i32, way: i32| room.max(middle.y / 3) as f32 / way.abs() as f32;
        let share = share(room[0], way.x).min(share(room[1], way.y));
        let at =
            middle + Point { x: (way.x as f32 * share) as i32, y: (way.y as f32 * share) as i32 };
        Some((at, camera.position_at(middle).heading_to(square.centre()).bradians() as u8 & !3))
    }

    /// Places a widget, and moves `anchor` past it: down from the top edge, or up from the bottom.
    fn stack(&mut self, anchor: &mut Anchor, widget: Widget, opacity: f32) {
        if opacity <= 0.0 {
            return;
        }
        let size = (self.measure)(&widget);
        let rect = Rect { corner: anchor.at - point_in(size, anchor.pivot), size };
        let gap = if matches!(widget, Widget::TickerItem(_)) { 3.0 } else { GAP };
        let step = i32::from(size.height) + self.pixels(gap);
        anchor.at.y += if anchor.pivot.1 < 0.5 { step } else { -step };
        self.placed.push(PlacedWidget { widget, rect, opacity });
    }

    /// Places a widget, with `markers` on it if it is a map, and gives its width.
    fn place_with_markers(
        &mut self,
        mut anchor: Anchor,
        widget: Widget,
        extent: MapExtent,
        markers: impl Iterator<Item = (MapMarker, Position)>,
    ) -> i32 {
        self.stack(&mut anchor, widget, 1.0);
        let Some(placed) = self.placed.last() else { return 0 };
        let width = placed.rect.size.width.into();
        if let Some(frame) = placed.widget.terrain_rect(placed.rect, self.scale) {
            for (marker, position) in markers {
                let mut anchor =
                    Anchor { at: extent.to_screen(position, frame), pivot: (0.5, 0.5) };
                self.stack(&mut anchor, Widget::MapMarker(marker), 1.0);
            }
        }
        width
    }
}

impl Layout<'_, PlayerHudState<'_>> {
    fn columns(&mut self) {
        let PlayerHudState { scene, controls, tally, .. } = *self.state;
        let [left, right, gauges] =
            &mut [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0)].map(|corner| self.dock(corner));
        if scene.phase != Phase::Joining {
            self.stack(right, Widget::StatusPanel(StatusPanel::of(scene)), 1.0);
            self.stack(
                right,
                Widget::PanelButtons { open: controls.panel, has_ring: !self.state.is_solo },
                1.0,
            );
        }
        if let Some(info) = GameInfo::of(scene, Some(self.state.ring), COLUMN_WIDTH) {
            self.stack(right, Widget::GameInfo(info), 1.0);
        }
        if let Some(tally) = tally {
            self.stack(right, Widget::Label(tally.describe(), theme::TEXT), 1.0);
        }
        // Beside the tools, where an open panel goes too.
        if let Some(panel) = ModePanel::of(scene, COLUMN_WIDTH).filter(|_| controls.panel.is_none())
        {
            let mut beside = Anchor {
                at: left.at + Point { x: self.pixels(toolbar::WIDTH + GAP), y: 0 },
                ..*left
            };
            self.stack(&mut beside, Widget::ModePanel(panel), 1.0);
        }
        if let Some(me) = &scene.me {
            let keys = Tool::ALL.map(|tool| controls.key_cap(Action::SelectTool(tool)));
            let tools = Toolbar { chosen: controls.tool, pillboxes: me.pillboxes, keys };
            self.stack(left, Widget::Toolbar(tools), 1.0);
            self.stack(left, Widget::BuilderDial(BuilderDial::of(me)), 1.0);
            self.stack(
                gauges,
                Widget::Gauges(Gauges::of_tank(me.stocks, me.pillboxes, &scene.rules)),
                1.0,
            );
            if let Some(stocks) = nearest_base(scene, me) {
                self.stack(gauges, Widget::Gauges(Gauges::of_base(stocks, &scene.rules)), 1.0);
            }
        }
    }

    /// At the top, beside the right-hand column, the newest first.
    fn kill_feed(&mut self) {
        let (scene, mut anchor) = (self.state.scene, self.dock((1.0, 0.0)));
        anchor.at.x -= self.pixels(COLUMN_WIDTH + GAP);
        if let Some(Rect { corner, size }) = self.state.tutorial_prompt {
            anchor.at.y = corner.y + i32::from(size.height) + self.pixels(GAP);
        }
        // A panel reaches as far as the column.
        let shown = if self.state.controls.panel.is_some() { 0 } else { KILLS_SHOWN };
        for news in scene.news.iter().rev().filter(|it| it.is_death()).take(shown) {
            let item = Widget::TickerItem(TickerItem::of(news, scene, KILL_FEED_WIDTH));
            self.stack(&mut anchor, item, opacity_after(scene, news.at, KILL_DURATION));
        }
    }

    /// Along the bottom, from the left: the minimap and the ticker. The hint is under both.
    fn bottom_row(&mut self) {
        let PlayerHudState { scene, controls, settings, shows_hint, screen, .. } = *self.state;
        let mut anchor = self.dock((0.0, 1.0));
        if settings.show_minimap && scene.phase != Phase::Joining {
            anchor.at.x += self.place_for_player(anchor, Widget::Minimap) + self.pixels(GAP);
        }
        if shows_hint {
            let width = (f32::from(screen.width) / self.scale).ceil() as u16;
            let mut under = Anchor { at: point_in(self.viewport, (0.0, 1.0)), pivot: (0.0, 0.0) };
            let hint = Widget::Hint(help::essentials(controls), help::heading(scene), width);
            self.stack(&mut under, hint, 1.0);
        }
        self.ticker(&mut anchor);
    }

    fn ticker(&mut self, anchor: &mut Anchor) {
        let PlayerHudState { scene, controls, screen, .. } = *self.state;
        let left = (i32::from(screen.width) - anchor.at.x) as f32 / scale(screen);
        let is_typing = controls.entry.is_some();
        let least = if is_typing { TICKER_WIDTH } else { 160.0 };
        let width = (left - MARGIN - COLUMN_WIDTH - GAP).clamp(least, 760.0) as u16;
        if let Some(entry) = controls.entry.clone() {
            let (recipients, chosen) = (controls.recipients, controls.chosen.iter().count());
            let prompt =
                TextPrompt { entry, recipients, chosen, has_allies: has_allies(scene), width };
            self.stack(anchor, Widget::TextPrompt(prompt), 1.0);
        }
        let shown = if is_typing { NEWS_SHOWN.1 } else { NEWS_SHOWN.0 };
        // The open chat panel shows the same messages.
        let shown = if controls.panel == Some(Panel::Messages) { 0 } else { shown };
        for news in notices::ticker(scene).take(shown) {
            let opacity =
                if is_typing { 1.0 } else { opacity_after(scene, news.at, NEWS_DURATION) };
            self.stack(anchor, Widget::TickerItem(TickerItem::of(news, scene, width)), opacity);
        }
    }

    fn notices(&mut self) {
        let state = self.state;
        let top = &mut self.dock((0.5, 0.0));
        if let Some(clock) = notices::clock(state.scene) {
            self.stack(top, clock, 1.0);
        }
        for notice in notices::persistent(state) {
            self.stack(top, Widget::Notice(notice), 1.0);
        }
        if let Some((notice, opacity)) = notices::mode_message(state.scene) {
            self.stack(
                top,
                TouchWidget::Notice { notice, max_width: MODE_MESSAGE_WIDTH }.into(),
                opacity,
            );
        }
        let mut below_notices = *top;
        if let Some((notice, opacity)) = notices::feedback(state) {
            self.stack(&mut self.dock((0.5, 0.61)), Widget::Notice(notice), opacity);
        }
        if let Some(banner) = notices::banner(state) {
            top.at.y = top.at.y.max(self.pixels(130.0));
            if state.controls.panel.is_none() {
                self.stack(top, Widget::Banner(banner), 1.0);
            } else {
                // The panel has the middle of the screen.
                let line =
                    Notice::new(format!("{}. {}", banner.title, banner.detail), banner.colour);
                self.stack(&mut below_notices, Widget::Notice(line), 1.0);
            }
        }
    }
}

/// The opacity of something that appeared `at` a moment, and fades as its time runs out.
fn opacity_after(scene: &Scene, at: GameTime, lasts: Ticks) -> f32 {
    (2.0 * (lasts - scene.now.since(at)).as_seconds()).clamp(0.0, 1.0) as f32
}

fn nearest_base(scene: &Scene, me: &OwnTank) -> Option<Stocks> {
    let shown = scene.bases.iter().filter_map(|base| {
        let Wu(distance) = base.square.centre().distance(me.position);
        Some((distance, base.stocks?))
    });
    shown.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, stocks)| stocks)
}

/// Whole seconds, rounded up as for a countdown.
fn seconds(left: Ticks) -> u32 {
    left.as_seconds().ceil() as u32
}

#[cfg(test)]
mod tests;

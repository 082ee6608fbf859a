//! Places what belongs to a spot on the battlefield or the full map: names, labels and pings.

use bolo_core::allegiance::Allegiance;
use bolo_core::input::{PingKind, Tool};
use bolo_core::units::{Position, Square, Ticks};
use bolo_text::InWords;
use bolo_view::{Point, Rect};

use super::{Anchor, BuildCursor, Layout, PlayerHudState, notices};
use crate::controls::Action;
use crate::hud::theme;
use crate::hud::widgets::ping::{self, PingBar, PingMarker};
use crate::hud::widgets::{Widget, toolbar};
use crate::touch;

/// A new ping's ring shrinks to its size in this long, which catches the eye.
const PING_ARRIVAL: Ticks = Ticks::seconds(0.4);
const PING_RADIUS: u8 = 26;
/// On a narrower map, in HUD units, bases have only their initials.
const LEAST_MAP_FOR_NAMES: f32 = 400.0;

impl Layout<'_, PlayerHudState<'_>> {
    pub(super) fn labels(&mut self) {
        let PlayerHudState { scene, camera, cursor, settings, .. } = *self.state;
        // Measured from the thing's own pixel, so that the two never shake against each other.
        let beside = |position, squares_down: f32| {
            let y = (f32::from(camera.zoom().pixels_per_square()) * squares_down) as i32;
            let pivot = (0.5, if y < 0 { 1.0 } else { 0.0 });
            Anchor { at: camera.on_screen(position) + Point { x: 0, y }, pivot }
        };
        let screen = Rect { corner: Point::default(), size: self.viewport };
        let is_named =
            |position| settings.show_names && screen.contains(camera.on_screen(position));
        self.mode_markers(scene, camera);
        let condition = notices::tank_condition(scene).zip(scene.me.as_ref());
        for base in scene.bases.iter().filter(|base| is_named(base.square.centre())) {
            let caption = Widget::Caption(base.id.in_words().into(), theme::TEXT);
            self.stack(&mut beside(base.square.centre(), 0.78), caption, 0.9);
        }
        let others = scene.tanks.iter().filter(|tank| tank.allegiance != Allegiance::Own);
        for tank in others.filter(|tank| is_named(tank.position)) {
            if let Some(player) = scene.player(tank.seat) {
                let widget = Widget::NameTag(player.name.clone(), theme::of_player(player));
                self.stack(&mut beside(tank.position, -0.67), widget, 1.0);
            }
        }
        if let Some(((text, colour), me)) = condition {
            self.stack(&mut beside(me.position, 0.8), Widget::Label(text.into(), colour), 1.0);
        }
        let is_pinged = |cursor: &BuildCursor| {
            scene
                .pings(ping::MARKER_DURATION)
                .any(|(it, _)| it.square.axis_distance(cursor.square) <= 1)
        };
        if let Some(BuildCursor { square, estimate, opacity }) = cursor.filter(|it| !is_pinged(it))
        {
            let (text, colour) = toolbar::describe(estimate, &scene.rules);
            self.stack(&mut beside(square.centre(), -0.67), Widget::Label(text, colour), opacity);
        }
        self.pings();
    }

    fn pings(&mut self) {
        let PlayerHudState { scene, controls, .. } = *self.state;
        for (it, age) in scene.pings(ping::MARKER_DURATION) {
            let growth = (1.0 - age.as_seconds() / PING_ARRIVAL.as_seconds()).max(0.0);
            let radius = PING_RADIUS + 8 * (5.0 * growth) as u8;
            let opacity = (ping::MARKER_DURATION - age).as_seconds().min(1.0) as f32;
            let at = self.mark(it.square, it.kind, radius, opacity);
            let label =
                Widget::Label(format!("{}: {}", it.from, it.in_words()), ping::colour(it.kind));
            let at = at - Point { x: 0, y: self.pixels(f32::from(PING_RADIUS) + 2.0) };
            self.stack(&mut Anchor { at, pivot: (0.5, 1.0) }, label, opacity);
        }
        if let Some(menu) = controls.ping_menu {
            self.mark(menu.square, menu.chosen, PING_RADIUS, 0.6);
        }
    }

    /// Rings the square or, if that is off the screen, points to it. Says where the mark went.
    fn mark(&mut self, square: Square, kind: PingKind, radius: u8, opacity: f32) -> Point {
        let camera = self.state.camera;
        let (at, marker) = match self.pointer_to(camera, square) {
            Some((at, heading)) => (at, PingMarker::Arrow { kind, heading }),
            None => (camera.on_screen(square.centre()), PingMarker::Ring { kind, radius }),
        };
        self.stack(&mut Anchor { at, pivot: (0.5, 0.5) }, Widget::PingMarker(marker), opacity);
        at
    }

    /// Names the bases and the allies on the full map, if that is open.
    pub(super) fn map_captions(&mut self) {
        let PlayerHudState { scene, controls, extent, .. } = *self.state;
        let map = self.placed.iter().find(|it| it.widget.is_full_map());
        let Some(frame) = map.and_then(|it| it.widget.terrain_rect(it.rect, self.scale)) else {
            return;
        };
        let has_names = i32::from(frame.size.width) >= self.pixels(LEAST_MAP_FOR_NAMES);
        let mut place = |position: Position, units_down: f32, widget| {
            let at = extent.to_screen(position, frame) + Point { x: 0, y: self.pixels(units_down) };
            self.stack(&mut Anchor { at, pivot: (0.5, 0.5) }, widget, 1.0);
        };
        for base in &scene.bases {
            let mut name = base.id.in_words();
            name.truncate(if has_names { name.len() } else { 1 });
            place(base.square.centre(), 13.0, Widget::Caption(name.into(), theme::TEXT));
        }
        for tank in scene.tanks.iter().filter(|tank| tank.allegiance == Allegiance::Ally) {
            if let Some(player) = scene.player(tank.seat) {
                place(
                    tank.position,
                    -16.0,
                    Widget::Caption(player.name.clone(), theme::of_player(player)),
                );
            }
        }
        if let Some(menu) = controls.ping_menu {
            let ring = PingMarker::Ring { kind: menu.chosen, radius: 13 };
            place(menu.square.centre(), 0.0, Widget::PingMarker(ring));
        }
    }

    pub(super) fn ping_bar(&mut self, mut anchor: Anchor) {
        let controls = self.state.controls;
        let Some(menu) = controls.ping_menu else { return };
        let cap = |action| controls.key_cap(action);
        let (advice, keys) = if touch::is_in_use() {
            ("Tap a place, then what to say".to_owned(), Default::default())
        } else if controls.is_on_pad() {
            let (back, on) = (cap(Action::PreviousTool), cap(Action::NextTool));
            (
                format!("{back} and {on} choose, {} sends", cap(Action::BuildAtSight)),
                Default::default(),
            )
        } else {
            let keys = Tool::ALL.map(|tool| cap(Action::SelectTool(tool)));
            (format!("A number or {} sends. A click moves it", cap(Action::Ping)), keys)
        };
        self.stack(
            &mut anchor,
            Widget::PingBar(PingBar { chosen: menu.chosen, advice, keys }),
            1.0,
        );
    }
}

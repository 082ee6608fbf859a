//! Lays out a player's HUD on a touch screen.

use bolo_core::news::NewsKind;
use bolo_view::{Point, Rect};

use super::{GAP, MARGIN, MAX_MESSAGE_WIDTH, MessageColumn, as_notice};
use crate::controls::{Action, Panel, has_allies};
use crate::hud::layout::{
    Anchor, Layout, NEWS_DURATION, PlayerHudState, nearest_base, notices, opacity_after,
};
use crate::hud::theme;
use crate::hud::widgets::Widget;
use crate::hud::widgets::alliances::AlliancePanel;
use crate::hud::widgets::chat::is_others_death;
use crate::hud::widgets::chat::{TextPrompt, TickerItem};
use crate::hud::widgets::game_info::GameInfo;
use crate::hud::widgets::gauges::Gauges;
use crate::hud::widgets::map::MapMarker;
use crate::hud::widgets::mode::ModePanel;
use crate::hud::widgets::notice::Notice;
use crate::hud::widgets::scores::Scoreboard;
use crate::hud::widgets::toolbar::{self, BuilderDial, Toolbar};
use crate::hud::widgets::touch::list::TouchList;
use crate::hud::widgets::touch::{HEAD, TouchButton, TouchWidget, thumbs};
use crate::touch::stick;

const MINIMAP_SIDE: f32 = 104.0;
const NEWS_SHOWN: usize = 2;
const HINT: &str = "Drive onto a base to claim it. Tap the ground to send the builder.";

impl Layout<'_, PlayerHudState<'_>> {
    pub(in crate::hud::layout) fn for_touch(&mut self) {
        if self.state.controls.entry.is_some() {
            self.touch_text_prompt();
        } else {
            self.thumb_controls();
            self.top_rows();
        }
        self.touch_panel();
        let controls = self.state.controls;
        if controls.ping_menu.is_some() && controls.panel.is_none_or(|it| it == Panel::Map) {
            let column = MessageColumn::of(self.viewport, self.scale);
            let mut anchor = column.anchor();
            // Under the button that opened it.
            anchor.at.y += if column.is_from_top { self.pixels(HEAD) } else { 0 };
            return self.ping_bar(anchor);
        }
        self.touch_messages();
    }

    fn thumb_controls(&mut self) {
        let PlayerHudState { scene, gestures, .. } = *self.state;
        if scene.me.is_none() {
            return;
        }
        let held = thumbs::BUTTONS.map(|(action, ..)| gestures.is_held(action));
        self.stack(&mut self.touch_dock((1.0, 1.0)), TouchWidget::Triggers(held).into(), 1.0);
        let Some(drag) = gestures.drag() else {
            // Far enough in that the thumb has room to push it outwards.
            let mut rest = self.touch_dock((0.0, 1.0));
            rest.at = rest.at + Point { x: self.pixels(14.0), y: -self.pixels(14.0) };
            return self.stack(&mut rest, TouchWidget::StickAtRest.into(), 0.85);
        };
        let (radius, push) = (stick::radius(drag), drag.to - drag.from);
        let held_in = |pixels| (f64::from(pixels) / (radius / stick::OUTER_RADIUS).max(1.0)) as i32;
        let knob = TouchWidget::StickKnob { is_driving: radius >= stick::DRIVE_RADIUS };
        let knob_at = drag.from + Point { x: held_in(push.x), y: held_in(push.y) };
        for (at, widget) in [(drag.from, TouchWidget::StickBase), (knob_at, knob)] {
            self.stack(&mut Anchor { at, pivot: (0.5, 0.5) }, widget.into(), 0.7);
        }
    }

    fn top_rows(&mut self) {
        let PlayerHudState { scene, controls, settings, extent, ring, .. } = *self.state;
        let [mut left, mut right] = [(0.0, 0.0), (1.0, 0.0)].map(|corner| self.touch_dock(corner));
        let panels = [
            ("Map", Panel::Map),
            ("Scores", Panel::Scores),
            ("Allies", Panel::Alliances),
            ("Chat", Panel::Messages),
        ];
        let mut buttons = Vec::from(panels.map(|(label, panel)| {
            TouchButton::new(label, Action::TogglePanel(panel)).lit(controls.panel == Some(panel))
        }));
        buttons.push(TouchButton::new("Menu", Action::OpenMenu));
        self.stack_closely(&mut right, TouchWidget::Buttons(buttons).into(), 1.0);
        if let Some(clock) = notices::clock(scene) {
            let mut anchor = if self.is_narrow() { left } else { self.touch_dock((0.5, 0.0)) };
            self.stack(&mut anchor, clock, 1.0);
        }
        let Some(me) = &scene.me else { return };
        if self.is_narrow() {
            left.at.y = right.at.y;
        }
        let (chosen, pillboxes) = (controls.tool, me.pillboxes);
        let tools = Toolbar { chosen, pillboxes, keys: Default::default() };
        self.stack_closely(&mut left, TouchWidget::Tools(tools, BuilderDial::of(me)).into(), 1.0);
        let gauges = TouchWidget::Gauges(Gauges::of_tank(me.stocks, pillboxes, &scene.rules));
        self.stack_closely(&mut left, gauges.into(), 1.0);
        if has_allies(scene) {
            let ping = TouchButton::new("Ping", Action::Ping).lit(controls.ping_menu.is_some());
            self.stack_closely(&mut left, TouchWidget::Buttons(vec![ping]).into(), 1.0);
        }
        if let Some(panel) =
            ModePanel::of(scene, toolbar::TOUCH_WIDTH).filter(|_| controls.panel.is_none())
        {
            self.stack_closely(&mut left, Widget::ModePanel(panel), 1.0);
        }
        if let Some(it) = nearest_base(scene, me) {
            let text =
                format!("Base: armour {}, shells {}, mines {}", it.armour, it.shells, it.mines);
            self.stack_closely(&mut left, Widget::Label(text, theme::FRIEND), 1.0);
        }

        let beside_tools = self.room().0 - toolbar::TOUCH_WIDTH - 2.0 * MARGIN - GAP;
        let minimap = TouchWidget::Minimap { side: beside_tools.min(MINIMAP_SIDE) as u16 }.into();
        let rect = self.rect_at(right, &minimap);
        if settings.show_minimap
            && controls.panel != Some(Panel::Map)
            && !self.covers_a_control(rect)
        {
            self.place_with_markers(right, minimap, extent, MapMarker::all(scene, false));
        }
        if let Some(info) = GameInfo::of(scene, Some(ring), theme::COLUMN_WIDTH) {
            // Just over the stick, where nothing else goes.
            let mut anchor = self.touch_dock((0.0, 1.0));
            anchor.at.y -= self.pixels(thumbs::TRIGGERS_SIDE);
            self.messages(anchor, vec![(Widget::GameInfo(info), 1.0)]);
        }
    }

    /// At the top, since the on-screen keyboard has the bottom.
    fn touch_text_prompt(&mut self) {
        let PlayerHudState { scene, controls, .. } = *self.state;
        let Some(entry) = controls.entry.clone() else { return };
        let (recipients, chosen) = (controls.recipients, controls.chosen.iter().count());
        let width = (self.room().0 - 2.0 * MARGIN).min(MAX_MESSAGE_WIDTH) as u16;
        let prompt = TextPrompt { entry, recipients, chosen, has_allies: has_allies(scene), width };
        self.stack(&mut self.touch_dock((0.5, 0.0)), TouchWidget::TextPrompt(prompt).into(), 1.0);
    }

    fn touch_panel(&mut self) {
        let PlayerHudState { scene, controls, history, ring, is_host, extent, .. } = *self.state;
        let Some(panel) = controls.panel.filter(|_| controls.entry.is_none()) else { return };
        let ((anchor, max_size), page) = (self.panel_room(Some(ring)), controls.page);
        let list = |title, buttons, rows| {
            TouchWidget::List(TouchList { title, panel, buttons, rows, max_size, page })
        };
        let widget = Widget::from(match panel {
            Panel::Alliances => {
                let rows = AlliancePanel::of(scene, controls.chosen, is_host).touch_rows();
                list("ALLIES", vec![TouchButton::new("Rename", Action::Rename)], rows)
            }
            Panel::Scores => list("SCORES", Vec::new(), Scoreboard::of(scene, ring).touch_rows()),
            Panel::Map => TouchWidget::Map { side: max_size.0.min(max_size.1 - HEAD as u16) },
            Panel::Messages => TouchWidget::Chat(history.page(), max_size),
            Panel::Keys | Panel::Ring => return,
        });
        self.clear_room_for(anchor, &widget);
        self.place_with_markers(anchor, widget, extent, MapMarker::all(scene, false));
        self.map_captions();
    }

    /// The most urgent first, since those that there is no room for are left out.
    fn touch_messages(&mut self) {
        let PlayerHudState { scene, controls, shows_hint, tutorial_prompt, .. } = *self.state;
        let column = MessageColumn::of(self.viewport, self.scale);
        let mut anchor = column.anchor();
        if let Some(Rect { corner, size }) = tutorial_prompt {
            anchor.at.y = match column.is_from_top {
                true => corner.y + i32::from(size.height) + self.pixels(GAP),
                false => corner.y - self.pixels(GAP),
            };
        }
        let lasting = notices::banner(self.state).map(as_notice).into_iter();
        let lasting = lasting.chain(notices::persistent(self.state)).map(|notice| (notice, 1.0));
        let hint = (Notice::new(HINT, theme::MUTED), f32::from(shows_hint));
        let all = lasting
            .chain(notices::feedback(self.state))
            .chain(notices::mode_message(scene))
            .chain([hint]);
        let mut messages: Vec<_> = all.map(|(it, opacity)| (column.notice(it), opacity)).collect();
        let shown = if controls.panel == Some(Panel::Messages) { 0 } else { NEWS_SHOWN };
        // A refusal has its notice, in this same column.
        let news =
            scene.news.iter().rev().filter(|it| {
                !matches!(it.kind, NewsKind::Refusal(_)) && !is_others_death(it, scene)
            });
        messages.extend(news.take(shown).map(|news| {
            let item = Widget::TickerItem(TickerItem::of(news, scene, column.width as u16));
            (item, opacity_after(scene, news.at, NEWS_DURATION))
        }));
        self.messages(anchor, messages);
    }
}

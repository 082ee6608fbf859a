//! Lays out a spectator's HUD on a touch screen.

use bolo_core::scene::Phase;
use bolo_view::SideStyles;

use super::{MessageColumn, as_notice};
use crate::camera::CameraTarget;
use crate::controls::{Action, Panel};
use crate::hud::layout::{
    Layout, NEWS_DURATION, SpectatorHudState, notices, opacity_after, seconds, spectator,
};
use crate::hud::theme;
use crate::hud::widgets::Widget;
use crate::hud::widgets::camera_panel::TargetInfo;
use crate::hud::widgets::chat::TickerItem;
use crate::hud::widgets::mode::ModePanel;
use crate::hud::widgets::notice::Notice;
use crate::hud::widgets::spectator_scores::SpectatorScores;
use crate::hud::widgets::touch::list::TouchList;
use crate::hud::widgets::touch::{TouchButton, TouchWidget};

const NEWS_SHOWN: usize = 3;
const HINT: &str = "Drag to look around, and pinch to zoom. Tap a tank to follow it.";

impl Layout<'_, SpectatorHudState<'_>> {
    pub(in crate::hud::layout) fn for_touch(&mut self) {
        self.camera_rows();
        self.touch_panel();
        self.touch_messages();
    }

    fn camera_rows(&mut self) {
        let SpectatorHudState { scene, target, seat, panel, .. } = *self.state;
        let [mut left, mut right] = [(0.0, 0.0), (1.0, 0.0)].map(|corner| self.touch_dock(corner));
        let buttons = [
            ("Auto", Action::TankView, target == CameraTarget::Auto),
            ("Tank", Action::NextTool, matches!(target, CameraTarget::Tank(_))),
            ("Pill", Action::NextPillbox, matches!(target, CameraTarget::Pillbox(_))),
            ("Map", Action::TogglePanel(Panel::Map), target == CameraTarget::WholeMap),
            ("Scores", Action::TogglePanel(Panel::Scores), panel == Some(Panel::Scores)),
            ("Chat", Action::TogglePanel(Panel::Messages), panel == Some(Panel::Messages)),
            ("Menu", Action::OpenMenu, false),
        ];
        let buttons =
            buttons.map(|(label, action, is_lit)| TouchButton::new(label, action).lit(is_lit));
        self.stack_closely(&mut right, TouchWidget::Buttons(buttons.into()).into(), 1.0);
        if self.is_narrow() {
            left.at.y = right.at.y;
        }
        if let Phase::Playing { left } = scene.phase {
            let played = Widget::ElapsedClock { seconds: scene.played.as_secs() as u32 };
            let countdown = left.map(|left| Widget::Countdown { seconds_left: seconds(left) });
            self.stack_closely(&mut right, countdown.unwrap_or(played), 1.0);
        }
        for widget in TargetInfo::of(scene, target, seat).touch_widgets() {
            self.stack_closely(&mut left, widget, 1.0);
        }
        if let Some(panel) = ModePanel::of(scene, theme::COLUMN_WIDTH) {
            self.stack_closely(&mut left, Widget::ModePanel(panel), 1.0);
        }
    }

    fn touch_panel(&mut self) {
        let SpectatorHudState { scene, seat, panel, history, page, ring, .. } = *self.state;
        let (mut anchor, max_size) = self.panel_room(ring);
        let widget = Widget::from(match panel {
            Some(panel @ Panel::Scores) => {
                let rows = SpectatorScores::of(scene, &SideStyles::of(scene), seat).touch_rows();
                let (title, buttons) = ("SCORES", Vec::new());
                TouchWidget::List(TouchList { title, panel, buttons, rows, max_size, page })
            }
            Some(Panel::Messages) => TouchWidget::Chat(history.page().read_only(), max_size),
            _ => return,
        });
        self.clear_room_for(anchor, &widget);
        self.stack(&mut anchor, widget, 1.0);
    }

    fn touch_messages(&mut self) {
        let SpectatorHudState { scene, ring, hint_opacity, panel, .. } = *self.state;
        let column = MessageColumn::of(self.viewport, self.scale);
        let mut lasting = vec![spectator::banner(self.state).map(as_notice)];
        if matches!(scene.phase, Phase::Playing { .. }) {
            let cut_off = ring.and_then(notices::cut_off);
            lasting.extend([cut_off, notices::warning(scene), spectator::holding(scene)]);
        }
        let hint = (Notice::new(HINT, theme::MUTED), hint_opacity);
        let all = lasting.into_iter().flatten().map(|notice| (notice, 1.0)).chain([hint]);
        let mut messages: Vec<_> = all.map(|(it, opacity)| (column.notice(it), opacity)).collect();
        messages.extend(scene.news.iter().rev().take(NEWS_SHOWN).map(|news| {
            let item = Widget::TickerItem(TickerItem::of(news, scene, column.width as u16));
            (item, opacity_after(scene, news.at, NEWS_DURATION))
        }));
        // On a narrow screen a panel has the bottom.
        let has_panel = matches!(panel, Some(Panel::Scores | Panel::Messages));
        let anchor = if has_panel { column.anchor() } else { self.touch_dock((0.5, 1.0)) };
        self.messages(anchor, messages);
    }
}

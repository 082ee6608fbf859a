//! Lays out a spectator's HUD, live or in a replay.

use bolo_core::ids::SeatId;
use bolo_core::news::NewsKind;
use bolo_core::peer::RingStatus;
use bolo_core::scene::{Phase, Scene};
use bolo_store::settings::Settings;
use bolo_view::{Camera, Point, Rect, SideStyles, Size};

use super::{
    Anchor, GAP, Layout, MARGIN, NEWS_DURATION, PlacedWidget, notices, opacity_after, scale,
    seconds,
};
use crate::camera::{self, CameraTarget};
use crate::controls::Panel;
use crate::hud::terrain_texture::MapExtent;
use crate::hud::theme::{self, COLUMN_WIDTH, HudColour};
use crate::hud::widgets::camera_panel::{CameraPanel, SpectateMode, TargetInfo};
use crate::hud::widgets::chat::TickerItem;
use crate::hud::widgets::chat_history::ChatHistory;
use crate::hud::widgets::game_info::GameInfo;
use crate::hud::widgets::help::KeyLegend;
use crate::hud::widgets::map::MapMarker;
use crate::hud::widgets::mode::ModePanel;
use crate::hud::widgets::notice::Notice;
use crate::hud::widgets::ring::RingPanel;
use crate::hud::widgets::spectator_scores::{self, SpectatorScores};
use crate::hud::widgets::{Banner, Widget};

const NEWS_SHOWN: usize = 5;
const KEYS_HINTED: usize = 6;
/// With fewer pixels to a square, sprites are too small to make out and get map markers.
const MIN_PIXELS_WITHOUT_MARKERS: u16 = 14;

/// All that a spectator's HUD shows in one frame.
pub struct SpectatorHudState<'a> {
    pub scene: &'a Scene,
    /// The world is being fetched again, and the scene is from before.
    pub is_stale: bool,
    pub mode: SpectateMode,
    pub target: CameraTarget,
    /// The seat that the camera follows.
    pub seat: Option<SeatId>,
    pub camera: &'a Camera,
    pub screen: Size,
    /// The part of the screen that widgets may use: all but a replay's transport bar.
    pub viewport: Size,
    pub ring: Option<&'a RingStatus>,
    pub settings: &'a Settings,
    pub history: &'a ChatHistory,
    pub extent: MapExtent,
    pub panel: Option<Panel>,
    /// How many times the open panel's page has been turned.
    pub page: usize,
    pub shows_scores: bool,
    /// Makes the list of keys, the most useful first.
    pub keys: &'a dyn Fn() -> KeyLegend,
    pub hint_opacity: f32,
}

/// The widgets in drawing order. `measure` gives a widget's size in pixels.
pub fn widgets(
    state: &SpectatorHudState,
    measure: &mut dyn FnMut(&Widget) -> Size,
) -> Vec<PlacedWidget> {
    let (viewport, scale) = (state.viewport, scale(state.screen));
    let mut layout = Layout { state, viewport, scale, measure, placed: Vec::new() };
    if crate::touch::is_in_use() {
        layout.battlefield_markers(&SideStyles::of(state.scene));
        layout.for_touch();
        return layout.placed;
    }
    if state.scene.phase != Phase::Joining {
        let side_styles = SideStyles::of(state.scene);
        layout.battlefield_markers(&side_styles);
        layout.corners(&side_styles);
        layout.newswire(&side_styles);
    }
    layout.announcements();
    layout.open_panel();
    layout.placed
}

impl Layout<'_, SpectatorHudState<'_>> {
    fn battlefield_markers(&mut self, side_styles: &SideStyles) {
        let SpectatorHudState { scene, camera, settings, target, seat, screen, .. } = *self.state;
        self.mode_markers(scene, camera);
        let side = camera.zoom().pixels_per_square();
        let window = Rect { corner: Point::default(), size: screen };
        let shown = |position| Some(camera.on_screen(position)).filter(|&at| window.contains(at));
        let markers = MapMarker::with_side_styles(scene, side_styles, true)
            .filter(|_| side < MIN_PIXELS_WITHOUT_MARKERS);
        for (marker, at) in
            markers.filter_map(|(marker, position)| Some((marker, shown(position)?)))
        {
            self.stack(&mut Anchor { at, pivot: (0.5, 0.5) }, Widget::MapMarker(marker), 1.0);
        }
        let followed = match target {
            CameraTarget::Pillbox(id) => camera::pillbox(scene, id),
            _ => seat.and_then(|seat| Some(camera::tank(scene, seat)?.position)),
        };
        let reach = (i32::from(side) * 3 / 4).max(self.pixels(12.0));
        if let Some(at) = followed.and_then(shown) {
            let widget = Widget::Brackets { reach: (reach as f32 / self.scale) as u16 };
            self.stack(&mut Anchor { at, pivot: (0.5, 0.5) }, widget, 0.85);
        }
        for player in scene.players.iter().filter(|_| settings.show_names) {
            let at = camera::tank(scene, player.seat).and_then(|tank| shown(tank.position));
            if let Some((at, side_style)) = at.zip(side_styles.of_owner(player.seat)) {
                let widget = Widget::NameTag(player.name.clone(), HudColour::SideStyle(side_style));
                self.name(at - Point { x: 0, y: reach + 2 }, widget);
            }
        }
    }

    /// Places a name tag, moved up until it overlaps no other.
    fn name(&mut self, at: Point, widget: Widget) {
        self.stack(&mut Anchor { at, pivot: (0.5, 1.0) }, widget, 1.0);
        let Some((PlacedWidget { rect, .. }, others)) = self.placed.split_last_mut() else {
            return;
        };
        let names = || others.iter().filter(|it| matches!(it.widget, Widget::NameTag(..)));
        while let Some(below) = names().find(|it| it.rect.overlap(*rect).is_some()) {
            rect.corner.y = below.rect.corner.y - i32::from(rect.size.height);
        }
    }

    fn corners(&mut self, side_styles: &SideStyles) {
        let SpectatorHudState { mode, target, .. } = *self.state;
        let SpectatorHudState { scene, seat, panel, shows_scores, keys, hint_opacity, .. } =
            *self.state;
        let [left, right, bottom_row] =
            &mut [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0)].map(|at| self.dock(at));
        let camera_panel =
            CameraPanel::new(mode, target, TargetInfo::of(scene, target, seat), panel);
        self.stack(left, Widget::CameraPanel(camera_panel), 1.0);
        if let Some(info) = GameInfo::of(scene, self.state.ring, COLUMN_WIDTH) {
            self.stack(left, Widget::GameInfo(info), 1.0);
        }
        if let Some(panel) = ModePanel::of(scene, COLUMN_WIDTH) {
            self.stack(left, Widget::ModePanel(panel), 1.0);
        }
        if shows_scores || matches!(scene.phase, Phase::Over { .. }) {
            self.stack(
                right,
                Widget::SpectatorScores(SpectatorScores::of(scene, side_styles, seat)),
                1.0,
            );
        }
        if hint_opacity > 0.0 && panel.is_none() {
            let mut essentials = keys();
            essentials.0.truncate(KEYS_HINTED);
            self.stack(bottom_row, Widget::CameraHint(essentials), hint_opacity);
        }
    }

    /// Places the minimap and the ticker along the bottom.
    fn newswire(&mut self, side_styles: &SideStyles) {
        let SpectatorHudState { scene, settings, extent, target, .. } = *self.state;
        let mut anchor = self.dock((0.0, 1.0));
        if settings.show_minimap && target != CameraTarget::WholeMap {
            let markers = MapMarker::with_side_styles(scene, side_styles, false);
            anchor.at.x += self.place_with_markers(anchor, Widget::Minimap, extent, markers)
                + self.pixels(GAP);
        }
        let left = (i32::from(self.viewport.width) - anchor.at.x) as f32 / self.scale;
        let width = (left - MARGIN - spectator_scores::WIDTH - GAP).clamp(160.0, 760.0) as u16;
        for news in scene.news.iter().rev().take(NEWS_SHOWN) {
            let mut item = TickerItem::of(news, scene, width);
            if let NewsKind::Message { from, .. } = &news.kind {
                let sender = scene.players.iter().find(|player| *player.name == *from.as_str());
                let side_style = side_styles.of_owner(sender.map(|player| player.seat));
                item.colour = side_style.map_or(theme::TEXT, HudColour::SideStyle);
            }
            self.stack(
                &mut anchor,
                Widget::TickerItem(item),
                opacity_after(scene, news.at, NEWS_DURATION),
            );
        }
    }

    fn announcements(&mut self) {
        let SpectatorHudState { scene, target, seat, panel, .. } = *self.state;
        let top = &mut self.dock((0.5, 0.0));
        if let Phase::Playing { left } = scene.phase {
            let played = scene.played.as_secs() as u32;
            let clock = left.map(|left| Widget::Countdown { seconds_left: seconds(left) });
            self.stack(top, clock.unwrap_or(Widget::ElapsedClock { seconds: played }), 1.0);
            let cut_off = self.state.ring.and_then(notices::cut_off);
            for notice in [cut_off, notices::warning(scene), holding(scene)].into_iter().flatten() {
                self.stack(top, Widget::Notice(notice), 1.0);
            }
            if let CameraTarget::Tank(_) = target
                && let TargetInfo { title, remark: Some(remark), .. } =
                    TargetInfo::of(scene, target, seat)
            {
                let notice =
                    Notice::new(format!("{title}: {}", remark.to_lowercase()), theme::MUTED);
                self.stack(&mut self.dock((0.5, 0.61)), Widget::Notice(notice), 1.0);
            }
        }
        if let Some(banner) = banner(self.state).filter(|_| panel.is_none()) {
            top.at.y = top.at.y.max(self.pixels(190.0));
            self.stack(top, Widget::Banner(banner), 1.0);
        }
    }

    fn open_panel(&mut self) {
        let SpectatorHudState { panel, history, ring, keys, .. } = *self.state;
        let widget = match (panel, ring) {
            (Some(Panel::Keys), _) => {
                let mut first = keys();
                let second = KeyLegend(first.0.split_off(first.0.len() / 2));
                Widget::CameraKeys([first, second])
            }
            (Some(Panel::Messages), _) => Widget::ChatPanel(history.page().read_only()),
            (Some(Panel::Ring), Some(ring)) => Widget::RingPanel(RingPanel::of(ring)),
            _ => return,
        };
        let mut anchor = self.dock((0.0, 0.0));
        anchor.at = anchor.at + Point { x: self.pixels(COLUMN_WIDTH + GAP), y: self.pixels(48.0) };
        self.stack(&mut anchor, widget, 1.0);
    }
}

pub(super) fn holding(scene: &Scene) -> Option<Notice> {
    let (_, left) = scene.holding?;
    let owner = scene.bases.first()?.owner?;
    let player = scene.player(owner)?;
    let is_alone = scene.players.iter().filter(|other| other.side == player.side).count() == 1;
    let who = if is_alone { player.name.to_string() } else { format!("{}'s side", player.name) };
    let text = format!("Victory in {} s for {who}", seconds(left));
    Some(Notice::new(text, HudColour::SideStyle(SideStyles::of(scene).of_owner(owner)?)))
}

pub(super) fn banner(state: &SpectatorHudState) -> Option<Banner> {
    let scene = state.scene;
    let ring_banner = state.ring.and_then(notices::ring_banner);
    match &scene.phase {
        Phase::Over { winners } => Some(match winners.as_slice() {
            [] => Banner::new("A draw", "The game is over", theme::MUTED),
            [only] => Banner::new(format!("{only} wins"), "The game is over", theme::GOLD),
            all => Banner::new("Game over", format!("Won by {}", all.join(", ")), theme::GOLD),
        }),
        _ if ring_banner.is_some() => ring_banner,
        _ if state.is_stale => notices::before_start(scene, &Phase::Joining),
        Phase::Lobby => {
            Some(Banner::new("In the lobby", "The host has yet to start the game", theme::ARMOUR))
        }
        phase => notices::before_start(scene, phase),
    }
}

#[cfg(test)]
mod tests;

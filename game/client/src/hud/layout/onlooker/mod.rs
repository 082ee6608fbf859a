//! The cards of someone who watches, live or in a replay.

use bolo_core::ids::SeatId;
use bolo_core::scene::{NewsKind, Phase, Scene};
use bolo_runtime::RingStatus;
use bolo_store::settings::Settings;
use bolo_view::{Camera, Liveries, Point, Rect, Size};

use super::{GAP, MARGIN, NEWS_LASTS, Page, Pin, Placed, fading, notices, scale, seconds};
use crate::controls::Panel;
use crate::hud::atlas::Extent;
use crate::hud::audience::Audience;
use crate::hud::card::{Banner, COLUMN_WIDTH, Card};
use crate::hud::help::Legend;
use crate::hud::history::History;
use crate::hud::map::Pip;
use crate::hud::ring::Ring;
use crate::hud::standings::{self, Standings};
use crate::hud::strip::Strip;
use crate::hud::talk::Item;
use crate::hud::theme::{self, Colour};
use crate::hud::viewfinder::{Caption, Viewfinder};
use crate::spectate::{self, Occasion, Subject};

const NEWS_SHOWN: usize = 5;
const KEYS_HINTED: usize = 6;
/// With fewer pixels to a square, things are too small to make out, and get a map's marks.
const LEAST_LEGIBLE: u16 = 14;

/// All that an onlooker's HUD shows in one frame.
pub struct Viewing<'a> {
    pub scene: &'a Scene,
    /// The world is being fetched again, and the scene is from before.
    pub is_stale: bool,
    pub occasion: Occasion,
    pub subject: Subject,
    /// The tank that is on camera.
    pub seat: Option<SeatId>,
    pub camera: &'a Camera,
    pub screen: Size,
    /// The top of the screen, which is all that the cards may use.
    pub stage: Size,
    pub ring: Option<&'a RingStatus>,
    pub settings: &'a Settings,
    pub history: &'a History,
    pub extent: Extent,
    pub panel: Option<Panel>,
    pub shows_scores: bool,
    /// The most needed first.
    pub keys: &'a dyn Fn() -> Legend,
    pub hint_opacity: f32,
}

/// From the bottom up. `measure` gives the size of a card in pixels.
pub fn cards(viewing: &Viewing, measure: &mut dyn FnMut(&Card) -> Size) -> Vec<Placed> {
    let (stage, scale) = (viewing.stage, scale(viewing.screen));
    let mut page = Page { situation: viewing, stage, scale, measure, placed: Vec::new() };
    if viewing.scene.phase != Phase::Joining {
        let liveries = Liveries::of(viewing.scene);
        page.mark_the_field(&liveries);
        page.corners(&liveries);
        page.newswire(&liveries);
    }
    page.announcements();
    page.open_panel();
    page.placed
}

impl Page<'_, Viewing<'_>> {
    fn mark_the_field(&mut self, liveries: &Liveries) {
        let Viewing { scene, camera, settings, subject, seat, screen, .. } = *self.situation;
        let side = camera.zoom().pixels_per_square();
        let window = Rect { corner: Point::default(), size: screen };
        let shown = |position| Some(camera.on_screen(position)).filter(|&at| window.contains(at));
        let pips = Pip::in_liveries(scene, liveries, true).filter(|_| side < LEAST_LEGIBLE);
        for (pip, at) in pips.filter_map(|(pip, position)| Some((pip, shown(position)?))) {
            self.stack(&mut Pin { at, through: (0.5, 0.5) }, Card::Pip(pip), 1.0);
        }
        let followed = match subject {
            Subject::Pillbox(id) => spectate::pillbox(scene, id),
            _ => seat.and_then(|seat| Some(spectate::tank(scene, seat)?.position)),
        };
        let reach = (i32::from(side) * 3 / 4).max(self.pixels(12.0));
        if let Some(at) = followed.and_then(shown) {
            let card = Card::Brackets { reach: (reach as f32 / self.scale) as u16 };
            self.stack(&mut Pin { at, through: (0.5, 0.5) }, card, 0.85);
        }
        for player in scene.players.iter().filter(|_| settings.show_names) {
            let at = spectate::tank(scene, player.seat).and_then(|tank| shown(tank.position));
            if let Some((at, livery)) = at.zip(liveries.worn_by(player.seat)) {
                let card = Card::Name(player.name.clone(), Colour::Livery(livery));
                self.name(at - Point { x: 0, y: reach + 2 }, card);
            }
        }
    }

    /// Lifts it clear of the names that are there already.
    fn name(&mut self, at: Point, card: Card) {
        self.stack(&mut Pin { at, through: (0.5, 1.0) }, card, 1.0);
        let Some((Placed { rect, .. }, others)) = self.placed.split_last_mut() else { return };
        let names = || others.iter().filter(|it| matches!(it.card, Card::Name(..)));
        while let Some(below) = names().find(|it| it.rect.overlap(*rect).is_some()) {
            rect.corner.y = below.rect.corner.y - i32::from(rect.size.height);
        }
    }

    fn corners(&mut self, liveries: &Liveries) {
        let Viewing { scene, seat, panel, shows_scores, keys, hint_opacity, .. } = *self.situation;
        let [left, right, foot] = &mut [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0)].map(|at| self.dock(at));
        self.stack(left, Card::Viewfinder(Viewfinder::of(self.situation)), 1.0);
        if let Some(audience) = Audience::of(scene, self.situation.ring, COLUMN_WIDTH) {
            self.stack(left, Card::Audience(audience), 1.0);
        }
        if shows_scores || matches!(scene.phase, Phase::Over { .. }) {
            self.stack(right, Card::Standings(Standings::of(scene, liveries, seat)), 1.0);
        }
        if hint_opacity > 0.0 && panel.is_none() {
            let mut essentials = keys();
            essentials.0.truncate(KEYS_HINTED);
            self.stack(foot, Card::CameraHint(essentials), hint_opacity);
        }
    }

    /// Along the bottom, after the minimap.
    fn newswire(&mut self, liveries: &Liveries) {
        let Viewing { scene, settings, extent, subject, .. } = *self.situation;
        let mut pin = self.dock((0.0, 1.0));
        if settings.show_minimap && subject != Subject::Island {
            let pips = Pip::in_liveries(scene, liveries, false);
            pin.at.x += self.plot(pin, Card::Minimap, extent, pips) + self.pixels(GAP);
        }
        let left = (i32::from(self.stage.width) - pin.at.x) as f32 / self.scale;
        let width = (left - MARGIN - standings::WIDTH - GAP).clamp(160.0, 760.0) as u16;
        for news in scene.news.iter().rev().take(NEWS_SHOWN) {
            let mut item = Item::of(news, width);
            if let NewsKind::Message { from, .. } = &news.kind {
                let sender = scene.players.iter().find(|player| player.name == *from);
                let livery = liveries.worn_by(sender.map(|player| player.seat));
                item.colour = livery.map_or(theme::TEXT, Colour::Livery);
            }
            self.stack(&mut pin, Card::Item(item), fading(scene, news.at, NEWS_LASTS));
        }
    }

    fn announcements(&mut self) {
        let Viewing { scene, subject, seat, panel, .. } = *self.situation;
        let top = &mut self.dock((0.5, 0.0));
        if let Phase::Playing { left } = scene.phase {
            let played = scene.played.as_secs() as u32;
            let clock = left.map(|left| Card::Clock { seconds_left: seconds(left) });
            self.stack(top, clock.unwrap_or(Card::Stopwatch { seconds: played }), 1.0);
            let contact = self.situation.ring.and_then(notices::contact);
            for strip in [contact, notices::warning(scene), holding(scene)].into_iter().flatten() {
                self.stack(top, Card::Strip(strip), 1.0);
            }
            if let Subject::Tank(_) = subject
                && let Caption { title, remark: Some(remark), .. } =
                    Caption::of(scene, subject, seat)
            {
                let strip = Strip::new(format!("{title}: {}", remark.to_lowercase()), theme::MUTED);
                self.stack(&mut self.dock((0.5, 0.61)), Card::Strip(strip), 1.0);
            }
        }
        if let Some(banner) = banner(self.situation).filter(|_| panel.is_none()) {
            top.at.y = top.at.y.max(self.pixels(190.0));
            self.stack(top, Card::Banner(banner), 1.0);
        }
    }

    fn open_panel(&mut self) {
        let Viewing { panel, history, ring, keys, .. } = *self.situation;
        let card = match (panel, ring) {
            (Some(Panel::Keys), _) => {
                let mut first = keys();
                let second = Legend(first.0.split_off(first.0.len() / 2));
                Card::CameraKeys([first, second])
            }
            (Some(Panel::Messages), _) => Card::Messages(history.page().read_only()),
            (Some(Panel::Ring), Some(ring)) => Card::Ring(Ring::of(ring)),
            _ => return,
        };
        let mut pin = self.dock((0.0, 0.0));
        pin.at = pin.at + Point { x: self.pixels(COLUMN_WIDTH + GAP), y: self.pixels(48.0) };
        self.stack(&mut pin, card, 1.0);
    }
}

fn holding(scene: &Scene) -> Option<Strip> {
    let (_, left) = scene.holding?;
    let owner = scene.bases.first()?.owner?;
    let player = scene.players.iter().find(|player| player.seat == owner)?;
    let is_alone = scene.players.iter().filter(|other| other.side == player.side).count() == 1;
    let who = if is_alone { player.name.to_string() } else { format!("{}'s side", player.name) };
    let text = format!("Victory in {} s for {who}", seconds(left));
    Some(Strip::new(text, Colour::Livery(Liveries::of(scene).worn_by(owner)?)))
}

fn banner(viewing: &Viewing) -> Option<Banner> {
    let scene = viewing.scene;
    let trouble = viewing.ring.and_then(notices::trouble);
    match &scene.phase {
        Phase::Over { winners } => Some(match winners.as_slice() {
            [] => Banner::new("A draw", "The game is over", theme::MUTED),
            [only] => Banner::new(format!("{only} wins"), "The game is over", theme::GOLD),
            all => Banner::new("Game over", format!("Won by {}", all.join(", ")), theme::GOLD),
        }),
        _ if trouble.is_some() => trouble,
        _ if viewing.is_stale => notices::opening(&Phase::Joining),
        Phase::Lobby => {
            Some(Banner::new("In the lobby", "The host has yet to start the game", theme::ARMOUR))
        }
        phase => notices::opening(phase),
    }
}

#[cfg(test)]
mod tests;

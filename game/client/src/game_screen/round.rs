//! The round that is being played, and choosing the next.

use std::cell::OnceCell;

use bolo_core::map::Map;
use bolo_core::scene::{Phase, Scene};
use bolo_core::session::Session;
use bolo_core::world::{Options, Tally, World};
use bolo_runtime::GameHandle;
use bolo_store::maps;
use bolo_store::settings::Settings;
use egui::{Context, TextureHandle};

use super::{AfterLeaving, RoundContext, UiAction};
use crate::menus::game_setup::GameSetupForm;
use crate::menus::maps::preview;
use crate::theme;
use crate::{hud, ui};

const PREVIEW_PIXELS: u16 = 480;

/// A round's map, options and join addresses, cached for the lobby and the results.
pub struct RoundInfo {
    id: u64,
    /// The map as this station first saw it.
    pub map: Map,
    pub options: Options,
    /// The map before anything happened on it, if this station has that.
    pub initial_map: Option<Map>,
    pub addresses: Vec<String>,
    preview: OnceCell<TextureHandle>,
}

impl RoundInfo {
    fn of(game: &GameHandle) -> Option<Self> {
        let (id, map, options) =
            (game.world(World::id)?, game.map()?, game.world(|world| world.options().clone())?);
        let is_unchanged = game.world(World::tally).unwrap_or_default() == Tally::default();
        let initial_map = game.session(Session::starting_map).or_else(|| {
            if is_unchanged { Some(map.clone()) } else { bundled(options.map_name.as_str(), &map) }
        });
        let addresses = game.public_addresses().iter().map(ToString::to_string).collect();
        Some(Self { id, map, options, initial_map, addresses, preview: OnceCell::new() })
    }

    pub fn preview(&self, ctx: &Context) -> &TextureHandle {
        self.preview.get_or_init(|| preview(ctx, &self.map, PREVIEW_PIXELS))
    }

    /// Proposes the next round. A networked game returns to the lobby first.
    pub fn propose_next(&self, game: &GameHandle, map: &Map, mut options: Options) {
        options.lobby = self.options.lobby || !game.is_local();
        game.session_mut(|session| session.propose_round(map, options));
    }
}

/// The bundled map that `played` started as. Bases are compared too, since any file can have its
/// name and bases never move.
fn bundled(name: &str, played: &Map) -> Option<Map> {
    let (_, bytes) = maps::BUNDLED.iter().find(|(file, _)| maps::title(file.as_ref()) == name)?;
    let sites = |map: &Map| map.bases.iter().map(|base| base.square).collect::<Vec<_>>();
    Map::read(bytes).ok().filter(|map| sites(map) == sites(played))
}

/// Notices when one round gives way to another.
#[derive(Default)]
pub struct RoundTracker {
    current: Option<RoundInfo>,
}

impl RoundTracker {
    pub fn current(&self) -> Option<&RoundInfo> {
        self.current.as_ref()
    }

    /// Returns whether this is the first scene of a round.
    pub fn update(&mut self, game: &GameHandle, scene: &Scene) -> bool {
        let is_stale = self.current().is_some_and(|round| {
            game.world(World::id).is_some_and(|id| id != round.id)
                || scene.phase == Phase::Lobby
                    && game.world(|world| world.options().clone()).as_ref() != Some(&round.options)
        });
        if scene.phase == Phase::Joining {
            self.current = None;
        } else if is_stale || self.current.is_none() {
            self.current = RoundInfo::of(game);
            return true;
        }
        false
    }
}

/// The host's dialog for another map, or other options.
pub struct NextRoundDialog {
    setup: GameSetupForm,
    problem: Option<String>,
}

impl NextRoundDialog {
    pub fn new(settings: &Settings, round: &RoundInfo) -> Self {
        Self { setup: GameSetupForm::of(settings, &round.options), problem: None }
    }

    pub fn is_browsing(&self) -> bool {
        self.setup.is_browsing()
    }

    pub(super) fn show(&mut self, ctx: &Context, context: RoundContext) -> Option<UiAction> {
        let RoundContext { game, scene, round, .. } = context;
        let verb = match scene.phase {
            Phase::Lobby => "Use these",
            Phase::Over { .. } => "Play",
            _ => return Some(UiAction::Resume),
        };
        if self.setup.browse(ctx) {
            return None;
        }
        let mut action = None;
        ui::dialog(ctx, "Map and options", GameSetupForm::WIDTH, |ui| {
            self.setup.show(ui);
            if let Some(problem) = &self.problem {
                ui::problem(ui, problem);
            }
            ui::footer(ui, |ui| {
                if ui::default_focus(ui::primary(ui, verb)).clicked() {
                    match self.setup.chosen() {
                        Ok((map, options)) => {
                            round.propose_next(game, &map, options);
                            action = Some(UiAction::Resume);
                        }
                        Err(problem) => self.problem = Some(format!("{problem:#}")),
                    }
                }
                if ui::button(ui, "Back").clicked() {
                    action = Some(UiAction::Resume);
                }
            });
        });
        action
    }
}

pub(super) fn show_progress(ctx: &Context, game: &GameHandle) -> Option<UiAction> {
    let (mut action, trouble) = (None, hud::ring_banner(&game.ring()));
    let title = trouble.as_ref().map_or("Fetching the map", |banner| &banner.title);
    ui::dialog(ctx, title, 460.0, |ui| {
        let bar = egui::ProgressBar::new(game.session(Session::share_fetched)).fill(theme::GOLD);
        match &trouble {
            Some(banner) => ui.label(&banner.detail),
            None => ui.add(bar.desired_height(10.0)),
        };
        ui.add_space(10.0);
        action = ui::button(ui, "Leave").clicked().then_some(UiAction::Leave(AfterLeaving::Title));
    });
    action
}

#[test]
fn a_bundled_map_is_known_by_its_name_and_its_bases() {
    let fresh = maps::load(maps::DEFAULT.as_ref()).unwrap();
    let mut played = fresh.clone();
    played.pillboxes.clear();
    assert_eq!(bundled("Kestrel Island", &played), Some(fresh));
    assert_eq!(bundled("Big Bay", &played), None);
    played.bases.pop();
    assert_eq!(bundled("Kestrel Island", &played), None);
}

//! The round that is being played, and choosing the next.

use std::cell::OnceCell;

use bolo_core::map::Map;
use bolo_core::scene::{Phase, Scene};
use bolo_core::world::{Options, Tally};
use bolo_runtime::GameHandle;
use bolo_store::maps;
use bolo_store::settings::Settings;
use egui::{ColorImage, Context, TextureHandle, TextureOptions};

use super::{Gathering, Wish};
use crate::menus::terms::Terms;
use crate::{hud, ui};

const PREVIEW_PIXELS: u16 = 480;

pub struct Round {
    id: u64,
    /// As this station first saw it.
    pub map: Map,
    pub options: Options,
    /// The map before anything happened on it, if this station has that.
    pub unworn: Option<Map>,
    pub addresses: Vec<String>,
    preview: OnceCell<TextureHandle>,
}

impl Round {
    fn of(game: &GameHandle) -> Option<Self> {
        let (id, map, options) = (game.round_id()?, game.map()?, game.options()?);
        let is_unworn = game.tally() == Tally::default();
        let unworn = game.starting_map().or_else(|| {
            if is_unworn { Some(map.clone()) } else { bundled(options.map_name.as_str(), &map) }
        });
        let addresses = game.address().into_iter().flat_map(bolo_runtime::reachable_at);
        let addresses = addresses.map(|address| address.to_string()).collect();
        Some(Self { id, map, options, unworn, addresses, preview: OnceCell::new() })
    }

    pub fn preview(&self, ctx: &Context) -> &TextureHandle {
        self.preview.get_or_init(|| {
            let picture = bolo_view::overview(&self.map, PREVIEW_PIXELS);
            let size = [picture.size().width, picture.size().height].map(usize::from);
            let image = ColorImage::from_rgba_unmultiplied(size, picture.rgba());
            ctx.load_texture("round", image, TextureOptions::LINEAR)
        })
    }

    /// Friends gather in the lobby again between rounds.
    pub fn follow_with(&self, game: &GameHandle, map: &Map, mut options: Options) {
        options.lobby = self.options.lobby || !game.is_local();
        game.propose_round(map, options);
    }
}

/// The bundled map that `worn` began as. Anyone can give a file its name, but play moves no base.
fn bundled(name: &str, worn: &Map) -> Option<Map> {
    let (_, bytes) = maps::BUNDLED.iter().find(|(file, _)| maps::title(file.as_ref()) == name)?;
    let sites = |map: &Map| map.bases.iter().map(|base| base.square).collect::<Vec<_>>();
    Map::read(bytes).ok().filter(|map| sites(map) == sites(worn))
}

/// Notices when one round gives way to another.
#[derive(Default)]
pub struct Rounds {
    current: Option<Round>,
}

impl Rounds {
    pub fn current(&self) -> Option<&Round> {
        self.current.as_ref()
    }

    /// Says whether this is the first scene of a round.
    pub fn follow(&mut self, game: &GameHandle, scene: &Scene) -> bool {
        let is_stale = self.current().is_some_and(|round| {
            game.round_id().is_some_and(|id| id != round.id)
                || scene.phase == Phase::Lobby && game.options().as_ref() != Some(&round.options)
        });
        if scene.phase == Phase::Joining {
            self.current = None;
        } else if is_stale || self.current.is_none() {
            self.current = Round::of(game);
            return true;
        }
        false
    }
}

/// The host's dialog for another map, or other options.
pub struct Chooser {
    terms: Terms,
    problem: Option<String>,
}

impl Chooser {
    pub fn new(settings: &Settings, round: &Round) -> Self {
        Self { terms: Terms::of(settings, &round.options), problem: None }
    }

    pub fn is_browsing(&self) -> bool {
        self.terms.is_browsing()
    }

    pub(super) fn show(&mut self, ctx: &Context, gathering: Gathering) -> Option<Wish> {
        let Gathering { game, scene, round, .. } = gathering;
        let verb = match scene.phase {
            Phase::Lobby => "Use these",
            Phase::Over { .. } => "Play",
            _ => return Some(Wish::Resume),
        };
        if self.terms.browse(ctx) {
            return None;
        }
        let mut wish = None;
        ui::dialog(ctx, "Map and options", Terms::WIDTH, |ui| {
            self.terms.show(ui);
            if let Some(problem) = &self.problem {
                ui::problem(ui, problem);
            }
            ui::footer(ui, |ui| {
                if ui::usual(ui::primary(ui, verb)).clicked() {
                    match self.terms.chosen() {
                        Ok((map, options)) => {
                            round.follow_with(game, &map, options);
                            wish = Some(Wish::Resume);
                        }
                        Err(problem) => self.problem = Some(format!("{problem:#}")),
                    }
                }
                if ui::button(ui, "Back").clicked() {
                    wish = Some(Wish::Resume);
                }
            });
        });
        wish
    }
}

pub(super) fn show_progress(ctx: &Context, game: &GameHandle) -> Option<Wish> {
    let (mut wish, trouble) = (None, hud::trouble(&game.ring()));
    let title = trouble.as_ref().map_or("Fetching the map", |banner| &banner.title);
    ui::dialog(ctx, title, 460.0, |ui| {
        let bar = egui::ProgressBar::new(game.share_fetched()).fill(ui::theme::GOLD);
        match &trouble {
            Some(banner) => ui.label(&banner.detail),
            None => ui.add(bar.desired_height(10.0)),
        };
        ui.add_space(10.0);
        wish = ui::button(ui, "Leave").clicked().then_some(Wish::Leave);
    });
    wish
}

#[test]
fn a_bundled_map_is_known_by_its_name_and_its_bases() {
    let fresh = maps::load(maps::DEFAULT.as_ref()).unwrap();
    let mut worn = fresh.clone();
    worn.pillboxes.clear();
    assert_eq!(bundled("Kestrel Island", &worn), Some(fresh));
    assert_eq!(bundled("Big Bay", &worn), None);
    worn.bases.pop();
    assert_eq!(bundled("Kestrel Island", &worn), None);
}

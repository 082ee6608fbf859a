//! The game as this window shows it: from the player's tank, or through a spectator's camera.

use bolo_core::scene::Scene;
use bolo_runtime::GameHandle;
use bolo_store::settings::Settings;

use crate::events::InputEvent;
use crate::hud::SpectateMode;
use crate::play::PlayerView;
use crate::spectate::{SceneSource, SpectatorView};

/// The battle view of a player or of a spectator.
pub enum Viewpoint {
    Player(Box<PlayerView>),
    Spectator(Box<SpectatorView>),
}

impl Viewpoint {
    pub fn of(game: &GameHandle) -> Self {
        match game.has_player() {
            true => Self::Player(PlayerView::new(game.clone()).into()),
            false => Self::Spectator(SpectatorView::new(SpectateMode::Live).into()),
        }
    }

    pub fn scene(&self) -> &Scene {
        match self {
            Self::Player(play) => play.scene(),
            Self::Spectator(spectator_view) => spectator_view.scene(),
        }
    }

    /// Moves the game on and draws it. Returns whether the menu was asked for.
    pub fn frame(
        &mut self,
        game: &GameHandle,
        events: &[InputEvent],
        settings: &mut Settings,
    ) -> bool {
        match self {
            Self::Player(play) => {
                play.frame(events, settings);
                play.take_menu_request()
            }
            Self::Spectator(spectator_view) => {
                let feed =
                    SceneSource { look: &|lens| game.overview(lens), ring: Some(&game.ring()) };
                spectator_view.frame(events, settings, &feed);
                spectator_view.take_menu_request()
            }
        }
    }

    /// The same with no input and no HUD, for under a dialog.
    pub fn backdrop(&mut self, game: &GameHandle, settings: &Settings) {
        match self {
            Self::Player(play) => play.backdrop(settings),
            Self::Spectator(spectator_view) => {
                let feed = SceneSource { look: &|lens| game.overview(lens), ring: None };
                spectator_view.backdrop(settings, &feed);
            }
        }
    }
}

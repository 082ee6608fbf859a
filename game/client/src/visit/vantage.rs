//! Where this window sees its game from.

use bolo_core::role::Role;
use bolo_core::scene::Scene;
use bolo_runtime::GameHandle;
use bolo_store::settings::Settings;

use crate::events::Event;
use crate::play::Play;
use crate::spectate::{Feed, Occasion, Spectacle};

pub enum Vantage {
    Seat(Box<Play>),
    Stands(Box<Spectacle>),
}

impl Vantage {
    pub fn of(game: &GameHandle) -> Self {
        match game.role() {
            Role::Player => Self::Seat(Play::new(game.clone()).into()),
            _ => Self::Stands(Spectacle::new(Occasion::Live).into()),
        }
    }

    pub fn scene(&self) -> &Scene {
        match self {
            Self::Seat(play) => play.scene(),
            Self::Stands(spectacle) => spectacle.scene(),
        }
    }

    /// Moves the game on and draws it. Says whether the menu was asked for.
    pub fn frame(&mut self, game: &GameHandle, events: &[Event], settings: &mut Settings) -> bool {
        match self {
            Self::Seat(play) => {
                play.frame(events, settings);
                play.take_menu_request()
            }
            Self::Stands(spectacle) => {
                let feed = Feed { look: &|lens| game.overview(lens), ring: Some(&game.ring()) };
                spectacle.frame(events, settings, &feed);
                spectacle.take_menu_request()
            }
        }
    }

    /// The same with no input and no HUD, for under a dialog.
    pub fn backdrop(&mut self, game: &GameHandle, settings: &Settings) {
        match self {
            Self::Seat(play) => play.backdrop(settings),
            Self::Stands(spectacle) => {
                let feed = Feed { look: &|lens| game.overview(lens), ring: None };
                spectacle.backdrop(settings, &feed);
            }
        }
    }
}

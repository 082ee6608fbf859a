//! Which dialog the game screen has open, or that it is closing.

use std::time::Duration;

use web_time::Instant;

use super::kick_dialog::KickDialog;
use super::menu::Menu;
use super::round::NextRoundDialog;
use crate::screen::Screen;

/// The state of a [`GameScreen`](super::GameScreen).
#[derive(Default)]
pub enum GameScreenState {
    /// The lobby, the battle or the results, as the game's phase says.
    #[default]
    NoDialog,
    Menu(Menu),
    ChoosingRound(Box<NextRoundDialog>),
    #[cfg(not(target_arch = "wasm32"))]
    BrowserLink(super::browser_link::BrowserLinkDialog),
    #[cfg(not(target_arch = "wasm32"))]
    Inviting(super::invite::InviteDialog),
    Kicking {
        dialog: KickDialog,
        /// The menu to return to, if the dialog was opened from there.
        menu: Option<Menu>,
    },
    /// Waiting for the station to leave the ring. No other state follows this one.
    Leaving {
        since: Instant,
        /// What was showing when the player left. It stays the reported screen.
        screen: Screen,
        then: AfterLeaving,
    },
}

/// Where the window goes when the game screen has closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterLeaving {
    Title,
    /// The page that starts a game against bots.
    PlayPage,
    MissionsPage,
    /// The replay of this game, from its start, or after so much play in its last round.
    Replay {
        played: Option<Duration>,
    },
}

impl GameScreenState {
    /// The screen to report, unless that depends on the game's phase.
    pub fn screen(&self) -> Option<Screen> {
        match self {
            Self::NoDialog | Self::ChoosingRound(_) => None,
            Self::Menu(menu) => Some(menu.screen()),
            #[cfg(not(target_arch = "wasm32"))]
            Self::BrowserLink(_) => Some(Screen::BrowserLink),
            #[cfg(not(target_arch = "wasm32"))]
            Self::Inviting(_) => Some(Screen::Invite),
            Self::Kicking { .. } => Some(Screen::Kick),
            Self::Leaving { screen, .. } => Some(*screen),
        }
    }

    /// Whether a local game stands still.
    pub fn pauses_game(&self) -> bool {
        matches!(self, Self::Menu(_) | Self::Kicking { menu: Some(_), .. })
    }

    pub fn is_leaving(&self) -> bool {
        matches!(self, Self::Leaving { .. })
    }

    pub fn with_kick_dialog(self, dialog: KickDialog) -> Self {
        debug_assert!(matches!(self, Self::NoDialog | Self::Menu(_)), "only these list members");
        let menu = if let Self::Menu(menu) = self { Some(menu) } else { None };
        Self::Kicking { dialog, menu }
    }

    /// The state after Esc: the top dialog closes, or else the menu opens.
    pub fn stepped_back(self) -> Self {
        match self {
            Self::NoDialog => Self::Menu(Menu::default()),
            Self::Menu(mut menu) => match menu.step_back() {
                true => Self::Menu(menu),
                false => Self::NoDialog,
            },
            Self::ChoosingRound(_) => Self::NoDialog,
            #[cfg(not(target_arch = "wasm32"))]
            Self::BrowserLink(_) | Self::Inviting(_) => Self::NoDialog,
            Self::Kicking { menu, .. } => menu.map_or(Self::NoDialog, Self::Menu),
            Self::Leaving { .. } => self,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The screen, and whether the game is paused, after each of three presses of Esc.
    fn escapes(mut state: GameScreenState) -> [(Option<Screen>, bool); 3] {
        std::array::from_fn(|_| {
            state = std::mem::take(&mut state).stepped_back();
            (state.screen(), state.pauses_game())
        })
    }

    #[test]
    fn esc_closes_one_dialog_at_a_time_and_then_opens_the_menu() {
        let (menu, game) = ((Some(Screen::Menu), true), (None, false));
        assert_eq!(escapes(GameScreenState::Menu(Menu::Keys)), [menu, game, menu]);
        assert_eq!(escapes(GameScreenState::Menu(Menu::asking_to_leave())), [game, menu, game]);
    }

    #[test]
    fn esc_does_not_interrupt_leaving() {
        let (since, screen, then) = (Instant::now(), Screen::Results, AfterLeaving::PlayPage);
        let leaving = GameScreenState::Leaving { since, screen, then };
        assert_eq!(escapes(leaving), [(Some(Screen::Results), false); 3]);
    }
}

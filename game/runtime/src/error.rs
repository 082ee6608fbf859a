use bolo_core::event::LeaveReason;
use bolo_text::InWords;

use crate::PASSWORD_VARIABLE;

/// Why a game could not be played. Each displays as one plain line.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Ring(ringnet::Error),
    #[error("this game needs a password: give --password, or set {PASSWORD_VARIABLE}")]
    NeedsPassword,
    #[error("this game has no password: leave out --password, and unset {PASSWORD_VARIABLE}")]
    NeedsNoPassword,
    #[error("wrong password")]
    WrongPassword,
    #[error("too many wrong passwords have been tried at this game: wait a minute")]
    TooManyGuesses,
    #[error(
        "this game takes newcomers only from its own networks, and you are not on one: its host \
         needs --public, or a password"
    )]
    OutsideNetworks,
    #[error(
        "a password is only for TCP: a serial ring trusts its cables, and is not encrypted; with \
         --listen, it is for the remotes that call this station"
    )]
    PasswordOnCables,
    #[cfg(not(target_arch = "wasm32"))]
    #[error(transparent)]
    Invite(#[from] bolo_invite::InviteError),
    #[error("this page and the game are different versions of Bolo: reload the page")]
    PageOutOfDate,
    #[error("the game does not answer: it may have ended, or this connection may be down")]
    NoAnswer,
    #[error(
        "no station of this game takes browsers just now: ask a player who is on its ring for the link"
    )]
    NoGatewayForBrowsers,
    #[error("a browser can join a game, but cannot host one")]
    NotInBrowser,
    #[error("{}", .0.in_words())]
    CannotStay(LeaveReason),
    #[error("cannot start the brain `{command}`: {cause}")]
    Brain { command: String, cause: std::io::Error },
    #[error("cannot write the recording {}: {cause}", path.display())]
    Recording { path: std::path::PathBuf, cause: std::io::Error },
    #[error("cannot look for games on the LAN: {0}")]
    Discovery(String),
    #[error("cannot make this station's keys: {0}")]
    NoRandomness(getrandom::Error),
    #[error("cannot start the station's thread: {0}")]
    Thread(std::io::Error),
    #[error("the station's thread stopped unexpectedly")]
    Crashed,
}

impl From<ringnet::Error> for Error {
    fn from(error: ringnet::Error) -> Self {
        match error {
            ringnet::Error::NeedsPassword(_) => Self::NeedsPassword,
            ringnet::Error::NeedsNoPassword(_) => Self::NeedsNoPassword,
            ringnet::Error::WrongPassword(_) => Self::WrongPassword,
            ringnet::Error::TooManyGuesses(_) => Self::TooManyGuesses,
            ringnet::Error::OutsideNetworks(_) => Self::OutsideNetworks,
            other => Self::Ring(other),
        }
    }
}

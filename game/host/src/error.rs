/// Why a game could not be played. Each displays as one plain line.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Ring(#[from] ringnet::Error),
    #[error("the game is full: {free} of its 16 seats are free, and this station needs {wanted}")]
    GameFull { free: usize, wanted: usize },
    #[error("the host of this game allows no bots")]
    BotsBarred,
    #[error("the host of this game allows no spectators: it needs --spectators on")]
    SpectatorsBarred,
    #[error("the host of this game allows no monitors: it needs --monitors on")]
    MonitorsBarred,
    #[error("cannot join: everyone who had the game left before it could be sent here")]
    Stranded,
    #[error("cannot start the brain `{command}`: {cause}")]
    Brain { command: String, cause: std::io::Error },
    #[error("cannot write the recording {}: {cause}", path.display())]
    Recording { path: std::path::PathBuf, cause: std::io::Error },
    #[error("cannot look for games on the LAN: {0}")]
    Discovery(String),
    #[error("cannot start the station's thread: {0}")]
    Thread(std::io::Error),
    #[error("the station's thread stopped unexpectedly")]
    Crashed,
}

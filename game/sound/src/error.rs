//! Why there is no sound.

/// Why there is no sound, as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("No sound device could be opened, so the game is silent until there is one.")]
    NoDevice,
    #[error("This copy was built without ALSA (libasound2), so the game is silent.")]
    NoAlsa,
}

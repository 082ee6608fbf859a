//! A spectator's camera: what it follows, how it moves and how far it is zoomed. Needs no window.

mod director;
mod follow;
mod rig;
mod smoother;
#[cfg(test)]
pub mod test_scenes;
mod zoom_level;

pub use self::follow::{CameraTarget, TargetFollower, pillbox, tank};
pub use self::rig::{CameraRig, Framing};

//! Invites over the internet. iroh gets through the routers, and this crate decides who may call.
//! docs/reference/internet.md tells the rest.
//!
//! Nothing here runs, and no packet is sent, until an [`Overlay`] is started.

mod calls;
mod code;
mod endpoint;
mod error;
mod guests;
mod keys;
mod overlay;
mod relay;
mod secret;

pub use code::InviteCode;
pub use error::InviteError;
pub use overlay::{Overlay, OverlayEvent};
pub use relay::Relay;

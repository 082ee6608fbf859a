//! The protocol with no I/O, clock or threads, for writing a driver of your own.
//!
//! A driver gives an endpoint bytes and the time. After each input it polls for output until there
//! is none, then for the outcome, and then sleeps until more bytes come or the one deadline passes.
//! The time is a [`Duration`](std::time::Duration) since the endpoint was made, and never goes
//! back.
//!
//! | Endpoint | For links that |
//! |---|---|
//! | [`MeshEndpoint`] | any station can open to any other, and that are reliable and ordered |
//! | [`SerialEndpoint`] | go one way, in a fixed ring, and may damage or lose bytes |
//! | [`LocalEndpoint`] | do not exist: a ring of one |
//!
//! This drives two stations on a pair of wires:
//!
//! ```
//! # use std::time::Duration;
//! # use ringnet::{Application, Config, Event, Turn};
//! use ringnet::endpoint::{NodeId, SerialEndpoint};
//! # struct Quiet;
//! # impl Application for Quiet {
//! #     fn event(&mut self, _: Duration, _: Event<'_>) {}
//! #     fn turn(&mut self, _: Duration, _: &mut Turn) {}
//! # }
//!
//! let config = Config::new("example", 1);
//! let [mut a, mut b] =
//!     [1, 2].map(|id| SerialEndpoint::new(NodeId::from_bits(id), &config, 115_200, Quiet));
//! let mut now = Duration::ZERO;
//! a.found(now);
//! b.join(now);
//! while b.stats().laps < 10 {
//!     let (to_b, to_a) = (a.poll_output(now), b.poll_output(now));
//!     if to_a.is_empty() && to_b.is_empty() {
//!         now = now.max(a.deadline().min(b.deadline()));
//!     }
//!     for (endpoint, bytes) in [(&mut a, to_a), (&mut b, to_b)] {
//!         if !bytes.is_empty() {
//!             endpoint.receive(now, &bytes);
//!         }
//!         endpoint.tick(now);
//!     }
//! }
//! assert_eq!(b.stats().stations, 2);
//! ```

mod local;

pub use local::LocalEndpoint;

pub use crate::line::{FounderPriority, SerialEndpoint};
pub use crate::link_profile::LEAST_BAUD;
pub use crate::mesh::{Action, Bookmark, LinkId, MeshEndpoint, OverlayKey};
pub use crate::station::NodeId;

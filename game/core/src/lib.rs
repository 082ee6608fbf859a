//! Bolo's maps, world, motion, rules and bots, with no window, socket or clock.

pub mod bot;
pub mod bout;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(all(test, not(fuzzing)))]
mod fuzzing;
pub mod identity;
pub mod ids;
pub mod input;
pub mod job;
mod join;
pub mod map;
mod motion;
pub mod peer;
mod private;
pub mod ranking;
pub mod recording;
mod referee;
pub mod results;
pub mod rules;
pub mod scene;
pub mod session;
pub mod terrain;
pub mod text;
mod turn;
pub mod units;
mod wire;
pub mod world;

#[cfg(test)]
mod tests;

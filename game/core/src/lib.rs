//! Bolo's maps, world, motion and rules, with no window, socket or clock.

pub mod allegiance;
pub mod arrival;
pub mod bot;
pub mod bot_match;
pub mod breach;
pub mod collision;
pub mod event;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(all(test, not(fuzzing)))]
mod fuzzing;
pub mod identity;
pub mod ids;
pub mod input;
mod intent;
pub mod job;
mod join;
pub mod map;
pub mod mode;
mod motion;
pub mod news;
pub mod peer;
pub mod pilot;
mod private;
pub mod random;
pub mod ranking;
pub mod recording;
mod referee;
mod remote;
pub mod replay;
pub mod results;
pub mod role;
pub mod rules;
pub mod save;
pub mod scene;
pub mod script;
#[cfg(any(test, fuzzing))]
mod scripted_pilot;
pub mod session;
mod sight;
pub mod stocks;
pub mod terrain;
pub mod text;
mod turn;
pub mod units;
mod wire;
pub mod world;

#[cfg(test)]
mod tests;

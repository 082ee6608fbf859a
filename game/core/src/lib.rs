//! Bolo's maps, world, motion, rules and bots, with no window, socket or clock.

pub mod bot;
pub mod ids;
pub mod input;
pub mod map;
pub mod rules;
pub mod scene;
pub mod terrain;
pub mod units;

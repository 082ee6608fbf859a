//! Runs a game of Bolo on a ringnet station.

//! Bolo's window: screens, gauges and input.

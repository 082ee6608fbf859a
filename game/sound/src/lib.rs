//! Bolo's sound effects, made by synthesis, and their playing.

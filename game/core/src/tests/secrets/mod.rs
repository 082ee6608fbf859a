//! What stations that only pass a secret on can make of it, and how fast anyone may talk.

mod chat;
mod sealing;
mod tapped;

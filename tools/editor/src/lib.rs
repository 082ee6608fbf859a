//! Editing, checking and generating maps. It knows no window.

mod editing;

pub use editing::{
    Area, Editor, Field, MOST_OF_A_KIND, Object, ObjectKind, Paint, Refusal, Revision, Settings,
    Statistics, Symmetry, Tool, Transform,
};
pub mod fairness;
pub mod generator;
pub mod picture;
pub mod problems;

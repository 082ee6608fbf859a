//! Editing, checking and generating maps. It knows no window.

mod editing;

pub use editing::{
    Area, EditError, Editor, MAX_OBJECTS_PER_KIND, Object, ObjectField, ObjectKind, Paint,
    Revision, Statistics, Symmetry, Tool, ToolSettings, Transform,
};
pub mod fairness;
pub mod generator;
pub mod picture;
pub mod problems;

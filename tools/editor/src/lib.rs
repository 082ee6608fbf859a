//! Editing, checking and generating maps. It knows no window.

mod editing;
pub mod fairness;
pub mod generator;
mod geometry;
mod objects;
pub mod picture;
pub mod problems;
mod refusal;
pub mod stamps;
mod symmetry;

pub use bolo_core::units::Area;
pub use editing::{
    Editor, MinePattern, ObjectField, Paint, Revision, Statistics, Stencil, Tool, ToolSettings,
    WandReach,
};
pub use geometry::{Axis, MIDDLE, Transform};
pub use objects::{MAX_OBJECTS_PER_KIND, Object, ObjectKind};
pub use refusal::EditError;
pub use symmetry::{Asymmetry, Part, Symmetry, SymmetryKind};

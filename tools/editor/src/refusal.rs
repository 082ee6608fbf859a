//! Why an edit was not made, in words for the screen.

use bolo_core::mode::MOST_NAMED_AREAS;

use crate::{MAX_OBJECTS_PER_KIND, ObjectKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error("A map holds at most {MAX_OBJECTS_PER_KIND} {}.", .0.plural())]
    TooMany(ObjectKind),
    #[error("With its symmetrical copies, that would make more than {MAX_OBJECTS_PER_KIND} {}.", .0.plural())]
    TooManyCopies(ObjectKind),
    #[error("Some {} were left out: a map holds at most {MAX_OBJECTS_PER_KIND}.", .0.plural())]
    LeftOut(ObjectKind),
    #[error("Square {x}, {y} already has a {}.", .by.name())]
    Taken { x: u8, y: u8, by: ObjectKind },
    #[error("A start goes on deep sea, and square {x}, {y} is not deep sea.")]
    StartAshore { x: u8, y: u8 },
    #[error("That is outside the playable area, squares 21 to 235.")]
    OutsidePlayableArea,
    #[error("A mine cannot lie in water or in a wall.")]
    NoGroundForMine,
    #[error("The value must be from {least} to {most}.")]
    OutOfRange { least: u8, most: u8 },
    #[error("Select something first.")]
    NothingSelected,
    #[error("Copy something first.")]
    NothingCopied,
    #[error("Choose a stamp first.")]
    NoStamp,
    #[error("Type some text first.")]
    NoText,
    #[error("There is no letter for {0:?}. Use A to Z, 0 to 9, and . , - ! ? : '")]
    NoLetter(char),
    #[error("Type a name first.")]
    NoName,
    #[error("A map has at most {MOST_NAMED_AREAS} named areas.")]
    TooManyAreas,
}

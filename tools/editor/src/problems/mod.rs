//! What is wrong with a map, in plain words, and the mending of what has an obvious fix.

mod area;
mod mend;
mod objects;
mod starts;
#[cfg(test)]
mod tests;
mod travel;

use std::fmt;

use bolo_core::map::Map;
use bolo_core::units::Square;

pub(crate) use self::area::CLASSIC_AREA;
pub use self::mend::{mend, mend_level};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The map will not load in other versions of Bolo, or cannot be played.
    Error,
    /// The map will not play as drawn, or plays badly.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ProblemKind {
    TooMany,
    NoStart,
    NoBase,
    NoBaseInReach,
    LastColumn,
    Outside,
    OffCentre,
    OutOfRange,
    InvalidOwner,
    Owned,
    SharedSquare,
    BadGround,
    StartOnRim,
    StartAshore,
    RepeatedStart,
    FacingAway,
    UnderFire,
    Unreachable,
    Stranded,
    Unfair,
    Scenario,
}

/// One flaw, or a group of like ones. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub severity: Severity,
    kind: ProblemKind,
    text: String,
    squares: Vec<Square>,
    can_be_mended: bool,
}

impl Problem {
    /// Where to look: at each of its objects, if it is about objects.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    pub fn can_be_mended(&self) -> bool {
        self.can_be_mended
    }

    /// Whether it breaks a rule that classic Bolo or WinBolo needs to load a map or lay it out.
    pub fn troubles_other_versions(&self) -> bool {
        use ProblemKind::*;
        let kinds = [TooMany, NoStart, Outside, OffCentre, SharedSquare, StartOnRim, StartAshore];
        kinds.contains(&self.kind)
    }

    fn new(
        kind: ProblemKind,
        squares: impl IntoIterator<Item = Square>,
        text: impl Into<String>,
    ) -> Self {
        use ProblemKind::*;
        let is_error = matches!(kind, TooMany | NoStart | NoBase | NoBaseInReach | LastColumn);
        let severity = if is_error { Severity::Error } else { Severity::Warning };
        let squares = squares.into_iter().collect();
        Self { severity, kind, text: text.into(), squares, can_be_mended: mend::has_fix(kind) }
    }

    /// A problem whose text is `heading` and then the objects by name. None if there are no
    /// objects.
    fn naming(
        kind: ProblemKind,
        heading: &str,
        objects: impl Iterator<Item = ObjectRef>,
    ) -> Option<Self> {
        let objects: Vec<_> = objects.collect();
        objects.first()?;
        let most = if kind == ProblemKind::Unreachable { objects.len() } else { 3 };
        let names: Vec<_> = objects.iter().take(most).map(ObjectRef::to_string).collect();
        let rest = match objects.len() - names.len() {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        Some(Self::new(
            kind,
            objects.iter().map(|it| it.square),
            format!("{heading}: {}{rest}.", names.join(", ")),
        ))
    }

    fn mendable_if(self, can_be_mended: bool) -> Self {
        Self { can_be_mended, ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Every problem of `map`, errors first.
pub fn find(map: &Map) -> Vec<Problem> {
    let mut problems = find_without_routing(map);
    problems.extend(travel::problems(map));
    problems.sort_by_key(|problem| problem.severity);
    problems
}

/// The problems that need no route search, which include all that can be mended.
fn find_without_routing(map: &Map) -> Vec<Problem> {
    [area::problems(map), objects::problems(map), starts::problems(map)].concat()
}

/// A pillbox, base or start, as a problem's text names it: numbered from 1.
#[derive(Clone, Copy)]
struct ObjectRef {
    noun: &'static str,
    index: usize,
    square: Square,
}

impl ObjectRef {
    fn pillboxes(map: &Map) -> impl Iterator<Item = Self> {
        Self::each("pillbox", map.pillboxes.iter().map(|pillbox| pillbox.square))
    }

    fn bases(map: &Map) -> impl Iterator<Item = Self> {
        Self::each("base", map.bases.iter().map(|base| base.square))
    }

    fn starts(map: &Map) -> impl Iterator<Item = Self> {
        Self::each("start", map.starts.iter().map(|start| start.square))
    }

    fn buildings(map: &Map) -> impl Iterator<Item = Self> {
        Self::bases(map).chain(Self::pillboxes(map))
    }

    fn each(noun: &'static str, all: impl Iterator<Item = Square>) -> impl Iterator<Item = Self> {
        all.enumerate().map(move |(index, square)| Self { noun, index, square })
    }
}

impl fmt::Display for ObjectRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} at ({}, {})", self.noun, self.index + 1, self.square.x, self.square.y)
    }
}

/// Those that stand where an earlier one does.
fn repeats(all: impl Iterator<Item = ObjectRef>) -> impl Iterator<Item = ObjectRef> {
    let mut seen = std::collections::BTreeSet::new();
    all.filter(move |named| !seen.insert(named.square))
}

/// The nearest square to `from` that suits, going by rings.
fn nearest(from: Square, suits: impl Fn(Square) -> bool) -> Option<Square> {
    let away = |to: &Square| {
        u32::from(to.x.abs_diff(from.x)).pow(2) + u32::from(to.y.abs_diff(from.y)).pow(2)
    };
    (0..=u8::MAX).find_map(|radius| from.ring(radius).filter(|&to| suits(to)).min_by_key(away))
}

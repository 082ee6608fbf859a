//! One figure of the rules as people and files know it: its name, its unit and its range.

use std::fmt;
use std::ops::RangeInclusive;

use super::table::{FIGURES, Rules};
use crate::units::{Speed, Ticks, Wu};

/// One of the figures in [`Rules`]. Its number is stored and sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Figure(u8);

/// A figure's value, in thousandths of its unit, so that it is the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Amount(pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Count,
    Seconds,
    Squares,
    /// 256ths of a square.
    UnitsATick,
    BradiansATick,
    /// A multiple of what is standard.
    Times,
}

/// A row of the table.
pub(super) struct FigureInfo {
    pub name: &'static str,
    pub meaning: &'static str,
    pub unit: Unit,
    pub range: RangeInclusive<f64>,
    pub step: f64,
    pub get: fn(&Rules) -> f64,
    pub set: fn(&mut Rules, f64),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} must be {}", .0.name(), .0.allowed())]
pub struct FigureError(pub Figure);

impl Figure {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..FIGURES.len() as u8).map(Self)
    }

    pub(crate) fn new(number: u8) -> Option<Self> {
        (usize::from(number) < FIGURES.len()).then_some(Self(number))
    }

    pub(crate) fn number(self) -> u8 {
        self.0
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|figure| figure.name() == name)
    }

    /// Its group and its own name, as in `tank.armour`.
    pub fn name(self) -> &'static str {
        self.info().name
    }

    /// One sentence.
    pub fn meaning(self) -> &'static str {
        self.info().meaning.trim()
    }

    pub fn unit(self) -> Unit {
        self.info().unit
    }

    pub fn range(self) -> RangeInclusive<f64> {
        self.info().range.clone()
    }

    /// Every allowed value is a multiple of this.
    pub fn step(self) -> f64 {
        self.info().step
    }

    pub fn standard(self) -> Amount {
        Rules::STANDARD.get(self)
    }

    /// As in "from 1 to 12 squares, in steps of 0.5".
    pub fn allowed(self) -> String {
        let FigureInfo { range, step, unit, .. } = self.info();
        let span = format!("from {} to {}{}", range.start(), range.end(), unit.suffix());
        match unit {
            Unit::Count => format!("a whole number {span}"),
            _ if *step > Amount(1).value() => format!("{span}, in steps of {step}"),
            _ => span,
        }
    }

    /// Rounds `value` to a thousandth, and checks it.
    pub fn amount(self, value: f64) -> Result<Amount, FigureError> {
        let amount = Amount::nearest(value);
        let is_allowed = self.range().contains(&value)
            && amount.0.is_multiple_of(Amount::nearest(self.step()).0);
        is_allowed.then_some(amount).ok_or(FigureError(self))
    }

    fn info(self) -> &'static FigureInfo {
        &FIGURES[usize::from(self.0)]
    }
}

impl Amount {
    fn nearest(value: f64) -> Self {
        Self((value * 1000.0).round() as u32)
    }

    pub fn value(self) -> f64 {
        f64::from(self.0) / 1000.0
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

impl Unit {
    /// What follows a number, with its space.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Count => "",
            Self::Seconds => " s",
            Self::Squares => " squares",
            Self::UnitsATick => " units a tick",
            Self::BradiansATick => " bradians a tick",
            Self::Times => " times the standard",
        }
    }
}

impl Rules {
    pub fn get(&self, figure: Figure) -> Amount {
        Amount::nearest((figure.info().get)(self))
    }

    pub fn set(&mut self, figure: Figure, value: f64) -> Result<(), FigureError> {
        (figure.info().set)(self, figure.amount(value)?.value());
        Ok(())
    }
}

/// A field of [`Rules`], to and from a number in its figure's unit.
pub(super) trait Quantity {
    fn in_unit(self) -> f64;
    fn from_unit(value: f64) -> Self;
}

macro_rules! quantities {
    ($($kind:ty: $to:expr, $from:expr;)*) => {$(
        impl Quantity for $kind {
            fn in_unit(self) -> f64 {
                $to(self)
            }

            fn from_unit(value: f64) -> Self {
                $from(value)
            }
        }
    )*};
}

quantities! {
    f64: |it| it, |it| it;
    u8: f64::from, |it| it as u8;
    Speed: |it: Speed| it.0, Speed;
    Wu: |it| it / Wu::SQUARE, Wu::squares;
    Ticks: Ticks::as_seconds, |it| Ticks::from_millis(Amount::nearest(it).0.into());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_figure_is_set_alone_to_its_limits_and_its_standard_and_no_further() {
        for figure in Figure::all() {
            let (mut rules, (least, most)) = (Rules::STANDARD, figure.range().into_inner());
            for value in [least, most] {
                rules.set(figure, value).unwrap();
                assert_eq!(rules.get(figure).value(), value, "{}", figure.name());
                assert!(rules.differences().all(|(other, _)| other == figure));
            }
            for value in [least - 0.001, most + 0.001, f64::NAN, f64::INFINITY] {
                assert_eq!(rules.set(figure, value), Err(FigureError(figure)));
            }
            rules.set(figure, figure.standard().value()).unwrap();
            assert_eq!(rules, Rules::STANDARD, "{}", figure.name());
        }
    }

    #[test]
    fn a_value_between_two_steps_is_refused_with_the_range() {
        let error = Figure::named("tank.range").unwrap().amount(7.3).unwrap_err();
        assert_eq!(error.to_string(), "tank.range must be from 3 to 12 squares, in steps of 0.5");
    }

    /// Saves and recordings hold these numbers, so a new figure goes last.
    #[test]
    fn figures_keep_their_numbers() {
        let number = |name| Figure::named(name).unwrap().number();
        assert_eq!(["tank.armour", "pillbox.sight", "game.hold_to_win"].map(number), [0, 18, 46]);
    }
}

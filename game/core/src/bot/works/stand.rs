//! Where to attack a pillbox from.

use super::ballistics::{self, Line};
use crate::bot::survey::{Survey, squares_along};
use crate::bot::travel::Traveller;
use crate::rules::{self, ground, pillbox};
use crate::terrain::Terrain;
use crate::units::{Facing, Heading, Position, Square, Ticks, Wu};

/// From a pillbox's centre. The gun only just reaches, so the way out is short.
pub(super) const FIRING_RANGE: Wu = Wu::squares(7.1);
/// A camp is between these distances from the pillbox: out of its sight, and no farther.
const CAMP_RANGE: std::ops::Range<Wu> = Wu::squares(8.8)..Wu::squares(9.9);
/// No pillbox is worth more shells than this in trees and walls.
const MOST_TOLL: u8 = 16;
/// Only so many of the nearest are weighed, so that a search is short.
const MOST_CAMPS: usize = 32;

// What each drawback of a stand is as bad as.
const NO_COVER: Ticks = Ticks::seconds(20.0);
const THIN_COVER: Ticks = Ticks::seconds(5.0);
const CROSSFIRE: Ticks = Ticks::seconds(20.0);
const SHELL_WASTED: Ticks = Ticks::seconds(1.5);
const SEA_NEARBY: Ticks = Ticks::seconds(4.0);
const ROUGH_NEARBY: Ticks = Ticks::seconds(0.7);

/// A square to make ready on, from which the tank goes straight in to fire.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stand {
    pub camp: Square,
    pub toll: u8,
    pub is_covered: bool,
    /// Its dangers, as the time that they are likely to cost.
    pub drawbacks: Ticks,
}

/// The straight drive from a camp to within range.
#[derive(Clone, Debug)]
pub(super) struct Sally {
    pub course: Heading,
    pub spot: Position,
    pub line: Line,
}

impl Sally {
    pub fn from(survey: &Survey, camp: Position, target: Square) -> Option<Self> {
        let bearing = camp.heading_to(target.centre());
        let course = bearing.facing().heading();
        let gain = (bearing.turn_to(course) / Heading::CIRCLE * std::f64::consts::TAU).cos();
        let way = ((camp.distance(target.centre()) - FIRING_RANGE) * (1.0 / gain)).max(Wu::ZERO);
        let is_clear = |side: f64| {
            let flank = camp.moved(course.turned(side), rules::tank::RADIUS * 0.7);
            squares_along(flank, course, way + Wu(64.0)).all(|square| survey.is_drivable(square))
        };
        let quarter = Heading::CIRCLE / 4.0;
        let spot = (is_clear(quarter) && is_clear(-quarter)).then(|| camp.moved(course, way))?;
        let line = ballistics::best_line(survey, spot, target)?;
        (line.toll <= MOST_TOLL).then_some(Self { course, spot, line })
    }
}

impl Stand {
    /// The best for the time that it takes to get there. `builds` is whether cover can be put up.
    pub fn find(
        survey: &Survey,
        traveller: &Traveller,
        target: Square,
        builds: bool,
    ) -> Option<Self> {
        let camps = (6..=9).flat_map(|radius| target.ring(radius)).filter(|&camp| {
            CAMP_RANGE.contains(&camp.centre().distance(target.centre()))
                && survey.is_drivable(camp)
        });
        let mut camps: Vec<_> =
            camps.filter_map(|camp| Some((camp, traveller.time_to(camp)?))).collect();
        camps.sort_by(|a, b| a.1.0.total_cmp(&b.1.0));
        let mut best: Option<(Self, Ticks)> = None;
        for (camp, journey) in camps.into_iter().take(MOST_CAMPS) {
            let is_better = |time| best.is_none_or(|(_, least)| time < least);
            if !is_better(journey) {
                break;
            }
            let stand = Self::at(survey, camp, target, builds);
            let timed = stand.map(|stand| (stand, journey + stand.drawbacks));
            best = timed.filter(|&(_, time)| is_better(time)).or(best);
        }
        best.map(|(stand, _)| stand)
    }

    /// What [`Self::find`] is likely to give, at a glance.
    pub fn guess(
        survey: &Survey,
        traveller: &Traveller,
        target: Square,
        builds: bool,
    ) -> Option<Self> {
        let ways = (0..16).map(|point| Facing::new(point).heading());
        let camps = ways.map(|way| target.centre().moved(way, CAMP_RANGE.end).square());
        let stands = camps.filter(|&camp| survey.is_drivable(camp)).filter_map(|camp| {
            let exposure = if builds { THIN_COVER } else { NO_COVER };
            let drawbacks = exposure + CROSSFIRE * survey.guns_covering(camp) as f64;
            let stand = Self { camp, toll: 0, is_covered: builds, drawbacks };
            Some((stand, traveller.time_to(camp)? + drawbacks))
        });
        stands.min_by(|a, b| a.1.0.total_cmp(&b.1.0)).map(|(stand, _)| stand)
    }

    fn at(survey: &Survey, camp: Square, target: Square, builds: bool) -> Option<Self> {
        let Sally { spot, line, .. } = Sally::from(survey, camp.centre(), target)?;
        let is_quiet = survey.guns_covering(camp) == 0;
        let is_to_be_had = |&&square: &&Square| {
            survey.is_solid(square)
                || builds && is_quiet && survey.walk(camp.centre(), square).is_some()
        };
        let layers = line.cover.iter().filter(is_to_be_had).count();
        let others = survey.hostile_pillboxes().filter(|&(square, _)| {
            let reach = pillbox::SIGHT + Wu::squares(0.3);
            let sees = |at: Position| square.centre().distance(at) < reach;
            square != target && (sees(spot) || sees(camp.centre()))
        });
        let footing = spot.square().ring(1).chain([spot.square(), camp]).map(|square| match survey
            .terrain(square)
        {
            _ if survey.is_deadly(square, false) => SEA_NEARBY,
            _ if survey.is_firm(square) && !survey.is_solid(square) => Ticks::ZERO,
            _ => ROUGH_NEARBY,
        });
        let underfoot = survey.terrain(spot.square());
        let slowness = ground::turn_rate(Terrain::Road) / ground::turn_rate(underfoot) - 1.0;
        let exposure = [NO_COVER, THIN_COVER].get(layers).copied().unwrap_or(Ticks::ZERO);
        let drawbacks = footing.fold(exposure, |sum, cost| sum + cost)
            + THIN_COVER * slowness
            + CROSSFIRE * others.count() as f64
            + SHELL_WASTED * f64::from(line.toll);
        Some(Self { camp, toll: line.toll, is_covered: layers > 0, drawbacks })
    }
}

//! The cost of each move between squares, in ticks: its time, plus penalties for risk and supplies.

use bolo_core::rules::Rules;
use bolo_core::terrain::Terrain;
use bolo_core::units::Square;

use super::grid::{NavCell, NavGrid};
use super::landing::Landing;
use crate::view::BotView;

/// For each shell or mine that a square of river ruins.
const SOAKING: u32 = 20;
const SOAKED_A_SQUARE: u8 = 6;
const BRIDGING: u32 = 110;
/// To fire a shell, and to replace it later.
const SHELL: u32 = 35;
const STOPPING: u32 = 50;
const SWEEPING: u32 = 400;
const TAKING_A_BLAST: u32 = 2000;
const BOARDING: u32 = 40;
const LANDING: u32 = 30;
/// A boat left on deep sea is lost.
const LOSING_THE_BOAT: u32 = 60;
/// The wait to respawn, and the drive back from a start.
const LOSING_THE_TANK: u32 = 1500;
/// Two squares of road are only just enough to stop in after landing.
const STOPPING_BY_DEEP_SEA: u32 = 400;
const BUILDING_A_BOAT: u32 = 350;
const FETCHING_ONE_WOOD: u32 = 60;
/// Next to deep sea the tank must go gently.
const BESIDE_DEEP_SEA: u32 = 8;
/// Time within range of a pillbox counts so many times more, for each one.
const UNDER_FIRE: u32 = 3;
/// The same multiplier on deep sea, where one hit drowns the tank.
const UNDER_DEADLY_FIRE: u32 = 40;

/// A node of the search graph: a square, with or without a boat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct NavNode {
    pub square: Square,
    pub afloat: bool,
}

impl NavNode {
    pub fn of(view: &BotView) -> Self {
        Self { square: view.me.position.square(), afloat: view.me.afloat }
    }
}

/// The shells and wood that the tank has left at some point of a route.
#[derive(Clone, Copy, Default)]
pub(super) struct Supplies {
    pub shells: u8,
    pub wood: u8,
}

/// The facts about the tank that decide which moves it can make, and at what cost.
#[derive(Clone, Copy, Default)]
pub(super) struct CostModel {
    pub supplies: Supplies,
    pub has_builder: bool,
    /// Whether it may count on harvesting what a boat takes.
    pub can_harvest: bool,
    pub may_drown: bool,
    armour: u8,
    rules: Rules,
}

impl CostModel {
    pub fn of(view: &BotView, has_builder: bool, can_harvest: bool) -> Self {
        let stocks = view.me.stocks;
        Self {
            supplies: Supplies { shells: stocks.shells, wood: stocks.wood },
            has_builder,
            can_harvest,
            may_drown: false,
            armour: stocks.armour,
            rules: *view.rules,
        }
    }

    /// Offers each way of going from `from` to the adjoining square `to`: whether it leaves the
    /// tank afloat, its cost, and what is left.
    #[inline]
    pub fn moves(
        &self,
        grid: &NavGrid,
        (from, left): (NavNode, Supplies),
        to: Square,
        mut offer: impl FnMut(bool, u32, Supplies),
    ) {
        let (here, cell) = (grid.cell(from.square), grid.cell(to));
        let afloat = cell.terrain == Terrain::Boat || from.afloat && cell.terrain.is_water();
        if cell.has_solid_structure {
            return;
        }
        if cell.terrain == Terrain::DeepSea && (cell.is_mined || !afloat) {
            if self.may_drown {
                offer(false, grid.times.quickest, left);
            }
            return;
        }
        let Some((mut time, after)) = self.crossing(grid, cell, afloat, left) else { return };
        if to.x != from.square.x && to.y != from.square.y {
            // A diagonal move brushes the squares on both sides, and may stray into either.
            let sides = [Square::new(to.x, from.square.y), Square::new(from.square.x, to.y)];
            let [one, other] = sides.map(|side| grid.cell(side));
            let is_open = |cell: NavCell| {
                !cell.is_solid() && !cell.is_deadly(afloat) && cell.terrain.is_water() == afloat
            };
            if afloat != from.afloat || ![here, cell, one, other].into_iter().all(is_open) {
                return;
            }
            time = (8 * time
                + grid.times.of_crossing(one.terrain, afloat)
                + grid.times.of_crossing(other.terrain, afloat))
                * 141
                / 1000;
        } else if from.afloat && !afloat {
            // Landing takes full speed, so it needs room to stop.
            let ahead = |squares| Landing::new(from.square, to).terrain(grid, squares, 0);
            if cell.is_lone_base {
                time += LOSING_THE_TANK;
            } else if ahead(1) == Terrain::DeepSea {
                return;
            } else if ahead(2) == Terrain::DeepSea
                && ahead(0) == Terrain::Road
                && ahead(1) == Terrain::Road
            {
                time += STOPPING_BY_DEEP_SEA;
            }
            time += if here.terrain == Terrain::DeepSea { LOSING_THE_BOAT } else { LANDING };
        } else if afloat && !from.afloat {
            time += BOARDING;
        } else if cell.terrain == Terrain::River
            && !afloat
            && !here.terrain.is_water()
            && let Some(building) = self.building_a_boat(left)
        {
            let wood = left.wood.saturating_sub(self.rules.builder.boat_wood);
            offer(true, with_threat_cost(building, cell, false), Supplies { wood, ..left });
        }
        offer(afloat, with_threat_cost(time, cell, afloat), after);
    }

    #[inline]
    fn crossing(
        &self,
        grid: &NavGrid,
        cell: NavCell,
        afloat: bool,
        left: Supplies,
    ) -> Option<(u32, Supplies)> {
        let firing = |count: u8, time: u32| {
            let shells = left.shells.checked_sub(count)?;
            Some((time + grid.times.rough + SHELL * u32::from(count), Supplies { shells, ..left }))
        };
        match cell.terrain {
            _ if afloat => Some((grid.times.of_crossing(cell.terrain, true), left)),
            _ if cell.is_mined => firing(1, SWEEPING)
                .or((self.armour > self.rules.mine.damage).then_some((TAKING_A_BLAST, left))),
            Terrain::Wall => firing(self.rules.ground.wall_hits, STOPPING),
            // It may have had all its hits but one, which does not show.
            Terrain::DamagedWall => {
                firing((self.rules.ground.wall_hits - 1).min(left.shells).max(1), STOPPING)
            }
            Terrain::River if self.has_builder && left.wood >= self.rules.builder.road_wood => {
                Some((
                    BRIDGING,
                    Supplies { wood: left.wood - self.rules.builder.road_wood, ..left },
                ))
            }
            Terrain::River => {
                let ruined = left.shells.min(SOAKED_A_SQUARE);
                let time =
                    BRIDGING + SOAKING * u32::from(self.supplies.shells.min(SOAKED_A_SQUARE));
                Some((time, Supplies { shells: left.shells - ruined, ..left }))
            }
            land => Some((
                grid.times.of_crossing(land, false)
                    + if cell.is_by_deep_sea { BESIDE_DEEP_SEA } else { 0 },
                left,
            )),
        }
    }

    fn building_a_boat(&self, left: Supplies) -> Option<u32> {
        let lacking = u32::from(self.rules.builder.boat_wood.saturating_sub(left.wood));
        (self.has_builder && (lacking == 0 || self.can_harvest))
            .then_some(BUILDING_A_BOAT + FETCHING_ONE_WOOD * lacking)
    }
}

#[inline]
fn with_threat_cost(time: u32, cell: NavCell, afloat: bool) -> u32 {
    let weight = match cell.terrain {
        Terrain::DeepSea => UNDER_DEADLY_FIRE,
        _ if afloat || cell.is_by_deep_sea => 2 * UNDER_FIRE,
        // Trees hide the tank, or stop the shell.
        Terrain::Forest => 1,
        _ => UNDER_FIRE,
    };
    time * (1 + weight * u32::from(cell.guns))
}

//! What each move from square to square costs, in whole ticks of time and of trouble.

use super::atlas::{Atlas, Tile};
use super::landing::Landing;
use crate::bot::survey::Survey;
use crate::rules::{builder, mine};
use crate::terrain::Terrain;
use crate::units::Square;

/// To cross a square of road or, in a boat, of water. Nothing is quicker.
pub(super) const QUICKEST: u32 = 16;
const GRASS: u32 = 21;
const FOREST: u32 = 43;
const ROUGH: u32 = 90;
/// For each shell or mine that a square of river ruins.
const SOAKING: u32 = 20;
const SOAKED_A_SQUARE: u8 = 6;
const BRIDGING: u32 = 110;
/// To fire a shell, and to replace it later.
const SHELL: u32 = 35;
const STOPPING: u32 = 50;
const SHELLS_FOR_WALL: u8 = 5;
const SHELLS_FOR_DAMAGED_WALL: u8 = 4;
const SWEEPING: u32 = 400;
const TAKING_A_BLAST: u32 = 2000;
const BOARDING: u32 = 40;
const LANDING: u32 = 30;
/// A boat left on deep sea is lost.
const LOSING_THE_BOAT: u32 = 60;
/// The wait for another, and its way back from a start.
const LOSING_THE_TANK: u32 = 1500;
/// Two squares of road are only just enough to stop in after landing.
const STOPPING_ON_THE_BRINK: u32 = 400;
const BUILDING_A_BOAT: u32 = 350;
const FETCHING_ONE_WOOD: u32 = 60;
/// Next to deep sea the tank must go gently.
const BRINK: u32 = 8;
/// Time within range of a pillbox counts so many times more, for each one.
const UNDER_FIRE: u32 = 3;
/// The same where one hit may drown the tank.
const UNDER_DEADLY_FIRE: u32 = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Place {
    pub square: Square,
    pub afloat: bool,
}

impl Place {
    pub fn of(survey: &Survey) -> Self {
        Self { square: survey.me.position.square(), afloat: survey.me.afloat }
    }
}

/// What the tank has left, at some point of a route, to make its way with.
#[derive(Clone, Copy, Default)]
pub(super) struct Supplies {
    pub shells: u8,
    pub wood: u8,
}

/// What holds for the whole of a route.
#[derive(Clone, Copy, Default)]
pub(super) struct Means {
    pub supplies: Supplies,
    pub has_builder: bool,
    /// Whether it may count on harvesting what a boat takes.
    pub has_timber: bool,
    pub may_drown: bool,
    armour: u8,
}

impl Means {
    pub fn of(survey: &Survey, has_builder: bool, has_timber: bool) -> Self {
        let stocks = survey.me.stocks;
        Self {
            supplies: Supplies { shells: stocks.shells, wood: stocks.wood },
            has_builder,
            has_timber,
            may_drown: false,
            armour: stocks.armour,
        }
    }

    /// Offers each way of going from `from` to the adjoining square `to`: whether it leaves the
    /// tank afloat, its cost, and what is left.
    #[inline]
    pub fn moves(
        &self,
        atlas: &Atlas,
        (from, left): (Place, Supplies),
        to: Square,
        mut offer: impl FnMut(bool, u32, Supplies),
    ) {
        let (here, tile) = (atlas.tile(from.square), atlas.tile(to));
        let afloat = tile.terrain == Terrain::Boat || from.afloat && tile.terrain.is_water();
        if tile.is_stronghold {
            return;
        }
        if tile.terrain == Terrain::DeepSea && (tile.is_mined || !afloat) {
            if self.may_drown {
                offer(false, QUICKEST, left);
            }
            return;
        }
        let Some((mut time, after)) = self.crossing(tile, afloat, left) else { return };
        if to.x != from.square.x && to.y != from.square.y {
            // A diagonal move brushes the squares on both sides, and may stray into either.
            let sides = [Square::new(to.x, from.square.y), Square::new(from.square.x, to.y)];
            let [one, other] = sides.map(|side| atlas.tile(side));
            let is_open = |tile: Tile| {
                !tile.is_solid() && !tile.is_deadly(afloat) && tile.terrain.is_water() == afloat
            };
            if afloat != from.afloat || ![here, tile, one, other].into_iter().all(is_open) {
                return;
            }
            time =
                (8 * time + pace(one.terrain, afloat) + pace(other.terrain, afloat)) * 141 / 1000;
        } else if from.afloat && !afloat {
            // Landing takes full speed, so it needs room to stop.
            let ahead = |squares| Landing::new(from.square, to).terrain(atlas, squares, 0);
            if tile.is_lone_base {
                time += LOSING_THE_TANK;
            } else if ahead(1) == Terrain::DeepSea {
                return;
            } else if ahead(2) == Terrain::DeepSea
                && ahead(0) == Terrain::Road
                && ahead(1) == Terrain::Road
            {
                time += STOPPING_ON_THE_BRINK;
            }
            time += if here.terrain == Terrain::DeepSea { LOSING_THE_BOAT } else { LANDING };
        } else if afloat && !from.afloat {
            time += BOARDING;
        } else if tile.terrain == Terrain::River
            && !afloat
            && !here.terrain.is_water()
            && let Some(building) = self.building_a_boat(left)
        {
            let wood = left.wood.saturating_sub(builder::BOAT_WOOD);
            offer(true, exposed(building, tile, false), Supplies { wood, ..left });
        }
        offer(afloat, exposed(time, tile, afloat), after);
    }

    #[inline]
    fn crossing(&self, tile: Tile, afloat: bool, left: Supplies) -> Option<(u32, Supplies)> {
        let firing = |count: u8, time: u32| {
            let shells = left.shells.checked_sub(count)?;
            Some((time + ROUGH + SHELL * u32::from(count), Supplies { shells, ..left }))
        };
        match tile.terrain {
            _ if afloat => Some((QUICKEST, left)),
            _ if tile.is_mined => firing(1, SWEEPING)
                .or((self.armour > mine::DAMAGE).then_some((TAKING_A_BLAST, left))),
            Terrain::Wall => firing(SHELLS_FOR_WALL, STOPPING),
            // It may have had all its hits but one, which does not show.
            Terrain::DamagedWall => {
                firing(SHELLS_FOR_DAMAGED_WALL.min(left.shells).max(1), STOPPING)
            }
            Terrain::River if self.has_builder && left.wood >= builder::ROAD_WOOD => {
                Some((BRIDGING, Supplies { wood: left.wood - builder::ROAD_WOOD, ..left }))
            }
            Terrain::River => {
                let ruined = left.shells.min(SOAKED_A_SQUARE);
                let time =
                    BRIDGING + SOAKING * u32::from(self.supplies.shells.min(SOAKED_A_SQUARE));
                Some((time, Supplies { shells: left.shells - ruined, ..left }))
            }
            land => Some((pace(land, false) + if tile.is_brink { BRINK } else { 0 }, left)),
        }
    }

    fn building_a_boat(&self, left: Supplies) -> Option<u32> {
        let lacking = u32::from(builder::BOAT_WOOD.saturating_sub(left.wood));
        (self.has_builder && (lacking == 0 || self.has_timber))
            .then_some(BUILDING_A_BOAT + FETCHING_ONE_WOOD * lacking)
    }
}

/// The time to drive across a square, with nothing done to it.
#[inline]
pub(super) fn pace(terrain: Terrain, afloat: bool) -> u32 {
    match terrain {
        _ if afloat => QUICKEST,
        Terrain::Road | Terrain::Boat => QUICKEST,
        Terrain::Grass => GRASS,
        Terrain::Forest => FOREST,
        _ => ROUGH,
    }
}

#[inline]
fn exposed(time: u32, tile: Tile, afloat: bool) -> u32 {
    let weight = match tile.terrain {
        Terrain::DeepSea => UNDER_DEADLY_FIRE,
        _ if afloat || tile.is_brink => 2 * UNDER_FIRE,
        // Trees hide the tank, or stop the shell.
        Terrain::Forest => 1,
        _ => UNDER_FIRE,
    };
    time * (1 + weight * u32::from(tile.guns))
}

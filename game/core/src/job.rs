//! What the builder can be sent to do, and what it takes.

use serde::Serialize;

use crate::terrain::Terrain;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Job {
    Harvest,
    Road,
    Wall,
    MendWall,
    Boat,
    PlacePillbox,
    RepairPillbox,
    Mine,
}

/// What an order would come to, if it were given now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobEstimate {
    pub job: Job,
    /// What the builder would take from the tank, besides any mine or pillbox.
    pub wood: u8,
}

/// Why the builder does not go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobError {
    NoTrees,
    WrongGround,
    NoGroundForMine,
    Base,
    Pillbox,
    Undamaged,
    TooLittleWood(u8),
    NoMine,
    NoPillbox,
    Mined,
    OwnTank,
    OwnBoat,
    OutOfSight,
    NoBuilder,
    NoTank,
}

impl Job {
    pub(crate) const ALL: [Self; 8] = [
        Self::Harvest,
        Self::Road,
        Self::Wall,
        Self::MendWall,
        Self::Boat,
        Self::PlacePillbox,
        Self::RepairPillbox,
        Self::Mine,
    ];

    /// What the square becomes, for the jobs that change one.
    pub(crate) fn result(self) -> Option<Terrain> {
        match self {
            Self::Harvest => Some(Terrain::Grass),
            Self::Road => Some(Terrain::Road),
            Self::Wall | Self::MendWall => Some(Terrain::Wall),
            Self::Boat => Some(Terrain::Boat),
            Self::PlacePillbox | Self::RepairPillbox | Self::Mine => None,
        }
    }

    /// Whether it leaves something that a tank could not stand in.
    pub(crate) fn makes_solid(self) -> bool {
        matches!(self, Self::Wall | Self::MendWall | Self::PlacePillbox | Self::RepairPillbox)
    }
}

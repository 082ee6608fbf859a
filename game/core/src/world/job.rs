//! What the builder's tools do to each kind of square.

use super::World;
use crate::input::Tool;
use crate::job::{Job, JobError};
use crate::terrain::Terrain;
use crate::units::Square;

impl World {
    /// What this tool would do on this square as it now is.
    pub(crate) fn job_for(&self, tool: Tool, square: Square) -> Result<Job, JobError> {
        use Terrain::{Crater, DamagedWall, Forest, Grass, River, Road, Rubble, Swamp};
        if let Some((_, standing)) = self.pillbox_on(square) {
            return match tool {
                Tool::Pillbox if standing.armour < self.rules().pillbox.armour => {
                    Ok(Job::RepairPillbox)
                }
                Tool::Pillbox => Err(JobError::Undamaged),
                _ => Err(JobError::Pillbox),
            };
        }
        match (tool, self.terrain(square)) {
            _ if self.base_on(square).is_some() => Err(JobError::Base),
            (Tool::Mine, terrain) if terrain.holds_mine() => Ok(Job::Mine),
            (Tool::Mine, _) => Err(JobError::NoGroundForMine),
            (_, Forest) => Ok(Job::Harvest),
            (Tool::Harvest, _) => Err(JobError::NoTrees),
            (Tool::Road, Grass | Swamp | Crater | Rubble | River) => Ok(Job::Road),
            (Tool::Wall, Grass | Swamp | Crater | Rubble | Road) => Ok(Job::Wall),
            (Tool::Wall, DamagedWall) => Ok(Job::MendWall),
            (Tool::Wall, River) => Ok(Job::Boat),
            (Tool::Pillbox, Grass | Swamp | Crater | Rubble | Road) => Ok(Job::PlacePillbox),
            _ => Err(JobError::WrongGround),
        }
    }
}

use crate::scene::Standing;
use crate::world::World;

/// Beyond this, every other one is dropped.
const MOST_STANDINGS: usize = 4096;

/// Who has held how many bases, for as much of the game as this station has seen.
#[derive(Default)]
pub(crate) struct Chronicle(Vec<Standing>);

impl Chronicle {
    pub(crate) fn note(&mut self, world: &World) {
        let mut standing = Standing { at: world.played(), ..Standing::default() };
        let owners = world.bases().filter_map(|(_, base)| base.owner);
        owners.for_each(|owner| standing.bases[owner.index()] += 1);
        // After a split, the clock of the game that this station has gone over to may be behind.
        while self.0.pop_if(|last| last.at > standing.at).is_some() {}
        if self.0.last().is_none_or(|last| last.bases != standing.bases) {
            if self.0.len() == MOST_STANDINGS {
                self.0 = self.0.iter().copied().step_by(2).collect();
            }
            self.0.push(standing);
        }
    }

    pub(crate) fn standings(&self) -> &[Standing] {
        &self.0
    }
}

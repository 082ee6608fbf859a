//! What tests and fuzz targets reach inside a session.

use super::*;

#[cfg(test)]
impl Session {
    pub(crate) fn world_mut(&mut self) -> &mut World {
        self.sync.replica_mut().unwrap().world_mut()
    }

    pub(crate) fn is_on_ring(&self) -> bool {
        self.ring.is_some()
    }

    pub(crate) fn station_for_test(&self) -> StationId {
        self.me().unwrap()
    }

    pub(crate) fn keeps_mine(&self, square: crate::units::Square) -> bool {
        self.private.mines.keepers(square).is_some()
    }

    pub(crate) fn referee_mut(&mut self) -> &mut Referee {
        &mut self.referee
    }

    pub(crate) fn script_mut(&mut self) -> &mut crate::script::ScriptRunner {
        &mut self.script
    }

    pub(crate) fn sim_mut(&mut self) -> &mut LocalSim {
        &mut self.sim
    }
}

#[cfg(any(test, fuzzing))]
impl Session {
    /// As though it had fetched this world.
    pub(crate) fn having(mut self, replica: Replica) -> Self {
        self.sync.install(replica);
        self
    }

    pub(crate) fn identity_for_test(&self) -> &Identity {
        &self.credentials.identity
    }

    pub(crate) fn private_mut(&mut self) -> &mut PrivateState {
        &mut self.private
    }

    pub(crate) fn missing_rows(&self) -> Option<crate::wire::RowSet> {
        self.sync.replica().map(Replica::missing_rows)
    }
}

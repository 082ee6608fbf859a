//! A station's recording, if it is making one.

use crate::join::Delivery;
use crate::recording::ReplayWriter;
use crate::world::World;

/// A newcomer fetches the world before it is let in, and must not keep it if it is refused. So a
/// recording begins only with a world that the station `may_keep`.
#[derive(Default)]
pub(super) struct Recorder(Option<ReplayWriter>);

impl Recorder {
    pub(super) fn start(&mut self, world: Option<&World>) {
        self.0 = Some(ReplayWriter::new(world));
    }

    /// `world` is as the delivery left it.
    pub(super) fn on_delivery(&mut self, delivery: &Delivery, world: &World, may_keep: bool) {
        if let Some(writer) = self.0.as_mut().filter(|it| may_keep || it.has_begun()) {
            writer.on_delivery(delivery, world);
        }
    }

    pub(super) fn on_world_discarded(&mut self) {
        if let Some(writer) = &mut self.0 {
            writer.on_world_discarded();
        }
    }

    pub(super) fn take(&mut self) -> Vec<u8> {
        self.0.as_mut().map(ReplayWriter::take).unwrap_or_default()
    }

    pub(super) fn finish(&mut self, world: Option<&World>, may_keep: bool) -> Vec<u8> {
        let Some(writer) = self.0.take() else { return Vec::new() };
        let world = world.filter(|_| may_keep || writer.has_begun());
        writer.finish(world)
    }
}

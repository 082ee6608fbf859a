//! A station that changes what it forwards.

use ringnet::sim::Mischief;

use super::rig::{LAPS, Rig};
use crate::event::GameEvent;
use crate::input::Tool;
use crate::terrain::Terrain;
use crate::wire::{self, Opcode};

/// Has the felling of a tree go unheard.
fn hide_work(payload: &mut Vec<u8>) {
    let mut opcodes = wire::decode(payload).unwrap();
    if opcodes.extract_if(.., |opcode| matches!(opcode, Opcode::Work { .. })).count() > 0 {
        *payload = wire::encode(&opcodes);
    }
}

#[test]
fn those_who_applied_a_false_packet_fetch_the_world_again() {
    for lap in LAPS {
        let mut refetched = 0;
        for rogue in [1, 2] {
            let mut rig = Rig::ring(lap, "0T== 1=== 2===");
            rig.misbehave(rogue, Mischief::Alter(hide_work), 1);
            (0..3).for_each(|tank| drop(rig.session_mut(tank).take_events()));
            rig.order(0, Tool::Harvest, 1, 0);
            rig.run(400);

            for tank in 0..3 {
                let events = rig.session_mut(tank).take_events();
                assert!(!events.iter().any(|it| matches!(it, GameEvent::Desync { .. })));
                if events.iter().any(|it| matches!(it, GameEvent::Ready { rows_fetched: 1, .. })) {
                    assert!(tank != 0 && tank != rogue);
                    refetched += 1;
                }
                assert!(rig.scene(tank).me.is_some());
            }
            assert_eq!(rig.terrain(1, 0), Terrain::Grass);
            assert!(rig.all_agree());
        }
        // The rogue that comes just before the sender misleads nobody.
        assert_eq!(refetched, 1);
    }
}

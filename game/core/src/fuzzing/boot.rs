//! A newcomer is sent any boot data at all, plays on it, and is then left alone with it.

use super::fixture::{self, FIXTURE, PLAYER, ROGUES};
use super::ring::{FuzzRing, station, with_tank};
use super::{FuzzOutcome, pieces};
use crate::pilot::BotFactory;
use crate::wire::{self, BootChunk, BootStage, Opcode};
use crate::world::{BootData, Options, Replica};

pub(super) fn run(input: &[u8], bots: BotFactory) -> FuzzOutcome {
    let mut pieces = pieces::split(input);
    let [pillboxes, bases, header] = [(); 3].map(|()| pieces.next().unwrap_or_default().to_vec());
    let data = BootData { pillboxes, bases, header };
    let Ok(replica) = Replica::boot(&data, Some(FIXTURE.replica.world())) else {
        return FuzzOutcome::Refused;
    };
    replica.world().digest();

    let (mut ring, source, me) = (FuzzRing::default(), station(ROGUES[0]), station(PLAYER));
    ring.join(me, with_tank(fixture::guest(PLAYER), input, bots), &fixture::roster());
    let stages = [
        (BootStage::Pillboxes, data.pillboxes),
        (BootStage::Bases, data.bases),
        (BootStage::Header, data.header),
    ];
    for (stage, bytes) in stages {
        let opens_boot = stage == BootStage::Pillboxes;
        let chunk = BootChunk { opens_boot, closes_stage: true, hashed: false };
        ring.deliver(source, &wire::encode([&Opcode::Boot { stage, chunk, bytes }]));
    }
    let missing = ring.sessions[0].1.missing_rows().expect("sound boot data is taken");
    let row = |y| Opcode::Row { y, row: Box::new(FIXTURE.replica.world().grid().row(y).clone()) };
    ring.deliver(source, &wire::encode(&missing.iter().map(row).collect::<Vec<_>>()));

    for (from, payload) in &FIXTURE.sequel[..24] {
        if *from == me { drop(ring.laps(1)) } else { ring.deliver(*from, payload) }
    }
    ring.roster(&[me]);
    ring.laps(4);
    ring.check();
    ring.sessions[0].1.propose_round(&fixture::islet(), Options::default());
    ring.laps(2);
    FuzzOutcome::Accepted
}

pub(super) fn samples() -> Vec<Vec<u8>> {
    let lobby = Replica::found(&fixture::islet(), Options { lobby: true, ..Options::default() }, 1);
    let mut deserted = FIXTURE.replica.clone();
    deserted.deliver_roster(&[]);
    let worlds = [
        (FIXTURE.replica.world(), false),
        (FIXTURE.saved.world(), true),
        (lobby.world(), false),
        (deserted.world(), false),
    ];
    let data = worlds.map(|(world, hashed)| world.boot_data(hashed));
    data.map(|it| pieces::join([it.pillboxes, it.bases, it.header])).into()
}

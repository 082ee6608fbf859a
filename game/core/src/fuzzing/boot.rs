//! A newcomer is sent any boot data at all, plays on it, and is then left alone with it.

use super::stage::{self, PLAYER, ROGUES, STAGE};
use super::table::{FuzzRing, crewed, station};
use super::{FuzzOutcome, pieces};
use crate::pilot::BotFactory;
use crate::wire::{self, BootChunk, BootStage, Opcode};
use crate::world::{BootData, Options, Replica};

pub(super) fn run(input: &[u8], bots: BotFactory) -> FuzzOutcome {
    let mut pieces = pieces::split(input);
    let [pillboxes, bases, header] = [(); 3].map(|()| pieces.next().unwrap_or_default().to_vec());
    let data = BootData { pillboxes, bases, header };
    let Ok(replica) = Replica::boot(&data, Some(STAGE.replica.world())) else {
        return FuzzOutcome::Refused;
    };
    replica.world().digest();

    let (mut table, source, me) = (FuzzRing::default(), station(ROGUES[0]), station(PLAYER));
    table.join(me, crewed(stage::guest(PLAYER), input, bots), &stage::roster());
    let stages = [
        (BootStage::Pillboxes, data.pillboxes),
        (BootStage::Bases, data.bases),
        (BootStage::Header, data.header),
    ];
    for (stage, bytes) in stages {
        let opens_boot = stage == BootStage::Pillboxes;
        let chunk = BootChunk { opens_boot, closes_stage: true, hashed: false };
        table.deliver(source, &wire::encode([&Opcode::Boot { stage, chunk, bytes }]));
    }
    let missing = table.sessions[0].1.missing_rows().expect("sound boot data is taken");
    let row = |y| Opcode::Row { y, row: Box::new(STAGE.replica.world().grid().row(y).clone()) };
    table.deliver(source, &wire::encode(&missing.iter().map(row).collect::<Vec<_>>()));

    for (from, payload) in &STAGE.sequel[..24] {
        if *from == me { drop(table.laps(1)) } else { table.deliver(*from, payload) }
    }
    table.roster(&[me]);
    table.laps(4);
    table.check();
    table.sessions[0].1.propose_round(&stage::islet(), Options::default());
    table.laps(2);
    FuzzOutcome::Accepted
}

pub(super) fn samples() -> Vec<Vec<u8>> {
    let lobby = Replica::found(&stage::islet(), Options { lobby: true, ..Options::default() }, 1);
    let mut deserted = STAGE.replica.clone();
    deserted.deliver_roster(&[]);
    let worlds = [
        (STAGE.replica.world(), false),
        (STAGE.saved.world(), true),
        (lobby.world(), false),
        (deserted.world(), false),
    ];
    let data = worlds.map(|(world, hashed)| world.boot_data(hashed));
    data.map(|it| pieces::join([it.pillboxes, it.bases, it.header])).into()
}

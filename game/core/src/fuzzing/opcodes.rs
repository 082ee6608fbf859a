//! Two stations say anything at all, to a player, a monitor and a newcomer.

use std::collections::HashSet;

use super::stage::{self, MONITOR, PLAYER, ROGUES, STAGE};
use super::table::{Table, crewed, station};
use super::{Verdict, pieces};
use crate::recording::Replay;
use crate::session::Session;
use crate::wire::{self, Opcode, Packed, Reader};

const NEWCOMER: u8 = MONITOR + 1;

/// The first byte of a piece, of which three bits count. Below these, it chooses a rogue to speak.
const LAP: u8 = 5;
const ROGUE_COMES_OR_GOES: u8 = 6;
const NEWCOMER_JOINS: u8 = 7;

pub(super) fn run(input: &[u8]) -> Verdict {
    let (mut table, mut roster) = (Table::default(), stage::roster());
    let honest = [(PLAYER, crewed(stage::guest(PLAYER), input)), (MONITOR, stage::guest(MONITOR))];
    for (number, session) in honest {
        let mut session = session.having(STAGE.replica.clone());
        session.joined(station(number), &roster, true);
        table.sessions.push((station(number), session));
    }
    table.sessions[0].1.record();

    let (mut verdict, mut has_refetched) = (Verdict::Accepted, false);
    for (&cue, bytes) in pieces::split(input).filter_map(<[u8]>::split_first) {
        let rogue = station(ROGUES[usize::from(cue >> 3) % ROGUES.len()]);
        match cue % 8 {
            LAP => drop(table.laps(1)),
            ROGUE_COMES_OR_GOES => {
                match roster.iter().position(|&id| id == rogue) {
                    Some(place) => drop(roster.remove(place)),
                    None => roster.push(rogue),
                }
                table.roster(&roster);
            }
            NEWCOMER_JOINS if !roster.contains(&station(NEWCOMER)) => {
                roster.push(station(NEWCOMER));
                table.join(station(NEWCOMER), crewed(stage::guest(NEWCOMER), input), &roster);
            }
            _ if roster.contains(&rogue) => {
                if wire::decode(bytes).is_err() {
                    verdict = Verdict::Refused;
                }
                table.deliver(rogue, &readable_part(bytes));
            }
            _ => {}
        }
        // One that fetches the world can be given a false one, until the next poll.
        has_refetched |= table.sessions[..2].iter().any(|(_, session)| session.world().is_none());
    }

    let digest = |session: &Session| session.world().map(|world| world.digest());
    let (played, file) = (digest(&table.sessions[0].1), table.sessions[0].1.finish_recording());
    let mut replay = Replay::open(file).expect("its own recording opens");
    while replay.next_notice().expect("its own recording plays").is_some() {}
    if !has_refetched {
        assert_eq!(digest(&table.sessions[1].1), played, "two honest stations differ");
        assert_eq!(Some(replay.world().digest()), played, "the recording differs");
    }
    table.laps(2);
    table.check();
    verdict
}

/// One bad opcode makes a whole packet count as empty, and few mutations would get past that.
fn readable_part(bytes: &[u8]) -> Vec<u8> {
    let mut reader = Reader::new(bytes);
    let opcodes: Vec<_> = std::iter::from_fn(|| Opcode::unpack(&mut reader).ok()).collect();
    let payload = wire::encode(&opcodes);
    assert_eq!(wire::decode(&payload), Ok(opcodes), "they change on a second trip");
    payload
}

pub(super) fn samples() -> Vec<Vec<u8>> {
    let as_piece = |(from, payload): &(crate::ids::StationId, Vec<u8>)| match u8::from(*from) {
        PLAYER => Some(vec![LAP]),
        MONITOR => None,
        rogue => Some([&[rogue << 3], &payload[..]].concat()),
    };
    let play: Vec<_> = STAGE.sequel.iter().filter_map(as_piece).collect();
    let stretches = play.chunks(15).map(|stretch| stretch.to_vec());
    let comings = [NEWCOMER_JOINS, LAP, LAP, LAP, LAP, LAP, LAP, ROGUE_COMES_OR_GOES, LAP];
    let singles = one_of_each().map(|it| vec![[vec![0], wire::encode([&it])].concat(), vec![LAP]]);
    stretches
        .chain([comings.map(|cue| vec![cue]).into()])
        .chain(singles)
        .map(pieces::join)
        .collect()
}

/// Found in noise, so that a new opcode needs no word here.
fn one_of_each() -> impl Iterator<Item = Opcode> {
    let (mut rng, mut seen) = (fastrand::Rng::with_seed(1), HashSet::new());
    let found = (0..20_000).filter_map(move |_| {
        let mut noise = [0; 256];
        rng.fill(&mut noise);
        // Most numbers open with three ones.
        noise[0] |= if rng.bool() { 0xe0 } else { 0 };
        Opcode::unpack(&mut Reader::new(&noise)).ok()
    });
    found.filter(move |opcode| seen.insert(std::mem::discriminant(opcode)))
}

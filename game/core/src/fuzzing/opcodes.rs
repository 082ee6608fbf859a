//! Two stations say anything at all, to a player, a monitor and a newcomer.

use std::collections::HashSet;

use super::fixture::{self, FIXTURE, MONITOR, PLAYER, ROGUES};
use super::ring::{FuzzRing, ROOM_BYTES, station, with_tank};
use super::{FuzzOutcome, pieces};
use crate::ids::StationId;
use crate::pilot::BotFactory;
use crate::replay::Replay;
use crate::role::Role;
use crate::session::Session;
use crate::text::Name;
use crate::wire::{self, Opcode, Packed, Reader};
use crate::world::{Draft, World};

const NEWCOMER: u8 = MONITOR + 1;

/// The first byte of a piece, of which three bits count. Below these, the rest is a packet.
const ROGUE_ATTENDS: u8 = 3;
const ROGUE_SEALS: u8 = 4;
const LAP: u8 = 5;
const ROGUE_COMES_OR_GOES: u8 = 6;
const NEWCOMER_JOINS: u8 = 7;

pub(super) fn run(input: &[u8], bots: BotFactory) -> FuzzOutcome {
    let (mut ring, mut roster) = (FuzzRing::default(), fixture::roster());
    let honest = [
        (PLAYER, with_tank(fixture::guest(PLAYER), input, bots)),
        (MONITOR, fixture::guest(MONITOR)),
    ];
    for (number, session) in honest {
        let mut session = session.having(FIXTURE.replica.clone());
        session.joined(station(number), &roster, true);
        ring.sessions.push((station(number), session));
    }
    ring.sessions[0].1.record();

    let (mut verdict, mut has_refetched) = (FuzzOutcome::Accepted, false);
    for (&cue, bytes) in pieces::split(input).filter_map(<[u8]>::split_first) {
        let rogue = station(ROGUES[usize::from(cue >> 3) % ROGUES.len()]);
        match cue % 8 {
            LAP => drop(ring.laps(1)),
            ROGUE_COMES_OR_GOES => {
                match roster.iter().position(|&id| id == rogue) {
                    Some(place) => drop(roster.remove(place)),
                    None => roster.push(rogue),
                }
                ring.roster(&roster);
            }
            NEWCOMER_JOINS if !roster.contains(&station(NEWCOMER)) => {
                roster.push(station(NEWCOMER));
                ring.join(
                    station(NEWCOMER),
                    with_tank(fixture::guest(NEWCOMER), input, bots),
                    &roster,
                );
            }
            _ if !roster.contains(&rogue) => {}
            cue @ (ROGUE_ATTENDS | ROGUE_SEALS) => {
                let forge = if cue == ROGUE_SEALS { sealed } else { signed };
                let world = ring.sessions[0].1.world();
                let payload = world.and_then(|world| forge(world, rogue, bytes));
                ring.deliver(rogue, &payload.unwrap_or_default());
            }
            _ => {
                if wire::decode(bytes).is_err() {
                    verdict = FuzzOutcome::Refused;
                }
                ring.deliver(rogue, &readable_part(bytes));
            }
        }
        // One that fetches the world can be given a false one, until the next poll.
        has_refetched |= ring.sessions[..2].iter().any(|(_, session)| session.world().is_none());
    }

    let digest = |session: &Session| session.world().map(|world| world.digest());
    let (played, file) = (digest(&ring.sessions[0].1), ring.sessions[0].1.finish_recording());
    let mut replay = Replay::open(file).expect("its own recording opens");
    while replay.next_event().expect("its own recording plays").is_some() {}
    if !has_refetched {
        assert_eq!(digest(&ring.sessions[1].1), played, "two honest stations differ");
        assert_eq!(Some(replay.world().digest()), played, "the recording differs");
    }
    ring.laps(2);
    ring.check();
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

/// Any secret, under a good seal.
fn sealed(world: &World, rogue: StationId, bytes: &[u8]) -> Option<Vec<u8>> {
    let (secret, mut draft) = (wire::unpack(bytes).ok()?, Draft::new(world, rogue, ROOM_BYTES));
    fixture::guest(rogue.into()).private_mut().seals.seal(&mut draft, &secret);
    Some(draft.payload())
}

/// Any role, under a good signature of any station's key.
fn signed(world: &World, rogue: StationId, bytes: &[u8]) -> Option<Vec<u8>> {
    let (&[whose, role, is_back], name) = bytes.split_first_chunk()?;
    let mut owner = fixture::guest(whose % 8);
    let sealing_key = owner.private_mut().seals.public_key();
    let role = [Role::Player, Role::Spectator, Role::Monitor][usize::from(role) % 3];
    let (keys, name) = ((owner.identity_for_test(), sealing_key), String::from_utf8_lossy(name));
    Some(wire::encode([&world.introduction(rogue, keys, role, Name::new(&name), is_back > 0)]))
}

pub(super) fn samples() -> Vec<Vec<u8>> {
    let as_piece = |(from, payload): &(StationId, Vec<u8>)| match u8::from(*from) {
        PLAYER => Some(vec![LAP]),
        MONITOR => None,
        rogue => Some([&[rogue << 3], &payload[..]].concat()),
    };
    let play: Vec<_> = FIXTURE.sequel.iter().filter_map(as_piece).collect();
    let stretches = play.chunks(15).map(|stretch| stretch.to_vec());
    let comings = [NEWCOMER_JOINS, LAP, LAP, LAP, LAP, LAP, LAP, ROGUE_COMES_OR_GOES, LAP];
    let singles = one_of_each().map(|it| vec![[vec![0], wire::encode([&it])].concat(), vec![LAP]]);
    let returning = [&[ROGUE_COMES_OR_GOES][..], &[ROGUE_COMES_OR_GOES], &[ROGUE_ATTENDS, 0, 0, 1]];
    let scenes = [comings.map(|cue| vec![cue]).into(), returning.map(<[u8]>::to_vec).into()];
    // Each kind of secret, for every seat, from the second rogue.
    let secrets = (0..5).map(|kind| {
        vec![[&[8 | ROGUE_SEALS, kind << 4 | 0xf][..], &[0xff; 2], &[0x99; 40]].concat(), vec![LAP]]
    });
    stretches.chain(scenes).chain(secrets).chain(singles).map(pieces::join).collect()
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

use std::time::Duration;

use super::block::{self, BlockKind};
use super::*;
use crate::bot::{self, Skill};
use crate::event::GameEvent;
use crate::ids::{SeatSet, StationId};
use crate::input::{Audience, Command};
use crate::join::Delivery;
use crate::map::Map;
use crate::replay::Replay;
use crate::scene::ViewOptions;
use crate::scripted_pilot::scripted_pilot;
use crate::session::Session;
use crate::tests::told::messages;
use crate::text::{Message, Name};
use crate::wire::Opcode;
use crate::world::{Digest, Options};

fn island() -> Map {
    Map::read(include_bytes!("../../../../maps/kestrel-island.map")).unwrap()
}

fn lasting(seconds: u64) -> Options {
    let time_limit = Some(Duration::from_secs(seconds));
    Options { time_limit, map_name: Name::new("Kestrel"), ..Options::default() }
}

fn with_bots(options: Options, bots: usize) -> Session {
    let mut session = Session::found(&island(), options, 1, scripted_pilot);
    for seat in 0..bots {
        let pilot = scripted_pilot(Skill::default(), seat as u64);
        session.add_pilot(Name::new(bot::name(seat)), pilot);
    }
    session.record();
    session
}

fn play_out(session: &mut Session) {
    session.tick_alone();
    while !session.world().unwrap().is_over() {
        session.tick_alone();
    }
}

fn digest(session: &Session) -> Digest {
    session.world().unwrap().digest()
}

/// The file, and what its recorder reported.
fn recorded(seconds: u64) -> (Vec<u8>, Session) {
    let mut session = with_bots(lasting(seconds), 4);
    play_out(&mut session);
    (session.finish_recording(), session)
}

pub(crate) fn run(file: &[u8]) -> Result<(Replay, Vec<GameEvent>), Error> {
    let (mut replay, mut events) = (Replay::open(file.to_vec())?, Vec::new());
    while let Some(event) = replay.next_event()? {
        events.push(event);
    }
    Ok((replay, events))
}

fn kinds(file: &[u8]) -> Vec<BlockKind> {
    let kinds = block::read(file).unwrap().blocks.into_iter().map(|block| block.kind);
    kinds.filter(|&kind| kind != BlockKind::PacketBlock).collect()
}

fn laps(ring: &mut [&mut Session], count: usize) {
    for speaker in (0..count).flat_map(|_| 0..2) {
        ring[speaker].advance(Duration::from_millis(20));
        let (from, outgoing) =
            (StationId::new(speaker as u8).unwrap(), ring[speaker].next_packet(1000, usize::MAX));
        ring.iter_mut().for_each(|session| session.deliver(from, &outgoing.payload));
    }
}

#[test]
fn a_replay_reports_what_the_game_did_and_seeks_to_the_same_worlds() {
    let (file, mut game) = recorded(70);
    let (mut replay, events) = run(&file).unwrap();
    assert_eq!(events, game.take_events());
    assert_eq!(replay.world().digest(), digest(&game));
    assert_eq!(
        kinds(&file),
        [BlockKind::Round, BlockKind::Keyframe, BlockKind::Keyframe, BlockKind::End]
    );

    let tally = replay.world().tally();
    let count =
        |kind| replay.highlights().iter().filter(|highlight| highlight.kind == kind).count() as u64;
    assert!(count(HighlightKind::Base) > 0);
    assert_eq!(count(HighlightKind::Base), tally.bases_captured);
    assert_eq!(count(HighlightKind::Kill), tally.kills + tally.drownings);

    let mut steady = Replay::open(file).unwrap();
    let mut stops = Vec::new();
    while steady.position() < steady.length() {
        steady.advance(Duration::from_millis(3700));
        stops.push((steady.position(), steady.world().digest()));
    }
    assert_eq!(steady.world().digest(), digest(&game));
    fastrand::Rng::with_seed(1).shuffle(&mut stops);
    for (time, digest) in stops {
        replay.seek(time);
        assert_eq!((replay.position(), replay.world().digest()), (time, digest));
    }
    replay.seek_in_last_round(Duration::from_secs(40));
    assert!((39..=40).contains(&replay.world().played().as_secs()));
}

#[test]
fn a_latecomer_that_drops_out_records_the_same_end_and_no_private_word() {
    let stations = [0, 1].map(|index| StationId::new(index).unwrap());
    let (mut host, mut guest) = (with_bots(lasting(10), 2), Session::join(2, scripted_pilot));
    (0..100).for_each(|_| host.tick_alone());
    let player = guest.add_player(Name::new("Ada"));
    guest.record();
    host.roster(&stations);
    guest.joined(stations[1], &stations, false);
    laps(&mut [&mut host, &mut guest], 100);
    for (to, text) in [(Audience::Chosen(SeatSet(1)), "hush"), (Audience::Everyone, "hello")] {
        guest.command(player, Command::Say(to, Message::new(text)));
    }
    laps(&mut [&mut host, &mut guest], 20);
    assert!(messages(&guest.scene(player).news).contains(&"hush".to_owned()));
    host.roster(&stations[..1]);
    host.roster(&stations);
    guest.joined(stations[1], &stations, false);
    laps(&mut [&mut host, &mut guest], 600);

    let (hosts, guests) = (host.finish_recording(), guest.finish_recording());
    assert_eq!(kinds(&guests), [BlockKind::Round, BlockKind::Resumption, BlockKind::End]);
    for file in [&hosts, &guests] {
        let (replay, events) = run(file).unwrap();
        assert_eq!(replay.world().digest(), digest(&host));
        assert!(matches!(events.last(), Some(GameEvent::GameOver(_))));
    }
    let news = run(&hosts).unwrap().0.overview(ViewOptions::default()).news;
    assert!(messages(&news).contains(&"hello".to_owned()));
    let passages = block::read(&guests)
        .unwrap()
        .blocks
        .into_iter()
        .filter(|it| it.kind == BlockKind::PacketBlock);
    let told = passages
        .flat_map(|block| packet_block::PacketBlock::read(&guests[block.body]).unwrap())
        .flat_map(|it| if let Delivery::Packet { opcodes, .. } = it { opcodes } else { Vec::new() })
        .filter(|opcode| match opcode {
            Opcode::Seal { envelopes, .. } => !envelopes.is_empty(),
            _ => matches!(opcode, Opcode::Chat { .. }),
        });
    assert_eq!(told.count(), 1);
}

#[test]
fn lobbies_and_the_wait_between_rounds_are_left_out() {
    let mut session = with_bots(lasting(2), 2);
    session.add_player(Name::new("Ada"));
    play_out(&mut session);
    (0..500).for_each(|_| session.tick_alone());
    session.propose_round(&island(), lasting(3));
    play_out(&mut session);
    let last = digest(&session);
    session.propose_round(&island(), Options { lobby: true, ..lasting(3) });
    (0..500).for_each(|_| session.tick_alone());
    assert!(session.world().unwrap().is_in_lobby());

    let file = session.finish_recording();
    let (replay, events) = run(&file).unwrap();
    assert_eq!(events.iter().filter(|&event| matches!(event, GameEvent::GameOver(_))).count(), 2);
    assert_eq!(replay.world().digest(), last);
    let summary = ReplaySummary::of(&file).unwrap();
    assert_eq!((summary.map.as_str(), summary.players.len()), ("Kestrel", 3));
    assert_eq!(summary.length.as_secs_f32().round(), 2.0 + 3.0 + 3.0);
}

#[test]
fn a_game_with_nobody_in_it_is_only_its_last_world() {
    let mut session = with_bots(Options::default(), 0);
    (0..500).for_each(|_| session.tick_alone());
    let (replay, _) = run(&session.finish_recording()).unwrap();
    assert_eq!((replay.length(), replay.world().digest()), (Duration::ZERO, digest(&session)));
}

#[test]
fn a_file_that_is_cut_off_plays_and_one_that_is_changed_says_so() {
    let (file, _) = recorded(6);
    let first = block::read(&file).unwrap().blocks[0].body.end;
    let mut longest = Duration::ZERO;
    for length in (1..file.len()).step_by(37) {
        for zeros in [0, 4096] {
            match ReplaySummary::of(&[&file[..length], &vec![0; zeros]].concat()) {
                Ok(summary) => {
                    assert!(summary.is_cut_off && summary.length >= longest);
                    longest = summary.length;
                }
                Err(error) => assert!(length < first, "{error} at {length}"),
            }
        }
        let mut changed = file.clone();
        changed[length] ^= 0x10;
        let is_noticed = |it: ReplaySummary| it.damaged_at.is_some();
        assert!(ReplaySummary::of(&changed).map_or(length < first, is_noticed), "byte {length}");
    }
    assert!(longest >= Duration::from_secs(4));
    assert!(run(&file[..file.len() - 20]).unwrap().0.was_cut_off());
    assert_eq!(ReplaySummary::of(b""), Err(Error::Empty));
    assert_eq!(ReplaySummary::of(b"BMAPBOLO\x01"), Err(Error::Foreign));
    assert_eq!(ReplaySummary::of(b"BOLOTAPE\x00\x03"), Err(Error::Newer(3)));
    assert_eq!(ReplaySummary::of(&block::heading()), Err(Error::NoPlay));
}

#[test]
fn a_flipped_bit_costs_only_the_play_from_there_to_the_next_snapshot() {
    let (file, game) = recorded(70);
    let whole = ReplaySummary::of(&file).unwrap().length.as_secs_f32();
    let blocks = block::read(&file).unwrap().blocks;
    let keyframe = blocks.iter().position(|block| block.kind == BlockKind::Keyframe).unwrap();
    let last_passage = blocks.len() - 2;
    // Each block, with the seconds that its loss may cost and whether the end is still reached.
    let cases = [
        (0, 29.0..31.0, true),
        (keyframe - 3, 1.0..7.0, true),
        (keyframe, 0.0..0.1, true),
        (last_passage, 0.01..2.1, false),
    ];
    for (index, cost, reaches_end) in cases {
        let body = &blocks[index].body;
        // With its label gone, nothing says that a keyframe was one.
        for at in [body.end - 1].into_iter().chain((index != keyframe).then(|| body.start - 9)) {
            let mut changed = file.clone();
            changed[at] ^= 1;
            let (replay, events) = run(&changed).unwrap();
            assert_eq!(replay.damaged_at(), Some(body.start - 13));
            assert!(cost.contains(&(whole - replay.length().as_secs_f32())), "block {index}");
            assert_eq!(replay.world().digest() == digest(&game), reaches_end);
            assert!(!events.iter().any(|event| matches!(event, GameEvent::Desync { .. })));
        }
    }
}

/// A game in which the first seat's station sends these packets, as its recording plays it back.
fn replayed_after(packet: &[Opcode], times: usize) -> Replay {
    let mut session = with_bots(Options::default(), 1);
    (0..50).for_each(|_| session.tick_alone());
    let payload = crate::wire::encode(packet);
    (0..times).for_each(|_| session.deliver(StationId::default(), &payload));
    let (replay, _) = run(&session.finish_recording()).unwrap();
    assert_eq!(replay.world().digest(), digest(&session));
    replay
}

#[test]
fn a_peer_that_sends_more_than_a_block_holds_does_not_spoil_the_recording() {
    let name = Name::new(&"𝕏".repeat(Name::MAX_CHARS));
    replayed_after(&vec![Opcode::Rename { seat: Default::default(), name }; 40], 300);
}

#[test]
fn a_clock_that_the_game_ignored_is_ignored_in_the_replay() {
    let clock = Opcode::Clock { advance: crate::wire::Millis(500) };
    replayed_after(&[Opcode::Vote { digest: 0 }, clock], 1);
}

#[test]
fn a_death_that_is_reported_many_times_is_one_mark() {
    let (fate, age) = (crate::wire::DeathCause::Sunk, Default::default());
    let packet = vec![Opcode::Die { seat: Default::default(), fate, age }; 1000];
    assert_eq!(replayed_after(&packet, 1).highlights().len(), 1);
}

#[test]
fn marks_are_in_order_whatever_the_file_says() {
    use crate::wire::{Millis, Packed, Reader};
    let mut packet_block = packet_block::PacketBlock::default();
    for millis in [900, 100, 1000] {
        packet_block.summary.length = Millis(millis);
        packet_block.add_highlight(
            highlights::StoredHighlight::unpack(&mut Reader::new(&[0b0011_0000])).unwrap(),
        );
    }
    let mut file = with_bots(Options::default(), 0).finish_recording();
    file.truncate(block::read(&file).unwrap().blocks[0].body.end);
    file.extend(block::write(BlockKind::PacketBlock, &packet_block.write(), file.len() as u64));
    let replay = Replay::open(file).unwrap();
    assert!(
        replay.highlights().iter().map(|highlight| highlight.at.as_millis()).eq([100, 900, 1000])
    );
}

#[test]
fn a_file_of_countless_empty_blocks_is_refused() {
    let mut file = block::heading();
    for _ in 0..=block::MOST_BLOCKS {
        file.extend(block::write(BlockKind::PacketBlock, &[], file.len() as u64));
    }
    assert_eq!(ReplaySummary::of(&file), Err(Error::TooLong));
}

#[test]
fn a_passage_with_more_deliveries_than_any_has_is_not_unpacked() {
    let unpacks = |deliveries| {
        let mut packet_block = packet_block::PacketBlock::default();
        (0..deliveries).for_each(|_| packet_block.add(&Delivery::Roster { stations: Vec::new() }));
        packet_block::PacketBlock::read(&packet_block.write()).is_ok()
    };
    assert!(unpacks(2000) && !unpacks(2001));
}

#[test]
fn the_sample_of_each_format_still_plays_to_its_digest() {
    for version in 1..=VERSION {
        let sample = format!("{}/src/recording/version-{version}", env!("CARGO_MANIFEST_DIR"));
        let (replay, events) = run(&std::fs::read(format!("{sample}.bolorec")).unwrap()).unwrap();
        let expected = std::fs::read_to_string(format!("{sample}.digest")).unwrap();
        assert_eq!(replay.world().digest().to_string(), expected.trim());
        assert!(matches!(events.last(), Some(GameEvent::GameOver(_))));
    }
}

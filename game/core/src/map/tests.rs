use fastrand::Rng;

use super::*;

/// A file of format version 1, which must open like this in every release.
const SAMPLE: &[u8] = b"BMAPBOLO\x01\x01\x01\x01\
    \x33\x64\xff\x0f\x32\
    \x35\x64\x02\x5a\x3c\x1e\
    \x2e\x64\x00\
    \x07\x64\x32\x37\x97\x14\x50\
    \x07\x65\x32\x36\x3f\x09\xa0\
    \x04\xff\xff\xff\
    Symmetry";
const SAMPLE_TRAILER: &[u8] = b"Symmetry";

fn sample() -> Map {
    let mut grid = Grid::default();
    let [grass, swamp] = [Terrain::Grass, Terrain::Swamp].map(Cell::new);
    let first_row = [grass, grass, grass, Terrain::Road.into(), Terrain::Forest.into()];
    let second_row =
        [grass.with_mine(true), Terrain::Wall.into(), Terrain::Boat.into(), swamp.with_mine(true)];
    for (y, row) in [(100, &first_row[..]), (101, &second_row[..])] {
        (50..).zip(row).for_each(|(x, &cell)| grid.set(Square { x, y }, cell));
    }
    let at = |x| Square { x, y: 100 };
    Map {
        grid,
        pillboxes: vec![Pillbox { square: at(51), owner: NEUTRAL, armour: 15, speed: 50 }],
        bases: vec![Base { square: at(53), owner: 2, armour: 90, shells: 60, mines: 30 }],
        starts: vec![Start { square: at(46), direction: 0 }],
        trailer: SAMPLE_TRAILER.to_vec(),
    }
}

fn with_runs(runs: &[u8]) -> Result<Map, ReadError> {
    Map::read(&[b"BMAPBOLO\x01\0\0\0", runs].concat())
}

fn random_map(rng: &mut Rng) -> Map {
    let mut map = Map::default();
    for _ in 0..rng.usize(..60) {
        let (y, variety) = (rng.u8(..), rng.u8(1..=16));
        for x in rng.u8(..128)..rng.u8(100..) {
            map.grid.set(Square { x, y }, cell_of_code(rng.u8(16 - variety..16)));
        }
    }
    let square = |rng: &mut Rng| Square::new(rng.u8(..255), rng.u8(..));
    for _ in 0..rng.usize(..24) {
        let [owner, armour, speed, shells, mines] = [(); 5].map(|()| rng.u8(..));
        map.pillboxes.push(Pillbox { square: square(rng), owner, armour, speed });
        map.bases.push(Base { square: square(rng), owner, armour, shells, mines });
    }
    for _ in 0..rng.usize(..3) * 12 {
        map.starts.push(Start { square: square(rng), direction: rng.u8(..) });
    }
    map.trailer = (0..rng.usize(..9)).map(|_| rng.u8(..)).collect();
    map
}

fn assert_playable(map: &Map) {
    assert!(map.pillboxes.len() <= 16 && map.bases.len() <= 16);
    assert!((1..=16).contains(&map.starts.len()));
    let is_owner = |owner| owner < 16 || owner == NEUTRAL;
    for pillbox in &map.pillboxes {
        let ground = map.grid.terrain(pillbox.square);
        assert!(!ground.is_water() && !ground.is_wall(), "{pillbox:?} on {ground:?}");
        assert!(is_owner(pillbox.owner) && pillbox.armour <= 15, "{pillbox:?}");
        assert!((6..=100).contains(&pillbox.speed), "{pillbox:?}");
    }
    for base in &map.bases {
        assert_eq!(map.grid.cell(base.square), Terrain::Road.into());
        assert!(is_owner(base.owner) && base.armour.max(base.shells).max(base.mines) <= 90);
    }
    for start in &map.starts {
        assert_eq!(map.grid.terrain(start.square), Terrain::DeepSea);
        assert!(!start.square.is_border() && start.direction < 16, "{start:?}");
    }
}

#[test]
fn version_1_is_read_and_written_byte_for_byte() {
    assert_eq!(Map::read(SAMPLE), Ok(sample()));
    assert_eq!(sample().write().unwrap(), SAMPLE);
}

#[test]
fn a_macbinary_wrapper_is_taken_off() {
    let mut header = [0; 128];
    header[86] = SAMPLE.len() as u8;
    assert_eq!(Map::read(&[&header, SAMPLE, b"resource fork"].concat()), Ok(sample()));
}

#[test]
fn a_map_may_end_without_a_terminator() {
    for ending in [&b""[..], b"\x04\x99\x99\x99", b"\x04\xff"] {
        let map = with_runs(&[b"\x05\x20\x20\x21\x07", ending].concat()).unwrap();
        assert_eq!(map.grid.terrain(Square::new(32, 32)), Terrain::Grass);
        assert_eq!(map.trailer, []);
    }
}

#[test]
fn the_later_of_two_runs_wins() {
    let map = with_runs(b"\x05\x20\x20\x22\x87\x05\x20\x21\x22\x04").unwrap();
    let row = [32, 33].map(|x| map.grid.terrain(Square::new(x, 32)));
    assert_eq!(row, [Terrain::Grass, Terrain::Road]);
}

#[test]
fn a_foreign_or_truncated_file_is_refused_with_its_cause() {
    assert_eq!(Map::read(b""), Err(ReadError::NotAMap));
    assert_eq!(Map::read(b"\x89PNG\r\n\x1a\n...."), Err(ReadError::NotAMap));
    assert_eq!(Map::read(b"BMAPBOLO\x02\0\0\0"), Err(ReadError::Version(2)));
    let cuts = [
        (11, "the header"),
        (16, "a pillbox"),
        (22, "a base"),
        (25, "a start"),
        (32, "the terrain"),
    ];
    for (length, inside) in cuts {
        assert_eq!(Map::read(&SAMPLE[..length]), Err(ReadError::Truncated(inside)));
    }
}

#[test]
fn a_run_must_fill_its_span_exactly() {
    let damaged: [&[u8]; 6] = [
        b"\x03\x09\x20\x20",         // smaller than its own header
        b"\x04\x09\x21\x20",         // ends before it begins
        b"\x05\x09\x20\x23\x87",     // too few squares
        b"\x05\x09\x20\x22\x17",     // a list cut short
        b"\x05\x09\x20\x22\x97",     // too many squares
        b"\x06\x09\x20\x22\x87\x00", // a byte to spare
    ];
    for run in damaged {
        assert_eq!(with_runs(run), Err(ReadError::DamagedRun { row: 9 }), "{run:02x?}");
    }
}

#[test]
fn what_the_format_cannot_store_is_refused() {
    let mut map = sample();
    map.grid.set(Square::new(255, 7), Terrain::Grass);
    assert_eq!(map.write(), Err(WriteError::LandInLastColumn { row: 7 }));
    map.starts = vec![map.starts[0]; 256];
    assert_eq!(map.write(), Err(WriteError::TooMany("starts")));
}

#[test]
fn the_row_that_packs_worst_still_fits_one_run() {
    let mut map = Map::default();
    for (x, code) in (0..255).zip([1, 2, 2].into_iter().cycle()) {
        map.grid.set(Square { x, y: 255 }, cell_of_code(code));
    }
    assert_eq!(Map::read(&map.write().unwrap()), Ok(map));
}

#[test]
fn any_map_survives_a_round_trip() {
    for seed in 0..200 {
        let map = random_map(&mut Rng::with_seed(seed));
        assert_eq!(Map::read(&map.write().unwrap()), Ok(map), "seed {seed}");
    }
}

#[test]
fn corrupted_bytes_are_refused_or_read_as_a_map_that_can_be_written() {
    let mut rng = Rng::with_seed(1);
    let (mut read, mut refused) = (0, 0);
    for _ in 0..20_000 {
        let mut bytes = SAMPLE.to_vec();
        for _ in 0..rng.usize(1..5) {
            bytes[rng.usize(MAGIC.len()..SAMPLE.len())] = rng.u8(..);
        }
        bytes.truncate(rng.usize(..SAMPLE.len() * 3));
        if let Ok(map) = Map::read(&bytes) {
            assert_eq!(Map::read(&map.write().unwrap()), Ok(map), "{bytes:02x?}");
            read += 1;
        } else {
            refused += 1;
        }
    }
    assert!(read > 1000 && refused > 1000, "{read} read, {refused} refused");
}

#[test]
fn a_start_counts_anticlockwise_from_east() {
    for (direction, clockwise_from_north) in [(0, 4), (4, 0), (8, 12), (12, 8), (1, 3)] {
        let start = Start { square: Square::default(), direction };
        assert_eq!(start.facing(), Facing::new(clockwise_from_north));
        assert_eq!(Start::new(start.square, start.facing()), start);
    }
    assert_eq!(Start { square: Square::default(), direction: 21 }.facing(), Facing::new(4));
}

#[test]
fn mending_leaves_a_sound_map_alone() {
    assert_eq!(sample().mended_for_play(), sample());
}

#[test]
fn any_map_is_playable_once_mended() {
    for seed in 0..60 {
        let mended = random_map(&mut Rng::with_seed(seed)).mended_for_play();
        assert_playable(&mended);
        assert_eq!(mended.mended_for_play(), mended, "seed {seed}");
    }
}

#[test]
fn with_no_usable_start_tanks_begin_off_the_coast_facing_it() {
    let mut map = sample();
    map.starts =
        [(255, 255), (50, 100)].map(|(x, y)| Start::new(Square { x, y }, Facing::new(0))).into();
    let mended = map.mended_for_play();
    assert_playable(&mended);
    for start in mended.starts {
        let ahead = start.square.centre().moved(start.facing().heading(), crate::units::Wu::SQUARE);
        assert_ne!(mended.grid.terrain(ahead.square()), Terrain::DeepSea, "{start:?}");
    }
}

#[test]
fn a_map_with_no_coast_gets_a_start_too() {
    let mut map = Map::default();
    assert_playable(&map.mended_for_play());
    Square::all().for_each(|square| map.grid.set(square, Terrain::Grass));
    map.bases = vec![Base { square: Square::new(128, 128), ..sample().bases[0] }];
    assert_playable(&map.mended_for_play());
}

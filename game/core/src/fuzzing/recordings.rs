//! Any blocks at all, under right checksums, are listed, run through and sought in.

use std::time::Duration;

use super::fixture::FIXTURE;
use super::{FuzzOutcome, pieces};
use crate::pilot::BotFactory;
use crate::recording::{ReplaySummary, forgery};
use crate::replay::Replay;
use crate::scene::ViewOptions;

pub(super) fn run(input: &[u8], _: BotFactory) -> FuzzOutcome {
    // As a whole file, it tries the heading and the labels.
    let _ = ReplaySummary::of(input);

    let Ok(mut replay) = Replay::open(forgery::assemble(pieces::split(input))) else {
        return FuzzOutcome::Refused;
    };
    let verdict = loop {
        match replay.next_event() {
            Ok(Some(_)) => {}
            Ok(None) => break FuzzOutcome::Accepted,
            Err(_) => break FuzzOutcome::Refused,
        }
    };
    replay.seek(replay.length() / 3);
    replay.advance(Duration::from_millis(500));
    replay.overview(ViewOptions { sees_under_forest: true, ..ViewOptions::default() });
    assert!(replay.position() <= replay.length());
    assert!(replay.highlights().is_sorted_by_key(|mark| mark.at));
    verdict
}

pub(super) fn samples() -> Vec<Vec<u8>> {
    let blocks = forgery::take_apart(&FIXTURE.recording);
    let two_rounds = [&blocks[..2], &blocks[..2]].concat();
    vec![pieces::join(blocks), pieces::join(two_rounds)]
}

//! Any blocks at all, under right checksums, are listed, run through and sought in.

use std::time::Duration;

use super::stage::STAGE;
use super::{Verdict, pieces};
use crate::recording::{Replay, Summary, forgery};
use crate::scene::Lens;

pub(super) fn run(input: &[u8]) -> Verdict {
    // As a whole file, it tries the heading and the labels.
    let _ = Summary::of(input);

    let Ok(mut replay) = Replay::open(forgery::assemble(pieces::split(input))) else {
        return Verdict::Refused;
    };
    let verdict = loop {
        match replay.next_notice() {
            Ok(Some(_)) => {}
            Ok(None) => break Verdict::Accepted,
            Err(_) => break Verdict::Refused,
        }
    };
    replay.seek(replay.length() / 3);
    replay.advance(Duration::from_millis(500));
    replay.overview(Lens { sees_under_forest: true, ..Lens::default() });
    assert!(replay.position() <= replay.length());
    assert!(replay.marks().is_sorted_by_key(|mark| mark.at));
    verdict
}

pub(super) fn samples() -> Vec<Vec<u8>> {
    let blocks = forgery::take_apart(&STAGE.recording);
    let two_rounds = [&blocks[..2], &blocks[..2]].concat();
    vec![pieces::join(blocks), pieces::join(two_rounds)]
}

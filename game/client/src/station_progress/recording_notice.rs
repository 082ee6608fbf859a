//! Telling the player that the game's recording has stopped, or is being written again.

use std::time::Duration;

use web_time::Instant;

/// How long a notice stays over a battle.
const BATTLE_NOTICE_TIME: Duration = Duration::from_secs(10);

pub struct RecordingNotice {
    /// Why it stopped. None once it has resumed.
    reason: Option<String>,
    since: Instant,
}

impl RecordingNotice {
    pub fn stopped(reason: String, now: Instant) -> Self {
        Self { reason: Some(reason), since: now }
    }

    pub fn resumed(now: Instant) -> Self {
        Self { reason: None, since: now }
    }

    /// The notice to show now. Outside a battle, a stop is shown until recording resumes.
    pub fn text(&self, is_in_battle: bool, now: Instant) -> Option<String> {
        let is_recent = now.duration_since(self.since) < BATTLE_NOTICE_TIME;
        match &self.reason {
            Some(reason) if is_recent || !is_in_battle => {
                Some(format!("Recording has stopped: {reason}"))
            }
            None if is_recent => Some("Recording has resumed".to_owned()),
            _ => None,
        }
    }
}

#[test]
fn a_stop_is_shown_briefly_in_battle_and_for_good_in_menus() {
    let now = Instant::now();
    let (stopped, later) =
        (RecordingNotice::stopped("the disk is full".into(), now), now + BATTLE_NOTICE_TIME);
    assert_eq!(stopped.text(true, now).unwrap(), "Recording has stopped: the disk is full");
    assert_eq!(stopped.text(true, later), None);
    assert_eq!(stopped.text(false, later), stopped.text(true, now));
    let resumed = RecordingNotice::resumed(now);
    assert!(resumed.text(true, now).is_some() && resumed.text(false, later).is_none());
}

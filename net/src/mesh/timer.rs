//! Timeouts that allow for a stall on this machine.

use std::time::Duration;

/// Between pings, and before a newcomer asks again.
pub(super) const RETRY_PAUSE: Duration = Duration::from_millis(100);
/// A timer this late means that the stall was here, and that the answer may be waiting unread.
const LOCAL_STALL: Duration = Duration::from_millis(100);

/// Returns whether `timer` has run out. One that is found long overdue is extended a little.
pub(super) fn poll_timer(timer: &mut Duration, now: Duration) -> bool {
    if now > *timer + LOCAL_STALL {
        *timer = now + LOCAL_STALL;
    }
    *timer <= now
}

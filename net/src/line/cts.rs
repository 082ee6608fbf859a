//! RTS and CTS, which carry news of a failure against the flow of data.
//!
//! A station holds RTS high while its ring runs. Where that is wired, its predecessor sees it on
//! CTS.

use std::time::Duration;

/// CTS counts only once it has been high for this long. So a wire that is missing, or floats, says
/// nothing; and nor does a late report of the failure that has just been mended.
const STEADY: Duration = Duration::from_millis(250);

/// What CTS has done since the ring last formed.
#[derive(Default)]
pub(super) struct CtsMonitor {
    /// The first and the latest sample of the present run of high ones.
    high: Option<(Duration, Duration)>,
}

impl CtsMonitor {
    /// Records a sample, and returns whether it signals a failure.
    pub fn sample(&mut self, now: Duration, is_high: bool) -> bool {
        let before = self.high.take();
        if is_high {
            self.high = Some((before.map_or(now, |(first, _)| first), now));
        }
        !is_high && before.is_some_and(|(first, latest)| latest >= first + STEADY)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether samples 50 ms apart, `#` for high, signal a failure.
    fn signals(samples: &str) -> bool {
        let mut cts = CtsMonitor::default();
        let times = (0..).map(|step| Duration::from_millis(50 * step));
        times.zip(samples.chars()).any(|(now, level)| cts.sample(now, level == '#'))
    }

    #[test]
    fn only_a_fall_from_steadily_high_is_a_signal() {
        assert!(signals("__########_"));
        for unwired in ["___________", "###########", "#_##_###_#_", "##__#######"] {
            assert!(!signals(unwired), "{unwired}");
        }
    }
}

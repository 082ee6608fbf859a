//! Timing a connection with `Echo`.

use std::time::Duration;

use super::link::LinkId;
use super::links::Links;
use super::message::LinkMessage;

const ECHO_INTERVAL: Duration = Duration::from_millis(500);
/// The newest sample is one part in so many of the mean.
const SMOOTHING: u32 = 4;

/// Times one connection.
#[derive(Debug)]
pub(super) struct RoundTripMeter {
    link: LinkId,
    sent_at: Option<Duration>,
    due: Duration,
    mean: Option<Duration>,
}

impl RoundTripMeter {
    pub fn new(link: LinkId) -> Self {
        Self { link, sent_at: None, due: Duration::ZERO, mean: None }
    }

    pub fn link(&self) -> LinkId {
        self.link
    }

    pub fn mean(&self) -> Option<Duration> {
        self.mean
    }

    fn deadline(&self) -> Option<Duration> {
        self.sent_at.is_none().then_some(self.due)
    }

    /// Sends an `Echo` if one is due. Only one is out at a time.
    pub fn poll(&mut self, now: Duration, links: &mut Links) {
        if self.sent_at.is_none() && self.due <= now {
            (self.sent_at, self.due) = (Some(now), now + ECHO_INTERVAL);
            links.send(self.link, LinkMessage::Echo);
        }
    }

    /// Gives the new mean.
    pub fn on_reply(&mut self, now: Duration) -> Option<Duration> {
        let sample = now.saturating_sub(self.sent_at.take()?);
        let mean = self.mean.unwrap_or(sample);
        // One stall says little of the next.
        let sample = sample.min(mean * SMOOTHING + ECHO_INTERVAL / 10);
        Some(*self.mean.insert((mean * (SMOOTHING - 1) + sample) / SMOOTHING))
    }
}

/// Times the connections to a station's two neighbours on the ring. Each time runs from when the
/// `Echo` was due, so that it is long at a station that is starved of processor too.
#[derive(Debug, Default)]
pub(super) struct NeighbourMeters(Vec<RoundTripMeter>);

impl NeighbourMeters {
    pub fn poll(&mut self, now: Duration, neighbours: &[LinkId], links: &mut Links) {
        self.0.retain(|meter| neighbours.contains(&meter.link));
        for &link in neighbours {
            if self.0.iter().all(|meter| meter.link != link) {
                self.0.push(RoundTripMeter::new(link));
            }
        }
        for meter in &mut self.0 {
            let due = meter.deadline().filter(|_| meter.mean.is_some());
            meter.poll(now, links);
            meter.sent_at = meter.sent_at.map(|sent_at| due.unwrap_or(sent_at));
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.0.iter().filter_map(RoundTripMeter::deadline).min()
    }

    /// Gives the shorter of the two. Both are long only at the station that is itself slow.
    pub fn on_reply(&mut self, now: Duration, link: LinkId) -> Option<Duration> {
        self.0.iter_mut().find(|meter| meter.link == link)?.on_reply(now);
        self.0.iter().map(RoundTripMeter::mean).min()?
    }
}

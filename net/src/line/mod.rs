//! A station on serial cables, still with no I/O and no clock.
//!
//! The wiring chooses the successor, so all that this adds to a [`Station`] is a [`relay`] that
//! forwards packets as they arrive, a [`survey`] of the cables while the ring is not whole, and the
//! [`handshake`] wires. The serial driver and the simulator both run it.

mod beacon;
mod handshake;
mod relay;
mod survey;

use std::time::Duration;

pub use beacon::Claim;
use beacon::{Beacon, Dialect, Game, Post, Role};
use handshake::Handshake;
use relay::Relay;
use survey::{Finding, Survey};

use crate::station::{Exit, Key, Station};
use crate::wire::{Damaged, Deframer, Frame, Kind};
use crate::{Application, Config, Error, Event, Outage, Reason, Stats};

/// A wire is never left idle for longer, so only the station after a break hears nothing.
const IDLE: Duration = Duration::from_millis(200);
/// Hearing nothing for this long is a break.
const QUIET: Duration = Duration::from_millis(700);
/// If the ring has not formed in this many of its silences, the cables are checked again.
const MAX_SILENCES: u32 = 4;

pub(crate) struct Line<A> {
    pub station: Station<A>,
    dialect: Dialect,
    game: Option<Game>,
    pub claim: Claim,
    /// Whether it has ever been on a running ring. One that has waits out any fault.
    has_run: bool,
    /// `None` while bytes get all the way round, and the station is in charge.
    survey: Option<Survey>,
    /// Since when the station has been trying to form the ring, on whole cables.
    stopped_at: Option<Duration>,
    deframer: Deframer,
    relay: Relay,
    handshake: Handshake,
    heard_at: Duration,
    /// When the last byte written will have left.
    busy_until: Duration,
    bytes_sent: u64,
    outcome: Option<Result<(), Error>>,
}

impl<A: Application> Line<A> {
    pub fn new(key: Key, config: &Config, baud: u32, app: A) -> Self {
        Self {
            station: Station::on_cables(key, baud, app),
            dialect: Dialect::new(config, baud),
            game: None,
            claim: Claim::default(),
            has_run: false,
            survey: None,
            stopped_at: None,
            deframer: Deframer::default(),
            relay: Relay::default(),
            handshake: Handshake::default(),
            heard_at: Duration::ZERO,
            busy_until: Duration::ZERO,
            bytes_sent: 0,
            outcome: None,
        }
    }

    pub fn found(&mut self, now: Duration) {
        self.game = Some(Game(self.station.key()));
        self.station.found(now);
        self.join(now);
    }

    pub fn join(&mut self, now: Duration) {
        self.stop(now);
        self.follow(now);
    }

    pub fn leave(&mut self, now: Duration) {
        self.station.leave(now);
        self.follow(now);
    }

    pub fn received(&mut self, now: Duration, mut input: &[u8]) {
        self.heard_at = now;
        if let Some(survey) = &mut self.survey {
            survey.hear_bytes(now, input);
        }
        while let Some(frame) = self.deframer.next(&mut input) {
            self.on_frame(now, frame);
        }
        let so_far = self.deframer.partial();
        if let Some(Kind::Packet { from, .. }) = Kind::peek(so_far)
            && self.station.forwards(from)
        {
            self.relay.run_ahead(so_far);
        }
        self.follow(now);
    }

    /// Whether this station's ports can be used.
    pub fn set_plugged_in(&mut self, now: Duration, is_plugged_in: bool) {
        self.stop(now).is_plugged_in = is_plugged_in;
        self.follow(now);
    }

    /// What to show the predecessor on RTS.
    pub fn is_running(&self) -> bool {
        self.station.generation().is_some()
    }

    /// Takes a sample of CTS, which shows the successor's RTS if it is wired.
    pub fn sample_cts(&mut self, now: Duration, is_high: bool) {
        if self.is_running() && self.handshake.falls(now, is_high) {
            self.station.rewired(now, Some(Reason::Signalled));
            self.follow(now);
        }
    }

    /// Does what is due. To be called at the [`deadline`](Self::deadline); earlier does no harm.
    pub fn tick(&mut self, now: Duration) {
        if self.survey.is_some() || self.break_at() <= now {
            self.stop(now);
        } else {
            self.station.tick(now);
        }
        self.follow(now);
    }

    pub fn deadline(&self) -> Duration {
        if let Some(survey) = &self.survey {
            return survey.beacon_due(self.post(), self.busy_until);
        }
        let filler = self.relay.is_between_frames().then_some(self.busy_until + IDLE);
        filler.into_iter().fold(self.station.deadline().min(self.break_at()), Duration::min)
    }

    /// The bytes for the successor, which are taken to be written `now`.
    pub fn take_output(&mut self, now: Duration) -> Vec<u8> {
        let output = self.relay.take();
        if !output.is_empty() {
            self.busy_until = self.busy_until.max(now) + self.dialect.time_to_send(output.len());
            self.bytes_sent += output.len() as u64;
        }
        output
    }

    /// When all that has been taken will have been sent.
    pub fn busy_until(&self) -> Duration {
        self.busy_until
    }

    pub fn take_outcome(&mut self) -> Option<Result<(), Error>> {
        self.outcome.take()
    }

    pub fn stats(&self) -> Stats {
        Stats { bytes_sent: self.bytes_sent, ..self.station.stats() }
    }

    fn on_frame(&mut self, now: Duration, frame: Result<Frame, Damaged>) {
        let (dialect, is_whole) = (self.dialect, self.survey.is_none());
        match frame.as_ref().ok().and_then(|frame| dialect.read(frame)) {
            // The last words of the survey that found the ring whole.
            Some(Ok(chain)) if is_whole && chain.has(self.station.key()) => {}
            Some(heard) => {
                self.stop(now).hear_beacon(now, heard, dialect);
                self.conclude(now);
            }
            None if is_whole => {
                self.station.receive(now, frame);
                self.relay.send(&self.station.take_output());
            }
            None => {}
        }
        self.relay.abandon();
    }

    fn break_at(&self) -> Duration {
        let give_up_at =
            self.stopped_at.map(|since| since + MAX_SILENCES * self.station.patience());
        give_up_at.into_iter().fold(self.heard_at + QUIET, Duration::min)
    }

    /// Stops the station until the ring is known to be whole, unless it is stopped already.
    fn stop(&mut self, now: Duration) -> &mut Survey {
        self.survey.get_or_insert_with(|| {
            self.station.rewired(now, self.has_run.then_some(Reason::Break));
            self.station.take_output();
            self.relay.abandon();
            self.station.app.event(now, Event::Outage(Outage::Checking));
            Survey::new(now)
        })
    }

    fn post(&self) -> Post {
        let role = match self.game.filter(|_| self.station.is_member()) {
            None => Role::Guest,
            Some(game) if self.has_run => Role::Player(game),
            Some(game) => Role::Host(self.claim, game),
        };
        Post { key: self.station.key(), role }
    }

    /// Acts on whatever the station or the survey has just done.
    fn follow(&mut self, now: Duration) {
        self.conclude(now);
        let (me, is_running) = (self.post(), self.is_running());
        self.has_run |= is_running;
        if !is_running {
            self.handshake = Handshake::default();
        }
        match &mut self.survey {
            None => {
                self.stopped_at = (!is_running).then(|| self.stopped_at.unwrap_or(now));
                self.relay.send(&self.station.take_output());
                if self.busy_until + IDLE <= now {
                    self.relay.fill();
                }
            }
            Some(survey) if survey.beacon_due(me, self.busy_until) <= now => {
                self.relay.send(&Beacon::new(self.dialect, survey.announce(me)).to_bytes());
            }
            Some(_) => {}
        }
        match self.station.exit() {
            Some(Exit::Left) => self.outcome = Some(Ok(())),
            Some(Exit::NoRoom) => self.outcome = Some(Err(Error::Full)),
            Some(Exit::Dropped) => self.outcome = Some(Err(Error::Dropped)),
            // No turn is coming in which to leave.
            None if self.station.is_leaving() && self.survey.is_some() => {
                self.outcome = Some(Ok(()));
            }
            None => {}
        }
    }

    /// Restarts the station if the survey has found the ring whole, and else says what is wrong.
    fn conclude(&mut self, now: Duration) {
        let me = self.post();
        let Some(survey) = &mut self.survey else { return };
        match survey.finding(now, me, &self.station) {
            Finding::Whole { game, stations } => {
                self.relay.send(&Beacon::new(self.dialect, survey.announce(me)).to_bytes());
                if self.game.replace(game).is_some_and(|own| own != game) {
                    self.station.set_history_aside();
                }
                self.station.expect(stations);
                self.station.rewired(now, None);
                (self.survey, self.stopped_at) = (None, Some(now));
            }
            Finding::Fault(outage) => {
                let news = survey.note(now, outage);
                if survey.is_hopeless(now, me.role) {
                    self.outcome = Some(Err(Error::Outage(outage)));
                } else if news {
                    self.station.app.event(now, Event::Outage(outage));
                }
            }
        }
    }
}

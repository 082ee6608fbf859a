//! Telling allied people what the bot is doing, seldom enough to be read.

use bolo_core::input::{Audience, Command, PingKind};
use bolo_core::scene::Scene;
use bolo_core::units::{GameTime, Square, Ticks, Wu};
use bolo_text::InWords;

use super::say;

/// Between a side's callouts, however many bots it has.
const INTERVAL: Ticks = Ticks::seconds(50.0);
/// A task is called out once it has been kept to for this long.
const SETTLED: Ticks = Ticks::seconds(3.0);
const NAMING_RANGE: Wu = Wu::squares(9.0);

/// A task that an ally may want to join.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Callout {
    Pillbox(Square),
    Base(Square),
    Defence(Square),
}

#[derive(Default)]
pub(super) struct Callouts {
    /// The task, and since when.
    doing: Option<(Callout, GameTime)>,
    last_said: Option<Callout>,
}

impl Callouts {
    pub fn next(&mut self, scene: &Scene, doing: Option<Callout>) -> Option<[Command; 2]> {
        self.doing.take_if(|(old, _)| Some(*old) != doing);
        let (callout, since) = *self.doing.get_or_insert((doing?, scene.now));
        let is_bot = |seat| scene.player(seat).is_some_and(|player| player.is_bot);
        let is_due = scene.now.since(since) >= SETTLED
            && self.last_said != doing
            && !scene.pings(INTERVAL).any(|(ping, _)| is_bot(ping.seat));
        if !is_due {
            return None;
        }
        self.last_said = doing;
        let (kind, square, words) = match callout {
            Callout::Pillbox(at) => (PingKind::Attack, at, "Going for this pillbox".to_owned()),
            Callout::Base(at) => {
                (PingKind::OnMyWay, at, format!("I'll take {}", place_in_words(scene, at)))
            }
            Callout::Defence(at) => (PingKind::Defend, at, "They're here. Going back".to_owned()),
        };
        Some([Command::Ping(kind, square), say(Audience::Allies, &words)])
    }
}

/// Such as "Bravo", "near Bravo" or "there".
pub(super) fn place_in_words(scene: &Scene, place: Square) -> String {
    let bases = scene.bases.iter().map(|it| (it.id, it.square.centre().distance(place.centre())));
    match bases.min_by(|a, b| a.1.0.total_cmp(&b.1.0)) {
        Some((base, distance)) if distance < Wu::squares(2.0) => base.in_words(),
        Some((base, distance)) if distance < NAMING_RANGE => format!("near {}", base.in_words()),
        _ => "there".to_owned(),
    }
}

//! What a bot hears and says: orders, callouts and answers to requests for an alliance.
//!
//! It talks only to people. Allied bots read each other from their tanks, as a person can.

mod alliance;
mod callouts;
mod order;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use bolo_core::ids::SeatId;
use bolo_core::input::{Audience, Command};
use bolo_core::news::NewsKind;
use bolo_core::scene::{OwnTank, Phase, Player, Scene};
use bolo_core::text::Message;
use bolo_core::units::GameTime;

use alliance::AllianceRequests;
pub(super) use callouts::Callout;
use callouts::Callouts;
pub(super) use order::Order;
use order::Request;

/// Of the bots that get one order, only so many answer it.
const MOST_ANSWERS: usize = 2;

#[derive(Default)]
pub(super) struct Team {
    /// The serial of the last news that was read. None until the first scene.
    read_to: Option<u64>,
    /// The order in force, and when it was given.
    order: Option<(Order, GameTime)>,
    callouts: Callouts,
    alliance_requests: AllianceRequests,
    unsent: VecDeque<Command>,
}

impl Team {
    /// To be called with each scene, dead or alive. Returns whether the order has changed.
    pub fn listen(&mut self, scene: &Scene, me: &OwnTank) -> bool {
        let before = self.order;
        self.unsent.extend(self.alliance_requests.answer(scene, me.seat));
        let latest = scene.news.last().map_or(0, |news| news.serial);
        let read_to = self.read_to.replace(latest).unwrap_or(latest);
        let unread = &scene.news[scene.news.partition_point(|news| news.serial <= read_to)..];
        for news in unread.iter().filter(|_| matches!(scene.phase, Phase::Playing { .. })) {
            self.on_news(scene, me, &news.kind);
        }
        self.order.take_if(|(order, at)| order.is_over(scene, me, scene.now.since(*at)));
        self.order != before
    }

    pub fn order(&self) -> Option<Order> {
        self.order.map(|(order, _)| order)
    }

    /// Tells the side's people what the bot is about, if it is time to.
    pub fn call_out(&mut self, scene: &Scene, doing: Option<Callout>) {
        let is_heard = scene.players.iter().any(is_allied_person);
        let doing = doing.filter(|_| is_heard);
        self.unsent.extend(self.callouts.next(scene, doing).into_iter().flatten());
    }

    pub fn next_command(&mut self) -> Option<Command> {
        self.unsent.pop_front()
    }

    fn on_news(&mut self, scene: &Scene, me: &OwnTank, news: &NewsKind) {
        let is_obeyed = |seat| scene.player(seat).is_some_and(is_allied_person);
        let (request, hearers) = match news {
            NewsKind::Ping(ping) if is_obeyed(ping.seat) => {
                (Request::pinged(ping), hearers(scene, Audience::Allies, ""))
            }
            NewsKind::Message { seat, audience, text, .. } if is_obeyed(*seat) => (
                Request::said(scene, *seat, text.as_str()),
                hearers(scene, *audience, text.as_str()),
            ),
            _ => return,
        };
        let place = hearers.iter().position(|&seat| seat == me.seat);
        let Some((request, place)) = request.zip(place) else { return };
        match request {
            Request::Obey(order) => self.order = Some((order, scene.now)),
            Request::CarryOn => self.order = None,
            Request::Unplaced => {}
        }
        if place < MOST_ANSWERS {
            self.unsent.push_back(say(Audience::Allies, &request.answer(scene)));
        }
    }
}

fn is_allied_person(player: &Player) -> bool {
    player.allegiance.is_friendly() && !player.is_bot
}

/// The side's bots that a message is for: those that it names, or else all that got it.
fn hearers(scene: &Scene, audience: Audience, text: &str) -> Vec<SeatId> {
    let side = scene.players.iter().filter(|player| player.allegiance.is_friendly());
    let named = Vec::from_iter(side.clone().filter(|player| order::mentions(text, &player.name)));
    let got_it = |player: &&Player| match audience {
        Audience::Chosen(seats) => seats.contains(player.seat),
        Audience::Everyone | Audience::Allies | Audience::Nearby => true,
    };
    let meant = if named.is_empty() { side.filter(got_it).collect() } else { named };
    meant.iter().filter(|player| player.is_bot).map(|player| player.seat).collect()
}

fn say(audience: Audience, words: &str) -> Command {
    Command::Say(audience, Message::new(words))
}

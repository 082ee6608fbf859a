//! Answering `Hello`. The nearest caller before this station is its predecessor, and any other is
//! pointed to where it belongs. That one rule splices in newcomers and closes over the dead.
//!
//! A caller that would skip a member is kept waiting until this station has tried that member too.

use std::time::Duration;

use super::directory::Reachability;
use super::link::LinkId;
use super::links::Neighbour;
use super::message::{Hello, LinkMessage};
use super::successor::Successor;
use super::topology::Topology;
use crate::Application;

enum Answer {
    Welcome,
    Refuse(LinkMessage),
    /// A probe has yet to settle it.
    Wait,
}

/// Queues a `Hello`, and checks afresh on the stations that the caller could not reach.
pub(super) fn on_hello(
    now: Duration,
    topology: &mut Topology<impl Application>,
    id: LinkId,
    hello: Hello,
) {
    if !is_from_other_ring(topology, &hello) {
        for &(node, position) in &hello.positions {
            topology.directory.learn_position(node, position);
        }
        for node in topology.directory.between(hello.from) {
            if hello.accused.contains(&node) {
                topology.check_liveness(now, node);
            }
        }
    }
    topology.links.queue_hello(id, hello);
}

/// Answers each queued `Hello` that can be answered by now.
pub(super) fn answer_hellos(now: Duration, topology: &mut Topology<impl Application>) {
    for (id, hello) in topology.links.take_hellos() {
        match choose_answer(now, topology, &hello) {
            Answer::Welcome => welcome(now, topology, id, &hello),
            Answer::Refuse(message) => topology.links.close_with(id, message),
            Answer::Wait => topology.links.queue_hello(id, hello),
        }
    }
}

fn is_from_other_ring(topology: &Topology<impl Application>, hello: &Hello) -> bool {
    match topology.successor() {
        Successor::Detached { .. } => true,
        Successor::Nobody if !topology.station.ring().has_joined() => true,
        _ => hello.is_member && topology.is_apart(hello.from.node),
    }
}

fn choose_answer(
    now: Duration,
    topology: &mut Topology<impl Application>,
    hello: &Hello,
) -> Answer {
    if is_from_other_ring(topology, hello) {
        return Answer::Refuse(LinkMessage::Apart);
    }
    let mut skipped = topology.directory.between(hello.from);
    skipped.retain(|node| !hello.ignored.contains(node));
    if let Some(&to) = skipped.iter().find(|node| !hello.accused.contains(node)) {
        return Answer::Refuse(topology.redirection(to));
    }
    let mut answer = Answer::Welcome;
    for node in skipped {
        let station = &topology.station;
        if station.is_running() && !hello.is_member && station.ring().has_member(node) {
            // A newcomer's report does not remove a member that is plainly at work.
            return Answer::Refuse(LinkMessage::Vouch(node));
        }
        if station.watchdog().would_evict(node) {
            continue;
        }
        let Some(peer) = topology.directory.get_mut(node) else {
            debug_assert!(false, "the skipped stations come from the directory");
            continue;
        };
        match peer.reachability {
            Reachability::Untried => {
                topology.check_liveness(now, node);
                answer = Answer::Wait;
            }
            Reachability::Answers => {
                let has_two_accusers = hello.is_member && peer.accuse(hello.from.node);
                if !has_two_accusers {
                    return Answer::Refuse(LinkMessage::Vouch(node));
                }
            }
            Reachability::Unreachable | Reachability::Apart | Reachability::Left => {}
        }
    }
    answer
}

fn welcome(now: Duration, topology: &mut Topology<impl Application>, id: LinkId, hello: &Hello) {
    let Some(link) = topology.links.get_mut(id) else { return };
    let caller = hello.from;
    topology.directory.learn([caller]);
    topology.directory.clear(caller.node);
    link.keep_open();
    link.send(LinkMessage::Welcome(topology.directory.stations()));

    let skipped = topology.directory.between(caller);
    tracing::debug!(addr = %caller.addr, skipped = skipped.len(), "took a new predecessor");
    match topology.links.predecessor() {
        Some(old) if old.node == caller.node => topology.links.close(old.link),
        Some(old) if skipped.contains(&old.node) => {
            topology.links.close_with(old.link, LinkMessage::Bypassed);
        }
        Some(old) => topology.links.close_with(old.link, topology.redirection(caller.node)),
        None => {}
    }
    topology.links.set_predecessor(Neighbour { link: id, node: caller.node });
    let watchdog = topology.station.watchdog_mut();
    watchdog.on_new_predecessor(caller.node);
    for node in skipped {
        watchdog.on_skipped(node);
    }
    if matches!(topology.successor(), Successor::Nobody) {
        topology.choose_successor(now, None);
    }
    topology.share_directory();
}

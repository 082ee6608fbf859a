//! The invariants, as checks on what stations heard, and proof that each check can fail.

use std::collections::HashMap;

use ringnet::sim::{NodeIndex, Sim, Wire};

use crate::recorder::{Heard, Life, MS, Recorder, SECOND, Tag, ring};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Violation {
    /// Two stations heard different things at one place in the order.
    Order,
    /// A packet was repeated or missed.
    ExactlyOnce,
    /// A station spoke without having heard the packet before, or within another's turn.
    SecondToken,
    /// A station had a turn before its last packet had come back.
    EarlyTurn,
    /// A packet came from outside the roster, or a number changed hands without a roster between.
    Stranger,
}

/// Checks every life of every node, and that those who `stayed` in one ring agree.
pub fn check(
    sim: &Sim<Recorder>,
    all: &[NodeIndex],
    stayed: &[NodeIndex],
) -> Result<(), Violation> {
    all.iter().flat_map(|&node| &sim.app(node).lives).try_for_each(check_life)?;
    check_order(&stayed.iter().map(|&node| sim.app(node).life()).collect::<Vec<_>>())
}

pub fn check_life(life: &Life) -> Result<(), Violation> {
    let mut members = Vec::new();
    let mut latest: HashMap<_, Tag> = HashMap::new();
    let (mut previous, mut holder) = (None, None);
    for heard in &life.heard {
        match *heard {
            Heard::Roster(ref roster) => {
                members.clone_from(roster);
                latest.retain(|id, _| members.contains(id));
                holder = holder.filter(|id| members.contains(id));
            }
            Heard::Packet { from, tag, after, keeps } => {
                let before = latest.insert(from, tag);
                if !members.contains(&from) || before.is_some_and(|it| it.author != tag.author) {
                    return Err(Violation::Stranger);
                }
                if before.is_some_and(|before| before.count + 1 != tag.count) {
                    return Err(Violation::ExactlyOnce);
                }
                let unheard = after.zip(previous).is_some_and(|(after, last)| after != last);
                if unheard || holder.is_some_and(|holder| holder != from) {
                    return Err(Violation::SecondToken);
                }
                (previous, holder) = (Some(tag), keeps.then_some(from));
            }
        }
    }
    if life.early_turns > 0 { Err(Violation::EarlyTurn) } else { Ok(()) }
}

/// Lines each life up with the longest at its first packet. They must agree wherever both reach.
pub fn check_order(lives: &[&Life]) -> Result<(), Violation> {
    let Some(longest) = lives.iter().max_by_key(|life| life.heard.len()) else { return Ok(()) };
    for life in lives {
        let is_shared = |heard: &Heard| matches!(heard, Heard::Packet { .. });
        let mut packets = life.heard.iter().enumerate().filter(|(_, heard)| is_shared(heard));
        let (here, there) = packets
            .find_map(|(here, packet)| {
                Some((here, longest.heard.iter().position(|it| it == packet)?))
            })
            .ok_or(Violation::Order)?;
        let lead = here.min(there);
        if life.heard[here - lead..].iter().zip(&longest.heard[there - lead..]).any(|(a, b)| a != b)
        {
            return Err(Violation::Order);
        }
    }
    Ok(())
}

/// Checks a good run after `spoil` has been at one station's record of it.
fn spoiled(spoil: impl FnOnce(&mut Life, usize)) -> (Result<(), Violation>, Result<(), Violation>) {
    let (mut sim, nodes) = ring(3, Wire::new(MS));
    sim.run_for(SECOND);
    let mut life = sim.app(nodes[1]).life().clone();
    let middle = life.heard.len() / 2;
    spoil(&mut life, middle);
    (check_life(&life), check_order(&[sim.app(nodes[0]).life(), &life]))
}

#[test]
fn an_unspoiled_run_passes() {
    assert_eq!(spoiled(|_, _| {}), (Ok(()), Ok(())));
}

#[test]
fn swapped_packets_and_misplaced_rosters_are_caught() {
    assert_eq!(spoiled(|life, at| life.heard.swap(at, at + 1)).1, Err(Violation::Order));
    let late_roster = |life: &mut Life, at| {
        let roster = life.heard.iter().rfind(|heard| matches!(heard, Heard::Roster(_)));
        life.heard.insert(at, roster.unwrap().clone());
    };
    assert_eq!(spoiled(late_roster), (Ok(()), Err(Violation::Order)));
}

#[test]
fn repeated_and_missed_packets_are_caught() {
    let repeat = |life: &mut Life, at: usize| life.heard.insert(at, life.heard[at].clone());
    assert_eq!(spoiled(repeat).0, Err(Violation::ExactlyOnce));
    assert_eq!(
        spoiled(|life, at| drop(life.heard.drain(at..at + 3))).0,
        Err(Violation::ExactlyOnce)
    );
}

#[test]
fn two_speakers_at_once_are_caught() {
    let both_follow_one_packet = |life: &mut Life, at: usize| {
        if let [Heard::Packet { after: first, .. }, Heard::Packet { after: second, .. }, ..] =
            &mut life.heard[at..]
        {
            *second = *first;
        }
    };
    assert_eq!(spoiled(both_follow_one_packet).0, Err(Violation::SecondToken));
}

#[test]
fn early_turns_and_strangers_are_caught() {
    assert_eq!(spoiled(|life, _| life.early_turns = 1).0, Err(Violation::EarlyTurn));
    let drop_the_others = |life: &mut Life, at| life.heard.insert(at, Heard::Roster(vec![life.me]));
    assert_eq!(spoiled(drop_the_others).0, Err(Violation::Stranger));
}

//! Games between three machines, with the addresses and ports that players get by default.

use crate::support::bolo;
use crate::support::lan::Lan;
use crate::support::station::{Station, play_as_one};

/// A station with one bot, which listens wherever it does by default.
fn start(lan: &Lan, machine: usize, words: &str) -> Station {
    let command = bolo(&format!("{words} --headless --bots 1"));
    Station::alone(&mut lan.on(machine, &command)).once_ready()
}

fn join(lan: &Lan, machine: usize, through: usize) -> Station {
    start(lan, machine, &format!("join {}", Lan::address(through)))
}

/// The first machine has the founder and a station that joined it through `localhost`. Each of
/// the other two has one more.
fn four_stations() -> (Lan, Vec<Station>) {
    let lan = Lan::new(3);
    let mut stations = vec![
        start(&lan, 0, "host"),
        start(&lan, 0, "join localhost"),
        join(&lan, 1, 0),
        join(&lan, 2, 1),
    ];
    play_as_one(&mut stations, 4);
    (lan, stations)
}

/// Cuts a machine off until there are two games, and mends the link. Gives how many times each
/// station had to fetch the world again.
fn split_and_heal(machine: usize, first_of_second_side: usize) -> Vec<usize> {
    let (lan, mut stations) = four_stations();
    lan.set_link(machine, "down");
    let (one, other) = stations.split_at_mut(first_of_second_side);
    play_as_one(one, one.len() as u64);
    // The founder's bot is the game's, so the other side runs it too.
    play_as_one(other, other.len() as u64 + 1);
    lan.set_link(machine, "up");
    play_as_one(&mut stations, 4);
    stations.iter().map(|station| station.heard("ready").len() - 1).collect()
}

#[test]
#[ignore = "needs root, iproute2 and network namespaces"]
fn other_machines_reach_a_station_that_joined_through_localhost() {
    let (lan, mut stations) = four_stations();
    let by_default: Vec<_> = stations.iter().map(|it| it.addr.ends_with(":50000")).collect();
    assert_eq!(by_default, [true, false, true, true]);
    assert!(stations.iter().all(|station| station.heard("failure").is_empty()));

    // Whatever the order of the ring, another machine must now dial that station. The
    // founder's bot plays on.
    drop(stations.remove(0));
    play_as_one(&mut stations, 4);
    // With the first free profile, it might be the founder come back, and bring no second bot.
    let profile = tempfile::tempdir().unwrap();
    stations.push(start(&lan, 2, &format!("join --profile {}", profile.path().display())));
    play_as_one(&mut stations, 5);
    assert!(stations.iter().all(|station| station.heard("ready").len() == 1));
}

#[test]
#[ignore = "needs root, iproute2 and network namespaces"]
fn a_machine_that_is_cut_off_plays_alone_and_then_rejoins_the_larger_game() {
    assert_eq!(split_and_heal(2, 3), [0, 0, 0, 1]);
}

#[test]
#[ignore = "needs root, iproute2 and network namespaces"]
fn an_even_split_heals_with_one_side_joining_the_other() {
    let rejoined = split_and_heal(0, 2);
    assert!(rejoined == [0, 0, 1, 1] || rejoined == [1, 1, 0, 0], "{rejoined:?}");
}

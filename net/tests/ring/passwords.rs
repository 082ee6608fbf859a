//! Rings with a password: who gets in, what an eavesdropper hears, and what a guesser can spoil.

use ringnet::sim::{NodeIndex, Noise, Sim, Wire};
use ringnet::{Error, Password};

use crate::checks::check;
use crate::recorder::{MS, Recorder, SECOND, split, time_to_form, time_until};

const SESAME: Option<&str> = Some("open sesame");

fn give(sim: &mut Sim<Recorder>, password: Option<&str>) {
    sim.set_password(password.map(|text| Password::new(text).unwrap()));
}

/// Each joins through the one before, all at once. They have yet to exchange a byte.
fn gathering(size: u32, password: Option<&str>, wire: Wire) -> (Sim<Recorder>, Vec<NodeIndex>) {
    let mut sim = Sim::new(size.into(), wire);
    give(&mut sim, password);
    let mut nodes = vec![sim.found(Recorder::new(0))];
    for name in 1..size {
        nodes.push(sim.join(nodes[nodes.len() - 1], Recorder::new(name)));
    }
    (sim, nodes)
}

fn ring(size: u32, password: Option<&str>) -> (Sim<Recorder>, Vec<NodeIndex>) {
    let (mut sim, nodes) = gathering(size, password, Wire::new(MS));
    time_to_form(&mut sim, &nodes);
    (sim, nodes)
}

/// Tries to join from a new address, and gives why that failed.
#[track_caller]
fn refusal<'a>(sim: &'a mut Sim<Recorder>, via: NodeIndex, password: Option<&str>) -> &'a Error {
    give(sim, password);
    let stranger = sim.join(via, Recorder::new(99));
    assert!(time_until(sim, |sim| !sim.is_running(stranger)) <= 5 * MS);
    assert!(sim.app(stranger).lives.is_empty());
    sim.error(stranger).unwrap()
}

#[test]
fn every_member_turns_away_a_wrong_or_missing_password_and_the_ring_never_notices() {
    let (mut sim, nodes) = ring(3, SESAME);
    for &via in &nodes {
        assert!(matches!(refusal(&mut sim, via, None), Error::NeedsPassword(_)));
        assert!(matches!(refusal(&mut sim, via, Some("open barley")), Error::WrongPassword(_)));
    }
    assert_eq!(check(&sim, &nodes, &nodes), Ok(()));
    assert!(nodes.iter().all(|&node| sim.app(node).failures.is_empty()));
}

#[test]
fn a_station_with_a_password_will_not_join_an_open_ring() {
    let (mut sim, nodes) = ring(1, None);
    assert!(matches!(refusal(&mut sim, nodes[0], SESAME), Error::NeedsNoPassword(_)));
}

#[test]
fn an_eavesdropper_on_every_link_hears_no_packet_and_no_password() {
    let overheard = |password| {
        let (mut sim, nodes) = gathering(3, password, Wire::new(MS));
        sim.app_mut(nodes[1]).fills_packets = true;
        let mut wire = sim.capture(SECOND / 2);
        sim.crash(nodes[0]);
        wire.extend(sim.capture(SECOND / 4));
        assert_eq!(sim.stats(nodes[2]).stations, 2);
        let secrets: [&[u8]; 2] = [&[0xA5; 8], b"sesame"];
        secrets.map(|secret| wire.windows(secret.len()).any(|bytes| bytes == secret))
    };
    assert_eq!(overheard(None), [true, false]);
    assert_eq!(overheard(SESAME), [false; 2]);
}

#[test]
fn guessers_hold_up_newcomers_for_a_while_but_never_the_mending_of_the_ring() {
    let (mut sim, all) = ring(4, SESAME);
    let use_up_guesses = |sim: &mut Sim<Recorder>, nodes: &[NodeIndex]| {
        for &via in nodes {
            while matches!(refusal(sim, via, Some("guess")), Error::WrongPassword(_)) {}
            assert!(matches!(refusal(sim, via, SESAME), Error::TooManyGuesses(_)));
        }
    };
    let mut rest = all[1..].to_vec();
    use_up_guesses(&mut sim, &rest);
    sim.crash(all[0]);
    assert!(time_to_form(&mut sim, &rest) < 100 * MS);
    assert_eq!(check(&sim, &all, &rest), Ok(()));

    sim.run_for(2 * SECOND);
    rest.push(sim.join(rest[0], Recorder::new(4)));
    time_to_form(&mut sim, &rest);
}

#[test]
fn a_split_heals_and_a_frozen_station_comes_back() {
    let (mut sim, nodes) = ring(4, SESAME);
    split(&mut sim, &nodes[..1], &nodes[1..]);
    sim.mend();
    time_to_form(&mut sim, &nodes);
    sim.freeze(nodes[2], 3 * SECOND);
    sim.run_for(3 * SECOND);
    time_until(&mut sim, |sim| sim.app(nodes[2]).lives.len() == 2);
    time_to_form(&mut sim, &nodes);
}

#[test]
fn a_bit_that_is_flipped_on_the_way_costs_the_link_and_nothing_else() {
    let (mut sim, nodes) = ring(3, SESAME);
    let fault = sim.spoil(nodes[1], Noise::Flip);
    time_until(&mut sim, |sim| nodes.iter().all(|&node| sim.app(node).recoveries == 1));
    assert!(sim.has_hit(fault));
    time_to_form(&mut sim, &nodes);
    assert_eq!(check(&sim, &nodes, &nodes), Ok(()));
}

#[test]
fn the_handshake_leaves_time_enough_on_distant_links() {
    let (mut sim, all) = gathering(4, SESAME, Wire::new(150 * MS).jitter(20 * MS));
    time_to_form(&mut sim, &all);
    sim.freeze(all[0], 600 * SECOND);
    time_to_form(&mut sim, &all[1..]);
    assert!(all[1..].iter().all(|&node| sim.app(node).lives.len() == 1));
}

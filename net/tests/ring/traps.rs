//! Four mistakes that are known from Totem, an older token ring. Each is tried at every moment.

use ringnet::sim::Wire;

use crate::checks::check;
use crate::recorder::{MS, SECOND, in_ring_order, lives, ring, split, time_to_form, time_until};

/// The token is a packet, so a recovery resends it to those that it never reached.
#[test]
fn a_resent_token_does_not_make_a_second_one() {
    for (sender, moment) in (0..4).flat_map(|sender| (0..20).map(move |ms| (sender, ms * MS))) {
        let (mut sim, nodes) = ring(4, Wire::new(2 * MS));
        sim.run_for(100 * MS + moment);
        sim.garble(nodes[sender]);
        sim.run_for(500 * MS);
        assert_eq!(check(&sim, &nodes, &nodes), Ok(()));
        for app in nodes.iter().map(|&node| sim.app(node)) {
            // Two tokens would soon collide, and stop the ring again.
            assert_eq!((app.failures.len(), app.recoveries, app.lives.len()), (1, 1, 1));
        }
    }
}

/// A station that went back to an earlier round would be ignored by those that had promised more.
#[test]
fn a_failure_during_recovery_does_not_roll_the_generation_back() {
    for (second, moment) in (1..5).flat_map(|second| (0..50).map(move |ms| (second, ms * MS))) {
        // Noise can make a ballot look like a packet, which is ignored. That costs one silence.
        for (is_fatal, limit) in [(false, 1500 * MS), (true, 250 * MS)] {
            let (mut sim, all) = ring(5, Wire::new(2 * MS));
            let mut rest = all.clone();
            sim.crash(all[0]);
            sim.run_for(moment);
            if is_fatal {
                sim.crash(rest.remove(second));
            } else {
                sim.garble(all[second]);
            }
            rest.remove(0);
            let took = time_to_form(&mut sim, &rest);
            assert!(took < limit, "station {second} after {moment:?}: {took:?}");
            assert_eq!(check(&sim, &all, &rest), Ok(()));
            assert_eq!(lives(&sim, &rest), vec![1; rest.len()]);
        }
    }
}

/// Packets stop half way round and their senders die, so only those that passed them on have them.
#[test]
fn a_packet_is_kept_until_everyone_has_it() {
    let mut were_resent = 0;
    for moment in 0..40 {
        let (mut sim, all) = ring(6, Wire::new(3 * MS));
        let order = in_ring_order(&mut sim, &all);
        let rest = [order[2], order[4], order[5]];
        sim.run_for(moment * MS / 2);
        sim.freeze(order[3], SECOND);
        sim.run_for(50 * MS);
        let heard = |node| sim.app(node).life().heard.last();
        were_resent += u32::from(heard(order[2]) != heard(order[4]));
        [order[0], order[1], order[3]].into_iter().for_each(|node| sim.crash(node));

        time_to_form(&mut sim, &rest);
        assert_eq!(check(&sim, &all, &rest), Ok(()));
        assert_eq!(lives(&sim, &rest), [1; 3], "one could not be sent what it lacked");
    }
    assert!(were_resent > 0);
}

/// By the last round every station has found every other unreachable at some time.
#[test]
fn old_accusations_do_not_keep_two_halves_apart() {
    let (mut sim, nodes) = ring(4, Wire::new(MS));
    for [a, b, c, d] in [[0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2], [0, 1, 2, 3]] {
        split(&mut sim, &[nodes[a], nodes[b]], &[nodes[c], nodes[d]]);
        sim.run_for(40 * SECOND);
        sim.mend();
        time_until(&mut sim, |sim| nodes.iter().all(|&node| sim.stats(node).stations == 4));
        sim.run_for(SECOND);
        assert!(time_to_form(&mut sim, &nodes) < 100 * MS);
        assert_eq!(check(&sim, &nodes, &nodes), Ok(()));
    }
}

use std::time::Duration;

use super::tapped::{Tapped, seats};
use crate::input::Audience;
use crate::news::{CommandError, NewsKind};
use crate::tests::onlookers::timed;
use crate::tests::rig::seat;
use crate::tests::told::messages;
use crate::wire::Opcode;

const LAPS_A_SECOND: usize = 50;

fn tell(more: bool, utf8: &[u8]) -> Opcode {
    Opcode::Chat { seat: seat(0), more, utf8: utf8.into() }
}

#[test]
fn a_seat_may_say_ten_things_at_once_and_then_one_a_second_also_after_the_game() {
    let mut ring = Tapped::with(timed(1), 2);
    ring.until(|ring| ring.world().is_over());
    for (heard, refused) in [(10, 2), (11, 13)] {
        (0..12).for_each(|_| ring.say(0, Audience::Chosen(seats([1])), "Again!"));
        ring.laps(LAPS_A_SECOND);
        assert_eq!(ring.messages(1).len(), heard);
        let refusal = NewsKind::Refusal(CommandError::ChatTooOften);
        assert_eq!(ring.news(0).iter().filter(|news| news.kind == refusal).count(), refused);
    }
}

#[test]
fn a_flood_from_a_modified_copy_is_cut_off_and_silences_nobody_else() {
    let mut ring = Tapped::new(3);
    for heard in [30, 31] {
        ring.send(0, &vec![tell(false, b"Spam"); 100]);
        assert_eq!(ring.messages(1).len(), heard);
        ring.laps(LAPS_A_SECOND);
    }
    ring.say(2, Audience::Everyone, "Kick him");
    ring.laps(1);
    assert_eq!(ring.messages(1).last().unwrap(), "Kick him");
}

#[test]
fn nothing_that_an_honest_station_accepts_is_dropped_however_the_ring_stalls() {
    let (mut ring, mut rng) = (Tapped::new(2), fastrand::Rng::with_seed(1));
    let mut accepted = 0;
    for _ in 0..150 {
        let pause = Duration::from_millis([0, 300, 11_000][rng.usize(..3)]);
        for session in &mut ring.sessions {
            session.private_mut().chat.advance(pause);
        }
        let waiting = |ring: &mut Tapped| ring.sessions[0].private_mut().chat.outgoing.len();
        let before = waiting(&mut ring);
        (0..rng.usize(..12)).for_each(|_| ring.say(0, Audience::Everyone, "Hello?"));
        accepted += waiting(&mut ring) - before;
        ring.laps(usize::from(rng.u8(..3) == 0));
        if accepted > 150 {
            break;
        }
    }
    ring.laps(2);
    assert!(accepted > 150);
    assert_eq!(ring.messages(1).len(), accepted);
}

#[test]
fn a_message_is_cut_to_length_and_cleaned_however_it_is_sent() {
    let mut ring = Tapped::new(2);
    ring.send(0, &[tell(true, b"\x1b[2J\xff")]);
    (0..100).for_each(|_| ring.send(0, &[tell(true, &[b'x'; 300])]));
    ring.send(0, &[tell(false, b"")]);
    assert_eq!(ring.messages(1), [format!("[2J\u{fffd}{}", "x".repeat(115))]);
}

#[test]
fn half_a_private_message_does_not_open_a_public_one() {
    let mut ring = Tapped::new(2);
    ring.say(0, Audience::Chosen(seats([1])), &"𝄞".repeat(119));
    ring.turn(0);
    ring.sessions[0].private_mut().chat.outgoing.clear();
    ring.say(0, Audience::Everyone, "Hello");
    ring.laps(1);
    assert_eq!(ring.messages(1), ["Hello"]);
}

#[test]
fn a_message_that_is_waiting_does_not_go_to_whoever_takes_its_readers_seat() {
    let mut ring = Tapped::new(3);
    let occupant = ring.world().seat(seat(2)).unwrap().occupant;
    ring.say(0, Audience::Chosen(seats([1])), "Hush");
    ring.send(1, &[Opcode::Vacate { seat: seat(1) }]);
    ring.send(
        2,
        &[Opcode::TakeSeat { seat: seat(1), name: crate::text::Name::new("Eve"), occupant }],
    );
    ring.turn(0);
    assert_eq!(ring.messages(0), ["Hush"]);
    assert!(messages(&ring.sessions[2].private_mut().news.of(seat(1))).is_empty());
}

//! One station, and callers that are nothing but the bytes that the test hands it.

use super::access::{CALLER_TIMEOUT, MAX_WAITING, MAX_WAITING_EACH_ADDRESS};
use super::identity::RingId;
use super::link::Link;
use super::*;
use crate::secure::{Channel, RingKey, Secret};
use crate::{Event, Turn};

const GREETING: &str = "ringnet/2 test/1";
const NOW: Duration = Duration::ZERO;

struct Quiet;

impl Application for Quiet {
    fn event(&mut self, _: Duration, _: Event<'_>) {}
    fn turn(&mut self, _: Duration, _: &mut Turn) {}
}

fn at(machine: u8) -> SocketAddr {
    ([10, 0, 0, machine], 1).into()
}

fn unstarted(password: Option<&str>) -> MeshEndpoint<Quiet> {
    let mut mesh = MeshEndpoint::new(NodeId([1; 4]), at(0), &Config::new("test", 1), Quiet);
    mesh.set_password(password.map(|text| Password::new(text).unwrap()));
    mesh
}

fn founder(password: Option<&str>) -> MeshEndpoint<Quiet> {
    let mut mesh = unstarted(password);
    mesh.found(NOW);
    mesh
}

/// The far end of a call, and the station's name for it.
struct Call(Link, LinkId);

impl Call {
    fn open(
        mesh: &mut MeshEndpoint<Quiet>,
        machine: u8,
        text: &str,
        ring_key: Option<RingKey>,
    ) -> Self {
        let secret = Secret { password: &Password::new(text).unwrap(), ring_key };
        let link = Link::new(at(0), GREETING, Some(Channel::call(secret, GREETING)));
        let mut call = Self(link, mesh.accept(NOW, at(machine)).unwrap());
        mesh.receive(NOW, call.1, &call.0.take_output());
        call
    }

    /// Takes what the station has for it, and replies. Gives whether the channel is open.
    fn go_on(&mut self, mesh: &mut MeshEndpoint<Quiet>) -> Result<bool, Error> {
        let wire = mesh.topology.links.take_output_for(self.1);
        self.0.receive(&wire, GREETING)?;
        mesh.receive(NOW, self.1, &self.0.take_output());
        Ok(self.0.channel().unwrap().is_open())
    }

    fn hang_up(self, mesh: &mut MeshEndpoint<Quiet>) {
        mesh.on_closed(NOW, self.1, std::io::ErrorKind::UnexpectedEof);
    }
}

#[test]
fn an_abandoned_handshake_is_a_guess_and_members_are_never_limited() {
    let mut mesh = founder(Some("sesame"));
    for machine in 0..30 {
        Call::open(&mut mesh, machine / 5, "sesame", None).hang_up(&mut mesh);
    }
    for machine in [0, 99] {
        let outcome = Call::open(&mut mesh, machine, "sesame", None).go_on(&mut mesh);
        assert!(matches!(outcome, Err(Error::TooManyGuesses(_))), "{outcome:?}");
    }
    let ring_key = mesh.topology.identity.ring_id().unwrap().ring_key;
    assert!(Call::open(&mut mesh, 0, "sesame", ring_key).go_on(&mut mesh).unwrap());
}

#[test]
fn guesses_made_side_by_side_are_no_more_than_those_made_in_turn() {
    let mut mesh = founder(Some("sesame"));
    let mut calls: Vec<_> = (0..20).map(|_| Call::open(&mut mesh, 1, "guess", None)).collect();
    let answers = calls.iter_mut().map(|call| call.go_on(&mut mesh));
    assert_eq!(answers.filter(|it| matches!(it, Err(Error::WrongPassword(_)))).count(), 5);
}

#[test]
fn a_crowd_from_one_address_that_knows_the_password_all_get_in() {
    let mut mesh = founder(Some("sesame"));
    let mut calls: Vec<_> = (0..40).map(|_| Call::open(&mut mesh, 1, "sesame", None)).collect();
    assert!(calls.iter_mut().all(|call| call.go_on(&mut mesh).unwrap()));
}

#[test]
fn the_key_of_another_ring_gets_no_challenge() {
    let mut mesh = founder(Some("sesame"));
    let ring_key = founder(Some("sesame")).topology.identity.ring_id().unwrap().ring_key;
    let mut call = Call::open(&mut mesh, 1, "sesame", ring_key);
    assert!(!call.go_on(&mut mesh).unwrap());
    assert!(mesh.topology.links.iter().next().is_none());
}

#[test]
fn a_crowd_of_silent_callers_makes_room_from_its_own_ranks() {
    let mut mesh = founder(None);
    let early = mesh.accept(NOW, at(1)).unwrap();
    let mut crowd = |machines: std::ops::Range<u8>| {
        for machine in machines.cycle().take(500) {
            mesh.accept(NOW, at(machine)).unwrap();
        }
        (mesh.topology.links.iter().count(), mesh.topology.links.get(early).is_some())
    };
    assert_eq!(crowd(2..3), (1 + MAX_WAITING_EACH_ADDRESS, true));
    assert_eq!(crowd(2..12), (MAX_WAITING, true));
}

#[test]
fn a_member_in_mid_handshake_outlasts_a_crowd_from_its_own_address() {
    let mut mesh = founder(Some("sesame"));
    let ring_key = mesh.topology.identity.ring_id().unwrap().ring_key;
    let mut member = Call::open(&mut mesh, 1, "sesame", ring_key);
    for _ in 0..500 {
        mesh.accept(NOW, at(1)).unwrap();
    }
    assert!(member.go_on(&mut mesh).unwrap());
}

#[test]
fn a_caller_that_dawdles_is_hung_up_on() {
    let mut mesh = founder(Some("sesame"));
    let id = mesh.accept(NOW, at(1)).unwrap();
    mesh.receive(CALLER_TIMEOUT / 2, id, b"ringnet/2 test/1 password\n\0");
    mesh.tick(CALLER_TIMEOUT - Duration::from_millis(1));
    assert_eq!(mesh.topology.links.iter().count(), 1);
    mesh.tick(CALLER_TIMEOUT);
    assert!(mesh.topology.links.iter().next().is_none());
}

#[test]
fn a_ring_is_resumed_only_under_the_password_that_it_had() {
    let resumes = |before, after| {
        let (old, mut new) = (founder(before), unstarted(after));
        new.resume(NOW, old.bookmark().unwrap(), Vec::new());
        assert_eq!(new.topology.identity.ring_id().unwrap().ring_key.is_some(), after.is_some());
        new.topology.identity.ring_id() == old.topology.identity.ring_id()
    };
    assert!(resumes(Some("sesame"), Some("sesame")));
    assert!(!resumes(None, Some("sesame")) && !resumes(Some("sesame"), None));
    // The check is short, so one change in 65,536 goes unnoticed.
    assert!((0..3).any(|_| !resumes(Some("sesame"), Some("changed"))));
}

/// A founder whose own network is machine 1 alone.
fn founder_with_own_network(password: Option<&str>) -> MeshEndpoint<Quiet> {
    let mut mesh = founder(password);
    mesh.set_own_networks(|ip| ip == at(1).ip());
    mesh
}

#[test]
fn guessers_from_outside_do_not_keep_out_a_newcomer_from_inside() {
    let mut mesh = founder_with_own_network(Some("sesame"));
    assert!(Call::open(&mut mesh, 2, "sesame", None).go_on(&mut mesh).unwrap());
    for machine in 2..40 {
        Call::open(&mut mesh, machine, "guess", None).hang_up(&mut mesh);
    }
    let outsider = Call::open(&mut mesh, 99, "sesame", None).go_on(&mut mesh);
    assert!(matches!(outsider, Err(Error::TooManyGuesses(_))), "{outsider:?}");
    assert!(Call::open(&mut mesh, 1, "sesame", None).go_on(&mut mesh).unwrap());
}

#[test]
fn a_crowd_from_outside_does_not_push_out_a_caller_from_inside() {
    let mut mesh = founder_with_own_network(None);
    let early = mesh.accept(NOW, at(1)).unwrap();
    for machine in 2..=255 {
        _ = mesh.accept(NOW, at(machine)).unwrap();
    }
    assert_eq!(
        (mesh.topology.links.iter().count(), mesh.topology.links.get(early).is_some()),
        (MAX_WAITING, true)
    );
}

#[test]
fn an_unknown_outsider_gets_few_tries_at_posing_as_a_member() {
    let mut mesh = founder_with_own_network(None);
    let (ours, other) = (mesh.topology.identity.ring_id(), Some(RingId::new(NodeId([2; 4]), None)));
    let mut is_admitted = |ring_id| {
        let id = mesh.accept(NOW, at(2)).unwrap();
        let from = mesh.topology.directory.me();
        mesh.access.admit(
            NOW,
            &mesh.topology,
            id,
            &LinkMessage::Probe(ProbeRequest {
                from,
                ring_id,
                is_member: false,
                call_back: false,
                rank: None,
            }),
        )
    };
    assert!((0..20).all(|_| is_admitted(ours)));
    assert!([None, other, other, other, other].into_iter().all(|ring_id| !is_admitted(ring_id)));
    assert!(!is_admitted(ours));
}

/// What a station does with the first message of a tunnelled call: whether it dials, and its answer.
fn tunnelled_call(message: LinkMessage, is_outside: bool) -> (bool, Option<LinkMessage>) {
    let mut mesh = founder(None);
    mesh.set_own_networks(|_| true);
    let id = mesh.accept_tunnelled(NOW, at(7), is_outside).unwrap();
    let mut link = Link::new(at(0), GREETING, None);
    link.send(message);
    mesh.receive(NOW, id, &link.take_output());
    let wire = mesh.topology.links.take_output_for(id);
    let stream = link.receive(&wire, GREETING).unwrap().into_owned();
    let answer = link.next_frame(&mut &stream[..]).and_then(|frame| link.read(&frame.ok()?));
    (std::iter::from_fn(|| mesh.poll_action()).any(|it| matches!(it, Action::Dial(..))), answer)
}

#[test]
fn a_tunnelled_caller_is_never_called_back_and_may_count_as_outside() {
    let from = directory::Directory::new(NodeId([7; 4]), at(7)).me();
    let probe = |call_back| {
        LinkMessage::Probe(ProbeRequest {
            from,
            ring_id: None,
            is_member: false,
            call_back,
            rank: None,
        })
    };
    assert!(matches!(
        tunnelled_call(probe(false), false),
        (false, Some(LinkMessage::ProbeReply(_)))
    ));
    assert!(matches!(
        tunnelled_call(probe(false), true),
        (false, Some(LinkMessage::OutsideNetworks))
    ));
    assert!(matches!(tunnelled_call(probe(true), false), (false, None)));
}

//! The mailbox, on the simulator and over loopback.

use std::net::SocketAddr;
use std::thread;
use std::time::Duration;

use ringnet::mailbox::{
    self, INBOX_BYTES, Inbox, Mail, Mailbox, OUTBOX_MESSAGES, Outbox, SendError, To,
};
use ringnet::sim::{NodeIndex, Sim, Wire};
use ringnet::{Application, Config, Event, StationId, tcp};

const MILLISECOND: Duration = Duration::from_millis(1);
const SECOND: Duration = Duration::from_secs(1);
/// Takes many laps to send, but does not fill an inbox.
const LONG: usize = INBOX_BYTES / 2;

type Message = (StationId, Vec<u8>);

struct Member {
    node: NodeIndex,
    id: StationId,
    outbox: Outbox,
    inbox: Inbox,
}

impl Member {
    fn join(sim: &mut Sim<Mailbox>, via: Option<NodeIndex>) -> Self {
        let (mailbox, outbox, mut inbox) = mailbox::open();
        let node = match via {
            Some(via) => sim.join(via, mailbox),
            None => sim.found(mailbox),
        };
        loop {
            if let Some(Mail::Joined { me, .. }) = inbox.try_recv() {
                return Self { node, id: me, outbox, inbox };
            }
            assert!(sim.is_running(node), "{:?}", sim.error(node));
            sim.run_for(MILLISECOND);
        }
    }

    fn say(&self, to: To<'_>, bytes: &[u8]) -> Message {
        self.outbox.try_send(to, bytes).unwrap();
        (self.id, bytes.to_vec())
    }

    fn mail(&mut self) -> Vec<Mail> {
        std::iter::from_fn(|| self.inbox.try_recv()).collect()
    }

    fn messages(&mut self) -> Vec<Message> {
        self.mail().into_iter().filter_map(message).collect()
    }
}

fn message(mail: Mail) -> Option<Message> {
    if let Mail::Message { from, bytes } = mail { Some((from, bytes)) } else { None }
}

/// A ring whose members have read all their mail.
fn ring<const SIZE: usize>(seed: u64, wire: Wire) -> (Sim<Mailbox>, [Member; SIZE]) {
    let (mut sim, mut founder) = (Sim::new(seed, wire), None);
    let mut members = [(); SIZE].map(|()| {
        let member = Member::join(&mut sim, founder);
        founder.get_or_insert(member.node);
        member
    });
    sim.run_for(SECOND);
    members.iter_mut().for_each(|member| drop(member.mail()));
    (sim, members)
}

fn lan<const SIZE: usize>() -> (Sim<Mailbox>, [Member; SIZE]) {
    ring(1, Wire::new(MILLISECOND))
}

fn noise(length: usize) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(length as u64);
    (0..length).map(|_| rng.u8(..)).collect()
}

#[test]
fn messages_of_every_length_come_whole_once_and_in_one_order_through_noise() {
    for seed in 0..20 {
        let (mut sim, mut members) = ring::<4>(seed, Wire::new(MILLISECOND).jitter(MILLISECOND));
        let (mut rng, mut sent) = (fastrand::Rng::with_seed(seed), Vec::new());
        for _ in 0..40 {
            let length = [0, rng.usize(..50), rng.usize(3980..4010), rng.usize(..70_000)];
            sent.push(members[rng.usize(..4)].say(To::All, &noise(length[rng.usize(..4)])));
            if rng.u8(..5) == 0 {
                sim.garble(members[rng.usize(..4)].node);
            }
            sim.run_for(rng.u32(..30) * MILLISECOND);
        }
        sim.run_for(20 * SECOND);

        let mut heard = members.each_mut().map(Member::messages);
        assert!(heard.iter().all(|theirs| *theirs == heard[0]), "seed {seed}");
        // The sort is stable, so this also checks each sender's order.
        [&mut heard[0], &mut sent].iter_mut().for_each(|list| list.sort_by_key(|it| it.0));
        assert!(heard[0] == sent, "seed {seed}");
    }
}

#[test]
fn a_message_is_cut_to_fit_a_slow_wire_wherever_the_packet_ends() {
    let (mut sim, [ada, mut bo]) = ring(1, Wire::new(MILLISECOND).baud(115_200));
    for length in 305..340 {
        let to = To::Stations(&[bo.id]);
        let sent = [ada.say(to, &noise(length)), ada.say(to, b""), ada.say(to, b"tail")];
        sim.run_for(SECOND);
        assert_eq!(bo.messages(), sent);
    }
}

#[test]
fn only_chosen_stations_get_a_message() {
    let (mut sim, [mut ada, mut bo, mut cy]) = lan();
    let to_bo = ada.say(To::Stations(&[bo.id]), &noise(LONG));
    let not_to_bo = ada.say(To::Stations(&[cy.id, ada.id]), b"hello");
    ada.say(To::Stations(&[]), b"nobody");
    sim.run_for(SECOND);
    assert!(bo.messages() == [to_bo]);
    assert_eq!([ada.messages(), cy.messages()], [[not_to_bo.clone()], [not_to_bo]]);
}

#[test]
fn a_message_whose_sender_dies_comes_to_all_or_to_none() {
    let mut outcomes = Vec::new();
    for delay in (0..80).map(|n| n * 3 * MILLISECOND) {
        let (mut sim, [ada, mut bo, mut cy]) = lan();
        let sent = ada.say(To::All, &noise(150_000));
        sim.run_for(delay);
        sim.crash(ada.node);
        sim.run_for(SECOND);
        let heir = Member::join(&mut sim, Some(bo.node));
        assert_eq!(heir.id, ada.id);
        let after = heir.say(To::All, b"a fresh start");
        sim.run_for(SECOND);

        let heard = bo.messages();
        assert!(heard == cy.messages(), "{delay:?}");
        assert!(heard == [after.clone()] || heard == [sent, after], "{delay:?}");
        outcomes.push(heard.len());
    }
    outcomes.dedup();
    assert_eq!(outcomes, [1, 2]);
}

#[test]
fn a_station_that_joins_in_mid_message_gets_all_of_it() {
    let (mut sim, [ada, mut bo]) = lan();
    let sent = [ada.say(To::All, &noise(LONG))];
    sim.run_for(100 * MILLISECOND);
    let mut late = Member::join(&mut sim, Some(bo.node));
    assert!(bo.messages().is_empty());
    sim.run_for(2 * SECOND);
    assert!(late.messages() == sent && bo.messages() == sent);
}

#[test]
fn mail_for_a_station_that_has_gone_does_not_reach_the_heir_to_its_number() {
    let (mut sim, [mut ada, bo]) = lan();
    sim.crash(bo.node);
    sim.run_for(SECOND);
    let mut heir = Member::join(&mut sim, Some(ada.node));
    assert_eq!(heir.id, bo.id);
    ada.say(To::Stations(&[bo.id]), b"written in ignorance");
    sim.run_for(SECOND);

    ada.mail();
    let meant = ada.say(To::Stations(&[heir.id]), b"welcome");
    sim.run_for(SECOND);
    assert_eq!(heir.messages(), [meant]);
}

#[test]
fn a_station_that_was_dropped_sends_nothing_from_its_old_life() {
    let (mut sim, [mut ada, _bo, mut sleeper]) = lan();
    sleeper.say(To::All, &noise(LONG));
    sim.run_for(50 * MILLISECOND);
    sim.freeze(sleeper.node, 10 * SECOND);
    sleeper.say(To::All, b"stale");
    sim.run_for(30 * SECOND);
    assert!(sleeper.mail().iter().any(|mail| matches!(mail, Mail::Joined { .. })));

    let fresh = sleeper.say(To::All, b"fresh");
    sim.run_for(SECOND);
    assert!(ada.messages() == [fresh]);
}

#[test]
fn a_full_outbox_refuses_until_there_is_room_and_a_stopped_one_for_good() {
    let (mut sim, [mut ada]) = lan();
    (0..OUTBOX_MESSAGES).for_each(|_| drop(ada.say(To::All, b"x")));
    assert_eq!(ada.outbox.try_send(To::All, "x"), Err(SendError::Full));
    sim.run_for(SECOND);
    assert_eq!(ada.messages().len(), OUTBOX_MESSAGES);
    assert_eq!(ada.outbox.try_send(To::All, "x"), Ok(()));

    drop(sim);
    assert_eq!(ada.outbox.blocking_send(To::All, "x"), Err(SendError::Stopped));
    assert_eq!(ada.inbox.blocking_recv(), None);
}

#[test]
fn a_slow_reader_holds_senders_back_until_it_reads_or_stops_caring_or_dies() {
    const COUNT: usize = 40;
    for release in ["reads", "drops its inbox", "dies"] {
        let (mut sim, [ada, mut slow, mut cy]) = lan();
        let to = [slow.id, cy.id];
        (0..COUNT).for_each(|_| drop(ada.say(To::Stations(&to), &noise(INBOX_BYTES / 32))));
        let mut arrivals = |sim: &mut Sim<_>| -> usize {
            let glance = |_| {
                sim.run_for(20 * MILLISECOND);
                cy.messages().len()
            };
            (0..200).map(glance).sum()
        };
        let early = arrivals(&mut sim);
        assert!((32..36).contains(&early), "{early}");
        match release {
            "reads" => assert_eq!(slow.messages().len(), early),
            "dies" => sim.crash(slow.node),
            _ => drop(slow.inbox),
        }
        assert_eq!(early + arrivals(&mut sim), COUNT, "{release}");
    }
}

#[test]
fn a_packet_is_read_as_far_as_it_makes_sense() {
    let (mut mailbox, _, mut inbox) = mailbox::open();
    let from = StationId::new(0).unwrap();
    let hello = b"\x03\x05\x00hello";
    for rest in [&b"\x03\x09\x00cut"[..], b"\x07\x01", b"\x43\x00\x00", b"\x02\x03\x00end", b"\x03"]
    {
        mailbox.event(SECOND, Event::Packet { from, payload: &[hello, rest].concat() });
        assert_eq!(inbox.try_recv().and_then(message), Some((from, b"hello".to_vec())));
        assert_eq!(inbox.try_recv(), None);
    }
}

#[tokio::test]
async fn threads_at_three_stations_on_loopback_send_and_hear_in_one_order() {
    const STATIONS: usize = 3;
    /// More than an outbox holds, so that the sender has to wait.
    const EACH: usize = OUTBOX_MESSAGES + 500;
    let length = |n: usize| if n == 7 { 2 * INBOX_BYTES } else { n % 100 };

    let (mut founder, mut readers) = (None::<SocketAddr>, Vec::new());
    for _ in 0..STATIONS {
        let (mailbox, outbox, mut inbox) = mailbox::open();
        let addr = ([127, 0, 0, 1], 0).into();
        let node = tcp::Node::bind(addr, Config::new("mail", 1), mailbox).unwrap();
        match founder.replace(node.local_addr()) {
            Some(member) => tokio::spawn(node.join([member])),
            None => tokio::spawn(node.found()),
        };
        readers.push(tokio::task::spawn_blocking(move || {
            while let Some(Mail::Joined { members, .. } | Mail::Roster { members }) =
                inbox.blocking_recv()
                && members.len() < STATIONS
            {}
            thread::spawn(move || {
                (0..EACH).try_for_each(|n| outbox.blocking_send(To::All, noise(length(n))))
            });
            let mail = std::iter::from_fn(|| inbox.blocking_recv());
            mail.filter_map(message).take(STATIONS * EACH).collect::<Vec<_>>()
        }));
    }
    let mut heard = Vec::new();
    for reader in readers {
        heard.push(tokio::time::timeout(60 * SECOND, reader).await.unwrap().unwrap());
    }
    assert!(heard.iter().all(|theirs| *theirs == heard[0]));
    heard[0].sort_by_key(|(from, _)| *from);
    for (n, (_, bytes)) in heard[0].iter().enumerate() {
        assert!(*bytes == noise(length(n % EACH)), "message {n}");
    }
}

//! The quick set of seeds, and a planted bug for each check.

use std::collections::VecDeque;
use std::time::Duration;

use bolo_bots::new_pilot;
use bolo_core::ids::StationId as Sender;
use bolo_core::role::Role;
use bolo_core::session::Session;
use ringnet::sim::Obstacle;
use ringnet::{Application, Event, Precedence, Reason, StationId, StreamAction, StreamEvent, Turn};

use crate::faults::Fault;
use crate::history::Violation;
use crate::ring::Machines;
use crate::run::Run;
use crate::scenario::Medium::{self, Network, Remotes, Serial};
use crate::scenario::SECOND;
use crate::stage::JoinStage;
use crate::station::{CheckedPeer, SimulatedApp};
use crate::stats::{Counter, RunStats};
use crate::{describe, parse_seeds, simulate};

#[test]
fn the_quick_seeds_keep_every_promise_under_every_kind_of_fault() {
    keeps_every_promise(Network, 0..30);
}

#[test]
fn so_do_the_quick_seeds_on_serial_cables() {
    keeps_every_promise(Serial, 0..12);
}

#[test]
fn so_do_the_quick_seeds_with_remotes() {
    let total = run_seeds(Remotes, 0..20);
    for counter in [Counter::GatewaysReached, Counter::RingsFoundedAgain] {
        assert!(total.sum(|it| it == counter) > 0, "the seeds never came to {counter:?}");
    }
}

#[test]
fn a_station_behind_nat_finds_the_gateway_of_a_ring_that_has_a_spectator_too() {
    for seed in [78, 798] {
        run_seeds(Remotes, seed..seed + 1);
    }
}

fn run_seeds(medium: Medium, seeds: std::ops::Range<u64>) -> RunStats {
    let mut total = RunStats::default();
    for seed in seeds {
        total.add(&simulate(medium, seed, false).unwrap_or_else(|failure| panic!("{failure}")));
    }
    total
}

fn keeps_every_promise(medium: Medium, seeds: std::ops::Range<u64>) {
    let total = run_seeds(medium, seeds);
    let faults =
        medium.faults().iter().copied().filter(|&fault| fault != Fault::Leave).map(Counter::Hit);
    let stages = [
        JoinStage::Dialling,
        JoinStage::AwaitingPillboxes,
        JoinStage::AwaitingBases,
        JoinStage::AwaitingHeader,
        JoinStage::FetchingRows,
        JoinStage::SendingBootData,
        JoinStage::Recovering,
    ];
    let rest =
        [Counter::Leaves, Counter::Rejoins, Counter::DigestsCompared, Counter::SeedsNearWrapAround];
    for counter in faults.chain(stages.map(Counter::HitWhile)).chain(rest).chain([
        Counter::Spectators,
        Counter::Monitors,
        Counter::People,
        Counter::GameBots,
        Counter::MergesChecked,
    ]) {
        assert!(total.sum(|it| it == counter) > 0, "the seeds never came to {counter:?}");
    }
}

#[test]
fn a_seed_replays_exactly() {
    for medium in [Network, Remotes, Serial] {
        let first = simulate(medium, 1, false);
        assert_eq!(first, simulate(medium, 1, false));
        assert_ne!(first, simulate(medium, 2, false));
    }
}

#[test]
fn a_failure_names_its_seed_and_the_command_that_replays_it() {
    let text = describe(Network, 77, &Violation::Order);
    assert!(text.starts_with("seed 77: ") && text.ends_with("-p bolo-simulator -- 77 --trace"));
    assert!(describe(Serial, 77, &Violation::Order).ends_with("-- 77 --serial --trace"));
    assert_eq!((parse_seeds("77"), parse_seeds("3..9")), (Ok(77..78), Ok(3..9)));
    assert!(parse_seeds("9..3").is_err() && parse_seeds("many").is_err());
}

/// A way in which a station might be wrong. Each method stands in for the honest one.
trait Bug: Default {
    fn packet(&mut self, player: &mut CheckedPeer, now: Duration, from: StationId, payload: &[u8]) {
        player.event(now, Event::Packet { from, payload });
    }

    fn other_event(&mut self, player: &mut CheckedPeer, now: Duration, event: Event<'_>) {
        player.event(now, event);
    }

    fn turn(&mut self, player: &mut CheckedPeer, now: Duration, turn: &mut Turn) {
        player.turn(now, turn);
    }

    fn stream(&mut self, player: &mut CheckedPeer, now: Duration, event: StreamEvent<'_>) {
        player.stream(now, event);
    }

    fn compare_rank(player: &CheckedPeer, theirs: &[u8]) -> Precedence {
        player.compare_rank(theirs)
    }
}

struct Planted<B>(CheckedPeer, B);

impl<B: Bug> Application for Planted<B> {
    fn event(&mut self, now: Duration, event: Event<'_>) {
        match event {
            Event::Packet { from, payload } => self.1.packet(&mut self.0, now, from, payload),
            _ => self.1.other_event(&mut self.0, now, event),
        }
    }

    fn turn(&mut self, now: Duration, turn: &mut Turn) {
        self.1.turn(&mut self.0, now, turn);
    }

    fn is_gateway(&self) -> bool {
        self.0.is_gateway()
    }

    fn stream(&mut self, now: Duration, event: StreamEvent<'_>) {
        self.1.stream(&mut self.0, now, event);
    }

    fn poll_stream(&mut self) -> Option<StreamAction> {
        self.0.poll_stream()
    }

    fn is_ready(&self) -> bool {
        self.0.is_ready()
    }

    fn rank(&self) -> Option<Vec<u8>> {
        self.0.rank()
    }

    fn compare_rank(&self, theirs: &[u8]) -> Precedence {
        B::compare_rank(&self.0, theirs)
    }
}

impl<B: Bug> SimulatedApp for Planted<B> {
    fn new(player: CheckedPeer) -> Self {
        Self(player, B::default())
    }

    fn player(&self) -> &CheckedPeer {
        &self.0
    }
}

fn rings_of_three<B: Bug>() -> impl Iterator<Item = Run<Planted<B>>> {
    (0..).map(|seed| Run::new(Network, seed, false)).filter(|run| run.scenario.machines == 3)
}

#[derive(Default)]
struct Honest;

impl Bug for Honest {}

/// What the checks say of a ring of three with this bug, and with flipped bits to bring it out.
fn verdict<B: Bug>() -> Option<Violation> {
    let mut run = rings_of_three::<B>().next()?;
    (run.scenario.faults, run.scenario.steps) = (vec![Fault::FlippedBit], 20);
    run.scenario.lull = 100;
    run.play().err()
}

#[test]
fn with_no_bug_planted_the_same_run_passes() {
    assert_eq!(verdict::<Honest>(), None);
}

#[test]
fn packets_delivered_out_of_order_are_caught() {
    /// Holds a lap of packets until its turn, and delivers the last two the wrong way round.
    #[derive(Default)]
    struct Swaps(VecDeque<(StationId, Vec<u8>)>);
    impl Bug for Swaps {
        fn packet(&mut self, _: &mut CheckedPeer, _: Duration, from: StationId, payload: &[u8]) {
            self.0.push_back((from, payload.to_vec()));
        }

        fn other_event(&mut self, player: &mut CheckedPeer, now: Duration, event: Event<'_>) {
            self.flush(player, now);
            player.event(now, event);
        }

        fn turn(&mut self, player: &mut CheckedPeer, now: Duration, turn: &mut Turn) {
            if self.0.len() == 3 && self.0[1].0 != self.0[2].0 {
                self.0.swap(1, 2);
            }
            self.flush(player, now);
            player.turn(now, turn);
        }
    }
    impl Swaps {
        fn flush(&mut self, player: &mut CheckedPeer, now: Duration) {
            for (from, payload) in self.0.drain(..) {
                player.event(now, Event::Packet { from, payload: &payload });
            }
        }
    }
    assert_eq!(verdict::<Swaps>(), Some(Violation::Order));
}

#[test]
fn a_resent_packet_that_is_delivered_again_is_caught() {
    #[derive(Default)]
    struct Repeats(Option<(StationId, Vec<u8>)>);
    impl Bug for Repeats {
        fn packet(
            &mut self,
            player: &mut CheckedPeer,
            now: Duration,
            from: StationId,
            payload: &[u8],
        ) {
            self.0 = Some((from, payload.to_vec()));
            player.event(now, Event::Packet { from, payload });
        }

        fn other_event(&mut self, player: &mut CheckedPeer, now: Duration, event: Event<'_>) {
            if let (Event::Recovered, Some((from, payload))) = (event, &self.0) {
                player.event(now, Event::Packet { from: *from, payload });
            }
            player.event(now, event);
        }
    }
    assert_eq!(verdict::<Repeats>(), Some(Violation::ExactlyOnce));
}

#[test]
fn a_station_that_makes_itself_a_token_on_recovering_is_caught() {
    #[derive(Default)]
    struct Forges;
    impl Bug for Forges {
        fn other_event(&mut self, player: &mut CheckedPeer, now: Duration, event: Event<'_>) {
            player.event(now, event);
            if let (Event::Recovered, Some(cursor)) = (event, &mut player.cursor) {
                player.history.borrow_mut().send(cursor, Vec::new(), 100);
            }
        }
    }
    assert_eq!(verdict::<Forges>(), Some(Violation::SecondToken));
}

#[test]
fn a_world_changed_other_than_by_delivery_is_caught() {
    /// One station tells its game, and nobody else, that the first station has gone and come back.
    #[derive(Default)]
    struct Meddles(Vec<Sender>, u32, bool);
    impl Bug for Meddles {
        fn other_event(&mut self, player: &mut CheckedPeer, now: Duration, event: Event<'_>) {
            if let Event::Joined { members, .. } | Event::Roster { members } = event {
                self.0 = members.iter().filter_map(|id| Sender::new(id.index())).collect();
            }
            self.2 |= matches!(event, Event::Joined { me, .. } if me.index() == 1);
            player.event(now, event);
        }

        fn turn(&mut self, player: &mut CheckedPeer, now: Duration, turn: &mut Turn) {
            self.1 += u32::from(self.2 && player.stage() == JoinStage::Playing);
            if self.1 == 20 {
                player.peer.session_mut().roster(&self.0[1..]);
                player.peer.session_mut().roster(&self.0);
            }
            player.turn(now, turn);
        }
    }
    assert_eq!(verdict::<Meddles>(), Some(Violation::Digest));
}

#[test]
fn a_failure_that_is_told_twice_is_caught() {
    #[derive(Default)]
    struct Nags;
    impl Bug for Nags {
        fn other_event(&mut self, player: &mut CheckedPeer, now: Duration, event: Event<'_>) {
            if event == Event::Recovered {
                player.event(now, Event::Failure { reason: Reason::Gap });
            }
            player.event(now, event);
        }
    }
    assert_eq!(verdict::<Nags>(), Some(Violation::Unpaired));
}

#[test]
fn an_accusation_is_caught() {
    /// One station's game runs at several times the speed of its machine's clock.
    #[derive(Default)]
    struct Hurries(bool, Duration);
    impl Bug for Hurries {
        fn other_event(&mut self, player: &mut CheckedPeer, now: Duration, event: Event<'_>) {
            self.0 |= matches!(event, Event::Joined { founder: true, .. });
            player.event(now, event);
        }

        fn turn(&mut self, player: &mut CheckedPeer, now: Duration, turn: &mut Turn) {
            if self.0 {
                player.peer.session_mut().advance((now - std::mem::replace(&mut self.1, now)) * 9);
            }
            player.turn(now, turn);
        }
    }
    assert!(matches!(verdict::<Hurries>(), Some(Violation::Accused(of)) if of == "Clock"));
}

#[test]
fn so_is_one_by_the_ring() {
    #[derive(Default)]
    struct CriesWolf;
    impl Bug for CriesWolf {
        fn other_event(&mut self, player: &mut CheckedPeer, now: Duration, event: Event<'_>) {
            let is_noise = matches!(event, Event::Failure { .. });
            player.event(
                now,
                if is_noise { Event::Failure { reason: Reason::Altered } } else { event },
            );
        }
    }
    assert_eq!(verdict::<CriesWolf>(), Some(Violation::Accused("Altered".into())));
}

#[test]
fn a_tank_that_never_takes_its_seat_is_caught() {
    #[derive(Default)]
    struct Sulks;
    impl Bug for Sulks {
        fn other_event(&mut self, player: &mut CheckedPeer, now: Duration, event: Event<'_>) {
            if matches!(event, Event::Joined { me, .. } if me.index() == 1) {
                *player.peer.session_mut() = Session::join(9, new_pilot);
            }
            player.event(now, event);
        }
    }
    assert!(matches!(verdict::<Sulks>(), Some(Violation::Stuck(why)) if why.contains("seated")));
}

#[test]
fn a_merge_that_goes_by_the_number_of_stations_is_undone_or_else_caught() {
    #[derive(Default)]
    struct CountsStations;
    impl Bug for CountsStations {
        fn compare_rank(_: &CheckedPeer, _: &[u8]) -> Precedence {
            Precedence::Close(std::cmp::Ordering::Equal)
        }
    }
    #[derive(Default)]
    struct AlsoForgets;
    impl Bug for AlsoForgets {
        fn compare_rank(player: &CheckedPeer, theirs: &[u8]) -> Precedence {
            CountsStations::compare_rank(player, theirs)
        }

        fn other_event(&mut self, player: &mut CheckedPeer, now: Duration, event: Event<'_>) {
            if matches!(event, Event::Joined { .. }) && player.cursor.is_some() {
                *player.peer.session_mut() = Session::join(1, new_pilot);
                player.person = None;
            }
            player.event(now, event);
        }
    }
    /// One person plays, while the two onlookers are cut off from them for 20 s.
    fn verdict<B: Bug>() -> Option<Violation> {
        let mut run = rings_of_three::<B>().next()?;
        run.scenario.roles = vec![Role::Player, Role::Spectator, Role::Monitor];
        (run.scenario.has_people, run.scenario.steps) = (true, 0);
        run.start_all();
        run.ring.run_for(10 * SECOND);
        let Machines::Network(sim, nodes) = &mut run.ring else { unreachable!() };
        for (from, to) in [(0, 1), (1, 0), (0, 2), (2, 0)] {
            sim.obstruct(nodes[from], nodes[to], Obstacle::Cut, 20 * SECOND);
        }
        run.ring.run_for(20 * SECOND);
        run.finish().err()
    }
    assert_eq!(verdict::<Honest>(), None);
    assert_eq!(verdict::<CountsStations>(), None, "the better world is restored");
    assert!(matches!(verdict::<AlsoForgets>(), Some(Violation::WrongWorld(_))));
}

/// What the checks say of a player's gateway and two remotes with this bug.
fn verdict_with_remotes<B: Bug>(fault: Fault) -> Option<Violation> {
    let is_plain = |run: &Run<Planted<B>>| {
        let scenario = &run.scenario;
        scenario.roles == [Role::Player; 3]
            && scenario.hop < SECOND / 100
            && scenario.reach.iter().all(|(_, it)| it.loss == 0.0 && !it.is_behind_nat)
    };
    let mut run = (0..).map(|seed| Run::new(Remotes, seed, false)).find(is_plain)?;
    run.scenario.reach.iter_mut().for_each(|(mode, _)| *mode = ringnet::LinkMode::Remote);
    (run.scenario.faults, run.scenario.steps) = (vec![fault], 12);
    (run.scenario.hop, run.scenario.lull) = (SECOND / 100, 400);
    run.play().err()
}

#[test]
fn with_no_bug_planted_the_same_runs_with_remotes_pass() {
    assert_eq!([Fault::Drift, Fault::Reset].map(verdict_with_remotes::<Honest>), [None, None]);
}

#[test]
fn a_gateway_that_waits_for_a_silent_remote_is_caught() {
    #[derive(Default)]
    struct Waits(Option<Duration>);
    impl Bug for Waits {
        fn stream(&mut self, player: &mut CheckedPeer, now: Duration, event: StreamEvent<'_>) {
            self.0 = matches!(event, StreamEvent::Bytes(..)).then_some(now);
            player.stream(now, event);
        }

        fn turn(&mut self, player: &mut CheckedPeer, now: Duration, turn: &mut Turn) {
            match &mut player.cursor {
                Some(cursor) if self.0.is_some_and(|heard| now > heard + SECOND / 2) => {
                    turn.send(&player.history.borrow_mut().send(cursor, Vec::new(), turn.room()));
                }
                _ => player.turn(now, turn),
            }
        }
    }
    assert_eq!(verdict_with_remotes::<Waits>(Fault::Drift), Some(Violation::RingWaited));
}

#[test]
fn a_remote_that_changes_its_world_outside_the_order_is_caught() {
    #[derive(Default)]
    struct Hurries;
    impl Bug for Hurries {
        fn stream(&mut self, player: &mut CheckedPeer, now: Duration, event: StreamEvent<'_>) {
            if event == StreamEvent::Tick && player.peer.session().is_admitted() {
                // A clock that moves on by nothing.
                player.peer.session_mut().deliver(Sender::default(), &[0x10, 0x3f]);
            }
            player.stream(now, event);
        }
    }
    assert_eq!(verdict_with_remotes::<Hurries>(Fault::Drift), Some(Violation::Digest));
}

#[test]
fn a_gateway_that_does_a_remotes_act_twice_is_caught() {
    #[derive(Default)]
    struct Repeats;
    impl Bug for Repeats {
        fn stream(&mut self, player: &mut CheckedPeer, now: Duration, event: StreamEvent<'_>) {
            player.stream(now, event);
            let is_gateway = player.is_gateway();
            if is_gateway
                && matches!(event, StreamEvent::Bytes(_, bytes) if (20..40).contains(&bytes.len()))
            {
                player.stream(now, event);
            }
        }
    }
    assert_eq!(verdict_with_remotes::<Repeats>(Fault::Drift), Some(Violation::Disowned));
}

#[test]
fn a_remote_that_will_have_only_its_first_gateway_is_caught() {
    #[derive(Default)]
    struct Refuses(bool);
    impl Bug for Refuses {
        fn stream(&mut self, player: &mut CheckedPeer, now: Duration, event: StreamEvent<'_>) {
            if !(matches!(event, StreamEvent::GatewayOpened(_))
                && std::mem::replace(&mut self.0, true))
            {
                player.stream(now, event);
            }
        }
    }
    let never_back = Violation::Accused("Unidentified".into());
    assert_eq!(verdict_with_remotes::<Refuses>(Fault::Reset), Some(never_back));
}

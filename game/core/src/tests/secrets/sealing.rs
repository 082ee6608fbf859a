use super::tapped::{Tapped, seats, station};
use crate::identity::{Identity, SealingKey};
use crate::input::Audience;
use crate::news::NewsKind;
use crate::role::Role;
use crate::scripted_pilot::scripted_pilot;
use crate::session::Session;
use crate::terrain::Terrain;
use crate::tests::picture::at;
use crate::tests::rig::seat;
use crate::text::Name;
use crate::wire::{self, Age, LEAST_ROOM_BYTES, Opcode, PrivateAudience, Secret, Trigger};
use crate::world::{Draft, Options, World};

/// Long enough for its readers to be given a key at once.
const LONG: &str = "Take the pillbox by the bridge, and then the base";
const SPARE_AT_9600_BAUD: usize = 240;

fn words(from: usize, to: impl IntoIterator<Item = usize>, text: &str) -> Secret {
    let (seat, to) = (seat(from), seats(to));
    Secret::Words { seat, circle: PrivateAudience::Chosen, to, more: false, utf8: text.into() }
}

impl Tapped {
    /// What a player's station would write for this secret, which is not sent.
    fn seal(&mut self, player: usize, secret: &Secret) -> Vec<Opcode> {
        let world = self.world().clone();
        let mut draft = Draft::new(&world, station(player), LEAST_ROOM_BYTES);
        assert!(self.sessions[player].private_mut().seals.seal(&mut draft, secret));
        draft.opcodes().to_vec()
    }

    /// Tries all of a player's keys on it, whomever it is addressed to.
    fn pry(&mut self, player: usize, world: &World, from: usize, sealed: &[Opcode]) -> Vec<Secret> {
        let (me, seals) = (station(player), &mut self.sessions[player].private_mut().seals);
        let attempts = sealed.iter().flat_map(|opcode| match opcode {
            Opcode::Seal { serial, envelopes } => Vec::from_iter(envelopes.iter().map(|it| {
                let envelopes = vec![wire::Envelope { to: me, bytes: it.bytes.clone() }];
                Opcode::Seal { serial: *serial, envelopes }
            })),
            Opcode::SealForGroup { serial, bytes, .. } => Vec::from_iter((0..16).map(|number| {
                let (serial, group, bytes) = (*serial, wire::Bits(number), bytes.clone());
                Opcode::SealForGroup { serial, group, bytes }
            })),
            _ => Vec::new(),
        });
        let opened = attempts.filter_map(|it| seals.open(world, me, (station(from), &it)));
        opened.map(|opened| opened.secret).collect()
    }

    fn has_overheard(&self, text: &str) -> bool {
        let bits = |bytes: &[u8]| bytes.iter().map(|it| format!("{it:08b}")).collect::<String>();
        bits(&wire::encode(&self.tap)).contains(&bits(text.as_bytes()))
    }

    fn gather_witnesses(&mut self, count: usize) {
        (1..=count).for_each(|it| self.put(it, at(10 + it as i32 % 5, -3 - it as i32 / 5)));
        self.laps(2);
    }

    fn keepers_of(&self, east: i32) -> usize {
        self.sessions.iter().filter(|session| session.keeps_mine(at(east, 0))).count()
    }
}

#[test]
fn only_what_is_said_to_everyone_can_be_read_off_the_wire() {
    let mut ring = Tapped::new(4);
    ring.confide([1], "Go north");
    ring.confide([1, 3], LONG);
    ring.say(0, Audience::Everyone, "Good game");
    ring.laps(1);
    let overheard = ["Go north", LONG, "Good game"].map(|text| ring.has_overheard(text));
    assert_eq!(overheard, [false, false, true]);
    assert_eq!([0, 1, 2, 3].map(|player| ring.messages(player).len()), [3, 3, 1, 2]);
}

#[test]
fn a_forwarder_opens_nothing_with_its_own_key_or_that_of_a_group_that_it_was_in() {
    let mut ring = Tapped::new(4);
    ring.confide([1, 2, 3], LONG);
    let world = ring.world().clone();
    let mine = Secret::Mine { known_by: seats([0, 1, 3]), square: at(9, 9) };
    for secret in [mine, words(0, [0, 1, 3], LONG)] {
        let sealed = ring.seal(0, &secret);
        assert_eq!(ring.pry(2, &world, 0, &sealed), []);
        assert_eq!(ring.pry(3, &world, 0, &sealed), [secret]);
    }
}

#[test]
fn a_seal_opens_only_unchanged_from_its_sender_and_at_its_place_in_the_order() {
    let mut ring = Tapped::new(4);
    ring.confide([1, 2], LONG);
    let world = ring.world().clone();
    ring.laps(20);
    let later = ring.world().clone();
    for secret in [words(0, [0, 1], "Go"), words(0, [0, 1, 2], "Go")] {
        let sealed = ring.seal(0, &secret);
        assert_eq!(ring.pry(1, &later, 0, &sealed), [secret]);
        assert_eq!(ring.pry(1, &world, 0, &sealed), []);
        assert_eq!(ring.pry(1, &later, 3, &sealed), []);
        assert_eq!(ring.pry(0, &later, 1, &sealed), [], "nor when it is sent back");

        let (payload, seals) = (wire::encode(&sealed), &mut ring.sessions[1].private_mut().seals);
        for bit in 0..8 * payload.len() {
            let mut altered = payload.clone();
            altered[bit / 8] ^= 1 << (bit % 8);
            for opcode in wire::decode(&altered).unwrap_or_default() {
                assert!(seals.open(&later, station(1), (station(0), &opcode)).is_none(), "{bit}");
            }
        }
    }
}

#[test]
fn one_secret_is_never_sealed_alike_twice_even_by_a_player_who_has_restarted() {
    let mut ring = Tapped::new(2);
    let sealed_bytes = |opcodes: Vec<Opcode>| match &opcodes[..] {
        [Opcode::Seal { envelopes, .. }] => envelopes[0].bytes.clone(),
        _ => panic!("{opcodes:?}"),
    };
    let mut all = std::collections::BTreeSet::new();
    for entropy in [[1; 32], [2; 32]] {
        let identity = Identity::from_secret([7; 32]);
        ring.sessions[1] =
            Session::join(1, scripted_pilot).with_entropy(entropy).with_identity(identity);
        all.extend([(); 2].map(|()| sealed_bytes(ring.seal(1, &words(1, [0, 1], "Go")))));
    }
    assert_eq!(all.len(), 4);
}

#[test]
fn a_sealing_key_that_was_swapped_on_the_way_is_refused() {
    let mut ring = Tapped::new(1);
    ring.sessions[0].roster(&[0, 1].map(station));
    let (identity, own) = (Identity::from_secret([7; 32]), SealingKey([8; 32]));
    for (announced, known) in [(SealingKey([9; 32]), None), (own, Some(own))] {
        let (world, name) = (ring.world(), Name::new("Ada"));
        let mut identify =
            world.introduction(station(1), (&identity, own), Role::Player, name, false);
        if let Opcode::Identify { sealing_key, .. } = &mut identify {
            *sealing_key = announced;
        }
        ring.send(1, &[identify]);
        assert_eq!(ring.world().sealing_key(station(1)), known);
    }
}

#[test]
fn nobody_can_put_words_in_anothers_mouth_sealed_or_not() {
    let mut ring = Tapped::new(3);
    for speaker in [0, 2] {
        let sealed = ring.seal(2, &words(speaker, [0, 1, 2], "I resign"));
        ring.send(2, &sealed);
        ring.send(2, &[Opcode::Chat { seat: seat(speaker), more: false, utf8: "So do I".into() }]);
        assert_eq!(ring.messages(1).len(), speaker);
    }
}

#[test]
fn whatever_a_member_seals_the_worlds_stay_equal() {
    let (mut ring, mut rng) = (Tapped::new(3), fastrand::Rng::with_seed(1));
    let noise = std::iter::repeat_with(|| Vec::from_iter((0..40).map(|_| rng.u8(..))));
    let secrets = noise.filter_map(|bytes| wire::unpack(&bytes).ok());
    for secret in secrets.take(200) {
        let sealed = ring.seal(2, &secret);
        ring.send(2, &sealed);
        ring.laps(1);
    }
    let digest = ring.world().digest();
    assert!(ring.sessions.iter().all(|it| it.world().is_some_and(|it| it.digest() == digest)));
    assert!(ring.sessions[1].save().unwrap().hidden_mines() > 0, "some of it was for player 1");
}

#[test]
fn more_groups_than_have_numbers_all_hear_what_is_theirs_and_no_more() {
    let mut ring = Tapped::new(6);
    let mut expected = vec![Vec::new(); 6];
    for (round, chosen) in (1..32).chain(1..32).enumerate() {
        let readers: Vec<_> = (1..6).filter(|player| chosen & 1 << (player - 1) != 0).collect();
        let text = format!("{LONG} {round}");
        ring.sessions
            .iter_mut()
            .for_each(|it| it.private_mut().chat.advance(crate::rules::chat::INTERVAL));
        ring.confide(readers.clone(), &text);
        readers.into_iter().for_each(|player| expected[player].push(text.clone()));
    }
    (1..6).for_each(|player| assert_eq!(ring.messages(player), expected[player]));
}

#[test]
fn a_station_that_fetched_the_world_again_gets_the_keys_and_mines_that_it_missed() {
    let mut ring = Tapped::new(3);
    ring.gather_witnesses(2);
    ring.sessions[2].world_mut().grid_for_test().set(at(3, 3), Terrain::Swamp);
    ring.until(|ring| ring.sessions[2].world().is_none());
    // Only player 0 has turns, so player 2 cannot ask for the world yet.
    ring.say(0, Audience::Chosen(seats([1, 2])), LONG);
    ring.sessions[0].private_mut().mines.learn(at(10, 0), seats(0..3), seats([0]));
    ring.turn(0);
    assert_eq!([1, 2].map(|player| ring.messages(player).len()), [1, 0]);

    ring.until(|ring| ring.keepers_of(10) == 3);
    ring.confide([1, 2], "Welcome back");
    assert_eq!(ring.messages(2), ["Welcome back"]);
}

#[test]
fn a_mine_with_too_many_witnesses_for_one_turn_is_live_at_once_and_leaves_no_ghost() {
    let mut ring = Tapped::new(16);
    ring.gather_witnesses(15);
    ring.drop_mine(at(10, 0));
    assert_eq!(ring.keepers_of(10), 1);
    ring.put(0, at(13, 0));
    ring.laps(1);
    ring.send(1, &[Opcode::Blast { square: at(10, 0), trigger: Trigger::Other, age: Age(0) }]);
    ring.drop_mine(at(13, 0));
    ring.laps(5);
    assert_eq!([10, 13].map(|east| ring.keepers_of(east)), [0, 16]);
}

#[test]
fn on_a_slow_wire_one_keeper_reminds_a_player_and_the_rest_save_their_keys() {
    let mut ring = Tapped::new(16);
    for (player, session) in ring.sessions.iter_mut().enumerate().take(15) {
        session.private_mut().mines.learn(at(10, 0), seats(0..16), seats([player]));
    }
    ring.bulk_bytes = SPARE_AT_9600_BAUD;
    ring.send(15, &[Opcode::WantSecrets]);
    ring.laps(10);
    let bytes = ring.take_sealed_bytes();
    assert!(ring.keepers_of(10) == 16 && bytes < 1200, "{bytes}");
}

/// docs/reference/security.md gives these figures: the bytes of each of four secrets in a row.
#[test]
fn what_sealing_costs() {
    let mut costs = Vec::new();
    for readers in [1, 3, 15] {
        let mut ring = Tapped::new(readers + 1);
        ring.gather_witnesses(readers);
        ring.take_sealed_bytes();
        let mines = [10, 11, 12, 13].map(|east| {
            ring.drop_mine(at(east, 0));
            ring.until(|ring| ring.keepers_of(east) == readers + 1);
            ring.take_sealed_bytes()
        });
        let mut ring = Tapped::new(readers + 1);
        let messages = [1, 2, 3, 4].map(|number| {
            ring.confide(1..=readers, &format!("{number:40}").replace(' ', "x"));
            ring.take_sealed_bytes()
        });
        costs.push((mines, messages));
    }
    assert_eq!(
        costs,
        [
            ([25; 4], [66; 4]),
            ([70, 70, 179, 25], [220, 65, 65, 65]),
            ([796, 25, 25, 25], [834, 65, 65, 65])
        ]
    );
}

#[test]
fn an_enemy_can_send_no_ping_in_its_own_name_or_an_allys() {
    let mut ring = Tapped::with(Options { teams: 2, ..Options::default() }, 3);
    let pings_heard = |ring: &mut Tapped, sender, name| {
        let (kind, square) = Default::default();
        let sealed =
            ring.seal(sender, &Secret::Ping { seat: seat(name), to: seats(0..3), kind, square });
        ring.send(sender, &sealed);
        ring.news(0).iter().filter(|it| matches!(it.kind, NewsKind::Ping(_))).count()
    };
    let heard = [(1, 1), (1, 2), (2, 2)].map(|(sender, name)| pings_heard(&mut ring, sender, name));
    assert_eq!(heard, [0, 0, 1]);
}

//! Two ends of a channel, with the wire between them in the test's hands.

use super::channel::MAX_PLAIN;
use super::*;

const LINE: &str = "ringnet/1 test/1 password";

fn password(text: &str) -> Password {
    Password::new(text).unwrap()
}

fn newcomer(password: &Password) -> Secret<'_> {
    Secret { password, ring_key: None }
}

fn sent(channel: &mut Channel, stream: &[u8]) -> Vec<u8> {
    let mut wire = Vec::new();
    channel.send(&mut stream.to_vec(), &mut wire);
    wire
}

/// Shakes hands, passing each message through `meddle` with its number.
fn shake(
    ours: Secret<'_>,
    theirs: Secret<'_>,
    mut meddle: impl FnMut(usize, &mut Vec<u8>),
) -> Result<[Channel; 2], ChannelError> {
    let mut ends = [Channel::call(ours, LINE), Channel::listen(LINE)];
    for message in 0..3 {
        let mut wire = sent(&mut ends[message % 2], b"");
        meddle(message, &mut wire);
        ends[(message + 1) % 2].receive(&wire)?;
        if message == 0 {
            ends[1].challenge(theirs)?;
        }
    }
    Ok(ends)
}

fn open() -> [Channel; 2] {
    let sesame = password("sesame");
    shake(newcomer(&sesame), newcomer(&sesame), |_, _| {}).unwrap()
}

#[test]
fn a_stream_comes_through_however_it_is_cut_up() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut ends = open();
    for length in [0, 1, 300, MAX_PLAIN, 2 * MAX_PLAIN + 1] {
        let stream: Vec<_> = (0..length).map(|_| rng.u8(..)).collect();
        let wire = sent(&mut ends[0], &stream);
        assert_eq!(wire.len() - length, 18 * length.div_ceil(MAX_PLAIN));
        let pieces = wire.chunks(rng.usize(1..=length / 8 + 1));
        let received: Vec<_> = pieces.flat_map(|piece| ends[1].receive(piece).unwrap()).collect();
        assert_eq!(received, stream);
        ends.reverse();
    }
}

#[test]
fn nothing_of_the_stream_is_sent_before_the_other_end_has_proved_itself() {
    let sesame = password("sesame");
    for mut end in [Channel::call(newcomer(&sesame), LINE), Channel::listen(LINE)] {
        let mut stream = b"attack at dawn".to_vec();
        end.send(&mut stream, &mut Vec::new());
        assert_eq!(stream, b"attack at dawn");
    }
}

#[test]
fn both_the_password_and_the_ring_key_must_match() {
    let (right, wrong) = (password("sesame"), password("Sesame"));
    let [ours, another] = [(); 2].map(|()| Some(RingKey::draw(&right)));
    let fault = |password, ring_key, theirs| {
        let theirs = Secret { password: &right, ring_key: theirs };
        shake(Secret { password, ring_key }, theirs, |_, _| {}).err()
    };
    assert_eq!(fault(&wrong, None, None), Some(ChannelError::WrongPassword));
    assert_eq!(fault(&right, ours, ours), None);
    assert_eq!(fault(&wrong, ours, ours), Some(ChannelError::Garbled));
    assert_eq!(fault(&right, another, ours), Some(ChannelError::Garbled));
}

#[test]
fn the_greeting_is_covered_too() {
    let sesame = password("sesame");
    let (mut caller, mut called) = (Channel::call(newcomer(&sesame), LINE), Channel::listen("v0"));
    called.receive(&sent(&mut caller, b"")).unwrap();
    called.challenge(newcomer(&sesame)).unwrap();
    assert!(caller.receive(&sent(&mut called, b"")).is_err());
}

#[test]
fn a_handshake_with_any_byte_altered_opens_nothing() {
    let (sesame, mut rng) = (password("sesame"), fastrand::Rng::with_seed(2));
    let mut lengths = Vec::new();
    shake(newcomer(&sesame), newcomer(&sesame), |_, wire| lengths.push(wire.len())).unwrap();
    assert_eq!(lengths, [38, 86, 52]);
    for (victim, at) in
        (0..3).flat_map(|message| (0..lengths[message]).map(move |at| (message, at)))
    {
        let ends = shake(newcomer(&sesame), newcomer(&sesame), |message, wire| {
            if message == victim {
                wire[at] ^= 1 << rng.u8(..8);
            }
        });
        assert!(!ends.is_ok_and(|[_, called]| called.is_open()), "message {victim}, byte {at}");
    }
}

#[test]
fn a_recorded_call_cannot_be_played_again() {
    let (sesame, mut messages) = (password("sesame"), Vec::new());
    shake(newcomer(&sesame), newcomer(&sesame), |_, wire| messages.push(wire.clone())).unwrap();
    let mut called = Channel::listen(LINE);
    called.receive(&messages[0]).unwrap();
    called.challenge(newcomer(&sesame)).unwrap();
    assert_eq!(called.receive(&messages[2]), Err(ChannelError::Garbled));
}

#[test]
fn a_record_that_is_altered_repeated_skipped_or_sent_back_ends_the_channel() {
    let tricks: [fn(&mut Channel, &mut Channel) -> Vec<u8>; 4] = [
        |from, _| {
            let mut wire = sent(from, b"left");
            wire[3] ^= 1;
            wire
        },
        |from, _| sent(from, b"left").repeat(2),
        |from, _| [sent(from, b"left"), sent(from, b"right")][1].clone(),
        |_, to| sent(to, b"left"),
    ];
    for trick in tricks {
        let [mut from, mut to] = open();
        let wire = trick(&mut from, &mut to);
        assert_eq!(to.receive(&wire), Err(ChannelError::Garbled));
        assert_eq!(to.receive(&sent(&mut from, b"honest")), Err(ChannelError::Garbled));
    }
}

#[test]
fn a_long_record_is_refused_by_its_length_alone() {
    let [mut open, _] = open();
    assert_eq!(open.receive(&16_401_u16.to_be_bytes()), Err(ChannelError::Garbled));
    assert_eq!(Channel::listen(LINE).receive(&129_u16.to_be_bytes()), Err(ChannelError::Garbled));
}

#[test]
fn words_of_the_right_shape_and_any_content_open_nothing() {
    let (sesame, mut rng) = (password("sesame"), fastrand::Rng::with_seed(3));
    for _ in 0..200 {
        let mut field = |usual: u8| {
            let length = if rng.bool() { usual } else { rng.u8(..60) };
            let side = rng.choice(*b"AB");
            let content = side.into_iter().chain(std::iter::repeat_with(|| rng.u8(..)));
            [length].into_iter().chain(content.take(length.into())).collect::<Vec<_>>()
        };
        let messages = [
            [vec![0, 0], field(33)].concat(),
            [vec![1], field(33), field(48)].concat(),
            [vec![2], field(48)].concat(),
        ];
        let victim = rng.usize(..3);
        let ends = shake(newcomer(&sesame), newcomer(&sesame), |message, wire| {
            if message == victim {
                wire.clear();
                record::write(&messages[message], wire);
            }
        });
        assert!(ends.is_err());
    }
}

#[test]
fn a_password_has_limits_and_is_never_shown() {
    assert_eq!(Password::new(""), Err(BadPassword::Empty));
    assert_eq!(Password::new(&"x".repeat(257)), Err(BadPassword::TooLong));
    let longest = password(&"x".repeat(256));
    assert_eq!(format!("{longest:?} {:?}", RingKey::draw(&longest)), "Password(..) RingKey(..)");
}

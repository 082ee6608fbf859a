//! One end of an encrypted link: first the handshake, and then a stream of bytes each way.

use snow::TransportState;

use super::handshake::{Answerer, Caller, Knock, MAX_WORD, Word};
use super::{Fault, Secret, record};
use crate::wire::codec;

/// The most bytes of the stream in one record.
pub(super) const MAX_PLAIN: usize = 16 * 1024;
const TAG_BYTES: usize = 16;

enum State {
    Calling(Box<Caller>),
    Listening,
    /// Whether to answer is for the station to say.
    Knocked(Knock),
    Challenging {
        answerer: Box<Answerer>,
        is_guess: bool,
    },
    Open(Box<TransportState>),
    Broken,
}

pub(crate) struct Channel {
    state: State,
    /// What both ends said in the clear, which the handshake shows to be unaltered.
    prologue: String,
    reader: record::Reader,
    /// Words of the handshake that are still to be sent.
    unsent: Vec<u8>,
}

impl Channel {
    pub fn call(secret: Secret<'_>, prologue: &str) -> Self {
        let (caller, knock) = Caller::knock(secret);
        let mut channel = Self { state: State::Calling(caller.into()), ..Self::listen(prologue) };
        channel.say(&knock);
        channel
    }

    pub fn listen(prologue: &str) -> Self {
        let (prologue, reader) = (prologue.to_owned(), record::Reader::default());
        Self { state: State::Listening, prologue, reader, unsent: Vec::new() }
    }

    /// The knock that waits for [`challenge`](Self::challenge) or [`refuse`](Self::refuse).
    pub fn knock(&self) -> Option<&Knock> {
        if let State::Knocked(knock) = &self.state { Some(knock) } else { None }
    }

    /// Answers the knock. That tells the caller whether it has this secret, respond or not.
    pub fn challenge(&mut self, secret: Secret<'_>) -> Result<(), Fault> {
        let State::Knocked(knock) = self.take_state() else { return Err(Fault::Garbled) };
        let (answerer, challenge) = Answerer::challenge(secret, &knock, &self.prologue)?;
        self.say(&challenge);
        let is_guess = secret.ring_key.is_none();
        self.state = State::Challenging { answerer: answerer.into(), is_guess };
        Ok(())
    }

    /// Answers the knock with nothing but that there have been too many guesses.
    pub fn refuse(&mut self) {
        self.say(&Word::TooManyGuesses);
        self.state = State::Broken;
    }

    /// Whether the caller has been given a guess at the password, and has yet to show it right.
    pub fn is_guessing(&self) -> bool {
        matches!(self.state, State::Challenging { is_guess: true, .. })
    }

    pub fn is_open(&self) -> bool {
        matches!(self.state, State::Open(_))
    }

    /// Takes bytes from the wire, and gives what they complete of the other end's stream.
    pub fn receive(&mut self, mut input: &[u8]) -> Result<Vec<u8>, Fault> {
        let mut stream = Vec::new();
        loop {
            let limit = if self.is_open() { MAX_PLAIN + TAG_BYTES } else { MAX_WORD };
            let Some(body) = self.reader.next(&mut input, limit)? else { return Ok(stream) };
            self.state = match self.take_state() {
                State::Open(mut cipher) => {
                    let start = stream.len();
                    stream.resize(start + body.len(), 0);
                    let length = cipher.read_message(&body, &mut stream[start..])?;
                    stream.truncate(start + length);
                    State::Open(cipher)
                }
                state => self.hear(state, codec::decode(&body).ok_or(Fault::Garbled)?)?,
            };
        }
    }

    /// Adds all that can be sent to `wire`. It leaves `stream` alone until the channel is open.
    pub fn send(&mut self, stream: &mut Vec<u8>, wire: &mut Vec<u8>) {
        wire.append(&mut self.unsent);
        let State::Open(cipher) = &mut self.state else { return };
        for plain in std::mem::take(stream).chunks(MAX_PLAIN) {
            let mut sealed = vec![0; plain.len() + TAG_BYTES];
            cipher.write_message(plain, &mut sealed).expect("it fits, and 2^64 nonces last");
            record::write(&sealed, wire);
        }
    }

    fn hear(&mut self, state: State, word: Word) -> Result<State, Fault> {
        match (state, word) {
            (State::Listening, Word::Knock(knock)) => Ok(State::Knocked(knock)),
            (State::Calling(caller), Word::Challenge(challenge)) => {
                let (cipher, response) = caller.respond(&challenge, &self.prologue)?;
                self.say(&response);
                Ok(State::Open(cipher.into()))
            }
            (State::Calling(_), Word::TooManyGuesses) => Err(Fault::TooManyGuesses),
            (State::Challenging { answerer, .. }, Word::Response(response)) => {
                Ok(State::Open(answerer.check(&response)?.into()))
            }
            _ => Err(Fault::Garbled),
        }
    }

    fn say(&mut self, word: &Word) {
        record::write(&codec::encode(word), &mut self.unsent);
    }

    /// Unless another state is put back, the channel stays broken.
    fn take_state(&mut self) -> State {
        std::mem::replace(&mut self.state, State::Broken)
    }
}

//! One end of an encrypted link: first the handshake, and then a stream of bytes each way.

use snow::TransportState;

use super::handshake::{Answerer, Caller, HandshakeMessage, MAX_HANDSHAKE_BYTES, Opening};
use super::{ChannelError, Secret, record};
use crate::wire::codec;

/// The most bytes of the stream in one record.
pub(super) const MAX_PLAIN: usize = 16 * 1024;
const TAG_BYTES: usize = 16;

enum State {
    Calling(Box<Caller>),
    Listening,
    /// The caller's opening has come. The station decides whether to answer.
    AwaitingDecision(Opening),
    Challenging {
        answerer: Box<Answerer>,
        is_guess: bool,
    },
    Open(Box<TransportState>),
    Broken,
}

/// Encrypts and authenticates one link.
pub(crate) struct Channel {
    state: State,
    /// What both ends said in the clear, which the handshake shows to be unaltered.
    prologue: String,
    reader: record::Reader,
    /// Handshake messages that are still to be sent.
    unsent: Vec<u8>,
}

impl Channel {
    pub fn call(secret: Secret<'_>, prologue: &str) -> Self {
        let (caller, opening) = Caller::opening(secret);
        let mut channel = Self { state: State::Calling(caller.into()), ..Self::listen(prologue) };
        channel.queue(&opening);
        channel
    }

    pub fn listen(prologue: &str) -> Self {
        let (prologue, reader) = (prologue.to_owned(), record::Reader::default());
        Self { state: State::Listening, prologue, reader, unsent: Vec::new() }
    }

    /// The opening that waits for [`challenge`](Self::challenge) or [`refuse`](Self::refuse).
    pub fn opening(&self) -> Option<&Opening> {
        if let State::AwaitingDecision(opening) = &self.state { Some(opening) } else { None }
    }

    /// Answers the opening. That tells the caller whether it has this secret, respond or not.
    pub fn challenge(&mut self, secret: Secret<'_>) -> Result<(), ChannelError> {
        let State::AwaitingDecision(opening) = self.take_state() else {
            return Err(ChannelError::Garbled);
        };
        let (answerer, challenge) = Answerer::challenge(secret, &opening, &self.prologue)?;
        self.queue(&challenge);
        let is_guess = secret.ring_key.is_none();
        self.state = State::Challenging { answerer: answerer.into(), is_guess };
        Ok(())
    }

    /// Answers the opening with nothing but that there have been too many guesses.
    pub fn refuse(&mut self) {
        self.queue(&HandshakeMessage::TooManyGuesses);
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
    pub fn receive(&mut self, mut input: &[u8]) -> Result<Vec<u8>, ChannelError> {
        let mut stream = Vec::new();
        loop {
            let limit = if self.is_open() { MAX_PLAIN + TAG_BYTES } else { MAX_HANDSHAKE_BYTES };
            let Some(body) = self.reader.next(&mut input, limit)? else { return Ok(stream) };
            self.state = match self.take_state() {
                State::Open(mut cipher) => {
                    let start = stream.len();
                    stream.resize(start + body.len(), 0);
                    let length = cipher.read_message(&body, &mut stream[start..])?;
                    stream.truncate(start + length);
                    State::Open(cipher)
                }
                state => self.on_handshake_message(
                    state,
                    codec::decode(&body).ok_or(ChannelError::Garbled)?,
                )?,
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

    fn on_handshake_message(
        &mut self,
        state: State,
        message: HandshakeMessage,
    ) -> Result<State, ChannelError> {
        match (state, message) {
            (State::Listening, HandshakeMessage::Opening(opening)) => {
                Ok(State::AwaitingDecision(opening))
            }
            (State::Calling(caller), HandshakeMessage::Challenge(challenge)) => {
                let (cipher, response) = caller.respond(&challenge, &self.prologue)?;
                self.queue(&response);
                Ok(State::Open(cipher.into()))
            }
            (State::Calling(_), HandshakeMessage::TooManyGuesses) => {
                Err(ChannelError::TooManyGuesses)
            }
            (State::Challenging { answerer, .. }, HandshakeMessage::Response(response)) => {
                Ok(State::Open(answerer.check(&response)?.into()))
            }
            _ => Err(ChannelError::Garbled),
        }
    }

    fn queue(&mut self, message: &HandshakeMessage) {
        record::write(&codec::encode(message), &mut self.unsent);
    }

    /// Unless another state is put back, the channel stays broken.
    fn take_state(&mut self) -> State {
        std::mem::replace(&mut self.state, State::Broken)
    }
}

//! Every station applies every command in the ring's order, so all hold the same entries, and of
//! two that race to swap a value exactly one wins.
//!
//! When stations come or go, all pause. The longest-standing sends its entries, all adopt them, and
//! commands that fell in the pause are sent again. If it dies first, the next takes its place.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use bincode::config::standard;
use ringnet::StationId;
use ringnet::mailbox::{Mail, Outbox, To};
use serde::{Deserialize, Serialize};

pub const HELP: &str = "Type: get KEY | set KEY VALUE | cas KEY OLD NEW";

type Entries = BTreeMap<String, String>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Command {
    /// It goes round the ring like the others, so it never reads a stale value.
    Get {
        key: String,
    },
    Set {
        key: String,
        value: String,
    },
    Swap {
        key: String,
        old: String,
        new: String,
    },
}

#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    Done,
    Value(Option<String>),
    /// The swap found this, and changed nothing.
    Conflict(Option<String>),
    /// The ring went on without this station, with or without its command.
    Unknown,
}

#[derive(Serialize, Deserialize)]
enum Message {
    Command(Command),
    Entries(Entries),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Paused { entries_sent: bool },
    Serving,
}

pub struct Store {
    outbox: Outbox,
    me: Option<StationId>,
    entries: Entries,
    phase: Phase,
    unanswered: Option<Command>,
    /// Whether `unanswered` is on its way round.
    is_sent: bool,
}

impl Store {
    pub fn new(outbox: Outbox) -> Self {
        let phase = Phase::Paused { entries_sent: false };
        Self { outbox, me: None, entries: Entries::new(), phase, unanswered: None, is_sent: false }
    }

    pub fn is_idle(&self) -> bool {
        self.unanswered.is_none()
    }

    /// Only while idle. The answer comes from [`Self::read`].
    pub fn submit(&mut self, command: Command) {
        self.unanswered = Some(command);
        self.send_command();
    }

    pub fn read(&mut self, mail: Mail) -> Option<Answer> {
        match mail {
            Mail::Joined { me, members, .. } => {
                self.me = Some(me);
                self.entries.clear();
                self.phase = Phase::Paused { entries_sent: false };
                self.pause(&members);
                if std::mem::take(&mut self.is_sent) {
                    return self.unanswered.take().map(|_| Answer::Unknown);
                }
            }
            Mail::Roster { members } => self.pause(&members),
            Mail::Message { from, bytes } => {
                let (message, _) =
                    bincode::serde::borrow_decode_from_slice(&bytes, standard()).ok()?;
                return self.hear(message, Some(from) == self.me);
            }
            _ => {}
        }
        None
    }

    fn hear(&mut self, message: Message, is_mine: bool) -> Option<Answer> {
        match message {
            Message::Entries(entries) => {
                (self.entries, self.phase) = (entries, Phase::Serving);
                self.send_command();
                None
            }
            Message::Command(command) => {
                self.is_sent &= !is_mine;
                let answer = (self.phase == Phase::Serving).then(|| self.apply(command))?;
                self.unanswered.take_if(|_| is_mine).map(|_| answer)
            }
        }
    }

    fn apply(&mut self, command: Command) -> Answer {
        let (key, value) = match command {
            Command::Get { key } => return Answer::Value(self.entries.get(&key).cloned()),
            Command::Swap { key, old, .. } if self.entries.get(&key) != Some(&old) => {
                return Answer::Conflict(self.entries.get(&key).cloned());
            }
            Command::Swap { key, new: value, .. } | Command::Set { key, value } => (key, value),
        };
        self.entries.insert(key, value);
        Answer::Done
    }

    fn pause(&mut self, members: &[StationId]) {
        // Entries that are on their way are still good, and will reach any newcomer too.
        if self.phase != (Phase::Paused { entries_sent: true }) {
            let is_eldest = members.first() == self.me.as_ref();
            self.phase = Phase::Paused { entries_sent: is_eldest };
            if is_eldest {
                self.send(&Message::Entries(self.entries.clone()));
            }
        }
    }

    fn send_command(&mut self) {
        if let (Some(command), Phase::Serving, false) = (&self.unanswered, self.phase, self.is_sent)
        {
            self.send(&Message::Command(command.clone()));
            self.is_sent = true;
        }
    }

    fn send(&self, message: &Message) {
        let bytes = bincode::serde::encode_to_vec(message, standard()).expect("strings encode");
        // With two messages at most the outbox is never full, and the inbox tells of a stop.
        let _ = self.outbox.try_send(To::All, bytes);
    }
}

impl FromStr for Command {
    type Err = &'static str;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        Ok(match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["get", key] => Self::Get { key: key.into() },
            ["set", key, value] => Self::Set { key: key.into(), value: value.into() },
            ["cas", key, old, new] => {
                Self::Swap { key: key.into(), old: old.into(), new: new.into() }
            }
            _ => return Err(HELP),
        })
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Done => write!(f, "ok"),
            Self::Value(Some(value)) => write!(f, "{value:?}"),
            Self::Value(None) => write!(f, "not set"),
            Self::Conflict(found) => write!(f, "refused: it is {}", Self::Value(found.clone())),
            Self::Unknown => write!(f, "cut off: that may or may not have been done"),
        }
    }
}

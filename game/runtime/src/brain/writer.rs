//! The thread that writes to a brain.

use std::io::{self, Write};
use std::time::Duration;

use bolo_core::scene::Scene;
use parking_lot::{Condvar, Mutex};

use super::BrainTiming;
use super::observation::{Hello, Message, Observation};

pub(super) enum BrainInput {
    Turn(u64, Box<Scene>),
    Goodbye(Option<Vec<String>>),
}

/// Holds only the newest message, so posting never waits and nothing piles up.
#[derive(Default)]
pub(super) struct Mailbox {
    input: Mutex<Option<BrainInput>>,
    posted: Condvar,
}

impl Mailbox {
    pub(super) fn post(&self, turn: u64, scene: &Scene) {
        self.put(BrainInput::Turn(turn, Box::new(scene.clone())));
    }

    pub(super) fn close(&self, winners: Option<Vec<String>>) {
        self.put(BrainInput::Goodbye(winners));
    }

    fn put(&self, input: BrainInput) {
        let mut slot = self.input.lock();
        if !matches!(*slot, Some(BrainInput::Goodbye(_))) {
            *slot = Some(input);
            self.posted.notify_one();
        }
    }

    pub(super) fn take(&self) -> BrainInput {
        let mut slot = self.input.lock();
        loop {
            match slot.take() {
                Some(input) => return input,
                None => self.posted.wait(&mut slot),
            }
        }
    }
}

/// Writes until the goodbye, or until the brain closes its input, which its silence will show.
pub(super) fn write_messages(
    mailbox: &Mailbox,
    mut input: impl Write,
    pace: BrainTiming,
    timeout: Duration,
) -> io::Result<()> {
    let mut send = |message: Message<'_>| {
        let mut line = serde_json::to_vec(&message)?;
        line.push(b'\n');
        input.write_all(&line)
    };
    // Changes are counted from what was last written, so none is lost with a scene that was not.
    let mut shown: Option<Box<Scene>> = None;
    loop {
        let (turn, scene) = match mailbox.take() {
            BrainInput::Turn(turn, scene) => (turn, scene),
            BrainInput::Goodbye(winners) if shown.is_some() => {
                return send(Message::Goodbye { winners });
            }
            BrainInput::Goodbye(_) => return Ok(()),
        };
        let Some(me) = &scene.me else { continue };
        if shown.is_none() {
            send(Message::Hello(Hello::new(&scene.known_map, me.seat, pace, timeout)))?;
        }
        let observation = Observation::new(turn, &scene, me, shown.as_deref());
        send(Message::Observation(Box::new(observation)))?;
        shown = Some(scene);
    }
}

//! The guests that a host has let in. The pass is no use to anyone else.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use ringnet::tcp::OverlayKey;
use serde::{Deserialize, Serialize};

/// Past this many, the oldest who is not connected is forgotten.
const MOST_REMEMBERED: usize = 64;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Guests {
    /// The latest last.
    admitted: VecDeque<OverlayKey>,
    #[serde(skip)]
    connected: Vec<Weak<OverlayKey>>,
}

impl Guests {
    pub fn admit(&mut self, guest: OverlayKey) {
        self.admitted.retain(|&it| it != guest);
        self.admitted.push_back(guest);
        if self.admitted.len() > MOST_REMEMBERED {
            let is_away = |it: &OverlayKey| !self.connected().any(|other| other == *it);
            self.admitted.iter().position(is_away).map(|oldest| self.admitted.remove(oldest));
        }
    }

    /// None for a stranger. The guest counts as connected for as long as the result is kept.
    pub fn connect(&mut self, caller: OverlayKey) -> Option<Arc<OverlayKey>> {
        let call = self.admitted.contains(&caller).then(|| Arc::new(caller))?;
        self.connected.retain(|it| it.strong_count() > 0);
        self.connected.push(Arc::downgrade(&call));
        Some(call)
    }

    pub fn forget_the_absent(&mut self) {
        let connected: Vec<_> = self.connected().collect();
        self.admitted.retain(|it| connected.contains(it));
    }

    fn connected(&self) -> impl Iterator<Item = OverlayKey> {
        self.connected.iter().filter_map(Weak::upgrade).map(|it| *it)
    }
}

#[test]
fn a_connected_guest_outlasts_a_crowd_and_a_withdrawal_and_an_absent_one_does_not() {
    let (mut guests, key) = (Guests::default(), |byte| OverlayKey([byte; 32]));
    assert!(guests.connect(key(0)).is_none());
    guests.admit(key(0));
    let call = guests.connect(key(0));
    (1..=100).for_each(|byte| guests.admit(key(byte)));
    assert!(guests.connect(key(1)).is_none() && guests.connect(key(100)).is_some());
    guests.forget_the_absent();
    drop(call);
    assert!(guests.connect(key(0)).is_some() && guests.connect(key(100)).is_none());
}

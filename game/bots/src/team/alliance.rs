//! Answers the players who ask a bot for an alliance.

use bolo_core::ids::{SeatId, SeatSet};
use bolo_core::input::{Audience, Command};
use bolo_core::scene::Scene;

use super::{is_allied_person, say};

#[derive(Default)]
pub(super) struct AllianceRequests {
    /// Those whose standing requests have had their answer.
    answered: SeatSet,
}

impl AllianceRequests {
    pub fn answer(&mut self, scene: &Scene, me: SeatId) -> Vec<Command> {
        let askers = || scene.players.iter().filter(|it| it.asks == Some(me)).map(|it| it.seat);
        let answered = self.answered;
        let asker = askers().find(|&seat| !answered.contains(seat));
        self.answered = askers().filter(|&it| answered.contains(it)).chain(asker).collect();
        let Some(asker) = asker else { return Vec::new() };
        let to = Audience::Chosen(SeatSet::default().with(asker));
        match refusal(scene) {
            Some(why) => vec![say(to, &why)],
            None => vec![Command::AcceptAlliance(asker), say(to, "Yes. Ping where you want me")],
        }
    }
}

/// Why the side takes nobody more. It stays small enough to leave a contest.
fn refusal(scene: &Scene) -> Option<String> {
    let side = scene.players.iter().filter(|player| player.allegiance.is_friendly()).count();
    if let Some(person) = scene.players.iter().find(|player| is_allied_person(player)) {
        Some(format!("That is for {} to say. Ask them", person.name))
    } else if side + 1 == scene.players.len() {
        Some("No. There would be nobody left to fight".to_owned())
    } else {
        (side + 1 > scene.players.len().div_ceil(2))
            .then(|| "No. This side is big enough".to_owned())
    }
}

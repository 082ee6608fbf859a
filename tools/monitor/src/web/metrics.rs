//! The state in Prometheus's text format.

use std::fmt::Display;

use super::state::{PublicState, Tank};

pub(super) const CONTENT_TYPE: &str = "text/plain; version=0.0.4; charset=utf-8";

pub(super) fn text(PublicState { clock, board, wire, health, .. }: &PublicState) -> String {
    let ring = &health.ring;
    let is_running = clock.ready && !ring.mending && ring.paused.is_none();
    let plain: [(&str, &str, &dyn Display); 13] = [
        ("ready", "1 if the monitor has the whole world.", &u8::from(clock.ready)),
        ("ring_running", "1 if the token is going round.", &u8::from(is_running)),
        ("stations", "Stations on the ring.", &health.stations.len()),
        ("tanks", "Seats in the game.", &board.tanks.len()),
        ("onlookers", "Spectators and monitors.", &wire.onlookers.len()),
        ("browsers", "Browsers that show the page.", &health.browsers),
        ("lap_seconds", "A running mean of the lap time.", &format!("{:.4}", ring.lap_ms / 1e3)),
        ("played_seconds", "How long this game has been played.", &clock.seconds_played),
        ("uptime_seconds", "How long the monitor has run.", &health.uptime_seconds),
        ("laps_total", "Laps of the token.", &ring.laps_total),
        ("ring_failures_total", "Times that the ring has stopped.", &ring.failures_total),
        (
            "sent_bytes_total",
            "Bytes that the monitor has sent on the ring.",
            &ring.bytes_sent_total,
        ),
        ("map_changes_total", "Changes to the map.", &ring.map_changes_total),
    ];
    let mut text = String::new();
    for (name, help, value) in plain {
        text += &format!("{}bolo_{name} {value}\n", heading(name, help));
    }
    let mut by_player = |name: &str, help: &str, value: fn(&Tank) -> usize| {
        text += &heading(name, help);
        for tank in &board.tanks {
            let labels = format!("seat=\"{}\",name=\"{}\"", tank.seat, escaped(&tank.name));
            text += &format!("bolo_{name}{{{labels}}} {}\n", value(tank));
        }
    };
    by_player("player_kills", "Kills in this game.", |tank| tank.kills as usize);
    by_player("player_deaths", "Deaths in this game.", |tank| tank.deaths as usize);
    by_player("player_bases", "Bases held.", |tank| tank.bases);
    by_player("player_pillboxes", "Pillboxes held.", |tank| tank.pillboxes);
    text
}

fn heading(name: &str, help: &str) -> String {
    let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
    format!("# HELP bolo_{name} {help}\n# TYPE bolo_{name} {kind}\n")
}

fn escaped(label: &str) -> String {
    label.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n")
}

#[cfg(test)]
mod tests {
    use bolo_core::scene::{Player, Scene};

    use super::super::state::Board;
    use super::*;

    #[test]
    fn a_name_cannot_break_out_of_its_label() {
        let (mut scene, mut player) = (Scene::default(), Player::default());
        (player.name, player.kills) = ("a\"} 1\n\\".into(), 3);
        scene.players.push(player);
        let mut state = PublicState::default();
        state.board = Board::of(&scene, None, &[]);
        let expected = r#"bolo_player_kills{seat="0",name="a\"} 1\n\\"} 3"#;
        assert!(text(&state).lines().any(|line| line == expected), "{}", text(&state));
    }
}

//! The scoreboard: who holds what, with the leading side on top.

use std::sync::Arc;

use bolo_core::allegiance::Allegiance;
use bolo_core::event::LinkKind;
use bolo_core::peer::RingStatus;
use bolo_core::ranking::Score;
use bolo_core::scene::{Player, Scene};

use super::alliances::side_letter;
use super::ring::delay;
use super::status::badge;
use super::touch::list::{ListRow, describe_score};
use crate::controls::{Action, Panel};
use crate::hud::style::HudStyle;
use crate::hud::surface::{Align, Area, Surface};
use crate::hud::theme::{self, PADDING};

const WIDTH: f32 = 528.0;
const HEAD: f32 = 38.0;
const ROW: f32 = 26.0;
const COLUMNS: [(&str, f32); 6] = [
    ("SIDE", 204.0),
    ("BASES", 248.0),
    ("PILLBOXES", 310.0),
    ("KILLS", 369.0),
    ("DEATHS", 418.0),
    ("DELAY", 472.0),
];
const NAME_LEFT: f32 = 34.0;
const NAME_WIDTH: f32 = 152.0;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scoreboard(Vec<ScoreRow>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct ScoreRow {
    name: Arc<str>,
    allegiance: Allegiance,
    side: Option<char>,
    /// Bases, pillboxes, kills and deaths.
    counts: [usize; 4],
    remark: &'static str,
    delay: String,
}

/// Each player with their bases, pillboxes, kills and deaths, in the order of the ranking.
pub fn ranked(scene: &Scene) -> Vec<(&Player, [usize; 4])> {
    let players = scene.ranking().into_iter().flat_map(|side| side.players);
    players.map(|(player, score)| (player, score_columns(score))).collect()
}

/// A score's bases, pillboxes, kills and deaths: the order of every table of scores.
pub fn score_columns(score: Score) -> [usize; 4] {
    [score.bases, score.pillboxes, score.kills as usize, score.deaths as usize]
}

impl Scoreboard {
    pub fn of(scene: &Scene, ring: &RingStatus) -> Self {
        let rows = ranked(scene).into_iter().map(|(player, counts)| ScoreRow {
            name: player.name.clone(),
            allegiance: player.allegiance,
            side: side_letter(scene, player),
            counts,
            remark: match ring.station_of(player.seat) {
                _ if !player.connected => "away",
                Some(station) if station.link == LinkKind::Remote => "remote",
                _ => "",
            },
            delay: ring.station_of(player.seat).map_or_else(|| "–".to_owned(), delay),
        });
        Self(rows.collect())
    }

    pub fn touch_rows(self) -> Vec<ListRow> {
        let rows = self.0.into_iter().map(|row| ListRow {
            side: theme::HudColour::Side(row.allegiance),
            name: row.name,
            detail: describe_score(row.counts),
            buttons: Vec::new(),
        });
        rows.collect()
    }

    pub fn paint(&self, hud: HudStyle) -> Surface {
        let height = HEAD + ROW * self.0.len() as f32 + 10.0;
        let mut surface =
            Surface::titled_panel(hud, WIDTH, height, "SCORES", Action::TogglePanel(Panel::Scores));
        for (title, x) in COLUMNS {
            surface.text(title, (x, 23.0), Align::Centre, theme::HEADING);
        }
        for (index, row) in self.0.iter().enumerate() {
            let top = HEAD + ROW * index as f32;
            let stripe = Area { x: 7.0, y: top, width: WIDTH - 14.0, height: ROW };
            if index % 2 == 0 {
                surface.fill(stripe, 4.0, theme::STRIPE);
            }
            if row.allegiance == Allegiance::Own {
                surface.stroke(stripe, 4.0, 1.0, theme::GOLD);
            }
            badge(&mut surface, (PADDING + 6.0, top + 13.0), 6.0, row.allegiance);
            let remark = row.remark;
            let name = hud.fit(
                &row.name,
                theme::STRONG,
                NAME_WIDTH - hud.width(remark, theme::SMALL) - 4.0,
            );
            surface.text(&name, (NAME_LEFT, top + 18.0), Align::Left, theme::STRONG);
            surface.text(remark, (NAME_LEFT + NAME_WIDTH, top + 18.0), Align::Right, theme::SMALL);
            let side = row.side.unwrap_or('–').to_string();
            let cells = std::iter::once(side).chain(row.counts.map(|count| count.to_string()));
            for (text, (_, x)) in cells.chain([row.delay.clone()]).zip(COLUMNS) {
                let colour = if matches!(&*text, "0" | "–") { theme::MUTED } else { theme::TEXT };
                surface.text(&text, (x, top + 18.0), Align::Centre, theme::BODY.coloured(colour));
            }
        }
        surface
    }
}

#[cfg(test)]
mod tests {
    use bolo_core::ids::SeatId;
    use bolo_core::scene::{Base, Pillbox};

    use super::*;

    #[test]
    fn allies_are_ranked_together_by_the_bases_of_their_side() {
        let mut scene = Scene::default();
        for (seat, (name, side, bases)) in
            SeatId::all().zip([("Ann", 0, 3), ("Bob", 1, 0), ("Cy", 1, 4)])
        {
            let (mut player, mut base) = (Player::default(), Base::default());
            (player.seat, player.name, player.side) =
                (seat, name.into(), SeatId::new(side).unwrap());
            base.owner = Some(seat);
            scene.players.push(player);
            scene.bases.extend(vec![base; bases]);
        }
        let Scoreboard(rows) = Scoreboard::of(&scene, &RingStatus::default());
        let ranked: Vec<_> = rows.iter().map(|row| (&*row.name, row.side, row.counts[0])).collect();
        assert_eq!(ranked, [("Cy", Some('A'), 4), ("Bob", Some('A'), 0), ("Ann", None, 3)]);
    }

    #[test]
    fn a_dead_pillbox_counts_for_more_than_any_kills_as_it_does_for_the_win() {
        let mut scene = Scene::default();
        for (seat, (name, kills)) in SeatId::all().zip([("Ann", 9), ("Bob", 0)]) {
            let mut player = Player::default();
            (player.seat, player.side, player.name, player.kills) =
                (seat, seat, name.into(), kills);
            scene.players.push(player);
        }
        scene.pillboxes.push(Pillbox::default());
        scene.pillboxes[0].owner = SeatId::new(1);
        let Scoreboard(rows) = Scoreboard::of(&scene, &RingStatus::default());
        assert_eq!((&*rows[0].name, rows[0].counts), ("Bob", [0, 1, 0, 0]));
    }
}

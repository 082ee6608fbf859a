//! The scoreboard: who holds what, with the leading side on top.

use std::sync::Arc;

use bolo_core::allegiance::Allegiance;
use bolo_core::event::LinkKind;
use bolo_core::peer::RingStatus;
use bolo_core::ranking::Score;
use bolo_core::scene::{Player, Scene};
use bolo_text::InWords;

use super::ring::delay;
use super::status::badge;
use super::touch::list::{ListRow, describe_score};
use crate::controls::{Action, Panel};
use crate::hud::style::HudStyle;
use crate::hud::surface::{Align, Area, Surface};
use crate::hud::theme::{self, HudColour, PADDING};

const WIDTH: f32 = 528.0;
const HEAD: f32 = 38.0;
const ROW: f32 = 26.0;
/// With many teams, the rows are closer together.
const MAX_ROWS_HEIGHT: f32 = 17.0 * ROW;
const COLUMNS: [(&str, f32); 5] =
    [("BASES", 248.0), ("PILLBOXES", 310.0), ("KILLS", 369.0), ("DEATHS", 418.0), ("DELAY", 472.0)];
const NAME_LEFT: f32 = 34.0;
const NAME_WIDTH: f32 = 184.0;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scoreboard(Vec<ScoreRow>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct ScoreRow {
    kind: RowKind,
    name: Arc<str>,
    colour: HudColour,
    /// Bases, pillboxes, kills and deaths.
    counts: [usize; 4],
    remark: &'static str,
    delay: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RowKind {
    /// The sum of the members that follow.
    Total,
    Member,
    /// A player with no total over them.
    Alone,
}

/// A line of any table of scores.
pub struct Ranked<'a> {
    pub kind: RowKind,
    /// For a total, the side's best.
    pub player: &'a Player,
    pub counts: [usize; 4],
}

impl Ranked<'_> {
    pub fn name(&self) -> Arc<str> {
        match self.kind {
            RowKind::Total => self.player.colour.in_words().into(),
            RowKind::Member | RowKind::Alone => self.player.name.clone(),
        }
    }
}

/// With more sides than this, a total for each lone player would make the table too long.
const MOST_TOTALS: usize = 4;

/// The players in the order of the ranking, with a total over each team.
pub fn ranked(scene: &Scene) -> Vec<Ranked<'_>> {
    let (mut rows, sides) = (Vec::new(), scene.ranking());
    let has_teams = sides.len() <= MOST_TOTALS && sides.iter().any(|side| side.players.len() > 1);
    for side in sides {
        let row = |kind, player, score| Ranked { kind, player, counts: score_columns(score) };
        let kind =
            if has_teams || side.players.len() > 1 { RowKind::Member } else { RowKind::Alone };
        let best = side.players.first().filter(|_| kind == RowKind::Member);
        rows.extend(best.map(|&(player, _)| row(RowKind::Total, player, side.total())));
        rows.extend(side.players.into_iter().map(|(player, score)| row(kind, player, score)));
    }
    rows
}

/// A score's bases, pillboxes, kills and deaths: the order of every table of scores.
pub fn score_columns(score: Score) -> [usize; 4] {
    [score.bases, score.pillboxes, score.kills as usize, score.deaths as usize]
}

impl Scoreboard {
    pub fn of(scene: &Scene, ring: &RingStatus) -> Self {
        let rows = ranked(scene).into_iter().map(|row| {
            let Ranked { kind, player, counts } = row;
            let station = ring.station_of(player.seat).filter(|_| kind != RowKind::Total);
            ScoreRow {
                kind,
                name: row.name(),
                colour: theme::of_player(player),
                counts,
                remark: match station {
                    _ if !player.connected && kind != RowKind::Total => "away",
                    Some(station) if station.link == LinkKind::Remote => "remote",
                    _ => "",
                },
                delay: station.map(delay).unwrap_or_default(),
            }
        });
        Self(rows.collect())
    }

    pub fn touch_rows(self) -> Vec<ListRow> {
        let rows = self.0.into_iter().map(|row| ListRow {
            side: row.colour,
            name: match (row.kind, row.remark) {
                (RowKind::Total, _) => format!("{} team", row.name).into(),
                (_, "away") => format!("{} (away)", row.name).into(),
                _ => row.name,
            },
            detail: describe_score(row.counts),
            buttons: Vec::new(),
        });
        rows.collect()
    }

    pub fn paint(&self, hud: HudStyle) -> Surface {
        let pitch = ROW.min((MAX_ROWS_HEIGHT / self.0.len().max(1) as f32).floor());
        let height = HEAD + pitch * self.0.len() as f32 + 10.0;
        let mut surface =
            Surface::titled_panel(hud, WIDTH, height, "SCORES", Action::TogglePanel(Panel::Scores));
        for (title, x) in COLUMNS {
            surface.text(title, (x, 23.0), Align::Centre, theme::HEADING);
        }
        for (index, row) in self.0.iter().enumerate() {
            let y = HEAD + pitch * index as f32;
            row.paint(hud, &mut surface, Area { x: 7.0, y, width: WIDTH - 14.0, height: pitch });
        }
        surface
    }
}

impl ScoreRow {
    fn paint(&self, hud: HudStyle, surface: &mut Surface, area: Area) {
        let (middle, is_total) = (area.y + area.height / 2.0, self.kind == RowKind::Total);
        let baseline = middle + 5.0;
        if self.kind != RowKind::Member {
            surface.fill(
                Area { y: area.y + 1.0, height: area.height - 2.0, ..area },
                4.0,
                theme::STRIPE,
            );
            badge(surface, (PADDING + 6.0, middle), 6.0, self.colour);
        }
        if self.colour.allegiance() == Allegiance::Own && !is_total {
            surface.stroke(area, 4.0, 1.0, theme::GOLD);
        }
        let (name_style, figures) = match self.kind {
            RowKind::Total => (theme::STRONG.coloured(self.colour), theme::STRONG),
            RowKind::Member => (theme::BODY, theme::BODY),
            RowKind::Alone => (theme::STRONG, theme::BODY),
        };
        let name = hud.fit(
            &self.name,
            name_style,
            NAME_WIDTH - hud.width(self.remark, theme::SMALL) - 4.0,
        );
        surface.text(&name, (NAME_LEFT, baseline), Align::Left, name_style);
        surface.text(self.remark, (NAME_LEFT + NAME_WIDTH, baseline), Align::Right, theme::SMALL);
        let cells = self.counts.map(|count| count.to_string()).into_iter();
        for (text, (_, x)) in cells.chain([self.delay.clone()]).zip(COLUMNS) {
            let colour = if text == "0" { theme::MUTED } else { theme::TEXT };
            surface.text(&text, (x, baseline), Align::Centre, figures.coloured(colour));
        }
    }
}

#[cfg(test)]
mod tests {
    use bolo_core::ids::SeatId;
    use bolo_core::scene::Base;

    use super::*;

    #[test]
    fn allies_are_ranked_together_under_their_total() {
        let mut scene = Scene::default();
        for (seat, (name, side, bases)) in
            SeatId::all().zip([("Ann", 0, 3), ("Bob", 1, 1), ("Cy", 1, 4)])
        {
            let (mut player, mut base) = (Player::default(), Base::default());
            (player.seat, player.name, player.side) =
                (seat, name.into(), SeatId::new(side).unwrap());
            base.owner = Some(seat);
            scene.players.push(player);
            scene.bases.extend(vec![base; bases]);
        }
        let Scoreboard(rows) = Scoreboard::of(&scene, &RingStatus::default());
        let ranked: Vec<_> = rows.iter().map(|row| (&*row.name, row.counts[0])).collect();
        assert_eq!(ranked, [("Green", 5), ("Cy", 4), ("Bob", 1), ("Green", 3), ("Ann", 3)]);
    }

    #[test]
    fn a_pillbox_that_is_out_of_sight_counts_for_more_than_any_kills_as_it_does_for_the_win() {
        let mut scene = Scene::default();
        for (seat, (name, kills, pillboxes)) in SeatId::all().zip([("Ann", 9, 0), ("Bob", 0, 1)]) {
            let (side, name) = (seat, name.into());
            scene.players.push(Player { seat, side, name, kills, pillboxes, ..Player::default() });
        }
        let Scoreboard(rows) = Scoreboard::of(&scene, &RingStatus::default());
        assert_eq!((&*rows[0].name, rows[0].counts), ("Bob", [0, 1, 0, 0]));
    }
}

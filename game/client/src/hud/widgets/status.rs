//! Kills and deaths, and who owns each tank, pillbox and base.

use bolo_core::allegiance::Allegiance;
use bolo_core::scene::Scene;

use crate::hud::style::HudStyle;
use crate::hud::surface::{Align, Area, Surface};
use crate::hud::theme::{self, COLUMN_WIDTH, HudColour, PADDING};

const SLOTS: usize = 16;
type Slots = [Option<SlotState>; SLOTS];

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct StatusPanel {
    kills: u32,
    deaths: u32,
    tanks: Slots,
    pillboxes: Slots,
    bases: Slots,
}

/// How one tank, pillbox or base is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum SlotState {
    Yourself(HudColour),
    OnTheField(HudColour),
    /// A pillbox that is carried or lost to sight, or a tank that waits to respawn.
    OffTheField(HudColour),
    DeadPillbox,
}

impl StatusPanel {
    const HEAD: f32 = 46.0;
    const GROUP_HEIGHT: f32 = 66.0;

    pub fn of(scene: &Scene) -> Self {
        let mut status = Self::default();
        for player in &scene.players {
            let side = theme::of_player(player);
            status.tanks[player.seat.index()] = Some(match player.allegiance {
                Allegiance::Own => {
                    (status.kills, status.deaths) = (player.kills, player.deaths);
                    SlotState::Yourself(side)
                }
                _ if player.alive => SlotState::OnTheField(side),
                _ => SlotState::OffTheField(side),
            });
        }
        for pillbox in &scene.pillboxes {
            let side = theme::of_owner(scene, pillbox.owner, pillbox.allegiance);
            status.pillboxes[pillbox.id.index()] = Some(match (pillbox.square, pillbox.armour) {
                (None, _) => SlotState::OffTheField(side),
                (_, 0) => SlotState::DeadPillbox,
                _ => SlotState::OnTheField(side),
            });
        }
        for base in &scene.bases {
            status.bases[base.id.index()] =
                Some(SlotState::OnTheField(theme::of_owner(scene, base.owner, base.allegiance)));
        }
        status
    }

    pub fn paint(&self, hud: HudStyle) -> Surface {
        let mut surface =
            Surface::panel(hud, COLUMN_WIDTH, Self::HEAD + 3.0 * Self::GROUP_HEIGHT + 8.0);
        for (label, count, x) in [("KILLS", self.kills, PADDING), ("DEATHS", self.deaths, 98.0)] {
            surface.text(label, (x, 28.0), Align::Left, theme::HEADING);
            let x = x + hud.width(label, theme::HEADING) + 5.0;
            let style = if count < 100 { theme::FIGURE } else { theme::STRONG };
            surface.text(&count.to_string(), (x, 31.0), Align::Left, style);
        }
        let width = COLUMN_WIDTH - 2.0 * PADDING;
        surface.fill(
            Area { x: PADDING, y: Self::HEAD - 2.0, width, height: 1.0 },
            0.0,
            theme::EDGE,
        );

        let groups =
            [("TANKS", &self.tanks), ("PILLBOXES", &self.pillboxes), ("BASES", &self.bases)];
        for (row, (title, slots)) in groups.into_iter().enumerate() {
            paint_group(&mut surface, title, slots, Self::HEAD + Self::GROUP_HEIGHT * row as f32);
        }
        surface
    }
}

fn paint_group(surface: &mut Surface, title: &str, slots: &Slots, top: f32) {
    const ACROSS: usize = SLOTS / 2;
    surface.text(title, (PADDING, top + 18.0), Align::Left, theme::HEADING);
    let friendly = slots.iter().flatten().filter(|state| state.is_friendly()).count();
    let share = format!("{friendly} / {}", slots.iter().flatten().count());
    surface.text(&share, (COLUMN_WIDTH - PADDING, top + 18.0), Align::Right, theme::NAME);
    for (slot, state) in slots.iter().enumerate() {
        let (column, row) = ((slot % ACROSS) as f32, (slot / ACROSS) as f32);
        let centre = (PADDING + 7.0 + 22.0 * column, top + 33.0 + 20.0 * row);
        match state {
            Some(state) => state.paint(surface, centre),
            None => surface.fill(Area::around(centre, 2.0), 2.0, theme::TRACK),
        }
    }
}

impl SlotState {
    fn is_friendly(self) -> bool {
        match self {
            Self::Yourself(_) => true,
            Self::OnTheField(side) | Self::OffTheField(side) => side.allegiance().is_friendly(),
            Self::DeadPillbox => false,
        }
    }

    fn paint(self, surface: &mut Surface, centre: (f32, f32)) {
        match self {
            Self::Yourself(side) => {
                surface.stroke(Area::around(centre, 7.0), 7.0, 2.0, theme::TEXT);
                badge(surface, centre, 4.0, side);
            }
            Self::OnTheField(side) => badge(surface, centre, 7.0, side),
            Self::OffTheField(side) => badge(surface, centre, 4.0, side),
            Self::DeadPillbox => surface.stroke(Area::around(centre, 6.0), 2.0, 1.0, theme::MUTED),
        }
    }
}

/// A circle for a friend, a square for an enemy and a chequer for nobody.
pub fn badge(surface: &mut Surface, (x, y): (f32, f32), reach: f32, colour: HudColour) {
    let side = colour.allegiance();
    let radius = if side.is_friendly() { reach } else { 2.0 };
    surface.fill(Area::around((x, y), reach), radius, colour);
    if side == Allegiance::Neutral {
        let half = (reach - 1.0) / 2.0;
        for centre in [(x - half, y - half), (x + half, y + half)] {
            surface.fill(Area::around(centre, half), 0.0, theme::DARK);
        }
    }
}

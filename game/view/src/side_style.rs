//! Colours and emblems that tell any number of sides apart, for spectators.

use bolo_core::ids::SeatId;
use bolo_core::scene::{Player, Scene};

/// A side's colour and emblem. No two side styles have both the same, in either palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SideStyle(pub(crate) u8);

/// The shape on a side's turrets and badges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Emblem {
    Circle,
    Square,
    Diamond,
    Triangle,
}

impl SideStyle {
    pub fn emblem(self) -> Emblem {
        // Shifted in each four, so that a colour that comes again has another emblem.
        let place = usize::from(self.0 + self.0 / 4) % 4;
        [Emblem::Circle, Emblem::Square, Emblem::Diamond, Emblem::Triangle][place]
    }
}

impl Emblem {
    /// The emblem's polygon, as east and south of its middle, about as large as a unit circle.
    pub fn corners(self) -> Vec<(f32, f32)> {
        match self {
            Self::Circle => {
                let step = std::f32::consts::TAU / 24.0;
                (0..24_u8).map(|corner| (step * f32::from(corner)).sin_cos()).collect()
            }
            Self::Square => vec![(-0.88, -0.88), (0.88, -0.88), (0.88, 0.88), (-0.88, 0.88)],
            Self::Diamond => vec![(0.0, -1.2), (1.2, 0.0), (0.0, 1.2), (-1.2, 0.0)],
            Self::Triangle => vec![(0.0, -1.25), (1.2, 0.9), (-1.2, 0.9)],
        }
    }
}

/// Each seat's style. It follows from the scene alone, so every spectator sees the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SideStyles([Option<SideStyle>; SeatId::COUNT]);

impl SideStyles {
    pub const NONE: Self = Self([None; SeatId::COUNT]);

    /// A team gets the style of its number. Any other side gets its lowest seat's, if that is free.
    pub fn of(scene: &Scene) -> Self {
        let (mut styles, mut taken) = (Self::NONE, [false; SeatId::COUNT]);
        let mut leaders: Vec<&Player> =
            scene.players.iter().filter(|it| it.side == it.seat).collect();
        leaders.sort_by_key(|leader| leader.team.is_none());
        for leader in leaders {
            let wanted = leader.team.map_or(leader.seat.index(), |team| team.index());
            let free = std::iter::once(wanted).chain((0..SeatId::COUNT).rev()).find(|&n| !taken[n]);
            let number = free.unwrap_or(wanted);
            taken[number] = true;
            for member in scene.players.iter().filter(|player| player.side == leader.seat) {
                styles.0[member.seat.index()] = Some(SideStyle(number as u8));
            }
        }
        styles
    }

    /// The style of `owner`'s side. None for what is neutral.
    pub fn of_owner(&self, owner: impl Into<Option<SeatId>>) -> Option<SideStyle> {
        self.0[owner.into()?.index()]
    }
}

#[cfg(test)]
mod tests {
    use bolo_core::ids::TeamId;

    use super::*;

    #[test]
    fn allies_share_a_style_and_a_team_has_first_choice() {
        let mut scene = Scene::default();
        let sides = [(0, None), (1, Some(0)), (1, Some(0)), (3, None), (3, None)];
        for (seat, (side, team)) in SeatId::all().zip(sides) {
            let mut player = Player::default();
            (player.seat, player.side) = (seat, SeatId::new(side).unwrap());
            player.team = team.and_then(TeamId::new);
            scene.players.push(player);
        }
        let side_styles = SideStyles::of(&scene);
        let styles: Vec<_> = SeatId::all().filter_map(|seat| side_styles.of_owner(seat)).collect();
        assert_eq!(styles, [15, 0, 0, 3, 3].map(SideStyle));
    }
}

//! Tells any number of sides apart, for a viewer who is on none of them.

use bolo_core::ids::SeatId;
use bolo_core::scene::{Player, Scene};

/// A side's colour and emblem. No two liveries have both the same, in either palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Livery(pub(crate) u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Emblem {
    Circle,
    Square,
    Diamond,
    Triangle,
}

impl Livery {
    pub fn emblem(self) -> Emblem {
        // Shifted in each four, so that a colour that comes again has another emblem.
        let place = usize::from(self.0 + self.0 / 4) % 4;
        [Emblem::Circle, Emblem::Square, Emblem::Diamond, Emblem::Triangle][place]
    }
}

impl Emblem {
    /// East and south of the middle, for one about as large as a circle of radius 1.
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

/// What each seat wears. It follows from the scene alone, so every onlooker sees the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Liveries([Option<Livery>; SeatId::COUNT]);

impl Liveries {
    pub const NONE: Self = Self([None; SeatId::COUNT]);

    /// A team wears its own number. Any other side wears its lowest seat's, if that is free.
    pub fn of(scene: &Scene) -> Self {
        let (mut worn, mut taken) = (Self::NONE, [false; SeatId::COUNT]);
        let mut leaders: Vec<&Player> =
            scene.players.iter().filter(|it| it.side == it.seat).collect();
        leaders.sort_by_key(|leader| leader.team.is_none());
        for leader in leaders {
            let wanted = leader.team.map_or(leader.seat.index(), |team| team.index());
            let free = std::iter::once(wanted).chain((0..SeatId::COUNT).rev()).find(|&n| !taken[n]);
            let number = free.unwrap_or(wanted);
            taken[number] = true;
            for member in scene.players.iter().filter(|player| player.side == leader.seat) {
                worn.0[member.seat.index()] = Some(Livery(number as u8));
            }
        }
        worn
    }

    /// None for what is nobody's.
    pub fn worn_by(&self, owner: impl Into<Option<SeatId>>) -> Option<Livery> {
        self.0[owner.into()?.index()]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use bolo_core::ids::TeamId;

    use super::*;
    use crate::Palette;

    #[test]
    fn no_two_liveries_look_alike_in_either_palette() {
        for palette in [Palette::Usual, Palette::ColourBlind] {
            let looks = (0..16).map(Livery).map(|it| (palette.livery(it), it.emblem()));
            assert_eq!(looks.collect::<HashSet<_>>().len(), 16);
        }
    }

    #[test]
    fn allies_dress_alike_and_a_loner_gives_way_to_a_team() {
        let mut scene = Scene::default();
        let sides = [(0, None), (1, Some(0)), (1, Some(0)), (3, None), (3, None)];
        for (seat, (side, team)) in SeatId::all().zip(sides) {
            let mut player = Player::default();
            (player.seat, player.side) = (seat, SeatId::new(side).unwrap());
            player.team = team.and_then(TeamId::new);
            scene.players.push(player);
        }
        let liveries = Liveries::of(&scene);
        let worn: Vec<_> = SeatId::all().filter_map(|seat| liveries.worn_by(seat)).collect();
        assert_eq!(worn, [15, 0, 0, 3, 3].map(Livery));
    }
}

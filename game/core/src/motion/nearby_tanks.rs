//! A broad phase for tanks: rules out, without measuring, those that are far from a square.

use super::TankBody;
use crate::ids::SeatId;
use crate::units::{Square, Wu};

/// The map is cut into strips of this many squares, across and down.
const STRIP: usize = 8;
const STRIPS: usize = 256 / STRIP;

/// Every live tank as it was at one moment. It is kept from tick to tick only for its memory.
#[derive(Default)]
pub(super) struct NearbyTanks {
    tanks: Vec<(SeatId, TankBody)>,
    /// For each strip, a bit for each place in `tanks`.
    columns: [u16; STRIPS],
    rows: [u16; STRIPS],
}

impl NearbyTanks {
    pub fn clear(&mut self) {
        self.tanks.clear();
        (self.columns, self.rows) = Default::default();
    }

    /// At most once for each seat.
    pub fn add(&mut self, seat: SeatId, body: &TankBody) {
        let (Square { x, y }, bit) = (body.position.square(), 1 << self.tanks.len());
        self.columns[usize::from(x) / STRIP] |= bit;
        self.rows[usize::from(y) / STRIP] |= bit;
        self.tanks.push((seat, *body));
    }

    pub fn all(&self) -> &[(SeatId, TankBody)] {
        &self.tanks
    }

    /// All that are within `reach` each way of anywhere on `square`, and perhaps others, in order.
    #[inline]
    pub fn near(&self, square: Square, reach: Wu) -> impl Iterator<Item = &(SeatId, TankBody)> {
        let squares = ((reach / Wu::SQUARE) as u8).saturating_add(1);
        let along = |strips: &[u16; STRIPS], at: u8| {
            let [first, last] = [at.saturating_sub(squares), at.saturating_add(squares)]
                .map(|it| usize::from(it) / STRIP);
            let between = (first + 1..last).fold(0, |found, strip| found | strips[strip]);
            strips[first] | between | strips[last]
        };
        let mut found = along(&self.columns, square.x) & along(&self.rows, square.y);
        std::iter::from_fn(move || {
            let place = found.trailing_zeros() as usize;
            found &= found.checked_sub(1)?;
            self.tanks.get(place)
        })
    }
}

#[test]
fn no_tank_within_reach_is_ruled_out_and_most_others_are() {
    use crate::units::Position;
    let (mut rng, mut offered) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..500 {
        let reach = Wu(rng.f64() * 4000.0);
        let mut place = || Position { x: rng.f64() * 16_000.0, y: 66_000.0 - rng.f64() * 16_000.0 };
        let (mut nearby, from) = (NearbyTanks::default(), place());
        for seat in SeatId::all() {
            let mut body = TankBody::default();
            body.position = place();
            nearby.add(seat, &body);
        }
        let is_within = |it: &&(SeatId, TankBody)| it.1.position.axis_distance(from) <= reach;
        let found = nearby.near(from.square(), reach).filter(is_within).map(|it| it.0);
        assert!(found.eq(nearby.all().iter().filter(is_within).map(|it| it.0)));
        offered += nearby.near(from.square(), reach).count();
    }
    assert!(offered < 500 * SeatId::COUNT / 3);
}

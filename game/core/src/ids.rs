//! Who and what: the numbers of stations, seats, pillboxes and bases.

use serde::{Deserialize, Serialize};

macro_rules! id {
    ($(#[$doc:meta])* $name:ident, $count:literal) => {
        $(#[$doc])*
        #[derive(
            Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
        )]
        #[serde(try_from = "u8", into = "u8")]
        pub struct $name(u8);

        impl $name {
            /// How many there can be in one game.
            pub const COUNT: usize = $count;

            pub fn new(index: u8) -> Option<Self> {
                (index < $count).then_some(Self(index))
            }

            pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
                (0..$count).map(Self)
            }

            pub fn index(self) -> usize {
                usize::from(self.0)
            }
        }

        impl TryFrom<u8> for $name {
            type Error = &'static str;
            fn try_from(index: u8) -> Result<Self, Self::Error> {
                Self::new(index).ok_or(concat!(stringify!($name), " out of range"))
            }
        }

        impl From<$name> for u8 {
            fn from(id: $name) -> u8 {
                id.0
            }
        }
    };
}

id! {
    /// A place on the ring. It carries any number of seats.
    StationId, 64
}
id! {
    /// A place in the game: one tank, with a player or a bot in it.
    SeatId, 16
}
id! {
    /// An alliance that is made before play: dealt by the host's options, or chosen in the lobby.
    TeamId, 16
}
id! {
    /// What tells a side from the others on every screen, and gives it its name.
    SideColour, 16
}
id! {
    PillboxId, 16
}
id! {
    BaseId, 16
}
id! {
    /// Tells apart the shells that one seat's station has in the air. Numbers are reused.
    ShellSerial, 64
}

impl TeamId {
    pub fn colour(self) -> SideColour {
        SideColour(self.0)
    }
}

impl StationId {
    /// The viewer of a replay, who is on no ring.
    pub(crate) const NOBODY: Self = Self(u8::MAX);
}

impl ShellSerial {
    pub(crate) fn next(self) -> Self {
        Self::new(self.0 + 1).unwrap_or_default()
    }
}

/// An alliance, perhaps of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Side(pub(crate) u8);

impl Side {
    /// The lowest numbers are the teams'.
    pub(crate) fn team(self) -> Option<TeamId> {
        TeamId::new(self.0)
    }
}

/// Any choice among the seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatSet(pub(crate) u16);

impl SeatSet {
    pub fn contains(self, seat: SeatId) -> bool {
        self.0 & 1 << seat.0 != 0
    }

    pub fn with(self, seat: SeatId) -> Self {
        Self(self.0 | 1 << seat.0)
    }

    pub fn without(self, seat: SeatId) -> Self {
        Self(self.0 & !(1 << seat.0))
    }

    pub fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = SeatId> {
        SeatId::all().filter(move |&seat| self.contains(seat))
    }
}

impl FromIterator<SeatId> for SeatSet {
    fn from_iter<T: IntoIterator<Item = SeatId>>(seats: T) -> Self {
        seats.into_iter().fold(Self::default(), Self::with)
    }
}

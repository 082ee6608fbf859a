//! Seats, and the alliances between them.

use super::{Builder, World};
use crate::allegiance::Allegiance;
use crate::bot::Skill;
use crate::identity::Fingerprint;
use crate::ids::{PillboxId, SeatId, SeatSet, ShellSerial, Side, SideColour, StationId};
use crate::results::PlayerStats;
use crate::stocks::Stocks;
use crate::text::Name;
use crate::units::{GameTime, Square};
use crate::wire::{Occupant, Pose};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    At(StationId),
    /// Its station dropped out then. The seat waits, off the field.
    HeldSince(GameTime),
    /// Its station was put out, or its bot dismissed. The seat waits only for its cargo to be dropped.
    Forfeit,
}

/// One tank's place in the game, with its occupant, stocks and score.
#[derive(Clone, Debug)]
pub(crate) struct Seat {
    pub(crate) name: Name,
    pub(crate) occupant: Occupant,
    pub(crate) presence: Presence,
    /// Set if the seat is the game's own, and not a key's.
    pub(crate) game_bot: Option<GameBot>,
    pub(crate) side: Side,
    /// Whom it has asked for an alliance.
    pub(crate) asks: Option<SeatId>,
    /// In the lobby, whether its player has said so.
    pub(crate) is_ready: bool,
    pub(crate) alive: bool,
    pub(crate) died_at: Option<GameTime>,
    /// The last square that the tank reported entering, and when.
    pub(crate) square: Square,
    pub(crate) entered_at: GameTime,
    /// The tank's last, for a newcomer to start from and for a held seat to come back to.
    pub(crate) pose: Pose,
    pub(crate) stocks: Stocks,
    pub(crate) builder: Builder,
    pub(crate) kills: u32,
    pub(crate) deaths: u32,
    pub(crate) stats: PlayerStats,
    /// Who gets the kill if the tank dies of its last hit.
    pub(crate) last_hit: Option<Hit>,
    /// A bit for each serial number: announced, and no hit reported yet.
    pub(super) unspent_shells: u64,
    /// Which of those a pillbox fired.
    pub(super) pillbox_shells: u64,
}

/// What any station needs to run one of the game's bots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameBot {
    pub(crate) skill: Skill,
    /// The host that added it, which does not bring it again on coming back.
    pub(crate) host: Option<Fingerprint>,
    /// Whether the mode added it. It then does not stay for the next round.
    pub(crate) is_scripted: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub(crate) by: SeatId,
    pub(crate) at: GameTime,
}

/// What fired a shell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gun {
    Tank,
    Pillbox,
}

impl Seat {
    pub(super) fn new(name: Name, occupant: Occupant, presence: Presence, side: Side) -> Self {
        Self {
            name,
            presence,
            occupant,
            game_bot: None,
            side,
            asks: None,
            is_ready: false,
            pose: Pose::default(),
            builder: Builder::Aboard,
            alive: false,
            died_at: None,
            square: Square::default(),
            entered_at: GameTime::default(),
            stocks: Stocks::default(),
            kills: 0,
            deaths: 0,
            stats: PlayerStats::default(),
            last_hit: None,
            unspent_shells: 0,
            pillbox_shells: 0,
        }
    }

    pub(crate) fn station(&self) -> Option<StationId> {
        match self.presence {
            Presence::At(station) => Some(station),
            Presence::HeldSince(_) | Presence::Forfeit => None,
        }
    }

    pub(crate) fn is_held(&self) -> bool {
        matches!(self.presence, Presence::HeldSince(_))
    }

    pub(crate) fn is_forfeit(&self) -> bool {
        self.presence == Presence::Forfeit
    }

    /// Whether the holder of this key sits in it, or can come back to it.
    pub(crate) fn is_kept_for(&self, key: Fingerprint) -> bool {
        self.occupant.key == key && self.game_bot.is_none() && !self.is_forfeit()
    }

    pub(crate) fn is_on_field(&self) -> bool {
        self.alive && self.station().is_some()
    }

    /// Whether any station may give the seat up, since its own is not coming back.
    pub(crate) fn is_abandoned(&self, now: GameTime) -> bool {
        match self.presence {
            Presence::At(_) => false,
            Presence::HeldSince(_) if self.game_bot.is_some() => false,
            Presence::HeldSince(since) => now >= since + crate::rules::game::SEAT_HELD,
            Presence::Forfeit => true,
        }
    }

    pub(super) fn announce_shell(&mut self, serial: ShellSerial, gun: Gun) {
        let bit = 1 << serial.index();
        self.unspent_shells |= bit;
        self.pillbox_shells &= !bit;
        if gun == Gun::Pillbox {
            self.pillbox_shells |= bit;
        }
    }

    /// What fired the shell, if it had not been spent already.
    pub(super) fn spend_shell(&mut self, serial: ShellSerial) -> Option<Gun> {
        let bit = 1 << serial.index();
        let unspent = self.unspent_shells & bit != 0;
        self.unspent_shells &= !bit;
        unspent.then_some(if self.pillbox_shells & bit == 0 { Gun::Tank } else { Gun::Pillbox })
    }
}

impl World {
    /// A seat counts as its own ally, even while nobody sits in it: a map may give it property.
    pub(crate) fn are_allied(&self, one: SeatId, other: SeatId) -> bool {
        let side = |id| self.seat(id).map(|seat| seat.side);
        one == other || side(one).is_some_and(|own| Some(own) == side(other))
    }

    pub(crate) fn allies_of(&self, seat: SeatId) -> SeatSet {
        SeatId::all().filter(|&other| other != seat && self.are_allied(seat, other)).collect()
    }

    /// Whether the seat is in a team that it may not leave.
    pub(crate) fn is_bound_to_team(&self, seat: SeatId) -> bool {
        self.options().fixed_teams && self.seat(seat).is_some_and(|it| it.side.team().is_some())
    }

    /// The colour of each seat's side. It goes by the side's number, so it stays as players come and go.
    pub(crate) fn side_colours(&self) -> [SideColour; SeatId::COUNT] {
        let mut sides: Vec<_> = self.seats().map(|(_, seat)| seat.side).collect();
        sides.sort_unstable();
        sides.dedup();
        let (mut colours, mut taken) = ([SideColour::default(); _], [false; SideColour::COUNT]);
        // Teams have the first colours, so beside them other sides count from the last.
        let has_teams = self.options().teams > 0 || sides.iter().any(|it| it.team().is_some());
        for side in sides {
            let place = usize::from(side.0) % SideColour::COUNT;
            let wanted = match has_teams && side.team().is_none() {
                true => SideColour::all().nth_back(place),
                false => SideColour::all().nth(place),
            };
            let mut choices = wanted.into_iter().chain(SideColour::all().rev());
            let colour = choices.find(|it| !taken[it.index()]).unwrap_or_default();
            taken[colour.index()] = true;
            for (id, _) in self.seats().filter(|(_, seat)| seat.side == side) {
                colours[id.index()] = colour;
            }
        }
        colours
    }

    pub(crate) fn allegiance(&self, viewer: SeatId, owner: Option<SeatId>) -> Allegiance {
        match owner {
            None => Allegiance::Neutral,
            Some(owner) if owner == viewer => Allegiance::Own,
            Some(owner) if self.are_allied(viewer, owner) => Allegiance::Ally,
            Some(_) => Allegiance::Enemy,
        }
    }

    /// The live tanks whose last reported squares pass the test.
    pub(crate) fn tanks_where(&self, test: impl Fn(Square) -> bool) -> SeatSet {
        let passing = self.seats().filter(|(_, seat)| seat.is_on_field() && test(seat.square));
        passing.map(|(id, _)| id).collect()
    }

    pub(crate) fn seats_at(&self, station: StationId) -> SeatSet {
        self.seats().filter(|(_, seat)| seat.station() == Some(station)).map(|(id, _)| id).collect()
    }

    /// Those at this station that are not the game's bots.
    pub(crate) fn own_seats_at(&self, station: StationId) -> SeatSet {
        let is_own = |seat: &Seat| seat.station() == Some(station) && seat.game_bot.is_none();
        self.seats().filter(|(_, seat)| is_own(seat)).map(|(id, _)| id).collect()
    }

    /// The skill of the game's bot in this seat.
    pub fn skill_of(&self, seat: SeatId) -> Option<Skill> {
        Some(self.seat(seat)?.game_bot?.skill)
    }

    /// The pillboxes in this seat's tank or its builder's hands.
    pub(crate) fn carried_by(&self, seat: SeatId) -> impl Iterator<Item = PillboxId> {
        let carried = move |pillbox: &super::Pillbox| pillbox.carrier() == Some(seat);
        self.pillboxes().filter(move |(_, pillbox)| carried(pillbox)).map(|(id, _)| id)
    }

    /// Those in the tank.
    pub(crate) fn cargo(&self, seat: SeatId) -> impl Iterator<Item = PillboxId> {
        let in_hand = self.seat(seat).and_then(|seat| seat.builder.load().pillbox);
        self.carried_by(seat).filter(move |&pillbox| Some(pillbox) != in_hand)
    }
}

//! A live tank at its own station: its controls, and what it does to the squares it is on.

use super::body::{Body, Crossing};
use super::repeater::{Meter, Repeater};
use super::shell::Shells;
use super::{Arrivals, Moment};
use crate::ids::{SeatId, SeatSet};
use crate::input::Input;
use crate::intent::IntentKind;
use crate::rules::{base, tank};
use crate::scene::SoundKind;
use crate::stocks::Stocks;
use crate::terrain::Terrain;
use crate::units::{Heading, Square, Ticks, Wu};
use crate::wire::{Axis, Bits, ShellId, Shot, Supply};

pub(super) struct Tank {
    seat: SeatId,
    pub(super) body: Body,
    pub(super) gunsight: Wu,
    /// The last square that it reported.
    square: Square,
    arrivals: Arrivals,
    gun: Repeater,
    sight_key: Repeater,
    soaking: Meter,
    refuelling: (Option<Supply>, Meter),
}

impl Tank {
    pub(super) fn new(seat: SeatId, body: Body) -> Self {
        Self {
            seat,
            body,
            gunsight: tank::GUNSIGHT_MAX,
            square: body.position.square(),
            arrivals: Arrivals::default(),
            gun: Repeater::default(),
            sight_key: Repeater::default(),
            soaking: Meter::default(),
            refuelling: Default::default(),
        }
    }

    pub(super) fn step(&mut self, moment: &mut Moment, input: Input, shells: &mut Shells) {
        let stocks = moment.outbox.stocks(moment.world, self.seat);
        // The hit that took its last armour is on its way round. It coasts until that is back.
        let input = if stocks.armour == 0 { Input::default() } else { input };

        let throttle = Axis::of(input.accelerate, input.brake);
        self.body.set_levers(throttle, Axis::of(input.right, input.left));
        self.body.drive(moment.world, self.seat, moment.dt);
        if let Some(crossing) = self.body.cross(moment.world, self.square) {
            self.enter(moment, crossing);
        }
        self.claim_base(moment);
        self.pick_up_pillbox(moment);
        self.soak(moment, stocks);
        self.refuel(moment, stocks);
        self.move_gunsight(Axis::of(input.sight_out, input.sight_in), moment.dt);
        if self.gun.acts(input.fire && stocks.shells > 0, tank::RELOAD, moment.dt) {
            shells.fire(moment, self.seat, self.shot());
        }
        if input.drop_mine && stocks.mines > 0 && self.can_drop_mine(moment) {
            moment.intend_once(self.seat, IntentKind::DropMine { square: self.square });
        }
    }

    pub(super) fn is_sinking(&self, moment: &Moment) -> bool {
        // The shell that took its boat may turn out to have been spent elsewhere.
        let may_float =
            |deed: &IntentKind| matches!(deed, IntentKind::TakeHit { was_afloat: true, .. });
        self.square.is_border()
            || !self.body.afloat
                && moment.world.terrain(self.square) == Terrain::DeepSea
                && !moment.outbox.pending(self.seat).any(may_float)
    }

    pub(super) fn take_hit(&mut self, moment: &mut Moment, shell: ShellId, along: Heading) {
        let armour = moment.outbox.stocks(moment.world, self.seat).armour;
        self.body.shove(along, tank::shove(armour));
        let was_afloat = self.body.afloat;
        self.body.lose_boat();
        moment.intend(self.seat, IntentKind::TakeHit { shell, along: along.into(), was_afloat });
    }

    fn enter(&mut self, moment: &mut Moment, Crossing { from, into, was_afloat }: Crossing) {
        self.square = into;
        self.refuelling = Default::default();
        moment.intend(self.seat, IntentKind::Enter { square: into });
        match (was_afloat, self.body.afloat, moment.world.terrain(into)) {
            (false, true, _) => moment.intend(self.seat, IntentKind::Board { square: into }),
            (true, true, Terrain::Boat) => {
                moment.intend(self.seat, IntentKind::SinkBoat { square: into })
            }
            (true, false, _) => moment.intend(self.seat, IntentKind::Moor { square: from }),
            _ => {}
        }
    }

    fn claim_base(&mut self, moment: &mut Moment) {
        let world = moment.world;
        if self.arrivals.follow(self.body.position, world.base_on(self.square).is_some()) {
            for (base, state) in world.bases_on(self.square) {
                if world.may_claim(state, self.seat) {
                    moment.intend(self.seat, IntentKind::Claim { base, from: state.owner });
                }
            }
        }
    }

    /// At every step, since a dead pillbox may fall under a tank that is standing still.
    fn pick_up_pillbox(&self, moment: &mut Moment) {
        if let Some((pillbox, state)) = moment.world.pillbox_on(self.square)
            && state.armour == 0
        {
            moment.intend_once(self.seat, IntentKind::PickUp { pillbox });
        }
    }

    fn can_drop_mine(&self, Moment { world, private, .. }: &Moment) -> bool {
        !self.body.afloat
            && world.terrain(self.square).holds_mine()
            && !world.is_occupied(self.square)
            && !private.mines.is_known(world, self.seat, self.square)
    }

    fn soak(&mut self, moment: &mut Moment, stocks: Stocks) {
        let is_wading = !self.body.afloat
            && moment.world.terrain(self.square) == Terrain::River
            && self.body.speed <= tank::SOAK_SPEED;
        let is_losing = is_wading && stocks.soaked() != stocks;
        if self.soaking.strikes(is_losing.then_some(tank::SOAK_INTERVAL), moment.dt) {
            moment.intend(self.seat, IntentKind::Soak);
            let own = SeatSet::default().with(self.seat);
            moment.effects.sound_only_for(own, SoundKind::Bubbles, self.body.position);
        }
    }

    fn refuel(&mut self, moment: &mut Moment, stocks: Stocks) {
        let world = moment.world;
        let base = world.base_on(self.square).filter(|(_, base)| world.serves(base, self.seat));
        let supply = base.and_then(|(_, base)| base.next_supply(stocks));
        if supply != self.refuelling.0 {
            self.refuelling = (supply, Meter::default());
        }
        let interval = supply.map(|supply| match supply {
            Supply::Armour => base::ARMOUR_INTERVAL,
            Supply::Shell | Supply::Mine => base::AMMUNITION_INTERVAL,
        });
        if let Some(supply) = supply
            && self.refuelling.1.strikes(interval, moment.dt)
        {
            moment.intend(self.seat, IntentKind::Refuel { supply });
        }
    }

    fn move_gunsight(&mut self, lever: Axis, dt: Ticks) {
        if self.sight_key.acts(lever != Axis::Centred, tank::GUNSIGHT_REPEAT, dt) {
            let moved = self.gunsight + tank::GUNSIGHT_STEP * lever.sign();
            self.gunsight = moved.max(tank::GUNSIGHT_MIN).min(tank::GUNSIGHT_MAX);
        }
    }

    fn shot(&self) -> Shot {
        Shot {
            from: self.body.position.into(),
            bearing: self.body.heading.into(),
            half_squares: Bits::nearest(self.gunsight / Wu::squares(0.5)),
            afloat: self.body.afloat,
        }
    }
}

//! A live tank at its own station: its controls, and what it does to the squares it is on.

use super::StepContext;
use super::shell::Shells;
use super::tank_body::{Crossing, TankBody};
use super::timers::{IntervalTimer, KeyRepeat};
use crate::arrival::Arrivals;
use crate::ids::{SeatId, SeatSet};
use crate::input::Input;
use crate::intent::IntentKind;
use crate::rules::tank;
use crate::scene::SoundKind;
use crate::stocks::Stocks;
use crate::terrain::Terrain;
use crate::units::{Heading, Square, Wu};
use crate::wire::{Axis, Bits, ShellId, Shot, Supply};

/// A live tank that this station controls.
pub(super) struct LocalTank {
    seat: SeatId,
    pub(super) body: TankBody,
    pub(super) gunsight: Wu,
    /// The last square that it reported.
    square: Square,
    arrivals: Arrivals,
    gun: KeyRepeat,
    sight_key: KeyRepeat,
    soaking: IntervalTimer,
    refuelling: (Option<Supply>, IntervalTimer),
}

impl LocalTank {
    pub(super) fn new(seat: SeatId, body: TankBody, range: Wu) -> Self {
        Self {
            seat,
            body,
            gunsight: range,
            square: body.position.square(),
            arrivals: Arrivals::default(),
            gun: KeyRepeat::default(),
            sight_key: KeyRepeat::default(),
            soaking: IntervalTimer::default(),
            refuelling: Default::default(),
        }
    }

    pub(super) fn step(&mut self, ctx: &mut StepContext, input: Input, shells: &mut Shells) {
        let stocks = ctx.outbox.stocks(ctx.world, self.seat);
        // The hit that took its last armour is on its way round. It coasts until that is back.
        let input = if stocks.armour == 0 { Input::default() } else { input };

        let throttle = Axis::of(input.accelerate, input.brake);
        self.body.set_controls(throttle, Axis::of(input.right, input.left));
        self.body.drive(ctx.world, self.seat, ctx.dt);
        if let Some(crossing) = self.body.cross(ctx.world, self.square) {
            self.enter(ctx, crossing);
        }
        self.claim_base(ctx);
        self.pick_up_pillbox(ctx);
        self.take_water_damage(ctx, stocks);
        self.refuel(ctx, stocks);
        self.move_gunsight(Axis::of(input.sight_out, input.sight_in), ctx);
        if self.gun.fires(input.fire && stocks.shells > 0, ctx.world.rules().tank.reload, ctx.dt) {
            shells.fire(ctx, self.seat, self.shot());
        }
        if input.drop_mine && stocks.mines > 0 && self.can_drop_mine(ctx) {
            ctx.raise_intent_once(self.seat, IntentKind::DropMine { square: self.square });
        }
    }

    pub(super) fn is_sinking(&self, ctx: &StepContext) -> bool {
        // The shell that took its boat may turn out to have been spent elsewhere.
        let may_float =
            |kind: &IntentKind| matches!(kind, IntentKind::TakeHit { was_afloat: true, .. });
        self.square.is_border()
            || !self.body.afloat
                && ctx.world.terrain(self.square) == Terrain::DeepSea
                && !ctx.outbox.pending(self.seat).any(may_float)
    }

    pub(super) fn take_hit(&mut self, ctx: &mut StepContext, shell: ShellId, along: Heading) {
        let armour = ctx.outbox.stocks(ctx.world, self.seat).armour;
        self.body.shove(along, ctx.world.rules().shove(armour));
        let was_afloat = self.body.afloat;
        self.body.lose_boat();
        ctx.raise_intent(self.seat, IntentKind::TakeHit { shell, along: along.into(), was_afloat });
    }

    fn enter(&mut self, ctx: &mut StepContext, Crossing { from, into, was_afloat }: Crossing) {
        self.square = into;
        self.refuelling = Default::default();
        ctx.raise_intent(self.seat, IntentKind::Enter { square: into });
        match (was_afloat, self.body.afloat, ctx.world.terrain(into)) {
            (false, true, _) => ctx.raise_intent(self.seat, IntentKind::Board { square: into }),
            (true, true, Terrain::Boat) => {
                ctx.raise_intent(self.seat, IntentKind::SinkBoat { square: into })
            }
            (true, false, _) => ctx.raise_intent(self.seat, IntentKind::Moor { square: from }),
            _ => {}
        }
    }

    fn claim_base(&mut self, ctx: &mut StepContext) {
        let world = ctx.world;
        if self.arrivals.follow(self.body.position, world.base_on(self.square).is_some()) {
            for (base, state) in world.bases_on(self.square) {
                if world.may_claim(state, self.seat) {
                    ctx.raise_intent(self.seat, IntentKind::Claim { base, from: state.owner });
                }
            }
        }
    }

    /// At every step, since a dead pillbox may fall under a tank that is standing still.
    fn pick_up_pillbox(&self, ctx: &mut StepContext) {
        if let Some((pillbox, state)) = ctx.world.pillbox_on(self.square)
            && state.armour == 0
        {
            ctx.raise_intent_once(self.seat, IntentKind::PickUp { pillbox });
        }
    }

    fn can_drop_mine(&self, StepContext { world, private, .. }: &StepContext) -> bool {
        !self.body.afloat
            && world.terrain(self.square).holds_mine()
            && !world.is_occupied(self.square)
            && !private.mines.is_known(world, self.seat, self.square)
    }

    fn take_water_damage(&mut self, ctx: &mut StepContext, stocks: Stocks) {
        let is_wading = !self.body.afloat
            && ctx.world.terrain(self.square) == Terrain::River
            && self.body.speed <= ctx.world.rules().speed.rough;
        let is_losing = is_wading && stocks.soaked() != stocks;
        if self.soaking.elapses(is_losing.then_some(ctx.world.rules().ground.soak_time), ctx.dt) {
            ctx.raise_intent(self.seat, IntentKind::WaterDamage);
            let own = SeatSet::default().with(self.seat);
            ctx.effects.sound_only_for(own, SoundKind::Bubbles, self.body.position);
        }
    }

    fn refuel(&mut self, ctx: &mut StepContext, stocks: Stocks) {
        let world = ctx.world;
        let base = world.base_on(self.square).filter(|(_, base)| world.serves(base, self.seat));
        let supply = base.and_then(|(_, base)| base.next_supply(stocks, world.rules()));
        if supply != self.refuelling.0 {
            self.refuelling = (supply, IntervalTimer::default());
        }
        let interval = supply.map(|supply| match supply {
            Supply::Armour => ctx.world.rules().base.armour_time,
            Supply::Shell | Supply::Mine => ctx.world.rules().base.ammunition_time,
        });
        if let Some(supply) = supply
            && self.refuelling.1.elapses(interval, ctx.dt)
        {
            ctx.raise_intent(self.seat, IntentKind::Refuel { supply });
        }
    }

    fn move_gunsight(&mut self, lever: Axis, ctx: &StepContext) {
        if self.sight_key.fires(lever != Axis::Centred, tank::GUNSIGHT_REPEAT, ctx.dt) {
            self.gunsight += tank::GUNSIGHT_STEP * lever.sign();
        }
        // A mode can shorten the range at any time.
        self.gunsight = self.gunsight.max(tank::GUNSIGHT_MIN).min(ctx.world.rules().tank.range);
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

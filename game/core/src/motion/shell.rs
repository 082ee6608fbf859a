//! Shells. Every station flies them all, and reports only the hits that are its to report.

use super::{BuilderHazard, LocalSeat, NearbyTanks, SeatMap, StepContext, TankBody};
use crate::ids::{BaseId, PillboxId, SeatId, ShellSerial};
use crate::intent::IntentKind;
use crate::rules::{self, ground};
use crate::scene::{self, EffectKind, SoundKind};
use crate::terrain::Terrain;
use crate::units::{Heading, Position, Square, Ticks, Wu};
use crate::wire::{PackedHeading, ShellId, Shot};

/// All shells in the air.
#[derive(Default)]
pub(super) struct Shells {
    flying: Vec<Shell>,
    next_serials: [ShellSerial; SeatId::COUNT],
    /// How long ago each seat's tank last fired.
    since_fired: [Option<Ticks>; SeatId::COUNT],
}

/// One shell in the air.
pub(super) struct Shell {
    id: ShellId,
    /// The pillbox that fired it, if a tank did not.
    pillbox: Option<PillboxId>,
    from_boat: bool,
    pub(super) position: Position,
    pub(super) heading: Heading,
    range_left: Wu,
    /// Extra flight time for the next step: positive for a shell reported late, and minus one step
    /// for a shell fired within this step.
    catch_up: Ticks,
}

/// What ends a shell's flight.
enum Impact {
    Pillbox(PillboxId),
    Tank(SeatId),
    Base(BaseId),
    Ground,
    EndOfRange,
}

impl Shell {
    pub(super) fn of_tank(id: ShellId, shot: Shot, catch_up: Ticks) -> Self {
        let range = Wu::squares(shot.half_squares.value() / 2.0);
        let shell = Self::leaving(id, shot.from.into(), shot.bearing.into(), range, catch_up);
        Self { from_boat: shot.afloat, ..shell }
    }

    pub(super) fn of_pillbox(
        id: ShellId,
        (pillbox, square): (PillboxId, Square),
        (bearing, range): (PackedHeading, Wu),
        catch_up: Ticks,
    ) -> Self {
        let shell = Self::leaving(id, square.centre(), bearing.into(), range, catch_up);
        Self { pillbox: Some(pillbox), ..shell }
    }

    fn leaving(id: ShellId, gun: Position, heading: Heading, range: Wu, catch_up: Ticks) -> Self {
        let position = gun.moved(heading, rules::shell::MUZZLE);
        let range_left = range - rules::shell::MUZZLE;
        Self { id, pillbox: None, from_boat: false, position, heading, range_left, catch_up }
    }

    fn fly(&mut self, ctx: &StepContext, tanks: &NearbyTanks) -> Option<Impact> {
        (ctx.dt + std::mem::take(&mut self.catch_up)).steps().find_map(|dt| {
            let way = (ctx.world.rules().shell.speed * dt).min(self.range_left);
            self.position = self.position.moved(self.heading, way);
            self.range_left -= way;
            self.impact(ctx, tanks)
        })
    }

    fn impact(&self, ctx: &StepContext, tanks: &NearbyTanks) -> Option<Impact> {
        let (world, square) = (ctx.world, self.position.square());
        let firer = Some(self.id.seat).filter(|_| self.pillbox.is_none());
        let is_hit = |(seat, tank): &&(SeatId, TankBody)| {
            Some(*seat) != firer && tank.position.axis_distance(self.position) < rules::shell::REACH
        };
        let terrain = world.terrain(square);
        let base = world.base_on(square);
        let is_bank = self.from_boat && ground::under_fire_from_boat(terrain).is_some();

        if let Some(id) = standing_pillbox(ctx, square) {
            // A pillbox may stand in forest, and its own shells leave through that too.
            (Some(id) != self.pillbox).then_some(Impact::Pillbox(id))
        } else if let Some((seat, _)) = tanks.near(square, rules::shell::REACH).find(is_hit) {
            Some(Impact::Tank(*seat))
        } else if let Some((id, base)) = base
            && firer.is_some_and(|seat| world.stops_shells_of(base, seat))
        {
            Some(Impact::Base(id))
        } else if base.is_none() && (is_bank || is_standing(ctx, square)) {
            Some(Impact::Ground)
        } else {
            (self.range_left < Wu(1e-6)).then_some(Impact::EndOfRange)
        }
    }

    fn burst(&self, ctx: &mut StepContext, at: Impact, local_seats: &mut SeatMap<LocalSeat>) {
        let (shell, square) = (self.id, self.position.square());
        let is_ours = local_seats.contains(shell.seat);
        self.add_impact_effects(ctx, &at);
        let kind = match at {
            Impact::Tank(seat) => {
                let victim = local_seats.get_mut(seat).and_then(LocalSeat::tank_mut);
                return victim.into_iter().for_each(|t| t.take_hit(ctx, shell, self.heading));
            }
            Impact::Pillbox(pillbox) => IntentKind::HitPillbox { shell, pillbox },
            Impact::Base(base) => IntentKind::HitBase { shell, base },
            Impact::Ground => IntentKind::HitGround { shell, square, from_boat: self.from_boat },
            Impact::EndOfRange => {
                return ctx.private.mines.on_shell_landed(shell, square, ctx.now, is_ours);
            }
        };
        if is_ours {
            ctx.raise_intent(shell.seat, kind);
        }
    }

    /// Adds the burst's animation, its sound and its danger to builders.
    fn add_impact_effects(
        &self,
        StepContext { world, effects, hazards, .. }: &mut StepContext,
        impact: &Impact,
    ) {
        let (at, terrain) = (self.position, world.terrain(self.position.square()));
        let splashes = matches!(impact, Impact::EndOfRange) && terrain.is_water();
        effects.show(if splashes { EffectKind::Splash } else { EffectKind::Explosion }, at);
        match *impact {
            Impact::EndOfRange => {}
            Impact::Tank(seat) => effects.sound_of(seat, SoundKind::TankHit, at),
            Impact::Ground if terrain == Terrain::Forest => effects.sound(SoundKind::TreeHit, at),
            _ => effects.sound(SoundKind::StructureHit, at),
        }
        let is_in_the_open = matches!(impact, Impact::EndOfRange | Impact::Tank(_));
        hazards.push(if is_in_the_open {
            BuilderHazard::Around(at)
        } else {
            BuilderHazard::On(at.square())
        });
    }
}

/// On a slow ring, what this station has already shot to pieces is still in the world when its next
/// shell gets there. These two count the hits that are on their way round, so that none is wasted.
fn standing_pillbox(ctx: &StepContext, square: Square) -> Option<PillboxId> {
    let (id, state) = ctx.world.pillbox_on(square)?;
    let hits = ctx
        .outbox
        .count(|kind| matches!(*kind, IntentKind::HitPillbox { pillbox, .. } if pillbox == id));
    (usize::from(state.armour) > hits).then_some(id)
}

fn is_standing(ctx: &StepContext, at: Square) -> bool {
    let hits_to_fall = usize::from(ctx.world.rules().hits_to_clear(ctx.world.terrain(at)));
    let is_hit =
        |kind: &IntentKind| matches!(*kind, IntentKind::HitGround { square, .. } if square == at);
    hits_to_fall > 0
        && hits_to_fall > usize::from(ctx.world.grid().cell(at).hits()) + ctx.outbox.count(is_hit)
}

impl Shells {
    pub(super) fn step(
        &mut self,
        ctx: &mut StepContext,
        tanks: &NearbyTanks,
        local_seats: &mut SeatMap<LocalSeat>,
    ) {
        for ago in self.since_fired.iter_mut().flatten() {
            *ago += ctx.dt;
        }
        self.flying.retain_mut(|shell| {
            shell.fly(ctx, tanks).map(|impact| shell.burst(ctx, impact, local_seats)).is_none()
        });
    }

    /// The firer flies the shot as it is packed, so that all stations fly the same shell.
    pub(super) fn fire(&mut self, ctx: &mut StepContext, seat: SeatId, shot: Shot) {
        let shell = self.new_id(seat);
        ctx.raise_intent(seat, IntentKind::Fire { shell, shot });
        self.launch(Shell::of_tank(shell, shot, ctx.dt * -1.0), ctx.effects);
    }

    pub(super) fn fire_pillbox(
        &mut self,
        ctx: &mut StepContext,
        gun: (PillboxId, Square),
        target: SeatId,
        bearing: PackedHeading,
    ) {
        let at_target = |shell: &&Shell| shell.id.seat == target && shell.pillbox.is_some();
        if self.flying.iter().filter(at_target).count() < rules::pillbox::MOST_SHELLS {
            let shell = self.new_id(target);
            ctx.raise_intent(target, IntentKind::PillboxFire { shell, pillbox: gun.0, bearing });
            self.launch(
                Shell::of_pillbox(
                    shell,
                    gun,
                    (bearing, ctx.world.rules().pillbox_range()),
                    Ticks::ZERO,
                ),
                ctx.effects,
            );
        }
    }

    pub(super) fn launch(&mut self, shell: Shell, effects: &mut super::Effects) {
        effects.begin(EffectKind::MuzzleFlash, shell.position, shell.heading);
        match shell.pillbox {
            Some(_) => effects.sound(SoundKind::Gun, shell.position),
            None => {
                effects.sound_of(shell.id.seat, SoundKind::Gun, shell.position);
                self.since_fired[shell.id.seat.index()] = Some(Ticks::ZERO);
            }
        }
        self.remove(shell.id);
        self.flying.push(shell);
    }

    pub(super) fn since_fired(&self, seat: SeatId) -> Option<Ticks> {
        self.since_fired[seat.index()]
    }

    /// Takes the shell out of the air, and says whether it was still there.
    pub(super) fn remove(&mut self, id: ShellId) -> bool {
        self.flying.extract_if(.., |shell| shell.id == id).count() > 0
    }

    pub(super) fn shown(&self) -> impl Iterator<Item = (SeatId, scene::Shell)> {
        let shown =
            |shell: &Shell| scene::Shell { position: shell.position, heading: shell.heading };
        self.flying.iter().map(move |shell| (shell.id.seat, shown(shell)))
    }

    fn new_id(&mut self, seat: SeatId) -> ShellId {
        let serial = self.next_serials[seat.index()];
        self.next_serials[seat.index()] = serial.next();
        ShellId { seat, serial }
    }
}

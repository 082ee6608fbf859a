//! The object list: everything that is drawn over the ground.

use bolo_core::allegiance::Allegiance;
use bolo_core::ids::SeatId;
use bolo_core::rules::Rules;
use bolo_core::scene::{Activity, Builder, Effect, EffectKind, OwnTank, Scene, Tank};
use bolo_core::units::{Heading, Position, Speed, Square};

use crate::art::{BASE_LAMPS, BuilderPose, FRAMES, Owner, Palette, Sprite, SquareOutline};
use crate::side_style::SideStyles;

/// The drawing order of objects, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum DrawLayer {
    Wake,
    Building,
    Order,
    Boat,
    Tank,
    Builder,
    Shell,
    Fire,
    Sky,
    Marker,
}

/// One sprite at a position on the map.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Object {
    pub layer: DrawLayer,
    pub sprite: Sprite,
    pub position: Position,
}

/// The sprites of one frame, each with its position and layer. The default list is empty.
#[derive(Clone, Debug, Default)]
pub struct ObjectList {
    objects: Vec<Object>,
    pub(crate) palette: Palette,
}

impl ObjectList {
    /// A boat slower than this leaves the water smooth.
    const WAKE_SPEED: Speed = Speed(5.0);
    const WAKE_FRAME_MILLIS: u64 = 70;
    const SMOKE_FRAME_MILLIS: u64 = 50;
    const STRIDE_FRAME_MILLIS: u64 = 45;
    const SWAY_FRAME_MILLIS: u64 = 220;

    /// All that `scene` shows.
    pub fn of(scene: &Scene) -> Self {
        let styles = SideStyles::of(scene);
        Self::with_owners(scene, |owner, allegiance| {
            styles.of_owner(owner).map_or(allegiance.into(), |style| Owner::new(allegiance, style))
        })
    }

    /// The same for a spectator, who has no friends or enemies.
    pub fn with_side_styles(scene: &Scene, side_styles: &SideStyles) -> Self {
        Self::with_owners(scene, |owner, _| {
            side_styles.of_owner(owner).map_or(Owner::Neutral, Owner::Styled)
        })
    }

    fn with_owners(scene: &Scene, owner_of: impl Fn(Option<SeatId>, Allegiance) -> Owner) -> Self {
        let mut list = Self::default();
        for base in &scene.bases {
            let side = owner_of(base.owner, base.allegiance);
            list.add(DrawLayer::Building, Sprite::Base(side), base.square.centre());
            if let Some(lamps) = base.armour.map(|armour| base_lamps(armour, &scene.rules)) {
                list.add(DrawLayer::Order, Sprite::BaseArmour { lamps }, base.square.centre());
            }
        }
        for pillbox in &scene.pillboxes {
            if let Some(position) = pillbox.square.map(Square::centre) {
                let (side, armour) = (owner_of(pillbox.owner, pillbox.allegiance), pillbox.armour);
                list.add(DrawLayer::Building, Sprite::Pillbox { side, armour }, position);
            }
        }
        let frame = |millis: u64| (scene.now.as_millis() / millis % u64::from(FRAMES)) as u8;
        for tank in &scene.tanks {
            let side = owner_of(Some(tank.seat), tank.allegiance);
            list.add_tank(tank, side, frame(Self::WAKE_FRAME_MILLIS));
            if tank.is_smoking {
                let smoke = Sprite::Smoke { frame: frame(Self::SMOKE_FRAME_MILLIS) };
                list.add(DrawLayer::Fire, smoke, tank.position);
            }
        }
        for builder in &scene.builders {
            list.add_builder(builder, owner_of(Some(builder.seat), builder.allegiance), frame);
        }
        for shell in &scene.shells {
            list.add(DrawLayer::Shell, Sprite::Shell(shell.heading.into()), shell.position);
        }
        for effect in &scene.effects {
            list.add_effect(effect);
        }
        if let Some(me) = &scene.me {
            list.add_own(me);
        }
        list
    }

    /// Outlines the square under the cursor, by whether the builder would go there.
    pub fn point_at(&mut self, square: Square, is_possible: bool) {
        let outline = if is_possible { SquareOutline::Possible } else { SquareOutline::Impossible };
        self.add(DrawLayer::Marker, Sprite::SquareOutline(outline), square.centre());
    }

    /// Marks a hit on the tank at `position` by a shell that came `from` that way. `progress` runs from 0 to 1.
    pub fn mark_hit(&mut self, position: Position, from: Heading, progress: f64) {
        let marker = Sprite::HitMarker { direction: from.into(), frame: frame_at(progress) };
        self.add(DrawLayer::Marker, marker, position);
    }

    pub fn set_palette(&mut self, palette: Palette) {
        self.palette = palette;
    }

    pub fn hide_gunsight(&mut self) {
        self.objects.retain(|object| object.sprite != Sprite::Gunsight);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Object> {
        self.objects.iter()
    }

    fn add(&mut self, layer: DrawLayer, sprite: Sprite, position: Position) {
        self.objects.push(Object { layer, sprite, position });
    }

    fn add_tank(&mut self, tank: &Tank, side: Owner, frame: u8) {
        let direction = tank.heading.into();
        if tank.afloat {
            self.add(DrawLayer::Boat, Sprite::Boat(direction), tank.position);
        }
        if tank.afloat && tank.speed >= Self::WAKE_SPEED {
            self.add(DrawLayer::Wake, Sprite::Wake { direction, frame }, tank.position);
        }
        self.add(DrawLayer::Tank, Sprite::Tank { side, direction }, tank.position);
    }

    fn add_builder(&mut self, builder: &Builder, side: Owner, frame: impl Fn(u64) -> u8) {
        let direction = builder.heading.into();
        let on_foot = |pose| (DrawLayer::Builder, Sprite::Builder { side, direction, pose });
        let (layer, sprite) = match builder.activity {
            Activity::Parachuting => {
                (DrawLayer::Sky, Sprite::Parachute { side, frame: frame(Self::SWAY_FRAME_MILLIS) })
            }
            Activity::Walking => on_foot(BuilderPose::Walking(frame(Self::STRIDE_FRAME_MILLIS))),
            Activity::Working => on_foot(BuilderPose::Working(frame(Self::STRIDE_FRAME_MILLIS))),
            Activity::Standing => on_foot(BuilderPose::Standing),
        };
        self.add(layer, sprite, builder.position);
    }

    fn add_own(&mut self, me: &OwnTank) {
        for (order, outline) in
            [(me.order, SquareOutline::Ordered), (me.queued_order, SquareOutline::Queued)]
        {
            if let Some((_, square)) = order {
                self.add(DrawLayer::Order, Sprite::SquareOutline(outline), square.centre());
            }
        }
        if me.respawn_in.is_none() {
            self.add(
                DrawLayer::Marker,
                Sprite::Gunsight,
                me.position.moved(me.heading, me.gunsight),
            );
        }
    }

    /// The picture follows from the effect's age, so slow frames skip pictures.
    fn add_effect(&mut self, effect: &Effect) {
        let frame = frame_at(effect.progress);
        let direction = effect.heading.into();
        let (layer, sprite) = match effect.kind {
            EffectKind::Blast => (DrawLayer::Fire, Sprite::Blast { frame }),
            EffectKind::Splash => (DrawLayer::Shell, Sprite::Splash { frame }),
            EffectKind::MuzzleFlash => (DrawLayer::Fire, Sprite::MuzzleFlash { direction, frame }),
            EffectKind::Wreck => (DrawLayer::Tank, Sprite::Wreck { direction, frame }),
            EffectKind::Explosion => (DrawLayer::Fire, Sprite::Explosion { frame }),
        };
        self.add(layer, sprite, effect.position);
    }
}

fn frame_at(progress: f64) -> u8 {
    ((progress * f64::from(FRAMES)) as u8).min(FRAMES - 1)
}

/// The last goes out just as the base can be taken.
fn base_lamps(armour: u8, rules: &Rules) -> u8 {
    let (full, solid) = (rules.base.capacity, rules.base.solid_armour);
    let spare = |armour: u8| u16::from(armour.min(full).saturating_sub(solid - 1));
    (spare(armour) * u16::from(BASE_LAMPS)).div_ceil(spare(full).max(1)) as u8
}

#[test]
fn a_base_is_dark_only_when_it_can_be_taken() {
    let armour = [0, 9, 10, 90, u8::MAX];
    assert_eq!(
        armour.map(|it| base_lamps(it, &Rules::STANDARD)),
        [0, 0, 1, BASE_LAMPS, BASE_LAMPS]
    );
}

//! The object list: everything that is drawn over the ground.

use bolo_core::allegiance::Allegiance;
use bolo_core::ids::SeatId;
use bolo_core::scene::{Activity, Builder, Effect, EffectKind, OwnTank, Scene, Tank};
use bolo_core::units::{Position, Speed, Square};

use crate::art::{FRAMES, Mark, Palette, Pose, Side, Sprite};
use crate::livery::Liveries;

/// What lies over what, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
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

#[derive(Clone, Copy, Debug)]
pub(crate) struct Object {
    pub layer: Layer,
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
    const STRIDE_FRAME_MILLIS: u64 = 45;
    const SWAY_FRAME_MILLIS: u64 = 220;

    /// All that `scene` shows.
    pub fn of(scene: &Scene) -> Self {
        Self::dressed(scene, |_, allegiance| allegiance.into())
    }

    /// The same for an onlooker, with each side in its own colour.
    pub fn in_liveries(scene: &Scene, liveries: &Liveries) -> Self {
        Self::dressed(scene, |owner, _| {
            liveries.worn_by(owner).map_or(Side::Neutral, Side::Wearing)
        })
    }

    fn dressed(scene: &Scene, dress: impl Fn(Option<SeatId>, Allegiance) -> Side) -> Self {
        let mut list = Self::default();
        for base in &scene.bases {
            let side = dress(base.owner, base.allegiance);
            list.add(Layer::Building, Sprite::Base(side), base.square.centre());
        }
        for pillbox in &scene.pillboxes {
            if let Some(position) = pillbox.square.map(Square::centre) {
                let (side, armour) = (dress(pillbox.owner, pillbox.allegiance), pillbox.armour);
                list.add(Layer::Building, Sprite::Pillbox { side, armour }, position);
            }
        }
        let frame = |millis: u64| (scene.now.as_millis() / millis % u64::from(FRAMES)) as u8;
        for tank in &scene.tanks {
            let side = dress(Some(tank.seat), tank.allegiance);
            list.add_tank(tank, side, frame(Self::WAKE_FRAME_MILLIS));
        }
        for builder in &scene.builders {
            list.add_builder(builder, dress(Some(builder.seat), builder.allegiance), frame);
        }
        for shell in &scene.shells {
            list.add(Layer::Shell, Sprite::Shell(shell.heading.into()), shell.position);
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
        let mark = if is_possible { Mark::Possible } else { Mark::Impossible };
        self.add(Layer::Marker, Sprite::Mark(mark), square.centre());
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

    fn add(&mut self, layer: Layer, sprite: Sprite, position: Position) {
        self.objects.push(Object { layer, sprite, position });
    }

    fn add_tank(&mut self, tank: &Tank, side: Side, frame: u8) {
        let way = tank.heading.into();
        if tank.afloat {
            self.add(Layer::Boat, Sprite::Boat(way), tank.position);
        }
        if tank.afloat && tank.speed >= Self::WAKE_SPEED {
            self.add(Layer::Wake, Sprite::Wake { way, frame }, tank.position);
        }
        self.add(Layer::Tank, Sprite::Tank { side, way }, tank.position);
    }

    fn add_builder(&mut self, builder: &Builder, side: Side, frame: impl Fn(u64) -> u8) {
        let way = builder.heading.into();
        let on_foot = |pose| (Layer::Builder, Sprite::Builder { side, way, pose });
        let (layer, sprite) = match builder.activity {
            Activity::Parachuting => {
                (Layer::Sky, Sprite::Parachute { side, frame: frame(Self::SWAY_FRAME_MILLIS) })
            }
            Activity::Walking => on_foot(Pose::Walking(frame(Self::STRIDE_FRAME_MILLIS))),
            Activity::Working => on_foot(Pose::Working(frame(Self::STRIDE_FRAME_MILLIS))),
            _ => on_foot(Pose::Standing),
        };
        self.add(layer, sprite, builder.position);
    }

    fn add_own(&mut self, me: &OwnTank) {
        for (order, mark) in [(me.order, Mark::Ordered), (me.queued_order, Mark::Queued)] {
            if let Some((_, square)) = order {
                self.add(Layer::Order, Sprite::Mark(mark), square.centre());
            }
        }
        if me.respawn_in.is_none() {
            self.add(Layer::Marker, Sprite::Gunsight, me.position.moved(me.heading, me.gunsight));
        }
    }

    /// The picture follows from the effect's age, so slow frames skip pictures.
    fn add_effect(&mut self, effect: &Effect) {
        let frame = ((effect.progress * f64::from(FRAMES)) as u8).min(FRAMES - 1);
        let way = effect.heading.into();
        let (layer, sprite) = match effect.kind {
            EffectKind::Blast => (Layer::Fire, Sprite::Blast { frame }),
            EffectKind::Splash => (Layer::Shell, Sprite::Splash { frame }),
            EffectKind::MuzzleFlash => (Layer::Fire, Sprite::MuzzleFlash { way, frame }),
            EffectKind::Wreck => (Layer::Tank, Sprite::Wreck { way, frame }),
            _ => (Layer::Fire, Sprite::Explosion { frame }),
        };
        self.add(layer, sprite, effect.position);
    }
}

//! The steps of the tutorial, and how each is known to be done.

use bolo_core::ids::BaseId;
use bolo_core::scene::{OwnTank, Pillbox, Scene};
use bolo_core::terrain::Terrain;
use bolo_core::units::Wu;

use super::advice::{self, Advice};
use super::island;

pub const SHELLS_WANTED: u8 = 20;
/// Enough wood for a bridge, a wall and a pillbox.
const WOOD_WANTED: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TutorialStep {
    Drive,
    Land,
    TakeBase,
    Refuel,
    Harvest,
    Bridge,
    Wall,
    Kill,
    PickUp,
    Place,
    Repair,
    LayMine,
    Range,
    Hide,
    Fight,
    Capture,
}

impl TutorialStep {
    pub const ALL: [Self; 16] = [
        Self::Drive,
        Self::Land,
        Self::TakeBase,
        Self::Refuel,
        Self::Harvest,
        Self::Bridge,
        Self::Wall,
        Self::Kill,
        Self::PickUp,
        Self::Place,
        Self::Repair,
        Self::LayMine,
        Self::Range,
        Self::Hide,
        Self::Fight,
        Self::Capture,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Drive => "Get under way",
            Self::Land => "Go ashore",
            Self::TakeBase => "Take a base",
            Self::Refuel => "Load shells",
            Self::Harvest => "Harvest wood",
            Self::Bridge => "Build a bridge",
            Self::Wall => "Build some cover",
            Self::Kill => "Kill the pillbox",
            Self::PickUp => "Pick it up",
            Self::Place => "Make it yours",
            Self::Repair => "Repair a pillbox",
            Self::LayMine => "Lay a mine",
            Self::Range => "Set your range",
            Self::Hide => "Hide",
            Self::Fight => "Win a tank fight",
            Self::Capture => "Take an enemy base",
        }
    }

    /// Judged from the current scene, so that a step done early counts too.
    fn is_done(self, scene: &Scene, me: &OwnTank) -> bool {
        let pillbox = |is: fn(&Pillbox) -> bool| scene.pillboxes.first().is_some_and(is);
        let is_mine_gone = scene.known_map.terrain(island::MINE) != Terrain::Road;
        let is_beaten = pillbox(|it| it.armour == 0 || it.allegiance.is_friendly());
        match self {
            Self::Drive => {
                !me.afloat || me.position.distance(island::BUOY.centre()) < Wu::squares(1.5)
            }
            Self::Land => !me.afloat && !scene.known_map.terrain(me.position.square()).is_water(),
            Self::TakeBase => scene.bases.iter().any(|base| base.allegiance.is_friendly()),
            Self::Refuel => {
                me.stocks.shells >= SHELLS_WANTED || is_beaten || dry_base(scene).is_some()
            }
            Self::Harvest => me.stocks.wood >= WOOD_WANTED,
            Self::Bridge => island::river().any(|it| scene.known_map.terrain(it) == Terrain::Road),
            Self::Wall => scene.known_map.terrain(island::COVER).is_wall() || is_beaten,
            Self::Kill => is_beaten,
            Self::PickUp => pillbox(|it| it.allegiance.is_friendly()),
            Self::Place => {
                pillbox(|it| it.allegiance.is_friendly() && it.square.is_some() && it.armour > 0)
            }
            Self::Repair => {
                scene.pillboxes.get(1).is_some_and(|it| it.armour == scene.rules.pillbox.armour)
            }
            Self::LayMine => scene.known_map.has_mine(island::MINE) || is_mine_gone,
            Self::Range => is_mine_gone && me.gunsight >= scene.rules.tank.range,
            Self::Hide => me.is_hidden,
            Self::Fight => scene.players.iter().any(|it| it.seat != me.seat && it.deaths > 0),
            Self::Capture => scene
                .bases
                .iter()
                .any(|it| it.square == island::ENEMY_BASE && it.allegiance.is_friendly()),
        }
    }
}

fn dry_base(scene: &Scene) -> Option<BaseId> {
    let dry = scene.bases.iter().find(|base| base.stocks.is_some_and(|it| it.shells == 0));
    dry.map(|base| base.id)
}

/// Tracks which step the player has reached.
#[derive(Default)]
pub struct Lesson {
    steps_done: usize,
    /// The last base that was seen with no shells.
    dry_base: Option<BaseId>,
}

impl Lesson {
    /// None once it is finished.
    pub fn step(&self) -> Option<TutorialStep> {
        TutorialStep::ALL.get(self.steps_done).copied()
    }

    pub fn steps_done(&self) -> usize {
        self.steps_done
    }

    pub fn skip(&mut self) {
        self.steps_done += 1;
    }

    pub fn update(&mut self, scene: &Scene) {
        let Some(me) = scene.me.as_ref().filter(|me| me.respawn_in.is_none()) else { return };
        self.dry_base = dry_base(scene).or(self.dry_base);
        while self.step().is_some_and(|step| step.is_done(scene, me)) {
            self.steps_done += 1;
        }
    }

    pub fn advice(&self, scene: &Scene) -> Option<Advice> {
        let advisor = advice::Advisor { scene, me: scene.me.as_ref()?, dry_base: self.dry_base };
        Some(advisor.advise(self.step()?))
    }
}

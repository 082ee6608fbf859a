//! What to tell the player now: the step itself, or first whatever it needs that is missing.

use bolo_core::ids::BaseId;
use bolo_core::input::Tool;
use bolo_core::scene::{BuilderStatus, OwnTank, Scene};
use bolo_core::terrain::Terrain;
use bolo_core::units::{Position, Square, Wu};

use super::island;
use super::lesson::{SHELLS_WANTED, TutorialStep};

/// A little more than a pillbox can see.
const SAFE_DISTANCE: Wu = Wu::squares(8.2);
/// A tank this near to a marker is there.
const ARRIVAL_DISTANCE: Wu = Wu::squares(1.2);
/// The farthest that the builder is sent, but for the wall.
const SHORT_WALK: Wu = Wu::squares(6.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Advice {
    /// A word in braces stands for a key.
    pub text: &'static str,
    pub marker: Marker,
}

/// What the marker shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marker {
    Wait,
    DriveTo(Square),
    Send(Tool, Square),
    ShootAt(Position),
    /// The gunsight is to be brought on to this square.
    BurstOn(Square),
    PushSightOut,
}

fn say(text: &'static str, marker: Marker) -> Advice {
    Advice { text, marker }
}

fn keys_or_touch(keys: &'static str, touch: &'static str) -> &'static str {
    if crate::touch::is_in_use() { touch } else { keys }
}

/// Chooses the advice for a step from the current scene.
pub struct Advisor<'a> {
    pub scene: &'a Scene,
    pub me: &'a OwnTank,
    pub dry_base: Option<BaseId>,
}

impl Advisor<'_> {
    pub fn advise(&self, step: TutorialStep) -> Advice {
        if self.me.respawn_in.is_some() {
            return say(
                "Tanks are cheap: a new one is on its way. Your work is kept.",
                Marker::Wait,
            );
        }
        match step {
            TutorialStep::Drive => say(
                keys_or_touch(
                    "Sail to the marker. {accelerate} speeds up, {left} {right} turn and {brake} brakes.",
                    "Sail to the marker: drag the stick towards it, past the inner ring. Let go to brake.",
                ),
                Marker::DriveTo(island::BUOY),
            ),
            TutorialStep::PickUp | TutorialStep::Place if self.me.pillboxes == 0 => {
                self.fetch_pillbox()
            }
            _ if self.me.afloat || step == TutorialStep::Land => Self::land(),
            TutorialStep::Land | TutorialStep::TakeBase => say(
                keys_or_touch(
                    "Drive onto the base, then press {brake} to stop. Hold every base to win.",
                    "Drive onto the base, and let go to stop. Hold every base to win.",
                ),
                self.base(),
            ),
            TutorialStep::Refuel => {
                say("Stop on your base. It refills armour, shells and mines.", self.base())
            }
            TutorialStep::Harvest => self.harvest(match self.me.stocks.wood {
                0 => "Press {harvest} and click a tree. Your builder runs out and fells it.",
                _ => "A tree gives 4 wood. Click another: you need 8.",
            }),
            TutorialStep::Bridge => self.bridge(),
            TutorialStep::Wall => self.wall(),
            TutorialStep::Kill => self.kill(),
            TutorialStep::PickUp | TutorialStep::Place => self.place(),
            TutorialStep::Repair => self.repair(),
            TutorialStep::LayMine => self.lay_mine(),
            TutorialStep::Range => self.set_range(),
            TutorialStep::Hide => say(
                "Drive deep into the forest. There, pillboxes and distant tanks cannot see you.",
                Marker::DriveTo(island::HIDEOUT),
            ),
            TutorialStep::Fight => self.lack_of_shells().unwrap_or_else(|| self.fight()),
            TutorialStep::Capture => self.capture(),
        }
    }

    fn land() -> Advice {
        let text = keys_or_touch(
            "Steer for the jetty and hold {accelerate}. A boat lands only at full speed.",
            "Push the stick all the way towards the jetty. A boat lands only at full speed.",
        );
        say(text, Marker::DriveTo(island::JETTY))
    }

    fn distance(&self, square: Square) -> Wu {
        self.me.position.distance(square.centre())
    }

    fn terrain(&self, square: Square) -> Terrain {
        self.scene.known_map.terrain(square)
    }

    fn base(&self) -> Marker {
        let stocked = self.scene.bases.iter().filter(|base| Some(base.id) != self.dry_base);
        let stocked = stocked.filter(|base| base.square != island::ENEMY_BASE);
        let nearest = stocked.min_by_key(|base| self.distance(base.square).0 as u32);
        nearest.map_or(Marker::Wait, |base| Marker::DriveTo(base.square))
    }

    fn nearest(&self, to: Square, suits: impl Fn(Square) -> bool) -> Option<Square> {
        let found = |radius| {
            let suitable = to.ring(radius).filter(|&square| suits(square));
            suitable.min_by_key(|square| square.centre().distance(to.centre()).0 as u32)
        };
        (0..48).find_map(found)
    }

    /// Advice to send the builder to `square`, or to wait if he is dead.
    fn send(&self, text: &'static str, tool: Tool, square: Square) -> Advice {
        match (self.me.builder, self.me.order) {
            (BuilderStatus::Dead(..), _) => say(
                "Your builder was killed. The next is coming by parachute: wait somewhere safe.",
                Marker::Wait,
            ),
            (_, Some((_, under_way))) => say(text, Marker::Send(tool, under_way)),
            _ => say(text, Marker::Send(tool, square)),
        }
    }

    fn harvest(&self, text: &'static str) -> Advice {
        match self.nearest(self.me.position.square(), |it| self.terrain(it) == Terrain::Forest) {
            Some(tree) => self.send(text, Tool::Harvest, tree),
            None => say("Not a tree is left on the island. Skip this step.", Marker::Wait),
        }
    }

    /// Wood that the builder has out with him does not show in the tank.
    fn lack_of_wood(&self, needed: u8) -> Option<Advice> {
        let is_building = matches!(self.me.order, Some((tool, _)) if tool != Tool::Harvest);
        let text = "You need more wood for this. Press {harvest} and click a tree.";
        (self.me.stocks.wood < needed && !is_building).then(|| self.harvest(text))
    }

    /// A tank that has gone back for shells stays until it has enough for a fight.
    fn lack_of_shells(&self) -> Option<Advice> {
        let (shells, base) = (self.me.stocks.shells, self.base());
        let is_loading =
            base == Marker::DriveTo(self.me.position.square()) && shells < SHELLS_WANTED;
        (shells == 0 || is_loading)
            .then(|| say("You need shells. Stop on a base to load more.", base))
    }

    fn bridge(&self) -> Advice {
        let gap = self.nearest(island::BRIDGE, |it| self.terrain(it) == Terrain::River);
        let gap = gap.unwrap_or(island::BRIDGE);
        self.lack_of_wood(self.scene.rules.builder.road_wood).unwrap_or_else(|| {
            match gap.offset(-3, 0) {
                Some(bank) if self.distance(gap) > SHORT_WALK => {
                    say("Follow the road east, and stop short of the river.", Marker::DriveTo(bank))
                }
                _ => {
                    let text =
                        "Wading ruins shells. Press {road} and click the river to bridge it.";
                    self.send(text, Tool::Road, gap)
                }
            }
        })
    }

    fn pillbox(&self) -> Option<Square> {
        self.scene.pillboxes.first()?.square
    }

    fn wall(&self) -> Advice {
        let lookout = Marker::DriveTo(island::LOOKOUT);
        if self.pillbox().is_some_and(|pillbox| self.distance(pillbox) < SAFE_DISTANCE) {
            return say("Too close: the pillbox can see you. Turn back to the marker.", lookout);
        }
        self.lack_of_wood(self.scene.rules.builder.wall_wood).unwrap_or_else(|| {
            if self.distance(island::LOOKOUT) > ARRIVAL_DISTANCE && self.me.order.is_none() {
                return say(
                    "A pillbox guards the road. Stop at the marker, out of its range.",
                    lookout,
                );
            }
            let text = "Pillboxes ignore builders. Stop, press {wall} and click the marked square.";
            self.send(text, Tool::Wall, island::COVER)
        })
    }

    fn kill(&self) -> Advice {
        let Some(pillbox) = self.pillbox() else { return self.place() };
        if let Some(advice) = self.lack_of_shells() {
            return advice;
        }
        let has_cover = self.terrain(island::COVER).is_wall();
        let is_in_range = self.distance(pillbox) < Wu::squares(7.0);
        if has_cover && self.distance(island::FIRING_POINT) < ARRIVAL_DISTANCE {
            let open_side = pillbox.centre().shifted(0.0, Wu::SQUARE.0 / 2.0);
            let text = keys_or_touch(
                "Tap {left} {right} until the line clears the wall and turns solid, then hold {fire} to fire.",
                "Aim with the stick inside its inner ring. When the line turns solid, hold {fire}.",
            );
            say(text, Marker::ShootAt(open_side))
        } else if has_cover {
            let text = "Stop on the marker. There the wall takes the pillbox's shots for you.";
            say(text, Marker::DriveTo(island::FIRING_POINT))
        } else if is_in_range {
            let text = keys_or_touch(
                "You have no wall, but it is weak. Aim with {left} {right} and hold {fire} to fire.",
                "You have no wall, but it is weak. Aim with the stick inside its inner ring, and hold {fire}.",
            );
            say(text, Marker::ShootAt(pillbox.centre()))
        } else {
            let text = "You have no wall. Press {wall} to build one, or drive up and shoot it out.";
            say(text, Marker::DriveTo(island::FIRING_POINT))
        }
    }

    fn fetch_pillbox(&self) -> Advice {
        let Some(square) = self.pillbox() else {
            return say("Your builder is putting it up. It will fight for you.", Marker::Wait);
        };
        match (self.terrain(square) == Terrain::DeepSea, self.me.afloat) {
            (true, true) => {
                say("The pillbox fell in the sea. Sail over it.", Marker::DriveTo(square))
            }
            (true, false) => {
                let boat = self.nearest(island::JETTY, |it| self.terrain(it) == Terrain::Boat);
                let text =
                    "The pillbox fell in the sea. Board a boat, or sink: new tanks come in one.";
                say(text, Marker::DriveTo(boat.unwrap_or(square)))
            }
            (false, true) => Self::land(),
            _ if self.scene.pillboxes.first().is_some_and(|it| it.armour > 0) => self.kill(),
            _ => say("Drive over the dead pillbox to take it aboard.", Marker::DriveTo(square)),
        }
    }

    fn place(&self) -> Advice {
        let here = self.me.position.square();
        let is_near = self.distance(island::GUARD_POST) < SHORT_WALK;
        let is_free = |square: Square| {
            matches!(self.terrain(square), Terrain::Grass | Terrain::Road | Terrain::Crater)
                && square.axis_distance(here) > 1
                && self.scene.bases.iter().all(|base| base.square != square)
        };
        let site = self.nearest(if is_near { island::GUARD_POST } else { here }, is_free);
        let text = "Press {pillbox} and click open ground. It is rebuilt, and on your side.";
        self.lack_of_wood(self.scene.rules.builder.pillbox_wood)
            .unwrap_or_else(|| self.send(text, Tool::Pillbox, site.unwrap_or(island::GUARD_POST)))
    }

    fn reach_depot(&self, text: &'static str) -> Option<Advice> {
        (self.me.position.square() != island::DEPOT)
            .then(|| say(text, Marker::DriveTo(island::DEPOT)))
    }

    fn repair(&self) -> Advice {
        let pillbox = self.scene.pillboxes.get(1).and_then(|it| it.square);
        let Some(pillbox) = pillbox else { return self.place() };
        if self.distance(pillbox) > SHORT_WALK {
            return say(
                "Follow the road east, and stop on the next base.",
                Marker::DriveTo(island::DEPOT),
            );
        }
        let text = "This pillbox is yours, and damaged. Press {pillbox} and click it to repair it.";
        self.lack_of_wood(1).unwrap_or_else(|| self.send(text, Tool::Pillbox, pillbox))
    }

    fn lay_mine(&self) -> Advice {
        if self.me.stocks.mines == 0 && self.me.order.is_none() {
            return say("Wait on the base. It loads shells first, and then mines.", self.base());
        }
        let text = "Press {mine} and click the marked square. Enemies cannot see it until they are next to it.";
        self.send(text, Tool::Mine, island::MINE)
    }

    fn set_range(&self) -> Advice {
        if self.terrain(island::MINE) != Terrain::Road {
            let text = "That is how mines are cleared. Hold {sight_out} for full range again.";
            return say(text, Marker::PushSightOut);
        } else if !self.scene.known_map.has_mine(island::MINE) {
            return self.lay_mine();
        } else if self.me.builder != BuilderStatus::Aboard {
            return say("Wait for your builder to come back.", Marker::Wait);
        }
        let text = "Shells burst at the gunsight. Hold {sight_in} until it is on the mine, then press {fire}";
        let first = self
            .lack_of_shells()
            .or_else(|| self.reach_depot("Stop on the base, clear of the mine."));
        first.unwrap_or(say(text, Marker::BurstOn(island::MINE)))
    }

    fn fight(&self) -> Advice {
        let enemy = self.scene.tanks.iter().find(|it| it.seat != self.me.seat);
        match enemy.map(|it| it.position) {
            Some(enemy)
                if self.me.position.distance(enemy) < self.scene.rules.tank.range - Wu::SQUARE =>
            {
                say(
                    "Aim, and hold {fire} to fire. Nine hits destroy a tank, and each pushes it back.",
                    Marker::ShootAt(enemy),
                )
            }
            enemy => say(
                "An enemy guards the road. Drive out, and close in until your gunsight reaches it.",
                Marker::DriveTo(enemy.map_or(island::ENEMY_POST, Position::square)),
            ),
        }
    }

    fn capture(&self) -> Advice {
        let base = island::ENEMY_BASE;
        if !self.scene.bases.iter().any(|it| it.square == base && it.solid) {
            return say(
                "The white flag means that it can be taken. Drive onto it.",
                Marker::DriveTo(base),
            );
        }
        self.lack_of_shells().unwrap_or_else(|| match self.distance(base) > SHORT_WALK {
            true => say(
                "Games are won by taking the enemy's bases. Drive towards this one.",
                Marker::DriveTo(base),
            ),
            false => say(
                "Its armour keeps you out. Shell it until the bar under it is empty.",
                Marker::ShootAt(base.centre()),
            ),
        })
    }
}

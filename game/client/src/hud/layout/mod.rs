//! Decides which cards show, and where. Needs no window.

use std::time::{Duration, Instant};

use bolo_core::scene::{Allegiance, OwnTank, Phase, Scene, Stocks};
use bolo_core::units::{Ticks, Wu};
use bolo_view::{Camera, Point, Size};

use super::card::{Banner, Card};
use super::gauges::Gauges;
use super::status::Status;
use super::theme;

const MARGIN: f32 = 12.0;

/// All that the HUD shows in one frame.
pub struct Situation<'a> {
    pub scene: &'a Scene,
    pub camera: &'a Camera,
    pub screen: Size,
    pub is_reconnecting: bool,
    pub exit: Exit,
    pub help_opacity: f32,
    pub tally: Option<Tally>,
}

/// How far the player has got with leaving.
#[derive(Clone, Copy)]
pub enum Exit {
    Staying,
    Asking,
    Since(Instant),
}

/// What a second of drawing cost.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub frames: u32,
    pub squares: usize,
    pub work: Duration,
}

pub struct Placed {
    pub card: Card,
    pub pin: Pin,
    pub opacity: f32,
}

/// Fixes a point of a card to a pixel of the screen.
#[derive(Clone, Copy)]
pub struct Pin {
    at: Point,
    /// The point, as shares of the card's width and height.
    through: (f32, f32),
}

impl Pin {
    pub fn corner_of(self, card: Size) -> Point {
        self.at - part_way(card, self.through)
    }
}

fn part_way(size: Size, (across, down): (f32, f32)) -> Point {
    Point { x: (f32::from(size.width) * across) as i32, y: (f32::from(size.height) * down) as i32 }
}

/// Pixels to the unit: 1 in a window of 1280 × 720.
pub fn scale(screen: Size) -> f32 {
    let fit = (f32::from(screen.width) / 960.0).min(f32::from(screen.height) / 720.0);
    ((fit * 8.0).round() / 8.0).clamp(0.625, 4.0)
}

/// From the bottom up.
pub fn cards(situation: &Situation) -> Vec<Placed> {
    let Situation { scene, screen, .. } = *situation;
    let pixels = |units: f32| (units * scale(screen)).round() as i32;
    // At the same part of the screen as of the card, inside the margin, and raised by so much.
    let docked = |card, through: (f32, f32), raised: f32| {
        let inwards = |share: f32| MARGIN * (1.0 - 2.0 * share);
        let shift = Point { x: pixels(inwards(through.0)), y: pixels(inwards(through.1) - raised) };
        Placed { card, pin: Pin { at: part_way(screen, through) + shift, through }, opacity: 1.0 }
    };

    let mut cards: Vec<_> = names(situation).collect();
    if scene.phase != Phase::Joining {
        cards.push(docked(Card::Status(Status::of(scene)), (1.0, 0.0), 0.0));
    }
    if let Some(me) = &scene.me {
        let tank = Gauges::of_tank(me.stocks, me.pillboxes);
        if let Some(stocks) = nearest_base(scene, me) {
            let base = Card::Gauges(Gauges::of_base(stocks));
            cards.push(docked(base, (1.0, 1.0), tank.height() + 8.0));
        }
        cards.push(docked(Card::Gauges(tank), (1.0, 1.0), 0.0));
    }
    if let Phase::Playing { left: Some(left) } = scene.phase {
        cards.push(docked(Card::Clock { seconds_left: seconds(left) }, (0.5, 0.0), 0.0));
    }
    if situation.help_opacity > 0.0 {
        cards.push(Placed {
            opacity: situation.help_opacity,
            ..docked(Card::Help, (0.0, 1.0), 0.0)
        });
    }
    cards
        .extend(situation.tally.map(|tally| docked(Card::Note(tally.describe()), (0.0, 0.0), 0.0)));
    cards.extend(banner(situation).map(|banner| docked(Card::Banner(banner), (0.5, 0.2), 0.0)));
    cards
}

fn names(situation: &Situation) -> impl Iterator<Item = Placed> {
    let Situation { scene, camera, .. } = *situation;
    scene.tanks.iter().filter(|tank| tank.allegiance != Allegiance::Own).filter_map(move |tank| {
        let player = scene.players.iter().find(|player| player.seat == tank.seat)?;
        // Measured from the tank's own pixel, so that the two never shake against each other.
        let above = Point { x: 0, y: i32::from(camera.zoom().pixels_per_square()) * 2 / 3 };
        Some(Placed {
            card: Card::Name(player.name.clone(), theme::of_side(tank.allegiance)),
            pin: Pin { at: camera.on_screen(tank.position) - above, through: (0.5, 1.0) },
            opacity: 1.0,
        })
    })
}

fn nearest_base(scene: &Scene, me: &OwnTank) -> Option<Stocks> {
    let shown = scene.bases.iter().filter_map(|base| {
        let Wu(distance) = base.square.centre().distance(me.position);
        Some((distance, base.stocks?))
    });
    shown.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, stocks)| stocks)
}

/// The one thing that the player most needs to be told, if any.
fn banner(situation: &Situation) -> Option<Banner> {
    let say = |title: &str, detail: &str, colour| {
        Some(Banner { title: title.to_owned(), detail: detail.to_owned(), colour })
    };
    let scene = situation.scene;
    match (situation.exit, &scene.phase) {
        (Exit::Since(_), _) => say("Leaving", "Telling the other players", theme::MUTED),
        (Exit::Asking, _) => say("Leave the game?", "Enter to leave, Esc to stay", theme::GOLD),
        (_, Phase::Over { winners }) => {
            let (title, colour) = verdict(scene, winners);
            say(&title, "Game over. Esc to leave", colour)
        }
        _ if situation.is_reconnecting => {
            say("Reconnecting", "Waiting for the other players", theme::GOLD)
        }
        (_, Phase::Joining) => say("Joining", "The map is on its way", theme::ARMOUR),
        (_, Phase::Waiting { left }) => {
            say(&format!("Starting in {}", seconds(*left)), "Others may still join", theme::ARMOUR)
        }
        _ => {
            let wait = seconds(scene.me.as_ref()?.respawn_in?).max(1);
            say("Tank lost", &format!("A new one arrives in {wait} s"), theme::FOE)
        }
    }
}

fn verdict(scene: &Scene, winners: &[std::sync::Arc<str>]) -> (String, theme::Colour) {
    let me = scene.players.iter().find(|player| player.allegiance == Allegiance::Own);
    match winners {
        [] => ("A draw".to_owned(), theme::GOLD),
        _ if me.is_some_and(|me| winners.contains(&me.name)) => {
            ("You win".to_owned(), theme::FRIEND)
        }
        [winner] => (format!("{winner} wins"), theme::FOE),
        [others @ .., last] => (format!("{} and {last} win", others.join(", ")), theme::FOE),
    }
}

/// Rounded up, as a countdown is read.
fn seconds(left: Ticks) -> u32 {
    left.as_seconds().ceil() as u32
}

impl Tally {
    fn describe(self) -> String {
        let Some(work) = self.work.checked_div(self.frames) else { return "Measuring".to_owned() };
        let (squares, millis) = (self.squares / self.frames as usize, work.as_secs_f64() * 1e3);
        format!("{} frames a second, each {squares} squares and {millis:.2} ms", self.frames)
    }
}

#[cfg(test)]
mod tests;

//! The frames of the minimap and the full map, and the marks on them.

use bolo_core::allegiance::Allegiance;
use bolo_core::scene::{BuilderStatus, Scene};
use bolo_core::units::{Heading, Position};
use bolo_view::{Liveries, Livery, Point, Rect, Size};

use super::board::{Align, Area, Board, Easel};
use super::card::{Card, PADDING};
use super::standings::emblem;
use super::status::badge;
use super::theme;
use crate::controls::Action;

const MINIMAP: Area = Area { x: 6.0, y: 6.0, width: 168.0, height: 168.0 };
const MAP: Area = Area { x: PADDING, y: 38.0, width: 444.0, height: 444.0 };
/// How much larger the marks are on the full map.
const ENLARGED: f32 = 1.6;

/// Where the terrain goes on a card that lies at `rect`, if it is a map.
pub fn frame(card: &Card, rect: Rect, scale: f32) -> Option<Rect> {
    let area = match card {
        Card::Minimap => MINIMAP,
        Card::Map => MAP,
        _ => return None,
    };
    let [x, y, side] = [area.x, area.y, area.width].map(|units| (units * scale).round() as i32);
    Some(Rect { corner: rect.corner + Point { x, y }, size: Size::square(side as u16) })
}

pub fn paint_minimap(easel: Easel) -> Board {
    let side = MINIMAP.width + 2.0 * MINIMAP.x;
    let mut board = easel.panel(side, side);
    board.offer(MINIMAP, Action::ToggleMap);
    board
}

pub fn paint_map(easel: Easel) -> Board {
    let foot = MAP.y + MAP.height;
    let mut board = easel.sheet(MAP.width + 2.0 * PADDING, foot + 34.0, "MAP", Action::ToggleMap);
    let legend = [
        (Mark::Yourself { heading: 0 }, "You"),
        (Mark::Tank(Allegiance::Ally), "Ally"),
        (Mark::Tank(Allegiance::Enemy), "Enemy"),
        (Mark::Base(Allegiance::Neutral), "Base"),
        (Mark::Pillbox(Allegiance::Neutral), "Pillbox"),
        (Mark::DeadPillbox, "Dead pillbox"),
    ];
    let mut x = PADDING + 9.0;
    for (mark, label) in legend {
        mark.paint(&mut board, (x, foot + 17.0), ENLARGED);
        board.text(label, (x + 14.0, foot + 21.0), Align::Left, theme::SMALL);
        x += easel.width(label, theme::SMALL) + 38.0;
    }
    board
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pip {
    mark: Mark,
    is_large: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Mark {
    Base(Allegiance),
    Pillbox(Allegiance),
    DeadPillbox,
    Tank(Allegiance),
    Builder,
    LiveryBase(Livery),
    LiveryPillbox(Livery),
    LiveryTank(Livery),
    /// The heading is in bradians.
    Yourself {
        heading: u8,
    },
}

impl Pip {
    /// From the bottom up. A scene has only the tanks in sight, so the map gives none away.
    pub fn all(scene: &Scene, is_large: bool) -> impl Iterator<Item = (Self, Position)> {
        Self::in_liveries(scene, &Liveries::NONE, is_large)
    }

    /// What has no livery is marked by its allegiance.
    pub fn in_liveries(
        scene: &Scene,
        liveries: &Liveries,
        is_large: bool,
    ) -> impl Iterator<Item = (Self, Position)> {
        let bases = scene.bases.iter().map(|it| {
            let mark =
                liveries.worn_by(it.owner).map_or(Mark::Base(it.allegiance), Mark::LiveryBase);
            (mark, it.square.centre())
        });
        let pillboxes = scene.pillboxes.iter().filter_map(|it| {
            let mark = match liveries.worn_by(it.owner) {
                _ if it.armour == 0 => Mark::DeadPillbox,
                livery => livery.map_or(Mark::Pillbox(it.allegiance), Mark::LiveryPillbox),
            };
            Some((mark, it.square?.centre()))
        });
        let others = scene.tanks.iter().filter(|tank| tank.allegiance != Allegiance::Own);
        let tanks = others.map(|it| {
            (
                liveries.worn_by(it.seat).map_or(Mark::Tank(it.allegiance), Mark::LiveryTank),
                it.position,
            )
        });
        let builder = scene.me.iter().filter_map(|me| match me.builder {
            BuilderStatus::Out(at) | BuilderStatus::Dead(at, _) => Some((Mark::Builder, at)),
            _ => None,
        });
        let me = scene.me.iter().map(|me| {
            let heading = ((me.heading.bradians() / 16.0).round() as u8).wrapping_mul(16);
            (Mark::Yourself { heading }, me.position)
        });
        let marks = bases.chain(pillboxes).chain(tanks).chain(builder).chain(me);
        marks.map(move |(mark, at)| (Self { mark, is_large }, at))
    }

    pub fn paint(self, easel: Easel) -> Board {
        let size = if self.is_large { ENLARGED } else { 1.0 };
        let reach = (8.0 * size).round();
        let mut board = easel.board(2.0 * reach, 2.0 * reach);
        self.mark.paint(&mut board, (reach, reach), size);
        board
    }
}

impl Mark {
    fn paint(self, board: &mut Board, centre: (f32, f32), size: f32) {
        let whole = |reach: f32| (reach * size).round();
        let mut rimmed = |side: Allegiance, reach: f32, rim| {
            let radius = if side.is_friendly() { reach + 1.0 } else { 2.0 };
            board.fill(Area::around(centre, reach + 1.0), radius, rim);
            badge(board, centre, reach, side);
        };
        match self {
            Self::Base(side) => rimmed(side, whole(3.0), theme::TEXT),
            Self::Pillbox(side) => rimmed(side, whole(2.0), theme::DARK),
            Self::LiveryBase(livery) => {
                board.fill(Area::around(centre, whole(4.0)), 2.0, theme::TEXT);
                board.fill(Area::around(centre, whole(4.0) - 1.0), 1.0, theme::DARK);
                emblem(board, centre, whole(2.6), livery, theme::DARK);
            }
            Self::LiveryPillbox(livery) => emblem(board, centre, whole(2.0), livery, theme::DARK),
            Self::LiveryTank(livery) => {
                board.fill(Area::around(centre, whole(5.5)), 99.0, theme::TEXT);
                emblem(board, centre, 3.2 * size, livery, theme::DARK);
            }
            Self::DeadPillbox => {
                board.frame(Area::around(centre, whole(2.6)), 1.0, 1.0, theme::TEXT)
            }
            Self::Builder => {
                board.fill(Area::around(centre, whole(2.6)), 9.0, theme::DARK);
                board.fill(Area::around(centre, whole(2.6) - 1.0), 9.0, theme::TEXT);
            }
            Self::Tank(side) => {
                let diamond = [(0.0, 0.8), (64.0, 0.8), (128.0, 0.8), (192.0, 0.8)];
                let triangle = [(0.0, 0.9), (85.0, 0.9), (171.0, 0.9)];
                let shape: &[_] = if side.is_friendly() { &triangle } else { &diamond };
                outlined(board, centre, shape, size, theme::of_side(side));
            }
            Self::Yourself { heading } => {
                let arrow = [(0.0, 1.1), (100.0, 1.0), (128.0, 0.4), (156.0, 1.0)];
                let turned = arrow.map(|(turn, reach)| (turn + f64::from(heading), reach));
                outlined(board, centre, &turned, size, theme::TEXT);
            }
        }
    }
}

/// Each corner of `shape` is a bearing in bradians and a share of the full reach.
fn outlined(
    board: &mut Board,
    (x, y): (f32, f32),
    shape: &[(f64, f32)],
    size: f32,
    colour: theme::Colour,
) {
    for (full, colour) in [(7.2 * size, theme::DARK), (5.0 * size, colour)] {
        let corners = shape.iter().map(|&(bearing, share)| {
            let (east, south) = Heading::new(bearing).unit();
            (x + east as f32 * full * share, y + south as f32 * full * share)
        });
        board.polygon(&corners.collect::<Vec<_>>(), colour);
    }
}

//! The frames of the minimap and the full map, and the markers on them.

use bolo_core::allegiance::Allegiance;
use bolo_core::ids::SideColour;
use bolo_core::input::PingKind;
use bolo_core::scene::{BuilderStatus, Scene};
use bolo_core::units::{Heading, Position, Ticks};
use bolo_view::{SideStyle, SideStyles};

use super::spectator_scores::emblem;
use super::status::badge;
use super::{mode, ping};
use crate::controls::{Action, Panel};
use crate::hud::style::HudStyle;
use crate::hud::surface::{Align, Area, Surface};
use crate::hud::theme::{self, HudColour, PADDING};

/// Where the terrain goes on the minimap, and on the full map.
pub const MINIMAP: Area = Area { x: 6.0, y: 6.0, width: 168.0, height: 168.0 };
pub const MAP: Area = Area { x: PADDING, y: 38.0, width: 444.0, height: 444.0 };
/// How much larger the markers are on the full map.
const FULL_MAP_MARKER_SCALE: f32 = 1.6;

const NEUTRAL: HudColour = HudColour::Side(Allegiance::Neutral);

pub fn paint_minimap(hud: HudStyle) -> Surface {
    let side = MINIMAP.width + 2.0 * MINIMAP.x;
    let mut surface = Surface::panel(hud, side, side);
    surface.clickable(MINIMAP, Action::TogglePanel(Panel::Map));
    surface
}

pub fn paint_map(hud: HudStyle) -> Surface {
    let foot = MAP.y + MAP.height;
    let mut surface = Surface::titled_panel(
        hud,
        MAP.width + 2.0 * PADDING,
        foot + 34.0,
        "MAP",
        Action::TogglePanel(Panel::Map),
    );
    // Only the shapes are the same for every side.
    let grey = SideColour::all().next_back().unwrap_or_default().into();
    let legend = [
        (MarkerKind::Yourself { heading: 0 }, "You"),
        (MarkerKind::Tank(HudColour::InPlay(Allegiance::Ally, grey)), "Ally"),
        (MarkerKind::Tank(HudColour::InPlay(Allegiance::Enemy, grey)), "Enemy"),
        (MarkerKind::Base(NEUTRAL), "Base"),
        (MarkerKind::Pillbox(NEUTRAL), "Pillbox"),
        (MarkerKind::DeadPillbox, "Dead pillbox"),
    ];
    let mut x = PADDING + 9.0;
    for (kind, label) in legend {
        kind.paint(&mut surface, (x, foot + 17.0), FULL_MAP_MARKER_SCALE);
        surface.text(label, (x + 14.0, foot + 21.0), Align::Left, theme::SMALL);
        x += hud.width(label, theme::SMALL) + 38.0;
    }
    surface
}

/// The symbol for a base, pillbox, tank or builder on a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MapMarker {
    kind: MarkerKind,
    is_large: bool,
}

/// A mode's marker that is wider than this is shown by its outline, with so many dots to a side.
const LARGE_MARKER_SQUARES: u8 = 14;
const EDGE_DOTS: u8 = 10;
const ALARM_DURATION: Ticks = Ticks::seconds(12.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum MarkerKind {
    Base(HudColour),
    Pillbox(HudColour),
    DeadPillbox,
    Tank(HudColour),
    Builder,
    /// Round a friendly base that is under fire, or has just been lost.
    Alarm,
    Ping(PingKind),
    /// The middle of a mode's marker, or a point on the edge of a large one.
    ModeMiddle(HudColour),
    ModeEdge(HudColour),
    StyledBase(SideStyle),
    StyledPillbox(SideStyle),
    StyledTank(SideStyle),
    /// The heading is in bradians.
    Yourself {
        heading: u8,
    },
}

impl MapMarker {
    /// The markers in drawing order. A scene has only the tanks in sight, so none is given away.
    pub fn all(scene: &Scene, is_large: bool) -> impl Iterator<Item = (Self, Position)> {
        Self::with_side_styles(scene, &SideStyles::NONE, is_large)
    }

    /// The same for a spectator. Anything with no side style is marked by its allegiance.
    pub fn with_side_styles(
        scene: &Scene,
        side_styles: &SideStyles,
        is_large: bool,
    ) -> impl Iterator<Item = (Self, Position)> {
        let bases = scene.bases.iter().map(|it| {
            let kind = side_styles.of_owner(it.owner).map_or(
                MarkerKind::Base(theme::of_owner(scene, it.owner, it.allegiance)),
                MarkerKind::StyledBase,
            );
            (kind, it.square.centre())
        });
        let pillboxes = scene.pillboxes.iter().filter_map(|it| {
            let kind = match side_styles.of_owner(it.owner) {
                _ if it.armour == 0 => MarkerKind::DeadPillbox,
                side_style => side_style.map_or(
                    MarkerKind::Pillbox(theme::of_owner(scene, it.owner, it.allegiance)),
                    MarkerKind::StyledPillbox,
                ),
            };
            Some((kind, it.square?.centre()))
        });
        let others = scene.tanks.iter().filter(|tank| tank.allegiance != Allegiance::Own);
        let tanks = others.map(|it| {
            (
                side_styles.of_owner(it.seat).map_or(
                    MarkerKind::Tank(theme::of_owner(scene, it.seat, it.allegiance)),
                    MarkerKind::StyledTank,
                ),
                it.position,
            )
        });
        let builder = scene.me.iter().filter_map(|me| match me.builder {
            BuilderStatus::Out(at) | BuilderStatus::Dead(at, _) => Some((MarkerKind::Builder, at)),
            BuilderStatus::Aboard => None,
        });
        let me = scene.me.iter().map(|me| {
            let heading = ((me.heading.bradians() / 16.0).round() as u8).wrapping_mul(16);
            (MarkerKind::Yourself { heading }, me.position)
        });
        let recent =
            scene.news.iter().rev().take_while(|it| scene.now.since(it.at) < ALARM_DURATION);
        let is_lit = scene.now.as_millis() % 800 < 550;
        let alarms = recent.filter(move |_| is_lit && scene.me.is_some()).filter_map(|news| {
            let is_ours = scene.player(news.outcome.loser?)?.allegiance.is_friendly();
            Some((MarkerKind::Alarm, news.outcome.square.filter(|_| is_ours)?.centre()))
        });
        let pings = scene.pings(ping::MARKER_DURATION);
        let pings = pings.map(|(it, _)| (MarkerKind::Ping(it.kind), it.square.centre()));
        let marked = scene.mode.iter().flat_map(|mode| &mode.markers).flat_map(|marker| {
            let (colour, (first, last)) =
                (mode::marker_colour(scene, marker), marker.area.corners());
            let is_large = first.axis_distance(last) > LARGE_MARKER_SQUARES;
            let (first, last) = (first.centre(), last.centre());
            let edges = (0..EDGE_DOTS).filter(move |_| is_large).flat_map(move |step| {
                let share = f64::from(step) / f64::from(EDGE_DOTS);
                let (east, south) = ((last.x - first.x) * share, (last.y - first.y) * share);
                let corners =
                    [first, Position { x: last.x, ..first }, last, Position { y: last.y, ..first }];
                let ways = [(east, 0.0), (0.0, south), (-east, 0.0), (0.0, -south)];
                corners.into_iter().zip(ways).map(move |(corner, way)| {
                    (MarkerKind::ModeEdge(colour), corner.shifted(way.0, way.1))
                })
            });
            edges.chain(
                (!is_large)
                    .then(|| (MarkerKind::ModeMiddle(colour), marker.area.middle().centre())),
            )
        });
        let kinds = bases
            .chain(pillboxes)
            .chain(marked)
            .chain(alarms)
            .chain(pings)
            .chain(tanks)
            .chain(builder)
            .chain(me);
        kinds.map(move |(kind, at)| (Self { kind, is_large }, at))
    }

    pub fn paint(self, hud: HudStyle) -> Surface {
        let size = if self.is_large { FULL_MAP_MARKER_SCALE } else { 1.0 };
        let reach = (8.0 * size).round();
        let mut surface = Surface::new(hud, 2.0 * reach, 2.0 * reach);
        self.kind.paint(&mut surface, (reach, reach), size);
        surface
    }
}

impl MarkerKind {
    fn paint(self, surface: &mut Surface, centre: (f32, f32), size: f32) {
        let whole = |reach: f32| (reach * size).round();
        let mut rimmed = |side: HudColour, reach: f32, rim| {
            let radius = if side.allegiance().is_friendly() { reach + 1.0 } else { 2.0 };
            surface.fill(Area::around(centre, reach + 1.0), radius, rim);
            badge(surface, centre, reach, side);
        };
        match self {
            Self::Base(side) => rimmed(side, whole(3.0), theme::TEXT),
            Self::Pillbox(side) => rimmed(side, whole(2.0), theme::DARK),
            Self::StyledBase(side_style) => {
                surface.fill(Area::around(centre, whole(4.0)), 2.0, theme::TEXT);
                surface.fill(Area::around(centre, whole(4.0) - 1.0), 1.0, theme::DARK);
                emblem(surface, centre, whole(2.6), side_style, theme::DARK);
            }
            Self::StyledPillbox(side_style) => {
                emblem(surface, centre, whole(2.0), side_style, theme::DARK)
            }
            Self::StyledTank(side_style) => {
                surface.fill(Area::around(centre, whole(5.5)), 99.0, theme::TEXT);
                emblem(surface, centre, 3.2 * size, side_style, theme::DARK);
            }
            Self::Alarm => {
                surface.stroke(Area::around(centre, whole(8.0)), 99.0, 3.0 * size, theme::TEXT);
                surface.stroke(
                    Area::around(centre, whole(8.0) - 1.0),
                    99.0,
                    2.0 * size,
                    theme::LIVE,
                );
            }
            Self::Ping(kind) => ping::paint_ring(surface, centre, whole(8.0), kind),
            Self::ModeMiddle(colour) => {
                surface.stroke(Area::around(centre, whole(8.0)), 2.0, 3.5 * size, theme::DARK);
                surface.stroke(Area::around(centre, whole(8.0) - 1.0), 2.0, 1.8 * size, colour);
            }
            Self::ModeEdge(colour) => surface.fill(Area::around(centre, whole(1.2)), 2.0, colour),
            Self::DeadPillbox => {
                surface.stroke(Area::around(centre, whole(2.6)), 1.0, 1.0, theme::TEXT)
            }
            Self::Builder => {
                surface.fill(Area::around(centre, whole(2.6)), 9.0, theme::DARK);
                surface.fill(Area::around(centre, whole(2.6) - 1.0), 9.0, theme::TEXT);
            }
            Self::Tank(side) => {
                let diamond = [(0.0, 0.8), (64.0, 0.8), (128.0, 0.8), (192.0, 0.8)];
                let triangle = [(0.0, 0.9), (85.0, 0.9), (171.0, 0.9)];
                let shape: &[_] =
                    if side.allegiance().is_friendly() { &triangle } else { &diamond };
                outlined(surface, centre, shape, size, side);
            }
            Self::Yourself { heading } => {
                let arrow = [(0.0, 1.1), (100.0, 1.0), (128.0, 0.4), (156.0, 1.0)];
                let turned = arrow.map(|(turn, reach)| (turn + f64::from(heading), reach));
                outlined(surface, centre, &turned, size, theme::TEXT);
            }
        }
    }
}

/// Each corner of `shape` is a bearing in bradians and a share of the full reach.
pub fn outlined(
    surface: &mut Surface,
    (x, y): (f32, f32),
    shape: &[(f64, f32)],
    size: f32,
    colour: HudColour,
) {
    for (full, colour) in [(7.2 * size, theme::DARK), (5.0 * size, colour)] {
        let corners = shape.iter().map(|&(bearing, share)| {
            let (east, south) = Heading::new(bearing).unit();
            (x + east as f32 * full * share, y + south as f32 * full * share)
        });
        surface.polygon(&corners.collect::<Vec<_>>(), colour);
    }
}

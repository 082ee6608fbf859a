//! The grid, ranges, labels and other overlays that are drawn on the map.

use bolo_core::map::Map;
use bolo_core::rules::Rules;
use bolo_core::units::{Square, Ticks, Wu};
use bolo_editor::fairness::{Fairness, TeamShares};
use bolo_editor::{Area, Asymmetry, Editor, Stencil, Symmetry, SymmetryKind};
use egui::ecolor::Hsva;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};

use super::document_ui::DocumentUi;
use super::panels::{Tab, team_colour};
use super::viewport::{Viewport, rows_of};

const FLASH_SECONDS: f64 = 0.6;
/// Below so many points a square, the grid has only its heavy lines.
const FINE_GRID: f32 = 7.0;
/// Below so many points a square, a mine's own picture is too small to notice.
const PLAIN_MINES: f32 = 12.0;

/// What the user may switch on and off.
#[derive(Clone, Copy, Debug, Default)]
pub struct OverlayToggles {
    pub grid: bool,
    pub ranges: bool,
    pub fairness: bool,
}

pub fn paint(
    painter: &Painter,
    viewport: &mut Viewport,
    layers: OverlayToggles,
    editor: &Editor,
    document_ui: &DocumentUi,
) {
    let (map, analysis, tab) = (editor.map(), document_ui.analysis(), document_ui.tab());
    let timed = analysis.filter(|_| layers.fairness || tab == Tab::Fairness);
    match timed.map(|it| (&it.fairness, &it.teams)) {
        Some((_, Some(teams))) => tint(painter, viewport, |it| teams.first_to(it).map(team_colour)),
        Some((fairness, None)) => {
            tint(painter, viewport, |it| {
                fairness.nearest_start(it).map(|it| start_colour(it.start))
            });
        }
        None => {}
    }
    if layers.grid {
        grid(painter, viewport);
    }
    if layers.ranges {
        ranges(painter, viewport, map, &document_ui.assumed.rules);
    }
    outline(painter, viewport.area(Area::PLAYABLE), Color32::LIGHT_RED);
    mines(painter, viewport, map);
    axes(painter, viewport, editor.settings.symmetry);
    for (name, &area) in editor.areas() {
        let rect = viewport.area(area);
        outline(painter, rect, Color32::WHITE);
        label(painter, rect.left_top(), Align2::LEFT_BOTTOM, name.to_string(), Color32::WHITE);
    }
    if let Some(analysis) = analysis.filter(|_| tab == Tab::Symmetry && !editor.is_dragging()) {
        asymmetry(painter, viewport, &analysis.asymmetry);
    }
    numbers(painter, viewport, map);
    if let Some(analysis) = timed {
        times(painter, viewport, map, &analysis.fairness);
        if let Some(teams) = &analysis.teams {
            team_starts(painter, viewport, map, teams);
        }
    }
    // Rings of two kinds at once could not be told apart.
    let problems =
        analysis.filter(|_| tab == Tab::Problems).into_iter().flat_map(|it| &it.problems);
    for &square in problems.flat_map(|problem| problem.squares()) {
        ring(painter, viewport, square, Color32::RED);
    }
    for square in editor.chosen().iter().filter_map(|object| object.square(map)) {
        outline(painter, viewport.square(square).expand(3.0), Color32::YELLOW);
    }
    if let Some(selection) = editor.selection() {
        selected(painter, viewport, selection, editor.selection_symmetry());
    }
    if let Some(footprint) = viewport.pointed.map(|it| editor.footprint(it)) {
        fill(painter, viewport, footprint.squares(), Color32::WHITE.gamma_multiply(0.25));
    }
    flash(painter, viewport);
}

/// Each object's square, its number among its kind, and the colour of that kind.
pub fn objects(map: &Map) -> impl Iterator<Item = (Square, usize, Color32)> {
    let bases = map.bases.iter().zip(1..).map(|(it, n)| (it.square, n, Color32::GOLD));
    let pillboxes = map.pillboxes.iter().zip(1..).map(|(it, n)| (it.square, n, Color32::LIGHT_RED));
    let starts = map.starts.iter().zip(1..).map(|(it, n)| (it.square, n, Color32::WHITE));
    bases.chain(pillboxes).chain(starts)
}

fn tint(painter: &Painter, viewport: &Viewport, colour_of: impl Fn(Square) -> Option<Color32>) {
    let mut mesh = egui::Mesh::default();
    let (from, to) = viewport.seen().corners();
    for y in from.y..=to.y {
        let row = Vec::from_iter(
            (from.x..=to.x).map(|x| Square::new(x, y)).map(|it| (it, colour_of(it))),
        );
        for run in row.chunk_by(|a, b| a.1 == b.1) {
            if let (Some(&(west, Some(colour))), Some(&(east, _))) = (run.first(), run.last()) {
                mesh.add_colored_rect(
                    viewport.area(Area::between(west, east)),
                    colour.gamma_multiply(0.3),
                );
            }
        }
    }
    painter.add(mesh);
}

fn fill(painter: &Painter, viewport: &Viewport, squares: &[Square], colour: Color32) {
    let mut mesh = egui::Mesh::default();
    rows_of(squares).for_each(|run| mesh.add_colored_rect(viewport.area(run), colour));
    painter.add(mesh);
}

fn asymmetry(painter: &Painter, viewport: &Viewport, asymmetry: &Asymmetry) {
    fill(painter, viewport, &asymmetry.squares, Color32::MAGENTA.gamma_multiply(0.65));
    asymmetry.objects.iter().for_each(|&it| ring(painter, viewport, it, Color32::MAGENTA));
}

/// The selection's edge, and more faintly the bounds of the copies that follow it.
fn selected(painter: &Painter, viewport: &Viewport, selection: &Stencil, symmetry: Symmetry) {
    let (mut mesh, seen) = (egui::Mesh::default(), viewport.seen());
    for &square in selection.squares().iter().filter(|&&it| seen.contains(it)) {
        for (east, south) in [(0, -1), (1, 0), (0, 1), (-1, 0)] {
            if !square.offset(east, south).is_some_and(|it| selection.contains(it)) {
                let (rect, way) = (viewport.square(square), vec2(east as f32, south as f32));
                let size = rect.size() * way.rot90().abs() + way.abs() * 1.5;
                let edge = Rect::from_center_size(rect.center() + way * rect.size() / 2.0, size);
                mesh.add_colored_rect(edge, Color32::YELLOW);
            }
        }
    }
    painter.add(mesh);
    for copy in selection.bounds().into_iter().flat_map(|it| symmetry.copies_of_area(it)) {
        outline(painter, viewport.area(copy), Color32::YELLOW.gamma_multiply(0.5));
    }
}

fn team_starts(painter: &Painter, viewport: &Viewport, map: &Map, shares: &TeamShares) {
    for (team, share) in shares.teams.iter().enumerate() {
        for start in share.starts.iter().filter_map(|&it| map.starts.get(it)) {
            ring(painter, viewport, start.square, team_colour(team));
        }
    }
}

fn ring(painter: &Painter, viewport: &Viewport, square: Square, colour: Color32) {
    painter.circle_stroke(
        viewport.square(square).center(),
        viewport.scale().max(12.0),
        (2.0, colour),
    );
}

fn times(painter: &Painter, viewport: &Viewport, map: &Map, fairness: &Fairness) {
    for base in &map.bases {
        let (text, colour) = match fairness.nearest_start(base.square) {
            Some(it) => (format!("{:.1} s", it.time / Ticks::seconds(1.0)), Color32::WHITE),
            None => ("unreachable".to_owned(), Color32::LIGHT_RED),
        };
        let at = viewport.square(base.square).center_bottom() + vec2(0.0, 3.0);
        label(painter, at, Align2::CENTER_TOP, text, colour);
    }
}

fn start_colour(start: usize) -> Color32 {
    Hsva::new((start as f32 * 0.382).fract(), 0.85, 1.0, 1.0).into()
}

fn grid(painter: &Painter, viewport: &Viewport) {
    let whole = viewport.area(Area::WHOLE);
    for n in 0..=u8::MAX {
        let is_heavy = n.is_multiple_of(8);
        if is_heavy || viewport.scale() >= FINE_GRID {
            let colour = Color32::from_black_alpha(if is_heavy { 130 } else { 55 });
            let corner = viewport.square(Square::new(n, n)).min;
            painter.vline(corner.x, whole.y_range(), (1.0, colour));
            painter.hline(whole.x_range(), corner.y, (1.0, colour));
        }
    }
}

fn ranges(painter: &Painter, viewport: &Viewport, map: &Map, rules: &Rules) {
    let radius = (rules.pillbox_range().0 / Wu::SQUARE.0) as f32 * viewport.scale();
    for pillbox in &map.pillboxes {
        let (centre, fill) =
            (viewport.square(pillbox.square).center(), Color32::RED.gamma_multiply(0.1));
        painter.circle(centre, radius, fill, (1.0, Color32::LIGHT_RED));
    }
}

fn mines(painter: &Painter, viewport: &Viewport, map: &Map) {
    if viewport.has_art() && viewport.scale() < PLAIN_MINES {
        for square in viewport.seen().squares().filter(|&it| map.grid.cell(it).is_mined()) {
            painter.rect_filled(
                viewport.square(square).shrink(viewport.scale() / 4.0),
                0.0,
                Color32::RED,
            );
        }
    }
}

/// The mirrors, or for a turn, its pivot and the parts that go round it.
fn axes(painter: &Painter, viewport: &Viewport, symmetry: Symmetry) {
    let (middle, clip) = (viewport.axis(symmetry.axis()), painter.clip_rect());
    let stroke = Stroke::new(1.0_f32, Color32::CYAN);
    let upright = [Pos2::new(middle.x, clip.top()), Pos2::new(middle.x, clip.bottom())];
    let level = [Pos2::new(clip.left(), middle.y), Pos2::new(clip.right(), middle.y)];
    let lines: &[_] = match symmetry.kind() {
        SymmetryKind::None => &[],
        SymmetryKind::LeftRight => &[upright],
        SymmetryKind::TopBottom | SymmetryKind::HalfTurn => &[level],
        SymmetryKind::Both | SymmetryKind::QuarterTurn => &[upright, level],
    };
    for line in lines {
        painter.extend(Shape::dashed_line(line, stroke, 8.0, 5.0));
    }
    if matches!(symmetry.kind(), SymmetryKind::HalfTurn | SymmetryKind::QuarterTurn) {
        painter.circle_stroke(middle, 10.0, stroke);
    }
}

/// Beside the sprites, or in their place where there is no art.
fn numbers(painter: &Painter, viewport: &Viewport, map: &Map) {
    for (square, number, colour) in objects(map) {
        let rect = viewport.square(square);
        let (at, anchor) = if viewport.has_art() {
            (rect.right_top(), Align2::LEFT_BOTTOM)
        } else {
            (rect.center(), Align2::CENTER_CENTER)
        };
        label(painter, at, anchor, number.to_string(), colour);
    }
}

/// A ring that closes on the square.
fn flash(painter: &Painter, viewport: &mut Viewport) {
    let now = painter.ctx().input(|input| input.time);
    viewport.flash.take_if(|(_, since)| now - *since >= FLASH_SECONDS);
    let Some((square, since)) = viewport.flash else { return };
    let left = 1.0 - ((now - since) / FLASH_SECONDS) as f32;
    let radius = viewport.scale() + 70.0 * left * left;
    painter.circle_stroke(viewport.square(square).center(), radius, (3.0, Color32::YELLOW));
    painter.ctx().request_repaint();
}

fn label(painter: &Painter, at: Pos2, anchor: Align2, text: String, colour: Color32) {
    let galley = painter.layout_no_wrap(text, FontId::proportional(11.0), colour);
    let rect = anchor.anchor_size(at, galley.size());
    painter.rect_filled(rect.expand2(vec2(2.0, 0.0)), 3.0, Color32::from_black_alpha(190));
    painter.galley(rect.min, galley, colour);
}

fn outline(painter: &Painter, rect: Rect, colour: Color32) {
    painter.rect_stroke(rect, 0.0, Stroke::new(1.0_f32, colour), StrokeKind::Inside);
}

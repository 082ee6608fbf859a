//! The grid, ranges, labels and other overlays that are drawn on the map.

use bolo_core::map::Map;
use bolo_core::rules::Rules;
use bolo_core::units::{Square, Ticks, Wu};
use bolo_editor::fairness::Fairness;
use bolo_editor::{Area, Editor, Symmetry};
use egui::ecolor::Hsva;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};

use super::document_ui::DocumentUi;
use super::viewport::Viewport;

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
    let (map, fairness) = (editor.map(), document_ui.fairness().filter(|_| layers.fairness));
    if let Some(fairness) = fairness {
        tint(painter, viewport, fairness);
    }
    if layers.grid {
        grid(painter, viewport);
    }
    if layers.ranges {
        ranges(painter, viewport, map, &document_ui.rules);
    }
    outline(painter, viewport.area(Area::PLAYABLE), Color32::LIGHT_RED);
    mines(painter, viewport, map);
    axes(painter, viewport, editor.settings.symmetry);
    numbers(painter, viewport, map);
    if let Some(fairness) = fairness {
        times(painter, viewport, map, fairness);
    }
    for square in document_ui.problems().iter().filter_map(|problem| problem.square()) {
        let stroke = Stroke::new(2.0_f32, Color32::RED);
        painter.circle_stroke(viewport.square(square).center(), viewport.scale().max(12.0), stroke);
    }
    if let Some(area) = editor.selection() {
        outline(painter, viewport.area(area), Color32::YELLOW);
    }
    for square in viewport.pointed.into_iter().flat_map(|it| editor.settings.footprint(it)) {
        for image in editor.settings.symmetry.images(square) {
            painter.rect_filled(viewport.square(image), 0.0, Color32::WHITE.gamma_multiply(0.25));
        }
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

/// Tints each square by the start that is first to it.
fn tint(painter: &Painter, viewport: &Viewport, fairness: &Fairness) {
    let mut mesh = egui::Mesh::default();
    let seen = viewport.seen();
    let (from, to) = (seen.north_west(), seen.south_east());
    for y in from.y..=to.y {
        let first = |x| (Square::new(x, y), fairness.nearest_start(Square::new(x, y)));
        let row: Vec<_> =
            (from.x..=to.x).map(first).map(|(at, it)| (at, it.map(|it| it.start))).collect();
        for run in row.chunk_by(|a, b| a.1 == b.1) {
            if let (Some(&(west, Some(start))), Some(&(east, _))) = (run.first(), run.last()) {
                let rect = viewport.area(Area::between(west, east));
                mesh.add_colored_rect(rect, start_colour(start).gamma_multiply(0.3));
            }
        }
    }
    painter.add(mesh);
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
    let (middle, clip) = (viewport.square(Symmetry::MIDDLE).center(), painter.clip_rect());
    let stroke = Stroke::new(1.0_f32, Color32::CYAN);
    let upright = [Pos2::new(middle.x, clip.top()), Pos2::new(middle.x, clip.bottom())];
    let level = [Pos2::new(clip.left(), middle.y), Pos2::new(clip.right(), middle.y)];
    let lines: &[_] = match symmetry {
        Symmetry::None => &[],
        Symmetry::LeftRight => &[upright],
        Symmetry::TopBottom | Symmetry::HalfTurn => &[level],
        Symmetry::Both | Symmetry::QuarterTurn => &[upright, level],
    };
    for line in lines {
        painter.extend(Shape::dashed_line(line, stroke, 8.0, 5.0));
    }
    if matches!(symmetry, Symmetry::HalfTurn | Symmetry::QuarterTurn) {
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

//! The toolbar's pictures, as lines on a grid of 20 by 20.

use std::f32::consts::TAU;

use bolo_editor::{SymmetryKind, Tool, Transform};
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::shortcuts::EditorCommand::{self, Apply, SetSymmetry, SetTool};

/// One shape of an icon. A slice holds x and y coordinates alternately.
#[derive(Clone, Copy)]
enum IconPart {
    Line(&'static [u8]),
    Loop(&'static [u8]),
    Solid(&'static [u8]),
    Dashes(&'static [u8]),
    Ring(u8, u8, u8),
    Dot(u8, u8, u8),
    Oval,
}

use IconPart::{Dashes, Dot, Line, Loop, Ring, Solid};

const FRAME: IconPart = Loop(&[2, 2, 18, 2, 18, 18, 2, 18]);
const MARQUEE: IconPart = Dashes(&[2, 2, 18, 2, 18, 18, 2, 18, 2, 2]);
const UPRIGHT: IconPart = Line(&[10, 0, 10, 20]);
const LEVEL: IconPart = Line(&[0, 10, 20, 10]);
const LENS: IconPart = Ring(8, 8, 6);
const HANDLE: IconPart = Line(&[13, 13, 19, 19]);

#[rustfmt::skip]
fn parts(command: EditorCommand) -> &'static [IconPart] {
    match command {
        SetTool(Tool::Pencil) => &[Loop(&[2, 18, 3, 13, 14, 2, 18, 6, 7, 17]), Line(&[11, 5, 15, 9])],
        SetTool(Tool::Line) => &[Line(&[3, 17, 17, 3]), Dot(3, 17, 2), Dot(17, 3, 2)],
        SetTool(Tool::Rectangle) => &[Loop(&[1, 4, 19, 4, 19, 16, 1, 16])],
        SetTool(Tool::Oval) => &[IconPart::Oval],
        SetTool(Tool::Fill) => &[Loop(&[8, 3, 15, 10, 8, 17, 1, 10]), Solid(&[1, 10, 15, 10, 8, 17]), Line(&[8, 3, 5, 0]), Dot(18, 16, 2)],
        SetTool(Tool::Eraser) => &[Loop(&[1, 13, 12, 2, 19, 9, 10, 18, 6, 18]), Solid(&[6, 8, 12, 2, 19, 9, 13, 15]), Line(&[10, 18, 19, 18])],
        SetTool(Tool::Picker) => &[Line(&[11, 6, 3, 14, 2, 18, 6, 17, 14, 9]), Line(&[9, 4, 16, 11]), Dot(15, 5, 4)],
        SetTool(Tool::Select) => &[MARQUEE],
        SetTool(Tool::Wand) => &[Line(&[2, 18, 11, 9]), Dot(13, 7, 2), Line(&[13, 0, 13, 3]), Line(&[17, 7, 20, 7]), Line(&[16, 4, 18, 2]), Line(&[16, 10, 18, 12]), Line(&[8, 2, 10, 4])],
        SetTool(Tool::Stamp) => &[Ring(10, 4, 3), Line(&[10, 7, 10, 11]), Solid(&[3, 11, 17, 11, 17, 15, 3, 15]), Line(&[2, 18, 18, 18])],
        SetTool(Tool::Text) => &[Line(&[3, 18, 10, 2, 17, 18]), Line(&[6, 12, 14, 12])],
        SetTool(Tool::Axis) => &[Dashes(&[10, 0, 10, 20]), Solid(&[1, 10, 7, 6, 7, 14]), Solid(&[19, 10, 13, 14, 13, 6])],
        SetTool(Tool::Pillbox) => &[Ring(10, 10, 6), Dot(10, 10, 3), Line(&[10, 0, 10, 4]), Line(&[10, 16, 10, 20]), Line(&[0, 10, 4, 10]), Line(&[16, 10, 20, 10])],
        SetTool(Tool::Base) => &[FRAME, Line(&[7, 15, 7, 5]), Solid(&[7, 5, 15, 8, 7, 11])],
        SetTool(Tool::Start) => &[Ring(10, 10, 9), Solid(&[10, 4, 14, 14, 6, 14])],
        EditorCommand::Filled => &[FRAME, Solid(&[18, 2, 18, 18, 2, 18])],
        SetSymmetry(SymmetryKind::None) => &[Dot(10, 10, 3)],
        SetSymmetry(SymmetryKind::LeftRight) => &[UPRIGHT, Dot(4, 10, 3), Dot(16, 10, 3)],
        SetSymmetry(SymmetryKind::TopBottom) => &[LEVEL, Dot(10, 4, 3), Dot(10, 16, 3)],
        SetSymmetry(SymmetryKind::Both) => &[UPRIGHT, LEVEL, Dot(4, 4, 3), Dot(16, 4, 3), Dot(4, 16, 3), Dot(16, 16, 3)],
        SetSymmetry(SymmetryKind::HalfTurn) => &[Ring(10, 10, 7), Dot(5, 5, 3), Dot(15, 15, 3)],
        SetSymmetry(SymmetryKind::QuarterTurn) => &[Ring(10, 10, 7), Dot(10, 3, 3), Dot(17, 10, 3), Dot(10, 17, 3), Dot(3, 10, 3)],
        EditorCommand::Undo => &[Line(&[6, 7, 13, 7, 16, 8, 18, 12, 16, 16, 13, 17, 7, 17]), Solid(&[1, 7, 7, 2, 7, 12])],
        EditorCommand::Redo => &[Line(&[14, 7, 7, 7, 4, 8, 2, 12, 4, 16, 7, 17, 13, 17]), Solid(&[19, 7, 13, 12, 13, 2])],
        EditorCommand::Cut => &[Ring(5, 16, 3), Ring(15, 16, 3), Line(&[7, 13, 15, 1]), Line(&[13, 13, 5, 1])],
        EditorCommand::Copy => &[Loop(&[7, 6, 18, 6, 18, 19, 7, 19]), Line(&[4, 14, 2, 14, 2, 1, 13, 1, 13, 3])],
        EditorCommand::Paste => &[Loop(&[3, 3, 17, 3, 17, 19, 3, 19]), Solid(&[6, 0, 14, 0, 14, 6, 6, 6]), Line(&[6, 10, 14, 10]), Line(&[6, 14, 12, 14])],
        EditorCommand::Delete => &[Line(&[2, 5, 18, 5]), Line(&[4, 5, 5, 19, 15, 19, 16, 5]), Line(&[7, 5, 7, 1, 13, 1, 13, 5]), Line(&[10, 8, 10, 16])],
        EditorCommand::SelectAll => &[MARQUEE, Solid(&[6, 6, 14, 6, 14, 14, 6, 14])],
        Apply(Transform::FlipLeftRight) => &[Solid(&[8, 2, 8, 18, 0, 18]), Loop(&[12, 3, 19, 17, 12, 17])],
        Apply(Transform::FlipTopBottom) => &[Solid(&[2, 8, 18, 0, 18, 8]), Loop(&[3, 12, 17, 12, 17, 19])],
        Apply(Transform::Clockwise) => &[Loop(&[8, 11, 17, 11, 17, 19, 8, 19]), Line(&[2, 13, 3, 7, 7, 4, 12, 4]), Solid(&[11, 0, 17, 4, 11, 8])],
        Apply(Transform::Anticlockwise) => &[Loop(&[3, 11, 12, 11, 12, 19, 3, 19]), Line(&[18, 13, 17, 7, 13, 4, 8, 4]), Solid(&[9, 0, 9, 8, 3, 4])],
        EditorCommand::Grid => &[Line(&[7, 1, 7, 19]), Line(&[13, 1, 13, 19]), Line(&[1, 7, 19, 7]), Line(&[1, 13, 19, 13])],
        EditorCommand::Ranges => &[Ring(10, 10, 9), Dot(10, 10, 3), Line(&[10, 10, 16, 4])],
        EditorCommand::Fairness => &[Line(&[10, 1, 10, 18]), Line(&[5, 18, 15, 18]), Line(&[4, 12, 4, 4, 16, 4, 16, 12]), Solid(&[4, 7, 8, 13, 0, 13]), Solid(&[16, 7, 20, 13, 12, 13])],
        EditorCommand::ZoomOut => &[LENS, HANDLE, Line(&[5, 8, 11, 8])],
        EditorCommand::ZoomIn => &[LENS, HANDLE, Line(&[5, 8, 11, 8]), Line(&[8, 5, 8, 11])],
        EditorCommand::Fit => &[Line(&[2, 7, 2, 2, 7, 2]), Line(&[13, 2, 18, 2, 18, 7]), Line(&[18, 13, 18, 18, 13, 18]), Line(&[7, 18, 2, 18, 2, 13]), Dot(10, 10, 3)],
        _ => &[],
    }
}

pub fn draw(painter: &Painter, frame: Rect, command: EditorCommand, colour: Color32) {
    let (unit, pen) = (frame.width() / 20.0, Stroke::new(1.6, colour));
    let at = |x: u8, y: u8| frame.min + vec2(x.into(), y.into()) * unit;
    let path = |flat: &[u8]| -> Vec<Pos2> { flat.chunks(2).map(|it| at(it[0], it[1])).collect() };
    let on_oval =
        |step: u8| at(10, 10) + Vec2::angled(f32::from(step) * TAU / 24.0) * vec2(9.0, 6.5) * unit;
    painter.extend(parts(command).iter().map(|&mark| match mark {
        Line(flat) => Shape::line(path(flat), pen),
        Loop(flat) => Shape::closed_line(path(flat), pen),
        Solid(flat) => Shape::convex_polygon(path(flat), colour, Stroke::NONE),
        Dashes(flat) => Shape::Vec(Shape::dashed_line(&path(flat), pen, 3.0, 2.33)),
        Ring(x, y, radius) => Shape::circle_stroke(at(x, y), f32::from(radius) * unit, pen),
        Dot(x, y, radius) => Shape::circle_filled(at(x, y), f32::from(radius) * unit, colour),
        IconPart::Oval => Shape::closed_line((0..24).map(on_oval).collect(), pen),
    }));
}

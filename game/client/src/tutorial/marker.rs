//! Shows on the battlefield where to drive, click or shoot.

use bolo_core::units::Position;
use egui::{Color32, Context, LayerId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};
use egui::{pos2, vec2};

use super::advice::Marker;
use crate::play::PlayerView;
use crate::theme::GOLD;

/// Under every line, so that it shows on any ground.
const SHADE: Color32 = Color32::from_black_alpha(150);

pub fn draw(ctx: &Context, play: &PlayerView, marker: Marker) {
    let Some(me) = &play.scene().me else { return };
    let (painter, camera) = (ctx.layer_painter(LayerId::background()), play.camera());
    let on_screen = |position: Position| {
        let pixel = camera.on_screen(position);
        pos2(pixel.x as f32, pixel.y as f32) / ctx.pixels_per_point()
    };
    let square = f32::from(camera.zoom().pixels_per_square()) / ctx.pixels_per_point();
    let beat = (ctx.input(|input| input.time) * 5.0).sin() as f32;
    let strokes = [Stroke::new(6.0, SHADE), Stroke::new(3.0, GOLD)];
    let tank = on_screen(me.position);
    let goal = match marker {
        Marker::Wait | Marker::PushSightOut => return,
        Marker::DriveTo(goal) => {
            let (goal, radius) = (on_screen(goal.centre()), square * (0.72 + 0.05 * beat));
            painter.extend(
                strokes
                    .map(|stroke| Shape::circle_stroke(goal, radius - stroke.width / 2.0, stroke)),
            );
            goal
        }
        Marker::Send(_, goal) | Marker::BurstOn(goal) => {
            let goal = on_screen(goal.centre());
            let frame = Rect::from_center_size(goal, Vec2::splat(square * (1.08 + 0.06 * beat)));
            painter.extend(strokes.map(|it| Shape::rect_stroke(frame, 5, it, StrokeKind::Middle)));
            goal
        }
        Marker::ShootAt(goal) => {
            painter.extend(
                strokes.map(|it| Shape::circle_stroke(on_screen(goal), 8.0 - it.width / 2.0, it)),
            );
            return;
        }
    };
    arrow(&painter, goal - vec2(0.0, square * 0.85 + 4.0 * beat), Vec2::DOWN);
    // The goal may be off the screen, or under a panel.
    if tank.distance(goal) > 4.0 * square {
        let way = (goal - tank).normalized();
        arrow(&painter, tank + way * square * 1.5, way);
    }
}

fn arrow(painter: &Painter, tip: Pos2, way: Vec2) {
    let (back, aside) = (tip - way * 18.0, way.rot90() * 10.0);
    painter.add(Shape::convex_polygon(vec![tip, back - aside, back + aside], GOLD, (1.5, SHADE)));
}

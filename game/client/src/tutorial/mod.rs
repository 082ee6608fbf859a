//! The tutorial: a local game on its own island, with one prompt at a time over it.

mod advice;
mod island;
mod lesson;
mod marker;
mod opponent;
mod prompt;
#[cfg(test)]
mod tests;

use bolo_core::scene::Scene;
use bolo_core::text::Name;
use bolo_core::units::{GameTime, Ticks};
use bolo_runtime::{GameHandle, LaunchConfig, StartMode};
use bolo_store::settings::Settings;
use bolo_view::{Point, Size};
use egui::{Context, Rect, pos2};

use crate::events::InputEvent;
use crate::play::PlayerView;
use crate::touch::{self, Touch, TouchPhase};
use crate::ui;
use advice::Marker;
use lesson::Lesson;
pub use prompt::key_cap;

/// The time from the last step to the closing dialog.
const FINISH_DELAY: Ticks = Ticks::seconds(1.5);

pub fn start(settings: &Settings) -> anyhow::Result<GameHandle> {
    let mut config = LaunchConfig::new(StartMode::Local(island::map()));
    config.options = island::options();
    let name = if settings.name.trim().is_empty() { "Recruit" } else { &settings.name };
    config.player = Some(Name::new(name));
    let game = bolo_runtime::start(config)?.0;
    game.session_mut(opponent::add_to);
    Ok(game)
}

/// The tutorial's progress, and the prompt that it shows over the game.
#[derive(Default)]
pub struct Tutorial {
    lesson: Lesson,
    phase: TutorialPhase,
    /// Where the prompt is, in pixels.
    card: Option<Rect>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum TutorialPhase {
    #[default]
    Learning,
    Finished(GameTime),
    Congratulating,
    Practising,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TutorialExit {
    PlayBots,
    Title,
}

impl Tutorial {
    pub fn is_congratulating(&self) -> bool {
        self.phase == TutorialPhase::Congratulating
    }

    /// Whether the pointer event is on the prompt, and so must not reach the game.
    pub fn captures(&self, event: &InputEvent) -> bool {
        let (InputEvent::Clicked(at)
        | InputEvent::Pointed(at)
        | InputEvent::Touch(Touch { at, phase: TouchPhase::Started, .. })) = event
        else {
            return false;
        };
        self.card.is_some_and(|card| card.contains(pos2(at.x as f32, at.y as f32)))
    }

    /// Where the prompt was in the last frame, in pixels.
    pub fn prompt(&self) -> Option<bolo_view::Rect> {
        self.card.map(|card| bolo_view::Rect {
            corner: Point { x: card.left() as i32, y: card.top() as i32 },
            size: Size { width: card.width() as u16, height: card.height() as u16 },
        })
    }

    pub fn is_about_aiming(&self, scene: &Scene) -> bool {
        let marker = self.lesson.advice(scene).map(|advice| advice.marker);
        matches!(marker, Some(Marker::ShootAt(_) | Marker::BurstOn(_)))
    }

    pub fn has_steps_left(&self) -> bool {
        self.lesson.step().is_some()
    }

    pub fn skip(&mut self) {
        self.lesson.skip();
    }

    pub fn update(&mut self, scene: &Scene, settings: &mut Settings) {
        self.lesson.update(scene);
        match self.phase {
            TutorialPhase::Learning if !self.has_steps_left() => {
                settings.tutorial_done = true;
                self.phase = TutorialPhase::Finished(scene.now);
            }
            TutorialPhase::Finished(at) if scene.now.since(at) > FINISH_DELAY => {
                self.phase = TutorialPhase::Congratulating;
            }
            _ => {}
        }
    }

    pub fn show(&mut self, ctx: &Context, play: &PlayerView) -> Option<TutorialExit> {
        self.card = None;
        // A touch screen has no room for the prompt beside a panel.
        let is_hidden = touch::is_in_use()
            && (play.controls().panel.is_some() || play.controls().entry.is_some());
        if let Some(advice) = self.lesson.advice(play.scene()).filter(|_| !is_hidden) {
            marker::draw(ctx, play, advice.marker);
            let card = prompt::show(ctx, &mut self.lesson, advice.text, play.controls());
            self.card = Some(card * ctx.pixels_per_point());
        }
        self.is_congratulating().then(|| self.congratulate(ctx))?
    }

    fn congratulate(&mut self, ctx: &Context) -> Option<TutorialExit> {
        ui::dialog(ctx, "Ready for battle", 420.0, |ui| {
            ui.label(
                "That is Bolo: take bases, and guard them with pillboxes. \
                 The side that holds every base for 30 seconds wins.",
            );
            ui.add_space(8.0);
            let choices = ui.vertical_centered_justified(|ui| {
                let for_bots = ui::default_focus(ui::primary(ui, "Play against bots")).clicked();
                if ui::button(ui, "Keep practising").clicked() {
                    self.phase = TutorialPhase::Practising;
                }
                let for_title = ui::button(ui, "Leave").clicked();
                for_bots
                    .then_some(TutorialExit::PlayBots)
                    .or(for_title.then_some(TutorialExit::Title))
            });
            choices.inner
        })
    }
}

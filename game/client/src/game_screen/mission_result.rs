//! The end of a mission: saving a win, and the dialog that leads to the next.

use std::time::Duration;

use anyhow::Result;
use bolo_core::scene::{Phase, Scene};
use bolo_core::world::World;
use bolo_runtime::GameHandle;
use bolo_store::missions::{Mission, Progress};
use egui::{Context, RichText};

use super::{AfterLeaving, UiAction};
use crate::{theme, ui};

const WIDTH: f32 = 560.0;

pub struct MissionResult {
    mission: &'static Mission,
    is_won: bool,
    ending: String,
    time: Duration,
    par: Option<Duration>,
    /// Before this attempt. An error says why a win could not be saved.
    best: Result<Option<Duration>>,
}

impl MissionResult {
    /// Saves a win. None unless the round is a mission that a person has played to its end alone.
    pub fn record(game: &GameHandle, scene: &Scene) -> Option<Self> {
        let Phase::Over { winners } = &scene.phase else { return None };
        let me = scene.player(scene.me.as_ref()?.seat).filter(|_| game.is_local())?;
        let mission = game.world(|world| Mission::played_with(world.options()))??;
        let ending = game.world(|world| world.mode_ending().map(ToString::to_string))??;
        let (is_won, time) =
            (winners.contains(&me.name), Duration::from_secs(game.world(World::played)?.as_secs()));
        let best = Progress::open().and_then(|mut progress| {
            let best = progress.best(mission);
            is_won.then(|| progress.record_win(mission, time)).transpose().map(|_| best)
        });
        Some(Self { mission, is_won, ending, time, par: mission.script().ok()?.par, best })
    }

    pub fn show(&self, ctx: &Context, game: &GameHandle) -> Option<UiAction> {
        let next = self.mission.next().filter(|_| self.is_won);
        let title = match (self.is_won, next) {
            (false, _) => "Mission failed",
            (true, Some(_)) => "Mission complete",
            (true, None) => "Campaign complete",
        };
        ui::dialog(ctx, title, WIDTH, |ui| {
            ui.label(&self.ending);
            if self.is_won {
                ui.label(RichText::new(self.verdict()).font(theme::bold(20.0)).color(theme::GOLD));
            }
            match &self.best {
                Ok(Some(best)) => {
                    ui::note(ui, &format!("Your best before this was {}.", ui::clock(*best)))
                }
                Ok(None) => {}
                Err(problem) => ui::problem(ui, &format!("{problem:#}")),
            }
            ui::footer(ui, |ui| {
                let retry = (self.mission, if self.is_won { "Play again" } else { "Try again" });
                let choices = next.map(|next| (next, "Next mission")).into_iter().chain([retry]);
                for (place, (mission, label)) in choices.enumerate() {
                    let button = if place == 0 {
                        ui::default_focus(ui::primary(ui, label))
                    } else {
                        ui::button(ui, label)
                    };
                    if button.clicked()
                        && let (Ok(map), Ok(options)) = (mission.map(), mission.options())
                    {
                        game.session_mut(|session| session.propose_round(&map, options));
                    }
                }
                ui::button(ui, "Missions")
                    .clicked()
                    .then_some(UiAction::Leave(AfterLeaving::MissionsPage))
            })
        })
    }

    fn verdict(&self) -> String {
        let time = ui::clock(self.time);
        match self.par {
            Some(par) if self.time <= par => {
                format!("{time}, within the par of {}", ui::clock(par))
            }
            Some(par) => format!("{time}. Par is {}", ui::clock(par)),
            None => time,
        }
    }
}

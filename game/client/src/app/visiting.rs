//! The way into a game, and out of it.

use std::time::{Duration, Instant};

use bolo_store::settings::Settings;

use super::{App, Stage, dim};
use crate::events::Event;
use crate::launch::{Launch, Order};
use crate::menus::{self, Page};
use crate::ui;
use crate::visit::Visit;

/// How long a closing window waits for the ring to let it go.
const LEAVING_PATIENCE: Duration = Duration::from_secs(3);
const ADDRESSES_KEPT: usize = 8;

impl App {
    /// Says whether anything was clicked.
    pub(super) fn show_joining(&mut self, events: &[Event]) -> bool {
        let Stage::Joining(progress, _) = &self.stage else { return false };
        let mut gives_up = false;
        self.backdrop.draw();
        let is_clicked = ui::pass(events, |ctx| {
            dim(ctx);
            gives_up |= menus::joining(ctx, progress);
        });
        if gives_up {
            progress.cancel();
            self.launch = None;
            self.return_to_menus();
        }
        is_clicked
    }

    pub(super) fn start(&mut self, order: Order, settings: &Settings) {
        let typed = if let Order::Dial(typed, ..) = &order { Some(typed.clone()) } else { None };
        let launch = Launch::begin(order, settings.clone(), self.setup.clone());
        self.menus.dismiss();
        self.stage = Stage::Joining(launch.progress.clone(), typed);
        self.launch = Some(launch);
    }

    pub(super) fn enter(&mut self, visit: Visit) {
        self.speaker.reset();
        self.menus.open(Page::Title);
        self.stage = Stage::Visiting(Box::new(visit));
    }

    /// Follows the station into its game and out of it.
    pub(super) fn move_on(&mut self, settings: &mut Settings) {
        match &mut self.stage {
            Stage::Joining(progress, typed) => match progress.game() {
                Some(game) if progress.is_ready() => {
                    if let Some(address) = typed.take() {
                        remember(&mut settings.recent_addresses, address);
                    }
                    let visit = Visit::new(game, progress.clone());
                    self.enter(visit);
                }
                Some(game) if game.has_ended() => self.end_game(true),
                None if self.launch.as_ref().is_some_and(Launch::has_ended) => self.end_game(true),
                _ => {}
            },
            Stage::Visiting(visit) if !visit.is_open() => {
                let has_ended = visit.game().has_ended();
                if visit.wants_bots() {
                    self.menus.open(Page::Play);
                }
                visit.game().leave();
                match visit.replay_wanted() {
                    Some(path) => self.open_replay(path),
                    None => self.end_game(has_ended),
                }
            }
            Stage::Loading(_) => self.finish_loading(),
            Stage::Screening(screening) if !screening.is_open() => self.return_to_menus(),
            _ => {}
        }
    }

    pub(super) fn end_game(&mut self, has_ended: bool) {
        if let Some(launch) = self.launch.take().filter(|_| has_ended) {
            let order = launch.order.clone();
            if let Err(error) = launch.outcome() {
                self.menus.fail_to_follow(order, &error);
            }
        }
        self.return_to_menus();
    }

    pub(super) fn give_up_seats(&self) {
        match &self.stage {
            Stage::Joining(progress, _) => progress.cancel(),
            Stage::Visiting(visit) => visit.game().leave(),
            Stage::PutOut(game, _) => game.leave(),
            Stage::Menus | Stage::Loading(_) | Stage::Screening(_) => {}
        }
    }

    /// Gives up any seats, and waits a little for the ring to hear of it.
    pub fn close(mut self) {
        if let Some(workshop) = &mut self.workshop {
            workshop.desk.autosave_now(&workshop.editor);
        }
        self.give_up_seats();
        let Some(launch) = self.launch.filter(|launch| launch.progress.game().is_some()) else {
            return;
        };
        let since = Instant::now();
        while !launch.has_ended() && since.elapsed() < LEAVING_PATIENCE {
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

pub(super) fn show_visit(
    visit: &mut Visit,
    events: &[Event],
    settings: &mut Settings,
    is_trial: bool,
) -> bool {
    let had_overlay = visit.wants_overlay();
    visit.frame(events, settings);
    let notice = visit.recording_notice();
    if had_overlay && visit.wants_overlay() {
        // A pad that is driving must not also work the tutorial's card.
        let for_menus = if visit.screen() == "game" { &[] } else { events };
        return ui::pass(for_menus, |ctx| {
            visit.overlay(ctx, events, settings);
            if let Some(notice) = &notice {
                ui::alert(ctx, notice);
            }
        });
    }
    // egui queues all input, and would act on a whole battle's when a dialog next opened.
    if let Some(notice) = &notice {
        ui::pass(&[], |ctx| ui::banner(ctx, notice));
    } else if is_trial {
        ui::pass(&[], |ctx| ui::banner(ctx, "F5 returns to the editor"));
    } else if !events.is_empty() {
        ui::pass(events, |_| {});
    }
    false
}

fn remember(recent: &mut Vec<String>, address: String) {
    recent.retain(|known| *known != address);
    recent.insert(0, address);
    recent.truncate(ADDRESSES_KEPT);
}

#[test]
fn recent_addresses_are_few_and_distinct_with_the_latest_first() {
    let mut recent = Vec::new();
    (0..20).chain([15]).for_each(|host| remember(&mut recent, format!("den{host}")));
    assert_eq!(recent[..2], ["den15", "den19"]);
    assert_eq!(recent.len(), ADDRESSES_KEPT);
    assert_eq!(recent.iter().filter(|address| *address == "den15").count(), 1);
}

//! What the window shows: the menus, the way into a game, or the game.

mod editing;
mod replaying;

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use bolo_sound::Speaker;
use bolo_store::settings::Settings;
use egui::{Color32, LayerId};
use macroquad::input::{get_dropped_files, is_quit_requested};

use crate::editor::Workshop;
use crate::events::Event;
use crate::launch::{Launch, Opening, Order, Progress, Report, Setup};
use crate::menus::{self, Backdrop, Choice, Menus, Page};
use crate::pace::Motion;
use crate::replay::{Loading, Screening};
use crate::ui;
use crate::visit::Visit;

/// How long a closing window waits for the ring to let it go.
const LEAVING_PATIENCE: Duration = Duration::from_secs(3);
const ADDRESSES_KEPT: usize = 8;

enum Stage {
    Menus,
    /// With the address that was typed, to be remembered if it works.
    Joining(Progress, Option<String>),
    Visiting(Box<Visit>),
    Loading(Loading),
    Screening(Box<Screening>),
}

pub struct App {
    setup: Setup,
    stage: Stage,
    menus: Menus,
    /// Stands in for the title while it is open, and waits under any game that it starts.
    workshop: Option<Box<Workshop>>,
    /// The game is the editor's, to try its map.
    is_trial: bool,
    backdrop: Backdrop,
    speaker: Speaker,
    launch: Option<Launch>,
    /// The command line started the game, so the window closes with it.
    is_for_one_game: bool,
    is_open: bool,
    screen: &'static str,
    focus: Option<egui::Id>,
    games_found: usize,
    settings_problem: Option<String>,
    sound_problem: Option<String>,
}

impl App {
    pub fn new(setup: Setup, game: Option<Progress>) -> Self {
        let stage = match (game, &setup.opening) {
            (Some(progress), _) => Stage::Joining(progress, None),
            (None, Opening::Replay(path)) => Stage::Loading(Loading::begin(path.clone(), None)),
            (None, _) => Stage::Menus,
        };
        Self {
            menus: Menus::new(setup.may_discover),
            workshop: match &setup.opening {
                Opening::Editor(file) => Some(Workshop::open(file.as_deref()).into()),
                Opening::Title | Opening::Replay(_) => None,
            },
            is_trial: false,
            setup,
            is_for_one_game: !matches!(stage, Stage::Menus),
            stage,
            backdrop: Backdrop::default(),
            speaker: Speaker::start(),
            launch: None,
            is_open: true,
            screen: "",
            focus: None,
            games_found: 0,
            settings_problem: None,
            sound_problem: None,
        }
    }

    pub fn is_open(&self) -> bool {
        let is_closed = is_quit_requested() && !self.has_unsaved_work();
        self.is_open && !is_closed && !self.setup.interrupted.load(Ordering::Relaxed)
    }

    pub fn motion(&self) -> Motion {
        if let Some(workshop) = self.workshop.as_ref().filter(|_| self.is_editing()) {
            let mut is_animated = false;
            egui_macroquad::cfg(|ctx| is_animated = ctx.requested_repaint_last_pass());
            return match (is_animated, workshop.desk.is_busy()) {
                (true, _) => Motion::Battle,
                (false, true) => Motion::Gentle,
                (false, false) => Motion::Still,
            };
        }
        match &self.stage {
            Stage::Visiting(visit) if self.screen == "game" || !visit.wants_overlay() => {
                Motion::Battle
            }
            Stage::Screening(screening) if screening.is_moving() => Motion::Battle,
            Stage::Menus if self.menus.is_busy() => Motion::Gentle,
            Stage::Menus if matches!(self.screen, "join" | "serial") => Motion::Listing,
            Stage::Menus if !self.backdrop.is_painting() => Motion::Still,
            _ => Motion::Gentle,
        }
    }

    /// Says each new problem once on the terminal, and keeps it on the title.
    pub fn heed(&mut self, settings_problem: Option<&str>) {
        let warn = |problem: &str| (self.setup.report)(Report::Warning(problem));
        if settings_problem != self.settings_problem.as_deref() {
            self.settings_problem = settings_problem.inspect(|it| warn(it)).map(str::to_owned);
        }
        if let Some(problem) = self.speaker.take_problem() {
            warn(self.sound_problem.insert(problem.to_string()));
        }
        self.menus.warnings =
            self.settings_problem.iter().chain(&self.sound_problem).cloned().collect();
    }

    /// Says whether the screen has changed.
    pub fn frame(&mut self, events: &[Event], settings: &mut Settings) -> bool {
        self.move_on(settings);
        let events = if self.return_to_editor(events) { &[] } else { events };
        let is_editing = self.is_editing();
        let (screen, is_clicked) = match &mut self.stage {
            Stage::Visiting(visit) => {
                let is_clicked = show_visit(visit, events, settings, self.is_trial);
                self.speaker.hear(visit.scene(), settings.volume);
                (visit.screen(), is_clicked)
            }
            Stage::Joining(progress, _) => {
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
                ("joining", is_clicked)
            }
            Stage::Loading(_) => ("opening", self.show_loading(events)),
            Stage::Screening(screening) => screening.frame(events, settings, &mut self.speaker),
            Stage::Menus if is_editing => self.show_editor(events, settings),
            Stage::Menus => (self.menus.screen(), self.show_menus(events, settings)),
        };
        if is_clicked {
            self.speaker.click(settings.volume);
        }
        let has_changed = self.is_open && std::mem::replace(&mut self.screen, screen) != screen;
        if has_changed {
            (self.setup.report)(Report::Screen(screen));
            self.focus = None;
        }
        let mut focus = None;
        egui_macroquad::cfg(|ctx| focus = ctx.memory(|memory| memory.focused()));
        if std::mem::replace(&mut self.focus, focus) != focus && focus.is_some() {
            (self.setup.report)(Report::Focus);
        }
        let found = self.menus.games_found();
        if std::mem::replace(&mut self.games_found, found) != found && screen == "join" {
            (self.setup.report)(Report::Games(found));
        }
        has_changed
    }

    fn show_menus(&mut self, events: &[Event], settings: &mut Settings) -> bool {
        let mut choice = None;
        self.backdrop.draw();
        let is_clicked = ui::pass(events, |ctx| {
            if self.menus.screen() != "title" {
                dim(ctx);
            }
            choice = choice.take().or(self.menus.show(ctx, events, settings));
        });
        match choice {
            Some(Choice::Open(page)) => self.menus.open(page),
            Some(Choice::Start(order)) => self.start(order, settings),
            Some(Choice::Tutorial) => match Visit::tutorial(settings) {
                Ok(visit) => self.enter(visit),
                Err(error) => self.menus.fail(&error),
            },
            Some(Choice::Replay(path)) => self.open_replay(path),
            Some(Choice::Edit) => self.workshop = Some(Workshop::open(None).into()),
            Some(Choice::Fail(error)) => self.menus.fail(&error),
            Some(Choice::Quit) => self.is_open = false,
            None => {}
        }
        for path in get_dropped_files().into_iter().filter_map(|file| file.path) {
            match crate::recordings::is_named_as_one(&path) {
                true => self.open_replay(path),
                false => self.menus.open_map(&path, settings),
            }
        }
        is_clicked
    }

    fn start(&mut self, order: Order, settings: &Settings) {
        let typed = if let Order::Dial(typed, _) = &order { Some(typed.clone()) } else { None };
        let launch = Launch::begin(order, settings.clone(), self.setup.clone());
        self.stage = Stage::Joining(launch.progress.clone(), typed);
        self.launch = Some(launch);
    }

    fn enter(&mut self, visit: Visit) {
        self.speaker.reset();
        self.menus.open(Page::Title);
        self.stage = Stage::Visiting(Box::new(visit));
    }

    /// Follows the station into its game and out of it.
    fn move_on(&mut self, settings: &mut Settings) {
        match &mut self.stage {
            Stage::Joining(progress, typed) => match progress.game() {
                Some(game) if progress.is_ready() => {
                    if let Some(address) = typed.take() {
                        remember(&mut settings.recent_addresses, address);
                    }
                    let recording = progress.recording();
                    self.enter(Visit::new(game).recorded_to(recording));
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

    fn end_game(&mut self, has_ended: bool) {
        if let Some(Err(error)) = self.launch.take().filter(|_| has_ended).map(Launch::outcome) {
            self.menus.fail(&error);
        }
        self.return_to_menus();
    }

    fn return_to_menus(&mut self) {
        self.speaker.reset();
        (self.stage, self.is_trial) = (Stage::Menus, false);
        self.is_open &= !self.is_for_one_game;
    }

    fn give_up_seats(&self) {
        match &self.stage {
            Stage::Joining(progress, _) => progress.cancel(),
            Stage::Visiting(visit) => visit.game().leave(),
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

fn show_visit(
    visit: &mut Visit,
    events: &[Event],
    settings: &mut Settings,
    is_trial: bool,
) -> bool {
    let had_overlay = visit.wants_overlay();
    visit.frame(events, settings);
    if had_overlay && visit.wants_overlay() {
        // A pad that is driving must not also work the tutorial's card.
        let for_menus = if visit.screen() == "game" { &[] } else { events };
        return ui::pass(for_menus, |ctx| visit.overlay(ctx, events, settings));
    }
    // egui queues all input, and would act on a whole battle's when a dialog next opened.
    if is_trial {
        ui::pass(&[], |ctx| ui::banner(ctx, "F5 returns to the editor"));
    } else if !events.is_empty() {
        ui::pass(events, |_| {});
    }
    false
}

fn dim(ctx: &egui::Context) {
    let painter = ctx.layer_painter(LayerId::background());
    painter.rect_filled(ctx.screen_rect(), 0, Color32::from_black_alpha(110));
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

//! What the window shows: the menus, the way into a game, or the game.

mod editing;
mod put_out;
mod replaying;
mod reporting;
mod visiting;

use std::sync::atomic::Ordering;

use bolo_runtime::{Expulsion, GameHandle};
use bolo_sound::Speaker;
use bolo_store::settings::Settings;
use egui::{Color32, LayerId};
use macroquad::input::{get_dropped_files, is_quit_requested};

use self::reporting::Reported;
use self::visiting::show_visit;
use crate::editor::Workshop;
use crate::events::Event;
use crate::launch::{Launch, Opening, Setup};
use crate::menus::{Backdrop, Choice, Menus};
use crate::pace::Motion;
use crate::progress::Progress;
use crate::replay::{Loading, Screening};
use crate::ui;
use crate::visit::Visit;

enum Stage {
    Menus,
    /// With the address that was typed, to be remembered if it works.
    Joining(Progress, Option<String>),
    Visiting(Box<Visit>),
    PutOut(GameHandle, Expulsion),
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
    reported: Reported,
}

impl App {
    pub fn new(setup: Setup, game: Option<Progress>) -> Self {
        let stage = match (game, &setup.opening) {
            (Some(progress), _) => Stage::Joining(progress, None),
            (None, Opening::Replay(path)) => Stage::Loading(Loading::begin(path.clone(), None)),
            (None, _) => Stage::Menus,
        };
        Self {
            menus: Menus::new(setup.may_discover, setup.password.clone(), setup.is_public),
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
            reported: Reported::default(),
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
            Stage::Visiting(visit) if self.reported.screen == "game" || !visit.wants_overlay() => {
                Motion::Battle
            }
            Stage::Screening(screening) if screening.is_moving() => Motion::Battle,
            Stage::Menus if self.menus.is_busy() => Motion::Gentle,
            Stage::Menus if matches!(self.reported.screen, "join" | "serial") => Motion::Listing,
            Stage::Menus | Stage::PutOut(..) if !self.backdrop.is_painting() => Motion::Still,
            _ => Motion::Gentle,
        }
    }

    /// Says whether the screen has changed.
    pub fn frame(&mut self, events: &[Event], settings: &mut Settings) -> bool {
        self.notice_expulsion();
        self.move_on(settings);
        let events = if self.return_to_editor(events) { &[] } else { events };
        let is_editing = self.is_editing();
        let (screen, is_clicked) = match &mut self.stage {
            Stage::Visiting(visit) => {
                let is_clicked = show_visit(visit, events, settings, self.is_trial);
                self.speaker.hear(visit.scene(), settings.volume);
                (visit.screen(), is_clicked)
            }
            Stage::Joining(..) => ("joining", self.show_joining(events)),
            Stage::PutOut(..) => ("put_out", self.show_expulsion(events)),
            Stage::Loading(_) => ("opening", self.show_loading(events)),
            Stage::Screening(screening) => screening.frame(events, settings, &mut self.speaker),
            Stage::Menus if is_editing => self.show_editor(events, settings),
            Stage::Menus => (self.menus.screen(), self.show_menus(events, settings)),
        };
        if is_clicked {
            self.speaker.click(settings.volume);
        }
        self.report_changes(screen)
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
            Some(Choice::AskPassword(order)) => self.menus.ask_password(order),
            Some(Choice::AskName(order)) => self.menus.ask_name(order),
            Some(Choice::Dismiss) => self.menus.dismiss(),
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

    fn return_to_menus(&mut self) {
        self.speaker.reset();
        (self.stage, self.is_trial) = (Stage::Menus, false);
        self.is_open &= !self.is_for_one_game;
    }
}

fn dim(ctx: &egui::Context) {
    let painter = ctx.layer_painter(LayerId::background());
    painter.rect_filled(ctx.screen_rect(), 0, Color32::from_black_alpha(110));
}

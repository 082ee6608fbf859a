//! The games that were recorded on this machine, and the way to any other recording.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use bolo_core::recording::ReplaySummary;
use bolo_store::settings::Settings;
use bolo_store::user_dirs;
use chrono::{DateTime, Local, NaiveDateTime};
use egui::{Align2, Context, FontId, Response, RichText, Ui, vec2};

use super::{MenuAction, Page, back};
use crate::task::Task;
use crate::theme;
use crate::ui::{self, FileBrowser};
use crate::{fonts, recordings};

const ROW_HEIGHT: f32 = 58.0;
const LIST_HEIGHT: f32 = 400.0;
const NAMES_SHOWN: usize = 6;

struct ReplayRow {
    path: PathBuf,
    title: String,
    date: String,
    /// The players and the length, or what is wrong with the file.
    contents: Result<(String, String), String>,
}

pub struct ReplaysScreen {
    /// The latest first.
    entries: Vec<ReplayRow>,
    /// Rows arrive from a task, since there may be hundreds of files.
    incoming: Option<(Receiver<ReplayRow>, Task<()>)>,
    browser: Option<FileBrowser>,
}

impl ReplaysScreen {
    pub fn new() -> Self {
        let (sender, incoming) = mpsc::channel();
        let task = Task::spawn(move || {
            let mut entries = bolo_store::recordings::list().into_iter().map(ReplayRow::read);
            drop(entries.try_for_each(|entry| sender.send(entry)));
        });
        Self { entries: Vec::new(), incoming: Some((incoming, task)), browser: None }
    }

    pub fn is_reading(&self) -> bool {
        self.incoming.is_some()
    }

    pub fn is_browsing(&self) -> bool {
        self.browser.is_some()
    }

    pub fn show(&mut self, ctx: &Context, settings: &Settings) -> Option<MenuAction> {
        while let Some((incoming, _)) = &self.incoming {
            match incoming.try_recv() {
                Ok(entry) => self.entries.push(entry),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.incoming = None,
            }
        }
        if self.browser.is_some() {
            return FileBrowser::show(&mut self.browser, ctx).map(MenuAction::Replay);
        }
        ui::dialog(ctx, "Replays", 820.0, |ui| {
            let mut chosen = None;
            ui::list(ui, "replays", LIST_HEIGHT, |ui| chosen = self.rows(ui, settings));
            ui::note(ui, &storage_note(settings));
            ui::footer(ui, |ui| {
                let open = ui::button(ui, "Open a file\u{2026}");
                if open.clicked() {
                    self.browser = Some(FileBrowser::for_file("Open a replay"));
                }
                if self.entries.is_empty() && !self.is_reading() {
                    ui::default_focus(open);
                }
                back(ui).then_some(MenuAction::Open(Page::Title)).or(chosen.map(MenuAction::Replay))
            })
        })
    }

    fn rows(&self, ui: &mut Ui, settings: &Settings) -> Option<PathBuf> {
        if self.entries.is_empty() && !self.is_reading() {
            ui.add_space(LIST_HEIGHT / 2.0 - 44.0);
            ui.vertical_centered(|ui| {
                ui.label(RichText::new("No replays yet").font(theme::bold(24.0)));
                let how = match settings.recordings_limit() {
                    Some(_) => "Play or watch a game, and it will be here to see again.",
                    None => "Set a disk limit for replays in Settings to record your games.",
                };
                ui::note(ui, how);
            });
        }
        let mut chosen = None;
        for entry in &self.entries {
            if ui::default_focus(entry.show(ui)).clicked() {
                chosen = Some(entry.path.clone());
            }
            if crate::IN_BROWSER && ui.button("Download").clicked() {
                crate::desktop::offer_saved_file(&entry.path);
            }
        }
        chosen
    }
}

fn storage_note(settings: &Settings) -> String {
    match (settings.recordings_mb, user_dirs::recordings()) {
        (0, _) => "Recording is off.".to_owned(),
        _ if crate::IN_BROWSER => {
            "They last until this page is closed. Download one to keep or share it.".to_owned()
        }
        (_, None) => "There is no home folder to keep recordings in.".to_owned(),
        (room, Some(folder)) => format!("The latest {room} MB are kept, in {}", folder.display()),
    }
}

impl ReplayRow {
    fn read(path: PathBuf) -> Self {
        let modified = bolo_store::storage::entry(&path).map(|entry| entry.modified);
        let then = modified.map(|time| DateTime::<Local>::from(time).naive_local());
        let date = then.map(|then| date(then, Local::now().naive_local())).unwrap_or_default();
        let (title, contents) = match bolo_store::recordings::summarise(&path) {
            Ok(summary) => (summary.map.to_string(), Ok(contents(&summary))),
            Err(error) => {
                (recordings::name_of(&path), Err(ui::sentence(&error.root_cause().to_string())))
            }
        };
        Self { path, title, date, contents }
    }

    fn show(&self, ui: &mut Ui) -> Response {
        let response = ui::blank_row(ui, ROW_HEIGHT, false);
        if !ui.is_rect_visible(response.rect) {
            return response;
        }
        let (detail, length, colour) = match &self.contents {
            Ok((players, length)) => (players.as_str(), length.as_str(), theme::MUTED),
            Err(why) => (why.as_str(), "Cannot be played", theme::ERROR),
        };
        let (inside, small) = (response.rect.shrink2(vec2(14.0, 0.0)), FontId::proportional(15.0));
        for (drop, left, right, font, colour) in [
            (-11.0, self.title.as_str(), self.date.as_str(), theme::bold(18.0), theme::TEXT),
            (13.0, detail, length, small.clone(), colour),
        ] {
            let (line, painter) = (inside.translate(vec2(0.0, drop)), ui.painter_at(inside));
            let right = painter.text(
                line.right_center(),
                Align2::RIGHT_CENTER,
                right,
                small.clone(),
                colour,
            );
            let painter = painter.with_clip_rect(inside.with_max_x(right.left() - 16.0));
            painter.text(
                line.left_center(),
                Align2::LEFT_CENTER,
                fonts::visual_order(left),
                font,
                colour,
            );
        }
        response
    }
}

fn contents(summary: &ReplaySummary) -> (String, String) {
    let names: Vec<_> = summary.players.iter().map(|name| name.as_str()).collect();
    let players = match names.split_at_checked(NAMES_SHOWN) {
        _ if names.is_empty() => "No players".to_owned(),
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => names.join(", "),
    };
    let length = ui::clock(summary.length);
    let length = match summary {
        ReplaySummary { damaged_at: Some(_), .. } => format!("Damaged: {length} plays"),
        ReplaySummary { is_cut_off: true, .. } => format!("Cut off at {length}"),
        _ => length,
    };
    (players, length)
}

fn date(then: NaiveDateTime, now: NaiveDateTime) -> String {
    let day = match (now.date() - then.date()).num_days() {
        0 => "Today".to_owned(),
        1 => "Yesterday".to_owned(),
        _ => then.format("%-d %b %Y").to_string(),
    };
    format!("{day}, {}", then.format("%H:%M"))
}

#[test]
fn a_date_goes_by_the_calendar_and_not_by_hours_passed() {
    let on = |then: &str| date(then.parse().unwrap(), "2026-03-01T00:10:00".parse().unwrap());
    assert_eq!(on("2026-03-01T00:05:00"), "Today, 00:05");
    assert_eq!(on("2026-02-28T23:50:00"), "Yesterday, 23:50");
    assert_eq!(on("2026-02-03T09:00:00"), "3 Feb 2026, 09:00");
}

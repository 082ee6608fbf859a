//! Telling the terminal what the window shows, and what is wrong.

use super::App;
use crate::launch::WindowEvent;
use crate::screen::Screen;

/// The values last sent to the terminal, so that only changes are reported.
#[derive(Default)]
pub(super) struct LastReported {
    pub(super) screen: Option<Screen>,
    focus: Option<egui::Id>,
    games_found: usize,
    settings_problem: Option<String>,
    sound_problem: Option<String>,
    crash: Option<String>,
}

impl App {
    /// Reports each new settings or sound problem once, and lists them on the title page.
    pub fn report_problems(&mut self, settings_problem: Option<&str>) {
        let warn = |problem: &str| (self.options.report)(WindowEvent::Warning(problem));
        let reported = &mut self.reported;
        if settings_problem != reported.settings_problem.as_deref() {
            reported.settings_problem = settings_problem.inspect(|it| warn(it)).map(str::to_owned);
        }
        let sound_problem = self.speaker.problem().map(|problem| problem.to_string());
        if sound_problem != reported.sound_problem {
            reported.sound_problem = sound_problem.inspect(|it| warn(it));
        }
        let problems = [&reported.crash, &reported.settings_problem, &reported.sound_problem];
        self.menus.warnings = problems.into_iter().flatten().cloned().collect();
    }

    /// A player with no terminal has yet to be told where the report of a crash is.
    #[cfg(not(target_arch = "wasm32"))]
    fn report_crash(&mut self) {
        use bolo_store::log_file::LogFile;
        let log = bolo_store::user_dirs::logs().and_then(|folder| LogFile::open(&folder).ok());
        if let Some(path) = log.filter(LogFile::take_crash).map(|log| log.path()) {
            let notice = format!("Bolo crashed earlier. There is a report in {}", path.display());
            (self.options.report)(WindowEvent::Warning(self.reported.crash.insert(notice)));
        }
    }

    /// Reports changes of screen, focus and listed games. Returns whether the screen changed.
    pub(super) fn report_changes(&mut self, screen: Screen) -> bool {
        let has_changed = self.is_open && self.reported.screen.replace(screen) != Some(screen);
        if has_changed {
            tracing::info!(screen = screen.name(), "showing a screen");
            (self.options.report)(WindowEvent::Screen(screen));
            #[cfg(not(target_arch = "wasm32"))]
            if screen == Screen::Title {
                self.report_crash();
            }
        }
        let mut focus = None;
        // Until a new screen has been drawn, the keyboard is still on a control of the last.
        egui_macroquad::cfg(|ctx| focus = ctx.memory(|it| it.focused()).filter(|_| !has_changed));
        if std::mem::replace(&mut self.reported.focus, focus) != focus && focus.is_some() {
            (self.options.report)(WindowEvent::Focus);
        }
        let found = self.menus.games_found();
        if std::mem::replace(&mut self.reported.games_found, found) != found
            && screen == Screen::Join
        {
            (self.options.report)(WindowEvent::Games(found));
        }
        has_changed
    }
}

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
}

impl App {
    /// Reports each new settings or sound problem once, and lists them on the title page.
    pub fn report_problems(&mut self, settings_problem: Option<&str>) {
        let warn = |problem: &str| (self.options.report)(WindowEvent::Warning(problem));
        let reported = &mut self.reported;
        if settings_problem != reported.settings_problem.as_deref() {
            reported.settings_problem = settings_problem.inspect(|it| warn(it)).map(str::to_owned);
        }
        if let Some(problem) = self.speaker.take_problem() {
            warn(reported.sound_problem.insert(problem.to_string()));
        }
        self.menus.warnings =
            reported.settings_problem.iter().chain(&reported.sound_problem).cloned().collect();
    }

    /// Reports changes of screen, focus and listed games. Returns whether the screen changed.
    pub(super) fn report_changes(&mut self, screen: Screen) -> bool {
        let has_changed = self.is_open && self.reported.screen.replace(screen) != Some(screen);
        if has_changed {
            tracing::info!(screen = screen.name(), "showing a screen");
            (self.options.report)(WindowEvent::Screen(screen));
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

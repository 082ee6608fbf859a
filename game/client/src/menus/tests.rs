//! The menus worked by keyboard, with no window.

use egui::{Event, Key};

use super::*;
use crate::ui::testing::{Screen, key, text};

struct User {
    screen: Screen,
    menus: Menus,
    settings: Settings,
}

impl User {
    fn on(page: Page) -> Self {
        let (menus, mut settings) =
            (Menus::new(&crate::launch::WindowOptions::new(|_| {})), Settings::default());
        settings.name = "Ada".to_owned();
        let mut user = Self { screen: Screen::new(), menus, settings };
        user.menus.open(page);
        user.sends(&[]);
        user
    }

    fn sends(&mut self, events: &[Event]) -> Option<MenuAction> {
        let Self { screen, menus, settings } = self;
        let mut choice = None;
        screen.send(events, |ctx| choice = choice.take().or(menus.show(ctx, &[], settings)));
        choice
    }

    fn opens_the_file_browser(&mut self) {
        self.menus.setup.as_mut().unwrap().picker_for_test().open_browser();
        self.sends(&[]);
    }
}

#[test]
fn keys_in_open_a_map_choose_a_map_and_never_start_a_game() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../maps/toll-bridge.map");
    for page in [Page::Play, Page::Host(None)] {
        let mut user = User::on(page);
        user.opens_the_file_browser();
        for event in [key(Key::Enter), key(Key::Space), text(path), key(Key::Enter)] {
            assert!(user.sends(&[event]).is_none());
        }
        let (_, options) = user.menus.setup.as_ref().unwrap().chosen().unwrap();
        assert_eq!(options.map_name.as_str(), "Toll Bridge");

        user.opens_the_file_browser();
        assert!(user.sends(&[key(Key::Escape)]).is_none());
        assert!(matches!(user.sends(&[key(Key::Enter)]), Some(MenuAction::Start(_))));
    }
}

#[test]
fn an_error_with_a_very_long_path_leaves_its_button_in_the_window() {
    for piece in ["folder/", "WWWWWWW", "a\n"] {
        let mut user = User::on(Page::Title);
        user.menus.open_map(Path::new(&piece.repeat(580)), &user.settings);
        user.sends(&[]);
        assert_eq!(user.menus.screen(), crate::screen::Screen::Error);
        assert!(user.screen.is_all_in_view(), "{piece}");
    }
}

#[test]
fn only_a_game_with_other_people_needs_a_name() {
    let start = |page, name: &str| {
        let mut user = User::on(page);
        user.settings.name = name.to_owned();
        user.sends(&[key(Key::Enter)])
    };
    assert!(matches!(start(Page::Play, ""), Some(MenuAction::Start(_))));
    assert!(matches!(start(Page::Host(None), " "), Some(MenuAction::AskName(_))));
    assert!(matches!(start(Page::Host(None), "Ada"), Some(MenuAction::Start(_))));
}

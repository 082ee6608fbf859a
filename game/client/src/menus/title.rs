//! The first screen.

use bolo_store::settings::Settings;
use egui::{
    Align2, Area, Button, Color32, Context, FontId, Frame, Id, LayerId, Mesh, Painter, Pos2,
    Response, RichText, Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};

use super::missions::MissionsScreen;
use super::replays::ReplaysScreen;
use super::serial::SerialScreen;
use super::{MenuAction, Page};
use crate::launch::LaunchRequest;
use crate::theme::{self, CORNER, GOLD, INSET, MUTED, TEXT};
use crate::ui;

const LEFT: f32 = 80.0;
const WIDTH: f32 = 340.0;
const CREDITS: &str = "Stuart Cheshire invented Bolo. This remake is independent.";

#[derive(Clone, Copy, Debug, PartialEq)]
enum TitleButton {
    Rejoin,
    Tutorial,
    Play,
    Missions,
    Host,
    Join,
    #[cfg(any(test, target_arch = "wasm32"))]
    Watch,
    Serial,
    Replays,
    Editor,
    Settings,
    Quit,
}

fn entries(settings: &Settings) -> Vec<(TitleButton, &'static str)> {
    let mut entries = vec![
        (TitleButton::Play, "Play against bots"),
        (TitleButton::Missions, "Missions"),
        (TitleButton::Host, "Host a game"),
        (TitleButton::Join, "Join a game"),
        (TitleButton::Serial, "Serial cables"),
        (TitleButton::Replays, "Replays"),
        (TitleButton::Editor, "Map editor"),
        (TitleButton::Settings, "Settings"),
        (TitleButton::Quit, "Quit"),
    ];
    let (place, label) =
        if settings.tutorial_done { (7, "Tutorial") } else { (0, "Learn to play") };
    entries.insert(place, (TitleButton::Tutorial, label));
    entries
}

/// A page can join only the game of the station that served it, if one did.
#[cfg(any(test, target_arch = "wasm32"))]
fn entries_in_browser(settings: &Settings, has_station: bool) -> Vec<(TitleButton, &'static str)> {
    use TitleButton::{Host, Join, Quit, Serial, Watch};
    let game =
        [(Join, "Join the game"), (Watch, "Watch the game")].into_iter().filter(|_| has_station);
    let alone =
        entries(settings).into_iter().filter(|(it, _)| !matches!(it, Host | Join | Serial | Quit));
    game.chain(alone).collect()
}

/// Where the parts of the screen go, in points.
struct TitleLayout {
    logo: Pos2,
    logo_scale: f32,
    buttons: Pos2,
    button_width: f32,
    bottom_margin: f32,
}

impl TitleLayout {
    fn of(ctx: &Context) -> Self {
        let (size, middle) = (ctx.screen_rect().size(), ctx.screen_rect().center());
        if !ui::is_compact(ctx) {
            let (logo, buttons) = (pos2(LEFT, middle.y - 290.0), pos2(LEFT, middle.y - 124.0));
            return Self {
                logo,
                logo_scale: 1.0,
                buttons,
                button_width: WIDTH,
                bottom_margin: 28.0,
            };
        }
        // A phone has the buttons under the name when it is upright, and otherwise beside it.
        let is_upright = size.y > size.x;
        let room = if is_upright { size.x - 32.0 } else { size.x / 2.0 - 32.0 };
        let button_width = room.min(WIDTH);
        let (logo, buttons) = if is_upright {
            let left = middle.x - button_width / 2.0;
            (pos2(left, middle.y - 270.0), pos2(left, middle.y - 110.0))
        } else {
            (
                pos2(middle.x - button_width - 20.0, middle.y - 80.0),
                pos2(middle.x + 20.0, (middle.y - 170.0).max(4.0)),
            )
        };
        Self {
            logo,
            logo_scale: button_width / (WIDTH + 14.0),
            buttons,
            button_width,
            bottom_margin: 8.0,
        }
    }
}

pub fn show(
    ctx: &Context,
    settings: &Settings,
    warnings: &[String],
    may_discover: bool,
    rejoin: Option<&LaunchRequest>,
) -> Option<MenuAction> {
    let (screen, painter) = (ctx.screen_rect(), ctx.layer_painter(LayerId::background()));
    let layout = TitleLayout::of(ctx);
    shade(&painter, screen, ui::is_compact(ctx));
    logo(&painter, layout.logo, layout.logo_scale);
    let foot = pos2(layout.logo.x, screen.bottom() - layout.bottom_margin);
    let small = FontId::proportional(if ui::is_compact(ctx) { 12.0 } else { 14.0 });
    painter.text(foot, Align2::LEFT_BOTTOM, CREDITS, small, MUTED);
    warn(ctx, warnings);

    let entries = cfg_select! {
        target_arch = "wasm32" => entries_in_browser(settings, crate::page::has_station()),
        _ => entries(settings),
    };
    let first = rejoin.is_some().then_some((TitleButton::Rejoin, "Rejoin your game"));
    let mut chosen = None;
    Area::new(Id::new("title")).fade_in(false).fixed_pos(layout.buttons).show(ctx, |ui| {
        ui.spacing_mut().item_spacing.y = if first.is_some() { 2.0 } else { 5.0 };
        for (place, (entry, label)) in first.into_iter().chain(entries).enumerate() {
            if entry_button(ui, label, layout.button_width, place == 0).clicked() {
                chosen = Some(entry);
            }
        }
    });
    Some(match chosen? {
        TitleButton::Rejoin => MenuAction::Start(rejoin?.clone()),
        TitleButton::Tutorial => MenuAction::Tutorial,
        TitleButton::Play => MenuAction::Open(Page::Play),
        TitleButton::Missions => MenuAction::Open(Page::Missions(MissionsScreen::new())),
        TitleButton::Host => MenuAction::Open(Page::Host(None)),
        TitleButton::Join => join(false, may_discover),
        #[cfg(any(test, target_arch = "wasm32"))]
        TitleButton::Watch => join(true, may_discover),
        TitleButton::Serial => MenuAction::Open(Page::Serial(SerialScreen::new())),
        TitleButton::Replays => MenuAction::Open(Page::Replays(ReplaysScreen::new())),
        TitleButton::Editor => MenuAction::Edit,
        TitleButton::Settings => MenuAction::Open(Page::Settings(Box::default())),
        TitleButton::Quit => MenuAction::Quit,
    })
}

fn join(_watches: bool, _may_discover: bool) -> MenuAction {
    cfg_select! {
        target_arch = "wasm32" => {
            let role = super::role_chosen(!_watches, _watches).unwrap_or_default();
            MenuAction::Start(LaunchRequest::join_page_game(role))
        }
        _ => MenuAction::Open(Page::Join(super::JoinScreen::new(_may_discover))),
    }
}

fn entry_button(ui: &mut Ui, label: &str, width: f32, is_first: bool) -> Response {
    let button = if is_first { Button::new("").fill(GOLD) } else { Button::new("") };
    let response = ui.add_sized([width, ui::pressable(37.0)], button);
    let (rect, colour) = (response.rect, if is_first { INSET } else { TEXT });
    let start = rect.left_center() + vec2(20.0, 0.0);
    ui.painter().text(start, Align2::LEFT_CENTER, label, theme::bold(21.0), colour);
    if is_first && (response.hovered() || response.has_focus()) {
        ui.painter().rect_stroke(rect, CORNER, (2.0, TEXT), StrokeKind::Inside);
    }
    if is_first { ui::default_focus(response) } else { response }
}

/// Darkens the island under the buttons.
fn shade(painter: &Painter, screen: egui::Rect, is_compact: bool) {
    if is_compact {
        painter.rect_filled(screen, 0, INSET.gamma_multiply(0.78));
        return;
    }
    let (mut mesh, height) = (Mesh::default(), screen.height());
    for (x, alpha) in [(0.0, 0.93), (430.0, 0.82), (560.0, 0.35), (720.0, 0.0)] {
        let first = mesh.vertices.len() as u32;
        mesh.colored_vertex(pos2(x, 0.0), INSET.gamma_multiply(alpha));
        mesh.colored_vertex(pos2(x, height), INSET.gamma_multiply(alpha));
        if first > 0 {
            mesh.add_triangle(first - 2, first - 1, first);
            mesh.add_triangle(first - 1, first, first + 1);
        }
    }
    painter.add(mesh);
}

/// The name, with a turret for its first O and a gunsight for its second.
fn logo(painter: &Painter, corner: Pos2, scale: f32) {
    let shadow = Color32::from_black_alpha(200);
    for (drop, letters, rings) in [(5.0, shadow, shadow), (0.0, TEXT, GOLD)] {
        let at = |x: f32, y: f32| corner + vec2(x, y + drop) * scale;
        for (x, letter) in [(-10.0, "B"), (172.0, "L")] {
            painter.text(
                at(x, 46.0),
                Align2::LEFT_CENTER,
                letter,
                theme::bold(132.0 * scale),
                letters,
            );
        }
        let (turret, sight) = (at(123.0, 50.0), at(300.0, 50.0));
        for centre in [turret, sight] {
            painter.circle_stroke(centre, 28.0 * scale, Stroke::new(17.0 * scale, rings));
        }
        let aim = Vec2::angled(-0.9) * scale;
        painter.circle_filled(turret, 17.0 * scale, letters);
        painter.line_segment([turret, turret + aim * 68.0], (11.0 * scale, letters));
        painter.line_segment([turret + aim * 60.0, turret + aim * 72.0], (17.0 * scale, letters));
        for way in [Vec2::UP, Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT].map(|way| way * scale) {
            painter.line_segment([sight + way * 12.0, sight + way * 54.0], (6.0 * scale, letters));
        }
    }
    let (under, motto) =
        (corner + vec2(0.0, 120.0 * scale), "Sixteen tanks. One island. Take every base.");
    painter.text(under, Align2::LEFT_TOP, motto, FontId::proportional(17.0 * scale), MUTED);
}

fn warn(ctx: &Context, warnings: &[String]) {
    Area::new(Id::new("warnings")).anchor(Align2::RIGHT_BOTTOM, [-24.0, -24.0]).show(ctx, |ui| {
        for warning in warnings {
            Frame::window(ui.style()).inner_margin(14).show(ui, |ui| {
                ui.set_width((ctx.screen_rect().width() - 80.0).min(440.0));
                ui.label(RichText::new(ui::sentence(warning)).size(15.0).color(GOLD));
            });
        }
    });
}

#[test]
fn the_tutorial_comes_first_only_until_it_is_done() {
    let mut settings = Settings::default();
    assert_eq!(entries(&settings)[0].0, TitleButton::Tutorial);
    settings.tutorial_done = true;
    assert_eq!(entries(&settings)[0].0, TitleButton::Play);
    assert!(entries(&settings).contains(&(TitleButton::Tutorial, "Tutorial")));
}

#[test]
fn a_page_offers_to_join_only_if_a_station_served_it() {
    let labels = |has_station| {
        Vec::from_iter(entries_in_browser(&Settings::default(), has_station).iter().map(|it| it.1))
    };
    assert_eq!(
        labels(false),
        ["Learn to play", "Play against bots", "Missions", "Replays", "Map editor", "Settings"]
    );
    assert_eq!(labels(true)[..3], ["Join the game", "Watch the game", "Learn to play"]);
}

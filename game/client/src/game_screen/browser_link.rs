//! The dialog that lets friends play in a browser, and shows them the link.

use std::net::SocketAddr;

use anyhow::{Context as _, Result};
use bolo_core::event::LinkKind;
use bolo_core::role::Role;
use bolo_core::session::Session;
use bolo_monitor::web::{self, Server, Token};
use bolo_runtime::GameHandle;
use egui::{Color32, Context, Label, Rect, RichText, Sense, Ui, Vec2, vec2};
use qrcodegen::{QrCode, QrCodeEcc};

use crate::station_progress::StationProgress;
use crate::{theme, ui};

/// The same port each time lets a friend's browser keep its key and settings.
const USUAL_PORT: u16 = 50080;
const CODE_POINTS: f32 = 240.0;
/// The white border that a scanner needs, in modules.
const QUIET_ZONE: i32 = 4;

#[derive(Default)]
pub struct BrowserLinkDialog {
    problem: Option<String>,
}

impl BrowserLinkDialog {
    /// Returns whether it is still open.
    pub fn show(&mut self, ctx: &Context, game: &GameHandle, status: &StationProgress) -> bool {
        ui::dialog(ctx, "Play in a browser", 680.0, |ui| {
            let mut is_on = status.play_url().is_some();
            let switch = ui::toggle(ui, &mut is_on, "Let friends join from a browser");
            if ui::default_focus(switch).clicked() {
                let server = is_on.then(|| serve(game)).transpose();
                self.problem = server.as_ref().err().map(|error| format!("{error:#}"));
                status.set_web_server(server.unwrap_or_default());
            }
            ui.add_space(6.0);
            match (status.play_url(), &self.problem) {
                (Some(_), _) if !web::has_client() => ui::problem(ui, web::NOT_BUILT.trim()),
                (Some(url), _) => show_link(ui, &url, game),
                (None, Some(problem)) => ui::problem(ui, problem),
                (None, None) => ui::note(
                    ui,
                    "They open a link on any laptop, tablet or phone, and install nothing.",
                ),
            }
            !ui::footer(ui, |ui| ui::button(ui, "Back").clicked())
        })
    }
}

/// It listens on the same networks as the game does.
fn serve(game: &GameHandle) -> Result<Server> {
    let ip = game.address().context("this station listens on no address")?.ip();
    // Nobody is given the token, since the game's own web page would show them through the fog.
    let token = Some(Token::random()?);
    let on = |port| web::serve(SocketAddr::new(ip, port), game.clone(), token.clone());
    on(USUAL_PORT).or_else(|_| on(0))
}

fn show_link(ui: &mut Ui, url: &str, game: &GameHandle) {
    ui::row_or_column(ui, 2.0 * CODE_POINTS, |ui| {
        show_qr_code(ui, url);
        ui.add_space(12.0);
        ui.vertical(|ui| {
            ui.label("Scan the code, or open");
            ui.add(Label::new(RichText::new(url).font(theme::bold(22.0))).wrap());
            if ui::button(ui, "Copy the link").clicked() {
                ui.ctx().copy_text(url.to_owned());
            }
            ui.add_space(6.0);
            ui::note(ui, who_can_use(url, game.has_password(), game.is_public()));
            ui::note(ui, "Turning this off drops those who play in browsers through it.");
            if game.session(|it| it.link() == LinkKind::Remote || Session::role(it) == Role::Spectator) {
                let only = "A remote or a spectator can only pass browsers on. A player on the ring has to turn this on too.";
                ui.colored_label(theme::GOLD, only);
            }
        });
    });
}

fn who_can_use(url: &str, has_password: bool, is_public: bool) -> &'static str {
    let address = url.split('/').nth(2).and_then(|it| it.parse::<SocketAddr>().ok());
    match (has_password, is_public) {
        _ if address.is_some_and(|it| it.ip().is_loopback()) => "It works only on this machine.",
        (true, _) => "They will be asked for the game's password.",
        (false, true) => "It works for anyone who can reach this machine.",
        (false, false) => "It works on your local networks and VPN.",
    }
}

fn show_qr_code(ui: &mut Ui, text: &str) {
    let Ok(code) = QrCode::encode_text(text, QrCodeEcc::Medium) else { return };
    // In whole pixels, or the modules would have grey seams.
    let (density, across) = (ui.ctx().pixels_per_point(), (code.size() + 2 * QUIET_ZONE) as f32);
    let module = (CODE_POINTS * density / across).floor().max(1.0) / density;
    let (frame, _) = ui.allocate_exact_size(Vec2::splat(module * across), Sense::hover());
    ui.painter().rect_filled(frame, 6, Color32::WHITE);
    let corner =
        ((frame.min + Vec2::splat(module * QUIET_ZONE as f32)) * density).round() / density;
    let mut mesh = egui::Mesh::default();
    for (x, y) in (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y))) {
        if code.get_module(x, y) {
            let at = corner + vec2(x as f32, y as f32) * module;
            mesh.add_colored_rect(Rect::from_min_size(at, Vec2::splat(module)), Color32::BLACK);
        }
    }
    ui.painter().add(mesh);
}

#[test]
fn a_loopback_link_is_said_to_work_only_here() {
    for url in ["http://127.0.0.1:50080/play", "http://[::1]:50080/play"] {
        assert!(who_can_use(url, false, true).contains("only on this machine"));
    }
    assert!(who_can_use("http://192.0.2.1:50080/play", false, false).contains("local networks"));
}

//! Choosing the ports and the speed for a ring of serial cables.

use std::time::Duration;

use bolo_runtime::{LEAST_BAUD, PortInfo, Ports, StartMode};
use bolo_store::settings::Settings;
use egui::{Context, Ui};
use web_time::Instant;

use super::{MenuAction, Page, back, name_field, role_chosen};
use crate::launch::LaunchRequest;
use crate::ui;

const BAUDS: [(u32, &str); 8] = [
    (4800, "4800"),
    (9600, "9600"),
    (19_200, "19200"),
    (38_400, "38400"),
    (57_600, "57600"),
    (115_200, "115200"),
    (230_400, "230400"),
    (460_800, "460800"),
];
/// How often the ports are listed again, so that a newly plugged adapter shows.
const PORT_REFRESH_INTERVAL: Duration = Duration::from_secs(2);

pub struct SerialScreen {
    /// The ports found, or why there are none.
    listed: Result<Vec<PortInfo>, String>,
    listed_at: Instant,
    second_port: String,
}

impl SerialScreen {
    pub fn new() -> Self {
        Self { listed: list_ports(), listed_at: Instant::now(), second_port: String::new() }
    }

    pub fn show(&mut self, ctx: &Context, settings: &mut Settings) -> Option<MenuAction> {
        if self.listed_at.elapsed() > PORT_REFRESH_INTERVAL {
            (self.listed, self.listed_at) = (list_ports(), Instant::now());
        }
        ui::dialog(ctx, "Serial cables", 860.0, |ui| {
            ui::note(
                ui,
                "Each machine sends to the next, round a ring. One hosts, and the rest join or watch.",
            );
            ui.add_space(6.0);
            ui::heading(ui, "Ports on this machine");
            ui::list(ui, "ports", 120.0, |ui| self.port_rows(ui, &mut settings.serial_port));
            ui.add_space(6.0);
            ui.columns_const(|[first, second]| {
                ui::heading(first, "Port");
                ui::field(first, &mut settings.serial_port, "Such as /dev/ttyUSB0 or COM3");
                ui::heading(second, "Second port, to send on");
                ui::field(second, &mut self.second_port, "Only if you use two");
            });
            ui.add_space(6.0);
            ui::heading(ui, "Baud rate, the same on every machine");
            ui::choice(ui, &mut settings.baud, &BAUDS);
            ui::footer(ui, |ui| {
                let ports = self.ports(settings);
                let buttons = |ui: &mut Ui| {
                    (ui::primary(ui, "Join"), ui::primary(ui, "Host"), ui::button(ui, "Watch"))
                };
                let (join, host, watch) = ui.add_enabled_ui(ports.is_some(), buttons).inner;
                let goes_back = back(ui);
                name_field(ui, settings);
                if let Some(role) = role_chosen(join.clicked(), watch.clicked()) {
                    Some(MenuAction::Start(LaunchRequest::join(
                        StartMode::SerialJoin(ports?),
                        role,
                    )))
                } else if host.clicked() {
                    Some(MenuAction::Open(Page::Host(ports)))
                } else {
                    goes_back.then_some(MenuAction::Open(Page::Title))
                }
            })
        })
    }

    fn port_rows(&self, ui: &mut Ui, chosen: &mut String) {
        match &self.listed {
            Ok(ports) => ports.iter().for_each(|port| {
                if ui::row(ui, &port.device, &port.description, port.device == *chosen).clicked() {
                    chosen.clone_from(&port.device);
                }
            }),
            Err(why) => {
                ui.add_space(48.0);
                ui.vertical_centered(|ui| ui::note(ui, why));
            }
        }
    }

    fn ports(&self, settings: &Settings) -> Option<Ports> {
        let typed = |path: &str| Some(path.trim().to_owned()).filter(|path| !path.is_empty());
        let ports = Ports::new(typed(&settings.serial_port)?).baud(settings.baud.max(LEAST_BAUD));
        Some(typed(&self.second_port).iter().fold(ports, Ports::sending_on))
    }
}

#[cfg(target_arch = "wasm32")]
fn list_ports() -> Result<Vec<PortInfo>, String> {
    Err("A browser has none.".into())
}

#[cfg(not(target_arch = "wasm32"))]
fn list_ports() -> Result<Vec<PortInfo>, String> {
    match bolo_runtime::available_ports() {
        Ok(ports) if ports.is_empty() => Err("None. Plug in an adapter, or type a path.".into()),
        listed => listed.map_err(|error| format!("Cannot list the ports: {error}.")),
    }
}

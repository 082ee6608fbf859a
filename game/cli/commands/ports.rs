//! `bolo ports`.

use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::output;

pub fn run() -> Result<ExitCode> {
    let ports = bolo_runtime::available_ports().context("cannot list the serial ports")?;
    let width = ports.iter().map(|port| port.device.len()).max().unwrap_or_default();
    for port in &ports {
        output::print(format_args!("{:width$}  {}", port.device, port.description))?;
    }
    if ports.is_empty() {
        output::eprint("no serial ports: plug in an adapter, or try `bolo cable 2`");
    }
    Ok(ExitCode::SUCCESS)
}

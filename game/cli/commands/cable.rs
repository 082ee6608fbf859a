//! `bolo cable`.

use std::num::NonZeroU32;
use std::process::ExitCode;

use anyhow::Result;
use bolo_cable::{Cut, ErrorRate, Wiring};
use bolo_runtime::{DEFAULT_BAUD, LEAST_BAUD};
use clap::{Args, value_parser};

/// Two ports each for a full ring, and as many to spare.
const MAX_PORTS: i64 = 64;

#[derive(Args)]
pub struct CableOptions {
    /// How many ports. What is written to one comes out of the next
    #[arg(value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_PORTS))]
    ports: u8,
    /// Bits a second: 4800 or more. A port that is set to another speed gets garbage
    #[arg(long, value_name = "B", default_value_t = DEFAULT_BAUD)]
    #[arg(value_parser = value_parser!(u32).range(i64::from(LEAST_BAUD)..))]
    baud: u32,
    /// The chance that a bit is flipped on each wire, such as 1e-5
    #[arg(long, value_name = "RATE", default_value = "0")]
    bit_errors: ErrorRate,
    /// Decides which bits are flipped
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Cut the wire out of a port for a time, such as 2@10s+5s. May be given again
    #[arg(long, value_name = "PORT@WHEN+LENGTH")]
    cut: Vec<Cut>,
}

pub fn run(options: CableOptions) -> Result<ExitCode> {
    let baud = NonZeroU32::try_from(options.baud)?;
    let mut wiring = Wiring::new(options.ports.into(), baud, options.bit_errors, options.seed);
    options.cut.into_iter().try_for_each(|cut| wiring.schedule_cut(cut))?;
    serve(wiring).map(|()| ExitCode::SUCCESS)
}

#[cfg(not(unix))]
fn serve(_: Wiring) -> Result<()> {
    anyhow::bail!("a virtual cable is made of ptys, and this system has none")
}

#[cfg(unix)]
fn serve(wiring: Wiring) -> Result<()> {
    use std::io::{BufRead, BufReader};

    use anyhow::Context;
    use bolo_cable::{Cable, CableCommand, ForegroundStdin};

    use crate::{output, signal};

    let baud = wiring.baud();
    let cable = Cable::new(wiring).context("cannot make the ports")?;
    let (signalled, console) = (cable.handle(), cable.handle());
    signal::catch(move || signalled.stop())?;
    cable.devices().iter().try_for_each(|device| output::print(device.display()))?;
    output::eprint(format_args!(
        "run `bolo host --serial PORT --baud {baud}` on one of these, and `bolo join` likewise on \
         every other"
    ));
    output::eprint(format_args!("here you can type {}; Ctrl-C ends it", CableCommand::SUMMARY));

    std::thread::spawn(move || {
        for line in BufReader::new(ForegroundStdin).split(b'\n').map_while(Result::ok) {
            match String::from_utf8_lossy(&line).trim() {
                "" => {}
                typed => typed.parse().map_or_else(output::eprint, |it| console.command(it)),
            }
        }
    });
    let acknowledge = |outcome: Result<_, _>| outcome.map_or_else(output::eprint, output::eprint);
    cable.run(acknowledge).context("the cable has failed")
}

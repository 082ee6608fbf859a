//! Shipped as `bolo.com`, beside `bolo.exe`. A terminal does not wait for a program that opens no
//! console, and would go on reading the keyboard over it. It prefers `.com` to `.exe`, though, and
//! does wait for this.

use std::process::{Command, exit};
use std::{env, io};

fn main() -> io::Result<()> {
    // Ctrl-C reaches the game too, which needs a moment to leave the ring.
    ctrlc::set_handler(|| {}).map_err(io::Error::other)?;
    let game = env::current_exe()?.with_file_name("bolo.exe");
    let status = Command::new(game).args(env::args_os().skip(1)).status()?;
    exit(status.code().unwrap_or(1))
}

//! The name of the person at a station that the command line starts.

use std::io::{self, IsTerminal, Write};

use bolo_core::role::Role;
use bolo_core::text::Name;
use bolo_store::names;
use bolo_store::settings::SettingsFile;

use crate::args::StationOptions;
use crate::{output, window};

/// The player's name, from `--name` or the settings. If neither has one and the game is networked,
/// asks at the terminal.
pub fn player_name(options: &StationOptions, role: Role, is_networked: bool) -> Name {
    let name = match &options.name {
        Some(typed) => names::chosen(typed),
        None => {
            let (mut file, mut settings) = SettingsFile::open();
            let is_interactive = is_networked && !options.headless && !options.json;
            names::chosen(&settings.name).or_else(|| {
                let can_ask = is_interactive && has_terminal() && window::check().is_ok();
                let name = can_ask.then(|| ask(role))??;
                settings.name = name.to_string();
                file.save(&settings);
                Some(name)
            })
        }
    };
    name.unwrap_or_else(|| names::anonymous(role))
}

/// None if the input ends with no answer.
fn ask(role: Role) -> Option<Name> {
    let suggestion = names::login_name().unwrap_or_else(|| names::anonymous(role));
    output::eprint("other players see your name, and so can anyone on your network");
    write!(io::stderr(), "Type a name, or press Enter for \"{suggestion}\": ").ok()?;
    let mut line = String::new();
    io::stdin().read_line(&mut line).ok().filter(|_| line.ends_with('\n'))?;
    Some(names::chosen(&line).unwrap_or(suggestion))
}

fn has_terminal() -> bool {
    // The system stops a background job that reads from its terminal.
    #[cfg(unix)]
    if rustix::termios::tcgetpgrp(io::stdin()) != Ok(rustix::process::getpgrp()) {
        return false;
    }
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

//! `--password`, which is never printed, not even to say what is wrong with it.

use std::ffi::OsStr;

use bolo_runtime::{PASSWORD_VARIABLE, Password};
use clap::builder::TypedValueParser;
use clap::error::ErrorKind;
use clap::{Arg, Args, Command, Error};

#[derive(Args, Default)]
pub struct PasswordOption {
    /// Keep out whoever does not know this, and encrypt the game. Unlike the option, the variable
    /// does not show in a list of processes
    #[arg(long, value_name = "TEXT", value_parser = PasswordParser, allow_hyphen_values = true)]
    #[arg(env = PASSWORD_VARIABLE, hide_env_values = true)]
    password: Option<Password>,
}

impl PasswordOption {
    pub fn given(&self) -> Option<Password> {
        self.password.clone()
    }
}

/// Parses a password. clap's own parsers quote a value that they refuse.
#[derive(Clone)]
struct PasswordParser;

impl TypedValueParser for PasswordParser {
    type Value = Password;

    fn parse_ref(
        &self,
        command: &Command,
        _: Option<&Arg>,
        typed: &OsStr,
    ) -> Result<Password, Error> {
        let refuse = |why: &dyn std::fmt::Display| {
            let message = format!("{why} (from --password or {PASSWORD_VARIABLE})");
            command.clone().error(ErrorKind::InvalidValue, message)
        };
        let text = typed.to_str().ok_or_else(|| refuse(&"the password is not UTF-8"))?;
        Password::new(text).map_err(|why| refuse(&why))
    }
}

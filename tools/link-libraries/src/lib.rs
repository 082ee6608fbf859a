//! Answers the build scripts of the crates for sound and gamepads in place of `pkg-config`.
//!
//! They would need that program and two -dev packages, only to find two libraries that can be linked by
//! their run-time names. Cargo's own way to replace a build script is a setting in `.cargo/config.toml`,
//! which `cargo install --git` does not read. A `[patch]` it does.

use std::env;
use std::path::PathBuf;

pub struct Library {
    pub link_paths: Vec<PathBuf>,
}

#[derive(Debug)]
pub enum Error {
    Failure { command: String, output: String },
    Unknown,
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("tools/link-libraries does not know this name")
    }
}

pub fn find_library(name: &str) -> Result<Library, Error> {
    let is_linux = env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux");
    match (name, is_linux) {
        // game/sound/build.rs links it, if it is installed.
        ("alsa", true) => {}
        ("libudev", true) => println!("cargo:rustc-link-lib=dylib:+verbatim=libudev.so.1"),
        ("alsa", false) => println!("cargo:rustc-link-lib=asound"),
        ("libudev", false) => println!("cargo:rustc-link-lib=udev"),
        _ => return Err(Error::Unknown),
    }
    Ok(Library { link_paths: Vec::new() })
}

/// Only the keyboard's crate asks, and it has a default.
pub fn get_variable(_package: &str, _variable: &str) -> Result<String, Error> {
    Err(Error::Unknown)
}

#[derive(Default)]
pub struct Config;

impl Config {
    pub fn new() -> Self {
        Self
    }

    pub fn statik(&self, _is_static: bool) -> &Self {
        self
    }

    pub fn probe(&self, name: &str) -> Result<Library, Error> {
        find_library(name)
    }
}

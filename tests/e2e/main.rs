//! Tests of the real program: processes, sockets and windows. They are one crate, so that they are
//! linked once and wait side by side.

#[path = "../support/mod.rs"]
mod support;

mod access;
mod bad_input;
#[cfg(unix)]
mod brains;
mod bundled_maps;
mod cheating;
#[cfg(target_os = "linux")]
mod desktops;
mod discovery;
mod editor;
mod extras;
#[cfg(unix)]
mod failures;
#[cfg(unix)]
mod files;
mod games;
mod hosting;
mod hosting_windows;
mod invites;
mod keyboards;
mod limits;
mod logging;
mod maps;
mod maps_tools;
mod matches;
mod menus;
mod modes;
mod monitors;
mod namespaces;
mod options;
mod page;
mod passwords;
mod profiles;
mod remotes;
mod replays;
#[cfg(target_os = "linux")]
mod serial;
#[cfg(target_os = "linux")]
mod serial_bad_input;
mod sound;
mod web_client;
mod web_sockets;
mod windows;
mod wine;

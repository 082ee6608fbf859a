//! The web client's files: built into a package, or else where `cargo web` has left them.

use std::path::Path;

use axum::body::Bytes;

pub(super) struct ClientFile {
    /// From the root of the site.
    pub path: &'static str,
    pub content_type: &'static str,
    built_in: Option<&'static [u8]>,
}

macro_rules! files {
    ($($content_type:literal: $($path:literal)+;)+) => {
        &[$($(ClientFile {
            path: $path,
            content_type: $content_type,
            #[cfg(feature = "web-client")]
            built_in: Some(include_bytes!(concat!(env!("BOLO_WEB_CLIENT"), "/", $path))),
            #[cfg(not(feature = "web-client"))]
            built_in: None,
        },)+)+]
    };
}

pub(super) const PAGE: &ClientFile = &FILES[0];
pub(super) const FILES: &[ClientFile] = files! {
    "text/html; charset=utf-8": "index.html";
    "application/wasm": "play/bolo_bg.wasm.gz";
    "image/svg+xml": "play/icon.svg";
    "text/css; charset=utf-8": "play/style.css";
    "text/javascript; charset=utf-8": "play/bolo.js" "play/files.js" "play/frames.js"
        "play/keyboard.js" "play/main.js" "play/miniquad.js" "play/page.js" "play/tab.js";
};

impl ClientFile {
    pub fn read(&self) -> Option<Bytes> {
        let built_here = || {
            let program = std::env::current_exe().ok()?;
            std::fs::read(cargo_target_of(&program)?.join("web").join(self.path)).ok()
        };
        self.built_in.map(Bytes::from_static).or_else(|| built_here().map(Bytes::from))
    }
}

/// Cargo's `target` folder, if the program is still where cargo built it. A folder beside an installed
/// program may be somebody else's.
fn cargo_target_of(program: &Path) -> Option<&Path> {
    // Every build locks its profile's folder. `CACHEDIR.TAG` is no guide: cargo writes that only
    // if `target` was not there before.
    let profile = program.ancestors().take(3).find(|it| it.join(".cargo-lock").is_file())?;
    profile.parent()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_folder_is_known_whoever_made_it() {
        let target = tempfile::tempdir().unwrap();
        let profile = target.path().join("release");
        std::fs::create_dir(&profile).unwrap();
        assert_eq!(cargo_target_of(&profile.join("bolo")), None);

        std::fs::write(profile.join(".cargo-lock"), "").unwrap();
        assert_eq!(cargo_target_of(&profile.join("bolo")), Some(target.path()));
        assert_eq!(cargo_target_of(&profile.join("deps/test")), Some(target.path()));
    }
}

//! The web client's files: built into a package, or else where `cargo web` has left them.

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
            // Only cargo's `target` counts. A folder beside an installed program may be somebody else's.
            let program = std::env::current_exe().ok()?;
            let target =
                program.ancestors().take(4).find(|it| it.join("CACHEDIR.TAG").is_file())?;
            std::fs::read(target.join("web").join(self.path)).ok()
        };
        self.built_in.map(Bytes::from_static).or_else(|| built_here().map(Bytes::from))
    }
}

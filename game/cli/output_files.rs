//! The files that a game is to write, checked before it starts.

use std::path::Path;

use anyhow::{Result, bail};
use bolo_store::file_kind::FileKind;
use bolo_store::paths::is_same_file;

/// The paths of `--save-map`, the recording and `--state`.
#[derive(Clone, Copy, Default)]
pub struct OutputFiles<'a> {
    pub save_map: Option<&'a Path>,
    /// Written by `--record`, or read by `bolo replay`.
    pub recording: Option<&'a Path>,
    pub state: Option<&'a Path>,
}

impl OutputFiles<'_> {
    /// Refuses two that are one file, and a map that could not be saved. The recording and the
    /// state file are opened as the game starts, which checks the rest.
    pub fn check(self) -> Result<()> {
        let files = [
            ("--save-map", self.save_map),
            ("the recording", self.recording),
            ("--state", self.state),
        ];
        let files = Vec::from_iter(files.into_iter().filter_map(|(name, it)| Some((name, it?))));
        let streams = [("standard output", "/dev/stdout"), ("standard error", "/dev/stderr")];
        let streams = streams.map(|(name, device)| (name, Path::new(device)));
        for (index, (name, path)) in files.iter().enumerate() {
            let mut others = files[index + 1..].iter().chain(&streams);
            if let Some((other, _)) = others.find(|(_, other)| is_same_file(path, other)) {
                bail!(
                    "{name} and {other} are the same file, {}: give each its own",
                    path.display()
                );
            }
        }
        self.save_map.map_or(Ok(()), |path| FileKind::MAP.check_writable(path))
    }
}

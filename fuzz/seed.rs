//! Writes each target's samples into `corpus/`. They come from the code, so they never go stale.

use std::path::Path;
use std::{fs, io};

use bolo_core::fuzzing::{BOOT, MAPS, OPCODES, RECORDINGS, REMOTES, SAVES};
// It has the functions that instrumented code calls.
use libfuzzer_sys as _;

fn main() -> io::Result<()> {
    let of_game =
        [BOOT, MAPS, OPCODES, RECORDINGS, REMOTES, SAVES].map(|it| (it.name, (it.samples)()));
    for (name, samples) in of_game.into_iter().chain([("frames", ringnet::sim::fuzzing::samples())])
    {
        let folder = Path::new("corpus").join(name);
        fs::create_dir_all(&folder)?;
        for (number, sample) in samples.iter().enumerate() {
            fs::write(folder.join(format!("sample-{number}")), sample)?;
        }
    }
    Ok(())
}

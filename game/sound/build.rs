//! Links ALSA where it is installed. A bare Linux system lacks it, and gets a silent game.

use std::env;
use std::process::Command;

const ALSA: &str = "libasound.so.2";

fn main() {
    println!("cargo::rustc-check-cfg=cfg(no_alsa)");
    println!("cargo::rerun-if-changed=build.rs");
    let variable = |name| env::var(name).unwrap_or_default();
    if variable("CARGO_CFG_TARGET_OS") != "linux" {
        return;
    }
    let mut link = Command::new(env::var_os("RUSTC_LINKER").unwrap_or("cc".into()));
    link.args(["-shared", &format!("-l:{ALSA}"), "-o", "probe.so"])
        .current_dir(variable("OUT_DIR"));
    if link.output().is_ok_and(|linked| linked.status.success()) {
        println!("cargo::rustc-link-lib=dylib:+verbatim={ALSA}");
    } else {
        println!("cargo::warning=there is no {ALSA} (libasound2), so this build is silent");
        println!("cargo::rustc-cfg=no_alsa");
        // Installing any library changes this file.
        println!("cargo::rerun-if-changed=/etc/ld.so.cache");
    }
}

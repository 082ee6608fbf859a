//! Games over bad networks: real processes, each in a network namespace. It needs root, and Linux.

#[cfg(target_os = "linux")]
mod invites;
#[cfg(target_os = "linux")]
mod measures;
#[cfg(target_os = "linux")]
mod router;
#[path = "../../tests/support/mod.rs"]
mod support;
#[path = "../table.rs"]
mod table;

/// Set once it has been started again in a namespace with no way out.
const IS_INSIDE: &str = "BOLO_BENCH_IS_INSIDE";

fn main() {
    if std::env::var_os(IS_INSIDE).is_none() {
        let mut again = std::process::Command::new("unshare");
        again.arg("--net").arg(std::env::current_exe().unwrap()).args(std::env::args().skip(1));
        return assert!(again.env(IS_INSIDE, "1").status().unwrap().success());
    }
    #[cfg(target_os = "linux")]
    table::print(&[
        ("laps", measures::laps),
        ("remotes", measures::remotes),
        ("invites", invites::measure),
    ]);
}

//! The build script: gives the Windows program its icon and version.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=packaging/bolo.ico");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    winresource::WindowsResource::new()
        .set_icon("packaging/bolo.ico")
        .set("ProductName", "Bolo")
        .set("FileDescription", "Bolo")
        .compile()
}

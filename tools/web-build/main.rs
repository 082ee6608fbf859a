//! `cargo web [WASM]`: builds the web client as a static site in `target/web`, where stations find it.
//!
//! Given a module that has been compiled already, it does only the rest.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;

const TARGET: &str = "wasm32-unknown-unknown";
/// Other people's scripts are taken from their crates, so that they always fit the compiled code.
const CRATE_SCRIPTS: [(&str, &str); 3] = [
    ("miniquad", "js/gl.js"),
    ("sapp-jsutils", "js/sapp_jsutils.js"),
    ("quad-url", "js/quad-url.js"),
];
const OWN_FILES: [&str; 7] =
    ["main.js", "page.js", "files.js", "frames.js", "keyboard.js", "tab.js", "style.css"];

fn main() -> Result<()> {
    let metadata =
        cargo(&["metadata", "--format-version=1", "--filter-platform", TARGET]).output()?;
    ensure!(metadata.status.success(), "{}", String::from_utf8_lossy(&metadata.stderr));
    let metadata: Value = serde_json::from_slice(&metadata.stdout)?;
    let (root, target) =
        (path_in(&metadata, "workspace_root")?, path_in(&metadata, "target_directory")?);
    let module = std::env::args_os().nth(1).map_or_else(|| compile(&target), |it| Ok(it.into()))?;

    let site = target.join("web");
    let assets = site.join("play");
    bind(&module, &assets)?;
    let scripts = CRATE_SCRIPTS.map(|(name, script)| crate_file(&metadata, name, script));
    let scripts = scripts.into_iter().collect::<Result<Vec<_>>>()?.join("\n");
    // The first asks for strict mode, which breaks the others. After a statement, that is ignored.
    fs::write(assets.join("miniquad.js"), format!(";\n{scripts}"))?;
    let page = root.join("game/web/page");
    fs::copy(page.join("index.html"), site.join("index.html"))?;
    fs::copy(root.join("tools/monitor/page/icon.svg"), assets.join("icon.svg"))?;
    for name in OWN_FILES {
        fs::copy(page.join(name), assets.join(name)).context(name)?;
    }
    let mut packed =
        GzEncoder::new(File::create(assets.join("bolo_bg.wasm.gz"))?, Compression::best());
    packed.write_all(&fs::read(assets.join("bolo_bg.wasm"))?)?;
    packed.finish()?;
    println!("{}", site.display());
    Ok(())
}

fn cargo(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args(arguments).arg("--locked").current_dir(env!("CARGO_MANIFEST_DIR"));
    command
}

fn path_in(object: &Value, field: &str) -> Result<PathBuf> {
    Ok(object[field].as_str().with_context(|| format!("cargo's metadata has no {field}"))?.into())
}

fn compile(target: &Path) -> Result<PathBuf> {
    let built =
        cargo(&["build", "--package=bolo-web", "--profile=wasm", "--target", TARGET]).status()?;
    ensure!(built.success(), "cannot compile the client; it needs `rustup target add {TARGET}`");
    Ok(target.join(TARGET).join("wasm/bolo_web.wasm"))
}

/// Writes the module, and the script that loads it.
fn bind(module: &Path, assets: &Path) -> Result<()> {
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("bolo").web(true)?.omit_default_module_path(false);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(assets)?;
    // The script imports miniquad's functions from a module "env". They are in a global instead.
    let path = assets.join("bolo.js");
    let script = fs::read_to_string(&path)?;
    let lines = script.lines().map(|line| {
        let import = line.trim_end_matches(';').strip_prefix("import * as ");
        match import.and_then(|it| it.strip_suffix(" from \"env\"")) {
            Some(name) => format!("const {name} = importObject.env;\n"),
            None => format!("{line}\n"),
        }
    });
    let patched: String = lines.collect();
    ensure!(patched.contains("importObject.env"), "wasm-bindgen's script has changed its imports");
    Ok(fs::write(path, patched)?)
}

fn crate_file(metadata: &Value, name: &str, file: &str) -> Result<String> {
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let package =
        packages.find(|it| it["name"] == name).with_context(|| format!("{name} is not used"))?;
    let path = path_in(package, "manifest_path")?.with_file_name(file);
    fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
}

//! Headless Chromium, driven through the `chromedriver` on the PATH.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::desktop::eventually;
use super::http;
use super::station::Process;

const FLAGS: &str = "--headless --disable-quic --no-first-run --disable-sync \
    --disable-background-networking --disable-component-update --disable-dev-shm-usage";

pub struct Browser {
    address: String,
    session: String,
    _driver: Process,
    _home: tempfile::TempDir,
}

impl Browser {
    pub fn start() -> Self {
        Self::with_flags("--disable-gpu")
    }

    pub fn with_flags(more: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut command = super::at_home(Command::new("chromedriver"), home.path());
        let mut driver = Process::start(command.arg("--port=0"));
        let mut lines =
            BufReader::new(driver.0.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let port = lines.find_map(|line| {
            Some(line.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned())
        });
        let address = format!("127.0.0.1:{}", port.unwrap());

        let mut flags: Vec<_> = FLAGS.split_whitespace().chain(more.split_whitespace()).collect();
        flags.push("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        // Chromium refuses to start as root with its sandbox on.
        if home.path().metadata().unwrap().uid() == 0 {
            flags.push("--no-sandbox");
        }
        let wishes = json!({"capabilities": {"alwaysMatch": {
            "goog:chromeOptions": {"args": flags},
            "goog:loggingPrefs": {"browser": "WARNING"},
        }}});
        let reply = http::ask(&address, "POST /session", &wishes.to_string()).json();
        let session = reply["value"]["sessionId"].as_str().unwrap_or_else(|| panic!("{reply}"));
        Self { address, session: format!("/session/{session}"), _driver: driver, _home: home }
    }

    #[track_caller]
    pub fn post(&self, command: &str, content: Value) -> Value {
        let request = format!("POST {}/{command}", self.session);
        let reply = http::ask(&self.address, &request, &content.to_string());
        let (status, mut reply) = (reply.status, reply.json());
        assert_eq!(status, 200, "{command} {content}: {reply}");
        reply["value"].take()
    }

    #[track_caller]
    pub fn devtools(&self, command: &str, parameters: Value) -> Value {
        self.post("goog/cdp/execute", json!({"cmd": command, "params": parameters}))
    }

    pub fn resize(&self, width: u32, height: u32, is_phone: bool) {
        let density = if is_phone { 2 } else { 1 };
        self.devtools(
            "Emulation.setDeviceMetricsOverride",
            json!({"width": width, "height": height, "deviceScaleFactor": density, "mobile": is_phone}),
        );
    }

    /// The value of a JavaScript expression, in which `$` finds an element by its selector.
    #[track_caller]
    pub fn evaluate(&self, expression: &str) -> Value {
        let script = format!("const $ = (it) => document.querySelector(it); return {expression};");
        self.post("execute/sync", json!({"script": script, "args": []}))
    }

    #[track_caller]
    pub fn waits_until(&self, condition: &str) {
        eventually(condition, || (self.evaluate(condition) == true).then_some(()));
    }

    /// Errors and warnings on the console since this was last asked.
    pub fn complaints(&self) -> Value {
        self.post("se/log", json!({"type": "browser"}))
    }

    /// Leaves a picture of the page in `target/tmp`.
    pub fn photograph(&self, name: &str) {
        let picture = self.devtools("Page.captureScreenshot", json!({}));
        let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("page-{name}.png"));
        let mut command = Command::new("base64");
        command.arg("-d").stdin(Stdio::piped()).stdout(std::fs::File::create(file).unwrap());
        let mut decoder = command.spawn().unwrap();
        let text = picture["data"].as_str().unwrap();
        decoder.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        assert!(decoder.wait().unwrap().success());
    }
}

impl Drop for Browser {
    /// Or Chromium would outlive its driver.
    fn drop(&mut self) {
        http::ask(&self.address, &format!("DELETE {}", self.session), "");
    }
}

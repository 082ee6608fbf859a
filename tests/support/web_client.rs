//! The web client in headless Chromium, with software GL. It needs `cargo web` to have been run.

use std::ops::Deref;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::browser::Browser;
use super::desktop::eventually;

/// As WebDriver names them.
pub const ENTER: &str = "\u{e007}";
pub const TAB: &str = "\u{e004}";
pub const ESCAPE: &str = "\u{e00c}";
const CONTROL: &str = "\u{e009}";

pub type Point = (u32, u32);

pub struct WebClient(Browser);

impl Deref for WebClient {
    type Target = Browser;

    fn deref(&self) -> &Browser {
        &self.0
    }
}

/// Where `cargo web` leaves the site.
pub fn site() -> PathBuf {
    let site = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).with_file_name("web");
    assert!(site.is_dir(), "run `cargo web` first");
    site
}

impl WebClient {
    pub fn start(width: u32, height: u32) -> Self {
        site();
        let client =
            Self(Browser::with_flags("--use-angle=swiftshader --enable-unsafe-swiftshader"));
        client.prepare_tab(width, height);
        client
    }

    /// Opens another tab, which is then the one in view, and gives the handle of the last.
    pub fn new_tab(&self, width: u32, height: u32) -> Value {
        let last =
            self.devtools("Target.getTargetInfo", json!({}))["targetInfo"]["targetId"].take();
        self.switch_to(&self.post("window/new", json!({"type": "tab"}))["handle"]);
        self.prepare_tab(width, height);
        last
    }

    pub fn switch_to(&self, tab: &Value) {
        self.post("window", json!({"handle": tab}));
        self.devtools("Page.bringToFront", json!({}));
    }

    fn prepare_tab(&self, width: u32, height: u32) {
        self.resize(width, height, false);
        let source =
            "window.unread = []; addEventListener('bolo', (it) => unread.push(it.detail));";
        self.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": source}));
    }

    pub fn become_phone(&self, width: u32, height: u32) {
        self.resize(width, height, true);
        self.devtools(
            "Emulation.setTouchEmulationEnabled",
            json!({"enabled": true, "maxTouchPoints": 5}),
        );
    }

    pub fn open(&self, url: &str) {
        self.post("url", json!({"url": url}));
    }

    /// Waits for the next event of this kind, and drops those before it.
    #[track_caller]
    pub fn next(&self, kind: &str) -> Value {
        self.next_where(&format!("it.event === '{kind}'"))
    }

    #[track_caller]
    pub fn shows(&self, screen: &str) {
        self.next_where(&format!("it.event === 'screen' && it.name === '{screen}'"));
    }

    #[track_caller]
    fn next_where(&self, test: &str) -> Value {
        let take = format!("unread.splice(0, unread.findIndex((it) => {test}) + 1).pop()");
        eventually(test, || Some(self.evaluate(&take)).filter(Value::is_object))
    }

    /// Answers a dialog that has one field.
    #[track_caller]
    pub fn answer(&self, screen: &str, text: &str) {
        self.shows(screen);
        self.waits_until("document.activeElement.id === 'text'");
        self.press(&format!("{text}{ENTER}"));
    }

    /// Presses each key in turn.
    pub fn press(&self, keys: &str) {
        for key in keys.chars().map(String::from) {
            self.set_key(&key, true);
            self.set_key(&key, false);
        }
    }

    pub fn press_with_control(&self, key: &str) {
        self.set_key(CONTROL, true);
        self.press(key);
        self.set_key(CONTROL, false);
    }

    pub fn set_key(&self, key: &str, is_down: bool) {
        let action = json!({"type": if is_down { "keyDown" } else { "keyUp" }, "value": key});
        self.post(
            "actions",
            json!({"actions": [{"type": "key", "id": "keys", "actions": [action]}]}),
        );
    }

    pub fn set_button(&self, button: &str, (x, y): Point, is_down: bool) {
        let kind = if is_down { "mousePressed" } else { "mouseReleased" };
        self.devtools("Input.dispatchMouseEvent", json!({"type": "mouseMoved", "x": x, "y": y}));
        self.devtools(
            "Input.dispatchMouseEvent",
            json!({"type": kind, "x": x, "y": y, "button": button, "clickCount": 1}),
        );
        self.finish_frame();
    }

    pub fn click(&self, at: Point) {
        self.set_button("left", at, true);
        self.set_button("left", at, false);
    }

    /// `kind` is `touchStart`, `touchMove` or `touchEnd`.
    pub fn touch(&self, kind: &str, fingers: &[Point]) {
        let points: Vec<_> = fingers.iter().map(|(x, y)| json!({"x": x, "y": y})).collect();
        self.devtools("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points}));
    }

    pub fn tap(&self, at: Point) {
        self.touch("touchStart", &[at]);
        self.touch("touchEnd", &[]);
    }

    /// Waits until the client has taken all the input so far.
    pub fn finish_frame(&self) {
        let script = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))";
        self.post("execute/async", json!({"script": script, "args": []}));
    }

    /// Chooses a file in the dialog that the page has opened.
    pub fn upload(&self, file: &std::path::Path) {
        self.waits_until("$('#choose').open");
        let found = self.post("element", json!({"using": "css selector", "value": "#file"}));
        let id = found.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.post(&format!("element/{id}/value"), json!({"text": file}));
        self.waits_until("!$('#choose').open");
    }
}

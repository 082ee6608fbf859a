//! The client's entry point in a browser. `cargo web` builds it, and docs/reference/browser.md tells the rest.

#![cfg(target_arch = "wasm32")]

use bolo_client::{FirstScreen, WindowEvent, WindowOptions, page};
use bolo_core::event::GameEvent;
use bolo_core::role::Role;
use bolo_runtime::Event;
use serde_json::{Value, json};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// Opens the client in the page's canvas, and returns. No other open tab has this `tab` number.
#[wasm_bindgen]
pub fn start(tab: u32, first_screen: &str, has_touch_screen: bool) -> Result<(), JsError> {
    bolo_store::storage::set_instance(tab);
    bolo_client::set_touch_in_use(has_touch_screen);
    let mut options = WindowOptions::new(|event| {
        if let Some(json) = to_json(event) {
            page::report(&json.to_string());
        }
    });
    options.first_screen = match first_screen {
        "play" => FirstScreen::PageGame(Role::Player),
        "watch" => FirstScreen::PageGame(Role::Spectator),
        _ => FirstScreen::Title,
    };
    Ok(bolo_client::run(options, None)?)
}

/// The events that a page is told of. They have the names and fields that `--json` gives them.
fn to_json(event: WindowEvent) -> Option<Value> {
    Some(match event {
        WindowEvent::Screen(screen) => json!({ "event": "screen", "name": screen.name() }),
        WindowEvent::Focus => json!({ "event": "focus" }),
        WindowEvent::Warning(text) => json!({ "event": "warning", "text": text }),
        WindowEvent::Game(Event::Game(event)) => match event {
            GameEvent::Ready { .. } => json!({ "event": "ready" }),
            GameEvent::RingFailed(_) => json!({ "event": "failure" }),
            GameEvent::Desync { seq } => json!({ "event": "desync", "seq": seq }),
            GameEvent::Checkpoint { seq, digest } => {
                json!({ "event": "checkpoint", "seq": seq, "digest": digest.to_string() })
            }
            GameEvent::GameOver(result) => {
                json!({ "event": "game_over", "digest": result.digest.to_string() })
            }
            _ => return None,
        },
        _ => return None,
    })
}

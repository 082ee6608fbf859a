//! What the client asks of the web page that it runs in. game/web/page/page.js has the other side.

use std::path::{Path, PathBuf};

use bolo_store::storage;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// Whether a station served the page, so that there is a game to join.
    #[wasm_bindgen(js_name = hasStation)]
    pub fn has_station() -> bool;

    /// Tells scripts of an event, as `--json` does.
    pub fn report(json: &str);

    #[wasm_bindgen(js_name = setFrameInterval)]
    pub(crate) fn set_frame_interval(millis: f64);

    #[wasm_bindgen(js_name = setFullScreen)]
    pub(crate) fn set_full_screen(is_full_screen: bool);

    /// Has the browser ask before the page is closed.
    #[wasm_bindgen(js_name = setUnsaved)]
    pub(crate) fn set_unsaved(has_unsaved_work: bool);

    #[wasm_bindgen(js_name = setTyping)]
    pub(crate) fn set_typing(is_typing: bool, is_secret: bool);

    /// Says how far down the page the field that is being typed in ends, from 0 to 1.
    #[wasm_bindgen(js_name = setFieldBottom)]
    pub(crate) fn set_field_bottom(share: f32);

    /// Opens a dialog for choosing a file. It closes by itself.
    #[wasm_bindgen(js_name = askForFile)]
    pub(crate) fn ask_for_file(title: &str);

    #[wasm_bindgen(js_name = isAskingForFile)]
    pub(crate) fn is_asking_for_file() -> bool;

    #[wasm_bindgen(js_name = download)]
    fn download_bytes(name: &str, bytes: &[u8]);

    type Upload;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Upload) -> String;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &Upload) -> Vec<u8>;

    #[wasm_bindgen(js_name = takeUpload)]
    fn take_next_upload(was_asked_for: bool) -> Option<Upload>;
}

/// A file that was chosen in the dialog, or else one that was dropped on the page or linked to.
pub(crate) fn take_upload(was_asked_for: bool) -> Option<PathBuf> {
    take_next_upload(was_asked_for).map(|file| storage::add_upload(&file.name(), &file.bytes()))
}

/// Hands the user a copy of a file that is in the browser's storage.
pub(crate) fn download(path: &Path) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if let Ok(bytes) = bolo_store::bounded::read(path, bolo_core::recording::MOST_BYTES >> 20) {
        download_bytes(&name, &bytes);
    }
}

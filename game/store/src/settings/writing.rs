//! Puts changes into the text of a settings file, and leaves the rest as the user wrote it.

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Item, TableLike, Value};

use super::{KeyboardLayout, Settings, Trigger, VERSION, is_same_name, reading};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The text of a new file, which shows what there is to edit.
pub(super) fn default_text() -> String {
    let mut text = format!(
        "# Bolo's settings. Edit them at any time: what is left out takes its default.\n\
         version = {VERSION}\n\n"
    );
    for (name, field) in Settings::default().fields() {
        text += &format!("{name} = {}\n", field.get());
    }
    text + "\n# Keys that differ from the usual ones, such as: fire = [\"Space\", \"Right Click\"]\n\
            [keys]\n\n# The same for a gamepad, such as: fire = [\"RT\", \"A\"]\n[pad]\n"
}

/// `text`, changed so that it reads as `wanted`.
pub(super) fn revised(text: &str, wanted: &Settings, old_names: &KeyboardLayout) -> Result<String> {
    let mut document: DocumentMut = text.parse()?;
    let read = |text: &str| reading::read(text, old_names).map_err(anyhow::Error::msg);
    // Only a caller that changes the bindings is sure to know what an old file's names mean.
    if read(text)?.settings.bindings != wanted.bindings {
        put(document.as_table_mut(), "version", VERSION.into());
    } else if spelling(document.as_table(), "version").is_none() {
        put(document.as_table_mut(), "version", 1.into());
    }
    // Two passes: a key that the first frees returns to its default control, which the second may
    // have to override.
    for _ in 0..2 {
        let written = read(&document.to_string())?.settings;
        for (name, value) in wanted.changes_since(&written) {
            put(document.as_table_mut(), name, value);
        }
        for (control, device) in wanted.bindings.changes_since(&written.bindings) {
            let heading = spelling(document.as_table(), device.table());
            let table = document.entry(heading.as_deref().unwrap_or(device.table()));
            let table = table.or_insert_with(toml_edit::table).as_table_like_mut();
            let names = wanted.bindings.of(control, device).map(Trigger::name).collect();
            put(table.context("the bindings are not a table")?, control.info().name, names);
        }
    }
    // toml_edit drops the CRLFs and byte order mark of a file from Windows.
    let mut revised = document.to_string();
    if text.contains("\r\n") {
        revised = revised.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    let mark = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
    Ok(format!("{mark}{}", revised.trim_start_matches(BYTE_ORDER_MARK)))
}

fn spelling(table: &dyn TableLike, name: &str) -> Option<String> {
    table.iter().find(|(key, _)| is_same_name(key, name)).map(|(key, _)| key.to_owned())
}

fn put(table: &mut dyn TableLike, name: &str, mut value: Value) {
    match spelling(table, name).and_then(|key| table.get_mut(&key)?.as_value_mut()) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => _ = table.insert(name, Item::Value(value)),
    }
}

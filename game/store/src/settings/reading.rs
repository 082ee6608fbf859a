//! Settings from text, with what is wrong in it.

use toml_edit::{Item, TableLike};

use super::{
    Bindings, Control, Device, KeyboardLayout, Settings, Trigger, VERSION, field, is_same_name,
    quoted,
};
use crate::typed_file::{parse_toml, place};

/// The result of parsing a settings file.
#[derive(Default)]
pub(super) struct ParsedSettings {
    /// The settings, with the default for each value that is missing or bad.
    pub settings: Settings,
    /// While there are any, the file must not be written.
    pub errors: Vec<String>,
    /// Keys that this version does not know: typing mistakes, or another version's settings.
    pub unknown_keys: Vec<String>,
}

/// Fails if `text` is not TOML. `old_names` is what the names of keys mean in version 1.
pub(super) fn read(text: &str, old_names: &KeyboardLayout) -> Result<ParsedSettings, String> {
    let document = parse_toml(text)?;
    let version = document.iter().find(|(name, _)| is_same_name(name, "version"));
    let is_old = version.and_then(|(_, item)| item.as_integer()) != Some(VERSION);
    let old_names = is_old.then_some(old_names);
    let mut reader = Reader {
        text,
        old_names,
        reading: ParsedSettings::default(),
        taken: Vec::new(),
        listed: Vec::new(),
    };
    reader.table(document.as_table(), Reader::setting);
    reader.keep_displaced_keys();
    Ok(reader.reading)
}

enum EntryError {
    Unknown,
    Bad(String),
}

struct Reader<'a> {
    text: &'a str,
    /// Given if the file is of version 1.
    old_names: Option<&'a KeyboardLayout>,
    reading: ParsedSettings,
    /// What the file itself has bound so far.
    taken: Vec<(Trigger, Control)>,
    /// The controls whose keys the file gives.
    listed: Vec<Control>,
}

impl Reader<'_> {
    fn table(
        &mut self,
        table: &dyn TableLike,
        entry: impl Fn(&mut Self, &str, &Item) -> Result<(), EntryError>,
    ) {
        let mut seen: Vec<&str> = Vec::new();
        for (name, item) in table.iter() {
            let outcome = match seen.iter().any(|earlier| is_same_name(earlier, name)) {
                true => Err(EntryError::Bad("is set twice".to_owned())),
                false => entry(self, name, item),
            };
            if outcome.is_ok() {
                seen.push(name);
            }
            let (list, what) = match outcome {
                Ok(()) => continue,
                Err(EntryError::Bad(what)) => (&mut self.reading.errors, what),
                Err(EntryError::Unknown) => (
                    &mut self.reading.unknown_keys,
                    "means nothing there, and is ignored".to_owned(),
                ),
            };
            let place = place(self.text, table.key(name).and_then(|key| key.span()));
            list.push(format!("{place}: {} {what}", quoted(name)));
        }
    }

    fn setting(&mut self, name: &str, item: &Item) -> Result<(), EntryError> {
        if is_same_name(name, "version") {
            return match item.as_integer() {
                Some(1..=VERSION) => Ok(()),
                Some(later) if later > VERSION => {
                    Err(EntryError::Bad("says that a newer Bolo wrote this".to_owned()))
                }
                _ => Err(must_be(&format!("{VERSION}, with no quotes"))),
            };
        }
        if let Some(device) = Device::ALL.into_iter().find(|d| is_same_name(d.table(), name)) {
            let table = item.as_table_like().ok_or_else(|| must_be("a heading, in [ ]"))?;
            self.table(table, |reader, name, item| reader.binding(device, name, item));
            return Ok(());
        }
        let mut fields = self.reading.settings.fields().into_iter();
        let (_, mut field) =
            fields.find(|field| is_same_name(field.0, name)).ok_or(EntryError::Unknown)?;
        item.as_value().and_then(|value| field.set(value)).ok_or_else(|| must_be(&field.wanted()))
    }

    fn binding(&mut self, device: Device, name: &str, item: &Item) -> Result<(), EntryError> {
        let control = Control::ALL.iter().find(|c| is_same_name(c.info().name, name));
        let &control = control.ok_or(EntryError::Unknown)?;
        let names = item.as_value().and_then(field::texts);
        let names = names.ok_or_else(|| must_be(r#"a name in quotes, or a list: ["A", "B"]"#))?;
        let triggers = names.into_iter().map(|name| self.trigger(control, device, name));
        let triggers: Vec<_> = triggers.collect::<Result<_, _>>()?;
        self.taken.extend(triggers.iter().map(|&trigger| (trigger, control)));
        let place = |name| self.old_names.map_or(name, |names| names.key_that_types(name));
        self.reading.settings.bindings.set(
            control,
            device,
            triggers.into_iter().map(place).collect(),
        );
        self.listed.extend((device == Device::Keyboard).then_some(control));
        Ok(())
    }

    /// A control that an old file leaves out has its usual keys, by place. If the file's own keys
    /// turn out to be in those places, it keeps the ones that it had.
    fn keep_displaced_keys(&mut self) {
        let Some(old_names) = self.old_names else { return };
        let (usual, bindings) = (Bindings::default(), &mut self.reading.settings.bindings);
        for &control in Control::ALL.iter().filter(|it| !self.listed.contains(it)) {
            for name in usual.of(control, Device::Keyboard) {
                let was_its_own = self.taken.iter().all(|taken| taken.0 != name);
                let old_key = old_names.key_that_types(name);
                if was_its_own
                    && bindings.control_of(name) != Some(control)
                    && bindings.control_of(old_key).is_none()
                {
                    bindings.bind(control, old_key);
                }
            }
        }
    }

    fn trigger(&self, control: Control, device: Device, name: &str) -> Result<Trigger, EntryError> {
        let refusal =
            |why: &str| EntryError::Bad(format!("cannot have {}, which {why}", quoted(name)));
        let trigger = Trigger::named(device, name)
            .ok_or_else(|| refusal("is not a key or button that can be bound"))?;
        let mut taken = self.taken.iter().chain(&[(Trigger::ESCAPE, Control::Menu)]);
        match taken.find(|taken| taken.0 == trigger && taken.1 != control) {
            Some((_, owner)) => Err(refusal(&format!("is taken by \"{}\"", owner.info().name))),
            None => Ok(trigger),
        }
    }
}

fn must_be(wanted: &str) -> EntryError {
    EntryError::Bad(format!("must be {wanted}"))
}

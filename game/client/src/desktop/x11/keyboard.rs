//! Keys by their place, with the text that the server's keymap and the Compose table give them.

use std::cell::LazyCell;

use bolo_store::settings::{KeySymbols, KeyboardLayout};
use kbvm::lookup::LookupTable;
use kbvm::xkb::Context;
use kbvm::xkb::compose::{ComposeTable, FeedResult, State};
use kbvm::xkb::x11::KbvmX11Ext;
use kbvm::{GroupIndex, Keycode, Keysym, ModifierMask, syms};
use macroquad::input::KeyCode;
use macroquad::miniquad::KeyMods;
use x11rb::protocol::Event;
use x11rb::protocol::xkb::{
    BoolCtrl, ConnectionExt as _, EventType, ID, MapPart, PerClientFlag, SelectEventsAux,
};
use x11rb::protocol::xproto::{ConnectionExt as _, KeyButMask, KeyPressEvent};
use x11rb::rust_connection::RustConnection;

use crate::keyboard::{KeyInput, KeyStroke, key_trigger, typing_keys};

pub struct Keyboard {
    keymap: LookupTable,
    /// Which of the keymap's layouts is in use.
    group: GroupIndex,
    layout: KeyboardLayout,
    composer: LazyCell<Option<(ComposeTable, State)>>,
    inputs: Vec<KeyInput>,
}

impl Keyboard {
    pub fn new(server: &RustConnection) -> Option<Self> {
        server.setup_xkb_extension().ok()?;
        let (core, none) = (ID::USE_CORE_KBD.into(), BoolCtrl::default());
        // Otherwise a key that is held would seem to be let go with each repeat.
        let repeats = PerClientFlag::DETECTABLE_AUTO_REPEAT;
        server.xkb_per_client_flags(core, repeats, repeats, none, none, none).ok()?.reply().ok()?;
        let changes =
            EventType::NEW_KEYBOARD_NOTIFY | EventType::MAP_NOTIFY | EventType::STATE_NOTIFY;
        let (parts, details) = (MapPart::KEY_TYPES | MapPart::KEY_SYMS, SelectEventsAux::new());
        server
            .xkb_select_events(core, EventType::default(), changes, parts, parts, &details)
            .ok()?;
        let group = server.xkb_get_state(core).ok()?.reply().ok()?.group;
        let (keymap, group) = (keymap(server)?, GroupIndex(group.into()));
        let (layout, composer) = (layout_of(&keymap, group), LazyCell::new(composer as _));
        Some(Self { keymap, group, layout, composer, inputs: Vec::new() })
    }

    pub fn layout(&self) -> &KeyboardLayout {
        &self.layout
    }

    pub fn first_layout(&self) -> KeyboardLayout {
        layout_of(&self.keymap, GroupIndex::ZERO)
    }

    pub fn take_inputs(&mut self) -> Vec<KeyInput> {
        std::mem::take(&mut self.inputs)
    }

    pub fn on_event(&mut self, server: &RustConnection, event: &Event) {
        match event {
            Event::KeyPress(press) => self.on_press(server, press),
            Event::KeyRelease(release) => self.inputs.push(KeyInput::Up(self.key(release.detail))),
            Event::FocusIn(_) => self.inputs.push(KeyInput::Focus(true)),
            Event::FocusOut(_) => self.inputs.push(KeyInput::Focus(false)),
            Event::XkbStateNotify(now) if GroupIndex(now.group.into()) != self.group => {
                self.group = GroupIndex(now.group.into());
                self.layout = layout_of(&self.keymap, self.group);
            }
            Event::XkbNewKeyboardNotify(_) | Event::XkbMapNotify(_) => {
                if let Some(keymap) = keymap(server) {
                    (self.layout, self.keymap) = (layout_of(&keymap, self.group), keymap);
                }
            }
            _ => {}
        }
    }

    fn on_press(&mut self, server: &RustConnection, press: &KeyPressEvent) {
        let is_held = |modifier| press.state.contains(modifier);
        let with = KeyMods {
            shift: is_held(KeyButMask::SHIFT),
            ctrl: is_held(KeyButMask::CONTROL),
            alt: is_held(KeyButMask::MOD1),
            logo: is_held(KeyButMask::MOD4),
        };
        // The group is in bits 13 and 14, and the modifiers in the low byte.
        let state = u32::from(u16::from(press.state));
        let (group, modifiers) = (GroupIndex(state >> 13 & 3), ModifierMask(state & 0xff));
        // Programs that type for the user borrow a spare code, which the keymap leaves out.
        let borrowed = || {
            let mapping = server.get_keyboard_mapping(press.detail, 1).ok()?.reply().ok()?;
            mapping.keysyms.first().copied().map(Keysym)
        };
        let keysym = keysym(&self.keymap, group, modifiers, press.detail).or_else(borrowed);
        let text = keysym.map(|keysym| self.compose(keysym)).unwrap_or_default();
        self.inputs.push(KeyInput::Down(KeyStroke { key: self.key(press.detail), with, text }));
    }

    fn compose(&mut self, keysym: Keysym) -> String {
        // The table takes a moment to read, so that waits for the first accent.
        if keysym == syms::Multi_key
            || (syms::dead_grave.0..=syms::dead_greek.0).contains(&keysym.0)
        {
            LazyCell::force(&self.composer);
        }
        let composer = LazyCell::get_mut(&mut self.composer).and_then(Option::as_mut);
        match composer.and_then(|(table, state)| table.feed(state, keysym)) {
            Some(FeedResult::Pending) => String::new(),
            Some(FeedResult::Composed { string: Some(text), .. }) => text.to_owned(),
            Some(FeedResult::Composed { keysym, .. }) => {
                keysym.and_then(Keysym::char).into_iter().collect()
            }
            Some(FeedResult::Aborted) | None => keysym.char().into_iter().collect(),
        }
    }

    fn key(&self, code: u8) -> KeyCode {
        let named = keysym(&self.keymap, self.group, ModifierMask::NONE, code).and_then(named_key);
        let place = || typing_keys().find(|&(scan_code, ..)| x11_code(scan_code) == code);
        named.or_else(|| place().map(|(_, key, _)| key)).unwrap_or(KeyCode::Unknown)
    }
}

fn x11_code(scan_code: u8) -> u8 {
    scan_code + 8
}

fn keymap(server: &RustConnection) -> Option<LookupTable> {
    let keymap = server.get_xkb_keymap(server.get_xkb_core_device_id().ok()?);
    let keymap = keymap.inspect_err(|error| tracing::info!(%error, "cannot read the keymap"));
    Some(keymap.ok()?.to_builder().build_lookup_table())
}

fn composer() -> Option<(ComposeTable, State)> {
    let context = Context::default();
    let mut builder = context.compose_table_builder();
    // The tables of other locales are not in UTF-8.
    if !context.locale().to_lowercase().replace('-', "").contains("utf8") {
        builder.locale("en_US.UTF-8");
    }
    let table = builder.build(Vec::new())?;
    let state = table.create_state();
    Some((table, state))
}

fn keysym(keymap: &LookupTable, group: GroupIndex, with: ModifierMask, code: u8) -> Option<Keysym> {
    let lookup = keymap.lookup(group, with, Keycode::from_x11(code.into()));
    let mut found = lookup.with_ctrl_fallback(false).with_ctrl_transform(false).into_iter();
    found.next().map(|it| it.keysym())
}

fn layout_of(keymap: &LookupTable, group: GroupIndex) -> KeyboardLayout {
    let symbols = |(scan_code, key, _)| {
        let symbol = |with| keysym(keymap, group, with, x11_code(scan_code)).and_then(printed_as);
        let (plain, shifted) = (symbol(ModifierMask::NONE)?, symbol(ModifierMask::SHIFT));
        Some((key_trigger(key)?, KeySymbols { plain, shifted }))
    };
    typing_keys().filter_map(symbols).collect()
}

fn printed_as(keysym: Keysym) -> Option<char> {
    match keysym {
        syms::dead_acute => Some('´'),
        syms::dead_circumflex => Some('^'),
        syms::dead_diaeresis => Some('¨'),
        syms::dead_grave => Some('`'),
        syms::dead_tilde => Some('~'),
        _ => keysym.char().filter(|it| !it.is_control()),
    }
}

/// A key that goes by its meaning. Those of the keypad are as with Num Lock off.
fn named_key(keysym: Keysym) -> Option<KeyCode> {
    use KeyCode::*;
    #[rustfmt::skip]
    const RUNS: [(Keysym, &[KeyCode]); 8] = [
        (syms::BackSpace, &[Backspace, Tab]),
        (syms::Home, &[Home, Left, Up, Right, Down, PageUp, PageDown, End]),
        (syms::KP_Home, &[Kp7, Kp4, Kp8, Kp6, Kp2, Kp9, Kp3, Kp1, Kp5, Kp0, KpDecimal]),
        (syms::KP_Multiply, &[KpMultiply, KpAdd, KpDecimal, KpSubtract, KpDecimal, KpDivide]),
        (syms::KP_0, &[Kp0, Kp1, Kp2, Kp3, Kp4, Kp5, Kp6, Kp7, Kp8, Kp9]),
        (syms::KP_Equal, &[KpEqual, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12]),
        (syms::Shift_L, &[LeftShift, RightShift, LeftControl, RightControl, CapsLock]),
        (syms::Alt_L, &[LeftAlt, RightAlt, LeftSuper, RightSuper]),
    ];
    // In each run the keysyms follow one another.
    let in_run = |(first, keys): (Keysym, &[KeyCode])| {
        keys.get(keysym.0.checked_sub(first.0)? as usize).copied()
    };
    match keysym {
        syms::space => Some(Space),
        syms::Return => Some(Enter),
        syms::KP_Enter => Some(KpEnter),
        syms::Escape => Some(Escape),
        syms::Insert => Some(Insert),
        syms::Delete => Some(Delete),
        syms::Pause => Some(Pause),
        syms::Menu => Some(Menu),
        _ => RUNS.into_iter().find_map(in_run),
    }
}

#[test]
fn the_last_key_of_each_run_has_its_own_name() {
    use KeyCode::*;
    let keysyms =
        [syms::End, syms::KP_Delete, syms::KP_Divide, syms::F12, syms::Caps_Lock, syms::Super_R];
    assert_eq!(
        keysyms.map(named_key),
        [End, KpDecimal, KpDivide, F12, CapsLock, RightSuper].map(Some)
    );
    assert_eq!(named_key(syms::a), None);
}

//! X11, and so XWayland too, through a second connection that gets the same input as miniquad's.

mod drop_target;
mod keyboard;

use std::path::PathBuf;
use std::time::Duration;

use bolo_store::settings::KeyboardLayout;
use bolo_view::Size;
use x11rb::connection::Connection;
use x11rb::properties::WmSizeHints;
use x11rb::protocol::Event;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt as _, EventMask,
    MapState, PropMode, Visibility, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use self::drop_target::DropTarget;
use self::keyboard::Keyboard;
use super::{Desktop, TITLE, WindowStatus, opening_title};
use crate::keyboard::KeyInput;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        _NET_WM_NAME,
        _NET_WM_STATE,
        _NET_WM_STATE_FULLSCREEN,
        _NET_WM_STATE_HIDDEN,
        UTF8_STRING,
    }
}

pub struct X11Desktop {
    server: RustConnection,
    root: Window,
    window: Window,
    atoms: Atoms,
    keyboard: Keyboard,
    drop_target: DropTarget,
    had_activity: bool,
    is_covered: bool,
    is_minimised: bool,
}

/// The first of the keyboard's layouts. It needs no window.
pub fn first_layout() -> Option<KeyboardLayout> {
    Some(Keyboard::new(&x11rb::connect(None).ok()?.0)?.first_layout())
}

impl X11Desktop {
    pub fn attach() -> Option<Self> {
        let (server, screen) = x11rb::connect(None).ok()?;
        let root = server.setup().roots.get(screen)?.root;
        let atoms = Atoms::new(&server).ok()?.reply().ok()?;
        // A search misses a window that is being put in its frame just then.
        let window = (0..3).find_map(|_| find(&server, root, atoms._NET_WM_NAME))?;
        let keyboard = Keyboard::new(&server)?;
        let input = EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::POINTER_MOTION;
        let sight = EventMask::EXPOSURE | EventMask::VISIBILITY_CHANGE;
        let state = EventMask::STRUCTURE_NOTIFY | EventMask::PROPERTY_CHANGE;
        let mask = input | sight | state | EventMask::FOCUS_CHANGE;
        let attributes = ChangeWindowAttributesAux::new().event_mask(mask);
        server.change_window_attributes(window, &attributes).ok()?;
        for name in [AtomEnum::WM_NAME.into(), atoms._NET_WM_NAME] {
            let (mode, title) = (PropMode::REPLACE, TITLE.as_bytes());
            server.change_property8(mode, window, name, atoms.UTF8_STRING, title).ok()?;
        }
        let drop_target = DropTarget::new(&server, root, window)?;
        // Only one client may select a window's button events, and the close button belongs to
        // the window manager. So take raw ones.
        server.xinput_xi_query_version(2, 2).ok()?.reply().ok()?;
        let buttons = xinput::EventMask {
            deviceid: xinput::Device::ALL_MASTER.into(),
            mask: vec![XIEventMask::RAW_BUTTON_PRESS | XIEventMask::RAW_BUTTON_RELEASE],
        };
        server.xinput_xi_select_events(root, &[buttons]).ok()?.check().ok()?;
        let (had_activity, is_covered, is_minimised) = Default::default();
        Some(Self {
            server,
            root,
            window,
            atoms,
            keyboard,
            drop_target,
            had_activity,
            is_covered,
            is_minimised,
        })
    }

    fn read_events(&mut self) -> Option<()> {
        while let Some(event) = self.server.poll_for_event().ok()? {
            self.had_activity = true;
            if let Event::VisibilityNotify(now) = event {
                self.is_covered = now.state == Visibility::FULLY_OBSCURED;
            }
            self.keyboard.on_event(&self.server, &event);
            self.drop_target.on_event(&self.server, &event);
        }
        self.server.flush().ok()
    }

    /// Minimised, or on another workspace.
    fn query_minimised(&self) -> Option<bool> {
        let Self { server, window, atoms, .. } = self;
        let attributes = server.get_window_attributes(*window).ok()?;
        let state = server.get_property(false, *window, atoms._NET_WM_STATE, AtomEnum::ATOM, 0, 32);
        let state = state.ok()?.reply().ok()?;
        let is_minimised =
            state.value32().into_iter().flatten().any(|it| it == atoms._NET_WM_STATE_HIDDEN);
        Some(is_minimised || attributes.reply().ok()?.map_state != MapState::VIEWABLE)
    }
}

impl Desktop for X11Desktop {
    fn poll(&mut self) -> Option<WindowStatus> {
        self.read_events()?;
        let had_activity = std::mem::take(&mut self.had_activity);
        if had_activity {
            self.is_minimised = self.query_minimised()?;
        }
        Some(WindowStatus { is_hidden: self.is_covered || self.is_minimised, had_activity })
    }

    /// miniquad names a key by its first symbol, knows only ASCII, and composes nothing.
    fn correct_keys(&mut self, _: Vec<KeyInput>) -> Vec<KeyInput> {
        self.read_events();
        self.keyboard.take_inputs()
    }

    fn layout(&self) -> Option<&KeyboardLayout> {
        Some(self.keyboard.layout())
    }

    fn take_dropped_files(&mut self) -> Vec<PathBuf> {
        self.drop_target.take_files()
    }

    fn refresh_interval(&self) -> Option<Duration> {
        let server = &self.server;
        let screens = server.randr_get_screen_resources_current(self.root).ok()?.reply().ok()?;
        let interval = |&display: &u32| {
            let display = server.randr_get_crtc_info(display, screens.config_timestamp).ok()?;
            let id = display.reply().ok()?.mode;
            let mode = screens.modes.iter().find(|mode| mode.id == id)?;
            let dots = u32::from(mode.htotal) * u32::from(mode.vtotal);
            (Duration::from_secs(1) * dots).checked_div(mode.dot_clock).filter(|it| !it.is_zero())
        };
        screens.crtcs.iter().filter_map(interval).min()
    }

    fn work_area(&self) -> Option<Size> {
        let screen = self.server.get_geometry(self.root).ok()?.reply().ok()?;
        Some(Size { width: screen.width, height: screen.height })
    }

    fn set_least_size(&mut self, size: Size) {
        let min_size = Some((size.width.into(), size.height.into()));
        let hints = WmSizeHints { min_size, ..WmSizeHints::new() };
        let _ = hints.set_normal_hints(&self.server, self.window);
    }

    /// miniquad hides the window and shows it again, which loses its place.
    fn set_full_screen(&mut self, is_full_screen: bool) {
        const FROM_AN_APPLICATION: u32 = 1;
        let state = self.atoms._NET_WM_STATE_FULLSCREEN;
        let data = [is_full_screen.into(), state, 0, FROM_AN_APPLICATION, 0];
        let request = ClientMessageEvent::new(32, self.window, self.atoms._NET_WM_STATE, data);
        let manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        let _ = self.server.send_event(false, self.root, manager, request);
    }
}

fn find(server: &RustConnection, window: Window, name: Atom) -> Option<Window> {
    let title = server.get_property(false, window, name, AtomEnum::ANY, 0, 16).ok()?;
    let children = server.query_tree(window).ok()?.reply().ok()?.children;
    // The newest are on top, and a frame may bear the title of the window in it.
    let inner = children.into_iter().rev().find_map(|child| find(server, child, name));
    inner.or((title.reply().ok()?.value == opening_title().as_bytes()).then_some(window))
}

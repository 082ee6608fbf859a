//! Asks the desktop whether the window is visible and whether input is waiting. miniquad reports
//! these only with a frame, or never.

#[cfg(not(target_os = "linux"))]
pub use unsupported::{WindowWatcher, opening_title};
#[cfg(target_os = "linux")]
pub use x11::{WindowWatcher, opening_title};

const TITLE: &str = "Bolo";

#[derive(Clone, Copy, Debug, Default)]
pub struct WindowStatus {
    pub is_hidden: bool,
    /// There was input since the last poll, or the window was uncovered, moved or resized.
    pub had_activity: bool,
}

#[cfg(not(target_os = "linux"))]
mod unsupported {
    pub enum WindowWatcher {}

    pub fn opening_title() -> String {
        super::TITLE.to_owned()
    }

    impl WindowWatcher {
        pub fn start() -> Option<Self> {
            None
        }

        pub fn poll(&mut self) -> Option<super::WindowStatus> {
            match *self {}
        }
    }
}

#[cfg(target_os = "linux")]
mod x11 {
    use x11rb::connection::Connection;
    use x11rb::protocol::Event;
    use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
    use x11rb::protocol::xproto::{
        Atom, AtomEnum, ChangeWindowAttributesAux, ConnectionExt as _, EventMask, MapState,
        PropMode, Visibility, Window,
    };
    use x11rb::rust_connection::RustConnection;
    use x11rb::wrapper::ConnectionExt as _;

    use super::{TITLE, WindowStatus};

    x11rb::atom_manager! {
        Atoms: AtomsCookie {
            _NET_WM_NAME,
            _NET_WM_STATE,
            _NET_WM_STATE_HIDDEN,
            UTF8_STRING,
        }
    }

    /// A second connection to the X server, which receives the same input as miniquad's.
    pub struct WindowWatcher {
        server: RustConnection,
        window: Window,
        atoms: Atoms,
        is_covered: bool,
        is_minimised: bool,
    }

    /// A unique title. miniquad hides the window's id, so the window is found by this title and
    /// then renamed.
    pub fn opening_title() -> String {
        format!("{TITLE} ({})", std::process::id())
    }

    impl WindowWatcher {
        pub fn start() -> Option<Self> {
            let (server, screen) = x11rb::connect(None).ok()?;
            let root = server.setup().roots.get(screen)?.root;
            let atoms = Atoms::new(&server).ok()?.reply().ok()?;
            // A search misses a window that is being put in its frame just then.
            let window = (0..3).find_map(|_| find(&server, root, atoms._NET_WM_NAME))?;
            for name in [AtomEnum::WM_NAME.into(), atoms._NET_WM_NAME] {
                let (mode, title) = (PropMode::REPLACE, TITLE.as_bytes());
                server.change_property8(mode, window, name, atoms.UTF8_STRING, title).ok()?;
            }
            let input = EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::POINTER_MOTION;
            let sight = EventMask::EXPOSURE | EventMask::VISIBILITY_CHANGE;
            let state = EventMask::STRUCTURE_NOTIFY | EventMask::PROPERTY_CHANGE;
            let mask = input | sight | state | EventMask::FOCUS_CHANGE;
            let attributes = ChangeWindowAttributesAux::new().event_mask(mask);
            server.change_window_attributes(window, &attributes).ok()?;
            // Only one client may select a window's button events, and the close button belongs to
            // the window manager. So take raw ones.
            server.xinput_xi_query_version(2, 2).ok()?.reply().ok()?;
            let buttons = xinput::EventMask {
                deviceid: xinput::Device::ALL_MASTER.into(),
                mask: vec![XIEventMask::RAW_BUTTON_PRESS | XIEventMask::RAW_BUTTON_RELEASE],
            };
            server.xinput_xi_select_events(root, &[buttons]).ok()?.check().ok()?;
            Some(Self { server, window, atoms, is_covered: false, is_minimised: false })
        }

        pub fn poll(&mut self) -> Option<WindowStatus> {
            let mut had_activity = false;
            while let Some(event) = self.server.poll_for_event().ok()? {
                had_activity = true;
                if let Event::VisibilityNotify(now) = event {
                    self.is_covered = now.state == Visibility::FULLY_OBSCURED;
                }
            }
            if had_activity {
                self.is_minimised = self.query_minimised()?;
            }
            Some(WindowStatus { is_hidden: self.is_covered || self.is_minimised, had_activity })
        }

        /// Minimised, or on another workspace.
        fn query_minimised(&self) -> Option<bool> {
            let Self { server, window, atoms, .. } = self;
            let attributes = server.get_window_attributes(*window).ok()?;
            let state =
                server.get_property(false, *window, atoms._NET_WM_STATE, AtomEnum::ATOM, 0, 32);
            let state = state.ok()?.reply().ok()?;
            let is_minimised =
                state.value32().into_iter().flatten().any(|it| it == atoms._NET_WM_STATE_HIDDEN);
            Some(is_minimised || attributes.reply().ok()?.map_state != MapState::VIEWABLE)
        }
    }

    fn find(server: &RustConnection, window: Window, name: Atom) -> Option<Window> {
        let title = server.get_property(false, window, name, AtomEnum::ANY, 0, 16).ok()?;
        let children = server.query_tree(window).ok()?.reply().ok()?.children;
        // The newest are on top, and a frame may bear the title of the window in it.
        let inner = children.into_iter().rev().find_map(|child| find(server, child, name));
        inner.or((title.reply().ok()?.value == opening_title().as_bytes()).then_some(window))
    }
}

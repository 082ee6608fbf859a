//! Asks the desktop what miniquad tells only with a frame, or never: whether anyone can see the
//! window, and whether input is waiting.

#[cfg(not(target_os = "linux"))]
pub use elsewhere::{Watch, opening_title};
#[cfg(target_os = "linux")]
pub use x11::{Watch, opening_title};

const TITLE: &str = "Bolo";

#[derive(Clone, Copy, Debug, Default)]
pub struct News {
    pub is_hidden: bool,
    /// There was input since the last look, or the window was uncovered, moved or resized.
    pub is_stirred: bool,
}

#[cfg(not(target_os = "linux"))]
mod elsewhere {
    pub enum Watch {}

    pub fn opening_title() -> String {
        super::TITLE.to_owned()
    }

    impl Watch {
        pub fn start() -> Option<Self> {
            None
        }

        pub fn look(&mut self) -> Option<super::News> {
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

    use super::{News, TITLE};

    x11rb::atom_manager! {
        Atoms: AtomsCookie {
            _NET_WM_NAME,
            _NET_WM_STATE,
            _NET_WM_STATE_HIDDEN,
            UTF8_STRING,
        }
    }

    /// A second connection to the X server, which hears the same input as miniquad's.
    pub struct Watch {
        server: RustConnection,
        window: Window,
        atoms: Atoms,
        is_covered: bool,
        is_put_away: bool,
    }

    /// miniquad keeps the window's id to itself, so the window is found by this, and then renamed.
    pub fn opening_title() -> String {
        format!("{TITLE} ({})", std::process::id())
    }

    impl Watch {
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
            let wishes = ChangeWindowAttributesAux::new().event_mask(mask);
            server.change_window_attributes(window, &wishes).ok()?;
            // Only one client may hear a window's buttons, and the close button is not the window's.
            server.xinput_xi_query_version(2, 2).ok()?.reply().ok()?;
            let buttons = xinput::EventMask {
                deviceid: xinput::Device::ALL_MASTER.into(),
                mask: vec![XIEventMask::RAW_BUTTON_PRESS | XIEventMask::RAW_BUTTON_RELEASE],
            };
            server.xinput_xi_select_events(root, &[buttons]).ok()?.check().ok()?;
            Some(Self { server, window, atoms, is_covered: false, is_put_away: false })
        }

        pub fn look(&mut self) -> Option<News> {
            let mut is_stirred = false;
            while let Some(event) = self.server.poll_for_event().ok()? {
                is_stirred = true;
                if let Event::VisibilityNotify(now) = event {
                    self.is_covered = now.state == Visibility::FULLY_OBSCURED;
                }
            }
            if is_stirred {
                self.is_put_away = self.ask_if_put_away()?;
            }
            Some(News { is_hidden: self.is_covered || self.is_put_away, is_stirred })
        }

        /// Minimised, or on another workspace.
        fn ask_if_put_away(&self) -> Option<bool> {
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

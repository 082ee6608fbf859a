//! Takes files that are dropped on the window, by the XDND protocol.
//!
//! File managers send a list of `file://` addresses, which miniquad takes for paths. So the window
//! names one of this connection's as its proxy, and the protocol's messages come here.

use std::path::PathBuf;

use url::Url;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt as _, CreateWindowAux, EventMask, PropMode,
    Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

const XDND_VERSION: u32 = 5;
/// In words of four bytes. The rest of a longer list is not read.
const MAX_LIST_WORDS: u32 = 16 << 10;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndActionCopy,
        XdndAware,
        XdndDrop,
        XdndFinished,
        XdndPosition,
        XdndProxy,
        XdndSelection,
        XdndStatus,
        UriList: b"text/uri-list",
    }
}

pub struct DropTarget {
    window: Window,
    proxy: Window,
    atoms: Atoms,
    /// The window whose list has been asked for.
    source: Option<Window>,
    files: Vec<PathBuf>,
}

impl DropTarget {
    pub fn new(server: &RustConnection, root: Window, window: Window) -> Option<Self> {
        let (atoms, proxy) = (Atoms::new(server).ok()?.reply().ok()?, server.generate_id().ok()?);
        let (class, plain) = (WindowClass::INPUT_ONLY, CreateWindowAux::new());
        server.create_window(0, proxy, root, 0, 0, 1, 1, 0, class, 0, &plain).ok()?;
        let set = |on, name, kind: AtomEnum, value| {
            server.change_property32(PropMode::REPLACE, on, name, kind, &[value]).ok()
        };
        set(proxy, atoms.XdndAware, AtomEnum::ATOM, XDND_VERSION)?;
        set(proxy, atoms.XdndProxy, AtomEnum::WINDOW, proxy)?;
        set(window, atoms.XdndProxy, AtomEnum::WINDOW, proxy)?;
        Some(Self { window, proxy, atoms, source: None, files: Vec::new() })
    }

    pub fn take_files(&mut self) -> Vec<PathBuf> {
        std::mem::take(&mut self.files)
    }

    pub fn on_event(&mut self, server: &RustConnection, event: &Event) -> Option<()> {
        let (atoms, copy) = (&self.atoms, self.atoms.XdndActionCopy);
        match event {
            Event::ClientMessage(message) if message.type_ == atoms.XdndPosition => {
                let [source, ..] = message.data.as_data32();
                self.tell(server, source, atoms.XdndStatus, [self.window, 1, 0, 0, copy])
            }
            Event::ClientMessage(message) if message.type_ == atoms.XdndDrop => {
                let [source, _, time, ..] = message.data.as_data32();
                let selection = atoms.XdndSelection;
                self.source = Some(source);
                server
                    .convert_selection(self.proxy, selection, atoms.UriList, selection, time)
                    .ok()
                    .map(drop)
            }
            Event::SelectionNotify(notice) if notice.selection == atoms.XdndSelection => {
                let (name, any) = (atoms.XdndSelection, AtomEnum::ANY);
                let list = server.get_property(true, self.proxy, name, any, 0, MAX_LIST_WORDS);
                self.files = paths(&String::from_utf8_lossy(&list.ok()?.reply().ok()?.value));
                let source = self.source.take()?;
                self.tell(server, source, atoms.XdndFinished, [self.window, 1, copy, 0, 0])
            }
            _ => None,
        }
    }

    fn tell(
        &self,
        server: &RustConnection,
        source: Window,
        kind: Atom,
        data: [u32; 5],
    ) -> Option<()> {
        let message = ClientMessageEvent::new(32, source, kind, data);
        server.send_event(false, source, EventMask::NO_EVENT, message).ok().map(drop)
    }
}

fn paths(list: &str) -> Vec<PathBuf> {
    let path = |line: &str| {
        let mut url = Url::parse(line).ok().filter(|url| url.scheme() == "file")?;
        // Some programs name this machine.
        url.set_host(Some("localhost")).ok()?;
        url.to_file_path().ok()
    };
    list.lines().filter_map(path).collect()
}

#[test]
fn a_dropped_list_gives_its_files() {
    let list =
        "# note\r\nfile:///maps/My%20%C3%AEle.map\r\nhttps://example.org/a\r\nfile://den/b.map\r\n";
    assert_eq!(paths(list), ["/maps/My île.map", "/b.map"].map(PathBuf::from));
}

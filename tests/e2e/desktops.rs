//! The window among others: its size, and files that are dropped on it.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt as _, CreateWindowAux, EventMask, PropMode,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use crate::support::desktop::{Desktop, eventually};
use crate::support::player::Player;
use crate::support::{bolo, printed_by};

fn open(desktop: &mut Desktop) -> Player {
    let command = desktop.bolo("ada", "--listen 127.0.0.1:0");
    Player::opens(desktop, "ada", command)
}

#[test]
#[ignore = "needs Xvfb, xdotool, openbox and software GL"]
fn full_screen_gives_back_the_size_and_no_window_is_too_small_to_play_in() {
    let mut desktop = Desktop::of_size(1600, 900);
    let _manager = desktop.manage_windows();
    let mut ada = open(&mut desktop);
    let window = ada.window.clone();
    let resize =
        |size| printed_by(&mut desktop.tool(&format!("xdotool windowsize {window} {size}")));
    resize("1000 600");
    desktop.wait_for_size(&window, (1000, 600));
    ada.presses(&desktop, "F11");
    desktop.wait_for_size(&window, (1600, 900));
    ada.presses(&desktop, "F11");
    desktop.wait_for_size(&window, (1000, 600));
    resize("300 200");
    desktop.wait_for_size(&window, (640, 480));
    ada.quits();
}

/// Does what a file manager does when `list` is dropped on `window`.
fn drop_on(desktop: &Desktop, window: u32, list: &str) {
    let (server, screen) = x11rb::connect(Some(&desktop.name)).unwrap();
    let atom =
        |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let (source, root) = (server.generate_id().unwrap(), server.setup().roots[screen].root);
    let plain = CreateWindowAux::new();
    server
        .create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &plain)
        .unwrap();
    server.set_selection_owner(source, atom("XdndSelection"), 0u32).unwrap();
    let proxy = server.get_property(false, window, atom("XdndProxy"), AtomEnum::WINDOW, 0, 1);
    let target = proxy.unwrap().reply().unwrap().value32().and_then(|mut it| it.next());
    let tell = |kind, data: [u32; 5]| {
        let message = ClientMessageEvent::new(32, window, atom(kind), data);
        server.send_event(false, target.unwrap_or(window), EventMask::NO_EVENT, message).unwrap();
    };
    tell("XdndEnter", [source, 5 << 24, atom("text/uri-list"), 0, 0]);
    tell("XdndPosition", [source, 0, 0, 0, atom("XdndActionCopy")]);
    eventually("the drop", || {
        server.get_input_focus().unwrap().reply().unwrap();
        match server.poll_for_event().unwrap()? {
            Event::ClientMessage(message) if message.type_ == atom("XdndStatus") => {
                assert_eq!(message.data.as_data32()[1] & 1, 1, "the drop is refused");
                tell("XdndDrop", [source, 0, 0, 0, 0]);
            }
            Event::ClientMessage(message) if message.type_ == atom("XdndFinished") => {
                return Some(());
            }
            Event::SelectionRequest(asked) => {
                let (requestor, property, target) = (asked.requestor, asked.property, asked.target);
                server
                    .change_property8(
                        PropMode::REPLACE,
                        requestor,
                        property,
                        target,
                        list.as_bytes(),
                    )
                    .unwrap();
                let (response_type, time, selection) =
                    (SELECTION_NOTIFY_EVENT, asked.time, asked.selection);
                let notice = SelectionNotifyEvent {
                    response_type,
                    sequence: 0,
                    time,
                    requestor,
                    selection,
                    target,
                    property,
                };
                server.send_event(false, requestor, EventMask::NO_EVENT, notice).unwrap();
            }
            _ => {}
        }
        None
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and software GL"]
fn a_recording_that_is_dropped_from_a_file_manager_opens() {
    let mut desktop = Desktop::start();
    let file = desktop.home("a game.bolorec");
    printed_by(bolo("match --seed 1 --time-limit 10s --record").arg(&file));
    let mut ada = open(&mut desktop);
    let list = format!("file://{}\r\n", file.display()).replace(' ', "%20");
    drop_on(&desktop, ada.window.parse().unwrap(), &list);
    ada.sees("replay").quits();
}

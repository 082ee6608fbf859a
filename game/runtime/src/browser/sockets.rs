//! A station's connections, as WebSockets.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use futures_channel::mpsc::{self, UnboundedReceiver, UnboundedSender};
use futures_util::StreamExt;
use ringnet::endpoint::{Action, LinkId};
use wasm_bindgen::prelude::{Closure, JsCast, JsValue};
use web_sys::{BinaryType, MessageEvent, Url, WebSocket};

/// Stands for the station that served this page, whose address may be a name, or a proxy's. Any
/// other port at this IP address is on the same host.
pub const PAGE_STATION: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 1);
/// Half of the most that a station takes.
const MOST_MESSAGE_BYTES: usize = 32 * 1024;

/// Bytes from a link, or `None` when it has closed.
type Read = (LinkId, Option<Vec<u8>>);

enum SocketEvent {
    Opened(LinkId),
    Read(Read),
}

/// Dropping it closes the socket, once what was sent has gone.
struct Socket {
    socket: WebSocket,
    /// What waits for the socket to open.
    unsent: Vec<u8>,
    _handlers: [Closure<dyn Fn(JsValue)>; 3],
}

pub(super) struct Sockets {
    open: BTreeMap<LinkId, Socket>,
    sender: UnboundedSender<SocketEvent>,
    events: UnboundedReceiver<SocketEvent>,
}

impl Sockets {
    pub fn new() -> Self {
        let (sender, events) = mpsc::unbounded();
        Self { open: BTreeMap::new(), sender, events }
    }

    /// A station other than the page's own takes only a socket that has the ring's `ticket`.
    pub fn perform(&mut self, action: Action, ticket: impl FnOnce() -> Option<String>) {
        match action {
            Action::Dial(link, addr) => {
                match url(addr, ticket).and_then(|url| Socket::open(&url, link, &self.sender)) {
                    Ok(socket) => drop(self.open.insert(link, socket)),
                    // As when a page on HTTPS calls a station that has no proxy.
                    Err(_) => drop(self.sender.unbounded_send(SocketEvent::Read((link, None)))),
                }
            }
            Action::Send(link, bytes) => {
                if let Some(socket) = self.open.get_mut(&link) {
                    socket.unsent.extend(bytes);
                    socket.flush();
                }
            }
            Action::Close(link) => drop(self.open.remove(&link)),
        }
    }

    /// It is safe to cancel.
    pub async fn next(&mut self) -> Read {
        loop {
            match self.events.next().await {
                Some(SocketEvent::Read(read)) => return read,
                Some(SocketEvent::Opened(link)) => {
                    self.open.get_mut(&link).into_iter().for_each(Socket::flush)
                }
                None => std::future::pending().await,
            }
        }
    }
}

impl Socket {
    fn open(
        url: &str,
        link: LinkId,
        events: &UnboundedSender<SocketEvent>,
    ) -> Result<Self, JsValue> {
        let socket = WebSocket::new(url)?;
        socket.set_binary_type(BinaryType::Arraybuffer);
        let handler = |read: fn(LinkId, JsValue) -> SocketEvent| {
            let events = events.clone();
            Closure::<dyn Fn(_)>::new(move |event| drop(events.unbounded_send(read(link, event))))
        };
        let on_open = handler(|link, _| SocketEvent::Opened(link));
        let on_close = handler(|link, _| SocketEvent::Read((link, None)));
        let on_message = handler(|link, event| {
            let data =
                event.unchecked_into::<MessageEvent>().data().dyn_into::<js_sys::ArrayBuffer>();
            SocketEvent::Read((link, data.ok().map(|data| js_sys::Uint8Array::new(&data).to_vec())))
        });
        socket.set_onopen(Some(on_open.as_ref().unchecked_ref()));
        socket.set_onclose(Some(on_close.as_ref().unchecked_ref()));
        socket.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        Ok(Self { socket, unsent: Vec::new(), _handlers: [on_open, on_close, on_message] })
    }

    fn flush(&mut self) {
        if self.socket.ready_state() == WebSocket::OPEN {
            for message in std::mem::take(&mut self.unsent).chunks(MOST_MESSAGE_BYTES) {
                // A socket that has failed says so by closing.
                let _ = self.socket.send_with_u8_array(message);
            }
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.socket.set_onopen(None);
        self.socket.set_onclose(None);
        self.socket.set_onmessage(None);
        let _ = self.socket.close();
    }
}

fn url(addr: SocketAddr, ticket: impl FnOnce() -> Option<String>) -> Result<String, JsValue> {
    let page = web_sys::window().ok_or(JsValue::NULL)?.location();
    let host = match addr {
        PAGE_STATION => {
            let url = Url::new_with_base("play/socket", &page.href()?)?;
            url.set_protocol(if page.protocol()? == "https:" { "wss:" } else { "ws:" });
            return Ok(url.href());
        }
        _ if addr.ip().is_unspecified() => format!("{}:{}", page.hostname()?, addr.port()),
        _ => addr.to_string(),
    };
    Ok(format!("ws://{host}/play/socket?ticket={}", ticket().unwrap_or_default()))
}

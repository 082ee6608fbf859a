//! WebSockets to a station's `/play/socket`, as a page would open them.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::thread;

use tungstenite::client::IntoClientRequest;
use tungstenite::protocol::Role;
use tungstenite::{HandshakeError, Message, WebSocket};

/// Fails with the status that it is refused with.
pub fn open(
    page: &str,
    query: &str,
    headers: &[(&'static str, String)],
) -> Result<WebSocket<TcpStream>, u16> {
    let mut request = format!("ws://{page}/play/socket{query}").into_client_request().unwrap();
    for (name, value) in headers {
        request.headers_mut().insert(*name, value.parse().unwrap());
    }
    let stream = TcpStream::connect(page).unwrap();
    stream.set_nodelay(true).unwrap();
    match tungstenite::client(request, stream) {
        Ok((socket, _)) => Ok(socket),
        Err(HandshakeError::Failure(tungstenite::Error::Http(reply))) => {
            Err(reply.status().as_u16())
        }
        Err(error) => panic!("{error}"),
    }
}

pub fn own_origin(page: &str) -> (&'static str, String) {
    ("origin", format!("http://{page}"))
}

/// An address at which `bolo join` gets a WebSocket to the station of `page`, in place of TCP.
pub fn bridge(page: &str, headers: &[(&'static str, String)]) -> String {
    let (listener, page, headers) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), page.to_owned(), headers.to_vec());
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        for mut caller in listener.incoming().map_while(Result::ok) {
            let mut down = open(&page, "", &headers).unwrap();
            let mut up =
                WebSocket::from_raw_socket(down.get_ref().try_clone().unwrap(), Role::Client, None);
            let mut from_caller = caller.try_clone().unwrap();
            caller.set_nodelay(true).unwrap();
            thread::spawn(move || {
                let mut buffer = [0; 4096];
                while let Ok(length @ 1..) = from_caller.read(&mut buffer)
                    && up.send(Message::binary(buffer[..length].to_vec())).is_ok()
                {}
                let _ = up.get_ref().shutdown(Shutdown::Both);
            });
            thread::spawn(move || {
                while let Ok(Message::Binary(bytes)) = down.read()
                    && caller.write_all(&bytes).is_ok()
                {}
                let _ = caller.shutdown(Shutdown::Write);
            });
        }
    });
    address
}

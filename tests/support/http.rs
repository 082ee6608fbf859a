//! Just enough HTTP for the monitor's page and for ChromeDriver, on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use serde_json::Value;

use super::station::{PATIENCE, Station};

pub struct Reply {
    pub status: u16,
    /// In lower case.
    pub headers: String,
    pub body: BufReader<TcpStream>,
}

/// Waits for a monitor that has just been started to be ready, and gives its page's address.
#[track_caller]
pub fn address_of(monitor: &mut Station) -> String {
    while monitor.heard("listening").len() < 2 || monitor.heard("ready").is_empty() {
        monitor.next("status");
    }
    let told =
        |key| monitor.heard("listening").iter().find_map(|it| it[key].as_str()).unwrap().to_owned();
    let (ring, page) = (told("addr"), told("http"));
    monitor.addr = ring;
    page
}

/// Sends a request such as `GET /`, and reads as far as the reply's body.
#[track_caller]
pub fn ask(address: &str, request: &str, content: &str) -> Reply {
    ask_with(address, request, "", content)
}

/// The same with `more` lines of headers.
#[track_caller]
pub fn ask_with(address: &str, request: &str, more: &str, content: &str) -> Reply {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    let headers = format!("Host: {address}\r\n{more}Content-Length: {}\r\n", content.len());
    stream.write_all(format!("{request} HTTP/1.1\r\n{headers}\r\n{content}").as_bytes()).unwrap();
    let (mut body, mut headers) = (BufReader::new(stream), String::new());
    while body.read_line(&mut headers).unwrap() > "\r\n".len() {}
    let status = headers.split(' ').nth(1).unwrap().parse().unwrap();
    Reply { status, headers: headers.to_lowercase(), body }
}

#[track_caller]
pub fn get(address: &str, path: &str) -> Reply {
    ask(address, &format!("GET {path}"), "")
}

impl Reply {
    pub fn text(self) -> String {
        let length = self.headers.lines().find_map(|line| line.strip_prefix("content-length:"));
        std::io::read_to_string(self.body.take(length.unwrap().trim().parse().unwrap())).unwrap()
    }

    pub fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    /// The data of the next server-sent event of this name.
    #[track_caller]
    pub fn event(&mut self, name: &str) -> Value {
        let mut lines = self.body.by_ref().lines().map(Result::unwrap);
        lines.find(|line| line.strip_prefix("event: ") == Some(name)).unwrap();
        serde_json::from_str(lines.next().unwrap().strip_prefix("data: ").unwrap()).unwrap()
    }
}

//! Where a web request comes from, as far as that can be trusted.

use std::net::IpAddr;

use axum::http::{HeaderMap, header};
use bolo_runtime::is_on_own_network;

const PROXY_HEADERS: [&str; 6] =
    ["forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"];
/// Endings that nobody can register, so that no stranger's site has one.
const LOCAL_DOMAINS: [&str; 5] = [".home.arpa", ".internal", ".lan", ".local", ".localhost"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Caller {
    pub ip: IpAddr,
    /// Anyone may be behind a proxy, whatever its own address.
    pub is_proxied: bool,
    /// It asked for a name that any site could point here, to have a visitor's browser call for it.
    pub used_public_name: bool,
}

impl Caller {
    pub fn of(peer: IpAddr, headers: &HeaderMap) -> Self {
        // This server has no TLS, so a page on HTTPS has come through something that has.
        let is_https = text(headers, header::ORIGIN).starts_with("https:");
        let is_host_rewritten = text(headers, "sec-fetch-site") == "same-origin"
            && headers.contains_key(header::ORIGIN)
            && !text(headers, header::ORIGIN).ends_with(text(headers, header::HOST));
        // The last address is the one that the proxy saw. It only tells guessers of a password apart.
        let forwarded = text(headers, "x-forwarded-for")
            .rsplit(',')
            .next()
            .and_then(|it| it.trim().parse().ok());
        Self {
            ip: forwarded.filter(|_| is_on_own_network(peer)).unwrap_or(peer),
            is_proxied: is_https
                || is_host_rewritten
                || PROXY_HEADERS.iter().any(|&name| headers.contains_key(name)),
            used_public_name: is_public_name(text(headers, header::HOST)),
        }
    }

    pub fn is_outside(self) -> bool {
        self.is_proxied || self.used_public_name || !is_on_own_network(self.ip)
    }
}

/// Whether the page that made a request came from the address that it is calling.
pub(super) fn is_same_origin(headers: &HeaderMap) -> bool {
    let Some((_, origin)) = text(headers, header::ORIGIN).split_once("://") else { return false };
    let hosts = [text(headers, header::HOST), text(headers, "x-forwarded-host")];
    // Only a browser can set this, and no proxy's rewriting of the host changes it.
    text(headers, "sec-fetch-site") == "same-origin"
        || hosts.iter().any(|host| !host.is_empty() && host.eq_ignore_ascii_case(origin))
}

fn text(headers: &HeaderMap, name: impl header::AsHeaderName) -> &str {
    let last = headers.get_all(name).into_iter().next_back();
    last.and_then(|value| value.to_str().ok()).unwrap_or_default()
}

fn is_public_name(host: &str) -> bool {
    let name = host.split(':').next().unwrap_or_default().to_ascii_lowercase();
    let is_local = LOCAL_DOMAINS.iter().any(|domain| name.ends_with(domain));
    name.contains('.') && name.parse::<IpAddr>().is_err() && !is_local
}

#[cfg(test)]
mod tests {
    use super::*;

    fn headers(lines: &[&'static str]) -> HeaderMap {
        let pair = |line: &&'static str| line.split_once(": ").unwrap();
        lines
            .iter()
            .map(pair)
            .map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()))
            .collect()
    }

    #[test]
    fn a_proxy_or_a_public_name_makes_a_near_caller_an_outsider() {
        let is_outside = |line| Caller::of([127, 0, 0, 1].into(), &headers(&[line])).is_outside();
        for near in ["host: 192.168.1.5:80", "host: [::1]:80", "host: den", "host: Den.Local:80"] {
            assert!(!is_outside(near), "{near}");
        }
        for far in [
            "x-forwarded-for: 10.0.0.1",
            "via: 1.1 a",
            "origin: https://den",
            "host: rebound.example:80",
        ] {
            assert!(is_outside(far), "{far}");
        }
    }

    #[test]
    fn only_a_near_proxy_is_believed_about_its_caller() {
        let forwarded = headers(&["x-forwarded-for: 10.0.0.1, 198.51.100.7"]);
        let ip = |peer: [u8; 4]| Caller::of(peer.into(), &forwarded).ip.to_string();
        assert_eq!([ip([127, 0, 0, 1]), ip([203, 0, 113, 5])], ["198.51.100.7", "203.0.113.5"]);
    }

    #[test]
    fn another_site_or_port_is_another_origin() {
        let is_same = |origin| is_same_origin(&headers(&["host: den:80", origin]));
        assert!(is_same("origin: http://den:80"));
        for other in [
            "origin: http://den:81",
            "origin: http://evil",
            "origin: null",
            "origin: http://",
            "a: b",
        ] {
            assert!(!is_same(other), "{other}");
        }
    }
}

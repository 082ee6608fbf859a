//! Network addresses as people type them.

use std::net::{SocketAddr, ToSocketAddrs};

use anyhow::{Context, Result, ensure};

use crate::DEFAULT_PORT;

/// Looks up a name or an address, with or without a port.
pub fn resolve(typed: &str) -> Result<Vec<SocketAddr>> {
    let look_up = || -> Result<_> { Ok(split(typed)?.to_socket_addrs()?.collect()) };
    look_up().with_context(|| format!("cannot use the address \"{typed}\""))
}

fn split(typed: &str) -> Result<(&str, u16)> {
    let (host, port) = match typed.rsplit_once(':') {
        // In an IPv6 address with no brackets, the last colon does not begin a port.
        Some((host, port)) if host.ends_with(']') || !host.contains(':') => {
            (host, port.parse().ok().context("its port is not a number from 0 to 65535")?)
        }
        _ => (typed, DEFAULT_PORT),
    };
    // The system would take a bare port for an IPv4 address written as one number.
    ensure!(!host.bytes().all(|byte| byte.is_ascii_digit()), "it has no host, as in HOST:PORT");
    Ok((host.trim_matches(['[', ']']), port))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_port_is_optional() {
        for host in ["tank.example", "192.0.2.7"] {
            assert_eq!(split(host).unwrap(), (host, 50000));
            assert_eq!(split(&format!("{host}:7")).unwrap(), (host, 7));
        }
        for (typed, port) in [("::1", 50000), ("[::1]", 50000), ("[::1]:7", 7)] {
            assert_eq!(split(typed).unwrap(), ("::1", port));
        }
    }

    #[test]
    fn a_missing_host_or_a_bad_port_is_refused() {
        for typed in ["", "50001", ":50001", "localhost:", "localhost:65536", "[::1]:x"] {
            assert!(split(typed).is_err(), "{typed}");
        }
    }
}

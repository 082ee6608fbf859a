//! Network addresses as people type them.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

use anyhow::{Context, Result, ensure};

use crate::{DEFAULT_PORT, InviteCode, StartMode};

/// How to join at what a player has typed, which is an address or an invite code.
pub fn joining(typed: &str) -> Result<StartMode> {
    Ok(match InviteCode::is_meant(typed) {
        true => StartMode::Invited(typed.parse()?),
        false => StartMode::Join(resolve(typed)?),
    })
}

/// Looks up a name or an address, with or without a port.
pub fn resolve(typed: &str) -> Result<Vec<SocketAddr>> {
    let look_up = || -> Result<_> { Ok(split(typed)?.to_socket_addrs()?.collect()) };
    look_up().with_context(|| format!("cannot use the address \"{typed}\""))
}

/// What others can type to reach a socket of this machine, the likeliest first.
pub fn reachable_at(listening: SocketAddr) -> Vec<SocketAddr> {
    if !listening.ip().is_unspecified() {
        return vec![listening];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable =
        interfaces.iter().filter(|it| it.ip().is_ipv4() && (it.is_oper_up() || it.is_loopback()));
    let mut ips: Vec<_> = usable.map(|it| it.ip()).collect();
    // Home networks are mostly 192.168; containers and tunnels seldom are.
    let is_homely = |ip: &IpAddr| matches!(ip, IpAddr::V4(ip) if ip.octets()[..2] == [192, 168]);
    ips.sort_by_key(|ip| (ip.is_loopback(), !is_homely(ip)));
    ips.into_iter().map(|ip| SocketAddr::new(ip, listening.port())).collect()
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
    fn a_socket_on_every_interface_is_reached_at_real_addresses() {
        let one = "192.0.2.7:7".parse().unwrap();
        assert_eq!(reachable_at(one), [one]);
        let all = reachable_at("[::]:7".parse().unwrap());
        assert!(all.iter().all(|it| it.port() == 7 && !it.ip().is_unspecified()));
        assert!(all.last().unwrap().ip().is_loopback());
    }

    #[test]
    fn a_missing_host_or_a_bad_port_is_refused() {
        for typed in ["", "50001", ":50001", "localhost:", "localhost:65536", "[::1]:x"] {
            assert!(split(typed).is_err(), "{typed}");
        }
    }
}

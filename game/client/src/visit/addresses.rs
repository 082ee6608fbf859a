//! What friends type to join this station.

use std::net::{IpAddr, SocketAddr};

/// The likeliest first.
pub fn to_type(listening: SocketAddr) -> Vec<String> {
    if !listening.ip().is_unspecified() {
        return vec![listening.to_string()];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable =
        interfaces.iter().filter(|it| it.ip().is_ipv4() && (it.is_oper_up() || it.is_loopback()));
    let mut ips: Vec<_> = usable.map(|it| it.ip()).collect();
    // Home networks are mostly 192.168; containers and tunnels seldom are.
    let is_homely = |ip: &IpAddr| matches!(ip, IpAddr::V4(ip) if ip.octets()[..2] == [192, 168]);
    ips.sort_by_key(|ip| (ip.is_loopback(), !is_homely(ip)));
    ips.into_iter().map(|ip| SocketAddr::new(ip, listening.port()).to_string()).collect()
}

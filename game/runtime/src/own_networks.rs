//! The addresses that a game with no password takes newcomers from, unless it is public.

use std::net::{IpAddr, Ipv4Addr};
use std::time::{Duration, Instant};

use if_addrs::IfAddr;
use parking_lot::Mutex;

/// RFC 6598's range, which VPNs such as Tailscale use.
const SHARED_RANGE: Subnet =
    Subnet { ip: IpAddr::V4(Ipv4Addr::new(100, 64, 0, 0)), prefix_bits: 10 };
/// A shorter prefix is no local network. A missing netmask is reported as 0, which would match all.
const SHORTEST_PREFIX_BITS: u8 = 8;
/// The size of an IPv6 LAN. DHCPv6 gives a machine on one a /128.
const IPV6_LAN_PREFIX_BITS: u8 = 64;
/// Interfaces come and go during a game, but a flood of calls must not list them for each.
const LISTING_LIFETIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
struct Subnet {
    ip: IpAddr,
    prefix_bits: u8,
}

impl Subnet {
    fn of_interface(ip: IpAddr, prefix_bits: u8) -> Self {
        let prefix_bits = match ip {
            _ if prefix_bits < SHORTEST_PREFIX_BITS => u8::MAX,
            IpAddr::V4(_) => prefix_bits,
            IpAddr::V6(_) => prefix_bits.min(IPV6_LAN_PREFIX_BITS),
        };
        Self { ip, prefix_bits }
    }

    fn contains(self, other: IpAddr) -> bool {
        let equal_bits = match (self.ip, other) {
            (IpAddr::V4(ip), IpAddr::V4(other)) => (ip.to_bits() ^ other.to_bits()).leading_zeros(),
            (IpAddr::V6(ip), IpAddr::V6(other)) => (ip.to_bits() ^ other.to_bits()).leading_zeros(),
            _ => return false,
        };
        self.ip == other || equal_bits >= self.prefix_bits.into()
    }
}

/// Whether `ip` is loopback, in a private or VPN range, or in the subnet of one of this machine's
/// interfaces.
pub fn is_on_own_network(ip: IpAddr) -> bool {
    static LISTED: Mutex<Option<(Instant, Vec<Subnet>)>> = Mutex::new(None);
    let ip = ip.to_canonical();
    if is_private(ip) {
        return true;
    }
    let mut listed = LISTED.lock();
    listed.take_if(|(at, _)| at.elapsed() > LISTING_LIFETIME);
    let (_, subnets) = listed.get_or_insert_with(|| (Instant::now(), interface_subnets()));
    subnets.iter().any(|subnet| subnet.contains(ip))
}

/// Whether the internet does not route it.
fn is_private(ip: IpAddr) -> bool {
    let is_in_private_range = match ip {
        IpAddr::V4(ip) => ip.is_private() || ip.is_link_local(),
        IpAddr::V6(ip) => ip.is_unique_local() || ip.is_unicast_link_local(),
    };
    is_in_private_range || ip.is_loopback() || SHARED_RANGE.contains(ip)
}

fn interface_subnets() -> Vec<Subnet> {
    let subnet = |interface: if_addrs::Interface| match interface.addr {
        IfAddr::V4(addr) => Subnet::of_interface(addr.ip.into(), addr.prefixlen),
        IfAddr::V6(addr) => Subnet::of_interface(addr.ip.into(), addr.prefixlen),
    };
    if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(subnet).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ip(text: &str) -> IpAddr {
        text.parse().unwrap()
    }

    #[test]
    fn the_private_ranges_end_where_they_should() {
        let inside = "127.0.0.2 10.255.255.255 172.16.0.0 172.31.255.255 192.168.0.1 169.254.1.1 \
            100.64.0.0 100.127.255.255 ::1 fc00:: fdff::1 fe80::1 ::ffff:192.168.0.1";
        let outside = "11.0.0.0 172.15.255.255 172.32.0.0 192.169.0.0 100.63.255.255 100.128.0.0 \
            203.0.113.5 0.0.0.0 2001:db8::1 fe00::1 ::";
        for text in inside.split(' ') {
            assert!(is_on_own_network(ip(text)), "{text}");
        }
        for text in outside.split(' ') {
            assert!(!is_private(ip(text)), "{text}");
        }
    }

    #[test]
    fn an_interface_gives_its_subnet_and_never_the_whole_internet() {
        for (address, prefix_bits, inside, outside) in [
            ("192.0.2.130", 25, "192.0.2.255", "192.0.2.127"),
            ("192.0.2.1", 32, "192.0.2.1", "192.0.2.0"),
            ("192.0.2.1", 0, "192.0.2.1", "192.0.2.2"),
            ("192.0.2.1", 24, "192.0.2.2", "c000:201::"),
            ("2001:db8:0:1::1", 128, "2001:db8:0:1:ffff::", "2001:db8:0:2::1"),
            ("2001:db8::1", 48, "2001:db8:0:2::1", "2001:db8:1::1"),
            ("2001:db8::1", 0, "2001:db8::1", "2001:db8::2"),
        ] {
            let subnet = Subnet::of_interface(ip(address), prefix_bits);
            let found = (subnet.contains(ip(inside)), subnet.contains(ip(outside)));
            assert_eq!(found, (true, false), "{address}/{prefix_bits}");
        }
    }
}

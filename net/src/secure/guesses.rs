//! How many guesses at a secret a station takes, from one address and from all.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::Duration;

const EACH_ADDRESS: RateLimit = RateLimit { at_once: 5, then_every: Duration::from_secs(12) };
const OVERALL: RateLimit = RateLimit { at_once: 30, then_every: Duration::from_secs(2) };

struct RateLimit {
    at_once: u32,
    then_every: Duration,
}

impl RateLimit {
    /// When the allowance will be whole again after one more guess, if there is one left.
    fn spend(&self, whole_at: Duration, now: Duration) -> Option<Duration> {
        let whole_at = whole_at.max(now) + self.then_every;
        (whole_at <= now + self.at_once * self.then_every).then_some(whole_at)
    }
}

/// Where a call comes from: inside the station's own networks, or outside them. The two have
/// separate overall allowances, so that guessers on the internet cannot keep a LAN out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    Inside(IpAddr),
    Outside(IpAddr),
}

impl Origin {
    /// One IPv6 machine can call from any address of its /64, so those count as one.
    pub fn outside(ip: IpAddr) -> Self {
        Self::Outside(match ip {
            IpAddr::V4(_) => ip,
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        })
    }

    pub fn is_outside(self) -> bool {
        matches!(self, Self::Outside(_))
    }
}

/// Which allowance has run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GuessLimit {
    Address,
    Overall,
}

/// Rate limits on guesses. Each time is when that allowance will be whole again.
#[derive(Debug, Default)]
pub(crate) struct GuessLimiter {
    /// Only a guess that is taken adds to this, so the overall allowance keeps it small.
    by_address: BTreeMap<Origin, Duration>,
    all_inside: Duration,
    all_outside: Duration,
}

impl GuessLimiter {
    /// Counts a guess before it is answered, since the caller need not say how it went.
    pub fn take(&mut self, now: Duration, from: Origin) -> Result<(), GuessLimit> {
        self.by_address.retain(|_, whole_at| *whole_at > now);
        let theirs = self.by_address.get(&from).copied().unwrap_or_default();
        let theirs = EACH_ADDRESS.spend(theirs, now).ok_or(GuessLimit::Address)?;
        let overall = self.overall(from);
        *overall = OVERALL.spend(*overall, now).ok_or(GuessLimit::Overall)?;
        self.by_address.insert(from, theirs);
        Ok(())
    }

    /// A guess that was taken has proved right.
    pub fn refund(&mut self, from: Origin) {
        let overall = self.overall(from);
        *overall = overall.saturating_sub(OVERALL.then_every);
        if let Some(whole_at) = self.by_address.get_mut(&from) {
            *whole_at = whole_at.saturating_sub(EACH_ADDRESS.then_every);
        }
    }

    fn overall(&mut self, from: Origin) -> &mut Duration {
        if from.is_outside() { &mut self.all_outside } else { &mut self.all_inside }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(number: u32) -> Origin {
        Origin::Inside(IpAddr::V4(number.into()))
    }

    /// How many guesses are taken in ten minutes, when one is offered every 100 ms.
    fn taken(guesses: &mut GuessLimiter, from: impl Fn(u32) -> Origin) -> usize {
        let now = |tenth| tenth * Duration::from_millis(100);
        (0..6000).filter(|&tenth| guesses.take(now(tenth), from(tenth)).is_ok()).count()
    }

    #[test]
    fn one_address_gets_five_a_minute_and_uses_up_nobody_elses() {
        let mut guesses = GuessLimiter::default();
        assert_eq!(taken(&mut guesses, |_| address(1)), 4 + 50);
        let now = Duration::from_secs(599);
        assert_eq!(guesses.take(now, address(1)), Err(GuessLimit::Address));
        assert_eq!(guesses.take(now, address(2)), Ok(()));
    }

    #[test]
    fn any_number_of_addresses_get_thirty_a_minute_and_are_not_hoarded() {
        let mut guesses = GuessLimiter::default();
        assert_eq!(taken(&mut guesses, address), 29 + 300);
        assert_eq!(guesses.take(Duration::from_secs(599), address(0)), Err(GuessLimit::Overall));
        assert!(guesses.by_address.len() <= 6);
    }

    #[test]
    fn outsiders_use_up_none_of_the_insiders_guesses() {
        let (mut guesses, now) = (GuessLimiter::default(), Duration::from_secs(599));
        let outsider = |number: u32| Origin::outside(IpAddr::V4(number.into()));
        assert_eq!(taken(&mut guesses, outsider), 29 + 300);
        assert_eq!(guesses.take(now, outsider(0)), Err(GuessLimit::Overall));
        assert_eq!(guesses.take(now, address(0)), Ok(()));
    }

    #[test]
    fn an_outsiders_whole_ipv6_subnet_is_one_address() {
        let outsider =
            |n: u32| Origin::outside(Ipv6Addr::new(0x2001, 0xdb8, 0, 1, n as u16, 0, 0, 1).into());
        assert_eq!(taken(&mut GuessLimiter::default(), outsider), 4 + 50);
    }

    #[test]
    fn a_right_guess_costs_nothing_and_clears_no_wrong_ones() {
        let (mut guesses, now) = (GuessLimiter::default(), Duration::ZERO);
        for _ in 0..4 {
            guesses.take(now, address(1)).unwrap();
        }
        for _ in 0..100 {
            guesses.take(now, address(1)).unwrap();
            guesses.refund(address(1));
        }
        assert_eq!(
            [(); 2].map(|()| guesses.take(now, address(1))),
            [Ok(()), Err(GuessLimit::Address)]
        );
    }
}

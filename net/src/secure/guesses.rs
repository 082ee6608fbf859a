//! How many guesses at the password a station takes, from one address and from all.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Duration;

const EACH_ADDRESS: Allowance = Allowance { at_once: 5, then_every: Duration::from_secs(12) };
const OVERALL: Allowance = Allowance { at_once: 30, then_every: Duration::from_secs(2) };

struct Allowance {
    at_once: u32,
    then_every: Duration,
}

impl Allowance {
    /// When the allowance will be whole again after one more guess, if there is one left.
    fn spend(&self, whole_at: Duration, now: Duration) -> Option<Duration> {
        let whole_at = whole_at.max(now) + self.then_every;
        (whole_at <= now + self.at_once * self.then_every).then_some(whole_at)
    }
}

/// Which allowance has run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spent {
    Address,
    Overall,
}

/// When each allowance will be whole again.
#[derive(Debug, Default)]
pub(crate) struct Guesses {
    /// Only a guess that is taken adds to this, so the overall allowance keeps it small.
    by_address: BTreeMap<IpAddr, Duration>,
    overall: Duration,
}

impl Guesses {
    /// Counts a guess before it is answered, since the caller need not say how it went.
    pub fn take(&mut self, now: Duration, from: IpAddr) -> Result<(), Spent> {
        self.by_address.retain(|_, whole_at| *whole_at > now);
        let theirs = self.by_address.get(&from).copied().unwrap_or_default();
        let theirs = EACH_ADDRESS.spend(theirs, now).ok_or(Spent::Address)?;
        self.overall = OVERALL.spend(self.overall, now).ok_or(Spent::Overall)?;
        self.by_address.insert(from, theirs);
        Ok(())
    }

    /// A guess that was taken has proved right.
    pub fn refund(&mut self, from: IpAddr) {
        self.overall = self.overall.saturating_sub(OVERALL.then_every);
        if let Some(whole_at) = self.by_address.get_mut(&from) {
            *whole_at = whole_at.saturating_sub(EACH_ADDRESS.then_every);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(number: u32) -> IpAddr {
        IpAddr::V4(number.into())
    }

    /// How many guesses are taken in ten minutes, when one is offered every 100 ms.
    fn taken(guesses: &mut Guesses, from: impl Fn(u32) -> IpAddr) -> usize {
        let now = |tenth| tenth * Duration::from_millis(100);
        (0..6000).filter(|&tenth| guesses.take(now(tenth), from(tenth)).is_ok()).count()
    }

    #[test]
    fn one_address_gets_five_a_minute_and_uses_up_nobody_elses() {
        let mut guesses = Guesses::default();
        assert_eq!(taken(&mut guesses, |_| address(1)), 4 + 50);
        let now = Duration::from_secs(599);
        assert_eq!(guesses.take(now, address(1)), Err(Spent::Address));
        assert_eq!(guesses.take(now, address(2)), Ok(()));
    }

    #[test]
    fn any_number_of_addresses_get_thirty_a_minute_and_are_not_hoarded() {
        let mut guesses = Guesses::default();
        assert_eq!(taken(&mut guesses, address), 29 + 300);
        assert_eq!(guesses.take(Duration::from_secs(599), address(0)), Err(Spent::Overall));
        assert!(guesses.by_address.len() <= 6);
    }

    #[test]
    fn a_right_guess_costs_nothing_and_clears_no_wrong_ones() {
        let (mut guesses, now) = (Guesses::default(), Duration::ZERO);
        (0..4).for_each(|_| guesses.take(now, address(1)).unwrap());
        for _ in 0..100 {
            guesses.take(now, address(1)).unwrap();
            guesses.refund(address(1));
        }
        assert_eq!([(); 2].map(|()| guesses.take(now, address(1))), [Ok(()), Err(Spent::Address)]);
    }
}

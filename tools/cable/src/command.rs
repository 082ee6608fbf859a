//! What can be done to the cables, as it is typed.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CommandError {
    #[error("the commands are {}", CableCommand::SUMMARY)]
    UnknownCommand,
    #[error("a port is given by its place in the list, from 1")]
    PortNumber,
    #[error("there is no port {port}: they are numbered from 1 to {ports}")]
    NoSuchPort { port: PortNumber, ports: usize },
    #[error("a rate of errors is from 0 to 1, such as 1e-5")]
    ErrorRate,
    #[error("a cut is PORT@WHEN+LENGTH, such as 2@10s+5s")]
    Cut,
}

/// A port's place in the ring, which is typed and shown from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PortNumber(pub(crate) usize);

impl FromStr for PortNumber {
    type Err = CommandError;

    fn from_str(typed: &str) -> Result<Self, CommandError> {
        let index = typed.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        index.map(Self).ok_or(CommandError::PortNumber)
    }
}

impl fmt::Display for PortNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 + 1).fmt(f)
    }
}

/// The chance that any one bit is flipped.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ErrorRate(pub(crate) f64);

impl FromStr for ErrorRate {
    type Err = CommandError;

    fn from_str(typed: &str) -> Result<Self, CommandError> {
        let rate = typed.parse().ok().filter(|rate| (0.0..=1.0).contains(rate));
        rate.map(Self).ok_or(CommandError::ErrorRate)
    }
}

/// A time for which the wire out of a port is to be cut.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cut {
    pub(crate) port: PortNumber,
    pub(crate) during: Range<Duration>,
}

impl FromStr for Cut {
    type Err = CommandError;

    fn from_str(typed: &str) -> Result<Self, CommandError> {
        let time = |typed| humantime::parse_duration(typed).map_err(|_| CommandError::Cut);
        let (port, times) = typed.split_once('@').ok_or(CommandError::Cut)?;
        let (start, length) = times.split_once('+').ok_or(CommandError::Cut)?;
        let start = time(start)?;
        Ok(Self { port: port.parse()?, during: start..start.saturating_add(time(length)?) })
    }
}

/// A change to the cabling. It displays as the state that results.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CableCommand {
    Cut(PortNumber),
    Mend(PortNumber),
    Bypass(PortNumber),
    Insert(PortNumber),
    Unplug(PortNumber),
    Plug(PortNumber),
    Noise(ErrorRate),
}

impl CableCommand {
    pub const SUMMARY: &str = "cut N, mend N, bypass N, insert N, unplug N, plug N and noise RATE";
}

impl FromStr for CableCommand {
    type Err = CommandError;

    fn from_str(typed: &str) -> Result<Self, CommandError> {
        match Vec::from_iter(typed.to_lowercase().split_whitespace())[..] {
            ["cut", port] => port.parse().map(Self::Cut),
            ["mend", port] => port.parse().map(Self::Mend),
            ["bypass", port] => port.parse().map(Self::Bypass),
            ["insert", port] => port.parse().map(Self::Insert),
            ["unplug", port] => port.parse().map(Self::Unplug),
            ["plug", port] => port.parse().map(Self::Plug),
            ["noise", rate] => rate.parse().map(Self::Noise),
            _ => Err(CommandError::UnknownCommand),
        }
    }
}

impl fmt::Display for CableCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cut(port) => write!(f, "the wire out of port {port} is cut"),
            Self::Mend(port) => write!(f, "the wire out of port {port} is whole"),
            Self::Bypass(port) => write!(f, "the ring is cabled without port {port}"),
            Self::Insert(port) => write!(f, "port {port} is in the ring"),
            Self::Unplug(port) => write!(f, "port {port} is unplugged"),
            Self::Plug(port) => write!(f, "port {port} is plugged in"),
            Self::Noise(ErrorRate(rate)) => write!(f, "the chance of a bit flipping is {rate}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_spaces_do_not_matter_and_mistakes_are_named() {
        assert_eq!(" Cut\t2\r".parse(), Ok(CableCommand::Cut(PortNumber(1))));
        assert_eq!("cut".parse::<CableCommand>(), Err(CommandError::UnknownCommand));
        assert_eq!("cut 0".parse::<CableCommand>(), Err(CommandError::PortNumber));
        for rate in ["noise 2", "noise -1", "noise NaN"] {
            assert_eq!(rate.parse::<CableCommand>(), Err(CommandError::ErrorRate));
        }
        for cut in ["2", "2@10s", "2@10+5", "2@+"] {
            assert_eq!(cut.parse::<Cut>(), Err(CommandError::Cut));
        }
    }
}

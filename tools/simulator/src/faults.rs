//! The kinds of fault.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    FlippedBit,
    LostByte,
    AddedByte,
    Reset,
    Stall,
    OneWayCut,
    Cut,
    Refusal,
    Split,
    Storm,
    Unplugging,
    Recabling,
    Crash,
    QuickRestart,
    Freeze,
    /// A freeze that stops the machine's clock too.
    Suspend,
    Drift,
    /// Not a fault, and not counted as one.
    Leave,
}

impl Fault {
    pub const OF_NETWORKS: [Self; 15] = [
        Self::FlippedBit,
        Self::LostByte,
        Self::AddedByte,
        Self::Reset,
        Self::Stall,
        Self::OneWayCut,
        Self::Cut,
        Self::Refusal,
        Self::Split,
        Self::Crash,
        Self::QuickRestart,
        Self::Freeze,
        Self::Suspend,
        Self::Drift,
        Self::Leave,
    ];

    pub const OF_CABLES: [Self; 13] = [
        Self::FlippedBit,
        Self::LostByte,
        Self::AddedByte,
        Self::Storm,
        Self::Cut,
        Self::Unplugging,
        Self::Recabling,
        Self::Crash,
        Self::QuickRestart,
        Self::Freeze,
        Self::Suspend,
        Self::Drift,
        Self::Leave,
    ];

    /// Whether the ring is usually over it in a few laps.
    pub fn is_brief(self) -> bool {
        matches!(self, Self::FlippedBit | Self::LostByte | Self::AddedByte | Self::Reset)
    }
}

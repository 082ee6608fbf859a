//! How far a station has got with joining, by which faults are aimed and counted.

/// What a station is in the middle of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum JoinStage {
    Dialling,
    AwaitingPillboxes,
    AwaitingBases,
    AwaitingHeader,
    FetchingRows,
    SendingBootData,
    Recovering,
    Playing,
}

//! Bytes: how frames are delimited and checked, and how control messages are encoded.

pub(crate) mod codec;
mod frame;

pub(crate) use frame::{Damaged, Deframer, Frame, FrameKind, MAX_BODY, checksum};

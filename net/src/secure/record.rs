//! Records: a length of two bytes, big-endian, and then that many.

use super::ChannelError;

const LENGTH_BYTES: usize = 2;

pub(super) fn write(body: &[u8], wire: &mut Vec<u8>) {
    let length = u16::try_from(body.len()).expect("records are cut to fit");
    wire.extend(length.to_be_bytes());
    wire.extend(body);
}

/// Cuts a stream of bytes into records.
#[derive(Default)]
pub(super) struct Reader {
    partial: Vec<u8>,
}

impl Reader {
    /// Takes bytes off the front of `input` up to the end of the next record, or all of them. One
    /// that is longer than `limit` is refused as soon as it says so.
    pub fn next(
        &mut self,
        input: &mut &[u8],
        limit: usize,
    ) -> Result<Option<Vec<u8>>, ChannelError> {
        self.fill_to(LENGTH_BYTES, input);
        let Some(&length) = self.partial.first_chunk() else { return Ok(None) };
        let length = usize::from(u16::from_be_bytes(length));
        if length > limit {
            return Err(ChannelError::Garbled);
        }
        self.fill_to(LENGTH_BYTES + length, input);
        let is_whole = self.partial.len() == LENGTH_BYTES + length;
        Ok(is_whole.then(|| std::mem::take(&mut self.partial).split_off(LENGTH_BYTES)))
    }

    fn fill_to(&mut self, length: usize, input: &mut &[u8]) {
        let (taken, rest) =
            input.split_at(length.saturating_sub(self.partial.len()).min(input.len()));
        self.partial.extend(taken);
        *input = rest;
    }
}

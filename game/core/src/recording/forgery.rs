//! Recordings as lists of blocks, for fuzzing. Each is a byte for its kind, and then its body.

use super::block::{self, BlockKind};

pub(crate) fn assemble<'a>(blocks: impl Iterator<Item = &'a [u8]>) -> Vec<u8> {
    let mut file = block::heading();
    for (&kind, body) in blocks.filter_map(<[u8]>::split_first) {
        let kind = BlockKind::ALL[usize::from(kind.wrapping_sub(1)) % BlockKind::ALL.len()];
        file.extend(block::write(kind, body, file.len() as u64));
    }
    file
}

pub(crate) fn take_apart(file: &[u8]) -> Vec<Vec<u8>> {
    let blocks = block::read(file).unwrap().blocks.into_iter();
    blocks.map(|block| [&[block.kind as u8], &file[block.body]].concat()).collect()
}

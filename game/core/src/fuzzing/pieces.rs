//! An input as a list. It is cut at a marker, since lengths would not survive a byte being added.

const MARKER: &[u8; 4] = b"\xfe<>\xfe";
/// So that no input takes long.
const MOST_PIECES: usize = 64;

pub(super) fn split(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(input);
    let pieces = std::iter::from_fn(move || {
        let unread = rest?;
        let end = unread.windows(MARKER.len()).position(|window| window == MARKER);
        rest = end.map(|end| &unread[end + MARKER.len()..]);
        Some(&unread[..end.unwrap_or(unread.len())])
    });
    pieces.take(MOST_PIECES)
}

pub(super) fn join(pieces: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    pieces.into_iter().collect::<Vec<_>>().join(&MARKER[..])
}

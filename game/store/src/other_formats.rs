//! What a file that was taken for a map really is. Maps come from old archives in all of these.

const MACBINARY_HEADER: usize = 128;
const UNAR: &str = "Unpack it with The Unarchiver or unar, and open the map inside";

/// Says what a file that begins with these bytes is, and what to do about it.
pub(crate) fn explain(start: &[u8]) -> Option<String> {
    let begins = |signs: &[&[u8]]| signs.iter().any(|sign| start.starts_with(sign));
    let is_stuffit = |at: &[u8]| at.starts_with(b"StuffIt") || at.get(10..14) == Some(b"rLau");
    let text = String::from_utf8_lossy(start).to_lowercase();
    let (what, advice) = if start.is_empty() {
        ("empty", "Download or copy it again")
    } else if begins(&[b"PK\x03\x04", b"PK\x05\x06"]) {
        ("a zip archive", "Unpack it, and open the map inside")
    } else if begins(&[b"\x1f\x8b"]) {
        ("compressed with gzip", "Unpack it with gunzip or 7-Zip, and open the map inside")
    } else if is_stuffit(start) || start.get(MACBINARY_HEADER..).is_some_and(is_stuffit) {
        ("a StuffIt archive", UNAR)
    } else if begins(&[b"\0\x05\x16\0"]) {
        ("an AppleSingle file", UNAR)
    } else if begins(&[b"\0\x05\x16\x07"]) {
        (
            "an AppleDouble file, in which macOS keeps notes about another",
            "Open the file of the same name without \"._\" in front",
        )
    } else if begins(&[b"\x89PNG", b"\xff\xd8\xff", b"GIF8"]) {
        ("a picture", "To make terrain of it, choose Import a picture in the editor")
    } else if text.contains("(this file must be converted with binhex") {
        ("a BinHex file", UNAR)
    } else if text.contains("<!doctype html") || text.contains("<html") {
        ("a web page", "Open it in a browser, and use its Download or Raw link to get the map")
    } else {
        return None;
    };
    Some(format!("it is {what}. {advice}"))
}

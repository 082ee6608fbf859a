//! Paths in a browser. Recordings and uploads are large, and last only as long as the page. The
//! rest is in local storage, as `MILLISECONDS:BYTES` with one character to a byte.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use crate::Entry;

const KEY_PREFIX: &str = "bolo:";
pub(crate) const RECORDINGS: &str = "/recordings";
const UPLOADS: &str = "/uploads";
/// A larger upload than any map is a recording or a picture, which is done with once it is read.
const MOST_KEPT_UPLOAD_BYTES: usize = 4 << 20;

type Contents = (SystemTime, Rc<[u8]>);

thread_local! {
    static IN_MEMORY: RefCell<BTreeMap<PathBuf, Contents>> = RefCell::default();
    static TAB: Cell<u32> = const { Cell::new(1) };
}

/// Says which number this tab has. No other that is open has the same, and a reload keeps it.
pub fn set_instance(tab: u32) {
    TAB.set(tab);
}

pub fn instance() -> u32 {
    TAB.get()
}

/// Keeps a file that the user has chosen, and gives the path to read it at.
pub fn add_upload(name: &str, bytes: &[u8]) -> PathBuf {
    let path = Path::new(UPLOADS).join(Path::new(name).file_name().unwrap_or("file".as_ref()));
    let is_kept = |path: &PathBuf, (_, bytes): &mut Contents| {
        !path.starts_with(UPLOADS) || bytes.len() <= MOST_KEPT_UPLOAD_BYTES
    };
    IN_MEMORY.with_borrow_mut(|files| files.retain(is_kept));
    IN_MEMORY.with_borrow_mut(|files| files.insert(path.clone(), (crate::now(), bytes.into())));
    path
}

pub fn entry(path: &Path) -> io::Result<Entry> {
    let (modified, bytes) = read(path)?;
    Ok(Entry { path: path.to_owned(), is_file: true, bytes: bytes.len() as u64, modified })
}

pub fn is_file(path: &Path) -> bool {
    read(path).is_ok()
}

pub fn list(folder: &Path) -> Vec<Entry> {
    let child = |path: PathBuf| Some(folder.join(path.strip_prefix(folder).ok()?.iter().next()?));
    let children: BTreeSet<_> = all_paths().into_iter().filter_map(child).collect();
    let as_folder =
        |path| Entry { path, is_file: false, bytes: 0, modified: SystemTime::UNIX_EPOCH };
    children.into_iter().map(|path| entry(&path).unwrap_or_else(|_| as_folder(path))).collect()
}

pub fn absolute(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    Ok(Path::new("/").join(path))
}

/// A folder is only the start of its files' paths.
pub fn create_folder(_: impl AsRef<Path>) -> io::Result<()> {
    Ok(())
}

pub fn remove_folder(folder: impl AsRef<Path>) -> io::Result<()> {
    all_paths().iter().filter(|path| path.starts_with(&folder)).try_for_each(remove_file)
}

pub fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    match IN_MEMORY.with_borrow_mut(|files| files.remove(path.as_ref())) {
        Some(_) => Ok(()),
        None => local_storage()?.remove_item(&key(path.as_ref())).map_err(|_| blocked()),
    }
}

pub(crate) fn open(path: &Path) -> io::Result<(impl Read + use<>, u64)> {
    let (_, bytes) = read(path)?;
    Ok((Cursor::new(bytes.clone()), bytes.len() as u64))
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_in_memory(path) {
        IN_MEMORY
            .with_borrow_mut(|files| files.insert(path.to_owned(), (crate::now(), bytes.into())));
        return Ok(());
    }
    let millis =
        crate::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis();
    let text: String = bytes.iter().map(|&byte| char::from(byte)).collect();
    let stored = local_storage()?.set_item(&key(path), &format!("{millis}:{text}"));
    stored.map_err(|_| io::Error::other("this browser's storage for the page is full"))
}

fn read(path: &Path) -> io::Result<Contents> {
    if is_in_memory(path) {
        return IN_MEMORY
            .with_borrow(|files| files.get(path).cloned())
            .ok_or(ErrorKind::NotFound.into());
    }
    let stored = local_storage()?.get_item(&key(path)).ok().flatten().ok_or(ErrorKind::NotFound)?;
    let (millis, text) = stored.split_once(':').ok_or(ErrorKind::InvalidData)?;
    let modified =
        SystemTime::UNIX_EPOCH + Duration::from_millis(millis.parse().unwrap_or_default());
    let bytes: Result<_, _> = text.chars().map(u8::try_from).collect();
    Ok((modified, bytes.map_err(|_| ErrorKind::InvalidData)?))
}

fn all_paths() -> Vec<PathBuf> {
    let mut paths: Vec<_> = IN_MEMORY.with_borrow(|files| files.keys().cloned().collect());
    if let Ok(storage) = local_storage() {
        let keys =
            (0..storage.length().unwrap_or_default()).filter_map(|it| storage.key(it).ok()?);
        paths.extend(keys.filter_map(|key| key.strip_prefix(KEY_PREFIX).map(PathBuf::from)));
    }
    paths
}

fn is_in_memory(path: &Path) -> bool {
    path.starts_with(RECORDINGS) || path.starts_with(UPLOADS)
}

fn key(path: &Path) -> String {
    format!("{KEY_PREFIX}{}", path.display())
}

fn local_storage() -> io::Result<web_sys::Storage> {
    web_sys::window().and_then(|window| window.local_storage().ok()?).ok_or_else(blocked)
}

fn blocked() -> io::Error {
    io::Error::other("this browser lets the page store nothing")
}

/// A folder belongs to the tab whose [`instance`] ends its name, after a hyphen, while that is open.
pub struct FolderLock {
    _private: (),
}

impl FolderLock {
    pub fn take(folder: &Path) -> io::Result<Self> {
        let name = folder.to_string_lossy();
        let owner = name.rsplit('-').next().unwrap_or_default();
        // game/web/page/tab.js keeps this item.
        let is_open =
            matches!(local_storage()?.get_item(&format!("bolo-tab-{owner}")), Ok(Some(_)));
        (owner == instance().to_string() || !is_open)
            .then_some(Self { _private: () })
            .ok_or(ErrorKind::WouldBlock.into())
    }
}

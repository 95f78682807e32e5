//! PyTorch's `.pt` files: a pickle that describes views, and the storages that they look into.

mod globals;
mod tensors;
mod walk;

use std::collections::HashMap;

use super::Contents;
use super::archive::{Archive, Member};
use super::pickle::Kind;
use crate::files::error::{Parsed, ensure, fault};
use crate::files::limits::PICKLE_BYTES;
use crate::files::source::{Source, unsigned_at};
use globals::{Pickle, Value, allow};
use tensors::{StorageId, Tensors};

/// The integer that opens a legacy file, as a pickle spells it.
const LEGACY_MAGIC: &[u8] = b"\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19";

/// The folder of the archive that holds the pickle, with its `/`.
pub(super) fn folder_in(archive: &Archive) -> Option<String> {
    let is_top = |folder: &&str| folder.find('/').map(|slash| slash + 1) == Some(folder.len());
    archive.names().find_map(|name| name.strip_suffix("data.pkl").filter(is_top).map(str::to_owned))
}

pub(super) fn read_zip(archive: &Archive, folder: &str) -> Parsed<Contents> {
    let member = |name: &str| archive.member(&format!("{folder}{name}"));
    if archive.contains(&format!("{folder}byteorder")) {
        let order = member("byteorder")?;
        let is_little = order.len() == "little".len() && order.read()?.bytes() == b"little";
        ensure!(is_little, "big-endian .pt files are not supported");
    }
    let pickle = member("data.pkl")?;
    ensure!(pickle.len() <= PICKLE_BYTES, "the pickle is over the limit of {PICKLE_BYTES} bytes");
    let bytes = pickle.read()?;
    let pickle = Pickle::read(bytes.bytes(), allow)?;
    let storage = |name: String| {
        Some((name.strip_prefix(folder)?.strip_prefix("data/")?.to_owned(), archive.member(&name)))
    };
    walk::contents(&Tensors { pickle: &pickle, storages: archive.names().filter_map(storage).collect() })
}

pub(super) fn is_legacy(bytes: &[u8]) -> bool {
    // From protocol 4 on, a frame's 9 bytes follow the protocol's 2.
    let has_magic_at = |start| bytes.get(start..).is_some_and(|rest| rest.starts_with(LEGACY_MAGIC));
    bytes.starts_with(&[0x80]) && (has_magic_at(2) || has_magic_at(11))
}

/// Five pickles (magic, version, machine, content, storage keys), then each storage after its length.
pub(super) fn read_legacy(source: &Source) -> Parsed<Contents> {
    let pickle = (0..3).try_fold(Pickle::read(source, allow)?, |before, _| before.next(source, allow))?;
    let keys = pickle.next(source, allow)?;
    let damaged = || fault!("the list of storages is damaged");

    let mut dtypes = HashMap::new();
    for object in &pickle.objects {
        if let Kind::Persistent(description) = object.kind
            && !matches!(pickle.objects[description].items[..], [Value::Str("module"), ..])
        {
            let StorageId { key, dtype } = StorageId::new(&pickle, description)?;
            dtypes.insert(key, dtype);
        }
    }
    let (mut storages, mut at) = (HashMap::new(), keys.end);
    for key in keys.sequence(keys.root).ok_or_else(damaged)? {
        let Value::Str(key) = *key else { return Err(damaged()) };
        let element = dtypes.get(key).ok_or_else(damaged)?.size();
        let data = source.part(at + 8, unsigned_at(source, at, 8)?.saturating_mul(element))?;
        at += 8 + data.len();
        storages.insert(key.to_owned(), Ok(Member::Stored(data)));
    }
    walk::contents(&Tensors { pickle: &pickle, storages })
}

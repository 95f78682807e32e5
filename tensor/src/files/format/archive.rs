//! Zip archives, which hold `.npz` and `.pt` files.

use std::io::{Cursor, Read};

use zip::read::{ArchiveOffset, Config};
use zip::{CompressionMethod, ZipArchive};

use crate::Storage;
use crate::files::error::{Parsed, ensure, fault};
use crate::files::source::Source;
use crate::files::stored::check_expansion;

/// No deflate stream expands by more than this.
const DEFLATE_RATIO: u64 = 1032;

#[derive(Clone)]
pub(super) struct Archive {
    source: Source,
    zip: ZipArchive<Cursor<Source>>,
}

/// Bytes of a file or of a member of an archive, not yet read.
#[derive(Clone)]
pub(super) enum Member {
    Stored(Source),
    Compressed { archive: Archive, index: usize, start: usize, len: usize },
}

impl Archive {
    pub(super) fn open(source: &Source) -> Parsed<Self> {
        // Left to guess where the archive starts, the crate can be misled by the zip64 trailer
        // that PyTorch adds even to small files.
        let config = Config { archive_offset: ArchiveOffset::Known(0) };
        let zip = ZipArchive::with_config(config, Cursor::new(source.clone()));
        let zip = zip.map_err(|error| fault!("truncated or damaged zip archive: {error}"))?;
        Ok(Self { source: source.clone(), zip })
    }

    pub(super) fn names(&self) -> impl Iterator<Item = String> {
        self.zip.file_names().filter_map(|name| Some(name.ok()?.into_owned()))
    }

    pub(super) fn contains(&self, name: &str) -> bool {
        self.zip.index_for_name(name).is_some()
    }

    pub(super) fn member(&self, name: &str) -> Parsed<Member> {
        let index = self.zip.index_for_name(name).ok_or_else(|| fault!("the archive lacks `{name}`"))?;
        let mut zip = self.zip.clone();
        let file = zip.by_index_raw(index)?;
        ensure!(!file.encrypted(), "`{name}` is encrypted");
        let start = file.data_start().ok_or_else(|| fault!("`{name}` has no data"))?;
        let packed = self.source.part(start.try_into()?, file.compressed_size().try_into()?)?;
        if file.compression() == CompressionMethod::Stored {
            return Ok(Member::Stored(packed));
        }
        let (size, most) = (file.size(), file.compressed_size().saturating_mul(DEFLATE_RATIO));
        check_expansion(size)?;
        ensure!(size <= most, "`{name}` claims {size} bytes, which {} cannot expand to", packed.len());
        Ok(Member::Compressed { archive: self.clone(), index, start: 0, len: size.try_into()? })
    }
}

impl Member {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Stored(source) => source.len(),
            Self::Compressed { len, .. } => *len,
        }
    }

    /// The `len` bytes at `offset`.
    pub(super) fn part(&self, offset: usize, len: usize) -> Parsed<Self> {
        let held = self.len();
        let fits = offset.checked_add(len).is_some_and(|end| end <= held);
        ensure!(fits, "truncated: {len} bytes are expected at offset {offset}, but the data ends at {held}");
        Ok(match self.clone() {
            Self::Stored(source) => Self::Stored(source.part(offset, len)?),
            Self::Compressed { archive, index, start, .. } => {
                Self::Compressed { archive, index, start: start + offset, len }
            }
        })
    }

    pub(super) fn read(&self) -> Parsed<Storage> {
        let (archive, index, start) = match self {
            Self::Stored(source) => return Ok(source.lease()),
            Self::Compressed { archive, index, start, .. } => (archive, *index, *start as u64),
        };
        let mut zip = archive.zip.clone();
        let mut file = zip.by_index(index)?;
        let mut storage = Storage::allocate(self.len())?;
        std::io::copy(&mut file.by_ref().take(start), &mut std::io::sink())?;
        file.read_exact(storage.bytes_mut()?)?;
        // Reading past a member's last byte is what verifies its checksum.
        let _ = file.read(&mut [0])?;
        if let Some(packed_start) = file.data_start() {
            archive.source.part(packed_start.try_into()?, file.compressed_size().try_into()?)?.release();
        }
        Ok(storage)
    }
}

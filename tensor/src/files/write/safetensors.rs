//! Streaming a safetensors file, whose header comes first but is known last.

use std::io::{self, Read, Seek, SeekFrom, Write};

use safetensors::tensor::TensorInfo;
use serde::Serializer;
use tempfile::SpooledTempFile;

use super::AtomicFile;
use crate::DType;
use crate::files::format::safetensors::{PREFIX, dtype_of};
use crate::files::limits::HEADER_BYTES;

/// The size of the widest element. Readers can map a tensor only if it is aligned.
const WORD: usize = 8;
/// Up to this much data is cheap to move, so that a small file gets a header without padding.
const SMALL_DATA: usize = 16 << 20;
/// The room that a larger file leaves for its header: enough for about 20,000 tensors.
const RESERVED: usize = 2 << 20;
/// The room for one tensor's entry in the header, where the number of tensors is known.
const ENTRY: usize = 256;

pub(super) struct SafetensorsWriter {
    file: AtomicFile,
    /// Where the data starts in the file.
    data_start: usize,
    /// The room that the header is given once the data is too much to move.
    reserved: usize,
    most_moved: usize,
    data: Section,
    /// The format allows no gaps, so a tensor that does not fill whole words would misalign the next.
    /// Those wait here, to go last: first the elements of 4 bytes, then of 2, then of 1.
    ragged: [(Section, SpooledTempFile); 3],
    /// Which of those takes the tensor that is being written.
    spool: Option<usize>,
}

/// Tensors that follow one another.
#[derive(Default)]
struct Section {
    entries: Vec<(String, TensorInfo)>,
    len: usize,
}

impl Section {
    fn push(&mut self, key: String, info: TensorInfo) {
        let (start, end) = info.data_offsets;
        let data_offsets = (self.len, self.len + end - start);
        self.entries.push((key, TensorInfo { data_offsets, ..info }));
        self.len = data_offsets.1;
    }
}

impl SafetensorsWriter {
    pub(super) fn new(file: AtomicFile) -> Self {
        let ragged = std::array::from_fn(|_| (Section::default(), SpooledTempFile::new(SMALL_DATA / 4)));
        Self {
            file,
            data_start: 0,
            reserved: RESERVED,
            most_moved: SMALL_DATA,
            data: Section::default(),
            ragged,
            spool: None,
        }
    }

    pub(super) fn expect(&mut self, tensors: usize) {
        self.reserved = tensors.saturating_mul(ENTRY).min(HEADER_BYTES);
        self.most_moved = 64 * self.reserved.min(SMALL_DATA / 64);
    }

    pub(super) fn start(&mut self, key: String, dtype: DType, shape: &[usize], len: usize) -> io::Result<()> {
        let info = TensorInfo { dtype: dtype_of(dtype), shape: shape.to_vec(), data_offsets: (0, len) };
        self.spool = (!len.is_multiple_of(WORD)).then(|| 2 - dtype.size().ilog2() as usize);
        if let Some(spool) = self.spool {
            self.ragged[spool].0.push(key, info);
            return Ok(());
        }
        if self.data.len + len > self.most_moved {
            self.make_room(self.reserved)?;
        }
        self.data.push(key, info);
        Ok(())
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self.spool {
            Some(spool) => self.ragged[spool].1.write_all(bytes),
            None => self.file.write_all(bytes),
        }
    }

    pub(super) fn finish(mut self) -> io::Result<AtomicFile> {
        let placed = self.data.len;
        for (section, _) in &mut self.ragged {
            section.entries.drain(..).for_each(|(key, info)| self.data.push(key, info));
        }
        let mut header = vec![0; PREFIX];
        serde_json::Serializer::new(&mut header)
            .collect_map(self.data.entries.iter().map(|(key, info)| (key, info)))?;
        if header.len() > HEADER_BYTES {
            return Err(io::Error::other(format!("the header is over the limit of {HEADER_BYTES} bytes")));
        }
        self.data.len = placed;
        self.make_room(header.len().next_multiple_of(WORD))?;
        for (_, spool) in &mut self.ragged {
            spool.rewind()?;
            io::copy(spool, &mut self.file)?;
        }
        header.resize(self.data_start, b' ');
        header[..PREFIX].copy_from_slice(&((self.data_start - PREFIX) as u64).to_le_bytes());
        self.file.rewind()?;
        self.file.write_all(&header)?;
        Ok(self.file)
    }

    /// Moves the data, from its end, so that it starts no earlier than `start`.
    fn make_room(&mut self, start: usize) -> io::Result<()> {
        const STEP: usize = 1 << 20;
        if start <= self.data_start {
            return Ok(());
        }
        let at = |offset: usize| SeekFrom::Start(offset as u64);
        let mut buffer = vec![0; STEP.min(self.data.len)];
        for offset in (0..self.data.len).step_by(STEP).rev() {
            let piece = &mut buffer[..STEP.min(self.data.len - offset)];
            self.file.seek(at(self.data_start + offset))?;
            self.file.read_exact(piece)?;
            self.file.seek(at(start + offset))?;
            self.file.write_all(piece)?;
        }
        self.data_start = start;
        self.file.seek(at(start + self.data.len)).map(drop)
    }
}

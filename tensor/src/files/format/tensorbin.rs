//! TTNN's `.tensorbin` files: a FlatBuffer, then padded matrices in rows or in tiles.

use half::bf16;
use rayon::prelude::*;

use super::flatbuffer::Table;
use crate::files::error::{Fault, Parsed, ensure, fault};
use crate::files::limits::{DEVICES, RANK};
use crate::files::source::{Source, slice_at, unsigned_at};
use crate::files::stored::{Lazy, checked_size};
use crate::{DType, Storage};

/// The bytes that hold the header's length.
const PREFIX: usize = 8;
/// The width of a tile's face, and the number of elements that share an exponent.
const FACE: usize = 16;

/// The format has no magic number, but starts with a modest length and an offset within it.
pub(super) fn is_likely(bytes: &[u8]) -> bool {
    let (Ok(header), Ok(root)) = (unsigned_at(bytes, 0, PREFIX), unsigned_at(bytes, PREFIX, 4)) else {
        return false;
    };
    header < 1 << 28 && (4..header).contains(&root) && root % 4 == 0
}

/// One tensor, or one for each device if they hold different shards.
pub(super) fn read(source: &Source) -> Parsed<Vec<Lazy>> {
    let header = slice_at(source, PREFIX, unsigned_at(source, 0, PREFIX)?)?;
    let in_header = |error: Fault| fault!("in the .tensorbin header: {}", error.0);
    let root = Table::root(header).map_err(in_header)?;
    let (shape, layout) = read_spec(root).map_err(in_header)?;
    let mut places = read_places(root).map_err(in_header)?;
    if places.iter().all(|place| *place == places[0]) {
        places.truncate(1);
    }
    let expected = layout.stored_size().ok_or_else(|| fault!("the padded size of {shape:?} overflows"))?;
    let shard = |(start, size): (usize, usize)| {
        ensure!(size == expected, "a shard has {size} bytes, but shape {shape:?} needs {expected}");
        let data = source.part(start.saturating_add(PREFIX + header.len()), size)?;
        let layout = layout.clone();
        Lazy::new(layout.encoding.dtype(), &shape, move || layout.unpack(data.lease()))
    };
    places.into_iter().map(shard).collect()
}

/// The start and the size of each shard.
fn read_places(root: Table<'_>) -> Parsed<Vec<(usize, usize)>> {
    let shards = root.tables(2, DEVICES)?;
    ensure!(!shards.is_empty(), "there is no shard");
    let place = |shard: Table<'_>| {
        ensure!(shard.unsigned(0, 1)? == 1, "a shard's data is not in the file");
        let place = shard.structure(1, 16)?;
        Ok((unsigned_at(place, 0, 8)?, unsigned_at(place, 8, 8)?))
    };
    shards.into_iter().map(place).collect()
}

fn read_spec(root: Table<'_>) -> Parsed<(Vec<usize>, Layout)> {
    let spec = root.table(0)?;
    let (shape, layout) = (spec.numbers(0, RANK)?, spec.table(1)?);
    let encoding = Encoding::from_code(layout.unsigned(0, 1)?)?;
    let tile = match layout.unsigned(1, 1)? {
        1 => None,
        2 => Some(read_tile(layout.table(2)?.table(0)?)?),
        kind => return Err(fault!("page kind {kind} is not supported")),
    };
    let elements = checked_size(encoding.dtype(), &shape)? / encoding.dtype().size();
    let alignment = layout.numbers(4, RANK)?;
    ensure!(!alignment.contains(&0), "an alignment is 0");
    let overflow = || fault!("the padded size of {shape:?} overflows");
    let width = from_end(&shape, 0);
    let (mut heights, mut rows) = (Vec::new(), 1usize);
    for dim in 1..shape.len().max(alignment.len()) {
        let size = from_end(&shape, dim);
        heights.push((size, rows));
        let padded =
            rows.checked_mul(size).and_then(|it| it.checked_next_multiple_of(from_end(&alignment, dim)));
        rows = padded.ok_or_else(overflow)?;
    }
    let padded = [rows, width.checked_next_multiple_of(from_end(&alignment, 0)).ok_or_else(overflow)?];
    match tile {
        Some(tile) => ensure!(
            padded[0] % tile[0] == 0 && padded[1] % tile[1] == 0,
            "the padding does not fill whole tiles"
        ),
        None => ensure!(matches!(encoding, Encoding::Plain(_)), "block floats must be in tiles"),
    }
    let size = [elements.checked_div(width).unwrap_or(0), width];
    Ok((shape, Layout { encoding, tile, heights, size, padded }))
}

fn read_tile(tile: Table<'_>) -> Parsed<[usize; 2]> {
    ensure!(tile.unsigned(2, 1)? == 0, "transposed tiles are not supported");
    let (height, width) = (tile.unsigned(0, 4)?, tile.unsigned(1, 4)?);
    let is_known = height.is_power_of_two() && height <= 32 && [16, 32].contains(&width);
    ensure!(is_known, "tiles of {height}x{width} are not supported");
    Ok([height, width])
}

/// The size that lies `steps` before the last, or 1 if there is none.
fn from_end(sizes: &[usize], steps: usize) -> usize {
    sizes.iter().rev().nth(steps).copied().unwrap_or(1)
}

#[derive(Clone, Copy)]
enum Encoding {
    Plain(DType),
    /// Each tile holds its exponents, then a sign and a mantissa of this many bits in all per element.
    BlockFloat(usize),
}

impl Encoding {
    fn from_code(code: usize) -> Parsed<Self> {
        use {DType::*, Encoding::*};
        let known = [
            Plain(BF16),
            Plain(F32),
            Plain(U32),
            BlockFloat(8),
            BlockFloat(4),
            Plain(U8),
            Plain(U16),
            Plain(I32),
            Plain(I8),
        ];
        known.get(code).copied().ok_or_else(|| fault!("element type {code} is not supported"))
    }

    fn dtype(self) -> DType {
        match self {
            Self::Plain(dtype) => dtype,
            Self::BlockFloat(_) => DType::BF16,
        }
    }
}

/// Sizes are `[height, width]`. All dimensions but the last make up the height, and each pads the rows inside it.
#[derive(Clone)]
struct Layout {
    encoding: Encoding,
    tile: Option<[usize; 2]>,
    /// The size of each of those dimensions, and the stored rows in one step along it. The innermost is first.
    heights: Vec<(usize, usize)>,
    size: [usize; 2],
    padded: [usize; 2],
}

impl Layout {
    fn stored_size(&self) -> Option<usize> {
        let elements = self.padded[0].checked_mul(self.padded[1])?;
        match self.encoding {
            Encoding::Plain(dtype) => elements.checked_mul(dtype.size()),
            Encoding::BlockFloat(bits) => Some(elements / FACE * (1 + FACE * bits / 8)),
        }
    }

    fn unpack(&self, data: Storage) -> Parsed<Storage> {
        let ([height, width], element) = (self.size, self.encoding.dtype().size());
        if height == 0 || self.tile.is_none() && self.size == self.padded {
            return Ok(data);
        }
        let mut storage = Storage::allocate(height * width * element)?;
        let data = data.bytes();
        storage.bytes_mut()?.par_chunks_mut(width * element).enumerate().for_each(|(row, slots)| {
            let step =
                |(rest, start), &(size, rows): &(usize, usize)| (rest / size, start + rest % size * rows);
            let (_, row) = self.heights.iter().fold((row, 0), step);
            for (run, slots) in slots.chunks_mut(FACE * element).enumerate() {
                self.decode(data, self.position(row, run * FACE), slots);
            }
        });
        Ok(storage)
    }

    /// Where an element lies among the stored ones. `row` counts the padded rows of all matrices.
    fn position(&self, row: usize, column: usize) -> usize {
        let Some([height, width]) = self.tile else { return row * self.padded[1] + column };
        let tile = row / height * (self.padded[1] / width) + column / width;
        let (row, column, face_height) = (row % height, column % width, height.min(FACE));
        let face = row / face_height * (width / FACE) + column / FACE;
        tile * height * width + (face * face_height + row % face_height) * FACE + column % FACE
    }

    /// Fills `slots` with the elements from `position` on, which lie in one row of a face.
    fn decode(&self, data: &[u8], position: usize, slots: &mut [u8]) {
        let (Encoding::BlockFloat(bits), Some([height, width])) = (self.encoding, self.tile) else {
            return slots.copy_from_slice(&data[position * self.encoding.dtype().size()..][..slots.len()]);
        };
        let (area, exponents) = (height * width, height * width / FACE);
        let tile = &data[position / area * (exponents + area * bits / 8)..];
        let first = position % area;
        // The mantissa's top bit has the weight that the exponent gives, with f32's bias.
        let unit = libm::exp2(f64::from(tile[first / FACE]) - 127.0 - (bits - 2) as f64);
        let sign_bit = 1u8 << (bits - 1);
        for (index, slot) in (first..).zip(slots.as_chunks_mut().0) {
            let code = tile[exponents + index * bits / 8] >> (index * bits % 8);
            let magnitude = f64::from(code & (sign_bit - 1)) * unit;
            *slot = bf16::from_f64(if code & sign_bit == 0 { magnitude } else { -magnitude }).to_le_bytes();
        }
    }
}

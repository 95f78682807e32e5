//! NumPy's `.npy` files, and `.npz` archives of them.

use super::Contents;
use super::archive::{Archive, Member};
use super::strided::Strided;
use crate::DType;
use crate::files::error::{Parsed, ensure, fault};
use crate::files::source::{Source, unsigned_at};
use crate::files::stored::Lazy;

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
/// Data starts at a multiple of this.
pub(in crate::files) const ALIGNMENT: u16 = 64;
/// NumPy's own limit.
const MAX_HEADER: usize = 10_000;

/// NumPy has no bf16, so `ml_dtypes` stores it as two raw bytes.
fn code_of(dtype: DType) -> &'static str {
    ["b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "V2", "f4", "f8"][dtype as usize]
}

/// What precedes the elements of a row-major tensor.
pub(in crate::files) fn header(dtype: DType, shape: &[usize]) -> Vec<u8> {
    let order = if dtype.size() == 1 { '|' } else { '<' };
    let sizes: String = shape.iter().map(|size| format!("{size}, ")).collect();
    let text =
        format!("{{'descr': '{order}{}', 'fortran_order': False, 'shape': ({sizes}), }}", code_of(dtype));
    let prefix = MAGIC.len() + 4;
    let width = (prefix + text.len() + 1).next_multiple_of(ALIGNMENT.into()) - prefix - 1;
    [MAGIC, &[1, 0], &(width as u16 + 1).to_le_bytes(), format!("{text:width$}\n").as_bytes()].concat()
}

pub(super) fn read(source: &Source) -> Parsed<Lazy> {
    read_member(&Member::Stored(source.clone()))
}

pub(super) fn read_zip(archive: &Archive) -> Contents {
    let entry = |name: String| {
        let key = name.strip_suffix(".npy")?.to_owned();
        Some((key, archive.member(&name).and_then(|member| Ok(vec![read_member(&member)?]))))
    };
    Contents::Named(archive.names().filter_map(entry).collect())
}

fn read_member(file: &Member) -> Parsed<Lazy> {
    let (text, data_start) = header_text(file)?;
    let Header { dtype, big_endian, fortran_order, shape } = Header::parse(&text)?;
    let layout = Strided::new(dtype, &shape, &dense_strides(&shape, fortran_order))?;
    let data = file.part(data_start, layout.span())?;
    Lazy::new(dtype, &shape, move || {
        let mut storage = layout.gather(data.read()?)?;
        if big_endian {
            storage.bytes_mut()?.chunks_exact_mut(dtype.size()).for_each(<[u8]>::reverse);
        }
        Ok(storage)
    })
}

/// The header's text, and the offset at which it ends.
fn header_text(file: &Member) -> Parsed<(String, usize)> {
    let prefix = file.part(0, MAGIC.len() + 6)?.read()?;
    let rest = prefix.bytes().strip_prefix(MAGIC).ok_or_else(|| fault!("not a .npy file"))?;
    ensure!((1..=3).contains(&rest[0]), "version {} of the .npy format is not supported", rest[0]);
    let width = if rest[0] == 1 { 2 } else { 4 };
    let (start, len) = (MAGIC.len() + 2 + width, unsigned_at(rest, 2, width)?);
    ensure!(len <= MAX_HEADER, "the header claims {len} bytes, over the limit of {MAX_HEADER}");
    Ok((String::from_utf8_lossy(file.part(start, len)?.read()?.bytes()).into_owned(), start + len))
}

fn dense_strides(shape: &[usize], first_is_fastest: bool) -> Vec<usize> {
    let next =
        |stride: &mut usize, &size: &usize| Some(std::mem::replace(stride, stride.saturating_mul(size)));
    if first_is_fastest {
        return shape.iter().scan(1, next).collect();
    }
    let mut strides: Vec<_> = shape.iter().rev().scan(1, next).collect();
    strides.reverse();
    strides
}

struct Header {
    dtype: DType,
    big_endian: bool,
    fortran_order: bool,
    shape: Vec<usize>,
}

impl Header {
    /// Reads a Python literal such as `{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }`.
    fn parse(text: &str) -> Parsed<Self> {
        let text: String = text.replace('"', "'").split_whitespace().collect();
        let field = |name: &str, open: &str, close: &[char]| {
            let (_, rest) = text.split_once(&format!("'{name}':{open}"))?;
            Some(rest.split_once(close)?.0)
        };
        ensure!(field("descr", "[", &[']']).is_none(), "arrays of records are not supported");
        let damaged = |name| fault!("the .npy header has no valid `{name}`");
        let descr = field("descr", "'", &['\'']).ok_or_else(|| damaged("descr"))?;
        let code = descr.trim_start_matches(['<', '>', '|', '=']);
        ensure!(code != "O", "an array of Python objects is a pickle, and is never read");
        let dtype = DType::ALL.into_iter().find(|&dtype| code_of(dtype) == code);
        let fortran_order = match field("fortran_order", "", &[',', '}']) {
            Some("True") => true,
            Some("False") => false,
            _ => return Err(damaged("fortran_order")),
        };
        let sizes = field("shape", "(", &[')']).ok_or_else(|| damaged("shape"))?.split_terminator(',');
        let shape = sizes.map(|size| size.trim_end_matches('L').parse().map_err(|_| damaged("shape")));
        Ok(Self {
            dtype: dtype.ok_or_else(|| fault!("the element type {descr:?} is not supported"))?,
            big_endian: descr.starts_with('>'),
            fortran_order,
            shape: shape.collect::<Parsed<_>>()?,
        })
    }
}

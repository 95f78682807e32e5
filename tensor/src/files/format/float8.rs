//! Floats of 8 bits, which are read as `bf16`. That holds every one of them.

use half::bf16;
use rayon::prelude::*;

use crate::files::error::Parsed;
use crate::files::stored::{Lazy, checked_size};
use crate::{DType, Storage};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Float8 {
    E4M3,
    E5M2,
    /// These two have a bias that is one higher, and their only NaN in the place of minus zero.
    E4M3Fnuz,
    E5M2Fnuz,
    /// A power of two, without a sign.
    E8M0,
}

impl Float8 {
    /// Each with the names that safetensors and PyTorch give it.
    const NAMES: [(Self, [&str; 2]); 5] = [
        (Self::E4M3, ["F8_E4M3", "float8_e4m3fn"]),
        (Self::E5M2, ["F8_E5M2", "float8_e5m2"]),
        (Self::E4M3Fnuz, ["F8_E4M3FNUZ", "float8_e4m3fnuz"]),
        (Self::E5M2Fnuz, ["F8_E5M2FNUZ", "float8_e5m2fnuz"]),
        (Self::E8M0, ["F8_E8M0", "float8_e8m0fnu"]),
    ];

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(_, names)| names.contains(&name)).map(|&(kind, _)| kind)
    }

    /// The floats whose bits are the elements of `codes`.
    pub(super) fn decoded(self, codes: Lazy) -> Parsed<Lazy> {
        const SHARE: usize = 1 << 16;
        let (shape, size) = (codes.shape.clone(), checked_size(DType::BF16, &codes.shape)?);
        Lazy::new(DType::BF16, &shape, move || {
            let table: [_; 256] =
                std::array::from_fn(|code| bf16::from_f64(self.value(code as u8)).to_le_bytes());
            let (codes, mut floats) = (codes.load()?, Storage::allocate(size)?);
            let shares = floats.bytes_mut()?.as_chunks_mut().0.par_chunks_mut(SHARE);
            shares.zip(codes.bytes().par_chunks(SHARE)).for_each(|(slots, codes)| {
                slots.iter_mut().zip(codes).for_each(|(slot, &code)| *slot = table[usize::from(code)]);
            });
            Ok(floats)
        })
    }

    fn value(self, code: u8) -> f64 {
        let finite = |fraction_bits: i32, bias: i32| {
            let (exponent, fraction) = ((code & 0x7F) >> fraction_bits, code & ((1 << fraction_bits) - 1));
            let units = fraction | u8::from(exponent > 0) << fraction_bits;
            libm::ldexp(units.into(), i32::from(exponent.max(1)) - bias - fraction_bits)
        };
        let size = match (self, code & 0x7F) {
            (Self::E8M0, _) if code == 0xFF => return f64::NAN,
            (Self::E8M0, _) => return libm::ldexp(1.0, i32::from(code) - 127),
            (Self::E4M3Fnuz | Self::E5M2Fnuz, _) if code == 0x80 => return f64::NAN,
            (Self::E4M3, 0x7F) | (Self::E5M2, 0x7D..) => f64::NAN,
            (Self::E5M2, 0x7C) => f64::INFINITY,
            (Self::E4M3, _) => finite(3, 7),
            (Self::E5M2, _) => finite(2, 15),
            (Self::E4M3Fnuz, _) => finite(3, 8),
            (Self::E5M2Fnuz, _) => finite(2, 16),
        };
        if code & 0x80 == 0 { size } else { -size }
    }
}

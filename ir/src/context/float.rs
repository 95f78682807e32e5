//! MLIR's floating-point formats, and conversion between their bits and `f64`.

/// A floating-point format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs)] // Each is named as MLIR spells it.
#[non_exhaustive]
pub enum FloatKind {
    F16,
    BF16,
    F32,
    F64,
    TF32,
    F80,
    F128,
    F8E5M2,
    F8E4M3,
    F8E3M4,
    F8E4M3FN,
    F8E5M2FNUZ,
    F8E4M3FNUZ,
    F8E4M3B11FNUZ,
    F8E8M0FNU,
    F6E2M3FN,
    F6E3M2FN,
    F4E2M1FN,
}

/// Which bit patterns are not finite numbers.
#[derive(Clone, Copy, PartialEq)]
enum Specials {
    /// The largest exponent holds the infinities and NaNs.
    Ieee,
    /// All ones is NaN.
    NanAllOnes,
    /// Negative zero is NaN.
    NanNegativeZero,
    /// Every pattern is finite.
    None,
}

struct Format {
    kind: FloatKind,
    name: &'static str,
    width: u32,
    fraction: u32,
    bias: i32,
    specials: Specials,
}

const fn format(
    kind: FloatKind,
    name: &'static str,
    bits: (u32, u32),
    bias: i32,
    specials: Specials,
) -> Format {
    Format { kind, name, width: bits.0, fraction: bits.1, bias, specials }
}

/// In the order of the variants of [`FloatKind`].
const FORMATS: [Format; 18] = [
    format(FloatKind::F16, "f16", (16, 10), 15, Specials::Ieee),
    format(FloatKind::BF16, "bf16", (16, 7), 127, Specials::Ieee),
    format(FloatKind::F32, "f32", (32, 23), 127, Specials::Ieee),
    format(FloatKind::F64, "f64", (64, 52), 1023, Specials::Ieee),
    format(FloatKind::TF32, "tf32", (19, 10), 127, Specials::Ieee),
    format(FloatKind::F80, "f80", (80, 63), 16383, Specials::Ieee),
    format(FloatKind::F128, "f128", (128, 112), 16383, Specials::Ieee),
    format(FloatKind::F8E5M2, "f8E5M2", (8, 2), 15, Specials::Ieee),
    format(FloatKind::F8E4M3, "f8E4M3", (8, 3), 7, Specials::Ieee),
    format(FloatKind::F8E3M4, "f8E3M4", (8, 4), 3, Specials::Ieee),
    format(FloatKind::F8E4M3FN, "f8E4M3FN", (8, 3), 7, Specials::NanAllOnes),
    format(FloatKind::F8E5M2FNUZ, "f8E5M2FNUZ", (8, 2), 16, Specials::NanNegativeZero),
    format(FloatKind::F8E4M3FNUZ, "f8E4M3FNUZ", (8, 3), 8, Specials::NanNegativeZero),
    format(FloatKind::F8E4M3B11FNUZ, "f8E4M3B11FNUZ", (8, 3), 11, Specials::NanNegativeZero),
    format(FloatKind::F8E8M0FNU, "f8E8M0FNU", (8, 0), 127, Specials::NanAllOnes),
    format(FloatKind::F6E2M3FN, "f6E2M3FN", (6, 3), 1, Specials::None),
    format(FloatKind::F6E3M2FN, "f6E3M2FN", (6, 2), 3, Specials::None),
    format(FloatKind::F4E2M1FN, "f4E2M1FN", (4, 1), 1, Specials::None),
];

impl FloatKind {
    /// The format that MLIR spells `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        FORMATS.iter().find(|format| format.name == name).map(|format| format.kind)
    }

    /// MLIR's spelling, such as `bf16`.
    pub const fn name(self) -> &'static str {
        self.format().name
    }

    /// The number of bits.
    pub const fn width(self) -> u32 {
        self.format().width
    }

    /// The number of significant bits, the implicit one included.
    pub(crate) const fn precision(self) -> u32 {
        self.format().fraction + 1
    }

    /// The value of a bit pattern. Formats wider than 64 bits give NaN.
    pub fn decode(self, bits: u64) -> f64 {
        match self {
            Self::F64 => f64::from_bits(bits),
            Self::F32 => f64::from(f32::from_bits(bits as u32)),
            Self::F80 | Self::F128 => f64::NAN,
            Self::F8E8M0FNU if bits == 0xFF => f64::NAN,
            Self::F8E8M0FNU => power_of_two(bits as u8 as i32 - 127),
            _ => self.format().decode(bits),
        }
    }

    /// The bits of the nearest value, ties to even. Formats wider than 64 bits give zero.
    pub fn encode(self, value: f64) -> u64 {
        match self {
            Self::F64 => value.to_bits(),
            Self::F32 => u64::from((value as f32).to_bits()),
            Self::F80 | Self::F128 => 0,
            Self::F8E8M0FNU if value.is_nan() => 0xFF,
            Self::F8E8M0FNU => (exponent(value * (4.0 / 3.0)) + 127).clamp(0, 0xFF) as u64,
            _ => self.format().encode(value),
        }
    }

    const fn format(self) -> &'static Format {
        &FORMATS[self as usize]
    }
}

impl Format {
    fn sign_bit(&self) -> u64 {
        1 << (self.width - 1)
    }

    fn infinity(&self) -> u64 {
        self.sign_bit() - (1 << self.fraction)
    }

    fn decode(&self, bits: u64) -> f64 {
        let (negative, rest) = (bits & self.sign_bit() != 0, bits & (self.sign_bit() - 1));
        let magnitude = match self.specials {
            Specials::Ieee if rest == self.infinity() => f64::INFINITY,
            Specials::Ieee if rest > self.infinity() => f64::NAN,
            Specials::NanAllOnes if rest == self.sign_bit() - 1 => f64::NAN,
            Specials::NanNegativeZero if negative && rest == 0 => f64::NAN,
            _ => {
                let binade = (rest >> self.fraction).saturating_sub(1);
                let steps = rest - (binade << self.fraction);
                steps as f64 * power_of_two(binade as i32 + 1 - self.bias - self.fraction as i32)
            }
        };
        if negative { -magnitude } else { magnitude }
    }

    fn encode(&self, value: f64) -> u64 {
        let sign = if value.is_sign_negative() { self.sign_bit() } else { 0 };
        let all_ones = self.sign_bit() - 1;
        let magnitude = if value.is_finite() { self.round(value.abs()) } else { u64::MAX };
        match self.specials {
            Specials::Ieee if value.is_nan() => sign | self.infinity() | 1 << (self.fraction - 1),
            Specials::Ieee => sign | magnitude.min(self.infinity()),
            Specials::NanAllOnes | Specials::None => sign | magnitude.min(all_ones),
            Specials::NanNegativeZero if magnitude > all_ones => self.sign_bit(),
            Specials::NanNegativeZero if magnitude == 0 => 0,
            Specials::NanNegativeZero => sign | magnitude,
        }
    }

    /// The bits of a finite magnitude, as if the exponent had no upper bound.
    fn round(&self, magnitude: f64) -> u64 {
        let exponent = exponent(magnitude).max(1 - self.bias);
        let steps = (magnitude * power_of_two(self.fraction as i32 - exponent)).round_ties_even();
        (((exponent + self.bias - 1) as u64) << self.fraction) + steps as u64
    }
}

fn exponent(value: f64) -> i32 {
    (value.to_bits() >> 52 & 0x7FF) as i32 - 1023
}

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_narrow_number_survives_a_round_trip() {
        for format in FORMATS.iter().filter(|format| format.width <= 16) {
            assert_eq!(FloatKind::from_name(format.kind.name()), Some(format.kind));
            for bits in (0..1 << format.width).filter(|&bits| !format.kind.decode(bits).is_nan()) {
                assert_eq!(format.kind.encode(format.kind.decode(bits)), bits, "{}", format.name);
            }
        }
    }

    #[test]
    fn rounds_to_nearest_even_and_overflows() {
        assert_eq!(FloatKind::BF16.encode(1.0 + 1.0 / 256.0), 0x3F80);
        assert_eq!(FloatKind::BF16.encode(1.0 + 3.0 / 256.0), 0x3F82);
        assert_eq!(FloatKind::F16.encode(65519.0), 0x7BFF);
        assert_eq!(FloatKind::F16.encode(-65520.0), 0xFC00);
        assert_eq!(FloatKind::F16.encode(1e308), 0x7C00);
        assert_eq!(FloatKind::F16.decode(1), 1.0 / 16_777_216.0);
        assert_eq!(FloatKind::F8E4M3FN.decode(0x7E), 448.0);
    }
}

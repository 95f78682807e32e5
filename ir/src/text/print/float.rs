//! Spelling floats digit for digit as MLIR does.

use smallvec::{SmallVec, smallvec};

use crate::FloatKind;

/// `5.000000e-01` if that reads back exactly, else enough digits, else the bits in hexadecimal.
pub(in crate::text) fn spell_float(bits: u64, kind: FloatKind) -> String {
    let value = kind.decode(bits);
    if value.is_finite() {
        let sign = if value.is_sign_negative() { "-" } else { "" };
        let short = Decimal::new(value.abs(), 6).padded(sign);
        if short.parse().is_ok_and(|parsed| kind.encode(parsed) == bits) {
            return short;
        }
        let precision = 2 + kind.precision() * 59 / 196;
        if let Some(long) = Decimal::new(value.abs(), precision).compact(sign, precision) {
            return long;
        }
    }
    format!("{bits:#X}")
}

/// Digits without trailing zeros, and the power of ten of the first.
struct Decimal {
    digits: String,
    exponent: i32,
}

impl Decimal {
    /// LLVM first cuts the exact digits to about `precision`, and only rounds what is left over. That
    /// is why `1.0e-5 : f32` does not print as `1.000000e-05`, and why `format!` cannot do this job.
    fn new(magnitude: f64, precision: u32) -> Self {
        if magnitude == 0.0 {
            return Self { digits: "0".to_owned(), exponent: 0 };
        }
        let (mut exact, mut exponent) = BigInt::scaled_by_ten(magnitude);
        let cut = exact.bits().saturating_sub((precision * 196).div_ceil(59)) * 59 / 196;
        exact.divide_by_power_of_ten(cut);
        exponent += cut as i32;
        let mut kept = exact.low_bits();
        let extra = (kept.ilog10() + 1).saturating_sub(precision);
        if extra > 0 {
            kept = (kept / 10_u128.pow(extra - 1) + 5) / 10;
        }
        let mut digits = kept.to_string();
        exponent += extra as i32 + digits.len() as i32 - 1;
        digits.truncate(digits.trim_end_matches('0').len());
        Self { digits, exponent }
    }

    fn padded(&self, sign: &str) -> String {
        let (first, rest) = self.digits.split_at(1);
        format!("{sign}{first}.{rest:0<6}e{:+03}", self.exponent)
    }

    /// `None` if the spelling has no point, and so would read as an integer.
    fn compact(&self, sign: &str, precision: u32) -> Option<String> {
        const MOST_PADDING: i32 = 3;
        let Self { digits, exponent } = self;
        let trailing_zeros = exponent + 1 - digits.len() as i32;
        if *exponent < -MOST_PADDING || trailing_zeros > MOST_PADDING || *exponent >= precision as i32 {
            let (first, rest) = digits.split_at(1);
            Some(format!("{sign}{first}.{rest:0<1}E{exponent:+}"))
        } else if *exponent < 0 {
            Some(format!("{sign}0.{}{digits}", "0".repeat((-1 - exponent) as usize)))
        } else if trailing_zeros < 0 {
            let (whole, fraction) = digits.split_at(*exponent as usize + 1);
            Some(format!("{sign}{whole}.{fraction}"))
        } else {
            None
        }
    }
}

/// An unsigned integer in base 2^32, lowest digit first, without leading zeros.
struct BigInt(SmallVec<[u32; 16]>);

impl BigInt {
    /// The integer and the power of ten whose product is exactly `magnitude`.
    fn scaled_by_ten(magnitude: f64) -> (Self, i32) {
        let (biased, fraction) = ((magnitude.to_bits() >> 52) as i32, magnitude.to_bits() & ((1 << 52) - 1));
        let significand = if biased == 0 { fraction } else { fraction | 1 << 52 };
        let exponent = biased.max(1) - 1075 + significand.trailing_zeros() as i32;
        let odd = significand >> significand.trailing_zeros();
        let mut integer = Self(smallvec![odd as u32, (odd >> 32) as u32]);
        integer.multiply_by_power(if exponent < 0 { 5 } else { 2 }, exponent.unsigned_abs());
        (integer, exponent.min(0))
    }

    fn multiply_by_power(&mut self, base: u64, power: u32) {
        for step in steps(power, 13) {
            let mut carry = 0;
            for digit in &mut self.0 {
                carry += u64::from(*digit) * base.pow(step);
                (*digit, carry) = (carry as u32, carry >> 32);
            }
            self.0.extend((carry != 0).then_some(carry as u32));
        }
        self.trim();
    }

    fn divide_by_power_of_ten(&mut self, power: u32) {
        for divisor in steps(power, 9).map(|step| 10_u64.pow(step)) {
            let mut remainder = 0;
            for digit in self.0.iter_mut().rev() {
                let dividend = remainder << 32 | u64::from(*digit);
                (*digit, remainder) = ((dividend / divisor) as u32, dividend % divisor);
            }
            self.trim();
        }
    }

    fn trim(&mut self) {
        while self.0.last() == Some(&0) {
            self.0.pop();
        }
    }

    fn bits(&self) -> u32 {
        self.0.len() as u32 * 32 - self.0.last().map_or(0, |top| top.leading_zeros())
    }

    fn low_bits(&self) -> u128 {
        self.0.iter().rev().fold(0, |value, &digit| value << 32 | u128::from(digit))
    }
}

/// Splits `total` into steps of at most `largest`.
fn steps(total: u32, largest: u32) -> impl Iterator<Item = u32> {
    (0..total).step_by(largest as usize).map(move |done| largest.min(total - done))
}

#[cfg(test)]
mod tests {
    use super::*;
    use FloatKind::{BF16, F16, F32, F64};

    #[test]
    fn spells_as_mlir_opt_does() {
        let cases = [
            (0.5, F32, "5.000000e-01"),
            (-0.0, F64, "-0.000000e+00"),
            (1e-5, F32, "9.99999974E-6"),
            (1e-45, F32, "1.401300e-45"),
            (1e300, F64, "1.000000e+300"),
            (0.1, F16, "9.997550e-02"),
            (0.1, BF16, "1.000980e-01"),
            (1234.5678, F32, "1234.56775"),
            (0.00123456789, F32, "0.00123456784"),
            (0.000123456789, F32, "1.2345679E-4"),
            (f64::from(f32::MAX), F32, "3.40282347E+38"),
            (1234567.0, F32, "0x4996B438"),
            (f64::NEG_INFINITY, BF16, "0xFF80"),
        ];
        for (value, kind, expected) in cases {
            assert_eq!(spell_float(kind.encode(value), kind), expected);
        }
    }
}

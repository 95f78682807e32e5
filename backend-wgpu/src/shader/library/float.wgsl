// Arithmetic on f32. Shader compilers assume that NaN and infinity never occur, so both are found by their bits.
// Many drivers take subnormal numbers for zero, so those are computed in integers.

const SIGN = 0x80000000u;

const INFINITY = 0x7f800000u;

const SMALLEST_NORMAL = 0x800000u;

// The bits of 2^-100. A subnormal number is less than half the last place of this or any larger one.
const TINY = 0xd800000u;

// Hides a value's origin, so that the compiler cannot fuse, reorder or cancel the steps around it.
fn keep(x: f32) -> f32 { return float(bitcast<u32>(x)); }

// A constant expression may not be NaN or infinite; the zero makes this none.
fn float(bits: u32) -> f32 { return bitcast<f32>(bits ^ p.zero); }

fn nan() -> f32 { return float(0x7fc00000u); }

fn magnitude(x: f32) -> u32 { return bitcast<u32>(x) & ~SIGN; }

fn sign_bit(x: f32) -> u32 { return bitcast<u32>(x) & SIGN; }

fn with_sign(x: f32, negative: u32) -> f32 { return float(magnitude(x) | negative); }

fn is_nan(x: f32) -> bool { return magnitude(x) > INFINITY; }

fn either_nan(a: f32, b: f32) -> bool { return max(magnitude(a), magnitude(b)) > INFINITY; }

// `result`, unless `x` is NaN.
fn unless_nan(x: f32, result: f32) -> f32 { return select(result, x, is_nan(x)); }

// Whether `x` is subnormal, and not zero.
fn is_subnormal(x: f32) -> bool { return magnitude(x) - 1u < SMALLEST_NORMAL - 1u; }

// Zero in place of a subnormal number.
fn flushed_f32(x: f32) -> f32 { return select(x, 0.0, (bitcast<u32>(x) & INFINITY) == 0u); }

// A tiny normal number in place of a subnormal one, for where only its sign matters, and that it is not zero.
fn unflushed(x: f32) -> f32 { return float(bitcast<u32>(x) | select(0u, SMALLEST_NORMAL, is_subnormal(x))); }

// The magnitude nearest to digits * 2^(exponent - 29). Bit 29 is the highest that is set, and bit 0 is set if any was lost.
fn nearest_float(digits: u32, exponent: i32) -> u32 {
    let mantissa = shift_rounding(digits, 6u + u32(clamp(-126 - exponent, 0, 25)));
    return min((u32(clamp(exponent + 126, 0, 254)) << 23u) + mantissa, INFINITY);
}

fn power_of_two(exponent: i32) -> f32 { return bitcast<f32>(u32(exponent + 127) << 23u); }

// x * 2^exponent, for a normal `x` above zero.
fn scale(x: f32, exponent: i32) -> f32 {
    let bits = bitcast<u32>(x);
    return float(nearest_float(((bits & 0x7fffffu) | SMALLEST_NORMAL) << 6u, i32(bits >> 23u) - 127 + exponent));
}

// A finite magnitude as mantissa * 2^(exponent - 23). Bit 23 of the mantissa is set unless it is zero.
struct Parts { mantissa: u32, exponent: i32 }

fn parts_of(x: f32) -> Parts {
    let bits = magnitude(x);
    let mantissa = select((bits & 0x7fffffu) | 0x800000u, bits, bits < 0x800000u);
    let shift = countLeadingZeros(mantissa) - 8u;
    return Parts(mantissa << shift, i32(max(bits >> 23u, 1u)) - 127 - i32(shift));
}

fn neg_f32(x: f32) -> f32 { return bitcast<f32>(bitcast<u32>(x) ^ (p.zero | SIGN)); }

fn abs_f32(x: f32) -> f32 { return float(magnitude(x)); }

// Values from 2^23 on are whole already.
fn whole(x: f32, rounded: f32) -> f32 { return select(with_sign(rounded, sign_bit(x)), x, magnitude(x) >= 0x4b000000u); }

fn floor_f32(x: f32) -> f32 { return whole(x, floor(unflushed(x))); }

fn ceil_f32(x: f32) -> f32 { return whole(x, ceil(unflushed(x))); }

fn trunc_f32(x: f32) -> f32 { return whole(x, trunc(x)); }

fn roundeven_f32(x: f32) -> f32 { return whole(x, round(x)); }

fn sqrt_f32(x: f32) -> f32 {
    let size = select(keep(sqrt(x)), keep(sqrt(f32(2u * magnitude(x)))) * power_of_two(-75), is_subnormal(x));
    let root = select(size, nan(), sign_bit(x) != 0u);
    return select(root, x, magnitude(x) == 0u || bitcast<u32>(x) == INFINITY || is_nan(x));
}

// x * 2^149, for a magnitude below TINY. That is a whole number.
fn magnified(x: f32) -> f32 {
    let size = select(magnitude(x) + (149u << 23u), bitcast<u32>(f32(magnitude(x))), magnitude(x) < SMALLEST_NORMAL);
    return float(size | sign_bit(x));
}

fn add_f32(a: f32, b: f32) -> f32 {
    var sum = keep(a + b);
    if max(magnitude(a), magnitude(b)) - 1u < TINY - 1u {
        let large = keep(magnified(a) + magnified(b));
        sum = float(select(magnitude(large) - (149u << 23u), u32(abs(large)), abs(large) < 8388608.0) | sign_bit(large));
    }
    return sum;
}

fn sub_f32(a: f32, b: f32) -> f32 { return add_f32(a, neg_f32(b)); }

// The product of two numbers other than zero and NaN.
fn product_in_integers(a: f32, b: f32) -> f32 {
    let x = parts_of(a);
    let y = parts_of(b);
    let wide = wide_product(x.mantissa << 7u, y.mantissa << 7u);
    let carry = wide.y >> 29u;
    let size = nearest_float((wide.y << (1u - carry)) | u32(wide.x != 0u), x.exponent + y.exponent + i32(carry));
    return float(select(size, INFINITY, max(magnitude(a), magnitude(b)) == INFINITY) | (sign_bit(a) ^ sign_bit(b)));
}

// A flushed factor or product leaves zero, or NaN beside an infinity.
fn mul_f32(a: f32, b: f32) -> f32 {
    var product = keep(a * b);
    if magnitude(product) - (SMALLEST_NORMAL + 1u) >= INFINITY - SMALLEST_NORMAL {
        if max(magnitude(a) - 1u, magnitude(b) - 1u) < INFINITY { product = product_in_integers(a, b); }
    }
    return product;
}

fn madd_f32(a: f32, b: f32, sum: f32) -> f32 { return fma(a, b, sum); }

// WGSL allows `/` an error of 2.5 ULP, so that floor(6 / 3) may be 1. This corrects it by its remainder.
fn div_f32(a: f32, b: f32) -> f32 {
    let x = parts_of(a);
    let y = parts_of(b);
    let smaller = u32(x.mantissa < y.mantissa);
    let divisor = i32(y.mantissa);
    let guess = i32(f32(x.mantissa << smaller) / f32(divisor) * 8388608.0);
    // Only the low bits of these products differ. A quotient is never half way between two floats.
    let rest = bitcast<i32>(x.mantissa << (23u + smaller)) - guess * divisor;
    let closer = guess + i32(round(f32(rest) / f32(divisor)));
    let twice = 2 * (rest - (closer - guess) * divisor);
    let mantissa = closer + i32(twice > divisor) - i32(twice < -divisor);
    // A subnormal quotient is rounded again, so it must know on which side of the mantissa the true one lies.
    let digits = mantissa * 64 + sign(rest - (mantissa - guess) * divisor);
    let exact = float(nearest_float(u32(digits), x.exponent - y.exponent - i32(smaller)) | (sign_bit(a) ^ sign_bit(b)));
    let finite = max(magnitude(a) - 1u, magnitude(b) - 1u) < INFINITY - 1u;
    return select(keep(unflushed(a) / unflushed(b)), exact, finite);
}

// Long division of the mantissas, eight bits at a time: at most 35 rounds.
fn rem_f32(a: f32, b: f32) -> f32 {
    if magnitude(a) >= INFINITY || is_nan(b) || magnitude(b) == 0u { return nan(); }
    if magnitude(a) < magnitude(b) { return a; }
    let x = parts_of(a);
    let y = parts_of(b);
    var rest = x.mantissa % y.mantissa;
    for (var gap = x.exponent - y.exponent; gap > 0; gap -= 8) {
        rest = (rest << u32(min(gap, 8))) % y.mantissa;
    }
    return with_sign(select(scale(f32(rest), y.exponent - 23), 0.0, rest == 0u), sign_bit(a));
}

// Unsigned bits that sort as the numbers do, with the zeros tied.
fn rank(x: f32) -> u32 { return select(SIGN + magnitude(x), SIGN - magnitude(x), sign_bit(x) != 0u); }

fn min_f32(a: f32, b: f32) -> f32 { return unless_nan(a, unless_nan(b, select(a, b, rank(b) < rank(a)))); }

fn max_f32(a: f32, b: f32) -> f32 { return unless_nan(a, unless_nan(b, select(a, b, rank(a) < rank(b)))); }

fn eq_f32(a: f32, b: f32) -> bool { return !either_nan(a, b) && rank(a) == rank(b); }

fn lt_f32(a: f32, b: f32) -> bool { return !either_nan(a, b) && rank(a) < rank(b); }

fn le_f32(a: f32, b: f32) -> bool { return !either_nan(a, b) && rank(a) <= rank(b); }

// The rank, with NaN last.
fn key_f32(x: f32) -> u32 { return select(rank(x), 0xffffffffu, is_nan(x)); }

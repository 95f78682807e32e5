// Arithmetic on f32. Shader compilers assume that NaN and infinity never occur, so both are found by their bits.

const SIGN = 0x80000000u;

const INFINITY = 0x7f800000u;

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

fn power_of_two(exponent: i32) -> f32 { return bitcast<f32>(u32(exponent + 127) << 23u); }

// x * 2^exponent, for exponents from -252 to 254.
fn scale(x: f32, exponent: i32) -> f32 {
    return keep(x * power_of_two(exponent >> 1u)) * power_of_two(exponent - (exponent >> 1u));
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

fn floor_f32(x: f32) -> f32 { return whole(x, floor(x)); }

fn ceil_f32(x: f32) -> f32 { return whole(x, ceil(x)); }

fn trunc_f32(x: f32) -> f32 { return whole(x, trunc(x)); }

fn roundeven_f32(x: f32) -> f32 { return whole(x, round(x)); }

fn sqrt_f32(x: f32) -> f32 {
    let root = select(keep(sqrt(x)), nan(), x < 0.0);
    return select(root, x, magnitude(x) == 0u || bitcast<u32>(x) == INFINITY || is_nan(x));
}

fn add_f32(a: f32, b: f32) -> f32 { return keep(a + b); }

fn sub_f32(a: f32, b: f32) -> f32 { return keep(a - keep(b)); }

fn mul_f32(a: f32, b: f32) -> f32 { return keep(a * b); }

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
    let exponent = x.exponent - y.exponent - i32(smaller);
    let exact = float((u32((exponent + 126) << 23u) + u32(mantissa)) | (sign_bit(a) ^ sign_bit(b)));
    let finite = max(magnitude(a) - 1u, magnitude(b) - 1u) < INFINITY - 1u;
    return select(keep(a / keep(b)), exact, finite && exponent >= -126 && exponent <= 127);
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
    return with_sign(scale(f32(rest), y.exponent - 23), sign_bit(a));
}

fn min_f32(a: f32, b: f32) -> f32 { return unless_nan(a, unless_nan(b, select(a, b, b < a))); }

fn max_f32(a: f32, b: f32) -> f32 { return unless_nan(a, unless_nan(b, select(a, b, a < b))); }

fn eq_f32(a: f32, b: f32) -> bool { return !either_nan(a, b) && a == b; }

fn lt_f32(a: f32, b: f32) -> bool { return !either_nan(a, b) && a < b; }

fn le_f32(a: f32, b: f32) -> bool { return !either_nan(a, b) && a <= b; }

// Unsigned bits that sort as the values do, with NaN last and the zeros tied.
fn key_f32(x: f32) -> u32 {
    let key = select(SIGN + magnitude(x), SIGN - magnitude(x), sign_bit(x) != 0u);
    return select(key, 0xffffffffu, is_nan(x));
}

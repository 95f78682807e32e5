// Transcendental functions, to a few ULP. WGSL's own promise only an absolute error, and nothing for special values.

const PI = 3.14159265358979;

const LN_2 = 0.693147180559945;

const LOG2_E = 1.44269504088896;

// ln 2 in two parts, the first so short that its product with an exponent is exact.
const LN_2_HIGH = 0.693359375;

const LN_2_LOW = -2.12194440055e-4;

// `result`, unless `x` is NaN or below 2^-26, where a function of slope 1 through zero rounds to `x`.
fn unless_nan_or_tiny(x: f32, result: f32) -> f32 { return select(result, x, is_nan(x) || magnitude(x) < 0x32800000u); }

// exp(x) - 1 by Taylor's series, for |x| <= 1/2.
fn expm1_near_zero(x: f32) -> f32 {
    let tail = 1.0 / 120.0 + x * (1.0 / 720.0 + x * (1.0 / 5040.0 + x * (1.0 / 40320.0 + x * (1.0 / 362880.0))));
    return keep(x + keep(x * x * (0.5 + x * (1.0 / 6.0 + x * (1.0 / 24.0 + x * tail)))));
}

fn exp_f32(x: f32) -> f32 {
    let bounded = clamp(x, -110.0, 90.0);
    let n = round(bounded * LOG2_E);
    let rest = keep(bounded - n * LN_2_HIGH) - n * LN_2_LOW;
    return unless_nan(x, scale(keep(1.0 + expm1_near_zero(keep(rest))), i32(n)));
}

// 2^(high + low), where `low` is small.
fn exp2_of_sum(high: f32, low: f32) -> f32 {
    let bounded = clamp(high, -160.0, 130.0);
    let n = round(bounded);
    let rest = keep(bounded - n) + select(0.0, low, bounded == high);
    return scale(keep(1.0 + expm1_near_zero(keep(rest) * LN_2)), i32(n));
}

fn exp2_f32(x: f32) -> f32 { return unless_nan(x, exp2_of_sum(x, 0.0)); }

fn expm1_f32(x: f32) -> f32 {
    return unless_nan_or_tiny(x, with_sign(select(exp_f32(x) - 1.0, expm1_near_zero(x), abs(x) <= 0.5), sign_bit(x)));
}

// atanh(s) - s by Taylor's series, for |s| < 0.18. log(m) is 2 atanh((m - 1) / (m + 1)).
fn atanh_tail(s: f32) -> f32 {
    let q = s * s;
    return keep(s * q * (1.0 / 3.0 + q * (1.0 / 5.0 + q * (1.0 / 7.0 + q * (1.0 / 9.0 + q * (1.0 / 11.0))))));
}

// (m, e) such that |x| = m * 2^e, with m between the roots of 1/2 and 2.
fn near_one(x: f32) -> vec2<f32> {
    let parts = parts_of(x);
    let above = i32(parts.mantissa > 0xb504f3u);
    return vec2(keep(f32(parts.mantissa) * power_of_two(-23 - above)), f32(parts.exponent + above));
}

fn log_f32(x: f32) -> f32 {
    if magnitude(x) == 0u { return float(SIGN | INFINITY); }
    if bitcast<u32>(x) >= INFINITY { return select(nan(), x, bitcast<u32>(x) == INFINITY); }
    let m = near_one(x);
    let s = keep(m.x - 1.0) / (m.x + 1.0);
    return keep(m.y * LN_2_HIGH + keep(2.0 * s + keep(2.0 * atanh_tail(s) + m.y * LN_2_LOW)));
}

fn log1p_f32(x: f32) -> f32 {
    let s = x / (2.0 + x);
    // 2s = x - xs, in which the larger term is exact.
    let near_zero = with_sign(x - keep(x * s - 2.0 * atanh_tail(s)), sign_bit(x));
    return unless_nan_or_tiny(x, select(log_f32(keep(1.0 + x)), near_zero, x > -0.3 && x < 0.42));
}

fn upper_bits(x: f32) -> f32 { return float(bitcast<u32>(x) & 0xfffff000u); }

// The rounded product and its error. `fma` would do, but need not be fused.
fn exact_product(a: f32, b: f32) -> vec2<f32> {
    let high = vec2(upper_bits(a), upper_bits(b));
    let low = vec2(keep(a - high.x), keep(b - high.y));
    let product = keep(a * b);
    let error = keep(keep(keep(high.x * high.y - product) + high.x * low.y) + low.x * high.y);
    return vec2(product, keep(error + low.x * low.y));
}

// The rounded sum and its error, where `large` is zero or no smaller than `small`.
fn exact_sum(large: f32, small: f32) -> vec2<f32> {
    let sum = keep(large + small);
    return vec2(sum, keep(small - keep(sum - large)));
}

// log2 |x| as the sum of two floats: a power multiplies its error by up to 128.
fn precise_log2(x: f32) -> vec2<f32> {
    let m = near_one(x);
    let above = keep(m.x - 1.0);
    let below = exact_sum(2.0, above);
    let s = keep(above / below.x);
    let product = exact_product(s, below.x);
    let s_error = keep(keep(keep(above - product.x) - product.y) - s * below.y) / below.x;
    let series = exact_sum(s, keep(atanh_tail(s) + s_error * (1.0 + s * s)));
    // 2 / ln 2, in two parts.
    let factor = vec2(2.885390043258667, 3.85192597818e-8);
    let fraction = exact_product(series.x, factor.x);
    let sum = exact_sum(m.y, fraction.x);
    return exact_sum(sum.x, keep(sum.y + keep(fraction.y + keep(series.y * factor.x + series.x * factor.y))));
}

// |x|^y for finite x and y other than zero.
fn finite_power(x: f32, y: f32) -> f32 {
    let logarithm = precise_log2(x);
    let bounded = clamp(y, -1e20, 1e20);
    let exponent = exact_product(bounded, logarithm.x);
    let general = exp2_of_sum(exponent.x, keep(exponent.y + bounded * logarithm.y));
    if y < 1.0 || y > 15.0 || y != trunc(y) { return general; }
    // Products make squares, cubes and whole results exact.
    let n = u32(y);
    let x2 = mul_f32(x, x);
    let x4 = keep(x2 * x2);
    let factors = select(vec4(1.0), vec4(abs_f32(x), x2, x4, x4 * x4), (vec4(n) & vec4(1u, 2u, 4u, 8u)) != vec4(0u));
    let low = mul_f32(factors.x, factors.y);
    if n <= 3u { return low; }
    return select(general, keep(low * factors.z * factors.w), x == trunc(x) && general < 16777216.0);
}

fn pow_f32(x: f32, y: f32) -> f32 {
    let one = bitcast<u32>(1.0f);
    if magnitude(y) == 0u || bitcast<u32>(x) == one { return 1.0; }
    if either_nan(x, y) { return nan(); }
    let integral = magnitude(trunc_f32(y)) == magnitude(y);
    let odd = integral && abs(y) < 16777216.0 && (i32(y) & 1) == 1;
    let negative = select(0u, sign_bit(x), odd);
    if magnitude(x) == one && integral { return float(one | negative); }
    if magnitude(x) == 0u || max(magnitude(x), magnitude(y)) == INFINITY {
        return float(select(0u, INFINITY, (magnitude(x) > one) == (sign_bit(y) == 0u)) | negative);
    }
    if sign_bit(x) != 0u && !integral { return nan(); }
    return with_sign(finite_power(x, y), negative);
}

// 32 bits of 2 / pi, from bit `first` on, where bit 32 is the first after the point.
fn two_over_pi(first: u32) -> u32 {
    var words = array(0u, 0xa2f9836eu, 0x4e441529u, 0xfc2757d1u, 0xf534ddc0u, 0xdb629599u, 0x3c439041u, 0xfe5163abu);
    return (words[first / 32u] << (first % 32u)) | (words[first / 32u + 1u] >> 1u >> (31u - first % 32u));
}

// sin(|x| + quarters * pi / 2). The argument is reduced in integers, exactly at any size.
fn turned_sine(x: f32, quarters: u32) -> f32 {
    var angle = abs(x);
    var quadrant = quarters;
    if angle > PI / 4.0 {
        // |x| / 2 pi modulo one, in 64 bits. Earlier bits of the constant would add whole turns.
        let parts = parts_of(x);
        let first = u32(parts.exponent + 7);
        let upper = mul_u64(vec2(parts.mantissa, 0u), vec2(two_over_pi(first + 32u), two_over_pi(first)));
        let turns = add_u64(upper, vec2(wide_product(parts.mantissa, two_over_pi(first + 64u)).y, 0u));
        let nearest = (turns.y + 0x20000000u) >> 30u;
        quadrant += nearest;
        angle = keep(f32_from_i64(vec2(turns.x, turns.y - (nearest << 30u))) * (PI / 9223372036854775808.0));
    }
    let q = angle * angle;
    let sine = angle + angle * q * (-1.0 / 6.0 + q * (1.0 / 120.0 + q * (-1.0 / 5040.0 + q * (1.0 / 362880.0))));
    let cosine = 1.0 + q * (-0.5 + q * (1.0 / 24.0 + q * (-1.0 / 720.0 + q * (1.0 / 40320.0 - q * (1.0 / 3628800.0)))));
    let value = bitcast<u32>(select(sine, cosine, (quadrant & 1u) == 1u)) ^ ((quadrant & 2u) << 30u);
    return select(float(value), nan(), magnitude(x) >= INFINITY);
}

fn sin_f32(x: f32) -> f32 { return unless_nan_or_tiny(x, float(bitcast<u32>(turned_sine(x, 0u)) ^ sign_bit(x))); }

fn cos_f32(x: f32) -> f32 { return turned_sine(x, 1u); }

fn tanh_f32(x: f32) -> f32 {
    let grown = expm1_f32(2.0 * min(abs(x), 10.0));
    return unless_nan_or_tiny(x, with_sign(select(grown / keep(grown + 2.0), 1.0, abs(x) > 9.1), sign_bit(x)));
}

// atan(t) for t from 0 to 1: Taylor's series about 0 or 1.
fn atan_to_one(t: f32) -> f32 {
    let far = t > 0.41421356;
    let s = select(t, keep(t - 1.0) / (t + 1.0), far);
    let q = s * s;
    let tail = 1.0 / 9.0 + q * (-1.0 / 11.0 + q * (1.0 / 13.0 + q * (-1.0 / 15.0 + q * (1.0 / 17.0))));
    return keep(select(0.0, PI / 4.0, far) + keep(s + s * q * (-1.0 / 3.0 + q * (1.0 / 5.0 + q * (-1.0 / 7.0 + q * tail)))));
}

fn atan2_f32(y: f32, x: f32) -> f32 {
    let small = min(magnitude(x), magnitude(y));
    let large = max(magnitude(x), magnitude(y));
    let ratio = select(select(div_f32(float(small), float(large)), 1.0, small == large), 0.0, small == 0u);
    var angle = unless_nan_or_tiny(ratio, atan_to_one(ratio));
    if magnitude(y) > magnitude(x) { angle = keep(PI / 2.0 - angle); }
    if sign_bit(x) != 0u { angle = PI - angle; }
    return select(with_sign(angle, sign_bit(y)), nan(), either_nan(x, y));
}

// Taylor's series, for |x| <= 1.
fn erf_near_zero(x: f32) -> f32 {
    let q = x * x;
    let far = -1.0 / 75600.0 + q * (1.0 / 685440.0 + q * (-1.0 / 6894720.0 + q * (1.0 / 76204800.0)));
    let near = 1.0 / 10.0 + q * (-1.0 / 42.0 + q * (1.0 / 216.0 + q * (-1.0 / 1320.0 + q * (1.0 / 9360.0 + q * far))));
    return mul_f32(x, keep(1.12837916709551 + 1.12837916709551 * q * (-1.0 / 3.0 + q * near)));
}

// erfc |x| from 1/2 on. The polynomial is a least-squares fit of (1 + 2x) exp(x^2) erfc(x), good to 2e-8.
fn erfc_tail(x: f32) -> f32 {
    let a = min(abs(x), 10.5);
    let t = (a - 2.0) / (a + 2.0);
    let high = -0.0542218144 + t * (-0.00794917645 + t * (0.00870875493 + t * (0.000952131835 - t * 0.00133713113)));
    let fit = 1.27697838 + t * (-0.0927635802 + t * (-0.166030123 + t * (0.16404258 + t * high)));
    let square = exact_product(a, a);
    return mul_f32(exp_f32(-square.x), keep((fit - fit * square.y) / (1.0 + 2.0 * a)));
}

fn erf_f32(x: f32) -> f32 {
    return unless_nan(x, with_sign(select(1.0 - erfc_tail(x), erf_near_zero(x), abs(x) <= 1.0), sign_bit(x)));
}

fn erfc_f32(x: f32) -> f32 {
    let tail = erfc_tail(x);
    return unless_nan(x, keep(select(select(tail, 2.0 - tail, x < 0.0), 1.0 - erf_near_zero(x), abs(x) <= 0.5)));
}

// Arithmetic on 32-bit integers, for `$t` in i32 and u32.

fn magnitude_$t(x: $t) -> u32 { return bitcast<u32>(abs_$t(x)); }

fn neg_$t(x: $t) -> $t { return $t(0) - x; }

fn abs_$t(x: $t) -> $t { return select(x, neg_$t(x), x < 0); }

fn not_$t(x: $t) -> $t { return ~x; }

fn add_$t(a: $t, b: $t) -> $t { return a + b; }

fn sub_$t(a: $t, b: $t) -> $t { return a - b; }

fn mul_$t(a: $t, b: $t) -> $t { return a * b; }

fn madd_$t(a: $t, b: $t, sum: $t) -> $t { return a * b + sum; }

fn div_$t(a: $t, b: $t) -> $t { return a / b; }

// Vulkan leaves the remainder of negative numbers undefined.
fn rem_$t(a: $t, b: $t) -> $t {
    let rest = bitcast<$t>(magnitude_$t(a) % magnitude_$t(b));
    return select(rest, neg_$t(rest), a < 0);
}

fn pow_$t(base: $t, exponent: $t) -> $t {
    var power = $t(exponent >= 0 || magnitude_$t(base) == 1u);
    var square = base;
    for (var bits = magnitude_$t(exponent); bits != 0u; bits >>= 1u) {
        if (bits & 1u) == 1u { power *= square; }
        square *= square;
    }
    return power;
}

fn min_$t(a: $t, b: $t) -> $t { return min(a, b); }

fn max_$t(a: $t, b: $t) -> $t { return max(a, b); }

fn and_$t(a: $t, b: $t) -> $t { return a & b; }

fn or_$t(a: $t, b: $t) -> $t { return a | b; }

fn xor_$t(a: $t, b: $t) -> $t { return a ^ b; }

fn shl_$t(a: $t, b: $t) -> $t { return a << (bitcast<u32>(b) & 31u); }

fn shr_$t(a: $t, b: $t) -> $t { return a >> (bitcast<u32>(b) & 31u); }

fn eq_$t(a: $t, b: $t) -> bool { return a == b; }

fn lt_$t(a: $t, b: $t) -> bool { return a < b; }

fn le_$t(a: $t, b: $t) -> bool { return a <= b; }

// The nearest u32.
fn saturate_$t(x: $t) -> u32 { return bitcast<u32>(max(x, 0)); }

fn key_$t(x: $t) -> u32 { return bitcast<u32>(x) ^ select(0u, SIGN, $signed); }

fn widen_$t(x: $t) -> vec2<u32> { return vec2(bitcast<u32>(x), select(0u, 0xffffffffu, x < 0)); }

fn f32_from_$t(x: $t) -> f32 { return keep(f32(x)); }

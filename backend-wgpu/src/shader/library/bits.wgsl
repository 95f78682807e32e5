// Truth values, wide arithmetic, and conversions between compute types and stored bits.
// `pack` gives an element's bits in the low end of a word; `unpack` ignores the bits above them.

fn not_bool(x: bool) -> bool { return !x; }

fn and_bool(a: bool, b: bool) -> bool { return a && b; }

fn or_bool(a: bool, b: bool) -> bool { return a || b; }

fn xor_bool(a: bool, b: bool) -> bool { return a != b; }

fn eq_bool(a: bool, b: bool) -> bool { return a == b; }

fn lt_bool(a: bool, b: bool) -> bool { return !a && b; }

fn le_bool(a: bool, b: bool) -> bool { return !a || b; }

fn widen_bool(x: bool) -> vec2<u32> { return vec2(u32(x), 0u); }

fn f32_from_bool(x: bool) -> f32 { return keep(f32(x)); }

fn wide_product(a: u32, b: u32) -> vec2<u32> {
    let first = (a >> 16u) * (b & 0xffffu) + (((a & 0xffffu) * (b & 0xffffu)) >> 16u);
    let second = (a & 0xffffu) * (b >> 16u) + (first & 0xffffu);
    return vec2(a * b, (a >> 16u) * (b >> 16u) + (first >> 16u) + (second >> 16u));
}

// The quotient and the remainder of two u64, in at most 64 rounds. Zero divides as one does.
fn long_division(a: vec2<u32>, b: vec2<u32>) -> vec4<u32> {
    if (b.x | b.y) == 0u { return vec4(a, 0u, 0u); }
    if (a.y | b.y) == 0u { return vec4(a.x / b.x, 0u, a.x % b.x, 0u); }
    var quotient = vec2(0u);
    var rest = a;
    for (var bit = 63; bit >= 0; bit--) {
        let shift = vec2(u32(bit), 0u);
        if le_u64(b, shr_u64(rest, shift)) {
            rest = sub_u64(rest, shl_u64(b, shift));
            quotient |= shl_u64(vec2(1u, 0u), shift);
        }
    }
    return vec4(quotient, rest);
}

// |x| cut toward zero, saturating; 0 for NaN.
fn whole_magnitude(x: f32) -> vec2<u32> {
    let exponent = i32(magnitude(x) >> 23u) - 127;
    if is_nan(x) || exponent < 0 { return vec2(0u); }
    if exponent > 63 { return vec2(0xffffffffu); }
    return shr_u64(vec2(0u, (magnitude(x) << 8u) | SIGN), vec2(u32(63 - exponent), 0u));
}

fn u64_from_f32(x: f32) -> vec2<u32> { return select(whole_magnitude(x), vec2(0u), sign_bit(x) != 0u); }

fn i64_from_f32(x: f32) -> vec2<u32> {
    let size = whole_magnitude(x);
    return select(min_u64(size, vec2(0xffffffffu, ~SIGN)), neg_u64(min_u64(size, vec2(0u, SIGN))), sign_bit(x) != 0u);
}

fn u32_from_f32(x: f32) -> u32 { return saturate_u64(u64_from_f32(x)); }

fn i32_from_f32(x: f32) -> i32 {
    let size = saturate_u64(whole_magnitude(x));
    return bitcast<i32>(select(min(size, ~SIGN), 0u - min(size, SIGN), sign_bit(x) != 0u));
}

fn pack_i1(x: bool) -> u32 { return u32(x); }

fn unpack_i1(bits: u32) -> bool { return (bits & 0xffu) != 0u; }

fn pack_i8(x: i32) -> u32 { return bitcast<u32>(x) & 0xffu; }

fn unpack_i8(bits: u32) -> i32 { return bitcast<i32>(bits << 24u) >> 24u; }

fn pack_i16(x: i32) -> u32 { return bitcast<u32>(x) & 0xffffu; }

fn unpack_i16(bits: u32) -> i32 { return bitcast<i32>(bits << 16u) >> 16u; }

fn pack_i32(x: i32) -> u32 { return bitcast<u32>(x); }

fn unpack_i32(bits: u32) -> i32 { return bitcast<i32>(bits); }

fn pack_i64(x: vec2<u32>) -> vec2<u32> { return x; }

fn unpack_i64(bits: vec2<u32>) -> vec2<u32> { return bits; }

fn pack_ui8(x: u32) -> u32 { return x & 0xffu; }

fn unpack_ui8(bits: u32) -> u32 { return bits & 0xffu; }

fn pack_ui16(x: u32) -> u32 { return x & 0xffffu; }

fn unpack_ui16(bits: u32) -> u32 { return bits & 0xffffu; }

fn pack_ui32(x: u32) -> u32 { return x; }

fn unpack_ui32(bits: u32) -> u32 { return bits; }

fn pack_ui64(x: vec2<u32>) -> vec2<u32> { return x; }

fn unpack_ui64(bits: vec2<u32>) -> vec2<u32> { return bits; }

fn pack_f32(x: f32) -> u32 { return bitcast<u32>(x); }

fn unpack_f32(bits: u32) -> f32 { return bitcast<f32>(bits); }

// bits / 2^shift, to the nearest, ties to even.
fn shift_rounding(bits: u32, shift: u32) -> u32 {
    return (bits + (1u << (shift - 1u)) - 1u + ((bits >> shift) & 1u)) >> shift;
}

fn pack_bf16(x: f32) -> u32 {
    return select(shift_rounding(bitcast<u32>(x), 16u), (bitcast<u32>(x) >> 16u) | 0x40u, is_nan(x));
}

fn unpack_bf16(bits: u32) -> f32 { return bitcast<f32>(bits << 16u); }

// `pack2x16float` may round either way, and is undefined on overflow.
fn pack_f16(x: f32) -> u32 {
    let bits = magnitude(x);
    let normal = min(shift_rounding(bits - 0x38000000u, 13u), 0x7c00u);
    let subnormal = shift_rounding((bits & 0x7fffffu) | 0x800000u, clamp(126u - (bits >> 23u), 1u, 25u));
    let number = select(normal, subnormal, bits < 0x38800000u);
    return select(number, 0x7e00u | ((bits >> 13u) & 0x3ffu), is_nan(x)) | (sign_bit(x) >> 16u);
}

fn unpack_f16(bits: u32) -> f32 {
    let size = bits & 0x7fffu;
    let normal = (size << 13u) + select(0x38000000u, 0x70000000u, size >= 0x7c00u);
    let subnormal = bitcast<u32>(f32(size) * (1.0 / 16777216.0));
    return bitcast<f32>(select(normal, subnormal, size < 0x400u) | ((bits & 0x8000u) << 16u));
}

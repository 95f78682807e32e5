// Arithmetic on 64-bit integers, for `$t` in i64 and u64. Each is a pair of words, the low one first.

fn negative_$t(x: vec2<u32>) -> bool { return $signed && x.y >= SIGN; }

fn neg_$t(x: vec2<u32>) -> vec2<u32> { return sub_u64(vec2(0u), x); }

fn abs_$t(x: vec2<u32>) -> vec2<u32> { return select(x, neg_u64(x), negative_$t(x)); }

fn not_$t(x: vec2<u32>) -> vec2<u32> { return ~x; }

fn add_$t(a: vec2<u32>, b: vec2<u32>) -> vec2<u32> { return a + b + vec2(0u, u32(a.x + b.x < a.x)); }

fn sub_$t(a: vec2<u32>, b: vec2<u32>) -> vec2<u32> { return a - b - vec2(0u, u32(a.x < b.x)); }

fn mul_$t(a: vec2<u32>, b: vec2<u32>) -> vec2<u32> { return wide_product(a.x, b.x) + vec2(0u, a.x * b.y + a.y * b.x); }

fn madd_$t(a: vec2<u32>, b: vec2<u32>, sum: vec2<u32>) -> vec2<u32> { return add_u64(mul_u64(a, b), sum); }

fn div_$t(a: vec2<u32>, b: vec2<u32>) -> vec2<u32> {
    let quotient = long_division(abs_$t(a), abs_$t(b)).xy;
    return select(quotient, neg_u64(quotient), negative_$t(a) != negative_$t(b));
}

fn rem_$t(a: vec2<u32>, b: vec2<u32>) -> vec2<u32> {
    let rest = long_division(abs_$t(a), abs_$t(b)).zw;
    return select(rest, neg_u64(rest), negative_$t(a));
}

fn pow_$t(base: vec2<u32>, exponent: vec2<u32>) -> vec2<u32> {
    var power = vec2(u32(!negative_$t(exponent) || eq_u64(abs_$t(base), vec2(1u, 0u))), 0u);
    var square = base;
    for (var bits = abs_$t(exponent); (bits.x | bits.y) != 0u; bits = shr_u64(bits, vec2(1u, 0u))) {
        if (bits.x & 1u) == 1u { power = mul_u64(power, square); }
        square = mul_u64(square, square);
    }
    return power;
}

fn min_$t(a: vec2<u32>, b: vec2<u32>) -> vec2<u32> { return select(a, b, lt_$t(b, a)); }

fn max_$t(a: vec2<u32>, b: vec2<u32>) -> vec2<u32> { return select(a, b, lt_$t(a, b)); }

fn and_$t(a: vec2<u32>, b: vec2<u32>) -> vec2<u32> { return a & b; }

fn or_$t(a: vec2<u32>, b: vec2<u32>) -> vec2<u32> { return a | b; }

fn xor_$t(a: vec2<u32>, b: vec2<u32>) -> vec2<u32> { return a ^ b; }

fn shl_$t(a: vec2<u32>, b: vec2<u32>) -> vec2<u32> {
    let n = b.x & 31u;
    let shifted = vec2(a.x << n, (a.y << n) | (a.x >> 1u >> (31u - n)));
    return select(shifted, vec2(0u, shifted.x), (b.x & 32u) != 0u);
}

fn shr_$t(a: vec2<u32>, b: vec2<u32>) -> vec2<u32> {
    let n = b.x & 31u;
    let fill = vec2(select(0u, 0xffffffffu, negative_$t(a)));
    let x = a ^ fill;
    let shifted = vec2((x.x >> n) | (x.y << 1u << (31u - n)), x.y >> n);
    return select(shifted, vec2(shifted.y, 0u), (b.x & 32u) != 0u) ^ fill;
}

fn eq_$t(a: vec2<u32>, b: vec2<u32>) -> bool { return all(a == b); }

fn lt_$t(a: vec2<u32>, b: vec2<u32>) -> bool { return select(key_$t(a).y < key_$t(b).y, a.x < b.x, a.y == b.y); }

fn le_$t(a: vec2<u32>, b: vec2<u32>) -> bool { return !lt_$t(b, a); }

// The nearest u32.
fn saturate_$t(x: vec2<u32>) -> u32 { return select(select(x.x, 0xffffffffu, x.y != 0u), 0u, negative_$t(x)); }

fn key_$t(x: vec2<u32>) -> vec2<u32> { return x ^ vec2(0u, select(0u, SIGN, $signed)); }

fn widen_$t(x: vec2<u32>) -> vec2<u32> { return x; }

// Rounds the top 32 bits, the last of which is set if any below it is: that rounds as all 64 would.
fn f32_from_$t(x: vec2<u32>) -> f32 {
    let size = abs_$t(x);
    let dropped = 32u - countLeadingZeros(size.y);
    let top = shr_u64(size, vec2(dropped, 0u));
    let inexact = !eq_u64(shl_u64(top, vec2(dropped, 0u)), size);
    return with_sign(f32(top.x | u32(inexact)) * power_of_two(i32(dropped)), select(0u, SIGN, negative_$t(x)));
}

// The roundings of the matrix unit, on four columns at once, in integers alone.

alias Whole = vec4<i32>;
// The bits of four `f32`. None is subnormal or NaN, and an infinity stands for 2^128.
alias Stored = vec4<u32>;

// `digits * 2^(exponent - 127 - bits)`, where `bits` is known from its use.
struct Term { digits: Whole, exponent: Whole }

fn exponent_of(x: Stored) -> Whole { return Whole((x >> vec4(23u)) & vec4(0xffu)); }

// The 24 bits of the magnitude, with its leading one.
fn digits_of(x: Stored) -> Whole {
    return select(Whole((x & vec4(0x7fffffu)) | vec4(0x800000u)), Whole(), exponent_of(x) == Whole());
}

fn signed_like(size: Whole, x: Stored) -> Whole { return select(size, -size, x >= vec4(SIGN)); }

// `doubled / 2^(shift + 1)`, half up. The shift is not negative.
fn halve(doubled: Whole, shift: Whole) -> Whole {
    return ((doubled >> Stored(min(shift, Whole(31)))) + 1) >> vec4(1u);
}

// The magnitude of `x` in units of `bits` bits below the exponent `top`, half up.
fn aligned(x: Stored, top: Whole, bits: u32) -> Whole {
    return halve(digits_of(x) * 2, top - exponent_of(x) + i32(23u - bits));
}

// Rounds a term below 2^30 to `kept` fraction bits, half away from zero or to even, and into the range.
fn encode(term: Term, bits: u32, kept: u32, to_even: bool) -> Stored {
    let size = Stored(abs(term.digits));
    let lead = firstLeadingBit(size | vec4(1u));
    let full = size << (30u - lead);
    let dropped = vec4(30u - kept);
    let tie_falls = select(Stored(), ~(full >> dropped) & vec4(1u), to_even);
    let digits = ((full + (1u << (29u - kept)) - tie_falls) >> dropped) << vec4(23u - kept);
    let exponent = term.exponent + Whole(lead) - i32(bits);
    // A carry out of the digits raises the exponent.
    let unsigned = (Stored(clamp(exponent, Whole(), Whole(255))) << vec4(23u)) + digits - 0x800000u;
    let normal = min(unsigned, vec4(INFINITY)) | (bitcast<Stored>(term.digits) & vec4(SIGN));
    let is_normal = (size != Stored()) & (exponent >= Whole()) & (unsigned >= vec4(0x800000u));
    return select(Stored(), normal, is_normal);
}

// Adds two sums of eight products, which have 10 bits below their exponents.
fn accumulate(total: Stored, x: Term, y: Term) -> Stored {
    let top = max(exponent_of(total), max(x.exponent, y.exponent));
    let widening = vec4(p.aligned_bits - 9u);
    let sums = halve(x.digits << widening, top - x.exponent) + halve(y.digits << widening, top - y.exponent);
    let digits = signed_like(aligned(total, top, p.aligned_bits), total) + sums;
    return encode(Term(digits, top), p.aligned_bits, p.stored_bits, false);
}

// `x` in units of 28 bits below the exponent `top`. The last bit is set if any was lost.
fn with_sticky_bit(x: Stored, top: Whole) -> Whole {
    let full = digits_of(x) * 32;
    let shift = Stored(min(top - exponent_of(x), Whole(31)));
    let kept = full >> shift;
    return signed_like(kept | Whole((kept << shift) != full), x);
}

// The packer's sum in memory.
fn add_stored(x: Stored, y: Stored) -> Stored {
    let top = max(exponent_of(x), exponent_of(y));
    return encode(Term(with_sticky_bit(x, top) + with_sticky_bit(y, top), top), 28u, p.stored_bits, true);
}

// Rounds half away from zero. A carry out of the largest exponent gives an infinity.
fn with_fraction_bits(x: Stored, bits: u32) -> Stored { return cut(x + (0x400000u >> bits), bits); }

fn cut(x: Stored, bits: u32) -> Stored { return x & vec4(0xffffffffu << (23u - bits)); }

// `x` as a block float whose exponent is `top`.
fn in_block(x: Stored, top: Whole) -> Stored {
    let size = aligned(x, top, 6u) & Whole(i32(p.block_mask));
    return encode(Term(signed_like(size, x), top), 6u, 7u, false);
}

// The bits of four elements as an operand: 11 digits, of which a zero has none, and a sign.
struct Factors { digits: Whole, exponent: Whole, sign: Whole }

fn factors_of(elements: Stored) -> Factors {
    let is_number = (elements & vec4(~SIGN)) <= vec4(INFINITY);
    let x = cut(select(vec4(0x7fc00000u), elements, is_number), p.operand_bits);
    // So low that no product with zero counts.
    let exponent = select(exponent_of(x), Whole(-1000), exponent_of(x) == Whole());
    return Factors(digits_of(x) >> vec4(13u), exponent, signed_like(Whole(1), x));
}

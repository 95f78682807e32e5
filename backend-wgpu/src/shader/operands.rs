//! The binding of each operand, and the functions that reach its elements.

use super::{Shader, types};
use crate::space::{Access, Operand};

pub(super) fn declare(shader: &mut Shader, binding: usize, operand: &Operand) {
    let Operand { name, buffer, access } = operand;
    let dtype = buffer.dtype();
    let (size, scalar) = (dtype.size(), types::wgsl(dtype.scalar()));
    let word = match (access, size) {
        _ if operand.access_size() == 16 => "vec4<u32>",
        _ if operand.access_size() == 8 => "vec2<u32>",
        (Access::Write, 1 | 2) => "atomic<u32>",
        _ => "u32",
    };
    let mode = if access.writes() { "read_write" } else { "read" };
    shader.add(format!("@group(0) @binding({binding}) var<storage, {mode}> {name}_words: array<{word}>;"));

    let (per_word, bits) = (4 / size.min(4), 8 * size);
    let (slot, shift) = (format!("{name}_words[at / {per_word}u]"), format!("(at % {per_word}u * {bits}u)"));
    let reader =
        |bits: &str| format!("fn read_{name}(at: u32) -> {scalar} {{ return unpack_{dtype}({bits}); }}");
    let writer = |body: &str| format!("fn write_{name}(at: u32, value: {scalar}) {{ {body} }}");
    match (access, size) {
        (Access::Raw, _) => {}
        (Access::Read, 1 | 2) => shader.add(reader(&format!("{slot} >> {shift}"))),
        (Access::Read, _) => shader.add(reader(&slot)),
        (Access::ReadQuads, _) => {
            shader.add(format!("alias Words_{name} = {word};\n{}", quad_reader(operand)))
        }
        (Access::WriteQuads, _) => shader.add(quad_writer(operand)),
        (Access::Write, 1 | 2) => {
            // Neighbours write to the same word, so only this element's bits may be flipped.
            let (old, mask) = (format!("atomicLoad(&{slot}) >> {shift}"), (1 << bits) - 1);
            shader.add(reader(&old));
            let flips = format!("((({old}) ^ pack_{dtype}(value)) & {mask}u) << {shift}");
            shader.add(writer(&format!("atomicXor(&{slot}, {flips});")));
        }
        (Access::Write, _) => {
            shader.add(reader(&slot));
            shader.add(writer(&format!("{slot} = pack_{dtype}(value);")));
        }
    }
}

fn quad_reader(Operand { name, buffer, .. }: &Operand) -> String {
    let dtype = buffer.dtype();
    let bits = match dtype.size() {
        1 => ["words", "words >> 8u", "words >> 16u", "words >> 24u"],
        2 => ["words.x", "words.x >> 16u", "words.y", "words.y >> 16u"],
        _ => ["words.x", "words.y", "words.z", "words.w"],
    };
    let elements = bits.map(|bits| format!("unpack_{dtype}({bits})")).join(", ");
    let quad = types::quad(dtype.scalar());
    format!(
        "fn unpack_{name}(words: Words_{name}) -> {quad} {{ return {quad}({elements}); }}\n\
         fn read_{name}(at: u32) -> {quad} {{ return unpack_{name}({name}_words[at / 4u]); }}"
    )
}

fn quad_writer(Operand { name, buffer, .. }: &Operand) -> String {
    let dtype = buffer.dtype();
    let words = match dtype.size() {
        1 => "bits.x | (bits.y << 8u) | (bits.z << 16u) | (bits.w << 24u)",
        2 => "bits.xz | (bits.yw << vec2(16u))",
        _ => "bits",
    };
    let bits = types::four(|slot| format!("pack_{dtype}(quad[{slot}])"));
    let quad = types::quad(dtype.scalar());
    format!(
        "fn write_{name}(at: u32, quad: {quad}) {{ let bits = {bits}; {name}_words[at / 4u] = {words}; }}"
    )
}

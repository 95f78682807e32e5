//! How products read their factors, four at a time.

use ttir_tensor::Scalar;

use crate::shader::{Shader, types};
use crate::space::{Access, Space};

/// Declares `T`, `Quad`, `flushed` and `flushed_quad`. The hardware's fused multiplication and addition takes subnormal
/// numbers for zero on some drivers only, so products make them zero themselves.
pub(super) fn declare_types(shader: &mut Shader, scalar: Scalar) {
    shader.add(format!("alias T = {};\nalias Quad = {};", types::wgsl(scalar), types::quad(scalar)));
    let value = if scalar.is_float() { "flushed_f32(x)" } else { "x" };
    shader.add(format!("fn flushed(x: T) -> T {{ return {value}; }}"));
    shader.add("fn flushed_quad(x: Quad) -> Quad {");
    shader.add("return Quad(flushed(x[0]), flushed(x[1]), flushed(x[2]), flushed(x[3])); }");
}

/// Declares `fetch_{operand}(line, tap, k)`, which starts to read four elements from position `k` of `group` on, and
/// `factors_{operand}(fetched)`, which gives them. They lie along that group, unless the operand takes quads in
/// another direction, and are zeros unless all `guards` hold.
pub(super) fn declare(shader: &mut Shader, piece: &Space, operand: &str, group: &str, guards: &[String]) {
    let template = match piece.access(operand) {
        Access::ReadQuads => include_str!("fetch_quad.wgsl"),
        _ => include_str!("fetch.wgsl"),
    };
    let inside = if guards.is_empty() { "true".to_owned() } else { guards.join(" && ") };
    let source = template.replace("$x", operand).replace("$group", group).replace("$inside", &inside);
    shader.unroll(&source, &[("$d", 4)]);
}

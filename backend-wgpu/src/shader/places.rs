//! A [`Space`] in WGSL.
//!
//! A `Place` holds the value of each walk, and `origin()` is the first. For each group `g`,
//! `along_g(place, index)` moves by the `index`th of the group's `p.g_count` positions, and
//! `p.g_start` is where the piece begins on the group's first axis.

use super::Shader;
use crate::space::{Space, Walk};

pub(super) fn declare(shader: &mut Shader, space: &Space, origins: &[i64]) {
    let mut fields = String::new();
    let mut values = String::new();
    for (walk, &origin) in space.walks.iter().zip(origins) {
        fields += &format!("{}: {}, ", walk.name, if walk.wide { "vec2<u32>" } else { "u32" });
        values += &(parameter(shader, walk, "origin", origin) + ", ");
    }
    shader.add(format!("struct Place {{ {fields}}}\nfn origin() -> Place {{ return Place({values}); }}"));
    for group in &space.groups {
        let name = &group.name;
        shader.parameter(&format!("{name}_count"), space.count(name) as u32);
        shader.parameter(&format!("{name}_start"), space.start[group.axes.start] as u32);
        shader.add(format!("fn along_{name}(start: Place, index: u32) -> Place {{"));
        shader.add("var at = start; var rest = index;");
        for axis in group.axes.clone().skip(1).rev() {
            let size = shader.parameter(&format!("size{axis}"), space.shape[axis] as u32);
            shader.add(format!("let outer{axis} = rest / {size}; rest -= outer{axis} * {size};"));
            advance(shader, space, axis);
            shader.add(format!("rest = outer{axis};"));
        }
        advance(shader, space, group.axes.start);
        shader.add("return at; }");
    }
}

/// Moves `at` by `rest` steps along `axis`. Words wrap, which makes negative strides work.
fn advance(shader: &mut Shader, space: &Space, axis: usize) {
    for walk in &space.walks {
        let name = &walk.name;
        let stride = parameter(shader, walk, &format!("stride{axis}"), walk.layout.strides[axis]);
        shader.add(match walk.wide {
            true => format!("at.{name} = madd_u64(vec2(rest, 0u), {stride}, at.{name});"),
            false => format!("at.{name} += rest * {stride};"),
        });
    }
}

fn parameter(shader: &mut Shader, walk: &Walk, suffix: &str, value: i64) -> String {
    let name = format!("{}_{suffix}", walk.name);
    if walk.wide { shader.wide_parameter(&name, value as u64) } else { shader.parameter(&name, value as u32) }
}

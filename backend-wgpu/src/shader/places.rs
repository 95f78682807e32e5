//! A [`Space`] in WGSL.
//!
//! A `Place` holds the value of each walk, and `origin()` is the first. For each group `g`,
//! `along_g(place, index)` moves by the `index`th of the group's `p.g_count` positions, and
//! `p.g_start` is where the piece begins on the group's first axis. `beside_g(place, steps)` moves along its last axis.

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
        let last = group.axes.end - 1;
        let last_axis = advance(shader, space, last);
        shader.add(format!("fn beside_{name}(start: Place, rest: u32) -> Place {{"));
        shader.add(format!("var at = start;\n{last_axis}return at; }}"));
        let step = |shader: &mut Shader, axis: usize| {
            let statements = if axis == last { last_axis.clone() } else { advance(shader, space, axis) };
            shader.add(statements);
        };
        shader.add(format!("fn along_{name}(start: Place, index: u32) -> Place {{"));
        shader.add("var at = start; var rest = index;");
        for axis in group.axes.clone().skip(1).rev() {
            let size = shader.parameter(&format!("size{axis}"), space.shape[axis] as u32);
            shader.add(format!("let outer{axis} = rest / {size}; rest -= outer{axis} * {size};"));
            step(shader, axis);
            shader.add(format!("rest = outer{axis};"));
        }
        step(shader, group.axes.start);
        shader.add("return at; }");
    }
}

/// The statements that move `at` by `rest` steps along `axis`. Words wrap, which makes negative strides work.
fn advance(shader: &mut Shader, space: &Space, axis: usize) -> String {
    let statement = |walk: &Walk| {
        let name = &walk.name;
        let stride = parameter(shader, walk, &format!("stride{axis}"), walk.layout.strides[axis]);
        match walk.wide {
            true => format!("at.{name} = madd_u64(vec2(rest, 0u), {stride}, at.{name});\n"),
            false => format!("at.{name} += rest * {stride};\n"),
        }
    };
    space.walks.iter().map(statement).collect()
}

fn parameter(shader: &mut Shader, walk: &Walk, suffix: &str, value: i64) -> String {
    let name = format!("{}_{suffix}", walk.name);
    if walk.wide { shader.wide_parameter(&name, value as u64) } else { shader.parameter(&name, value as u32) }
}

//! Translates a scalar program to WGSL, for a piece of the space that it is [attached](program::attach) to.
//!
//! An invocation may take four neighbouring positions, its slots. It then calls `load_quads` with the first, and
//! `evaluate` with each.

use ttir_kernels::kernel::{Compare, Index, Program, Step};

use super::program;
use crate::shader::{Shader, types};
use crate::space::{Access, Space};

/// What a kernel wants besides a program's result.
#[derive(Default, Clone, Copy)]
pub(super) struct Extras<'a> {
    /// A scatter's index, which becomes the outcome's `row`.
    pub(super) index: Option<Index>,
    /// The loads that the kernel does itself: it declares `staged{n}(slot)` for each.
    pub(super) staged: &'a [usize],
}

/// The nodes that load through a layout alone.
pub(super) fn loads(program: &Program) -> impl Iterator<Item = usize> {
    (0..program.nodes.len()).filter(|&n| matches!(program.nodes[n].step, Step::Load { .. }))
}

/// The name of the walk of the node `n`.
pub(super) fn walk(n: usize) -> String {
    format!("at{n}")
}

/// Whether no gather's table is cut, so that every outcome in this piece is live.
pub(super) fn is_always_live(piece: &Space, program: &Program) -> bool {
    program.nodes.iter().enumerate().all(|(n, node)| match node.step {
        Step::Gather { index, .. } => piece.count(&format!("rows{n}")) == index.size,
        _ => true,
    })
}

/// Reads four elements at once from each input that allows it. `group` names the group along which a node's
/// slots lie, or none if it has just one.
pub(super) fn use_quads<'g>(piece: &mut Space, program: &Program, group: impl Fn(usize) -> Option<&'g str>) {
    for n in loads(program) {
        let operand = Some(piece.operand_of(&walk(n)));
        let allows = |other: usize| group(other).is_some_and(|group| piece.has_quads(&walk(other), group));
        let allowing = loads(program).filter(|&other| piece.walk_named(&walk(other)).operand == operand);
        let all = piece.walks.iter().filter(|walk| walk.operand == operand).count();
        if allowing.filter(|&other| allows(other)).count() == all {
            piece.use_quads(&walk(n));
        }
    }
}

/// Whether the load `n` reads four elements at once.
pub(super) fn reads_quads(piece: &Space, n: usize) -> bool {
    piece.access(&walk(n)) == Access::ReadQuads
}

/// Declares `T`, the result's type, `load_quads(place)` and `evaluate(place, slot)`. An outcome is not `live` if
/// a computed index lies outside this piece. For each total `n`, `term{n}(place, slot)` gives what it joins, and
/// the kernel sets the variable `total{n}`.
pub(super) fn declare(
    shader: &mut Shader,
    piece: &Space,
    program: &Program,
    Extras { index, staged }: Extras<'_>,
) {
    let mut loading = String::new();
    for n in loads(program).filter(|n| !staged.contains(n) && reads_quads(piece, *n)) {
        shader.add(format!("var<private> quad{n}: {};", types::quad(program.nodes[n].scalar)));
        loading += &format!("quad{n} = read_{}(at.at{n}); ", piece.operands[piece.operand_of(&walk(n))].name);
    }
    shader.add(format!("fn load_quads(at: Place) {{ {loading}}}"));

    let of_node = |n: usize| match staged.contains(&n) {
        true => format!("let v{n} = staged{n}(slot);\n"),
        false => statements(shader, piece, program, n),
    };
    let of_nodes: Vec<_> = (0..program.nodes.len()).map(of_node).collect();
    let mut function = |name: &str, roots: &[usize], returned: &str, result: String| {
        let needed = of_nodes.iter().zip(program::needed(program, roots)).filter(|(_, is_needed)| *is_needed);
        let body: String = needed.map(|(statements, _)| statements.as_str()).collect();
        shader.add(format!("fn {name}(at: Place, slot: u32) -> {returned} {{"));
        shader.add(format!("var live = true;\n{body}return {result}; }}"));
    };
    let mut variables = String::new();
    for (n, node) in program.nodes.iter().enumerate() {
        if let Step::Total { value, .. } = node.step {
            function(&format!("term{n}"), &[value], types::wgsl(node.scalar), format!("v{value}"));
            variables += &format!("var<private> total{n}: {};\n", types::wgsl(node.scalar));
        }
    }
    let last = program.nodes.len() - 1;
    let row = index.map_or("0u".to_owned(), |Index { node, .. }| {
        let scalar = program.nodes[node].scalar;
        let (suffix, zero) = (types::suffix(scalar), types::wgsl(scalar));
        format!("select(saturate_{suffix}(v{node}), 0xffffffffu, lt_{suffix}(v{node}, {zero}()))")
    });
    let roots = [last, index.map_or(last, |index| index.node)];
    function("evaluate", &roots, "Outcome", format!("Outcome(v{last}, live, {row})"));
    shader.add(format!("{variables}alias T = {};", types::wgsl(program.scalar())));
    shader.add("struct Outcome { value: T, live: bool, row: u32 }");
}

/// Whether the results along `group` can go to the operand `out` four at once.
pub(super) fn can_store_quads(piece: &Space, program: &Program, group: &str) -> bool {
    piece.has_quads("out", group) && is_always_live(piece, program)
}

/// Declares `store(place, slot)`, which writes one result to `out`; or all four along `group`, if that takes quads.
pub(super) fn declare_store(shader: &mut Shader, piece: &Space, program: &Program, group: &str) {
    let dtype = piece.operands[piece.operand_of("out")].buffer.dtype();
    let converted = |value: &str| types::convert(value, program.scalar(), dtype);
    shader.add("fn store(at: Place, slot: u32) {");
    if piece.access("out") == Access::WriteQuads {
        shader.add("load_quads(at);");
        shader.unroll(&format!("let value$s = evaluate(beside_{group}(at, $su), $su).value;"), &[("$s", 4)]);
        shader.add(format!(
            "write_out(at.out, {}); }}",
            types::four(|slot| converted(&format!("value{slot}")))
        ));
    } else {
        shader.add("let outcome = evaluate(at, slot);");
        shader.add(format!("if outcome.live {{ write_out(at.out, {}); }} }}", converted("outcome.value")));
    }
}

/// The statements that compute the node `n` as `v{n}`.
fn statements(shader: &mut Shader, piece: &Space, program: &Program, n: usize) -> String {
    let mut before = String::new();
    let scalar = |node: usize| program.nodes[node].scalar;
    let value = match program.nodes[n].step {
        Step::Const(value) => types::number(shader, &format!("constant{n}"), value),
        Step::Position { .. } => format!("unpack_{}(at.at{n})", scalar(n).dtype()),
        Step::Load { .. } if reads_quads(piece, n) => format!("quad{n}[slot]"),
        Step::Load { input, .. } => format!("read_in{input}(at.at{n})"),
        Step::Gather { input, index: Index { node, size, .. }, .. } => {
            let last = shader.parameter(&format!("last{n}"), size as u32 - 1);
            let suffix = types::suffix(scalar(node));
            before += &format!("let row{n} = min(saturate_{suffix}(v{node}), {last}) - p.rows{n}_start;\n");
            before += &format!("live = live && row{n} < p.rows{n}_count;\n");
            format!("read_in{input}(along_rows{n}(at, min(row{n}, p.rows{n}_count - 1u)).at{n})")
        }
        Step::Unary(op, x) => format!("{}(v{x})", types::function(op, scalar(x))),
        Step::Binary(op, a, b) => format!("{}(v{a}, v{b})", types::function(op, scalar(a))),
        Step::Compare(Compare::Ne, a, b) => {
            format!("!{}(v{a}, v{b})", types::function(Compare::Eq, scalar(a)))
        }
        Step::Compare(op, a, b) => format!("{}(v{a}, v{b})", types::function(op, scalar(a))),
        Step::Select(condition, a, b) => format!("select(v{b}, v{a}, v{condition})"),
        Step::Cast(to, x) => format!("unpack_{to}({})", types::bits(&format!("v{x}"), scalar(x), to)),
        Step::Bitcast { from, to, value } => {
            format!("unpack_{to}({})", types::bits(&format!("v{value}"), scalar(value), from))
        }
        Step::Total { .. } => format!("total{n}"),
        _ => unreachable!("`attach` refuses any other step"),
    };
    format!("{before}let v{n} = {value};\n")
}

//! Meshes, and the ops that only tell the compiler how to lay a tensor over one.

use ttir_ir::kinds::*;
use ttir_ir::text::{OpParser, OpPrinter, ParseResult, Variable};
use ttir_ir::{OpError, OpRef, Traits, ensure, ops};

use super::kinds::*;
use crate::rules::Rules;
use crate::syntax::Forms;

ops! {
    /// Builders of Shardy's meshes and annotations.
    pub trait AnnotationOps in "sdy" on crate::Sdy;

    /// Gives a mesh a name.
    NamedMesh = mesh() -> () { sym_name: SymbolName, mesh: Mesh } [] => verify(defines_mesh),
        format("$sym_name `=` $mesh attr-dict");
    /// The tensor `value`. Unlike `stablehlo.constant`, equal ones may be sharded differently.
    Constant = constant() -> (output) { value: Elements } [PURE] => constant_form(), holds_value();
    /// Its input, which the compiler must lay out as `sharding` says.
    ShardingConstraint = sharding_constraint(input) { sharding: Sharding } []
        => keeps_type(), check_symbols(sharding_fits),
        one_type_format("$input $sharding attr-dict `:` custom<OneType>(type(operands), type(results))");
    /// Its input, moved between the devices so that it lies as `sharding` says.
    Reshard = reshard(input) { sharding: Sharding } [PURE] => keeps_type(), check_symbols(sharding_fits),
        one_type_format("$input $sharding attr-dict `:` custom<OneType>(type(operands), type(results))");
    /// Asks that all tensors with this `group_id` be sharded alike.
    ShardingGroup = sharding_group(input) -> () { group_id: I64 } []
        => format("$input `group_id` `` `=` `` $group_id attr-dict `:` type($input)");
    /// Its input. The compiler passes shardings through it in no direction (0), forward (1) or backward (2).
    PropagationBarrier = propagation_barrier(input) { allowed_direction: I32 } [PURE] => keeps_type(),
        one_type_format("$input `allowed_direction` `` `=` `` custom<Direction>($allowed_direction)
                attr-dict `:` custom<OneType>(type(operands), type(results))"),
        directive("Direction", parse_direction, print_direction), verify(blocks_a_direction);
    /// Its input. It holds the sharding of a value that a loop or a branch passes on.
    DataFlowEdge = data_flow_edge(input) { sharding: Option<Sharding> } [] => keeps_type(), check_symbols(sharding_fits),
        one_type_format("$input (`sharding` `` `=` `` $sharding^)?
                attr-dict `:` custom<OneType>(type(operands), type(results))");
    /// Its input, which is an argument of a function or the result of a call.
    FuncDataFlowEdge = func_data_flow_edge(input) {} [] => keeps_type(), one_type_form();
}

fn defines_mesh(op: NamedMesh<'_>) -> Result<(), OpError> {
    ensure!(
        op.parent().is_none_or(|parent| parent.has(Traits::SYMBOL_TABLE)),
        "must be directly inside a module"
    );
    op.mesh().check()
}

fn sharding_fits(op: OpRef<'_>) -> Result<(), OpError> {
    op.read::<Sharding>("sharding")
        .map_or(Ok(()), |sharding| sharding.check(op, op.result(0).type_id()).map(drop))
}

fn blocks_a_direction(op: PropagationBarrier<'_>) -> Result<(), OpError> {
    ensure!(
        (0..3).contains(&op.allowed_direction()),
        "needs NONE, FORWARD or BACKWARD for 'allowed_direction'"
    );
    Ok(())
}

const DIRECTIONS: [&str; 4] = ["NONE", "FORWARD", "BACKWARD", "BOTH"];

fn parse_direction(parser: &mut OpParser<'_, '_>, [direction]: [Variable; 1]) -> ParseResult<()> {
    match DIRECTIONS.iter().position(|word| parser.eat(word)) {
        Some(number) => parser.set(direction, number as i64),
        None => parser.variable(direction),
    }
}

fn print_direction(printer: &mut OpPrinter<'_>, op: OpRef<'_>, [direction]: [Variable; 1]) {
    match op.read::<I32>("allowed_direction").and_then(|number| DIRECTIONS.get(usize::try_from(number).ok()?))
    {
        Some(word) => printer.text(word),
        None => printer.variable(direction),
    };
}

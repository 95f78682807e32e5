//! Mends the result types of a mutant, since most changes to an attribute or an operand call for others.

use ttir_ir::dialects::Func;
use ttir_ir::{Diagnostic, Module, OpRef};

/// Gives results the types that the verifier asks for, and says whether the module then verifies.
pub fn refit(module: &mut Module) -> bool {
    for _ in 0..8 {
        let Err(error) = module.verify() else { return true };
        if retype_result(module, &error).is_none() {
            break;
        }
        retype_functions(module);
    }
    false
}

/// Reads `needs TYPE for its result` or `needs TYPE for result N`.
fn retype_result(module: &mut Module, error: &Diagnostic) -> Option<()> {
    let (wanted, rest) = error.message.split_once(" needs ")?.1.split_once(" for ")?;
    let index = match rest.split_once(',')?.0 {
        "its result" => 0,
        name => name.strip_prefix("result ")?.parse().ok()?,
    };
    let op = module.root().walk().find(|op| op.position() == error.position)?;
    let result = op.results().get(index)?.id();
    let ty = module.context_mut().parse_type(wanted).ok()?;
    module.set_type(result, ty);
    Some(())
}

fn retype_functions(module: &mut Module) {
    let signature = |function: Func<'_>| {
        let results: Vec<_> = function.return_op()?.operands().type_ids().collect();
        Some((function.id(), function.body()?.arguments().type_ids().collect::<Vec<_>>(), results))
    };
    let functions: Vec<_> = module.root().walk().filter_map(OpRef::cast).filter_map(signature).collect();
    for (function, inputs, results) in functions {
        module.set_function_type(function, &inputs, &results);
    }
}

//! The rules of discardable attributes.

use crate::dialects::Func;
use crate::{Attr, AttributeRule, Holder, OpError, OpRef, op_error};

/// Runs `rule` on each attribute called `name` that `op`, or one of its arguments or results, has.
pub(super) fn check(op: OpRef<'_>, name: &str, rule: AttributeRule) -> Result<(), OpError> {
    let check_in = |dictionary: Attr, holder| {
        op.context().dict_get(dictionary, name).map_or(Ok(()), |attr| rule(op, holder, attr))
    };
    check_in(op.attributes(), Holder::Op).map_err(|why| op_error!("has an attribute '{name}' that {why}"))?;
    // Most ops have no region, and that is quicker to see than their name.
    let Some(function) = (op.regions().len() > 0).then(|| op.cast::<Func<'_>>()).flatten() else {
        return Ok(());
    };
    let lists = [
        ("argument", function.arg_attrs(), function.input_types()),
        ("result", function.res_attrs(), function.result_types()),
    ];
    for (role, dictionaries, types) in lists {
        for (index, (&dictionary, &ty)) in dictionaries.unwrap_or_default().iter().zip(types).enumerate() {
            check_in(dictionary, Holder::Value(ty))
                .map_err(|why| op_error!("gives {role} {index} an attribute '{name}' that {why}"))?;
        }
    }
    Ok(())
}

//! What all ops that [call a function](crate::OpDeclaration::calls) share.

use super::Func;
use super::func::check_types;
use crate::kinds::Symbol;
use crate::{OpError, OpRef, Type, op_error};

impl<'m> OpRef<'m> {
    /// The function that it calls, if its schema [makes it a call](crate::OpDeclaration::calls) and
    /// that function exists. It takes the time of [`lookup_symbol`](Self::lookup_symbol).
    pub fn callee(self) -> Option<Func<'m>> {
        self.lookup_symbol(self.callee_name()?)?.cast()
    }

    fn callee_name(self) -> Option<&'m str> {
        self.read::<Symbol>(self.def()?.callee_attribute.as_deref()?)
    }
}

/// The result types of the function that `call` names.
pub(crate) fn callee_results(call: OpRef<'_>) -> Result<Vec<Type>, OpError> {
    Ok(callee_taking_operands(call)?.result_types().to_vec())
}

/// Checks that the function that `call` names takes its operands and gives its results.
pub(crate) fn matches_callee(call: OpRef<'_>) -> Result<(), OpError> {
    let callee = callee_taking_operands(call)?;
    check_types("result", call.results(), callee.result_types(), callee.sym_name())
}

fn callee_taking_operands(call: OpRef<'_>) -> Result<Func<'_>, OpError> {
    let name = call.callee_name().ok_or_else(|| op_error!("names no function to call"))?;
    let callee =
        call.callee().ok_or_else(|| op_error!("refers to '@{name}', which is not a function here"))?;
    check_types("operand", call.operands(), callee.input_types(), name)?;
    Ok(callee)
}

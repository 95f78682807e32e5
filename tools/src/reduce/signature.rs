//! Changes the arguments and results of a function that nothing calls, with its type and attributes.

use std::collections::{HashMap, HashSet};

use ttir_ir::dialects::Func;
use ttir_ir::{Attr, BlockId, Module, OpId, ValueId};

use super::case::argument_ids;

/// A signature that is being changed. The function is valid again after [`write`](Self::write).
pub(super) struct Signature {
    function: OpId,
    body: BlockId,
    exit: OpId,
    argument_attrs: HashMap<ValueId, Attr>,
    /// Each returned value, with its attributes.
    pub(super) results: Vec<(ValueId, Attr)>,
}

impl Signature {
    /// `None` unless the function is one block that ends in a return.
    pub(super) fn read(function: Func<'_>) -> Option<Self> {
        let (body, exit) = (function.body().filter(|body| body.next().is_none())?, function.return_op()?);
        Some(Self {
            function: function.id(),
            body: body.id(),
            exit: exit.id(),
            argument_attrs: argument_ids(function).zip((0..).map(|at| function.argument_attrs(at))).collect(),
            results: exit.operands().ids().zip((0..).map(|at| function.result_attrs(at))).collect(),
        })
    }

    /// A new argument with the type and location of `value`.
    pub(super) fn add_argument(&self, module: &mut Module, value: ValueId) -> ValueId {
        let value = module.value(value);
        let (ty, loc) = (value.type_id(), value.loc());
        module.add_argument(self.body, ty, loc)
    }

    pub(super) fn erase_arguments(&self, module: &mut Module, unused: &[ValueId]) -> Option<()> {
        let (all, unused) = (module.block(self.body).arguments().to_vec(), HashSet::<_>::from_iter(unused));
        module.erase_arguments(self.body, |position| unused.contains(&all[position])).ok()
    }

    /// Returns those of `values` that are not returned yet.
    pub(super) fn add_results(&mut self, values: impl IntoIterator<Item = ValueId>) {
        let mut returned: HashSet<_> = self.results.iter().map(|&(value, _)| value).collect();
        let new = values.into_iter().filter(|&value| returned.insert(value));
        self.results.extend(new.map(|value| (value, Attr::EMPTY_DICT)));
    }

    pub(super) fn write(self, module: &mut Module) -> Option<()> {
        let (results, result_attrs): (Vec<_>, Vec<_>) = self.results.into_iter().unzip();
        module.replace_operands(self.exit, "values", &results).ok()?;
        let arguments = module.block(self.body).arguments();
        let attrs = |id| self.argument_attrs.get(&id).copied().unwrap_or(Attr::EMPTY_DICT);
        let argument_attrs: Vec<_> = arguments.ids().map(attrs).collect();
        let [inputs, outputs] =
            [arguments, module.op(self.exit).operands()].map(|values| values.type_ids().collect::<Vec<_>>());
        module.set_function_type(self.function, &inputs, &outputs);
        module.set_argument_attrs(self.function, &argument_attrs);
        module.set_result_attrs(self.function, &result_attrs);
        Some(())
    }
}

//! Functions, calls and returns.

use super::unprefixed_key;
use crate::define::counted;
use crate::kinds::{Array, Dictionary, FunctionType, Str, Symbol, Unit};
use crate::{
    Attr, AttrConstraint, Cursor, InsertPoint, Module, OpError, OpId, OpRef, OpRequest, Options, Type,
    Values, View, bail, ensure, op_error, ops,
};

ops! {
    /// Builders of the `func` dialect.
    pub trait FuncOps in "func";

    /// A named function. Without a block, it only declares one that is defined elsewhere.
    Func = func_op as "func" () -> () {
        sym_name: Str,
        function_type: FunctionType,
        sym_visibility: Option<Str>,
        arg_attrs: Option<Array>,
        res_attrs: Option<Array>,
        no_inline: Option<Unit>,
    } [ISOLATED_FROM_ABOVE] => regions(1), check(well_formed);

    /// Ends a function, and gives its results.
    Return = return_ as "return" (values: variadic_any) -> () {} [PURE | TERMINATOR]
        => check(matches_function), dynamic_shapes(), format("attr-dict ($values^ `:` type($values))?");

    /// Calls a function of the nearest module.
    Call = call(arguments: variadic_any) -> (results: variadic_any) {
        callee: Symbol,
        arg_attrs: Option<Array>,
        res_attrs: Option<Array>,
        no_inline: Option<Unit>,
    } [] => calls("callee"), format("$callee `(` $arguments `)` attr-dict `:` functional-type(operands, results)");
}

impl<'m> Func<'m> {
    /// The types of the arguments.
    pub fn input_types(self) -> &'m [Type] {
        self.function_type().0
    }

    /// The types of the results.
    pub fn result_types(self) -> &'m [Type] {
        self.function_type().1
    }

    /// The `func.return` that ends the entry block, if one does.
    pub fn return_op(self) -> Option<Return<'m>> {
        self.body()?.last_op()?.cast()
    }

    /// The dictionary of attributes of argument `index`.
    pub fn argument_attrs(self, index: usize) -> Attr {
        self.arg_attrs().and_then(|all| all.get(index).copied()).unwrap_or(Attr::EMPTY_DICT)
    }

    /// The dictionary of attributes of result `index`.
    pub fn result_attrs(self, index: usize) -> Attr {
        self.res_attrs().and_then(|all| all.get(index).copied()).unwrap_or(Attr::EMPTY_DICT)
    }
}

impl Module {
    /// Inserts a public function whose entry block has the arguments `inputs` and no ops yet.
    pub fn create_function(
        &mut self,
        point: InsertPoint,
        name: &str,
        inputs: &[Type],
        results: &[Type],
    ) -> Result<OpId, OpError> {
        let (region, _) = self.create_region_with_block(inputs);
        let ty = self.context_mut().function_type(inputs, results);
        let options = Options::new().attr("sym_name", name).attr("function_type", ty).region(region);
        self.build_op(OpRequest::new(Func::NAME, &[], options), &mut Cursor::new(point))
    }

    /// Changes the type of `function`. Its entry block and its returns are left as they are.
    pub fn set_function_type(&mut self, function: OpId, inputs: &[Type], results: &[Type]) {
        let ty = self.context_mut().function_type(inputs, results);
        let ty = self.context_mut().type_attr(ty);
        self.set_attr(function, "function_type", ty);
    }

    /// Gives `function` one dictionary of attributes per argument.
    pub fn set_argument_attrs(&mut self, function: OpId, dictionaries: &[Attr]) {
        self.set_dictionary_list(function, "arg_attrs", dictionaries);
    }

    /// Gives `function` one dictionary of attributes per result.
    pub fn set_result_attrs(&mut self, function: OpId, dictionaries: &[Attr]) {
        self.set_dictionary_list(function, "res_attrs", dictionaries);
    }

    fn set_dictionary_list(&mut self, function: OpId, name: &str, dictionaries: &[Attr]) {
        if dictionaries.iter().all(|&dictionary| dictionary == Attr::EMPTY_DICT) {
            self.remove_attr(function, name);
        } else {
            let list = self.context_mut().array_attr(dictionaries);
            self.set_attr(function, name, list);
        }
    }
}

fn well_formed(op: Func<'_>) -> Result<(), OpError> {
    let visibility = op.sym_visibility().unwrap_or("public");
    let is_known = matches!(visibility, "public" | "private" | "nested");
    ensure!(is_known, "needs a visibility of public, private or nested, but has '{visibility}'");
    let in_table =
        op.parent().is_none_or(|parent| parent.has(crate::Traits::SYMBOL_TABLE) || parent.def().is_none());
    ensure!(in_table, "must be directly inside a symbol table, such as a module");
    check_dictionaries(op, "argument", op.arg_attrs(), op.input_types().len())?;
    check_dictionaries(op, "result", op.res_attrs(), op.result_types().len())?;
    match op.body() {
        Some(entry) => check_types("block argument", entry.arguments(), op.input_types(), op.sym_name()),
        None if op.is_public() => bail!("has no body, so it cannot be public"),
        None => Ok(()),
    }
}

fn check_dictionaries(op: Func<'_>, role: &str, list: Option<&[Attr]>, count: usize) -> Result<(), OpError> {
    let Some(list) = list else { return Ok(()) };
    ensure!(list.len() == count, "has {}, but attributes for {}", counted(count, role), list.len());
    for (index, &dictionary) in list.iter().enumerate() {
        let is_dictionary = Dictionary::read(op.context(), dictionary).is_some();
        ensure!(is_dictionary, "needs a dictionary for the attributes of {role} {index}");
        if let Some(key) = unprefixed_key(op.context(), dictionary) {
            bail!("can only give {role}s attributes whose names start with a dialect's, but has '{key}'");
        }
    }
    Ok(())
}

fn matches_function(op: Return<'_>) -> Result<(), OpError> {
    let function = op.parent().and_then(OpRef::cast::<Func<'_>>);
    let function = function.ok_or_else(|| op_error!("must be directly inside a 'func.func'"))?;
    check_types("operand", op.values(), function.result_types(), function.sym_name())
}

pub(super) fn check_types(
    role: &str,
    values: Values<'_>,
    wanted: &[Type],
    function: &str,
) -> Result<(), OpError> {
    let (count, needed) = (values.len(), wanted.len());
    ensure!(
        count == needed,
        "has {}, but the type of '@{function}' calls for {needed}",
        counted(count, role)
    );
    for (index, (value, &wanted)) in values.iter().zip(wanted).enumerate() {
        if value.type_id() != wanted {
            let [actual, wanted] = [value.type_id(), wanted].map(|ty| value.context().display(ty));
            bail!("has {actual} for {role} {index}, but the type of '@{function}' calls for {wanted}");
        }
    }
    Ok(())
}

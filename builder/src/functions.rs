//! Starting, ending and calling functions.

use ttir_ir::dialects::{Func, FuncOps, Return};
use ttir_ir::{Attr, BlockRef, InsertPoint, Module, OpBuilder, OpId, SYMBOL_VISIBILITY, Type, ValueId, View};

use crate::error::misuse;
use crate::placement::{check_place, end_of};
use crate::{Builder, Result};

impl Builder {
    /// The function that is being built.
    pub fn current_function(&self) -> OpId {
        self.function
    }

    /// The arguments of the current function.
    pub fn arguments(&self) -> Vec<ValueId> {
        self.body().arguments().to_vec()
    }

    /// What the current function returns so far.
    pub fn results(&self) -> Vec<ValueId> {
        self.current().return_op().map_or(Vec::new(), |op| op.operands().to_vec())
    }

    /// Adds an empty public function beside the current one, and goes on in it.
    pub fn start_function(&mut self, name: &str) -> Result<OpId> {
        let current = self.current();
        let block = current.block().ok_or_else(|| misuse!("the function is in no module"))?;
        if current.lookup_symbol(name).is_some() {
            return Err(misuse!("the module already has a symbol @{name}"));
        }
        let end = InsertPoint::End(block.id());
        let function = self.module.create_function(end, name, &[], &[])?;
        self.started.push(function);
        self.switch_to(function).map(|()| function)
    }

    /// As [`start_function`](Self::start_function), for one that is run, saved and split only through calls.
    pub fn start_private_function(&mut self, name: &str) -> Result<OpId> {
        let function = self.start_function(name)?;
        let private = self.context_mut().string_attr("private");
        self.module.set_attr(function, SYMBOL_VISIBILITY, private);
        Ok(function)
    }

    /// Goes on at the end of `function`, before its return if it has one, or in its region that is being built.
    pub fn switch_to(&mut self, function: OpId) -> Result<()> {
        self.defined_function(function)?;
        let region = self.open_regions.iter().rfind(|open| open.function == function);
        let point = region.map_or(end_of(&self.module, function).point, |open| InsertPoint::End(open.block));
        (self.function, self.cursor.point) = (function, point);
        Ok(())
    }

    /// Makes the current function return `results`, in place of any earlier ones. It can still be extended.
    pub fn end_function(&mut self, results: &[ValueId]) -> Result<()> {
        if self.open_regions.iter().any(|open| open.function == self.function) {
            return Err(unended_region());
        }
        let (body, old_return) = (self.body(), self.current().return_op());
        let previous = old_return.map_or(body.last_op(), |op| op.prev());
        check_place(body, previous, results.iter().copied()).map_err(|error| error.about(Return::NAME))?;
        let types: Vec<Type> = results.iter().map(|&result| self.module.value(result).type_id()).collect();
        let attributes = self.surviving_result_attrs(results);
        let (function, end, old_return) =
            (self.function, InsertPoint::End(body.id()), old_return.map(|op| op.id()));

        self.update_signature(function, Some(&types));
        self.module.set_result_attrs(function, &attributes);
        match old_return {
            Some(op) => self.module.replace_operands(op, "values", results)?,
            None => drop(OpBuilder::new(&mut self.module, end).return_(results)?),
        }
        self.goldens.note_new_results(function);
        self.switch_to(function)
    }

    /// [Ends](Self::end_function) the current function, and gives the verified module.
    pub fn finish(&mut self, results: &[ValueId]) -> Result<&Module> {
        self.end_function(results)?;
        self.verify()
    }

    /// Gives the verified module, whose functions must all have been ended.
    pub fn verify(&mut self) -> Result<&Module> {
        if !self.open_regions.is_empty() {
            return Err(unended_region());
        }
        // The verifier would take an unregistered op for the end of a function.
        let mut started = self.started.iter().map(|&function| Func::wrap(self.module.op(function)));
        if let Some(function) = started.find(|function| function.return_op().is_none()) {
            return Err(unended(function));
        }
        self.update_signatures();
        self.module.verify()?;
        Ok(&self.module)
    }

    /// Builds a `func.call` of `function`, which must have been ended.
    ///
    /// The results' goldens come from running it on `arguments`. Goldens that were set inside it play no part.
    pub fn call_function(&mut self, function: OpId, arguments: &[ValueId]) -> Result<Vec<ValueId>> {
        let callee = self.defined_function(function)?;
        callee.return_op().ok_or_else(|| unended(callee))?;
        let name = callee.sym_name().to_owned();
        if self.new_arguments.contains_key(&function) {
            self.update_signature(function, None);
        }
        self.call(arguments, &name)
    }

    pub(crate) fn current(&self) -> Func<'_> {
        Func::wrap(self.module.op(self.function))
    }

    pub(crate) fn body(&self) -> BlockRef<'_> {
        self.current().body().expect("the current function has a body")
    }

    pub(crate) fn update_signatures(&mut self) {
        for function in self.new_arguments.keys().copied().collect::<Vec<_>>() {
            self.update_signature(function, None);
        }
    }

    /// Adds the new arguments to the signature of `id`, and replaces its result types if some are given.
    fn update_signature(&mut self, id: OpId, results: Option<&[Type]>) {
        let function = Func::wrap(self.module.op(id));
        let old = (0..function.input_types().len()).map(|index| function.argument_attrs(index));
        let attributes: Vec<Attr> = old.chain(self.new_arguments.remove(&id).unwrap_or_default()).collect();
        let inputs: Vec<Type> =
            function.body().into_iter().flat_map(|body| body.arguments().type_ids()).collect();
        let results = results.unwrap_or(function.result_types()).to_vec();
        self.module.set_function_type(id, &inputs, &results);
        self.module.set_argument_attrs(id, &attributes);
    }

    /// A result keeps its attributes while it stays the same value at the same position.
    fn surviving_result_attrs(&self, results: &[ValueId]) -> Vec<Attr> {
        let old = self.results();
        let attributes = |(index, result)| match old.get(index) == Some(result) {
            true => self.current().result_attrs(index),
            false => Attr::EMPTY_DICT,
        };
        results.iter().enumerate().map(attributes).collect()
    }

    fn defined_function(&self, op: OpId) -> Result<Func<'_>> {
        let function = self.module.is_live(op).then(|| self.module.op(op)).filter(|op| op.body().is_some());
        function.and_then(|op| op.cast()).ok_or_else(|| misuse!("{op} is not a function with a body"))
    }
}

fn unended(function: Func<'_>) -> crate::Error {
    misuse!("@{} has no return yet; end or finish it first", function.sym_name())
}

fn unended_region() -> crate::Error {
    misuse!("a region is still being built")
}

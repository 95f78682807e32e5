//! The functions of a module, under the names that tensor files give them and their values.

use std::collections::HashMap;

use ttir_ir::dialects::Func;
use ttir_ir::{Module, OpRef, ValueId, ValueRef, View};

use crate::files::{FileError, Key, Parameter, Shards, Signature, TensorSet};
use crate::{EvalError, Evaluator, Value, generate_arguments, stored_type};

/// A function that has a body.
#[derive(Clone)]
pub struct Entry<'m> {
    function: Func<'m>,
    name: String,
    /// Its position among the public functions.
    program: usize,
}

/// The arguments of one run.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Inputs {
    /// One value for each argument. None is loaded or generated before it is needed.
    pub values: Vec<Value>,
    /// The positions of those that no file supplied.
    pub generated: Vec<usize>,
}

/// Why a function's arguments could not be found.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum InputError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Function(#[from] EvalError),
}

impl<'m> Entry<'m> {
    /// Every function of `module` that has a body, in the order of the text.
    pub fn all(module: &'m Module) -> Vec<Self> {
        let (mut functions, mut walk) = (Vec::new(), module.root().walk());
        while let Some(op) = walk.next() {
            if let Some(function) = op.cast::<Func<'_>>() {
                functions.extend(op.body().map(|_| function));
                walk.skip_contents();
            }
        }
        let names = Key::function_names(functions.iter().map(|function| function.sym_name()));
        let mut public = 0;
        let entry = |(function, name): (Func<'m>, String)| {
            let program = public;
            public += usize::from(function.is_public());
            Self { function, name, program }
        };
        functions.into_iter().zip(names).map(entry).collect()
    }

    /// The public ones of [`all`](Self::all).
    pub fn public(module: &'m Module) -> Vec<Self> {
        Self::all(module).into_iter().filter(|entry| entry.function.is_public()).collect()
    }

    /// The function.
    pub fn function(&self) -> Func<'m> {
        self.function
    }

    /// The `FUNC` of its keys: its name, with `#2` or `#3` if earlier functions have the same.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What a tensor file needs to know of the function.
    pub fn signature(&self, evaluator: &Evaluator) -> Result<Signature, EvalError> {
        let (function, context) = (self.function, self.function.context());
        let parameter = |(index, argument)| {
            let (dtype, shape) = stored_type(argument).map_err(|why| EvalError::at(function.op(), why))?;
            let mut parameter = Parameter::new(dtype, &shape);
            let name = context.dict_get(function.argument_attrs(index), "ttir.name");
            parameter.name = name.and_then(|name| context.as_string(name)).map(String::from);
            Ok(parameter)
        };
        let arguments = function.body().into_iter().flat_map(|body| body.arguments());
        let mut signature =
            Signature::new(&self.name, arguments.enumerate().map(parameter).collect::<Result<_, _>>()?);
        (signature.devices, signature.program) =
            (evaluator.mesh_of(function.op())?.device_count(), self.program);
        Ok(signature)
    }

    /// The arguments that `files` supplies, and for the others those that `seed` generates.
    /// It is an error if there are files and arguments, but the files supply none.
    pub fn inputs(
        &self,
        evaluator: &Evaluator,
        files: Option<&TensorSet>,
        seed: u64,
    ) -> Result<Inputs, InputError> {
        let mut values = generate_arguments(self.function, seed)?;
        let supplied = match files {
            Some(files) => files.arguments(&self.signature(evaluator)?)?.require_any()?,
            None => vec![None; values.len()],
        };
        let mut generated = Vec::new();
        for (index, shards) in supplied.iter().enumerate() {
            match shards.as_ref().and_then(Value::from_file) {
                Some(value) => values[index] = value,
                None => generated.push(index),
            }
        }
        Ok(Inputs { values, generated })
    }
}

impl Value {
    /// Stored tensors, each read when it is first needed. `None` if their types or shapes differ.
    pub fn from_file(shards: &Shards) -> Option<Self> {
        let deferred = shards.iter().map(|(_, tensor)| {
            let stored = tensor.clone();
            Self::deferred(tensor.dtype(), tensor.shape(), move || stored.load())
        });
        Self::join(deferred.collect())
    }
}

/// Names the values of one function, in program order, as keys and reports spell them.
#[derive(Debug, Clone, Default)]
pub struct ValueNames {
    /// Values that were built rather than parsed have no spelling, and get their number.
    numbered: HashMap<ValueId, String>,
    writes: HashMap<ValueId, usize>,
}

impl ValueNames {
    /// The names of the values of `function`.
    pub fn new(function: Func<'_>) -> Self {
        let arguments = function.body().into_iter().flat_map(|body| body.arguments().iter().enumerate());
        let arguments = arguments.map(|(index, argument)| (argument, format!("%arg{index}")));
        let ops =
            function.body().into_iter().flat_map(|body| body.ops()).filter(|op| !op.results().is_empty());
        let results = ops.enumerate().flat_map(|(number, op)| unspelled_results(op, number));
        let unspelled = arguments.chain(results).filter(|(value, _)| value.spelled_name().is_none());
        Self {
            numbered: unspelled.map(|(value, name)| (value.id(), name)).collect(),
            writes: Default::default(),
        }
    }

    /// The name of `value` as it is now: `%7` or `%3#1`, and after writes in place `%cache.1`, `%cache.2`.
    pub fn name(&self, value: ValueRef<'_>) -> String {
        let spelled = value.spelled_name().map(|name| name.to_text(value.context()));
        let name = spelled.or_else(|| self.numbered.get(&value.id()).cloned()).unwrap_or_else(|| "%?".into());
        match self.writes.get(&value.id()) {
            Some(writes) => format!("{name}.{writes}"),
            None => name,
        }
    }

    /// Counts a write to `value`, and gives its new name.
    pub fn write(&mut self, value: ValueRef<'_>) -> String {
        *self.writes.entry(value.id()).or_default() += 1;
        self.name(value)
    }
}

fn unspelled_results(op: OpRef<'_>, number: usize) -> impl Iterator<Item = (ValueRef<'_>, String)> {
    let results = op.results().iter().enumerate().filter(|(_, result)| result.spelled_name().is_none());
    results.map(move |(index, result)| match op.results().len() {
        1 => (result, format!("%{number}")),
        _ => (result, format!("%{number}#{index}")),
    })
}

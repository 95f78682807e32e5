//! Finding the arguments of a function: in files, in a dump, or from a seed.

use std::collections::{HashMap, HashSet};

use ttir_ir::View;

use super::Entry;
use super::names::argument_name;
use crate::files::{FileError, Parameter, Shards, Signature, TensorSet};
use crate::{EvalError, Evaluator, Tiling, Value, generate_arguments, is_handle, stored_type};

/// Where arguments come from: the files, then the dump, then the seed. By default, seed 0 gives all.
#[derive(Debug, Clone, Copy, Default)]
pub struct InputSources<'a> {
    files: Option<&'a TensorSet>,
    dump: Option<&'a TensorSet>,
    seed: Option<u64>,
}

/// The arguments of one run.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Inputs {
    /// One value for each argument. None is loaded or generated before it is needed.
    pub values: Vec<Value>,
    /// The positions of those that no file supplied, in order.
    pub generated: Vec<usize>,
}

/// Why a function's arguments could not be found.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// A file is damaged, lacks an argument, or holds one that does not fit.
    #[error(transparent)]
    File(#[from] FileError),
    /// An argument's type has no values, or the module's mesh is not valid.
    #[error(transparent)]
    Eval(#[from] EvalError),
}

impl<'a> InputSources<'a> {
    /// The arguments that `files` holds, and for the others those that `seed` generates.
    ///
    /// Without a seed, a gap in `files` is an error, since a misspelled key would go unnoticed. Only a
    /// whole `ttcore.argument_type` may be absent, as when a file holds a model's inputs but not its
    /// parameters; seed 0 then gives those. Files that supply nothing are an error in any case.
    pub fn new(files: Option<&'a TensorSet>, seed: Option<u64>) -> Self {
        Self { files, dump: None, seed }
    }

    /// Also looks in the `dump` of a run that is to be reproduced. Every argument must then be found,
    /// unless a seed says that it was generated.
    pub fn with_dump(self, dump: Option<&'a TensorSet>) -> Self {
        Self { dump, ..self }
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }
}

impl Entry<'_> {
    /// The function's arguments, by the rules of [`InputSources`].
    ///
    /// ```
    /// use ttir_golden::files::{TensorSet, TensorWriter};
    /// use ttir_golden::{Entry, Evaluator, InputSources, Tensor};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let path = folder.path().join("inputs.safetensors");
    /// let mut writer = TensorWriter::create(&path)?;
    /// writer.add("arg0", &Tensor::from_slice(&[2], &[1.0f32, 2.0])?)?;
    /// writer.finish()?;
    ///
    /// let text = "func.func @f(%x: tensor<2xf32>, %y: tensor<2xf32>) { return }";
    /// let module = ttir_ir::text::parse_module(&ttir_golden::registry(), text, &Default::default())?;
    /// let (f, files) = (&Entry::public(&module)[0], TensorSet::open(&path)?);
    /// let inputs = |seed| f.inputs(&Evaluator::default(), InputSources::new(Some(&files), seed));
    /// assert!(inputs(None).is_err());
    /// assert_eq!(inputs(Some(7))?.generated, [1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn inputs(&self, evaluator: &Evaluator, sources: InputSources<'_>) -> Result<Inputs, InputError> {
        let InputSources { files, dump, seed } = sources;
        let values = generate_arguments(self.function, seed.unwrap_or(0))?;
        let declared = self.function.body().into_iter().flat_map(|body| body.arguments()).enumerate();
        let generated = declared.filter(|(_, argument)| !is_handle(*argument)).map(|(index, _)| index);
        let mut inputs = Inputs { generated: generated.collect(), values };
        let tensor_count = inputs.generated.len();
        if files.or(dump).is_none() {
            return Ok(inputs);
        }
        let signature = self.signature(evaluator)?;
        if let Some(files) = files {
            inputs.fill(self.supplied(evaluator, files, &signature)?);
            if tensor_count > 0 && inputs.generated.len() == tensor_count {
                return Err(files.lacking(&signature, &inputs.generated).into());
            }
        }
        // A dump without names holds only results.
        if let Some(dump) = dump.filter(|dump| !dump.is_list()) {
            inputs.fill(self.supplied(evaluator, dump, &signature)?);
        }
        let gaps = &inputs.generated[..];
        match (files, dump) {
            _ if gaps.is_empty() || seed.is_some() => Ok(inputs),
            (_, Some(dump)) => Err(dump.error(self.unknown_origin(gaps)).into()),
            (Some(files), _) if !self.is_whole_kind(gaps) => {
                let note = "note: with --seed N, missing arguments are generated";
                Err(files.error(format_args!("{}\n{note}", files.lacking(&signature, gaps).cause())).into())
            }
            _ => Ok(inputs),
        }
    }

    /// Sentences for the user on how the names in `sources` are matched to the arguments, unless that is plain.
    pub fn input_notes(
        &self,
        evaluator: &Evaluator,
        sources: InputSources<'_>,
    ) -> Result<Vec<String>, EvalError> {
        sources.files.map_or(Ok(Vec::new()), |files| Ok(files.notes(&self.signature(evaluator)?)))
    }

    /// The [`parameter_patterns`](TensorSet::parameter_patterns) of the arguments.
    pub fn parameter_patterns(
        &self,
        evaluator: &Evaluator,
        sources: InputSources<'_>,
    ) -> Result<Vec<Option<String>>, EvalError> {
        let none = TensorSet::from_named("", []);
        Ok(sources.files.unwrap_or(&none).parameter_patterns(&self.signature(evaluator)?))
    }

    /// The arguments that `set` holds. A whole tensor is laid over the mesh if the shapes leave one way.
    fn supplied(
        &self,
        evaluator: &Evaluator,
        set: &TensorSet,
        signature: &Signature,
    ) -> Result<Vec<Option<Value>>, InputError> {
        let (op, mut signature, mut tilings) = (self.function.op(), signature.clone(), HashMap::new());
        let shapes = if signature.devices > 1 { set.argument_shapes(&signature) } else { Vec::new() };
        for (index, (parameter, stored)) in signature.parameters.iter_mut().zip(shapes).enumerate() {
            let Some(stored) = stored.filter(|stored| *stored != parameter.shape) else { continue };
            match Tiling::between(&stored, &parameter.shape, evaluator.mesh_of(op)?.shape()) {
                Ok(tiling) => (_, parameter.shape) = (tilings.insert(index, tiling), stored),
                Err(None) => {}
                Err(Some(why)) => {
                    let cause = format!(
                        "argument {index} of @{} has shape {stored:?}, and each device takes {:?}: {why}; \
                         give a tensor for each device, or check against the StableHLO",
                        self.name, parameter.shape
                    );
                    return Err(set.error(cause).into());
                }
            }
        }
        let value = |(index, shards): (usize, Option<Shards>)| match (shards, tilings.get(&index)) {
            (Some(shards), Some(tiling)) => Ok(Some(evaluator.distribute(op, &deferred(&shards), tiling)?)),
            (shards, _) => Ok(shards.as_ref().map(deferred)),
        };
        set.arguments(&signature)?.into_iter().enumerate().map(value).collect()
    }

    /// What a tensor file needs to know of the function.
    pub(crate) fn signature(&self, evaluator: &Evaluator) -> Result<Signature, EvalError> {
        let function = self.function;
        let parameter = |(index, argument)| {
            let (dtype, shape) = stored_type(argument).map_err(|why| EvalError::at(function.op(), why))?;
            let name = argument_name(function, index).map(String::from);
            Ok(Parameter { dtype, shape: shape.to_vec(), name })
        };
        let arguments = function.body().into_iter().flat_map(|body| body.arguments());
        Ok(Signature {
            name: self.name.clone(),
            parameters: arguments.enumerate().map(parameter).collect::<Result<_, _>>()?,
            devices: evaluator.mesh_of(function.op())?.device_count(),
            program: self.program,
        })
    }

    /// Whether the arguments at `gaps` share no `ttcore.argument_type` with the others.
    fn is_whole_kind(&self, gaps: &[usize]) -> bool {
        let (function, context) = (self.function, self.function.context());
        let kind = |index| context.dict_get(function.argument_attrs(index), "ttcore.argument_type");
        let absent: HashSet<_> = gaps.iter().map(|&index| kind(index)).collect();
        (0..function.input_types().len()).filter(|&index| absent.contains(&kind(index))).count() == gaps.len()
    }

    fn unknown_origin(&self, gaps: &[usize]) -> String {
        const NAMED: usize = 8;
        let mut names: Vec<_> = gaps.iter().take(NAMED).map(|index| format!("arg{index}")).collect();
        names.extend((gaps.len() > NAMED).then(|| format!("and {} more", gaps.len() - NAMED)));
        format!(
            "a dump needs the arguments that it came from, but no file holds {} of @{}; \
             give --inputs, or --seed if they were generated",
            names.join(", "),
            self.name
        )
    }
}

impl Inputs {
    /// Puts what is `supplied` in the place of generated values.
    fn fill(&mut self, supplied: Vec<Option<Value>>) {
        self.generated
            .retain(|&index| supplied[index].clone().map(|value| self.values[index] = value).is_none());
    }
}

fn deferred(shards: &Shards) -> Value {
    let tensors = shards.iter().map(|(_, tensor)| {
        let stored = tensor.clone();
        Value::deferred(tensor.dtype(), tensor.shape(), move || stored.load())
    });
    Value::join(tensors.collect()).expect("an argument's tensors were given its type and shape")
}

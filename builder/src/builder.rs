//! Starting a builder, and building ops.

use std::fmt;

use hashbrown::HashMap;
use ttir_dialect::Mesh;
use ttir_dialect::prelude::CreationOps;
use ttir_golden::files::InputFiles;
use ttir_golden::{Entry, Evaluator, Tensor};
use ttir_ir::text::{ParseOptions, UnknownOps, parse_module};
use ttir_ir::{Attr, Build, Context, Cursor, InsertPoint, Module, OpId, OpRequest, Type, ValueId};

use crate::captures::captured;
use crate::error::misuse;
use crate::goldens::Goldens;
use crate::placement::{OpenRegion, check_captured, check_place, end_of, place};
use crate::types::elements_of;
use crate::{Config, Error, Result};

/// Builds a module, and knows the golden of each of its values.
///
/// It implements [`Build`], so it has a method for each op of every family that is in scope. Goldens
/// are computed when they are first read, and kept. A clone goes its own way, and shares only tensors.
#[derive(Clone)]
pub struct Builder {
    pub(crate) module: Module,
    pub(crate) goldens: Goldens,
    pub(crate) skips_goldens: bool,
    /// The function that gets new inputs and results.
    pub(crate) function: OpId,
    pub(crate) cursor: Cursor,
    /// The regions that are being built. The innermost comes last.
    pub(crate) open_regions: Vec<OpenRegion>,
    /// The functions that this builder made.
    pub(crate) started: Vec<OpId>,
    /// The attributes of each argument that a function's signature lacks so far. Extending the
    /// signature for each input would take quadratic time.
    pub(crate) new_arguments: HashMap<OpId, Vec<Attr>>,
    /// The files that arguments came from, which saving must not replace.
    pub(crate) input_files: InputFiles,
}

impl Default for Builder {
    fn default() -> Self {
        Self::new()
    }
}

impl Builder {
    /// A builder with the default [`Config`], in an empty function `main`.
    pub fn new() -> Self {
        Self::with_config(Config::new()).expect("an empty module takes a function `main`")
    }

    /// A builder in an empty function of a new module.
    pub fn with_config(config: Config) -> Result<Self> {
        let mut module = Module::new(&config.registry.clone().unwrap_or_else(ttir_golden::registry));
        let (end, name) = (InsertPoint::End(module.body().id()), config.name.as_deref().unwrap_or("main"));
        let function = module.create_function(end, name, &[], &[])?;
        Ok(Self { started: vec![function], ..Self::start(module, function, config)? })
    }

    /// Reads `text`, which may hold ops of unknown dialects, and goes on as [`from_module`](Self::from_module).
    pub fn parse(text: impl AsRef<[u8]>, inputs: &[Tensor], config: Config) -> Result<Self> {
        let registry = config.registry.clone().unwrap_or_else(ttir_golden::registry);
        let options = ParseOptions::default().with_unknown_ops(UnknownOps::AllowInOpenDialects);
        Self::from_module(parse_module(&registry, text, &options)?, inputs, config)
    }

    /// Verifies `module`, and gives a builder that stands before the return of its first public function,
    /// or of the one that `config` names. `inputs` are that function's first arguments; the others are
    /// generated, unless they are [set](Self::set_golden) or [loaded](Self::load_inputs).
    pub fn from_module(module: Module, inputs: &[Tensor], config: Config) -> Result<Self> {
        module.verify()?;
        let name = config.name.as_deref();
        let is_wanted = |entry: &Entry<'_>| name.map_or(entry.is_public(), |name| entry.name() == name);
        let function = Entry::all(&module).into_iter().find(is_wanted).map(|entry| entry.function().id());
        let function = function.ok_or_else(|| match name {
            Some(name) => misuse!("the module has no function @{name}"),
            None => misuse!("the module has no public function"),
        })?;
        let mut builder = Self::start(module, function, config)?;
        let arguments = builder.arguments();
        if inputs.len() > arguments.len() {
            return Err(misuse!(
                "{} inputs were given, but the function takes {}",
                inputs.len(),
                arguments.len()
            ));
        }
        for (argument, tensor) in arguments.into_iter().zip(inputs) {
            builder.set_golden(argument, tensor.clone())?;
        }
        Ok(builder)
    }

    fn start(mut module: Module, function: OpId, config: Config) -> Result<Self> {
        let Config { evaluator, mesh, seed, skips_goldens, .. } = config;
        let root = module.root().id();
        let has_devices =
            Evaluator::default().mesh_of(module.op(function)).is_ok_and(|own| own != Mesh::SINGLE);
        if Mesh::declared_for(module.op(function))?.is_none() && !has_devices {
            let default = Some(evaluator.mesh_of(module.root())?).filter(|&mesh| mesh != Mesh::SINGLE);
            mesh.or(default).inspect(|mesh| mesh.declare(&mut module, root));
        }
        let (goldens, cursor) = (Goldens::new(&module, evaluator, seed), end_of(&module, function));
        let (open_regions, started, new_arguments, input_files) = Default::default();
        Ok(Self {
            module,
            goldens,
            skips_goldens,
            function,
            cursor,
            open_regions,
            started,
            new_arguments,
            input_files,
        })
    }

    /// The module as it is now. It verifies only after [`finish`](Self::finish).
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// Gives up the goldens, and keeps the module.
    pub fn into_module(mut self) -> Module {
        self.update_signatures();
        self.module
    }

    /// The module's context, for interning and parsing types, attributes and locations.
    pub fn context_mut(&mut self) -> &mut Context {
        self.module.context_mut()
    }

    /// What computes the goldens.
    pub fn evaluator(&self) -> &Evaluator {
        self.goldens.evaluator()
    }

    /// The mesh of the current function.
    pub fn mesh(&self) -> Result<Mesh> {
        Ok(self.evaluator().mesh_of(self.module.op(self.function))?)
    }

    /// Where the next op goes, and the location that it gets.
    pub fn cursor_mut(&mut self) -> &mut Cursor {
        &mut self.cursor
    }

    /// The type of `value`.
    pub fn type_of(&self, value: ValueId) -> Type {
        self.module.value(value).type_id()
    }

    /// Builds a `ttir.constant` that holds `tensor`.
    pub fn constant_from(&mut self, tensor: &Tensor) -> Result<ValueId> {
        self.constant(&elements_of(tensor)?)
    }
}

impl Build for Builder {
    type Error = Error;

    fn module(&self) -> &Module {
        &self.module
    }

    fn build(&mut self, request: OpRequest<'_>) -> Result<OpId> {
        if let Some((block, previous)) =
            place(&self.module, request.options.point.unwrap_or(self.cursor.point))
        {
            let operands = request.operands.iter().copied().flatten().copied();
            let regions =
                request.options.regions.iter().filter(|&&region| self.module.is_region_live(region));
            let captured = captured(regions.map(|&region| self.module.region(region)));
            check_place(block, previous, operands)
                .and_then(|()| check_captured(block, previous, &captured))
                .map_err(|error| error.about(request.name))?;
        }
        let op = self.module.build_op(request, &mut self.cursor)?;
        self.goldens.note_op(self.module.op(op));
        Ok(op)
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Builder({:?})", self.module)
    }
}

//! The functions of a module, under the names that tensor files give them and their values.

mod inputs;
mod names;
mod places;

pub use inputs::{InputError, InputSources, Inputs};
pub use names::ValueNames;
pub(crate) use names::argument_name;
pub use places::Places;
use ttir_dialect::ops::CpuModule;
use ttir_ir::Module;
use ttir_ir::dialects::Func;

use crate::files::Key;

/// A function that has a body.
#[derive(Clone)]
pub struct Entry<'m> {
    function: Func<'m>,
    name: String,
    /// Its position among the public functions, if it is one.
    program: Option<usize>,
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
            let is_public = function.is_public() && function.enclosing::<CpuModule<'_>>().is_none();
            let program = is_public.then_some(public);
            public += usize::from(is_public);
            Self { function, name, program }
        };
        functions.into_iter().zip(names).map(entry).collect()
    }

    /// The [public](Self::is_public) ones of [`all`](Self::all).
    pub fn public(module: &'m Module) -> Vec<Self> {
        Self::all(module).into_iter().filter(Self::is_public).collect()
    }

    /// Whether a user can call it. One that was hoisted to the CPU is only a part of its callers.
    pub fn is_public(&self) -> bool {
        self.program.is_some()
    }

    /// The function.
    pub fn function(&self) -> Func<'m> {
        self.function
    }

    /// The `FUNC` of its keys: its name, with `#2` or `#3` if earlier functions have the same.
    pub fn name(&self) -> &str {
        &self.name
    }
}

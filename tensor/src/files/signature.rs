//! A function, as far as tensor files are concerned.

use crate::DType;

/// What a file needs to know of a function.
#[derive(Debug, Clone)]
pub struct Signature {
    /// The `FUNC` of its keys.
    pub name: String,
    /// Its arguments.
    pub parameters: Vec<Parameter>,
    /// The number of devices in the mesh.
    pub devices: usize,
    /// Its position among the public functions, as in tt-mlir's folder `program_N`.
    pub program: Option<usize>,
}

/// What a function declares of one argument.
#[derive(Debug, Clone)]
pub struct Parameter {
    /// The type of the elements.
    pub dtype: DType,
    /// The shape on one device.
    pub shape: Vec<usize>,
    /// Its `ttir.name`, or else the name in its location.
    pub name: Option<String>,
}

impl Signature {
    /// What to say of a file that lacks the arguments at `gaps`.
    pub fn lacks(&self, gaps: &[usize]) -> String {
        const NAMED: usize = 3;
        let mut names: Vec<_> = gaps.iter().take(NAMED).map(|&index| self.describe(index)).collect();
        names.extend((gaps.len() > NAMED).then(|| format!("and {} more", gaps.len() - NAMED)));
        let hint = "tensors are matched by `FUNC/argN`, `argN`, `input_N`, `arr_N` or the `ttir.name`";
        format!("has no tensor for {}; {hint}", names.join(", "))
    }

    /// What may precede the names of this function's tensors, the most specific first.
    pub(super) fn scopes(&self) -> Vec<String> {
        let program = self.program.map(|program| format!("program_{program}/"));
        [Some(format!("{}/", self.name)), program, Some(String::new())].into_iter().flatten().collect()
    }

    pub(super) fn describe(&self, index: usize) -> String {
        let name = self.parameters[index].name.as_ref().map(|name| format!(" (`{name}`)"));
        format!("argument {index}{} of @{}", name.unwrap_or_default(), self.name)
    }
}

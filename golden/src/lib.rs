//! Reference values for TTIR ops: semantics, evaluation and checking.
//!
//! Each op's [`Semantics`] is one of the [`formulas`] over a [`Graph`], which records a few kinds of [`kernel`]. An
//! [`Evaluator`] fuses those and runs them on a [`Backend`]: the fast [`Cpu`], the plain `f64`
//! [`Reference`], or one from another crate. [`check`] finds the op at which two runs part, [`compare`]
//! judges two tensors, and [`files`] reads and writes them. Tensors and backends are re-exported from
//! `ttir-tensor` and `ttir-kernels`.
//!
//! ```
//! use ttir_golden::{Entry, Evaluator, Tensor};
//! use ttir_ir::text::{ParseOptions, parse_module};
//!
//! let text = r#"func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
//!   %0 = "ttir.relu"(%x) : (tensor<3xf32>) -> tensor<3xf32>
//!   return %0 : tensor<3xf32>
//! }"#;
//! let module = parse_module(&ttir_golden::registry(), text, &ParseOptions::default())?;
//! module.verify()?;
//!
//! let (evaluator, main) = (Evaluator::default(), Entry::public(&module)[0].function());
//! let x = Tensor::from_slice(&[3], &[-1.0f32, 0.5, 2.0])?;
//! let results = evaluator.run(main, vec![x.into()])?;
//! assert_eq!(evaluator.fetch(&results[0])?[0].to_f64_vec(), [0.0, 0.5, 2.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod check;
pub mod chip;
mod entry;
mod error;
mod eval;
mod fold;
pub mod formulas;
mod generate;
mod graph;
mod lazy;
pub mod precision;
mod semantics;
pub mod tc;
mod write;

pub use entry::{Entry, InputError, InputSources, Inputs, Places, ValueNames};
pub use error::EvalError;
pub use eval::{
    Carried, Evaluator, Execution, Format, MAX_CALL_DEPTH, Outputs, Rounding, Step, Value, dtype_of,
    element_type_of, is_handle, stored_type,
};
use eval::{MAX_DEVICES, MAX_ELEMENTS, MAX_RANK};
pub use formulas::hints::{Chance, Draw, Picks, Terms};
pub use formulas::tiling::Tiling;
pub use generate::{Elided, generate_argument, generate_arguments};
pub use graph::{Expr, Graph, IntoExpr};
pub use semantics::{
    Callee, Control, Definition, IntoOutputs, SEMANTICS, Semantics, SemanticsTable, Shards, ViewFunction,
    register, register_stablehlo, register_ttnn, registry,
};
pub use ttir_kernels::{Backend, BackendError, Buffer, Cpu, Reference, kernel, profile};
pub use ttir_tensor::{
    DType, Element, Number, OutOfMemory, Scalar, Storage, Tensor, TensorError, compare, files,
};
pub use write::WriteError;

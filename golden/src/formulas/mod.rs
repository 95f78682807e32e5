//! What a cosine, a softmax or a convolution is, in no dialect's terms.
//!
//! A [`Formula`] holds the arithmetic, and what generated arguments and checks must know about it. So one
//! row gives an op of any dialect its values on every backend, its constant folding and its tolerances.
//!
//! ```
//! use ttir_dialect::shapes::like_input;
//! use ttir_golden::{Entry, Evaluator, SemanticsTable, Tensor, formulas};
//! use ttir_ir::kinds::F32;
//!
//! ttir_ir::ops! {
//!     trait ToyOps in "toy";
//!     /// The square root.
//!     Root = root(input) {} [PURE] => shape(like_input);
//!     /// Scales the negative elements.
//!     Leak = leak(input) { slope: F32 } [PURE] => shape(like_input);
//! }
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let (registry, mut table) = (ttir_golden::registry(), SemanticsTable::new());
//! register(&registry)?;
//! table.bind::<Root>(formulas::SQRT);
//! table.bind_with::<Leak, _>(formulas::LEAKY_RELU, |op| Ok(op.slope()));
//! table.register(&registry)?;
//!
//! let text = r#"func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
//!   %0 = "toy.leak"(%x) <{slope = -0.5 : f32}> : (tensor<2xf32>) -> tensor<2xf32>
//!   %1 = "toy.root"(%0) : (tensor<2xf32>) -> tensor<2xf32>
//!   return %1 : tensor<2xf32>
//! }"#;
//! let module = ttir_ir::text::parse_module(&registry, text, &Default::default())?;
//! let (evaluator, x) = (Evaluator::default(), Tensor::from_slice(&[2], &[9.0f32, -8.0])?);
//! let results = evaluator.run(Entry::public(&module)[0].function(), vec![x.into()])?;
//! assert_eq!(evaluator.fetch(&results[0])?[0].to_f64_vec(), [3.0, 2.0]);
//! # Ok(())
//! # }
//! ```

mod activations;
mod arithmetic;
pub(crate) mod attention;
pub(crate) mod bits;
pub(crate) mod cache;
pub(crate) mod collective;
pub(crate) mod convolution;
pub(crate) mod creation;
pub(crate) mod einsum;
mod encoding;
pub(crate) mod experts;
mod formula;
mod functions;
pub(crate) mod hints;
pub(crate) mod indexing;
pub(crate) mod joining;
pub(crate) mod matmul;
pub(crate) mod norms;
pub(crate) mod pooling;
mod predicates;
pub(crate) mod quantization;
pub(crate) mod reduction;
pub(crate) mod sampling;
pub(crate) mod shape;
pub(crate) mod slices;
pub(crate) mod sorting;
mod special;
pub(crate) mod tiling;
pub(crate) mod training;
pub(crate) mod windows;

pub use activations::*;
pub use arithmetic::*;
pub use bits::*;
pub use creation::*;
pub use encoding::*;
pub use formula::Formula;
pub use functions::*;
pub use indexing::*;
pub use matmul::*;
pub use norms::*;
pub use predicates::*;
pub use reduction::*;
pub use shape::*;
pub use special::*;

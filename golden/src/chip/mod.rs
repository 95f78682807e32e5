//! What a healthy Tenstorrent chip returns, in place of the ideal value. `docs/chips.md` gives the arithmetic.
//!
//! ```
//! use ttir_golden::chip::{Chip, Fidelity, Settings};
//! use ttir_golden::{Entry, Evaluator, Rounding, Tensor};
//!
//! let text = r#"func.func @main(%x: tensor<1x1xf32>) -> tensor<1x1xf32> {
//!   %0 = "ttir.matmul"(%x, %x) : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>
//!   return %0 : tensor<1x1xf32>
//! }"#;
//! let module = ttir_ir::text::parse_module(&ttir_golden::registry(), text, &Default::default())?;
//! let mut settings = Settings::default();
//! settings.fidelity = Some(Fidelity::LoFi);
//! let evaluator = Evaluator::default().with_rounding(Rounding::Chip(Chip::BLACKHOLE.with(settings)));
//!
//! // LoFi reads five bits of the right operand, so 33 counts as 32.
//! let x = Tensor::from_slice(&[1, 1], &[33.0f32])?;
//! let results = evaluator.run(Entry::public(&module)[0].function(), vec![x.into()])?;
//! assert_eq!(evaluator.fetch(&results[0])?[0].to_f64_vec(), [33.0 * 32.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod facts;
mod kernels;
pub(crate) mod numbers;
mod plan;
mod products;
mod setup;
mod steps;
pub(crate) mod weights;

pub use facts::{Chip, Choice, FIDELITIES};
pub(crate) use kernels::Kernel;
pub(crate) use plan::{Plan, converts_weights, is_lowered};
pub(crate) use setup::{Effort, Guess, Jitter, Unit};
pub use setup::{Settings, Setup};
pub use ttir_ttnn::kinds::MathFidelity as Fidelity;

//! Build, parse and split TTIR and StableHLO modules, with a golden for every value.
//!
//! A [`Builder`] has a method for every registered op, and no code for any. [`Split`] turns a function
//! into one isolated module per op.
//!
//! ```
//! use ttir_builder::prelude::*;
//!
//! let mut b = Builder::new();
//! let x = b.input(Tensor::from_slice(&[2], &[-1.0f32, 2.0])?)?;
//! let y = b.with(Options::new().loc("gate")).relu(x)?;
//! let z = b.add(y, y)?;
//! assert_eq!(b.golden(z)?.to_f64_vec(), [0.0, 4.0]);
//!
//! b.set_golden(x, Tensor::from_slice(&[2], &[5.0f32, -5.0])?)?;
//! assert_eq!(b.golden(z)?.to_f64_vec(), [10.0, 0.0]);
//!
//! let text = b.finish(&[z])?.to_string();
//! let mut parsed = Builder::parse(&text, &[b.golden(x)?], Config::new())?;
//! let pieces = parsed.split()?.collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(pieces[0].op_name, "ttir.relu");
//! assert_eq!(pieces[0].outputs[0][0].to_f64_vec(), [5.0, 0.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod captures;
mod config;
mod error;
mod functions;
mod goldens;
mod input;
mod placement;
mod regions;
mod save;
mod sharding;
mod split;
mod types;
mod values;
mod writes;

pub use builder::Builder;
pub use config::Config;
pub use error::{Error, Result};
pub use input::Input;
pub use split::{Piece, Split, isolate_parting};
pub use types::elements_of;

/// The builder, every op's method, and the types that they take.
pub mod prelude {
    pub use ttir_dialect::Mesh;
    pub use ttir_dialect::prelude::*;
    pub use ttir_golden::{DType, Tensor};
    pub use ttir_ir::{ElementType, InsertPoint, TensorType};
    pub use ttir_stablehlo::Namespaces;

    pub use crate::{Builder, Config, Input, elements_of};
}

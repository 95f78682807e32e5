//! The columns that hold each op's own checks.

use std::sync::Arc;

use crate::{Column, OpError, OpRef};

/// An op's custom validator. It runs once the schema and [`INFER`](crate::INFER) hold, and sees the results.
pub static VERIFY: Column<Verifier> = Column::new("verify");

/// A check of the symbols that an op refers to. Only the verifier runs it, not builders.
pub(crate) static VERIFY_SYMBOLS: Column<Verifier> = Column::new("verify_symbols");

/// A value of the [`VERIFY`] column.
pub type Verifier = Arc<dyn Fn(OpRef<'_>) -> Result<(), OpError> + Send + Sync>;

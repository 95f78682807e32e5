//! Modules and their parts, as Python sees them.

mod attribute;
mod block;
mod constants;
pub(crate) mod convert;
mod edit;
mod handles;
mod insertion;
mod module;
mod operands;
mod operation;
mod types;
mod value;

use pyo3::prelude::*;

pub(crate) use self::attribute::Attribute;
pub(crate) use self::handles::{Block, Operation, Value};
pub(crate) use self::insertion::InsertionPoint;
pub(crate) use self::module::Module;
pub(crate) use self::operation::attributes_of;
pub(crate) use self::types::Type;

pub(crate) fn add_to(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Attribute>()?;
    module.add_class::<Block>()?;
    module.add_class::<InsertionPoint>()?;
    module.add_class::<Module>()?;
    module.add_class::<Operation>()?;
    module.add_class::<Type>()?;
    module.add_class::<Value>()
}

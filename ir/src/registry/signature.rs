//! Signatures and attribute schemas that are attached to an op after it is registered.

use std::sync::Arc;

use super::{AttrSpec, OpDef, Registry, RegistryError};
use crate::define::counted;

/// A named, documented argument.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ArgInfo {
    /// The argument's name.
    pub name: String,
    /// What it is for; may be empty.
    pub doc: String,
}

impl From<&str> for ArgInfo {
    fn from(name: &str) -> Self {
        (name, "").into()
    }
}

impl From<(&str, &str)> for ArgInfo {
    fn from((name, doc): (&str, &str)) -> Self {
        Self { name: name.to_owned(), doc: doc.to_owned() }
    }
}

/// Fixed arguments and an optional variadic tail.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Arguments {
    /// The leading arguments.
    pub fixed: Vec<ArgInfo>,
    /// The tail, which takes any number of further arguments.
    pub variadic: Option<ArgInfo>,
    /// The number of fixed arguments that the verifier asks for, if it asks.
    required: Option<usize>,
}

impl Arguments {
    /// Exactly these arguments.
    pub fn new<A: Into<ArgInfo>>(fixed: impl IntoIterator<Item = A>) -> Self {
        Self { fixed: fixed.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Allows any number of further arguments.
    pub fn and_variadic(self, tail: impl Into<ArgInfo>) -> Self {
        Self { variadic: Some(tail.into()), ..self }
    }

    pub(crate) fn check(&self, what: &str, given: usize) -> Result<(), String> {
        match (self.required, &self.variadic) {
            (Some(count), None) if given != count => {
                Err(format!("needs {}, but has {given}", counted(count, what)))
            }
            (Some(count), Some(_)) if given < count => {
                Err(format!("needs at least {}, but has {given}", counted(count, what)))
            }
            _ => Ok(()),
        }
    }
}

/// The value and type arguments of an op.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Signature {
    /// The operands.
    pub args: Arguments,
    /// The entries of the `ty_args` array attribute.
    pub ty_args: Arguments,
}

impl Signature {
    pub(crate) fn imposes_counts(&self) -> bool {
        self.args.required.is_some()
    }
}

impl Registry {
    /// Replaces the signature of `op`, and makes the verifier check both counts.
    ///
    /// A custom validator, in the [`VERIFY`](crate::VERIFY) column, runs in place of that check.
    pub fn set_signature(&self, op: &OpDef, mut args: Arguments, mut ty_args: Arguments) {
        args.required = Some(args.fixed.len());
        ty_args.required = Some(ty_args.fixed.len());
        self.write().ops[op.index()].signature = Signature { args, ty_args };
    }

    /// Documents one more operand, and imposes no count.
    pub fn add_arg(&self, op: &OpDef, arg: impl Into<ArgInfo>) {
        self.write().ops[op.index()].signature.args.fixed.push(arg.into());
    }

    /// Documents one more type argument, and imposes no count.
    pub fn add_ty_arg(&self, op: &OpDef, arg: impl Into<ArgInfo>) {
        self.write().ops[op.index()].signature.ty_args.fixed.push(arg.into());
    }

    /// The signature of `op`; empty if none was set.
    pub fn signature(&self, op: &OpDef) -> Signature {
        self.read().ops[op.index()].signature.clone()
    }

    /// Adds a list of attributes that ops can refer to by `key`.
    pub fn register_attr_schema(&self, key: &str, attributes: Vec<AttrSpec>) -> Result<(), RegistryError> {
        let mut state = self.write();
        if state.attr_schemas.contains_key(key) {
            return Err(RegistryError::DuplicateAttrSchema(key.to_owned()));
        }
        self.definitions().add(super::definitions::definitions_of(&attributes))?;
        state.attr_schemas.insert(key.to_owned(), attributes.into());
        Ok(())
    }

    /// The attribute schema registered under `key`.
    pub fn attr_schema(&self, key: &str) -> Option<Arc<[AttrSpec]>> {
        self.read().attr_schemas.get(key).cloned()
    }

    /// Makes builders and the verifier apply the attribute schema `key` to `op`.
    pub fn set_attrs_type_key(&self, op: &OpDef, key: &str) -> Result<(), RegistryError> {
        let mut state = self.write();
        if !state.attr_schemas.contains_key(key) {
            return Err(RegistryError::UnknownAttrSchema(key.to_owned()));
        }
        state.ops[op.index()].attrs_type_key = Some(key.to_owned());
        Ok(())
    }

    /// The key of the attribute schema of `op`, if one was set.
    pub fn attrs_type_key(&self, op: &OpDef) -> Option<String> {
        self.read().ops[op.index()].attrs_type_key.clone()
    }

    pub(crate) fn keyed_attributes(&self, op: &OpDef) -> Option<Arc<[AttrSpec]>> {
        self.attr_schema(&self.attrs_type_key(op)?)
    }
}

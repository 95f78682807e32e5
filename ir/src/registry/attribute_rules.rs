//! Rules for the attributes that a dialect puts on ops of any other, such as a sharding.

use super::Registry;
use crate::{Attr, OpError, OpRef, Type};

/// What a discardable attribute is attached to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    /// The op itself.
    Op,
    /// An argument or a result of the op, which is a function, and its type.
    Value(Type),
}

/// Checks the value of an attribute. Its message continues the attribute's name.
pub type AttributeRule = fn(OpRef<'_>, Holder, Attr) -> Result<(), OpError>;

impl Registry {
    /// Makes the verifier run `rule` on each discardable attribute called `name`: those of ops, registered or
    /// not, and those of functions' arguments and results.
    pub fn check_attribute(&self, name: &'static str, rule: AttributeRule) {
        self.write().attribute_rules.push((name, rule));
    }

    pub(crate) fn attribute_rules(&self) -> Vec<(&'static str, AttributeRule)> {
        self.read().attribute_rules.clone()
    }
}

//! The names of SSA values, and which are in scope.

use cranelift_entity::SecondaryMap;
use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::{Name, NameStem, ValueId};

/// A use of a value, such as `%3#1`, whose type has not been read yet.
#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub(super) name: ValueName,
    pub(super) index: u32,
}

/// A list of operands, which is usually short.
pub type Operands = SmallVec<[Operand; 4]>;

/// A `%name`, and where it stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct ValueName {
    pub(super) stem: NameStem,
    pub(super) offset: usize,
}

/// The consecutive values that a name stands for: none if it is not defined.
#[derive(Clone, Copy, Default)]
pub(super) struct Binding {
    pub(super) first: u32,
    pub(super) count: u32,
}

/// The values that are in scope.
#[derive(Default)]
pub(crate) struct Scope {
    numbered: Vec<Binding>,
    named: SecondaryMap<Name, Binding>,
    /// In the order of definition, so that leaving a region can forget its own.
    pub(super) defined: Vec<NameStem>,
    /// The placeholders of the values that have been used but not defined, with the first use.
    pub(super) awaited: HashMap<(NameStem, u32), (ValueId, usize)>,
}

/// The state of the [`Scope`] where a region starts.
#[derive(Clone, Copy)]
pub(super) struct ScopeMark {
    pub(super) defined: usize,
    pub(super) awaited: usize,
    pub(super) offset: usize,
}

impl Scope {
    #[inline]
    pub(super) fn get(&self, stem: NameStem) -> Binding {
        match stem {
            NameStem::Number(number) => self.numbered.get(number as usize).copied().unwrap_or_default(),
            NameStem::Text(name) => self.named[name],
        }
    }

    #[inline]
    pub(super) fn set(&mut self, stem: NameStem, binding: Binding) {
        match stem {
            NameStem::Number(number) => {
                if self.numbered.len() <= number as usize {
                    self.numbered.resize(number as usize + 256, Binding::default());
                }
                self.numbered[number as usize] = binding;
            }
            NameStem::Text(name) => self.named[name] = binding,
        }
    }

    pub(super) fn mark(&self, offset: usize) -> ScopeMark {
        ScopeMark { defined: self.defined.len(), awaited: self.awaited.len(), offset }
    }
}

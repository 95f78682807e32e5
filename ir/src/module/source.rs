//! Facts about the text that a module was read from.

use std::fmt::Display;

use cranelift_entity::SecondaryMap;
use hashbrown::HashMap;

use super::{Module, OpId, OpRef, ValueId, ValueRef};
use crate::{Attr, Context, Diagnostic, LocKind, Name, Position};

#[derive(Clone, Default)]
pub(super) struct SourceFacts {
    /// Line 0 stands for no position.
    positions: SecondaryMap<OpId, Position>,
    names: SecondaryMap<ValueId, Option<SpelledName>>,
    pub(super) dropped_properties: HashMap<OpId, Attr>,
}

/// What follows the `%` of a value's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum NameStem {
    /// `%7`, which needs no interning.
    Number(u32),
    /// `%x`.
    Text(Name),
}

/// A value's name as the text spells it: `%7`, `%x` or `%3#1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpelledName {
    /// The part between `%` and `#`.
    pub(crate) stem: NameStem,
    /// The number after `#`, for one of several results that share a stem.
    pub(crate) index: Option<u32>,
}

impl SpelledName {
    /// The same name in another context.
    #[must_use]
    pub fn imported(self, from: &Context, to: &mut Context) -> Self {
        match self.stem {
            NameStem::Number(_) => self,
            NameStem::Text(name) => Self { stem: NameStem::Text(to.name(from.str(name))), ..self },
        }
    }

    /// The name with its `%`.
    pub fn to_text(self, context: &Context) -> String {
        let stem = match self.stem {
            NameStem::Number(number) => format!("%{number}"),
            NameStem::Text(name) => format!("%{}", context.str(name)),
        };
        self.index.map_or_else(|| stem.clone(), |index| format!("{stem}#{index}"))
    }
}

impl Module {
    /// Records where `op` stands in the text.
    pub fn set_position(&mut self, op: OpId, position: Position) {
        self.source.positions[op] = position;
    }

    /// Records how the text names `value`.
    pub fn set_spelled_name(&mut self, value: ValueId, name: SpelledName) {
        self.source.names[value] = Some(name);
    }
}

impl OpRef<'_> {
    /// Where it stands in the text, if it was parsed.
    pub fn position(self) -> Option<Position> {
        Some(self.module.source.positions[self.id]).filter(|position| position.line != 0)
    }

    /// The dictionary of properties that it was created with but that its schema lacks.
    ///
    /// They are neither verified nor printed. Code that upgrades older forms of an op reads them here.
    pub fn dropped_properties(self) -> Attr {
        self.module.source.dropped_properties.get(&self.id).copied().unwrap_or(Attr::EMPTY_DICT)
    }

    /// An error at this op, which reads `'NAME' op MESSAGE`. A note gives the op's own `loc(...)`.
    pub fn error(self, message: impl Display) -> Diagnostic {
        let error = Diagnostic::error(format!("'{}' op {message}", self.name())).at(self.position());
        match self.context().loc_kind(self.loc()) {
            LocKind::Unknown => error,
            LocKind::File { line, column, .. } if self.position() == Some(Position { line, column }) => error,
            _ => error.with_note(format!("the op is at {}", self.context().display(self.loc()))),
        }
    }
}

impl ValueRef<'_> {
    /// How the text names it, if it was parsed.
    pub fn spelled_name(self) -> Option<SpelledName> {
        self.module.source.names[self.id]
    }
}

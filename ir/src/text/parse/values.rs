//! Parsing SSA values: definitions, uses and forward references.

use super::cursor::{ParseError, ParseResult, decimal, shown};
use super::scope::{Binding, Operand, Operands, ScopeMark, ValueName};
use crate::text::structs::Parser;
use crate::{NameStem, SpelledName, Type, ValueId};

impl Parser<'_> {
    /// Parses `%name`.
    #[inline]
    pub(super) fn value_name(&mut self) -> ParseResult<ValueName> {
        let cursor = &mut self.reader.cursor;
        let (offset, text) = (cursor.at, &cursor.sigil_name(b'%', "a value, such as '%0'")?[1..]);
        // Numbers index an array, so one that is out of proportion to the text is treated as a word.
        let largest = (cursor.text.len() as u64 / 8 + (1 << 16)).min(u32::MAX.into());
        let number = if matches!(text, [b'1'..=b'9', ..] | b"0") { decimal(text) } else { None };
        let stem = match number.filter(|&number| number <= largest) {
            Some(number) => NameStem::Number(number as u32),
            None => NameStem::Text(self.module.context_mut().name(str::from_utf8(text).unwrap_or_default())),
        };
        Ok(ValueName { stem, offset })
    }

    #[inline]
    pub(super) fn operand(&mut self) -> ParseResult<Operand> {
        let (name, cursor) = (self.value_name()?, &mut self.reader.cursor);
        let has_index = cursor.peek() == b'#' && cursor.ahead(1).is_ascii_digit() && cursor.eat("#");
        Ok(Operand { name, index: if has_index { cursor.decimal("a result number")? } else { 0 } })
    }

    /// Parses any number of operands, with commas between.
    #[inline]
    pub(super) fn operands(&mut self, operands: &mut Operands) -> ParseResult<()> {
        let mut has_more = self.reader.cursor.peek() == b'%';
        while has_more {
            operands.push(self.operand()?);
            has_more = self.reader.cursor.eat(",");
        }
        Ok(())
    }

    /// The value that `operand` names, which must have type `ty`. It may be defined further on.
    #[inline]
    pub(super) fn resolve(&mut self, operand: Operand, ty: Type) -> ParseResult<ValueId> {
        let Operand { name, index } = operand;
        let value = match self.scope.get(name.stem) {
            Binding { first, count } if index < count => ValueId::from_u32(first + index),
            Binding { count: 0, .. } => {
                let awaited = self.scope.awaited.entry((name.stem, index));
                awaited.or_insert_with(|| (self.module.create_placeholder(ty), name.offset)).0
            }
            Binding { count, .. } => {
                return Err(self.value_error(name.offset, |name| {
                    format!("'{name}' has no result #{index}: it has {count}")
                }));
            }
        };
        self.check_type(value, ty, name.offset)?;
        Ok(value)
    }

    /// The type of the value that `operand` names, for a custom form that does not give it.
    pub(super) fn known_type(&self, operand: Operand) -> ParseResult<Type> {
        match self.scope.get(operand.name.stem) {
            Binding { count: 0, .. } => Err(self.value_error(operand.name.offset, |name| {
                format!("'{name}' must be defined before this op, whose text does not give its type")
            })),
            // An index that is too large is refused when the operand is resolved.
            Binding { first, count } => {
                Ok(self.module.value(ValueId::from_u32(first + operand.index.min(count - 1))).type_id())
            }
        }
    }

    #[inline]
    fn check_type(&self, value: ValueId, used_as: Type, offset: usize) -> ParseResult<()> {
        let ty = self.module.value(value).type_id();
        if ty == used_as {
            return Ok(());
        }
        let [used_as, ty] = [used_as, ty].map(|ty| self.module.context().display(ty));
        Err(self.value_error(offset, |name| {
            format!("use of value '{name}' expects different type than prior uses: '{used_as}' vs '{ty}'")
        }))
    }

    /// Binds `name` to the `count` values from `first` on.
    #[inline]
    pub(super) fn define(&mut self, name: ValueName, first: ValueId, count: u32) -> ParseResult<()> {
        let ValueName { stem, offset } = name;
        if self.scope.get(stem).count != 0 {
            return Err(self.value_error(offset, |name| format!("redefinition of SSA value '{name}'")));
        }
        self.scope.set(stem, Binding { first: first.as_u32(), count });
        self.scope.defined.push(stem);
        for index in 0..count {
            let value = ValueId::from_u32(first.as_u32() + index);
            self.module.set_spelled_name(value, SpelledName { stem, index: (count > 1).then_some(index) });
            if !self.scope.awaited.is_empty()
                && let Some((placeholder, used_at)) = self.scope.awaited.remove(&(stem, index))
            {
                let used_as = self.module.value(placeholder).type_id();
                self.check_type(value, used_as, used_at)
                    .map_err(|error| error.with_note(offset, "defined here"))?;
                self.module.resolve_placeholder(placeholder, value);
            }
        }
        Ok(())
    }

    /// Forgets the names defined since `mark`. If the region is isolated, all that it used must be defined.
    pub(super) fn leave_scope(&mut self, mark: ScopeMark, is_isolated: bool) -> ParseResult<()> {
        while self.scope.defined.len() > mark.defined
            && let Some(stem) = self.scope.defined.pop()
        {
            self.scope.set(stem, Binding::default());
        }
        if is_isolated && self.scope.awaited.len() > mark.awaited {
            let uses = self.scope.awaited.values().map(|&(_, offset)| offset);
            let first = uses.filter(|&offset| offset >= mark.offset).min().unwrap_or(mark.offset);
            return Err(self.value_error(first, |name| format!("use of undeclared SSA value name '{name}'")));
        }
        Ok(())
    }

    /// An error about the value whose name stands at `offset`.
    #[cold]
    fn value_error(&self, offset: usize, message: impl FnOnce(String) -> String) -> ParseError {
        let mut cursor = self.reader.cursor;
        cursor.at = offset;
        ParseError::new(offset, message(shown(&cursor.rest()[..cursor.sigil_name_len()])))
    }
}

//! Making a module of a text that was cut out of a larger one.

use super::cursor::{ParseError, ParseResult};
use crate::dialects::{Func, Return};
use crate::text::structs::Parser;
use crate::{Cursor, InsertPoint, Loc, OpError, OpRef, OpRequest, Options, SpelledName, Type, ValueId, View};

impl Parser<'_> {
    /// Parses `#name = ...`. A paste may end in the middle of a location's.
    pub(super) fn top_level_alias(&mut self) -> ParseResult<()> {
        let start = self.reader.cursor;
        let is_cut_off =
            |rest: &[u8]| b"#loc".iter().zip(rest).all(|(a, b)| a == b) && !rest.contains(&b'\n');
        match self.reader.alias_definition(self.module.context_mut()) {
            Err(_) if self.reader.is_paste && is_cut_off(start.rest().trim_ascii_end()) => {
                self.reader.cursor = start;
                self.reader.cursor.advance(start.rest().len());
                Ok(())
            }
            outcome => outcome,
        }
    }

    /// Whether a paste's first op defines a value, and so comes from the body of a function.
    pub(super) fn starts_bare_ops(&self) -> bool {
        let is_in_body = self.reader.cursor.peek() == b'%' || self.reader.cursor.rest().starts_with(b"\"tt");
        self.reader.is_paste && is_in_body && self.module.body().is_empty()
    }

    /// Puts the ops of the outermost block in a function `@main`. It takes the values that they use but do not
    /// define, in the order of first use. Unless they end in a return, it gives the tensors that nothing uses.
    pub(super) fn wrap_bare_ops(&mut self) -> ParseResult<()> {
        let mut free: Vec<_> = self.scope.awaited.drain().collect();
        free.sort_by_key(|&(_, (_, first_use))| first_use);
        let ops: Vec<_> = self.module.body().ops().map(OpRef::id).collect();
        let written_return = self.module.body().last_op().filter(|op| op.is::<Return<'_>>());
        let results: Vec<_> = match written_return {
            Some(op) => op.operands().to_vec(),
            None => (self.module.body().ops().flat_map(OpRef::results))
                .filter(|value| value.is_unused() && value.tensor_type().is_some())
                .map(|value| value.id())
                .collect(),
        };
        let (lacks_return, refuse) =
            (written_return.is_none(), |why: OpError| ParseError::new(0, why.message()));
        let type_of = |value: ValueId| self.module.value(value).type_id();
        let inputs: Vec<Type> = free.iter().map(|&(_, (value, _))| type_of(value)).collect();
        let outputs: Vec<Type> = results.iter().copied().map(type_of).collect();
        let (module, end) = (&mut self.module, InsertPoint::End);
        let function =
            module.create_function(end(module.body().id()), "main", &inputs, &outputs).map_err(refuse)?;
        let body = Func::wrap(module.op(function)).body().expect("a new function has a block").id();
        for &op in &ops {
            module.detach_op(op);
            module.insert_op(op, end(body)).expect("the op cannot hold the new function");
        }
        if lacks_return {
            let operands = [&results[..]];
            let request = OpRequest::new(Return::NAME, &operands, Options::new());
            module.build_op(request, &mut Cursor::new(end(body))).map_err(refuse)?;
        }
        for (position, ((stem, index), (placeholder, _))) in free.into_iter().enumerate() {
            let argument = module.block(body).argument(position).id();
            module.set_spelled_name(argument, SpelledName { stem, index: (index > 0).then_some(index) });
            module.resolve_placeholder(placeholder, argument);
        }
        module.set_loc(function, Loc::UNKNOWN);
        Ok(())
    }
}

/// Whether the text of a literal says that its elements were left out.
pub(super) fn is_elision(literal: &[u8]) -> bool {
    ["...", "…", "elided", "truncated"]
        .iter()
        .any(|mark| memchr::memmem::find(literal, mark.as_bytes()).is_some())
}

//! Parsing a file and its ops.

use std::borrow::Cow;
use std::rc::Rc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::cursor::{Lines, ParseError, ParseResult, shown};
use super::draft::{Draft, Located, OpKind};
use super::labels::Labels;
use super::locs::TrailingLoc;
use super::reader::Reader;
use super::scope::{Operand, Operands, Scope, ValueName};
use super::trail::Trail;
use super::{ParseOptions, Types, UnknownOps};
use crate::text::OP_SYNTAX;
use crate::text::structs::Parser;
use crate::{Attr, BlockId, InsertPoint, Loc, LocKind, Module, OpState, Position, Registry, Traits, Type};

/// The names to the left of an op's `=`, each with its number of results.
type ResultNames = SmallVec<[(ValueName, u32); 2]>;

impl<'s> Parser<'s> {
    pub(super) fn new(
        registry: &Registry,
        text: &'s [u8],
        options: &ParseOptions,
        release: &'s dyn Fn(&[u8]),
    ) -> Self {
        let mut module = Module::new(registry);
        let mut reader = Reader::new(text);
        reader.is_paste = options.is_paste;
        Self {
            reader,
            source_name: module.context_mut().name(&options.source_name),
            module,
            scope: Scope::default(),
            labels: Labels::default(),
            default_dialect: "builtin",
            lines: Lines::new(text, options.first_line),
            trail: Trail::new(text, release),
            unknown_ops: options.unknown_ops,
            kinds: HashMap::new(),
            syntaxes: Vec::new(),
            deferred_locs: Vec::new(),
        }
    }

    pub(super) fn file(mut self) -> ParseResult<Module> {
        let (body, mark) = (self.module.body().id(), self.scope.mark(0));
        let mut has_bare_ops = false;
        while !self.reader.cursor.is_done() {
            if self.starts_bare_ops() {
                (has_bare_ops, self.default_dialect) = (true, "func");
            }
            match self.reader.cursor.peek() {
                b'#' | b'!' => self.top_level_alias()?,
                // The ends of the function and the module that the ops were cut from.
                b'}' if has_bare_ops => {
                    self.reader.cursor.expect("}")?;
                    self.reader.trailing_loc(self.module.context_mut())?;
                }
                b'{' if self.reader.cursor.ahead(1) == b'-' => {
                    self.reader.resource_section(self.module.context_mut())?
                }
                _ => self.op(body)?,
            }
        }
        self.labels.ensure_defined()?;
        if has_bare_ops && self.module.body().ops().all(|op| op.symbol_name().is_none()) {
            self.wrap_bare_ops()?;
        }
        self.leave_scope(mark, true)?;
        self.set_deferred_locs()?;
        self.choose_root();
        Ok(self.module)
    }

    fn set_deferred_locs(&mut self) -> ParseResult<()> {
        for batch in std::mem::take(&mut self.deferred_locs).chunks(32) {
            // Each name has left the processor's caches. Asked for together, they all arrive in the time of one.
            std::hint::black_box(
                batch.iter().fold(0, |all, &(_, offset)| all | self.reader.cursor.text[offset]),
            );
            for &(located, offset) in batch {
                self.trail.reach(offset);
                let loc = self.reader.deferred_loc(offset)?;
                self.set_loc(located, loc);
            }
        }
        Ok(())
    }

    /// Drops the implicit module if the text is one module anyway.
    fn choose_root(&mut self) {
        let (implicit, body) = (self.module.root(), self.module.body());
        let only = body.first_op().filter(|op| op.next().is_none() && op.name_id() == implicit.name_id());
        let implicit = implicit.id();
        if let Some(only) = only.filter(|op| op.operands().is_empty()).map(|op| op.id()) {
            self.module.set_root(only);
            self.module.erase_op(implicit).expect("an empty module defines no value that could be in use");
        } else {
            self.locate(Located::Op(implicit), TrailingLoc::Absent, Position::default());
        }
    }

    /// Parses one op into `block`. This recurses through regions, so its own frame is kept small.
    pub(super) fn op(&mut self, block: BlockId) -> ParseResult<()> {
        let mut names = ResultNames::new();
        self.result_names(&mut names)?;
        let offset = self.reader.cursor.at;
        let (position, is_generic) = (self.lines.position(offset), self.reader.cursor.peek() == b'"');
        self.trail.reach(offset);
        let mut draft = Draft {
            kind: if is_generic { self.generic_name()? } else { self.custom_name()? },
            offset,
            operands: SmallVec::new(),
            results: SmallVec::new(),
            infers_results: false,
            properties: Attr::EMPTY_DICT,
            attributes: Attr::EMPTY_DICT,
            successors: SmallVec::new(),
            regions: SmallVec::new(),
        };
        match draft.kind.syntax {
            _ if is_generic => self.generic_body(&mut draft)?,
            Some(index) => self.custom_body(&mut draft, index)?,
            None => return Err(self.op_error(&draft, "has no custom form: write its name in quotes")),
        }
        self.finish_op(&draft, &names, block, position)
    }

    fn result_names(&mut self, names: &mut ResultNames) -> ParseResult<()> {
        if self.reader.cursor.peek() != b'%' {
            return Ok(());
        }
        while names.is_empty() || self.reader.cursor.eat(",") {
            let (name, cursor) = (self.value_name()?, &mut self.reader.cursor);
            let count = if cursor.eat(":") { cursor.decimal("a number of results")? } else { 1 };
            if count == 0 {
                return Err(ParseError::new(
                    cursor.token_end - 1,
                    "a name must stand for at least one result",
                ));
            }
            names.push((name, count));
        }
        self.reader.cursor.expect("=")
    }

    fn generic_name(&mut self) -> ParseResult<OpKind> {
        let (offset, name) = (self.reader.cursor.at, self.reader.cursor.bytes("an op name")?);
        self.kind(name, offset, false)
    }

    fn custom_name(&mut self) -> ParseResult<OpKind> {
        let (offset, word) = (self.reader.cursor.at, self.reader.cursor.peek_word());
        if word.is_empty() {
            return Err(self.reader.cursor.error("expected an operation"));
        }
        self.reader.cursor.advance(word.len());
        let name = match self.default_dialect {
            dialect if dialect.is_empty() || word.contains('.') => Cow::Borrowed(word.as_bytes()),
            dialect => Cow::Owned(format!("{dialect}.{word}").into_bytes()),
        };
        self.kind(name, offset, true)
    }

    #[inline]
    fn kind(&mut self, name: Cow<'s, [u8]>, offset: usize, is_custom: bool) -> ParseResult<OpKind> {
        if let Some(&kind) = self.kinds.get(&name) {
            return Ok(kind);
        }
        let kind = self.look_up(&name, is_custom).map_err(|message| ParseError::new(offset, message))?;
        self.kinds.insert(name, kind);
        Ok(kind)
    }

    #[cold]
    fn look_up(&mut self, name: &[u8], is_custom: bool) -> Result<OpKind, String> {
        let text = str::from_utf8(name).ok().filter(|text| !text.is_empty() && !text.contains('\0'));
        let text = text.ok_or("an op name must be UTF-8, not empty, and free of null characters")?;
        let registry = self.module.registry();
        let def = registry.get(text);
        let is_closed = registry.is_in_closed_dialect(text);
        let is_allowed = match self.unknown_ops {
            UnknownOps::Refuse => false,
            UnknownOps::AllowInOpenDialects => !is_closed,
            UnknownOps::AllowAll => true,
        };
        if def.is_none() && (is_custom || !is_allowed) {
            let hint = match is_closed || is_custom {
                true => "",
                false => {
                    " (--ops FILE.tc defines ops, and ttir-opt --allow-unregistered-dialect accepts any)"
                }
            };
            return Err(format!("'{}' op {}{hint}", shown(name), registry.explain_unknown(text)));
        }
        let syntax =
            def.clone().and_then(|def| Some((def.clone(), registry.snapshot(&OP_SYNTAX).get(&def)?.clone())));
        let syntax = syntax.map(|syntax| {
            self.syntaxes.push(Rc::new(syntax));
            self.syntaxes.len() - 1
        });
        let traits = def.map_or(Traits::empty(), |def| def.traits);
        Ok(OpKind { name: self.module.context_mut().name(text), traits, syntax })
    }

    fn generic_body(&mut self, draft: &mut Draft) -> ParseResult<()> {
        let mut operands = Operands::new();
        self.generic_head(draft, &mut operands)?;
        if self.reader.cursor.eat("(") {
            while draft.regions.is_empty() || self.reader.cursor.eat(",") {
                draft.regions.push(self.region(&draft.kind, &[])?);
            }
            self.reader.cursor.expect(")")?;
        }
        draft.attributes = self.reader.optional_dict(self.module.context_mut())?;
        self.reader.cursor.expect(":")?;
        self.signature(draft, &operands)
    }

    /// Parses `(operands) [successors] <{properties}>`.
    fn generic_head(&mut self, draft: &mut Draft, operands: &mut Operands) -> ParseResult<()> {
        self.reader.cursor.expect("(")?;
        self.operands(operands)?;
        self.reader.cursor.expect(")")?;
        if self.reader.cursor.eat("[") {
            while draft.successors.is_empty() || self.reader.cursor.eat(",") {
                draft.successors.push(self.successor()?);
            }
            self.reader.cursor.expect("]")?;
        }
        if self.reader.cursor.eat("<") {
            draft.properties = self.reader.dict(self.module.context_mut())?;
            self.reader.cursor.expect(">")?;
        }
        Ok(())
    }

    /// Parses `(types) -> types` as the types of `operands` and of the results.
    pub(super) fn signature(&mut self, draft: &mut Draft, operands: &[Operand]) -> ParseResult<()> {
        let mut inputs = Types::new();
        self.reader.signature(self.module.context_mut(), &mut inputs, &mut draft.results)?;
        self.add_operands(draft, operands, &inputs)
    }

    pub(super) fn add_operands(
        &mut self,
        draft: &mut Draft,
        operands: &[Operand],
        types: &[Type],
    ) -> ParseResult<()> {
        if operands.len() != types.len() {
            return Err(self.op_error(
                draft,
                &format!("has {} operands but {} operand types", operands.len(), types.len()),
            ));
        }
        for (&operand, &ty) in operands.iter().zip(types) {
            draft.operands.push(self.resolve(operand, ty)?);
        }
        Ok(())
    }

    fn finish_op(
        &mut self,
        draft: &Draft,
        names: &ResultNames,
        block: BlockId,
        position: Position,
    ) -> ParseResult<()> {
        let loc = self.reader.trailing_loc(self.module.context_mut())?;
        let op = self.module.create_op(OpState {
            operands: &draft.operands,
            result_types: &draft.results,
            properties: draft.properties,
            attributes: draft.attributes,
            successors: &draft.successors,
            regions: &draft.regions,
            ..OpState::new(draft.kind.name)
        });
        self.module
            .insert_op(op, InsertPoint::End(block))
            .expect("a new op cannot hold the block that it goes in");
        let count = match draft.infers_results {
            true => self.module.infer_results(op).map_err(|why| self.op_error(draft, why.message()))?,
            false => draft.results.len(),
        };
        let named: u64 = names.iter().map(|&(_, count)| u64::from(count)).sum();
        if named != 0 && named != count as u64 {
            return Err(
                self.op_error(draft, &format!("defines {count} results but was provided {named} to bind"))
            );
        }
        self.module.set_position(op, position);
        self.locate(Located::Op(op), loc, position);
        let mut index = 0;
        for &(name, count) in names {
            self.define(name, self.module.op(op).result(index).id(), count)?;
            index += count as usize;
        }
        Ok(())
    }

    /// Gives `located` its location, which is its place in the text unless it has a `loc(...)`.
    #[inline]
    pub(super) fn locate(&mut self, located: Located, loc: TrailingLoc, position: Position) {
        let Position { line, column } = position;
        let loc = match loc {
            TrailingLoc::Known(loc) => loc,
            TrailingLoc::Deferred(offset) => return self.deferred_locs.push((located, offset)),
            TrailingLoc::Absent => {
                self.module.context_mut().intern_loc(LocKind::File { file: self.source_name, line, column })
            }
        };
        self.set_loc(located, loc);
    }

    fn set_loc(&mut self, located: Located, loc: Loc) {
        match located {
            Located::Op(op) => self.module.set_loc(op, loc),
            Located::Argument(argument) => self.module.set_argument_loc(argument, loc),
        }
    }

    #[cold]
    pub(super) fn op_error(&self, draft: &Draft, message: &str) -> ParseError {
        let name = shown(self.module.context().str(draft.kind.name).as_bytes());
        ParseError::new(draft.offset, format!("'{name}' op {message}"))
    }
}

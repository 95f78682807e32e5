//! Parsing types.

use smallvec::SmallVec;

use super::cursor::{ParseError, ParseResult};
use super::opaque::DialectItem;
use super::reader::{Aliased, Reader};
use crate::text::limits::MAX_RANK;
use crate::{Context, DYNAMIC, Dims, ElementType, TensorType, Type, TypeKind};

/// A list of types, which is usually short.
pub type Types = SmallVec<[Type; 8]>;

impl Reader<'_> {
    #[inline]
    pub(super) fn ty(&mut self, cx: &mut Context) -> ParseResult<Type> {
        if self.cursor.rest().starts_with(b"tensor<") {
            return self.cached(
                self.distance_to(b'>', 0),
                |reader| &mut reader.tensors,
                |reader| reader.uncached_type(cx),
            );
        }
        self.uncached_type(cx)
    }

    fn uncached_type(&mut self, cx: &mut Context) -> ParseResult<Type> {
        let start = self.cursor.at;
        let parse = match (self.cursor.peek(), self.cursor.peek_word()) {
            (b'(', _) => return self.nested(|reader| reader.function_type(cx)),
            (b'!', _) => return self.dialect_type(cx),
            (_, "tensor") => Self::tensor_body,
            (_, "memref") => Self::memref_body,
            (_, "vector") => Self::vector_body,
            (_, "complex") => Self::complex_body,
            (_, "tuple") => Self::tuple_body,
            (_, word) => return self.scalar_type(cx, word),
        };
        self.cursor.word("a type")?;
        self.cursor.expect("<")?;
        let ty = self.nested(|reader| parse(reader, cx))?;
        self.cursor.expect(">")?;
        match cx.as_tensor(ty) {
            Some(tensor) if tensor.is_static() && tensor.element_count().is_none() => {
                Err(ParseError::new(start, "this tensor has more elements than the limit of 2^63 - 1"))
            }
            _ => Ok(ty),
        }
    }

    fn scalar_type(&mut self, cx: &mut Context, word: &str) -> ParseResult<Type> {
        let ty = match ElementType::from_name(word) {
            Some(element) => cx.element_type(element),
            None if word == "none" => cx.intern_type(TypeKind::None),
            None => return Err(self.cursor.expected("a type")),
        };
        self.cursor.advance(word.len());
        Ok(ty)
    }

    fn dialect_type(&mut self, cx: &mut Context) -> ParseResult<Type> {
        match self.dialect_item(cx)? {
            DialectItem::Text(text) => Ok(cx.intern_type(TypeKind::Opaque(&text))),
            DialectItem::Known(Aliased::Type(ty)) => Ok(ty),
            DialectItem::Known(_) => unreachable!("only types start with '!'"),
        }
    }

    fn function_type(&mut self, cx: &mut Context) -> ParseResult<Type> {
        let (mut inputs, mut results) = (Types::new(), Types::new());
        self.inputs_and_results(cx, &mut inputs, &mut results)?;
        Ok(cx.function_type(&inputs, &results))
    }

    /// Parses `(inputs) -> results`, or an alias of that, into two lists.
    pub(super) fn signature(
        &mut self,
        cx: &mut Context,
        inputs: &mut Types,
        results: &mut Types,
    ) -> ParseResult<()> {
        const ONE_TENSOR: &[u8] = b") -> tensor<";
        let (start, rest) = (self.cursor.at, self.cursor.rest());
        let ty = match self.distance_to(b')', 0).filter(|&close| rest[close..].starts_with(ONE_TENSOR)) {
            _ if self.cursor.peek() != b'(' => self.ty(cx)?,
            // The ops of a model have few signatures, so one is looked up whole and not type by type.
            Some(close) => {
                let last = self.distance_to(b'>', close + ONE_TENSOR.len());
                self.cached(last, |reader| &mut reader.signatures, |reader| reader.function_type(cx))?
            }
            None => return self.inputs_and_results(cx, inputs, results),
        };
        let parts = cx.as_function(ty).ok_or_else(|| ParseError::new(start, "expected a function type"))?;
        parts.0.iter().for_each(|&ty| inputs.push(ty));
        parts.1.iter().for_each(|&ty| results.push(ty));
        Ok(())
    }

    fn inputs_and_results(
        &mut self,
        cx: &mut Context,
        inputs: &mut Types,
        results: &mut Types,
    ) -> ParseResult<()> {
        self.parenthesized_types(cx, inputs)?;
        self.cursor.expect("->")?;
        if self.cursor.peek() == b'(' {
            return self.parenthesized_types(cx, results);
        }
        results.push(self.ty(cx)?);
        Ok(())
    }

    #[inline]
    fn parenthesized_types(&mut self, cx: &mut Context, types: &mut Types) -> ParseResult<()> {
        self.cursor.expect("(")?;
        let mut first = true;
        while self.cursor.next_item(&mut first, ")")? {
            types.push(self.ty(cx)?);
        }
        Ok(())
    }

    /// Parses one type or more, with commas between.
    pub(super) fn type_list(&mut self, cx: &mut Context) -> ParseResult<Types> {
        let mut types = Types::new();
        while types.is_empty() || self.cursor.eat(",") {
            types.push(self.ty(cx)?);
        }
        Ok(types)
    }

    fn tuple_body(&mut self, cx: &mut Context) -> ParseResult<Type> {
        let types = if self.cursor.peek() == b'>' { Types::new() } else { self.type_list(cx)? };
        Ok(cx.intern_type(TypeKind::Tuple(&types)))
    }

    fn complex_body(&mut self, cx: &mut Context) -> ParseResult<Type> {
        let part =
            self.element(cx, "complex", |kind| matches!(kind, TypeKind::Int { .. } | TypeKind::Float(_)))?;
        Ok(cx.intern_type(TypeKind::Complex(part)))
    }

    fn tensor_body(&mut self, cx: &mut Context) -> ParseResult<Type> {
        let shape = self.shape_or_unranked()?;
        let element = self.element(cx, "tensor", |kind| is_tensor_element(&kind))?;
        let Some(shape) = shape else { return Ok(cx.intern_type(TypeKind::UnrankedTensor(element))) };
        let encoding = if self.cursor.eat(",") { Some(self.attr(cx)?) } else { None };
        Ok(cx.tensor_type(&TensorType::new(shape, cx.as_element(element)).with_encoding(encoding)))
    }

    fn memref_body(&mut self, cx: &mut Context) -> ParseResult<Type> {
        let shape = self.shape_or_unranked()?;
        let element = self.element(cx, "memref", |kind| {
            is_tensor_element(&kind) || matches!(kind, TypeKind::MemRef { .. })
        })?;
        let (mut layout, mut space) = (None, None);
        while space.is_none() && self.cursor.eat(",") {
            let attr = self.attr(cx)?;
            let is_layout = cx
                .as_opaque(attr)
                .is_some_and(|text| text.starts_with("affine_map<") || text.starts_with("strided<"));
            if layout.is_none() && (is_layout || self.cursor.peek() == b',') {
                layout = Some(attr);
            } else {
                space = Some(attr);
            }
        }
        let space = space.filter(|&space| cx.as_int(space) != Some(0));
        Ok(cx.intern_type(TypeKind::MemRef { shape: shape.as_deref(), element, layout, space }))
    }

    fn vector_body(&mut self, cx: &mut Context) -> ParseResult<Type> {
        let mut shape = Dims::new();
        while matches!(self.cursor.peek(), b'0'..=b'9' | b'[') {
            let is_scalable = self.cursor.eat("[");
            let (start, size) = (self.cursor.at, self.cursor.decimal::<i64>("a dimension")?);
            if size == 0 {
                return Err(ParseError::new(start, "a vector's dimensions must be positive"));
            }
            if is_scalable {
                self.cursor.expect("]")?;
            }
            self.push_dimension(&mut shape, if is_scalable { -size } else { size })?;
        }
        let element = self.element(cx, "vector", |kind| is_scalar(&kind))?;
        Ok(cx.intern_type(TypeKind::Vector { shape: &shape, element }))
    }

    fn shape_or_unranked(&mut self) -> ParseResult<Option<Dims>> {
        if self.cursor.eat("*") {
            return self.cursor.expect("x").map(|()| None);
        }
        let mut shape = Dims::new();
        while matches!(self.cursor.peek(), b'0'..=b'9' | b'?') {
            let size = if self.cursor.eat("?") { DYNAMIC } else { self.cursor.decimal("a dimension")? };
            self.push_dimension(&mut shape, size)?;
        }
        Ok(Some(shape))
    }

    fn push_dimension(&mut self, shape: &mut Dims, size: i64) -> ParseResult<()> {
        if shape.len() == MAX_RANK {
            return Err(self.cursor.rank_error());
        }
        shape.push(size);
        self.cursor.expect("x")
    }

    fn element(
        &mut self,
        cx: &mut Context,
        container: &str,
        is_valid: fn(TypeKind<'_>) -> bool,
    ) -> ParseResult<Type> {
        let (start, ty) = (self.cursor.at, self.ty(cx)?);
        if !is_valid(cx.type_kind(ty)) {
            return Err(ParseError::new(
                start,
                format!("invalid {container} element type '{}'", cx.display(ty)),
            ));
        }
        Ok(ty)
    }
}

fn is_scalar(kind: &TypeKind<'_>) -> bool {
    matches!(
        kind,
        TypeKind::Int { .. }
            | TypeKind::Index
            | TypeKind::Float(_)
            | TypeKind::Opaque(_)
            | TypeKind::Declared(_)
    )
}

fn is_tensor_element(kind: &TypeKind<'_>) -> bool {
    is_scalar(kind) || matches!(kind, TypeKind::Complex(_) | TypeKind::Vector { .. })
}

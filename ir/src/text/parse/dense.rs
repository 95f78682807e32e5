//! Parsing `dense<...>`, `dense_resource<...>` and the `{-# ... #-}` section.

use super::attrs::typed_text;
use super::cursor::{Cursor, ParseError, ParseResult, hex_byte};
use super::paste::is_elision;
use super::reader::Reader;
use crate::text::ELIDED;
use crate::{
    Attr, AttrKind, Context, DenseElements, ElementType, Name, Resource, ResourceValue, TensorType, Type,
    TypeKind,
};

impl Reader<'_> {
    /// The type comes last, so the literal is skipped first and read once its meaning is known.
    pub(super) fn dense(&mut self, cx: &mut Context) -> ParseResult<Attr> {
        let mut literal = self.cursor;
        let text = self.cursor.bracketed()?;
        let (ty, tensor) = self.elements_type(cx)?;
        if tensor.element().byte_size().is_none() {
            return Ok(typed_text(
                cx,
                &format!("dense{}", String::from_utf8_lossy(text).replace('\r', "")),
                ty,
            ));
        }
        literal.expect("<")?;
        let start = literal.at;
        let bytes = match literal.dense_bytes(&tensor).and_then(|bytes| literal.expect(">").map(|()| bytes)) {
            Err(_) if self.is_paste && is_elision(text) => {
                let key = cx.name(ELIDED);
                return Ok(cx.intern_attr(AttrKind::DenseResource { key, ty }));
            }
            bytes => bytes?,
        };
        let size = bytes.len();
        let elements = DenseElements::from_bytes(tensor, bytes).ok_or_else(|| {
            ParseError::new(start, format!("{size} bytes of elements do not fit type '{}'", cx.display(ty)))
        })?;
        Ok(cx.intern_attr(AttrKind::Dense { ty, elements: &elements }))
    }

    pub(super) fn dense_resource(&mut self, cx: &mut Context) -> ParseResult<Attr> {
        self.cursor.expect("<")?;
        let key = cx.name(&self.cursor.word_or_string("a resource key")?);
        self.cursor.expect(">")?;
        let (ty, _) = self.elements_type(cx)?;
        Ok(cx.intern_attr(AttrKind::DenseResource { key, ty }))
    }

    /// Parses `: type`, and also returns the type's shape and element type as a tensor's.
    fn elements_type(&mut self, cx: &mut Context) -> ParseResult<(Type, TensorType)> {
        self.cursor.expect(":")?;
        let (start, ty) = (self.cursor.at, self.ty(cx)?);
        let tensor = match cx.type_kind(ty) {
            TypeKind::Tensor(tensor) => Some(tensor.clone()),
            TypeKind::Vector { shape, element } => {
                Some(TensorType::new(shape.iter().map(|size| size.abs()), cx.as_element(element)))
            }
            TypeKind::MemRef { shape: Some(shape), element, .. } => {
                Some(TensorType::new(shape.iter().copied(), cx.as_element(element)))
            }
            _ => None,
        };
        let tensor = tensor.filter(|tensor| tensor.element_count().is_some());
        Ok((
            ty,
            tensor
                .ok_or_else(|| ParseError::new(start, "elements need a shaped type with a static shape"))?,
        ))
    }

    /// Parses `{-# ... #-}` into the context's resources.
    pub(super) fn resource_section(&mut self, cx: &mut Context) -> ParseResult<()> {
        self.cursor.expect("{-#")?;
        let mut first = true;
        while self.cursor.next_item(&mut first, "#-}")? {
            let external = self.cursor.eat_word("external_resources");
            if !external && !self.cursor.eat_word("dialect_resources") {
                return Err(self.cursor.expected("'dialect_resources' or 'external_resources'"));
            }
            self.cursor.expect(":")?;
            self.keyed_entries(cx, |reader, cx, group| {
                reader.keyed_entries(cx, |reader, cx, key| {
                    let value = reader.resource_value(cx)?;
                    cx.add_resource(Resource { external, group, key, value });
                    Ok(())
                })
            })?;
        }
        Ok(())
    }

    /// Parses `{key: value, ...}`.
    fn keyed_entries(
        &mut self,
        cx: &mut Context,
        value: impl Fn(&mut Self, &mut Context, Name) -> ParseResult<()>,
    ) -> ParseResult<()> {
        self.cursor.expect("{")?;
        let mut first = true;
        while self.cursor.next_item(&mut first, "}")? {
            let key = cx.name(&self.cursor.word_or_string("a resource key")?);
            self.cursor.expect(":")?;
            value(self, cx, key)?;
        }
        Ok(())
    }

    fn resource_value(&mut self, cx: &mut Context) -> ParseResult<ResourceValue> {
        if matches!(self.cursor.peek_word(), "true" | "false") {
            return self.attr(cx).map(ResourceValue::Attr);
        }
        let (start, text) = (self.cursor.at, self.cursor.bytes("a string or a boolean")?);
        let Some(digits) = text.strip_prefix(b"0x") else {
            return Ok(ResourceValue::Attr(cx.intern_attr(AttrKind::ByteString(&text))));
        };
        let blob = digits.split_at_checked(8).and_then(|(alignment, data)| {
            let alignment = u32::from_le_bytes(unhex(alignment)?.try_into().ok()?);
            (alignment.count_ones() <= 1)
                .then_some(ResourceValue::Blob { alignment, data: unhex(data)?.into() })
        });
        blob.ok_or_else(|| {
            ParseError::new(
                start,
                "expected hexadecimal bytes, the first four an alignment that is a power of 2",
            )
        })
    }
}

impl Cursor<'_> {
    fn dense_bytes(&mut self, tensor: &TensorType) -> ParseResult<Vec<u8>> {
        let mut bytes = Vec::new();
        match self.peek() {
            b'>' => {}
            b'"' => return self.hex_elements(tensor),
            b'[' => self.nested_elements(tensor.shape(), tensor.element(), &mut bytes)?,
            _ => self.push_element(tensor.element(), &mut bytes)?,
        }
        Ok(bytes)
    }

    fn hex_elements(&mut self, tensor: &TensorType) -> ParseResult<Vec<u8>> {
        let (start, text) = (self.at, self.bytes("a string")?);
        let bytes = text.strip_prefix(b"0x").and_then(unhex);
        let bytes =
            bytes.ok_or_else(|| ParseError::new(start, "expected \"0x\" and pairs of hexadecimal digits"))?;
        if !tensor.element().is_bool() {
            return Ok(bytes);
        }
        // Booleans are packed eight to a byte.
        let count = tensor.element_count().unwrap_or_default() as usize;
        match bytes[..] {
            [splat @ (0 | 0xFF)] => Ok(vec![splat & 1]),
            _ if bytes.len() == count.div_ceil(8) => {
                Ok((0..count).map(|bit| bytes[bit / 8] >> (bit % 8) & 1).collect())
            }
            _ => {
                Err(ParseError::new(start, format!("expected {} bytes for {count} bits", count.div_ceil(8))))
            }
        }
    }

    fn nested_elements(
        &mut self,
        shape: &[i64],
        element: ElementType,
        bytes: &mut Vec<u8>,
    ) -> ParseResult<()> {
        let Some((&size, inner)) = shape.split_first() else {
            if self.peek() == b'[' {
                return Err(self.error("these elements are nested deeper than their type's rank"));
            }
            return self.push_element(element, bytes);
        };
        let (start, mut count, mut first) = (self.at, 0, true);
        self.expect("[")?;
        while self.next_item(&mut first, "]")? {
            self.nested_elements(inner, element, bytes)?;
            count += 1;
        }
        if count != size {
            return Err(ParseError::new(
                start,
                format!("this list has {count} items, but its type says {size}"),
            ));
        }
        Ok(())
    }

    fn push_element(&mut self, element: ElementType, bytes: &mut Vec<u8>) -> ParseResult<()> {
        if let ElementType::Complex(kind) = element {
            for opener in ["(", ","] {
                self.expect(opener)?;
                self.push_element(ElementType::Float(kind), bytes)?;
            }
            return self.expect(")");
        }
        let width = element.width().unwrap_or(u64::BITS);
        let bits = self.element_bits(element)? & u64::MAX >> (u64::BITS - width);
        bytes.extend_from_slice(&bits.to_le_bytes()[..width.div_ceil(8) as usize]);
        Ok(())
    }
}

fn unhex(digits: &[u8]) -> Option<Vec<u8>> {
    let (pairs, []) = digits.as_chunks() else { return None };
    let mut is_valid = true;
    let decode = |&[high, low]: &[u8; 2]| {
        let byte = hex_byte(high, low);
        is_valid &= byte.is_some();
        byte.unwrap_or_default()
    };
    let bytes = pairs.iter().map(decode).collect();
    is_valid.then_some(bytes)
}

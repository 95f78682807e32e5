//! How a value is stored as an attribute, and written where a format names it.

use crate::{Attr, AttrKind, AttrValue, Context, Definition, ElementType, FloatKind, OpError, op_error};

/// How an attribute or a parameter is written where a format has `$name`.
///
/// Its kind is known there, so most go without their type or their name.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Spelling {
    /// Any attribute, in full.
    Attribute,
    /// Nothing: the optional group around it shows that it is there.
    Unit,
    /// `true` or `false`.
    Bool,
    /// `1`, for `1 : type`.
    Int(ElementType),
    /// `0.5`, for `0.5 : type`.
    Float(FloatKind),
    /// `"text"`.
    String,
    /// `@name`, for the string `"name"`.
    SymbolName,
    /// `@name`, for a reference to a symbol.
    Symbol,
    /// `[1, 2]`, for `array<type: 1, 2>`.
    IntArray(ElementType),
    /// A type.
    Type,
    /// `(d0) -> (d0)`, for `affine_map<(d0) -> (d0)>`.
    AffineMap,
    /// One of these keywords, for a string.
    Case(&'static [&'static str]),
    /// Some of these keywords with `|` between, or `none`, for their bits as a `ui64`.
    Flags(&'static [(&'static str, u64)]),
    /// `a, b`, for the array `[a, b]`.
    List(&'static Spelling),
    /// `<up>`, for `#my.rounding<up>`.
    Declared(Definition),
    /// `up`, for `#my.rounding<up>`.
    Bare(Definition),
}

impl Spelling {
    /// The declared type or attribute that it, or each of its items, is.
    pub(crate) fn definition(self) -> Option<Definition> {
        match self {
            Spelling::Declared(definition) | Spelling::Bare(definition) => Some(definition),
            Spelling::List(item) => item.definition(),
            _ => None,
        }
    }

    /// The attribute that `value` stands for. One that is interned already is taken as it is.
    pub fn make(self, context: &mut Context, value: &AttrValue) -> Result<Attr, OpError> {
        let fits = |element: ElementType, value: i64| element.wrap(value) == value;
        let attr = match (self, value) {
            (Spelling::Attribute, _)
            | (_, AttrValue::Attr(_))
            | (Spelling::Unit, AttrValue::Unit)
            | (Spelling::Bool, AttrValue::Bool(_))
            | (Spelling::Type | Spelling::Declared(_) | Spelling::Bare(_), AttrValue::Type(_))
            | (Spelling::String | Spelling::SymbolName, AttrValue::Str(_)) => Some(value.intern(context)),
            (Spelling::Int(element), &AttrValue::Int(value)) if fits(element, value) => {
                let ty = context.element_type(element);
                Some(context.int_attr(value, ty))
            }
            (Spelling::Float(kind), _) => value.as_float().map(|value| context.float_attr(value, kind)),
            (Spelling::Symbol, AttrValue::Str(name)) => Some(context.symbol_attr(name)),
            (Spelling::IntArray(element), _) => {
                let values = value.as_ints().filter(|values| values.iter().all(|&it| fits(element, it)));
                values.map(|values| context.dense_array_attr(element, &values))
            }
            (Spelling::Type, AttrValue::Str(text)) => {
                context.parse_type(text).ok().map(|ty| context.type_attr(ty))
            }
            (Spelling::AffineMap, AttrValue::Str(text)) if text.starts_with("affine_map<") => {
                context.parse_attr(text).ok()
            }
            (Spelling::Case(cases), AttrValue::Str(case)) if cases.contains(&case.as_str()) => {
                Some(context.string_attr(case))
            }
            (Spelling::Flags(flags), _) => match flag_bits(flags, value) {
                Some(bits) => Some(Spelling::Int(ElementType::UI64).make(context, &(bits as i64).into())?),
                None => None,
            },
            (Spelling::List(item), AttrValue::List(items)) => {
                let items = items.iter().map(|it| item.make(context, it)).collect::<Result<Vec<_>, _>>()?;
                Some(context.array_attr(&items))
            }
            (Spelling::Declared(definition) | Spelling::Bare(definition), _) => {
                Some(definition.make(context, value)?)
            }
            _ => None,
        };
        attr.ok_or_else(|| op_error!("cannot take {value}"))
    }
}

/// The bits of `value`, which is a number or a list of keywords, if `flags` can spell them.
fn flag_bits(flags: &[(&str, u64)], value: &AttrValue) -> Option<u64> {
    let bits_of =
        |word: &AttrValue| flags.iter().find(|flag| Some(flag.0) == word.as_str()).map(|flag| flag.1);
    let bits = match value {
        AttrValue::Int(bits) => *bits as u64,
        AttrValue::List(words) => words.iter().try_fold(0, |bits, word| Some(bits | bits_of(word)?))?,
        word => bits_of(word)?,
    };
    let spelled = flags.iter().filter(|flag| flag.1 & !bits == 0).fold(0, |all, flag| all | flag.1);
    (spelled == bits).then_some(bits)
}

impl AttrValue {
    /// Whether making an attribute of the kind of `attr` from this value gives `attr`. It interns nothing.
    pub(crate) fn describes(&self, context: &Context, attr: Attr) -> bool {
        match (self, context.attr_kind(attr)) {
            (AttrValue::Attr(own), _) => *own == attr,
            (AttrValue::Unit | AttrValue::Bool(true), AttrKind::Unit) => true,
            (AttrValue::Bool(own), AttrKind::Bool(value)) => *own == value,
            (AttrValue::Int(own), AttrKind::Int { value, .. }) => *own == value,
            (_, AttrKind::Float { bits, kind }) => {
                self.as_float().is_some_and(|own| kind.encode(own) == bits)
            }
            (AttrValue::Str(own), AttrKind::String(text) | AttrKind::Opaque(text)) => own == text,
            (AttrValue::Str(own), AttrKind::SymbolRef(&[name])) => own == context.str(name),
            (AttrValue::Str(own), AttrKind::Type(ty)) => *own == context.spell(ty),
            (AttrValue::Type(own), AttrKind::Type(ty)) => *own == ty,
            (AttrValue::Dense(own), AttrKind::Dense { elements, .. }) => **own == *elements,
            (AttrValue::List(_), AttrKind::DenseArray { values, .. }) => {
                self.as_ints().is_some_and(|own| own[..] == *values)
            }
            (AttrValue::List(own), AttrKind::Array(items)) => {
                own.len() == items.len() && own.iter().zip(items).all(|(own, &it)| own.describes(context, it))
            }
            (AttrValue::Dict(own), AttrKind::Dict(entries)) => {
                let has = |(key, own): &(String, AttrValue)| {
                    context.dict_get(attr, key).is_some_and(|value| own.describes(context, value))
                };
                own.len() == entries.len() && own.iter().all(has)
            }
            _ => context.instance_in(attr).is_some_and(|instance| instance.is_described_by(context, self)),
        }
    }
}

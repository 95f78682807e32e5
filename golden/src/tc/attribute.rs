//! The attributes of a `def`: scalars, vectors and arrays of numbers.

use ttir_ir::{
    Attr, AttrKind, AttrSpec, AttrValue, ConstraintInfo, Context, DenseElements, ElementType, OpRef,
    TensorType,
};

use super::scanner::{Parsed, Place, Scanner};
use crate::{MAX_RANK, Number};

#[derive(Clone)]
pub(super) struct Attribute {
    pub(super) name: String,
    is_optional: bool,
    element: ElementType,
    form: Form,
}

#[derive(Clone, PartialEq)]
enum Form {
    Scalar,
    Vector(Vec<i64>),
    Array,
}

impl Attribute {
    /// Reads `name?: 2x3xi64` or `name: f32[]`.
    pub(super) fn read(scanner: &mut Scanner<'_>) -> Parsed<(Self, Place)> {
        let (name, place) = scanner.name("the name of an attribute")?;
        let is_optional = scanner.eat("?");
        scanner.expect(":")?;
        let mut shape = Vec::new();
        while let Some(size) = scanner.integer()? {
            scanner.times()?;
            shape.push(size);
        }
        let (spelled, type_place) = scanner.name("a type")?;
        let element = ElementType::from_name(spelled).filter(|&element| crate::dtype_of(element).is_some());
        let unsupported = || {
            format!(
                "the attribute '{name}' has the unsupported type '{spelled}'; it takes integers and floats"
            )
        };
        let element = element.ok_or_else(|| scanner.error_at(type_place, unsupported()))?;
        let is_array = scanner.eat("[") && scanner.expect("]").map(|()| true)?;
        let count = TensorType::new(shape.iter().copied(), element).element_count();
        let form = match (is_array, shape.is_empty()) {
            (true, false) => {
                return Err(scanner
                    .error_at(place, format_args!("the attribute '{name}' cannot be an array of vectors")));
            }
            (_, false) if shape.len() > MAX_RANK || count.is_none_or(|count| count == 0) => {
                return Err(scanner.error_at(
                    place,
                    format_args!("the attribute '{name}' is a vector of an impossible size"),
                ));
            }
            (false, false) => Form::Vector(shape),
            (true, true) => Form::Array,
            (false, true) => Form::Scalar,
        };
        Ok((Self { name: name.into(), is_optional, element, form }, place))
    }

    /// Refuses an attribute that cannot be a value in the body.
    pub(super) fn check_value(&self) -> Result<(), String> {
        self.check_required()?;
        (self.form == Form::Scalar)
            .then_some(())
            .ok_or_else(|| format!("the attribute '{}' is not a scalar", self.name))
    }

    /// The row-major position of the integer that `subscripts` picks for a size or an index.
    pub(super) fn position(&self, subscripts: &[i64]) -> Result<usize, String> {
        self.check_required()?;
        let (name, sizes) = (
            &self.name,
            match &self.form {
                Form::Scalar => &[][..],
                Form::Vector(shape) => shape,
                Form::Array => &[i64::MAX],
            },
        );
        if !self.element.is_int() {
            return Err(format!(
                "the attribute '{name}' is not an integer, so it cannot be part of a size or an index"
            ));
        }
        if subscripts.len() != sizes.len() {
            return Err(format!(
                "the attribute '{name}' has rank {}, but is given {} indices",
                sizes.len(),
                subscripts.len()
            ));
        }
        let step = |position: i64, (&at, &size): (&i64, &i64)| (at < size).then(|| position * size + at);
        let position = subscripts.iter().zip(sizes).try_fold(0, step);
        position
            .map(|position| position as usize)
            .ok_or_else(|| format!("{subscripts:?} is out of range for the attribute '{name}'"))
    }

    fn check_required(&self) -> Result<(), String> {
        (!self.is_optional)
            .then_some(())
            .ok_or_else(|| format!("the attribute '{}' is optional, so it cannot be used", self.name))
    }

    /// Element `position` of this attribute of `op`, if it has that many.
    pub(super) fn value(&self, op: OpRef<'_>, position: usize) -> Option<Number> {
        let (context, attr) = (op.context(), op.attr(&self.name)?);
        let scalar = match self.form {
            Form::Scalar => attr,
            Form::Array => *context.as_array(attr)?.get(position)?,
            Form::Vector(_) => return Some(Number::I64(context.as_dense(attr)?.i64_at(position))),
        };
        let integer = || context.as_int(scalar).or(context.as_bool(scalar).map(i64::from)).map(Number::I64);
        if self.element.is_float() { context.as_float(scalar).map(Number::F64) } else { integer() }
    }

    pub(super) fn spec(&self) -> AttrSpec {
        let spelling = match &self.form {
            Form::Scalar => self.element.to_string(),
            Form::Array => format!("[{}]", self.element),
            Form::Vector(shape) => {
                format!("dense<...> : {}", TensorType::new(shape.iter().copied(), self.element))
            }
        };
        let (reader, maker) = (self.clone(), self.clone());
        let kind = ConstraintInfo::custom(
            spelling,
            move |context, attr| reader.accepts(context, attr),
            move |context, value| maker.make(context, value),
        );
        AttrSpec::of_kind(self.name.clone(), kind, self.is_optional)
    }

    fn accepts(&self, context: &Context, attr: Attr) -> bool {
        let is_scalar = |&attr: &Attr| match context.attr_kind(attr) {
            AttrKind::Bool(_) => self.element == ElementType::I1,
            AttrKind::Int { ty, .. } => self.element == context.as_element(ty),
            AttrKind::Float { kind, .. } => self.element == ElementType::Float(kind),
            _ => false,
        };
        match &self.form {
            Form::Scalar => is_scalar(&attr),
            Form::Array => context.as_array(attr).is_some_and(|items| items.iter().all(is_scalar)),
            Form::Vector(shape) => context
                .as_dense(attr)
                .is_some_and(|dense| dense.ty().shape() == shape && dense.ty().element() == self.element),
        }
    }

    fn make(&self, context: &mut Context, value: &AttrValue) -> Option<Attr> {
        match (&self.form, value) {
            (Form::Scalar, _) => self.make_scalar(context, value),
            (Form::Array, _) => {
                let items = value
                    .as_list()?
                    .iter()
                    .map(|item| self.make_scalar(context, item))
                    .collect::<Option<Vec<_>>>()?;
                Some(context.array_attr(&items))
            }
            (Form::Vector(_), AttrValue::Dense(dense)) => Some(context.dense_attr(dense)),
            (Form::Vector(shape), _) => {
                let (ty, leaves) =
                    (TensorType::new(shape.iter().copied(), self.element), leaves(value).into_iter());
                let dense = match self.element.is_float() {
                    true => DenseElements::from_f64s(
                        ty,
                        leaves.map(AttrValue::as_float).collect::<Option<Vec<_>>>()?,
                    ),
                    false => DenseElements::from_i64s(
                        ty,
                        leaves.map(|leaf| self.integer(leaf)).collect::<Option<Vec<_>>>()?,
                    ),
                };
                Some(context.dense_attr(&dense?))
            }
        }
    }

    fn make_scalar(&self, context: &mut Context, value: &AttrValue) -> Option<Attr> {
        match (self.element, value) {
            (ElementType::Float(kind), _) => Some(context.float_attr(value.as_float()?, kind)),
            (ElementType::I1, &AttrValue::Bool(truth)) => Some(truth.into()),
            _ => {
                let ty = context.element_type(self.element);
                Some(context.int_attr(self.integer(value)?, ty))
            }
        }
    }

    fn integer(&self, value: &AttrValue) -> Option<i64> {
        value.as_int().filter(|&integer| self.element.wrap(integer) == integer)
    }
}

fn leaves(value: &AttrValue) -> Vec<&AttrValue> {
    value.as_list().map_or_else(|| vec![value], |items| items.iter().flat_map(leaves).collect())
}

//! The kinds of attribute that TTIR's ops have, with those of `ttir_ir`.

pub use ttir_ir::kinds::*;
use ttir_ir::{Attr, AttrConstraint, AttrValue, Context, Dims, attr_kinds, attrs};

pub use crate::ttcore::*;

attrs! {
    /// `#ttir<flattened_compat ...>`: the sizes of an image batch that is laid out as `1 x 1 x NHW x C`.
    #[derive(Copy, Eq)]
    pub struct FlattenedCompat in "#ttir.flattened_compat" {
        /// `N`.
        batch_size: i64,
        /// `H`.
        input_height: i64,
        /// `W`.
        input_width: i64,
    } => format("struct(params)");
}

attr_kinds! {
    /// `1 : i32` or `array<i32: 1, 2>`. The scalar reads as a list of one, and a list of one builds it.
    I32OrArray = "i32 | array<i32>", reads Dims, takes &'a [i64],
    |context, attr| read_scalar_or_array::<I32>(context, attr),
    |context, value| make_scalar_or_array::<I32>(context, value);

    /// As [`I32OrArray`], with `1 : si32` for the scalar.
    Si32OrArray = "si32 | array<i32>", reads Dims, takes &'a [i64],
    |context, attr| read_scalar_or_array::<Si32>(context, attr),
    |context, value| make_scalar_or_array::<Si32>(context, value);

    /// `0.5 : f32` or `1 : i32`. A builder takes `0.5.into()` or `1.into()`.
    F32OrI32 = "f32 | i32", reads Number, takes Number,
    |context, attr| F32::read(context, attr).map(Number::Float).or_else(|| I32::read(context, attr).map(Number::Int)),
    |context, value| if value.as_int().is_some() { I32::make(context, value) } else { F32::make(context, value) };
}

fn read_scalar_or_array<K>(context: &Context, attr: Attr) -> Option<Dims>
where
    K: for<'m> AttrConstraint<Value<'m> = i64>,
{
    K::read(context, attr)
        .map(|scalar| Dims::from_elem(scalar, 1))
        .or_else(|| I32Array::read(context, attr).map(Dims::from))
}

fn make_scalar_or_array<K: AttrConstraint>(context: &mut Context, value: &AttrValue) -> Option<Attr> {
    match value.as_list() {
        None => K::make(context, value),
        Some([scalar]) => K::make(context, scalar),
        Some(_) => I32Array::make(context, value),
    }
}

/// The value of an [`F32OrI32`] attribute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// An `f32`.
    Float(f64),
    /// An `i32`.
    Int(i64),
}

impl Number {
    /// The value, which an `f64` holds exactly in both cases.
    pub fn to_f64(self) -> f64 {
        match self {
            Number::Float(value) => value,
            Number::Int(value) => value as f64,
        }
    }
}

impl From<f64> for Number {
    fn from(value: f64) -> Self {
        Number::Float(value)
    }
}

impl From<i64> for Number {
    fn from(value: i64) -> Self {
        Number::Int(value)
    }
}

impl From<Number> for AttrValue {
    fn from(number: Number) -> Self {
        match number {
            Number::Float(value) => value.into(),
            Number::Int(value) => value.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use ttir_ir::{ConstraintInfo, Type};

    use super::*;

    #[test]
    fn an_enum_accepts_only_its_own_cases() {
        let context = &mut Context::with_registry(&crate::registry());
        let max = context.parse_attr("#ttcore.reduce_type< max >").unwrap();
        assert_eq!(ReduceType::read(context, max), Some(ReduceType::Max));
        assert_eq!(ShardType::read(context, max), None);
        assert_eq!(ReduceType::make(context, &"max".into()), Some(max));
        assert_eq!(ReduceType::make(context, &"median".into()), None);
    }

    #[test]
    fn a_scalar_or_array_reads_as_a_list() {
        let context = &mut Context::new();
        let kind = ConstraintInfo::of::<I32OrArray>();
        let (scalar, pair) = (context.int_attr(3, Type::I32), kind.make(context, &[1, 2].into()).unwrap());
        assert_eq!(kind.make(context, &[3].into()), Some(scalar));
        assert_eq!(I32OrArray::read(context, scalar).unwrap()[..], [3]);
        assert_eq!(context.as_int_array(pair), Some(&[1, 2][..]));
        assert_eq!(Si32OrArray::read(context, scalar), None);
        assert_eq!(kind.make(context, &(1_i64 << 31).into()), None);
    }

    #[test]
    fn flattened_sizes_come_in_any_order() {
        let context = &mut Context::with_registry(&crate::registry());
        let attr = context
            .parse_attr("#ttir<flattened_compat input_width=7, batch_size = 2, input_height = 5,>")
            .unwrap();
        let sizes = FlattenedCompat { batch_size: 2, input_height: 5, input_width: 7 };
        assert_eq!(FlattenedCompat::read(context, attr), Some(sizes));
        assert_eq!(FlattenedCompat::make(context, &[2, 5, 7].into()), Some(attr));
    }
}

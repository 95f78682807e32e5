//! Many values of one compute type. A loop over them is compiled for that type, and so need not ask for it.

use ttir_tensor::{DType, Number, Scalar};

/// Compiles `$body` apart for each of the `$common` cases of `$kind` that `$value` may be, so that its loop need
/// not ask which it is. That pays only if its `$lane`s are floats.
macro_rules! with_constant {
    ($lane:ident, $value:ident: $kind:ident = $($common:ident)|*, $body:expr) => {
        match $value {
            $($kind::$common if $lane::IS_FLOAT => ttir_tensor::vectorized(#[inline(always)] || {
                let $value = $kind::$common;
                $body
            }),)*
            _ => $body,
        }
    };
}

/// Compiles `$body` for each type of `$lanes`, whose vector is then `$values`.
macro_rules! typed {
    ($lanes:expr, $values:ident => $body:expr) => {
        match $lanes {
            Lanes::Bool($values) => $body,
            Lanes::I32($values) => $body,
            Lanes::U32($values) => $body,
            Lanes::I64($values) => $body,
            Lanes::U64($values) => $body,
            Lanes::F32($values) => $body,
            Lanes::F64($values) => $body,
        }
    };
}

pub(super) use {typed, with_constant};

/// The Rust type of a [`Scalar`].
pub(super) trait Lane: Copy + Default + Into<Number> {
    const IS_FLOAT: bool;

    /// `value`, converted as by [`Number::cast`].
    fn of(value: Number) -> Self;
    /// The values of `lanes`, which have this type.
    fn all(lanes: &Lanes) -> &[Self];
}

macro_rules! lanes {
    ($($variant:ident($lane:ty)),*) => {
        #[derive(Clone)]
        pub(super) enum Lanes {
            $($variant(Vec<$lane>)),*
        }

        impl Lanes {
            pub(super) fn new(scalar: Scalar) -> Self {
                match scalar {
                    $(Scalar::$variant => Self::$variant(Vec::new())),*
                }
            }
        }

        $(impl Lane for $lane {
            const IS_FLOAT: bool = Scalar::$variant.is_float();

            #[inline]
            fn of(value: Number) -> Self {
                let Number::$variant(lane) = value.cast(DType::$variant) else { unreachable!("it was cast") };
                lane
            }

            fn all(lanes: &Lanes) -> &[Self] {
                let Lanes::$variant(values) = lanes else { unreachable!("a step's operands have one type") };
                values
            }
        })*
    };
}
lanes!(Bool(bool), I32(i32), U32(u32), I64(i64), U64(u64), F32(f32), F64(f64));

impl Lanes {
    /// Keeps room for `len` values, which are then arbitrary.
    pub(super) fn resize(&mut self, len: usize) {
        typed!(self, values => values.resize(len, Default::default()));
    }

    pub(super) fn get(&self, at: usize) -> Number {
        typed!(self, values => values[at].into())
    }

    /// Sets each value from its position. This is for rare steps, since it is not compiled for any one.
    pub(super) fn fill_with(&mut self, value: &dyn Fn(usize) -> Number) {
        typed!(self, values => values.iter_mut().enumerate().for_each(|(at, slot)| *slot = Lane::of(value(at))));
    }

    /// Sets each value to that of `from`, rounded or wrapped to `dtype`.
    pub(super) fn convert(&mut self, from: &Self, dtype: DType) {
        fn each<A: Lane, B: Lane>(out: &mut [B], from: &[A], dtype: DType) {
            with_constant!(A, dtype: DType = BF16 | F32 | F64, {
                out.iter_mut().zip(from).for_each(|(slot, &value)| *slot = B::of(value.into().cast(dtype)));
            });
        }
        match (self, from) {
            (Self::F32(out), Self::F32(from)) => each(out, from, dtype),
            (Self::F32(out), Self::F64(from)) => each(out, from, dtype),
            (Self::F64(out), Self::F32(from)) => each(out, from, dtype),
            (out, _) => out.fill_with(&|at| from.get(at).cast(dtype)),
        }
    }
}

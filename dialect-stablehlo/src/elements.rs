//! Element types: which ones an op takes, and when two count as one.

use ttir_ir::{
    Context, ElementType, FloatKind, OpError, Signedness, TensorRef, TensorType, ensure, op_error,
};
use ttir_quant::Quantized;

/// The sorts of element type that the specification tells apart.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Bool,
    Signed,
    Unsigned,
    Float,
    Complex,
    PerTensor,
    PerAxis,
    /// `index` or `si32`, which only indices and sizes may have.
    Index,
}

/// Some kinds, and what a message calls them.
#[derive(Clone, Copy)]
pub(crate) struct Class(&'static [Kind], &'static str);

/// The classes that ops name.
pub(crate) mod classes {
    use super::Class;
    use super::Kind::*;

    pub(crate) const INTEGER: Class = Class(&[Signed, Unsigned], "integers");
    pub(crate) const INDICES: Class = Class(&[Signed, Unsigned, Index], "integers or indices");
    pub(crate) const BITS: Class = Class(&[Bool, Signed, Unsigned], "booleans or integers");
    pub(crate) const FLOAT: Class = Class(&[Float], "floats");
    pub(crate) const COMPLEX: Class = Class(&[Complex], "complex numbers");
    pub(crate) const FLOAT_OR_COMPLEX: Class = Class(&[Float, Complex], "floats or complex numbers");
    pub(crate) const INTEGER_OR_FLOAT: Class = Class(&[Signed, Unsigned, Float], "integers or floats");
    pub(crate) const PLAIN: Class = Class(&[Bool, Signed, Unsigned, Float], "booleans, integers or floats");
    pub(crate) const REAL: Class = Class(&[Float, PerTensor], "floats or numbers quantized per tensor");
    pub(crate) const INEXACT: Class =
        Class(&[Float, Complex, PerTensor], "floats, complex numbers or numbers quantized per tensor");
    pub(crate) const SIGNED_NUMBER: Class =
        Class(&[Signed, Float, Complex, PerTensor], "numbers that have a sign");
    pub(crate) const NUMBER: Class = Class(&[Signed, Unsigned, Float, Complex, PerTensor], "numbers");
    pub(crate) const UNQUANTIZED: Class =
        Class(&[Bool, Signed, Unsigned, Float, Complex], "elements that are not quantized");
    pub(crate) const ANY: Class = Class(
        &[Bool, Signed, Unsigned, Float, Complex, PerTensor],
        "booleans or numbers not quantized per axis",
    );
    pub(crate) const ANY_OR_PER_AXIS: Class =
        Class(&[Bool, Signed, Unsigned, Float, Complex, PerTensor, PerAxis], "booleans or numbers");
}

impl Class {
    /// Checks that the elements of `tensor` are of this class. `role` is what a message calls the tensor.
    pub(crate) fn check(self, role: &str, tensor: TensorRef<'_>) -> Result<(), OpError> {
        let shown = || tensor.context().display(tensor.type_id());
        let kind = kind_of(tensor)?
            .filter(|kind| *kind != Kind::Index || self.0.contains(kind))
            .ok_or_else(|| op_error!("has {}, whose element type StableHLO lacks", shown()))?;
        ensure!(self.0.contains(&kind), "needs {} for {role}, but has {}", self.1, shown());
        Ok(())
    }
}

fn kind_of(tensor: TensorRef<'_>) -> Result<Option<Kind>, OpError> {
    Ok(match tensor.element() {
        ElementType::I1 => Some(Kind::Bool),
        ElementType::Int { width: 2 | 4 | 8 | 16 | 32 | 64, signedness } => match signedness {
            Signedness::Signless => Some(Kind::Signed),
            Signedness::Unsigned => Some(Kind::Unsigned),
            Signedness::Signed => Some(Kind::Index),
        },
        ElementType::Index => Some(Kind::Index),
        ElementType::Float(FloatKind::TF32 | FloatKind::F80 | FloatKind::F128) => None,
        ElementType::Float(_) => Some(Kind::Float),
        ElementType::Complex(FloatKind::F32 | FloatKind::F64) => Some(Kind::Complex),
        ElementType::Int { .. } | ElementType::Complex(_) => None,
        ElementType::Other(_) => match Quantized::of(tensor.context(), tensor.element())? {
            Some(Quantized { axis: Some(axis), scales, .. }) => {
                let fits = |&size: &i64| size < 0 || size == scales.len() as i64;
                ensure!(
                    tensor.shape().get(axis).is_some_and(fits),
                    "needs one scale per index of quantized dimension {axis}"
                );
                Some(Kind::PerAxis)
            }
            other => other.map(|_| Kind::PerTensor),
        },
    })
}

/// The quantized type of the elements of `tensor`, if they have one.
pub(crate) fn quantized(tensor: TensorRef<'_>) -> Option<Quantized> {
    read_quantized(tensor.context(), tensor.element())
}

fn read_quantized(context: &Context, element: ElementType) -> Option<Quantized> {
    Quantized::of(context, element).ok().flatten()
}

/// Whether two types are equal but for their scales and zero points.
pub(crate) fn elements_agree(context: &Context, a: ElementType, b: ElementType) -> bool {
    let baseline =
        |it| read_quantized(context, it).map(|it| (it.storage, it.range, it.expressed, it.axis.is_some()));
    a == b || baseline(a).is_some_and(|a| Some(a) == baseline(b))
}

/// Checks that all of `tensors` have one element type, as by [`elements_agree`].
pub(crate) fn ensure_one_element<'m>(
    tensors: impl IntoIterator<Item = TensorRef<'m>>,
) -> Result<(), OpError> {
    let mut tensors = tensors.into_iter();
    let Some(first) = tensors.next() else { return Ok(()) };
    match tensors.find(|other| !elements_agree(first.context(), first.element(), other.element())) {
        Some(other) => {
            let [first, other] = [first, other].map(|it| it.context().display(it.type_id()));
            Err(op_error!("needs one element type, but has {first} and {other}"))
        }
        None => Ok(()),
    }
}

/// Whether `to` is a type of the same sort as `from`, and at least as wide.
pub(crate) fn is_promotable(context: &Context, from: ElementType, to: ElementType) -> bool {
    match (read_quantized(context, from), read_quantized(context, to)) {
        (Some(from), Some(to)) => {
            from.expressed == to.expressed && from.storage.width() <= to.storage.width()
        }
        _ => std::mem::discriminant(&from) == std::mem::discriminant(&to) && from.width() <= to.width(),
    }
}

/// Checks the quantized types of a sum of products: none, only the weights `rhs`, or all three.
pub(crate) fn check_quantized_product([lhs, rhs, result]: [TensorRef<'_>; 3]) -> Result<(), OpError> {
    match [lhs, rhs, result].map(quantized) {
        [None, None, None] => {}
        [None, Some(weights), None] => {
            let agree = lhs.element() == weights.expressed && result.element() == weights.expressed;
            ensure!(
                agree,
                "needs 'lhs' and its result to have the type that 'rhs' stands for, {}",
                weights.expressed
            );
        }
        [Some(lhs), Some(rhs), Some(result)] => {
            ensure!(lhs.storage.width() == rhs.storage.width(), "needs operands that store one type");
            ensure!(
                lhs.expressed == rhs.expressed && lhs.expressed == result.expressed,
                "needs quantized types that stand for one type"
            );
            ensure!(lhs.axis.is_none(), "cannot take an 'lhs' that is quantized per axis");
            ensure!(
                rhs.axis.is_some() || result.axis.is_none(),
                "can quantize its result per axis only if 'rhs' is"
            );
        }
        _ => {
            return Err(op_error!(
                "needs quantized types for 'rhs' alone, or for both operands and its result"
            ));
        }
    }
    Ok(())
}

/// `parts` with each float made a complex number.
pub(crate) fn complex_of(parts: TensorType) -> Result<TensorType, OpError> {
    match parts.element() {
        ElementType::Float(kind @ (FloatKind::F32 | FloatKind::F64)) => {
            Ok(parts.with_element(ElementType::Complex(kind)))
        }
        other => Err(op_error!("needs f32 or f64 for the parts of a complex number, but has {other}")),
    }
}

//! Result inference. One function serves builders and the verifier.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use crate::sealed::Sealed;
use crate::{
    AttrValue, Column, Context, Definition, ElementType, OpError, OpRef, TensorType, Type, TypeKind,
    ValueRef, ensure, op_error,
};

/// How an op's result types follow from its operands and attributes.
pub static INFER: Column<Inference> = Column::new("infer");

type InferFn = dyn Fn(OpRef<'_>) -> Result<ResultTypes, OpError> + Send + Sync;

/// How closely an op's results must follow the inferred types. Encodings may always differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strictness {
    /// Shapes and element types must match.
    Exact,
    /// Shapes must match; the inferred element type is only the builder's default.
    Shape,
    /// The inferred types are only the builder's default, and the verifier does not compute them.
    Suggestion,
}

/// A value of the [`INFER`] column.
#[derive(Clone)]
pub struct Inference {
    function: Arc<InferFn>,
    strictness: Strictness,
    handles_dynamic_shapes: bool,
    elements_agree: ElementsAgree,
}

/// Whether a result may have the second element type where the first is inferred.
pub type ElementsAgree = fn(&Context, ElementType, ElementType) -> bool;

impl Inference {
    /// `function` gets an op whose operands and attributes fit its schema. It must not read the op's
    /// results, which an op that is being built lacks, and it sees no dynamic shape.
    pub fn new<R: IntoResultTypes>(
        strictness: Strictness,
        function: impl Fn(OpRef<'_>) -> Result<R, OpError> + Send + Sync + 'static,
    ) -> Self {
        let function =
            Arc::new(move |op: OpRef<'_>| function(op).map(|types| types.into_result_types(Sealed)));
        Self {
            function,
            strictness,
            handles_dynamic_shapes: false,
            elements_agree: |_, inferred, actual| inferred == actual,
        }
    }

    /// Lets the function see ops with dynamic shapes too.
    pub(crate) fn with_dynamic_shapes(self) -> Self {
        Self { handles_dynamic_shapes: true, ..self }
    }

    /// Under [`Strictness::Exact`], compares element types by `elements_agree` and not for equality.
    pub(crate) fn with_elements_agreeing(self, elements_agree: ElementsAgree) -> Self {
        Self { elements_agree, ..self }
    }

    /// How closely results must follow.
    pub fn strictness(&self) -> Strictness {
        self.strictness
    }

    /// The result types that the operands and attributes of `op` call for.
    pub fn infer(&self, op: OpRef<'_>) -> Result<ResultTypes, OpError> {
        ensure!(self.applies_to(op), "needs explicit result types when a shape is dynamic");
        (self.function)(op)
    }

    /// Checks the results of `op` against the inferred types.
    pub(crate) fn check(&self, op: OpRef<'_>) -> Result<(), OpError> {
        if self.strictness == Strictness::Suggestion || !self.applies_to(op) {
            return Ok(());
        }
        let (inferred, results) = ((self.function)(op)?, op.results());
        ensure!(
            inferred.len() == results.len(),
            "needs {} results, but has {}",
            inferred.len(),
            results.len()
        );
        for (index, (inferred, result)) in inferred.iter().zip(results).enumerate() {
            self.check_result(inferred, result).map_err(|wanted| {
                let name =
                    if results.len() == 1 { "its result".to_owned() } else { format!("result {index}") };
                op_error!("needs {wanted} for {name}, but has {}", op.context().display(result.type_id()))
            })?;
        }
        Ok(())
    }

    /// On a mismatch, describes what is wanted.
    fn check_result(&self, inferred: &ResultType, result: ValueRef<'_>) -> Result<(), String> {
        let wanted = match inferred {
            ResultType::Interned(ty) if *ty == result.type_id() => return Ok(()),
            ResultType::Interned(ty) => {
                result.context().as_tensor(*ty).ok_or_else(|| result.context().display(*ty))?
            }
            ResultType::Tensor(tensor) => tensor,
            _ if inferred.is(result.context(), result.type_id()) => return Ok(()),
            ResultType::Tuple(members) => {
                let members: Vec<_> = members.iter().map(|&ty| result.context().display(ty)).collect();
                return Err(format!("tuple<{}>", members.join(", ")));
            }
            ResultType::Declared(definition, value) => {
                // Spelling it takes interning it, and the verifier only reads the module's context.
                let mut scratch = result.context().clone();
                let made = definition.make(&mut scratch, value);
                return Err(made.map_or_else(|why| format!("a valid type ({why})"), |ty| scratch.display(ty)));
            }
        };
        let actual = result.tensor_type().ok_or_else(|| wanted.to_string())?;
        let element = if self.strictness == Strictness::Exact { wanted.element() } else { actual.element() };
        let sizes_agree = |(&a, &b): (&i64, &i64)| a == b || a == crate::DYNAMIC || b == crate::DYNAMIC;
        let fits =
            wanted.rank() == actual.rank() && wanted.shape().iter().zip(actual.shape()).all(sizes_agree);
        if fits && (self.elements_agree)(result.context(), element, actual.element()) {
            return Ok(());
        }
        let text = wanted.with_element(element).with_encoding(None).to_string();
        Err(match element {
            ElementType::Other(ty) => text.replace(&element.to_string(), &result.context().display(ty)),
            _ => text,
        })
    }

    fn applies_to(&self, op: OpRef<'_>) -> bool {
        self.handles_dynamic_shapes || !op.has_dynamic_shape()
    }
}

impl OpRef<'_> {
    /// Whether one of its operands or results is a tensor with a dimension of unknown size.
    pub fn has_dynamic_shape(self) -> bool {
        let is_dynamic = |ty| self.context().as_tensor(ty).is_some_and(|ty| !ty.is_static());
        self.operands().type_ids().any(is_dynamic) || self.results().type_ids().any(is_dynamic)
    }
}

/// The inferred type of one result.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ResultType {
    /// A ranked tensor, which need not be interned yet.
    Tensor(TensorType),
    /// Any type.
    Interned(Type),
    /// A tuple of these types, which need not be interned yet.
    Tuple(Vec<Type>),
    /// A type of [`types!`](crate::types), which converts into this, and its fields.
    Declared(Definition, AttrValue),
}

impl ResultType {
    /// Whether interning it would give `ty`.
    pub(crate) fn is(&self, context: &Context, ty: Type) -> bool {
        match (self, context.type_kind(ty)) {
            (ResultType::Interned(own), _) => *own == ty,
            (ResultType::Tensor(own), TypeKind::Tensor(tensor)) => own == tensor,
            (ResultType::Tuple(own), TypeKind::Tuple(members)) => own == members,
            (ResultType::Declared(definition, value), TypeKind::Declared(instance)) => {
                instance.definition() == *definition && instance.is_described_by(context, value)
            }
            _ => false,
        }
    }
}

impl From<TensorType> for ResultType {
    fn from(tensor: TensorType) -> Self {
        ResultType::Tensor(tensor)
    }
}

impl From<Type> for ResultType {
    fn from(ty: Type) -> Self {
        ResultType::Interned(ty)
    }
}

/// The inferred types of all results.
pub type ResultTypes = SmallVec<[ResultType; 1]>;

/// What an inference function may return: a [`TensorType`], a [`Type`] or a declared type, or an array or
/// `Vec` of them. This trait is sealed.
pub trait IntoResultTypes {
    #[doc(hidden)]
    fn into_result_types(self, _: Sealed) -> ResultTypes;
}

impl<T: Into<ResultType>> IntoResultTypes for T {
    fn into_result_types(self, _: Sealed) -> ResultTypes {
        smallvec![self.into()]
    }
}

impl<T: Into<ResultType>, const N: usize> IntoResultTypes for [T; N] {
    fn into_result_types(self, _: Sealed) -> ResultTypes {
        self.into_iter().map(Into::into).collect()
    }
}

impl<T: Into<ResultType>> IntoResultTypes for Vec<T> {
    fn into_result_types(self, _: Sealed) -> ResultTypes {
        self.into_iter().map(Into::into).collect()
    }
}

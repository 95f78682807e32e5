//! What a region takes and gives.

use ttir_ir::{ElementType, OpError, OpRef, TensorType, Type, ValueRef, Values, ensure, op_error};

use crate::elements::is_promotable;
use crate::operands::{tensors_agree, types_agree};

/// The one block of a region.
#[derive(Clone, Copy)]
pub(crate) struct Body<'m> {
    op: OpRef<'m>,
    /// What a message calls it.
    role: &'static str,
    pub(crate) arguments: Values<'m>,
    pub(crate) results: Values<'m>,
}

impl<'m> Body<'m> {
    /// Region `index` of `op`, which must end with the `return` of the op's dialect.
    pub(crate) fn of(op: OpRef<'m>, index: usize, role: &'static str) -> Result<Self, OpError> {
        let terminator = if op.name().starts_with("sdy.") { "sdy.return" } else { "stablehlo.return" };
        let block = op.regions().nth(index).and_then(|region| region.entry());
        let end = block.and_then(|block| block.last_op()).filter(|end| end.name() == terminator);
        let (block, end) =
            block.zip(end).ok_or_else(|| op_error!("needs {role} that ends with '{terminator}'"))?;
        Ok(Self { op, role, arguments: block.arguments(), results: end.operands() })
    }

    pub(crate) fn ensure_takes(self, types: impl ExactSizeIterator<Item = Type>) -> Result<(), OpError> {
        self.ensure_types("argument", self.arguments, types)
    }

    pub(crate) fn ensure_gives(self, types: impl ExactSizeIterator<Item = Type>) -> Result<(), OpError> {
        self.ensure_types("result", self.results, types)
    }

    pub(crate) fn ensure_takes_tensors(self, types: &[TensorType]) -> Result<(), OpError> {
        self.ensure_tensors("argument", self.arguments, types)
    }

    pub(crate) fn ensure_takes_scalars(
        self,
        elements: impl IntoIterator<Item = ElementType>,
    ) -> Result<(), OpError> {
        self.ensure_takes_tensors(&elements.into_iter().map(scalar).collect::<Vec<_>>())
    }

    pub(crate) fn ensure_gives_boolean(self) -> Result<(), OpError> {
        self.ensure_tensors("result", self.results, &[scalar(ElementType::I1)])
    }

    /// The element types of its results, which must be `count` scalars.
    pub(crate) fn scalar_results(self, count: usize) -> Result<Vec<ElementType>, OpError> {
        self.ensure_count("result", self.results, count)?;
        let element = |(index, value): (usize, ValueRef<'_>)| match value.tensor_type() {
            Some(ty) if ty.rank() == 0 => Ok(ty.element()),
            _ => Err(self.misfit("result", index, value, "a tensor of rank 0")),
        };
        self.results.iter().enumerate().map(element).collect()
    }

    /// The types in which it combines `elements`. It takes those types twice and gives them once, and each may
    /// be wider than the type that it is for.
    pub(crate) fn accumulators(self, elements: &[ElementType]) -> Result<Vec<ElementType>, OpError> {
        let accumulators = self.scalar_results(elements.len())?;
        self.ensure_takes_scalars(accumulators.repeat(2))?;
        for (index, (&element, &accumulator)) in elements.iter().zip(&accumulators).enumerate() {
            if !is_promotable(self.op.context(), element, accumulator) {
                let wanted = format!("a scalar that {element} widens to");
                return Err(self.misfit("result", index, self.results.at(index), &wanted));
            }
        }
        Ok(accumulators)
    }

    pub(crate) fn ensure_count(self, noun: &str, values: Values<'_>, wanted: usize) -> Result<(), OpError> {
        let (role, count, plural) = (self.role, values.len(), if wanted == 1 { "" } else { "s" });
        ensure!(count == wanted, "needs {role} with {wanted} {noun}{plural}, but it has {count}");
        Ok(())
    }

    fn ensure_types(
        self,
        noun: &str,
        values: Values<'_>,
        types: impl ExactSizeIterator<Item = Type>,
    ) -> Result<(), OpError> {
        self.ensure_count(noun, values, types.len())?;
        let context = self.op.context();
        match values
            .iter()
            .zip(types)
            .enumerate()
            .find(|(_, (value, ty))| !types_agree(context, value.type_id(), *ty))
        {
            Some((index, (value, ty))) => Err(self.misfit(noun, index, value, &context.display(ty))),
            None => Ok(()),
        }
    }

    fn ensure_tensors(self, noun: &str, values: Values<'_>, types: &[TensorType]) -> Result<(), OpError> {
        self.ensure_count(noun, values, types.len())?;
        let fits = |value: ValueRef<'_>, wanted: &TensorType| {
            value.tensor_type().is_some_and(|ty| tensors_agree(value.context(), ty, wanted))
        };
        match values.iter().zip(types).enumerate().find(|(_, (value, ty))| !fits(*value, ty)) {
            Some((index, (value, ty))) => Err(self.misfit(noun, index, value, &ty.to_string())),
            None => Ok(()),
        }
    }

    pub(crate) fn misfit(self, noun: &str, index: usize, value: ValueRef<'_>, wanted: &str) -> OpError {
        let actual = value.context().display(value.type_id());
        op_error!("needs {} whose {noun} {index} is {wanted}, but it is {actual}", self.role)
    }
}

fn scalar(element: ElementType) -> TensorType {
    TensorType::new([], element)
}

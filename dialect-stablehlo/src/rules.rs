//! The rules that follow `=>` in this crate's declarations. Unlike those of the IR, all see dynamic shapes.

use ttir_ir::{
    IntoResultTypes, OpDeclaration, OpError, OpRef, Rule, TensorType, Type, View, ensure, op_error,
};

use crate::elements::classes::INEXACT;
use crate::elements::{Class, elements_agree, quantized};
use crate::kinds::{AccuracyMode, ResultAccuracy};
use crate::operands::{check_value, common_type, operand_types, result_of};
use crate::syntax::Forms;
use crate::syntax::constant::value_type;

pub(crate) trait Rules: Forms + Sized {
    /// The results have the types that `rule` returns, but for their scales and zero points.
    fn gives<V: View<'static>, R: IntoResultTypes>(self, rule: impl Rule<V, R>) -> Self;
    /// The results have the shapes that `rule` returns.
    fn gives_shape<V: View<'static>, R: IntoResultTypes>(self, rule: impl Rule<V, R>) -> Self;
    /// A builder takes the types that `rule` returns.
    fn suggests<V: View<'static>, R: IntoResultTypes>(self, rule: impl Rule<V, R>) -> Self;
    /// `rule` accepts the op with its results.
    fn verify<V: View<'static>>(self, rule: impl Rule<V, ()>) -> Self;

    /// The tensors among the operands have elements of `class`.
    fn takes(self, class: Class) -> Self {
        self.verify(move |op: OpRef<'_>| {
            op.operands().iter().try_for_each(|it| check_value("its operands", it, class))
        })
    }

    /// The tensors among the operands and the results have elements of `class`.
    fn over(self, class: Class) -> Self {
        self.takes(class).verify(move |op: OpRef<'_>| {
            op.results().iter().try_for_each(|it| check_value("its results", it, class))
        })
    }

    /// The operands and the result have one type, of `class`, which the op's text gives once.
    fn alike(self, class: Class) -> Self {
        self.one_type_form().gives(common_type).over(class)
    }

    /// As [`alike`](Self::alike), for a function that has a `result_accuracy`.
    fn approximates(self) -> Self {
        self.alike(INEXACT).verify(has_sound_accuracy)
    }

    /// As [`alike`](Self::alike), in CHLO's form.
    fn function_of(self, class: Class) -> Self {
        self.arrow_form().gives(common_type).over(class)
    }

    /// The result has the type of the operand.
    fn keeps_type(self) -> Self {
        self.gives(operand_types).verify(has_type_of_operand)
    }

    /// The result has the type of the attribute `value`, or is quantized and stores that.
    fn holds_value(self) -> Self {
        self.suggests(type_of_value).verify(stores_value)
    }
}

impl Rules for OpDeclaration {
    fn gives<V: View<'static>, R: IntoResultTypes>(self, rule: impl Rule<V, R>) -> Self {
        self.dynamic_shapes().infer_up_to(elements_agree, rule)
    }

    fn gives_shape<V: View<'static>, R: IntoResultTypes>(self, rule: impl Rule<V, R>) -> Self {
        self.dynamic_shapes().shape(rule)
    }

    fn suggests<V: View<'static>, R: IntoResultTypes>(self, rule: impl Rule<V, R>) -> Self {
        self.dynamic_shapes().suggest(rule)
    }

    fn verify<V: View<'static>>(self, rule: impl Rule<V, ()>) -> Self {
        self.dynamic_shapes().check(rule)
    }
}

fn has_sound_accuracy(op: OpRef<'_>) -> Result<(), OpError> {
    let Some(ResultAccuracy { atol, rtol, ulps, mode }) = op.read::<ResultAccuracy>("result_accuracy") else {
        return Ok(());
    };
    ensure!(atol >= 0.0 && rtol >= 0.0 && ulps >= 0, "cannot have a negative tolerance");
    let has_tolerance = atol > 0.0 || rtol > 0.0 || ulps > 0;
    ensure!(
        has_tolerance == (mode == AccuracyMode::Tolerance),
        "needs a tolerance if and only if its mode is TOLERANCE"
    );
    Ok(())
}

fn has_type_of_operand(op: OpRef<'_>) -> Result<(), OpError> {
    ensure!(
        op.operand(0).type_id() == op.result(0).type_id(),
        "needs a result of exactly its operand's type"
    );
    Ok(())
}

fn type_of_value(op: OpRef<'_>) -> Result<Type, OpError> {
    let ty = op.property("value").and_then(|value| value_type(op.context(), value));
    ty.filter(|&ty| op.context().as_tensor(ty).is_some())
        .ok_or_else(|| op_error!("needs a dense tensor for its value"))
}

fn stores_value(op: OpRef<'_>) -> Result<(), OpError> {
    let (ty, result) = (type_of_value(op)?, result_of(op));
    let is_stored = |value: &TensorType| {
        let has_elements = match quantized(result) {
            Some(quantized) => {
                value.element().is_int() && value.element().width() == quantized.storage.width()
            }
            None => value.element() == result.element(),
        };
        has_elements && value.shape() == result.shape()
    };
    let [wanted, actual] = [ty, result.type_id()].map(|ty| move || op.context().display(ty));
    ensure!(
        op.context().as_tensor(ty).is_some_and(is_stored),
        "needs {} for its result, but has {}",
        wanted(),
        actual()
    );
    Ok(())
}

//! `ttir-element-type-normalization`.

use std::collections::HashSet;

use ttir_ir::dialects::Func;
use ttir_ir::pass::{Numerics, Pass};
use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{DenseElements, Diagnostic, ElementType, Module, OpRef, Traits, Type};

use super::kinds::{carries_elements, gives_flags, is_real};
use super::retyping::{Plan, is_accepted, retype};
use super::tidy::tidy;
use crate::ops::*;
use crate::passes::support::{build_one, constant, copy_op, filled, is_plain, is_zero_or_one, type_of};
use crate::prelude::*;

pub(in crate::passes) fn pass() -> Pass {
    let summary = "Retypes tensors and signatures for the hardware: f64 to f32, f16 and i1 to bf16, integers of \
                   up to 16 bits to unsigned ones, and wider ones to 32 bits. A bitcast then reads the bits of the new type.";
    Pass::new("ttir-element-type-normalization", summary, |module, _| {
        widen_booleans_read_as_integers(module)?;
        let preparations =
            Patterns::new().add(saturate_constant).add(bitwise_as_logical).add(spell_out_truth);
        preparations.apply_once(module)?;
        retype_values(module);
        retype_signatures(module);
        tidy(module)?;
        // An op that writes in place is not widened, and may need integers where it had booleans.
        module.verify().map_err(|error| {
            error.with_note("the op cannot take the normalized types; cast its operands first")
        })
    })
    .for_modules_only()
    .with_numerics(Numerics::LowersPrecision)
}

fn supported(element: ElementType) -> ElementType {
    match element {
        ElementType::F64 => ElementType::F32,
        ElementType::F16 | ElementType::Int { width: 1, .. } => ElementType::BF16,
        ElementType::Int { width: ..=8, .. } => ElementType::UI8,
        ElementType::Int { width: ..=16, .. } => ElementType::UI16,
        _ if element.is_unsigned() => ElementType::UI32,
        _ if element.is_int() => ElementType::SI32,
        _ => element,
    }
}

/// Gives `ui8` in place of `i1` to the ops, such as shifts, that would refuse the floats that booleans become.
fn widen_booleans_read_as_integers(module: &mut Module) -> Result<(), Diagnostic> {
    let has_booleans = |op: &OpRef<'_>| {
        is_plain(*op)
            && op.operands().tensors().iter().chain(op.results().tensors()).any(|x| x.element().is_bool())
    };
    let plans: Vec<_> =
        module.root().walk().filter(has_booleans).map(|op| (op.id(), Plan::mapping(op, supported))).collect();
    let refusing: HashSet<_> =
        plans.into_iter().filter(|(op, plan)| !is_accepted(module, *op, plan)).map(|(op, _)| op).collect();
    if refusing.is_empty() {
        return Ok(());
    }
    let widened = |element: ElementType| if element.is_bool() { ElementType::UI8 } else { element };
    retype(module, |op, _| refusing.contains(&op.id()).then(|| Plan::mapping(op, widened)))
}

/// A tensor with an encoding stays, since a layout names its own element type.
fn normalized(module: &mut Module, ty: Type) -> Type {
    let tensor = module.context().as_tensor(ty).filter(|tensor| tensor.encoding().is_none());
    let tensor = tensor.map(|tensor| tensor.with_element(supported(tensor.element())));
    tensor.map_or(ty, |tensor| module.context_mut().tensor_type(&tensor))
}

fn retype_values(module: &mut Module) {
    let values = module.root().walk().flat_map(OpRef::defined_values);
    for (value, ty) in values.map(|value| (value.id(), value.type_id())).collect::<Vec<_>>() {
        let ty = normalized(module, ty);
        module.set_type(value, ty);
    }
}

fn retype_signatures(module: &mut Module) {
    let signature = |function: Func<'_>| {
        (function.id(), [function.input_types(), function.result_types()].map(<[_]>::to_vec))
    };
    let functions: Vec<_> = module.root().walk().filter_map(OpRef::cast).map(signature).collect();
    for (function, mut types) in functions {
        types.iter_mut().flatten().for_each(|ty| *ty = normalized(module, *ty));
        module.set_function_type(function, &types[0], &types[1]);
    }
}

/// Limits a 64-bit constant to 32 bits, so that a bound which means "no limit" does not wrap to -1.
fn saturate_constant(op: Constant<'_>) -> Option<impl Edit + use<>> {
    let element = op.result_type(0).element();
    let old = (element.is_int() && element.width() == Some(64)).then(|| constant(op.result(0)))??;
    let limited = |value: i64| match element.is_unsigned() {
        true => (value as u64).min(u32::MAX.into()) as i64,
        false => value.clamp(i32::MIN.into(), i32::MAX.into()),
    };
    let stored = old.i64s().take(if old.is_splat() { 1 } else { old.len() });
    let (id, new) = (op.id(), DenseElements::from_i64s(old.ty().clone(), stored.map(limited))?);
    (new.bytes() != old.bytes()).then_some(move |b: &mut Rewriter<'_>| b.set_attr(id, "value", new))
}

/// Whether `op` is a TTIR op whose one result is boolean, and so is about to become a float.
fn gives_booleans(op: OpRef<'_>) -> bool {
    let is_ttir = op.def().is_some_and(|def| def.dialect() == "ttir");
    is_ttir && op.results().len() == 1 && is_plain(op) && op.result_type(0).element().is_bool()
}

/// A bitwise op on booleans = the logical one, which also holds on floats
fn bitwise_as_logical(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let name = format!("ttir.logical_{}", op.name().strip_prefix("ttir.bitwise_")?);
    let applies = gives_booleans(op) && op.operands().tensors().iter().all(|x| x.element().is_bool());
    let (operands, options) = (op.operands().to_vec(), Options::new().output(op.result(0).type_id()));
    applies.then_some(move |b: &mut Rewriter<'_>| build_one(b, &name, &operands, options))
}

/// A boolean result = itself != 0, which brings it back to 0 or 1 once it is a float
fn spell_out_truth(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let converts = op.is::<Typecast<'_>>();
    let may_leave_flags = || {
        let carries_flags = (converts || carries_elements(op)) && op.operands().iter().all(is_zero_or_one);
        let fills_flags = op.has(Traits::CONSTANT)
            && op.cast().is_none_or(|full: Full<'_>| [0.0, 1.0].contains(&full.fill_value().to_f64()));
        !(gives_flags(op) || carries_flags || fills_flags || op.written_operands().next().is_some())
    };
    let is_on_reals = || op.operands().tensors().iter().all(|x| is_real(x.element()));
    let ty = (gives_booleans(op) && is_on_reals() && may_leave_flags()).then(|| op.result(0).type_id())?;
    let (root, operands) = (op.id(), op.operands().to_vec());
    Some(move |b: &mut Rewriter<'_>| {
        let x = match converts {
            true => operands[0],
            false => copy_op(b, root, &operands, ty)?,
        };
        let scalar = type_of(b, x).map(|ty| ty.with_shape(vec![1; ty.rank()]))?;
        let zero = filled(b, &scalar, 0.0)?;
        b.with(Options::new().output(ty)).ne(x, zero)
    })
}

#[cfg(test)]
mod tests {
    use ttir_ir::text::{ParseOptions, parse_module};

    #[test]
    fn boolean_positions_in_a_cache_are_refused_with_the_cause() {
        let text = r#"!t = tensor<1x1x1x1xf32>
            func.func @f(%x: !t, %y: !t, %at: tensor<1xi1>) {
              "ttir.paged_update_cache"(%x, %y, %at) <{share_cache = true}> : (!t, !t, tensor<1xi1>) -> ()
              return
            }"#;
        let mut module = parse_module(&crate::registry(), text, &ParseOptions::default()).unwrap();
        module.verify().unwrap();
        let pipeline = crate::passes().pipeline("ttir-element-type-normalization").unwrap();
        let error = pipeline.run(&mut module).unwrap_err().to_string();
        assert!(error.contains("cannot take the normalized types"), "{error}");
    }
}

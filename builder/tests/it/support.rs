//! What several tests need.

use std::fmt::Debug;

use ttir_builder::prelude::*;
use ttir_ir::{OpId, ValueId};

pub(crate) fn vector(values: &[f32]) -> Tensor {
    Tensor::from_slice(&[values.len()], values).unwrap()
}

pub(crate) fn read(b: &mut Builder, value: ValueId) -> Vec<f64> {
    b.golden(value).unwrap().to_f64_vec()
}

pub(crate) fn numbers(tensors: &[Tensor]) -> Vec<Vec<f64>> {
    tensors.iter().map(Tensor::to_f64_vec).collect()
}

#[track_caller]
pub(crate) fn assert_fails<T: Debug>(outcome: ttir_builder::Result<T>, words: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

/// A cache of one user and one head, with a position for each of `values`.
pub(crate) fn cache(values: &[f32]) -> Tensor {
    Tensor::from_slice(&[1, 1, values.len(), 1], values).unwrap()
}

/// Writes `value` at `position` of a [`cache`], in place.
pub(crate) fn write(b: &mut Builder, target: ValueId, position: i32, value: f32) -> OpId {
    let token = b.constant_from(&cache(&[value])).unwrap();
    let position = b.constant_from(&Tensor::from_slice(&[1], &[position]).unwrap()).unwrap();
    b.update_cache(target, token, position, 0).unwrap()
}

/// An unregistered op whose result has the type of its operand.
pub(crate) fn opaque(b: &mut Builder, x: ValueId) -> ValueId {
    let ty = b.module().value(x).type_id();
    let op = b.build_generic("my.op", &[ty], &[&[x]], &[], &[]).unwrap();
    b.module().op(op).result(0).id()
}

pub(crate) fn before(b: &Builder, value: ValueId) -> InsertPoint {
    InsertPoint::Before(b.module().value(value).defining_op().unwrap().id())
}

/// A private function `@poke` that writes 9 at position 0 of its argument, and returns that negated.
pub(crate) fn poking_function(b: &mut Builder) -> OpId {
    let (caller, function) = (b.current_function(), b.start_private_function("poke").unwrap());
    let target = b.input(Input::new([1, 1, 2, 1], ElementType::F32)).unwrap();
    write(b, target, 0, 9.0);
    let negated = b.neg(target).unwrap();
    b.end_function(&[negated]).unwrap();
    b.switch_to(caller).unwrap();
    function
}

//! Goldens follow what they depend on, and nothing else.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use ttir_builder::Result;
use ttir_builder::prelude::*;
use ttir_golden::{Reference, SEMANTICS, Semantics};
use ttir_ir::OpSchema;

use crate::support::*;

#[test]
fn dependants_follow_up_to_a_golden_that_was_set() -> Result<()> {
    let mut b = Builder::with_config(Config::new().backend(Arc::new(Reference)))?;
    let x = b.input(vector(&[1.0, 2.0]))?;
    let y = b.neg(x)?;
    let z = b.multiply(y, x)?;
    assert_eq!(read(&mut b, z), [-1.0, -4.0]);
    b.set_golden(y, vector(&[10.0, 20.0]))?;
    assert_eq!(read(&mut b, z), [10.0, 40.0]);
    b.set_golden(x, vector(&[3.0, 4.0]))?;
    assert_eq!([read(&mut b, z), read(&mut b, y)], [[30.0, 80.0], [10.0, 20.0]]);
    Ok(())
}

#[test]
fn writes_are_replayed_in_program_order() -> Result<()> {
    let mut b = Builder::new();
    let x = b.input(cache(&[1.0, 2.0, 3.0]))?;
    let early = b.neg(x)?;
    write(&mut b, x, 0, 7.0);
    let late = b.neg(x)?;
    assert_eq!([read(&mut b, late), read(&mut b, early)], [[-7.0, -2.0, -3.0], [-1.0, -2.0, -3.0]]);

    b.set_golden(x, cache(&[4.0, 5.0, 6.0]))?;
    assert_eq!([read(&mut b, x), read(&mut b, early)], [[7.0, 5.0, 6.0], [-4.0, -5.0, -6.0]]);
    assert_eq!(read(&mut b, late), [-7.0, -5.0, -6.0]);
    assert_eq!(numbers(&b.initial_goldens(x)?), [[4.0, 5.0, 6.0]]);

    b.cursor_mut().point = before(&b, early);
    let earliest = b.abs(x)?;
    assert_eq!(read(&mut b, earliest), [4.0, 5.0, 6.0]);
    write(&mut b, x, 0, 0.5);
    write(&mut b, x, 2, 8.0);
    assert_eq!([read(&mut b, early), read(&mut b, late)], [[-0.5, -5.0, -8.0], [-7.0, -5.0, -8.0]]);
    assert_eq!(read(&mut b, earliest), [4.0, 5.0, 6.0]);
    Ok(())
}

#[test]
fn a_call_writes_its_callers_value_and_follows_its_callee() -> Result<()> {
    let mut b = Builder::new();
    let (poke, x) = (poking_function(&mut b), b.input(cache(&[1.0, 2.0]))?);
    let result = b.call_function(poke, &[x])?[0];
    assert_eq!([read(&mut b, x), read(&mut b, result)], [[9.0, 2.0], [-9.0, -2.0]]);

    b.switch_to(poke)?;
    let target = b.arguments()[0];
    write(&mut b, target, 1, 5.0);
    assert_eq!([read(&mut b, x), read(&mut b, result)], [[9.0, 5.0], [-9.0, -2.0]]);
    b.end_function(&[target])?;
    assert_eq!(read(&mut b, result), [9.0, 5.0]);
    Ok(())
}

#[test]
fn a_generated_input_suits_its_consumers_until_it_is_read() -> Result<()> {
    let indices = |seed, reads_early: bool| -> Result<_> {
        let mut b = Builder::with_config(Config::new().seed(seed))?;
        let indices = b.input(Input::new([64], ElementType::I32))?;
        let table = b.input(Input::new([1000, 2], ElementType::F32))?;
        let early = reads_early.then(|| read(&mut b, indices));
        b.embedding(indices, table)?;
        let late = read(&mut b, indices);
        assert!(early.is_none_or(|early| early == late));
        Ok(late)
    };
    let suited = indices(0, false)?;
    assert!(
        suited.iter().all(|index| (0.0..1000.0).contains(index)) && suited.iter().any(|&index| index > 500.0)
    );
    assert_eq!(suited, indices(0, false)?);
    assert_ne!(suited, indices(1, false)?);
    assert_ne!(suited, indices(0, true)?);
    Ok(())
}

#[test]
fn an_op_without_semantics_blocks_only_its_dependants_until_it_is_set() -> Result<()> {
    let mut b = Builder::new();
    let x = b.input(vector(&[1.0]))?;
    let unknown = opaque(&mut b, x);
    let (y, z) = (b.neg(unknown)?, b.neg(x)?);
    for value in [y, unknown, y] {
        assert_fails(b.golden(value), "'my.op' op cannot be evaluated: it has no semantics");
    }
    assert_eq!(read(&mut b, z), [-1.0]);
    b.set_golden(unknown, vector(&[4.0]))?;
    assert_eq!(read(&mut b, y), [-4.0]);
    Ok(())
}

#[test]
fn a_failure_is_tried_again_and_a_success_is_kept() -> Result<()> {
    let (registry, calls, works) =
        (ttir_golden::registry(), Arc::new(AtomicUsize::new(0)), Arc::new(AtomicBool::new(false)));
    let (counter, switch) = (calls.clone(), works.clone());
    let semantics = Semantics::on_host(move |_, operands| {
        counter.fetch_add(1, Relaxed);
        if switch.load(Relaxed) { Ok(operands.to_vec()) } else { Err("not now".into()) }
    });
    registry
        .set_attr(&registry.register(OpSchema::open("my.op", "")).unwrap(), &SEMANTICS, semantics)
        .unwrap();
    let mut b = Builder::with_config(Config::new().registry(&registry))?;
    let (x, y) = (b.input(vector(&[1.0]))?, b.input(vector(&[2.0]))?);
    let same = opaque(&mut b, x);
    let sum = b.add(same, y)?;
    let negated = b.neg(sum)?;
    assert_fails(b.golden(negated), "not now");
    works.store(true, Relaxed);
    assert_eq!(read(&mut b, negated), [-3.0]);
    b.set_golden(y, vector(&[5.0]))?;
    assert_eq!((read(&mut b, negated), calls.load(Relaxed)), (vec![-6.0], 2));
    Ok(())
}

#[test]
fn a_long_chain_needs_no_deep_stack() -> Result<()> {
    let mut b = Builder::new();
    let one = b.input(vector(&[1.0]))?;
    let total = (0..5000).try_fold(one, |total, _| b.add(total, one))?;
    let small_stack = std::thread::Builder::new().stack_size(512 << 10);
    let totals = small_stack.spawn(move || {
        let first = read(&mut b, total);
        b.set_golden(one, vector(&[2.0])).unwrap();
        [first, read(&mut b, total)]
    });
    assert_eq!(totals.unwrap().join().unwrap(), [[5001.0], [10002.0]]);
    Ok(())
}

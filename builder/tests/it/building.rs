//! Modules, functions and refusals.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use ttir_builder::Result;
use ttir_builder::prelude::*;
use ttir_golden::Evaluator;

use crate::support::*;

const DOUBLE: &str = r#"module {
  func.func @main(%arg0: tensor<2xf32> {ttir.name = "x"}) -> tensor<2xf32> {
    %0 = "ttir.add"(%arg0, %arg0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}
"#;

#[test]
fn a_builder_can_move_to_another_thread() -> Result<()> {
    let mut b = Builder::new();
    let x = b.input(vector(&[1.0]))?;
    assert_eq!(std::thread::spawn(move || read(&mut b, x)).join().unwrap(), [1.0]);
    Ok(())
}

#[test]
fn refusals_leave_no_trace() -> Result<()> {
    let mut b = Builder::new();
    let x = b.input(Input::from(vector(&[1.0, 2.0])).attr("ttir.name", "x"))?;
    let sum = b.add(x, x)?;
    let early = Options::new().at(before(&b, sum));
    assert_fails(b.with(early).neg(sum), "'ttir.neg' op would come before its operand 0");
    let outside = Options::new().at(InsertPoint::End(b.module().body().id()));
    assert_fails(b.with(outside).neg(x), "from another function");
    assert_fails(b.permute(x, &[1, 0]), "'ttir.permute' op");
    assert_fails(b.build_named("ttir.addd", &[&[x, x]], Options::new()), "ttir.add");
    assert_fails(
        b.input(Input::new([3], ElementType::F32).value(vector(&[1.0]))),
        "f32[1], but the value is f32[3]",
    );
    assert_fails(b.input(Input::new([-2], ElementType::F32)), "negative size");
    assert_fails(b.input(Input::new([2], ElementType::F32).attr("name", "y")), "prefix");
    assert_fails(b.set_golden(x, Tensor::from_slice(&[2], &[1, 2])?), "i32[2]");
    assert_fails(b.start_function("main"), "already has a symbol @main");
    assert_eq!(b.finish(&[sum])?.to_string(), DOUBLE);
    assert_eq!(read(&mut b, sum), [2.0, 4.0]);
    Ok(())
}

#[test]
fn a_parsed_module_can_be_extended() -> Result<()> {
    let mut b = Builder::parse(DOUBLE, &[vector(&[1.0, 2.0])], Config::new())?;
    let (sum, y) = (b.results()[0], b.input(vector(&[3.0, 5.0]))?);
    let product = b.multiply(sum, y)?;
    assert_eq!(read(&mut b, product), [6.0, 20.0]);
    let text = b.finish(&[sum, product])?.to_string();
    assert!(
        text.contains(r#"{ttir.name = "x"}, %arg1: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)"#),
        "{text}"
    );
    Ok(())
}

#[test]
fn parsing_refuses_what_does_not_fit() {
    let two = [vector(&[1.0, 2.0]), vector(&[1.0, 2.0])];
    assert_fails(
        Builder::parse(DOUBLE, &two, Config::new()),
        "2 inputs were given, but the function takes 1",
    );
    assert_fails(Builder::parse(DOUBLE, &[], Config::new().name("f")), "no function @f");
    assert_fails(Builder::parse(DOUBLE.replace("add", "neg"), &[], Config::new()), "3:");
}

#[test]
fn functions_keep_to_their_own_values() -> Result<()> {
    let mut b = Builder::new();
    let (main, x) = (b.current_function(), b.input(vector(&[1.0]))?);
    let f = b.start_function("f")?;
    assert_fails(b.neg(x), "takes operand 0 from another function");
    assert_fails(b.end_function(&[x]), "another function");
    b.switch_to(main)?;
    assert_fails(b.call_function(f, &[]), "@f has no return yet");
    assert_fails(b.finish(&[x]), "@f has no return yet");
    b.switch_to(f)?;
    b.end_function(&[])?;
    b.switch_to(main)?;
    b.call_function(f, &[])?;
    b.switch_to(f)?;
    assert_fails(b.input(vector(&[1.0])), "@f is called already");
    b.verify().map(drop)
}

#[test]
fn goldens_can_be_switched_off() -> Result<()> {
    let mut b = Builder::parse(DOUBLE, &[], Config::new().without_goldens())?;
    assert_fails(b.golden(b.results()[0]), "switched off");
    assert_eq!(b.verify()?.to_string(), DOUBLE);
    Ok(())
}

#[test]
fn a_clone_goes_its_own_way() -> Result<()> {
    let mut b = Builder::parse(DOUBLE, &[vector(&[1.0, 2.0])], Config::new())?;
    let (x, sum, mut clone) = (b.arguments()[0], b.results()[0], b.clone());
    clone.set_golden(x, vector(&[5.0, 6.0]))?;
    clone.neg(sum)?;
    assert_eq!((read(&mut b, sum), read(&mut clone, sum)), (vec![2.0, 4.0], vec![10.0, 12.0]));
    assert_eq!(b.into_module().to_string(), DOUBLE);
    Ok(())
}

#[test]
fn an_interruption_leaves_the_builder_usable() -> Result<()> {
    let is_interrupted = Arc::new(AtomicBool::new(true));
    let flag = is_interrupted.clone();
    let evaluator = Evaluator::default().with_interruption(move || flag.load(Relaxed));
    let mut b = Builder::parse(DOUBLE, &[vector(&[1.0, 2.0])], Config::new().evaluator(evaluator))?;
    let sum = b.results()[0];
    assert_fails(b.golden(sum), "interrupted");
    is_interrupted.store(false, Relaxed);
    assert_eq!(read(&mut b, sum), [2.0, 4.0]);
    Ok(())
}

#[test]
fn values_inside_a_region_have_no_goldens() -> Result<()> {
    let mut b = Builder::new();
    let x = b.input(vector(&[1.0]))?;
    let ty = b.module().value(x).type_id();
    let (region, block) = b.create_region(&[ty]);
    let argument = b.module().block(block).argument(0).id();
    let inner = b.with(Options::new().at(InsertPoint::End(block))).neg(argument)?;
    b.build_generic("my.scope", &[], &[&[x]], &[], &[region])?;
    assert_fails(b.golden(inner), "entry block");
    assert!(b.finish(&[x])?.to_string().contains("ttir.neg"));
    Ok(())
}

//! StableHLO's ops beside TTIR's, and ops with regions.

use ttir_builder::prelude::*;
use ttir_builder::{Piece, Result};
use ttir_ir::ValueId;
use ttir_stablehlo::kinds::ComparisonDirection;

use crate::support::*;

fn scalar(b: &mut Builder, value: i32) -> Result<ValueId> {
    b.stablehlo().constant(&elements_of(&Tensor::from_slice(&[], &[value])?)?)
}

/// Multiplies `x` by `factor`, which the loop takes from around it, `count` times.
fn power(b: &mut Builder, x: ValueId, factor: ValueId, count: ValueId) -> Result<ValueId> {
    let (zero, one) = (scalar(b, 0)?, scalar(b, 1)?);
    let types = [b.type_of(zero), b.type_of(x)];
    let condition = b.region(&types, |b, carried| {
        let goes_on = b.stablehlo().compare(carried[0], count, ComparisonDirection::Lt)?;
        b.stablehlo().return_(&[goes_on])
    })?;
    let body = b.region(&types, |b, carried| {
        let next = [b.stablehlo().add(carried[0], one)?, b.stablehlo().multiply(carried[1], factor)?];
        b.stablehlo().return_(&next)
    })?;
    Ok(b.with(Options::new().region(condition).region(body)).stablehlo().while_(&[zero, x])?[1])
}

fn stems(pieces: impl Iterator<Item = Result<Piece>>) -> Result<Vec<String>> {
    pieces.map(|piece| Ok(piece?.file_stem())).collect()
}

#[test]
fn each_dialect_has_its_own_methods() -> Result<()> {
    let mut b = Builder::new();
    let x = b.input(vector(&[1.0, 2.0]))?;
    let (first, second) = (b.add(x, x)?, b.stablehlo().add(x, x)?);
    let third = b.chlo().broadcast_multiply(first, second)?;
    assert_eq!(read(&mut b, third), [4.0, 16.0]);
    let module = b.finish(&[third])?;
    let names = [first, second, third].map(|value| module.value(value).defining_op().unwrap().name());
    assert_eq!(names, ["ttir.add", "stablehlo.add", "chlo.broadcast_multiply"]);
    Ok(())
}

#[test]
fn a_loop_follows_the_values_that_it_takes_from_around_it() -> Result<()> {
    let mut b = Builder::new();
    let (x, count) = (b.input(vector(&[1.0, 2.0]))?, scalar(&mut b, 3)?);
    let factor = b.stablehlo().add(x, x)?;
    let result = power(&mut b, x, factor, count)?;
    assert_eq!(read(&mut b, result), [8.0, 128.0]);
    b.set_golden(count, Tensor::from_slice(&[], &[1])?)?;
    assert_eq!(read(&mut b, result), [2.0, 8.0]);

    let mut parsed = Builder::parse(b.finish(&[result])?.to_string(), &[vector(&[0.5, 3.0])], Config::new())?;
    let result = parsed.results()[0];
    assert_eq!(read(&mut parsed, result), [0.5, 648.0]);
    Ok(())
}

#[test]
fn a_region_may_call_a_function_and_follows_its_changes() -> Result<()> {
    let mut b = Builder::new();
    let (main, callee) = (b.current_function(), b.start_private_function("twice")?);
    let argument = b.input(Input::new([1], ElementType::F32))?;
    let twice = b.stablehlo().add(argument, argument)?;
    b.end_function(&[twice])?;
    b.switch_to(main)?;

    let (x, index) = (b.input(vector(&[3.0]))?, scalar(&mut b, 0)?);
    let branch = b.region(&[], |b, _| {
        let results = b.call_function(callee, &[x])?;
        b.stablehlo().return_(&results)
    })?;
    let result = b.with(Options::new().region(branch)).stablehlo().case(index)?[0];
    assert_eq!(read(&mut b, result), [6.0]);
    b.switch_to(callee)?;
    b.end_function(&[argument])?;
    assert_eq!(read(&mut b, result), [3.0]);
    Ok(())
}

#[test]
fn a_region_that_fails_leaves_nothing_behind() -> Result<()> {
    let mut b = Builder::new();
    let (x, index) = (b.input(vector(&[1.0]))?, scalar(&mut b, 0)?);
    let text = b.finish(&[])?.to_string();
    let refused = b.region(&[], |b, _| {
        let negated = b.stablehlo().negate(x)?;
        assert_fails(b.golden(negated), "only a value in a function's entry block has a golden");
        assert_fails(b.finish(&[x]), "a region is still being built");
        let sum = b.stablehlo().add(negated, index)?;
        b.stablehlo().return_(&[sum])
    });
    assert_fails(refused, "'stablehlo.add' op");
    assert_fails(b.end_region(), "no region has been started");
    assert!(b.module().value(x).is_unused());
    assert_eq!(b.verify()?.to_string(), text);
    Ok(())
}

#[test]
fn a_region_cannot_use_a_later_value() -> Result<()> {
    let mut b = Builder::new();
    let (index, later) = (scalar(&mut b, 0)?, scalar(&mut b, 1)?);
    let branch = b.region(&[], |b, _| b.stablehlo().return_(&[later]))?;
    let options = Options::new().region(branch).at(before(&b, later));
    assert_fails(b.with(options).stablehlo().case(index), "has a region that uses a later value");
    Ok(())
}

#[test]
fn a_loop_gives_the_pieces_of_its_first_round() -> Result<()> {
    let mut b = Builder::new();
    let (x, count) = (b.input(vector(&[2.0]))?, scalar(&mut b, 100)?);
    let result = power(&mut b, x, x, count)?;
    let last = b.stablehlo().negate(result)?;
    b.finish(&[last])?;
    let expected =
        ["0003-stablehlo_compare", "0004-stablehlo_add", "0005-stablehlo_multiply", "0304-stablehlo_negate"];
    assert_eq!(stems(b.split()?)?[3..], expected);
    assert_eq!(stems(b.split()?.only(["%3#1"]))?, expected[..3]);
    Ok(())
}

const SHARDED: &str = r#"module attributes {mhlo.num_partitions = 2 : i32} {
  sdy.mesh @mesh = <["x"=2]>
  func.func @main(%x: tensor<4xf32>) -> tensor<f32> {
    %placed = sdy.sharding_constraint %x <@mesh, [{"x"}]> : tensor<4xf32>
    %total = sdy.manual_computation(%placed) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[<@mesh, []>]
        manual_axes={"x"} (%part: tensor<2xf32>) {
      %one = stablehlo.constant dense<1.0> : tensor<f32>
      %own = "stablehlo.reduce"(%part, %one) <{dimensions = array<i64: 0>}> ({
      ^bb0(%a: tensor<f32>, %b: tensor<f32>):
        %product = func.call @times(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
        %same = stablehlo.multiply %product, %one : tensor<f32>
        stablehlo.return %same : tensor<f32>
      }) : (tensor<2xf32>, tensor<f32>) -> tensor<f32>
      %sum = "stablehlo.all_reduce"(%own) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>,
          channel_handle = #stablehlo.channel_handle<handle = 1, type = 0>, use_global_device_ids}> ({
      ^bb0(%a: tensor<f32>, %b: tensor<f32>):
        %both = stablehlo.add %a, %b : tensor<f32>
        stablehlo.return %both : tensor<f32>
      }) : (tensor<f32>) -> tensor<f32>
      sdy.return %sum : tensor<f32>
    } : (tensor<4xf32>) -> tensor<f32>
    return %total : tensor<f32>
  }
  func.func private @times(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
    %product = stablehlo.multiply %a, %b : tensor<f32>
    return %product : tensor<f32>
  }
}"#;

#[test]
fn a_piece_takes_its_constants_its_symbols_and_the_mesh_along() -> Result<()> {
    let mut b = Builder::parse(SHARDED, &[vector(&[1.0, 2.0, 3.0, 4.0])], Config::new())?;
    assert!(!b.module().to_string().contains("ttcore"));
    let mut pieces: Vec<Piece> = b.split()?.collect::<Result<_>>()?;
    let mut computed = |index: usize| {
        let builder = &mut pieces[index].builder;
        builder.device_goldens(builder.results()[0]).map(|tensors| numbers(&tensors))
    };
    assert_eq!([computed(2)?, computed(3)?], [[[2.0], [12.0]], [[14.0], [14.0]]]);
    assert!(pieces[0].module().to_string().contains("sdy.mesh @mesh"));
    assert_eq!(stems(b.split()?.only(["%sum"]))?, ["0003-stablehlo_all_reduce"]);
    Ok(())
}

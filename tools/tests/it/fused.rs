//! Ops that some backends run as one kernel, and others as several, must mean the same on all.

use std::sync::Arc;

use ttir_golden::{Backend, DType, Entry, Evaluator, Tensor};

use crate::support::{backends, load};

/// The `f32` tensor whose elements `element` gives by their row and column.
fn matrix(shape: &[usize], element: impl Fn(usize, usize) -> f64) -> Tensor {
    let width = shape[shape.len() - 1];
    let values = (0..shape.iter().product()).map(|at: usize| element(at / width, at % width));
    Tensor::from_values(DType::F32, shape, values).unwrap()
}

fn wavy(row: usize, column: usize) -> f64 {
    ((row * 31 + column * 7) as f64).sin()
}

/// The first result of the function `@f`, whose signature and body are `text`.
fn run(backend: &Arc<dyn Backend>, text: &str, arguments: &[Tensor]) -> Vec<f64> {
    let module = load("m.mlir", &format!("func.func @f{text}")).unwrap();
    let (evaluator, arguments) = (Evaluator::new(backend.clone()), arguments.iter().cloned().map(Into::into));
    let results = evaluator.run(Entry::public(&module)[0].function(), arguments.collect()).unwrap();
    evaluator.fetch(&results[0]).unwrap()[0].values().map(|value| value.to_f64()).collect()
}

fn layer_norm(ty: &str, shape: &str) -> String {
    format!(
        r#""ttir.layer_norm"(%x) <{{normalized_shape = array<i64: {shape}>, operandSegmentSizes = array<i32: 1, 0, 0>}}>
           : ({ty}) -> {ty}"#
    )
}

#[test]
fn a_norm_has_the_same_bits_whatever_follows_it() {
    let (ty, x) = ("tensor<3x40x40xf32>", [matrix(&[3, 40, 40], wavy)]);
    let start = format!("(%x: {ty}) -> {ty} {{ %0 = {}", layer_norm(ty, "40, 40"));
    let turn = format!(r#"%1 = "ttir.permute"(%0) <{{permutation = array<i64: 0, 2, 1>}}> : ({ty}) -> {ty}"#);
    for backend in backends() {
        let plain = run(&backend, &format!("{start}\nreturn %0 : {ty} }}"), &x);
        let turned = run(&backend, &format!("{start}\n{turn}\nreturn %1 : {ty} }}"), &x);
        let source = |at: usize| at / 1600 * 1600 + at % 40 * 40 + at / 40 % 40;
        assert!((0..plain.len()).all(|at| turned[at] == plain[source(at)]), "{}", backend.name());
    }
}

#[test]
fn a_nearly_constant_row_keeps_its_spread() {
    const STEP: f64 = 1.0 / 128.0;
    for (backend, len) in backends().iter().flat_map(|backend| [(backend, 770), (backend, 32_766)]) {
        // The first row is constant, and the second lies one step to either side of its mean.
        let middle = f64::from(100.3_f32);
        let x = matrix(&[2, len], |row, column| middle + row as f64 * [-STEP, STEP][column % 2]);
        let ty = format!("tensor<2x{len}xf32>");
        let text =
            format!("(%x: {ty}) -> {ty} {{ %0 = {}\nreturn %0 : {ty} }}", layer_norm(&ty, &len.to_string()));
        let (y, size) = (run(backend, &text, &[x]), STEP / (STEP * STEP + 1e-5).sqrt());
        let expected = |at: usize| (at / len) as f64 * [-size, size][at % 2];
        assert!((0..y.len()).all(|at| (y[at] - expected(at)).abs() < 1e-5), "{} {len}", backend.name());
    }
}

#[test]
fn a_cache_may_hold_anything_after_the_current_position() {
    let text = r#"(%q: tensor<1x1x2x8xf32>, %k: tensor<1x1x128x8xf32>, %v: tensor<1x1x128x8xf32>) -> tensor<1x1x2x8xf32> {
      %p = "ttir.full"() <{shape = array<i32: 1>, fill_value = 10 : i32}> : () -> tensor<1xi32>
      %0 = "ttir.scaled_dot_product_attention_decode"(%q, %k, %v, %p) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 1, 0>}>
        : (tensor<1x1x2x8xf32>, tensor<1x1x128x8xf32>, tensor<1x1x128x8xf32>, tensor<1xi32>) -> tensor<1x1x2x8xf32>
      return %0 : tensor<1x1x2x8xf32>
    }"#;
    for backend in backends() {
        let [clean, dirty] = [0.0, f64::NAN].map(|rest| {
            let cache = matrix(&[1, 1, 128, 8], |key, at| if key <= 10 { wavy(key, at) } else { rest });
            run(&backend, text, &[matrix(&[1, 1, 2, 8], wavy), cache.clone(), cache])
        });
        assert_eq!(clean, dirty, "{}", backend.name());
    }
}

#[test]
fn an_infinite_value_makes_nan_for_every_query_that_does_not_see_it() {
    let (ty, shape) = ("tensor<1x1x200x4xf32>", [1, 1, 200, 4]);
    let text = format!(
        r#"(%x: {ty}, %v: {ty}) -> {ty} {{
          %0 = "ttir.scaled_dot_product_attention"(%x, %x, %v) <{{operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>}}>
            : ({ty}, {ty}, {ty}) -> {ty}
          return %0 : {ty}
        }}"#
    );
    let values = matrix(&shape, |key, at| if (key, at) == (150, 1) { f64::INFINITY } else { wavy(key, at) });
    for backend in backends() {
        for (at, y) in run(&backend, &text, &[matrix(&shape, wavy), values.clone()]).into_iter().enumerate() {
            let is_right = match (at / 4, at % 4) {
                (..150, 1) => y.is_nan(),
                (_, 1) => y == f64::INFINITY,
                _ => y.is_finite(),
            };
            assert!(is_right, "{}: element {at} is {y}", backend.name());
        }
    }
}

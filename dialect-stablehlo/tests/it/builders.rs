//! Building ops, and reading them through their views.

use ttir_ir::{Build, INFER, InsertPoint, OpBuilder, Options, ResultType, Strictness, Type};
use ttir_stablehlo::kinds::{ComparisonDirection, DotDimensions};
use ttir_stablehlo::ops::builders::*;
use ttir_stablehlo::ops::{Convolution, Reduce};

use crate::files::{files_in, verified};

#[test]
fn results_follow_from_operands() {
    let mut module = verified("func.func @f(%x: tensor<2x3xf32>, %s: tensor<f32>) { return }");
    let end = module.root().walk().last().unwrap();
    let [x, start] = [0, 1].map(|index| end.block().unwrap().argument(index).id());
    let (scalar, point): (Type, _) = (module.value(start).type_id(), InsertPoint::Before(end.id()));

    let (region, block) = module.create_region_with_block(&[scalar, scalar]);
    let arguments = module.block(block).arguments().to_vec();
    let mut b = OpBuilder::new(&mut module, InsertPoint::End(block));
    let sum = b.add(arguments[0], arguments[1]).unwrap();
    b.return_(&[sum]).unwrap();

    let mut b = OpBuilder::new(&mut module, point);
    let rows = || [0][..].into();
    let dims = DotDimensions {
        lhs_contracting_dimensions: rows(),
        rhs_contracting_dimensions: rows(),
        ..Default::default()
    };
    let square = b.dot_general(x, x, dims).unwrap();
    let refused =
        b.with(Options::new().region(region)).reduce(&[square, square, square], &[start], &[0]).unwrap_err();
    assert_eq!(refused.message(), "needs equally many values for 'inputs' and 'init_values'");
    let sums = b.with(Options::new().region(region)).reduce(&[square], &[start], &[0]).unwrap()[0];
    let flags = b.compare(sums, sums, ComparisonDirection::Lt).unwrap();
    let token = b.create_token().unwrap();
    let all = b.tuple(&[square, flags, token]).unwrap();

    module.verify().unwrap();
    let ty = module.context().spell(module.value(all).type_id());
    assert_eq!(ty, "tuple<tensor<3x3xf32>, tensor<3xi1>, !stablehlo.token>");
    assert_eq!(module.value(sums).producer::<Reduce<'_>>().unwrap().init_values().to_vec(), [start]);
}

/// The verifier alone would not notice a rule that gives `?` for a size that it could know.
#[test]
fn inference_finds_the_very_shapes_that_the_files_have() {
    for (name, text) in files_in("text") {
        let module = verified(&text);
        let rules = module.registry().snapshot(&INFER);
        for op in module.root().walk() {
            let Some(rule) = rules.get(op.def().unwrap()) else { continue };
            let is_only_suggested = rule.strictness() == Strictness::Suggestion;
            for (inferred, result) in rule.infer(op).unwrap().iter().zip(op.results()) {
                if let ResultType::Tensor(inferred) = inferred {
                    let actual = result.tensor_type().unwrap();
                    assert_eq!(inferred.shape(), actual.shape(), "{name}: {}", op.name());
                    assert!(
                        !is_only_suggested || inferred.element() == actual.element(),
                        "{name}: {}",
                        op.name()
                    );
                }
            }
        }
    }
}

#[test]
fn a_window_has_its_defaults_filled_in() {
    let module = verified(include_str!("../text/product.mlir"));
    let windows: Vec<_> = module
        .root()
        .walk()
        .filter_map(|op| op.cast::<Convolution<'_>>())
        .map(|op| op.window().unwrap())
        .collect();
    let parts = [windows[0][1], windows[1][0]]
        .map(|it| (it.size, it.stride, it.padding, it.base_dilation, it.window_dilation, it.is_reversed));
    assert_eq!(parts, [(3, 1, [0, 0], 1, 1, false), (3, 2, [1, -1], 2, 3, true)]);
}

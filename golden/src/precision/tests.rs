use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt::Write;

use ttir_ir::Module;
use ttir_ir::text::{ParseOptions, parse_module};

use super::WeightFormat::*;
use super::*;
use crate::chip::{Chip, Settings};
use crate::{Rounding, Scalar, Tensor, generate_arguments};

fn parse(text: &str) -> Module {
    let text = format!("!h = tensor<16x32xbf16>\n!f = tensor<16x32xf32>\n!w = tensor<32x32xbf16>\n{text}");
    let module = parse_module(&crate::registry(), text, &ParseOptions::default()).unwrap();
    module.verify().map(|()| module).unwrap()
}

fn chip() -> Evaluator {
    Evaluator::default().with_rounding(Rounding::Chip(Chip::BLACKHOLE.with(Settings::default())))
}

fn study(module: &Module, target: Option<Target>, spare_memory: u64) -> Report {
    let (main, chip) = (&Entry::public(module)[0], chip());
    let study = Study::new(&chip).with_target(target).with_spare_memory(spare_memory);
    study.run(main, generate_arguments(main.function(), 0).unwrap()).unwrap()
}

/// The relative L2 error of a plain run on the chip, worked out apart from the study.
fn error(module: &Module) -> f64 {
    let main = Entry::public(module)[0].function();
    let [found, exact] = [chip(), chip().with_rounding(Rounding::Never(Scalar::F64))].map(|evaluator| {
        let results = evaluator.run(main, generate_arguments(main, 0).unwrap()).unwrap();
        evaluator.fetch(&results[0]).unwrap()[0].to_f64_vec()
    });
    let off: f64 = found.iter().zip(&exact).map(|(found, exact)| (found - exact).powi(2)).sum();
    (off / exact.iter().map(|exact| exact * exact).sum::<f64>()).sqrt()
}

/// A member that takes every other run, and finds the figures of the rest where an earlier member has left them.
#[derive(Default)]
struct Member {
    published: RefCell<HashMap<String, Vec<f64>>>,
    asked: Cell<usize>,
    made: Cell<usize>,
}

impl Team for Member {
    fn claim(&self, _: &str) -> bool {
        self.asked.replace(self.asked.get() + 1).is_multiple_of(2)
    }

    fn publish(&self, run: &str, figures: &[f64]) {
        self.made.set(self.made.get() + 1);
        self.published.borrow_mut().insert(run.into(), figures.into());
    }

    fn wait_for(&self, run: &str) -> Option<Vec<f64>> {
        self.published.borrow().get(run).cloned()
    }
}

#[test]
fn a_team_s_report_is_that_of_one_process() {
    let module = terms(30, 1, "!h");
    let (main, chip, member) = (&Entry::public(&module)[0], chip(), Member::default());
    let shared = || {
        let arguments = generate_arguments(main.function(), 0).unwrap();
        format!("{:?}", Study::new(&chip).with_team(Some(&member)).run(main, arguments).unwrap())
    };
    let alone = format!("{:?}", study(&module, None, 1 << 30));
    // The first time, those who claimed the other runs are lost. The second time, it makes only those runs.
    assert_eq!(shared(), alone);
    let runs = member.asked.replace(1);
    assert_eq!(shared(), alone);
    assert!(runs > 2, "{runs}");
    assert_eq!(member.made.get(), runs);

    member.published.borrow_mut().values_mut().for_each(|figures| figures[2] *= 2.0);
    assert_ne!(shared(), alone);
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance * expected, "{found} is not near {expected}");
}

/// The sum of `count` terms, each of which passes through `through`. Term `odd` does so with 64 added, and takes that off again.
fn terms(count: usize, odd: usize, through: &str) -> Module {
    let mut text = r#"func.func @main(%x: !f) -> !f {
      %big = "ttir.constant"() <{value = dense<64.0> : !f}> : () -> !f
      %s0 = "ttir.sin"(%x) : (!f) -> !f"#
        .to_owned();
    for (n, next) in (0..count).zip(1..) {
        let (offset, middle) = if n == odd { ("%big", through) } else { ("%x", "!h") };
        _ = write!(
            text,
            r#"
            %c{n} = "ttir.constant"() <{{value = dense<{n}.5> : !f}}> : () -> !f
            %m{n} = "ttir.multiply"(%x, %c{n}) : (!f, !f) -> !f
            %t{n} = "ttir.sin"(%m{n}) : (!f) -> !f
            %up{n} = "ttir.add"(%t{n}, {offset}) : (!f, !f) -> !f
            %narrow{n} = "ttir.typecast"(%up{n}) : (!f) -> {middle}
            %wide{n} = "ttir.typecast"(%narrow{n}) : ({middle}) -> !f
            %down{n} = "ttir.subtract"(%wide{n}, {offset}) : (!f, !f) -> !f
            %s{next} = "ttir.add"(%s{n}, %down{n}) : (!f, !f) -> !f"#
        );
    }
    parse(&format!("{text}\nreturn %s{count} : !f }}"))
}

#[test]
fn widening_the_worst_op_removes_its_share() {
    for (count, odd, spare_memory) in [(4, 1, u64::MAX), (4, 1, 0), (60, 37, u64::MAX)] {
        let (module, widened) = (terms(count, odd, "!h"), terms(count, odd, "!f"));
        let (report, before, after) = (study(&module, None, spare_memory), error(&module), error(&widened));
        assert_near(report.predicted.rel_l2, before, 0.01);
        assert_eq!(report.ops[0].site.value, format!("%narrow{odd}"));
        assert_near(report.ops[0].share, 1.0 - (after / before).powi(2), 0.02);
        assert_near(report.ops[0].without.unwrap(), after, 0.05);
        assert_near(report.ops.iter().map(|op| op.share).sum(), 1.0, 1e-9);
        assert_eq!(report.amplifiers[0].site.value, format!("%down{odd}"));
    }
}

/// A product with `%a`, plus a fiftieth of one with `%b`. `marks` lie on `%a` and on its product.
fn branches(marks: [&str; 2]) -> Module {
    parse(&format!(
        r#"func.func @main(%x: !h, %b: !w, %a: !w {}) -> !h {{
          %0 = "ttir.matmul"(%x, %a) {} : (!h, !w) -> !h
          %1 = call @project(%x, %b) : (!h, !w) -> !h
          %2 = "ttir.constant"() <{{value = dense<0.02> : !h}}> : () -> !h
          %3 = "ttir.multiply"(%1, %2) : (!h, !h) -> !h
          %4 = "ttir.add"(%0, %3) : (!h, !h) -> !h
          return %4 : !h
        }}
        func.func private @project(%x: !h, %w: !w) -> !h {{
          %0 = "ttir.permute"(%w) <{{permutation = array<i64: 1, 0>}}> : (!w) -> !w
          %1 = "ttir.matmul"(%x, %0) : (!h, !w) -> !h
          return %1 : !h
        }}"#,
        marks[0], marks[1]
    ))
}

const BFP4: &str = r#"{ttcore.weight_dtype = "bfp_bf4"}"#;

#[test]
fn a_weight_s_error_is_that_of_a_run_with_it_narrowed() {
    let weights = study(&branches(["", ""]), None, u64::MAX).weights;
    assert_eq!(weights.iter().map(|weight| &weight.value).collect::<Vec<_>>(), ["arg2", "arg1"]);
    assert_near(weights[0].rel_l2[&Bfp4], error(&branches([BFP4, ""])), 0.02);
    assert_near(weights[1].rel_l2[&Bfp4], weights[0].rel_l2[&Bfp4] / 50.0, 0.25);
}

#[test]
fn a_plan_is_the_smallest_that_a_run_confirms_whatever_the_module_said() {
    let cases = [
        (Target::RelL2(0.5), [Bfp4, Bfp4]),
        (Target::RelL2(0.03), [Bfp8, Bfp4]),
        (Target::Pcc(0.9995), [Bfp8, Bfp4]),
        (Target::RelL2(0.0048), [BF16, Bfp4]),
    ];
    for (module, (target, expected)) in [["", ""], ["", BFP4]].map(branches).iter().cycle().zip(cases) {
        let report = study(module, Some(target), u64::MAX);
        assert_eq!(
            report.weights.iter().map(|it| it.planned.unwrap()).collect::<Vec<_>>(),
            expected,
            "{target}"
        );
        assert_near(report.predicted.rel_l2, error(&report.marks.unwrap().on_copy(module)), 1e-3);
        assert_near(report.as_written.rel_l2, error(module), 1e-3);
    }
    let report = study(&branches(["", ""]), Some(Target::RelL2(0.5)), u64::MAX);
    assert_eq!((report.written_bytes, report.planned_bytes), (2 * 2048, Some(2 * 576)));
    let report = study(&branches([BFP4, ""]), Some(Target::RelL2(1e-5)), u64::MAX);
    assert!(report.is_met == Some(false) && report.marks.is_none() && report.predicted.rel_l2 < 0.01);
}

#[test]
fn among_many_weights_the_sensitive_one_is_measured_alone() {
    let arguments: String =
        (0..60).map(|n| format!(r#", %w{n}: !t {{ttir.name = "layers.{n}.w"}}"#)).collect();
    let mut text = format!("!t = tensor<4x4xf32>\nfunc.func @main(%s0: !t{arguments}) -> !t {{");
    for (n, next) in (0..60).zip(1..) {
        _ = write!(
            text,
            r#"
            %p{n} = "ttir.matmul"(%s0, %w{n}) : (!t, !t) -> !t
            %c{n} = "ttir.constant"() <{{value = dense<{}.0> : !t}}> : () -> !t
            %m{n} = "ttir.multiply"(%p{n}, %c{n}) : (!t, !t) -> !t
            %s{next} = "ttir.add"(%s{n}, %m{n}) : (!t, !t) -> !t"#,
            if n == 41 { 1000 } else { 1 }
        );
    }
    let report = study(&parse(&format!("{text}\nreturn %s60 : !t }}")), None, u64::MAX);
    assert_eq!(
        (report.weights[0].name.as_deref(), &report.weights[0].estimated[..]),
        (Some("layers.41.w"), &[][..])
    );
    assert!(report.weights[1].rel_l2[&Bfp4] < report.weights[0].rel_l2[&Bfp4] / 100.0);
    assert!(report.weights.iter().any(|weight| weight.estimated.contains(&Bfp4)));
}

#[test]
fn weights_that_one_product_reads_share_a_format_and_inputs_have_none() {
    let module = parse(
        r#"func.func @main(%x: !f, %a: !f {ttcore.argument_type = #ttcore.argument_type<parameter>}, %b: !f,
            %keys: tensor<32x32xf32> {ttcore.argument_type = #ttcore.argument_type<input>}) -> !f {
          %0 = "ttir.concat"(%a, %b) <{dim = 0 : si32}> : (!f, !f) -> tensor<32x32xf32>
          %1 = "ttir.matmul"(%x, %0) : (!f, tensor<32x32xf32>) -> !f
          %2 = "ttir.matmul"(%1, %keys) : (!f, tensor<32x32xf32>) -> !f
          return %2 : !f
        }"#,
    );
    let weights = study(&module, Some(Target::RelL2(0.004)), u64::MAX).weights;
    let rows: Vec<_> =
        weights.iter().map(|it| (&*it.value, &*it.shared_with[0], it.written, it.planned)).collect();
    assert_eq!(rows, [("arg1", "arg2", F32, Some(BF16)), ("arg2", "arg1", F32, Some(BF16))]);
}

#[test]
fn an_overflow_is_blamed_on_its_op_and_results_that_are_nan_anyway_are_refused() {
    let module = parse(
        r#"func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
          %0 = "ttir.sqrt"(%x) : (tensor<2xf32>) -> tensor<2xf32>
          %1 = "ttir.typecast"(%0) : (tensor<2xf32>) -> tensor<2xf16>
          %2 = "ttir.sqrt"(%1) : (tensor<2xf16>) -> tensor<2xf16>
          %3 = "ttir.typecast"(%2) : (tensor<2xf16>) -> tensor<2xf32>
          return %3 : tensor<2xf32>
        }"#,
    );
    let (main, ideal) = (&Entry::public(&module)[0], Evaluator::default());
    let run = |x: [f32; 2]| Study::new(&ideal).run(main, vec![Tensor::from_slice(&[2], &x).unwrap().into()]);
    let report = run([4.0, 1e12]).unwrap();
    assert_eq!((report.predicted.rel_l2, report.predicted.pcc), (1.0, 0.0));
    assert!(report.ops[0].site.value == "%1" && report.ops[0].share > 0.99);
    assert!(run([-1.0, -1.0]).unwrap_err().to_string().contains("NaN everywhere"));
}

#[test]
fn a_tie_that_rounding_makes_changes_the_top_choice() {
    let module = parse(
        r#"func.func @main(%x: tensor<4x2xf32>) -> tensor<4x2xbf16> {
          %0 = "ttir.typecast"(%x) : (tensor<4x2xf32>) -> tensor<4x2xbf16>
          return %0 : tensor<4x2xbf16>
        }"#,
    );
    let logits = Tensor::from_slice(&[4, 2], &[1.0f32, 1.001, 1.0, 2.0, 3.0, 2.0, 1.001, 1.0]).unwrap();
    let report = Study::new(&chip()).run(&Entry::public(&module)[0], vec![logits.into()]).unwrap();
    assert_eq!(report.results[0].top_choice_changes, Some(0.25));
}

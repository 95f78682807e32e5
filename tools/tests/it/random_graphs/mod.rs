//! Seeded random graphs, on every backend and through every pass. `TTIR_GRAPHS=N` tries more of them.

mod generate;

use generate::Graph;
use ttir_golden::{Entry, Evaluator, Value};
use ttir_ir::Module;
use ttir_ir::pass::Numerics;

use crate::support::backends;

fn seeds(default: u64) -> std::ops::Range<u64> {
    0..std::env::var("TTIR_GRAPHS").map_or(default, |count| count.parse().unwrap())
}

fn results(graph: &Graph, module: &Module, evaluator: &Evaluator) -> Vec<Vec<f64>> {
    let results =
        evaluator.run(Entry::all(module)[0].function(), graph.arguments.iter().map(Value::from).collect());
    let results = results.unwrap_or_else(|error| panic!("{error}\n{module}"));
    results.iter().map(|result| evaluator.fetch(result).unwrap()[0].to_f64_vec()).collect()
}

fn assert_agree(graph: &Graph, actual: &[Vec<f64>], expected: &[Vec<f64>], what: &str) {
    assert_eq!(actual.len(), expected.len());
    for (index, ((actual, expected), tolerance)) in
        actual.iter().zip(expected).zip(&graph.tolerances).enumerate()
    {
        let agree = actual.len() == expected.len()
            && actual.iter().zip(expected).all(|(a, b)| (a - b).abs() <= *tolerance);
        assert!(agree, "result {index} of\n{}\nis {actual:?}, not {expected:?}, {what}", graph.module);
    }
}

#[test]
fn the_backends_agree_fused_and_unfused() {
    for graph in seeds(40).map(Graph::new) {
        let evaluators: Vec<_> = backends().into_iter().map(Evaluator::new).collect();
        let expected = results(&graph, &graph.module, &evaluators[0].clone().without_fusion());
        for fused in evaluators {
            let name = fused.backend().name().to_owned();
            for (evaluator, how) in [(fused.clone().without_fusion(), "unfused"), (fused, "fused")] {
                assert_agree(
                    &graph,
                    &results(&graph, &graph.module, &evaluator),
                    &expected,
                    &format!("on {name}, {how}"),
                );
            }
        }
    }
}

#[test]
fn every_pass_that_should_keep_values_does() {
    let (passes, evaluator) = (ttir_dialect::passes(), Evaluator::default());
    let names: Vec<_> =
        passes.iter().filter(|pass| pass.numerics() == Numerics::Kept).map(|pass| pass.name()).collect();
    for graph in seeds(100).map(Graph::new) {
        let expected = results(&graph, &graph.module, &evaluator);
        for text in names.iter().copied().chain([names.join(",").as_str()]) {
            let mut module = graph.module.clone();
            passes
                .pipeline(text)
                .unwrap()
                .run(&mut module)
                .unwrap_or_else(|error| panic!("{text}: {error}\n{}", graph.module));
            assert_agree(
                &graph,
                &results(&graph, &module, &evaluator),
                &expected,
                &format!("after {text}:\n{module}"),
            );
        }
    }
}

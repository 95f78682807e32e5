//! Seeded faults in the example model, none of which may pass. `TTIR_MUTANT_SEED` picks others.

use std::ops::Range;

use ttir_golden::check::{Against, Checker, Verdict};
use ttir_golden::files::{TensorSet, TensorWriter};
use ttir_golden::{Entry, Evaluator, Tensor};

use crate::support::{load, repository, ttir};

/// A text of the model, and what it may become. Each change alters the meaning.
const CHANGES: &[(&str, &[&str])] = &[
    ("\"ttir.silu\"", &["\"ttir.gelu\"", "\"ttir.relu\"", "\"ttir.hardsigmoid\"", "\"ttir.mish\""]),
    ("\"ttir.add\"", &["\"ttir.subtract\"", "\"ttir.maximum\"", "\"ttir.multiply\""]),
    ("\"ttir.multiply\"", &["\"ttir.add\"", "\"ttir.minimum\""]),
    ("dimension = -1 :", &["dimension = 1 :", "dimension = 0 :"]),
    ("epsilon = 1.0e-5", &["epsilon = 1.0e-3", "epsilon = 1.0e-2"]),
    ("fill_value = 0.17677669", &["fill_value = 0.0", "fill_value = 0.1875"]),
];

struct Dice(u64);

impl Dice {
    fn new() -> Self {
        Self(std::env::var("TTIR_MUTANT_SEED").map_or(0, |seed| seed.parse().unwrap()))
    }

    fn roll(&mut self, range: Range<usize>) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        range.start + (self.0 >> 33) as usize % range.len()
    }

    fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.roll(0..choices.len())]
    }
}

fn model() -> String {
    std::fs::read_to_string(repository("examples/transformer_block.mlir")).unwrap()
}

fn verdict(first: &str, second: &str) -> Verdict {
    let (modules, evaluator) =
        ([first, second].map(|text| load("m.mlir", text).unwrap()), Evaluator::default());
    let report =
        Checker::new(&evaluator).against(&Entry::public(&modules[0]), &modules[1], Against::results_only());
    report.unwrap().verdict()
}

#[test]
fn no_changed_op_or_attribute_of_the_model_passes() {
    let (model, mut dice) = (model(), Dice::new());
    assert_eq!(verdict(&model, &model), Verdict::Passed);
    for (old, news) in CHANGES {
        let places: Vec<_> = model.match_indices(old).map(|(place, _)| place).collect();
        let (place, new, mut mutant) = (*dice.pick(&places), dice.pick(news), model.clone());
        mutant.replace_range(place..place + old.len(), new);
        assert_eq!(verdict(&model, &mutant), Verdict::Failed, "{old} became {new} at byte {place}");
    }
}

#[test]
fn no_op_passes_for_one_that_agrees_on_tame_arguments() {
    let families: [(&[&str], &str, &[&str]); 4] = [
        (&["f32", "bf16"], "%x", &["relu", "abs", "relu6", "floor", "trunc", "ceil", "sign"]),
        (&["f32", "bf16", "i32"], "%x, %y", &["gt", "ge", "ne", "logical_and", "logical_or", "logical_xor"]),
        (&["i32"], "%x", &["relu", "abs", "sign"]),
        (&["i32"], "%x, %y", &["logical_right_shift", "right_shift"]),
    ];
    let mut dice = Dice::new();
    for (elements, operands, ops) in families {
        let (element, types) = (dice.pick(elements), operands.replace("%x", "!t").replace("%y", "!t"));
        let module = |op: &str| {
            format!(
                "!t = tensor<64x{element}>\nfunc.func @f(%x: !t, %y: !t) -> !t {{\n\
                 %0 = \"ttir.{op}\"({operands}) : ({types}) -> !t\nreturn %0 : !t\n}}"
            )
        };
        for (first, second) in ops.iter().flat_map(|first| ops.iter().map(move |second| (first, second))) {
            let expected = if first == second { Verdict::Passed } else { Verdict::Failed };
            assert_eq!(verdict(&module(first), &module(second)), expected, "{first}, {second} on {element}");
        }
    }
}

fn damaged(tensor: &Tensor, dice: &mut Dice) -> (Tensor, &'static str) {
    let (mut values, len) = (tensor.to_f64_vec(), tensor.len());
    let start = dice.roll(0..len.saturating_sub(32).max(1));
    let (run, kind) = (start..len.min(start + 32), *dice.pick(&["scale", "zeros", "sign", "NaN"]));
    match kind {
        "scale" => values.iter_mut().for_each(|value| *value *= 1.05),
        "zeros" => values[run].fill(0.0),
        "sign" => values[run].iter_mut().for_each(|value| *value = -*value),
        _ => values[start] = f64::NAN,
    }
    (Tensor::from_values(tensor.dtype(), tensor.shape(), values).unwrap(), kind)
}

#[test]
fn each_damaged_value_of_the_model_is_blamed() {
    let (folder, mut dice) = (tempfile::tempdir().unwrap(), Dice::new());
    std::fs::write(folder.path().join("m.mlir"), model()).unwrap();
    assert_eq!(ttir(folder.path(), "run m.mlir --backend cpu --all-values -o healthy").status, Some(0));
    let healthy = TensorSet::open(folder.path().join("healthy")).unwrap();
    let (module, evaluator) = (load("m.mlir", &model()).unwrap(), Evaluator::default());
    for victim in (0..26).map(|op| format!("%{op}")) {
        let (path, mut damage) = (folder.path().join("damaged"), "");
        let mut writer = TensorWriter::create(&path).unwrap();
        for value in (0..26).map(|op| format!("%{op}")) {
            let key = ttir_golden::files::Key::value("block", &value);
            let mut tensor = healthy.value(&key).unwrap().unwrap().shared().unwrap().load().unwrap();
            if value == victim {
                (tensor, damage) = damaged(&tensor, &mut dice);
            }
            writer.add(key.to_string(), &tensor).unwrap();
        }
        writer.finish().unwrap();
        let report = Checker::new(&evaluator).dump(&Entry::public(&module), &TensorSet::open(&path).unwrap());
        let guilty = report.unwrap().failures().next().map(|finding| finding.site.value.clone());
        assert_eq!(guilty, Some(victim), "{damage}");
    }
}

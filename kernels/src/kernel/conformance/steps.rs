//! Every step on every compute type. One program holds many, since a GPU compiles each program.

use ttir_tensor::{DType, Number, Scalar};

use super::case::{Case, Section, Tolerance};
use super::values::{NUMERIC, Random, buffer, conversion_edges, edges};
use crate::Buffer;
use crate::kernel::draft::Draft;
use crate::kernel::{Binary, Compare, Step, Unary};

/// A `Map` whose rows each apply another step to the same operands, which are nodes 0 and 1.
struct Table {
    draft: Draft,
    operands: Vec<Buffer>,
    rows: Vec<(usize, Section)>,
}

impl Table {
    fn new(dtype: DType, operands: &[Vec<Number>]) -> Self {
        let operands: Vec<_> = operands.iter().map(|values| buffer(dtype, values.iter().copied())).collect();
        let mut draft = Draft::new();
        for operand in &operands {
            draft.load(operand, 0, &[0, 1]);
        }
        Self { draft, operands, rows: Vec::new() }
    }

    /// Each of `dtype`'s edge values with each other one.
    fn of_pairs(dtype: DType) -> Self {
        let edges = edges(dtype);
        let pairs = edges.iter().flat_map(|&a| edges.iter().map(move |&b| (a, b)));
        Self::new(dtype, &<[_; 2]>::from(pairs.unzip::<_, _, Vec<_>, Vec<_>>()))
    }

    fn row(&mut self, name: String, step: Step, tolerance: Tolerance) {
        self.rows.push((self.draft.push(step), Section { name, tolerance }));
    }

    fn case(self, name: &str, output: DType) -> Case {
        let Self { mut draft, operands, rows } = self;
        let (nodes, sections): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        let row = draft.position(Scalar::I32, 0, &[1, 0]);
        nodes.iter().enumerate().skip(1).fold(nodes[0], |others, (index, &node)| {
            let index = draft.constant(row, index as i32);
            let here = draft.push(Step::Compare(Compare::Eq, row, index));
            draft.push(Step::Select(here, node, others))
        });
        let kernel = draft.map(&[nodes.len(), operands[0].len()], output);
        Case { name: format!("{name} of {}", operands[0].dtype()), kernel, sections, operands }
    }
}

pub(super) fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for dtype in NUMERIC.into_iter().chain([DType::Bool]) {
        cases.extend([arithmetic(dtype), comparisons(dtype), casts(dtype, false), casts(dtype, true)]);
        if dtype.is_float() {
            cases.extend([functions(dtype), waves(dtype), powers(dtype)]);
        }
    }
    cases.extend(bitcasts());
    cases
}

fn arithmetic(dtype: DType) -> Case {
    use {Binary::*, Unary::*};
    let (unary, binary): (&[_], &[_]) = match dtype {
        DType::Bool => (&[Not], &[And, Or, Xor]),
        _ if dtype.is_float() => (&[Neg, Abs], &[Add, Sub, Mul, Div, Rem, Pow, Atan2, Min, Max]),
        _ => (&[Neg, Abs, Not], &[Add, Sub, Mul, Div, Rem, Pow, Min, Max, And, Or, Xor, Shl, Shr]),
    };
    let mut table = Table::of_pairs(dtype);
    for &op in unary {
        table.row(format!("{op:?}"), Step::Unary(op, 0), Tolerance::default());
    }
    for &op in binary {
        let ulps = match op {
            Div => 2.5,
            Atan2 => 8.0,
            Pow => POW_ULPS,
            _ => 0.0,
        };
        table.row(format!("{op:?}"), Step::Binary(op, 0, 1), Tolerance::ulps(ulps));
    }
    table.case("arithmetic", dtype)
}

const POW_ULPS: f64 = 16.0;

/// Backends tend to treat constant exponents apart.
fn powers(dtype: DType) -> Case {
    let mut table = Table::new(dtype, &[edges(dtype)]);
    for exponent in [0.0, 1.0, 2.0, 3.0, 4.0, 0.5, -0.5, -1.0, -2.0, 1.7] {
        let constant = table.draft.constant(0, exponent);
        table.row(
            format!("Pow {exponent}"),
            Step::Binary(Binary::Pow, 0, constant),
            Tolerance::ulps(POW_ULPS),
        );
    }
    table.case("powers", dtype)
}

fn comparisons(dtype: DType) -> Case {
    let mut table = Table::of_pairs(dtype);
    for op in [Compare::Eq, Compare::Ne, Compare::Lt, Compare::Le] {
        table.row(format!("{op:?}"), Step::Compare(op, 0, 1), Tolerance::default());
    }
    table.case("comparisons", DType::Bool)
}

/// Values of either sign, spread evenly over the orders of magnitude from 1e-8 to `largest`.
fn spread(largest: f64) -> impl Iterator<Item = Number> {
    let mut random = Random(1);
    let sizes = (0..200).map(move |_| largest * (1e-8 / largest).powf(random.unit().powi(2)));
    sizes.flat_map(|size| [size, -size]).map(Number::from)
}

fn functions(dtype: DType) -> Case {
    use Unary::*;
    let delicate = [0.99999, 1.00001, -0.99999, 0.49999997, 8388607.5, 5.0, 9.0, 88.7, 89.0, -87.0, 127.9];
    let arguments = edges(dtype).into_iter().chain(delicate.map(Number::from)).chain(spread(100.0));
    let mut table = Table::new(dtype, &[arguments.collect()]);
    for op in [Floor, Ceil, Trunc, RoundEven] {
        table.row(format!("{op:?}"), Step::Unary(op, 0), Tolerance::default());
    }
    for op in [Sqrt, Exp, Exp2, Expm1, Log, Log1p, Tanh, Erf, Erfc] {
        table.row(format!("{op:?}"), Step::Unary(op, 0), Tolerance::ulps(8.0));
    }
    table.case("functions", dtype)
}

/// The error is relative near zero, and absolute beyond.
fn waves(dtype: DType) -> Case {
    let special = [0.0, 1e-30, f64::INFINITY, f64::NEG_INFINITY, f64::NAN].map(Number::from);
    let operands = [1.0, 1e4].map(|largest| spread(largest).chain(special).collect());
    let mut table = Table::new(dtype, &operands);
    let tolerances = [Tolerance::ulps(8.0), Tolerance { ulps: 0.0, absolute: 1e-6 }];
    for (operand, tolerance) in tolerances.into_iter().enumerate() {
        for op in [Unary::Sin, Unary::Cos] {
            table.row(format!("{op:?} of operand {operand}"), Step::Unary(op, operand), tolerance);
        }
    }
    table.case("waves", dtype)
}

/// Casts to every float type, or to every other type.
fn casts(dtype: DType, to_floats: bool) -> Case {
    let common = if to_floats { DType::F32 } else { DType::I64 };
    let mut table = Table::new(dtype, &[conversion_edges(dtype)]);
    for to in DType::all().filter(|&to| to.is_float() == to_floats && to != DType::F64) {
        let cast = table.draft.push(Step::Cast(to, 0));
        table.row(format!("to {to}"), Step::Cast(common, cast), Tolerance::default());
    }
    table.case("casts", common)
}

fn bitcasts() -> impl Iterator<Item = Case> {
    use DType::*;
    let pairs =
        [(I8, U8), (U16, I16), (BF16, I16), (F16, U16), (F32, I32), (U32, I32), (I64, U64), (F64, I64)];
    pairs.into_iter().map(|(from, to)| {
        let numbers = edges(from).into_iter().filter(|value| !value.to_f64().is_nan());
        let input = buffer(from, numbers);
        // One added to the bits shows that they were read, and not merely carried there and back.
        let mut draft = Draft::loading(&input, 0, &[1]);
        let bits = draft.push(Step::Bitcast { from, to, value: 0 });
        let next = draft.with(Binary::Add, bits, 1);
        let next = draft.push(Step::Cast(to, next));
        draft.push(Step::Bitcast { from: to, to: from, value: next });
        Case::new(format!("bitcast of {from} to {to} and back"), draft.map(&[input.len()], from))
    })
}

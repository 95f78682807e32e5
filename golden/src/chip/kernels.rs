//! Which of TTNN's kernels runs an op, and the error that was measured for those that we cannot predict.
//!
//! Each figure is the worst relative L2 error, against exact arithmetic on the same operands, of TTNN 0.75.0 on ttsim,
//! Tenstorrent's simulator, for Wormhole and Blackhole. None is from silicon.

use ttir_ir::{OpRef, Traits};
use ttir_ttnn::kinds::ComputeConfig;

use crate::Semantics;
use crate::compare::Arithmetic;

/// The ways in which a chip's results differ from the ideal ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kernel {
    /// One product on the matrix unit, and perhaps a bias.
    Product,
    /// A product of windows, a row of the filter at a time.
    Convolution,
    /// Products, with fast exponentials between.
    Attention,
    /// Fast exponentials, times a fast reciprocal.
    Softmax,
    /// A sum or a difference, which the matrix unit computes unless it is `f32`.
    Addition,
    /// Rounds once, as the ideal machine does.
    RoundedOnce,
    /// Moves elements, and perhaps converts them.
    Move,
    /// Selects, compares or creates, without error.
    Selection,
    /// The largest or smallest of elements that were cut as the matrix unit reads them.
    Extreme,
    /// Any other function of single elements.
    Function,
    /// Anything else. Its products run on the matrix unit.
    Other,
}

/// The compute configs for which a row holds.
#[derive(Clone, Copy)]
enum Config {
    Any,
    /// One that does not ask for `f32` accumulation. That is not the same as none.
    Narrow,
    Wide,
    /// One that turns the fast approximations off.
    Precise,
}

struct Row {
    /// Without their dialects.
    ops: &'static [&'static str],
    kernel: Kernel,
    /// For `bf16` and for `f32`. The first whose config fits counts.
    errors: &'static [(Config, [Option<f64>; 2])],
}

pub(super) const PRODUCTS: &[&str] = &["matmul", "linear", "dot", "dot_general"];

const ATTENTION: &[&str] = &[
    "scaled_dot_product_attention",
    "scaled_dot_product_attention_decode",
    "paged_scaled_dot_product_attention_decode",
    "chunked_scaled_dot_product_attention",
];

#[rustfmt::skip]
const TABLE: &[Row] = {
    use Config::*;
    use Kernel::*;
    &[
        Row { ops: PRODUCTS, kernel: Product, errors: &[] },
        Row { ops: &["add", "subtract"], kernel: Addition, errors: &[] },
        Row { ops: &["multiply"], kernel: RoundedOnce, errors: &[] },
        Row { ops: &["max", "min"], kernel: Extreme, errors: &[(Narrow, [Some(0.0), None]), (Any, [Some(0.0), Some(3e-4)])] },
        Row { ops: &["sum"], kernel: Other, errors: &[(Narrow, [Some(0.009), None]), (Any, [Some(0.002), Some(8e-4)])] },
        // In f32, 5e-8 was measured, but only along the last dimension. Along others it may be a sum.
        Row { ops: &["mean"], kernel: Other, errors: &[(Narrow, [None, None]), (Any, [Some(0.005), Some(8e-4)])] },
        Row { ops: &["softmax"], kernel: Softmax, errors: &[(Precise, [None, Some(0.0016)]), (Any, [Some(0.031), Some(0.035)])] },
        Row { ops: &["rms_norm"], kernel: Other, errors: &[(Wide, [Some(0.002), Some(0.0015)]), (Any, [Some(0.006), Some(0.005)])] },
        Row { ops: &["layer_norm"], kernel: Other, errors: &[(Narrow, [None, None]), (Any, [Some(0.002), Some(0.002)])] },
        Row { ops: &["conv2d", "convolution"], kernel: Convolution, errors: &[(Wide, [Some(0.0024), Some(0.0013)]), (Any, [Some(0.006), None])] },
        Row { ops: &["conv1d", "conv3d", "conv_transpose2d"], kernel: Convolution, errors: &[] },
        Row { ops: ATTENTION, kernel: Attention, errors: &[(Any, [Some(0.031), None])] },
        Row { ops: &["avg_pool2d"], kernel: Other, errors: &[(Any, [Some(0.003), None])] },
    ]
};

/// The worst of `pow`, `divide` and fifteen unary functions stands for all.
const FUNCTIONS: Row =
    Row { ops: &[], kernel: Kernel::Function, errors: &[(Config::Any, [Some(0.003), Some(5e-7)])] };

/// The kernel of `op`, and its error under `config` if that was measured.
pub(super) fn look_up(
    op: OpRef<'_>,
    semantics: &Semantics,
    config: ComputeConfig,
    is_f32: bool,
) -> (Kernel, Option<f64>) {
    let name = match kernel_name(op) {
        "div" | "divide" if !is_f32 => "multiply",
        name => name,
    };
    let has_floats = op.operands().iter().any(|it| crate::stored_type(it).is_ok_and(|it| it.0.is_float()));
    let row = match TABLE.iter().find(|row| row.ops.contains(&name)) {
        _ if semantics.moves_data() => return (Kernel::Move, None),
        _ if !has_floats => return (Kernel::Selection, None),
        Some(row) => row,
        None if semantics.leeway.arithmetic == Arithmetic::Exact => return (Kernel::Selection, None),
        None if op.has(Traits::ELEMENTWISE) || semantics.scalar_formula_of.is_some() => &FUNCTIONS,
        None => return (Kernel::Other, None),
    };
    let fits = |wanted| match wanted {
        Config::Any => true,
        Config::Narrow => config != ComputeConfig::default() && config.fp32_dest_acc_en != Some(true),
        Config::Wide => config.fp32_dest_acc_en == Some(true),
        Config::Precise => config.math_approx_mode == Some(false),
    };
    let errors = row.errors.iter().find(|(wanted, _)| fits(*wanted));
    (row.kernel, errors.and_then(|(_, errors)| errors[usize::from(is_f32)]))
}

/// The name of the op that the compiler makes of `op`, without its dialect.
pub(super) fn kernel_name(op: OpRef<'_>) -> &str {
    let mnemonic = |name| str::rsplit(name, '.').next().unwrap_or_default();
    let target = op.attr("call_target_name").and_then(|target| op.context().as_string(target));
    let joins = || Some(mnemonic(op.body()?.first_op()?.name()));
    match (mnemonic(target.unwrap_or(op.name())), joins()) {
        ("reduce", Some("add")) => "sum",
        ("reduce", Some("maximum" | "minimum")) => "max",
        ("reduce_window", Some("add")) => "avg_pool2d",
        (name, _) => name,
    }
}

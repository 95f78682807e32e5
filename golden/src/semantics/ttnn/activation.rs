//! The elementwise functions that an op can apply to its own result.

use ttir_ir::{OpError, OpRef, bail};
use ttir_ttnn::kinds::{Activations, UnaryWithParam};

use crate::formulas::*;
use crate::semantics::ScalarFormula;
use crate::{Expr, Graph};

/// The lists of functions that a binary op applies to its first operand, to its second, and to its result.
const LISTS: [&str; 3] = ["input_tensor_a_activations", "input_tensor_b_activations", "activations"];

/// Whether `op` has any such function.
pub(super) fn has_lists(op: OpRef<'_>) -> bool {
    LISTS.iter().filter_map(|name| op.read::<Activations>(name)).any(|list| !list.is_empty())
}

/// Whether `op` had an activation that its declaration lacks, as it may after a newer compiler.
pub(super) fn has_unknown(op: OpRef<'_>) -> bool {
    let context = op.context();
    let mut lists = LISTS
        .iter()
        .chain(&["activation"])
        .filter_map(|name| context.dict_get(op.dropped_properties(), name));
    lists.any(|list| context.as_array(list).is_none_or(|functions| !functions.is_empty()))
}

/// `formula` of the operands of `op`, with those functions around it.
pub(super) fn around<'g>(g: &'g Graph, op: OpRef<'_>, formula: &ScalarFormula) -> Result<Expr<'g>, OpError> {
    let by_list = |x: Expr<'g>, name: &str| {
        op.read::<Activations>(name).iter().flatten().try_fold(x, |x, function| by_config(x, Some(function)))
    };
    let mut operands = Vec::new();
    for (x, name) in op.operands().tensors().iter().zip(&LISTS[..2]) {
        operands.push((by_list(g.operand(x), name)?, g.operand_dtype(x)));
    }
    by_list(formula(&operands, g.result_dtype(0)), LISTS[2])
}

/// `x` after the function that an op's `activation` string names, if there is one.
pub(super) fn by_name<'g>(x: Expr<'g>, name: Option<&str>) -> Result<Expr<'g>, OpError> {
    match name {
        None | Some("") => Ok(x),
        Some("softplus") => activated(x, "soft_plus", &[1.0, 20.0]),
        Some(name) => activated(x, name.strip_suffix("_approx").unwrap_or(name), &[]),
    }
}

/// `x` after the function in an op's config, if there is one.
pub(super) fn by_config<'g>(x: Expr<'g>, function: Option<&UnaryWithParam>) -> Result<Expr<'g>, OpError> {
    let Some(UnaryWithParam { op_type, params }) = function else { return Ok(x) };
    activated(x, op_type.case(), &params.iter().map(|param| param.0).collect::<Vec<_>>())
}

fn activated<'g>(x: Expr<'g>, name: &str, parameters: &[f64]) -> Result<Expr<'g>, OpError> {
    let g = x.graph();
    let typed = |x: Expr<'g>| (x, x.scalar().dtype());
    // The parameters of these choose among approximations of one function.
    if let Some(formula) = of_element(name) {
        return Ok(formula.apply(g, &[typed(x)], ())[0]);
    }
    let with = |formula: Formula, other: f64| {
        formula.apply(g, &[typed(x), typed(g.full(&[], other, g.float()))], ())[0]
    };
    Ok(match (name, parameters) {
        ("log2", _) => x.log() * std::f64::consts::LOG2_E,
        ("log10", _) => x.log() * std::f64::consts::LOG10_E,
        ("is_nan", _) => x.ne(x),
        ("eqz", _) => with(EQ, 0.0),
        ("nez", _) => with(NE, 0.0),
        ("gtz", _) => with(GT, 0.0),
        ("ltz", _) => with(LT, 0.0),
        ("gez", _) => with(GE, 0.0),
        ("Lez", _) => with(LE, 0.0),
        ("unary_ne", &[other]) => with(NE, other),
        ("unary_gt", &[other]) => with(GT, other),
        ("unary_lt", &[other]) => with(LT, other),
        ("power", &[exponent]) => with(POW, exponent),
        ("remainder", &[divisor, ..]) => with(MODULO, divisor),
        ("fmod", &[divisor, ..]) => with(REMAINDER, divisor),
        ("add_unary_sfpu", &[other]) => x + other,
        ("sub_unary_sfpu", &[other]) => x - other,
        ("mul_unary_sfpu", &[other]) => x * other,
        ("div_unary_sfpu", &[other]) => x / other,
        ("rsub", &[other]) => other - x,
        ("rdiv", &[other]) => other / x,
        ("relu_max", &[high]) => x.minimum(high).maximum(0),
        ("relu_min", &[low]) => x.maximum(low),
        ("heaviside", &[at_zero]) => x.eq(0).select(at_zero, x.gt(0).float()),
        ("leaky_relu" | "prelu_sfpu", &[slope]) => LEAKY_RELU.apply(g, &[typed(x)], slope)[0],
        ("elu", &[alpha]) => SELU.apply(g, &[typed(x)], [alpha, 1.0])[0],
        ("soft_plus", &[beta, threshold]) => {
            (x * beta).gt(threshold).select(x, (x * beta).exp().log1p() / beta)
        }
        _ => bail!("its fused activation '{name}', with {} parameters, is not simulated", parameters.len()),
    })
}

fn of_element(name: &str) -> Option<Formula> {
    Some(match name {
        "identity" => CONVERT,
        "relu" => RELU,
        "relu6" => RELU6,
        "gelu" => GELU,
        "gelu_tanh" => GELU_BY_TANH,
        "silu" => SILU,
        "mish" => MISH,
        "sigmoid" => SIGMOID,
        "hardsigmoid" => HARD_SIGMOID,
        "tanh" => TANH,
        "abs" | "abs_int32" => ABS,
        "neg" => NEG,
        "sign" => SIGN,
        "signbit" => SIGN_BIT,
        "floor" => FLOOR,
        "ceil" => CEIL,
        "square" => SQUARE,
        "sqrt" => SQRT,
        "rsqrt" => RSQRT,
        "recip" => RECIPROCAL,
        "exp" => EXP,
        "exp2" => EXP2,
        "expm1" => EXPM1,
        "log" => LOG,
        "log1p" => LOG1P,
        "sin" => SIN,
        "cos" => COS,
        "tan" => TAN,
        "asin" => ASIN,
        "acos" => ACOS,
        "atan" => ATAN,
        "sinh" => SINH,
        "cosh" => COSH,
        "erf" => ERF,
        "erfc" => ERFC,
        "erfinv" => ERF_INV,
        "is_finite" => IS_FINITE,
        "is_inf" => IS_INFINITE,
        "is_pos_inf" => IS_POSITIVE_INFINITY,
        "is_neg_inf" => IS_NEGATIVE_INFINITY,
        "logical_not_unary" => LOGICAL_NOT,
        _ => return None,
    })
}

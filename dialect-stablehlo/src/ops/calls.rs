//! Ops whose meaning is given elsewhere.

use ttir_ir::kinds::*;
use ttir_ir::{
    Attr, AttrConstraint, Context, Dims, ElementType, OpError, Type, TypeKind, bail, ensure, op_error, ops,
};

use crate::kinds::*;
use crate::operands::operand_types;
use crate::rules::Rules;
use crate::shapes::{distinct_axes, ensure_len};

ops! {
    /// Builders of composites and custom calls.
    pub trait CallOps in "stablehlo" on crate::Stablehlo;

    /// A named op that a compiler may know. It gives what a call of the function `decomposition` does.
    Composite = composite(inputs: variadic_any) -> (results: variadic_any) {
        composite_name as "name": Str, composite_attributes: Option<Dictionary>, decomposition: Symbol, version: I32 = 0,
    } [] => calls("decomposition"), variadic_regions("parts"), verify(has_namespace),
        format("$name operands (` ` `(` $parts^ `)`)? attr-dict `:` functional-type(operands, results)");
    /// Runs `call_target_name`, whose meaning is up to the compiler.
    CustomCall = custom_call(inputs: variadic_any) -> (results: variadic_any) {
        call_target_name: SymbolName,
        has_side_effect: Bool = false,
        backend_config: Option<BackendConfig>,
        api_version: I32 = 1,
        called_computations: Option<Symbols>,
        operand_layouts: Option<Array>,
        result_layouts: Option<Array>,
        output_operand_aliases: Option<Aliases>,
        result_tilings: Option<Array>,
    } [] => verify(config_suits_api), verify(layouts_fit), verify(aliases_fit),
        format("$call_target_name `(` $inputs `)` attr-dict `:` functional-type(operands, results)");
}

/// The `api_version` whose `backend_config` is a dictionary. It is also the last.
const TYPED_API: i64 = 4;

fn has_namespace(op: Composite<'_>) -> Result<(), OpError> {
    let name = op.composite_name();
    let is_word = |word: &str| {
        !word.is_empty() && word.chars().all(|it| it.is_ascii_alphanumeric() || "_$".contains(it))
    };
    let is_sound =
        name.contains('.') && name.split('.').all(is_word) && name.starts_with(char::is_alphabetic);
    ensure!(is_sound, "needs a name such as \"namespace.op\", but has \"{name}\""); // C1
    Ok(())
}

fn config_suits_api(op: CustomCall<'_>) -> Result<(), OpError> {
    let version = op.api_version();
    ensure!(
        (0..=TYPED_API).contains(&version),
        "needs an 'api_version' from 0 to {TYPED_API}, but has {version}"
    );
    let is_dictionary = op.backend_config().map(|config| Dictionary::read(op.context(), config).is_some());
    let wanted = if version == TYPED_API { "a dictionary" } else { "a string" };
    ensure!(
        is_dictionary.is_none_or(|it| it == (version == TYPED_API)),
        "needs {wanted} for 'backend_config' with 'api_version' {version}"
    );
    Ok(())
}

fn layouts_fit(op: CustomCall<'_>) -> Result<(), OpError> {
    let (operand_layouts, result_layouts) = match (op.operand_layouts(), op.result_layouts()) {
        (None, None) => return Ok(()),
        (Some(operands), Some(results)) => (operands, results),
        _ => bail!("needs both 'operand_layouts' and 'result_layouts', or neither"),
    };
    let (context, mut results) = (op.context(), op.results().type_ids().collect::<Vec<_>>());
    if let [only] = results[..]
        && let TypeKind::Tuple(members) = context.type_kind(only)
    {
        results = members.to_vec();
    }
    check_layouts(context, "operand_layouts", operand_layouts, &operand_types(*op)?)?;
    check_layouts(context, "result_layouts", result_layouts, &results)
}

/// Checks that each layout puts the dimensions of its type in some order.
fn check_layouts(context: &Context, name: &str, layouts: &[Attr], types: &[Type]) -> Result<(), OpError> {
    ensure_len(name, layouts.len(), types.len())?;
    for (&layout, &ty) in layouts.iter().zip(types) {
        let rank = match context.type_kind(ty) {
            TypeKind::Tuple(_) => bail!("cannot give a tuple a layout"),
            TypeKind::Tensor(tensor) => tensor.rank(),
            TypeKind::MemRef { shape, .. } => shape.map_or(0, <[i64]>::len),
            _ => 0,
        };
        let order = context
            .as_dense(layout)
            .filter(|it| it.ty().element() == ElementType::Index && it.ty().shape() == [rank as i64]);
        let order = order.ok_or_else(|| {
            op_error!("needs a tensor<{rank}xindex> in '{name}' for {}", context.display(ty))
        })?;
        distinct_axes(&[(name, &order.i64s().collect::<Dims>())], rank)?;
    }
    Ok(())
}

fn aliases_fit(op: CustomCall<'_>) -> Result<(), OpError> {
    let context = op.context();
    let nth = |types: &[Type], index: i64| types.get(usize::try_from(index).ok()?).copied();
    let member = |outer: Option<Type>, path: &[i64]| {
        path.iter().try_fold(outer?, |ty, &index| match context.type_kind(ty) {
            TypeKind::Tuple(members) => nth(members, index),
            _ => None,
        })
    };
    let (operands, results) = (operand_types(*op)?, op.results().type_ids().collect::<Vec<_>>());
    for (position, alias) in op.output_operand_aliases().into_iter().flatten().enumerate() {
        let operand = member(nth(&operands, alias.operand_index), &alias.operand_tuple_indices);
        // Several results count as one tuple.
        let result = match (&results[..], &alias.output_tuple_indices[..]) {
            (&[only], path) => member(Some(only), path),
            (_, [first, path @ ..]) => member(nth(&results, *first), path),
            _ => None,
        };
        let (operand, result) =
            operand.zip(result).ok_or_else(|| op_error!("has an index out of range in alias {position}"))?;
        ensure!(
            operand == result,
            "cannot let {} share the memory of {}",
            context.display(result),
            context.display(operand)
        );
    }
    Ok(())
}

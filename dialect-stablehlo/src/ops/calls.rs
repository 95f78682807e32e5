//! Ops whose meaning is given elsewhere.

use ttir_ir::{kinds::*, ops};

use crate::kinds::*;

ops! {
    /// Builders of composites and custom calls.
    pub trait CallOps in "stablehlo";

    /// A named op that a compiler may know. It gives what a call of the function `decomposition` does.
    Composite = composite(inputs: variadic_any) -> (results: variadic_any) {
        composite_name as "name": Str, composite_attributes: Option<Dictionary>, decomposition: Symbol, version: I32 = 0,
    } [] => calls("decomposition"), variadic_regions("parts"), format("$name operands (` ` `(` $parts^ `)`)? attr-dict `:` functional-type(operands, results)");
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
    } [] => format("$call_target_name `(` $inputs `)` attr-dict `:` functional-type(operands, results)");
}

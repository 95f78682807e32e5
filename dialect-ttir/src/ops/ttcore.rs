//! The ops of `ttcore`, which occur around TTIR and TTNN.

use ttir_ir::dialects::ModuleOp;
use ttir_ir::kinds::{AnyAttr, Dictionary, I32, Si32, Str, Symbol, SymbolName, TypeAttr};
use ttir_ir::{OpError, OpRef, ResultType, Type, TypeKind, bail, ensure, op_error, ops};

use crate::ttcore::{DeviceDescription, Dict};

ops! {
    /// Builders of the `ttcore` dialect.
    pub trait TtcoreOps in "ttcore";

    /// Wraps the module whose functions run on the device.
    DeviceModule = device_module() -> () {}
        [ISOLATED_FROM_ABOVE | NO_REGION_ARGUMENTS | NO_TERMINATOR | SINGLE_BLOCK | SYMBOL_TABLE]
        => region("body"), check(holds_one_module), format("attr-dict-with-keyword $body");

    /// Wraps the module whose functions the compiler has moved to the host. The device's module declares them.
    CpuModule = cpu_module() -> () {}
        [ISOLATED_FROM_ABOVE | NO_REGION_ARGUMENTS | NO_TERMINATOR | SINGLE_BLOCK | SYMBOL_TABLE]
        => region("body"), check(holds_one_module), format("attr-dict-with-keyword $body");

    /// Describes the device for which the module is compiled. It changes no value.
    Device = device() -> () { sym_name: SymbolName, device_attr: DeviceDescription } []
        => format("$sym_name `=` stripped($device_attr) attr-dict");

    /// Gives its operands unchanged. A compiler may move no op across it.
    OptimizationBarrier = optimization_barrier(inputs: variadic) -> (results: variadic) {} []
        => infer(like_operands);

    /// A named operation that a device may implement directly. It means a call of `decomposition`.
    Composite = composite(inputs: variadic) -> (results: variadic) {
        composite_name: Str,
        decomposition: Symbol,
        composite_attributes: Option<Dictionary>,
    } [NON_CACHEABLE] => calls("decomposition");

    /// A call of `callee` whose results may be computed once and kept.
    LoadCached = load_cached(inputs: variadic) -> (results: variadic) { callee: Symbol } [PURE]
        => calls("callee"),
        format("`(` $callee `,` `[` $inputs `]` `)` attr-dict `:` functional-type(operands, results)");

    /// Declares a variable of `type` that all functions of the module can read.
    Global = global() -> () { sym_name: SymbolName, ty as "type": TypeAttr, index: Option<Si32> } []
        => format("$sym_name `=` $type (` ` `[` $index^ `]`)? attr-dict");

    /// The value of the variable that `ttcore.global` declares under `sym_name`.
    GetGlobal = get_global() -> (result: any) { sym_name: SymbolName } [PURE]
        => format("$sym_name attr-dict `:` type($result)");

    /// A tuple of its operands.
    Tuple = tuple(members: variadic_any) -> (result: any) {} [PURE]
        => infer(tuple_of_operands), format("$members attr-dict `:` type($result)");

    /// Member `index` of a tuple.
    GetTupleElement = get_tuple_element(operand: any) -> (result: any) { index: I32 } [PURE]
        => infer(member_type), format("$operand `[` $index `]` attr-dict `:` functional-type(operands, results)");

    /// The values that `dict` holds under `key`.
    GetKeyValue = get_key_value(dict: any<Dict>) -> (results: variadic_any) { key: AnyAttr } []
        => format("$dict `[` $key `]` attr-dict `:` functional-type(operands, results)");

    /// Makes `dict` hold `values` under `key`.
    SetKeyValue = set_key_value(dict: any<Dict>, values: variadic_any) -> () { key: AnyAttr } []
        => format("$dict `[` $key `]` `=` $values attr-dict `:` qualified(type($dict)) `,` type($values)");
}

impl<'m> DeviceModule<'m> {
    /// The module inside.
    pub fn inner(self) -> Option<ModuleOp<'m>> {
        module_inside(*self)
    }
}

impl<'m> CpuModule<'m> {
    /// The module inside.
    pub fn inner(self) -> Option<ModuleOp<'m>> {
        module_inside(*self)
    }
}

fn module_inside(op: OpRef<'_>) -> Option<ModuleOp<'_>> {
    op.body()?.first_op()?.cast()
}

fn tuple_of_operands(op: Tuple<'_>) -> Result<ResultType, OpError> {
    Ok(ResultType::Tuple(op.members().type_ids().collect()))
}

fn member_type(op: GetTupleElement<'_>) -> Result<Type, OpError> {
    let (ty, index) = (op.operand().type_id(), op.index());
    let TypeKind::Tuple(members) = op.context().type_kind(ty) else {
        bail!("needs a tuple, but has {}", op.context().display(ty));
    };
    let member = usize::try_from(index).ok().and_then(|index| members.get(index).copied());
    member.ok_or_else(|| op_error!("cannot take member {index} of {}", members.len()))
}

fn like_operands(op: OptimizationBarrier<'_>) -> Result<Vec<Type>, OpError> {
    Ok(op.operands().type_ids().collect())
}

fn holds_one_module(op: OpRef<'_>) -> Result<(), OpError> {
    ensure!(
        module_inside(op).is_some_and(|inner| inner.next().is_none()),
        "must hold one 'builtin.module' and no more"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use ttir_ir::text::{ParseOptions, parse_module};
    use ttir_ir::{Diagnostic, InsertPoint, Module, OpBuilder};

    use super::TtcoreOps;

    const NESTED: &str = r#"module {
  ttcore.device_module {
    builtin.module {
      ttcore.device @one = <workerGrid = #ttcore.grid<2x2>, l1Map = (d0)[s0] -> (d0 + s0), dramMap = (d0) -> (d0), meshShape = , chipIds = [0]>
      ttcore.device @two = <workerGrid = #ttcore.grid<2x2>, dramGrid = #ttcore.grid<1x4>, l1Map = (d0) -> (d0), dramMap = (d0) -> (d0), meshShape = 1x2, chipIds = [0, 1], meshTopology = [linear, ring]>
      ttcore.global @state = tensor<2xf32> [1]
      func.func private @h(%arg0: !ttcore.dict) {
        %0 = ttcore.get_global @state : tensor<2xf32>
        %1 = ttcore.tuple %0, %0 : tuple<tensor<2xf32>, tensor<2xf32>>
        %2 = ttcore.get_tuple_element %1[1] : (tuple<tensor<2xf32>, tensor<2xf32>>) -> tensor<2xf32>
        ttcore.set_key_value %arg0["a"] = %2 : !ttcore.dict, tensor<2xf32>
        %3 = ttcore.get_key_value %arg0["a"] : (!ttcore.dict) -> tensor<2xf32>
        return
      }
      func.func private @g(%arg0: tensor<2xf32>) -> tensor<2xf32> {
        return %arg0 : tensor<2xf32>
      }
      func.func @f(%arg0: index) -> tensor<2xf32> {
        %0 = tensor.empty() : tensor<2xf32>
        %1 = tensor.empty(%arg0) : tensor<?xf32>
        %2 = ttcore.load_cached(@g, [%0]) : (tensor<2xf32>) -> tensor<2xf32>
        %3 = "ttcore.composite"(%2) <{composite_name = "id", decomposition = @g}> : (tensor<2xf32>) -> tensor<2xf32>
        %4 = "ttcore.optimization_barrier"(%3) : (tensor<2xf32>) -> tensor<2xf32>
        return %4 : tensor<2xf32>
      }
    }
  }
  ttcore.cpu_module {
    builtin.module {
    }
  }
}
"#;

    fn read(text: &str) -> Result<Module, Diagnostic> {
        let module = parse_module(&crate::registry(), text, &ParseOptions::default())?;
        module.verify().map(|()| module)
    }

    #[test]
    fn custom_forms_print_as_they_are_read() {
        assert_eq!(read(NESTED).unwrap().to_string(), NESTED);
    }

    #[test]
    fn results_are_inferred_from_the_function() {
        let mut module = read(NESTED).unwrap();
        let end = module.root().walk().filter(|op| op.name() == "func.return").last().unwrap();
        let (x, point) = (end.operand(0).id(), InsertPoint::Before(end.id()));
        let mut b = OpBuilder::new(&mut module, point);
        let results = [b.load_cached(&[x], "g").unwrap(), b.composite(&[x], "id", "g").unwrap()];
        assert_eq!(results.map(|values| values.len()), [1, 1]);
        module.verify().unwrap();
    }

    #[test]
    fn broken_ops_are_refused() {
        let cases = [
            ("(@g, [", "(@i, [", "'ttcore.load_cached' op refers to '@i'"),
            ("%1[1]", "%1[2]", "'ttcore.get_tuple_element' op cannot take member 2 of 2"),
            (
                "decomposition = @g",
                "decomposition = @f",
                "'ttcore.composite' op has tensor<2xf32> for operand 0",
            ),
            ("empty(%arg0)", "empty()", "'tensor.empty' op needs a size for each dynamic dimension"),
            (
                "builtin.module {",
                "builtin.module {} builtin.module {",
                "'ttcore.device_module' op must hold one",
            ),
        ];
        for (good, bad, expected) in cases {
            let message = read(&NESTED.replace(good, bad)).unwrap_err().message;
            assert!(message.starts_with(expected), "{message}");
        }
    }

    #[test]
    fn an_error_gives_the_place_in_the_text_and_notes_the_location() {
        let error = read("\nttcore.load_cached(@g, []) : () -> () loc(\"step.3\")").unwrap_err();
        assert_eq!(error.position.map(|position| position.line), Some(2));
        assert_eq!(error.notes[0].message, "the op is at loc(\"step.3\")");
    }
}

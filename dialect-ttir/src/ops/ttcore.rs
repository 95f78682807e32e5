//! The ops of `ttcore` that occur around TTIR.

use ttir_ir::dialects::ModuleOp;
use ttir_ir::kinds::{Dictionary, Str, Symbol, SymbolName};
use ttir_ir::{OpError, Type, ensure, ops};

use crate::ttcore::DeviceDescription;

ops! {
    /// Builders of the `ttcore` dialect.
    pub trait TtcoreOps in "ttcore";

    /// Wraps the module whose functions run on the device.
    DeviceModule = device_module() -> () {}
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
}

impl<'m> DeviceModule<'m> {
    /// The module inside.
    pub(crate) fn inner(self) -> Option<ModuleOp<'m>> {
        self.body()?.first_op()?.cast()
    }
}

fn like_operands(op: OptimizationBarrier<'_>) -> Result<Vec<Type>, OpError> {
    Ok(op.operands().type_ids().collect())
}

fn holds_one_module(op: DeviceModule<'_>) -> Result<(), OpError> {
    ensure!(
        op.inner().is_some_and(|inner| inner.next().is_none()),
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
      ttcore.device @two = <workerGrid = #ttcore.grid<2x2>, dramGrid = #ttcore.grid<1x4>, l1Map = (d0) -> (d0), dramMap = (d0) -> (d0), meshShape = 1x2, chipIds = [0, 1]>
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
        let end = module.root().walk().last().unwrap();
        let (x, point) = (end.operand(0).id(), InsertPoint::Before(end.id()));
        let mut b = OpBuilder::new(&mut module, point);
        let results = [b.load_cached(&[x], "g").unwrap(), b.composite(&[x], "id", "g").unwrap()];
        assert_eq!(results.map(|values| values.len()), [1, 1]);
        module.verify().unwrap();
    }

    #[test]
    fn broken_ops_are_refused() {
        let cases = [
            ("(@g, [", "(@h, [", "'ttcore.load_cached' op refers to '@h'"),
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

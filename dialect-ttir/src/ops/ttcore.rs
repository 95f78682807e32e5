//! The ops of `ttcore` that occur around TTIR.

use ttir_ir::dialects::{ModuleOp, check_call};
use ttir_ir::kinds::{Dictionary, Str, Symbol};
use ttir_ir::{OpError, OpRef, SymbolTables, View, ensure, ops};

ops! {
    /// Builders of the `ttcore` dialect.
    pub trait TtcoreOps in "ttcore";

    /// Wraps the module whose functions run on the device.
    DeviceModule = device_module() -> () {}
        [ISOLATED_FROM_ABOVE | NO_REGION_ARGUMENTS | NO_TERMINATOR | SINGLE_BLOCK | SYMBOL_TABLE]
        => regions(1), check(holds_one_module);

    /// A named operation that a device may implement directly. It means a call of `decomposition`.
    Composite = composite(inputs: variadic) -> (results: variadic) {
        composite_name: Str,
        decomposition: Symbol,
        composite_attributes: Option<Dictionary>,
    } [NON_CACHEABLE] => check_symbols(matches_decomposition);

    /// A call of `callee` whose results may be computed once and kept.
    LoadCached = load_cached(inputs: variadic) -> (results: variadic) { callee: Symbol } [PURE]
        => check_symbols(matches_callee);
}

impl<'m> DeviceModule<'m> {
    /// The module inside.
    pub fn inner(self) -> Option<ModuleOp<'m>> {
        self.body()?.first_op()?.cast()
    }
}

fn holds_one_module(op: DeviceModule<'_>) -> Result<(), OpError> {
    ensure!(
        op.inner().is_some_and(|inner| inner.next().is_none()),
        "must hold one 'builtin.module' and no more"
    );
    Ok(())
}

fn matches_decomposition(op: OpRef<'_>, symbols: &mut SymbolTables) -> Result<(), OpError> {
    check_call(op, Composite::wrap(op).decomposition(), symbols)
}

fn matches_callee(op: OpRef<'_>, symbols: &mut SymbolTables) -> Result<(), OpError> {
    check_call(op, LoadCached::wrap(op).callee(), symbols)
}

//! The function that an op runs, and how the op's operands become its arguments.

use ttir_dialect::ops::{CpuModule, DeviceModule};
use ttir_ir::dialects::Func;
use ttir_ir::{OpRef, View};
use ttir_ttnn::ops::{BeginTraceCapture, CaptureOrExecuteTrace, D2mSubgraph};

/// The function that an op runs. Unlike [`OpRef::callee`], it finds the body of a function that was hoisted to
/// the CPU, and the function that a trace records.
#[derive(Clone, Copy)]
pub struct Callee<'m> {
    function: Func<'m>,
    /// The number of leading operands that are no arguments.
    skipped: usize,
    /// The first of the arguments that no operand gives, and how many there are. The function writes the op's
    /// results to them.
    slots: (usize, usize),
}

impl<'m> Callee<'m> {
    /// That of `op`, if it runs one.
    pub fn of(op: OpRef<'m>) -> Option<Self> {
        if let Some(trace) = op.cast() {
            return Self::traced(trace);
        }
        let function = match op.cast::<D2mSubgraph<'_>>() {
            Some(subgraph) => op.lookup_symbol(subgraph.d2m_func())?.cast()?,
            None => op.callee()?,
        };
        Some(Self { function: hoisted(function).unwrap_or(function), skipped: 0, slots: (0, 0) })
    }

    /// A replay runs what was called during the capture, on the op's inputs, its outputs and its semaphores.
    fn traced(op: CaptureOrExecuteTrace<'m>) -> Option<Self> {
        let capture = op.lookup_symbol(op.capture_callee())?.body()?.ops();
        let function = capture.skip_while(|op| !op.is::<BeginTraceCapture<'_>>()).find_map(OpRef::callee)?;
        let slots = function.input_types().len().checked_sub(op.operands().len() - 1)?;
        Some(Self { function, skipped: 1, slots: (op.inputs().len(), slots) })
    }

    /// The function.
    pub fn function(self) -> Func<'m> {
        self.function
    }

    /// The position of the operand that becomes the argument at `index`, if any does.
    pub fn operand_of(self, index: usize) -> Option<usize> {
        let (first, count) = self.slots;
        match index.checked_sub(first) {
            None => Some(index + self.skipped),
            Some(beyond) => (beyond >= count).then(|| index - count + self.skipped),
        }
    }

    /// The position of the argument that the operand at `index` becomes, if it is passed.
    pub fn argument_of(self, index: usize) -> Option<usize> {
        let (passed, (first, count)) = (index.checked_sub(self.skipped)?, self.slots);
        Some(if passed < first { passed } else { passed + count })
    }
}

/// The body that the CPU's module has for a declaration in the device's.
fn hoisted(declaration: Func<'_>) -> Option<Func<'_>> {
    let device = declaration.enclosing::<DeviceModule<'_>>().filter(|_| declaration.op().body().is_none())?;
    let cpu = device.block()?.ops().find_map(|op| op.cast::<CpuModule<'_>>())?.inner()?;
    // Older compilers give the declaration a name of its own.
    let name = declaration.sym_name();
    cpu.lookup_symbol(name).or_else(|| cpu.lookup_symbol(name.strip_suffix("_decl")?))?.cast()
}

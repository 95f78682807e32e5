//! One kernel, run on a backend and on the reference.

use std::fmt;

use ttir_tensor::{DType, Number, Storage};

use super::values;
use crate::kernel::draft::Draft;
use crate::kernel::{Attention, Kernel, Matmul, Scatter, Store};
use crate::{Backend, BackendError, Buffer, Reference};

/// The cases that a backend got wrong. It prints a line for each fault, through `unwrap` too.
pub struct Failures(Vec<String>);

impl fmt::Display for Failures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the backend differs from the reference:")?;
        self.0.iter().try_for_each(|failure| write!(f, "\n  {failure}"))
    }
}

impl fmt::Debug for Failures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failures {}

/// How far a float may lie from the reference: the sum of both parts.
#[derive(Clone, Copy, Default)]
pub(super) struct Tolerance {
    /// In units of the output type's machine epsilon, relative to the expected value.
    pub(super) ulps: f64,
    pub(super) absolute: f64,
}

impl Tolerance {
    pub(super) fn ulps(ulps: f64) -> Self {
        Self { ulps, absolute: 0.0 }
    }

    fn admits(self, dtype: DType, found: Number, expected: Number) -> bool {
        let (epsilon, smallest) = match dtype {
            DType::F16 => (2f64.powi(-10), 0.0),
            DType::BF16 => (2f64.powi(-7), f32::MIN_POSITIVE.into()),
            DType::F32 => (f32::EPSILON.into(), f32::MIN_POSITIVE.into()),
            DType::F64 => (f64::EPSILON, f64::MIN_POSITIVE),
            _ => return found == expected,
        };
        let (found, expected) = (found.to_f64(), expected.to_f64());
        if !expected.is_finite() {
            return found == expected || (found.is_nan() && expected.is_nan());
        }
        let flushed = if expected.abs() < smallest { smallest } else { 0.0 };
        (found - expected).abs() <= self.ulps * epsilon * expected.abs() + self.absolute + flushed
    }
}

/// One of the equal parts of a case's output.
pub(super) struct Section {
    pub(super) name: String,
    pub(super) tolerance: Tolerance,
}

/// A kernel over host buffers, and how to judge its output.
pub(crate) struct Case {
    pub(super) name: String,
    pub(super) kernel: Kernel,
    pub(super) sections: Vec<Section>,
    /// Buffers that hold the operands of each element of a section, for messages.
    pub(super) operands: Vec<Buffer>,
}

impl Case {
    /// A case whose output must be exact.
    pub(crate) fn new(name: impl Into<String>, kernel: Kernel) -> Self {
        let whole = Section { name: "output".into(), tolerance: Tolerance::default() };
        Self { name: name.into(), kernel, sections: vec![whole], operands: Vec::new() }
    }

    pub(super) fn within(mut self, tolerance: Tolerance) -> Self {
        self.sections[0].tolerance = tolerance;
        self
    }

    fn uses_f64(&self) -> bool {
        let mut kernel = self.kernel.clone();
        kernel.output().0 == DType::F64
            || buffers(&mut kernel).iter().any(|buffer| buffer.dtype() == DType::F64)
            || match &kernel {
                Kernel::Map(map) => map.program.nodes.iter().any(|node| node.scalar.dtype() == DType::F64),
                _ => false,
            }
    }

    fn faults(&self, backend: &dyn Backend) -> Result<Vec<String>, BackendError> {
        let expected = Reference.download(&Reference.run(self.kernel.clone())?)?;
        let mut faults = Vec::new();
        let mut kernel = self.kernel.clone();
        upload(backend, &mut kernel)?;
        if let Some(target) = target(&mut kernel) {
            let (shared, before) = (target.clone(), Storage::copied(backend.download(target)?.bytes())?);
            let mut unshared = kernel.clone();
            *self::target(&mut unshared).expect("the kind is the same") = copy(backend, &shared)?;
            faults.extend(self.compare(&backend.download(&backend.run(unshared)?)?, &expected));
            backend.run(kernel.clone())?;
            if backend.download(&shared)?.bytes() != before.bytes() {
                faults.push("a shared target was written to".into());
            }
        }
        faults.extend(self.compare(&backend.download(&backend.run(kernel)?)?, &expected));
        faults.dedup();
        Ok(faults)
    }

    fn compare(&self, found: &Storage, expected: &Storage) -> Vec<String> {
        let (found, expected) = (found.bytes(), expected.bytes());
        if found.len() != expected.len() {
            return vec![format!("{} bytes, expected {}", found.len(), expected.len())];
        }
        let (dtype, len) = self.kernel.output();
        let len = len / self.sections.len();
        let fault = |(section, Section { name, tolerance }): (usize, &Section)| {
            let pair = |at| [found, expected].map(|bytes| Number::read(dtype, bytes, section * len + at));
            let mut wrong = (0..len).filter(|&at| {
                let [found, expected] = pair(at);
                match self.kernel {
                    Kernel::Matmul(Matmul { unit: Some(_), .. }) => {
                        found.to_bits(dtype) != expected.to_bits(dtype)
                    }
                    _ => !tolerance.admits(dtype, found, expected),
                }
            });
            let shown: Vec<_> = wrong.by_ref().take(3).map(|at| self.describe(at, pair(at))).collect();
            let count = shown.len() + wrong.count();
            (count > 0).then(|| format!("{name}: {count} of {len} differ: {}", shown.join("; ")))
        };
        self.sections.iter().enumerate().filter_map(fault).collect()
    }

    fn describe(&self, at: usize, [found, expected]: [Number; 2]) -> String {
        let operand = |buffer: &Buffer| Number::read(buffer.dtype(), values::bytes(buffer), at).to_string();
        let operands: Vec<_> = self.operands.iter().map(operand).collect();
        let place =
            if operands.is_empty() { format!("[{at}]") } else { format!("({})", operands.join(", ")) };
        format!("{place} is {found}, expected {expected}")
    }
}

/// Runs each case on `backend` and on the reference.
pub(crate) fn check(backend: &dyn Backend, cases: impl IntoIterator<Item = Case>) -> Result<(), Failures> {
    let mut failures = Vec::new();
    for case in cases.into_iter().filter(|case| backend.supports_f64() || !case.uses_f64()) {
        let faults = case.faults(backend).unwrap_or_else(|error| vec![error.to_string()]);
        failures.extend(faults.iter().map(|fault| format!("{}: {fault}", case.name)));
    }
    if failures.is_empty() { Ok(()) } else { Err(Failures(failures)) }
}

fn target(kernel: &mut Kernel) -> Option<&mut Buffer> {
    match kernel {
        Kernel::Store(Store { target, .. }) | Kernel::Scatter(Scatter { target, .. }) => Some(target),
        _ => None,
    }
}

fn buffers(kernel: &mut Kernel) -> Vec<&mut Buffer> {
    match kernel {
        Kernel::Map(map) => map.program.inputs.iter_mut().collect(),
        Kernel::Reduce(reduce) => reduce.program.inputs.iter_mut().collect(),
        Kernel::Store(Store { program, target, .. }) | Kernel::Scatter(Scatter { program, target, .. }) => {
            program.inputs.iter_mut().chain([target]).collect()
        }
        Kernel::Rows(rows) => rows.program.inputs.iter_mut().collect(),
        Kernel::Attention(attention) => {
            let Attention { query, key, value, mask, visible, sink, .. } = &mut **attention;
            let views = [query, key, value].into_iter().chain([mask, visible, sink].into_iter().flatten());
            views.map(|view| &mut view.buffer).collect()
        }
        Kernel::Scan(scan) => vec![&mut scan.input],
        Kernel::Sort(sort) => vec![&mut sort.input],
        Kernel::Matmul(matmul) => vec![&mut matmul.a.buffer, &mut matmul.b.buffer],
        Kernel::Conv(conv) => vec![&mut conv.input.buffer, &mut conv.weight.buffer],
    }
}

/// Moves a kernel's buffers to `backend`. One that is named twice stays one buffer.
fn upload(backend: &dyn Backend, kernel: &mut Kernel) -> Result<(), BackendError> {
    let mut moved: Vec<(Buffer, Buffer)> = Vec::new();
    for buffer in buffers(kernel) {
        let there = match moved.iter().find(|(host, _)| host.is(buffer)) {
            Some((_, there)) => there.clone(),
            None => backend.upload(buffer.dtype(), buffer.memory()?)?,
        };
        moved.push((std::mem::replace(buffer, there.clone()), there));
    }
    Ok(())
}

/// A copy that nothing shares.
fn copy(backend: &dyn Backend, buffer: &Buffer) -> Result<Buffer, BackendError> {
    backend.run(Draft::loading(buffer, 0, &[1]).map(&[buffer.len()], buffer.dtype()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_element_is_named() {
        let [found, expected] =
            [[1.0, f64::NAN, 3.0], [1.0, f64::NAN, 2.5]].map(|elements| values::buffer(DType::F32, elements));
        let case = Case::new("copy", Draft::loading(&expected, 0, &[1]).map(&[3], DType::F32));
        let faults = case.compare(found.memory().unwrap(), expected.memory().unwrap());
        assert_eq!(faults, ["output: 1 of 3 differ: [2] is 3.0, expected 2.5"]);
    }
}

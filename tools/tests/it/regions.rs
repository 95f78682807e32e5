//! Which kernels the regions of StableHLO's examples run on.

use std::sync::{Arc, Mutex};

use ttir_golden::kernel::{Kernel, Reduction};
use ttir_golden::{
    Backend, BackendError, Buffer, Cpu, DType, Entry, Evaluator, Scalar, Storage, generate_arguments,
};

use crate::support::{load, repository};

/// Runs on the CPU, and notes each kernel that does more than map elements.
#[derive(Default)]
struct Recorder(Mutex<Vec<&'static str>>);

impl Backend for Recorder {
    fn name(&self) -> &str {
        "recorder"
    }

    fn precision(&self) -> Scalar {
        Cpu.precision()
    }

    fn upload(&self, dtype: DType, elements: &Storage) -> Result<Buffer, BackendError> {
        Cpu.upload(dtype, elements)
    }

    fn download(&self, buffer: &Buffer) -> Result<Storage, BackendError> {
        Cpu.download(buffer)
    }

    fn allocate(&self, dtype: DType, len: usize) -> Result<Buffer, BackendError> {
        Cpu.allocate(dtype, len)
    }

    fn run(&self, kernel: Kernel) -> Result<Buffer, BackendError> {
        self.0.lock().unwrap().extend(match &kernel {
            Kernel::Reduce(reduce) if reduce.reduction == Reduction::ArgMax => Some("argmax"),
            Kernel::Reduce(_) => Some("reduce"),
            Kernel::Scan(_) => Some("scan"),
            Kernel::Sort(_) => Some("sort"),
            Kernel::Scatter(_) => Some("scatter"),
            _ => None,
        });
        Cpu.run(kernel)
    }
}

#[test]
fn common_regions_reach_their_kernels() {
    let cases: [(&str, &str, &[&str]); 10] = [
        ("reduce", "sum", &["reduce"]),
        ("reduce", "argmax", &["argmax"]),
        ("reduce", "argmin", &["argmax"]),
        ("reduce", "last_maximum", &[]),
        ("reduce_window", "max_pool", &["reduce"]),
        ("reduce_window", "cumsum", &["scan"]),
        ("scatter", "add", &["scatter"]),
        ("sort", "total", &["sort"]),
        ("sort", "two_keys", &["sort", "sort"]),
        ("sort", "by_difference", &[]),
    ];
    for (op, name, kernels) in cases {
        let text = std::fs::read_to_string(repository(&format!("examples/ops/stablehlo/{op}.mlir"))).unwrap();
        let (module, recorder) = (load(op, &text).unwrap(), Arc::new(Recorder::default()));
        let function = Entry::all(&module).iter().find(|entry| entry.name() == name).unwrap().function();
        Evaluator::new(recorder.clone()).run(function, generate_arguments(function, 0).unwrap()).unwrap();
        assert_eq!(*recorder.0.lock().unwrap(), kernels, "{op} @{name}");
    }
}

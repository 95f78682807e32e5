//! Commands on a real adapter that fails in the middle of the job.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ttir_golden::kernel::Kernel;
use ttir_golden::{Backend, BackendError, Buffer, DType, Storage};
use ttir_wgpu::Gpu;

use super::*;
use crate::Runner;

/// Each cumulative sum is a kernel of its own.
const MODEL: &str = r#"!t = tensor<8xf32>
func.func @f(%x: !t) -> !t {
  %0 = "ttir.cumsum"(%x) <{dim = 0 : i64}> : (!t) -> !t
  %1 = "ttir.cumsum"(%0) <{dim = 0 : i64}> : (!t) -> !t
  %2 = "ttir.cumsum"(%1) <{dim = 0 : i64}> : (!t) -> !t
  return %2 : !t
}"#;

type Fault = fn(&Gpu) -> Result<(), BackendError>;

/// Each way to fail, and what is said of it.
const FAULTS: [(Fault, &str); 2] =
    [(lose, "the GPU was lost"), (|gpu| gpu.allocate(DType::U8, usize::MAX).map(drop), "cannot allocate")];

fn lose(gpu: &Gpu) -> Result<(), BackendError> {
    gpu.close();
    Ok(())
}

/// A GPU that meets `fault` at its third kernel.
struct Failing {
    gpu: Gpu,
    kernels: AtomicUsize,
    fault: Fault,
}

impl Failing {
    fn open(fault: Fault) -> Option<Arc<Self>> {
        let gpu = Gpu::open().inspect_err(|error| {
            assert!(std::env::var("TTIR_REQUIRE_GPU").as_deref() != Ok("1"), "{error}");
            notice(format_args!("skipped: {error}"));
        });
        Some(Arc::new(Self { gpu: gpu.ok()?, kernels: AtomicUsize::new(0), fault }))
    }

    fn has_failed(&self) -> bool {
        self.kernels.load(Ordering::Relaxed) > 2
    }
}

impl Backend for Failing {
    fn name(&self) -> &str {
        self.gpu.name()
    }

    fn supports_f64(&self) -> bool {
        false
    }

    fn upload(&self, dtype: DType, elements: &Storage) -> Result<Buffer, BackendError> {
        self.gpu.upload(dtype, elements)
    }

    fn download(&self, buffer: &Buffer) -> Result<Storage, BackendError> {
        self.gpu.download(buffer)
    }

    fn allocate(&self, dtype: DType, len: usize) -> Result<Buffer, BackendError> {
        self.gpu.allocate(dtype, len)
    }

    fn run(&self, kernel: Kernel) -> Result<Buffer, BackendError> {
        if self.kernels.fetch_add(1, Ordering::Relaxed) == 2 {
            (self.fault)(&self.gpu)?;
        }
        self.gpu.run(kernel)
    }
}

/// Runs `line` in a new folder, which `{}` stands for, and gives the bytes of `output`.
fn run(line: &[&str], output: &str, runner: Runner) -> Result<Vec<u8>, String> {
    let folder = tempfile::tempdir().unwrap();
    let in_folder = |word: &&str| word.replace("{}", folder.path().to_str().unwrap());
    let module = in_folder(&"{}/m.mlir");
    std::fs::write(&module, MODEL).unwrap();
    let cli = Cli::parse_from(["ttir", "--backend=gpu"].iter().chain(line).map(in_folder).chain([module]));
    let options = cli.flags.options();
    options.runner.get_or_init(|| Ok(runner));
    let status = cli.dispatch(&options, &ttir_golden::registry(), &ttir_dialect::passes(), &mut Vec::new());
    let bytes = std::fs::read(folder.path().join(output)).ok();
    assert_eq!(bytes.is_some(), status.is_ok(), "{line:?}");
    status.map(|_| bytes.unwrap()).map_err(|failure| failure.to_string())
}

const COMMANDS: &[(&[&str], &str)] = &[
    (&["run", "--all-values", "-o", "{}/out"], "out"),
    (&["split", "-o", "{}"], "0002-cumsum.safetensors"),
    #[cfg(unix)]
    (&["reduce", "-o", "{}/out", "--pass-command", "sed s/cumsum/cumprod/"], "out"),
];

#[test]
fn a_job_that_the_gpu_fails_gives_the_cpu_s_bytes_or_an_error_that_says_why() {
    for (line, output) in COMMANDS {
        let expected = run(line, output, Runner::new(Arc::new(ttir_golden::Cpu))).unwrap();
        for (fault, why) in FAULTS {
            let (Some(first), Some(only)) = (Failing::open(fault), Failing::open(fault)) else { return };
            assert_eq!(run(line, output, Runner::with_fallback(first.clone())), Ok(expected.clone()));
            assert!(first.has_failed());
            let error = run(line, output, Runner::new(only)).unwrap_err();
            assert!(error.contains(why), "{line:?}: {error}");
        }
    }
}

#[test]
fn falling_back_is_announced_even_if_the_job_hides_the_fault() {
    let Some(gpu) = Failing::open(lose) else { return };
    let (runner, mut notices) = (Runner::with_fallback(gpu.clone()), Vec::new());
    let job = |backend: Arc<dyn Backend>| {
        _ = backend.allocate(DType::F32, 1);
        backend.name().to_owned()
    };
    assert_eq!(runner.run(job, |why| notices.push(why.to_owned())), "gpu");
    gpu.gpu.close();
    assert_eq!(runner.run(job, |why| notices.push(why.to_owned())), "cpu");
    assert!(matches!(&notices[..], [only] if only.contains("with the CPU") && only.contains("lost")));
}

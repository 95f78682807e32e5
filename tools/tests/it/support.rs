//! What several tests need.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use ttir_golden::{Backend, Cpu, DType, Reference, Tensor};
use ttir_ir::text::{ParseOptions, parse_module};
use ttir_ir::{Module, Registry};
use ttir_wgpu::Gpu;

pub(crate) static REGISTRY: LazyLock<Registry> = LazyLock::new(ttir_golden::registry);

/// The GPU is left out, with a notice, where there is no adapter and `TTIR_REQUIRE_GPU` is not 1.
pub(crate) static GPU: LazyLock<Option<Arc<dyn Backend>>> = LazyLock::new(|| match Gpu::open() {
    Ok(gpu) => Some(Arc::new(gpu)),
    Err(error) => {
        assert!(std::env::var("TTIR_REQUIRE_GPU").as_deref() != Ok("1"), "no GPU: {error}");
        eprintln!("skipping the GPU: {error}");
        None
    }
});

/// The reference backend, and then the others.
pub(crate) fn backends() -> Vec<Arc<dyn Backend>> {
    [Arc::new(Reference) as Arc<dyn Backend>, Arc::new(Cpu)].into_iter().chain(GPU.clone()).collect()
}

/// A path from the root of the repository.
pub(crate) fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// Parses and verifies `text`.
pub(crate) fn load(name: &str, text: &str) -> Result<Module, String> {
    let module = parse_module(&REGISTRY, text, &ParseOptions::new(name));
    module
        .and_then(|module| module.verify().map(|()| module))
        .map_err(|error| error.render(name, text.as_bytes()))
}

/// Integers must be equal. A float may be off by about one rounding of its type, or by as much for `f32`
/// as five digits written by hand are, of its own size or of a tenth of the largest element.
pub(crate) fn close(actual: &Tensor, expected: &Tensor) -> Result<(), String> {
    let tolerance = match expected.dtype() {
        DType::BF16 => 2f64.powi(-7),
        DType::F16 => 2f64.powi(-10),
        _ => 2e-5,
    };
    let (got, want) = (actual.to_f64_vec(), expected.to_f64_vec());
    let floor =
        want.iter().filter(|value| value.is_finite()).fold(0.0, |floor, value| value.abs().max(floor)) / 10.0;
    let is_near = |(&got, &want): (&f64, &f64)| {
        got == want
            || got.is_nan() && want.is_nan()
            || want.is_finite() && (got - want).abs() <= tolerance * want.abs().max(floor)
    };
    let is_alike = (actual.dtype(), actual.shape()) == (expected.dtype(), expected.shape());
    match actual == expected || is_alike && expected.dtype().is_float() && got.iter().zip(&want).all(is_near)
    {
        true => Ok(()),
        false => Err(format!(
            "got {}{:?} {got:?}, expected {}{:?} {want:?}",
            actual.dtype(),
            actual.shape(),
            expected.dtype(),
            expected.shape()
        )),
    }
}

/// [`close`] for each device, where one tensor stands for all.
pub(crate) fn close_on_each_device(actual: &[Tensor], expected: &[Tensor]) -> Result<(), String> {
    (0..actual.len().max(expected.len())).try_for_each(|device| {
        close(&actual[device % actual.len()], &expected[device % expected.len()])
            .map_err(|why| format!("device {device}: {why}"))
    })
}

/// `ttir` in `folder`, for arguments that may hold spaces.
pub(crate) fn ttir_in(folder: &Path) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_ttir"));
    command.current_dir(folder);
    command
}

/// What a run of `ttir` left behind.
#[derive(Debug)]
pub(crate) struct Finished {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Finished {
    pub(crate) fn of(command: &mut std::process::Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }
}

/// Runs `ttir` in `folder`, with `arguments` split at spaces.
pub(crate) fn ttir(folder: &Path, arguments: &str) -> Finished {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_ttir"));
    Finished::of(command.current_dir(folder).args(arguments.split_whitespace()))
}

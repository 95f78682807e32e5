//! What the fuzz targets share.

pub mod files;
pub mod modules;
pub mod mutate;
pub mod refit;

use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};

use libfuzzer_sys::Corpus;
use ttir_ir::Registry;
use ttir_ir::pass::Passes;

/// Every op, with its semantics.
pub static REGISTRY: LazyLock<Registry> = LazyLock::new(ttir_golden::registry);

/// Every pass.
pub static PASSES: LazyLock<Passes> = LazyLock::new(ttir_dialect::passes);

/// Defines a fuzz target that calls `$check` with each input. With `tokens`, that percentage of the
/// changes come from [`mutate::mutate`].
#[macro_export]
macro_rules! target {
    ($check:expr $(, tokens = $percent:literal)?) => {
        libfuzzer_sys::fuzz_target!(|input: &[u8]| -> libfuzzer_sys::Corpus {
            $crate::guarded(input, || $check(input))
        });
        $(libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            $crate::mutate::mutate(data, size, max_size, seed, $percent)
        });)?
    };
}

/// The kind and the message of an input's first panic, even one that the product catches.
static PANIC: Mutex<Option<(String, String)>> = Mutex::new(None);

/// Runs a target on one thread. If `TTIR_FUZZ_PANICS` names a folder, a panic does not end the process:
/// the folder gets the shortest input and the message for each kind of panic.
pub fn guarded<T: Into<Corpus>>(input: &[u8], target: impl FnOnce() -> T) -> Corpus {
    static FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
        rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
        std::env::var_os("TTIR_FUZZ_PANICS").map(PathBuf::from).inspect(|_| panic::set_hook(Box::new(note)))
    });
    let Some(folder) = &*FOLDER else { return target().into() };
    let outcome = panic::catch_unwind(AssertUnwindSafe(target));
    match PANIC.lock().unwrap().take() {
        Some((kind, message)) => save(&folder.join(kind.trim_start_matches('-')), input, &message),
        None => outcome.map_or(Corpus::Reject, Into::into),
    }
}

fn note(info: &panic::PanicHookInfo<'_>) {
    let place = info.location().map(ToString::to_string).unwrap_or_default();
    let words = info.payload_as_str().unwrap_or_default().chars().filter(char::is_ascii_alphabetic).take(40);
    let kind = place.replace(|c: char| !c.is_alphanumeric(), "-") + &words.collect::<String>();
    PANIC.lock().unwrap().get_or_insert((kind, info.to_string()));
}

fn save(path: &Path, input: &[u8], message: &str) -> Corpus {
    if !path.metadata().is_ok_and(|known| known.len() <= input.len() as u64) {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path.with_extension("txt"), message).unwrap();
        std::fs::write(path, input).unwrap();
    }
    Corpus::Reject
}

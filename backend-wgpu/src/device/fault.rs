//! Turns wgpu's three ways of failing, which are callbacks, error scopes and panics, into values.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Once, OnceLock};

pub(super) const LOST: &str = "the GPU was lost: its driver was reset, or it was removed or closed";

/// Replaces wgpu's handler of errors, which panics. The result receives the first fault.
pub(super) fn watch(device: &wgpu::Device) -> Arc<OnceLock<String>> {
    let fault = Arc::new(OnceLock::new());
    let (on_error, on_loss) = (fault.clone(), fault.clone());
    device.on_uncaptured_error(Arc::new(move |error| {
        on_error.get_or_init(|| match error {
            wgpu::Error::OutOfMemory { .. } => "the GPU is out of memory".into(),
            error => format!("the GPU reported an error: {error}"),
        });
    }));
    device.set_device_lost_callback(move |_, cause| {
        let is_bare = cause.is_empty() || cause.contains("lost");
        on_loss.get_or_init(|| if is_bare { LOST.into() } else { format!("the GPU was lost: {cause}") });
    });
    fault
}

/// Runs `job`, and turns any error that it causes into a result instead of a fault.
pub(super) fn catching<T>(device: &wgpu::Device, job: impl FnOnce() -> T) -> Result<T, wgpu::Error> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let scopes = [Validation, Internal, OutOfMemory].map(|filter| device.push_error_scope(filter));
    let result = job();
    let errors: Vec<_> =
        scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
    errors.into_iter().next().map_or(Ok(result), Err)
}

/// Runs `job`, and gives `None` if it panics, without the usual text on stderr. Only a panic hook can
/// hold that back; this one passes all other panics on to the hook that was there before.
pub(super) fn without_panic<T>(job: impl FnOnce() -> T) -> Option<T> {
    static HOOK: Once = Once::new();
    thread_local!(static IS_EXPECTED: Cell<bool> = const { Cell::new(false) });

    if cfg!(panic = "unwind") && !std::thread::panicking() {
        HOOK.call_once(|| {
            let earlier = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                if !IS_EXPECTED.get() {
                    earlier(info);
                }
            }));
        });
    }
    IS_EXPECTED.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(job));
    IS_EXPECTED.set(false);
    outcome.ok()
}

#[cfg(test)]
mod tests {
    use super::without_panic;

    /// The hook belongs to the whole process, so the test runs itself again, and reads what that prints.
    #[test]
    fn only_an_expected_panic_is_silent() {
        const INNER: &str = "TTIR_TEST_PANICS";
        if std::env::var_os(INNER).is_some() {
            assert_eq!(without_panic(|| panic!("first")), None::<()>);
            panic!("second");
        }
        let mut command = std::process::Command::new(std::env::current_exe().unwrap());
        let output =
            command.args(["only_an_expected_panic", "--nocapture"]).env(INNER, "1").output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(stderr.contains("second") && !stderr.contains("first"), "{stderr}");
    }
}

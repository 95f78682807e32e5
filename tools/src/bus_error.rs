//! Explains the bus error that comes of reading a mapped file which another process has cut short.
//!
//! The process cannot go on: the read has no way to fail, and bytes that were made up could pass a check.

/// From now on, reading the lost part of a mapped input ends the process with a message and with `status`.
/// Every other bus error goes where it went before.
pub fn exit_if_an_input_shrinks(status: u8) {
    #[cfg(unix)]
    unix::install(status);
    // Windows lets nobody cut a mapped file short.
    #[cfg(not(unix))]
    let _ = status;
}

#[cfg(unix)]
mod unix {
    use std::ffi::{c_int, c_void};
    use std::mem::{transmute, zeroed};
    use std::ptr::null_mut;
    use std::sync::OnceLock;
    use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

    use libc::{SIGBUS, sighandler_t, siginfo_t};
    use ttir_golden::files::MappedFile;

    type Handler = extern "C" fn(c_int, *mut siginfo_t, *mut c_void);

    static STATUS: AtomicU8 = AtomicU8::new(0);
    static PREVIOUS: OnceLock<libc::sigaction> = OnceLock::new();

    pub(super) fn install(status: u8) {
        STATUS.store(status, Relaxed);
        // SAFETY: zeros are a valid `sigaction`, and the handler has the signature that `SA_SIGINFO` asks for.
        PREVIOUS.get_or_init(|| unsafe {
            let [mut ours, mut previous]: [libc::sigaction; 2] = zeroed();
            ours.sa_sigaction = on_bus_error as Handler as sighandler_t;
            // Rust's handler, which we may call, needs the spare stack to report a stack overflow.
            ours.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
            libc::sigaction(SIGBUS, &ours, &mut previous);
            previous
        });
    }

    extern "C" fn on_bus_error(signal: c_int, info: *mut siginfo_t, context: *mut c_void) {
        // SAFETY: the system passes a valid `info`, which holds an address when it has this code.
        let fault = unsafe { ((*info).si_code == libc::BUS_ADRERR).then(|| (*info).si_addr().addr()) };
        if let Some(address) = fault {
            MappedFile::with_name_at(address, exit);
        }
        let previous = PREVIOUS.wait();
        // SAFETY: the earlier handler is called with the signature that its flags declare. Without one, the
        // earlier disposition comes back and gets the signal, by two calls that a handler may make.
        unsafe {
            match previous.sa_sigaction {
                libc::SIG_DFL | libc::SIG_IGN => {
                    libc::sigaction(signal, previous, null_mut());
                    libc::raise(signal);
                }
                handler if previous.sa_flags & libc::SA_SIGINFO != 0 => {
                    transmute::<sighandler_t, Handler>(handler)(signal, info, context);
                }
                handler => transmute::<sighandler_t, extern "C" fn(c_int)>(handler)(signal),
            }
        }
    }

    /// Outputs are drafts until they are whole, so none needs cleaning up.
    fn exit(file: &str) {
        let message =
            ["error: ", file, ": the file shrank, or could no longer be read, while it was in use\n"];
        // SAFETY: a handler may call both functions, and each pointer comes with its string's length.
        unsafe {
            for part in message {
                libc::write(libc::STDERR_FILENO, part.as_ptr().cast(), part.len());
            }
            libc::_exit(STATUS.load(Relaxed).into());
        }
    }
}

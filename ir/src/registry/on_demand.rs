//! Dialects that are registered only when something of theirs is first asked for.

use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};
use std::thread::{self, ThreadId};

use super::{Registry, RegistryError};

type Register = fn(&Registry) -> Result<(), RegistryError>;

#[derive(Default)]
pub(super) struct OnDemand(RwLock<Vec<Arc<Dialects>>>);

struct Dialects {
    names: &'static [&'static str],
    register: Register,
    registered: OnceLock<()>,
    /// The thread that runs `register`, which looks up its own dialects and must not wait for itself.
    registrar: Mutex<Option<ThreadId>>,
}

impl Dialects {
    fn load(&self, registry: &Registry) {
        let registrar = || self.registrar.lock().unwrap_or_else(PoisonError::into_inner);
        let this_thread = Some(thread::current().id());
        if *registrar() == this_thread {
            return;
        }
        self.registered.get_or_init(|| {
            *registrar() = this_thread;
            if let Err(error) = (self.register)(registry) {
                panic!("the dialects {:?} cannot be registered: {error}", self.names);
            }
        });
    }
}

impl Registry {
    /// Puts off `register`, which adds `dialects` and nothing else, until a name of theirs is looked up or
    /// registered, or all ops are listed. So a program pays only for the dialects that it meets.
    ///
    /// A [snapshot](Self::snapshot) that was taken before then lacks their ops. `register` may use other dialects,
    /// unless those use these in turn. If it fails, the lookup panics.
    pub fn register_on_demand(&self, dialects: &'static [&'static str], register: Register) {
        let waiting =
            Dialects { names: dialects, register, registered: OnceLock::new(), registrar: Mutex::default() };
        self.0.on_demand.0.write().unwrap_or_else(PoisonError::into_inner).push(Arc::new(waiting));
    }

    /// Registers the dialect of the op, the type or the attribute `name`, if that was put off.
    pub(crate) fn load_dialect_of(&self, name: &[u8]) {
        let Some(dot) = name.iter().position(|&byte| byte == b'.') else { return };
        let dialect = match &name[..dot] {
            [b'#' | b'!', dialect @ ..] | dialect => dialect,
        };
        self.load_if(|names| names.iter().any(|name| name.as_bytes() == dialect));
    }

    pub(super) fn load_all_dialects(&self) {
        self.load_if(|_| true);
    }

    fn load_if(&self, is_wanted: impl Fn(&[&str]) -> bool) {
        let all = self.0.on_demand.0.read().unwrap_or_else(PoisonError::into_inner);
        let is_due =
            |dialects: &&Arc<Dialects>| dialects.registered.get().is_none() && is_wanted(dialects.names);
        let due: Vec<_> = all.iter().filter(is_due).cloned().collect();
        drop(all);
        due.iter().for_each(|dialects| dialects.load(self));
    }
}

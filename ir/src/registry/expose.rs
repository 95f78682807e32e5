//! Publishing ops to API surfaces, such as the methods of a scripting language's builder class.

use std::sync::{Arc, Weak};

use super::{OpDef, Registry};

/// A namespace that gains a method for each exposed op.
pub trait ApiDestination: Send + Sync {
    /// Whether `method` is taken. Such a method is never displaced.
    fn defines(&self, method: &str) -> bool;

    /// Adds `method`, which builds `op`.
    fn publish(&self, method: &str, op: &OpDef);
}

impl Registry {
    /// Publishes `op` to every destination, including those added later. Repeating it does nothing.
    pub fn expose(&self, op: &OpDef) {
        let destinations: Vec<_> = {
            let mut state = self.write();
            if state.exposed.contains(op) {
                return;
            }
            state.exposed.push(op.clone());
            state.destinations.iter().filter_map(Weak::upgrade).collect()
        };
        for destination in destinations {
            offer(&*destination, op);
        }
    }

    /// Publishes to `destination` the ops exposed so far, and later ones for as long as it lives.
    pub fn add_destination<D: ApiDestination + 'static>(&self, destination: &Arc<D>) {
        let exposed = {
            let mut state = self.write();
            state.destinations.retain(|known| known.strong_count() > 0);
            state.destinations.push(Arc::<D>::downgrade(destination));
            state.exposed.clone()
        };
        for op in &exposed {
            offer(&**destination, op);
        }
    }
}

fn offer(destination: &dyn ApiDestination, op: &OpDef) {
    if !destination.defines(op.short_name()) {
        destination.publish(op.short_name(), op);
    }
}

//! Ops that are defined at run time, in tensor-comprehension notation. `docs/named-ops.md` gives the grammar.
//!
//! ```
//! let registry = ttir_golden::registry();
//! let spec = "def matvec(A: T(M, K), X: T(K)) -> (Y: T(M)) { Y(m) = add<k>(multiply(A(m, k), X(k))); }";
//! let ops = ttir_golden::tc::load(&registry, "my", spec)?;
//! assert_eq!(ops[0].name, "my.matvec");
//! # Ok::<(), ttir_ir::Diagnostic>(())
//! ```

mod affine;
mod attribute;
mod body;
mod contract;
mod lower;
mod reduction;
mod scanner;
mod signature;
mod sizes;
mod spec;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::sync::Arc;

use scanner::Scanner;
use spec::Def;
use ttir_ir::{
    Count, Diagnostic, INFER, Inference, OpDef, OpSchema, Registry, RegistryError, Strictness, Traits,
    VERIFY, ValueSpec,
};

use crate::Semantics;

/// The most ops of one spec.
const MAX_OPS: usize = 4096;

/// Registers and exposes each `def` of `text` as the op `NAMESPACE.NAME`, with a verifier, result
/// inference and semantics. After an error, none of them is registered.
///
/// `registry` must hold the TTIR ops that the spec calls, with their semantics.
pub fn load(registry: &Registry, namespace: &str, text: impl AsRef<[u8]>) -> Result<Vec<OpDef>, Diagnostic> {
    if !scanner::is_name(namespace) {
        return Err(Diagnostic::error(format!(
            "'{}' cannot be the name of a dialect",
            namespace.escape_debug()
        )));
    }
    let (mut scanner, mut defs, mut names) = (Scanner::new(text.as_ref())?, Vec::new(), HashSet::new());
    while !scanner.is_at_end() {
        let (mut def, place) = signature::read(&mut scanner)?;
        if defs.len() == MAX_OPS {
            return Err(scanner.error_at(place, format_args!("a spec may define {MAX_OPS} ops at most")));
        }
        def.name = format!("{namespace}.{}", def.name);
        if !names.insert(def.name.clone()) || registry.get(&def.name).is_some() {
            return Err(scanner.error_at(place, format_args!("the op '{}' is defined already", def.name)));
        }
        body::read(&mut scanner, &mut def, registry)?;
        defs.push(def);
    }
    let registered = defs.into_iter().map(|def| register(registry, Arc::new(def)));
    registered.collect::<Result<_, _>>().map_err(|error| Diagnostic::error(error.to_string()))
}

fn register(registry: &Registry, def: Arc<Def>) -> Result<OpDef, RegistryError> {
    let mut schema = OpSchema::new(def.name.clone(), def.doc.clone()).with_traits(Traits::PURE);
    let groups = |tensors: &[spec::Tensor]| {
        tensors.iter().map(|tensor| ValueSpec::tensor(tensor.name.clone(), Count::Single)).collect()
    };
    (schema.operands, schema.results) = (groups(def.inputs()), groups(def.outputs()));
    let mut outs = String::from("outs");
    while def.tensor(&outs).or(def.attribute(&outs)).is_some() {
        outs.push('_');
    }
    schema.operands.push(ValueSpec::tensor(outs, Count::Variadic));
    schema.attributes = def.attributes.iter().map(attribute::Attribute::spec).collect();
    let op = registry.register(schema)?;

    let (for_inference, for_verifier) = (def.clone(), def.clone());
    // A result may be smaller than the inferred one, so the verifier has rules of its own.
    registry.set_attr(
        &op,
        &INFER,
        Inference::new(Strictness::Suggestion, move |op| sizes::infer(&for_inference, op)),
    )?;
    registry.set_attr(&op, &VERIFY, Arc::new(move |op| sizes::verify(&for_verifier, op)))?;
    Semantics::formula(move |graph, op| lower::outputs(&def, graph, op).map_err(|error| error.to_string()))
        .register(registry, &op)?;
    registry.expose(&op);
    Ok(op)
}

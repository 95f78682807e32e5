//! The declared types and attributes that the parser knows by name.

use std::sync::{PoisonError, RwLock};

use hashbrown::{HashMap, HashSet};

use super::{Registry, RegistryError};
use crate::{AttrSpec, Declared, Definition};

/// A registry's table of them.
#[derive(Default)]
pub(super) struct Definitions(RwLock<Table>);

#[derive(Default)]
struct Table {
    by_name: HashMap<&'static [u8], Definition>,
    lenient_dialects: HashSet<String>,
}

impl Definitions {
    /// Adds `definitions` and those of their parameters, or else none.
    pub(super) fn add(&self, definitions: impl IntoIterator<Item = Definition>) -> Result<(), RegistryError> {
        let mut pending: Vec<_> = definitions.into_iter().collect();
        let mut table = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let mut new = HashMap::new();
        while let Some(definition) = pending.pop() {
            let (name, details) = (definition.name(), definition.details());
            match table.by_name.get(name.as_bytes()).or(new.get(name.as_bytes())) {
                Some(&known) if known == definition => continue,
                Some(_) => return Err(RegistryError::DuplicateDefinition(name.to_owned())),
                None => new.insert(name.as_bytes(), definition),
            };
            if let Err(reason) = &details.format {
                return Err(RegistryError::BadFormat { name: name.to_owned(), reason: reason.clone() });
            }
            pending.extend(details.parameters.iter().filter_map(|spec| spec.spelling.definition()));
        }
        table.by_name.extend(new);
        Ok(())
    }
}

/// The declared attributes that `specs` ask for.
pub(super) fn definitions_of(specs: &[AttrSpec]) -> impl Iterator<Item = Definition> {
    specs.iter().filter_map(|spec| spec.kind.spelling().definition())
}

impl Registry {
    /// Lets the parser read `T`, and the types and attributes among its fields. Without that it is kept as text.
    ///
    /// Registering an op declares those that it names, and declaring one again does nothing.
    pub fn declare<T: Declared>(&self) -> Result<(), RegistryError> {
        self.load_dialect_of(T::DEFINITION.name().as_bytes());
        self.definitions().add([T::DEFINITION])
    }

    /// Makes the parser keep a type or an attribute of `dialect` as text if it does not fit its
    /// declaration, where it would refuse it. This suits a dialect whose forms differ among its versions.
    pub fn keep_misfits_as_text(&self, dialect: &str) {
        let mut table = self.definitions().0.write().unwrap_or_else(PoisonError::into_inner);
        table.lenient_dialects.insert(dialect.to_owned());
    }

    /// The definition called `name`, with its sigil.
    pub(crate) fn find_definition(&self, name: &[u8]) -> Option<Definition> {
        self.load_dialect_of(name);
        self.definitions().0.read().unwrap_or_else(PoisonError::into_inner).by_name.get(name).copied()
    }

    /// The dialects that have declared a type or an attribute.
    pub(super) fn declaring_dialects(&self) -> Vec<String> {
        let table = self.definitions().0.read().unwrap_or_else(PoisonError::into_inner);
        table.by_name.values().filter_map(|it| Some(it.name()[1..].split_once('.')?.0.to_owned())).collect()
    }

    /// Whether a text that does not fit `definition` is kept as it is.
    pub(crate) fn keeps_misfits(&self, definition: Definition) -> bool {
        let dialect = definition.name()[1..].split('.').next().unwrap_or_default();
        self.definitions().0.read().unwrap_or_else(PoisonError::into_inner).lenient_dialects.contains(dialect)
    }

    pub(super) fn definitions(&self) -> &Definitions {
        &self.0.definitions
    }
}

//! The set of known ops, and the open columns in which any crate attaches facts to them.

mod attribute_rules;
mod column;
mod definitions;
mod expose;
mod on_demand;
pub(crate) mod schema;
mod signature;
mod traits;

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard, Weak};

use hashbrown::{HashMap, HashSet};

pub use attribute_rules::{AttributeRule, Holder};
pub use column::{Column, ColumnSnapshot, ColumnView};
pub use expose::ApiDestination;
pub use schema::{AttrSpec, Count, OPERAND_SEGMENT_SIZES, OpSchema, ValueSpec};
pub use signature::{ArgInfo, Arguments, Signature};
pub use traits::Traits;

/// Why a registry refused a change. A refused change has no effect.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum RegistryError {
    /// An op has that name already.
    #[error("op '{0}' is already registered")]
    DuplicateOp(String),
    /// No op has that name.
    #[error("op '{0}' is not registered")]
    UnknownOp(String),
    /// The schema contradicts itself.
    #[error("op '{op}' cannot be registered: {reason}")]
    BadSchema { op: String, reason: &'static str },
    /// The format of an op, a type or an attribute is wrong.
    #[error("the format of '{name}' is wrong: {reason}")]
    BadFormat { name: String, reason: String },
    /// Another type or attribute has that name already.
    #[error("'{0}' is already declared")]
    DuplicateDefinition(String),
    /// The op has a value in that column already.
    #[error("column '{column}' of op '{op}' is already set")]
    AlreadySet { op: String, column: String },
    /// No column has that name.
    #[error("no op has registered a column '{0}'")]
    UnknownColumn(String),
    /// The column of that name was made with another type.
    #[error("column '{0}' holds values of another type")]
    ColumnType(String),
    /// An attribute schema has that key already.
    #[error("attribute schema '{0}' is already registered")]
    DuplicateAttrSchema(String),
    /// No attribute schema has that key.
    #[error("attribute schema '{0}' is not registered")]
    UnknownAttrSchema(String),
}

/// A registered op: a cheap handle that dereferences to its [`OpSchema`].
///
/// Two handles are equal if they come from one registration.
#[derive(Clone)]
pub struct OpDef(Arc<(usize, OpSchema)>);

impl OpDef {
    /// The op's position in its registry, which never changes.
    pub fn index(&self) -> usize {
        self.0.0
    }
}

impl Deref for OpDef {
    type Target = OpSchema;

    fn deref(&self) -> &OpSchema {
        &self.0.1
    }
}

impl PartialEq for OpDef {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for OpDef {}

impl fmt::Debug for OpDef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "OpDef({})", self.name)
    }
}

/// A shared, growing set of ops. Clones refer to the same set.
///
/// A module looks each op name up once, and [`ColumnSnapshot`]s are read without locking, so no hot
/// path takes a lock. None is held while a column value or an [`ApiDestination`] is called.
#[derive(Clone)]
pub struct Registry(Arc<Shared>);

#[derive(Default)]
struct Shared {
    state: RwLock<State>,
    op_count: AtomicUsize,
    definitions: definitions::Definitions,
    on_demand: on_demand::OnDemand,
}

#[derive(Default)]
struct State {
    ops: Vec<Entry>,
    by_name: HashMap<Cow<'static, str>, usize>,
    columns: HashMap<String, column::ErasedColumn>,
    attr_schemas: HashMap<String, Arc<[AttrSpec]>>,
    closed_dialects: HashSet<String>,
    attribute_aliases: Vec<(String, String)>,
    exposed: Vec<OpDef>,
    destinations: Vec<Weak<dyn ApiDestination>>,
    attribute_rules: Vec<(&'static str, AttributeRule)>,
}

struct Entry {
    def: OpDef,
    signature: Signature,
    attrs_type_key: Option<String>,
}

impl Registry {
    /// A registry that holds the `builtin` and `func` dialects.
    pub fn new() -> Self {
        let registry = Self(Arc::default());
        crate::dialects::register(&registry).expect("an empty registry has no op to clash with");
        registry
    }

    /// Adds an op, and [declares](Self::declare) the types and attributes that it names. A name that is taken is an error.
    pub fn register(&self, schema: OpSchema) -> Result<OpDef, RegistryError> {
        if let Some(reason) = flaw(&schema) {
            return Err(RegistryError::BadSchema { op: schema.name.into_owned(), reason });
        }
        self.load_dialect_of(schema.name.as_bytes());
        let mut state = self.write();
        if state.by_name.contains_key(&schema.name) {
            return Err(RegistryError::DuplicateOp(schema.name.into_owned()));
        }
        let types = schema.operands.iter().chain(&schema.results).filter_map(|group| group.declared_type);
        self.definitions().add(types.chain(definitions::definitions_of(&schema.attributes)))?;
        let index = state.ops.len();
        let def = OpDef(Arc::new((index, schema)));
        state.by_name.insert(def.name.clone(), index);
        state.ops.push(Entry { def: def.clone(), signature: Signature::default(), attrs_type_key: None });
        self.0.op_count.store(index + 1, Ordering::Release);
        Ok(def)
    }

    /// The op called `name`, if there is one.
    pub fn get(&self, name: &str) -> Option<OpDef> {
        self.load_dialect_of(name.as_bytes());
        let state = self.read();
        state.by_name.get(name).map(|&index| state.ops[index].def.clone())
    }

    /// The op called `name`, or an error.
    pub fn require(&self, name: &str) -> Result<OpDef, RegistryError> {
        self.get(name).ok_or_else(|| RegistryError::UnknownOp(name.to_owned()))
    }

    /// Every op, in the order of registration.
    pub fn ops(&self) -> Vec<OpDef> {
        self.load_all_dialects();
        self.read().ops.iter().map(|entry| entry.def.clone()).collect()
    }

    /// The name of every op, sorted.
    pub fn op_names(&self) -> Vec<String> {
        self.load_all_dialects();
        let mut names: Vec<_> = self.read().by_name.keys().map(|name| name.to_string()).collect();
        names.sort_unstable();
        names
    }

    /// Declares that all ops of `dialect` are registered, so that any other is always an error.
    pub fn close_dialect(&self, dialect: &str) {
        self.write().closed_dialects.insert(dialect.to_owned());
    }

    /// Makes the printer give an alias, `#name`, `#name1` and so on, to each dialect's attribute whose
    /// text starts with `start`, such as `#my.layout<`.
    pub fn alias_attributes(&self, start: &str, name: &str) {
        self.write().attribute_aliases.push((start.to_owned(), name.to_owned()));
    }

    pub(crate) fn attribute_aliases(&self) -> Vec<(String, String)> {
        self.read().attribute_aliases.clone()
    }

    /// The dialects that have an op, a type or an attribute, in alphabetical order.
    pub fn dialects(&self) -> Vec<String> {
        let ops = self.op_names();
        let mut dialects = std::collections::BTreeSet::from_iter(self.declaring_dialects());
        dialects.extend(ops.iter().filter_map(|name| Some(name.split_once('.')?.0.to_owned())));
        dialects.into_iter().collect()
    }

    /// Whether the op name `name` belongs to a closed dialect.
    pub fn is_in_closed_dialect(&self, name: &str) -> bool {
        self.load_dialect_of(name.as_bytes());
        name.split_once('.').is_some_and(|(dialect, _)| self.read().closed_dialects.contains(dialect))
    }

    /// The registered name that `name` is most likely a misspelling of.
    pub fn nearest_name(&self, name: &str) -> Option<String> {
        let short_name = name.split_once('.').map_or(name, |(_, short)| short);
        let limit = (short_name.len() / 2).clamp(2, 8);
        let candidates =
            self.op_names().into_iter().filter(|known| known.len().abs_diff(name.len()) <= limit);
        let (distance, nearest) =
            candidates.map(|known| (strsim::osa_distance(name, &known), known)).min()?;
        (distance <= limit).then_some(nearest)
    }

    /// Says that `name` is not registered, and suggests the nearest name.
    pub(crate) fn explain_unknown(&self, name: &str) -> String {
        match self.nearest_name(name) {
            Some(nearest) => format!("is not a registered op; did you mean '{nearest}'?"),
            None => "is not a registered op".to_owned(),
        }
    }

    /// Grows whenever an op is registered. Reading it takes no lock.
    pub(crate) fn op_count(&self) -> usize {
        self.0.op_count.load(Ordering::Acquire)
    }

    fn read(&self) -> RwLockReadGuard<'_, State> {
        self.0.state.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, State> {
        self.0.state.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Registry({} ops)", self.op_count())
    }
}

fn flaw(schema: &OpSchema) -> Option<&'static str> {
    let has_segments = schema.traits.contains(Traits::OPERAND_SEGMENT_SIZES);
    let has_equal_groups = schema.traits.contains(Traits::EQUAL_VARIADIC_OPERANDS);
    let has_group = |count| schema.operands.iter().any(|group| group.count == count);
    if schema.name.is_empty() {
        Some("its name is empty")
    } else if schema::flexible_groups(&schema.results) > 1 {
        Some("more than one of its result groups is optional or variadic")
    } else if has_equal_groups && (has_segments || has_group(Count::Optional) || !has_group(Count::Variadic))
    {
        Some("EQUAL_VARIADIC_OPERANDS needs variadic operand groups, no optional one and no segment sizes")
    } else if schema::flexible_groups(&schema.operands) > 1 && !has_segments && !has_equal_groups {
        Some("several optional or variadic operand groups need the OPERAND_SEGMENT_SIZES trait")
    } else {
        None
    }
}

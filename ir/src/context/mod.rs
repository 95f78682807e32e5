//! Interned types, attributes, locations and names.

mod attrs;
mod declared;
mod dense;
mod element;
mod float;
mod import;
mod locs;
mod pool;
mod tensor;
mod types;

use hashbrown::HashMap;

pub use self::attrs::{AttrKind, NamedAttr};
pub(crate) use self::declared::Handle;
pub(crate) use self::dense::little_endian;
pub use self::dense::{Bytes, DenseElements};
pub use self::element::{ElementType, Signedness};
pub use self::float::FloatKind;
pub(crate) use self::import::Importer;
pub use self::locs::LocKind;
pub(crate) use self::pool::Lookup;
use self::pool::{AscendingPool, ListPool, Pool, StringPool};
pub use self::tensor::{DYNAMIC, Dims, TensorType};
pub use self::types::TypeKind;
use crate::Registry;
use crate::handle::handle;

/// An interned type. Within one [`Context`], equal types have equal handles.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Type(u32);
handle!(Type, "type");

/// An interned attribute, which may be a whole dictionary.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Attr(u32);
handle!(Attr, "attr");

/// An interned location, as in `loc("add.5")`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Loc(u32);
handle!(Loc, "loc");

/// An interned string.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name(u32);
handle!(Name, "name");

/// Owns what [`Type`], [`Attr`], [`Loc`] and [`Name`] handles refer to.
///
/// Interning takes `&mut self` and reading takes `&self`. A handle stays valid in clones made after
/// it; to move one to an unrelated context, use [`import_type`](Self::import_type) and its relatives.
///
/// ```
/// use ttir_ir::{Context, ElementType, TensorType};
///
/// let mut context = Context::new();
/// let matrix = TensorType::new([2, 3], ElementType::BF16);
/// let ty = context.tensor_type(&matrix);
/// assert_eq!(ty, context.tensor_type(&matrix));
/// assert_eq!(context.as_tensor(ty), Some(&matrix));
/// ```
#[derive(Clone)]
pub struct Context {
    pools: Box<Pools>,
}

#[derive(Clone, Default)]
struct Pools {
    names: StringPool,
    types: Pool<types::TypeNode>,
    attrs: Pool<attrs::AttrNode>,
    locs: AscendingPool<locs::LocNode, { locs::LocNode::KINDS }>,
    tensors: Pool<TensorType>,
    elements: Pool<DenseElements>,
    bytes: ListPool<u8>,
    ints: ListPool<i64>,
    name_lists: ListPool<Name>,
    type_lists: ListPool<Type>,
    attr_lists: ListPool<Attr>,
    loc_lists: ListPool<Loc>,
    entries: ListPool<NamedAttr>,
    parameters: ListPool<Option<Attr>>,
    /// It declares the types and attributes that the parser does not keep as text.
    registry: Option<Registry>,
    resources: Vec<Resource>,
    /// The index in `resources` of each key of the `builtin` dialect.
    dense_resources: HashMap<Name, usize>,
}

/// An entry of the `{-# ... #-}` section, such as the data of a `dense_resource`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Resource {
    /// Whether it is listed under `external_resources` rather than `dialect_resources`.
    pub(crate) external: bool,
    /// The dialect or tool that owns it: `builtin` for a `dense_resource`.
    pub(crate) group: Name,
    /// Its key within the group.
    pub(crate) key: Name,
    /// Its content.
    pub(crate) value: ResourceValue,
}

/// The content of a [`Resource`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ResourceValue {
    /// Raw data.
    Blob {
        /// The alignment that the data asks for, in bytes.
        alignment: u32,
        /// The data.
        data: Bytes,
    },
    /// A string or a boolean.
    Attr(Attr),
}

impl Context {
    /// A context that holds only the constant handles, such as [`Type::F32`] and [`Loc::UNKNOWN`].
    /// It parses every dialect's types and attributes as text.
    pub fn new() -> Self {
        let mut context = Self { pools: Box::default() };
        context.intern_constant_types();
        context.intern_constant_attrs();
        context.intern_loc(LocKind::Unknown);
        context
    }

    /// As [`new`](Self::new), but it parses the types and attributes that `registry` declares, as the
    /// context of a module does.
    pub fn with_registry(registry: &Registry) -> Self {
        let mut context = Self::new();
        context.pools.registry = Some(registry.clone());
        context
    }

    /// A new context with the same declarations.
    pub(crate) fn emptied(&self) -> Self {
        let mut context = Self::new();
        context.pools.registry = self.pools.registry.clone();
        context
    }

    pub(crate) fn registry(&self) -> Option<&Registry> {
        self.pools.registry.as_ref()
    }

    /// Interns a string.
    pub fn name(&mut self, text: &str) -> Name {
        Name(self.pools.names.intern(text))
    }

    /// Whether `text` has been interned. If not, no op or attribute has that name, and none need be sought.
    pub fn has_name(&self, text: &str) -> bool {
        self.pools.names.contains(text)
    }

    /// The text of a name.
    #[inline]
    pub fn str(&self, name: Name) -> &str {
        self.pools.names.get(name.0)
    }

    /// The resources, in the order in which they were added.
    pub(crate) fn resources(&self) -> &[Resource] {
        &self.pools.resources
    }

    /// Adds a resource.
    pub(crate) fn add_resource(&mut self, resource: Resource) {
        if !resource.external && self.str(resource.group) == "builtin" {
            self.pools.dense_resources.insert(resource.key, self.pools.resources.len());
        }
        self.pools.resources.push(resource);
    }

    /// Whether the text had data for `dense_resource<key>`.
    pub fn has_resource(&self, key: Name) -> bool {
        self.dense_resource(key).is_some()
    }

    /// The resource that `dense_resource<key>` refers to.
    pub(crate) fn dense_resource(&self, key: Name) -> Option<&Resource> {
        self.pools.dense_resources.get(&key).map(|&index| &self.pools.resources[index])
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Context {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Context").finish_non_exhaustive()
    }
}

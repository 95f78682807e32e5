//! Copying handles from one context to another.

use hashbrown::HashMap;

use super::{
    Attr, AttrKind, Context, DenseElements, ElementType, Loc, LocKind, Name, NamedAttr, Resource, TensorType,
    Type, TypeKind,
};
use crate::Instance;

/// Copies types, attributes and locations out of one context, each only once.
///
/// Every call on one importer must name the same destination.
#[derive(Debug)]
pub(crate) struct Importer<'a> {
    from: &'a Context,
    types: HashMap<Type, Type>,
    attrs: HashMap<Attr, Attr>,
    locs: HashMap<Loc, Loc>,
}

impl<'a> Importer<'a> {
    /// An importer of the handles of `from`.
    pub(crate) fn new(from: &'a Context) -> Self {
        Self { from, types: HashMap::new(), attrs: HashMap::new(), locs: HashMap::new() }
    }

    /// Copies a name.
    pub(crate) fn name(&self, to: &mut Context, name: Name) -> Name {
        to.name(self.from.str(name))
    }

    /// Copies a type.
    pub(crate) fn ty(&mut self, to: &mut Context, ty: Type) -> Type {
        if let Some(&copy) = self.types.get(&ty) {
            return copy;
        }
        let parameters;
        let kind = match self.from.type_kind(ty) {
            TypeKind::Complex(part) => TypeKind::Complex(self.ty(to, part)),
            TypeKind::Function { inputs, results } => {
                TypeKind::Function { inputs: &self.types(to, inputs), results: &self.types(to, results) }
            }
            TypeKind::Tuple(types) => TypeKind::Tuple(&self.types(to, types)),
            TypeKind::Vector { shape, element } => TypeKind::Vector { shape, element: self.ty(to, element) },
            TypeKind::Tensor(tensor) => TypeKind::Tensor(&self.tensor(to, tensor)),
            TypeKind::UnrankedTensor(element) => TypeKind::UnrankedTensor(self.ty(to, element)),
            TypeKind::MemRef { shape, element, layout, space } => TypeKind::MemRef {
                shape,
                element: self.ty(to, element),
                layout: layout.map(|layout| self.attr(to, layout)),
                space: space.map(|space| self.attr(to, space)),
            },
            TypeKind::Declared(it) => {
                parameters = self.parameters(to, it);
                TypeKind::Declared(Instance::new(it.definition(), &parameters))
            }
            leaf => leaf,
        };
        *self.types.entry(ty).or_insert(to.intern_type(kind))
    }

    fn parameters(&mut self, to: &mut Context, instance: Instance<'_>) -> Vec<Option<Attr>> {
        instance.parameters().iter().map(|slot| slot.map(|attr| self.attr(to, attr))).collect()
    }

    fn types(&mut self, to: &mut Context, types: &[Type]) -> Vec<Type> {
        types.iter().map(|&ty| self.ty(to, ty)).collect()
    }

    /// Copies what a tensor type refers to: its encoding, and another dialect's element type.
    fn tensor(&mut self, to: &mut Context, tensor: &TensorType) -> TensorType {
        let element = match tensor.element() {
            ElementType::Other(ty) => ElementType::Other(self.ty(to, ty)),
            plain => plain,
        };
        tensor.with_element(element).with_encoding(tensor.encoding().map(|encoding| self.attr(to, encoding)))
    }

    /// Copies an attribute. The bytes of constants and resources are shared.
    pub(crate) fn attr(&mut self, to: &mut Context, attr: Attr) -> Attr {
        if let Some(&copy) = self.attrs.get(&attr) {
            return copy;
        }
        let parameters;
        let kind = match self.from.attr_kind(attr) {
            AttrKind::Int { value, ty } => AttrKind::Int { value, ty: self.ty(to, ty) },
            AttrKind::SymbolRef(path) => {
                AttrKind::SymbolRef(&path.iter().map(|&name| self.name(to, name)).collect::<Vec<_>>())
            }
            AttrKind::Type(ty) => AttrKind::Type(self.ty(to, ty)),
            AttrKind::Array(items) => {
                AttrKind::Array(&items.iter().map(|&item| self.attr(to, item)).collect::<Vec<_>>())
            }
            AttrKind::Dict(entries) => AttrKind::Dict(&self.entries(to, entries)),
            AttrKind::Dense { ty, elements } => {
                AttrKind::Dense { ty: self.ty(to, ty), elements: &self.elements(to, elements) }
            }
            AttrKind::DenseResource { key, ty } => {
                AttrKind::DenseResource { key: self.resource(to, key), ty: self.ty(to, ty) }
            }
            AttrKind::Loc(loc) => AttrKind::Loc(self.loc(to, loc)),
            AttrKind::Declared(it) => {
                parameters = self.parameters(to, it);
                AttrKind::Declared(Instance::new(it.definition(), &parameters))
            }
            leaf => leaf,
        };
        *self.attrs.entry(attr).or_insert(to.intern_attr(kind))
    }

    fn entries(&mut self, to: &mut Context, entries: &[NamedAttr]) -> Vec<NamedAttr> {
        let copy = |entry: &NamedAttr| NamedAttr {
            name: self.name(to, entry.name),
            value: self.attr(to, entry.value),
        };
        entries.iter().map(copy).collect()
    }

    fn elements(&mut self, to: &mut Context, elements: &DenseElements) -> DenseElements {
        DenseElements::from_bytes(self.tensor(to, elements.ty()), elements.bytes().clone())
            .expect("the copy has the shape and element type of the original")
    }

    /// Copies the data of a `dense_resource`, under a new key if its own names other data.
    fn resource(&mut self, to: &mut Context, key: Name) -> Name {
        let mut copy = self.name(to, key);
        let Some(Resource { value, .. }) = self.from.dense_resource(key) else { return copy };
        let mut suffix = 0;
        while let Some(existing) = to.dense_resource(copy) {
            if existing.value == *value {
                return copy;
            }
            suffix += 1;
            copy = to.name(&format!("{}_{suffix}", self.from.str(key)));
        }
        let group = to.name("builtin");
        to.add_resource(Resource { external: false, group, key: copy, value: value.clone() });
        copy
    }

    /// Copies a location.
    pub(crate) fn loc(&mut self, to: &mut Context, loc: Loc) -> Loc {
        if let Some(&copy) = self.locs.get(&loc) {
            return copy;
        }
        let kind = match self.from.loc_kind(loc) {
            LocKind::Unknown => LocKind::Unknown,
            LocKind::File { file, line, column } => LocKind::File { file: self.name(to, file), line, column },
            LocKind::Range { file, start, end } => LocKind::Range { file: self.name(to, file), start, end },
            LocKind::Name { name, child } => {
                LocKind::Name { name: self.name(to, name), child: self.loc(to, child) }
            }
            LocKind::CallSite { callee, caller } => {
                LocKind::CallSite { callee: self.loc(to, callee), caller: self.loc(to, caller) }
            }
            LocKind::Fused { metadata, parts } => LocKind::Fused {
                metadata: metadata.map(|metadata| self.attr(to, metadata)),
                parts: &parts.iter().map(|&part| self.loc(to, part)).collect::<Vec<_>>(),
            },
        };
        *self.locs.entry(loc).or_insert(to.intern_loc(kind))
    }
}

impl Context {
    /// Copies one type from another context.
    pub fn import_type(&mut self, from: &Context, ty: Type) -> Type {
        Importer::new(from).ty(self, ty)
    }

    /// Copies one attribute from another context.
    pub fn import_attr(&mut self, from: &Context, attr: Attr) -> Attr {
        Importer::new(from).attr(self, attr)
    }

    /// Copies one location from another context.
    pub fn import_loc(&mut self, from: &Context, loc: Loc) -> Loc {
        Importer::new(from).loc(self, loc)
    }
}

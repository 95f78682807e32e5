//! Making and reading types.

use super::{Attr, Context, ElementType, FloatKind, Name, Signedness, TensorType, Type};
use crate::{Definition, Instance};

/// What a [`Type`] is. [`Context::type_kind`] reads one, and [`Context::intern_type`] makes one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)] // The fields are named after the parts of the syntax.
pub enum TypeKind<'a> {
    /// `i32`, `si8`, `ui64`.
    Int { width: u32, signedness: Signedness },
    /// `index`.
    Index,
    /// `f32`, `bf16`.
    Float(FloatKind),
    /// `complex<f32>`.
    Complex(Type),
    /// `none`.
    None,
    /// `(i32) -> f32`.
    Function { inputs: &'a [Type], results: &'a [Type] },
    /// `tuple<i32, f32>`.
    Tuple(&'a [Type]),
    /// `vector<4x[8]xf32>`. A scalable dimension's size is negated.
    Vector { shape: &'a [i64], element: Type },
    /// `tensor<2x?xf32, #encoding>`.
    Tensor(&'a TensorType),
    /// `tensor<*xf32>`.
    UnrankedTensor(Type),
    /// `memref<2xf32, #layout, #space>`. An unranked one has no shape.
    MemRef { shape: Option<&'a [i64]>, element: Type, layout: Option<Attr>, space: Option<Attr> },
    /// A type that a dialect declares.
    Declared(Instance<'a>),
    /// Any other type of a dialect as its whole text, such as `!my.unknown<a>`.
    Opaque(&'a str),
}

/// The stored form of a [`TypeKind`]: each list is an index into a pool.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum TypeNode {
    Int(u32, Signedness),
    Index,
    Float(FloatKind),
    Complex(Type),
    None,
    Function(u32, u32),
    Tuple(u32),
    Vector(u32, Type),
    Tensor(u32),
    UnrankedTensor(Type),
    MemRef(Option<u32>, Type, Option<Attr>, Option<Attr>),
    Declared(Definition, u32),
    Opaque(Name),
}

macro_rules! constant_types {
    ($($index:literal $name:ident = $element:expr,)*) => {
        impl Type {$(
            #[doc = concat!("[`", stringify!($element), "`], in every context.")]
            pub const $name: Self = Self($index);
        )*}

        impl Context {
            pub(super) fn intern_constant_types(&mut self) {$(
                let ty = self.element_type($element);
                debug_assert_eq!(ty, Type::$name);
            )*}
        }
    };
}

constant_types! {
    0 I1 = ElementType::I1,
    1 I32 = ElementType::I32,
    2 I64 = ElementType::I64,
    3 SI32 = ElementType::SI32,
    4 SI64 = ElementType::SI64,
    5 UI32 = ElementType::UI32,
    6 F32 = ElementType::F32,
    7 F64 = ElementType::F64,
    8 INDEX = ElementType::Index,
}

impl Context {
    /// Interns a type.
    pub fn intern_type(&mut self, kind: TypeKind<'_>) -> Type {
        let pools = &mut *self.pools;
        let node = match kind {
            TypeKind::Int { width, signedness } => TypeNode::Int(width, signedness),
            TypeKind::Index => TypeNode::Index,
            TypeKind::Float(kind) => TypeNode::Float(kind),
            TypeKind::Complex(part) => TypeNode::Complex(part),
            TypeKind::None => TypeNode::None,
            TypeKind::Function { inputs, results } => {
                TypeNode::Function(pools.type_lists.intern(inputs), pools.type_lists.intern(results))
            }
            TypeKind::Tuple(types) => TypeNode::Tuple(pools.type_lists.intern(types)),
            TypeKind::Vector { shape, element } => TypeNode::Vector(pools.ints.intern(shape), element),
            TypeKind::Tensor(tensor) => TypeNode::Tensor(pools.tensors.intern(tensor)),
            TypeKind::UnrankedTensor(element) => TypeNode::UnrankedTensor(element),
            TypeKind::MemRef { shape, element, layout, space } => {
                TypeNode::MemRef(shape.map(|shape| pools.ints.intern(shape)), element, layout, space)
            }
            TypeKind::Declared(it) => {
                TypeNode::Declared(it.definition(), pools.parameters.intern(it.parameters()))
            }
            TypeKind::Opaque(text) => TypeNode::Opaque(Name(pools.names.intern(text))),
        };
        Type(pools.types.intern(&node))
    }

    /// Reads a type.
    pub fn type_kind(&self, ty: Type) -> TypeKind<'_> {
        let pools = &*self.pools;
        match *pools.types.get(ty.0) {
            TypeNode::Int(width, signedness) => TypeKind::Int { width, signedness },
            TypeNode::Index => TypeKind::Index,
            TypeNode::Float(kind) => TypeKind::Float(kind),
            TypeNode::Complex(part) => TypeKind::Complex(part),
            TypeNode::None => TypeKind::None,
            TypeNode::Function(inputs, results) => TypeKind::Function {
                inputs: pools.type_lists.get(inputs),
                results: pools.type_lists.get(results),
            },
            TypeNode::Tuple(types) => TypeKind::Tuple(pools.type_lists.get(types)),
            TypeNode::Vector(shape, element) => TypeKind::Vector { shape: pools.ints.get(shape), element },
            TypeNode::Tensor(tensor) => TypeKind::Tensor(pools.tensors.get(tensor)),
            TypeNode::UnrankedTensor(element) => TypeKind::UnrankedTensor(element),
            TypeNode::MemRef(shape, element, layout, space) => {
                TypeKind::MemRef { shape: shape.map(|shape| pools.ints.get(shape)), element, layout, space }
            }
            TypeNode::Declared(definition, list) => {
                TypeKind::Declared(Instance::new(definition, pools.parameters.get(list)))
            }
            TypeNode::Opaque(text) => TypeKind::Opaque(self.str(text)),
        }
    }

    /// Interns a ranked tensor type.
    pub fn tensor_type(&mut self, tensor: &TensorType) -> Type {
        self.intern_type(TypeKind::Tensor(tensor))
    }

    /// Interns a function type.
    pub fn function_type(&mut self, inputs: &[Type], results: &[Type]) -> Type {
        self.intern_type(TypeKind::Function { inputs, results })
    }

    /// Interns the type of one element.
    pub fn element_type(&mut self, element: ElementType) -> Type {
        let kind = match element {
            ElementType::Int { width, signedness } => TypeKind::Int { width, signedness },
            ElementType::Index => TypeKind::Index,
            ElementType::Float(kind) => TypeKind::Float(kind),
            ElementType::Complex(kind) => TypeKind::Complex(self.intern_type(TypeKind::Float(kind))),
            ElementType::Other(ty) => return ty,
        };
        self.intern_type(kind)
    }

    /// `ty` as the element type of a tensor.
    pub fn as_element(&self, ty: Type) -> ElementType {
        match self.type_kind(ty) {
            TypeKind::Int { width, signedness } => ElementType::Int { width, signedness },
            TypeKind::Index => ElementType::Index,
            TypeKind::Float(kind) => ElementType::Float(kind),
            TypeKind::Complex(part) => match self.type_kind(part) {
                TypeKind::Float(kind) => ElementType::Complex(kind),
                _ => ElementType::Other(ty),
            },
            _ => ElementType::Other(ty),
        }
    }

    /// Reads a ranked tensor type.
    #[inline]
    pub fn as_tensor(&self, ty: Type) -> Option<&TensorType> {
        let TypeNode::Tensor(tensor) = *self.pools.types.get(ty.0) else { return None };
        Some(self.pools.tensors.get(tensor))
    }

    /// The inputs and the results of a function type.
    pub fn as_function(&self, ty: Type) -> Option<(&[Type], &[Type])> {
        let TypeKind::Function { inputs, results } = self.type_kind(ty) else { return None };
        Some((inputs, results))
    }
}

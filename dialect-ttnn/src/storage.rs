//! What a tensor's layout says about its values.

use ttir_ir::{Context, TensorType, TypeKind, ValueRef};

use crate::kinds::{BufferType, DataType, NdLayout, TensorMemoryLayout, Tile, TtnnLayout};

/// How a tensor is stored, as its [`TtnnLayout`] or [`NdLayout`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Storage {
    /// The format of the numbers, which for block floats is narrower than the tensor's element type may say.
    /// There is none for a type that the device lacks.
    pub data_type: Option<DataType>,
    /// Whether it is stored in tiles, and not row by row.
    pub is_tiled: bool,
    /// The memory that holds it, if the layout names one.
    pub buffer: Option<BufferType>,
    /// How it is spread over the device's cores or banks. On the host it is not.
    pub memory_layout: Option<TensorMemoryLayout>,
}

impl Storage {
    /// That of `value`, if it is a tensor with a layout.
    pub fn of(value: ValueRef<'_>) -> Option<Self> {
        Self::of_type(value.context(), value.tensor_type()?)
    }

    /// That of tensors of type `ty`, if it has a layout.
    pub fn of_type(context: &Context, ty: &TensorType) -> Option<Self> {
        let encoding = ty.encoding()?;
        let (memref, memory_layout) = match context.read::<TtnnLayout>(encoding) {
            Some(layout) => (layout.memref, layout.mem_layout),
            None => context.read::<NdLayout>(encoding).map(|it| (it.memref, Some(it.mem_layout)))?,
        };
        let TypeKind::MemRef { element, space, .. } = context.type_kind(memref) else { return None };
        Some(Self {
            data_type: DataType::of(context, context.as_element(element)),
            is_tiled: context.read::<Tile>(element).is_some(),
            buffer: space.and_then(|space| context.read(space)),
            memory_layout,
        })
    }

    /// The format of the numbers of a tensor of type `ty`: that of its layout, or else that of its element type,
    /// which may itself be a [`Tile`].
    pub fn data_type_of(context: &Context, ty: &TensorType) -> Option<DataType> {
        let stored = Self::of_type(context, ty).and_then(|storage| storage.data_type);
        stored.or_else(|| DataType::of(context, ty.element()))
    }

    /// Whether it lies in the device's memory, and not in the host's.
    pub fn is_on_device(self) -> bool {
        self.buffer.is_some_and(|buffer| buffer != BufferType::SystemMemory)
    }

    /// Whether each core holds one piece of it, where an interleaved tensor goes round the banks page by page.
    pub fn is_sharded(self) -> bool {
        self.memory_layout.is_some_and(|layout| layout != TensorMemoryLayout::Interleaved)
    }
}

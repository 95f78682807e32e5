//! Tensors in host memory.

use rayon::prelude::*;

use crate::{DType, Number, OutOfMemory, Storage};

/// A dense, row-major array in host memory. Clones share their elements.
///
/// ```
/// use ttir_tensor::{DType, Tensor};
///
/// let x = Tensor::from_slice(&[2, 2], &[1.0f32, 2.0, 3.0, 257.0])?;
/// assert_eq!(x.cast(DType::BF16)?.to_f64_vec(), [1.0, 2.0, 3.0, 256.0]);
/// # Ok::<(), ttir_tensor::TensorError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Tensor {
    dtype: DType,
    shape: Vec<usize>,
    storage: Storage,
}

/// Why a tensor could not be made.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TensorError {
    /// The data is not as long as the shape needs.
    #[error("the data does not fill a {dtype} tensor of shape {shape:?}")]
    #[non_exhaustive]
    Size {
        /// The type of the elements.
        dtype: DType,
        /// The shape that was asked for.
        shape: Vec<usize>,
    },
    /// Memory ran out.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
}

mod sealed {
    pub trait Sealed: bytemuck::Pod {}
}

/// A Rust type that holds the elements of one [`DType`]: an integer, a float, or the `f16` or `bf16` of
/// the crate `half`. No other crate can implement it.
pub trait Element: sealed::Sealed + Copy + Send + Sync {
    /// That element type.
    const DTYPE: DType;
}

macro_rules! elements {
    ($($rust:ty => $dtype:ident),*) => {$(
        impl sealed::Sealed for $rust {}
        impl Element for $rust {
            const DTYPE: DType = DType::$dtype;
        }
    )*};
}
elements!(i8 => I8, i16 => I16, i32 => I32, i64 => I64, u8 => U8, u16 => U16, u32 => U32, u64 => U64);
elements!(half::f16 => F16, half::bf16 => BF16, f32 => F32, f64 => F64);

/// The bytes of a tensor, or `None` if their number overflows.
pub(crate) fn byte_size(dtype: DType, shape: &[usize]) -> Option<usize> {
    shape.iter().try_fold(dtype.size(), |bytes, &size| bytes.checked_mul(size))
}

impl Tensor {
    /// A tensor over `storage`. That is copied only if it is not aligned for `dtype`, or if it spells a
    /// true `Bool` as a byte other than 1.
    pub fn new(dtype: DType, shape: &[usize], mut storage: Storage) -> Result<Self, TensorError> {
        if dtype == DType::Bool && storage.bytes().iter().fold(0, |bits, byte| bits | byte) > 1 {
            storage.bytes_mut()?.iter_mut().for_each(|byte| *byte = u8::from(*byte != 0));
        }
        Self::over(dtype, shape, storage.aligned(dtype.size())?)
    }

    /// `storage` must be aligned, and hold valid elements.
    fn over(dtype: DType, shape: &[usize], storage: Storage) -> Result<Self, TensorError> {
        match byte_size(dtype, shape) == Some(storage.bytes().len()) {
            true => Ok(Self { dtype, shape: shape.to_vec(), storage }),
            false => Err(TensorError::Size { dtype, shape: shape.to_vec() }),
        }
    }

    /// A copy of `elements`, in row-major order.
    pub fn from_slice<T: Element>(shape: &[usize], elements: &[T]) -> Result<Self, TensorError> {
        Self::new(T::DTYPE, shape, Storage::copied(bytemuck::cast_slice(elements))?)
    }

    /// `values` in row-major order, each converted as by [`Number::cast`].
    pub fn from_values(
        dtype: DType,
        shape: &[usize],
        values: impl IntoIterator<Item = impl Into<Number>>,
    ) -> Result<Self, TensorError> {
        let misfit = || TensorError::Size { dtype, shape: shape.to_vec() };
        let mut storage = Storage::allocate(byte_size(dtype, shape).ok_or_else(misfit)?)?;
        let mut values = values.into_iter();
        for slot in storage.bytes_mut()?.chunks_exact_mut(dtype.size()) {
            values.next().ok_or_else(misfit)?.into().write(dtype, slot, 0);
        }
        if values.next().is_some() { Err(misfit()) } else { Self::new(dtype, shape, storage) }
    }

    /// The type of the elements.
    #[inline]
    pub fn dtype(&self) -> DType {
        self.dtype
    }

    /// The size of each dimension.
    #[inline]
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// The number of elements.
    #[inline]
    pub fn len(&self) -> usize {
        self.bytes().len() / self.dtype.size()
    }

    /// Whether there are no elements.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.bytes().is_empty()
    }

    /// The memory that holds the elements.
    #[inline]
    pub fn storage(&self) -> &Storage {
        &self.storage
    }

    /// The elements, as little-endian bytes.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        self.storage.bytes()
    }

    /// The elements, if they are of type `T`.
    pub fn as_slice<T: Element>(&self) -> Option<&[T]> {
        (self.dtype == T::DTYPE).then(|| self.storage.elements())
    }

    /// The element at a row-major position.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Number> {
        (index < self.len()).then(|| Number::read(self.dtype, self.bytes(), index))
    }

    /// The elements in row-major order.
    #[inline]
    pub fn values(&self) -> impl ExactSizeIterator<Item = Number> + '_ {
        let bytes = self.bytes();
        (0..self.len()).map(move |index| Number::read(self.dtype, bytes, index))
    }

    /// The elements, each as the nearest `f64`.
    pub fn to_f64_vec(&self) -> Vec<f64> {
        self.values().map(Number::to_f64).collect()
    }

    /// The same elements under another shape.
    pub fn reshaped(&self, shape: &[usize]) -> Result<Self, TensorError> {
        Self::over(self.dtype, shape, self.storage.clone())
    }

    /// The elements converted as by [`Number::cast`].
    pub fn cast(&self, dtype: DType) -> Result<Self, TensorError> {
        if dtype == self.dtype {
            Ok(self.clone())
        } else {
            Self::from_values(dtype, &self.shape, self.values())
        }
    }
}

/// Tensors are equal if their types, shapes and bits are.
impl PartialEq for Tensor {
    fn eq(&self, other: &Self) -> bool {
        const SHARE: usize = 256 << 10;
        let (ours, theirs) = (self.bytes(), other.bytes());
        (self.dtype, &self.shape) == (other.dtype, &other.shape)
            && match ours.len() {
                _ if std::ptr::eq(ours, theirs) => true,
                ..=SHARE => ours == theirs,
                _ => {
                    ours.par_chunks(SHARE).zip(theirs.par_chunks(SHARE)).all(|(ours, theirs)| ours == theirs)
                }
            }
    }
}

impl Eq for Tensor {}

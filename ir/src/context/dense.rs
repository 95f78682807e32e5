//! The data of constant tensors.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use super::{ElementType, TensorType};

/// Immutable bytes whose clones share one buffer.
#[derive(Clone)]
pub struct Bytes(Arc<dyn AsRef<[u8]> + Send + Sync>);

impl Bytes {
    /// Shares the bytes of `owner`, such as a `Vec<u8>` or a mapped file, without copying them.
    pub fn new(owner: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self(Arc::new(owner))
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self::new(bytes)
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl PartialEq for Bytes {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || **self == **other
    }
}

impl Eq for Bytes {}

impl Hash for Bytes {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bytes({})", self.len())
    }
}

/// The elements of a constant tensor: row-major, little-endian, [`ElementType::byte_size`] bytes each.
/// If all are equal, which is called a splat, only one is stored.
///
/// ```
/// use ttir_ir::{DenseElements, ElementType, TensorType};
///
/// let ones = DenseElements::from_f64s(TensorType::new([2], ElementType::BF16), [1.0, 1.0]).unwrap();
/// assert!(ones.is_splat());
/// assert_eq!(**ones.bytes(), [0x80, 0x3F]);
/// assert_eq!(ones.f64s().sum::<f64>(), 2.0);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseElements {
    ty: TensorType,
    bytes: Bytes,
    len: usize,
    element_size: usize,
}

impl DenseElements {
    /// Takes the bytes of every element, or of one for a splat.
    ///
    /// `None` if their number is neither, the shape is dynamic, or the element type has no size.
    pub fn from_bytes(ty: TensorType, bytes: impl Into<Bytes>) -> Option<Self> {
        let mut bytes = bytes.into();
        let (len, element_size) = (usize::try_from(ty.element_count()?).ok()?, ty.element().byte_size()?);
        if bytes.len() != element_size && Some(bytes.len()) != len.checked_mul(element_size) {
            return None;
        }
        if bytes.len() > element_size && bytes[element_size..] == bytes[..bytes.len() - element_size] {
            bytes = bytes[..element_size].to_vec().into();
        }
        Some(Self { ty, bytes, len, element_size })
    }

    /// Converts every value, or one for a splat, to a real element type. Floats round to nearest
    /// even; integers truncate. `None` as for [`from_bytes`](Self::from_bytes).
    pub fn from_f64s(ty: TensorType, values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let element = ty.element();
        let bits = values.into_iter().map(|value| match element {
            ElementType::Float(kind) => kind.encode(value),
            _ if element.is_bool() => u64::from(value != 0.0),
            _ => value as i128 as u64,
        });
        Self::from_bits(ty, bits)
    }

    /// As [`from_f64s`](Self::from_f64s). Integers wrap.
    pub fn from_i64s(ty: TensorType, values: impl IntoIterator<Item = i64>) -> Option<Self> {
        match ty.element() {
            ElementType::Float(_) => Self::from_f64s(ty, values.into_iter().map(|value| value as f64)),
            _ => Self::from_bits(ty, values.into_iter().map(|value| value as u64)),
        }
    }

    fn from_bits(ty: TensorType, values: impl Iterator<Item = u64>) -> Option<Self> {
        let element = ty.element();
        let size = element.byte_size().filter(|_| element.is_int() || element.is_float())?;
        let mask = u64::MAX >> (64 - element.width()?);
        let mut bytes = Vec::with_capacity(values.size_hint().0.saturating_mul(size));
        values.for_each(|bits| bytes.extend_from_slice(&(bits & mask).to_le_bytes()[..size]));
        Self::from_bytes(ty, bytes)
    }

    /// The tensor's type.
    pub fn ty(&self) -> &TensorType {
        &self.ty
    }

    /// The stored bytes: those of one element if this is a splat.
    pub fn bytes(&self) -> &Bytes {
        &self.bytes
    }

    /// Whether one stored element stands for all.
    pub fn is_splat(&self) -> bool {
        self.bytes.len() == self.element_size
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The bytes of element `index`.
    ///
    /// # Panics
    /// If the index is out of range and this is not a splat. So do the other `_at` methods.
    pub fn bytes_at(&self, index: usize) -> &[u8] {
        let start = if self.is_splat() { 0 } else { index * self.element_size };
        &self.bytes[start..start + self.element_size]
    }

    /// Element `index` as a float. Of a complex number, this is the real part.
    pub fn f64_at(&self, index: usize) -> f64 {
        let bytes = self.bytes_at(index);
        match self.ty.element() {
            ElementType::Float(kind) => kind.decode(little_endian(bytes)),
            ElementType::Complex(kind) => kind.decode(little_endian(&bytes[..bytes.len() / 2])),
            ElementType::UI64 => little_endian(bytes) as f64,
            _ => self.i64_at(index) as f64,
        }
    }

    /// Element `index` as an integer. Floats truncate, and a `ui64` gives its bits.
    pub fn i64_at(&self, index: usize) -> i64 {
        match self.ty.element() {
            ElementType::Float(_) | ElementType::Complex(_) => self.f64_at(index) as i64,
            element => element.wrap(little_endian(self.bytes_at(index)) as i64),
        }
    }

    /// Every element as a float, a splat's repeated.
    pub fn f64s(&self) -> impl ExactSizeIterator<Item = f64> {
        (0..self.len).map(|index| self.f64_at(index))
    }

    /// Every element as an integer, a splat's repeated.
    pub fn i64s(&self) -> impl ExactSizeIterator<Item = i64> {
        (0..self.len).map(|index| self.i64_at(index))
    }
}

/// The number that up to eight bytes spell.
pub(crate) fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

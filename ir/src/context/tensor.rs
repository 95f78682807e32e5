//! Ranked tensor types as plain values, which result inference computes with.

use std::fmt;

use smallvec::SmallVec;

use super::{Attr, ElementType};

/// A shape, or a list of dimension indices.
pub type Dims = SmallVec<[i64; 6]>;

/// The size of a dimension that is written `?`.
pub const DYNAMIC: i64 = i64::MIN;

/// A ranked tensor type.
///
/// ```
/// use ttir_ir::{ElementType, TensorType};
///
/// let matrix = TensorType::new([2, 3], ElementType::F32);
/// assert_eq!(matrix.with_shape([matrix.dim(1), 1]).to_string(), "tensor<3x1xf32>");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TensorType {
    shape: Dims,
    element: ElementType,
    encoding: Option<Attr>,
}

impl TensorType {
    /// A tensor type without an encoding.
    pub fn new(shape: impl IntoIterator<Item = i64>, element: ElementType) -> Self {
        Self { shape: shape.into_iter().collect(), element, encoding: None }
    }

    /// The size of each dimension, or [`DYNAMIC`].
    pub fn shape(&self) -> &[i64] {
        &self.shape
    }

    /// The type of the elements.
    pub fn element(&self) -> ElementType {
        self.element
    }

    /// The attribute after the element type, such as a layout.
    pub fn encoding(&self) -> Option<Attr> {
        self.encoding
    }

    /// The number of dimensions.
    pub fn rank(&self) -> usize {
        self.shape.len()
    }

    /// The size of dimension `index`, of any integer type. A negative one counts from the end.
    ///
    /// # Panics
    /// If there is no such dimension: check users' input with [`axis`](Self::axis) first.
    #[track_caller]
    pub fn dim(&self, index: impl TryInto<i64>) -> i64 {
        let axis = index.try_into().ok().and_then(|index| self.axis(index));
        self.shape[axis.expect("the dimension is within the rank")]
    }

    /// The position of dimension `index`, if there is one. A negative index counts from the end.
    pub fn axis(&self, index: i64) -> Option<usize> {
        let index = if index < 0 { index + self.rank() as i64 } else { index };
        usize::try_from(index).ok().filter(|&axis| axis < self.rank())
    }

    /// This type with another shape.
    pub fn with_shape(&self, shape: impl IntoIterator<Item = i64>) -> Self {
        Self { shape: shape.into_iter().collect(), element: self.element, encoding: self.encoding }
    }

    /// This type with another element type.
    pub fn with_element(&self, element: ElementType) -> Self {
        Self { element, ..self.clone() }
    }

    /// This type with another encoding, or none.
    pub fn with_encoding(&self, encoding: Option<Attr>) -> Self {
        Self { encoding, ..self.clone() }
    }

    /// Whether every dimension's size is known.
    pub fn is_static(&self) -> bool {
        self.shape.iter().all(|&size| size >= 0)
    }

    /// The number of elements, unless the shape is dynamic or the count overflows.
    pub fn element_count(&self) -> Option<i64> {
        match self.is_static() {
            true if self.shape.contains(&0) => Some(0),
            true => self.shape.iter().try_fold(1_i64, |count, &size| count.checked_mul(size)),
            false => None,
        }
    }
}

/// Encodings and other dialects' element types appear as their handles, since only a
/// [`Context`](super::Context) can spell them.
impl fmt::Display for TensorType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("tensor<")?;
        for &size in &self.shape {
            if size == DYNAMIC { f.write_str("?x") } else { write!(f, "{size}x") }?;
        }
        match self.encoding {
            Some(encoding) => write!(f, "{}, #{encoding}>", self.element),
            None => write!(f, "{}>", self.element),
        }
    }
}

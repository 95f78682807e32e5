//! Sliding windows.

use ttir_ir::{DYNAMIC, DenseElements, Dims, OpError, ensure};

use crate::shapes::{ensure_len, resize, show};

/// How a window slides along one dimension, with the defaults of absent attributes filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WindowDim {
    /// The number of elements in the window.
    pub size: i64,
    /// The distance between two positions of the window.
    pub stride: i64,
    /// What is added before and after the dilated input. A negative amount cuts.
    pub padding: [i64; 2],
    /// The distance between two elements of the input.
    pub base_dilation: i64,
    /// The distance between two elements of the window.
    pub window_dilation: i64,
    /// Whether the window's elements are taken in reverse order.
    pub is_reversed: bool,
}

impl WindowDim {
    /// How many positions the window has in an input of `length` elements.
    pub(crate) fn positions(self, length: i64) -> Result<i64, OpError> {
        let dilated =
            |size: i128, dilation: i64| if size == 0 { 0 } else { (size - 1) * i128::from(dilation) + 1 };
        resize(if self.size == DYNAMIC { DYNAMIC } else { length }, |length| {
            let padded =
                dilated(length, self.base_dilation) + self.padding.map(i128::from).iter().sum::<i128>();
            let room = padded - dilated(self.size.into(), self.window_dilation);
            if room < 0 { 0 } else { room / i128::from(self.stride) + 1 }
        })
    }
}

/// An optional attribute with one item per dimension of a window, and its name.
pub(crate) type Steps<'a> = (&'static str, Option<&'a [i64]>);

/// The attributes that describe a window.
#[derive(Default)]
pub(crate) struct WindowAttrs<'a> {
    pub(crate) sizes: &'a [i64],
    pub(crate) strides: Option<&'a [i64]>,
    pub(crate) padding: Option<DenseElements>,
    pub(crate) base_dilations: Steps<'a>,
    pub(crate) window_dilations: Steps<'a>,
    pub(crate) reversal: Option<Vec<bool>>,
}

impl WindowAttrs<'_> {
    pub(crate) fn resolve(self) -> Result<Vec<WindowDim>, OpError> {
        let Self { sizes, strides, padding, base_dilations, window_dilations, reversal } = self;
        let count = sizes.len();
        ensure!(
            sizes.iter().all(|&size| size > 0 || size == DYNAMIC),
            "cannot have a window of shape {}",
            show(sizes)
        );
        let strides = steps(("window_strides", strides), count)?;
        let (base_dilations, window_dilations) =
            (steps(base_dilations, count)?, steps(window_dilations, count)?);
        if let Some(shape) = padding.as_ref().map(|padding| padding.ty().shape()) {
            ensure!(
                shape == [count as i64, 2],
                "needs the shape [{count}, 2] for 'padding', but has {}",
                show(shape)
            );
        }
        let reversal = reversal.unwrap_or_else(|| vec![false; count]);
        ensure_len("window_reversal", reversal.len(), count)?;
        let dim = |index: usize| WindowDim {
            size: sizes[index],
            stride: strides[index],
            padding: [0, 1]
                .map(|side| padding.as_ref().map_or(0, |padding| padding.i64_at(2 * index + side))),
            base_dilation: base_dilations[index],
            window_dilation: window_dilations[index],
            is_reversed: reversal[index],
        };
        Ok((0..count).map(dim).collect())
    }
}

fn steps((name, given): Steps<'_>, count: usize) -> Result<Dims, OpError> {
    let Some(steps) = given else { return Ok(Dims::from_elem(1, count)) };
    ensure_len(name, steps.len(), count)?;
    ensure!(steps.iter().all(|&step| step > 0), "needs '{name}' above 0, but has {steps:?}");
    Ok(steps.into())
}

/// The number of positions of `window` along each of `lengths`.
pub(crate) fn window_counts(window: &[WindowDim], lengths: &[i64]) -> Result<Dims, OpError> {
    window.iter().zip(lengths).map(|(dim, &length)| dim.positions(length)).collect()
}

//! Pooling and upsampling of `[N, H, W, C]` images.

use ttir_ir::{ElementType, OpError, OpRef, TensorType, ensure, ops};

use crate::kinds::*;
use crate::shapes::{dims_of, product, with_dim};
use crate::window::{Images, Sliding, per_axis};

ops! {
    /// Builders of pools and upsampling.
    pub trait PoolingOps in "ttir";

    /// The mean of each window of `[N, H, W, C]` images.
    ///
    /// The divisor counts a window's taps on the image and, with `count_include_pad`, those on the
    /// padding, but never those that `ceil_mode` lets hang beyond it. Windows are as for `max_pool2d`.
    AvgPool2d = avg_pool2d(input) {
        kernel: I32OrArray, stride: I32OrArray, dilation: I32OrArray, padding: I32OrArray, ceil_mode: Bool,
        count_include_pad: Bool = true, flattened_compat_info: Option<FlattenedCompat>,
    } [PURE] => shape(pooled);

    /// The largest element of each window of `[N, H, W, C]` images. Padding never wins, and NaN always does.
    ///
    /// `padding` is one amount, height and width, or top, left, bottom and right. `ceil_mode` keeps a last
    /// window that hangs beyond the padding, if it starts before the image ends. With
    /// `flattened_compat_info`, the input and the result are `[1, 1, N * H * W, C]`.
    MaxPool2d = max_pool2d(input) {
        kernel: I32OrArray, stride: I32OrArray, dilation: I32OrArray, padding: I32OrArray, ceil_mode: Bool,
        flattened_compat_info: Option<FlattenedCompat>,
    } [PURE] => shape(pooled);

    /// As `max_pool2d`, and also where each largest element is, as `row * W + column` in its unpadded
    /// image. Of equal elements the first wins. The `output` operands are neither read nor written.
    MaxPool2dWithIndices = max_pool2d_with_indices(input, output: variadic) -> (result, result_indices) {
        kernel: I32OrArray, stride: I32OrArray, dilation: I32OrArray, padding: I32OrArray, ceil_mode: Bool,
        flattened_compat_info: Option<FlattenedCompat>,
    } [PURE] => shape(pooled_with_indices), check(has_integer_indices);

    /// The mean of each channel over a whole image: `[.., H, W, C]` gives `[.., 1, 1, C]`.
    GlobalAvgPool2d = global_avg_pool2d(input) {} [PURE] => shape(one_pixel);

    /// Enlarges `[N, H, W, C]` images by `scale_factor`: one factor, or height and width.
    ///
    /// The mode `"nearest"` repeats each pixel. `"bilinear"` interpolates between pixel centres, so that
    /// result pixel `i` reads position `(i + 0.5) / factor - 0.5`, clamped to the image.
    Upsample2d = upsample2d(input) { scale_factor: Si32OrArray, mode: Str = "nearest" } [PURE] => shape(upsampled);
}

macro_rules! windowed {
    ($($view:ident),*) => {$(
        impl $view<'_> {
            /// The images, and the window along their height and their width.
            pub fn sliding(self) -> Result<Sliding, OpError> {
                sliding(*self)
            }
        }
    )*};
}
windowed!(AvgPool2d, MaxPool2d, MaxPool2dWithIndices);

impl Upsample2d<'_> {
    /// The factors of the height and the width.
    pub fn factors(self) -> Result<[i64; 2], OpError> {
        per_axis(*self, "scale_factor", &[2], 1).map(|factors| [factors[0], factors[1]])
    }

    /// Whether it interpolates, rather than repeating pixels.
    pub fn is_bilinear(self) -> bool {
        self.mode() == "bilinear"
    }
}

fn sliding(op: OpRef<'_>) -> Result<Sliding, OpError> {
    let (images, kernel) = (Images::of(op, &[0, 1, 2, 3])?, per_axis(op, "kernel", &[2], 1)?);
    let rounds_up = op.read::<Bool>("ceil_mode") == Some(true);
    Sliding::of(
        op,
        images,
        &kernel,
        |_, slide| if rounds_up { slide.started_windows() } else { slide.whole_windows() },
    )
}

fn pooled(op: OpRef<'_>) -> Result<TensorType, OpError> {
    let sliding = sliding(op)?;
    Ok(op.operands().tensors().at(0).ty().with_shape(sliding.result_shape(sliding.images.channels())?))
}

fn pooled_with_indices(op: MaxPool2dWithIndices<'_>) -> Result<[TensorType; 2], OpError> {
    let values = pooled(*op)?;
    let indices = values.with_element(ElementType::I32);
    Ok([values, indices])
}

fn has_integer_indices(op: MaxPool2dWithIndices<'_>) -> Result<(), OpError> {
    let indices = op.result_type(1);
    ensure!(indices.element().is_int(), "needs integers for its indices, but has {indices}");
    Ok(())
}

fn one_pixel(op: GlobalAvgPool2d<'_>) -> Result<TensorType, OpError> {
    let (input, rank) = (op.input().ty(), op.input().ty().rank());
    ensure!(rank >= 3, "needs at least rank 3 for its input, but has {input}");
    Ok(with_dim(&with_dim(input, rank - 3, 1), rank - 2, 1))
}

fn upsampled(op: Upsample2d<'_>) -> Result<TensorType, OpError> {
    let ([batch, height, width, channels], mode) = (dims_of(op.input().ty(), "its input")?, op.mode());
    ensure!(
        matches!(mode, "nearest" | "bilinear"),
        "needs the mode \"nearest\" or \"bilinear\", but has {mode:?}"
    );
    let [rows, columns] = op.factors()?;
    Ok(op.input().ty().with_shape([batch, product([height, rows])?, product([width, columns])?, channels]))
}

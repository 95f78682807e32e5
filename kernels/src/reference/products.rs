//! Matrix products and convolutions as plain loops: dot products of rows that are read out first.

use rayon::prelude::*;
use ttir_tensor::{DType, Number, Storage};

use crate::BackendError;
use crate::kernel::{Conv, Matmul, Shape, View, unravel};

/// What sums are kept in: `f64` for floats, and the low 64 bits for integers of either sign.
pub(crate) trait Term: Copy + Default + Send + Sync + Into<Number> {
    fn of(value: Number) -> Self;
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
}

impl Term for f64 {
    fn of(value: Number) -> Self {
        value.to_f64()
    }
    fn plus(self, other: Self) -> Self {
        self + other
    }
    fn times(self, other: Self) -> Self {
        self * other
    }
}

impl Term for i64 {
    fn of(value: Number) -> Self {
        value.to_i128() as i64
    }
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
    fn times(self, other: Self) -> Self {
        self.wrapping_mul(other)
    }
}

/// Keeps several sums, so that the compiler can use vector instructions.
fn dot<T: Term>(a: &[T], b: &[T]) -> T {
    const LANES: usize = 8;
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [T::default(); LANES];
    for (a, b) in a.iter().zip(b) {
        sums = std::array::from_fn(|lane| sums[lane].plus(a[lane].times(b[lane])));
    }
    let rest = a_rest.iter().zip(b_rest).map(|(&a, &b)| a.times(b));
    sums.into_iter().chain(rest).fold(T::default(), T::plus)
}

pub(super) struct Reader<'v> {
    view: &'v View,
    bytes: &'v [u8],
}

impl<'v> Reader<'v> {
    pub(super) fn new(view: &'v View) -> Result<Self, BackendError> {
        Ok(Self { view, bytes: view.buffer.memory::<Storage>()?.bytes() })
    }

    /// `len` elements along `axis`, from `start` on.
    pub(super) fn line<T: Term>(
        &self,
        start: &[usize],
        axis: usize,
        len: usize,
    ) -> impl Iterator<Item = T> + use<'_, T> {
        let (first, stride) = (self.view.layout.at(start), self.view.layout.strides[axis]);
        let dtype = self.view.buffer.dtype();
        (0..len as i64)
            .map(move |step| T::of(Number::read(dtype, self.bytes, (first + step * stride) as usize)))
    }
}

fn write(sum: impl Into<Number>, accumulator: DType, output: DType, bytes: &mut [u8], index: usize) {
    sum.into().cast(accumulator).write(output, bytes, index);
}

pub(crate) fn matmul<T: Term>(kernel: &Matmul, out: &mut [u8]) -> Result<(), BackendError> {
    /// Columns of `b` are read out this many at a time: all of a large weight would not fit as `f64`.
    const COLUMNS: usize = 64;
    let Matmul { ref batch, m, k, n, accumulator, output, .. } = *kernel;
    let (a, b) = (Reader::new(&kernel.a)?, Reader::new(&kernel.b)?);
    out.par_chunks_mut(m * n * output.size()).enumerate().for_each(|(matrix, out)| {
        let at = |row, column| [&unravel(matrix, batch)[..], &[row, column]].concat();
        let rows: Vec<Vec<T>> = (0..m).map(|row| a.line(&at(row, 0), batch.len() + 1, k).collect()).collect();
        for first in (0..n).step_by(COLUMNS) {
            let columns = (first..n.min(first + COLUMNS)).into_par_iter();
            let columns: Vec<Vec<T>> =
                columns.map(|column| b.line(&at(0, column), batch.len(), k).collect()).collect();
            out.par_chunks_mut(n * output.size()).zip(&rows).for_each(|(out, row)| {
                for (index, column) in columns.iter().enumerate() {
                    write(dot(row, column), accumulator.dtype(), output, out, first + index);
                }
            });
        }
    });
    Ok(())
}

/// The operands of a convolution, as rows whose dot products are its sums.
struct Patches<'k> {
    kernel: &'k Conv,
    input: Reader<'k>,
    weight: Reader<'k>,
    taps: Vec<Shape>,
}

impl<'k> Patches<'k> {
    fn new(kernel: &'k Conv) -> Result<Self, BackendError> {
        let window = kernel.windows.map(|window| window.taps);
        let taps = (0..window.iter().product()).map(|tap| unravel(tap, &window)).collect();
        Ok(Self { kernel, input: Reader::new(&kernel.input)?, weight: Reader::new(&kernel.weight)?, taps })
    }

    /// The row of each output channel, one after another.
    fn filters<T: Term>(&self) -> Vec<T> {
        let (&Conv { groups, group_inputs, group_outputs, .. }, mut filters) = (self.kernel, Vec::new());
        for (channel, tap) in
            (0..groups * group_outputs).flat_map(|it| self.taps.iter().map(move |tap| (it, tap)))
        {
            filters.extend(self.weight.line::<T>(&[channel, tap[0], tap[1], tap[2], 0], 4, group_inputs));
        }
        filters
    }

    /// Appends what the output `pixel`, counted through all images, sees of a `group` of channels.
    fn extend<T: Term>(&self, out: &mut Vec<T>, pixel: usize, group: usize) {
        let Conv { batch, windows, group_inputs, .. } = *self.kernel;
        let at = unravel(pixel, &[batch, windows[0].output, windows[1].output, windows[2].output]);
        for tap in &self.taps {
            match [0, 1, 2].map(|axis| windows[axis].source(at[axis + 1], tap[axis])) {
                [Some(z), Some(y), Some(x)] => {
                    out.extend(self.input.line::<T>(
                        &[at[0], z, y, x, group * group_inputs],
                        4,
                        group_inputs,
                    ));
                }
                _ => out.resize(out.len() + group_inputs, T::default()),
            }
        }
    }
}

pub(crate) fn conv<T: Term>(kernel: &Conv, out: &mut [u8]) -> Result<(), BackendError> {
    let Conv { groups, group_outputs, accumulator, output, .. } = *kernel;
    let patches = Patches::new(kernel)?;
    let filters: Vec<T> = patches.filters();
    out.par_chunks_mut(group_outputs * output.size()).enumerate().for_each_init(
        Vec::new,
        |patch, (index, out)| {
            let group = index % groups;
            patch.clear();
            patches.extend(patch, index / groups, group);
            for channel in 0..group_outputs {
                let filter = &filters[(group * group_outputs + channel) * patch.len()..][..patch.len()];
                write(dot(patch, filter), accumulator.dtype(), output, out, channel);
            }
        },
    );
    Ok(())
}

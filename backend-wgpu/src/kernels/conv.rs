//! Conv as [`Product`]s whose rows are pixels, without a copy of the patches.

use ttir_kernels::kernel::{Conv, Layout, Window};
use ttir_kernels::{BackendError, Buffer};

use super::product::{Axis, Product};
use crate::device::Device;
use crate::unsupported::no_f64;

pub(super) fn conv(device: &mut Device, kernel: &Conv) -> Result<Buffer, BackendError> {
    let Conv { batch, windows, groups, group_outputs, ref input, ref weight, accumulator, output, .. } =
        *kernel;
    if accumulator != input.buffer.dtype().scalar() {
        return Err(no_f64());
    }
    let shape = [batch, windows[0].output, windows[1].output, windows[2].output, groups * group_outputs];
    let out = Layout::contiguous(&shape);
    let mut products = vec![without_windows(kernel, &out)];
    for (dimension, window) in windows.iter().enumerate() {
        let strides = [&input.layout, &weight.layout, &out].map(|layout| layout.strides[dimension + 1]);
        let phases = Phase::all(window);
        let with_phases = |product: &Product| {
            phases.iter().map(|phase| phase.add_to(product.clone(), dimension, strides)).collect::<Vec<_>>()
        };
        products = products.iter().flat_map(with_phases).collect();
    }
    Product::compute(device, &products, [&input.buffer, &weight.buffer], output, shape.iter().product())
}

/// The axes of batch and channels.
fn without_windows(kernel: &Conv, out: &Layout) -> Product {
    let (input, weight) = (&kernel.input.layout, &kernel.weight.layout);
    let (inputs, outputs) = (kernel.group_inputs as i64, kernel.group_outputs as i64);
    Product {
        batch: vec![Axis::new(
            kernel.groups,
            [inputs * input.strides[4], outputs * weight.strides[0], outputs],
        )],
        rows: vec![Axis::new(kernel.batch, [input.strides[0], 0, out.strides[0]])],
        columns: Axis::new(kernel.group_outputs, [0, weight.strides[0], 1]),
        taps: Vec::new(),
        depth: Axis::new(kernel.group_inputs, [input.strides[4], weight.strides[4], 0]),
        offsets: [input.offset, weight.offset, 0, 0, 0, 0],
        bounds: [1; 3],
    }
}

/// Evenly spaced positions, and how far the input position moves with each.
struct Progression {
    first: usize,
    count: usize,
    step: usize,
    input_step: usize,
}

/// The outputs along one dimension that meet input elements with the same taps. Within a phase
/// the input position is linear, and the zeros that input dilation inserts are never multiplied.
struct Phase {
    outputs: Progression,
    taps: Progression,
    /// The input position of the first output and tap.
    source: i64,
    /// The input's size, or 0 if these outputs meet only inserted zeros.
    bound: usize,
}

impl Phase {
    fn all(window: &Window) -> Vec<Self> {
        let spacing = window.input_dilation;
        let period = |stride: usize| spacing / gcd(stride, spacing);
        let progression = |first: usize, size: usize, stride: usize| {
            let step = period(stride);
            Progression {
                first,
                count: (size - first).div_ceil(step),
                step,
                input_step: step * stride / spacing,
            }
        };
        let phase = |output: usize| {
            let spread =
                |tap: usize| (output * window.stride + tap * window.dilation) as i64 - window.padding;
            let tap = (0..window.taps).find(|&tap| spread(tap) % spacing as i64 == 0);
            Self {
                outputs: progression(output, window.output, window.stride),
                taps: progression(tap.unwrap_or(0), window.taps, window.dilation),
                source: tap.map_or(0, |tap| spread(tap) / spacing as i64),
                bound: tap.map_or(0, |_| window.input),
            }
        };
        (0..period(window.stride).min(window.output)).map(phase).collect()
    }

    fn add_to(&self, mut product: Product, dimension: usize, [input, weight, out]: [i64; 3]) -> Product {
        let coordinate = Product::FIRST_COORDINATE + dimension;
        let axis = |along: &Progression, weight: i64, out: i64| {
            let (step, input_step) = (along.step as i64, along.input_step as i64);
            let mut axis = Axis::new(along.count, [input_step * input, step * weight, step * out]);
            axis.strides[coordinate] = input_step;
            axis
        };
        product.rows.push(axis(&self.outputs, 0, out));
        product.taps.push(axis(&self.taps, weight, 0));
        product.offsets[0] += self.source * input;
        product.offsets[1] += self.taps.first as i64 * weight;
        product.offsets[2] += self.outputs.first as i64 * out;
        product.offsets[coordinate] = self.source;
        product.bounds[dimension] = self.bound;
        product
    }
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

//! 3x3 convolutions by Winograd's F(2x2, 3x3), which finds four results with 16 products in place of 36.
//!
//! Each 4x4 patch of the input and each filter become 16 numbers for each channel. Those are multiplied as 16
//! independent matrices, and the sums are turned back into 2x2 results. A result still depends on its own window
//! alone. Its error is that of `f32` on terms as large as the window's, so this is only for results that are rounded
//! to 16 bits, and it gives up where those terms cancel or are not finite.

use std::cell::RefCell;
use std::ops::{Add, Range, Sub};

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use rayon::prelude::*;
use ttir_tensor::Storage;

use super::blocks::parts;
use super::lines::{Lines, store};
use super::matrix::{Elements, Matrix};
use super::micro::{LONG_BURST, TILE_ROWS, Tile, WORD};
use super::panels::{pack, panels};
use super::patches::{Patches, single_stride, whole};
use super::routines::Routines;
use super::spare::Spare;
use crate::BackendError;
use crate::cpu::ahead::{Ahead, CACHE_LINE};
use crate::cpu::level::Level;
use crate::kernel::{Conv, View, Window};

/// The numbers that a patch or a filter becomes.
const PLANES: usize = 16;
/// The channels that are transformed side by side.
const GROUP: usize = 8;
/// The most patches of a task. Each task reads all filters.
const MOST_PATCHES: usize = 8 * TILE_ROWS;
/// How many times larger than a pixel's results their terms may be. The error is then below 2^-14 of those results.
const MOST_CANCELLATION: f32 = 1024.0;

/// Whether `kernel` may be computed this way, and is faster so.
pub(super) fn suits(routines: &Routines, kernel: &Conv) -> bool {
    /// What transforming a channel of a patch, and one of a filter, costs, in products.
    const PATCH_COST: usize = 300;
    const FILTER_COST: usize = 600;
    const MOST_FILTERS: usize = 1 << 21;
    let Conv { batch, windows: [depth, height, width], group_inputs: inputs, group_outputs: outputs, .. } =
        *kernel;
    let is_plain = |it: &Window| (it.taps, it.stride, it.dilation, it.input_dilation) == (3, 1, 1, 1);
    let filters = inputs.saturating_mul(outputs);
    let is_possible = depth == Window::UNIT
        && is_plain(&height)
        && is_plain(&width)
        && kernel.groups == 1
        && inputs.is_multiple_of(GROUP)
        && outputs.is_multiple_of(GROUP)
        && kernel.output.is_float()
        && kernel.output.size() == 2;
    // Where the CPU multiplies pairs of `bf16`, that doubles the rate already.
    is_possible && routines.per_word == 1 && filters <= MOST_FILTERS && {
        let patches = (batch * height.output.div_ceil(2) * width.output.div_ceil(2)) as f64;
        let each = PLANES * filters + PATCH_COST * (inputs + outputs);
        let direct = (batch * height.output * width.output) as f64 * (9 * filters) as f64;
        patches * each as f64 + ((FILTER_COST * filters) as f64) < direct
    }
}

/// Fills `out`, unless it gives `false`. `input` stands in for the kernel's.
pub(super) fn convolve(
    routines: &Routines,
    kernel: &Conv,
    input: &View,
    out: &mut [u8],
) -> Result<bool, BackendError> {
    let filters = transformed_filters(routines, kernel)?;
    let job = Job { routines, kernel, input, pixels: Elements::of(input)?, filters: filters.bytes() };
    let mut patches = Patch::all(kernel, out);
    let tasks = patches.len().div_ceil(MOST_PATCHES).next_multiple_of(rayon::current_num_threads());
    let share = patches.len().div_ceil(tasks).next_multiple_of(TILE_ROWS);
    Ok(patches.par_chunks_mut(share).with_max_len(1).all(|patches| job.run(patches)))
}

/// One number for each of a few channels.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Group([f32; GROUP]);

impl Group {
    #[inline(always)]
    fn with(mut self, other: Self, join: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..GROUP {
            self.0[lane] = join(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.with(self, |x, _| x.abs())
    }

    #[inline(always)]
    fn half(self) -> Self {
        self.with(self, |x, _| x * 0.5)
    }
}

impl Add for Group {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.with(other, Add::add)
    }
}

impl Sub for Group {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.with(other, Sub::sub)
    }
}

#[inline(always)]
fn of_pixels([a, b, c, d]: [Group; 4]) -> [Group; 4] {
    [a - c, b + c, c - b, b - d]
}

#[inline(always)]
fn of_taps([a, b, c]: [Group; 3]) -> [Group; 4] {
    [a, (a + c + b).half(), (a + c - b).half(), c]
}

#[inline(always)]
fn of_sums([a, b, c, d]: [Group; 4]) -> [Group; 2] {
    [a + b + c, b - c - d]
}

/// Applies `transform` down the columns of a square and then along its rows. Both callbacks take row-major places.
#[inline(always)]
fn both_ways<const FROM: usize, const TO: usize>(
    transform: impl Fn([Group; FROM]) -> [Group; TO],
    mut read: impl FnMut(usize) -> Group,
    mut write: impl FnMut(usize, Group),
) {
    let mut rows = [[Group::zeroed(); FROM]; TO];
    for x in 0..FROM {
        let mut column = [Group::zeroed(); FROM];
        for (y, value) in column.iter_mut().enumerate() {
            *value = read(y * FROM + x);
        }
        for (row, value) in rows.iter_mut().zip(transform(column)) {
            row[x] = value;
        }
    }
    for (y, &row) in rows.iter().enumerate() {
        for (x, &value) in transform(row).iter().enumerate() {
            write(y * TO + x, value);
        }
    }
}

/// The panels in which the filters are multiplied. Each is whole groups wide.
fn filter_panels(routines: &Routines, kernel: &Conv) -> impl Iterator<Item = Range<usize>> + use<> {
    panels(routines, kernel.group_outputs)
}

/// For each panel, its 16 planes, each with a word for each input channel.
fn transformed_filters(routines: &Routines, kernel: &Conv) -> Result<Storage, BackendError> {
    let Conv { ref weight, windows, group_inputs: inputs, group_outputs: outputs, .. } = *kernel;
    let (elements, strides) = (Elements::of(weight)?, &weight.layout.strides);
    let patches = Patches::new(elements, &weight.layout, outputs, windows.map(|it| whole(it.taps)), inputs);
    // PyTorch's filters are read as they lie, a channel at a time.
    let (lines, [tap_step, channel_step]) =
        match single_stride([(inputs, strides[4]), (3, strides[2]), (3, strides[3])]) {
            Some(1) => (
                Lines::Matrix(Matrix { elements, offset: weight.layout.offset, stride: strides[0], step: 1 }),
                [1, 9],
            ),
            _ => (Lines::of_patches(&patches, 0, 0), [inputs, 1]),
        };
    let mut filters = Storage::allocate(PLANES * inputs * outputs.next_multiple_of(routines.lanes) * WORD)?;
    let mut rest = filters.bytes_mut()?;
    let mut cut = |panel: &Range<usize>| rest.split_off_mut(..PLANES * inputs * panel.len() * WORD);
    let tasks: Vec<_> =
        filter_panels(routines, kernel).filter_map(|panel| cut(&panel).map(|out| (panel, out))).collect();
    tasks.into_par_iter().for_each(|(panel, out)| {
        SCRATCH.with_borrow_mut(|[taps, spare, _]| {
            let taps = taps.bytes(9 * inputs * panel.len() * WORD);
            pack(routines, &lines, &(panel.start..panel.end.min(outputs)), &(0..9 * inputs), taps, spare);
            let (taps, out, width) =
                (cast_slice::<_, Group>(taps), cast_slice_mut::<_, Group>(out), panel.len() / GROUP);
            Level::best().run(
                #[inline(always)]
                || {
                    for channel in 0..inputs {
                        for group in 0..width {
                            both_ways(
                                of_taps,
                                #[inline(always)]
                                |tap| taps[(tap * tap_step + channel * channel_step) * width + group],
                                #[inline(always)]
                                |plane, value| out[(plane * inputs + channel) * width + group] = value,
                            );
                        }
                    }
                },
            );
        });
    });
    Ok(filters)
}

/// 4x4 pixels of the input, and the results that they give.
struct Patch<'o> {
    image: usize,
    /// Of the first result.
    position: [usize; 2],
    /// Two rows of two results, or fewer at an edge.
    results: [&'o mut [u8]; 2],
}

impl<'o> Patch<'o> {
    fn all(kernel: &Conv, out: &'o mut [u8]) -> Vec<Self> {
        let [_, height, width] = kernel.windows.map(|window| window.output);
        let (pixel, mut patches) = (kernel.group_outputs * kernel.output.size(), Vec::new());
        for (image, out) in out.chunks_mut(height * width * pixel).enumerate() {
            for (y, rows) in (0..).step_by(2).zip(out.chunks_mut(2 * width * pixel)) {
                let (upper, lower) = rows.split_at_mut(width * pixel);
                let mut lower = lower.chunks_mut(2 * pixel);
                for (x, upper) in (0..).step_by(2).zip(upper.chunks_mut(2 * pixel)) {
                    patches.push(Self {
                        image,
                        position: [y, x],
                        results: [upper, lower.next().unwrap_or_default()],
                    });
                }
            }
        }
        patches
    }
}

thread_local! {
    static SCRATCH: RefCell<[Spare; 3]> = RefCell::default();
}

struct Job<'a> {
    routines: &'a Routines,
    kernel: &'a Conv,
    input: &'a View,
    pixels: Elements<'a>,
    filters: &'a [u8],
}

/// 16 matrices with a row for each patch.
struct Planes<'a> {
    groups: &'a mut [Group],
    /// The groups from one row, and from one plane, to the next.
    row: usize,
    plane: usize,
}

impl<'a> Planes<'a> {
    fn new(spare: &'a mut Spare, patches: usize, channels: usize) -> Self {
        // An odd number of cache lines keeps rows, and planes, out of each other's cache sets.
        let odd = |bytes: usize| (bytes.div_ceil(CACHE_LINE) | 1) * CACHE_LINE;
        let row = odd(channels * WORD);
        let plane = odd(patches.next_multiple_of(TILE_ROWS) * row);
        let [row, plane] = [row, plane].map(|bytes| bytes / size_of::<Group>());
        Self { groups: cast_slice_mut(spare.floats(PLANES * plane * GROUP)), row, plane }
    }
}

impl Job<'_> {
    fn run(&self, patches: &mut [Patch<'_>]) -> bool {
        let (inputs, outputs) = (self.kernel.group_inputs, self.kernel.group_outputs);
        SCRATCH.with_borrow_mut(|[factors, sums, pixels]| {
            let mut factors = Planes::new(factors, patches.len(), inputs);
            let mut sums = Planes::new(sums, patches.len(), outputs);
            for (row, patch) in patches.iter().enumerate() {
                self.transform(patch, pixels.bytes(PLANES * inputs * WORD), &mut factors, row);
            }
            self.multiply(&factors, &mut sums, patches.len());
            let results = pixels.floats(4 * outputs);
            patches.iter_mut().enumerate().all(|(row, patch)| self.finish(&sums, row, results, patch))
        })
    }

    fn transform(&self, patch: &Patch<'_>, pixels: &mut [u8], factors: &mut Planes<'_>, row: usize) {
        let (Conv { windows: [_, height, width], group_inputs, .. }, layout) =
            (self.kernel, &self.input.layout);
        for (at, to) in pixels.chunks_exact_mut(group_inputs * WORD).enumerate() {
            match height.source(patch.position[0], at / 4).zip(width.source(patch.position[1], at % 4)) {
                Some((y, x)) => {
                    self.pixels.read(self.routines, layout.at(&[patch.image, 0, y, x]), layout.strides[4], to)
                }
                None => to.fill(0),
            }
        }
        let (pixels, width, plane) = (cast_slice::<_, Group>(pixels), group_inputs / GROUP, factors.plane);
        let out = &mut factors.groups[row * factors.row..];
        Level::best().run(
            #[inline(always)]
            move || {
                for group in 0..width {
                    both_ways(
                        of_pixels,
                        #[inline(always)]
                        |at| pixels[at * width + group],
                        #[inline(always)]
                        |at, value| out[at * plane + group] = value,
                    );
                }
            },
        );
    }

    fn multiply(&self, factors: &Planes<'_>, sums: &mut Planes<'_>, patches: usize) {
        let (inputs, calls) = (self.kernel.group_inputs, patches.div_ceil(TILE_ROWS));
        for plane in 0..PLANES {
            let line = |row: usize| {
                cast_slice(&factors.groups[plane * factors.plane + row * factors.row..][..inputs / GROUP])
            };
            for panel in filter_panels(self.routines, self.kernel) {
                let panel_stride = panel.len() * WORD;
                let bytes = inputs * panel_stride;
                let filters = &self.filters[PLANES * inputs * panel.start * WORD + plane * bytes..];
                let next = Ahead::new(filters.as_ptr().wrapping_add(PLANES * bytes), 1, bytes, 0);
                let ahead =
                    &mut [next.over(calls * inputs.div_ceil(LONG_BURST)), Ahead::default(), Ahead::default()];
                for rows in parts(0..patches, TILE_ROWS) {
                    let first = plane * sums.plane + rows.start * sums.row;
                    (self.routines.tile)(Tile {
                        segments: &[std::array::from_fn(|row| line((rows.start + row).min(rows.end - 1)))],
                        height: rows.len(),
                        panel: filters,
                        panel_stride,
                        width: panel.len(),
                        sums: &mut cast_slice_mut(&mut sums.groups[first..])[panel.start..],
                        sums_stride: sums.row * GROUP,
                        accumulate: false,
                        ahead,
                        burst: LONG_BURST,
                    });
                }
            }
        }
    }

    /// Stores the patch's results, and tells whether they can be trusted.
    fn finish(&self, sums: &Planes<'_>, row: usize, results: &mut [f32], patch: &mut Patch<'_>) -> bool {
        let (outputs, dtype) = (self.kernel.group_outputs, self.kernel.output);
        let (sums, plane, width) = (&sums.groups[row * sums.row..], sums.plane, outputs / GROUP);
        let out = cast_slice_mut::<_, Group>(results);
        let (terms, sizes) = Level::best().run(
            #[inline(always)]
            move || {
                let (mut terms, mut sizes) = ([Group::zeroed(); 4], [Group::zeroed(); 4]);
                for group in 0..width {
                    both_ways(
                        of_sums,
                        #[inline(always)]
                        |at| {
                            let sum = sums[at * plane + group];
                            terms[at % 4] = terms[at % 4] + sum.abs();
                            sum
                        },
                        #[inline(always)]
                        |at, value| (out[at * width + group], sizes[at]) = (value, sizes[at] + value.abs()),
                    );
                }
                (terms[0] + terms[1] + terms[2] + terms[3], sizes)
            },
        );
        let total = |group: Group| group.0.iter().sum::<f32>();
        let (terms, mut is_trusted) = (total(terms), true);
        for (y, out) in patch.results.iter_mut().enumerate() {
            for (x, out) in out.chunks_exact_mut(outputs * dtype.size()).enumerate() {
                let size = total(sizes[2 * y + x]);
                is_trusted &= size.is_finite() && terms / MOST_CANCELLATION <= size;
                store(self.routines, &results[(2 * y + x) * outputs..], dtype, out);
            }
        }
        is_trusted
    }
}

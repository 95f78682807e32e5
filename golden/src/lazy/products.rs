//! Matrix products and convolutions, which read their operands through strides wherever they can.

use std::sync::Arc;

use super::axes::{common_axes, merge};
use super::combine::broadcast_shape;
use super::engine::Binder;
use super::{Launcher, Lazy, Source, count};
use crate::kernel::{
    Attention, AttentionSize, Conv, Kernel, Layout, Matmul, MatrixUnit, Shape, View, Window,
};
use crate::{BackendError, DType, Scalar};

/// An operand in memory, with one stride for each of its last dimensions.
struct Strided {
    source: Arc<Source>,
    /// The leading dimensions, over any number of axes, as a view of the first matrix elements.
    batch: Lazy,
    strides: Vec<i64>,
}

impl Strided {
    fn new(lazy: Lazy, last_dims: usize, launcher: &Launcher) -> Self {
        let (batch_shape, last) = lazy.shape.split_at(lazy.shape.len() - last_dims);
        let (batch_shape, dims) = (Shape::from(batch_shape), [&[count(batch_shape)], last].concat());
        let single_axes = |lazy: &Lazy| {
            let mut lazy = lazy.clone();
            let spans = lazy.try_align(&dims)?;
            spans[1..].iter().all(|span| span.len() <= 1).then_some((lazy, spans))
        };
        // Storing in the inputs' order is cheaper, and is enough if their own axes would do.
        let mut lazy = if single_axes(&lazy).is_some() { lazy.in_memory(launcher) } else { lazy };
        let scalar = lazy.scalar();
        let is_readable = |source: &Source| {
            source.dtype().is_float() && scalar.is_float() || source.dtype().scalar() == scalar
        };
        let (view, spans) = loop {
            match single_axes(&lazy) {
                Some(found) if found.0.as_view().is_some_and(|(source, _)| is_readable(source)) => {
                    break found;
                }
                _ => {
                    let dtype =
                        Some(lazy.exact_dtype()).filter(|exact| exact.is_float()).unwrap_or(scalar.dtype());
                    lazy = Lazy::whole(&lazy.shape.clone(), lazy.into_source(dtype, launcher));
                }
            }
        };
        let (source, layout) = (view.program.inputs[0].clone(), &view.program.layouts[0]);
        let strides = spans[1..].iter().map(|span| layout.strides[span.clone()].iter().sum()).collect();
        let batch_layout = Layout { offset: layout.offset, strides: layout.strides[spans[0].clone()].into() };
        let batch = Lazy::view(&batch_shape, &view.axes[spans[0].clone()], batch_layout, source.clone());
        Self { source, batch, strides }
    }

    /// The view of an operand all of whose dimensions are last ones.
    fn bind_whole(self, bind: &Binder<'_>) -> Result<View, BackendError> {
        let origin = self.batch.program.layouts[0].clone();
        self.bind(origin, bind)
    }

    fn bind(self, mut layout: Layout, bind: &Binder<'_>) -> Result<View, BackendError> {
        layout.strides.extend(self.strides);
        Ok(View { buffer: bind.buffer(self.source)?, layout })
    }
}

impl Lazy {
    /// `[.., m, k]` times `[.., k, n]`, of one type, rounded to `output`. The batches broadcast.
    /// With a `unit`, both that type and `output` are `F32`.
    pub(crate) fn matmul(
        [a, b]: [Self; 2],
        output: DType,
        unit: Option<MatrixUnit>,
        launcher: &Launcher,
    ) -> Self {
        let ([a_batch @ .., m, k], [b_batch @ .., b_rows, n]) = (a.shape(), b.shape()) else {
            panic!("{:?} and {:?} are not both matrices", a.shape, b.shape);
        };
        assert_eq!(k, b_rows, "cannot multiply {:?} by {:?}", a.shape, b.shape);
        let (mut m, k, n, accumulator) = (*m, *k, *n, a.scalar());
        let batch_shape = broadcast_shape([a_batch, b_batch]);
        let full = |rows, columns| [&batch_shape[..], &[rows, columns]].concat();
        let shape = full(m, n);
        if k == 0 || shape.contains(&0) {
            return Self::zeros(&shape, output.scalar());
        }
        let mut a = Strided::new(a.broadcast(&full(m, k), launcher), 2, launcher);
        let b = b.broadcast(&full(k, n), launcher);
        let b = if common_axes(&[&a.batch.axes[..], &[k * n]].concat(), &b.axes).is_some() {
            b
        } else {
            b.stored_in_order(launcher)
        };
        let mut b = Strided::new(b, 2, launcher);

        let mut batch = common_axes(&a.batch.axes, &b.batch.axes).expect("the axes were made to agree");
        let mut layouts = [&mut a.batch, &mut b.batch].map(|operand| {
            operand.split(&batch);
            operand.program.layouts[0].clone()
        });
        let rank = batch.len();
        merge(&mut batch, &mut layouts, 0..rank);
        // Matrices that meet the same `b` are rows of one taller matrix, which reads `b` once.
        if let (Some(&size), [Some(&a_step), Some(0)]) =
            (batch.last(), layouts.each_ref().map(|l| l.strides.last()))
            && (m == 1 || a_step == m as i64 * a.strides[0])
        {
            a.strides[0] = a_step / m as i64;
            m *= size;
            batch.pop();
            layouts.iter_mut().for_each(|layout| _ = layout.strides.pop());
        }
        let kernel = |bind: Binder<'_>| {
            let [a_layout, b_layout] = layouts;
            let (a, b) = (a.bind(a_layout, &bind)?, b.bind(b_layout, &bind)?);
            Ok(Kernel::Matmul(match unit {
                Some(unit) => Matmul::on_unit(&batch, [m, k, n], [a, b], unit),
                None => Matmul::new(&batch, [m, k, n], [a, b], accumulator, output),
            }))
        };
        let product = match unit {
            Some(_) => launcher.launch_on_unit((output, count(&shape)), kernel),
            None => launcher.launch((output, count(&shape)), accumulator == Scalar::F64, kernel),
        };
        Self::whole(&shape, product)
    }

    /// An [`Attention`] of a query, a key and a value, with its mask, its visible keys and its sink where there are any.
    /// All have the shapes that the kernel reads, and none is empty.
    pub(crate) fn attention(
        operands: [Self; 3],
        options: [Option<Self>; 3],
        (size, scale): (AttentionSize, f32),
        output: DType,
        launcher: &Launcher,
    ) -> Self {
        let batch = Shape::from(&operands[0].shape[..operands[0].shape.len() - 2]);
        let shape = [&batch[..], &[size.queries, size.value_width]].concat();
        let strided = |operand: Self| {
            let rank = operand.shape.len();
            Strided::new(operand, rank, launcher)
        };
        let (operands, options) = (operands.map(strided), options.map(|option| option.map(strided)));
        let result = launcher.launch((output, count(&shape)), false, |bind| {
            let [query, key, value] = operands.map(|operand| operand.bind_whole(&bind));
            let [mask, visible, sink] = options.map(|it| it.map(|it| it.bind_whole(&bind)).transpose());
            let mut kernel = Attention::new(&batch, size, [query?, key?, value?], scale, output);
            (kernel.mask, kernel.visible, kernel.sink) = (mask?, visible?, sink?);
            Ok(Kernel::Attention(Box::new(kernel)))
        });
        Self::whole(&shape, result)
    }

    /// Convolves `[batch, depth, height, width, channels]` with `[outputs, depth, height, width, inputs]`.
    pub(crate) fn conv(
        operands: [Self; 2],
        windows: [Window; 3],
        groups: usize,
        output: DType,
        launcher: &Launcher,
    ) -> Self {
        let [input, weight] = &operands;
        let (batch, outputs, group_inputs) = (input.shape[0], weight.shape[0], weight.shape[4]);
        let around = |first, size: fn(&Window) -> usize, last| {
            [&[first], &windows.each_ref().map(size)[..], &[last]].concat()
        };
        assert!(
            input.shape() == around(batch, |window| window.input, groups * group_inputs)
                && weight.shape() == around(outputs, |window| window.taps, group_inputs)
                && outputs.checked_rem(groups) == Some(0),
            "cannot convolve {:?} with {:?} in {groups} groups",
            input.shape,
            weight.shape
        );
        let (shape, accumulator) = (around(batch, |window| window.output, outputs), input.scalar());
        if input.is_empty() || weight.is_empty() || shape.contains(&0) {
            return Self::zeros(&shape, output.scalar());
        }
        let operands = operands.map(|operand| Strided::new(operand, 5, launcher));
        let result = launcher.launch((output, count(&shape)), accumulator == Scalar::F64, |bind| {
            let [input, weight] = operands.map(|operand| operand.bind_whole(&bind));
            let (input, weight, group_outputs) = (input?, weight?, outputs / groups);
            Ok(Kernel::Conv(Conv::new(
                batch,
                windows,
                [groups, group_inputs, group_outputs],
                [input, weight],
                accumulator,
                output,
            )))
        });
        Self::whole(&shape, result)
    }
}

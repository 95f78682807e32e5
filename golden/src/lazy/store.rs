//! The kernels that compute a lazy tensor into a new buffer.

use std::cmp::Reverse;
use std::sync::Arc;

use super::axes::merge;
use super::{Launcher, Lazy, Source, count};
use crate::kernel::{Combiner, Kernel, Layout, Map, Reduce, Reduction, Scan, Shape, Sort};
use crate::{BackendError, DType, Scalar, Storage, Tensor};

impl Lazy {
    /// Computes the values now, in the narrowest type that holds them and in the order in which the
    /// inputs lie. The copies that a broadcast makes are not stored.
    pub(crate) fn stored(mut self, launcher: &Launcher) -> Self {
        if self.constant().is_some() {
            return self;
        }
        let (shape, axes, scalar) = (self.shape.clone(), self.axes.clone(), self.scalar());
        let (layout, _) = self.compact(axes.len());
        let dtype = self.exact_dtype();
        Self::view(&shape, &axes, layout, self.mapped(dtype, launcher)).cast(scalar.dtype())
    }

    /// Stores the tensor unless it is a view already.
    pub(super) fn in_memory(self, launcher: &Launcher) -> Self {
        match self.constant() {
            _ if self.as_view().is_some() => self,
            Some(value) => {
                let one = Self::splat(&[], value).mapped(self.scalar().dtype(), launcher);
                Self::whole(&[], one).broadcast(&self.shape, launcher)
            }
            None => self.stored(launcher),
        }
    }

    /// Stores every element, in row-major order, so that any shape op can follow.
    pub(crate) fn stored_in_order(self, launcher: &Launcher) -> Self {
        if self.is_empty() {
            return self;
        }
        let (shape, scalar, dtype) = (self.shape.clone(), self.scalar(), self.exact_dtype());
        Self::whole(&shape, self.into_source(dtype, launcher)).cast(scalar.dtype())
    }

    /// A row-major buffer of `dtype` that holds this tensor, which is not empty, and nothing else.
    pub(crate) fn into_source(self, dtype: DType, launcher: &Launcher) -> Arc<Source> {
        let merged = self.merged();
        match merged.as_view() {
            Some((source, layout))
                if (source.dtype(), source.len()) == (dtype, count(&merged.axes))
                    && *layout == Layout::contiguous(&merged.axes) =>
            {
                source.clone()
            }
            _ => merged.mapped(dtype, launcher),
        }
    }

    /// The values, on the host.
    pub(crate) fn into_tensor(self, dtype: DType, launcher: &Launcher) -> Result<Tensor, BackendError> {
        let shape = self.shape.clone();
        let elements = match self.is_empty() {
            true => Storage::default(),
            false => self.into_source(dtype, launcher).storage(&launcher.engine.host)?,
        };
        Tensor::new(dtype, &shape, elements).map_err(|error| BackendError::Device(error.to_string()))
    }

    fn mapped(mut self, output: DType, launcher: &Launcher) -> Arc<Source> {
        self.program.nodes.truncate(self.significant_node() + 1);
        if self.has_totals() {
            return self.mapped_by_rows(output, launcher);
        }
        launcher.launch((output, count(&self.axes)), self.uses_f64(), |bind| {
            Ok(Kernel::Map(Map::new(&self.axes, bind.program(self.program)?, output)))
        })
    }

    /// Prepares the first `kept` axes for a kernel: drops those along which nothing varies, orders
    /// the rest as the leading input lies, and merges them. Gives the layout of the kernel's output
    /// over the old axes, and the number of new ones.
    fn compact(&mut self, kept: usize) -> (Layout, usize) {
        let mut order: Shape = (0..kept).filter(|&axis| self.varies_along(axis)).collect();
        if let Some(leading) = self.leading_layout()
            && order.iter().all(|&axis| leading.strides[axis] != 0)
        {
            order.sort_by_key(|&axis| Reverse(leading.strides[axis].abs()));
        }
        self.walk(&self.keep(order.iter().copied().chain(kept..self.axes.len())));
        let mut layout = Layout { offset: 0, strides: std::iter::repeat_n(0, kept).collect() };
        for (&axis, stride) in order.iter().zip(Layout::contiguous(&self.axes[..order.len()]).strides) {
            layout.strides[axis] = stride;
        }
        (layout, merge(&mut self.axes, &mut self.program.layouts, 0..order.len()))
    }

    /// Reduces all dimensions but the first `kept`.
    pub(crate) fn reduced(self, kept: usize, reduction: Reduction, launcher: &Launcher) -> Self {
        let (shape, steps) = (Shape::from(&self.shape[..kept]), count(&self.shape[kept..]));
        let scalar = if reduction == Reduction::ArgMax { Scalar::I32 } else { self.scalar() };
        match reduction {
            Reduction::Combine(combiner) if self.is_empty() => {
                return Self::splat(&shape, combiner.identity(scalar));
            }
            Reduction::Combine(_) if steps == 1 => return self.reshaped(&shape),
            Reduction::ArgMax if self.is_empty() || steps == 1 => return Self::zeros(&shape, scalar),
            _ => {}
        }
        let output = match reduction {
            Reduction::Combine(Combiner::Max | Combiner::Min) => self.exact_dtype(),
            _ => scalar.dtype(),
        };
        let (mut lazy, spans) = self.settled(launcher).aligned(&[count(&shape), steps], launcher);
        let axes = Shape::from(&lazy.axes[spans[0].clone()]);
        let (layout, kept) = lazy.compact(axes.len());
        let source = launcher.launch((output, count(&lazy.axes[..kept])), lazy.uses_f64(), |bind| {
            let program = bind.program(lazy.program)?;
            Ok(Kernel::Reduce(Reduce::new(&lazy.axes, kept, program, reduction, output)))
        });
        Self::view(&shape, &axes, layout, source).cast(scalar.dtype())
    }

    /// The running totals along the last dimension.
    pub(crate) fn scanned(self, combiner: Combiner, launcher: &Launcher) -> Self {
        if self.is_empty() {
            return self;
        }
        let (shape, dtype) = (self.shape.clone(), self.scalar().dtype());
        let input = self.into_source(dtype, launcher);
        let totals = launcher.launch((dtype, input.len()), false, |bind| {
            Ok(Kernel::Scan(Scan::new(bind.buffer(input)?, shape[shape.len() - 1], combiner)))
        });
        Self::whole(&shape, totals)
    }

    /// The positions of the first `keep` elements of each sorted row of the last dimension.
    pub(crate) fn ranked(self, keep: usize, descending: bool, launcher: &Launcher) -> Self {
        let (mut shape, dtype) = (self.shape.clone(), self.scalar().dtype());
        let row = std::mem::replace(shape.last_mut().expect("a row has a dimension"), keep);
        assert!(keep <= row, "cannot keep {keep} of {row} elements");
        if shape.contains(&0) {
            return Self::zeros(&shape, Scalar::I32);
        }
        let input = self.into_source(dtype, launcher);
        let positions = launcher.launch((DType::I32, count(&shape)), dtype == DType::F64, |bind| {
            Ok(Kernel::Sort(Sort::new(bind.buffer(input)?, row, keep, descending)))
        });
        Self::whole(&shape, positions)
    }
}

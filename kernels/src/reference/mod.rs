//! The backend that others are judged by: each kernel as its plainest loop.

mod interpreter;
pub(crate) mod products;
pub(crate) mod scalar;
#[cfg(test)]
mod tests;
mod unit;

use rayon::prelude::*;
use ttir_tensor::{DType, Number, Scalar, Storage};

use crate::kernel::{Kernel, Map, Matmul, Reduce, Reduction, Scan, Scatter, Sort, Store, unravel};
use crate::{Backend, BackendError, Buffer, host};
use interpreter::Interpreter;

/// Computes each op in `f64`, an element at a time. It shares no kernel with the other backends.
#[derive(Debug, Clone, Copy, Default)]
pub struct Reference;

impl Backend for Reference {
    fn name(&self) -> &str {
        "reference"
    }

    fn precision(&self) -> Scalar {
        Scalar::F64
    }

    fn supports_matrix_unit(&self) -> bool {
        true
    }

    fn upload(&self, dtype: DType, elements: &Storage) -> Result<Buffer, BackendError> {
        host::upload(dtype, elements)
    }

    fn download(&self, buffer: &Buffer) -> Result<Storage, BackendError> {
        buffer.memory().cloned()
    }

    fn allocate(&self, dtype: DType, len: usize) -> Result<Buffer, BackendError> {
        host::allocate(dtype, len)
    }

    fn run(&self, kernel: Kernel) -> Result<Buffer, BackendError> {
        host::run(kernel, |kernel, out| match kernel {
            Kernel::Map(kernel) => map(kernel, out),
            Kernel::Store(kernel) => store(kernel, out),
            Kernel::Scatter(kernel) => scatter(kernel, out),
            Kernel::Reduce(kernel) => reduce(kernel, out),
            Kernel::Scan(kernel) => scan(kernel, out),
            Kernel::Sort(kernel) => sort(kernel, out),
            Kernel::Matmul(kernel @ Matmul { unit: Some(unit), .. }) => unit::matmul(kernel, unit, out),
            Kernel::Matmul(kernel) if kernel.accumulator.is_float() => products::matmul::<f64>(kernel, out),
            Kernel::Matmul(kernel) => products::matmul::<i64>(kernel, out),
            Kernel::Conv(kernel) if kernel.accumulator.is_float() => products::conv::<f64>(kernel, out),
            Kernel::Conv(kernel) => products::conv::<i64>(kernel, out),
        })
    }
}

/// Sets each element of `out` to `element` of its index, on all cores.
fn fill(
    out: &mut [u8],
    dtype: DType,
    interpreter: &Interpreter<'_>,
    element: impl Fn(&mut Interpreter<'_>, usize) -> Number + Sync,
) {
    out.par_chunks_mut(dtype.size()).enumerate().with_min_len(64).for_each_init(
        || interpreter.clone(),
        |interpreter, (index, slot)| element(interpreter, index).write(dtype, slot, 0),
    );
}

fn map(Map { shape, program, output }: &Map, out: &mut [u8]) -> Result<(), BackendError> {
    fill(out, *output, &Interpreter::new(program)?, |interpreter, index| {
        interpreter.run(&unravel(index, shape))
    });
    Ok(())
}

fn store(Store { shape, program, target, layout }: &Store, out: &mut [u8]) -> Result<(), BackendError> {
    let mut interpreter = Interpreter::new(program)?;
    for position in (0..shape.iter().product()).map(|index| unravel(index, shape)) {
        interpreter.run(&position).write(target.dtype(), out, layout.at(&position) as usize);
    }
    Ok(())
}

fn scatter(kernel: &Scatter, out: &mut [u8]) -> Result<(), BackendError> {
    let Scatter { shape, serial: _, program, target, layout, index, combiner } = kernel;
    let mut interpreter = Interpreter::new(program)?;
    for position in (0..shape.iter().product()).map(|index| unravel(index, shape)) {
        let value = interpreter.run(&position);
        let row = interpreter.value(index.node).to_i128();
        if (0..index.size as i128).contains(&row) {
            let at = (layout.at(&position) + row as i64 * index.stride) as usize;
            let old = Number::read(target.dtype(), out, at);
            let new = combiner.map_or(value, |with| scalar::binary(with.binary(value.scalar()), old, value));
            new.write(target.dtype(), out, at);
        }
    }
    Ok(())
}

/// Floats are totalled in `f64` even where the kernel would allow `f32`.
fn widened(value: Number) -> Number {
    if value.scalar().is_float() { value.cast(DType::F64) } else { value }
}

fn reduce(
    Reduce { shape, kept, program, reduction, output }: &Reduce,
    out: &mut [u8],
) -> Result<(), BackendError> {
    let count: usize = shape[*kept..].iter().product();
    fill(out, *output, &Interpreter::new(program)?, |interpreter, index| {
        let values = (0..count).map(|step| widened(interpreter.run(&unravel(index * count + step, shape))));
        let found = match reduction {
            Reduction::Combine(combiner) => values
                .reduce(|total, value| scalar::binary(combiner.binary(value.scalar()), total, value))
                .map(|total| total.cast(program.scalar().dtype())),
            Reduction::ArgMax => {
                let first_largest = values.enumerate().min_by(|a, b| scalar::rank_order(b.1, a.1));
                first_largest.map(|(step, _)| Number::I32(step as i32))
            }
        };
        found.expect("no axis is empty")
    });
    Ok(())
}

fn scan(Scan { input, row, combiner }: &Scan, out: &mut [u8]) -> Result<(), BackendError> {
    let (dtype, elements) = (input.dtype(), input.memory::<Storage>()?.bytes());
    let mut total = Number::Bool(false);
    for index in 0..input.len() {
        let value = widened(Number::read(dtype, elements, index));
        total = if index % row == 0 {
            value
        } else {
            scalar::binary(combiner.binary(value.scalar()), total, value)
        };
        total.write(dtype, out, index);
    }
    Ok(())
}

fn sort(Sort { input, row, keep, descending }: &Sort, out: &mut [u8]) -> Result<(), BackendError> {
    let (dtype, elements) = (input.dtype(), input.memory::<Storage>()?.bytes());
    out.par_chunks_mut(keep * DType::I32.size()).zip(elements.par_chunks(row * dtype.size())).for_each(
        |(out, keys)| {
            let mut positions: Vec<usize> = (0..*row).collect();
            positions.sort_by(|&a, &b| {
                let order = scalar::rank_order(Number::read(dtype, keys, a), Number::read(dtype, keys, b));
                if *descending { order.reverse() } else { order }
            });
            for (rank, &position) in positions[..*keep].iter().enumerate() {
                Number::I32(position as i32).write(DType::I32, out, rank);
            }
        },
    );
    Ok(())
}

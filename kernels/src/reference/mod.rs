//! The backend that others are judged by: each kernel as a plain loop, but for large float products.

/// Compiles `$body` apart for each common type in `$dtype`, so that its loop need not ask for the type each time.
macro_rules! with_constant {
    ($dtype:ident, $body:expr) => {
        with_constant!($dtype, $body, BF16 F32 F64)
    };
    ($dtype:ident, $body:expr, $($common:ident)*) => {
        match $dtype {
            $(DType::$common => {
                let $dtype = DType::$common;
                $body
            })*
            _ => $body,
        }
    };
}

mod dense;
mod fused;
mod interpreter;
pub(crate) mod products;
pub(crate) mod scalar;
#[cfg(test)]
mod tests;
mod unit;

use rayon::prelude::*;
use ttir_tensor::{DType, Number, Scalar, Storage};

use crate::kernel::{Conv, Kernel, Map, Matmul, Reduce, Reduction, Scan, Scatter, Sort, Store};
use crate::{Backend, BackendError, Buffer, host};
use dense::FEWEST_COLUMNS;
use interpreter::{Interpreter, Line};

/// Computes each op in `f64`. It shares no kernel with the other backends.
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
        let _span = crate::profile::kernel(self.name(), &kernel);
        host::run(kernel, |kernel, out| match kernel {
            Kernel::Map(kernel) => map(kernel, out),
            Kernel::Store(kernel) => store(kernel, out),
            Kernel::Scatter(kernel) => scatter(kernel, out),
            Kernel::Reduce(kernel) => reduce(kernel, out),
            Kernel::Rows(kernel) => fused::rows(kernel, out),
            Kernel::Attention(kernel) => fused::attention(kernel, out),
            Kernel::Scan(kernel) => scan(kernel, out),
            Kernel::Sort(kernel) => sort(kernel, out),
            Kernel::Matmul(kernel @ Matmul { unit: Some(unit), .. }) => unit::matmul(kernel, unit, out),
            Kernel::Matmul(kernel @ Matmul { n: FEWEST_COLUMNS.., .. }) if kernel.accumulator.is_float() => {
                dense::matmul(kernel, out)
            }
            Kernel::Conv(kernel @ Conv { group_outputs: FEWEST_COLUMNS.., .. })
                if kernel.accumulator.is_float() =>
            {
                dense::conv(kernel, out)
            }
            Kernel::Matmul(kernel) if kernel.accumulator.is_float() => products::matmul::<f64>(kernel, out),
            Kernel::Matmul(kernel) => products::matmul::<i64>(kernel, out),
            Kernel::Conv(kernel) if kernel.accumulator.is_float() => products::conv::<f64>(kernel, out),
            Kernel::Conv(kernel) => products::conv::<i64>(kernel, out),
        })
    }
}

fn map(Map { shape, program, output }: &Map, out: &mut [u8]) -> Result<(), BackendError> {
    /// The elements that one core takes at a time.
    const SHARE: usize = 4096;
    let (interpreter, output) = (Interpreter::new(program)?, *output);
    let shares = out.par_chunks_mut(SHARE * output.size()).enumerate();
    shares.for_each_with(interpreter, |interpreter, (share, out)| {
        let (first, mut done) = (share * SHARE, 0);
        for line in Line::all(shape, first..first + out.len() / output.size()) {
            let values = interpreter.run(&line);
            with_constant!(output, (done..).zip(values).for_each(|(at, value)| value.write(output, out, at)));
            done += values.len();
        }
    });
    Ok(())
}

fn store(Store { shape, program, target, layout }: &Store, out: &mut [u8]) -> Result<(), BackendError> {
    let (mut interpreter, dtype) = (Interpreter::new(program)?, target.dtype());
    for line in Line::all(shape, 0..shape.iter().product()) {
        let writes = line.places(layout).zip(interpreter.run(&line));
        with_constant!(dtype, writes.for_each(|(at, value)| value.write(dtype, out, at as usize)));
    }
    Ok(())
}

fn scatter(kernel: &Scatter, out: &mut [u8]) -> Result<(), BackendError> {
    let Scatter { shape, serial: _, program, target, layout, index, combiner } = kernel;
    let mut interpreter = Interpreter::new(program)?;
    for line in Line::all(shape, 0..shape.iter().product()) {
        let values = interpreter.run(&line).to_vec();
        let rows = interpreter.values(index.node).iter().map(|row| row.to_i128());
        for ((place, value), row) in line.places(layout).zip(values).zip(rows) {
            if (0..index.size as i128).contains(&row) {
                let at = (place + row as i64 * index.stride) as usize;
                let old = Number::read(target.dtype(), out, at);
                let new =
                    combiner.map_or(value, |with| scalar::binary(with.binary(value.scalar()), old, value));
                new.write(target.dtype(), out, at);
            }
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
    let slots = out.par_chunks_mut(output.size()).enumerate().with_min_len(1 + 1024 / count);
    slots.for_each_with(Interpreter::new(program)?, |interpreter, (index, slot)| {
        let (mut found, mut done) = (None, 0);
        for line in Line::all(shape, index * count..(index + 1) * count) {
            let new = interpreter.run(&line);
            let values = found.into_iter().chain((done..).zip(new.iter().map(|&value| widened(value))));
            done += new.len();
            found = match reduction {
                Reduction::Combine(combiner) => {
                    let join = combiner.binary(program.scalar());
                    values.reduce(|(at, total), (_, value)| (at, scalar::binary(join, total, value)))
                }
                Reduction::ArgMax => values.min_by(|a, b| scalar::rank_order(b.1, a.1)),
            };
        }
        let (position, total) = found.expect("no axis is empty");
        match reduction {
            Reduction::Combine(_) => total.cast(program.scalar().dtype()).write(*output, slot, 0),
            Reduction::ArgMax => Number::I32(position as i32).write(*output, slot, 0),
        }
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

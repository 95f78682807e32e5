//! The backend that others are judged by. [`scalar`] says what each step means, and the rest applies that to a tile of
//! positions at a time. The tests hold it to the plain loops of `plain.rs`.

mod dense;
mod fused;
mod interpreter;
mod lanes;
mod memory;
#[cfg(test)]
mod plain;
pub(crate) mod products;
mod reduce;
pub(crate) mod scalar;
#[cfg(test)]
mod tests;
mod tiles;
mod unit;

use rayon::prelude::*;
use ttir_tensor::{DType, Number, Scalar, Storage};

use crate::kernel::{Kernel, Layout, Map, Matmul, Program, Scan, Scatter, Sort, Store};
use crate::{Backend, BackendError, Buffer, host};
use interpreter::Interpreter;
use reduce::reduce;
use tiles::{Part, Stretch, Tiling};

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
            Kernel::Map(Map { shape, program, output }) => {
                store(shape, program, (&Layout::contiguous(shape), *output), out)
            }
            Kernel::Store(Store { shape, program, target, layout }) => {
                store(shape, program, (layout, target.dtype()), out)
            }
            Kernel::Scatter(kernel) => scatter(kernel, out),
            Kernel::Reduce(kernel) => reduce(kernel, out),
            Kernel::Rows(kernel) => fused::rows(kernel, out),
            Kernel::Attention(kernel) => fused::attention(kernel, out),
            Kernel::Scan(kernel) => scan(kernel, out),
            Kernel::Sort(kernel) => sort(kernel, out),
            Kernel::Matmul(kernel @ Matmul { unit: Some(unit), .. }) => unit::matmul(kernel, unit, out),
            Kernel::Matmul(kernel) if kernel.accumulator.is_float() => dense::matmul(kernel, out),
            Kernel::Matmul(kernel) => products::matmul::<i64>(kernel, out),
            Kernel::Conv(kernel) if kernel.accumulator.is_float() => dense::conv(kernel, out),
            Kernel::Conv(kernel) => products::conv::<i64>(kernel, out),
        })
    }
}

fn store(
    shape: &[usize],
    program: &Program,
    (layout, dtype): (&Layout, DType),
    out: &mut [u8],
) -> Result<(), BackendError> {
    let interpreter = Interpreter::new(program)?;
    let tiling = Tiling::for_map(shape, program.layouts.iter().chain([layout]));
    tiling.share(Part::whole(shape), 1, Stretch::whole(out, dtype, layout), &|part, mut out| {
        let mut interpreter = interpreter.clone();
        tiling.tiles(part).for_each(|tile| out.write(&tile, interpreter.run(&tile)));
    });
    Ok(())
}

fn scatter(kernel: &Scatter, out: &mut [u8]) -> Result<(), BackendError> {
    let Scatter { shape, serial: _, program, target, layout, index, combiner } = kernel;
    let mut interpreter = Interpreter::new(program)?;
    for tile in Tiling::in_order(shape).tiles(&Part::whole(shape)) {
        interpreter.run(&tile);
        let [values, rows] = [program.nodes.len() - 1, index.node].map(|node| interpreter.values(node));
        let places = tile.places(layout);
        for column in 0..places.columns {
            let (value, row) = (values.get(column), rows.get(column).to_i128());
            if (0..index.size as i128).contains(&row) {
                let at = (places.at(0, column) + row as i64 * index.stride) as usize;
                let old = Number::read(target.dtype(), out, at);
                let new =
                    combiner.map_or(value, |with| scalar::binary(with.binary(value.scalar()), old, value));
                new.write(target.dtype(), out, at);
            }
        }
    }
    Ok(())
}

fn scan(Scan { input, row, combiner }: &Scan, out: &mut [u8]) -> Result<(), BackendError> {
    let (dtype, elements) = (input.dtype(), input.memory::<Storage>()?.bytes());
    let (wide, bytes) = (scalar::total_type(dtype.scalar()), row * dtype.size());
    out.par_chunks_mut(bytes).zip(elements.par_chunks(bytes)).for_each(|(out, elements)| {
        let mut total = Number::Bool(false);
        for index in 0..*row {
            let value = Number::read(dtype, elements, index).cast(wide.dtype());
            total = if index == 0 { value } else { scalar::binary(combiner.binary(wide), total, value) };
            total.write(dtype, out, index);
        }
    });
    Ok(())
}

fn sort(Sort { input, row, keep, descending }: &Sort, out: &mut [u8]) -> Result<(), BackendError> {
    let (dtype, elements) = (input.dtype(), input.memory::<Storage>()?.bytes());
    let order = |&(a, first): &(Number, usize), &(b, second): &(Number, usize)| {
        if *descending { scalar::rank_order(b, a) } else { scalar::rank_order(a, b) }.then(first.cmp(&second))
    };
    out.par_chunks_mut(keep * DType::I32.size()).zip(elements.par_chunks(row * dtype.size())).for_each(
        |(out, keys)| {
            let mut keys: Vec<_> = (0..*row).map(|at| (Number::read(dtype, keys, at), at)).collect();
            if 2 * keep < *row {
                keys.select_nth_unstable_by(*keep, order);
                keys.truncate(*keep);
            }
            keys.sort_by(order);
            for (rank, &(_, position)) in keys[..*keep].iter().enumerate() {
                Number::I32(position as i32).write(DType::I32, out, rank);
            }
        },
    );
    Ok(())
}

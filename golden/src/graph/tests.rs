//! Random chains of formulas, against a model that stores every element and moves it by its index.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::kernel::{Combiner, Kernel, Layout, MatrixUnit, Spill, unravel};
use crate::{Backend, BackendError, Buffer, Cpu, Reference, Storage};

#[derive(Clone, Debug, PartialEq)]
struct Model {
    shape: Vec<usize>,
    values: Vec<i32>,
}

impl Model {
    fn new(shape: &[usize], element: impl Fn(&[usize]) -> i32) -> Self {
        Self {
            shape: shape.into(),
            values: (0..count(shape)).map(|index| element(&unravel(index, shape))).collect(),
        }
    }

    fn at(&self, position: &[usize]) -> i32 {
        self.values[Layout::contiguous(&self.shape).at(position) as usize]
    }

    /// `dim` resized to `size`, where `element` gets a position along it and reads the old line.
    fn along(&self, dim: usize, size: usize, element: impl Fn(usize, &dyn Fn(usize) -> i32) -> i32) -> Self {
        Self::new(&replaced(&self.shape, dim, size), |at| {
            element(at[dim], &|from| self.at(&replaced(at, dim, from)))
        })
    }

    fn expr<'g>(&self, g: &'g Graph) -> Expr<'g> {
        g.tensor(&Tensor::from_slice(&self.shape, &self.values).unwrap())
    }
}

fn replaced(items: &[usize], index: usize, item: usize) -> Vec<usize> {
    [&items[..index], &[item], &items[index + 1..]].concat()
}

fn graph(backend: Arc<dyn Backend>) -> Graph {
    Graph::new(&Engine { backend: backend.clone(), host: backend }, Mesh::SINGLE, HashMap::new(), Vec::new())
}

fn read(x: Expr<'_>) -> Model {
    let tensor = x.lazy().into_tensor(DType::I32, x.graph.launcher()).unwrap();
    Model { shape: tensor.shape().into(), values: tensor.as_slice().unwrap().into() }
}

/// A shape for `total` elements, whose factors `choice` picks.
fn factored(mut total: usize, mut choice: usize) -> Vec<usize> {
    let mut shape = Vec::new();
    for _ in 0..choice % 4 {
        let divisors: Vec<_> = (1..=total).filter(|size| total.is_multiple_of(*size)).collect();
        choice /= 3;
        shape.push(divisors[choice % divisors.len()]);
        total /= shape[shape.len() - 1];
    }
    shape.push(total);
    shape
}

fn step<'g>(x: Expr<'g>, m: &Model, [kind, a, b, c]: [usize; 4]) -> (Expr<'g>, Model) {
    let (g, dim) = (x.graph, a % m.shape.len());
    let (size, can_grow) = (m.shape[dim], m.values.len() < 400);
    let pattern =
        |shape: &[usize]| Model::new(shape, |at| (at.iter().fold(c, |sum, at| sum * 3 + at) % 11) as i32 - 2);
    match kind % 16 {
        0..=2 => {
            let shape = factored(m.values.len(), b);
            (x.reshape(&shape), Model { shape, values: m.values.clone() })
        }
        3 | 4 => {
            let other = b % m.shape.len();
            let swap = |at: &[usize]| replaced(&replaced(at, dim, at[other]), other, at[dim]);
            (x.transpose(dim, other), Model::new(&swap(&m.shape), |at| m.at(&swap(at))))
        }
        5 => {
            let (start, step) = (b % size, [1, 1, 2, -1][c % 4]);
            let room = if step > 0 { (size - start).div_ceil(step as usize) } else { start + 1 };
            let len = room - c / 4 % room / 2;
            (
                x.strided_slice(dim, start, len, step),
                m.along(dim, len, |at, old| old((start as i64 + at as i64 * step) as usize)),
            )
        }
        6 if can_grow => {
            (x.replicate(dim + 1, 3).flatten(dim..dim + 2), m.along(dim, size * 3, |at, old| old(at / 3)))
        }
        7 => {
            let other = pattern(&replaced(&m.shape, dim, 1));
            let sum = Model::new(&m.shape, |at| m.at(at).wrapping_add(3 * other.at(&replaced(at, dim, 0))));
            (x + other.expr(g) * 3, sum)
        }
        8 => {
            let shape = factored(m.values.len(), b);
            let other = x.reshape(&shape).reverse(0).reshape(&m.shape);
            let reversed =
                Model { shape: shape.clone(), values: m.values.clone() }
                    .along(0, shape[0], |at, old| old(shape[0] - 1 - at));
            let values = m.values.iter().zip(&reversed.values).map(|(a, b)| a.wrapping_mul(5) ^ b).collect();
            ((x * 5) ^ other, Model { shape: m.shape.clone(), values })
        }
        9 if can_grow => {
            let joined =
                m.along(
                    dim,
                    2 * size,
                    |at, old| if at < size { old(at) } else { old(at - size).wrapping_neg() },
                );
            (g.concat(&[x, -x], dim), joined)
        }
        10 if can_grow => {
            let (mut amounts, before) = (vec![(0, 0); m.shape.len()], (b % 3) as i64 - 1);
            amounts[dim] = (before, 1);
            let element = |at: usize, old: &dyn Fn(usize) -> i32| {
                usize::try_from(at as i64 - before).ok().filter(|&at| at < size).map_or(7, old)
            };
            (x.pad(&amounts, 7), m.along(dim, (size as i64 + before + 1) as usize, element))
        }
        11 if m.values.len() > 8 * size => {
            (x.sum(&[dim]), m.along(dim, 1, |_, old| (0..size).map(old).fold(0, i32::wrapping_add)))
        }
        12 => {
            let index = pattern(&[4]);
            (
                x.take(dim, index.expr(g)),
                m.along(dim, 4, |at, old| old(index.values[at].clamp(0, size as i32 - 1) as usize)),
            )
        }
        13 => {
            let index = pattern(&replaced(&vec![1; m.shape.len()], dim, size));
            let arrivals =
                |at: usize| (0..size).filter(|&from| index.values[from] == at as i32).collect::<Vec<_>>();
            let expected = m.along(dim, size, |at, old| {
                arrivals(at).into_iter().map(old).fold(old(at), i32::wrapping_add)
            });
            let target = x.reshape(&m.shape);
            (target.scatter(&vec![0; m.shape.len()], dim, index.expr(g), x, Some(Combiner::Sum)), expected)
        }
        14 if m.shape.len() > 1 => {
            let last = m.shape.len() - 1;
            let weight = pattern(&[m.shape[last], 2]);
            let product = |n, row: &dyn Fn(usize) -> i32| {
                (0..m.shape[last]).map(|k| row(k).wrapping_mul(weight.at(&[k, n]))).fold(0, i32::wrapping_add)
            };
            (x.matmul(weight.expr(g)), m.along(last, 2, product))
        }
        15 if size > 2 && can_grow => {
            let maxima = m.along(dim, size - 2, |at, old| old(at).max(old(at + 2)));
            (x.windows(dim, size - 2, 1, 2, 2).max(&[m.shape.len()]).squeeze(m.shape.len()), maxima)
        }
        _ => (x.stored(), m.clone()),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn chains_of_formulas_match_the_model(steps in prop::collection::vec(prop::array::uniform4(0..1000usize), 1..14)) {
        for g in [graph(Arc::new(Reference)), graph(Arc::new(Cpu))] {
            let mut model = Model { shape: vec![4, 3, 6], values: (0..72).collect() };
            let mut x = model.expr(&g);
            for &choice in &steps {
                let (before, old) = (x, model.clone());
                (x, model) = step(x, &model, choice);
                prop_assert_eq!(&read(x), &model);
                prop_assert_eq!(read(before), old);
            }
        }
    }
}

#[test]
fn a_write_reaches_the_handle_but_not_what_was_derived_from_it() {
    let g = graph(Arc::new(Reference));
    let x = g.positions(&[2, 2]).stored();
    let earlier = x + 10;
    x.write(&[1, 0], g.full(&[1, 2], 9, DType::I32));
    assert_eq!(read(x).values, [0, 1, 9, 9]);
    assert_eq!(read(earlier).values, [10, 11, 12, 13]);
}

#[test]
fn a_fused_chain_keeps_each_rounding() {
    let g = graph(Arc::new(Reference));
    let x = g.tensor(&Tensor::from_slice(&[1], &[256f32]).unwrap());
    let add_one = |x| Expr::cast(x + 1, DType::BF16);
    assert_eq!(read(add_one(add_one(x))).values, [256]);
    assert_eq!(read((x + 1 + 1).cast(DType::BF16)).values, [258]);
}

#[test]
fn an_empty_dimension_reads_as_zeros() {
    let g = graph(Arc::new(Cpu));
    let empty = g.tensor(&Tensor::from_slice::<i32>(&[2, 0], &[]).unwrap());
    assert_eq!(read(empty.take(1, g.positions(&[3]))), Model { shape: vec![2, 3], values: vec![0; 6] });
}

/// [`Cpu`] as another crate would write it, which has heard neither of the matrix unit nor of fused kernels.
struct Unaware;

impl Backend for Unaware {
    fn name(&self) -> &str {
        "unaware"
    }

    fn upload(&self, dtype: DType, elements: &Storage) -> Result<Buffer, BackendError> {
        Cpu.upload(dtype, elements)
    }

    fn download(&self, buffer: &Buffer) -> Result<Storage, BackendError> {
        Cpu.download(buffer)
    }

    fn allocate(&self, dtype: DType, len: usize) -> Result<Buffer, BackendError> {
        Cpu.allocate(dtype, len)
    }

    fn run(&self, mut kernel: Kernel) -> Result<Buffer, BackendError> {
        if let Kernel::Matmul(matmul) = &mut kernel {
            matmul.unit = None;
        }
        Cpu.run(kernel)
    }
}

#[test]
fn the_matrix_unit_multiplies_batches_on_any_backend() {
    for g in [graph(Arc::new(Reference)), graph(Arc::new(Cpu)), graph(Arc::new(Unaware))] {
        let a = g.tensor(&Tensor::from_slice(&[2, 1, 2], &[1f32, 0.0, 0.0, -2.0]).unwrap());
        let b = g.tensor(&Tensor::from_slice(&[2, 2], &[63f32, 5.0, 33.0, 127.0]).unwrap());
        let unit =
            |phases| MatrixUnit { phases, is_wide: true, depth: 32, blocks_apart: 0, spill: Spill::F32 };
        // One phase sees five bits of the right operand, and two see ten.
        assert_eq!(read(a.matmul_on(b, unit(1))).values, [62, 5, -64, -248]);
        assert_eq!(
            read(a.matmul_on(b, unit(2))),
            Model { shape: vec![2, 1, 2], values: vec![63, 5, -66, -254] }
        );
    }
}

#[test]
fn a_softmax_in_one_kernel_survives_every_op_that_can_follow() {
    type Follower = for<'g> fn(Expr<'g>) -> Expr<'g>;
    let followers: [Follower; 14] = [
        |y| y.permute(&[2, 0, 1]) * 2.0,
        |y| y.reshape(&[5, 96]).transpose(0, 1),
        |y| y.slice(2, 3..9),
        |y| y.at(0, 1),
        |y| y.reverse(2),
        |y| y.replicate(2, 3),
        |y| y.windows(2, 4, 3, 5, 2),
        |y| y.max(&[2]),
        |y| y.softmax(2).softmax(2),
        |y| y + y.reshape(&[12, 40]).softmax(1).reshape(&[4, 6, 20]),
        |y| y.graph().concat(&[y, y * 3.0], 2),
        |y| y.take(2, y.graph().positions(&[7]) * 2),
        |y| (y.cast(Scalar::F64) / 3.0).cast(Scalar::F32),
        |y| y.matmul(y.matrix_transpose()),
    ];
    let x = Model::new(&[4, 6, 20], |at| (at[0] * 7 + at[1] * at[2]) as i32 % 5);
    for (index, follower) in followers.into_iter().enumerate() {
        let [fused, plain] = [graph(Arc::new(Cpu)), graph(Arc::new(Unaware))]
            .map(|g| read((follower(x.expr(&g).float().softmax(2)) * 1e5).cast(Scalar::I32)));
        let is_near = fused.values.iter().zip(&plain.values).all(|(a, b)| a.abs_diff(*b) <= 1);
        assert!(fused.shape == plain.shape && is_near, "follower {index}: {fused:?} is not {plain:?}");
    }
}

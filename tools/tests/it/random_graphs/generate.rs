//! Builds a random function whose results are known not to be chaotic.
//!
//! Most values are small whole numbers, which every backend and every order of sums gives exactly.
//! Only those reach ops that jump, such as comparisons and casts.

use ttir_dialect::kinds::Number;
use ttir_dialect::prelude::*;
use ttir_golden::{DType, Tensor};
use ttir_ir::{ElementType, InsertPoint, Module, OpBuilder, OpError, TensorType, ValueId};

use crate::support::REGISTRY;

pub(super) struct Graph {
    pub(super) module: Module,
    pub(super) arguments: Vec<Tensor>,
    /// How far each result's elements may be off.
    pub(super) tolerances: Vec<f64>,
}

const SHAPE: [usize; 4] = [2, 3, 4, 2];
const ARGUMENTS: [DType; 4] = [DType::F32, DType::F32, DType::F32, DType::I32];
const STEPS: usize = 24;

#[derive(Clone, Copy)]
struct Known {
    id: ValueId,
    /// No element is larger.
    bound: f64,
    /// No element is further from its true value.
    error: f64,
}

struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

impl Graph {
    pub(super) fn new(seed: u64) -> Self {
        let (mut module, mut dice) = (Module::new(&REGISTRY), Dice(seed));
        let shape = SHAPE.map(|size| size as i64);
        let types = ARGUMENTS.map(|dtype| {
            module.context_mut().tensor_type(&TensorType::new(shape, ttir_golden::element_type_of(dtype)))
        });
        let function =
            module.create_function(InsertPoint::End(module.body().id()), "main", &types, &[]).unwrap();
        let body = module.op(function).body().unwrap();
        let (values, end) = (
            body.arguments().ids().map(|id| Known { id, bound: 4.0, error: 0.0 }).collect(),
            InsertPoint::End(body.id()),
        );
        let mut draw =
            |dtype| Tensor::from_values(dtype, &SHAPE, (0..48).map(|_| dice.below(9) as i32 - 4)).unwrap();
        let arguments = ARGUMENTS.map(&mut draw).into();

        let mut maker = Maker { b: OpBuilder::new(&mut module, end), dice, values };
        while maker.values.len() < STEPS {
            // The verifier weeds out the choices that do not fit.
            if let Ok(Some(value)) = maker.step() {
                maker.values.push(value);
            }
        }
        let is_result =
            |(index, value): &(usize, &Known)| *index == 0 || maker.b.module().value(value.id).is_unused();
        let results: Vec<_> =
            maker.values.iter().enumerate().filter(is_result).map(|(_, &value)| value).collect();
        let ids: Vec<_> = results.iter().map(|value| value.id).collect();
        let result_types: Vec<_> = ids.iter().map(|&id| module.value(id).type_id()).collect();
        module.set_function_type(function, &types, &result_types);
        OpBuilder::new(&mut module, end).return_(&ids).unwrap();
        module.verify().unwrap();
        Self { module, arguments, tolerances: results.iter().map(|value| value.error).collect() }
    }
}

struct Maker<'m> {
    b: OpBuilder<'m>,
    dice: Dice,
    values: Vec<Known>,
}

type Made = Result<Option<Known>, OpError>;

impl Maker<'_> {
    fn ty(&self, value: Known) -> TensorType {
        self.b.module().value(value.id).tensor_type().unwrap().clone()
    }

    fn step(&mut self) -> Made {
        let recent = self.values.len() - self.dice.pick(&[1, 1, 1, 2, self.values.len()]);
        let x = self.dice.pick(&self.values[recent..]);
        let ty = self.ty(x);
        if x.bound > 500.0 {
            return Ok(Some(Known {
                id: self.b.clamp_scalar(x.id, Number::Int(-5), Number::Int(5))?,
                bound: 5.0,
                ..x
            }));
        }
        let dim = self.dice.below(ty.rank());
        match self.dice.below(10) {
            0..=3 if ty.element_count() < Some(200) => {
                Ok(Some(Known { id: self.moved(x.id, &ty, dim)?, ..x }))
            }
            4..=6 => self.combined(x, &ty),
            7 => self.reduced(x, &ty, dim),
            8 if ty.element() == ElementType::F32 => self.smooth(x, &ty),
            9 if x.error == 0.0 => self.jumping(x, &ty, dim),
            _ => Ok(None),
        }
    }

    fn moved(&mut self, x: ValueId, ty: &TensorType, dim: usize) -> Result<ValueId, OpError> {
        let (rank, size, at) = (ty.rank(), ty.dim(dim), dim as i64);
        let only = |value: i64, otherwise: i64| -> Vec<i64> {
            (0..rank).map(|other| if other == dim { value } else { otherwise }).collect()
        };
        match self.dice.below(12) {
            0..=2 => {
                let mut order: Vec<i64> = (0..rank as i64).collect();
                (0..rank).for_each(|index| order.swap(index, self.dice.below(rank)));
                self.b.permute(x, &order)
            }
            3 | 4 => {
                let (mut rest, mut shape) = (ty.element_count().unwrap(), Vec::new());
                for _ in 0..self.dice.below(4) {
                    shape.push(
                        self.dice.pick(&(1..=rest).filter(|size| rest % size == 0).collect::<Vec<_>>()),
                    );
                    rest /= shape[shape.len() - 1];
                }
                self.b.reshape(x, &[shape, vec![rest]].concat())
            }
            5 => self.b.transpose(x, at, -1),
            6 => self.b.slice_static(
                x,
                &only(self.dice.below(size as usize) as i64, 0),
                ty.shape(),
                &only(self.dice.pick(&[1, 2]), 1),
            ),
            7 if size == 1 => self.b.broadcast(x, &only(3, 1)),
            7 => self.b.reverse(x, &[at]),
            8 => self.b.concat(&[x, x], at),
            9 => self.b.repeat(x, &only(2, 1)),
            10 => self.b.unsqueeze(x, at),
            _ => {
                self.b.pad(x, &only(1, 0).into_iter().flat_map(|amount| [amount, 0]).collect::<Vec<_>>(), 0.0)
            }
        }
    }

    fn combined(&mut self, x: Known, ty: &TensorType) -> Made {
        let is_partner = |y: &Known| {
            self.ty(*y).element() == ty.element() && self.ty(*y).rank() == ty.rank() && y.bound <= 500.0
        };
        let partners: Vec<_> = self.values.iter().copied().filter(is_partner).collect();
        let y = match self.dice.below(4) {
            0 => {
                let (options, value) = (Options::new().output(ty.element()), self.dice.pick(&[0, 1, 2, -1]));
                Known {
                    id: self.b.with(options).full(ty.shape(), Number::Int(value))?,
                    bound: 2.0,
                    error: 0.0,
                }
            }
            _ => self.dice.pick(&partners),
        };
        let (sum, product) = (
            (x.bound + y.bound, x.error + y.error),
            (x.bound * y.bound, x.error * y.bound + y.error * x.bound),
        );
        let terms = ty.dim(-1) as f64;
        let (id, (bound, error)) = match self.dice.below(7) {
            0 | 1 => (self.b.add(x.id, y.id)?, sum),
            2 => (self.b.subtract(x.id, y.id)?, sum),
            3 => (self.b.multiply(x.id, y.id)?, product),
            4 => (self.b.maximum(x.id, y.id)?, sum),
            5 if terms * product.0 < 1e6 => {
                let transposed = self.b.transpose(y.id, -1, -2)?;
                (self.b.matmul(x.id, transposed)?, (terms * product.0, terms * product.1))
            }
            6 if sum.1 == 0.0 => {
                let is_less = self.b.lt(x.id, y.id)?;
                (self.b.where_(is_less, y.id, x.id)?, sum)
            }
            _ => return Ok(None),
        };
        Ok(Some(Known { id, bound, error }))
    }

    fn reduced(&mut self, x: Known, ty: &TensorType, dim: usize) -> Made {
        let (terms, keep) = (ty.dim(dim) as f64, ty.rank() == 1 || self.dice.pick(&[true, false]));
        let options = Options::new().attr("dim_arg", [dim as i64]);
        let id = match self.dice.below(3) {
            0 => self.b.with(options).sum(x.id, keep)?,
            1 => self.b.with(options).max(x.id, keep)?,
            _ => self.b.cumsum(x.id, dim as i64)?,
        };
        Ok(Some(Known { id, bound: terms * x.bound, error: terms * x.error }))
    }

    /// Functions whose slope is at most 2.
    fn smooth(&mut self, x: Known, ty: &TensorType) -> Made {
        let (id, bound) = match self.dice.below(5) {
            0 => (self.b.tanh(x.id)?, 1.0),
            1 => (self.b.softmax(x.id, self.dice.below(ty.rank()) as i64)?, 1.0),
            2 => (self.b.gelu(x.id)?, x.bound),
            3 => (self.b.relu(x.id)?, x.bound),
            _ => {
                let gate = self.b.sigmoid(x.id)?;
                (self.b.multiply(x.id, gate)?, x.bound)
            }
        };
        Ok(Some(Known { id, bound, error: 2.0 * x.error + 1e-5 * bound }))
    }

    fn jumping(&mut self, x: Known, ty: &TensorType, dim: usize) -> Made {
        let back = Options::new().output(ty.element());
        let id = match self.dice.below(5) {
            0 | 1 => {
                let narrow =
                    self.dice.pick(&[ElementType::BF16, ElementType::F16, ElementType::I1, ElementType::I64]);
                let narrowed = self.b.with(Options::new().output(narrow)).typecast(x.id)?;
                self.b.with(back).typecast(narrowed)?
            }
            2 => self.b.with(Options::new().attr("dim", dim as i64)).sort(x.id)?.0,
            3 => self.b.with(back).logical_and(x.id, x.id)?,
            _ => {
                // The first argument is a cache, which is read before the write and after it.
                let cache = self.values[0];
                let (before, update) = (self.b.neg(cache.id)?, self.b.neg(self.values[1].id)?);
                self.b.fill_cache(cache.id, update, 0)?;
                return Ok(Some(Known { id: self.b.neg(before)?, ..cache }));
            }
        };
        Ok(Some(Known { id, bound: x.bound + 2.0, error: 0.0 }))
    }
}

//! Runs a program a step at a time, over a tile of positions.

use ttir_tensor::Number;

use super::lanes::{Lane, Lanes, typed, with_constant};
use super::memory::Elements;
use super::scalar;
use super::tiles::Tile;
use crate::BackendError;
use crate::kernel::{Binary, Compare, Program, Step, Unary};

#[derive(Clone)]
pub(super) struct Interpreter<'p> {
    program: &'p Program,
    inputs: Vec<Elements<'p>>,
    /// The values of each node in the last tile.
    values: Vec<Lanes>,
}

impl<'p> Interpreter<'p> {
    pub(super) fn new(program: &'p Program) -> Result<Self, BackendError> {
        let inputs = program.inputs.iter().map(Elements::of).collect::<Result<_, _>>()?;
        Ok(Self {
            program,
            inputs,
            values: program.nodes.iter().map(|node| Lanes::new(node.scalar)).collect(),
        })
    }

    /// The program's results in `tile`, row by row.
    pub(super) fn run(&mut self, tile: &Tile) -> &Lanes {
        for (index, node) in self.program.nodes.iter().enumerate() {
            let (earlier, [out, ..]) = self.values.split_at_mut(index) else {
                unreachable!("each node has values")
            };
            let places = |layout: usize| tile.places(&self.program.layouts[layout]);
            out.resize(tile.part.len());
            match node.step {
                Step::Const(value) => typed!(out, out => out.fill(Lane::of(value))),
                Step::Position { layout } => {
                    let places = places(layout);
                    out.fill_with(&|at| Number::I64(places.of_lane(at)));
                }
                Step::Load { input, layout } => {
                    typed!(out, out => self.inputs[input].read(places(layout), out))
                }
                Step::Gather { input, layout, index } => {
                    let (input, places) = (self.inputs[input], places(layout));
                    let row =
                        |at| earlier[index.node].get(at).to_i128().clamp(0, index.size as i128 - 1) as i64;
                    out.fill_with(&|at| input.get(places.of_lane(at) + row(at) * index.stride));
                }
                Step::Unary(op, x) => typed!(out, out => unary(op, out, &earlier[x])),
                Step::Binary(op, a, b) => typed!(out, out => binary(op, out, &earlier[a], &earlier[b])),
                Step::Compare(op, a, b) => {
                    let Lanes::Bool(out) = out else { unreachable!("a comparison gives a Bool") };
                    typed!(&earlier[a], a => compare(op, out, a, &earlier[b]));
                }
                Step::Select(condition, a, b) => {
                    typed!(out, out => select(out, [condition, a, b].map(|node| &earlier[node])));
                }
                Step::Total { .. } => unreachable!("totals are found before a program runs"),
                Step::Cast(dtype, x) => out.convert(&earlier[x], dtype),
                Step::Bitcast { from, to, value } => {
                    out.fill_with(&|at| Number::from_bits(to, earlier[value].get(at).to_bits(from)));
                }
            }
        }
        self.values(self.values.len() - 1)
    }

    /// What `node` gave in the last run.
    pub(super) fn values(&self, node: usize) -> &Lanes {
        &self.values[node]
    }
}

fn unary<T: Lane>(op: Unary, out: &mut [T], x: &Lanes) {
    for (slot, &x) in out.iter_mut().zip(T::all(x)) {
        *slot = T::of(scalar::unary(op, x.into()));
    }
}

fn binary<T: Lane>(op: Binary, out: &mut [T], a: &Lanes, b: &Lanes) {
    with_constant!(T, op: Binary = Add | Sub | Mul | Div | Max, {
        for ((slot, &a), &b) in out.iter_mut().zip(T::all(a)).zip(T::all(b)) {
            *slot = T::of(scalar::binary(op, a.into(), b.into()));
        }
    });
}

fn compare<T: Lane>(op: Compare, out: &mut [bool], a: &[T], b: &Lanes) {
    for ((slot, &a), &b) in out.iter_mut().zip(a).zip(T::all(b)) {
        *slot = scalar::compare(op, a.into(), b.into());
    }
}

fn select<T: Lane>(out: &mut [T], [condition, a, b]: [&Lanes; 3]) {
    for (((slot, &holds), &a), &b) in out.iter_mut().zip(bool::all(condition)).zip(T::all(a)).zip(T::all(b)) {
        *slot = if holds { a } else { b };
    }
}

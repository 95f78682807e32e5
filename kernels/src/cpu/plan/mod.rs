//! Lowers a program to instructions over blocks.
//!
//! A value holds an element only for each position along the axes that it varies on, so a constant
//! is one element and the scale of a row is one for each row. It is expanded where a step needs more.

mod conversions;

use smallvec::SmallVec;
use ttir_tensor::{DType, Number, Scalar, Storage};

use super::bf16::{self, Form};
use super::fold::{Fold, fold};
use super::lanes::{Loop, lane_size};
use super::loops;
use super::space::{Axes, Space, axes_where, members};
use super::table::Table;
use crate::BackendError;
use crate::kernel::{Binary, Compare, Index, Program, Step, Unary};

/// The index of the instruction that makes a value.
pub(super) type Value = usize;

#[derive(Clone, Copy)]
pub(super) enum Op<'k> {
    Const(u64),
    Position {
        layout: usize,
    },
    /// Stored elements, which are not copied where they are contiguous.
    Fetch {
        source: &'k [u8],
        layout: usize,
    },
    /// A run of stored elements from each `I64` address.
    Gather {
        source: &'k [u8],
        stride: i64,
    },
    /// The entry of a [`Table`] for each stored `bf16`.
    LookUp(&'k [u8]),
    /// Repeats a value along more axes.
    Expand,
    Loop(Loop),
    /// Joins each row of a block, starting from the bits of `identity`.
    Total {
        fold: Fold,
        identity: u64,
    },
    /// A step without a loop, computed as the reference does.
    Rare {
        step: Rare,
        from: DType,
        to: DType,
    },
}

#[derive(Clone, Copy)]
pub(super) enum Rare {
    Unary(Unary),
    Binary(Binary),
    Convert,
}

pub(super) struct Instruction<'k> {
    pub(super) op: Op<'k>,
    pub(super) operands: SmallVec<[Value; 3]>,
    /// The bytes of an element.
    pub(super) size: usize,
    /// The axes of a block along which it has elements.
    pub(super) axes: Axes,
    /// The axes along which those differ, in a block or from one to the next.
    pub(super) depends: Axes,
    origin: Origin,
    /// Whether it is an `f32` that `bf16` holds exactly.
    is_bf16: bool,
}

/// What lets a conversion be left out.
#[derive(Clone, Copy)]
enum Origin {
    Computed,
    Widened(DType, Value),
    RoundedToBf16(Value),
    /// A loop of [`bf16::arithmetic`], which can as well give another [`Form`].
    Bf16Arithmetic(Binary),
}

/// Instructions that refer to earlier ones. Not all need be used.
pub(super) struct Plan<'k> {
    pub(super) space: &'k Space,
    pub(super) instructions: Vec<Instruction<'k>>,
    /// The axes along which a block has more than one position.
    pub(super) block_axes: Axes,
    /// The value and type of each node of the program.
    nodes: SmallVec<[(Value, Scalar); 16]>,
}

impl<'k> Plan<'k> {
    pub(super) fn new(space: &'k Space, program: &'k Program) -> Result<Self, BackendError> {
        Self::with_table(space, program, None)
    }

    pub(super) fn with_table(
        space: &'k Space,
        program: &'k Program,
        table: Option<&'k Table>,
    ) -> Result<Self, BackendError> {
        let block_axes = axes_where(space.rank(), |axis| space.tile[axis] > 1);
        let instructions = Vec::with_capacity(program.nodes.len() + 4);
        let mut plan = Self { space, instructions, block_axes, nodes: SmallVec::new() };
        for (index, node) in program.nodes.iter().enumerate() {
            let value = match table.filter(|table| table.node == index) {
                Some(table) => plan.look_up(table),
                None => plan.lower(program, node.step, node.scalar)?,
            };
            plan.nodes.push((value, node.scalar));
        }
        Ok(plan)
    }

    /// The program's result in lanes, at each position of a block.
    pub(super) fn result(&mut self) -> Value {
        self.expand(self.nodes[self.nodes.len() - 1].0, self.block_axes)
    }

    /// The `bf16` elements that `value` was widened from, if it was.
    pub(super) fn stored_bf16(&self, value: Value) -> Option<Value> {
        match self.instructions[value].origin {
            Origin::Widened(DType::BF16, stored) => Some(stored),
            _ => None,
        }
    }

    /// The program's result as stored elements, at each position of a block.
    pub(super) fn stored_result(&mut self, dtype: DType) -> Value {
        let (value, scalar) = self.nodes[self.nodes.len() - 1];
        let stored = self.store(value, scalar, dtype);
        self.expand(stored, self.block_axes)
    }

    /// The axes along which the value of a node differs.
    pub(super) fn depends(&self, node: usize) -> Axes {
        self.instructions[self.nodes[node].0].depends
    }

    /// The `I64` address that a layout and an index give along `axes`, and whether the index was in range.
    pub(super) fn addresses(&mut self, layout: usize, index: Index, axes: Axes) -> [Value; 2] {
        let (given, scalar) = self.nodes[index.node];
        let wide = if scalar.is_signed() { Scalar::I64 } else { Scalar::U64 };
        let given = self.convert(given, scalar, wide.dtype());
        let clamped = self.clamp(given, wide, 0, index.size as i64 - 1);
        let stride = self.constant(index.stride.into());
        let offset = self.binary(Binary::Mul, Scalar::I64, clamped, stride);
        let position = self.source(Op::Position { layout }, layout, 8);
        self.instructions[position].axes = axes;
        let in_range = self.compare(Compare::Eq, wide, given, clamped);
        [self.binary(Binary::Add, Scalar::I64, position, offset), self.expand(in_range, axes)]
    }

    fn lower(&mut self, program: &'k Program, step: Step, scalar: Scalar) -> Result<Value, BackendError> {
        let input = |input: usize| {
            let buffer = &program.inputs[input];
            buffer.memory::<Storage>().map(|elements| (elements.bytes(), buffer.dtype()))
        };
        Ok(match step {
            Step::Const(value) => self.constant(value),
            Step::Position { layout } => self.source(Op::Position { layout }, layout, lane_size(scalar)),
            Step::Load { input: number, layout } => {
                let (source, dtype) = input(number)?;
                let stored = self.source(Op::Fetch { source, layout }, layout, dtype.size());
                self.widen(stored, dtype)
            }
            Step::Gather { input: number, layout, index } => {
                let (source, dtype) = input(number)?;
                let stored = self.gather(source, layout, index, dtype.size());
                self.widen(stored, dtype)
            }
            Step::Unary(op, x) => {
                let op = loops::unary(op, scalar).map_or(rare(Rare::Unary(op), scalar), Op::Loop);
                self.push(op, &[self.nodes[x].0], lane_size(scalar))
            }
            Step::Binary(Binary::Pow, x, two) if program.nodes[two].step == Step::Const(Number::F32(2.0)) => {
                self.binary(Binary::Mul, scalar, self.nodes[x].0, self.nodes[x].0)
            }
            Step::Binary(Binary::Div, a, b) if let Some(x) = logistic_argument(program, b) => {
                let operands = self.pair(self.nodes[x].0, self.nodes[a].0);
                self.push(Op::Loop(loops::TIMES_LOGISTIC), &operands, lane_size(scalar))
            }
            Step::Binary(op, a, b) => self.binary(op, scalar, self.nodes[a].0, self.nodes[b].0),
            Step::Compare(op, a, b) => self.compare(op, self.nodes[a].1, self.nodes[a].0, self.nodes[b].0),
            Step::Select(condition, a, b) => {
                let operands = [condition, a, b].map(|node| self.nodes[node].0);
                let axes = self.union(&operands);
                let [condition, a, b] = operands;
                let operands = [self.in_runs(condition, axes), self.expand(a, axes), self.expand(b, axes)];
                self.push(Op::Loop(loops::select(lane_size(scalar))), &operands, lane_size(scalar))
            }
            Step::Cast(dtype, x) => self.cast(self.nodes[x].0, self.nodes[x].1, dtype),
            Step::Bitcast { to: DType::Bool, value, .. } => {
                self.cast(self.nodes[value].0, self.nodes[value].1, DType::Bool)
            }
            Step::Bitcast { from, to, value } => {
                let stored = self.store(self.nodes[value].0, self.nodes[value].1, from);
                self.widen(stored, to)
            }
            Step::Total { combiner, value, layout } => {
                let (values, kept) =
                    (self.expand(self.nodes[value].0, self.block_axes), self.layout_axes(layout));
                let identity = combiner.identity(scalar).to_bits(scalar.dtype());
                let total = self.push(
                    Op::Total { fold: fold(combiner, scalar), identity },
                    &[values],
                    lane_size(scalar),
                );
                self.instructions[total].axes &= kept;
                self.instructions[total].depends &= kept;
                total
            }
        })
    }

    fn look_up(&mut self, table: &'k Table) -> Value {
        let argument = self.store(self.nodes[table.argument].0, Scalar::F32, DType::BF16);
        let stored = self.push(Op::LookUp(table.entries.bytes()), &[argument], 2);
        self.widen(stored, DType::BF16)
    }

    fn union(&self, values: &[Value]) -> Axes {
        values.iter().fold(0, |axes, &value| axes | self.instructions[value].axes)
    }

    fn push(&mut self, op: Op<'k>, operands: &[Value], size: usize) -> Value {
        let depends = operands.iter().fold(0, |axes, &value| axes | self.instructions[value].depends);
        let (axes, operands) = (self.union(operands), SmallVec::from_slice(operands));
        let origin = Origin::Computed;
        self.instructions.push(Instruction { op, operands, size, axes, depends, origin, is_bf16: false });
        self.instructions.len() - 1
    }

    fn layout_axes(&self, layout: usize) -> Axes {
        axes_where(self.space.rank(), |axis| self.space.layouts[layout].strides[axis] != 0)
    }

    /// An instruction that follows a layout.
    fn source(&mut self, op: Op<'k>, layout: usize, size: usize) -> Value {
        let (value, depends) = (self.push(op, &[], size), self.layout_axes(layout));
        self.instructions[value].depends = depends;
        self.instructions[value].axes = depends & self.block_axes;
        value
    }

    fn constant(&mut self, value: Number) -> Value {
        let (scalar, bits) = (value.scalar(), value.to_bits(value.scalar().dtype()));
        let constant = self.push(Op::Const(bits), &[], lane_size(scalar));
        self.instructions[constant].is_bf16 = scalar == Scalar::F32 && bits as u16 == 0;
        constant
    }

    fn expand(&mut self, value: Value, axes: Axes) -> Value {
        if self.instructions[value].axes == axes {
            return value;
        }
        let expanded = self.push(Op::Expand, &[value], self.instructions[value].size);
        self.instructions[expanded].axes = axes;
        self.instructions[expanded].is_bf16 = self.instructions[value].is_bf16;
        expanded
    }

    fn gather(&mut self, source: &'k [u8], layout: usize, index: Index, size: usize) -> Value {
        let index_axes = self.instructions[self.nodes[index.node].0].axes;
        let axes = self.layout_axes(layout) & self.block_axes | index_axes;
        // Along an innermost axis that the index does not vary on, whole runs are copied.
        let run = axes.checked_ilog2().filter(|axis| index_axes >> axis & 1 == 0);
        let stride = run.map_or(0, |axis| self.space.layouts[layout].strides[axis as usize]);
        let [addresses, _] = self.addresses(layout, index, run.map_or(axes, |axis| axes ^ 1 << axis));
        let value = self.push(Op::Gather { source, stride }, &[addresses], size);
        self.instructions[value].axes = axes;
        value
    }

    /// Whether each element of `value` serves all of `axes`, or one long run of their positions.
    fn serves_runs(&self, value: Value, axes: Axes) -> bool {
        const LONG_RUN: usize = 32;
        let own = self.instructions[value].axes;
        let run = axes & !own;
        let is_outermost = run != 0 && own >> run.trailing_zeros() == 0;
        own == 0
            || (is_outermost && members(run).map(|axis| self.space.tile[axis]).product::<usize>() >= LONG_RUN)
    }

    /// The two operands of a loop, of which the second need not always be expanded.
    fn pair(&mut self, a: Value, b: Value) -> [Value; 2] {
        let axes = self.union(&[a, b]);
        [self.expand(a, axes), self.in_runs(b, axes)]
    }

    /// `value` if it [serves runs](Self::serves_runs) of `axes`, and otherwise expanded along them.
    fn in_runs(&mut self, value: Value, axes: Axes) -> Value {
        if self.serves_runs(value, axes) { value } else { self.expand(value, axes) }
    }

    fn binary(&mut self, op: Binary, scalar: Scalar, a: Value, b: Value) -> Value {
        let commutes = matches!(op, Binary::Add | Binary::Mul | Binary::And | Binary::Or | Binary::Xor);
        let (a, b) = if commutes && self.serves_runs(a, self.union(&[a, b])) { (b, a) } else { (a, b) };
        let operands = self.pair(a, b);
        if scalar == Scalar::F32 {
            let narrowest = operands.map(|operand| self.stored_bf16(operand).unwrap_or(operand));
            if let Some(value) = self.bf16_arithmetic(op, narrowest, Form::Wide) {
                self.instructions[value].origin = Origin::Bf16Arithmetic(op);
                self.instructions[value].is_bf16 =
                    op == Binary::Max && operands.iter().all(|&operand| self.instructions[operand].is_bf16);
                return value;
            }
        }
        let op = loops::binary(op, scalar).map_or(rare(Rare::Binary(op), scalar), Op::Loop);
        self.push(op, &operands, lane_size(scalar))
    }

    fn bf16_arithmetic(&mut self, op: Binary, operands: [Value; 2], form: Form) -> Option<Value> {
        let step = bf16::arithmetic(op, operands.map(|operand| self.instructions[operand].size == 2), form)?;
        Some(self.push(Op::Loop(step), &operands, if matches!(form, Form::Stored) { 2 } else { 4 }))
    }

    /// `value` computed again in another form, if that takes no further pass.
    fn in_form(&mut self, value: Value, form: Form) -> Option<Value> {
        let Instruction { origin: Origin::Bf16Arithmetic(op), ref operands, .. } = self.instructions[value]
        else {
            return None;
        };
        self.bf16_arithmetic(op, [operands[0], operands[1]], form)
    }

    fn compare(&mut self, op: Compare, scalar: Scalar, a: Value, b: Value) -> Value {
        if scalar == Scalar::F64
            && let [Some(a), Some(b)] = [a, b].map(|operand| self.as_f32(operand))
        {
            return self.compare(op, Scalar::F32, a, b);
        }
        let operands = self.pair(a, b);
        self.push(Op::Loop(loops::compare(op, scalar)), &operands, lane_size(Scalar::Bool))
    }

    fn clamp(&mut self, value: Value, scalar: Scalar, low: i64, high: i64) -> Value {
        [(Binary::Max, low), (Binary::Min, high)].into_iter().fold(value, |value, (op, limit)| {
            let limit = self.constant(Number::I64(limit).cast(scalar.dtype()));
            self.binary(op, scalar, value, limit)
        })
    }
}

/// The node `x`, if `node` is `exp(-x) + 1` in `f32`.
fn logistic_argument(program: &Program, node: usize) -> Option<usize> {
    let step = |node: usize| program.nodes[node].step;
    let Step::Binary(Binary::Add, power, one) = step(node) else { return None };
    let Step::Unary(Unary::Exp, negated) = step(power) else { return None };
    let Step::Unary(Unary::Neg, x) = step(negated) else { return None };
    (step(one) == Step::Const(Number::F32(1.0))).then_some(x)
}

fn rare(step: Rare, scalar: Scalar) -> Op<'static> {
    Op::Rare { step, from: scalar.dtype(), to: scalar.dtype() }
}

//! Runs a plan on one block after another.

use bytemuck::cast_slice;
use smallvec::SmallVec;
use ttir_tensor::{DType, Number};

use super::ahead::Ahead;
use super::fold::fill;
use super::lanes::Operands;
use super::level::Level;
use super::plan::{Instruction, Op, Plan, Rare, Value};
use super::register::Register;
use super::space::{Axes, Region, differences, members};
use super::strided::{Walk, by_size, gather};
use super::strips::{STRIP, Strips};
use super::table::look_up;
use crate::reference::scalar;

/// Where an instruction's value is, and what is known of the current block.
#[derive(Clone, Default)]
struct Slot<'k> {
    /// The last instruction that reads the value; `None` if it is not needed.
    last_use: Option<Value>,
    /// Whether the value usually stays the same from one block to the next.
    steady: bool,
    register: usize,
    bytes: usize,
    walk: Walk,
    /// The value, if it lies in an input and not in its register.
    borrowed: Option<&'k [u8]>,
}

impl Slot<'_> {
    fn elements<'s>(&'s self, registers: &'s [Register]) -> &'s [u8] {
        self.borrowed.unwrap_or_else(|| registers[self.register].bytes(self.bytes))
    }
}

/// The `last_use` of a value that outlives its block.
const FOREVER: Option<Value> = Some(Value::MAX);

/// One thread's registers for a plan.
pub(super) struct Evaluator<'k> {
    level: Level,
    plan: &'k Plan<'k>,
    slots: Vec<Slot<'k>>,
    registers: SmallVec<[Register; 8]>,
    /// The axes on which some steady value depends.
    steady_axes: Axes,
    previous: Option<Region>,
    /// The strips that a block's loops take, if the next block's memory is prefetched between them.
    prefetch_strips: Option<usize>,
    ahead: SmallVec<[Ahead; 3]>,
}

impl<'k> Evaluator<'k> {
    /// An evaluator that computes `results` and what they need.
    pub(super) fn new(level: Level, plan: &'k Plan<'k>, results: &[Value]) -> Self {
        let slots = vec![Slot::default(); plan.instructions.len()];
        let mut evaluator = Self {
            level,
            plan,
            slots,
            registers: SmallVec::new(),
            steady_axes: 0,
            previous: None,
            prefetch_strips: None,
            ahead: SmallVec::new(),
        };
        evaluator.find_uses(results);
        evaluator.assign_registers();
        evaluator.prefetch_strips = evaluator.strips_worth_prefetching_in();
        evaluator
    }

    fn find_uses(&mut self, results: &[Value]) {
        let Plan { space, instructions, .. } = self.plan;
        let fastest = (0..space.rank()).rfind(|&axis| space.tile[axis] < space.shape[axis]);
        let is_steady =
            |value: Value| fastest.is_some_and(|axis| instructions[value].depends >> axis & 1 == 0);
        for &result in results {
            self.slots[result].last_use = FOREVER;
        }
        for (value, instruction) in instructions.iter().enumerate().rev() {
            if self.slots[value].last_use.is_none() {
                continue;
            }
            self.slots[value].steady = is_steady(value);
            if is_steady(value) {
                self.steady_axes |= instruction.depends;
            }
            for &operand in &instruction.operands {
                let until = if is_steady(operand) && !is_steady(value) { FOREVER } else { Some(value) };
                self.slots[operand].last_use = self.slots[operand].last_use.max(until);
            }
        }
    }

    fn assign_registers(&mut self) {
        let mut free = SmallVec::<[usize; 8]>::new();
        for (value, instruction) in self.plan.instructions.iter().enumerate() {
            let slot = &mut self.slots[value];
            if slot.last_use.is_none() {
                continue;
            }
            // What is kept for later blocks cannot share a register even with an earlier value.
            let reused = if slot.steady && slot.last_use == FOREVER { None } else { free.pop() };
            slot.register = reused.unwrap_or_else(|| {
                self.registers.push(Register::default());
                self.registers.len() - 1
            });
            for &operand in &instruction.operands {
                let Slot { last_use, register, .. } = self.slots[operand];
                if last_use == Some(value) && !free.contains(&register) {
                    free.push(register);
                }
            }
        }
    }

    /// Prefetching pays only over more memory than the second-level cache holds.
    fn strips_worth_prefetching_in(&self) -> Option<usize> {
        const LARGE: usize = 1 << 18;
        let Plan { space, instructions, block_axes, .. } = self.plan;
        let is_pass = |(slot, instruction): &(&Slot<'_>, &Instruction<'_>)| {
            slot.last_use.is_some()
                && !slot.steady
                && instruction.axes == *block_axes
                && matches!(instruction.op, Op::Loop(_) | Op::LookUp(_))
        };
        let passes = || self.slots.iter().zip(instructions).filter(is_pass).count().max(1);
        let strips = || passes() * space.tile.iter().product::<usize>().div_ceil(STRIP);
        (space.shape.iter().product::<usize>() >= LARGE).then(strips)
    }

    /// Starts to prefetch as many bytes as `current` has, `distance` further on.
    fn look_ahead(&mut self, current: &[u8], distance: usize) {
        if let Some(strips) = self.prefetch_strips {
            self.ahead
                .push(Ahead::new(current.as_ptr().wrapping_add(distance), 1, current.len(), 0).over(strips));
        }
    }

    /// The elements of a result in the last block.
    pub(super) fn get(&self, value: Value) -> &[u8] {
        self.slots[value].elements(&self.registers)
    }

    /// Computes the results in `block`.
    pub(super) fn run(&mut self, block: &Region) {
        self.ahead.clear();
        self.run_before(self.slots.len(), block);
    }

    /// Hands a result of the last block to a loop, which finishes prefetching the next one.
    pub(super) fn consume(&mut self, value: Value, last_loop: impl FnOnce(&mut Strips<'_>, &[u8])) {
        let mut ahead = std::mem::take(&mut self.ahead);
        last_loop(&mut Strips { level: self.level, ahead: &mut ahead }, self.get(value));
    }

    /// Computes the only result in `block`, straight into `out` where it can.
    pub(super) fn run_into(&mut self, block: &Region, result: Value, out: &mut [u8]) {
        if self.slots[result].steady {
            self.run(block);
            out.copy_from_slice(self.get(result));
        } else {
            self.ahead.clear();
            self.look_ahead(out, out.len());
            self.run_before(result, block);
            self.execute(result, block, out);
        }
    }

    fn run_before(&mut self, end: Value, block: &Region) {
        let steady_values_hold = self.move_to(block);
        for value in 0..end {
            let slot = &self.slots[value];
            if slot.last_use.is_none() || (slot.steady && steady_values_hold) {
                continue;
            }
            let (number, bytes, before) = (slot.register, slot.bytes, slot.borrowed);
            self.slots[value].borrowed = self.in_place(value, block);
            match (before, self.slots[value].borrowed) {
                (Some(before), Some(now)) => {
                    self.look_ahead(now, now.as_ptr().addr().wrapping_sub(before.as_ptr().addr()))
                }
                (None, Some(_)) => {}
                (_, None) => {
                    let mut register = std::mem::take(&mut self.registers[number]);
                    self.execute(value, block, register.bytes_mut(bytes));
                    self.registers[number] = register;
                }
            }
        }
    }

    /// Prepares for `block`, and tells whether the steady values of the last one hold in it.
    fn move_to(&mut self, block: &Region) -> bool {
        match &mut self.previous {
            Some(previous) if differences(&previous.extent, &block.extent) == 0 => {
                let moved = differences(&previous.start, &block.start);
                previous.start.iter_mut().zip(&block.start).for_each(|(old, &new)| *old = new);
                moved & self.steady_axes == 0
            }
            _ => {
                self.resize(block);
                self.previous = Some(block.clone());
                false
            }
        }
    }

    fn resize(&mut self, block: &Region) {
        let Plan { space, instructions, .. } = self.plan;
        for (slot, instruction) in self.slots.iter_mut().zip(instructions) {
            slot.bytes = block.len_along(instruction.axes) * instruction.size;
            let walk = |strides: &[i64]| Walk::reading(&block.extent, instruction.axes, strides);
            match instruction.op {
                Op::Position { layout } | Op::Fetch { layout, .. } => {
                    slot.walk = walk(&space.layouts[layout].strides)
                }
                Op::Expand => {
                    slot.walk = walk(&packed_strides(block, instructions[instruction.operands[0]].axes))
                }
                _ => {}
            }
        }
    }

    /// The value, if an input holds it just as a register would.
    fn in_place(&self, value: Value, block: &Region) -> Option<&'k [u8]> {
        let (instruction, slot) = (&self.plan.instructions[value], &self.slots[value]);
        let Op::Fetch { source, layout } = instruction.op else { return None };
        slot.walk.is_contiguous().then(|| {
            &source[self.plan.space.layouts[layout].at(&block.start) as usize * instruction.size..]
                [..slot.bytes]
        })
    }

    fn execute(&mut self, value: Value, block: &Region, out: &mut [u8]) {
        let strips = &mut Strips { level: self.level, ahead: &mut self.ahead };
        let (instruction, walk) = (&self.plan.instructions[value], &self.slots[value].walk);
        let (size, origin) =
            (instruction.size, |layout: usize| self.plan.space.layouts[layout].at(&block.start));
        let mut operands = Operands::default();
        for (bytes, &operand) in operands.iter_mut().zip(&instruction.operands) {
            *bytes = self.slots[operand].elements(&self.registers);
        }
        match instruction.op {
            Op::Const(bits) => out.copy_from_slice(&bits.to_le_bytes()[..size]),
            Op::Position { layout } => walk.positions(self.level, size, origin(layout), out),
            Op::Fetch { source, layout } => walk.copy(size, source, origin(layout), out, 0),
            Op::Gather { source, stride } => {
                by_size!(size, gather(source, cast_slice(operands[0]), stride, out))
            }
            Op::LookUp(entries) => look_up(strips, entries, out, &operands),
            Op::Expand => walk.copy(size, operands[0], 0, out, 0),
            Op::Loop(step) => step(strips, out, &operands),
            Op::Total { fold, identity } => {
                by_size!(size, fill(out, identity));
                fold(strips, out, operands[0], 1);
            }
            Op::Rare { step, from, to } => run_rare(step, from, &operands, to, out),
        }
    }
}

/// The strides of a register that holds elements along `axes`.
fn packed_strides(block: &Region, axes: Axes) -> SmallVec<[i64; 6]> {
    let mut strides = SmallVec::from_elem(0, block.extent.len());
    members(axes).rev().fold(1, |stride, axis| {
        strides[axis] = stride;
        stride * block.extent[axis] as i64
    });
    strides
}

fn run_rare(step: Rare, from: DType, [a, b, _]: &Operands<'_>, to: DType, out: &mut [u8]) {
    for at in 0..out.len() / to.size() {
        let read = |lanes: &[u8]| Number::read(from, lanes, at * lanes.len() / a.len());
        let value = match step {
            Rare::Unary(op) => scalar::unary(op, read(a)),
            Rare::Binary(op) => scalar::binary(op, read(a), read(b)),
            Rare::Convert => read(a),
        };
        value.write(to, out, at);
    }
}

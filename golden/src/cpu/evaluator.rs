//! Runs a plan on one block after another.

use std::cell::RefCell;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use smallvec::SmallVec;

use super::level::Level;
use super::loops::Operands;
use super::plan::{Op, Plan, Rare, Value};
use super::space::{Axes, Region, axes_where, members};
use super::strided::{Walk, by_size, gather};
use crate::reference::scalar;
use crate::{DType, Number};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; 64]);

/// Scratch memory, which goes back to its thread's spares.
#[derive(Default)]
pub(super) struct Register(Vec<CacheLine>);

thread_local! {
    static SPARES: RefCell<Vec<Vec<CacheLine>>> = const { RefCell::new(Vec::new()) };
}

impl Register {
    /// The first `len` bytes, which are arbitrary unless they were written before.
    pub(super) fn bytes_mut(&mut self, len: usize) -> &mut [u8] {
        if self.0.len() * size_of::<CacheLine>() < len {
            self.grow(len);
        }
        &mut cast_slice_mut(&mut self.0)[..len]
    }

    fn grow(&mut self, len: usize) {
        if self.0.is_empty() {
            self.0 = SPARES.with_borrow_mut(Vec::pop).unwrap_or_default();
        }
        self.0.resize(len.div_ceil(size_of::<CacheLine>()).max(self.0.len()), CacheLine::zeroed());
    }
}

impl Drop for Register {
    fn drop(&mut self) {
        const MOST_SPARES: usize = 64;
        if !self.0.is_empty() {
            SPARES.with_borrow_mut(|spares| {
                spares.truncate(MOST_SPARES);
                spares.push(std::mem::take(&mut self.0));
            });
        }
    }
}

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
}

impl<'k> Evaluator<'k> {
    /// An evaluator that computes `results` and what they need.
    pub(super) fn new(level: Level, plan: &'k Plan<'k>, results: &[Value]) -> Self {
        let slots = vec![Slot::default(); plan.instructions.len()];
        let mut evaluator =
            Self { level, plan, slots, registers: SmallVec::new(), steady_axes: 0, previous: None };
        evaluator.find_uses(results);
        evaluator.assign_registers();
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

    /// The elements of a result in the last block.
    pub(super) fn get(&self, value: Value) -> &[u8] {
        let slot = &self.slots[value];
        slot.borrowed.unwrap_or_else(|| &cast_slice(&self.registers[slot.register].0)[..slot.bytes])
    }

    /// Computes the results in `block`.
    pub(super) fn run(&mut self, block: &Region) {
        self.run_before(self.slots.len(), block);
    }

    /// Computes the only result in `block`, straight into `out` where it can.
    pub(super) fn run_into(&mut self, block: &Region, result: Value, out: &mut [u8]) {
        if self.slots[result].steady {
            self.run(block);
            out.copy_from_slice(self.get(result));
        } else {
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
            let (number, bytes) = (slot.register, slot.bytes);
            self.slots[value].borrowed = self.in_place(value, block);
            if self.slots[value].borrowed.is_none() {
                let mut register = std::mem::take(&mut self.registers[number]);
                self.execute(value, block, register.bytes_mut(bytes));
                self.registers[number] = register;
            }
        }
    }

    /// Prepares for `block`, and tells whether the steady values of the last one hold in it.
    fn move_to(&mut self, block: &Region) -> bool {
        let rank = block.start.len();
        match &mut self.previous {
            Some(previous) if axes_where(rank, |axis| previous.extent[axis] != block.extent[axis]) == 0 => {
                let moved = axes_where(rank, |axis| previous.start[axis] != block.start[axis]);
                members(moved).for_each(|axis| previous.start[axis] = block.start[axis]);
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

    fn origin(&self, layout: usize, block: &Region) -> i64 {
        self.plan.space.layouts[layout].at(&block.start)
    }

    /// The value, if an input holds it just as a register would.
    fn in_place(&self, value: Value, block: &Region) -> Option<&'k [u8]> {
        let (instruction, slot) = (&self.plan.instructions[value], &self.slots[value]);
        let Op::Fetch { source, layout } = instruction.op else { return None };
        slot.walk
            .is_contiguous()
            .then(|| &source[self.origin(layout, block) as usize * instruction.size..][..slot.bytes])
    }

    fn execute(&self, value: Value, block: &Region, out: &mut [u8]) {
        let (instruction, walk) = (&self.plan.instructions[value], &self.slots[value].walk);
        let size = instruction.size;
        let mut operands = Operands::default();
        for (bytes, &operand) in operands.iter_mut().zip(&instruction.operands) {
            *bytes = self.get(operand);
        }
        match instruction.op {
            Op::Const(bits) => out.copy_from_slice(&bits.to_le_bytes()[..size]),
            Op::Position { layout } => walk.positions(size, self.origin(layout, block), out),
            Op::Fetch { source, layout } => walk.copy(size, source, self.origin(layout, block), out, 0),
            Op::Gather { source, stride } => {
                by_size!(size, gather(source, cast_slice(operands[0]), stride, out))
            }
            Op::Expand => walk.copy(size, operands[0], 0, out, 0),
            Op::Loop(step) => step(self.level, out, &operands),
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
        let read = |lanes: &[u8]| Number::read(from, lanes, if lanes.len() == from.size() { 0 } else { at });
        let value = match step {
            Rare::Unary(op) => scalar::unary(op, read(a)),
            Rare::Binary(op) => scalar::binary(op, read(a), read(b)),
            Rare::Convert => read(a),
        };
        value.write(to, out, at);
    }
}

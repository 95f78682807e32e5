//! Scatter. An invocation for each parallel position takes the serial ones in order. Where that would leave a GPU
//! idle, a stable sort first brings the writes to each element together, and each element gets an invocation.

use ttir_kernels::kernel::{Binary, Compare, Index, Layout, Program, Scatter, Sort, Step};
use ttir_kernels::{BackendError, Buffer};
use ttir_tensor::{DType, Number, Scalar};

use super::evaluate::{self, Extras};
use super::grid::{LOOP_BUDGET, parts_to_fill, workgroups};
use super::program::{self, push, push_cast, push_with};
use super::totals::declare_combiner;
use super::{map, sort};
use crate::device::Device;
use crate::shader::{Shader, types};
use crate::space::{Access, Role, Space};

/// Fewer serial positions are quicker taken in turn than sorted.
const FEWEST_SORTED: usize = 256;
/// A write that waits for the one before it takes as long as about this many steps of a busy GPU.
const STEPS_PER_TURN: usize = 1 << 18;

pub(super) fn scatter(device: &mut Device, mut kernel: Scatter) -> Result<Buffer, BackendError> {
    let is_sorted = device.hardware && gains_from_sorting(device, &kernel);
    if is_sorted {
        sort_writes(device, &mut kernel)?;
    }
    let Scatter { shape, serial, mut program, target, layout, mut index, combiner, .. } = kernel;
    if gathers_in_passes(device, &program) {
        (program, index) = precomputed(device, &shape, &program, index)?;
    }
    let target = device.unshared(target)?;
    let (parallel, serial) = shape.split_at(shape.len() - serial);
    let mut space = Space::default();
    space.group("all", Role::Parallel, parallel);
    space.group("serial", Role::Ordered, serial);
    let layout = program::index_axis(&mut space, "rows", &layout, index)?;
    space.view("out", &target, Access::Write, &layout);
    program::attach(&mut space, &program)?;

    let (most, longest) = (device.limits.workgroups as usize, LOOP_BUDGET / program::iterations(&program));
    let needed =
        |piece: &Space| workgroups(piece.count("all") * if is_sorted { piece.count("serial") } else { 1 });
    let too_long = |piece: &Space| match workgroups(piece.count("all")) > most {
        true => Some("all"),
        false => (piece.count("serial") > longest || needed(piece) > most).then_some("serial"),
    };
    for mut piece in space.cut(device.limits.binding_bytes, too_long)? {
        piece.extra_steps = STEPS_PER_TURN / (piece.count("all") * piece.count("rows"));
        let mut shader = Shader::default();
        evaluate::declare(&mut shader, &piece, &program, Extras { index: Some(index), ..Extras::default() });
        let value = combiner.map_or("value", |combiner| {
            declare_combiner(&mut shader, combiner, program.scalar());
            "combine(old, value)"
        });
        let (dtype, bits) = (target.dtype(), types::bits("joined", program.scalar(), target.dtype()));
        let element = types::wgsl(dtype.scalar());
        shader.add(format!("fn updated(old: {element}, value: T) -> {element} {{"));
        shader.add(format!("let joined = {value}; return unpack_{dtype}({bits}); }}"));
        shader.add(if is_sorted {
            include_str!("scatter_sorted.wgsl")
        } else {
            include_str!("scatter.wgsl")
        });
        device.dispatch(&piece, shader, needed(&piece))?;
    }
    Ok(target)
}

fn gains_from_sorting(device: &Device, Scatter { shape, serial, target, .. }: &Scatter) -> bool {
    let (parallel, serial) = shape.split_at(shape.len() - serial);
    // Beyond one binding, reading in sorted order would take a pass for each pair of windows.
    let most = device.limits.binding_bytes as usize / size_of::<u32>();
    (FEWEST_SORTED..=most).contains(&serial.iter().product())
        && parts_to_fill(workgroups(parallel.iter().product())) > 1
        && target.len() < u32::MAX as usize
}

/// Leaves one serial axis, along which the writes are in the order of their places, and otherwise as they were.
fn sort_writes(device: &mut Device, kernel: &mut Scatter) -> Result<(), BackendError> {
    let rank = kernel.shape.len() - kernel.serial;
    let turns: usize = kernel.shape[rank..].iter().product();
    let (places, lowest, span) = places(kernel);
    // Parallel positions that share their indices, such as the columns of a table, share one sort.
    let mut distinct = kernel.shape.clone();
    for axis in (0..rank).filter(|&axis| program::used_layouts(&places).all(|it| it.strides[axis] == 0)) {
        distinct[axis] = 1;
    }
    let places = map::map(device, &distinct, &places, DType::U32)?;
    let order = sort::sort(device, &Sort::new(places.clone(), turns, turns, false))?;

    // The values of one turn lie side by side, as the invocations that read them do.
    let by_turn = Layout::contiguous(&[&kernel.shape[rank..], &kernel.shape[..rank]].concat());
    let (of_serial, of_parallel) = by_turn.strides.split_at(kernel.serial);
    let values = device.allocate(kernel.program.scalar().dtype(), kernel.shape.iter().product())?;
    let result = program::up_to(&kernel.program, kernel.program.nodes.len() - 1);
    let layout = Layout { offset: 0, strides: [of_parallel, of_serial].concat().into() };
    map::store(device, &kernel.shape, &result, &values, &layout)?;

    let with_turn =
        |parallel: &[i64], turn: i64| Layout { offset: 0, strides: [parallel, &[turn]].concat().into() };
    let mut of_sorts = Layout::contiguous(&distinct).strides;
    (0..rank).filter(|&axis| distinct[axis] == 1).for_each(|axis| of_sorts[axis] = 0);
    let mut sorted = program::load(&order, with_turn(&of_sorts[..rank], 1));
    let mut gather = |buffer: Buffer, parallel: &[i64], stride: i64| {
        let (input, layout) = (sorted.inputs.len(), sorted.layouts.len());
        let scalar = buffer.dtype().scalar();
        sorted.inputs.push(buffer);
        sorted.layouts.push(with_turn(parallel, 0));
        push(
            &mut sorted,
            Step::Gather { input, layout, index: Index { node: 0, size: turns, stride } },
            scalar,
        )
    };
    kernel.index = Index { node: gather(places, &of_sorts[..rank], 1), size: span, stride: 1 };
    gather(values, of_parallel, of_serial[kernel.serial - 1]);
    kernel.program = sorted;
    kernel.layout =
        Layout { offset: kernel.layout.offset + lowest, ..with_turn(&kernel.layout.strides[..rank], 0) };
    kernel.shape = kernel.shape[..rank].iter().copied().chain([turns]).collect();
    kernel.serial = 1;
    Ok(())
}

/// The program for what the serial axes and the index add to a write's address, counted from the lowest such sum;
/// that sum; and how many there are. A write that is dropped gets the largest `U32`.
fn places(Scatter { shape, serial, program, layout, index, .. }: &Scatter) -> (Program, i64, usize) {
    let mut of_serial = Layout { offset: 0, strides: layout.strides.clone() };
    of_serial.strides[..shape.len() - serial].fill(0);
    let ((low, high), reach) = (of_serial.bounds(shape), (index.size as i64 - 1) * index.stride);
    let (lowest, highest) = (low + reach.min(0), high + reach.max(0));
    of_serial.offset = -lowest;

    let mut places = program::up_to(program, index.node);
    let (given, program) = (places.nodes.len() - 1, &mut places);
    // A negative index becomes a huge one.
    let row = push_cast(program, given, DType::U64);
    let size = push(program, Step::Const(Number::U64(index.size as u64)), Scalar::U64);
    let is_inside = push(program, Step::Compare(Compare::Lt, row, size), Scalar::Bool);
    let row = push_cast(program, row, DType::U32);
    let offset = push_with(program, Binary::Mul, row, Number::U32(index.stride as u32));
    program.layouts.push(of_serial);
    let start = push(program, Step::Position { layout: program.layouts.len() - 1 }, Scalar::I64);
    let start = push_cast(program, start, DType::U32);
    let place = push(program, Step::Binary(Binary::Add, start, offset), Scalar::U32);
    let nowhere = push(program, Step::Const(Number::U32(u32::MAX)), Scalar::U32);
    push(program, Step::Select(is_inside, place, nowhere), Scalar::U32);
    (places, lowest, (highest - lowest + 1) as usize)
}

/// Whether a gather may take a pass for each window, which would reorder the writes.
fn gathers_in_passes(device: &Device, program: &Program) -> bool {
    let too_large =
        |buffer: &Buffer| (buffer.len() * buffer.dtype().size()) as u64 > device.limits.binding_bytes;
    program
        .nodes
        .iter()
        .any(|node| matches!(node.step, Step::Gather { input, .. } if too_large(&program.inputs[input])))
}

/// Computes all values and indices now, and gives the program that reads them.
fn precomputed(
    device: &mut Device,
    shape: &[usize],
    program: &Program,
    index: Index,
) -> Result<(Program, Index), BackendError> {
    let [indices, values] = [index.node, program.nodes.len() - 1].map(|node| {
        let part = program::up_to(program, node);
        map::map(device, shape, &part, part.scalar().dtype())
    });
    let mut loads = program::load(&indices?, Layout::contiguous(shape));
    program::push_load(&mut loads, &values?, Layout::contiguous(shape));
    Ok((loads, Index { node: 0, ..index }))
}

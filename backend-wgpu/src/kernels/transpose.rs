//! A Map that reads along one axis and writes along another. Tiles of such inputs are turned in workgroup memory,
//! so that neighbouring invocations touch neighbouring elements on both sides.

use ttir_kernels::BackendError;
use ttir_kernels::kernel::Program;

use super::evaluate::{self, Extras};
use crate::device::Device;
use crate::shader::{Shader, types};
use crate::space::Space;

const SIDE: usize = 32;
/// Along a shorter axis, most of a tile would be empty.
const SHORTEST: usize = 8;
/// The tiles of this many 64-bit loads fit in 32 KiB.
const MOST_STAGED: usize = 3;

pub(super) struct Transpose {
    /// The axis along which the staged loads' neighbours lie.
    read: usize,
    /// The axis along which the output's lie.
    written: usize,
    staged: Vec<usize>,
}

impl Transpose {
    /// The transpose in a space whose group `all` [follows](Space::follow) the output, if there is one.
    pub(super) fn find(space: &Space, program: &Program) -> Option<Self> {
        let written = space.axes("all").end - 1;
        let is_dense = |walk: &str, axis: usize| {
            space.shape[axis] >= SHORTEST && space.walk_named(walk).layout.strides[axis].abs() == 1
        };
        let crosses = |load: usize, axis: usize| {
            let walk = evaluate::walk(load);
            is_dense(&walk, axis) && space.walk_named(&walk).layout.strides[written].abs() > 1
        };
        let staged = |axis: usize| evaluate::loads(program).filter(move |&load| crosses(load, axis));
        let read = space.axes("all").max_by_key(|&axis| staged(axis).count())?;
        let staged: Vec<_> = staged(read).take(MOST_STAGED).collect();
        (is_dense("out", written) && !staged.is_empty()).then_some(Self { read, written, staged })
    }

    pub(super) fn run(
        &self,
        device: &mut Device,
        mut space: Space,
        program: &Program,
    ) -> Result<(), BackendError> {
        space.single_out(self.read, "read");
        space.single_out(self.written, "written");
        let most = device.limits.workgroups as usize;
        let too_long = |piece: &Space| {
            let longest = ["written", "read", "all"].into_iter().max_by_key(|group| tiles(piece, group));
            longest.filter(|_| workgroups(piece) > most)
        };
        for mut piece in space.cut(device.limits.binding_bytes, too_long)? {
            let shader = self.shader(&mut piece, program);
            device.dispatch(&piece, shader, workgroups(&piece))?;
        }
        Ok(())
    }

    fn shader(&self, piece: &mut Space, program: &Program) -> Shader {
        let stores_quads = evaluate::can_store_quads(piece, program, "written");
        if stores_quads {
            piece.use_quads("out");
        }
        let group =
            |load| if self.staged.contains(&load) { Some("read") } else { stores_quads.then_some("written") };
        evaluate::use_quads(piece, program, group);

        let mut shader = Shader::default();
        shader.constant("SIDE", SIDE);
        shader.constant("STORES", if stores_quads { 1 } else { 4 });
        evaluate::declare(&mut shader, piece, program, Extras { staged: &self.staged, ..Extras::default() });
        evaluate::declare_store(&mut shader, piece, program, "written");
        let mut staging = String::new();
        for &n in &self.staged {
            let scalar = types::wgsl(program.nodes[n].scalar);
            // The spare column spreads the rows over the memory banks.
            shader.add(format!("var<workgroup> tile{n}: array<array<{scalar}, SIDE + 1u>, SIDE>;"));
            shader.add(format!(
                "fn staged{n}(slot: u32) -> {scalar} {{ return tile{n}[own.y + slot][own.x]; }}"
            ));
            let (input, element) = (
                &piece.operands[piece.operand_of(&evaluate::walk(n))].name,
                format!("tile{n}[own.x][own.y + $su]"),
            );
            staging += &match evaluate::reads_quads(piece, n) {
                true => format!("let quad{n} = read_{input}(at.at{n});\n{element} = quad{n}[$s];\n"),
                false => {
                    format!("if $su < left {{ {element} = read_{input}(beside_read(at, $su).at{n}); }}\n")
                }
            };
        }
        shader.unroll(&include_str!("transpose.wgsl").replace("$loads", &staging), &[("$s", 4)]);
        shader
    }
}

fn tiles(piece: &Space, group: &str) -> usize {
    piece.count(group).div_ceil(if group == "all" { 1 } else { SIDE })
}

fn workgroups(piece: &Space) -> usize {
    ["all", "read", "written"].iter().map(|group| tiles(piece, group)).product()
}

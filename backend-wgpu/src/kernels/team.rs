//! Invocations of one workgroup that join their values: through subgroup operations where the device has them, and
//! through workgroup memory otherwise. Both join in the same order, and so give the same bits.

use ttir_tensor::Scalar;

use crate::shader::{Shader, WORKGROUP, types};

/// With fewer values than this in all, waiting for each costs more than joining does.
const FEW_VALUES: usize = 1 << 20;
/// This many neighbouring invocations read a whole 32-byte sector of f32.
const COALESCED: usize = 8;

/// All three numbers are powers of two.
#[derive(Clone, Copy)]
pub(super) struct Team {
    pub(super) size: usize,
    /// The distance from one member to the next.
    pub(super) spacing: usize,
    /// The invocations of all teams in a workgroup.
    pub(super) workgroup: usize,
}

impl Team {
    pub(super) const ALONE: Self = Self { size: 1, spacing: 1, workgroup: WORKGROUP };

    /// A team for each of so many `rows` of `len` values, whose members take about `share` values each.
    /// Neighbouring invocations read neighbouring elements, which lie `along_rows` or across them.
    pub(super) fn for_rows(rows: usize, len: usize, along_rows: bool, share: usize) -> Self {
        let share = if rows.saturating_mul(len) < FEW_VALUES { 4 } else { share };
        let wanted = len.div_ceil(share).next_power_of_two();
        if along_rows {
            let fewest = len.div_ceil(4).next_power_of_two().min(COALESCED);
            Self { size: wanted.clamp(fewest, WORKGROUP), ..Self::ALONE }
        } else {
            let size = wanted.min(WORKGROUP / COALESCED);
            Self { size, spacing: WORKGROUP / size, ..Self::ALONE }
        }
    }

    /// The workgroups that hold so many teams.
    pub(super) fn workgroups(self, teams: usize) -> usize {
        teams.div_ceil(self.workgroup / self.size)
    }

    /// Declares what `team.wgsl` has. The entry point takes a `Seat`, and first of all passes it to `take_seat`.
    pub(super) fn declare(self, shader: &mut Shader, subgroups: bool) {
        shader.constant("SEATS", self.workgroup);
        shader.parameter("team_bits", self.size.ilog2());
        shader.parameter("spacing_bits", self.spacing.ilog2());
        shader.add(include_str!("team.wgsl"));
        shader.add(match subgroups && self.size > 1 {
            true => include_str!("team_subgroups.wgsl"),
            false => include_str!("team_portable.wgsl"),
        });
    }

    /// Declares `name(value)`, which gives each member the values of all, joined by the function `combine`.
    /// The whole workgroup calls it together.
    pub(super) fn declare_join(self, shader: &mut Shader, name: &str, scalar: Scalar, combine: &str) {
        let dtype = scalar.dtype();
        let words = if dtype.size() == 8 { "xy" } else { "x" };
        let packed = format!("pack_{dtype}(total)");
        let sent =
            if dtype.size() == 8 { format!("vec4({packed}, 0u, 0u)") } else { format!("vec4({packed})") };
        let other = format!("unpack_{dtype}(from_partner({sent}, distance).{words})");
        self.declare_join_of(shader, name, types::wgsl(scalar), &other, combine);
    }

    /// As [`declare_join`](Self::declare_join), for four floats at once.
    pub(super) fn declare_quad_join(self, shader: &mut Shader, name: &str, combine: &str) {
        let other = "bitcast<vec4<f32>>(from_partner(bitcast<vec4<u32>>(total), distance))";
        self.declare_join_of(shader, name, "vec4<f32>", other, combine);
    }

    fn declare_join_of(self, shader: &mut Shader, name: &str, value: &str, other: &str, combine: &str) {
        let template = match self.size {
            1 => "fn $name(value: $T) -> $T { return value; }",
            _ => include_str!("team_join.wgsl"),
        };
        let named = template.replace("$name", name).replace("$T", value);
        shader.add(named.replace("$other", other).replace("$combine", combine));
    }
}

//! How a chip runs one op: by the op's layouts and compute config, or as the compiler would set those.

use std::hash::{DefaultHasher, Hash, Hasher};

use ttir_ir::{OpRef, ValueRef};
use ttir_ttnn::Storage;
use ttir_ttnn::kinds::{BufferType, ComputeConfig};

use super::kernels::look_up;
use super::weights::{Weights, asked_format, takes_weights};
use super::{Effort, Fidelity, Jitter, Kernel, Setup, Unit};
use crate::kernel::Spill;
use crate::semantics::has_activation;
use crate::{DType, Format, Semantics, is_handle, stored_type};

/// Two setups that give one plan give one result.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Plan {
    pub(crate) kernel: Kernel,
    /// The relative L2 error that was measured for a kernel that we cannot predict.
    pub(crate) error: Option<f64>,
    /// What the module or the user asks for. The rest of `unit` is the compiler's or TTNN's choice.
    pub(crate) asked: (Option<Fidelity>, Option<bool>),
    pub(crate) unit: Unit,
    /// Whether exponentials and reciprocals are the fast ones.
    pub(crate) approximates: bool,
    /// Whether results are predicted bit for bit, given the right guesses.
    pub(crate) is_predictable: bool,
    /// Whether the op is also as plain as those for which that was shown.
    pub(crate) is_certain: bool,
    /// The format of the first result.
    pub(crate) format: Spill,
    pub(super) has_bias: bool,
    pub(super) depth: Depth,
    pub(super) weights: Option<Weights>,
    pub(super) effort: Effort,
    pub(super) jitter: Jitter,
    /// Gives each op its own jitter.
    pub(super) seed: u64,
}

/// How much of a product's summed axis lies between two spills.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Depth {
    Tiles(usize),
    /// What TTNN picks for a grid of cores that is this wide.
    ForGrid(usize),
}

impl Plan {
    /// `None` for an op that the host runs.
    pub(crate) fn of(op: OpRef<'_>, semantics: &Semantics, setup: Setup) -> Option<Self> {
        let result = op.results().iter().find(|&result| !is_handle(result))?;
        let is_hoisted = op.self_and_ancestors().any(|it| it.name() == "ttcore.cpu_module");
        if is_hoisted || Storage::of(result).is_some_and(|it| it.buffer == Some(BufferType::SystemMemory)) {
            return None;
        }
        let Setup { chip, settings, guess, effort, jitter } = setup;
        let (format, stated) = (format_of(result), ComputeConfig::of(op));
        let level = (!is_lowered(op)).then(|| settings.optimization_level.unwrap_or(0));
        let asked =
            (stated.math_fidelity.or(settings.fidelity), stated.fp32_dest_acc_en.or(settings.fp32_acc));
        let mut config = stated;
        config.math_fidelity = asked.0.or((level == Some(0)).then_some(Fidelity::HiFi4));
        config.fp32_dest_acc_en = asked.1.or((level == Some(0)).then_some(true));
        let (kernel, error) = look_up(op, semantics, config, format == Spill::F32);

        let format_asked =
            takes_weights(op).then(|| guess.weight_format.or_else(|| asked_format(op))).flatten();
        let weights = format_asked.map(|format| Weights::new(op, format, guess));
        let operand = |position| op.operands().get(position).map_or(format, format_of);
        let has_program = op.attr("matmul_program_config").is_some() || level == Some(2);
        let fidelity = match [operand(0), weights.map_or(operand(1), |weights| weights.format)] {
            // A config that names no fidelity has the lowest.
            _ if stated != ComputeConfig::default() => Fidelity::LoFi,
            _ if kernel == Kernel::Convolution => Fidelity::HiFi4,
            [Spill::F32, Spill::F32] => chip.f32_fidelity,
            [Spill::Bfp8 | Spill::Bfp4, Spill::Bfp8 | Spill::Bfp4] => Fidelity::LoFi,
            _ if has_program && kernel == Kernel::Product => Fidelity::LoFi,
            _ => Fidelity::HiFi2,
        };
        let is_default = config == ComputeConfig::default() && kernel != Kernel::Convolution;
        let unit = guess.unit.unwrap_or(Unit {
            fidelity: config.math_fidelity.unwrap_or(fidelity),
            is_wide: config.fp32_dest_acc_en.unwrap_or(is_default && format == Spill::F32),
            adds_in_memory: config.packer_l1_acc.unwrap_or(is_default && format != Spill::F32),
        });

        let bias = op.operand_group("bias").and_then(|group| group.iter().next());
        let is_predictable = !has_activation(op)
            && matches!(kernel, Kernel::Product | Kernel::Addition | Kernel::RoundedOnce | Kernel::Move);
        let is_plain = match kernel {
            Kernel::Product => !op.name().contains(".dot") && !has_program && bias.is_none_or(is_row),
            Kernel::Addition | Kernel::RoundedOnce => {
                [operand(0), operand(1)] == [format; 2] && matches!(format, Spill::F32 | Spill::BF16)
            }
            _ => op.name().ends_with(".typecast"),
        };
        let mut values = op.operands().iter().chain([result]);
        let mut hasher = DefaultHasher::new();
        op.id().hash(&mut hasher);
        Some(Self {
            kernel,
            error,
            asked,
            unit,
            approximates: matches!(kernel, Kernel::Softmax | Kernel::Attention)
                && config.math_approx_mode != Some(false),
            is_predictable,
            is_certain: is_predictable && is_plain && values.all(is_stored_plainly),
            format,
            has_bias: bias.is_some() && matches!(kernel, Kernel::Product | Kernel::Convolution),
            depth: guess.depth.map_or(Depth::ForGrid(chip.grid_width), Depth::Tiles),
            weights,
            effort,
            jitter,
            seed: hasher.finish(),
        })
    }

    /// The format to which the compiler converts the op's weight, if it does.
    pub(crate) fn weight_format(&self) -> Option<Spill> {
        self.weights.map(|weights| weights.format)
    }
}

/// Whether the compiler has yet to convert a weight that `op` takes.
pub(crate) fn converts_weights(op: OpRef<'_>) -> bool {
    takes_weights(op) && asked_format(op).is_some()
}

/// Whether `op` is what the device runs, so that no compiler is left to choose its settings, fuse it or move it.
pub(crate) fn is_lowered(op: OpRef<'_>) -> bool {
    op.name().starts_with("ttnn.")
}

/// The format in which a chip keeps the floats of `value`. The compiler makes `f64` `f32`, and `f16` `bf16`.
pub(super) fn format_of(value: ValueRef<'_>) -> Spill {
    match (Format::of(value), stored_type(value)) {
        (Some(format), _) => format.spill(),
        (None, Ok((DType::F32 | DType::F64, _))) => Spill::F32,
        _ => Spill::BF16,
    }
}

/// TTNN adds any other bias in an op of its own.
fn is_row(bias: ValueRef<'_>) -> bool {
    stored_type(bias).is_ok_and(|(_, shape)| shape.iter().rev().skip(1).all(|&size| size == 1))
}

fn is_stored_plainly(value: ValueRef<'_>) -> bool {
    let is_native = matches!(stored_type(value), Ok((DType::F32 | DType::BF16, _)));
    is_native && !Storage::of(value).is_some_and(Storage::is_sharded)
}

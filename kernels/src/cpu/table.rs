//! A costly function of one `bf16` value, such as an activation, is computed once for each of its
//! 65,536 arguments and then looked up. The results are the same bits.

use bytemuck::{cast_slice, cast_slice_mut};
use ttir_tensor::{DType, Scalar, Storage};

use super::lanes::Operands;
use super::strips::Strips;
use crate::kernel::draft::Draft;
use crate::kernel::{Binary, Map, Program, Step, Unary};
use crate::{BackendError, Buffer};

const ENTRIES: usize = 1 << 16;
/// The fewest elements that repay making a table.
const WORTHWHILE: usize = 6 * ENTRIES;

/// The values of `node` for each value of the earlier node `argument`. Both hold `bf16`.
pub(super) struct Table {
    pub(super) node: usize,
    pub(super) argument: usize,
    pub(super) entries: Storage,
}

/// What a node is a function of.
#[derive(Clone, Copy, PartialEq)]
enum Dependence {
    Nothing,
    One { argument: usize, is_costly: bool },
    Other,
}

impl Dependence {
    fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, either) | (either, Self::Nothing) => either,
            (Self::One { argument, is_costly }, Self::One { argument: second, is_costly: too })
                if argument == second =>
            {
                Self::One { argument, is_costly: is_costly || too }
            }
            _ => Self::Other,
        }
    }
}

impl Table {
    /// The table of the last costly function in `program`, if `len` elements repay it. `run` computes it.
    pub(super) fn of(
        program: &Program,
        len: usize,
        run: impl FnOnce(Map) -> Result<Buffer, BackendError>,
    ) -> Result<Option<Self>, BackendError> {
        let Some((node, argument)) = (len >= WORTHWHILE).then(|| last_costly_function(program)).flatten()
        else {
            return Ok(None);
        };
        let mut draft = Draft::new();
        let position = draft.position(Scalar::I32, 0, &[1]);
        let bits = draft.push(Step::Cast(DType::U16, position));
        let mut places = vec![None; node + 1];
        places[argument] = Some(draft.push(Step::Bitcast { from: DType::U16, to: DType::BF16, value: bits }));
        copy(program, node, &mut draft, &mut places);
        let entries = run(Map::new(&[ENTRIES], draft.0, DType::BF16))?.into_host()?;
        Ok(Some(Self { node, argument, entries }))
    }
}

/// Adds `node` to `draft`, after the nodes that it needs and that have no place there yet.
fn copy(program: &Program, node: usize, draft: &mut Draft, places: &mut [Option<usize>]) -> usize {
    places[node].unwrap_or_else(|| {
        let step = program.nodes[node].step.map_nodes(|operand| copy(program, operand, draft, places));
        *places[node].insert(draft.push(step))
    })
}

/// The last node that rounds a costly function of one `bf16` node to `bf16`, and that other node.
fn last_costly_function(program: &Program) -> Option<(usize, usize)> {
    let (mut found, mut dependences) = (None, Vec::<Dependence>::new());
    for (node, step) in program.nodes.iter().map(|node| node.step).enumerate() {
        let (mut dependence, is_bf16) = match step {
            Step::Load { input, .. } | Step::Gather { input, .. } => {
                (Dependence::Other, program.inputs[input].dtype() == DType::BF16)
            }
            Step::Position { .. } | Step::Total { .. } => (Dependence::Other, false),
            _ => (Dependence::Nothing, matches!(step, Step::Cast(DType::BF16, _))),
        };
        step.map_nodes(|operand| {
            dependence = dependence.join(dependences[operand]);
            operand
        });
        match &mut dependence {
            Dependence::Other if is_bf16 => dependence = Dependence::One { argument: node, is_costly: false },
            Dependence::One { argument, is_costly: true } if is_bf16 => found = Some((node, *argument)),
            Dependence::One { is_costly, .. } => *is_costly |= costs_more_than_a_lookup(step),
            _ => {}
        }
        dependences.push(dependence);
    }
    found
}

fn costs_more_than_a_lookup(step: Step) -> bool {
    use Unary::*;
    matches!(
        step,
        Step::Unary(Exp | Exp2 | Expm1 | Log | Log1p | Sin | Cos | Tanh | Erf | Erfc, _)
            | Step::Binary(Binary::Atan2 | Binary::Rem, ..)
    )
}

/// Fills `out` with the entry for each of `arguments`. Vector gathers are slower than this.
pub(super) fn look_up(strips: &mut Strips<'_>, entries: &[u8], out: &mut [u8], arguments: &Operands<'_>) {
    let entries: &[u16; ENTRIES] = cast_slice(entries).try_into().expect("a table is whole");
    let (out, arguments) = (cast_slice_mut::<_, u16>(out), cast_slice::<_, u16>(arguments[0]));
    strips.visit(0..out.len(), |strip| {
        let (out, arguments) = (out[strip.clone()].as_chunks_mut::<8>(), arguments[strip].as_chunks::<8>());
        let entry = |argument: u16| entries[usize::from(argument)];
        out.0.iter_mut().zip(arguments.0).for_each(|(out, arguments)| *out = arguments.map(entry));
        out.1.iter_mut().zip(arguments.1).for_each(|(out, &argument)| *out = entry(argument));
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::conformance::values::{Random, bytes};
    use crate::{Backend, Cpu};

    /// `tanh(x + bias) * (x + bias)` for `rows` rows, rounded after each step.
    fn activation(rows: usize) -> (Draft, [usize; 2]) {
        let (shape, random) = ([rows, 1031], &mut Random(1));
        let (bias, x) =
            (random.view(DType::BF16, &shape, &[0, 1]), random.view(DType::BF16, &[400, 1031], &[1031, 1]));
        let mut draft = Draft::loading(&x.buffer, x.layout.offset, &x.layout.strides);
        let bias = draft.load(&bias.buffer, bias.layout.offset, &bias.layout.strides);
        let sum = draft.push(Step::Binary(Binary::Add, 0, bias));
        let argument = draft.push(Step::Cast(DType::BF16, sum));
        let tanh = draft.push(Step::Unary(Unary::Tanh, argument));
        let tanh = draft.push(Step::Cast(DType::BF16, tanh));
        let product = draft.push(Step::Binary(Binary::Mul, tanh, argument));
        draft.push(Step::Cast(DType::BF16, product));
        (draft, shape)
    }

    #[test]
    fn the_table_spans_all_steps_that_depend_on_one_value() {
        let (mut draft, _) = activation(1);
        assert_eq!(last_costly_function(&draft.0), Some((7, 3)));
        let with_another = draft.push(Step::Binary(Binary::Add, 7, 0));
        draft.push(Step::Cast(DType::BF16, with_another));
        assert_eq!(last_costly_function(&draft.0), Some((7, 3)));
        draft.0.nodes.truncate(5);
        assert_eq!(last_costly_function(&draft.0), None);
    }

    #[test]
    fn looking_up_gives_the_bits_of_computing() {
        let [computed, looked_up] = [40, 400].map(|rows| {
            let (draft, shape) = activation(rows);
            assert_eq!(rows * shape[1] >= WORTHWHILE, rows == 400);
            Cpu.run(draft.map(&shape, DType::BF16)).unwrap()
        });
        assert!(bytes(&looked_up).starts_with(bytes(&computed)));
    }
}

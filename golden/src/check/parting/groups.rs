//! The ops before a pair of values that differ, and what they take.

use std::collections::BTreeSet;

use ttir_ir::{OpRef, ValueId, ValueRef};

use super::super::side::fetch;
use super::super::{CheckError, Site};
use super::fit::{Fit, Move};
use super::search::Search;
use super::sketch::Closeness;
use super::trace::{Cone, NodeId, Trace};
use crate::{Tensor, Value, stored_type};

/// The most ops that are added to a group so that it starts from values that the other takes too.
const MOST_ADDED: usize = 8;

/// Where two functions part: a few ops of each, which take equal values and give different ones.
#[non_exhaustive]
pub struct Parting<'m> {
    /// The ops of the first function, and those of the second.
    pub groups: [Group<'m>; 2],
    /// What they take: for each input, one tensor that all devices hold, or one for each.
    pub inputs: Vec<Vec<Tensor>>,
}

/// One function's side of a [`Parting`]. It numbers its values, since an op of a callee may run more than once.
#[non_exhaustive]
pub struct Group<'m> {
    /// The function.
    pub function: OpRef<'m>,
    /// For each input of the parting, the value that it is here, unless this side does without.
    pub inputs: Vec<Option<Port<'m>>>,
    /// The ops, in the order in which they run. There are none if the side hands an input on as it is.
    pub members: Vec<Member<'m>>,
    /// The value that differs.
    pub output: Port<'m>,
    /// The ops without operands that are members, or whose values reach one with no arithmetic on the way.
    pub constants: Vec<OpRef<'m>>,
    /// Whether a member computes on constants alone, which a compiler could have done beforehand.
    pub can_be_folded: bool,
}

/// A value that enters or leaves a [`Group`].
#[non_exhaustive]
pub struct Port<'m> {
    /// Its number.
    pub number: usize,
    /// The value.
    pub value: ValueRef<'m>,
    /// Its name and its op.
    pub site: Site,
    /// What makes this value of the input's tensor, or makes the other side's shape of this output.
    pub moves: Vec<Move>,
}

/// An op of a [`Group`].
#[non_exhaustive]
pub struct Member<'m> {
    /// The op.
    pub op: OpRef<'m>,
    /// Its first output.
    pub site: Site,
    /// The number of each value that it uses, in its regions too.
    pub uses: Vec<(ValueId, usize)>,
    /// The number of each result, and of each operand after it is written.
    pub outputs: Vec<(ValueId, usize)>,
}

impl Parting<'_> {
    /// Whether each side takes a value that the other does not, so that the fault may lie before them.
    pub fn has_unlike_inputs(&self) -> bool {
        self.groups.iter().all(|group| group.inputs.iter().any(Option::is_none))
    }
}

impl<'m> Search<'_, '_, 'm> {
    /// The groups that end in `pair`, unless their values cannot be had.
    pub(super) fn parting(&self, pair: [NodeId; 2]) -> Result<Option<Parting<'m>>, CheckError> {
        let mut cones = [0, 1].map(|side| self.cone(side, pair[side]));
        self.reach_back(&mut cones);
        if let Some(met) = self.meet(cones.clone()) {
            cones = met;
            self.reach_back(&mut cones);
        }
        let capture = |side: usize| {
            let wanted: BTreeSet<_> = cones[side].inputs.iter().copied().chain([pair[side]]).collect();
            self.halves[side]
                .run
                .capture(&wanted)
                .map(|values| (values.len() == wanted.len()).then_some(values))
        };
        let (Some(ours), Some(theirs)) = (capture(0)?, capture(1)?) else { return Ok(None) };
        let ([first, second], exact) = (self.halves, Closeness { is_loose: false, ..self.closeness });
        let fits = |a, b| Fit::all(&second.run.evaluator, second.function(), [&ours[&a], &theirs[&b]]);
        let (mut ports, mut inputs, mut unpaired) =
            ([Vec::new(), Vec::new()], Vec::new(), cones[1].inputs.clone());
        let mut add = |both: [Option<Port<'m>>; 2], value: &Value| {
            let declared = both.iter().flatten().next().expect("a side takes it").value;
            let dtype = stored_type(declared).map_or(value.dtype(), |(dtype, _)| dtype);
            ports.iter_mut().zip(both).for_each(|(ports, port)| ports.push(port));
            fetch(&first.run.evaluator, &value.clone().cast(dtype), first.function())
                .map(|it| inputs.push(it))
        };
        for &a in &cones[0].inputs {
            let mut partner = None;
            for b in unpaired.iter().copied().filter(|&b| first.is_like(a, (second, b), self.closeness)) {
                for fit in fits(a, b)? {
                    if partner.is_none() && second.sketch(&fit.value)?.is_like(&second.sketches[&b], exact) {
                        partner = Some((b, fit));
                    }
                }
            }
            let Some((b, fit)) = partner else {
                add([Some(port(&first.trace, a, Vec::new())), None], &ours[&a])?;
                continue;
            };
            unpaired.remove(&b);
            let both = [port(&first.trace, a, fit.backward), port(&second.trace, b, Vec::new())];
            add(both.map(Some), if fit.is_cut { &ours[&a] } else { &fit.value })?;
        }
        for b in unpaired {
            add([None, Some(port(&second.trace, b, Vec::new()))], &theirs[&b])?;
        }
        let moves = fits(pair[0], pair[1])?.into_iter().next().map(|fit| fit.forward).unwrap_or_default();
        let [our_ports, their_ports] = ports;
        let groups = [
            self.group(0, &cones[0], our_ports, port(&first.trace, pair[0], moves)),
            self.group(1, &cones[1], their_ports, port(&second.trace, pair[1], Vec::new())),
        ];
        Ok(Some(Parting { groups, inputs }))
    }

    /// The inputs of one side that the other does not take.
    fn own_inputs(&self, side: usize, cones: &[Cone; 2]) -> Vec<NodeId> {
        cones[side]
            .inputs
            .iter()
            .copied()
            .filter(|&node| !self.is_taken(side, node, &cones[1 - side]))
            .collect()
    }

    /// Replaces each input that only one side takes by the few ops that make it of inputs that both take.
    fn reach_back(&self, cones: &mut [Cone; 2]) {
        for side in [0, 1] {
            let trace = &self.halves[side].trace;
            for input in self.own_inputs(side, cones) {
                let is_start = |node| {
                    node != input
                        && (self.is_taken(side, node, &cones[1 - side]) || cones[side].inputs.contains(&node))
                };
                let earlier = trace.cone(input, is_start);
                if earlier.links.len() <= MOST_ADDED && earlier.inputs.iter().all(|&node| is_start(node)) {
                    cones[side].absorb(earlier, trace);
                }
            }
        }
    }

    /// If each side takes a value that the other does not, as when two were swapped: the groups from where those
    /// come from the same values, if that is near.
    fn meet(&self, mut cones: [Cone; 2]) -> Option<[Cone; 2]> {
        for _ in 0..=MOST_ADDED {
            let own = [0, 1].map(|side| self.own_inputs(side, &cones));
            if own.iter().any(Vec::is_empty) {
                return Some(cones);
            }
            for (side, own) in own.iter().enumerate() {
                let trace = &self.halves[side].trace;
                for &input in own {
                    cones[side]
                        .absorb(trace.cone(input, |node| node != input && self.shared[side][node]), trace);
                }
            }
        }
        None
    }

    fn group(&self, side: usize, cone: &Cone, inputs: Vec<Option<Port<'m>>>, output: Port<'m>) -> Group<'m> {
        let trace = &self.halves[side].trace;
        let member = |&link: &usize| {
            let link = &trace.links[link];
            let outputs = link.outputs.clone().map(|node| (trace.nodes[node].declared.id(), node)).collect();
            Member { op: link.op, site: trace.site(link.outputs.start), uses: link.uses.clone(), outputs }
        };
        let is_leaf =
            |link: usize| trace.links[link].op.operands().iter().all(|it| it.tensor_type().is_none());
        let is_constant = |link: usize| trace.nodes[trace.links[link].outputs.start].is_constant;
        let is_computed = |link: usize| !trace.links[link].only_moves && !is_leaf(link);
        let is_opaque =
            |node: NodeId| trace.nodes[node].link.is_some_and(|link| is_computed(link) || !is_constant(link));
        let behind = cone.inputs.iter().flat_map(|&input| trace.cone(input, is_opaque).links);
        let leaves = cone.links.iter().copied().chain(behind).filter(|&link| is_leaf(link));
        Group {
            function: self.halves[side].function(),
            inputs,
            members: cone.links.iter().map(member).collect(),
            output,
            constants: leaves.map(|link| trace.links[link].op).collect(),
            can_be_folded: cone.links.iter().any(|&link| is_constant(link) && is_computed(link)),
        }
    }
}

fn port<'m>(trace: &Trace<'m>, node: NodeId, moves: Vec<Move>) -> Port<'m> {
    Port { number: node, value: trace.nodes[node].declared, site: trace.site(node), moves }
}

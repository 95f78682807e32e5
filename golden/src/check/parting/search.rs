//! Finds two values that play the same part in their runs, but differ.
//!
//! Names and locations cannot tell which those are. But if the second run is given the first's value in place
//! of its own, and then goes on as the first does, they are such a pair.

use std::collections::{BTreeSet, HashMap};

use super::super::CheckError;
use super::fit::{Fit, Range};
use super::half::Half;
use super::sketch::{Closeness, Sketch};
use super::trace::{Cone, Node, NodeId};
use crate::Value;
use crate::lazy::count;

/// How many ops of each run, from the first that differs on, are looked at.
const WINDOW: usize = 64;
/// The most pairs that are tried, and the most ops that compute after each.
const MOST_TRIES: usize = 256;
const MOST_COMPUTED: usize = 12;

pub(super) struct Search<'s, 'a, 'm> {
    pub(super) halves: &'s [Half<'a, 'm>; 2],
    pub(super) closeness: Closeness,
    /// For each node, whether the other run has its value.
    pub(super) shared: [Vec<bool>; 2],
}

/// The ops of one run at which the difference begins, with their values.
struct Window {
    cone: Cone,
    links: BTreeSet<usize>,
    values: HashMap<NodeId, Value>,
}

impl<'s, 'a, 'm> Search<'s, 'a, 'm> {
    pub(super) fn new(halves: &'s [Half<'a, 'm>; 2], closeness: Closeness) -> Self {
        let shared = [0, 1].map(|side| halves[side].shared_with(&halves[1 - side], closeness));
        Self { halves, closeness, shared }
    }

    /// The ops of one side that lead to `node` from values that both have.
    pub(super) fn cone(&self, side: usize, node: NodeId) -> Cone {
        self.halves[side].trace.cone(node, |node| self.shared[side][node])
    }

    /// Whether the other side's cone starts from a value that is equal to `node`.
    pub(super) fn is_taken(&self, side: usize, node: NodeId, theirs: &Cone) -> bool {
        let (own, other) = (&self.halves[side], &self.halves[1 - side]);
        theirs.inputs.iter().any(|&twin| own.is_like(node, (other, twin), self.closeness))
    }

    /// The pair with the fewest ops before it. The exits are one in any case.
    pub(super) fn pair(&self) -> Result<[NodeId; 2], CheckError> {
        let windows = [self.window(0)?, self.window(1)?];
        let [ours, theirs] = [0, 1].map(|side| {
            let half = &self.halves[side];
            let sized = |(&node, value): (&NodeId, &Value)| {
                let range = Range::of(&half.run.evaluator, half.function(), value)?;
                Ok((self.cone(side, node).links.len(), node, count(value.shape()), range))
            };
            windows[side].values.iter().map(sized).collect::<Result<Vec<_>, CheckError>>()
        });
        let (ours, theirs) = (ours?, theirs?);
        let devices = self.halves[1].run.evaluator.mesh_of(self.halves[1].function())?.device_count();
        let mut pairs = Vec::new();
        for (&(our_ops, a, our_len, our_range), &(their_ops, b, len, range)) in
            ours.iter().flat_map(|a| theirs.iter().map(move |b| (a, b)))
        {
            let [first, second] = self.halves;
            let fits = len > 0 && our_len % len == 0 && devices % (our_len / len).max(1) == 0;
            let is_constant = first.trace.nodes[a].is_constant || second.trace.nodes[b].is_constant;
            if fits
                && our_range.suits(range)
                && !is_constant
                && our_ops + their_ops > 0
                && !first.is_like(a, (second, b), self.closeness)
            {
                // Of two groups of one size, the one with ops on both sides is the likelier.
                pairs.push((our_ops + their_ops + usize::from(our_ops.min(their_ops) == 0), [a, b]));
            }
        }
        pairs.sort_unstable();
        let pairs: Vec<_> = pairs.into_iter().map(|(_, pair)| pair).collect();
        if let Some(pair) = self.first_that_heals(&pairs, &windows)? {
            // A value that merely came before may heal by accident. The ops of the same location are likelier.
            let empty = (0..2).find(|&side| self.cone(side, pair[side]).links.is_empty());
            return Ok(empty.and_then(|side| self.with_namesake(side, pair)).unwrap_or(pair));
        }
        // Nothing heals if the next ops are wrong too, as when a pass has broken every op of one kind.
        let is_long = windows.iter().map(|window| window.cone.links.len()).sum::<usize>() > MOST_COMPUTED;
        let namesakes = pairs.into_iter().take(MOST_TRIES).find(|&pair| is_long && self.are_namesakes(pair));
        Ok(namesakes.unwrap_or(self.halves.each_ref().map(|half| half.exit)))
    }

    fn first_that_heals(
        &self,
        pairs: &[[NodeId; 2]],
        windows: &[Window; 2],
    ) -> Result<Option<[NodeId; 2]>, CheckError> {
        for &[a, b] in pairs.iter().take(MOST_TRIES) {
            let (second, values) = (&self.halves[1], [&windows[0].values[&a], &windows[1].values[&b]]);
            for fit in Fit::all(&second.run.evaluator, second.function(), values)? {
                // An op may refuse a value that it was not meant for.
                if self.heals([a, b], fit.value, windows).unwrap_or(false) {
                    return Ok(Some([a, b]));
                }
            }
        }
        Ok(None)
    }

    /// `pair`, with the value on one `side` that has the location, the size and the sources of the other.
    fn with_namesake(&self, side: usize, pair: [NodeId; 2]) -> Option<[NodeId; 2]> {
        let (own, other, twin) = (&self.halves[side], &self.halves[1 - side], pair[1 - side]);
        let mark = |side: usize, node: NodeId| {
            let trace = &self.halves[side].trace;
            let Node { declared, link, is_constant } = trace.nodes[node];
            let op = trace.links[link.filter(|_| !is_constant)?].op;
            Some((op.context().loc_name(op.loc())?, declared.tensor_type()?.element_count()))
        };
        let wanted = mark(1 - side, twin)?;
        let differs = |&node: &NodeId| {
            mark(side, node) == Some(wanted) && !own.is_like(node, (other, twin), self.closeness)
        };
        let paired = |node| if side == 0 { [node, twin] } else { [twin, node] };
        (0..own.trace.nodes.len())
            .filter(differs)
            .take(MOST_TRIES)
            .map(paired)
            .find(|&it| self.are_namesakes(it))
    }

    /// Whether two values that only their own runs have come from the same values, under one location or name.
    fn are_namesakes(&self, pair: [NodeId; 2]) -> bool {
        let [ours, theirs] = [0, 1].map(|side| self.halves[side].trace.site(pair[side]));
        let cones = [0, 1].map(|side| self.cone(side, pair[side]));
        let takes_the_same = |side: usize| {
            let is_taken = |&node| self.is_taken(side, node, &cones[1 - side]);
            !cones[side].links.is_empty() && cones[side].inputs.iter().all(is_taken)
        };
        let is_named_alike = ours.loc.zip(theirs.loc).map_or(ours.value == theirs.value, |(a, b)| a == b);
        is_named_alike && takes_the_same(0) && takes_the_same(1)
    }

    fn window(&self, side: usize) -> Result<Window, CheckError> {
        let half = &self.halves[side];
        let cone = self.cone(side, half.exit);
        let links = half.head(&cone, WINDOW);
        let nodes = if links.is_empty() { [half.exit].into() } else { half.nodes_of(&links) };
        Ok(Window { values: half.run.capture(&nodes)?, cone, links })
    }

    /// Whether the second run, with `patch` in place of `b`, comes to a value that follows from `a` in the first.
    fn heals(
        &self,
        [a, b]: [NodeId; 2],
        patch: Value,
        [ours, theirs]: &[Window; 2],
    ) -> Result<bool, CheckError> {
        let [first, second] = self.halves;
        let is_like = |node, sketch: &Sketch| {
            first.sketches.get(&node).is_some_and(|it| it.is_like(sketch, self.closeness))
        };
        if b == second.exit {
            return Ok(is_like(first.exit, &second.sketch(&patch)?));
        }
        let mut goals = first.after(a, &ours.cone);
        goals.retain(|&node| !self.shared[0][node] && first.telling(node).is_some());
        let (own, evaluator) = (theirs.values[&b].dtype(), &second.run.evaluator);
        let (mut patched, mut computed) = (HashMap::from([(b, patch.cast(own))]), 0);
        for link in theirs.links.iter().map(|&link| &second.trace.links[link]) {
            if computed == MOST_COMPUTED || !link.uses.iter().any(|(_, node)| patched.contains_key(node)) {
                continue;
            }
            let value = |&(id, node): &(_, NodeId)| {
                Some((id, patched.get(&node).or(theirs.values.get(&node))?.clone()))
            };
            let Some(mut operands) = link.uses.iter().map(value).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let captured = operands.split_off(link.op.operands().len().min(operands.len()));
            let outputs =
                evaluator.eval_capturing(link.op, operands.into_iter().map(|it| it.1).collect(), captured)?;
            computed += usize::from(!link.only_moves);
            for (node, value) in link.outputs.clone().zip(outputs.values()) {
                let sketch = second.sketch(value)?;
                // An op that spares only the patch, as `abs` does what `relu` gives, is a part of the difference.
                if !link.only_moves
                    && is_like(a, &sketch)
                    && !second.is_like(node, (second, b), self.closeness)
                {
                    return Ok(false);
                }
                // That a patch is still there after a move shows nothing.
                let is_new = !is_like(a, &sketch) && computed > 0;
                if node == second.exit && is_like(first.exit, &sketch)
                    || is_new && goals.iter().any(|&goal| is_like(goal, &sketch))
                {
                    return Ok(true);
                }
                patched.insert(node, value.clone());
            }
        }
        Ok(false)
    }
}

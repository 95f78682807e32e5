//! One of the two runs, and which of its values the other has too.

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow;

use ttir_ir::{OpRef, View};

use super::super::CheckError;
use super::super::interface::Exit;
use super::super::side::fetch;
use super::sketch::{Closeness, Sketch};
use super::trace::{Cone, Node, NodeId, Run, Trace};
use crate::Value;

pub(super) struct Half<'a, 'm> {
    pub(super) run: Run<'a, 'm>,
    pub(super) trace: Trace<'m>,
    pub(super) sketches: HashMap<NodeId, Sketch>,
    /// The value that differs in the end.
    pub(super) exit: NodeId,
}

impl<'a, 'm> Half<'a, 'm> {
    pub(super) fn of(run: Run<'a, 'm>, exit: Exit) -> Result<Self, CheckError> {
        let (mut sketches, function) = (HashMap::new(), run.entry.function().op());
        let trace = run.trace(&mut |node, value| {
            sketches.insert(node, Sketch::of(&fetch(&run.evaluator, value, function)?));
            Ok(ControlFlow::Continue(()))
        })?;
        let lost = || CheckError::Mismatch(format!("an output of @{} cannot be traced", run.entry.name()));
        Ok(Self { exit: trace.at_exit(run.entry, exit).ok_or_else(lost)?, run, trace, sketches })
    }

    pub(super) fn function(&self) -> OpRef<'m> {
        self.run.entry.function().op()
    }

    pub(super) fn sketch(&self, value: &Value) -> Result<Sketch, CheckError> {
        Ok(Sketch::of(&fetch(&self.run.evaluator, value, self.function())?))
    }

    /// The sketch of a node, unless its being equal to another would prove nothing.
    pub(super) fn telling(&self, node: NodeId) -> Option<&Sketch> {
        let Node { declared, is_constant, .. } = self.trace.nodes[node];
        let is_number = declared.tensor_type().is_none_or(|ty| ty.element_count() == Some(1));
        self.sketches.get(&node).filter(|sketch| !(sketch.is_uniform || is_constant && is_number))
    }

    /// Whether `node` is equal to the `other` run's `twin`.
    pub(super) fn is_like(&self, node: NodeId, (other, twin): (&Self, NodeId), closeness: Closeness) -> bool {
        self.sketches.get(&node).zip(other.sketches.get(&twin)).is_some_and(|(a, b)| a.is_like(b, closeness))
    }

    /// For each node, whether the `other` run has that value anywhere.
    pub(super) fn shared_with(&self, other: &Self, closeness: Closeness) -> Vec<bool> {
        let mut theirs: Vec<_> =
            (0..other.trace.nodes.len()).filter_map(|node| other.telling(node)).collect();
        theirs.sort_by(|a, b| a.power().total_cmp(&b.power()));
        let is_shared = |ours: &Sketch| {
            let reach = ours.power() * 8.0 * closeness.error;
            let near = &theirs[theirs.partition_point(|it| it.power() < ours.power() - reach)..];
            near.iter()
                .take_while(|it| it.power() <= ours.power() + reach)
                .any(|it| ours.is_like(it, closeness))
        };
        let mut shared = Vec::new();
        for (node, Node { link, .. }) in self.trace.nodes.iter().enumerate() {
            // An op that hands one operand on, as when it divides by ones, may do so because the other is wrong.
            let is_accident = |&link: &usize| {
                let mut sources = self.trace.sources(link);
                sources.clone().any(|it| !self.trace.nodes[it].is_constant && shared.get(it) == Some(&false))
                    && sources
                        .any(|it| shared.get(it) == Some(&true) && self.is_like(node, (self, it), closeness))
            };
            shared.push(self.telling(node).is_some_and(is_shared) && !link.as_ref().is_some_and(is_accident));
        }
        shared
    }

    /// The `most` links of the exit's `cone` that lie farthest from it. All that follows a fault differs too, so
    /// the fault is among them.
    pub(super) fn head(&self, cone: &Cone, most: usize) -> BTreeSet<usize> {
        let mut heights = HashMap::<usize, usize>::new();
        for &link in cone.links.iter().rev() {
            let height = *heights.entry(link).or_default();
            let earlier = self.trace.sources(link).filter_map(|node| self.trace.nodes[node].link);
            for earlier in earlier.filter(|earlier| cone.links.contains(earlier)) {
                heights
                    .entry(earlier)
                    .and_modify(|known| *known = (height + 1).max(*known))
                    .or_insert(height + 1);
            }
        }
        let mut links: Vec<_> = cone.links.iter().copied().collect();
        links.sort_by_key(|link| std::cmp::Reverse(heights[link]));
        links.into_iter().take(most).collect()
    }

    /// What `links` use and give.
    pub(super) fn nodes_of(&self, links: &BTreeSet<usize>) -> BTreeSet<NodeId> {
        links
            .iter()
            .flat_map(|&link| self.trace.sources(link).chain(self.trace.links[link].outputs.clone()))
            .collect()
    }

    /// The nodes of `cone` that follow from `node`.
    pub(super) fn after(&self, node: NodeId, cone: &Cone) -> BTreeSet<NodeId> {
        let mut later = BTreeSet::new();
        for &link in &cone.links {
            if self.trace.sources(link).any(|source| source == node || later.contains(&source)) {
                later.extend(self.trace.links[link].outputs.clone());
            }
        }
        later
    }
}

//! The values of one run and the ops between them, with calls written out.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::{ControlFlow, Range};

use ttir_ir::dialects::Func;
use ttir_ir::{BlockRef, OpRef, ValueId, ValueRef, View};

use super::super::interface::{Exit, arguments};
use super::super::side::runs_once;
use super::super::{CheckError, Site};
use crate::{Callee, Entry, EvalError, Evaluator, Outputs, Rounding, Step, Value, ValueNames, stored_type};

/// The number of a value in its run.
pub(super) type NodeId = usize;

pub(super) struct Node<'m> {
    pub(super) declared: ValueRef<'m>,
    /// The link that gives it. An argument has none, and neither has a device's tile of an operand.
    pub(super) link: Option<usize>,
    pub(super) is_constant: bool,
}

/// One run of an op. A loop or a branch is one link.
pub(super) struct Link<'m> {
    pub(super) op: OpRef<'m>,
    /// Its operands, and then what its regions take from around it.
    pub(super) uses: Vec<(ValueId, NodeId)>,
    /// Its results, and then what it wrote.
    pub(super) outputs: Range<NodeId>,
    pub(super) only_moves: bool,
}

#[derive(Default)]
pub(super) struct Trace<'m> {
    pub(super) nodes: Vec<Node<'m>>,
    pub(super) links: Vec<Link<'m>>,
    /// The node that each value stands for now.
    current: HashMap<ValueId, NodeId>,
    /// The tiles that no op has used yet.
    unseen: HashSet<NodeId>,
}

/// A function, and how it runs.
pub(super) struct Run<'a, 'm> {
    pub(super) evaluator: Evaluator,
    pub(super) entry: &'a Entry<'m>,
    /// Makes the arguments anew, so that they need not all stay in memory.
    pub(super) arguments: Box<dyn Fn() -> Result<Vec<Value>, CheckError> + 'a>,
}

/// Is shown each value, and may end the run.
type Visit<'a> = dyn FnMut(NodeId, &Value) -> Result<ControlFlow<()>, CheckError> + 'a;

impl<'m> Run<'_, 'm> {
    /// Runs the function. Each run numbers the values alike.
    pub(super) fn trace(&self, visit: &mut Visit<'_>) -> Result<Trace<'m>, CheckError> {
        let mut trace = Trace::default();
        for (declared, value) in arguments(self.entry).into_iter().zip((self.arguments)()?) {
            if visit(trace.define(declared, None, false), &value)?.is_break() {
                return Ok(trace);
            }
        }
        let mut execution = self.evaluator.start(self.entry.function(), (self.arguments)()?)?;
        // The calls and regions that are looked into, each with its block once that is known.
        let (mut frames, mut opaque_depth) = (Vec::<(OpRef<'m>, Option<BlockRef<'m>>)>::new(), 0);
        loop {
            let step = execution.step()?;
            if let (Step::Op(op, _) | Step::Enter(op), Some((owner, block @ None))) =
                (&step, frames.last_mut())
            {
                *block = op.block();
                trace.enter(*owner, *block);
            }
            let (op, mut outputs) = match step {
                Step::Op(op, operands) if opaque_depth > 0 => (op, execution.compute(op, operands)?),
                Step::Op(op, operands) => {
                    for (operand, value) in op.operands().ids().zip(&operands) {
                        if let Some(node) =
                            trace.current.get(&operand).and_then(|node| trace.unseen.take(node))
                        {
                            _ = visit(node, value)?;
                        }
                    }
                    let evaluator = &self.evaluator_for(trace.is_constant(op));
                    (op, execution.compute_with(evaluator, op, operands)?)
                }
                Step::Enter(op) => {
                    match opaque_depth == 0 && (op.regions().len() == 0 || runs_once(op)) {
                        true => frames.push((op, None)),
                        false => opaque_depth += 1,
                    }
                    continue;
                }
                Step::Leave(op, outputs) if opaque_depth > 0 => {
                    opaque_depth -= 1;
                    (op, outputs)
                }
                Step::Leave(op, outputs) => {
                    trace.leave(op, frames.pop().and_then(|(_, block)| block), &outputs);
                    execution.resume(outputs)?;
                    continue;
                }
                Step::Finish(_) => return Ok(trace),
            };
            if opaque_depth == 0 {
                let only_moves = execution.semantics(op).is_some_and(|semantics| semantics.moves_data());
                for (node, value) in trace.add(op, &outputs, only_moves).zip(outputs.values_mut()) {
                    *value =
                        self.evaluator.store(value.clone()).map_err(|why| EvalError::backend(op, why))?;
                    if visit(node, value)?.is_break() {
                        return Ok(trace);
                    }
                }
            }
            execution.resume(outputs)?;
        }
    }

    /// What depends on no argument is rounded as declared, since a compiler folds it so.
    fn evaluator_for(&self, is_constant: bool) -> Evaluator {
        let evaluator = self.evaluator.clone();
        if is_constant { evaluator.with_rounding(Rounding::Declared) } else { evaluator }
    }

    /// The values of the `wanted` nodes.
    pub(super) fn capture(&self, wanted: &BTreeSet<NodeId>) -> Result<HashMap<NodeId, Value>, CheckError> {
        let mut values = HashMap::new();
        self.trace(&mut |node, value| {
            values.extend(wanted.contains(&node).then(|| (node, value.clone())));
            Ok(if values.len() == wanted.len() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(values)
    }
}

impl<'m> Trace<'m> {
    fn define(&mut self, declared: ValueRef<'m>, link: Option<usize>, is_constant: bool) -> NodeId {
        self.current.insert(declared.id(), self.nodes.len());
        self.nodes.push(Node { declared, link, is_constant });
        self.nodes.len() - 1
    }

    fn alias(&mut self, value: ValueRef<'_>, of: ValueRef<'_>) {
        if let Some(&node) = self.current.get(&of.id()) {
            self.current.insert(value.id(), node);
        }
    }

    fn enter(&mut self, owner: OpRef<'m>, block: Option<BlockRef<'m>>) {
        let shape = |value| stored_type(value).map(|(_, shape)| shape).ok();
        let callee = Callee::of(owner);
        for (index, argument) in block.into_iter().flat_map(BlockRef::arguments).enumerate() {
            let position = callee.map_or(Some(index), |callee| callee.operand_of(index));
            match position.and_then(|at| owner.operands().get(at)).filter(|&it| shape(it) == shape(argument))
            {
                Some(operand) => self.alias(argument, operand),
                None => {
                    let own = self.define(argument, None, false);
                    self.unseen.insert(own);
                }
            }
        }
    }

    /// `block` is `None` if it has nothing but its terminator.
    fn leave(&mut self, owner: OpRef<'m>, block: Option<BlockRef<'m>>, outputs: &Outputs) {
        let callee = Callee::of(owner);
        let block = block.or_else(|| {
            let empty = callee.map_or(owner, |callee| callee.function().op()).body();
            self.enter(owner, empty);
            empty
        });
        let Some(block) = block else { return };
        // A function may also write its results to arguments that no operand gives.
        let is_slot =
            |(index, _): &(usize, ValueRef<'_>)| callee.is_some_and(|it| it.operand_of(*index).is_none());
        let slots = block.arguments().iter().enumerate().filter(is_slot).map(|(_, slot)| slot);
        let returned = block.terminator().into_iter().flat_map(OpRef::operands).chain(slots);
        owner.results().iter().zip(returned).for_each(|(result, inner)| self.alias(result, inner));
        for &(at, _) in &outputs.written {
            if let Some(index) = callee.and_then(|callee| callee.argument_of(at)) {
                self.alias(owner.operand(at), block.argument(index));
            }
        }
    }

    fn uses(&self, op: OpRef<'m>) -> Vec<(ValueId, NodeId)> {
        let mut seen = HashSet::new();
        let is_outer = |value: &ValueRef<'_>| {
            value.block().and_then(BlockRef::parent_op).is_some_and(|it| !op.contains(it))
        };
        let captured =
            op.walk().skip(1).flat_map(OpRef::operands).filter(is_outer).filter(|it| seen.insert(it.id()));
        let used = op.operands().iter().chain(captured).map(ValueRef::id);
        used.filter_map(|value| Some((value, *self.current.get(&value)?))).collect()
    }

    fn is_constant(&self, op: OpRef<'m>) -> bool {
        self.uses(op).iter().all(|&(_, node)| self.nodes[node].is_constant)
    }

    fn add(&mut self, op: OpRef<'m>, outputs: &Outputs, only_moves: bool) -> Range<NodeId> {
        let (uses, is_constant, first) = (self.uses(op), self.is_constant(op), self.nodes.len());
        for declared in op.results().iter().chain(outputs.written.iter().map(|&(at, _)| op.operand(at))) {
            self.define(declared, Some(self.links.len()), is_constant);
        }
        self.links.push(Link { op, uses, outputs: first..self.nodes.len(), only_moves });
        first..self.nodes.len()
    }

    /// What the function of a whole run left at `exit`.
    pub(super) fn at_exit(&self, entry: &Entry<'_>, exit: Exit) -> Option<NodeId> {
        let value = match exit {
            Exit::Result(index) => entry.function().return_op()?.operands().get(index)?,
            Exit::Argument(index) => *arguments(entry).get(index)?,
        };
        self.current.get(&value.id()).copied()
    }

    /// The nodes that a link uses.
    pub(super) fn sources(&self, link: usize) -> impl Iterator<Item = NodeId> + Clone {
        self.links[link].uses.iter().map(|&(_, node)| node)
    }

    /// The links that lead to `root` from the nearest nodes that are `known`.
    pub(super) fn cone(&self, root: NodeId, known: impl Fn(NodeId) -> bool) -> Cone {
        let (mut cone, mut pending) = (Cone::default(), vec![root]);
        while let Some(node) = pending.pop() {
            match self.nodes[node].link.filter(|_| !known(node)) {
                Some(link) if cone.links.insert(link) => pending.extend(self.sources(link)),
                Some(_) => {}
                None => _ = cone.inputs.insert(node),
            }
        }
        cone.drop_given_inputs(self);
        cone
    }

    pub(super) fn site(&self, node: NodeId) -> Site {
        let Node { declared, link, .. } = self.nodes[node];
        let owner = declared.block().and_then(BlockRef::parent_op).expect("the value is in a function");
        let op = link.map_or(owner, |link| self.links[link].op);
        let function = op.cast::<Func<'_>>().or(op.enclosing()).map_or("", |function| function.sym_name());
        let site = Site::new(function, ValueNames::default().name(declared), op);
        match link {
            Some(_) => site,
            None => Site {
                op: "argument".into(),
                loc: op.context().loc_name(declared.loc()).map(String::from),
                ..site
            },
        }
    }
}

/// Some links, and the nodes that they start from.
#[derive(Default, Clone)]
pub(super) struct Cone {
    pub(super) links: BTreeSet<usize>,
    pub(super) inputs: BTreeSet<NodeId>,
}

impl Cone {
    /// Adds the links that lead to one of its inputs.
    pub(super) fn absorb(&mut self, earlier: Self, trace: &Trace<'_>) {
        self.links.extend(earlier.links);
        self.inputs.extend(earlier.inputs);
        self.drop_given_inputs(trace);
    }

    /// What one of its own links gives is no input, even if it is known.
    fn drop_given_inputs(&mut self, trace: &Trace<'_>) {
        self.inputs.retain(|&node| trace.nodes[node].link.is_none_or(|link| !self.links.contains(&link)));
    }
}

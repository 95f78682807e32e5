//! Traces a region on scalars, so that it can run on all elements of whole tensors at once.

use std::collections::HashMap;
use std::sync::Arc;

use ttir_ir::{BlockRef, OpError, OpRef, ValueId, ValueRef, ensure, op_error};

use crate::semantics::meaning::{Control, Meaning, SEMANTICS, ScalarFormula};
use crate::{DType, Expr, Graph, Number, stored_type};

/// The most ops that a region and its callees may run.
const MAX_REGION_OPS: usize = 1 << 16;

/// How deep its calls, its branches and the values that it takes from outside may nest.
const MAX_REGION_DEPTH: usize = 64;

/// A straight-line program. Its arguments are its first nodes, and nodes read only earlier ones.
pub(super) struct Region<'m> {
    pub(super) nodes: Vec<Node<'m>>,
    pub(super) results: Vec<usize>,
}

pub(super) struct Node<'m> {
    pub(super) kind: Kind<'m>,
    pub(super) operands: Vec<usize>,
    pub(super) dtype: DType,
}

pub(super) enum Kind<'m> {
    Argument,
    Constant(Number),
    Apply(OpRef<'m>, Arc<ScalarFormula>),
    /// The first operand picks one of the others, as [`Control::Branch`] picks a region.
    Pick,
}

type Known = HashMap<ValueId, usize>;

impl<'m> Region<'m> {
    /// Region `index` of `op`.
    pub(super) fn trace(op: OpRef<'m>, index: usize) -> Result<Self, OpError> {
        let block = op.regions().nth(index).and_then(|region| region.entry());
        let block = block.ok_or_else(|| op_error!("it has no region {index}"))?;
        let mut tracer = Tracer { nodes: Vec::new(), ops: 0 };
        let arguments =
            block.arguments().iter().map(|argument| tracer.push(Kind::Argument, Vec::new(), argument));
        let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
        let results = tracer.block(block, &arguments, &mut Known::new(), 0)?;
        Ok(Self { nodes: tracer.nodes, results })
    }

    /// The results for `arguments`, which broadcast against each other.
    pub(super) fn run<'g>(&self, g: &'g Graph, arguments: &[Expr<'g>]) -> Vec<Expr<'g>> {
        self.evaluate(g, arguments, &self.results)
    }

    /// The region as a function of its first and its second half of arguments.
    pub(super) fn join<'g>(&self, g: &'g Graph) -> impl Fn(&[Expr<'g>], &[Expr<'g>]) -> Vec<Expr<'g>> {
        move |left, right| self.run(g, &[left, right].concat())
    }

    /// The values of the nodes `wanted`.
    pub(super) fn evaluate<'g>(
        &self,
        g: &'g Graph,
        arguments: &[Expr<'g>],
        wanted: &[usize],
    ) -> Vec<Expr<'g>> {
        let mut values: Vec<Expr<'g>> = Vec::with_capacity(self.nodes.len());
        for (index, node) in self.nodes[..wanted.iter().max().map_or(0, |last| last + 1)].iter().enumerate() {
            let operands: Vec<_> =
                node.operands.iter().map(|&at| (values[at], self.nodes[at].dtype)).collect();
            let value = match &node.kind {
                Kind::Argument => arguments[index],
                Kind::Constant(value) => g.full(&[], *value, node.dtype),
                Kind::Apply(_, formula) => formula(&operands, node.dtype),
                Kind::Pick => {
                    let ((selector, dtype), last) = (operands[0], operands[operands.len() - 1].0);
                    let chosen = if dtype == DType::Bool { !selector } else { selector };
                    (1..operands.len() - 1)
                        .fold(last, |rest, at| chosen.eq(at - 1).select(operands[at].0, rest))
                }
            };
            values.push(g.declared(value, node.dtype));
        }
        let shape = arguments.iter().max_by_key(|x| x.rank()).map(|x| x.shape()).unwrap_or_default();
        wanted
            .iter()
            .map(|&at| if values[at].rank() == 0 { values[at].broadcast(&shape) } else { values[at] })
            .collect()
    }
}

struct Tracer<'m> {
    nodes: Vec<Node<'m>>,
    ops: usize,
}

impl<'m> Tracer<'m> {
    fn push(&mut self, kind: Kind<'m>, operands: Vec<usize>, value: ValueRef<'_>) -> Result<usize, OpError> {
        self.nodes.push(Node { kind, operands, dtype: stored_type(value).map_err(OpError::new)?.0 });
        Ok(self.nodes.len() - 1)
    }

    fn block(
        &mut self,
        block: BlockRef<'m>,
        arguments: &[usize],
        known: &mut Known,
        depth: usize,
    ) -> Result<Vec<usize>, OpError> {
        let end = block.terminator().filter(|_| block.next().is_none());
        let end = end.ok_or_else(|| op_error!("its region is not one block that ends in a return"))?;
        known.extend(block.arguments().ids().zip(arguments.iter().copied()));
        block.ops().filter(|op| op.id() != end.id()).try_for_each(|op| self.op(op, known, depth))?;
        self.operands(end, known, depth)
    }

    /// A value from outside the region is traced too, so it must come from constants.
    fn operands(&mut self, op: OpRef<'m>, known: &mut Known, depth: usize) -> Result<Vec<usize>, OpError> {
        let node = |value: ValueRef<'m>| {
            if !known.contains_key(&value.id()) {
                let outside = || op_error!("its region uses a value from outside that is not a constant");
                self.op(value.defining_op().ok_or_else(outside)?, known, depth + 1)?;
            }
            Ok(known[&value.id()])
        };
        op.operands().iter().map(node).collect()
    }

    fn op(&mut self, op: OpRef<'m>, known: &mut Known, depth: usize) -> Result<(), OpError> {
        self.ops += 1;
        ensure!(self.ops <= MAX_REGION_OPS, "its region runs more than {MAX_REGION_OPS} ops");
        ensure!(depth <= MAX_REGION_DEPTH, "its region nests more than {MAX_REGION_DEPTH} deep");
        let operands = self.operands(op, known, depth)?;
        let semantics = op.def().and_then(|def| op.module().registry().get_attr(def, &SEMANTICS).ok()?);
        let refused =
            || op_error!("its region holds '{}', which does not map elements to elements", op.name());
        let semantics = semantics.as_ref().ok_or_else(refused)?.of(op);
        let formula = semantics.scalar_formula_of.as_ref().and_then(|formula| formula(op));
        let is_scalar =
            |value: ValueRef<'_>| value.tensor_type().and_then(|ty| ty.element_count()) == Some(1);
        let results = match (semantics.meaning(), formula) {
            (_, Some(formula)) => vec![self.push(Kind::Apply(op, formula), operands, op.result(0))?],
            (Meaning::Control(Control::Call), _) => {
                let body = op.callee().and_then(|callee| callee.body()).ok_or_else(refused)?;
                self.block(body, &operands, &mut Known::new(), depth + 1)?
            }
            (Meaning::Control(Control::Branch), _) => self.branch(op, &operands, known, depth + 1)?,
            (Meaning::Formula(_), _) if operands.is_empty() && op.results().len() == 1 => {
                vec![self.push(Kind::Constant(splat(op).ok_or_else(refused)?), operands, op.result(0))?]
            }
            _ if semantics.moves_data()
                && op.results().len() == operands.len()
                && op.operands().iter().all(is_scalar) =>
            {
                operands
            }
            _ => return Err(refused()),
        };
        known.extend(op.results().ids().zip(results));
        Ok(())
    }

    /// Every region runs, since each element may take another.
    fn branch(
        &mut self,
        op: OpRef<'m>,
        operands: &[usize],
        known: &mut Known,
        depth: usize,
    ) -> Result<Vec<usize>, OpError> {
        let mut picks = vec![operands[..1].to_vec(); op.results().len()];
        for block in op.regions().filter_map(|region| region.entry()) {
            let results = self.block(block, &operands[1..], known, depth)?;
            picks.iter_mut().zip(results).for_each(|(pick, result)| pick.push(result));
        }
        picks
            .into_iter()
            .zip(op.results())
            .map(|(pick, result)| self.push(Kind::Pick, pick, result))
            .collect()
    }
}

/// The one number of a constant.
fn splat(op: OpRef<'_>) -> Option<Number> {
    let dense = op
        .context()
        .as_dense(op.attr("value")?)
        .filter(|it| it.len() == 1 || it.is_splat() && !it.is_empty())?;
    Some(Number::read(stored_type(op.result(0)).ok()?.0, dense.bytes_at(0), 0))
}

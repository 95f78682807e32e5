//! Turns statements into formulas.
//!
//! Within a statement, every tensor has one dimension for each index, of size 1 where it does not
//! depend on that index. Broadcasting then spans the iteration space without storing it.

use ttir_ir::{OpError, OpRef, ensure, op_error};

use super::affine::{Affine, Operator};
use super::contract::sum_of_products;
use super::sizes::{Loop, loops};
use super::spec::{Def, Read, Reduction, Statement, Term};
use crate::kernel::{Combiner, Layout};
use crate::lazy::count;
use crate::{DType, Expr, Graph, MAX_ELEMENTS, Number};

/// A tensor, with the element type that it had in memory.
type Typed<'g> = (Expr<'g>, DType);

pub(super) fn outputs<'g>(def: &Def, g: &'g Graph, op: OpRef<'_>) -> Result<Vec<Expr<'g>>, OpError> {
    let mut tensors: Vec<_> = op
        .operands()
        .tensors()
        .iter()
        .map(|input| Some((g.operand(input), g.operand_dtype(input))))
        .collect();
    // Until an output is computed, its place holds its initial value, if there is one.
    tensors.resize(def.tensors.len(), None);
    for (statement, space) in def.statements.iter().zip(loops(def, op)?) {
        let result = statement.output - def.input_count;
        let mut shape = g.result_shape(result).to_vec();
        shape.resize(space.ranges.len(), 1);
        let start = tensors[statement.output].map(|(start, _)| start.reshape(&shape));
        let lowering =
            Lowering { def, op, g, tensors: &tensors, space, start, output: g.result_dtype(result) };
        let value = lowering.statement(statement, g.result_shape(result))?.cast(g.result_dtype(result));
        tensors[statement.output] = Some((value, g.result_dtype(result)));
    }
    Ok(tensors[def.input_count..].iter().flatten().map(|output| output.0).collect())
}

struct Lowering<'a, 'g> {
    def: &'a Def,
    op: OpRef<'a>,
    g: &'g Graph,
    tensors: &'a [Option<Typed<'g>>],
    space: Loop,
    /// The output's initial value.
    start: Option<Expr<'g>>,
    output: DType,
}

impl<'g> Lowering<'_, 'g> {
    fn statement(&self, statement: &Statement, shape: &[usize]) -> Result<Expr<'g>, OpError> {
        let value = match statement.reduction {
            reduction if self.space.ranges.contains(&0) => {
                let combiner = match reduction {
                    Some(Reduction::Combine(combiner) | Reduction::Select(combiner)) => combiner,
                    _ => Combiner::Sum,
                };
                let identity = || self.g.full(shape, combiner.identity(self.g.float()), self.output);
                return Ok(self.start.map_or_else(identity, |start| start.reshape(shape)));
            }
            None => self.term(&statement.value)?.0,
            Some(reduction) => self.reduction(reduction, &statement.value, shape.len())?,
        };
        Ok(value.reshape(&value.shape()[..shape.len()]).broadcast(shape))
    }

    /// Reduces `term` over all indices but the first `kept`, from the initial value if there is one.
    fn reduction(&self, reduction: Reduction, term: &Term, kept: usize) -> Result<Expr<'g>, OpError> {
        let (ranges, start) = (&self.space.ranges, self.start.map(|start| start.promoted_for(self.output)));
        let reduced: Vec<_> = (kept..ranges.len()).collect();
        let operand = |term| Ok::<_, OpError>(self.term(term)?.0.promoted_for(self.output));
        let sum = |signs: Vec<Expr<'g>>| {
            let factors = factors(term).into_iter().map(operand).chain(signs.into_iter().map(Ok));
            Ok::<_, OpError>(sum_of_products(factors.collect::<Result<_, _>>()?, ranges, kept))
        };
        let from_start = |total: Expr<'g>, join: &dyn Fn(Expr<'g>, Expr<'g>) -> Expr<'g>| {
            start.map_or(total, |start| join(start, total))
        };
        Ok(match reduction {
            Reduction::Combine(Combiner::Sum) => from_start(sum(Vec::new())?, &|start, total| start + total),
            Reduction::Combine(combiner) => {
                from_start(operand(term)?.reduce(&reduced, combiner), &|start, total| match combiner {
                    Combiner::Max => start.maximum(total),
                    Combiner::Min => start.minimum(total),
                    _ => start * total,
                })
            }
            Reduction::Subtract => start.unwrap_or_else(|| self.number(Number::I64(0)).0) - sum(Vec::new())?,
            Reduction::Alternate => {
                // A step along an index flips the sign if the later indices have an odd number of positions.
                let is_odd = |ranges: &[usize]| ranges.iter().all(|range| range % 2 == 1);
                let flipping = reduced.iter().filter(|&&index| is_odd(&ranges[index + 1..]));
                let total = sum(flipping.map(|&index| self.signs(index)).collect())?;
                from_start(total, &|start, total| {
                    if is_odd(&ranges[kept..]) { total - start } else { total + start }
                })
            }
            Reduction::Select(combiner) => {
                let x = operand(term)?;
                let loser = self.g.full(&x.shape(), combiner.identity(x.scalar()), x.scalar());
                from_start(x.eq(x).select(x, loser).reduce(&reduced, combiner), &|start, best| {
                    (if combiner == Combiner::Max { best.gt(start) } else { best.lt(start) })
                        .select(best, start)
                })
            }
        })
    }

    /// Plus and minus one in turn along `index`, ending in a plus.
    fn signs(&self, index: usize) -> Expr<'g> {
        let is_plus = (self.position(&Affine::Index(index)) % 2).ne(self.space.ranges[index] % 2);
        (is_plus.cast(DType::I32) * 2 - 1).promoted_for(self.output)
    }

    fn term(&self, term: &Term) -> Result<Typed<'g>, OpError> {
        Ok(match term {
            Term::Output => (self.start.ok_or_else(|| op_error!("lacks an initial value"))?, self.output),
            Term::Read(index) => self.read(&self.space.reads[*index])?,
            Term::Literal(number) => self.number(*number),
            Term::Attribute(index) => self.number(
                self.def.attributes[*index]
                    .value(self.op, 0)
                    .ok_or_else(|| op_error!("lacks an attribute"))?,
            ),
            Term::SignExtend(operand) => {
                let (value, dtype) = self.term(operand)?;
                (value.cast(dtype).cast(DType::I32), DType::I32)
            }
            Term::Call(function, arguments) => {
                let arguments =
                    arguments.iter().map(|argument| self.term(argument)).collect::<Result<Vec<_>, _>>()?;
                let has_width =
                    function.name != "bitcast_convert" || arguments[0].1.size() == self.output.size();
                ensure!(has_width, "it reads the bits of {} as {}", arguments[0].1, self.output);
                let size = |dim| arguments.iter().map(|argument| argument.0.dim(dim)).max().unwrap_or(1);
                ensure!(
                    count(&(0..self.space.ranges.len()).map(size).collect::<Vec<_>>()) < 1 << 60,
                    "its iteration space is too large"
                );
                let dtype =
                    arguments.iter().map(|argument| argument.1).reduce(|a, b| if a.holds(b) { a } else { b });
                ((function.formula)(&arguments, self.output), dtype.unwrap_or(self.output))
            }
        })
    }

    /// A number is taken in the narrowest type that holds it, so that the tensors beside it decide.
    fn number(&self, number: Number) -> Typed<'g> {
        let holds =
            |&dtype: &DType| !number.scalar().is_float() && number.cast(dtype).to_i128() == number.to_i128();
        let dtype = [DType::I8, DType::I16, DType::I32, DType::I64]
            .into_iter()
            .find(holds)
            .unwrap_or(self.g.float().dtype());
        (self.g.full(&vec![1; self.space.ranges.len()], number, dtype), dtype)
    }

    /// A strided view, or a gather where an index is divided.
    fn read(&self, read: &Read) -> Result<Typed<'g>, OpError> {
        let ((tensor, dtype), ranges) =
            (self.tensors[read.tensor].expect("the tensor is computed"), &self.space.ranges);
        let is_used = |index| read.at.iter().any(|at| at.any_leaf(&|leaf| *leaf == Affine::Index(index)));
        let shape: Vec<_> =
            (0..ranges.len()).map(|index| if is_used(index) { ranges[index] } else { 1 }).collect();
        ensure!(
            count(&shape) <= MAX_ELEMENTS,
            "it reads '{}' at more than {MAX_ELEMENTS} positions",
            self.def.tensors[read.tensor].name
        );
        if let Some(lines) = read.at.iter().map(|at| at.linear(ranges.len())).collect::<Option<Vec<_>>>() {
            return Ok((tensor.strided(&shape, &lines), dtype));
        }
        let strides = Layout::contiguous(&tensor.shape()).strides;
        let terms = read.at.iter().zip(strides).map(|(at, stride)| self.position(at) * stride);
        let position = terms.reduce(|sum, term| sum + term).expect("a dimension is divided");
        Ok((tensor.reshape(&[tensor.count()]).take(0, position), dtype))
    }

    fn position(&self, at: &Affine) -> Expr<'g> {
        let mut shape = vec![1; self.space.ranges.len()];
        match at {
            Affine::Index(index) => {
                shape[*index] = self.space.ranges[*index];
                self.g.positions(&shape).cast(DType::I64)
            }
            Affine::Binary(operator, operands) => {
                let [a, b] = operands.each_ref().map(|operand| self.position(operand));
                let modulo = |a: Expr<'g>| (a % b + b) % b;
                match operator {
                    Operator::Add => a + b,
                    Operator::Sub => a - b,
                    Operator::Mul => a * b,
                    Operator::FloorDiv => (a - modulo(a)) / b,
                    Operator::CeilDiv => (a + modulo(-a)) / b,
                    Operator::Mod => modulo(a),
                }
            }
            constant => self.g.full(
                &shape,
                constant.as_const().expect("sizes and attributes are resolved"),
                DType::I64,
            ),
        }
    }
}

fn factors(term: &Term) -> Vec<&Term> {
    match term {
        Term::Call(function, arguments) if function.name == "multiply" => {
            arguments.iter().flat_map(factors).collect()
        }
        _ => vec![term],
    }
}

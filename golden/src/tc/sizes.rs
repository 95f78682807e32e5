//! Matches one op against its `def`: element types, sizes, index ranges and bounds.

use std::collections::HashMap;

use ttir_ir::{ElementType, OpError, OpRef, TensorType, bail, ensure, op_error};

use super::affine::Affine;
use super::spec::{Def, Element, Read, Statement};
use crate::MAX_ELEMENTS;

/// A statement, with every size and attribute known.
pub(super) struct Loop {
    pub(super) ranges: Vec<usize>,
    /// The statement's reads, whose expressions hold only indices and constants.
    pub(super) reads: Vec<Read>,
}

pub(super) fn infer(def: &Def, op: OpRef<'_>) -> Result<Vec<TensorType>, OpError> {
    if let outs @ [_, ..] = &outs(def, op)?[..] {
        return Ok(outs.to_vec());
    }
    let mut sizes = Sizes::new(def, op, false)?;
    for statement in &def.statements {
        sizes.infer_output(statement)?;
        sizes.bind_dims(statement.output)?;
    }
    let first = op.operands().tensors().first().map_or(ElementType::F32, |input| input.element());
    let variables = bind_elements(def, op.operands().tensors().iter().map(|input| input.element()))?;
    let result = |(output, shape): (&super::spec::Tensor, &Vec<i64>)| match &output.element {
        Element::Exact(element) => TensorType::new(shape.iter().copied(), *element),
        Element::Variable(name) => {
            TensorType::new(shape.iter().copied(), variables.get(&name[..]).copied().unwrap_or(first))
        }
    };
    Ok(def.outputs().iter().zip(&sizes.shapes[def.input_count..]).map(result).collect())
}

pub(super) fn verify(def: &Def, op: OpRef<'_>) -> Result<(), OpError> {
    let inputs = op.operands().tensors().iter().take(def.input_count);
    bind_elements(def, inputs.chain(op.results().tensors()).map(|tensor| tensor.element()))?;
    for ((output, start), result) in def.outputs().iter().zip(outs(def, op)?).zip(op.results().tensors()) {
        ensure!(
            (start.shape(), start.element()) == (result.shape(), result.element()),
            "needs {} for the initial value of '{}', but has {start}",
            result.ty(),
            output.name
        );
    }
    if op.has_dynamic_shape() { shapes(def, op, true).map(drop) } else { loops(def, op).map(drop) }
}

/// The types of the operands that follow the inputs: none, or the initial value of each output.
fn outs(def: &Def, op: OpRef<'_>) -> Result<Vec<TensorType>, OpError> {
    let outs: Vec<_> =
        op.operands().tensors().iter().skip(def.input_count).map(|it| it.ty().clone()).collect();
    let (given, inputs, all) = (op.operands().len(), def.input_count, def.tensors.len());
    ensure!(
        given == inputs || given == all,
        "takes {inputs} operands, or {all} with the results' initial values, but has {given}"
    );
    if let Some(reader) = def.statements.iter().find(|statement| statement.value.reads_output()) {
        let name = &def.tensors[reader.output].name;
        ensure!(
            given == all,
            "reads the initial value of '{name}', so it takes {all} operands, but has {given}"
        );
    }
    Ok(outs)
}

/// The loop of each statement, for an op with static shapes.
pub(super) fn loops(def: &Def, op: OpRef<'_>) -> Result<Vec<Loop>, OpError> {
    let sizes = Sizes::new(def, op, true)?;
    def.statements.iter().map(|statement| sizes.checked_loop(statement)).collect()
}

fn bind_elements(
    def: &Def,
    elements: impl Iterator<Item = ElementType>,
) -> Result<HashMap<&str, ElementType>, OpError> {
    let mut variables = HashMap::new();
    for (tensor, element) in def.tensors.iter().zip(elements) {
        let wanted = match &tensor.element {
            Element::Exact(wanted) => *wanted,
            Element::Variable(name) => *variables.entry(&name[..]).or_insert(element),
        };
        ensure!(element == wanted, "needs {wanted} elements in '{}', but has {element}", tensor.name);
    }
    Ok(variables)
}

/// The shapes of the operands, and of the results or else empty ones.
fn shapes(def: &Def, op: OpRef<'_>, with_results: bool) -> Result<Vec<Vec<i64>>, OpError> {
    let results = op.results().tensors().iter().filter(|_| with_results);
    let mut shapes: Vec<Vec<i64>> = op
        .operands()
        .tensors()
        .iter()
        .take(def.input_count)
        .chain(results)
        .map(|tensor| tensor.shape().into())
        .collect();
    for (tensor, shape) in def.tensors.iter().zip(&shapes) {
        ensure!(
            shape.len() == tensor.dims.len(),
            "needs rank {} for '{}', but has {}",
            tensor.dims.len(),
            tensor.name,
            shape.len()
        );
    }
    shapes.resize(def.tensors.len(), Vec::new());
    Ok(shapes)
}

struct Sizes<'a> {
    def: &'a Def,
    op: OpRef<'a>,
    shapes: Vec<Vec<i64>>,
    /// The size that each symbol names.
    symbols: Vec<Option<i64>>,
    /// What inputs' dimensions that are read through compound expressions make of each symbol.
    /// That binds nothing, but it is what the symbol means in an index.
    loose: Vec<Option<i64>>,
}

impl<'a> Sizes<'a> {
    fn new(def: &'a Def, op: OpRef<'a>, with_results: bool) -> Result<Self, OpError> {
        let unknown = vec![None; def.symbols.len()];
        let mut sizes = Self {
            def,
            op,
            shapes: shapes(def, op, with_results)?,
            symbols: unknown.clone(),
            loose: unknown,
        };
        // The second round solves and checks what needed a symbol of a later tensor.
        (0..def.input_count).chain(0..def.input_count).try_for_each(|tensor| sizes.bind_dims(tensor))?;
        sizes
            .loose
            .iter_mut()
            .zip(&sizes.symbols)
            .filter(|(_, bound)| bound.is_some())
            .for_each(|(loose, _)| *loose = None);
        (def.input_count..def.tensors.len()).try_for_each(|tensor| sizes.bind_dims(tensor))?;
        Ok(sizes)
    }

    fn bind_dims(&mut self, tensor: usize) -> Result<(), OpError> {
        let def = self.def;
        for (dim, (declared, size)) in
            def.tensors[tensor].dims.iter().zip(self.shapes[tensor].clone()).enumerate()
        {
            let mut reads = def.statements.iter().flat_map(|statement| &statement.reads);
            let is_loose = tensor < def.input_count
                && reads.any(|read| read.tensor == tensor && matches!(read.at[dim], Affine::Binary(..)));
            let known = self.resolved(declared, |symbol| self.symbols[symbol])?;
            match (known.as_const(), solve(&known, size, def.symbols.len())) {
                (Some(wanted), _) => {
                    ensure!(
                        is_loose || wanted == size,
                        "needs size {wanted} for dimension {dim} of '{}', but has {size}",
                        def.tensors[tensor].name
                    );
                }
                (None, Some((symbol, value))) if is_loose => {
                    self.loose[symbol] = self.loose[symbol].or(value)
                }
                (None, Some((symbol, Some(value)))) => self.symbols[symbol] = Some(value),
                (None, Some((symbol, None))) => bail!(
                    "has size {size} for dimension {dim} of '{}', which no {} gives",
                    def.tensors[tensor].name,
                    def.symbols[symbol]
                ),
                (None, None) => {}
            }
        }
        Ok(())
    }

    /// `expression` with the attributes' values, and those that `symbol` gives.
    fn resolved(
        &self,
        expression: &Affine,
        symbol: impl Fn(usize) -> Option<i64>,
    ) -> Result<Affine, OpError> {
        let attribute = |index: usize, position| {
            Some(self.def.attributes[index].value(self.op, position)?.to_i128() as i64)
        };
        let resolved = expression.substituted(&|leaf| match *leaf {
            Affine::Symbol(index) => symbol(index),
            Affine::Attribute(index, position) => attribute(index, position),
            _ => None,
        });
        let resolved = resolved.ok_or_else(|| {
            op_error!("has a size or an index that overflows, or whose divisor is not positive")
        })?;
        let is_short = |index: &usize| {
            resolved.any_leaf(&|leaf| matches!(leaf, Affine::Attribute(this, _) if this == index))
        };
        match (0..self.def.attributes.len()).find(is_short) {
            Some(index) => bail!("needs more elements in attribute '{}'", self.def.attributes[index].name),
            None => Ok(resolved),
        }
    }

    fn meaning(&self, symbol: usize) -> Option<i64> {
        self.loose[symbol].or(self.symbols[symbol])
    }

    fn reads(&self, statement: &Statement) -> Result<Vec<Read>, OpError> {
        let subscript = |at: &Affine| {
            let resolved = self.resolved(at, |symbol| self.meaning(symbol))?;
            ensure!(
                !resolved.any_leaf(&|leaf| matches!(leaf, Affine::Symbol(_))),
                "has an index with a size that its operands do not give"
            );
            Ok(resolved)
        };
        statement
            .reads
            .iter()
            .map(|read| {
                Ok(Read {
                    tensor: read.tensor,
                    at: read.at.iter().map(subscript).collect::<Result<_, OpError>>()?,
                })
            })
            .collect()
    }

    /// The size of the dimensions in which each index stands alone, the output's too once it has a shape,
    /// or else of its window.
    fn ranges(&self, statement: &Statement) -> Result<Vec<Option<usize>>, OpError> {
        let read_dims = statement.reads.iter().flat_map(|read| read.at.iter().zip(&self.shapes[read.tensor]));
        let alone = read_dims
            .filter_map(|(at, size)| if let Affine::Index(index) = *at { Some((index, size)) } else { None });
        let mut ranges = vec![None; statement.indices.len()];
        let windows = statement.windows.iter().map(|it| (it.index, &self.shapes[it.tensor][it.dim]));
        for (index, &size) in alone.chain(windows).chain(self.shapes[statement.output].iter().enumerate()) {
            let range = *ranges[index].get_or_insert(size as usize);
            ensure!(
                range == size as usize,
                "has dimensions of sizes {range} and {size} for the index '{}'",
                statement.indices[index]
            );
        }
        Ok(ranges)
    }

    /// The tensor and dimension of a read that leaves its bounds.
    fn stray_read(&self, reads: &[Read], ranges: &[usize]) -> Option<(usize, usize)> {
        let mut reads = reads.iter().filter(|_| !ranges.contains(&0));
        reads.find_map(|read| {
            Some((
                read.tensor,
                read.at
                    .iter()
                    .zip(&self.shapes[read.tensor])
                    .position(|(at, &size)| !at.stays_below(size, ranges))?,
            ))
        })
    }

    fn checked_loop(&self, statement: &Statement) -> Result<Loop, OpError> {
        let (ranges, reads) =
            (self.ranges(statement)?.into_iter().flatten().collect::<Vec<_>>(), self.reads(statement)?);
        match self.stray_read(&reads, &ranges) {
            Some((tensor, dim)) => bail!(
                "reads dimension {dim} of '{}' out of bounds: its size is {}",
                self.def.tensors[tensor].name,
                self.shapes[tensor][dim]
            ),
            None => Ok(Loop { ranges, reads }),
        }
    }

    fn infer_output(&mut self, statement: &Statement) -> Result<(), OpError> {
        let (output, reads) = (&self.def.tensors[statement.output], self.reads(statement)?);
        let mut ranges = self.ranges(statement)?;
        for (range, declared) in ranges.iter_mut().zip(&output.dims) {
            let named = self.resolved(declared, |symbol| self.symbols[symbol])?.as_const();
            ensure!(named.is_none_or(|size| size >= 0), "gives '{}' a negative size", output.name);
            *range = range.or(named.map(|size| size as usize));
        }
        for (dim, declared) in output.dims.iter().enumerate() {
            if ranges[dim].is_some() {
                continue;
            }
            let mut trial: Vec<_> = ranges.iter().map(|range| range.unwrap_or(1).max(1)).collect();
            let largest = largest_size(|size| {
                trial[dim] = size;
                self.stray_read(&reads, &trial).is_none()
            });
            let spelled = self
                .resolved(declared, |symbol| self.meaning(symbol))?
                .as_const()
                .and_then(|size| usize::try_from(size).ok());
            let size = match (largest, spelled) {
                (Some(largest), Some(spelled)) if matches!(declared, Affine::Binary(..)) => {
                    Some(largest.min(spelled))
                }
                _ => largest.or(spelled),
            };
            ranges[dim] = Some(size.ok_or_else(|| {
                op_error!("needs an explicit type for '{}': nothing bounds dimension {dim}", output.name)
            })?);
        }
        self.shapes[statement.output] =
            ranges[..output.dims.len()].iter().flatten().map(|&size| size as i64).collect();
        Ok(())
    }
}

/// If `expression` is linear in its only symbol: that symbol, and the value that makes it `size`, if one does.
fn solve(expression: &Affine, size: i64, symbols: usize) -> Option<(usize, Option<i64>)> {
    let symbol = (0..symbols).find(|&symbol| expression.any_leaf(&|leaf| *leaf == Affine::Symbol(symbol)))?;
    let at = |value| {
        expression.substituted(&|leaf| (*leaf == Affine::Symbol(symbol)).then_some(value))?.as_const()
    };
    let (constant, next) = (at(0)?, at(1)?);
    let factor = next
        .checked_sub(constant)
        .filter(|&factor| !expression.has_division() && at(2) == next.checked_add(factor))?;
    let value = size.checked_sub(constant)?.checked_div(factor)?;
    Some((symbol, (value >= 0 && at(value) == Some(size)).then_some(value)))
}

/// The largest size that `fits`, given that all smaller ones do; `None` if there is no end to them.
fn largest_size(mut fits: impl FnMut(usize) -> bool) -> Option<usize> {
    let (mut low, mut high) = (0, Some(MAX_ELEMENTS).filter(|&size| !fits(size))?);
    while high - low > 1 {
        let middle = low.midpoint(high);
        if fits(middle) { low = middle } else { high = middle }
    }
    Some(low)
}

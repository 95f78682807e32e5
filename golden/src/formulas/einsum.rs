//! Sums of products in Einstein's notation, such as `ab,bc->ac`.

use super::matmul::Contraction;
use crate::{DType, Expr};

/// A tensor with a letter for each dimension.
struct Labelled<'g> {
    x: Expr<'g>,
    labels: Vec<char>,
}

/// What `equation` makes of one or two operands, in a type that holds `dtype`.
pub(crate) fn einsum<'g>(equation: &str, operands: &[Expr<'g>], dtype: DType) -> Result<Expr<'g>, String> {
    let misfit = || format!("the equation {equation:?} does not fit its operands");
    let letters = |text: &str| text.chars().filter(|letter| !letter.is_whitespace()).collect::<Vec<_>>();
    let (inputs, output) = equation.split_once("->").ok_or_else(misfit)?;
    let (inputs, output): (Vec<_>, _) = (inputs.split(',').map(letters).collect(), letters(output));
    if inputs.len() != operands.len()
        || inputs.iter().zip(operands).any(|(labels, x)| labels.len() != x.rank())
    {
        return Err(misfit());
    }
    let sizes: Vec<_> = inputs.iter().flatten().zip(operands.iter().flat_map(|x| x.shape())).collect();
    let is_consistent =
        sizes.iter().all(|a| a.0.is_alphabetic() && sizes.iter().all(|b| a.0 != b.0 || a.1 == b.1));
    if !is_consistent
        || distinct(&output) != output
        || output.iter().any(|label| !inputs.concat().contains(label))
    {
        return Err(misfit());
    }
    let prepared = |side: usize| {
        let is_needed =
            |label| output.contains(&label) || inputs.get(1 - side).is_some_and(|it| it.contains(&label));
        Labelled::diagonal(operands[side].promoted_for(dtype), &inputs[side]).summed_unless(is_needed)
    };
    let result = if operands.len() == 1 { prepared(0) } else { prepared(0).times(prepared(1), &output) };
    Ok(result.x.permute(&result.dims(&output)))
}

fn distinct(labels: &[char]) -> Vec<char> {
    (0..labels.len()).filter(|&at| !labels[..at].contains(&labels[at])).map(|at| labels[at]).collect()
}

impl<'g> Labelled<'g> {
    /// Dimensions that share a label are read together.
    fn diagonal(x: Expr<'g>, given: &[char]) -> Self {
        let (whole, labels) = (Self { x, labels: given.to_vec() }, distinct(given));
        if labels.len() == given.len() {
            return whole;
        }
        let shape: Vec<_> = whole.dims(&labels).into_iter().map(|dim| x.dim(dim)).collect();
        let line = |own: &char| (0, labels.iter().map(|label| i64::from(label == own)).collect());
        Self { x: x.strided(&shape, &given.iter().map(line).collect::<Vec<_>>()), labels }
    }

    fn summed_unless(self, is_needed: impl Fn(char) -> bool) -> Self {
        let (labels, summed): (Vec<_>, Vec<_>) = self.labels.iter().partition(|&&label| is_needed(label));
        let shape: Vec<_> = self.dims(&labels).into_iter().map(|dim| self.x.dim(dim)).collect();
        Self { x: self.x.sum(&self.dims(&summed)).reshape(&shape), labels }
    }

    fn times(self, other: Self, output: &[char]) -> Self {
        let (shared, own): (Vec<_>, Vec<_>) =
            self.labels.iter().partition(|label| other.labels.contains(label));
        let (batch, summed): (Vec<_>, Vec<_>) = shared.iter().partition(|label| output.contains(label));
        let dims = |labels: &[char]| [self.dims(labels), other.dims(labels)];
        let contraction = Contraction { batch: dims(&batch), summed: dims(&summed) };
        let x = contraction.apply([self.x, other.x], self.x.scalar().promote(other.x.scalar()).dtype());
        let theirs = other.labels.iter().copied().filter(|label| !shared.contains(label));
        Self { x, labels: batch.into_iter().chain(own).chain(theirs).collect() }
    }

    fn dims(&self, labels: &[char]) -> Vec<usize> {
        labels.iter().filter_map(|label| self.labels.iter().position(|own| own == label)).collect()
    }
}

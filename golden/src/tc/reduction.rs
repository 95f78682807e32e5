//! Tells which reduction a call is. Linalg runs the call once for each position, on the output's value so far.

use super::spec::{Reduction, Term};
use crate::kernel::Combiner;

/// The functions that can reduce, by their TTIR names.
pub(super) const REDUCERS: [&str; 6] = ["add", "subtract", "multiply", "maximum", "minimum", "where"];

/// The reduction that one of the [`REDUCERS`] makes of `arguments`, and the term that it runs over.
pub(super) fn classify(function: &str, mut arguments: Vec<Term>) -> Result<(Reduction, Term), &'static str> {
    let combined = match function {
        "add" => Reduction::Combine(Combiner::Sum),
        "multiply" => Reduction::Combine(Combiner::Product),
        "maximum" => Reduction::Combine(Combiner::Max),
        "minimum" => Reduction::Combine(Combiner::Min),
        "subtract" => Reduction::Subtract,
        _ => return selection(arguments).ok_or(SELECTION),
    };
    let (reduction, at) = match &arguments[..] {
        [_] => (combined, 0),
        [Term::Output, _] => (combined, 1),
        [_, Term::Output] if function == "subtract" => (Reduction::Alternate, 0),
        [_, Term::Output] => (combined, 0),
        _ => return Err(ARGUMENTS),
    };
    Some((reduction, arguments.swap_remove(at))).filter(|(_, term)| !term.reads_output()).ok_or(ARGUMENTS)
}

const ARGUMENTS: &str =
    "a reduction takes one term that does not read the output, and may take the output beside it";
const SELECTION: &str = "a selection reduces only as where<k>(gt(x, Y(i)), x, Y(i)), or with lt for gt";

/// Reads `where(gt(x, output), x, output)`, and the same with `lt`.
fn selection(arguments: Vec<Term>) -> Option<(Reduction, Term)> {
    let [Term::Call(comparison, sides), chosen, Term::Output] = <[Term; 3]>::try_from(arguments).ok()? else {
        return None;
    };
    let combiner = match (&*comparison.name, &sides[..]) {
        ("gt", [x, Term::Output]) | ("lt", [Term::Output, x]) if *x == chosen => Combiner::Max,
        ("lt", [x, Term::Output]) | ("gt", [Term::Output, x]) if *x == chosen => Combiner::Min,
        _ => return None,
    };
    (!chosen.reads_output()).then_some((Reduction::Select(combiner), chosen))
}

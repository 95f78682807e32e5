//! Reads the statements of a `def`.

use ttir_ir::Registry;

use super::affine::Affine;
use super::reduction::{REDUCERS, classify};
use super::scanner::{Parsed, Place, Scanner};
use super::signature::{PARENTHESES, attribute_element, intern};
use super::spec::{Def, Function, Read, Reduction, Statement, Term, Window};
use crate::{MAX_RANK, Number, SEMANTICS};

/// The most tensor reads in one statement.
const MAX_READS: usize = 256;

/// The most operands of an elementwise op.
const MAX_ARGUMENTS: usize = 8;

pub(super) fn read(scanner: &mut Scanner<'_>, def: &mut Def, registry: &Registry) -> Parsed<()> {
    scanner.expect("{")?;
    while !scanner.sees("}") {
        let (output, read_count, indices, listed, places, reads) = Default::default();
        let statement = Reader { def, registry, output, indices, listed, places, reads, read_count }
            .statement(scanner)?;
        def.statements.push(statement);
    }
    match (def.input_count..def.tensors.len()).find(|&output| !is_computed(def, output)) {
        Some(output) => Err(scanner.error_at(
            scanner.place(),
            format_args!("the output '{}' has no statement", def.tensors[output].name),
        )),
        None => scanner.expect("}"),
    }
}

fn is_computed(def: &Def, tensor: usize) -> bool {
    tensor < def.input_count || def.statements.iter().any(|statement| statement.output == tensor)
}

/// The TTIR op that a function's name stands for. LLVM spelled its functions in two ways.
fn op_name(function: &str) -> &str {
    match function {
        "std_addf" | "std_addi" | "AddFOp" | "AddIOp" => "add",
        "std_subf" | "std_subi" | "SubFOp" | "SubIOp" => "subtract",
        "std_mulf" | "std_muli" | "MulFOp" | "MulIOp" => "multiply",
        "std_divf" | "DivFOp" => "div",
        "std_select" | "SelectOp" => "where",
        "std_cmpf_ogt" | "std_cmpi_sgt" | "CmpFOpOGT" | "CmpIOpSGT" => "gt",
        "std_cmpf_olt" | "std_cmpi_slt" | "CmpFOpOLT" | "CmpIOpSLT" => "lt",
        other => other,
    }
}

struct Reader<'d> {
    def: &'d Def,
    registry: &'d Registry,
    output: usize,
    indices: Vec<String>,
    /// The indices in the reduction's `<...>`.
    listed: Vec<usize>,
    /// Where each index first appears.
    places: Vec<Place>,
    reads: Vec<Read>,
    /// The reads that the text has, equal ones too.
    read_count: usize,
}

impl Reader<'_> {
    fn statement(mut self, scanner: &mut Scanner<'_>) -> Parsed<Statement> {
        let rank = self.left_side(scanner)?;
        scanner.expect("=")?;
        let mut ahead = scanner.clone();
        let (reduction, value) = match ahead.name("a term").is_ok() && ahead.sees("<") {
            true => self.reduction(scanner, rank).map(|(reduction, value)| (Some(reduction), value))?,
            false => (None, self.term(scanner)?),
        };
        scanner.expect(";")?;
        let mut windows = Vec::new();
        for (index, (name, &place)) in self.indices.iter().zip(&self.places).enumerate().skip(rank) {
            if reduction.is_none() {
                let need = format!("it needs a reduction such as add<{name}>(...)");
                return Err(
                    scanner.error_at(place, format_args!("the index '{name}' is not on the left, so {need}"))
                );
            }
            if !self.reads.iter().any(|read| read.at.contains(&Affine::Index(index))) {
                windows.push(self.window(index).map_err(|why| {
                    scanner.error_at(place, format_args!("the index '{name}' has no range: {why}"))
                })?);
            }
        }
        Ok(Statement {
            output: self.output,
            indices: self.indices,
            reduction,
            windows,
            reads: self.reads,
            value,
        })
    }

    /// An input that is there for its shape alone has one dimension for each index in `<...>`, in that order.
    fn window(&self, index: usize) -> Result<Window, &'static str> {
        let mut positions = self.reads.iter().flat_map(|read| &read.at);
        if !positions.any(|at| at.any_leaf(&|leaf| *leaf == Affine::Index(index))) {
            return Err("no tensor is read at it");
        }
        let is_window = |&tensor: &usize| {
            self.def.tensors[tensor].dims.len() == self.listed.len()
                && self.reads.iter().all(|read| read.tensor != tensor)
        };
        let windows: Vec<_> = (0..self.def.input_count).filter(is_window).collect();
        match (&windows[..], self.listed.iter().position(|&listed| listed == index)) {
            (&[tensor], Some(dim)) => Ok(Window { index, tensor, dim }),
            (&[_, _, ..], Some(_)) => Err("several unread operands could be its window"),
            _ => Err("it stands alone in no dimension, and no unread operand has the shape of <...>"),
        }
    }

    /// Reads `Output(i, j)`, and gives its rank.
    fn left_side(&mut self, scanner: &mut Scanner<'_>) -> Parsed<usize> {
        let (name, place) = scanner.name("an output or '}'")?;
        self.output = match self.def.tensor(name) {
            Some(output) if !is_computed(self.def, output) => output,
            Some(output) if output >= self.def.input_count => {
                return Err(scanner.error_at(place, format_args!("the output '{name}' has two statements")));
            }
            _ => return Err(scanner.error_at(place, format_args!("'{name}' is not an output"))),
        };
        let indices = scanner.list(PARENTHESES, MAX_RANK, |scanner| {
            let (index, place) = scanner.name("an index")?;
            match self.indices.iter().any(|known| known == index) || self.def.attribute(index).is_some() {
                true => Err(scanner.error_at(
                    place,
                    format_args!("the name '{index}' is taken, so it cannot be this index"),
                )),
                false => self.index(scanner, index, place),
            }
        })?;
        self.check_rank(self.output, indices.len()).map_err(|why| scanner.error_at(place, why))
    }

    fn index(&mut self, scanner: &Scanner<'_>, name: &str, place: Place) -> Parsed<usize> {
        let index = intern(&mut self.indices, name);
        self.places.resize(self.indices.len(), place);
        (index < MAX_RANK).then_some(index).ok_or_else(|| {
            scanner.error_at(place, format_args!("a statement may have {MAX_RANK} indices at most"))
        })
    }

    fn check_rank(&self, tensor: usize, given: usize) -> Result<usize, String> {
        let (name, rank) = (&self.def.tensors[tensor].name, self.def.tensors[tensor].dims.len());
        if given == rank {
            Ok(rank)
        } else {
            Err(format!("the tensor '{name}' has rank {rank}, but is given {given} indices"))
        }
    }

    /// Reads `f<k>(x)`, or such a call with the output among its arguments.
    fn reduction(&mut self, scanner: &mut Scanner<'_>, rank: usize) -> Parsed<(Reduction, Term)> {
        let (name, place) = scanner.name("a function")?;
        if !REDUCERS.contains(&op_name(name)) {
            let reducers = REDUCERS.join(", ");
            return Err(scanner.error_at(place, format_args!("'{name}' cannot reduce: only {reducers} can")));
        }
        self.listed = scanner.list(["<", ">"], MAX_RANK, |scanner| {
            let (name, place) = scanner.name("an index")?;
            match self.index(scanner, name, place)? {
                index if index < rank => Err(scanner.error_at(
                    place,
                    format_args!("the index '{name}' is on the left, so it cannot be reduced"),
                )),
                index => Ok(index),
            }
        })?;
        let arguments = scanner.list(PARENTHESES, MAX_ARGUMENTS, |scanner| self.term(scanner))?;
        classify(op_name(name), arguments).map_err(|why| scanner.error_at(place, why))
    }

    fn term(&mut self, scanner: &mut Scanner<'_>) -> Parsed<Term> {
        let place = scanner.place();
        if let Some(text) = scanner.number() {
            let number = text.parse().map(Number::I64).or_else(|_| text.parse().map(Number::F64));
            return number
                .map(Term::Literal)
                .map_err(|_| scanner.error_at(place, format_args!("'{text:.40}' is not a number")));
        }
        let (name, _) = scanner.name("a term")?;
        scanner.descend()?;
        let term = match (self.def.tensor(name), self.def.attribute(name)) {
            _ if scanner.sees("<") => Err(format!("the reduction '{name}' must be the outermost call")),
            (Some(tensor), _) if scanner.sees("(") => {
                self.subscripts(scanner).map(|at| self.read(tensor, at))?
            }
            _ if scanner.sees("(") => match self.function(name) {
                Ok((function, arity)) => call(
                    name,
                    function,
                    arity,
                    scanner.list(PARENTHESES, MAX_ARGUMENTS, |scanner| self.term(scanner))?,
                ),
                Err(why) => Err(why),
            },
            (_, Some(attribute)) => {
                self.def.attributes[attribute].check_value().map(|()| Term::Attribute(attribute))
            }
            (Some(_), None) => Err(format!("the tensor '{name}' needs its indices, in parentheses")),
            (None, None) => Err(format!("there is no attribute '{name}'")),
        };
        scanner.depth -= 1;
        term.map_err(|why| scanner.error_at(place, why))
    }

    fn subscripts(&mut self, scanner: &mut Scanner<'_>) -> Parsed<Vec<Affine>> {
        scanner.list(PARENTHESES, MAX_RANK, |scanner| {
            Affine::read(scanner, &mut |scanner, name, place| {
                let symbol = self
                    .def
                    .symbols
                    .iter()
                    .position(|symbol| symbol == name)
                    .filter(|_| self.indices.iter().all(|index| index != name));
                match attribute_element(scanner, self.def, name, place)?.or(symbol.map(Affine::Symbol)) {
                    Some(known) => Ok(known),
                    None => self.index(scanner, name, place).map(Affine::Index),
                }
            })
        })
    }

    fn read(&mut self, tensor: usize, at: Vec<Affine>) -> Result<Term, String> {
        let (rank, name) = (self.check_rank(tensor, at.len())?, &self.def.tensors[tensor].name);
        self.read_count += usize::from(tensor != self.output);
        if self.read_count > MAX_READS {
            return Err(format!("a statement may read tensors {MAX_READS} times at most"));
        }
        if tensor == self.output {
            let is_own = at.into_iter().eq((0..rank).map(Affine::Index));
            let elsewhere =
                || format!("the output '{name}' can be read only at the indices of the left side");
            return is_own.then_some(Term::Output).ok_or_else(elsewhere);
        }
        if !is_computed(self.def, tensor) {
            return Err(format!("the output '{name}' is read before it is computed"));
        }
        let read = Read { tensor, at };
        let known = self.reads.iter().position(|known| *known == read);
        Ok(Term::Read(known.unwrap_or_else(|| {
            self.reads.push(read);
            self.reads.len() - 1
        })))
    }

    /// The function called `name` and its number of arguments. `std_sexti32` has no formula.
    fn function(&self, name: &str) -> Result<(Option<Function>, usize), String> {
        if matches!(name, "std_sexti32" | "SignExtendIOp32") {
            return Ok((None, 1));
        }
        let op = self
            .registry
            .get(&format!("ttir.{}", op_name(name)))
            .ok_or_else(|| format!("there is no tensor or function '{name}'"))?;
        let formula = self
            .registry
            .get_attr(&op, &SEMANTICS)
            .ok()
            .flatten()
            .and_then(|semantics| semantics.scalar_formula);
        let formula = formula.filter(|_| op.attributes.is_empty());
        let formula =
            formula.ok_or_else(|| format!("'{name}' is not an elementwise op without attributes"))?;
        Ok((Some(Function { name: op_name(name).into(), formula }), op.operands.len()))
    }
}

fn call(
    name: &str,
    function: Option<Function>,
    arity: usize,
    mut arguments: Vec<Term>,
) -> Result<Term, String> {
    match function {
        _ if arguments.len() != arity => {
            Err(format!("'{name}' takes {arity} arguments, not {}", arguments.len()))
        }
        Some(function) => Ok(Term::Call(function, arguments)),
        None => Ok(Term::SignExtend(Box::new(arguments.remove(0)))),
    }
}

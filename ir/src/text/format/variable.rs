//! The variables of a format string, with the directives that wrap one.

use super::compile::{Compiled, Compiler, require};
use super::{ALL, Part, Style, Variable};
use crate::{Count, Spelling};

impl Compiler<'_> {
    pub(super) fn all_parameters(&mut self) -> Compiled<Vec<Variable>> {
        require(!self.scope.is_op, "an op has no params")?;
        self.scope.variables.iter().map(|&(_, variable)| self.bind(variable)).collect()
    }

    pub(super) fn bound_variable(&mut self) -> Compiled<Variable> {
        self.variable().and_then(|variable| self.bind(variable))
    }

    pub(super) fn bound_types(&mut self) -> Compiled<Variable> {
        self.types().and_then(|variable| self.bind(variable))
    }

    fn bind(&mut self, variable: Variable) -> Compiled<Variable> {
        require(!self.is_bound(variable), &format!("'{}' is given twice", self.name(variable)))?;
        self.bound.push(variable);
        Ok(variable)
    }

    pub(super) fn is_bound(&self, variable: Variable) -> bool {
        self.bound
            .iter()
            .any(|it| it.covers(variable.part, variable.index) || variable.covers(it.part, it.index))
    }

    /// A name, with any directives around it.
    pub(super) fn variable(&mut self) -> Compiled<Variable> {
        let word = self.peek_word();
        let style = match word {
            "type" if self.eat(word) => return self.parenthesized(Self::types),
            "qualified" => Style::Qualified,
            "stripped" => Style::Stripped,
            "bare" => Style::Bare,
            "with-arguments" => Style::WithArguments,
            _ => {
                let variable = self.named()?;
                require(variable.part != Part::ResultTypes, "a result can only stand in type(..)")?;
                return Ok(variable);
            }
        };
        self.eat(word);
        let variable = self.parenthesized(Self::variable)?;
        let fits = match style {
            Style::WithArguments => variable.part == Part::Regions,
            Style::Qualified => matches!(variable.part, Part::Attr | Part::OperandTypes | Part::ResultTypes),
            _ => variable.part != Part::Operands && variable.spelling.definition().is_some(),
        };
        require(fits, &format!("{word} does not apply to '{}'", self.name(variable)))?;
        Ok(Variable { style, ..variable })
    }

    /// The name of operands or results, as their types.
    fn types(&mut self) -> Compiled<Variable> {
        match self.named()? {
            variable @ Variable { part: Part::Operands, .. } => {
                Ok(Variable { part: Part::OperandTypes, ..variable })
            }
            variable @ Variable { part: Part::ResultTypes, .. } => Ok(variable),
            _ => Err("only operands and results have types".to_owned()),
        }
    }

    fn named(&mut self) -> Compiled<Variable> {
        let (has_dollar, word) = (self.eat("$"), self.word());
        let part = match word {
            _ if has_dollar => {
                let found = self.scope.variables.iter().find(|(name, _)| *name == word);
                return found.map(|found| found.1).ok_or_else(|| format!("nothing is called '{word}'"));
            }
            "operands" if self.scope.is_op => Part::Operands,
            "results" if self.scope.is_op => Part::ResultTypes,
            "regions" if self.scope.is_op => Part::Regions,
            "successors" if self.scope.is_op => Part::Successors,
            "" => return Err("expected a variable".to_owned()),
            _ => return Err(format!("'{word}' is not a directive here")),
        };
        Ok(Variable::new(part, ALL, Count::Variadic, Spelling::Attribute))
    }

    pub(super) fn name(&self, variable: Variable) -> &str {
        let part = if variable.part == Part::OperandTypes { Part::Operands } else { variable.part };
        let found = self.scope.variables.iter().find(|(_, it)| it.covers(part, variable.index));
        found.map_or("the whole list", |found| found.0)
    }
}

//! Sizes and index expressions.

use std::ops::RangeInclusive;

use super::scanner::{Parsed, Place, Scanner};
use crate::kernel::unravel;
use crate::lazy::count;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Affine {
    Const(i64),
    /// One of a statement's indices.
    Index(usize),
    Symbol(usize),
    /// An attribute, and the row-major position of one of its elements.
    Attribute(usize, usize),
    Binary(Operator, Box<[Affine; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operator {
    Add,
    Sub,
    Mul,
    FloorDiv,
    CeilDiv,
    Mod,
}

/// By precedence, lowest first.
const OPERATORS: [&[(&str, Operator)]; 2] = {
    use Operator::*;
    [&[("+", Add), ("-", Sub)], &[("*", Mul), ("floordiv", FloorDiv), ("ceildiv", CeilDiv), ("mod", Mod)]]
};

/// Gives the meaning of a name that has just been read.
pub(super) type Resolve<'r, 't> = dyn FnMut(&mut Scanner<'t>, &'t str, Place) -> Parsed<Affine> + 'r;

impl Operator {
    /// `None` on overflow, or if a divisor is not positive.
    fn apply(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Sub => a.checked_sub(b),
            Self::Mul => a.checked_mul(b),
            _ if b <= 0 => None,
            Self::FloorDiv => Some(a.div_euclid(b)),
            Self::CeilDiv => Some(a.checked_add(b - 1)?.div_euclid(b)),
            Self::Mod => Some(a.rem_euclid(b)),
        }
    }
}

impl Affine {
    pub(super) fn read<'t>(scanner: &mut Scanner<'t>, resolve: &mut Resolve<'_, 't>) -> Parsed<Self> {
        let depth = scanner.depth;
        Self::read_level(scanner, resolve, 0).inspect(|_| scanner.depth = depth)
    }

    fn read_level<'t>(
        scanner: &mut Scanner<'t>,
        resolve: &mut Resolve<'_, 't>,
        level: usize,
    ) -> Parsed<Self> {
        let Some(operators) = OPERATORS.get(level) else { return Self::read_atom(scanner, resolve) };
        let place = scanner.place();
        let mut left = Self::read_level(scanner, resolve, level + 1)?;
        while let Some(&(word, operator)) = operators.iter().find(|(word, _)| scanner.eat(word)) {
            // This level lasts to the end of the whole expression, which bounds its size too.
            scanner.descend()?;
            let right = Self::read_level(scanner, resolve, level + 1)?;
            if level > 0 && right.has_index() && (operator != Operator::Mul || left.has_index()) {
                return Err(scanner
                    .error_at(place, format_args!("an index on the right of this '{word}' is not affine")));
            }
            left = Self::Binary(operator, Box::new([left, right]));
        }
        Ok(left)
    }

    fn read_atom<'t>(scanner: &mut Scanner<'t>, resolve: &mut Resolve<'_, 't>) -> Parsed<Self> {
        scanner.descend()?;
        let atom = if scanner.eat("(") {
            Self::read_level(scanner, resolve, 0).and_then(|inner| scanner.expect(")").map(|()| inner))?
        } else if scanner.eat("-") {
            Self::Binary(Operator::Sub, Box::new([Self::Const(0), Self::read_atom(scanner, resolve)?]))
        } else if let Some(value) = scanner.integer()? {
            Self::Const(value)
        } else {
            let (name, place) = scanner.name("an index, a size or an integer")?;
            resolve(scanner, name, place)?
        };
        scanner.depth -= 1;
        Ok(atom)
    }

    pub(super) fn any_leaf(&self, test: &impl Fn(&Self) -> bool) -> bool {
        match self {
            Self::Binary(_, operands) => operands.iter().any(|operand| operand.any_leaf(test)),
            leaf => test(leaf),
        }
    }

    fn has_index(&self) -> bool {
        self.any_leaf(&|leaf| matches!(leaf, Self::Index(_)))
    }

    /// With the leaves replaced for which `value` has one, and constants folded.
    /// `None` if that overflows, or a divisor is not positive.
    pub(super) fn substituted(&self, value: &impl Fn(&Self) -> Option<i64>) -> Option<Self> {
        let Self::Binary(operator, operands) = self else {
            return Some(value(self).map_or_else(|| self.clone(), Self::Const));
        };
        match [operands[0].substituted(value)?, operands[1].substituted(value)?] {
            [Self::Const(a), Self::Const(b)] => operator.apply(a, b).map(Self::Const),
            [_, Self::Const(b)] if operator.apply(0, b).is_none() => None,
            operands => Some(Self::Binary(*operator, Box::new(operands))),
        }
    }

    pub(super) fn as_const(&self) -> Option<i64> {
        let Self::Const(value) = *self else { return None };
        Some(value)
    }

    /// The constant term and the factor of each of `count` indices, if nothing else is left and none is divided.
    pub(super) fn linear(&self, count: usize) -> Option<(i64, Vec<i64>)> {
        let term = |index| -> Option<i64> {
            let unit = |leaf: &Self| {
                if let Self::Index(this) = *leaf { Some(i64::from(Some(this) == index)) } else { None }
            };
            self.substituted(&unit)?.as_const()
        };
        let constant = term(None).filter(|_| !self.has_division())?;
        Some((
            constant,
            (0..count).map(|index| term(Some(index))?.checked_sub(constant)).collect::<Option<_>>()?,
        ))
    }

    pub(super) fn has_division(&self) -> bool {
        let Self::Binary(operator, operands) = self else { return false };
        !matches!(operator, Operator::Add | Operator::Sub | Operator::Mul)
            || operands.iter().any(Self::has_division)
    }

    /// Whether every value lies in `0..size`, where index `i` is below `ranges[i]`, which is not 0.
    /// An expression with a division over very many positions may be refused although it stays inside.
    pub(super) fn stays_below(&self, size: i64, ranges: &[usize]) -> bool {
        const MOST_TRIED: usize = 1 << 16;
        if self.interval(ranges).is_some_and(|values| *values.start() >= 0 && *values.end() < size) {
            return true;
        }
        let is_used = |index| self.any_leaf(&|leaf| *leaf == Self::Index(index));
        let used: Vec<_> =
            ranges.iter().enumerate().map(|(index, &range)| if is_used(index) { range } else { 1 }).collect();
        let is_inside = |position: &[usize]| {
            let value = self.substituted(&|leaf| {
                if let Self::Index(index) = *leaf { Some(position[index] as i64) } else { None }
            });
            value.and_then(|value| value.as_const()).is_some_and(|value| (0..size).contains(&value))
        };
        self.has_division()
            && count(&used) <= MOST_TRIED
            && (0..count(&used)).rev().all(|index| is_inside(&unravel(index, &used)))
    }

    /// An interval that holds every value. It is the smallest one for a linear expression.
    fn interval(&self, ranges: &[usize]) -> Option<RangeInclusive<i64>> {
        if let Some((constant, factors)) = self.linear(ranges.len()) {
            return factors.iter().zip(ranges).try_fold(constant..=constant, |sum, (factor, &range)| {
                let reach = factor.checked_mul(range as i64 - 1)?;
                Some(sum.start().checked_add(reach.min(0))?..=sum.end().checked_add(reach.max(0))?)
            });
        }
        let Self::Binary(operator, operands) = self else { return None };
        let [a, b] =
            [operands[0].interval(ranges)?, operands[1].interval(ranges)?].map(RangeInclusive::into_inner);
        if *operator == Operator::Mod
            && Operator::FloorDiv.apply(a.0, b.0)? != Operator::FloorDiv.apply(a.1, b.0)?
        {
            return Some(0..=b.0 - 1);
        }
        let corners = [
            operator.apply(a.0, b.0)?,
            operator.apply(a.0, b.1)?,
            operator.apply(a.1, b.0)?,
            operator.apply(a.1, b.1)?,
        ];
        Some(corners.into_iter().min()?..=corners.into_iter().max()?)
    }
}

//! Printing an op by its format.

use smallvec::SmallVec;

use super::format::{FormatPrinter, print_spelled, print_type};
use crate::text::format::{Element, Part, Style, Variable};
use crate::text::structs::{Form, OpPrinter};
use crate::{Attr, Traits, Values};

/// What a [directive](crate::OpDeclaration::directive) does with its arguments.
impl<'p> OpPrinter<'p> {
    /// The attribute that `variable` stands for, if the op has it.
    pub fn attr_of(&self, variable: Variable) -> Option<Attr> {
        variable.attr_in(self.op)
    }

    /// The operands that `variable` stands for, or the operands or results whose `type(..)` it is.
    pub fn values_of(&self, variable: Variable) -> Values<'p> {
        variable.values_in(self.op)
    }

    /// Whether the op has something for `variable`, other than a default.
    pub fn is_present(&self, variable: Variable) -> bool {
        variable.is_present_in(self.op)
    }

    fn items(&mut self, variable: Variable) -> &mut Self {
        let (op, cx) = (self.op, self.op.context());
        match variable.part {
            Part::Attr => self.list(variable.attr_in(op), |this, attr| {
                print_spelled(cx, this.sink, attr, variable.spelling, variable.style);
                this
            }),
            Part::Operands => self.values(variable.values_in(op)),
            Part::OperandTypes | Part::ResultTypes => {
                self.list(variable.values_in(op).type_ids(), |this, ty| {
                    print_type(cx, this.sink, ty, variable);
                    this
                })
            }
            Part::Successors => self.list(variable.positions(op.successors().len()), Self::successor),
            Part::Regions => self.list(variable.positions(op.regions().len()), |this, index| {
                this.region_item(index, variable)
            }),
        }
    }

    fn region_item(&mut self, index: usize, variable: Variable) -> &mut Self {
        let entry = self.op.regions().nth(index).and_then(|region| region.entry());
        if variable.style == Style::WithArguments {
            let arguments = entry.into_iter().flat_map(|entry| entry.arguments());
            self.text("(")
                .list(arguments, |this, argument| this.argument(argument, Attr::EMPTY_DICT))
                .text(") ");
            return self.region(index);
        }
        // The parser supplies the block of an op that has just one.
        let is_implied =
            self.op.has(Traits::SINGLE_BLOCK) && entry.is_some_and(|it| it.arguments().is_empty());
        if is_implied { self.region(index) } else { self.labelled_region(index) }
    }
}

impl FormatPrinter for OpPrinter<'_> {
    fn literal(&mut self, text: &str) {
        self.text(text);
    }

    fn has(&self, variable: Variable) -> bool {
        self.is_present(variable)
    }

    fn leaf(&mut self, element: &Element) {
        let op = self.op;
        match (element, self.form) {
            (Element::Variable(variable), _) => self.items(*variable),
            (Element::Blank(_), _) => self.new_line(),
            (&Element::FunctionalType(inputs, results), _) => {
                self.function_type(inputs.values_in(op), results.values_in(op))
            }
            (Element::AttrDict { has_keyword }, Form::Format(format)) => {
                let elided: SmallVec<[&str; 8]> = format.elided(op).collect();
                if *has_keyword { self.attr_dict_with_keyword(&elided) } else { self.attr_dict(&elided) }
            }
            (Element::Custom(index, arguments), Form::Format(format)) => {
                (format.directives[*index].print)(self, op, arguments);
                self
            }
            _ => unreachable!("the other elements are no leaves, and only a format has elements"),
        };
    }
}

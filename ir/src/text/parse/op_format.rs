//! Parsing an op by its format.

use super::cursor::{Cursor, ParseResult};
use super::format::FormatParser;
use super::{Operand, Operands, Types};
use crate::registry::schema::{GroupSizes, group_range};
use crate::text::format::{ALL, Element, Part, Style, Variable};
use crate::text::structs::{Form, OpFormat, OpParser};
use crate::{Attr, AttrValue, Dims, ElementType, OPERAND_SEGMENT_SIZES, Spelling, Traits, Type};

fn members<T: Copy>(items: &[(usize, T)], group: usize) -> impl Iterator<Item = T> {
    items.iter().filter(move |item| group == ALL || item.0 == group).map(|item| item.1)
}

/// What a [directive](crate::OpDeclaration::directive) does with its arguments.
impl OpParser<'_, '_> {
    /// Gives an attribute its value, which is coerced to its kind.
    pub fn set(&mut self, variable: Variable, value: impl Into<AttrValue>) -> ParseResult<()> {
        let (def, value) = (self.def, value.into());
        let spec = def.attributes.get(variable.index).filter(|_| variable.part == Part::Attr);
        let spec = spec.ok_or_else(|| self.misuse("an attribute"))?;
        let attr = spec.make(self.context(), &value).map_err(|why| self.op_error(why.message()))?;
        self.set_property(&spec.name, attr);
        Ok(())
    }

    /// The value of an attribute that has been read, such as one given as `ref($name)`.
    pub fn attr_of(&self, variable: Variable) -> Option<Attr> {
        let spec = self.def.attributes.get(variable.index).filter(|_| variable.part == Part::Attr)?;
        self.parser.module.context().dict_get(self.draft.properties, &spec.name)
    }

    /// Adds to the operands that `variable` stands for.
    pub fn set_operands(&mut self, variable: Variable, operands: &[Operand]) -> ParseResult<()> {
        if variable.part != Part::Operands {
            return Err(self.misuse("operands"));
        }
        self.gathered.operands.extend(operands.iter().map(|&operand| (variable.index, operand)));
        Ok(())
    }

    /// How many operands have been read for `$name`, `operands`, or the `type(..)` of either.
    pub fn operand_count(&self, variable: Variable) -> usize {
        members(&self.gathered.operands, variable.index).count()
    }

    /// Adds to the types that `variable`, a `type(..)`, stands for.
    pub fn set_types(&mut self, variable: Variable, types: &[Type]) -> ParseResult<()> {
        let types = types.iter().map(|&ty| (variable.index, ty));
        match variable.part {
            Part::OperandTypes => self.gathered.operand_types.extend(types),
            Part::ResultTypes => self.gathered.result_types.extend(types),
            _ => return Err(self.misuse("types")),
        }
        Ok(())
    }

    fn misuse(&self, what: &str) -> super::ParseError {
        self.op_error(&format!("has a directive that gives {what} to a variable of another kind"))
    }

    pub(super) fn parse_format(&mut self, format: &OpFormat) -> ParseResult<()> {
        self.elements(&format.elements)?;
        self.skip_regions_before(self.def.regions);
        self.gathered.result_types.sort_by_key(|item| item.0);
        self.draft.results.extend(members(&self.gathered.result_types, ALL));
        self.draft.infers_results = format.infers_results;
        self.resolve_operands(format)
    }

    fn resolve_operands(&mut self, format: &OpFormat) -> ParseResult<()> {
        self.gathered.operands.sort_by_key(|item| item.0);
        let (groups, operands) =
            (&self.def.operands, members(&self.gathered.operands, ALL).collect::<Operands>());
        let sizes: GroupSizes = if format.gives(Part::Operands, ALL) {
            let wrong = || self.op_error(self.def.wrong_operand_count(operands.len()).message());
            self.def.deal_operands(operands.len()).ok_or_else(wrong)?
        } else {
            (0..groups.len()).map(|group| members(&self.gathered.operands, group).count()).collect()
        };
        if self.def.traits.contains(Traits::EQUAL_VARIADIC_OPERANDS)
            && self.def.deal_operands(operands.len()).as_ref() != Some(&sizes)
        {
            return Err(self.op_error(self.def.wrong_operand_count(operands.len()).message()));
        }
        if self.def.traits.contains(Traits::OPERAND_SEGMENT_SIZES) && !format.gives(Part::Operands, ALL) {
            let sizes: Dims = sizes.iter().map(|&size| size as i64).collect();
            let sizes = self.context().dense_array_attr(ElementType::I32, &sizes);
            self.set_property(OPERAND_SEGMENT_SIZES, sizes);
        }
        if format.gives(Part::OperandTypes, ALL) {
            let types: Types = members(&self.gathered.operand_types, ALL).collect();
            return self.add_operands(&operands, &types);
        }
        for group in 0..groups.len() {
            let operands = &operands[group_range(&sizes, group)];
            let types: Types = match format.gives(Part::OperandTypes, group) {
                true => members(&self.gathered.operand_types, group).collect(),
                false => operands.iter().map(|&it| self.parser.known_type(it)).collect::<ParseResult<_>>()?,
            };
            self.add_operands(operands, &types)?;
        }
        Ok(())
    }

    /// A region that the text leaves out is empty.
    fn skip_regions_before(&mut self, index: usize) {
        while index != ALL && self.draft.regions.len() < index {
            self.add_empty_region();
        }
    }

    fn region_item(&mut self, variable: Variable) -> ParseResult<()> {
        self.skip_regions_before(variable.index);
        if variable.style == Style::Plain {
            return self.region(&[]);
        }
        let mut arguments = Vec::new();
        self.list("(", ")", |this| this.parser.argument(false).map(|argument| arguments.push(argument)))?;
        self.region(&arguments)
    }

    fn value_item(&mut self, variable: Variable) -> ParseResult<()> {
        let Variable { part, index, spelling, style, .. } = variable;
        let (reader, cx) = self.parts();
        match (part, spelling) {
            (Part::Attr, _) => {
                let (attr, def) = (reader.spelled(cx, spelling, style)?, self.def);
                let spec = def.attributes.get(index).ok_or_else(|| self.misuse("an attribute"))?;
                self.set_property(&spec.name, attr);
                Ok(())
            }
            (Part::Operands, _) => self.operand().and_then(|operand| self.set_operands(variable, &[operand])),
            (Part::Successors, _) => self.successor(),
            (_, Spelling::Attribute) => self.ty().and_then(|ty| self.set_types(variable, &[ty])),
            _ => {
                let ty = reader.spelled(cx, spelling, style).map(|attr| cx.as_type(attr))?;
                self.set_types(variable, ty.as_slice())
            }
        }
    }

    fn functional_type(&mut self, inputs: Variable, results: Variable) -> ParseResult<()> {
        let (mut input_types, mut result_types) = (Types::new(), Types::new());
        let (reader, cx) = self.parts();
        reader.signature(cx, &mut input_types, &mut result_types)?;
        self.set_types(inputs, &input_types)?;
        self.set_types(results, &result_types)
    }
}

impl<'s> FormatParser<'s> for OpParser<'_, 's> {
    fn cursor(&mut self) -> &mut Cursor<'s> {
        &mut self.parser.reader.cursor
    }

    fn required(&mut self, variable: Variable) -> ParseResult<()> {
        loop {
            // Only the first of these recurses, so the frame of the other is not on the stack then.
            if variable.part == Part::Regions {
                self.region_item(variable)
            } else {
                self.value_item(variable)
            }?;
            let is_list = variable.count == crate::Count::Variadic;
            if !is_list || !self.cursor().eat_separator(",", |ahead| ahead.starts_variable(variable)) {
                return Ok(());
            }
        }
    }

    fn directive(&mut self, element: &Element) -> ParseResult<()> {
        match (element, self.form) {
            (Element::AttrDict { has_keyword: true }, _) => self.attr_dict_with_keyword(),
            (Element::AttrDict { .. }, _) => self.attr_dict(),
            (&Element::FunctionalType(inputs, results), _) => self.functional_type(inputs, results),
            (Element::Custom(index, arguments), Form::Format(format)) => {
                let region = arguments.iter().find(|it| it.part == Part::Regions && !it.is_ref);
                self.skip_regions_before(region.map_or(0, |region| region.index));
                (format.directives[*index].parse)(self, arguments)
            }
            _ => unreachable!("the other elements are no directives, and only a format has elements"),
        }
    }
}

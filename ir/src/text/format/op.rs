//! The format of an op: what it must cover, and which ops it can print.

use super::{ALL, Element, Part, Scope, Variable, compile, hidden_variable, may_start_with, variables};
use crate::registry::schema::flexible_groups;
use crate::text::structs::{OpDirective, OpFormat};
use crate::verify::OpRules;
use crate::{Count, OPERAND_SEGMENT_SIZES, OpRef, OpSchema, Spelling, ValueRef, ValueSpec, Values};

/// What a declaration says about its format, beyond the schema.
#[derive(Default)]
pub(crate) struct OpFormatSource {
    pub(crate) text: Option<&'static str>,
    pub(crate) regions: Vec<(&'static str, Variable)>,
    pub(crate) successors: Vec<(&'static str, Variable)>,
    pub(crate) directives: Vec<OpDirective>,
    pub(crate) only_if: Option<fn(OpRef<'_>) -> bool>,
}

impl OpFormatSource {
    /// The format, if there is one. `can_infer` says whether results follow from the op alone.
    pub(crate) fn compile(self, schema: &OpSchema, can_infer: bool) -> Result<Option<OpFormat>, String> {
        let Some(text) = self.text else { return Ok(None) };
        let attributes = schema.attributes.iter().enumerate().map(|(index, spec)| {
            let count = if spec.is_required() { Count::Single } else { Count::Optional };
            (&*spec.name, Variable::new(Part::Attr, index, count, spec.kind.spelling()))
        });
        let named = value_variables(&schema.operands, Part::Operands)
            .chain(attributes)
            .chain(value_variables(&schema.results, Part::ResultTypes))
            .chain(self.regions)
            .chain(self.successors);
        let directives = self.directives.iter().map(|it| (it.name, it.arity)).collect();
        let elements = compile(text, &Scope { is_op: true, variables: named.collect(), directives })?;
        let variables = variables(&elements);
        let infers_results =
            !schema.results.is_empty() && variables.iter().all(|it| it.part != Part::ResultTypes);
        if infers_results && !can_infer {
            return Err("it omits the types of the results, and no rule infers them from the op".to_owned());
        }
        let format = OpFormat { elements, directives: self.directives, variables, infers_results };
        format.check_coverage(schema)?;
        check_ambiguity(&format.elements)?;
        Ok(Some(format))
    }
}

fn value_variables(groups: &[ValueSpec], part: Part) -> impl Iterator<Item = (&str, Variable)> {
    groups.iter().enumerate().map(move |(index, group)| {
        // MLIR strips the name from a single type, but not from those of a list.
        let stripped = group.declared_type.filter(|_| group.count != Count::Variadic);
        let spelling = stripped.map_or(Spelling::Attribute, Spelling::Declared);
        (&*group.name, Variable::new(part, index, group.count, spelling))
    })
}

impl OpFormat {
    /// Whether the text gives group `index` of `part`, or for [`ALL`], gives all groups as one list.
    pub(crate) fn gives(&self, part: Part, index: usize) -> bool {
        self.variables.iter().any(|variable| variable.covers(part, index))
    }

    fn check_coverage(&self, schema: &OpSchema) -> Result<(), String> {
        if self.elements.iter().filter(|element| matches!(element, Element::AttrDict { .. })).count() != 1 {
            return Err("it needs exactly one attr-dict".to_owned());
        }
        let missing = |groups: &[ValueSpec], part| (0..groups.len()).find(|&index| !self.gives(part, index));
        if let Some(index) = missing(&schema.operands, Part::Operands) {
            return Err(format!("it lacks the operand '{}'", schema.operands[index].name));
        }
        if let Some(index) = missing(&schema.results, Part::ResultTypes).filter(|_| !self.infers_results) {
            return Err(format!("it lacks the type of the result '{}'", schema.results[index].name));
        }
        let indices = |part| self.variables.iter().filter(move |it| it.part == part).map(|it| it.index);
        if flexible_groups(&schema.operands) > 1
            && self.gives(Part::Operands, ALL)
            && indices(Part::OperandTypes).any(|index| index != ALL)
        {
            return Err("with several optional or variadic groups, operands needs type(operands)".to_owned());
        }
        let regions = schema.regions + usize::from(schema.has_variadic_regions);
        for (part, count, noun) in
            [(Part::Regions, Some(regions), "regions"), (Part::Successors, schema.successors, "successors")]
        {
            if !self.gives(part, ALL) && !count.is_some_and(|count| indices(part).eq(0..count)) {
                return Err(format!("it must give all {noun}, in the order of their declaration"));
            }
        }
        Ok(())
    }

    /// Whether the text of `op`, which fits its schema, would read back as the same op.
    pub(crate) fn can_print(&self, op: OpRef<'_>) -> bool {
        let is_typed = |(index, group): (usize, Values<'_>)| {
            self.gives(Part::OperandTypes, index) || group.iter().all(|value| is_printed_before(value, op))
        };
        op.operand_groups().enumerate().all(is_typed)
            && hidden_variable(&self.elements, &|variable| variable.is_present_in(op)).is_none()
            && (!self.infers_results || has_inferred_results(op))
    }

    /// The attributes of `op` that `attr-dict` leaves out: those given elsewhere, and those at their default.
    pub(crate) fn elided<'m>(&self, op: OpRef<'m>) -> impl Iterator<Item = &'m str> {
        let specs = op.def().map_or(&[][..], |def| &def.attributes).iter().enumerate();
        let is_implied = move |index| {
            self.gives(Part::Attr, index)
                || !Variable::new(Part::Attr, index, Count::Optional, Spelling::Attribute).is_present_in(op)
        };
        let sizes = (!self.gives(Part::Operands, ALL)).then_some(OPERAND_SEGMENT_SIZES);
        specs.filter(move |&(index, _)| is_implied(index)).map(|(_, spec)| &*spec.name).chain(sizes)
    }
}

/// Refuses neighbours that the parser could not tell apart.
fn check_ambiguity(elements: &[Element]) -> Result<(), String> {
    for (position, element) in elements.iter().enumerate() {
        let rest = &elements[position + 1..];
        let mut tokens = rest.iter().filter(|it| !matches!(it, Element::Blank(_) | Element::AttrDict { .. }));
        match (element, tokens.next()) {
            (
                Element::Variable(Variable { part: Part::Attr, spelling: Spelling::Attribute, .. }),
                Some(Element::Literal(":")),
            ) => return Err("a `:` after an attribute of this kind would be read as its type".to_owned()),
            (Element::AttrDict { has_keyword: false }, Some(next)) if may_start_with(next, "{") => {
                return Err(
                    "a `{` after attr-dict would be read as that: use attr-dict-with-keyword".to_owned()
                );
            }
            _ => {}
        }
    }
    Ok(())
}

fn has_inferred_results(op: OpRef<'_>) -> bool {
    let Some(rules) = op.def().map(|def| OpRules::new(op.module().registry(), def)) else { return false };
    let inferred = rules.check_operands(op).ok().and_then(|()| rules.inference?.infer(op).ok());
    inferred.is_some_and(|types| {
        types.len() == op.results().len()
            && types.iter().zip(op.results().type_ids()).all(|(inferred, ty)| inferred.is(op.context(), ty))
    })
}

/// Whether the parser will know `value`, and so its type, when it comes to `user`.
fn is_printed_before(value: ValueRef<'_>, user: OpRef<'_>) -> bool {
    let Some(home) = value.block() else { return false };
    let region_of = |block: crate::BlockRef<'_>| block.region().map(|region| region.id());
    let around = user.self_and_ancestors().filter_map(|op| Some((op, op.block()?)));
    let Some((user, block)) = { around }.find(|&(_, block)| region_of(block) == region_of(home)) else {
        return false;
    };
    if block.id() == home.id() {
        return value.defining_op().is_none_or(|producer| producer.is_before(user));
    }
    home.is_entry() || std::iter::successors(home.next(), |it| it.next()).any(|it| it.id() == block.id())
}

impl Variable {
    /// The attribute of `op` that it stands for.
    pub(crate) fn attr_in(self, op: OpRef<'_>) -> Option<crate::Attr> {
        op.property(&op.def()?.attributes.get(self.index).filter(|_| self.part == Part::Attr)?.name)
    }

    /// The operands or results of `op` that it, or whose types it, stands for.
    pub(crate) fn values_in(self, op: OpRef<'_>) -> Values<'_> {
        let values = match (self.part, self.index) {
            (Part::Operands | Part::OperandTypes, ALL) => Some(op.operands()),
            (Part::Operands | Part::OperandTypes, index) => op.operand_groups().nth(index),
            (Part::ResultTypes, ALL) => Some(op.results()),
            (Part::ResultTypes, index) => {
                op.def().and_then(|def| op.result_group(&def.results.get(index)?.name))
            }
            _ => None,
        };
        values.unwrap_or(op.operands().slice(0..0))
    }

    /// The positions that it stands for among `total` regions or successors.
    pub(crate) fn positions(self, total: usize) -> std::ops::Range<usize> {
        match (self.index, self.count) {
            (ALL, _) => 0..total,
            (index, Count::Variadic) => index..total,
            (index, _) => index..total.min(index + 1),
        }
    }

    /// Whether `op` has anything to print for it.
    pub(crate) fn is_present_in(self, op: OpRef<'_>) -> bool {
        match self.part {
            Part::Attr => self.attr_in(op).is_some_and(|attr| {
                let default = op.def().and_then(|def| def.attributes[self.index].default.as_ref());
                !default.is_some_and(|default| default.describes(op.context(), attr))
            }),
            Part::Regions if self.count == Count::Variadic => !self.positions(op.regions().len()).is_empty(),
            Part::Regions => op.regions().nth(self.index).is_some_and(|region| !region.is_empty()),
            Part::Successors => !self.positions(op.successors().len()).is_empty(),
            _ => !self.values_in(op).is_empty(),
        }
    }
}

//! From a request to an op: coerce, create, infer, check, and take the op back if it is refused.

use smallvec::SmallVec;

use super::{Cursor, OpRequest, Options, OutputType};
use crate::registry::schema::{GroupSizes, deal};
use crate::verify::OpRules;
use crate::{
    Attr, DYNAMIC, InsertPoint, Instance, Module, NamedAttr, OPERAND_SEGMENT_SIZES, OpDef, OpError, OpId,
    OpState, ResultType, Traits, Type, TypeKind, ValueId, bail, ensure,
};

type Types = SmallVec<[Type; 2]>;

impl Module {
    /// Builds the op of `request`, inserts it, and moves `cursor` past it.
    ///
    /// A registered op must pass its own rules, but for those about its regions and symbols, which wait
    /// for the verifier. A refused op leaves the module as it was.
    pub fn build_op(&mut self, request: OpRequest<'_>, cursor: &mut Cursor) -> Result<OpId, OpError> {
        let op = self.assemble(&request, *cursor).map_err(|error| error.about(request.name))?;
        if request.options.point.is_none() {
            cursor.point = cursor.point.after_inserting(op);
        }
        Ok(op)
    }

    fn assemble(&mut self, request: &OpRequest<'_>, cursor: Cursor) -> Result<OpId, OpError> {
        let options = &request.options;
        let name = self.context_mut().name(request.name);
        let rules = self.definition(name).cloned().map(|def| OpRules::new(self.registry(), &def));
        if rules.is_none() && (!request.is_generic || self.registry().is_in_closed_dialect(request.name)) {
            bail!("{}", self.registry().explain_unknown(request.name));
        }
        let operands = request.operands.concat();
        let point = options.point.unwrap_or(cursor.point);
        self.ensure_usable(&operands, options, point)?;
        let group_sizes = rules.as_ref().map_or(Ok(None), |rules| group_sizes(&rules.def, request))?;

        let state = OpState {
            loc: options.loc.as_ref().map_or(cursor.loc, |loc| loc.intern(self.context_mut())),
            operands: &operands,
            group_sizes: group_sizes.as_deref(),
            attributes: self.coerce_attributes(rules.as_ref(), options)?,
            successors: &options.successors,
            regions: &options.regions,
            ..OpState::new(name)
        };
        let op = self.create_op(state);
        self.complete(op, point, rules.as_ref(), request).inspect_err(|_| {
            self.detach_op(op);
            self.discard_new_op(op);
        })?;
        Ok(op)
    }

    fn ensure_usable(
        &self,
        operands: &[ValueId],
        options: &Options,
        point: InsertPoint,
    ) -> Result<(), OpError> {
        ensure!(operands.iter().all(|&value| self.is_value_live(value)), "uses a value that has been erased");
        let is_live = match point {
            InsertPoint::Before(op) | InsertPoint::After(op) => self.is_live(op),
            InsertPoint::Start(block) | InsertPoint::End(block) => self.is_block_live(block),
        };
        ensure!(is_live, "cannot be inserted at a place that has been erased");
        for (index, &region) in options.regions.iter().enumerate() {
            let is_free = self.is_region_live(region) && self.region(region).parent_op().is_none();
            ensure!(
                is_free && !options.regions[..index].contains(&region),
                "needs regions that no op owns yet"
            );
        }
        Ok(())
    }

    fn coerce_attributes(&mut self, rules: Option<&OpRules>, options: &Options) -> Result<Attr, OpError> {
        let context = self.context_mut();
        let mut entries = SmallVec::<[NamedAttr; 8]>::new();
        for (name, value) in options.attributes.iter().rev() {
            let key = context.name(name);
            if entries.iter().any(|entry| entry.name == key) {
                continue;
            }
            let value = match rules.and_then(|rules| rules.attribute_specs().find(|spec| spec.name == *name))
            {
                Some(spec) => spec.make(context, value)?,
                None => value.intern(context),
            };
            entries.push(NamedAttr { name: key, value });
        }
        // The generic create fills in the defaults of the op's schema, but not those of a keyed one.
        for spec in rules.iter().flat_map(|rules| rules.keyed_attributes()) {
            let name = context.name(&spec.name);
            if let Some(default) = spec.default.as_ref().filter(|_| entries.iter().all(|it| it.name != name))
            {
                entries.extend(spec.kind.make(context, default).map(|value| NamedAttr { name, value }));
            }
        }
        Ok(context.dict_attr(&entries))
    }

    /// Inserts `op` before it has results, so that its rules can look at the ops around it.
    fn complete(
        &mut self,
        op: OpId,
        point: InsertPoint,
        rules: Option<&OpRules>,
        request: &OpRequest<'_>,
    ) -> Result<(), OpError> {
        self.insert_op(op, point)?;
        if let Some(rules) = rules {
            rules.check_operands(self.op(op))?;
            rules.check_attributes(self.op(op))?;
        }
        let types = self.result_types(op, rules.filter(|_| !request.is_generic), &request.options.outputs)?;
        for tensor in types.iter().filter_map(|&ty| self.context().as_tensor(ty)) {
            let is_size = |&size: &i64| size >= 0 || size == DYNAMIC;
            ensure!(tensor.shape().iter().all(is_size), "would have a negative size in {tensor}");
        }
        self.give_results(op, &types);
        let Some(rules) = rules else { return Ok(()) };
        let op = self.op(op);
        rules.check_results(op)?;
        if op.regions().len() == 0 { rules.check_meaning(op) } else { Ok(()) }
    }

    /// Gives `op`, which has none yet, the results that its rules infer, and says how many.
    pub(crate) fn infer_results(&mut self, op: OpId) -> Result<usize, OpError> {
        let rules = self.op(op).def().map(|def| OpRules::new(self.registry(), def));
        if let Some(rules) = &rules {
            rules.check_operands(self.op(op))?;
            rules.check_attributes(self.op(op))?;
        }
        let types = self.result_types(op, rules.as_ref(), &[])?;
        self.give_results(op, &types);
        Ok(types.len())
    }

    fn result_types(
        &mut self,
        op: OpId,
        rules: Option<&OpRules>,
        outputs: &[OutputType],
    ) -> Result<Types, OpError> {
        let are_whole = outputs.iter().all(|output| !matches!(output, OutputType::Element(_)));
        let suffice = |rules: &OpRules| are_whole && deal(&rules.def.results, outputs.len()).is_some();
        let inferred = match rules.map(|rules| (&rules.inference, suffice(rules))) {
            Some((Some(inference), suffice)) if !suffice || outputs.is_empty() => {
                inference.infer(self.op(op))?
            }
            Some((None, false)) if outputs.is_empty() => bail!("needs an explicit result type"),
            _ => SmallVec::new(),
        };
        let count = inferred.len().max(outputs.len());
        (0..count).map(|index| self.result_type(inferred.get(index), outputs.get(index))).collect()
    }

    fn result_type(
        &mut self,
        inferred: Option<&ResultType>,
        output: Option<&OutputType>,
    ) -> Result<Type, OpError> {
        let context = self.context_mut();
        match (output, inferred) {
            (Some(OutputType::Interned(ty)), _) | (None, Some(ResultType::Interned(ty))) => Ok(*ty),
            (Some(OutputType::Tensor(tensor)), _) | (None, Some(ResultType::Tensor(tensor))) => {
                Ok(context.tensor_type(tensor))
            }
            (Some(OutputType::Element(element)), Some(ResultType::Tensor(tensor))) => {
                Ok(context.tensor_type(&tensor.with_element(*element)))
            }
            (Some(OutputType::Element(element)), Some(ResultType::Interned(ty))) => {
                Ok(match context.as_tensor(*ty).map(|tensor| tensor.with_element(*element)) {
                    Some(tensor) => context.tensor_type(&tensor),
                    None => context.element_type(*element),
                })
            }
            (None, Some(ResultType::Declared(definition, value))) => {
                let parameters = definition.parameters_from(context, value)?;
                Ok(context.intern_type(TypeKind::Declared(Instance::new(*definition, &parameters))))
            }
            (None, Some(ResultType::Tuple(members))) => Ok(context.intern_type(TypeKind::Tuple(members))),
            (_, None | Some(ResultType::Declared(..) | ResultType::Tuple(_))) => {
                bail!("needs a whole result type, since it has no shape to infer")
            }
        }
    }
}

/// The size of each operand group, unless the request gives `operandSegmentSizes` for a lone list.
fn group_sizes(def: &OpDef, request: &OpRequest<'_>) -> Result<Option<GroupSizes>, OpError> {
    let groups = &def.operands;
    let total = request.operands.iter().map(|list| list.len()).sum();
    let is_flat = request.operands.len() <= 1 || groups.len() == 1;
    if is_flat && request.options.attributes.iter().any(|(name, _)| name == OPERAND_SEGMENT_SIZES) {
        return Ok(None);
    }
    if is_flat {
        return def.deal_operands(total).map(Some).ok_or_else(|| def.wrong_operand_count(total));
    }
    let mut sizes: GroupSizes = request.operands.iter().map(|list| list.len()).collect();
    ensure!(
        sizes.len() <= groups.len(),
        "has {} operand groups, but was given {}",
        groups.len(),
        sizes.len()
    );
    sizes.resize(groups.len(), 0);
    for (group, &size) in groups.iter().zip(&sizes) {
        ensure!(
            group.count.allows(size),
            "needs {} for '{}', but has {size}",
            group.count.describe(),
            group.name
        );
    }
    if def.traits.contains(Traits::EQUAL_VARIADIC_OPERANDS)
        && def.deal_operands(total).as_ref() != Some(&sizes)
    {
        return Err(def.wrong_operand_count(total));
    }
    Ok(Some(sizes))
}

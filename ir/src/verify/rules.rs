//! Checking one registered op, for the verifier and for builders.

use std::sync::Arc;

use crate::define::counted;
use crate::registry::schema::{GroupSizes, deal, describe_total, group_range};
use crate::{
    AttrSpec, INFER, Inference, OPERAND_SEGMENT_SIZES, OpDef, OpError, OpRef, Registry, Signature, Traits,
    TypeKind, VERIFY, VERIFY_SYMBOLS, ValueSpec, Values, Verifier, bail, ensure, op_error,
};

/// The array attribute that holds an op's type arguments.
const TYPE_ARGUMENTS: &str = "ty_args";

/// All that the registry says about one op, read once.
#[derive(Clone)]
pub(crate) struct OpRules {
    pub(crate) def: OpDef,
    pub(crate) inference: Option<Inference>,
    validator: Option<Verifier>,
    symbol_check: Option<Verifier>,
    /// Present only if it imposes counts and no custom validator takes its place.
    signature: Option<Signature>,
    keyed_attributes: Option<Arc<[AttrSpec]>>,
}

impl OpRules {
    pub(crate) fn new(registry: &Registry, def: &OpDef) -> Self {
        let validator = registry.attr_map(&VERIFY).and_then(|column| column.get(def));
        Self {
            def: def.clone(),
            inference: registry.attr_map(&INFER).and_then(|column| column.get(def)),
            symbol_check: registry.attr_map(&VERIFY_SYMBOLS).and_then(|column| column.get(def)),
            signature: Some(registry.signature(def)).filter(|it| it.imposes_counts() && validator.is_none()),
            keyed_attributes: registry.keyed_attributes(def),
            validator,
        }
    }

    pub(crate) fn keyed_attributes(&self) -> &[AttrSpec] {
        self.keyed_attributes.as_deref().unwrap_or_default()
    }

    pub(crate) fn attribute_specs(&self) -> impl Iterator<Item = &AttrSpec> {
        self.def.attributes.iter().chain(self.keyed_attributes())
    }

    /// Checks operands, and the numbers of regions and successors.
    pub(crate) fn check_operands(&self, op: OpRef<'_>) -> Result<(), OpError> {
        let def = &self.def;
        let sizes = op.group_sizes().ok_or_else(|| explain_misfit(op, def))?;
        check_types("operand", &def.operands, &sizes, op.operands())?;
        if let Some(signature) = &self.signature {
            signature.args.check("operand", op.operands().len()).map_err(OpError::new)?;
        }
        let (regions, successors) = (op.regions().len(), op.successors().len());
        ensure!(def.allows_regions(regions), "needs {}, but has {regions}", counted(def.regions, "region"));
        let wanted = def.successors.unwrap_or(successors);
        ensure!(successors == wanted, "needs {}, but has {successors}", counted(wanted, "successor"));
        Ok(())
    }

    pub(crate) fn check_attributes(&self, op: OpRef<'_>) -> Result<(), OpError> {
        for spec in self.attribute_specs() {
            let (name, kind) = (&spec.name, &spec.kind);
            match op.attr(name) {
                Some(attr) => {
                    let why =
                        || op.context().why_misfit(attr).map(|why| format!(": {why}")).unwrap_or_default();
                    ensure!(kind.accepts(op.context(), attr), "needs {kind} for attribute '{name}'{}", why());
                }
                None if spec.is_required() => bail!("requires attribute '{name}', of kind {kind}"),
                None => {}
            }
        }
        let Some(signature) = &self.signature else { return Ok(()) };
        let types = op.attr(TYPE_ARGUMENTS).map_or(Some(&[][..]), |attr| op.context().as_array(attr));
        let types = types.ok_or_else(|| op_error!("needs an array for attribute '{TYPE_ARGUMENTS}'"))?;
        signature.ty_args.check("type argument", types.len()).map_err(OpError::new)
    }

    pub(crate) fn check_results(&self, op: OpRef<'_>) -> Result<(), OpError> {
        let (groups, count) = (&self.def.results, op.results().len());
        let wrong = || op_error!("needs {}, but has {count}", describe_total(groups, "result"));
        check_types("result", groups, &deal(groups, count).ok_or_else(wrong)?, op.results())
    }

    /// Runs the op's own rules. It must have passed the checks above.
    pub(crate) fn check_meaning(&self, op: OpRef<'_>) -> Result<(), OpError> {
        self.inference.as_ref().map_or(Ok(()), |inference| inference.check(op))?;
        self.validator.as_ref().map_or(Ok(()), |validator| validator(op))
    }

    pub(super) fn check_symbols(&self, op: OpRef<'_>) -> Result<(), OpError> {
        self.symbol_check.as_ref().map_or(Ok(()), |check| check(op))
    }
}

fn check_types(
    role: &str,
    groups: &[ValueSpec],
    sizes: &GroupSizes,
    values: Values<'_>,
) -> Result<(), OpError> {
    for (index, group) in groups.iter().enumerate() {
        let mut members = values.slice(group_range(sizes, index)).iter();
        let misfit = match group.declared_type {
            Some(wanted) => members.find(|value| {
                !matches!(value.context().type_kind(value.type_id()), TypeKind::Declared(it) if it.definition() == wanted)
            }),
            None if group.is_tensor => members.find(|value| value.tensor_type().is_none()),
            None => None,
        };
        if let Some(value) = misfit {
            let wanted = group.declared_type.map_or("a ranked tensor".to_owned(), |wanted| wanted.outline());
            let ty = value.context().display(value.type_id());
            bail!("needs {wanted} for {role} '{}', but has {ty}", group.name);
        }
    }
    Ok(())
}

fn explain_misfit(op: OpRef<'_>, def: &OpDef) -> OpError {
    let (groups, count) = (&def.operands, op.operands().len());
    if !def.traits.contains(Traits::OPERAND_SEGMENT_SIZES) || deal(groups, count).is_none() {
        return def.wrong_operand_count(count);
    }
    let names = groups.iter().map(|group| &*group.name).collect::<Vec<_>>().join(", ");
    match op.property(OPERAND_SEGMENT_SIZES).and_then(|sizes| op.context().as_int_array(sizes)) {
        Some(sizes) => {
            op_error!("cannot split {count} operands into ({names}) by {OPERAND_SEGMENT_SIZES} {sizes:?}")
        }
        None => {
            op_error!("requires attribute '{OPERAND_SEGMENT_SIZES}', an array<i32> of the sizes of ({names})")
        }
    }
}

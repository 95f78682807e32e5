//! An older op, taken apart, and the builder of what replaces it.

use ttir_ir::{
    Attr, AttrKind, AttrValue, Context, Cursor, Dims, InsertPoint, Module, OPERAND_SEGMENT_SIZES, OpDef,
    OpError, OpId, OpRef, OpRequest, TensorType, Traits, Type, ValueId, ensure, op_error,
};

use super::attributes::any_attr;
use super::destinations;
use crate::passes::support::type_of;
use crate::prelude::*;

/// Builds what replaces an older op, and gives one value for each of its results.
pub(super) type Rule = fn(&mut OldOp<'_>) -> Result<Vec<ValueId>, OpError>;

/// Attributes that never bore on an op's values.
const RETIRED: [&str; 5] = [
    OPERAND_SEGMENT_SIZES,
    "operand_segment_sizes",
    "operand_constraints",
    "indices_are_sorted",
    "unique_indices",
];

/// The longest `dense<...>` that is read as a list. A splat may stand for any number of elements.
const MAX_LISTED: usize = 1 << 10;

struct Attribute {
    name: String,
    value: AttrValue,
    is_discardable: bool,
}

/// An op that is being replaced. It builds ops in front of itself, with its location and position.
pub(super) struct OldOp<'m> {
    module: &'m mut Module,
    id: OpId,
    /// The operands, without destinations.
    pub(super) inputs: Vec<ValueId>,
    /// Those that no rule has taken yet.
    attributes: Vec<Attribute>,
    created: Vec<OpId>,
}

impl<'m> OldOp<'m> {
    pub(super) fn new(module: &'m mut Module, id: OpId) -> Self {
        let (op, context) = (module.op(id), module.context());
        let inputs = op.operands().slice(0..op.operands().len() - destinations::count(op)).to_vec();
        let mut attributes = Vec::new();
        for (dict, is_discardable) in
            [(op.properties(), false), (op.dropped_properties(), false), (op.attributes(), true)]
        {
            attributes.extend(context.dict_entries(dict).iter().map(|entry| Attribute {
                name: context.str(entry.name).to_owned(),
                value: entry.value.into(),
                is_discardable,
            }));
        }
        attributes.retain(|attribute| !RETIRED.contains(&attribute.name.as_str()));
        Self { module, id, inputs, attributes, created: Vec::new() }
    }

    pub(super) fn op(&self) -> OpRef<'_> {
        self.module.op(self.id)
    }

    /// The inputs, of which there must be `N`.
    pub(super) fn exact_inputs<const N: usize>(&self) -> Result<[ValueId; N], OpError> {
        let given = self.inputs.len();
        self.inputs[..].try_into().map_err(|_| op_error!("its number of inputs is {given}, not {N}"))
    }

    /// The type of the only result, which must have a static shape.
    pub(super) fn result_type(&self) -> Result<TensorType, OpError> {
        ensure!(self.op().results().len() == 1, "it needs one result");
        type_of(self, self.op().result(0).id())
    }

    pub(super) fn set(&mut self, name: &str, value: impl Into<AttrValue>) {
        self.take(name);
        self.attributes.push(Attribute { name: name.to_owned(), value: value.into(), is_discardable: false });
    }

    /// Removes an attribute, and gives it as plain data if it is made of numbers or is opaque text.
    pub(super) fn take(&mut self, name: &str) -> Option<AttrValue> {
        let index = self.attributes.iter().position(|attribute| attribute.name == name)?;
        Some(match self.attributes.remove(index).value {
            AttrValue::Attr(attr) => plain(self.module.context(), attr),
            value => value,
        })
    }

    pub(super) fn take_int(&mut self, name: &str) -> Result<i64, OpError> {
        self.take(name)
            .and_then(|value| value.as_int())
            .ok_or_else(|| op_error!("it needs an integer for '{name}'"))
    }

    pub(super) fn take_ints(&mut self, name: &str) -> Result<Dims, OpError> {
        match self.take(name) {
            Some(value) => {
                value.as_ints().ok_or_else(|| op_error!("it needs a list of integers for '{name}'"))
            }
            None => Ok(Dims::new()),
        }
    }

    /// A list of `len` integers, which are all `default` if it is absent.
    pub(super) fn take_list(&mut self, name: &str, len: usize, default: i64) -> Result<Dims, OpError> {
        let list = self.take_ints(name)?;
        ensure!([0, len].contains(&list.len()), "it needs {len} integers for '{name}', but has {list:?}");
        Ok(if list.is_empty() { Dims::from_elem(default, len) } else { list })
    }

    pub(super) fn take_text(&mut self, name: &str) -> Result<String, OpError> {
        let text = self.take(name).and_then(|value| value.as_str().map(str::to_owned));
        text.ok_or_else(|| op_error!("it needs a dialect's attribute for '{name}'"))
    }

    /// Builds today's op `name` on the same inputs, with those attributes that it declares.
    pub(super) fn build_as(&mut self, name: &str, outputs: Options) -> Result<Vec<ValueId>, OpError> {
        ensure!(
            self.op().regions().len() == 0 && self.op().successors().is_empty(),
            "it has a region or a successor"
        );
        let (def, mut options) = (self.module.registry().require(name).map_err(OpError::new)?, outputs);
        for spec in &def.attributes {
            let Some(Attribute { value, .. }) = self.attributes.iter().find(|it| it.name == spec.name) else {
                continue;
            };
            let value = match *value {
                AttrValue::Attr(attr) if !spec.kind.accepts(self.module.context(), attr) => {
                    plain(self.module.context(), attr)
                }
                _ => value.clone(),
            };
            options = options.attr(spec.name.clone(), value);
        }
        let inputs = self.inputs.clone();
        let op = self.build_named(name, &self.groups(&def, &inputs)?, options)?;
        self.attributes.retain(|attribute| !def.owns_attribute(&attribute.name));
        Ok(self.module.op(op).results().to_vec())
    }

    /// The same, with the same result types.
    pub(super) fn rebuild_as(&mut self, name: &str) -> Result<Vec<ValueId>, OpError> {
        let types: Vec<Type> = self.op().results().type_ids().collect();
        self.build_as(name, Options::new().outputs(types))
    }

    /// Cuts `inputs` by the old segment sizes, whose surplus entry counted the destinations.
    fn groups<'v>(&self, def: &OpDef, mut inputs: &'v [ValueId]) -> Result<Vec<&'v [ValueId]>, OpError> {
        let sizes = any_attr(self.op(), OPERAND_SEGMENT_SIZES)
            .filter(|_| def.traits.contains(Traits::OPERAND_SEGMENT_SIZES));
        let Some(sizes) = sizes.and_then(|sizes| self.module.context().as_int_array(sizes)) else {
            return Ok(vec![inputs]);
        };
        let cut = |&size: &i64| inputs.split_off(..usize::try_from(size).ok()?);
        let groups: Option<Vec<_>> = sizes.iter().take(def.operands.len()).map(cut).collect();
        groups
            .filter(|_| inputs.is_empty())
            .ok_or_else(|| op_error!("its operands do not fit the segments {sizes:?}"))
    }

    /// Replaces the op by what `rule` builds, and erases the destinations that nothing else uses.
    pub(super) fn rewrite(mut self, rule: Rule) -> Result<(), OpError> {
        let mut values = rule(&mut self)?;
        let results = self.op().results().to_vec();
        ensure!(values.len() == results.len(), "it has {} results, not {}", results.len(), values.len());
        for (value, result) in values.iter_mut().zip(results) {
            *value = self.stand_in(*value, result)?;
        }
        self.pass_on_attributes();
        let operands = self.op().operands().to_vec();
        self.module.replace_op(self.id, &values)?;
        for &destination in &operands[self.inputs.len()..] {
            let value = self.module.is_value_live(destination).then(|| self.module.value(destination));
            let dead = value.filter(|&value| value.is_unused() && destinations::is_empty_tensor(value));
            if let Some(empty) = dead.and_then(|value| value.defining_op()).map(OpRef::id) {
                self.module.erase_op(empty)?;
            }
        }
        Ok(())
    }

    /// `value` with the type of `result`, and with its name unless it has one already.
    fn stand_in(&mut self, mut value: ValueId, result: ValueId) -> Result<ValueId, OpError> {
        ensure!(value != result, "it uses its own result");
        let ty = self.module.value(result).type_id();
        if self.module.value(value).type_id() != ty {
            let (computed, declared) = (type_of(self, value)?, type_of(self, result)?);
            ensure!(computed.shape() == declared.shape(), "it computes {computed}, but declares {declared}");
            value = self.with(Options::new().output(ty)).typecast(value)?;
        }
        let [name, taken] = [result, value].map(|value| self.module.value(value).spelled_name());
        if let (Some(name), None) = (name, taken) {
            self.module.set_spelled_name(value, name);
        }
        Ok(value)
    }

    /// Gives the discardable attributes to the last new op.
    fn pass_on_attributes(&mut self) {
        let Some(&last) = self.created.last() else { return };
        for Attribute { name, value, .. } in self.attributes.iter().filter(|it| it.is_discardable) {
            if self.module.op(last).def().is_none_or(|def| !def.owns_attribute(name)) {
                let attr = value.intern(self.module.context_mut());
                self.module.set_attr(last, name, attr);
            }
        }
    }
}

impl Build for OldOp<'_> {
    type Error = OpError;

    fn module(&self) -> &Module {
        self.module
    }

    fn build(&mut self, request: OpRequest<'_>) -> Result<OpId, OpError> {
        let mut cursor = Cursor::new(InsertPoint::Before(self.id));
        cursor.loc = self.op().loc();
        let op = self.module.build_op(request, &mut cursor)?;
        if let Some(position) = self.op().position() {
            self.module.set_position(op, position);
        }
        self.created.push(op);
        Ok(op)
    }
}

/// `attr` without its types, so that it can take the kind that is declared today.
fn plain(context: &Context, attr: Attr) -> AttrValue {
    match context.attr_kind(attr) {
        AttrKind::Bool(value) => value.into(),
        AttrKind::Int { value, .. } => value.into(),
        AttrKind::Float { bits, kind } => kind.decode(bits).into(),
        AttrKind::Opaque(text) => text.into(),
        AttrKind::Array(items) => items.iter().map(|&item| plain(context, item)).collect(),
        AttrKind::DenseArray { element, values } if element.is_int() => values.into(),
        AttrKind::Dense { elements, .. }
            if elements.ty().element().is_int() && elements.len() <= MAX_LISTED =>
        {
            elements.i64s().collect()
        }
        _ => attr.into(),
    }
}

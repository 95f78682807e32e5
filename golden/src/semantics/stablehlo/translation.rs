//! Writes a custom call as the op that a compiler makes of it. That op's verifier then vouches for the call,
//! and its semantics give the values and say what suits the operands.

use std::fmt::Display;

use ttir_ir::{
    Attr, AttrValue, Build, InsertPoint, Module, OpBuilder, OpError, OpRef, Options, ValueId, ValueRef,
    ensure, op_error,
};

use crate::MAX_RANK;

/// The dictionaries in which frontends give a custom call its attributes.
const DICTIONARIES: [&str; 3] = ["mhlo.frontend_attributes", "mhlo.attributes", "tt.composite_attributes"];

/// An operand group that has no part in the values, and that no call gives.
const DESTINATION: &str = "output";

/// The attribute of a custom call that is called `name`. Frontends write numbers and flags as strings too.
pub(super) fn setting(call: OpRef<'_>, name: &str) -> Option<AttrValue> {
    let context = call.context();
    let attr = DICTIONARIES.iter().find_map(|&dictionary| context.dict_get(call.attr(dictionary)?, name))?;
    plain(call, attr)
}

fn plain(call: OpRef<'_>, attr: Attr) -> Option<AttrValue> {
    let context = call.context();
    if let Some(text) = context.as_string(attr) {
        let flag = text.to_ascii_lowercase().parse().map(AttrValue::Bool).ok();
        let number = || text.parse().map(AttrValue::Int).or_else(|_| text.parse().map(AttrValue::Float)).ok();
        return flag.or_else(number).or_else(|| Some(text.into()));
    }
    let dense = || context.as_dense(attr).filter(|dense| dense.len() <= MAX_RANK);
    let list = context.as_int_array(attr).map(<[i64]>::to_vec).or_else(|| Some(dense()?.i64s().collect()));
    let list = list.map(|items| AttrValue::List(items.into_iter().map(AttrValue::Int).collect()));
    let items = || context.as_array(attr)?.iter().map(|&item| plain(call, item)).collect::<Option<_>>();
    (context.as_bool(attr).map(AttrValue::Bool))
        .or_else(|| context.as_int(attr).map(AttrValue::Int))
        .or_else(|| context.as_float(attr).map(AttrValue::Float))
        .or(list)
        .or_else(|| items().map(AttrValue::List))
}

/// A function with the signature of a custom call, whose body is being written.
pub(super) struct Translation<'m> {
    call: OpRef<'m>,
    module: Module,
    end: InsertPoint,
    pub(super) arguments: Vec<ValueId>,
}

/// A value for each of some operand groups, by name.
pub(super) type Operands = Vec<(String, ValueId)>;

impl<'m> Translation<'m> {
    pub(super) fn new(call: OpRef<'m>) -> Result<Self, OpError> {
        let mut module = Module::new(call.module().registry());
        let [inputs, results] = [call.operands(), call.results()].map(|values| {
            values
                .iter()
                .map(|value| module.context_mut().import_type(call.context(), value.type_id()))
                .collect::<Vec<_>>()
        });
        let function =
            module.create_function(InsertPoint::End(module.body().id()), "main", &inputs, &results)?;
        let body = module.op(function).body().expect("a new function has a body");
        let (end, arguments) = (InsertPoint::End(body.id()), body.arguments().ids().collect());
        Ok(Self { call, module, end, arguments })
    }

    /// Deals the call's operands to the groups of `op`, in `order` or else in the op's own. A group is passed over
    /// if the call says `has_<group> = false`, or if operands run short and it does not say `true`.
    pub(super) fn operands(&self, op: &str, order: &[&str]) -> Result<Operands, OpError> {
        let def = self.module.registry().require(op).map_err(OpError::new)?;
        let own = def.operands.iter().map(|group| &*group.name).filter(|&name| name != DESTINATION);
        let mut names: Vec<_> = if order.is_empty() { own.collect() } else { order.to_vec() };
        let says = |name: &str, has| setting(self.call, &format!("has_{name}")) == Some(AttrValue::Bool(has));
        names.retain(|name| !says(name, false));
        while names.len() > self.arguments.len()
            && let Some(last) = names.iter().rposition(|name| !says(name, true))
        {
            names.remove(last);
        }
        let operands: Operands = names.into_iter().map(String::from).zip(self.arguments.clone()).collect();
        ensure!(operands.len() == self.arguments.len(), "it has more operands than '{op}' takes");
        Ok(operands)
    }

    pub(super) fn builder(&mut self) -> OpBuilder<'_> {
        OpBuilder::new(&mut self.module, self.end)
    }

    /// Ends the function with `op`, which has the call's attributes of the same names, and its result types.
    /// An op that writes its operand gives that.
    pub(super) fn finish(mut self, op: &str, operands: &Operands) -> Result<Module, OpError> {
        let (call, def) = (self.call, self.module.registry().require(op).map_err(OpError::new)?);
        let given = |name: &str| operands.iter().find(|operand| operand.0 == name).map(|operand| operand.1);
        let group =
            |name: &str| given(name).or(self.arguments.first().copied().filter(|_| name == DESTINATION));
        let groups: Vec<_> = def.operands.iter().map(|spec| group(&spec.name)).collect();
        let written =
            def.operands.iter().zip(&groups).find_map(|(spec, &value)| value.filter(|_| spec.is_written));

        let settings = def
            .attributes
            .iter()
            .filter_map(|spec| Some((spec.name.to_string(), setting(call, &spec.name)?)));
        let mut options = settings.fold(Options::new(), |options, (name, value)| options.attr(name, value));
        let import =
            |result: ValueRef<'_>| self.module.context_mut().import_type(call.context(), result.type_id());
        let types: Vec<_> = call.results().iter().map(import).collect();
        if written.is_none() {
            options = options.outputs(types);
        }
        let refused = |why: &dyn Display| op_error!("it stands for a '{op}' that is not valid: {why}");
        let groups: Vec<_> = groups.iter().map(Option::as_slice).collect();
        let built = self.builder().build_named(op, &groups, options).map_err(|why| refused(&why))?;
        let results: Vec<_> = self.module.op(built).results().ids().chain(written).collect();
        self.builder().build_named("func.return", &[&results], Options::new())?;
        self.module.verify().map_err(|why| refused(&why))?;
        Ok(self.module)
    }
}

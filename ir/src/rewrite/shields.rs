//! Hides the producers of written values from patterns.

use super::effects::Writes;
use crate::{InsertPoint, Module, OpId, OpRef, OpState};

const SHIELD: &str = "builtin.shield";

/// Puts an unknown op between each result that is written in place and its users, so that no pattern
/// takes it for what its producer made. Gives the writes after that, and the first shield if there is one.
pub(super) fn raise(module: &mut Module) -> (Writes, Option<OpId>) {
    let (writes, mut shielded) = (Writes::of(module), Vec::new());
    for value in writes.values() {
        let Some(producer) = module.value(value).defining_op().map(OpRef::id) else { continue };
        let (name, ty) = (module.context_mut().name(SHIELD), module.value(value).type_id());
        let shield =
            module.create_op(OpState { operands: &[value], result_types: &[ty], ..OpState::new(name) });
        module.insert_op(shield, InsertPoint::After(producer)).expect("the producer is in a block");
        let result = module.op(shield).result(0).id();
        module.replace_uses_if(value, result, |operand| operand.user().id() != shield);
        shielded.push((shield, value));
    }
    let Some(&(first, _)) = shielded.first() else { return (writes, None) };
    let mut writes = Writes::of(module);
    shielded.into_iter().for_each(|(shield, value)| _ = writes.record(shield, value));
    (writes, Some(first))
}

/// Searches for the shields, since edits may have copied or erased the regions that held them.
pub(super) fn lower(module: &mut Module, first: OpId) {
    let name = module.context_mut().name(SHIELD);
    let is_shield = |op: &OpRef<'_>| op.name_id() == name && op.id() >= first;
    for shield in module.root().walk().filter(is_shield).map(OpRef::id).collect::<Vec<_>>() {
        let original = module.op(shield).operand(0).id();
        module.replace_op(shield, &[original]).expect("the shield's uses were just replaced");
    }
}

//! Which values are worth storing because several kernels would compute them.

use std::iter::successors;

use ttir_ir::{OpRef, Traits, ValueRef};
use ttir_ttnn::ops::Deallocate;

/// The op of each use of `value`, but for those that only free it.
pub(crate) fn readers(value: ValueRef<'_>) -> impl Iterator<Item = OpRef<'_>> {
    value.users().filter(|user| !user.is::<Deallocate<'_>>())
}

/// Whether more than one kernel is likely to read `value`. One whose uses all meet again, as those
/// of `x` do in `x * sigmoid(x)`, is computed once inside the program of the op where they meet.
pub(super) fn is_shared(value: ValueRef<'_>) -> bool {
    const MOST_USES: usize = 4;
    let Some(first) = readers(value).next().filter(|_| readers(value).nth(1).is_some()) else { return false };
    let all_reach =
        |meeting: OpRef<'_>| readers(value).all(|user| chain(user).any(|op| op.id() == meeting.id()));
    readers(value).nth(MOST_USES).is_some() || !chain(first).any(all_reach)
}

fn sole_reader(value: ValueRef<'_>) -> Option<OpRef<'_>> {
    readers(value).next().filter(|_| readers(value).nth(1).is_none())
}

/// The first few elementwise ops from `op` on, each of which is the only user of the one before.
fn chain(op: OpRef<'_>) -> impl Iterator<Item = OpRef<'_>> {
    const LONGEST: usize = 12;
    successors(Some(op), |op| sole_reader(op.results().first()?))
        .take(LONGEST)
        .take_while(|op| op.has(Traits::ELEMENTWISE))
}

#[cfg(test)]
mod tests {
    use ttir_ir::View;
    use ttir_ir::text::{ParseOptions, parse_module};

    use super::is_shared;
    use crate::Entry;

    #[test]
    fn a_value_is_shared_unless_its_uses_meet_in_one_elementwise_op() {
        let text = r#"!t = tensor<4xf32>
        func.func @f(%x: !t) -> (!t, !t) {
          %0 = "ttir.abs"(%x) : (!t) -> !t
          %1 = "ttir.sigmoid"(%0) : (!t) -> !t
          %2 = "ttir.multiply"(%0, %1) : (!t, !t) -> !t
          %3 = "ttir.cumsum"(%2) <{dim = 0}> : (!t) -> !t
          %4 = "ttir.add"(%2, %3) : (!t, !t) -> !t
          %5 = "ttir.neg"(%4) : (!t) -> !t
          return %4, %5 : !t, !t
        }"#;
        let module = parse_module(&crate::registry(), text, &ParseOptions::default()).unwrap();
        let body = Entry::public(&module)[0].function().op().body().unwrap();
        let shared: Vec<_> = body.ops().filter_map(|op| op.results().first()).map(is_shared).collect();
        assert_eq!(shared, [false, false, true, false, true, false]);
    }
}

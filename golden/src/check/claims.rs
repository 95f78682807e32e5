//! Tensors that are named after a location, and the values that each of them may hold.
//!
//! Several ops can share a location, and the last of them to run leaves the tensor. A fused op has the
//! location of its first op, but the value of a later one.

use std::collections::hash_map::Entry::Vacant;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::iter::successors;

use ttir_ir::{OpId, OpRef, ValueId, ValueRef};

use super::judge::Judge;
use super::orders::Order;
use super::origin::{Origin, Slot};
use super::report::CLEARLY_CLOSER;
use super::side::{Observed, Side, on_device, straight_ops, tensor_on};
use super::{CheckError, Finding, Report, Verdict};
use crate::chip::is_lowered;
use crate::lazy::count;
use crate::semantics::Leeway;
use crate::{Callee, MAX_CALL_DEPTH, SEMANTICS, Value, is_handle, stored_type};

/// The most ops that are tried as one fused op.
const LONGEST_FUSION: usize = 12;

/// An op of the replay, and its operands.
type Step<'a> = (OpRef<'a>, &'a [Value]);

#[derive(Default)]
pub(super) struct Claims {
    claims: Vec<Claim>,
    roles: HashMap<ValueId, Vec<(usize, Role)>>,
    /// The call through which each function runs for the last time.
    last_calls: HashMap<OpId, OpId>,
}

#[derive(Clone, Copy)]
enum Role {
    /// An earlier value at the location, which another order of ops would have left in the file.
    Rival,
    /// The location's last value, or one down its chain of single uses, with the operand that leads to it.
    Link { operand: Option<usize>, is_last: bool },
}

#[derive(Default)]
struct Claim {
    name: String,
    len: usize,
    /// The number of ops at the location.
    sharers: usize,
    is_settled: bool,
    observed: Option<Observed>,
    /// The mark of the chain's first value.
    head: Option<usize>,
    /// A rival that matches.
    alibi: Option<Finding>,
    /// The link that came closest without matching, and the current link as it follows from that one.
    closest: Option<(Finding, Value)>,
}

impl Claims {
    /// Finds the values that each of the side's tensors may hold while `function` runs.
    pub(super) fn plan(
        function: OpRef<'_>,
        side: &mut dyn Side,
        report: &mut Report,
    ) -> Result<Self, CheckError> {
        let mut order = LastRuns { ops: Vec::new(), calls: HashMap::new() };
        order.visit(function, 0);
        let is_foreign = side.is_foreign();
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for op in &order.ops {
            if let Some(located) = side.locate(*op)? {
                groups.entry((located.name, located.len)).or_default().push(op.result(0));
            }
        }
        let head =
            |len, group: &[ValueRef<'_>]| group.iter().position(|&value| holds(value, len)).unwrap_or(0);
        let heads = groups.iter().filter_map(|((_, len), group)| group.iter().find(|&&it| holds(it, *len)));
        let heads: HashSet<_> = heads.map(|head| head.id()).collect();
        // A value that may be anything would excuse any tensor that it stood in for.
        let matches_anything =
            |value: &ValueRef<'_>| is_foreign && value.defining_op().is_some_and(is_arbitrary);
        let mut claims = Self::default();
        for ((name, len), group) in groups {
            let (head, earlier) = group[head(len, &group)..].split_first().expect("a group has an op");
            let is_link = |value: &ValueRef<'_>| !heads.contains(&value.id()) && !matches_anything(value);
            let chain = successors(Some((*head, None)), |(value, _)| {
                order.link_after(*value).filter(|link| is_link(&link.0))
            });
            let chain: Vec<_> = chain.take(LONGEST_FUSION).collect();
            let Some(last) = chain.iter().rposition(|&(value, _)| holds(value, len)) else {
                report.unmatched.push(format!("{name} ({len} elements, which no value at its location has)"));
                continue;
            };
            for (position, &(value, operand)) in chain[..=last].iter().enumerate() {
                claims.cast(value, Role::Link { operand, is_last: position == last });
            }
            // A value that another op at the location reads cannot have been the last.
            let members: HashSet<_> =
                group.iter().filter_map(|value| Some(value.defining_op()?.id())).collect();
            let could_be_last = |value: &&ValueRef<'_>| {
                !matches_anything(value) && value.users().all(|user| !members.contains(&user.id()))
            };
            for rival in earlier.iter().filter(|_| is_foreign).filter(could_be_last) {
                claims.cast(*rival, Role::Rival);
            }
            claims.claims.push(Claim { name, len, sharers: group.len(), ..Claim::default() });
        }
        Ok(Self { last_calls: order.calls, ..claims })
    }

    /// Gives `value` a role in the claim that is added next.
    fn cast(&mut self, value: ValueRef<'_>, role: Role) {
        self.roles.entry(value.id()).or_default().push((self.claims.len(), role));
    }

    /// Whether `call` is the one through which `callee` leaves its tensors.
    pub(super) fn is_last_call(&self, call: OpRef<'_>, callee: OpRef<'_>) -> bool {
        self.last_calls.get(&callee.id()) == Some(&call.id())
    }

    /// Tries the tensors that `value` may hold, and reports those whose last chance it was.
    pub(super) fn offer<'m>(
        &mut self,
        (value, slot): (ValueRef<'_>, &mut Slot<'m>),
        step: Step<'_>,
        judge: &Judge<'_, 'm>,
        side: &mut dyn Side,
        (report, adopts_failures): (&mut Report, bool),
    ) -> Result<(), CheckError> {
        let mark = slot.origin.mark;
        for &(claim, role) in self.roles.get(&value.id()).into_iter().flatten() {
            let claim = &mut self.claims[claim];
            // Another claim may have made the value known.
            let mut own = Slot { origin: Origin { mark, ..slot.origin.clone() }, ..slot.clone() };
            match role {
                _ if claim.is_settled => {}
                Role::Rival if claim.alibi.is_some() => {}
                Role::Rival => {
                    let compared = claim.compare(&own, judge, side)?;
                    claim.alibi =
                        compared.map(|it| it.finding).filter(|finding| finding.verdict == Verdict::Passed);
                }
                Role::Link { operand, is_last } => {
                    if let Some(finding) = claim.follow(&mut own, (step, operand, is_last), judge, side)? {
                        let found = finding.fused_through.as_ref().unwrap_or(&finding.site.value);
                        side.identify(&claim.name, &finding.site.function, found);
                        if adopts_failures || finding.verdict == Verdict::Passed {
                            *slot = own;
                        }
                        claim.settle(finding, report);
                    }
                }
            }
        }
        Ok(())
    }
}

/// The verdict on a claim's tensor as one value.
struct Compared {
    finding: Finding,
    /// The tensor, in the value's axis order.
    observed: Observed,
    is_reordered: bool,
}

impl Claim {
    fn compare(
        &mut self,
        slot: &Slot<'_>,
        judge: &Judge<'_, '_>,
        side: &mut dyn Side,
    ) -> Result<Option<Compared>, CheckError> {
        if count(slot.replay.shape()) != self.len {
            return Ok(None);
        }
        if self.observed.is_none() {
            self.observed = side.load(&self.name)?;
        }
        let Some(observed) = self.observed.clone() else { return Ok(None) };
        let finding = judge.judge(slot, &observed)?;
        if finding.verdict == Verdict::Passed {
            return Ok(Some(Compared { finding, observed, is_reordered: false }));
        }
        let (mark, device) = (judge.trail.get(finding.step), finding.device.unwrap_or(0));
        let orders = match is_lowered(mark.op) {
            true => Vec::new(),
            false => Order::around(mark.declared, &mark.op.module().registry().snapshot(&SEMANTICS)),
        };
        let expected = tensor_on(judge.evaluator, &slot.replay, device, mark.op)?;
        let found = on_device(&observed, device).as_ref().expect("the finding is about this tensor");
        let Some(order) = Order::closest(&orders, &expected, found) else {
            return Ok(Some(Compared { finding, observed, is_reordered: false }));
        };
        let observed = order.restore(&observed, judge.evaluator, mark.op)?;
        let mut finding = judge.judge(slot, &observed)?;
        finding.notes.push("in the axis order of a permute nearby".into());
        Ok(Some(Compared { finding, observed, is_reordered: true }))
    }

    /// Goes a link down the chain. Once the tensor's value is found, gives the verdict and updates `slot`.
    fn follow<'m>(
        &mut self,
        slot: &mut Slot<'m>,
        ((op, operands), operand, is_last): (Step<'_>, Option<usize>, bool),
        judge: &Judge<'_, 'm>,
        side: &mut dyn Side,
    ) -> Result<Option<Finding>, CheckError> {
        self.head = self.head.or(slot.origin.mark);
        if let Some(((_, carried), operand)) = self.closest.as_mut().zip(operand) {
            let mut operands = operands.to_vec();
            operands[operand] = carried.clone();
            *carried = judge.evaluator.eval(op, operands)?.results.swap_remove(0);
        }
        if let Some(Compared { mut finding, observed, is_reordered }) = self.compare(slot, judge, side)?
            && self.closest.as_ref().is_none_or(|(closest, _)| is_closer(&finding, closest))
        {
            if let Some(head) = self.head.filter(|_| operand.is_some()) {
                let mark = judge.trail.get(head);
                finding.fused_through = Some(std::mem::replace(&mut finding.site, mark.site.clone()).value);
                (finding.types, finding.step) = (mark.types(), head);
            }
            let mut adopted = slot.clone();
            judge.adopt(&mut adopted, &observed, &finding)?;
            // A result must also be seen in its own order.
            adopted.origin.known_at.take_if(|_| is_reordered);
            if finding.verdict == Verdict::Passed || is_last && self.alibi.is_none() {
                *slot = adopted;
                return Ok(Some(finding));
            }
            self.closest = Some((finding, adopted.replay));
        }
        if !is_last {
            return Ok(None);
        }
        Ok(self.alibi.take().or_else(|| {
            let (finding, carried) = self.closest.take()?;
            slot.replace(carried, Origin { has_diverged: true, lineage: None, ..slot.origin.clone() });
            Some(finding)
        }))
    }

    fn settle(&mut self, finding: Finding, report: &mut Report) {
        let Self { name, sharers, .. } =
            std::mem::replace(self, Self { is_settled: true, ..Self::default() });
        if sharers > 1 {
            let value = &finding.site.value;
            report.ambiguous.push(format!("{name}: {sharers} ops have this location; taken to be {value}"));
        }
        report.findings.push(Finding { tensor: Some(name), ..finding });
    }
}

fn is_closer(finding: &Finding, other: &Finding) -> bool {
    finding.verdict == Verdict::Passed || finding.isolated.rel_l2 < CLEARLY_CLOSER * other.isolated.rel_l2
}

fn is_arbitrary(op: OpRef<'_>) -> bool {
    leeway(op).is_some_and(|leeway| leeway.allows_anything(op) || leeway.chance(op).is_some())
}

fn leeway(op: OpRef<'_>) -> Option<Leeway> {
    Some(op.module().registry().get_attr(op.def()?, &SEMANTICS).ok()??.leeway)
}

fn holds(value: ValueRef<'_>, len: usize) -> bool {
    stored_type(value).is_ok_and(|(_, shape)| count(&shape) == len)
}

/// Lists the ops that have results, from the last to run to the first, each at its last run.
struct LastRuns<'m> {
    ops: Vec<OpRef<'m>>,
    calls: HashMap<OpId, OpId>,
}

impl<'m> LastRuns<'m> {
    fn visit(&mut self, function: OpRef<'m>, depth: usize) {
        for op in straight_ops(function).into_iter().rev() {
            self.ops.extend(Some(op).filter(|op| op.results().first().is_some_and(|it| !is_handle(it))));
            if let Some(callee) = Callee::of(op).map(Callee::function).filter(|_| depth < MAX_CALL_DEPTH)
                && let Vacant(call) = self.calls.entry(callee.id())
            {
                call.insert(op.id());
                self.visit(*callee, depth + 1);
            }
        }
    }

    /// The result of the only op that uses `value`, and which operand of that op `value` is.
    fn link_after(&self, value: ValueRef<'m>) -> Option<(ValueRef<'m>, Option<usize>)> {
        let operand = value.uses().next().filter(|_| value.has_one_use())?;
        let user = operand.user();
        let is_plain = user.results().len() == 1 && Callee::of(user).is_none() && !is_lowered(user);
        is_plain.then(|| (user.result(0), Some(operand.operand_index())))
    }
}

//! Offers each op that is not legal to the patterns.

use hashbrown::HashMap;

use super::target::{Legality, Target};
use crate::rewrite::edit::perform;
use crate::rewrite::effects::Writes;
use crate::rewrite::guard::WriteGuard;
use crate::rewrite::journal::Journal;
use crate::rewrite::pattern::Pattern;
use crate::rewrite::patterns::Patterns;
use crate::rewrite::reasons;
use crate::rewrite::rewriter::{OpTypes, Rewriter};
use crate::{Diagnostic, Module, OpId, OpRef};

/// Copies of copies come from nested regions, which text nests no deeper than this.
const MOST_GENERATIONS: usize = 200;

/// Why each pattern left an op as it was. One that gave no reason has `None`.
type Declines = Vec<(Pattern, Option<String>)>;

/// What the patterns that made one op legal did besides.
#[derive(Default)]
struct Progress {
    /// Ops and their copies.
    copies: Vec<(OpId, OpId)>,
    /// The patterns at work, by their place in memory. None of them gets an op that it led to.
    active: Vec<*const ()>,
}

pub(super) struct Legalizer<'a> {
    pub(super) module: &'a mut Module,
    pub(super) journal: &'a mut Journal,
    pub(super) writes: &'a mut Writes,
    pub(super) target: &'a Target,
    pub(super) patterns: &'a Patterns,
    /// The ops that are not legal, and that no pattern has converted.
    pub(super) pending: HashMap<OpId, Legality>,
    /// The types that ops which no pattern has converted had at first, where those have changed.
    pub(super) originals: &'a mut HashMap<OpId, OpTypes>,
}

impl Legalizer<'_> {
    /// Goes through the ops in the order of the text, and fails at the first that is left and may not be.
    pub(super) fn run(mut self, may_stay: impl Fn(Legality) -> bool) -> Result<(), Diagnostic> {
        let mut stack: Vec<_> = self.module.root().walk().map(|op| (op.id(), 0)).collect();
        stack.reverse();
        let mut left = HashMap::new();
        while let Some((op, generation)) = stack.pop() {
            if !self.module.is_live(op) || !self.pending.contains_key(&op) {
                continue;
            }
            if generation > MOST_GENERATIONS {
                let why = format_args!(
                    "is a copy of a copy {MOST_GENERATIONS} times over, so the conversion may never end"
                );
                return Err(self.module.op(op).error(why));
            }
            let mut progress = Progress::default();
            if let Err(declines) = self.legalize(op, &mut progress) {
                left.insert(op, declines);
                continue;
            }
            progress.copies.iter().for_each(|&(original, copy)| self.inherit(original, copy));
            stack.extend(progress.copies.iter().rev().map(|&(_, copy)| (copy, generation + 1)));
            self.pending.remove(&op);
            self.originals.remove(&op);
        }
        // Only now is it known which are left, since the pattern of one op may erase another.
        for op in self.module.root().walk() {
            let Some(declines) = left.remove(&op.id()) else { continue };
            if !may_stay(self.pending[&op.id()]) {
                return Err(refusal(op, self.pending[&op.id()], &declines));
            }
            declines.into_iter().for_each(|(pattern, reason)| reasons::report(op, &pattern, reason));
        }
        Ok(())
    }

    /// A copy needs whatever its original needs. The target must not judge it by types that were changed.
    fn inherit(&mut self, original: OpId, copy: OpId) {
        let types = self.originals.get(&original).cloned();
        let legality = match self.pending.get(&original) {
            Some(&legality) => legality,
            None if types.is_some() || !self.module.is_live(copy) => Legality::Legal,
            None => self.target.legality(self.module.op(copy)),
        };
        self.pending.extend((legality != Legality::Legal).then_some((copy, legality)));
        self.originals.extend(types.map(|types| (copy, types)));
    }

    /// Applies the first pattern that leads to legal ops only.
    fn legalize(&mut self, op: OpId, progress: &mut Progress) -> Result<(), Declines> {
        let mut declines = Declines::new();
        for pattern in self.patterns.select(self.module.op(op)) {
            let key = std::sync::Arc::as_ptr(&pattern.matcher).cast();
            if progress.active.contains(&key) {
                declines.push((pattern, Some("it led to this op".into())));
                continue;
            }
            let (mark, copies) = (self.journal.mark(), progress.copies.len());
            progress.active.push(key);
            let outcome = self.attempt(op, &pattern, progress);
            progress.active.pop();
            let Err(reason) = outcome else { return Ok(()) };
            self.journal.undo_to(mark, self.module);
            progress.copies.truncate(copies);
            declines.push((pattern, reason));
        }
        Err(declines)
    }

    fn attempt(
        &mut self,
        op: OpId,
        pattern: &Pattern,
        progress: &mut Progress,
    ) -> Result<(), Option<String>> {
        let root = self.module.op(op);
        let (edit, reason) = reasons::ask(|| (pattern.matcher)(root));
        let (edit, guard) = (edit.ok_or(reason)?, WriteGuard::new(self.writes, root).handing_over());
        let mut rewriter = Rewriter::new(self.module, self.journal, guard, op);
        rewriter.original = self.originals.get(&op);
        let log = perform(edit, rewriter).map_err(|error| reasons::taken_back(&error))?;
        progress.copies.extend(log.copies);
        for made in log.created.into_iter().chain([op]) {
            if self.module.is_live(made) && self.target.legality(self.module.op(made)) != Legality::Legal {
                self.legalize(made, progress)
                    .map_err(|declines| dead_end(self.module.op(made), &declines))?;
            }
        }
        Ok(())
    }
}

/// The reason of a pattern that left `op`, which no other could take further.
fn dead_end(op: OpRef<'_>, declines: &Declines) -> String {
    let first = declines.iter().find_map(|(pattern, reason)| Some((pattern.name(), reason.as_ref()?)));
    let further = first.map(|(name, reason)| format!(" ({name} did not apply: {reason})"));
    format!("it leaves a '{}' op, which is not legal{}", op.name(), further.unwrap_or_default())
}

fn refusal(op: OpRef<'_>, legality: Legality, declines: &Declines) -> Diagnostic {
    let fault = if legality == Legality::Illegal { "is illegal" } else { "is unknown to the target" };
    let remedy = if declines.is_empty() { "there is no pattern for it" } else { "no pattern converted it" };
    declines.iter().fold(op.error(format_args!("{fault}, and {remedy}")), |error, (pattern, reason)| {
        let reason = reason.as_deref().unwrap_or("it gave no reason");
        error.with_note(format!("{} did not apply: {reason}", pattern.name()))
    })
}

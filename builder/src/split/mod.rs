//! Splitting functions into one module per op.

mod frame;
mod piece;
mod selection;
mod step;

use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;

use frame::Frame;
use hashbrown::{HashMap, HashSet};
pub use piece::Piece;
use selection::Selection;
use ttir_golden::files::{InputFiles, Shards, TensorSet};
use ttir_golden::{Entry, Evaluator, Value};
use ttir_ir::dialects::Func;
use ttir_ir::{OpId, OpRef, ValueId};

use crate::error::misuse;
use crate::goldens::Goldens;
use crate::writes::Writes;
use crate::{Builder, Result};

/// Runs functions, and yields a [`Piece`] for each op on the way, inside callees too.
///
/// It holds only the values that are still to be used. It ends after an error.
#[must_use]
pub struct Split<'a> {
    evaluator: &'a Evaluator,
    runs: VecDeque<(Entry<'a>, Vec<Value>)>,
    /// The function that is running, and its callers below it.
    frames: Vec<Frame<'a>>,
    entries: HashMap<OpId, Entry<'a>>,
    /// The functions whose keys a run or a call has taken.
    keyed: HashSet<OpId>,
    writes: Writes,
    /// The goldens of a builder, of which those that were set stand in for computed ones.
    goldens: Option<&'a Goldens>,
    selection: Option<Selection>,
    dump: Option<&'a TensorSet>,
    input_files: InputFiles,
    ops_passed: usize,
}

impl Builder {
    /// Splits every public function, all of which must have been ended. Goldens that were set carry over.
    pub fn split(&mut self) -> Result<Split<'_>> {
        self.ensure_goldens()?;
        self.verify()?;
        let mut runs = Vec::new();
        for entry in Entry::all(&self.module).into_iter().filter(|entry| entry.function().is_public()) {
            let arguments = entry.function().body().into_iter().flat_map(|body| body.arguments());
            runs.push((
                entry,
                arguments.map(|argument| self.goldens.argument(argument)).collect::<Result<_>>()?,
            ));
        }
        Ok(Split { goldens: Some(&self.goldens), ..Split::new(self.goldens.evaluator(), runs) }
            .sparing(self.input_files.clone()))
    }
}

impl<'a> Split<'a> {
    /// Splits functions of one verified module, each with its arguments, in turn.
    pub fn new(evaluator: &'a Evaluator, runs: Vec<(Entry<'a>, Vec<Value>)>) -> Self {
        let all = runs.first().map_or(Vec::new(), |(entry, _)| Entry::all(entry.function().module()));
        let entries = all.into_iter().map(|entry| (entry.function().id(), entry)).collect();
        let keyed = runs.iter().map(|(entry, _)| entry.function().id()).collect();
        let (frames, writes, goldens, selection, dump) = Default::default();
        Self {
            evaluator,
            runs: runs.into(),
            frames,
            entries,
            keyed,
            writes,
            goldens,
            selection,
            dump,
            input_files: InputFiles::default(),
            ops_passed: 0,
        }
    }

    /// Yields only the ops that define or write these values, spelled as in tensor files: `%7`, `%cache.1`,
    /// or `FUNC/%7`, which also reaches into a callee's first call. For a call, all ops inside count.
    /// A name that no op gives is an error before anything runs.
    pub fn only(mut self, values: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let selection = Selection::new(values.into_iter().map(Into::into));
        let mut rehearsal = selection.clone();
        for (entry, _) in &self.runs {
            rehearsal.claim_all(entry, false, &mut self.writes);
        }
        // Looking for writes has now met every function that is called.
        for (id, entry) in &self.entries {
            if !self.keyed.contains(id) && self.writes.is_called(*id) {
                rehearsal.claim_all(entry, true, &mut self.writes);
            }
        }
        match rehearsal.is_complete() {
            true => Self { selection: Some(selection), ..self },
            false => Self { selection: Some(rehearsal), runs: VecDeque::new(), ..self },
        }
    }

    /// Takes each piece's inputs from `dump` where it has them under `FUNC/%NAME`, and computes the
    /// expected outputs from those. Later pieces are not affected.
    pub fn operands_from(self, dump: &'a TensorSet) -> Self {
        Self { dump: Some(dump), ..self }
    }

    /// Makes [`Piece::save`] refuse to replace one of `input_files`. A builder's split spares those that it loaded.
    pub fn sparing(self, input_files: InputFiles) -> Self {
        Self { input_files, ..self }
    }

    fn advance(&mut self) -> Result<Option<Piece>> {
        while !self.has_all_selected() {
            let Some(frame) = self.frames.last_mut() else {
                let Some((entry, arguments)) = self.runs.pop_front() else { break };
                let execution = self.evaluator.start(entry.function(), arguments)?;
                self.frames.push(Frame::new(execution, &entry, self.selection.is_none()));
                continue;
            };
            let (Some(op), callee) = (frame.execution.next_op(), frame.execution.callee()) else {
                self.leave()?;
                continue;
            };
            let (dumped, written) = (self.dumped_operands(op)?, self.writes.of(op));
            let is_selected = self.select(op, &written);
            if let Some(callee) = callee {
                self.enter(callee, dumped, is_selected)?;
                continue;
            }
            self.ops_passed += 1;
            if is_selected {
                let mut piece = self.piece(op, &written, dumped)?;
                piece.builder.input_files = self.input_files.clone();
                return Ok(Some(piece));
            }
            self.pass(op)?;
        }
        self.selection.take().map_or(Ok(()), |selection| selection.ensure_complete()).map(|()| None)
    }

    fn has_all_selected(&self) -> bool {
        self.selection.as_ref().is_some_and(Selection::is_complete)
            && self.runs.is_empty()
            && !self.frames.last().is_some_and(|frame| frame.is_selected)
    }

    fn frame(&mut self) -> &mut Frame<'a> {
        self.frames.last_mut().expect("a function is running")
    }

    /// One entry for each operand, or none without a dump.
    fn dumped_operands(&mut self, op: OpRef<'_>) -> Result<Vec<Option<Shards>>> {
        let Some(dump) = self.dump else { return Ok(Vec::new()) };
        op.operands().iter().map(|operand| self.frame().dumped(dump, operand)).collect()
    }

    /// Names the outputs of `op`, and says whether it is wanted.
    fn select(&mut self, op: OpRef<'_>, written: &[ValueId]) -> bool {
        let is_callee = self.frames.len() > 1;
        let frame = self.frames.last_mut().expect("a function is running");
        let written = written.iter().map(|&value| op.module().value(value));
        written.clone().for_each(|value| frame.note_write(value));
        let Some(selection) = self.selection.as_mut().filter(|_| frame.has_keys) else {
            return frame.is_selected;
        };
        let outputs = op.results().iter().chain(written);
        outputs.fold(frame.is_selected, |is_selected, value| {
            selection.claim(&frame.function, &frame.names.name(value), is_callee) || is_selected
        })
    }

    fn enter(
        &mut self,
        callee: Func<'a>,
        dumped_arguments: Vec<Option<Shards>>,
        is_selected: bool,
    ) -> Result<()> {
        let (execution, has_keys) = (self.frame().execution.enter_callee()?, self.keyed.insert(callee.id()));
        let entry = self.entries.get(&callee.id());
        let entry = entry.ok_or_else(|| misuse!("@{} lies inside another function", callee.sym_name()))?;
        self.frames.push(Frame { dumped_arguments, has_keys, ..Frame::new(execution, entry, is_selected) });
        Ok(())
    }

    fn leave(&mut self) -> Result<()> {
        let mut outputs = self.frames.pop().expect("a function is running").execution.finish()?;
        let Some(call) = self.frames.last().and_then(|caller| caller.execution.next_op()) else {
            return Ok(());
        };
        self.substitute(call, &mut outputs);
        Ok(self.frame().execution.step_with(outputs)?)
    }
}

impl Iterator for Split<'_> {
    type Item = Result<Piece>;

    fn next(&mut self) -> Option<Result<Piece>> {
        let next = self.advance().transpose();
        if !matches!(next, Some(Ok(_))) {
            (self.runs, self.frames, self.selection) = Default::default();
        }
        next
    }
}

impl FusedIterator for Split<'_> {}

impl fmt::Debug for Split<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Split").field("ops_passed", &self.ops_passed).finish_non_exhaustive()
    }
}

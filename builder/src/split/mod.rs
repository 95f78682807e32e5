//! Splitting functions into one module per op.

mod dumped;
mod group;
mod isolation;
mod piece;
mod rounds;
mod selection;
mod step;

use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;

use dumped::Frame;
pub use group::isolate_parting;
use hashbrown::HashSet;
pub use piece::Piece;
use rounds::{Path, Rounds};
use selection::Selection;
use ttir_golden::files::{InputFiles, Shards, TensorSet};
use ttir_golden::{Callee, Entry, Evaluator, Execution, Places, SEMANTICS, Step, Value};
use ttir_ir::{OpRef, ValueId};

use crate::goldens::Goldens;
use crate::writes::Writes;
use crate::{Builder, Result};

/// Runs functions, and yields a [`Piece`] for each op on the way, inside callees and regions too.
/// An op that a loop repeats gets one for its first run. One that only looks after a device gets none.
///
/// It holds only the values that are still to be used. It ends after an error.
#[must_use]
pub struct Split<'a> {
    evaluator: &'a Evaluator,
    runs: VecDeque<(Entry<'a>, Vec<Value>)>,
    execution: Option<Execution<'a, 'a>>,
    places: Places<'a>,
    /// The function that is running, and its callers below it.
    frames: Vec<Frame>,
    rounds: Rounds,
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
        for entry in Entry::public(&self.module) {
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
        let places = Places::new(&runs.iter().map(|(entry, _)| entry.clone()).collect::<Vec<_>>());
        let (execution, frames, rounds, writes, goldens, selection, dump, input_files) = Default::default();
        Self {
            evaluator,
            runs: runs.into(),
            execution,
            places,
            frames,
            rounds,
            writes,
            goldens,
            selection,
            dump,
            input_files,
            ops_passed: 0,
        }
    }

    /// Yields only the ops that define or write these values, spelled as in tensor files: `%7`, `%cache.1`,
    /// or `FUNC/%7`, which also reaches into a callee's first call. For a call, a branch or a loop, all ops
    /// inside count.
    /// A name that no op gives is an error before anything runs.
    pub fn only(mut self, values: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let selection = Selection::new(values.into_iter().map(Into::into));
        let mut rehearsal = selection.clone();
        for (entry, _) in &self.runs {
            rehearsal.claim_all(entry, false, &mut self.writes);
        }
        // Looking for writes has now met every function that is called.
        let run: HashSet<_> = self.runs.iter().map(|(entry, _)| entry.function().id()).collect();
        for entry in
            self.runs.front().into_iter().flat_map(|(entry, _)| Entry::all(entry.function().module()))
        {
            let id = entry.function().id();
            if !run.contains(&id) && self.writes.is_called(id) {
                rehearsal.claim_all(&entry, true, &mut self.writes);
            }
        }
        match rehearsal.ensure_all_found().is_ok() {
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
            let Some(execution) = &mut self.execution else {
                let Some((entry, arguments)) = self.runs.pop_front() else { break };
                self.execution = Some(self.evaluator.start(entry.function(), arguments)?);
                self.places.start(&entry);
                self.frames = vec![Frame {
                    is_selected: self.selection.is_none(),
                    has_names: true,
                    ..Frame::default()
                }];
                continue;
            };
            match execution.step()? {
                Step::Op(op, operands) => {
                    let (dumped, written) = (self.dumped_operands(op)?, self.writes.of(op));
                    self.ops_passed += 1;
                    let is_first = self.reach(op).is_none_or(|(_, is_first)| is_first);
                    if self.select(op, &written) && is_first && !is_bookkeeping(op) {
                        let mut piece = self.piece((op, operands), &written, dumped)?;
                        piece.builder.input_files = self.input_files.clone();
                        return Ok(Some(piece));
                    }
                    self.pass(op, operands)?;
                }
                Step::Enter(op) => {
                    let frame = self.enter(op)?;
                    self.frames.push(frame);
                }
                Step::Leave(op, mut outputs) => {
                    self.frames.pop();
                    self.places.leave();
                    self.substitute(op, &mut outputs);
                    self.execution().resume(outputs)?;
                }
                Step::Finish(_) => (self.execution, self.frames) = Default::default(),
            }
        }
        self.selection.take().map_or(Ok(()), |selection| selection.ensure_all_found()).map(|()| None)
    }

    /// Follows the execution into the callee or the regions of `op`.
    fn enter(&mut self, op: OpRef<'a>) -> Result<Frame> {
        let (dumped, written) = (self.dumped_operands(op)?, self.writes.of(op));
        let (is_selected, path) = (self.select(op, &written), self.reach(op).map(|(path, _)| path));
        self.places.enter(op);
        if let Some(callee) = Callee::of(op) {
            let of_argument = |index| dumped.get(callee.operand_of(index)?)?.clone();
            let dumped = (0..callee.function().input_types().len()).map(of_argument).collect();
            let has_names = self.places.has_keys();
            return Ok(Frame { dumped_arguments: dumped, is_selected, is_callee: true, has_names, path });
        }
        if path.is_none() {
            self.rounds = Rounds::default();
        }
        let &Frame { is_callee, has_names, .. } = self.frames.last().expect("a function is running");
        let path = Some(path.unwrap_or_default());
        Ok(Frame { dumped_arguments: Vec::new(), is_selected, is_callee, has_names, path })
    }

    /// Inside a region, the path to `op` and whether it runs for the first time.
    fn reach(&mut self, op: OpRef<'_>) -> Option<(Path, bool)> {
        Some(self.rounds.reach(self.frames.last()?.path?, op.id()))
    }

    fn has_all_selected(&self) -> bool {
        self.selection.as_ref().is_some_and(Selection::is_complete)
            && self.runs.is_empty()
            && !self.frames.last().is_some_and(|frame| frame.is_selected)
    }

    fn execution(&mut self) -> &mut Execution<'a, 'a> {
        self.execution.as_mut().expect("a function is running")
    }

    /// One entry for each operand, or none without a dump.
    fn dumped_operands(&self, op: OpRef<'_>) -> Result<Vec<Option<Shards>>> {
        let Some((dump, frame)) = self.dump.zip(self.frames.last()) else { return Ok(Vec::new()) };
        op.operands().iter().map(|operand| frame.dumped(dump, &self.places, operand)).collect()
    }

    /// Names the outputs of `op`, and says whether it is wanted.
    fn select(&mut self, op: OpRef<'_>, written: &[ValueId]) -> bool {
        let (frame, places) = (self.frames.last_mut().expect("a function is running"), &mut self.places);
        let written = written.iter().map(|&value| op.module().value(value));
        for value in written.clone() {
            places.write(value);
            frame.note_write(value);
        }
        let Some(selection) = self.selection.as_mut().filter(|_| frame.has_names) else {
            return frame.is_selected;
        };
        let outputs = op.results().iter().chain(written);
        outputs.fold(frame.is_selected, |is_selected, value| {
            selection.claim(op, places.function(), &places.name(value), frame.is_callee) || is_selected
        })
    }
}

fn is_bookkeeping(op: OpRef<'_>) -> bool {
    let semantics = op.def().and_then(|def| op.module().registry().get_attr(def, &SEMANTICS).ok()?);
    semantics.is_some_and(|semantics| semantics.is_bookkeeping())
}

impl Iterator for Split<'_> {
    type Item = Result<Piece>;

    fn next(&mut self) -> Option<Result<Piece>> {
        let next = self.advance().transpose();
        if !matches!(next, Some(Ok(_))) {
            (self.runs, self.execution, self.frames, self.selection) = Default::default();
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

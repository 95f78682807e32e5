//! Tells the stages of one program from those of the next. A framework compiles many in one run.

use std::collections::{HashMap, HashSet};

use super::tt_xla::rank;
use crate::logs::{Outline, Prefix};

/// Sorts stages into programs, as they come.
#[derive(Default)]
pub(super) struct Programs {
    /// The program that each stream is compiling.
    open: HashMap<Prefix, Program>,
    count: usize,
}

struct Program {
    number: usize,
    first_name: String,
    /// The ranks of those of tt-xla's stages that it has had.
    ranks: Vec<usize>,
    /// Its last stage that was a whole module, and the log or folder of that.
    last: Option<(Outline, usize)>,
}

/// What is known of a stage without parsing it.
pub(super) struct Sighting<'a> {
    pub(super) name: &'a str,
    pub(super) stream: &'a Prefix,
    pub(super) outline: &'a Outline,
    pub(super) is_of_a_pass: bool,
    /// Counts the logs and folders. The user vouches that the next one goes on with the same program.
    pub(super) origin: usize,
}

impl Programs {
    /// The number of the stage's program, and whether the stage holds only a part of its module.
    pub(super) fn place(&mut self, stage: &Sighting<'_>) -> (usize, bool) {
        // A file that the user puts after a log goes on with that, whatever stood before the log's lines.
        if !self.open.contains_key(stage.stream) && self.open.len() == 1 && self.follows_another_origin(stage)
        {
            let (_, program) = self.open.drain().next().expect("one program is open");
            self.open.insert(stage.stream.clone(), program);
        }
        if self.open.get(stage.stream).is_none_or(|program| program.is_left_by(stage)) {
            let program =
                Program { number: self.count, first_name: stage.name.into(), ranks: Vec::new(), last: None };
            self.open.insert(stage.stream.clone(), program);
            self.count += 1;
        }
        let program = self.open.get_mut(stage.stream).expect("the stream has a program");
        let is_part = program.has_as_part(stage);
        program.ranks.extend(rank(stage.name));
        if !is_part {
            program.last = Some((stage.outline.clone(), stage.origin));
        }
        (program.number, is_part)
    }

    fn follows_another_origin(&self, stage: &Sighting<'_>) -> bool {
        self.open
            .values()
            .all(|program| program.last.as_ref().is_some_and(|(_, origin)| *origin != stage.origin))
    }
}

impl Program {
    /// A pass on a function, or on a module within the whole, prints only that.
    fn has_as_part(&self, stage: &Sighting<'_>) -> bool {
        let is_inner = |(last, _): &(Outline, usize)| (1..last.modules).contains(&stage.outline.modules);
        let is_same = |(last, _): &(Outline, usize)| {
            let names: HashSet<_> = stage.outline.functions.iter().collect();
            last.functions.iter().any(|name| names.contains(name))
        };
        let is_module_of = |last| is_inner(last) && (is_same(last) || stage.outline.module.is_none());
        stage.is_of_a_pass && (stage.outline.is_function || self.last.as_ref().is_some_and(is_module_of))
    }

    /// Whether `stage` starts another program. A pass may break a module in any one way, so it takes two signs.
    fn is_left_by(&self, stage: &Sighting<'_>) -> bool {
        if let Some(rank) = rank(stage.name).filter(|rank| *rank == 0 || self.ranks.contains(rank)) {
            return rank == 0 || self.last.is_some();
        }
        let Some((last, origin)) = &self.last else { return false };
        let new = stage.outline;
        if *origin != stage.origin || new.is_function || new.functions.is_empty() || last.functions.is_empty()
        {
            return false;
        }
        // A pass may add functions, so only one that keeps none of the old counts.
        let [has_new_names, is_reshaped] = [0, 1].map(|part| {
            let old: HashSet<_> = last.signatures.iter().map(|signature| signature[part]).collect();
            !old.is_empty() && !new.signatures.iter().any(|signature| old.contains(&signature[part]))
        });
        let (is_renamed, starts_over) =
            (new.module != last.module || has_new_names, stage.name == self.first_name);
        let is_raised = new.level < last.level;
        match self.has_as_part(stage) {
            true => starts_over && is_raised,
            false => is_renamed && is_reshaped || starts_over && (is_renamed || is_reshaped || is_raised),
        }
    }
}

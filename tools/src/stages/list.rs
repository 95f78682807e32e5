//! The stages of some files, in order.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use ttir_ir::{Diagnostic, Module};

use super::folder::{stem, timestamp};
use super::graft::{Functions, forget_positions, graft_functions, graft_module};
use super::programs::{Programs, Sighting};
use super::reading::{ReadError, Reading};
use super::several::SeveralStages;
use super::tt_xla::{SIDE_BRANCH, stage_of_file};
use crate::logs::{self, Contents, Dump, Outline, Prefix};
use crate::source::Source;

/// The stages of some modules and logs, in the compiler's order. None is parsed before it is needed.
#[derive(Default)]
pub struct Stages {
    sources: Vec<Source>,
    /// For each of the sources that is from a folder, whether the folder starts with it.
    starts_folder: Vec<Option<bool>>,
    stages: Vec<Stage>,
    programs: Programs,
    origins: usize,
}

/// A file of some [`Stages`] as plain data: its name, its text, and for a folder's file whether it is the first.
pub type StageFile = (String, Vec<u8>, Option<bool>);

pub(crate) struct Stage {
    pub(crate) name: String,
    /// Which of the programs that were compiled it is a version of.
    pub(crate) program: usize,
    source: usize,
    /// `None` if it is the whole file.
    dump: Option<Dump>,
    outline: Outline,
    /// Whether it is one function or one inner module, and the rest is as in the stage before.
    is_part: bool,
}

impl Stage {
    /// The line of its heading, if it is in a log.
    pub(crate) fn line(&self) -> Option<usize> {
        self.dump.as_ref().map(|dump| dump.line.max(1))
    }

    pub(crate) fn is_side_branch(&self) -> bool {
        self.name.contains(SIDE_BRANCH)
    }

    pub(crate) fn is_vhlo(&self) -> bool {
        self.outline.is_vhlo
    }

    /// Whether its log starts with what is left of an earlier stage.
    pub(crate) fn follows_a_fragment(&self) -> bool {
        self.dump.as_ref().is_some_and(|dump| dump.follows_a_fragment)
    }

    /// Whether MLIR dumped it because a pass failed.
    pub(crate) fn is_of_a_failed_pass(&self) -> bool {
        self.name.split(' ').skip(1).any(|word| word == "Failed")
    }

    /// Whether both have the same text.
    pub(crate) fn repeats(&self, other: &Self) -> bool {
        self.outline.text == other.outline.text
    }

    /// The functions that it has new versions of, unless it is a whole module.
    pub(crate) fn part(&self) -> Option<&[String]> {
        self.is_part.then_some(&self.outline.functions)
    }
}

impl Stages {
    /// Adds the stages of a log, or a module as one stage.
    pub fn add(&mut self, source: Source) {
        self.origins += 1;
        self.starts_folder.push(None);
        self.add_file(source, None);
    }

    /// Adds a file of a folder. `is_first` says that the folder starts with it.
    pub(crate) fn add_from_folder(&mut self, source: Source, is_first: bool) {
        self.origins += usize::from(is_first);
        self.starts_folder.push(Some(is_first));
        let stem = stem(Path::new(source.name()));
        // Without a timestamp, `ttir_1` and `ttir_2` are versions of one program.
        let is_exported = timestamp(&stem).is_some();
        self.add_file(source, Some(stage_of_file(&stem).filter(|_| is_exported).map_or(stem, String::from)));
    }

    /// Copies of the files, for a process that has another disk.
    pub fn to_files(&self) -> Vec<StageFile> {
        let files = self.sources.iter().zip(&self.starts_folder);
        files.map(|(source, &starts_folder)| (source.name().into(), source.to_vec(), starts_folder)).collect()
    }

    /// The stages that gave these `files`, with the same names and numbers.
    pub fn from_files(files: Vec<StageFile>) -> Self {
        let mut stages = Self::default();
        for (name, text, starts_folder) in files {
            let source = Source::from_text(name, text);
            match starts_folder {
                Some(is_first) => stages.add_from_folder(source, is_first),
                None => stages.add(source),
            }
        }
        stages
    }

    fn add_file(&mut self, mut source: Source, name: Option<String>) {
        let text = source.text();
        match logs::search(&text, &|part| text.page_out(part)) {
            Contents::Dumps(dumps) => self.add_dumps(dumps),
            Contents::Plain(Some(mut dump)) if name.is_some() => {
                // A folder does not say in which order a pass took the functions, so the others may be of any age.
                let part = dump.scope.as_ref().and_then(|function| dump.outline.narrowed(function));
                dump.outline = part.unwrap_or(dump.outline);
                self.add_dumps(vec![dump]);
            }
            Contents::Plain(dump) => {
                let name = name.unwrap_or_else(|| source.name().into());
                self.add_stage(name, logs::outline(&text), dump.is_some(), None);
            }
        }
        source.release();
        self.sources.push(source);
    }

    fn add_dumps(&mut self, dumps: Vec<Dump>) {
        for mut dump in dumps {
            self.add_stage(
                dump.name.clone(),
                std::mem::take(&mut dump.outline),
                dump.is_of_a_pass,
                Some(dump),
            );
        }
    }

    fn add_stage(&mut self, name: String, outline: Outline, is_of_a_pass: bool, dump: Option<Dump>) {
        let (stream, origin) =
            (dump.as_ref().map_or(Prefix::default(), |dump| dump.stream.clone()), self.origins);
        let sighting = Sighting { name: &name, stream: &stream, outline: &outline, is_of_a_pass, origin };
        let (program, is_part) = self.programs.place(&sighting);
        self.stages.push(Stage { name, program, source: self.sources.len(), dump, outline, is_part });
    }

    pub(crate) fn all(&self) -> &[Stage] {
        &self.stages
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &PathBuf> + Clone {
        self.sources.iter().filter_map(Source::path)
    }

    /// The file of a stage.
    pub(crate) fn source(&self, stage: usize) -> &Source {
        &self.sources[self.stages[stage].source]
    }

    /// The number of the stage that is `wanted`, by its number or its name.
    pub(crate) fn find(&self, wanted: Option<&str>, file: &str) -> Result<usize, SeveralStages> {
        let named = |fits: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.stages.len()).filter(|&number| fits(&self.stages[number].name)).collect()
        };
        let mut found = match wanted.map(|wanted| (wanted, wanted.parse::<usize>())) {
            None => Vec::new(),
            Some((_, Ok(number))) => Vec::from_iter((number < self.stages.len()).then_some(number)),
            Some((wanted, _)) => named(&|name| name == wanted),
        };
        if found.is_empty() {
            found = named(&|name| name.split([' ', '(', ')']).any(|word| Some(word) == wanted));
        }
        let advice = match (&found[..], wanted) {
            ([number], _) => return Ok(*number),
            (_, None) => {
                "--stage N|NAME takes one, as does stage= in Python, and `ttir bisect` takes them all".into()
            }
            ([], Some(wanted)) => format!("none is `{wanted}`"),
            (_, Some(wanted)) => format!("several are `{wanted}`, so give a number"),
        };
        Err(SeveralStages::new(
            file,
            advice,
            self.stages.iter().map(|stage| (stage.name.clone(), stage.line())),
        ))
    }

    /// The module of a stage. An error comes with the file that it lies in.
    pub(crate) fn load(&self, stage: usize, how: &Reading<'_>) -> Result<Module, (ReadError, &Source)> {
        let source = |stage: &Stage| &self.sources[stage.source];
        self.assemble(stage, how, &source).map_err(|(error, stage)| (error, self.source(stage)))
    }

    fn assemble<'s>(
        &self,
        number: usize,
        how: &Reading<'_>,
        source: &dyn Fn(&Stage) -> &'s Source,
    ) -> Result<Module, (ReadError, usize)> {
        let (mut whole, mut functions) = (None::<Module>, Functions::new());
        for piece in self.pieces(number) {
            let stage = &self.stages[piece];
            let mut add = |mut module: Module| {
                if stage.source != self.stages[number].source {
                    forget_positions(&mut module);
                }
                let is_grafted = match &mut whole {
                    Some(whole) if stage.outline.is_function => {
                        let scope = stage.dump.as_ref().and_then(|dump| dump.scope.as_deref());
                        graft_functions(whole, &mut functions, &module, scope).map(|()| true)?
                    }
                    Some(whole) => {
                        functions.clear();
                        graft_module(whole, &module)?
                    }
                    None => false,
                };
                if !is_grafted {
                    whole = Some(module);
                }
                Ok(())
            };
            read(source(stage), stage.dump.as_ref(), how, &mut add).map_err(|error| (error, piece))?;
        }
        let stage = &self.stages[number];
        verified(whole.expect("a stage is its own piece"), source(stage), stage.dump.as_ref(), how)
            .map_err(|error| (error, number))
    }

    /// The dumps that make up a stage: the last whole module, and then the latest of each part.
    fn pieces(&self, number: usize) -> Vec<usize> {
        let is_kin = |other: &usize| {
            let stage = &self.stages[*other];
            stage.program == self.stages[number].program && (*other == number || !stage.is_side_branch())
        };
        let (mut pieces, mut covered) = (Vec::new(), HashSet::new());
        let mut is_needed = |other: usize| {
            let functions = &self.stages[other].outline.functions;
            functions.iter().filter(|&name| covered.insert(name)).count() > 0 || other == number
        };
        for earlier in (0..=number).rev().filter(is_kin) {
            if !self.stages[earlier].is_part {
                pieces.push(earlier);
                pieces.reverse();
                return pieces;
            }
            pieces.extend(is_needed(earlier).then_some(earlier));
        }
        // The log starts with passes on functions. One that has not been dumped yet is as it first appears.
        let later =
            (number + 1..self.stages.len()).filter(is_kin).take_while(|&later| self.stages[later].is_part);
        pieces.reverse();
        pieces.extend(later.filter(|&later| is_needed(later)));
        pieces
    }
}

impl Reading<'_> {
    /// The module of `source`, which may be a log or a paste.
    pub fn module(&self, source: &Source) -> Result<Module, ReadError> {
        let (text, mut stages) = (source.text(), Stages::default());
        let Contents::Dumps(dumps) = logs::search(&text, &|part| text.page_out(part)) else {
            let mut module = None;
            read(source, None, self, &mut |read| Ok(_ = module.insert(read)))?;
            return verified(module.expect("it has been read"), source, None, self);
        };
        stages.add_dumps(dumps);
        let wanted = if stages.stages.len() == 1 { Some("0") } else { self.stage };
        let number = stages.find(wanted, source.name()).map_err(ReadError::Stages)?;
        stages.assemble(number, self, &|_| source).map_err(|(error, _)| error)
    }
}

/// Calls `job` with the text of a `dump`, or else of all of `source`, and with the number of its first line.
fn with_text<T>(
    source: &Source,
    dump: Option<&Dump>,
    job: impl FnOnce(&[u8], u32, logs::Release<'_>) -> T,
) -> T {
    let text = source.text();
    let release = |part: &[u8]| text.page_out(part);
    match dump {
        Some(dump) => {
            job(&dump.text(&text, &release), u32::try_from(dump.line + 1).unwrap_or(u32::MAX), &|_| ())
        }
        None => job(&text, 1, &release),
    }
}

fn read(
    source: &Source,
    dump: Option<&Dump>,
    how: &Reading<'_>,
    take: &mut dyn FnMut(Module) -> Result<(), Diagnostic>,
) -> Result<(), ReadError> {
    with_text(source, dump, |text, first_line, release| {
        if dump.is_some() && text.is_empty() {
            let heading = ttir_ir::Position { line: first_line - 1, column: 1 };
            return Err(how.refusal(Diagnostic::error("no module follows this line").at(heading), text));
        }
        how.parse(text, (source.name(), first_line), release).and_then(take).map_err(|error| {
            match dump.is_some_and(|dump| dump.is_cut_off) {
                true => how.refusal(
                    Diagnostic::error("the log breaks off inside this module").at(error.position),
                    b"",
                ),
                false => how.refusal(error, text),
            }
        })
    })
}

fn verified(
    module: Module,
    source: &Source,
    dump: Option<&Dump>,
    how: &Reading<'_>,
) -> Result<Module, ReadError> {
    match if how.verifies { module.verify() } else { Ok(()) } {
        Ok(()) => Ok(module),
        Err(error) => Err(with_text(source, dump, |text, _, _| how.refusal(error, text))),
    }
}

//! From the text of one stage to its module.

use ttir_dialect::upgrade::{is_outdated, parse_upgraded};
use ttir_golden::Entry;
use ttir_ir::text::{ParseOptions, UnknownOps, parse_module_releasing};
use ttir_ir::{Diagnostic, Module, Registry};

use super::several::SeveralStages;
use crate::logs::Release;
use crate::outdated::suggest_upgrade;
use crate::source::Source;

/// How modules are read.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Reading<'a> {
    /// The ops.
    pub registry: &'a Registry,
    /// The number or the name of the stage to take, of a file that has several.
    pub stage: Option<&'a str>,
    /// Whether a module may be in an older form of TTIR.
    pub upgrades: bool,
    /// Whether to verify it.
    pub verifies: bool,
    /// Which unregistered ops to accept.
    pub unknown_ops: UnknownOps,
    /// Whether ops outside any function become `@main` even where they are a valid module as they stand.
    pub needs_function: bool,
}

/// Why a file gave no module.
#[derive(Debug)]
pub enum ReadError {
    /// It has several stages.
    Stages(SeveralStages),
    /// The text does not parse or verify.
    Invalid {
        /// What is wrong, and where in the file.
        error: Box<Diagnostic>,
        /// Whether the text is in an older form of TTIR, which could be upgraded.
        is_outdated: bool,
    },
}

impl ReadError {
    /// What the commands print, if it lies in `source`.
    pub(crate) fn render(self, source: &Source) -> String {
        match self {
            Self::Stages(several) => format!("error: {several}"),
            Self::Invalid { mut error, is_outdated } => {
                if is_outdated {
                    suggest_upgrade(&mut error);
                }
                source.render(&error).trim_end().into()
            }
        }
    }
}

impl<'a> Reading<'a> {
    /// Reads modules that can be run: verified, with registered ops, and in today's form.
    pub fn new(registry: &'a Registry) -> Self {
        let unknown_ops = UnknownOps::Refuse;
        Self { registry, stage: None, upgrades: false, verifies: true, unknown_ops, needs_function: true }
    }

    /// Parses `text`, which starts at this line of the file `name`. What is no module may be a paste.
    pub(crate) fn parse(
        &self,
        text: &[u8],
        (name, first_line): (&str, u32),
        release: Release<'_>,
    ) -> Result<Module, Diagnostic> {
        let parse = |is_paste| {
            let mut options = ParseOptions::new(name).with_unknown_ops(self.unknown_ops);
            (options.first_line, options.is_paste) = (first_line, is_paste);
            match self.upgrades {
                true => parse_upgraded(self.registry, text, &options),
                false => parse_module_releasing(self.registry, text, &options, release),
            }
        };
        match parse(false) {
            Ok(module) if !self.needs_function || !Entry::all(&module).is_empty() => Ok(module),
            _ => parse(true),
        }
    }

    /// `error`, which was found in `text`.
    pub(super) fn refusal(&self, error: Diagnostic, text: &[u8]) -> ReadError {
        ReadError::Invalid {
            error: Box::new(error),
            is_outdated: !self.upgrades && is_outdated(self.registry, text),
        }
    }
}

//! A module with values for the constants that its dump left out.

use std::borrow::Cow;

use ttir_golden::Elided;
use ttir_ir::Module;

use super::failure::Failure;
use super::options::Options;
use super::program::Program;
use crate::source::Source;

pub(super) struct Completed<'a> {
    pub(super) source: &'a Source,
    pub(super) module: Cow<'a, Module>,
    pub(super) elided: Elided,
}

impl<'a> Completed<'a> {
    /// The values are those of the `first` stage's constants, if this is a later one.
    pub(super) fn new(
        options: &Options,
        source: &'a Source,
        mut module: Cow<'a, Module>,
        first: Option<&Elided>,
    ) -> Result<Self, Failure> {
        let own = || Elided::of(&module, options.seed.unwrap_or(0));
        let elided = first.map_or_else(own, |first| first.in_stage(&module));
        if elided.is_empty() {
            return Ok(Self { source, module, elided });
        }
        let (name, count, bytes, limit) =
            (source.name(), elided.len(), elided.bytes(), options.memory_limit());
        if bytes > limit {
            let why = format!(
                "the elided constants of {name} take {bytes} bytes, but the limit is {limit}; --max-memory sets it"
            );
            return Err(Failure::new(why));
        }
        if first.is_none_or(Elided::is_empty) {
            options.notice(format_args!(
                "note: generated values for the elided constants of {name} ({count} in all)"
            ));
        }
        elided.fill(module.to_mut()).map_err(|error| Failure::from(error).located(source))?;
        Ok(Self { source, module, elided })
    }

    /// The only module of a job.
    pub(super) fn of(options: &Options, program: Program<'a>) -> Result<Self, Failure> {
        Self::new(options, program.source, Cow::Borrowed(program.module), None)
    }

    pub(super) fn program(&self) -> Program<'_> {
        Program { source: self.source, module: &self.module }
    }
}

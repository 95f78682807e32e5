//! Where the arguments of a check come from.

use ttir_golden::check::CheckError;
use ttir_golden::files::TensorSet;
use ttir_golden::{Entry, Evaluator, Value};

use crate::cli::options::Options;
use crate::cli::{Failure, notice};

/// `--inputs`, then the dump itself, then the seed.
pub(super) struct Sources<'a> {
    pub(super) inputs: Option<&'a TensorSet>,
    pub(super) actual: Option<&'a TensorSet>,
    pub(super) options: &'a Options,
}

impl<'a> Sources<'a> {
    /// The arguments of `entry`, and the positions of those that were generated.
    pub(super) fn arguments(
        &self,
        entry: &Entry<'_>,
        evaluator: &Evaluator,
    ) -> Result<(Vec<Value>, Vec<usize>), CheckError> {
        let mut inputs = entry.inputs(evaluator, self.inputs, self.options.seed.unwrap_or(0))?;
        if let Some(dump) = self.named_dump() {
            let dumped = dump.arguments(&entry.signature(evaluator)?)?;
            inputs.generated.retain(|&index| {
                let value = dumped.supplied()[index].as_ref().and_then(Value::from_file);
                value.map(|value| inputs.values[index] = value).is_none()
            });
        }
        Ok((inputs.values, inputs.generated))
    }

    /// Refuses a function that cannot run or fit in memory, or whose dump came from unknown arguments.
    pub(super) fn admit(&self, entry: &Entry<'_>, evaluator: &Evaluator) -> Result<(), Failure> {
        const MOST_NAMES: usize = 8;
        let (values, generated) = self.arguments(entry, evaluator)?;
        let mut names: Vec<_> =
            generated.iter().take(MOST_NAMES).map(|index| format!("arg{index}")).collect();
        names.extend(
            (generated.len() > MOST_NAMES).then(|| format!("and {} more", generated.len() - MOST_NAMES)),
        );
        let (names, function) = (names.join(", "), entry.name());
        if self.actual.is_some() && self.options.seed.is_none() && !generated.is_empty() {
            return Err(Failure::Message(format!(
                "--actual needs the arguments that the dump came from, but no file holds {names} of @{function}; \
                 give --inputs, or --seed if they were generated"
            )));
        }
        if !generated.is_empty() && (self.inputs.is_some() || generated.len() < values.len()) {
            notice(format_args!("note: generated these arguments of @{function}: {names}"));
        }
        Ok(self.options.check_memory(entry, evaluator, &values)?)
    }

    /// `--inputs`, or else the dump if it holds arguments of `entry`.
    pub(super) fn main(
        &self,
        entry: &Entry<'_>,
        evaluator: &Evaluator,
    ) -> Result<Option<&'a TensorSet>, Failure> {
        let (values, generated) = self.arguments(entry, evaluator)?;
        Ok(self.inputs.or(self.named_dump().filter(|_| generated.len() < values.len())))
    }

    /// A dump without names holds only results.
    fn named_dump(&self) -> Option<&'a TensorSet> {
        self.actual.filter(|dump| !dump.is_list())
    }
}

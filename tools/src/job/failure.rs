//! Why a job could not be done.

use std::fmt::{self, Display};
use std::io;

use ttir_golden::check::CheckError;
use ttir_golden::files::FileError;
use ttir_golden::{EvalError, InputError, WriteError};
use ttir_ir::Diagnostic;

use crate::source::{Source, SourceError};
use crate::stages::{ReadError, SeveralStages};

/// Why a job could not be done. It displays as the commands print it.
#[derive(Debug)]
pub struct Failure {
    text: String,
    /// Set if an op is at fault. The flag says whether the text shows its line yet.
    at_op: Option<(Box<Diagnostic>, bool)>,
}

impl Failure {
    pub(crate) fn new(why: impl Display) -> Self {
        Self::rendered(format_args!("error: {why}"))
    }

    pub(super) fn rendered(text: impl Display) -> Self {
        Self { text: text.to_string().trim_end().into(), at_op: None }
    }

    /// The text, without a leading `error: `.
    pub fn cause(&self) -> &str {
        self.text.strip_prefix("error: ").unwrap_or(&self.text)
    }

    /// The same as data, if an op of the job's own module is at fault.
    pub fn diagnostic(&self) -> Option<&Diagnostic> {
        self.at_op.as_ref().map(|(diagnostic, _)| &**diagnostic)
    }

    /// Renders an error at an op with its line of `source`.
    pub(crate) fn located(self, source: &Source) -> Self {
        match self.at_op {
            Some((diagnostic, false)) => Self {
                text: Self::rendered(source.render(&diagnostic)).text,
                at_op: Some((diagnostic, true)),
            },
            _ => self,
        }
    }

    /// Why `source` gave no module.
    pub(crate) fn unread(error: ReadError, source: &Source) -> Self {
        Self::rendered(error.render(source))
    }

    /// An error at an op of another module than the job's own.
    pub(crate) fn elsewhere(error: &EvalError, source: &Source) -> Self {
        Self::rendered(source.render(error.diagnostic()))
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Failure {}

impl From<EvalError> for Failure {
    fn from(error: EvalError) -> Self {
        Self { at_op: Some((Box::new(error.diagnostic().clone()), false)), ..Self::new(error) }
    }
}

impl From<SourceError> for Failure {
    fn from(error: SourceError) -> Self {
        Self::rendered(error)
    }
}

/// Each of these errors is a message, but for its variants that hold an error at an op.
macro_rules! messages {
    ($($error:ty $(: $at_op:path)?,)*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                match error {
                    $($at_op(error) => error.into(),)?
                    other => Self::new(other),
                }
            }
        }
    )*};
}

messages! {
    FileError,
    io::Error,
    SeveralStages,
    WriteError,
    InputError: InputError::Eval,
    CheckError: CheckError::Eval,
}

impl From<ttir_builder::Error> for Failure {
    fn from(error: ttir_builder::Error) -> Self {
        match error {
            ttir_builder::Error::Eval(error) => error.into(),
            ttir_builder::Error::Invalid(diagnostic) => Self::rendered(diagnostic),
            other => Self::new(other),
        }
    }
}

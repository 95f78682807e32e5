//! Why an op is not valid.

use std::fmt::{self, Display};

/// A rule that an op breaks. The message continues the phrase `'my.op' op ...`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpError {
    op: Option<String>,
    message: String,
}

impl OpError {
    /// An error such as "needs a tensor of rank 2". The verifier or builder adds the op's name.
    pub fn new(message: impl Display) -> Self {
        Self { op: None, message: message.to_string() }
    }

    /// The message, without the op's name.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Names the op that the error is about.
    pub fn about(self, op: &str) -> Self {
        Self { op: Some(op.to_owned()), ..self }
    }
}

impl Display for OpError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.op {
            Some(op) => write!(f, "'{op}' op {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for OpError {}

impl From<crate::EditError> for OpError {
    fn from(error: crate::EditError) -> Self {
        Self::new(error)
    }
}

/// `count` and `noun`, as in "1 operand" or "2 operands".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Makes an [`OpError`] from a format string.
#[macro_export]
macro_rules! op_error {
    ($($message:tt)+) => {
        $crate::OpError::new(format_args!($($message)+))
    };
}

/// Returns an [`OpError`] with a formatted message.
#[macro_export]
macro_rules! bail {
    ($($message:tt)+) => {
        return Err($crate::op_error!($($message)+))
    };
}

/// Returns an [`OpError`] with a formatted message unless a condition holds.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            $crate::bail!($($message)+);
        }
    };
}

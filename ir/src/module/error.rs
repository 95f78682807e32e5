//! Why a module refused an edit.

/// Why an edit was refused. A refused edit has no effect.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum EditError {
    /// A value that would be erased has a user that would stay.
    #[error("a value cannot be erased while '{user}' uses it")]
    StillUsed { user: String },
    /// The edit would move or erase the outermost op.
    #[error("the root op cannot be moved or erased")]
    Root,
    /// An op or block would lie inside itself.
    #[error("an op or block cannot be moved into itself")]
    Cycle,
    /// The insertion point is in no block.
    #[error("the insertion point is next to an op that is in no block")]
    DetachedAnchor,
    /// The op's operand groups are fixed.
    #[error("'{op}' op does not have the ResizableOperandList trait")]
    NotResizable { op: String },
    /// The op has no operand group of that name.
    #[error("'{op}' op has no operand group '{group}'")]
    UnknownGroup { op: String, group: String },
    /// The op's operands cannot be told apart into groups.
    #[error("'{op}' op has operands that do not fit its groups")]
    MalformedOperands { op: String },
    /// The group cannot hold that many values.
    #[error("'{op}' op holds {allowed} in '{group}', not {size}")]
    GroupSize { op: String, group: String, allowed: &'static str, size: usize },
    /// The position lies beyond the group.
    #[error("'{op}' op has {size} values in '{group}', so position {position} is out of range")]
    OutOfRange { op: String, group: String, size: usize, position: usize },
    /// An imported op uses something that the mapping lacks.
    #[error("'{op}' op refers to a value or block that has no counterpart in the other module")]
    Unmapped { op: String },
}

//! How to read a module.

/// Which ops the parser accepts although the registry lacks them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnknownOps {
    /// None.
    #[default]
    Refuse,
    /// Those outside the [closed](crate::Registry::close_dialect) dialects, as `--allow-unregistered-dialect`.
    AllowInOpenDialects,
    /// All, so that code can go on to upgrade older dumps. Older properties of registered ops are in
    /// [`OpRef::dropped_properties`](crate::OpRef::dropped_properties) in any mode.
    AllowAll,
}

/// How to read a module.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ParseOptions {
    /// The file name in the locations of ops that have no `loc(...)`.
    pub source_name: String,
    /// The number of the first line, for a text that is part of a file.
    pub first_line: u32,
    /// Which unregistered ops to accept.
    pub unknown_ops: UnknownOps,
    /// Whether the text may have been cut out of a larger one, or shortened by hand.
    ///
    /// A location whose alias is missing is then unknown, and `dense<...>` with an ellipsis has no data. Ops that
    /// stand in no function become `@main`, whose arguments are their free values.
    pub is_paste: bool,
}

impl ParseOptions {
    /// The default options, for the file called `source_name`.
    pub fn new(source_name: impl Into<String>) -> Self {
        Self {
            source_name: source_name.into(),
            first_line: 1,
            unknown_ops: UnknownOps::Refuse,
            is_paste: false,
        }
    }

    /// Sets which unregistered ops to accept.
    #[must_use]
    pub fn with_unknown_ops(self, unknown_ops: UnknownOps) -> Self {
        Self { unknown_ops, ..self }
    }
}

impl Default for ParseOptions {
    fn default() -> Self {
        Self::new("<string>")
    }
}

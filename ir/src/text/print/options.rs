//! How to print.

/// How to print. Each field stands for the `mlir-opt` option that it names.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PrintOptions {
    /// `--mlir-print-op-generic`: no op takes its custom form.
    pub generic: bool,
    /// `--mlir-print-debuginfo`: ops and arguments get their `loc(...)`.
    pub debug_info: bool,
    /// `--mlir-print-local-scope`: no aliases and no resource section.
    pub local_scope: bool,
    /// `--mlir-print-unique-ssa-ids`: no two values share a name.
    pub unique_ids: bool,
    /// `--mlir-print-skip-regions`: regions become `{...}`.
    pub skip_regions: bool,
    /// `--mlir-elide-elementsattrs-if-larger`: constants of more elements lose their data.
    pub elide_elements_above: Option<usize>,
    /// `--mlir-print-elementsattrs-with-hex-if-larger`: constants of more elements are one hex string.
    pub hex_elements_above: Option<usize>,
    /// `--mlir-elide-resource-strings-if-larger`: resources of more characters are left out.
    pub elide_resources_above: Option<usize>,
}

impl Default for PrintOptions {
    fn default() -> Self {
        Self {
            generic: false,
            debug_info: false,
            local_scope: false,
            unique_ids: false,
            skip_regions: false,
            elide_elements_above: None,
            hex_elements_above: Some(100),
            elide_resources_above: None,
        }
    }
}

impl PrintOptions {
    /// The default options, with locations.
    pub fn with_debug_info() -> Self {
        Self { debug_info: true, ..Self::default() }
    }
}

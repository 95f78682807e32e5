//! The stages that tt-xla names.

/// tt-xla makes this stage for XLA to read, and its body may be a dummy.
pub(super) const SIDE_BRANCH: &str = "shlo_compiler_cleaned";

/// In the order of a compilation. Users also call the first readable one `stablehlo`.
const STAGES: [&str; 10] = [
    "vhlo",
    "stablehlo",
    "shlo",
    "shlo_frontend",
    "shlo_compiler",
    "shlo_set_mesh_attr",
    SIDE_BRANCH,
    "ttir",
    "ttnn",
    "ttnn_runtime",
];

/// The place in a compilation of the stage that has this name.
pub(super) fn rank(name: &str) -> Option<usize> {
    STAGES.iter().position(|stage| *stage == name)
}

/// Whether stages of these names are tt-xla's, and end before its compiler does.
pub(crate) fn ends_before_ttnn<'a>(names: impl Iterator<Item = &'a str>) -> bool {
    names.filter_map(rank).max().is_some_and(|last| Some(last) < rank("ttnn"))
}

/// The stage that a file is named after, as `ttir_MODEL_TIME.mlir` is.
pub(super) fn stage_of_file(stem: &str) -> Option<&'static str> {
    let stem = stem.to_ascii_lowercase();
    let fits =
        |stage: &&str| stem.strip_prefix(stage).is_some_and(|rest| rest.is_empty() || rest.starts_with('_'));
    STAGES.into_iter().filter(fits).max_by_key(|stage| stage.len())
}

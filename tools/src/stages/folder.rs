//! The order in which a compiler wrote the files of a folder.

use std::path::{Path, PathBuf};

use super::tt_xla::{rank, stage_of_file};

/// A shorter number at the end of a name is no timestamp.
const TIMESTAMP_DIGITS: usize = 9;

/// Gives what a file is sorted by, if its name is of one kind.
type Key = fn(&str) -> Option<Vec<u128>>;

/// Sorts `files` by what their names say of their order, or gives `None` if they say nothing.
pub(crate) fn in_compiler_order(files: Vec<PathBuf>) -> Option<Vec<PathBuf>> {
    let kinds: [Key; 4] = [pass_counters, timestamp, |stem| Some(vec![stage_rank(stem)?]), numbers];
    let sorted = |(kind, key): (usize, Key)| {
        let keyed = files.iter().map(|file| Some((key(&stem(file))?, file)));
        let mut keyed = keyed.collect::<Option<Vec<_>>>()?;
        keyed.sort();
        // Only passes on different functions, and stages within one millisecond, may tie.
        let is_strict = kind < 2 || keyed.windows(2).all(|pair| pair[0].0 != pair[1].0);
        is_strict.then(|| keyed.into_iter().map(|(_, file)| file.clone()).collect())
    };
    kinds.into_iter().enumerate().find_map(sorted)
}

pub(super) fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// MLIR's `0_2_cse.mlir` counts the passes that have run on each op around the dumped one, and on that.
fn pass_counters(stem: &str) -> Option<Vec<u128>> {
    let counters: Vec<_> = stem.split('_').map_while(|part| part.parse().ok()).collect();
    (!counters.is_empty()).then_some(counters)
}

/// tt-xla's `ttir_MODEL_1767225600123.mlir` ends in the time in milliseconds.
pub(super) fn timestamp(stem: &str) -> Option<Vec<u128>> {
    let time = stem.rsplit('_').next().filter(|time| time.len() >= TIMESTAMP_DIGITS)?;
    Some(vec![time.parse().ok()?, stage_rank(stem).unwrap_or(u128::MAX)])
}

fn stage_rank(stem: &str) -> Option<u128> {
    Some(rank(stage_of_file(stem)?)? as u128)
}

fn numbers(stem: &str) -> Option<Vec<u128>> {
    let numbers: Vec<_> =
        stem.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect();
    (!numbers.is_empty()).then_some(numbers)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_sorted_as_the_compiler_wrote_them() {
        let folders = [
            "m/0_cse m/i/0_0_cse m/i/f/0_0_0_cse m/i/g/0_0_0_cse m/i/0_1_inline m/2_cse m/10_cse",
            "vhlo_a_g0_1767225600100 shlo_a_g0_1767225600100 shlo_compiler_a_g0_1767225600101 \
             shlo_compiler_cleaned_1767225600101 ttir_a_g0_1767225600101 vhlo_a_g1_1767225600200",
            "stablehlo TTIR ttnn ttnn_runtime",
            "ttir_2 ttir_10",
            "step9-b step10-a",
        ];
        for names in folders {
            let files: Vec<_> =
                names.split_whitespace().map(|name| PathBuf::from(format!("{name}.mlir"))).collect();
            assert_eq!(in_compiler_order(files.iter().rev().cloned().collect()), Some(files));
        }
        assert_eq!(in_compiler_order(vec!["before.mlir".into(), "after.mlir".into()]), None);
    }
}

//! The manual against the product, and `ttir ops`, which writes one of its pages.

#[cfg(unix)]
mod commands;
mod flags;
mod pages;
#[cfg(unix)]
mod scratch;

use pages::{Part, text as page};

use crate::support::{repository, ttir};

#[test]
fn every_link_leads_somewhere_and_the_readme_lists_every_page() {
    let anchor = |title: &str| {
        title
            .to_lowercase()
            .replace(' ', "-")
            .replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    for path in pages::all() {
        assert!(
            !path.starts_with("docs/") || page("README.md").contains(&format!("({path})")),
            "{path} is not listed"
        );
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        for part in pages::parts(&path) {
            let Part::Link(link) = part else { continue };
            let (file, heading) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { path.clone() } else { format!("{folder}{file}") };
            let is_wanted = |part: &Part| matches!(part, Part::Heading(title) if anchor(title) == heading);
            let exists = || {
                repository(&target).exists()
                    && (heading.is_empty() || pages::parts(&target).iter().any(is_wanted))
            };
            assert!(link.starts_with("https://") || exists(), "{path}: {link} leads nowhere");
        }
    }
}

#[test]
fn every_rust_block_is_a_doctest() {
    let doctests = page("examples/rust/src/lib.rs");
    // The blocks of that guide are excerpts, which are compared with their sources.
    for path in pages::all().into_iter().filter(|path| path != "docs/adding-an-op.md") {
        let is_rust = |part: &Part| matches!(part, Part::Block { language, .. } if language == "rust");
        let has_rust = pages::parts(&path).iter().any(is_rust);
        assert!(
            !has_rust || doctests.contains(&format!("\"{path}\"")),
            "add {path} to examples/rust/src/lib.rs"
        );
    }
}

#[test]
fn the_op_reference_is_current() {
    let generated = ttir(&repository(""), "ops --markdown").stdout;
    assert!(page("docs/ops.md") == generated, "run `cargo run --bin ttir -- ops --markdown > docs/ops.md`");
}

#[test]
fn the_guide_to_adding_an_op_shows_the_real_one() {
    let sources = [
        "dialect-ttir/src/ops/shape.rs",
        "golden/src/formulas/shape.rs",
        "golden/src/semantics/ttir/shape.rs",
        "examples/ops/reverse.mlir",
    ]
    .map(page)
    .concat();
    let guide = pages::parts("docs/adding-an-op.md");
    let code = guide.iter().filter_map(|part| match part {
        Part::Block { language, text } if language != "sh" => Some(text),
        _ => None,
    });
    let lines: Vec<_> = code.flat_map(|block| block.lines()).collect();
    assert!(lines.len() > 10);
    lines.iter().for_each(|line| assert!(sources.contains(line), "the guide is stale: {line}"));
}

#[test]
fn an_op_is_described_as_json() {
    let op: serde_json::Value =
        serde_json::from_str(&ttir(&repository(""), "ops fill_cache --json").stdout).unwrap();
    assert_eq!(op["operands"][0], serde_json::json!({"name": "cache", "count": "single", "written": true}));
    assert_eq!(op["backends"], serde_json::json!(["cpu", "gpu", "reference"]));
}

#[test]
fn a_misspelled_op_gets_the_nearest_name() {
    let finished = ttir(&repository(""), "ops sofmax");
    assert_eq!(finished.status, Some(2));
    assert!(finished.stderr.contains("did you mean 'ttir.softmax'"), "{finished:?}");
}

#[test]
fn the_example_spec_runs_and_is_listed() {
    let summary = ttir(&repository("examples"), "run --backend cpu --ops named_ops.tc named_ops.mlir");
    assert!(summary.stdout.contains("12, 34, 56"), "{summary:?}");
    assert!(
        ttir(&repository("examples"), "ops --ops mine=named_ops.tc").stdout.contains("mine.strided_filter")
    );
}

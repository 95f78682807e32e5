//! Modules that were cut out of larger texts, or whose constants were left out.

use std::fs;

use tempfile::TempDir;

use crate::opt::opt;
use crate::support::{Finished, ttir};

/// A folder with these files, in which `!N` stands for a tensor of N floats, and `!M` for a 4x8 matrix.
pub(crate) fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let types = [("!2", "2"), ("!8", "8"), ("!M", "4x8"), ("!T", "8x4"), ("!S", "8x8"), ("!Q", "4x4")];
        let spell = |text: String, (short, sizes)| text.replace(short, &format!("tensor<{sizes}xf32>"));
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, types.into_iter().fold((*text).to_owned(), spell)).unwrap();
    }
    folder
}

fn against(ours: &str, theirs: &str) -> Finished {
    ttir(folder_with(&[("a", ours), ("b", theirs)]).path(), "check a --against b --backend cpu")
}

const WHOLE: &str = r#"func.func @main(%a: !2, %b: !2) -> (!2, !2) {
  %0 = "ttir.subtract"(%a, %b) : (!2, !2) -> !2
  %1 = "ttir.exp"(%0) : (!2) -> !2
  %2 = "ttir.neg"(%b) : (!2) -> !2
  return %1, %2 : !2, !2
}
"#;

#[test]
fn bare_ops_take_their_free_values_in_order_and_give_their_unused_results() {
    let ops = r#"%70 = "ttir.subtract"(%69, %arg3) : (!2, !2) -> !2 loc(#loc12)
        %71 = "ttir.exp"(%70) : (!2) -> !2
        %72 = "ttir.neg"(%arg3) : (!2) -> !2
        "#;
    let ended = |results| format!("{ops}return {results} : !2, !2 loc(#loc)\n  }} loc(#loc)\n}}\n");
    for (paste, status) in [
        (ops.to_owned(), 0),
        (format!("These fail:\n```\n{ops}```\n"), 0),
        (ended("%71, %72"), 0),
        (ended("%72, %71"), 1),
    ] {
        let finished = against(WHOLE, &paste);
        assert_eq!(finished.status, Some(status), "{paste}: {finished:?}");
    }
    let printed = opt(&[], &ops.replace("!2", "tensor<2xf32>")).1;
    assert!(printed.contains("func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>)"), "{printed}");
}

#[test]
fn location_aliases_may_be_cut_off_anywhere() {
    let aliases = "#loc = loc(\"f\"(#loc1))\n#loc2 = loc(\"a name\")\n";
    for end in 0..aliases.len() {
        let paste =
            WHOLE.replace("-> !2\n", "-> !2 loc(#loc2)\n").replace("}\n", "} loc(#loc)\n") + &aliases[..end];
        let source = ttir_tools::job::Source::from_text("paste", paste.replace("!2", "tensor<2xf32>"));
        ttir_tools::job::Reading::new(&crate::support::REGISTRY).module(&source).unwrap();
    }
}

#[test]
fn an_error_names_the_line_and_the_column_of_the_user_s_file() {
    let log = format!("MLIR Module ttir:\nWARNING: slow\n{}", WHOLE.replace("ttir.neg", "ttir.nag"));
    let log: String = log.lines().map(|line| format!("2026-03-04T09:15:10.5Z {line}\n")).collect();
    let cut = &log[..log.find("%1 =").unwrap()];
    let folder = folder_with(&[("ci.log", &log), ("cut.log", cut)]);
    let stderr = ttir(folder.path(), "run ci.log").stderr;
    assert!(
        stderr.starts_with("ci.log:6:31: error: 'ttir.nag'") && stderr.contains("10.5Z   %2 ="),
        "{stderr}"
    );
    assert!(ttir(folder.path(), "run cut.log").stderr.contains("breaks off inside this module"));
}

/// `@main(%x)`, in which `W(type)` stands for an elided constant.
fn with_constants(body: &str) -> String {
    let constant = |body: String, ty: &str| {
        body.replace(
            &format!("W({ty})"),
            &format!(r#""ttir.constant"() <{{value = dense_resource<__elided__> : {ty}}}> : () -> {ty}"#),
        )
    };
    let body = ["!8", "!S", "!M", "!T"].into_iter().fold(body.to_owned(), constant);
    format!("func.func @main(%x: !M) -> !M {{\n{body}\nreturn %y : !M\n}}\n")
}

const DENSE: &str = r#"%w = W(!S)
    %b = W(!8)
    %t = "ttir.tanh"(%x) : (!M) -> !M
    %p = "ttir.matmul"(%t, %w) : (!M, !S) -> !M
    %s = "ttir.add"(%p, %b) : (!M, !8) -> !M
    %y = "ttir.sigmoid"(%s) : (!M) -> !M"#;

#[test]
fn elided_constants_have_the_same_values_in_every_spelling_and_dialect() {
    let module = with_constants(DENSE);
    let stablehlo = r#"func.func @main(%x: !M) -> !M {
      %b = stablehlo.constant dense<"0x0000803F..."> : tensor<1x8xbf16>
      %t = stablehlo.tanh %x : !M
      %w = stablehlo.constant dense<[[1.0, 2.0, ...]]> : !S
      %p = stablehlo.dot %t, %w : (!M, !S) -> !M
      %c = stablehlo.convert %b : (tensor<1x8xbf16>) -> tensor<1x8xf32>
      %e = stablehlo.broadcast_in_dim %c, dims = [0, 1] : (tensor<1x8xf32>) -> !M
      %s = stablehlo.add %e, %p : !M
      %y = stablehlo.logistic %s : !M
      return %y : !M
    }"#;
    for other in [
        stablehlo,
        &module.replace("dense_resource<__elided__>", "dense<...>"),
        &module.replace("__elided__> : !S", "w> : !S"),
    ] {
        let finished = against(&module, other);
        assert!(
            finished.status == Some(0) && finished.stderr.contains("elided constants of a (2"),
            "{finished:?}"
        );
    }
    let folder = folder_with(&[("a", &module), ("b", stablehlo)]);
    let [ours, theirs] = ["a", "b"].map(|file| ttir(folder.path(), &format!("run {file} --backend cpu")));
    assert!(ours.status == Some(0) && ours.stdout == theirs.stdout, "{ours:?}\n{theirs:?}");
}

#[test]
fn a_difference_is_a_fault_only_if_no_elided_data_could_explain_it() {
    let named = DENSE.replace("W(!8)", "W(!8) loc(\"bias\")");
    let transposed = DENSE.replace("(%t, %w)", "(%t, %w) <{transpose_b = true}>");
    let folded =
        DENSE.replace("%b = W(!8)", "").replace("\"ttir.add\"(%p, %b) : (!M, !8)", "\"ttir.abs\"(%p) : (!M)");
    let pair = |first: &str, second: &str| {
        format!(
            "{first}\n{second}\n%p = \"ttir.multiply\"(%x, %a) : (!M, !M) -> !M\n%y = \"ttir.add\"(%p, %b) : (!M, !M) -> !M"
        )
    };
    let [a, b, named_a, named_b] =
        ["%a = W(!M)", "%b = W(!M)", "%a = W(!M) loc(\"a\")", "%b = W(!M) loc(\"b\")"];
    for (ours, theirs, status) in [
        (DENSE.to_owned(), DENSE.replace("tanh", "sin"), 1),
        (DENSE.to_owned(), DENSE.replace("sigmoid", "tanh"), 1),
        (DENSE.to_owned(), transposed, 2),
        (DENSE.to_owned(), folded, 2),
        (DENSE.to_owned(), DENSE.replace("add", "subtract"), 2),
        (named.clone(), named.replace("add", "subtract"), 1),
        (pair(a, b), pair(a, b), 0),
        (pair(a, b), pair(b, a), 2),
        (pair(named_a, named_b), pair(named_b, named_a), 0),
        (pair(named_a, named_b), pair("%b = W(!M) loc(\"a\")", "%a = W(!M) loc(\"b\")"), 1),
    ] {
        let finished = against(&with_constants(&ours), &with_constants(&theirs));
        assert_eq!(finished.status, Some(status), "{ours}\n\n{theirs}\n{finished:?}");
        assert!(status != 2 || finished.stdout.contains("would settle it"), "{finished:?}");
    }
}

#[test]
fn elided_constants_are_neither_folded_nor_held_against_a_device() {
    let module = with_constants("%w = W(!M)\n%y = \"ttir.neg\"(%w) : (!M) -> !M");
    let folder = folder_with(&[("a", &module)]);
    let printed = opt(&["--canonicalize"], &fs::read_to_string(folder.path().join("a")).unwrap()).1;
    assert!(printed.contains("__elided__") && printed.contains("ttir.neg"), "{printed}");
    assert_eq!(ttir(folder.path(), "run a -o a.npz").status, Some(0));
    let finished = ttir(folder.path(), "check a --actual a.npz --seed 0");
    assert!(finished.status == Some(2) && finished.stderr.contains("lacks the data"), "{finished:?}");
    assert!(
        ttir(folder.path(), "run a --max-memory 100").stderr.contains("elided constants of a take 128 bytes")
    );
}

//! The number of threads changes no byte of any output.

use std::fs;

use crate::support::ttir;

/// Long sums with few results, which are what threads would share out and so add up in another order.
const MODEL: &str = r#"!row = tensor<1x300007xf32>
!wide = tensor<3x70001xf32>
func.func @f(%x: !row, %a: !wide, %b: tensor<70001x5xf32>, %s: tensor<96x160xf32>)
    -> (tensor<1xf32>, !row, !row, tensor<3x5xf32>, tensor<5xf32>, tensor<96x96xf32>) {
  %0 = "ttir.sum"(%x) <{dim_arg = [1 : i32], keep_dim = false}> : (!row) -> tensor<1xf32>
  %1 = "ttir.softmax"(%x) <{dimension = 1 : si32}> : (!row) -> !row
  %2 = "ttir.cumsum"(%x) <{dim = 1 : i64}> : (!row) -> !row
  %3 = "ttir.matmul"(%a, %b) : (!wide, tensor<70001x5xf32>) -> tensor<3x5xf32>
  %4 = "ttir.mean"(%b) <{dim_arg = [0 : i32], keep_dim = false}> : (tensor<70001x5xf32>) -> tensor<5xf32>
  %5 = "ttir.matmul"(%s, %s) <{transpose_b = true}> : (tensor<96x160xf32>, tensor<96x160xf32>) -> tensor<96x96xf32>
  return %0, %1, %2, %3, %4, %5 : tensor<1xf32>, !row, !row, tensor<3x5xf32>, tensor<5xf32>, tensor<96x96xf32>
}"#;

#[test]
fn tensors_and_reports_are_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("m.mlir"), MODEL).unwrap();
    fs::write(folder.path().join("other.mlir"), MODEL.replace("ttir.mean", "ttir.sum")).unwrap();
    for (command, status, files) in [
        ("run m.mlir -o out --save-inputs in.npz", 0, &["out", "in.npz"][..]),
        ("check m.mlir --against other.mlir --report r.json --report r.xml", 1, &["r.json", "r.xml"]),
    ] {
        let [one, many @ ..] = [1, 2, 7].map(|threads| {
            let finished = ttir(folder.path(), &format!("{command} --backend cpu --threads {threads}"));
            assert_eq!(finished.status, Some(status), "{finished:?}");
            let files = files.iter().map(|name| fs::read(folder.path().join(name)).unwrap());
            (finished.stdout, files.collect::<Vec<_>>())
        });
        assert!(many.iter().all(|other| *other == one), "{command}");
    }
}

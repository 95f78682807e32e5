//! `ttir split`, as a user runs it.

use std::path::Path;

use ttir_golden::Tensor;
use ttir_golden::files::{TensorSet, TensorWriter};

use crate::support::{Finished, ttir};

const MODEL: &str = r#"func.func @f(%x: tensor<2xi32>) -> tensor<2xi32> {
  %twice = "ttir.add"(%x, %x) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %product = "ttir.multiply"(%twice, %x) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %product : tensor<2xi32>
}"#;

/// A folder with the model, and a dump of its argument and of a wrong `%twice`.
fn workspace() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("model.mlir"), MODEL).unwrap();
    let mut dump = TensorWriter::create(folder.path().join("dump")).unwrap();
    for (key, values) in [("f/arg0", [3, 4]), ("f/%twice", [10, 20])] {
        dump.add(key, &Tensor::from_slice(&[2], &values).unwrap()).unwrap();
    }
    dump.finish().unwrap();
    folder
}

fn split(folder: &Path, options: &str) -> Finished {
    ttir(folder, &format!("split model.mlir -o pieces --backend cpu {options}"))
}

fn written_files(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder.join("pieces")).into_iter().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn product(folder: &Path) -> Vec<f64> {
    let tensors = TensorSet::open(folder.join("pieces/0001-multiply.safetensors")).unwrap();
    tensors.get("main/result0").unwrap().unwrap().load().unwrap()[0].to_f64_vec()
}

#[test]
fn writes_a_module_and_its_tensors_for_each_op() {
    let folder = workspace();
    assert_eq!(split(folder.path(), "--inputs dump").stdout, "wrote 2 pieces to pieces\n");
    let expected =
        ["0000-add.mlir", "0000-add.safetensors", "0001-multiply.mlir", "0001-multiply.safetensors"];
    assert_eq!(written_files(folder.path()), expected);
    assert_eq!(product(folder.path()), [18.0, 32.0]);
}

#[test]
fn reproduces_one_op_on_dumped_operands() {
    let folder = workspace();
    assert_eq!(split(folder.path(), "--value %product --actual dump").status, Some(0));
    assert_eq!(written_files(folder.path()), ["0001-multiply.mlir", "0001-multiply.safetensors"]);
    assert_eq!(product(folder.path()), [30.0, 80.0]);
}

#[test]
fn finds_an_operand_in_the_file_of_the_op_that_it_was_fused_into() {
    let folder = workspace();
    let model = r#"!t = tensor<2xi32>
    func.func @f(%x: !t) -> !t {
      %twice = "ttir.add"(%x, %x) : (!t, !t) -> !t loc("twice")
      %negated = "ttir.neg"(%twice) : (!t) -> !t loc("negated")
      %product = "ttir.multiply"(%negated, %x) : (!t, !t) -> !t loc("product")
      return %product : !t
    }"#;
    std::fs::write(folder.path().join("model.mlir"), model).unwrap();
    let mut dump = TensorWriter::create(folder.path().join("dump")).unwrap();
    for (key, values) in [("input_0", [3, 4]), ("loc(_twice_)_0_device", [-6, -9])] {
        dump.add(key, &Tensor::from_slice(&[2], &values).unwrap()).unwrap();
    }
    dump.finish().unwrap();
    assert_eq!(split(folder.path(), "--actual dump").status, Some(0));
    let result = |piece: &str| {
        let tensors = TensorSet::open(folder.path().join(format!("pieces/{piece}.safetensors"))).unwrap();
        tensors.get("main/result0").unwrap().unwrap().load().unwrap()[0].to_f64_vec()
    };
    assert_eq!([result("0001-neg"), result("0002-multiply")], [[-6.0, -8.0], [-18.0, -36.0]]);
}

#[test]
fn an_unknown_value_is_an_error() {
    let folder = workspace();
    let output = split(folder.path(), "--value %sum");
    assert_eq!((output.status, output.stderr.as_str()), (Some(2), "error: no op defines or writes %sum\n"));
    assert!(written_files(folder.path()).is_empty());
}

//! Saved cases.

use ttir_builder::Result;
use ttir_builder::prelude::*;
use ttir_golden::files::TensorSet;

use crate::support::*;

#[test]
fn keys_spell_values_as_the_saved_text_does() -> Result<()> {
    let text = r#"func.func @f(%x: tensor<1x1x2x1xf32>) -> tensor<1x1x2x1xf32> {
      %y = "ttir.neg"(%x) : (tensor<1x1x2x1xf32>) -> tensor<1x1x2x1xf32>
      return %y : tensor<1x1x2x1xf32>
    }"#;
    let mut b = Builder::parse(text, &[cache(&[1.0, 2.0])], Config::new())?;
    let x = b.arguments()[0];
    write(&mut b, x, 1, 5.0);
    opaque(&mut b, x);
    b.finish(&[x])?;
    let folder = tempfile::tempdir().unwrap();
    let case = folder.path().join("new/case");
    b.save(&case)?;

    let tensors = TensorSet::open(case.join("module.safetensors"))?;
    let stored = |key| numbers(&tensors.get(key).unwrap().unwrap().load().unwrap()).concat();
    let expected = [[1.0, 2.0], [-1.0, -2.0], [1.0, 5.0], [1.0, 5.0]];
    assert_eq!(["f/arg0", "f/%0", "f/%arg0.1", "f/result0"].map(stored), expected);
    assert!(tensors.get("f/%3")?.is_none());

    let mut again = Builder::parse(std::fs::read(case.join("module.mlir")).unwrap(), &[], Config::new())?;
    assert!(again.load_inputs(&tensors)?.is_empty());
    let result = again.results()[0];
    assert_eq!(read(&mut again, result), [1.0, 5.0]);
    Ok(())
}

#[test]
fn a_failed_save_writes_nothing() -> Result<()> {
    let mut b = Builder::new();
    let x = b.input(vector(&[1.0]))?;
    let unknown = opaque(&mut b, x);
    let folder = tempfile::tempdir().unwrap();
    assert_fails(b.save(folder.path()), "@main has no return yet");
    b.finish(&[unknown])?;
    assert_fails(b.save(folder.path()), "no semantics");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
    Ok(())
}

//! `ttir ops --json`.

use serde_json::{Value, json};

use crate::support::{repository, ttir};

#[test]
fn defaults_have_their_own_types_and_no_field_is_left_out() {
    let ops: Vec<Value> = serde_json::from_str(&ttir(&repository(""), "ops --json").stdout).unwrap();
    let attribute = |op: &str, name: &str| {
        let op = ops.iter().find(|it| it["name"] == op).unwrap();
        op["attributes"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap().clone()
    };
    assert_eq!(attribute("ttir.matmul", "transpose_a")["default"], json!(false));
    assert_eq!(attribute("ttir.layer_norm", "epsilon")["default"], json!(1e-5));
    assert_eq!(attribute("ttir.upsample2d", "mode")["default"], json!("nearest"));
    let required = json!({"name": "dim", "kind": "si32", "optional": false, "default": null, "cases": []});
    assert_eq!(attribute("ttir.concat", "dim"), required);
    assert!(ops.iter().all(|op| op.get("no_values_because").is_some()));
}

#[test]
fn a_name_of_another_dialect_is_suggested() {
    assert!(ttir(&repository(""), "ops while").stderr.contains("did you mean 'stablehlo.while'?"));
    assert!(ttir(&repository(""), "ops stablehlo.while").stdout.starts_with("stablehlo.while(inputs...)"));
}

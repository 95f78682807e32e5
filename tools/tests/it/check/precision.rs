//! `ttir precision` as a process. It is here for the bench and the browser that it shares with `ttir check`.

use serde_json::json;

use super::{Bench, Outcome};
use crate::support::repository;

fn layer() -> Bench {
    let module = std::fs::read_to_string(repository("examples/precision.mlir")).unwrap();
    Bench::new(&module.replace("loc(\"down\")", "loc(\"</script><b>down\")"))
}

fn precision(bench: &Bench, options: &str) -> Outcome {
    let words =
        ["precision", "m.mlir", "--report", "report.json"].into_iter().chain(options.split_whitespace());
    bench.ttir(&words.collect::<Vec<_>>())
}

#[test]
fn a_plan_is_written_as_a_module_and_as_overrides() {
    let bench = layer();
    let planned = precision(&bench, "--target-rel-l2 0.03 -o m.mlir --overrides plan.json");
    assert!(
        planned.status == Some(0) && planned.stderr.contains("the chip is blackhole"),
        "{}",
        planned.stderr
    );
    let formats = json!({"up.weight": "bfp_bf8", "adapter.weight": "bfp_bf4", "down.weight": "bfp_bf8"});
    assert_eq!(serde_json::from_str::<serde_json::Value>(&bench.read("plan.json")).unwrap(), formats);
    assert!(
        planned.stdout.contains(&format!("saves {} bytes", 256 * (3 * 32 - 2 * 17 - 9))),
        "{}",
        planned.stdout
    );
    let again = precision(&bench, "");
    assert_eq!(again.json["predicted"], planned.json["predicted"]);
    assert_eq!(again.json["weights"][2]["written"], "bfp_bf4");
}

#[test]
fn a_target_out_of_reach_writes_no_plan_and_misuse_is_refused() {
    let bench = layer();
    let missed = precision(&bench, "--target-pcc 1 -o planned.mlir");
    assert!(missed.status == Some(1) && missed.json["met"] == false && !bench.path("planned.mlir").exists());
    let misuses = [
        ("--target-pcc 99", "up to 1"),
        ("--target-pcc 0.9 --target-rel-l2 0.1", "cannot be used with"),
        ("-o planned.mlir", "--target-pcc"),
        ("--target-pcc 0.9 --overrides m.mlir", "would be replaced"),
        ("--target-pcc 0.9 --chip ideal", "converts no weights"),
        ("--report r.xml", ".json or .html"),
    ];
    for (options, why) in misuses {
        let refused = precision(&bench, options);
        assert!(refused.status == Some(2) && refused.stderr.contains(why), "{options}: {}", refused.stderr);
    }
}

#[test]
fn the_call_that_marks_a_weight_for_tt_xla_gets_the_planned_format() {
    let bench = Bench::new(
        r#"!t = tensor<32x32xbf16>
        func.func @main(%x: !t, %w: !t) -> !t {
          %0 = stablehlo.custom_call @tt.weight_dtype_override(%w) {mhlo.frontend_attributes = {ttcore.weight_dtype = "bfp_bf4"}} : (!t) -> !t
          %1 = stablehlo.dot_general %x, %0, contracting_dims = [1] x [0] : (!t, !t) -> !t
          return %1 : !t
        }"#,
    );
    let planned = precision(&bench, "--target-rel-l2 0.03 -o -");
    assert!(
        planned.json["as_written"]["rel_l2"].as_f64().unwrap() > 0.08
            && planned.stderr.contains("adds 512 bytes")
    );
    assert_eq!(
        [planned.stdout.matches("bfp_bf8").count(), planned.stdout.matches("bfp_bf4").count()],
        [2, 0]
    );
}

#[test]
fn the_format_of_an_argument_of_ttnn_gets_its_share() {
    let bench = Bench::new(
        r#"#dram = #ttnn.buffer_type<dram>
        !x = tensor<32x32xbf16, #ttnn.ttnn_layout<(d0, d1) -> (d0, d1), <1x1>, memref<1x1x!ttcore.tile<32x32, bf16>, #dram>, <interleaved>>>
        !w = tensor<32x32x!ttcore.tile<32x32, bfp_bf4>, #ttnn.ttnn_layout<(d0, d1) -> (d0, d1), <1x1>, memref<1x1x!ttcore.tile<32x32, bfp_bf4>, #dram>, <interleaved>>>
        func.func @main(%x: !x, %w: !w {ttir.name = "w"}) -> !x {
          %0 = "ttnn.matmul"(%x, %w) : (!x, !w) -> !x
          return %0 : !x
        }"#,
    );
    let Outcome { json, stderr, .. } = precision(&bench, "--chip wormhole");
    assert_eq!(
        [&json["ops"][0]["value"], &json["ops"][0]["loc"], &json["weights"]],
        [&json!("arg1"), &json!("w"), &json!([])],
        "{stderr}"
    );
    assert!(json["ops"][0]["share"].as_f64().unwrap() > 0.95);
}

#[cfg(unix)]
#[test]
fn the_page_draws_the_graph_the_rankings_and_the_plans() {
    let bench = layer();
    let plans =
        precision(&bench, "--target-pcc 0.9995 --report r.html").json["plans"].as_array().unwrap().len();
    let script = "
        const column = (id, n) => all(`#${id} td:nth-child(${n})`).map((cell) => cell.textContent);
        const [widest, chosen] = ['#plans .met', '#plans .chosen'].map((kind) => all(kind)[0].getBoundingClientRect());
        const answer = [all('#verdict')[0].textContent, all('#graph .accumulated')[0].points.length, all('#plans circle').length,
            chosen.left < widest.left && chosen.top < widest.top, column('weights', 2)[2], all('b').length];
        Object.assign(all('#filter')[0], { value: 'DOWN' }).dispatchEvent(new Event('input'));
        all('#ops tbody tr')[0].click();
        return [...answer, column('ops', 3), all('#graph .selected').length];";
    let Some(answer) = super::browser::evaluate(&bench, script) else { return };
    assert_eq!(answer, json!(["MET", 6, plans + 1, true, "adapter.weight", 0, ["</script><b>down"], 1]));
}

#[test]
fn overrides_keep_the_wider_format_of_one_name_and_leave_out_a_head_behind_an_argmax() {
    let folder = tempfile::tempdir().unwrap();
    let text = r#"!t = tensor<32x32xbf16>
    func.func @main(%x: !t, %a: !t {ttir.name = "fc.weight"}, %b: !t {ttir.name = "fc.weight"},
        %head: !t {ttir.name = "head.weight"}) -> (!t, tensor<32xi32>) {
      %0 = "ttir.matmul"(%x, %a) : (!t, !t) -> !t
      %1 = "ttir.matmul"(%x, %b) : (!t, !t) -> !t
      %2 = "ttir.full"() <{fill_value = 0.01 : f32, shape = array<i32: 32, 32>}> : () -> !t
      %3 = "ttir.multiply"(%1, %2) : (!t, !t) -> !t
      %4 = "ttir.add"(%0, %3) : (!t, !t) -> !t
      %5 = "ttir.matmul"(%4, %head) : (!t, !t) -> !t
      %6 = "ttir.argmax"(%5) <{dim_arg = [1 : i32], keep_dim = false}> : (!t) -> tensor<32xi32>
      return %4, %6 : !t, tensor<32xi32>
    }"#;
    std::fs::write(folder.path().join("m.mlir"), text).unwrap();
    let flags = "precision m.mlir --backend cpu --target-rel-l2 0.03 --overrides o.json";
    let planned = crate::support::ttir(folder.path(), flags);
    assert!(planned.status == Some(0) && planned.stdout.contains("1 in bfp_bf4"), "{planned:?}");
    let overrides = std::fs::read(folder.path().join("o.json")).unwrap();
    let overrides: serde_json::Value = serde_json::from_slice(&overrides).unwrap();
    assert_eq!(overrides, serde_json::json!({"fc.weight": "bfp_bf8"}));
}

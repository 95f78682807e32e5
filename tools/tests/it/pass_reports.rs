//! The passes of `ttir-opt` that only print. The expected texts are what `mlir-opt` 22 prints.

use crate::opt::opt;

const MODULE: &str = r#"func.func @f(%x: f32) -> f32 {
  %0:2 = "toy.split"(%x) {note = "a|b"} : (f32) -> (f32, f32)
  return %0#1 : f32
}"#;

fn report(flag: &str, text: &str) -> String {
    let (status, stdout, stderr) = opt(&["--allow-unregistered-dialect", flag], text);
    assert_eq!((status, stdout), (Some(0), opt(&["--allow-unregistered-dialect"], text).1), "{stderr}");
    stderr
}

#[test]
fn ops_are_counted_in_a_table_or_as_json() {
    let table = "Operations encountered:\n-----------------------\n  builtin.module , 1\n     func.func   , 1\n     \
                 func.return , 1\n      toy.split  , 1\n";
    assert_eq!(report("--print-op-stats", MODULE), table);
    let json = "{\n  \"func.func\" : 1,\n  \"func.return\" : 1,\n  \"toy.split\" : 1\n}\n";
    assert_eq!(report("--pass-pipeline=builtin.module(func.func(print-op-stats{json}))", MODULE), json);
}

#[test]
fn the_graph_has_a_record_for_each_op_and_an_edge_for_each_use() {
    let graph = r#"digraph G {
  compound = true;
  subgraph cluster_1 {
    v2 [label = " ", shape = plain];
    label = "func.func : ()\lfunction_type: (f32) -\> f32\lsym_name: \"f\"\l";
    subgraph cluster_3 {
      v4 [label = " ", shape = plain];
      label = "";
      v5 [label = "<res_arg0> %arg0 f32", shape = Mrecord];
      v6 [fillcolor = "0.000000 0.3 0.95", label = "{{<arg_arg0> %arg0}|toy.split\l\lnote: \"a\|b\"\l|{<res_0_0> %0#0 f32|<res_0_1> %0#1 f32}}", shape = Mrecord, style = filled];
      v7 [fillcolor = "0.333333 0.3 0.95", label = "{{<arg_0_1> %0#1}|func.return\l}", shape = Mrecord, style = filled];
    }
  }
  v5:res_arg0:s -> v6:arg_arg0:n[style = solid];
  v6:res_0_1:s -> v7:arg_0_1:n[style = solid];
}
"#;
    assert_eq!(report("--pass-pipeline=builtin.module(func.func(view-op-graph))", MODULE), graph);
    let order =
        report("--view-op-graph=print-data-flow-edges=false print-control-flow-edges print-attrs=0", MODULE);
    assert!(
        order.contains("[style = dashed]") && !order.contains("solid") && !order.contains("note"),
        "{order}"
    );
}

#[test]
fn no_name_or_string_ends_a_label() {
    let text = r#""toy.a\22];\0A}"() {"k\\\22" = "&lt;\\"} : () -> ()"#;
    let label = r#"label = "{toy.a\"];\\0A\}\l\lk\\\": \"&amp;lt;\\\\\"\l}""#;
    let graph = report("--view-op-graph", text);
    assert!(graph.contains(label), "{graph}");
}

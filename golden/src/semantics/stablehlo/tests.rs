//! What the examples cannot show: the limits, the hints, and replicas that differ.

use ttir_ir::Module;
use ttir_ir::dialects::Func;
use ttir_ir::text::{ParseOptions, parse_module};

use crate::{DType, Draw, Entry, Evaluator, SEMANTICS, Tensor, Tiling, generate_arguments};

fn load(text: &str) -> Module {
    let module = parse_module(&crate::registry(), text, &ParseOptions::default()).unwrap();
    module.verify().unwrap();
    module
}

fn main_of(module: &Module) -> Func<'_> {
    Entry::public(module)[0].function()
}

/// What counting the memory says, which comes before any run.
fn refusal(text: &str) -> String {
    let module = load(text);
    let arguments = generate_arguments(main_of(&module), 0).unwrap();
    Evaluator::default().peak_memory(main_of(&module), &arguments, u64::MAX).unwrap_err().to_string()
}

#[test]
fn every_op_has_a_meaning() {
    let registry = crate::registry();
    let mut missing = registry.op_names();
    missing.retain(|name| {
        let is_ours = ["stablehlo.", "chlo.", "sdy."].iter().any(|dialect| name.starts_with(dialect));
        is_ours && registry.get_attr(&registry.get(name).unwrap(), &SEMANTICS).unwrap().is_none()
    });
    missing.sort();
    assert_eq!(missing, ["sdy.mesh", "sdy.return", "stablehlo.return"]);
}

/// A loop over `%x` whose `body` gives `%y`.
fn looping(body: &str) -> String {
    format!(
        "!t = tensor<1024xf32>
        func.func @main(%a: !t, %goes_on: tensor<i1>) -> !t {{
          %0 = stablehlo.while(%x = %a) : !t
          cond {{ stablehlo.return %goes_on : tensor<i1> }} do {{ {body} stablehlo.return %y : !t }}
          return %0 : !t
        }}"
    )
}

#[test]
fn an_endless_loop_is_an_error() {
    let module = load(
        "func.func @main(%goes_on: tensor<i1>) {
          stablehlo.while() cond { stablehlo.return %goes_on : tensor<i1> } do { stablehlo.return }
          return
        }",
    );
    let yes = Tensor::from_values(DType::Bool, &[], [true]).unwrap();
    let error = Evaluator::default().run(main_of(&module), vec![yes.into()]).unwrap_err();
    assert!(error.to_string().contains("loops go round more than 1048576 times"), "{error}");
}

#[test]
fn a_call_writes_in_place_what_its_caller_no_longer_needs() {
    let module = load(
        "!t = tensor<1024xf32>
        func.func @main(%at: tensor<i32>, %new: tensor<1xf32>) -> !t {
          %0 = stablehlo.iota dim = 0 : !t
          %1 = call @write(%0, %new, %at) : (!t, tensor<1xf32>, tensor<i32>) -> !t
          %2 = call @write(%1, %new, %at) : (!t, tensor<1xf32>, tensor<i32>) -> !t
          return %2 : !t
        }
        func.func private @write(%x: !t, %new: tensor<1xf32>, %at: tensor<i32>) -> !t {
          %0 = stablehlo.dynamic_update_slice %x, %new, %at : (!t, tensor<1xf32>, tensor<i32>) -> !t
          return %0 : !t
        }",
    );
    let arguments = generate_arguments(main_of(&module), 0).unwrap();
    let peak = Evaluator::default().peak_memory(main_of(&module), &arguments, u64::MAX).unwrap();
    assert!((4096..2 * 4096).contains(&peak), "{peak} bytes");
}

#[test]
fn an_op_without_values_is_refused_inside_any_loop_or_branch() {
    const CALL: &str = "%y = stablehlo.custom_call @my.kernel(%x) : (!t) -> !t";
    assert!(refusal(&looping(CALL)).contains("@my.kernel"));
    let branch = format!(
        r#"%y = "stablehlo.if"(%goes_on) ({{ {} stablehlo.return %z : !t }}, {{ stablehlo.return %x : !t }})
           : (tensor<i1>) -> !t"#,
        CALL.replace("%y", "%z")
    );
    assert!(refusal(&looping(&branch)).contains("@my.kernel"));
}

#[test]
fn a_region_that_cannot_be_traced_says_why() {
    let mapping = |body: &str| {
        refusal(&format!(
            r#"!s = tensor<f32>
            func.func @main(%a: tensor<2xf32>, %outer: !s) -> tensor<2xf32> {{
              %0 = "stablehlo.map"(%a) <{{dimensions = array<i64: 0>}}> ({{
              ^bb0(%x: !s): {body} stablehlo.return %y : !s
              }}) : (tensor<2xf32>) -> tensor<2xf32>
              return %0 : tensor<2xf32>
            }}
            func.func private @again(%x: !s) -> !s {{ %y = call @again(%x) : (!s) -> !s return %y : !s }}"#
        ))
    };
    assert!(mapping("%y = stablehlo.add %x, %outer : !s").contains("from outside"));
    assert!(mapping("%y = func.call @again(%x) : (!s) -> !s").contains("nests more than 64 deep"));
    assert!(
        mapping("%y = stablehlo.custom_call @mhlo.erf(%x) : (!s) -> !s").contains("'stablehlo.custom_call'")
    );
}

#[test]
fn indices_suit_a_gather_through_a_call_that_wraps_them() {
    let module = load(
        r#"!i = tensor<4xi32>
        func.func @main(%table: tensor<9x2xf32>, %ids: !i, %wraps: tensor<4xi1>, %wrapped: !i) -> tensor<4x2xf32> {
          %0 = call @where(%wraps, %wrapped, %ids) : (tensor<4xi1>, !i, !i) -> !i
          %1 = "stablehlo.gather"(%table, %0) <{slice_sizes = array<i64: 1, 2>, dimension_numbers = #stablehlo.gather<
              offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}>
              : (tensor<9x2xf32>, !i) -> tensor<4x2xf32>
          return %1 : tensor<4x2xf32>
        }
        func.func private @where(%p: tensor<4xi1>, %a: !i, %b: !i) -> !i {
          %0 = stablehlo.select %p, %a, %b : tensor<4xi1>, !i
          return %0 : !i
        }"#,
    );
    assert_eq!(Draw::suiting(main_of(&module).body().unwrap().argument(1)), Draw::Indices(9));
}

#[test]
fn the_bound_of_a_loop_is_small() {
    let module = load(
        "!i = tensor<i32>
        func.func @main(%first: !i, %last: !i) -> !i {
          %0 = stablehlo.while(%i = %first) : !i
          cond { %more = stablehlo.compare LT, %i, %last : (!i, !i) -> tensor<i1> stablehlo.return %more : tensor<i1> }
          do { stablehlo.return %last : !i }
          return %0 : !i
        }",
    );
    let draws: Vec<_> = main_of(&module).body().unwrap().arguments().iter().map(Draw::suiting).collect();
    assert_eq!(draws, [Draw::Between(0.0, 8.0); 2]);
}

#[test]
fn a_custom_call_asks_for_what_its_op_does() {
    let module = load(
        "func.func @main(%x: tensor<5x3xf32>, %at: tensor<2x3xi32>) -> tensor<2x3xf32> {
          %0 = stablehlo.custom_call @tenstorrent.gather_dim(%x, %at) {tt.composite_attributes = {dim = 0 : i64}}
              : (tensor<5x3xf32>, tensor<2x3xi32>) -> tensor<2x3xf32>
          return %0 : tensor<2x3xf32>
        }",
    );
    assert_eq!(Draw::suiting(main_of(&module).body().unwrap().argument(1)), Draw::Indices(5));
}

/// Each of two devices has half of the argument, and returns `%y` as if both had the same.
fn halves(body: &str) -> Module {
    load(&format!(
        r#"!t = tensor<2xf32>
        sdy.mesh @mesh = <["x"=2]>
        func.func @main(%a: tensor<4xf32>) -> !t {{
          %0 = sdy.manual_computation(%a) in_shardings=[<@mesh, [{{"x"}}]>] out_shardings=[<@mesh, [{{}}]>]
              manual_axes={{"x"}} (%x: !t) {{ {body} sdy.return %y : !t }} : (tensor<4xf32>) -> !t
          return %0 : !t
        }}"#
    ))
}

#[test]
fn replicas_that_differ_are_reported() {
    let disagreements = |module: Module| {
        let (evaluator, main) = (Evaluator::default().comparing_replicas(), main_of(&module));
        evaluator.run(main, generate_arguments(main, 0).unwrap()).unwrap();
        evaluator.take_disagreements().into_iter().map(|error| error.message).collect::<Vec<_>>()
    };
    assert_eq!(
        disagreements(halves("%y = stablehlo.negate %x : !t")),
        [
            "'sdy.manual_computation' op needs devices 0 and 1 to hold equal tensors, but 2 of 2 elements differ"
        ]
    );
    let ring = r#"%other = "stablehlo.collective_permute"(%x)
        <{source_target_pairs = dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>}> : (!t) -> !t
        %y = stablehlo.add %x, %other : !t"#;
    assert!(disagreements(halves(ring)).is_empty());
}

#[test]
fn a_function_says_how_to_cut_its_arguments() {
    let (module, evaluator) = (halves("%y = stablehlo.negate %x : !t"), Evaluator::default());
    let [arguments, results] = Tiling::of_function(main_of(&module), 2).unwrap();
    assert_eq!(results, [Some(Tiling::replicated(1, 2))]);
    let (tiling, whole) =
        (arguments[0].as_ref().unwrap(), Tensor::from_slice(&[4], &[1.0f32, 2.0, 3.0, 4.0]).unwrap());
    let tiles = evaluator.distribute(module.root(), &(&whole).into(), tiling).unwrap();
    assert_eq!(evaluator.fetch(&tiles).unwrap()[1].to_f64_vec(), [3.0, 4.0]);
    assert_eq!(
        evaluator.fetch(&evaluator.assemble(module.root(), &tiles, tiling).unwrap()).unwrap(),
        [whole]
    );
}

#[test]
fn a_sharding_implies_a_mesh_unless_one_is_given() {
    let module =
        load(r#"func.func @main(%x: tensor<8xf32> {mhlo.sharding = "{devices=[4]<=[4]}"}) { return }"#);
    let mesh_on = |evaluator: Evaluator| evaluator.mesh_of(*main_of(&module)).unwrap().shape();
    assert_eq!(mesh_on(Evaluator::default()), [1, 4]);
    assert_eq!(mesh_on(Evaluator::default().with_default_mesh("2x2".parse().unwrap())), [2, 2]);
}

#[test]
fn a_sharding_that_does_not_fit_is_an_error() {
    for text in [
        "",
        "{manual}",
        "{devices=[2]<=[4]}",
        "{devices=[2,2]0,1,2,2}",
        "{devices=[4,1]<=[2,2]T(0,0)}",
        "{devices=[4]<=[4]}",
    ] {
        assert!(super::gspmd::parse(text, 2, 4).is_err(), "{text}");
    }
}

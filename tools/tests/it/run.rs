//! `ttir run` as a process.

use tempfile::TempDir;
use ttir_golden::Tensor;
use ttir_golden::files::{TensorSet, TensorWriter};

use crate::support::{Finished, repository, ttir};

struct Case(TempDir);

impl Case {
    fn new(module: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("m.mlir"), module).unwrap();
        Self(folder)
    }

    fn with_inputs(self, tensors: &[(&str, &[f32])]) -> Self {
        let mut writer = TensorWriter::create(self.0.path().join("in.safetensors")).unwrap();
        for (key, values) in tensors {
            writer.add(key, &Tensor::from_slice(&[values.len()], values).unwrap()).unwrap();
        }
        writer.finish().unwrap();
        self
    }

    fn run(&self, options: &str) -> Finished {
        ttir(self.0.path(), &format!("run m.mlir --backend cpu -o out.safetensors {options}"))
    }

    fn succeeds(&self, options: &str) -> &Self {
        let finished = self.run(options);
        assert_eq!(finished.status, Some(0), "{finished:?}");
        self
    }

    fn fails(&self, options: &str, words: &[&str]) {
        let finished = self.run(options);
        assert!(
            finished.status == Some(2) && words.iter().all(|word| finished.stderr.contains(word)),
            "{finished:?}"
        );
        assert!(!self.0.path().join("out.safetensors").exists());
    }

    fn read(&self, file: &str, key: &str) -> Vec<f64> {
        let shards = TensorSet::open(self.0.path().join(file)).unwrap().get(key).unwrap();
        shards.unwrap_or_else(|| panic!("{key} is missing")).load().unwrap()[0].to_f64_vec()
    }

    fn output(&self, key: &str) -> Vec<f64> {
        self.read("out.safetensors", key)
    }
}

#[test]
fn a_tensor_file_in_the_wrong_place_is_named() {
    let case = Case::new(CACHE).with_inputs(&[("arg0", &[1.0, 2.0])]);
    case.fails("--save-inputs out.safetensors", &["name the same file"]);
    case.fails("--save-inputs in.PT", &[".safetensors or .npz, not as .pt"]);
    for (arguments, why) in
        [("run m.mlir -o m.mlir", "not as .mlir"), ("run --upgrade in.safetensors", "is a tensor file")]
    {
        let finished = ttir(case.0.path(), arguments);
        assert!(finished.status == Some(2) && finished.stderr.contains(why), "{finished:?}");
    }
}

#[test]
fn a_checkpoint_and_a_prompt_are_given_together() {
    let module = r#"!t = tensor<2xbf16>
    func.func @main(%w: !t {ttir.name = "l__self___lm_head_weight"} loc("p0"), %x: !t loc("x")) -> (!t, !t) {
      return %w, %x : !t, !t
    }"#;
    let case = Case::new(module).with_inputs(&[("model.embed_tokens.weight", &[1.0, 257.0])]);
    let path = |name: &str| case.0.path().join(name);
    std::fs::create_dir(path("hub")).unwrap();
    std::fs::rename(path("in.safetensors"), path("hub/model.safetensors")).unwrap();
    std::fs::write(path("hub/config.json"), r#"{"tie_word_embeddings": true}"#).unwrap();
    let (case, inputs) = (case.with_inputs(&[("x", &[3.0, 4.0])]), "--inputs hub --inputs in.safetensors");
    case.fails(inputs, &["by a tied weight", "--round-inputs"]);
    case.succeeds(&format!("{inputs} --round-inputs"));
    assert_eq!([case.output("main/result0"), case.output("main/result1")], [[1.0, 256.0], [3.0, 4.0]]);
}

const CACHE: &str = r#"
!t = tensor<1x1x1x2xf32>
func.func @main(%cache: !t {ttcore.argument_type = #ttcore.argument_type<input>},
                %x: !t {ttcore.argument_type = #ttcore.argument_type<input>}) -> (!t, !t) {
  %old = "ttir.neg"(%cache) : (!t) -> !t
  call @fill(%cache, %x) : (!t, !t) -> ()
  return %old, %cache : !t, !t
}
func.func private @fill(%c: !t, %x: !t) {
  %twice = "ttir.add"(%x, %x) : (!t, !t) -> !t
  "ttir.fill_cache"(%c, %twice) <{batch_offset = 0 : i32}> : (!t, !t) -> ()
  return
}"#;

#[test]
fn a_callee_s_write_reaches_its_caller_but_not_earlier_values_or_the_input_file() {
    let case = Case::new(CACHE).with_inputs(&[("arg0", &[1.0, 2.0]), ("arg1", &[3.0, 4.0])]);
    for options in ["", "--all-values"] {
        case.succeeds(&format!("--inputs in.safetensors {options}"));
        assert_eq!([case.output("main/result0"), case.output("main/result1")], [[-1.0, -2.0], [6.0, 8.0]]);
    }
    assert_eq!(["main/%cache.1", "fill/%twice", "fill/%c.1"].map(|key| case.output(key)), [[6.0, 8.0]; 3]);
    assert_eq!(case.read("in.safetensors", "arg0"), [1.0, 2.0]);
}

#[test]
fn a_missing_argument_needs_a_seed_unless_its_whole_kind_is_missing() {
    let case = Case::new(CACHE).with_inputs(&[("arg0", &[1.0, 2.0])]);
    case.fails("--inputs in.safetensors", &["argument 1", "--seed"]);
    assert!(
        case.run("--inputs in.safetensors --seed 1")
            .stderr
            .contains("generated these arguments of @main: arg1")
    );
    let case = Case::new(&CACHE.replacen("<input>", "<parameter>", 1)).with_inputs(&[("arg0", &[1.0, 2.0])]);
    assert_eq!(case.succeeds("--inputs in.safetensors").output("main/result0"), [-1.0, -2.0]);
}

#[test]
fn generated_arguments_suit_their_consumers() {
    let case = Case::new(
        r#"func.func @main(%ids: tensor<64xi64>, %table: tensor<3x400xf32>, %w: tensor<8x400xf32>) -> tensor<64x8xf32> {
          %0 = "ttir.typecast"(%ids) : (tensor<64xi64>) -> tensor<64xui32>
          %1 = "ttir.embedding"(%0, %table) : (tensor<64xui32>, tensor<3x400xf32>) -> tensor<64x400xf32>
          %2 = "ttir.permute"(%w) <{permutation = array<i64: 1, 0>}> : (tensor<8x400xf32>) -> tensor<400x8xf32>
          %3 = "ttir.matmul"(%1, %2) : (tensor<64x400xf32>, tensor<400x8xf32>) -> tensor<64x8xf32>
          return %3 : tensor<64x8xf32>
        }"#,
    );
    case.succeeds("--save-inputs in.safetensors");
    let (ids, weights) = (case.read("in.safetensors", "main/arg0"), case.read("in.safetensors", "main/arg2"));
    assert!([0.0, 1.0, 2.0].iter().all(|id| ids.contains(id)) && ids.iter().all(|&id| id < 3.0));
    let deviation = (weights.iter().map(|weight| weight * weight).sum::<f64>() / 3200.0).sqrt();
    assert!((deviation - 0.05).abs() < 0.005, "{deviation}");
    let first = case.output("main/result0");
    assert_eq!(case.succeeds("--inputs in.safetensors --seed 9").output("main/result0"), first);
    assert_ne!(case.succeeds("--seed 9").output("main/result0"), first);
}

#[test]
fn threads_and_all_values_change_no_bit() {
    let case = Case::new(&std::fs::read_to_string(repository("examples/transformer_block.mlir")).unwrap());
    let results = ["--threads 1", "--threads 5", "--all-values"]
        .map(|options| case.succeeds(options).output("block/result0"));
    assert!(results[0] == results[1] && results[0] == results[2]);
}

#[test]
fn a_job_that_cannot_fit_is_refused_at_its_op() {
    let case = Case::new(
        r#"!t = tensor<200000x200000xf32>
        func.func @main(%x: tensor<200000x2xf32>) -> !t {
          %0 = "ttir.matmul"(%x, %x) <{transpose_b = true}> : (tensor<200000x2xf32>, tensor<200000x2xf32>) -> !t
          return %0 : !t
        }"#,
    );
    case.fails("--max-memory 1G", &["m.mlir:3:", "'ttir.matmul'", "160001600000 bytes"]);
}

#[test]
fn what_has_no_values_is_refused_with_its_reason() {
    let dynamic = r#"!t = tensor<?xf32>
        func.func @main(%x: !t) -> !t { %0 = "ttir.log"(%x) : (!t) -> !t return %0 : !t }"#;
    Case::new(dynamic).fails("", &["m.mlir:2:", "dynamic shape"]);
    Case::new("func.func @main() { call @main() : () -> () return }").fails("", &["calls itself"]);
    Case::new("func.func private @hidden() { return }").fails("", &["no public function", "@hidden"]);
    Case::new("func.func @main( {").fails("", &["m.mlir:1:18: error:"]);
}

#[test]
fn shapes_that_need_a_mesh_suggest_the_flag() {
    let case = Case::new(
        r#"func.func @main(%x: tensor<1xf32>) -> tensor<2xf32> {
          %0 = "ttir.all_gather"(%x) <{all_gather_dim = 0 : si32, cluster_axis = 1 : ui32}> : (tensor<1xf32>) -> tensor<2xf32>
          return %0 : tensor<2xf32>
        }"#,
    )
    .with_inputs(&[("main/arg0@0", &[5.0]), ("main/arg0@1", &[7.0])]);
    case.fails("", &["--mesh"]);
    assert_eq!(case.succeeds("--mesh 1x2 --inputs in.safetensors").output("main/result0"), [5.0, 7.0]);
}

#[test]
fn an_activation_that_an_op_is_not_known_to_have_is_refused_and_not_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let text = r#"func.func @f(%a: tensor<2xf32>) -> tensor<2xf32> {
      %0 = "ttnn.maximum"(%a, %a) <{activations = [#ttnn.unary_with_param<op_type = neg>]}> :
          (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
      return %0 : tensor<2xf32>
    }"#;
    std::fs::write(folder.path().join("m.mlir"), text).unwrap();
    let refused = crate::support::ttir(folder.path(), "run m.mlir --backend cpu");
    assert!(refused.status == Some(2) && refused.stderr.contains("fused activation"), "{refused:?}");
}

#[test]
fn memory_that_nothing_has_written_does_not_pass_for_zeros() {
    let folder = tempfile::tempdir().unwrap();
    for op in ["zeros", "empty"] {
        let text = format!(
            r#"func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {{
              %device = "ttnn.get_device"() : () -> !ttnn.device
              %0 = "ttnn.{op}"(%device) <{{shape = #ttnn.shape<2>}}> : (!ttnn.device) -> tensor<2xf32>
              %1 = "ttnn.add"(%x, %0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
              return %1 : tensor<2xf32>
            }}"#
        );
        std::fs::write(folder.path().join(op), text).unwrap();
    }
    let checked = crate::support::ttir(folder.path(), "check zeros --against empty --backend cpu");
    assert_eq!(checked.status, Some(1), "{checked:?}");
}

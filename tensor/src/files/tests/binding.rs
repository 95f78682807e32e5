use std::fs;

use super::*;
use DType::*;

pub(super) fn signature(parameters: impl IntoIterator<Item = Parameter>) -> Signature {
    Signature { name: "f".into(), parameters: parameters.into_iter().collect(), devices: 1, program: Some(0) }
}

pub(super) fn parameter(dtype: DType, shape: &[usize]) -> Parameter {
    Parameter { dtype, shape: shape.to_vec(), name: None }
}

/// A function of scalar arguments with these names; an empty one has none.
pub(super) fn function(names: &[&str]) -> Signature {
    let named = |name: &&str| (!name.is_empty()).then(|| name.to_string());
    signature(names.iter().map(|name| Parameter { name: named(name), ..parameter(I32, &[]) }))
}

pub(super) fn loaded(argument: &Option<Shards>) -> Result<Vec<Tensor>, FileError> {
    argument.as_ref().unwrap().load()
}

/// A file in which each key holds its own position.
pub(super) fn numbered(keys: &[&str]) -> TensorSet {
    let folder = tempfile::tempdir().unwrap();
    let tensors: Vec<_> =
        keys.iter().zip(0..).map(|(key, position)| (key, tensor(I32, &[], [position]))).collect();
    open(&fs::read(save(&folder.path().join("x"), &tensors)).unwrap()).unwrap()
}

fn bound(keys: &[&str], names: &[&str]) -> Vec<Option<String>> {
    let arguments = numbered(keys).arguments(&function(names)).unwrap();
    arguments.iter().map(|shards| Some(shards.as_ref()?.name().to_owned())).collect()
}

fn convert(value: impl Into<crate::Number>, from: DType, to: DType) -> Result<Vec<Tensor>, FileError> {
    let folder = tempfile::tempdir().unwrap();
    let path = save(&folder.path().join("x"), &[("arg0", Tensor::from_values(from, &[], [value]).unwrap())]);
    loaded(&TensorSet::open(path)?.arguments(&signature([parameter(to, &[])]))?[0])
}

#[test]
fn a_function_s_name_that_repeats_is_numbered() {
    assert_eq!(Key::function_names(["f", "g", "f", "f"]), ["f", "g", "f#2", "f#3"]);
}

#[test]
fn each_form_of_key_matches_as_a_whole() {
    let keys = ["arg0", "f/arg0", "input_1", "arr_2", "state_dict/bias", "g/arg4", "input_4_x"];
    let expected = [Some("f/arg0"), Some("input_1"), Some("arr_2"), Some("state_dict/bias"), None];
    assert_eq!(bound(&keys, &["", "", "", "bias", ""]), expected.map(|name| name.map(String::from)));
}

#[test]
fn a_name_that_reads_as_a_position_supplies_one_argument() {
    assert_eq!(bound(&["input_1"], &["input_1", "bias"]), [Some("input_1".into()), None]);
    let by_position = bound(&["input_0", "input_1"], &["input_1", "input_2"]);
    assert_eq!(by_position, [Some("input_0".into()), Some("input_1".into())]);
}

#[test]
fn missing_arguments_are_named() {
    let message = function(&["", "bias", "", "", ""]).lacks(&[1, 2, 3, 4]);
    assert!(message.contains("argument 1 (`bias`) of @f") && message.contains("and 1 more"), "{message}");
}

#[test]
fn a_list_is_taken_in_order_and_only_rank_one_is_reshaped() {
    let taking = |shapes: &[&[usize]]| signature(shapes.iter().map(|shape| parameter(I8, shape)));
    let list = open(LIST).unwrap();
    let arguments = list.arguments(&taking(&[&[4], &[2, 2]])).unwrap();
    assert_eq!(loaded(&arguments[1]).unwrap(), [tensor(I8, &[2, 2], 4..8)]);
    assert_eq!(list.arguments(&taking(&[&[4]])).unwrap_err().cause(), "holds 2 tensors, but @f takes 1");
    let error = open(ARRAYS).unwrap().arguments(&taking(&[&[4, 3]])).unwrap_err();
    assert_eq!(
        error.cause(),
        "tensor `arr_0`, for argument 0 of @f: has shape [3, 4], but [4, 3] is expected"
    );
}

#[test]
fn a_type_is_converted_only_without_loss() {
    assert_eq!(convert(256, I64, BF16).unwrap(), [tensor(BF16, &[], [256])]);
    assert!(convert(f64::NAN, F64, F16).is_ok());
    assert!(
        convert(257, I64, BF16)
            .unwrap_err()
            .cause()
            .contains("argument 0 of @f: is i64, but bf16 is expected")
    );
    assert!(convert(i64::MAX, I64, F64).is_err() && convert(2f64.powi(63), F64, I64).is_err());
    assert!(
        convert(-1, I64, U64).is_err()
            && convert(2, U8, Bool).is_err()
            && convert(f32::NAN, F32, I32).is_err()
    );
}

#[test]
fn an_argument_is_shared_or_given_for_every_device() {
    let mut function = function(&["", ""]);
    function.devices = 2;
    let arguments = numbered(&["f/arg0@1", "f/arg0@0", "f/arg1"]).arguments(&function).unwrap();
    assert_eq!(loaded(&arguments[0]).unwrap(), [tensor(I32, &[], [1]), tensor(I32, &[], [0])]);
    assert_eq!(loaded(&arguments[1]).unwrap(), [tensor(I32, &[], [2])]);
    let error = numbered(&["f/arg0@1"]).arguments(&function).unwrap_err();
    assert!(error.cause().ends_with("devices [1], but the mesh has 2"));
}

#[test]
fn a_dump_folder_is_read_by_result_and_location() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("program_0");
    fs::create_dir(&program).unwrap();
    let stems = [
        "device_output_0_device_1",
        "loc(_.._a_b_)_0_device",
        "loc(_lost_)_0_device",
        "loc(_lost_)_0_golden",
    ];
    for (stem, value) in stems.iter().zip(0..) {
        save(&program.join(format!("{stem}.PT")), &[("x", tensor(I32, &[], [value]))]);
    }
    fs::write(program.join("input_0.pt"), LIST).unwrap();
    fs::write(folder.path().join("notes.txt"), "unrelated").unwrap();

    let (dump, function) = (TensorSet::open(folder.path()).unwrap(), function(&[]));
    let result = dump.result(&function, 0).unwrap().unwrap();
    assert!(result.on_device(0).is_none() && result.on_device(1).is_some());
    assert_eq!(
        dump.at_location(&function, "../a:b").unwrap().unwrap().load().unwrap(),
        [tensor(I32, &[], [1])]
    );
    let private = Signature { program: None, ..function.clone() };
    assert!(dump.result(&private, 0).unwrap().is_none());
    assert!(dump.at_location(&function, "a").unwrap().is_none());
    assert_eq!(dump.unclaimed().collect::<Vec<_>>(), ["program_0/loc(_lost_)_0_device"]);
    assert_eq!(load(&dump, "program_0/input_0").len(), 2);
}

#[test]
fn a_name_without_a_tensor_is_an_error() {
    let error = TensorSet::from_named("dump", [("result0".into(), Vec::new())]).get("result0").unwrap_err();
    assert_eq!(error.cause(), "`result0` holds no tensor");
}

#[test]
fn two_files_for_one_argument_are_an_error() {
    let folder = tempfile::tempdir().unwrap();
    ["arg0.pt", "arg0.data"].iter().for_each(|name| fs::write(folder.path().join(name), LIST).unwrap());
    let error = TensorSet::open(folder.path()).unwrap().arguments(&function(&[""])).unwrap_err();
    assert_eq!(error.cause(), "both `arg0.data` and `arg0.pt` hold `arg0`");
}

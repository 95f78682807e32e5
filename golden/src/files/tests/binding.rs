use std::fs;

use super::*;
use DType::*;

/// A function of scalar arguments with these names; an empty one has none.
fn function(names: &[&str]) -> Signature {
    let scalar = Parameter::new(I32, &[]);
    Signature::new(
        "f",
        names
            .iter()
            .map(|name| if name.is_empty() { scalar.clone() } else { scalar.clone().named(name) })
            .collect(),
    )
}

/// A file in which each key holds its own position.
fn numbered(keys: &[&str]) -> TensorSet {
    let folder = tempfile::tempdir().unwrap();
    let tensors: Vec<_> =
        keys.iter().zip(0..).map(|(key, position)| (key, tensor(I32, &[], [position]))).collect();
    open(&fs::read(save(&folder.path().join("x"), &tensors)).unwrap()).unwrap()
}

fn bound(keys: &[&str], names: &[&str]) -> Vec<Option<String>> {
    let arguments = numbered(keys).arguments(&function(names)).unwrap();
    arguments.supplied().iter().map(|shards| Some(shards.as_ref()?.name().to_owned())).collect()
}

fn convert(value: impl Into<crate::Number>, from: DType, to: DType) -> Result<Vec<Tensor>, FileError> {
    let folder = tempfile::tempdir().unwrap();
    let path = save(&folder.path().join("x"), &[("arg0", Tensor::from_values(from, &[], [value]).unwrap())]);
    TensorSet::open(path)?.arguments(&Signature::new("f", vec![Parameter::new(to, &[])]))?.require_all()?[0]
        .load()
}

#[test]
fn keys_print_and_parse() {
    for text in ["f/arg0", "a/b#2/result10@3", "f/%3#1", "f@1/%x.2@0"] {
        assert_eq!(Key::parse(text).unwrap().to_string(), text);
    }
    assert_eq!(["arg0", "f/arg01", "f/arg+1", "f/x"].map(Key::parse), [None, None, None, None]);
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
    let arguments = |keys| numbered(keys).arguments(&function(&["", "bias"])).unwrap();
    assert!(arguments(&["arg0"]).require_all().unwrap_err().cause().contains("argument 1 (`bias`) of @f"));
    assert!(arguments(&["arg0"]).require_any().is_ok() && arguments(&["other"]).require_any().is_err());
}

#[test]
fn a_list_is_taken_in_order_and_only_rank_one_is_reshaped() {
    let taking = |shapes: &[&[usize]]| {
        Signature::new("f", shapes.iter().map(|shape| Parameter::new(I8, shape)).collect())
    };
    let list = open(LIST).unwrap();
    let arguments = list.arguments(&taking(&[&[4], &[2, 2]])).unwrap().require_all().unwrap();
    assert_eq!(arguments[1].load().unwrap(), [tensor(I8, &[2, 2], 4..8)]);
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
    let arguments =
        numbered(&["f/arg0@1", "f/arg0@0", "f/arg1"]).arguments(&function).unwrap().require_all().unwrap();
    assert_eq!(arguments[0].load().unwrap(), [tensor(I32, &[], [1]), tensor(I32, &[], [0])]);
    assert_eq!(arguments[1].load().unwrap(), [tensor(I32, &[], [2])]);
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
    assert!(dump.at_location(&function, "a").unwrap().is_none());
    assert_eq!(dump.unclaimed().collect::<Vec<_>>(), ["program_0/loc(_lost_)_0_device"]);
    assert_eq!(load(&dump, "program_0/input_0").len(), 2);
}

#[test]
fn two_files_for_one_argument_are_an_error() {
    let folder = tempfile::tempdir().unwrap();
    ["arg0.pt", "arg0.data"].iter().for_each(|name| fs::write(folder.path().join(name), LIST).unwrap());
    let error = TensorSet::open(folder.path()).unwrap().arguments(&function(&[""])).unwrap_err();
    assert_eq!(error.cause(), "both `arg0.data` and `arg0.pt` hold `arg0`");
}

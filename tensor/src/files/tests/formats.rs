use super::*;
use DType::*;

#[test]
fn a_checkpoint_gives_its_views_in_both_forms() {
    for bytes in [CHECKPOINT, LEGACY] {
        let set = open(bytes).unwrap();
        let transposed = tensor(F32, &[4, 3], [0, 4, 8, 1, 5, 9, 2, 6, 10, 3, 7, 11]);
        assert_eq!(load(&set, "state_dict/transposed"), [transposed]);
        assert_eq!(load(&set, "state_dict/corner"), [tensor(F32, &[2, 2], [6, 7, 10, 11])]);
        assert_eq!(load(&set, "state_dict/expanded"), [tensor(F32, &[2, 2], [9; 4])]);
        assert_eq!(load(&set, "state_dict/weight"), [Tensor::from_values(BF16, &[2], [0.5, -2.0]).unwrap()]);
        assert_eq!(load(&set, "pair"), [tensor(F32, &[4], 0..4), tensor(F32, &[4], 4..8)]);
        assert!(set.get("epoch").unwrap().is_none());
    }
    assert_eq!(load(&open(CHECKPOINT).unwrap(), "ids"), [tensor(U32, &[2], [7, -1])]);
}

#[test]
fn a_compressed_big_endian_fortran_array_is_read_beside_an_unsupported_one() {
    let set = open(ARRAYS).unwrap();
    assert_eq!(load(&set, "arr_0"), [tensor(I16, &[3, 4], 0..12)]);
    let error = set.get("labels").unwrap_err().to_string();
    assert_eq!(error, r#"sample: tensor `labels`: the element type "<U1" is not supported"#);
}

#[test]
fn raw_pairs_of_bytes_are_bf16_and_any_set_byte_is_true() {
    let bf16 = npy("{'descr': '<V2', 'fortran_order': False, 'shape': ()}", &[0x00, 0xC0]);
    assert_eq!(load_all(&bf16).unwrap(), [tensor(BF16, &[], [-2])]);
    let flags = npy("{'shape': (2,), 'descr': '|b1', 'fortran_order': False}", &[0, 255]);
    assert_eq!(load_all(&flags).unwrap(), [tensor(Bool, &[2], [0, 1])]);
}

#[test]
fn tiles_are_unpacked_face_by_face() {
    let positions: Vec<i32> = (0..2048).collect();
    let loaded = load_all(&tensorbin(7, [17, 33], bytemuck::cast_slice(&positions))).unwrap();
    let at = |row: usize, column: usize| loaded[0].as_slice::<i32>().unwrap()[row * 33 + column];
    assert_eq!(
        [at(0, 15), at(1, 0), at(0, 16), at(16, 0), at(16, 17), at(2, 32)],
        [15, 16, 256, 512, 769, 1056]
    );
}

#[test]
fn a_leading_dimension_may_be_padded() {
    // Each of the two outer steps has three matrices of 32 rows, and is padded to four.
    let positions: Vec<i32> = (0..2 * 4 * 1024).collect();
    let file = aligned_tensorbin(7, &[2, 3, 1, 2], &[128, 32, 32], bytemuck::cast_slice(&positions));
    let expected = [0, 1, 2, 4, 5, 6].into_iter().flat_map(|matrix| [1024 * matrix, 1024 * matrix + 1]);
    assert_eq!(load_all(&file).unwrap(), [tensor(I32, &[2, 3, 1, 2], expected)]);
}

#[test]
fn every_float_of_eight_bits_has_the_value_that_pytorch_gives_it() {
    let (pickled, plain) = (include_bytes!("data/float8.pt"), include_bytes!("data/float8.safetensors"));
    let (pickled, plain) = (open(pickled).unwrap(), open(plain).unwrap());
    let bits = |set, name: &str| {
        let values = load(set, name)[0].to_f64_vec();
        values.into_iter().map(|x| (!x.is_nan()).then(|| x.to_bits())).collect::<Vec<_>>()
    };
    for kind in ["e4m3fn", "e5m2", "e4m3fnuz", "e5m2fnuz", "e8m0fnu"] {
        let expected = bits(&pickled, &format!("{kind} widened"));
        assert!(
            expected.len() == 256 && bits(&pickled, kind) == expected && bits(&plain, kind) == expected,
            "{kind}"
        );
    }
}

#[test]
fn the_classes_of_a_training_checkpoint_are_skipped_in_both_forms() {
    let forms = [&include_bytes!("data/training.pt")[..], include_bytes!("data/training-legacy.pt")];
    let sets = forms.map(|bytes| open(bytes).unwrap());
    for set in &sets {
        assert_eq!(load(set, "state_dict/weight"), [tensor(F32, &[4], 4..8)]);
        assert!(set.get("args").unwrap_err().cause().contains("`argparse.Namespace`"));
    }
    assert!(sets[0].get("module").unwrap_err().cause().contains("`torch.nn.modules.activation.ReLU`"));
}

#[test]
fn block_floats_share_an_exponent() {
    let tile = |elements: &[u8], size: usize| {
        let mut tile = vec![0; size];
        tile[0] = 133;
        tile[64..][..elements.len()].copy_from_slice(elements);
        tile
    };
    assert_eq!(
        load_all(&tensorbin(3, [1, 2], &tile(&[5, 0xFF], 1088))).unwrap(),
        [tensor(BF16, &[1, 2], [5, -127])]
    );
    assert_eq!(
        load_all(&tensorbin(4, [1, 2], &tile(&[0xF1], 576))).unwrap(),
        [tensor(BF16, &[1, 2], [16, -112])]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn mapped_pages_are_resident_only_while_their_tensor_lives() {
    const SIZE: usize = 8 << 20;
    let folder = tempfile::tempdir().unwrap();
    let path =
        save(&folder.path().join("large"), &[("x", Tensor::from_slice(&[SIZE], &vec![1u8; SIZE]).unwrap())]);
    let resident = || {
        let maps = std::fs::read_to_string("/proc/self/smaps").unwrap();
        let mut fields = maps.split_once(path.to_str().unwrap()).unwrap().1.split_whitespace();
        fields.find(|&field| field == "Rss:").and(fields.next()).unwrap().parse::<usize>().unwrap() << 10
    };
    let set = TensorSet::open(&path).unwrap();
    let tensors = load(&set, "x");
    assert!(resident() < SIZE / 2);
    assert!(tensors[0].bytes().iter().step_by(1024).all(|&byte| byte == 1));
    assert!(resident() >= SIZE);
    drop(tensors);
    assert!(resident() < SIZE / 2);
}

use std::fs;
use std::io::Write;

use super::*;

fn save_text(path: &Path, text: &str) -> Result<(), FileError> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(text.as_bytes()).unwrap();
    file.commit()
}

#[test]
fn a_small_safetensors_file_has_these_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let path = save(&folder.path().join("x"), &[("a\"", tensor(DType::I16, &[1], [-2]))]);
    let header = br#"{"a\"":{"dtype":"I16","shape":[1],"data_offsets":[0,2]}}"#;
    assert_eq!(fs::read(path).unwrap(), [&56u64.to_le_bytes()[..], header, &[0xFE, 0xFF]].concat());
}

#[test]
fn every_type_survives_both_formats_aligned() {
    let folder = tempfile::tempdir().unwrap();
    let shapes: [&[usize]; 4] = [&[3], &[], &[0, 2], &[2, 4]];
    let of_type = |dtype| {
        shapes.map(|shape| {
            (format!("f/{dtype}{shape:?}"), tensor(dtype, shape, 0..shape.iter().product::<usize>() as i32))
        })
    };
    let tensors: Vec<_> = DType::ALL.into_iter().flat_map(of_type).collect();
    for name in ["x.safetensors", "é x.NPZ"] {
        let set = TensorSet::open(save(&folder.path().join(name), &tensors)).unwrap();
        tensors.iter().for_each(|(key, tensor)| assert_eq!(load(&set, key), std::slice::from_ref(tensor)));
    }
    assert!(fs::read(folder.path().join("é x.NPZ")).unwrap().starts_with(b"PK"));
    let bytes = fs::read(folder.path().join("x.safetensors")).unwrap();
    let (header, metadata) = safetensors::SafeTensors::read_metadata(&bytes).unwrap();
    assert!(
        metadata
            .tensors()
            .values()
            .all(|info| (header + info.data_offsets.0) % (info.dtype.bitsize() / 8) == 0)
    );
}

#[test]
fn a_header_may_outgrow_the_room_left_for_it() {
    let folder = tempfile::tempdir().unwrap();
    let large = Tensor::from_slice(
        &[17 << 20],
        &[1u8, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17].repeat(1 << 20),
    );
    let small = || tensor(DType::I64, &[2], [1, 2]);
    let tensors =
        [("first".to_owned(), small()), ("large".to_owned(), large.unwrap()), ("k".repeat(3 << 20), small())];
    let set = TensorSet::open(save(&folder.path().join("x"), &tensors)).unwrap();
    assert!(tensors.iter().all(|(key, tensor)| load(&set, key)[0] == *tensor));
}

#[test]
fn the_expected_number_of_tensors_is_only_a_hint() {
    let folder = tempfile::tempdir().unwrap();
    let (path, large) = (folder.path().join("x"), tensor(DType::I32, &[10_000], 0..10_000));
    for (expected, count) in [(0, 1), (1, 1), (1, 9), (9, 9)] {
        let mut writer = TensorWriter::create(&path).unwrap().expecting(expected);
        (0..count).for_each(|key| writer.add(key, &large).unwrap());
        writer.finish().unwrap();
        let set = TensorSet::open(&path).unwrap();
        assert!((0..count).all(|key| load(&set, &key.to_string())[0] == large));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "the replaced file is gone");
    }
}

#[test]
fn equal_shards_are_stored_once_and_keys_do_not_repeat() {
    let folder = tempfile::tempdir().unwrap();
    let (path, [one, two]) = (folder.path().join("x"), [1, 2].map(|value| tensor(DType::I64, &[], [value])));
    let mut writer = TensorWriter::create(&path).unwrap();
    writer.add_shards(&Key::result("f", 0), &[one.clone(), one.clone()]).unwrap();
    writer.add_shards(&Key::result("f", 1), &[one.clone(), two]).unwrap();
    assert!(writer.add("f/result0", &one).is_err());
    writer.finish().unwrap();
    assert!(TensorSet::open(&path).unwrap().names().eq(["f/result0", "f/result1@0", "f/result1@1"]));
}

#[test]
fn pieces_that_leave_a_gap_spoil_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut writer = TensorWriter::create(folder.path().join("x")).unwrap();
    let pieces = [Ok::<_, FileError>(tensor(DType::I32, &[2], 0..2))].into_iter();
    assert!(writer.add_pieces("x", DType::I32, &[3], pieces).unwrap_err().cause().contains("do not fill"));
    assert!(writer.finish().is_err());
}

#[test]
fn an_abandoned_file_leaves_no_trace() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("x");
    fs::write(&path, "old").unwrap();
    AtomicFile::create(&path).unwrap().write_all(&[0; 100_000]).unwrap();
    assert_eq!(
        (fs::read(&path).unwrap(), fs::read_dir(folder.path()).unwrap().count()),
        (b"old".to_vec(), 1)
    );
    assert!(["", "no/x", "new/"].iter().all(|name| AtomicFile::create(folder.path().join(name)).is_err()));
}

#[cfg(unix)]
#[test]
fn an_output_may_replace_a_mapped_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = save(&folder.path().join("x"), &[("x", tensor(DType::I32, &[4], 0..4))]);
    let set = TensorSet::open(&path).unwrap();
    save_text(&path, "new").unwrap();
    assert_eq!(load(&set, "x"), [tensor(DType::I32, &[4], 0..4)]);
}

#[cfg(unix)]
#[test]
fn permissions_and_links_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [plain, file, link] = ["plain", "file", "link"].map(|name| folder.path().join(name));
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&plain, "").unwrap();
    symlink("file", &link).unwrap();
    save_text(&link, "first").unwrap();
    assert_eq!(mode(&file), mode(&plain));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    save_text(&link, "second").unwrap();
    assert!(link.is_symlink() && mode(&file) == 0o640 && fs::read(&file).unwrap() == b"second");
}

#[cfg(unix)]
#[test]
fn a_file_is_replaced_only_by_one_who_may_write_to_it_and_keeps_its_owner() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("x");
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o444)).unwrap();
    // Only the superuser can give a file away, or write to this one.
    let is_superuser = fs::OpenOptions::new().write(true).open(&path).is_ok();
    _ = chown(&path, Some(4321), None);
    let owner = path.metadata().unwrap().uid();
    assert_eq!(save_text(&path, "new").is_ok(), is_superuser);
    assert_eq!(fs::read(&path).unwrap(), if is_superuser { b"new" } else { b"old" });
    assert_eq!(path.metadata().unwrap().uid(), owner);
}

#[cfg(target_os = "linux")]
#[test]
fn a_pipe_is_written_to_and_not_replaced() {
    use rustix::fs::{CWD, Mode, mkfifoat};

    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    mkfifoat(CWD, &pipe, Mode::RWXU).unwrap();
    let reader = std::thread::spawn({
        let pipe = pipe.clone();
        move || fs::read(pipe).unwrap()
    });
    save_text(&pipe, "through").unwrap();
    assert!(!pipe.is_file());
    assert_eq!(reader.join().unwrap(), b"through");
}

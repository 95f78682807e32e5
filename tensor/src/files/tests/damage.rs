use super::*;

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let error = load_all(bytes).unwrap_err().to_string();
    assert!(error.starts_with("sample: ") && error.contains(cause), "{error}");
}

/// A legacy `.pt` file with this content and no storages.
fn legacy(content: &[u8]) -> Vec<u8> {
    [b"\x80\x02\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19.N.N.", content, b".]."].concat()
}

fn samples() -> Vec<Vec<u8>> {
    let folder = tempfile::tempdir().unwrap();
    let written = save(&folder.path().join("x"), &[("x", tensor(DType::I16, &[2, 3], 0..6))]);
    let array = npy("{'descr': '>i2', 'fortran_order': True, 'shape': (2, 2)}", &[1; 8]);
    let mut samples = vec![std::fs::read(written).unwrap(), array, tensorbin(4, [3, 20], &[120; 576])];
    samples.extend([LEGACY, LIST, ARRAYS].map(<[u8]>::to_vec));
    samples
}

#[test]
fn every_truncation_is_an_error() {
    for sample in samples() {
        (0..sample.len()).for_each(|len| assert!(load_all(&sample[..len]).is_err(), "{len} of {sample:?}"));
    }
}

#[test]
fn no_changed_byte_causes_a_panic() {
    for mut sample in samples() {
        let mut refused = 0;
        for (at, flip) in (0..sample.len()).flat_map(|at| [(at, 1), (at, 0xFF)]) {
            sample[at] ^= flip;
            refused += usize::from(load_all(&sample).is_err());
            sample[at] ^= flip;
        }
        assert!(refused > 0);
    }
}

#[test]
fn files_that_are_something_else_are_named() {
    assert_refused(b"", "empty");
    assert_refused(b"version https://git-lfs.github.com/spec/v1\r\noid sha256:0\r\n", "Git LFS");
    assert_refused(b"ML\xEFR\x0DMLIR22\0", "MLIR bytecode");
    assert_refused(b"\xFF\xFEa\0,\0b\0", "UTF-16");
    assert_refused(b"<!DOCTYPE html>", "web page");
    assert_refused(include_bytes!("data/date.pt"), "`datetime.date`");
    assert_refused(&legacy(b"cos\nsystem\n)R"), "`os.system`");
    assert_refused(&legacy(b"(\x8c\x06modulecnets\nTiny\nNNtQ)\x81"), "`nets.Tiny`");
}

#[test]
fn claims_past_a_limit_are_refused() {
    let array = |shape: &str| {
        npy(&format!("{{'descr': '<f4', 'fortran_order': False, 'shape': ({shape})}}"), &[0; 4])
    };
    assert_refused(&array("1000000, 1000000"), "truncated: 4000000000000 bytes");
    assert_refused(&array("4294967296, 4294967296"), "overflows");
    assert_refused(&array(&"1,".repeat(65)), "rank 65");
    assert_refused(b"\0\0\0\0\0\x01\0\0{}", "claims 1099511627776 bytes");
    assert_refused(&tensorbin(1, [1 << 20, 1 << 20], &[0; 4]), "a shard has 4 bytes");
}

#[test]
fn a_broadcast_view_cannot_claim_terabytes() {
    let storage = b"(\x8c\x07storagectorch\nByteStorage\n\x8c\x010NK\x01tQ";
    let view = [
        b"ctorch._utils\n_rebuild_tensor_v2\n(",
        &storage[..],
        b"K\0\x8a\x06\0\0\0\0\0\x01\x85K\0\x85\x89NtR",
    ];
    let mut file = legacy(&view.concat());
    file.pop();
    file.extend(b"\x8c\x010a.\x01\0\0\0\0\0\0\0\x07");
    assert_refused(&file, "would expand to 1099511627776 bytes");
}

#[test]
fn cyclic_and_exponential_pickles_are_refused() {
    assert_refused(&legacy(b"}q\0K\0h\0s"), "nested deeper");
    // Each of 20 lists holds the one before it 200 times.
    let level = [&b"]("[..], &b"h\0".repeat(200), b"eq\0"].concat();
    assert_refused(&legacy(&[&b"Nq\0"[..], &level.repeat(20), b"}K\0h\0s"].concat()), "limit");
}

#[test]
fn the_pickles_of_a_file_share_one_limit() {
    let half = [&b"N"[..], &b"(".repeat(800_000)].concat();
    assert_refused(&legacy(&[&half[..], b".", &half].concat()), "limit of 1500000 instructions");
}

#[test]
fn a_safetensors_header_cannot_claim_too_much() {
    let file = |entries: &str| {
        [&(entries.len() as u64 + 2).to_le_bytes()[..], b"{", entries.as_bytes(), b"}"].concat()
    };
    let entry = |name: u64, shape: &str, start: u64, end: u64| {
        format!(r#""{name}": {{"dtype": "U8", "shape": [{shape}], "data_offsets": [{start}, {end}]}}"#)
    };
    assert_refused(&file(&entry(0, &format!("{}0", "1,".repeat(64)), 0, 0)), "rank 65");
    // Together these end at 2^64 - 1.
    let size = u64::MAX / 15;
    let entries: Vec<_> = (0..15).map(|n| entry(n, &size.to_string(), n * size, (n + 1) * size)).collect();
    assert_refused(&file(&entries.join(",")), "truncated");
}

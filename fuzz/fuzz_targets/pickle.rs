//! PyTorch files: a whole one, or else the pickle inside one.

#![no_main]

use ttir_fuzz::{files, target};

/// The pickles before the content of a legacy file.
const HEAD: &[u8] = b"\x80\x02\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19.N.N.";

target!(check);

fn check(bytes: &[u8]) {
    files::load(bytes);
    files::load(&[HEAD, bytes].concat());
}

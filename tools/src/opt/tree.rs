//! `--mlir-print-ir-tree-dir`: a folder for each op that passes ran on, and in it a file for each dump.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::PathBuf;

use ttir_ir::{OpId, OpRef};

use crate::output::Output;

/// File systems allow 255 bytes in a name.
const MOST_NAME_BYTES: usize = 200;

pub(super) struct Tree {
    root: PathBuf,
    places: HashMap<OpId, Place>,
    /// How many ops have asked for each folder, whatever its letter case.
    claims: HashMap<String, usize>,
}

struct Place {
    folder: PathBuf,
    /// The number of the op's last dump. It is 0 too if only ops inside it were dumped.
    count: usize,
}

impl Tree {
    pub(super) fn new(root: PathBuf) -> Self {
        Self { root, places: HashMap::new(), claims: HashMap::new() }
    }

    /// Says that the next ops are of another module. They get folders of their own.
    pub(super) fn forget_ops(&mut self) {
        self.places.clear();
    }

    /// Has `write` fill the next file of `op`. Its name counts the dumps of each op around it, as MLIR's does.
    pub(super) fn add(
        &mut self,
        op: OpRef<'_>,
        pass: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        self.places.entry(op.id()).and_modify(|place| place.count += 1);
        let (mut folder, mut file) = (self.root.clone(), String::new());
        for op in Vec::from_iter(op.self_and_ancestors()).into_iter().rev() {
            let place = self.places.entry(op.id()).or_insert_with(|| {
                let mut name = folder_name(op);
                let claims =
                    self.claims.entry(folder.join(&name).to_string_lossy().to_lowercase()).or_default();
                *claims += 1;
                if *claims > 1 {
                    name += &format!("~{claims}");
                }
                Place { folder: folder.join(name), count: 0 }
            });
            folder.clone_from(&place.folder);
            file += &format!("{}_", place.count);
        }
        std::fs::create_dir_all(&folder).map_err(|error| {
            io::Error::other(format!("{}: cannot make this folder: {error}", folder.display()))
        })?;
        let mut output = Output::create(&folder.join(format!("{file}{pass}.mlir")))?;
        write(&mut output)?;
        output.commit()
    }
}

/// As in `func_func_main`. It is one plain name on any system, and has no `~`.
fn folder_name(op: OpRef<'_>) -> String {
    let name = format!("{}_{}", op.name().replace('.', "_"), op.symbol_name().unwrap_or("no-symbol-name"));
    let name = name.replace(|c: char| c.is_control() || r#"/\:*?"<>|~"#.contains(c), "_");
    name.char_indices().take_while(|&(start, _)| start < MOST_NAME_BYTES).map(|(_, c)| c).collect()
}

//! Tells the first run of an op inside a loop from its later ones.

use hashbrown::HashMap;
use ttir_ir::OpId;

/// One way through calls and regions to an op.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Path(usize);

/// The paths that have been taken from the outermost region that is running.
#[derive(Default)]
pub(super) struct Rounds(HashMap<(Path, OpId), Path>);

impl Rounds {
    /// The path through `outer` to `op`, and whether it is taken for the first time.
    pub(super) fn reach(&mut self, outer: Path, op: OpId) -> (Path, bool) {
        let new = Path(self.0.len() + 1);
        let path = *self.0.entry((outer, op)).or_insert(new);
        (path, path == new)
    }
}

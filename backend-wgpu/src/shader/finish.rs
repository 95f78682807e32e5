//! Completes a shader with what its space declares.

use super::{Shader, WORKGROUP, operands, places};
use crate::space::Space;

impl Shader {
    /// The text, still to be [`link`](super::link)ed, and the parameters. `origins` holds each walk's first value.
    pub(crate) fn finish(mut self, space: &Space, origins: &[i64]) -> (String, Vec<u32>) {
        places::declare(&mut self, space, origins);
        for (index, operand) in space.operands.iter().enumerate() {
            operands::declare(&mut self, index + 1, operand);
        }
        self.constant("WORKGROUP", WORKGROUP);
        self.parameter("zero", 0);
        self.add(format!("struct Parameters {{ {}}}", self.fields));
        self.add("@group(0) @binding(0) var<uniform> p: Parameters;");
        (self.text, self.values)
    }
}

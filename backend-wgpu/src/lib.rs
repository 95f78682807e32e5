//! The GPU backend of ttir-golden: WGSL compute shaders on wgpu.

//! The typed view of every op. Each file declares one family.

mod attention;
mod cache;
mod collective;
mod convolution;
mod creation;
mod elementwise;
mod experts;
mod indexing;
mod matmul;
mod normalization;
mod pooling;
mod quantization;
mod reduction;
mod shape;
mod slicing;
mod storage;
mod tensor;
mod training;
mod ttcore;

use ttir_ir::{Registry, RegistryError};

macro_rules! families {
    ($($family:ident: $builders:ident,)*) => {
        $(pub use $family::*;)*

        /// The traits that give every builder a method per op.
        pub mod prelude {
            pub use ttir_ir::dialects::{BuiltinOps, FuncOps};
            pub use ttir_ir::{Build, Options};

            $(pub use super::$family::$builders;)*
        }

        /// Adds all these ops to `registry`, and makes any other `ttir.` op an error.
        pub fn register(registry: &Registry) -> Result<(), RegistryError> {
            $($family::register(registry)?;)*
            registry.close_dialect("ttir");
            registry.alias_attributes("#ttcore.metal_layout<", "layout");
            registry.alias_attributes("#ttnn.ttnn_layout<", "ttnn_layout");
            crate::passes::canonicalize::patterns().register_canonical(registry, "ttir")
        }
    };
}

families! {
    attention: AttentionOps,
    cache: CacheOps,
    collective: CollectiveOps,
    convolution: ConvolutionOps,
    creation: CreationOps,
    elementwise: ElementwiseOps,
    experts: ExpertOps,
    indexing: IndexingOps,
    matmul: MatmulOps,
    normalization: NormalizationOps,
    pooling: PoolingOps,
    quantization: QuantizationOps,
    reduction: ReductionOps,
    shape: ShapeOps,
    slicing: SlicingOps,
    storage: StorageOps,
    tensor: TensorOps,
    training: TrainingOps,
    ttcore: TtcoreOps,
}

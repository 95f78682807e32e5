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

        /// The trait of each family's builder methods.
        pub(crate) mod builders {
            $(pub use super::$family::$builders;)*
        }

        /// Adds every family to `registry`.
        #[allow(hidden_glob_reexports, reason = "it stands in for the `register` of each family")]
        pub(crate) fn register(registry: &Registry) -> Result<(), RegistryError> {
            $($family::register(registry)?;)*
            Ok(())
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
